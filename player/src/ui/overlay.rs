//! The state of controls that lie over the scene: how far the drawer is in, and where the tools hide no target.

use wayfare_engine::Game;

use super::layout::{Overlay, ToolsPlace};
use super::needs::{interface, shows_verbs};
use super::{Command, Composed, View};
use crate::paint::Area;

/// How long the drawer takes to slide, in milliseconds.
const SLIDE: u64 = 160;
const USUAL_PLACE: [f32; 2] = [1.0, 0.0];
const OTHER_PLACES: [[f32; 2]; 8] =
    [[1.0, 0.0], [0.0, 0.0], [0.5, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.5], [0.0, 0.5], [0.5, 1.0]];

#[derive(Clone, Copy, Default)]
pub(crate) struct Drawer {
    /// None until it is first moved: one with verbs begins open, and one without, shut.
    open: Option<bool>,
    /// When it comes to rest, by the view's clock.
    slides_until: u64,
    /// The pointer has been on it since it opened, so leaving it shuts it.
    pub visited: bool,
    /// Where the tools have gone to clear a target of this room.
    pub tools: Option<ToolsPlace>,
}

impl Drawer {
    pub fn set_open(&mut self, open: bool, now: u64, at_once: bool) {
        // One that turns back in mid-slide goes only as far as it came.
        let left = if at_once { 0 } else { SLIDE - self.slides_until.saturating_sub(now).min(SLIDE) };
        (self.open, self.slides_until, self.visited) = (Some(open), now + left, false);
    }

    pub fn is_sliding(&self, now: u64) -> bool {
        now < self.slides_until
    }
}

/// Whether the drawer holds only the bag, and so opens and shuts by itself.
pub(crate) fn is_automatic(game: &Game, view: &View) -> bool {
    interface(game).over_scene && !shows_verbs(game, &view.settings)
}

pub(crate) fn is_open(game: &Game, view: &View) -> bool {
    interface(game).over_scene && view.drawer.open.unwrap_or(!is_automatic(game, view))
}

pub(crate) fn is_in_drawer(command: &Command) -> bool {
    matches!(command, Command::Item(_) | Command::Verb(_) | Command::TurnBag { .. })
}

pub(super) fn are_hidden(game: &Game) -> bool {
    interface(game).hides_controls && (game.in_cutscene() || game.ended())
}

fn usual_place(game: &Game) -> [f32; 2] {
    interface(game).places.tools.unwrap_or(USUAL_PLACE)
}

pub(super) fn state(game: &Game, view: &View) -> Overlay {
    let left = view.drawer.slides_until.saturating_sub(view.clock) as f32 / SLIDE as f32;
    let slide = if is_open(game, view) { 1.0 - left * left } else { left * (2.0 - left) };
    let is_in_the_way = game.travel_open() || game.modal_panel().is_some() || !game.choices().is_empty();
    let tools = view.drawer.tools.unwrap_or(ToolsPlace::At(usual_place(game)));
    Overlay { slide: if is_in_the_way { 0.0 } else { slide }, tools }
}

/// Another place for the tools, if they hide the point at which some target is tapped and the view is at rest.
pub(crate) fn clear_place(game: &Game, view: &View, composed: &Composed) -> Option<ToolsPlace> {
    let is_still = game.at_rest() && game.is_settled() && view.playing && view.pressed.is_none();
    let now = (is_still && interface(game).over_scene).then(|| state(game, view).tools)?;
    let ToolsPlace::At(now) = now else { return None };
    let (stage, mirror) = (composed.stage, composed.mirror);
    let layout = composed.layout.clone().mirrored(mirror);
    let covered = |place| mirror.area(layout.tools_at(place)).shrunk(-4.0 * layout.dp);
    let area = covered(now);
    let middle = stage.room_point(area.centre());
    game.target_near(middle, middle.distance(stage.room_point([area.x, area.y])))?;

    let targets = game.targets().into_iter().filter(|it| stage.screen_area(it.bounds).overlap(stage.area).is_some());
    let in_view = |at| Area::around(at, 1.0, 1.0).kept_in(stage.area).centre();
    let points: Vec<_> = targets.map(|target| in_view(stage.screen_point(target.anchor))).collect();
    let is_clear = |place: &[f32; 2]| !points.iter().any(|&point| covered(*place).contains(point));
    let mut places = [usual_place(game)].into_iter().chain(OTHER_PLACES);
    (!is_clear(&now)).then(|| places.find(is_clear).map_or(ToolsPlace::Beside, ToolsPlace::At))
}

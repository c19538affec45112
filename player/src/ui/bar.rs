//! The controls of play: what backs them, the heroes and the tools, and when each part shows.

use wayfare_engine::Game;
use wayfare_format::{Frames, NineSlice};

use super::needs::interface;
use super::widgets::{Align, Ui, filled};
use super::{Command, Role, Screen, Stage, bag, overlay, sentence, verbs};
use crate::paint::{Area, Color, Icon};

/// With more heroes than this beside the active one, one button goes through them in turn.
const HERO_BUTTONS: usize = 2;

#[derive(Clone, Copy)]
enum Tool {
    /// Slides the drawer in and out.
    Bag,
    /// The nth after the active one.
    Hero(usize),
    Reveal,
    Map,
    Journal,
    Hint,
    Menu,
}

fn tools(game: &Game) -> impl Iterator<Item = Tool> {
    let story = game.story();
    // A bar keeps a place for every hero, so that the scene never changes size. Over the scene that would leave a gap.
    let others = match story.heroes.len().saturating_sub(1) {
        1.. if interface(game).over_scene => game.heroes().iter().filter(|it| it.available && !it.active).count(),
        others => others,
    };
    let (map, journal) = (story.map.is_some(), !story.objectives.is_empty() || !story.notes.is_empty());
    let hint = story.has_auto_hints().then_some(Tool::Hint);
    let rest = [Some(Tool::Reveal), map.then_some(Tool::Map), journal.then_some(Tool::Journal), hint, Some(Tool::Menu)];
    let heroes = (0..if others > HERO_BUTTONS { 1 } else { others }).map(Tool::Hero);
    interface(game).over_scene.then_some(Tool::Bag).into_iter().chain(heroes).chain(rest.into_iter().flatten())
}

pub(super) fn tool_count(game: &Game) -> usize {
    tools(game).count()
}

/// The frame behind the verbs and the bag.
pub(super) fn backing(frames: &Frames, over_scene: bool) -> Option<NineSlice> {
    frames.bar.or(frames.panel.filter(|_| over_scene))
}

pub(super) fn show(ui: &mut Ui, stage: &Stage, choosing: bool) {
    let (game, view, layout) = (ui.game, ui.view, ui.layout);
    let (free, is_over) = (game.at_rest() && !game.ended(), layout.drawer.is_some());
    if overlay::are_hidden(game) && !choosing || is_over && view.screen().is_some() {
        return;
    }
    back(ui);
    // In a bar, the choices take the place of everything but the menu.
    let covered = choosing && !layout.rails;
    // Keys and screen readers reach into a drawer that is out of sight, which then slides in.
    let is_reached = (view.steering || view.screen_reader) && !game.travel_open();
    if !covered && (is_reached || layout.drawer.is_none_or(|drawer| drawer.overlap(layout.window).is_some())) {
        verbs::show(ui, free);
        bag::show(ui, free);
    }
    for (tool, &cell) in tools(game).zip(&layout.tools) {
        let (command, key, icon, enabled) = match tool {
            Tool::Menu => (Command::Open(Screen::Pause), "menu", Icon::Menu, true),
            _ if covered => continue,
            Tool::Bag => {
                bag_button(ui, cell, free);
                continue;
            }
            Tool::Hero(nth) => {
                hero(ui, nth, cell, free);
                continue;
            }
            Tool::Reveal => (Command::Reveal, "reveal", Icon::Sparkles, free),
            Tool::Journal => (Command::Open(Screen::Journal), "journal", Icon::Book, true),
            Tool::Hint => (Command::Open(Screen::Hint), "hint", Icon::Bulb, !game.ended()),
            Tool::Map => {
                let (region, usable) = game.map().map_or((0, false), |map| (map.region, map.usable));
                (Command::Open(Screen::Map(region)), "map", Icon::Map, usable)
            }
        };
        let role = if command == Command::Reveal { Role::Toggle(view.revealing && free) } else { Role::Button };
        ui.icon_button(command, ui.word(key), icon, cell, role, enabled);
    }
    if !choosing {
        sentence::show(ui, stage, free);
    }
}

/// Draws what the verbs and the bag stand on. Over the scene, that keeps taps from it.
fn back(ui: &mut Ui) {
    let (layout, frame) = (ui.layout, backing(ui.frames(), ui.layout.drawer.is_some()));
    if let Some(drawer) = layout.drawer {
        if drawer.overlap(layout.window).is_none() {
            return;
        }
        ui.control(Command::Panel, "", drawer, Role::Panel, false);
        if layout.panel.is_some() {
            ui.canvas.fill(drawer.rounded(), ui.theme.ground);
        } else if frame.is_none() {
            ui.card(drawer, 12.0 * ui.dp, 0.94);
        }
    }
    let Some(frame) = frame else { return };
    if let Some(area) = layout.panel.or(layout.drawer) {
        return ui.nine_slice(&frame, area, 1.0);
    }
    let cells = layout.verbs.iter().chain(&layout.bag).chain(&layout.tools).copied();
    let (left, right): (Vec<_>, Vec<_>) = cells.partition(|cell| layout.rails && cell.x < layout.scene.x);
    for cells in [left, right].into_iter().filter_map(Area::bounding) {
        ui.nine_slice(&frame, cells.shrunk(-3.0 * ui.dp), 1.0);
    }
}

/// It shows an item that has just been gained, or is in hand where no cursor shows that.
fn bag_button(ui: &mut Ui, cell: Area, free: bool) {
    let (game, view) = (ui.game, ui.view);
    let is_new = |id: &String| view.gained.as_ref().is_some_and(|(gained, _)| gained == id);
    let item = game.bag().into_iter().find(|item| is_new(&item.id) || item.held && view.mouse.is_none());
    let role = Role::Toggle(overlay::is_open(game, view));
    match item.and_then(|item| item.icon).filter(|&icon| ui.canvas.art_size(icon).is_some()) {
        Some(icon) => {
            ui.control(Command::Bag, ui.word("bag"), cell, role, free);
            ui.tool_face(cell, true, false, true);
            let room = if ui.layout.grid.is_some() { cell.shrunk(-cell.w / 3.0) } else { cell.shrunk(6.0 * ui.dp) };
            ui.picture(Some(icon), room, 0.0, Color::WHITE);
        }
        None => ui.icon_button(Command::Bag, ui.word("bag"), Icon::Bag, cell, role, free),
    }
}

/// A hero who cannot be played yet is not shown: that would give the story away.
fn hero(ui: &mut Ui, nth: usize, cell: Area, free: bool) {
    let heroes = ui.game.heroes();
    let active = heroes.iter().position(|hero| hero.active).unwrap_or_default();
    let others = heroes.iter().cycle().skip(active + 1).take(heroes.len().saturating_sub(1));
    let Some(hero) = others.filter(|hero| hero.available).nth(nth) else { return };
    let label = filled(ui.game, "playAs", &[("name", &hero.name)]);
    let lit = ui.control(Command::Switch(hero.id.clone()), &label, cell, Role::Button, free);
    if let Some(faces) = ui.tool_faces() {
        let color = ui.button_face(&faces, ui.inside(cell), ui.state(lit, false, free));
        if !ui.picture(
            hero.portrait,
            ui.inside(ui.inside(cell)),
            0.0,
            Color::WHITE.alpha(if free { 1.0 } else { 0.45 }),
        ) {
            ui.label(&hero.name, ui.lettering(11.0).bold().lines(1), ui.inside(cell), Align::Centre, color);
        }
        return;
    }
    let (dp, side) = (ui.dp, cell.w.min(cell.h) - 6.0 * ui.dp);
    let (face, strength) = (Area::around(cell.centre(), side, side).rounded(), if free { 1.0 } else { 0.45 });
    ui.canvas.rounded(face, side / 2.0, ui.theme.hovered.alpha(strength));
    if !ui.picture(hero.portrait, face, side / 2.0, Color::WHITE.alpha(strength)) {
        ui.label(&hero.name, ui.lettering(11.0).bold().lines(1), face.shrunk(3.0 * dp), Align::Centre, ui.theme.text);
    }
    ui.canvas.border(face, side / 2.0, 2.0 * dp, ui.theme.accent.alpha(if lit { 1.0 } else { 0.55 * strength }));
}

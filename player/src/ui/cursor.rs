//! The mouse's cursor, where the game has the player draw it: animated, by verb, or the held item.

use wayfare_engine::Game;
use wayfare_format::{ControlStyle, DrawnCursor, InterludeKind, VerbId};

use super::needs::interface;
use super::{Command, Layout, View};
use crate::paint::{Area, ArtStyle, Canvas, Color, Quad};

/// The side of a held item's icon off the grid, in the interface's units.
const ITEM: f32 = 52.0;

/// A cursor that is in the picture, in place of the system's.
#[derive(Clone, Copy)]
pub(crate) struct Drawn {
    /// Milliseconds until it looks different.
    pub changes_in: Option<u32>,
}

fn of_verb(game: &Game, verb: Option<VerbId>) -> Option<&DrawnCursor> {
    let cursors = &interface(game).cursors.as_ref()?.verbs;
    cursors.iter().find(|(known, _)| Some(*known) == verb).map(|(_, cursor)| cursor)
}

/// The cursor that tells what a click on a target would do in the two-click style.
fn of_click<'a>(game: &'a Game, id: &str) -> Option<&'a DrawnCursor> {
    let exit = interface(game).cursors.as_ref()?.exit.as_ref().filter(|_| game.is_exit(id));
    exit.or_else(|| of_verb(game, game.default_verb(id)).filter(|_| interface(game).style == ControlStyle::TwoClick))
}

/// Whether the cursor says what a click on the target under it would do.
pub(super) fn shows_click(game: &Game, view: &View) -> bool {
    let is_pointing = view.mouse.is_some() && !view.steering && interface(game).style == ControlStyle::TwoClick;
    let is_told = matches!(&view.hover, Some(Command::Target(id)) if is_pointing && of_click(game, id).is_some());
    is_told && game.bag().iter().all(|item| !item.held)
}

/// Whether a click where the mouse is would go to the scene or to an item.
fn is_in_play(game: &Game, view: &View) -> bool {
    let is_free = view.playing && view.screens.is_empty() && view.coin.is_none() && game.at_rest();
    is_free && matches!(view.hover, None | Some(Command::Target(_) | Command::Item(_) | Command::Panel))
}

fn chosen<'a>(game: &'a Game, view: &View) -> Option<&'a DrawnCursor> {
    let cursors = interface(game).cursors.as_ref()?;
    let picked = game.verbs().iter().position(|verb| verb.picked).map(VerbId::new);
    let is_reading = game.interlude().is_some_and(|open| open.def.kind == InterludeKind::Document);
    let waits_for_player = game.at_rest() || is_reading || !game.choices().is_empty() || game.question().is_some();
    let is_busy = view.playing && view.screens.is_empty() && !waits_for_player;
    let own = match &view.hover {
        Some(Command::Target(id)) => of_click(game, id).or(cursors.target.as_ref()),
        None | Some(Command::Panel | Command::Read(_)) => cursors.busy.as_ref().filter(|_| is_busy),
        Some(_) => cursors.target.as_ref(),
    };
    of_verb(game, picked).filter(|_| is_in_play(game, view)).or(own).or(cursors.pointer.as_ref())
}

pub(super) fn draw(canvas: &mut Canvas, game: &Game, view: &View, layout: &Layout) -> Option<Drawn> {
    let (cursors, mouse) = (interface(game).cursors.as_ref()?, view.mouse?);
    let flags = if game.story().presentation.pixel_art { Quad::HARD_EDGED } else { 0 };
    let style = ArtStyle { color: Color::WHITE, flags, radius: 0.0 };
    let held = game.bag().into_iter().find(|item| item.held && cursors.item && is_in_play(game, view));
    if let Some((icon, size)) = held.and_then(|item| Some((item.icon?, canvas.art_size(item.icon?)?))) {
        let place = match layout.grid {
            Some(step) if size[0].max(size[1]) * step <= layout.scene.h / 3.0 => {
                Area::around(mouse, size[0] * step, size[1] * step)
            }
            _ => Area::around(mouse, ITEM * layout.dp, ITEM * layout.dp).fit(size),
        };
        canvas.art_over(icon, place, style);
        return Some(Drawn { changes_in: None });
    }
    let cursor = chosen(game, view)?;
    let (art, changes_in) = cursor.clip.at(if view.settings.reduced_motion { 0 } else { view.clock });
    let [w, h] = canvas.art_size(art)?.map(|side| side * layout.unit);
    // On the grid, the pixel that points is the one that the mouse is in.
    let [x, y] = [0, 1].map(|axis| mouse[axis] - cursor.hot[axis] * layout.unit - layout.grid.unwrap_or(0.0) / 2.0);
    canvas.art_over(art, Area::new(x, y, w, h), style);
    Some(Drawn { changes_in: changes_in.filter(|_| !view.settings.reduced_motion).map(|ms| ms as u32) })
}

//! The system's cursor: with the skin's picture where it has one, and hidden where the player draws its own.

use wayfare_engine::Game;
use wayfare_format::Cursor as Drawn;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Cursor, CursorIcon, CustomCursor, Window};

use crate::platform::CURSORS_ARE_IN_POINTS;
use crate::render::art_pixels;
use crate::{Command, Shell};

/// The longest side that every system takes.
const MOST_PIXELS: f32 = 128.0;

#[derive(Clone, Copy, PartialEq)]
enum Over {
    Nothing,
    Target,
    Exit,
}

#[derive(Default)]
pub(super) struct Cursors {
    /// Made when first needed.
    made: [Option<Cursor>; 3],
    shown: Option<(Option<Command>, Over)>,
    hidden: bool,
}

impl Cursors {
    pub fn follow(&mut self, shell: &Shell, window: &Window, event_loop: &ActiveEventLoop) {
        if std::mem::replace(&mut self.hidden, shell.draws_cursor()) != self.hidden {
            window.set_cursor_visible(!self.hidden);
        }
        let (game, hover) = (shell.game(), &shell.view().hover);
        if self.shown.as_ref().is_some_and(|(shown, _)| shown == hover) {
            return;
        }
        let over = match hover {
            Some(Command::Target(id)) if game.is_exit(id) => Over::Exit,
            None | Some(Command::Panel | Command::Read(_)) => Over::Nothing,
            Some(_) => Over::Target,
        };
        if self.shown.replace((hover.clone(), over)).is_none_or(|(_, before)| before != over) {
            let cursor = self.made[over as usize].get_or_insert_with(|| {
                let skin = &game.story().presentation.skin;
                let choices = [skin.pointer, skin.over_target, skin.over_exit];
                let drawn = choices[..=over as usize].iter().rev().find_map(|&choice| choice);
                let plain = if over == Over::Nothing { CursorIcon::Default } else { CursorIcon::Pointer };
                let density = if CURSORS_ARE_IN_POINTS { 1.0 } else { shell.view().density };
                drawn.and_then(|drawn| custom(game, drawn, density, event_loop)).unwrap_or(plain.into())
            });
            window.set_cursor(cursor.clone());
        }
    }
}

fn custom(game: &Game, drawn: Drawn, density: f32, event_loop: &ActiveEventLoop) -> Option<Cursor> {
    let size = game.bundle().media().art.get(drawn.art.index())?.size;
    let scale = density.min(MOST_PIXELS / size[0].max(size[1]));
    let [w, h] = size.map(|side| ((side * scale).round() as u16).max(1));
    let pixels = art_pixels(game.bundle(), drawn.art, [w.into(), h.into()])?;
    let [x, y] = drawn.hot.map(|at| (at * scale) as u16);
    let source = CustomCursor::from_rgba(pixels.into_raw(), w, h, x.min(w - 1), y.min(h - 1)).ok()?;
    Some(event_loop.create_custom_cursor(source).into())
}

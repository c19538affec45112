//! The browser's cursor: with the skin's picture where it has one, and hidden where the player draws its own.

use serde_json::{Value, json};
use wayfare_format::SectionKind;

use crate::render::art_pixels;
use crate::site::Pieces;
use crate::{Command, Shell};

/// The longest side that browsers take.
const MOST_PIXELS: f32 = 128.0;

#[derive(Default)]
pub(super) struct Cursors {
    /// Whether the page has been given the picture for over nothing, a target and an exit.
    given: [bool; 3],
}

impl Cursors {
    /// A `Cursor` of `web/page/types.d.ts`.
    pub fn follow(&mut self, shell: &Shell, pieces: &Pieces) -> Value {
        if shell.draws_cursor() {
            return Value::Null;
        }
        let over = match &shell.view().hover {
            None | Some(Command::Panel | Command::Read(_)) => 0,
            Some(Command::Target(id)) if shell.game().is_exit(id) => 2,
            Some(_) => 1,
        };
        let has_mouse = shell.view().mouse.is_some();
        let picture = (has_mouse && !self.given[over]).then(|| picture(shell, pieces, over)).flatten();
        self.given[over] |= picture.is_some();
        json!({ "over": over, "picture": picture })
    }
}

/// None until its art has arrived, and null where the skin has none.
fn picture(shell: &Shell, pieces: &Pieces, over: usize) -> Option<Value> {
    let bundle = shell.game().bundle();
    let skin = &bundle.story().presentation.skin;
    let drawn = [skin.pointer, skin.over_target, skin.over_exit][..=over].iter().rev().find_map(|&choice| choice);
    let Some(drawn) = drawn else { return Some(Value::Null) };
    let art = &bundle.media().art[drawn.art.index()];
    if art.pieces.iter().any(|piece| pieces.lacks(SectionKind::PAGE, piece.page.0).is_some()) {
        return None;
    }
    // A cursor's pixels are those of CSS, whatever the screen's density.
    let scale = (MOST_PIXELS / art.size[0].max(art.size[1])).min(1.0);
    let [width, height] = art.size.map(|side| ((side * scale).round() as u32).max(1));
    let Some(pixels) = art_pixels(bundle, drawn.art, [width, height]) else { return Some(Value::Null) };
    Some(json!({ "width": width, "pixels": pixels.into_raw(), "hot": drawn.hot.map(|at| (at * scale) as u32) }))
}

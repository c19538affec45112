//! Words with their markup and their looks.

use wayfare_format::text::RichText;

use super::Game;
use crate::view::{OpenInterlude, ShownSign, StyledLine};

/// For the player and playscripts. A host gets the same words, plain, from [`Game::speech`] and from events.
#[doc(hidden)]
impl Game {
    pub fn styled_lines(&self) -> Vec<StyledLine<'_>> {
        self.view().styled_lines()
    }

    pub fn rich_choices(&self) -> Vec<RichText> {
        self.view().rich_choices()
    }

    pub fn signs(&self) -> Vec<ShownSign> {
        self.view().signs()
    }

    /// The card, document or credits on screen.
    pub fn interlude(&self) -> Option<OpenInterlude<'_>> {
        self.view().interlude()
    }

    /// Has each document stay open until [`Input::NextLine`](crate::Input::NextLine).
    pub fn hold_documents(&mut self, holds: bool) {
        self.content.hold_documents(holds);
        self.parts.sequences.hold_document(holds);
    }

    pub fn turn_to_page(&mut self, page: u32) {
        self.parts.sequences.turn_to_page(page);
    }
}

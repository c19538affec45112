//! The author's own panels, for the player and for playscripts.

use super::Game;
use crate::view::ShownPanel;

#[doc(hidden)]
impl Game {
    /// Those that are shown, from the bottom to the top.
    pub fn panels(&self) -> Vec<ShownPanel<'_>> {
        self.view().panels()
    }

    /// The id of the modal panel that has the input.
    pub fn modal_panel(&self) -> Option<&str> {
        self.query().modal_panel().map(|panel| &self.story()[panel.id])
    }

    /// Whether [`Input::Press`](crate::Input::Press) would be accepted.
    pub fn can_press(&self, button: &str) -> bool {
        self.query().require_rest().is_ok() && self.query().button_named(button).is_ok()
    }
}

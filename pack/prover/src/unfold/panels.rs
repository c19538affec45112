//! Presses of the panels' buttons, and the moves that a modal panel keeps from the player.

use wayfare_engine::probe::{Context, Role, can_press, is_held_by_panel};
use wayfare_format::ButtonId;

use super::run::Run;
use crate::fiber::{Fiber, Frame};
use crate::graph::{Input, Mark, When};

impl Run<'_, '_> {
    pub fn presses(&mut self) -> Vec<Input> {
        let buttons = (0..self.story.panels.buttons.len()).map(ButtonId::new);
        buttons.filter(|&button| can_press(self, button) != When::NEVER).map(Input::Press).collect()
    }

    pub fn press(&mut self, button: ButtonId) {
        let (when, block) = (can_press(self, button), self.story.panels[button].block);
        if self.holds(when) {
            self.note(Mark::Rule(block));
            self.now.fiber = Fiber::of(Frame::of(self.story, Role::Plain, block, Context::GAME, 0));
        }
    }

    /// Under a modal panel only time passes, and only buttons answer.
    pub fn is_barred_by_panel(&mut self, input: Input) -> bool {
        if matches!(input, Input::Press(_) | Input::Timer { .. } | Input::Trip) {
            return false;
        }
        let is_held = is_held_by_panel(self);
        self.holds(is_held)
    }
}

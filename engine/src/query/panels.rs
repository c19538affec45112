//! What the panels let the player do now.

use wayfare_format::{ButtonId, Panel, PanelPart};

use super::Query;
use crate::refusal::Refusal;
use crate::rules::{self, Context};

impl<'a> Query<'a> {
    /// The modal panel that has the input.
    pub fn modal_panel(&self) -> Option<&'a Panel> {
        self.story.panels.stack.iter().rfind(|panel| panel.is_modal && self.test(&panel.root.when, Context::GAME))
    }

    pub fn require_no_modal_panel(&self) -> Result<(), Refusal> {
        match self.modal_panel() {
            Some(panel) => Err(Refusal::new(format!("the panel \"{}\" is in the way", &self.story[panel.id]))),
            None => Ok(()),
        }
    }

    /// The button that `panel.button` names, if no condition keeps a player from pressing it.
    pub fn button_named(mut self: &Self, id: &str) -> Result<ButtonId, Refusal> {
        let (story, panels) = (self.story, &self.story.panels);
        let found = panels.buttons.iter().position(|button| story[button.id] == *id);
        let button = ButtonId::new(found.ok_or_else(|| Refusal::unknown("button", id))?);
        if rules::can_press(&mut self, button) {
            return Ok(button);
        }
        if self.test(&panels[button].when, Context::GAME) {
            self.require_no_modal_panel()?;
        }
        let state = if self.shows_button(&panels[panels[button].panel].root, button) { "greyed" } else { "not shown" };
        Err(Refusal::new(format!("the button \"{id}\" is {state}")))
    }

    fn shows_button(&self, part: &PanelPart, button: ButtonId) -> bool {
        self.test(&part.when, Context::GAME)
            && (part.button == Some(button) || part.children().iter().any(|part| self.shows_button(part, button)))
    }
}

//! Presses of the panels' buttons, and what a modal panel does to the hero.

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::refusal::Refusal;
use crate::rules::Context;
use crate::sequences::{Fiber, Frame};

impl Run<'_> {
    pub fn press(&mut self, id: &str) -> Result<(), Refusal> {
        let (story, button) = (self.story, self.query().button_named(id)?);
        self.drop_errand();
        self.outbox.tell(Event::Press { id: id.to_owned() });
        self.begin_sequence(Fiber::of(Frame::of(story, story.panels[button].block, Context::GAME, 0)));
        Ok(())
    }

    /// Nothing that the player began in the room goes on under a modal panel.
    pub(super) fn yield_to_modal_panel(&mut self) {
        if self.query().modal_panel().is_some() {
            self.drop_errand();
        }
    }

    fn drop_errand(&mut self) {
        self.controls.clear();
        if self.stage.hero_is_walking() {
            self.stage.stop_walk(self.stage.hero_id());
            self.lead_followers(self.stage.position());
        }
    }
}

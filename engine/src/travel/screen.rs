//! The travel screen: when it opens and closes.

use crate::event::TravelEvent;
use crate::game::Game;
use crate::world::ThingId;
use wayfare_format::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Screen {
    pub shuttle: Option<ThingId>,
    /// Where the hero stood when it opened.
    pub opened_at: Point,
}

impl Game {
    /// Opens the screen, or gives a hook's reason.
    pub(crate) fn open_screen(&mut self, shuttle: Option<ThingId>) -> Result<(), String> {
        let id = shuttle.map(|id| self.spell_id(id));
        if let Err(reason) = self.ask_open(id.as_deref()) {
            self.raise(TravelEvent::Failed { to: String::new(), reason: reason.clone() });
            return Err(reason);
        }
        self.state.screen = Some(Screen { shuttle, opened_at: self.position() });
        self.look_at_locks();
        self.raise(TravelEvent::Opened { shuttle: id });
        Ok(())
    }

    pub(crate) fn close_screen(&mut self) {
        if self.state.screen.take().is_some() {
            self.raise(TravelEvent::Closed);
        }
    }

    /// Closes a shuttle's screen if the shuttle is gone, or the hero is out of reach.
    pub(crate) fn check_reach(&mut self) {
        let Some(Screen { shuttle: Some(shuttle), opened_at }) = self.state.screen else { return };
        let near = |point: Point| point.distance(self.position()) <= self.story.travel.reach;
        let shuttle = self.entities.get(&shuttle).filter(|&&entity| self.is_present(entity));
        if !shuttle.is_some_and(|&entity| near(opened_at) || near(self.stance(entity).at)) {
            self.close_screen();
        }
    }
}

//! The journal, and the achievements that a host keeps for the player.

use super::Game;
use crate::event::Event;
use crate::view::{Achievement, Goal, Note};

impl Game {
    /// The objectives that the player knows of, each after its parent.
    pub fn journal(&self) -> Vec<Goal> {
        self.view().journal()
    }

    /// The notes that the story has added, the oldest first.
    pub fn notebook(&self) -> Vec<Note> {
        self.view().notebook()
    }

    /// Every achievement of the game, in written order.
    pub fn achievements(&self) -> Vec<Achievement> {
        self.view().achievements(&self.parts.achievements)
    }

    /// Says which achievements the player's profile has, so that they show as won and are not announced again. No save
    /// holds them: keep each [`Event::Achievement`], and call this after [`Game::new`]. One whose event has yet to be taken
    /// stays won too.
    pub fn set_achievements(&mut self, ids: impl IntoIterator<Item = String>) {
        let won = &mut self.parts.achievements;
        *won = ids.into_iter().collect();
        self.parts.outbox.retain(|event| match event {
            Event::Achievement { id, .. } => won.insert(id.clone()),
            _ => true,
        });
    }
}

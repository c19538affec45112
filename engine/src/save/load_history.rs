//! Puts back what a save holds of the past: the savepoint, the notebook, and where each hero came from.

use std::sync::Arc;

use wayfare_format::{HeroId, Logic, RoomId, Story};

use super::document::*;
use super::reading::Reader;
use crate::facts::Trail;
use crate::rules::Fact;
use crate::run::Snapshot;

impl Reader<'_> {
    /// If the rest of its sequence has been edited, the savepoint becomes the moment before that sequence. There is none
    /// for the opening, so a retry then begins the game again.
    pub(super) fn savepoint(&mut self, saved: &SavedSavepoint) -> Option<Arc<Snapshot>> {
        let before = saved.before.as_ref().map(|before| {
            self.read(before);
            self.parts.snapshot(self.content)
        });
        // With nothing left to run, it does not matter whose sequence it was.
        if self.read(&saved.now) || saved.now.foreground.as_ref().is_some_and(|rest| rest.frames.is_empty()) {
            self.parts.history.set_before(before);
            return Some(Arc::new(self.parts.snapshot(self.content)));
        }
        self.notices
            .insert("the scene of the last savepoint has changed, so a retry goes back to just before it".into());
        before.map(Arc::new)
    }

    pub(super) fn notebook(&mut self, moment: &Moment) {
        for saved in &moment.notebook {
            let (story, id) = (self.content.story(), self.renames.id(saved));
            let found = story.notes.iter().map(|note| note.id).find(|&note| story[note] == *id);
            if let Some(note) = self.dropped(found, "note", saved) {
                self.parts.facts.add_note(note);
            }
        }
    }

    pub(super) fn trails(&mut self, moment: &Moment) {
        let story = self.content.story().clone();
        for hero in (0..story.heroes.len()).map(HeroId::new).filter(|_| story.has_back) {
            let (id, room) = (&story[story[story[hero].character].id], self.parts.stage.room_of(hero));
            let is_only = story.heroes.len() == 1 && moment.trails.len() == 1;
            let saved = moment.trails.iter().find(|trail| is_only || trail.hero == id);
            let mut trail = saved.map_or_else(Trail::default, |saved| Trail {
                previous: saved.previous.as_ref().and_then(|id| self.room(id)),
                openers: saved.openers.iter().filter_map(|id| self.room(id)).collect(),
            });
            // The save is older than the game's `back`, or the room that it leads to is gone.
            if story[room].close_up && trail.openers.is_empty() && saved.is_none_or(|saved| !saved.openers.is_empty()) {
                trail.openers.extend(self.likely_opener(room));
            }
            *self.parts.facts.trail_mut(hero) = trail;
        }
    }

    /// A visited room that is no close-up; if possible, one that leads to `close_up`.
    fn likely_opener(&self, close_up: RoomId) -> Option<RoomId> {
        let story = self.content.story();
        let rooms = (0..story.rooms.len()).map(RoomId::new);
        let visited = rooms.filter(|&room| !story[room].close_up && self.parts.facts.is(Fact::Visited(room)));
        visited.min_by_key(|&room| !leads_to(story, room, close_up))
    }
}

pub(super) fn leads_to(story: &Story, from: RoomId, to: RoomId) -> bool {
    let mut ops = story.logics_of(from).flat_map(Logic::blocks).flat_map(|block| &story[block].ops);
    story[from].passages.iter().any(|passage| passage.to == to) || ops.any(|op| story.leads_to(op) == Some(to))
}

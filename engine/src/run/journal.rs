//! Notes and achievements. Both are told during a skip too.

use wayfare_format::Name;

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::Context;

impl Run<'_> {
    pub(super) fn add_note(&mut self, id: Name) {
        if self.facts.add_note(id) {
            self.outbox.tell(Event::Note { id: self.story[id].to_owned() });
        }
    }

    pub(super) fn achieve(&mut self, id: Name) {
        let story = self.story;
        if let Some(achievement) = story.achievements.iter().find(|achievement| achievement.id == id)
            && self.achievements.insert(story[id].to_owned())
        {
            let title = self.query().shown(achievement.title, Context::GAME);
            self.outbox.tell(Event::Achievement { id: story[id].to_owned(), title });
        }
    }
}

//! Records the names that lowering meets, in a run for an editor. In any other run these do nothing.

use wayfare_format::{RoomId, Scope};

use super::Lowering;
use crate::diagnostics::{Role, kind};
use crate::syntax::Word;

impl Lowering<'_, '_> {
    /// A name that means the same everywhere in the game.
    pub(crate) fn record(&mut self, kind: &str, role: Role, word: &Word) {
        self.record_in(None, kind, role, word);
    }

    /// A name that the room, room type or thing `home` has.
    pub(crate) fn record_in(&mut self, home: Option<&str>, kind: &str, role: Role, word: &Word) {
        if let Some(mentions) = &mut self.report.mentions {
            mentions.add(kind, word, home, role, word.span);
        }
    }

    /// A name of a room's own, written `id`, `here.id` or `room.id`. A bare one is of `room`, or else of the site.
    pub(crate) fn record_local(&mut self, kind: &str, word: &Word, room: Option<RoomId>) {
        if self.report.mentions.is_none() {
            return;
        }
        let (named, _, id) = self.split(word);
        let own = self.site.owner.filter(|_| self.site.scope == Scope::Location).map(|owner| &self.story[owner]);
        let Some(mentions) = &mut self.report.mentions else { return };
        let other = named.or(room).and_then(|room| mentions.rooms.get(room.index())).cloned();
        if let (Some(_), Some(room)) = (named, &other) {
            mentions.add(kind::ROOM, room, None, Role::Qualifies, word.span);
        }
        mentions.add(kind, id, other.as_deref().or(own), Role::Uses, word.span);
    }

    /// All that `word` names among things, loose objects and characters: in play, one id stands for any of them.
    pub(crate) fn record_thing(&mut self, word: &Word) {
        if self.report.mentions.is_none() || matches!(&**word, "hero" | "self") {
            return;
        }
        let (room, contents, id) = self.split(word);
        let Some(name) = self.story.names.find(id) else { return };
        let is_own = contents.things.contains_key(&name) || contents.layers.contains_key(&name);
        let (is_loose, is_character) =
            (self.symbols.loose.contains_key(&name), self.symbols.characters.contains_key(&name));
        if is_own || is_loose || (is_character && room.is_some()) {
            self.record_local(kind::THING, word, None);
        }
        if is_character {
            self.record(kind::CHARACTER, Role::Uses, &Word::new(id, word.span));
        }
    }

    /// A state or an animation of the thing `of`.
    pub(crate) fn record_part(&mut self, kind: &str, of: &Word, word: &Word) {
        let thing = of.rsplit('.').next().filter(|&id| id != "self");
        self.record_in(thing, kind, Role::Uses, word);
    }

    /// A flag of the whole game. A room's variable could stand in its place.
    pub(crate) fn record_flag(&mut self, role: Role, word: &Word) {
        self.record(kind::FLAG, role, word);
        if let Some(mentions) = self.report.mentions.as_mut().filter(|it| it.is_probe(word) && !word.contains('.')) {
            let own: Vec<_> = self.site.contents.vars.keys().map(|&id| format!("here.{}", &self.story[id])).collect();
            mentions.expect(kind::VARIABLE, own.iter().map(String::as_str));
        }
    }
}

//! Short names for shared rules.

use wayfare_engine::probe::{self as rules, Context, Thing};
use wayfare_format::*;

use super::run::Run;
use crate::facts::{StateVar, StoryFact};

pub(super) fn hero_playing(story: &Story, character: CharacterId) -> Option<HeroId> {
    story.hero_playing(character)
}

impl<'a> Run<'_, 'a> {
    pub fn location(&self, context: Context) -> RoomId {
        context.location(self.now.room)
    }

    pub fn tally(&self, tally: Tally, context: Context) -> StateVar {
        StateVar::Story(StoryFact::of_tally(tally, context, self.now.room))
    }

    pub fn conversation(&self, with: Thing, room: RoomId) -> Option<(BlockId, Context)> {
        with.conversation(self.story, room)
    }

    pub fn destination(&self, id: Name) -> Option<&'a DestinationDef> {
        self.story.destination(id)
    }

    pub fn command(&mut self, effect: &Effect, context: Context) {
        rules::apply(self, effect, context);
    }

    pub fn put_script(&mut self, key: crate::facts::ScriptKey, to: super::ScriptPosition) {
        self.reset_script(
            key.room.map_or(ScriptRef::Game(key.id), |room| ScriptRef::In(room, key.id)),
            Context::GAME,
            to,
        );
    }
}

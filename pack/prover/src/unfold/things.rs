//! What an id or a reference may mean, case by case.

use wayfare_engine::probe::{self as rules, Context, Thing};
use wayfare_format::{CharacterId, HeroId, Ref};

use super::run::Run;
use crate::facts::{StateVar, ThingId, kind_value};
use crate::graph::When;

/// What something may be. At most one case holds.
pub(super) type Cases<T> = Vec<(When, T)>;

impl Run<'_, '_> {
    pub fn things(&mut self, id: ThingId) -> Cases<Thing> {
        let story = self.story;
        if let Some(thing) = Thing::fixed(story, id) {
            return vec![(When::ALWAYS, thing)];
        }
        let kinds = self.all.loose.get(&id).into_iter().flatten();
        kinds.map(|&def| (self.equals(StateVar::Kind(id), kind_value(def)), Thing::loose(story, id, def))).collect()
    }

    pub fn resolve(&mut self, reference: Ref, context: Context) -> Cases<Thing> {
        let story = self.story;
        let character = |id| story.characters.iter().position(|it| it.id == id).map(CharacterId::new);
        let ids = rules::candidates(story, reference, context, (self.now.hero, self.now.room), character);
        let (mut cases, mut none_yet) = (Vec::new(), When::ALWAYS);
        for (when, thing) in ids.flat_map(|id| self.things(id)).collect::<Vec<_>>() {
            cases.push((self.and([none_yet, when]), thing));
            let otherwise = self.not(when);
            none_yet = self.and([none_yet, otherwise]);
        }
        cases.retain(|case| case.0 != When::NEVER);
        cases
    }

    /// Everything that can be in the room but the active hero.
    pub fn company(&mut self) -> Cases<Thing> {
        let (story, room, active) = (self.story, self.now.room, self.now.hero);
        let declared = story.things_of(room).map(|def| ThingId::of(room, def.id));
        let others = (0..story.heroes.len()).map(HeroId::new).filter(|&hero| hero != active);
        let heroes = others.map(|hero| ThingId::of_hero(story, hero));
        declared.chain(heroes).chain(self.all.loose.keys().copied()).flat_map(|id| self.things(id)).collect()
    }
}

//! A game in play as the store that the shared rules change.

use hecs::Entity;
use wayfare_format::{Expr, HeroId, ItemId, Name, Point, Ref, Spot};

use super::Run;
use crate::query::Readable;
use crate::rules::{Change, Context, ScriptKey, Spawned, StoreMut, Thing, ThingId, Variable};

impl<'a> StoreMut<'a> for Run<'a> {
    fn decide(&mut self, truth: bool) -> bool {
        truth
    }

    fn guarded(&mut self, truth: bool, changes: impl FnOnce(&mut Self)) {
        if truth {
            changes(self);
        }
    }

    fn change_referent(&mut self, reference: Ref, context: Context, mut change: impl FnMut(&mut Self, Thing)) {
        if let Some(thing) = self.query().resolve(reference, context) {
            change(self, thing);
        }
    }

    fn assign(&mut self, variable: Variable, change: Option<Change>) {
        let game = self.query();
        if let Some(fact) = game.fact_of(variable) {
            let value = change.map(|change| change.apply(game.value(variable)));
            self.facts.set(fact, value);
        }
    }

    fn assign_worked_out(&mut self, variable: Variable, expr: &Expr, context: Context) {
        if let Ok(datum) = self.evaluate(expr, context) {
            self.store(variable, datum);
        }
    }

    fn add_items(&mut self, hero: HeroId, item: ItemId, by: i64) {
        self.facts.add_items(self.story, hero, item, by);
    }

    fn set_used(&mut self, hero: HeroId, item: ItemId, used: bool) {
        self.facts.set_used(hero, item, used);
    }

    fn hand_over(&mut self, item: ItemId, from: HeroId, to: HeroId) {
        self.facts.hand_over(self.story, item, from, to);
    }

    /// An object that is spawned at a target stands where one would stand to use that target.
    fn spawn(&mut self, id: ThingId, what: Spawned, at: Spot, context: Context) {
        let hero = self.stage.position();
        let point = match self.query().thing_at(at, context) {
            Some(target) if target == self.stage.hero_id() => None,
            Some(target) => self.approach(target, hero),
            None => self.query().point_of(at, context),
        };
        self.spawn_at(id, what, point.unwrap_or(hero));
    }

    fn despawn(&mut self, id: ThingId) {
        if self.stage.despawn(id) {
            self.facts.forget(id);
        }
    }

    fn follow(&mut self, id: ThingId, follows: bool) {
        if self.stage.set_following(id, follows) && follows {
            self.gather_followers();
            self.lead_followers(self.stage.position());
        }
    }

    fn start_script(&mut self, script: ScriptKey) {
        self.stop_walks_of(script);
        self.sequences.restart_script(script);
        if self.stage.scenery().faded_by == Some(script) {
            self.stage.lift_fade();
        }
    }

    fn stop_script(&mut self, script: ScriptKey) {
        self.stop_walks_of(script);
        self.sequences.stop_script(script);
    }

    fn open_destination(&mut self, destination: Name) {
        self.unlock_destination(destination, false);
    }
}

impl Run<'_> {
    /// Spawns a loose entity, in place of any of another type that has its id.
    pub fn spawn_at(&mut self, id: ThingId, what: Spawned, at: Point) -> Entity {
        if self.query().thing(id) != Some(Thing::loose(self.story, id, what.def(self.story))) {
            self.despawn(id);
        }
        self.stage.spawn(self.story, id, what, at)
    }
}

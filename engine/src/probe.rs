//! What the prover and its tests see of a game. No part of the public API.

pub use crate::event::fields_match;
use crate::game::Game;
pub use crate::play::Operand;
use crate::play::Refusal;
pub use crate::save::{Renames, heir};
pub use crate::story::{
    Context, Cursor, DEPTH_LIMIT, Fact, Fiber, Frame, Owner, Random, Role, ScriptKey, ScriptState, Step, Wait,
    opening_event, reading_time, scripts_in,
};
use crate::world::Follower;
pub use crate::world::ThingId;
use wayfare_format::{
    BlockId, Flow, HeroId, ItemId, Millis, Name, Op, Pc, RoomId, Script, Story, ThingDefId, Timing, Value,
};

/// The id that playscripts and hosts know a thing by.
pub fn spell_id(story: &Story, id: ThingId) -> String {
    match id.room.filter(|&room| story.things_of(room).all(|def| def.id != id.name)) {
        Some(room) => format!("{}.{}", &story[story[room].id], &story[id.name]),
        None => story[id.name].to_owned(),
    }
}

/// Whether a script loops, and can get through a pass with no timed command of its own.
pub fn polls(story: &Story, script: &Script) -> bool {
    let ops = &story[script.block].ops;
    let (mut seen, mut open) = (vec![false; ops.len()], vec![0]);
    while let Some(pc) = open.pop().filter(|_| script.loops) {
        let Some(op) = ops.get(pc as usize) else { return true };
        if !std::mem::replace(&mut seen[pc as usize], true) {
            let may_be_instant = matches!(op.timing(), Timing::Instant | Timing::Fixed(0) | Timing::PropAnim { .. });
            if may_be_instant && !matches!(op, Op::Flow(Flow::WaitEvent(_))) {
                open.extend(op.successors(pc).iter().map(|way| way.to));
            }
        }
    }
    false
}

#[derive(Clone, Copy, Debug)]
pub struct Loose {
    pub def: Option<ThingDefId>,
    pub room: RoomId,
    pub world: Name,
    pub follows: bool,
}

/// Reads a game's story state.
#[derive(Clone, Copy)]
pub struct Probe<'a>(pub &'a Game);

impl<'a> Probe<'a> {
    pub fn fact(self, fact: Fact) -> Option<Value> {
        self.0.state.facts.get(fact)
    }

    pub fn facts(self) -> impl Iterator<Item = (Fact, Value)> + 'a {
        self.0.state.facts.values.iter().map(|(fact, value)| (*fact, *value))
    }

    pub fn active(self) -> HeroId {
        self.0.state.active
    }

    pub fn room_of(self, hero: HeroId) -> RoomId {
        self.0.stance(self.0.heroes[hero.index()]).room
    }

    /// The hero's world, and where they last arrived.
    pub fn site_of(self, hero: HeroId) -> (Name, Option<Name>) {
        let hero = self.0.heroes[hero.index()];
        (self.0.world_of(hero), self.0.destination_of(hero))
    }

    /// How many, and whether it is used.
    pub fn holding(self, hero: HeroId, item: ItemId) -> (u32, bool) {
        self.0.state.facts.slot(hero, item).map_or((0, false), |slot| (slot.count, slot.used))
    }

    pub fn loose(self, id: ThingId) -> Option<Loose> {
        let (game, entity) = (self.0, self.0.loose(id)?);
        let follows = game.world.satisfies::<&Follower>(entity);
        Some(Loose { def: game.thing(id)?.def, room: game.stance(entity).room, world: game.world_of(entity), follows })
    }

    pub fn all_loose(self) -> impl Iterator<Item = (ThingId, Loose)> + 'a {
        self.0.entities.keys().filter_map(move |&id| Some((id, self.loose(id)?)))
    }

    pub fn script(self, key: ScriptKey) -> Option<&'a ScriptState> {
        self.0.state.scripts.get(&key)
    }

    pub fn scripts(self) -> impl Iterator<Item = (ScriptKey, &'a ScriptState)> {
        self.0.state.scripts.iter().map(|(key, state)| (*key, state))
    }

    pub fn foreground(self) -> Option<&'a Fiber> {
        self.0.state.foreground.as_ref()
    }

    /// Where to, and how long is left.
    pub fn trip(self) -> Option<(Name, Millis)> {
        self.0.state.trip.map(|trip| (trip.to, trip.left))
    }

    /// The shuttle that the travel screen is open at.
    pub fn shuttle(self) -> Option<ThingId> {
        self.0.state.screen?.shuttle
    }

    /// The instruction that waits for a choice, and the numbers of its offers that hold.
    pub fn menu(self) -> Option<(BlockId, Pc, Vec<u32>)> {
        let cursor = self.foreground()?.choosing()?.cursor()?;
        let pc = cursor.pc.checked_sub(1)?;
        let (Op::Flow(Flow::Choose { offers, .. }) | Op::Flow(Flow::Topics { offers })) =
            &self.0.story[cursor.block].ops[pc as usize]
        else {
            return None;
        };
        let open = (0..).zip(offers).filter(|(_, offer)| self.0.test(&offer.when, cursor.context));
        Some((cursor.block, pc, open.map(|(number, _)| number).collect()))
    }
}

/// Takes time and chance out of a game's hands, for a search through all that can happen in it.
pub struct Puppet<'a>(pub &'a mut Game);

impl Puppet<'_> {
    pub fn dice(&mut self) -> &mut Random {
        &mut self.0.state.random
    }

    /// Visits the time left of the trip, then of each pause and timed command of the scripts that run here.
    pub fn each_timer(&mut self, mut visit: impl FnMut(&mut Millis)) {
        self.0.state.trip.iter_mut().for_each(|trip| visit(&mut trip.left));
        for (key, _) in scripts_in(&self.0.story.clone(), self.0.here()) {
            match self.0.state.scripts.get_mut(&key) {
                Some(ScriptState::Pausing(left)) => visit(left),
                Some(ScriptState::Waiting(fiber)) => fiber.each_mut(&mut |fiber| match &mut fiber.wait {
                    Wait::Timer(left) => visit(left),
                    Wait::Line(line) => visit(&mut line.left),
                    _ => {}
                }),
                _ => {}
            }
        }
    }

    /// Ends the pause of each script that polls, in whichever room it is.
    pub fn end_polling_pauses(&mut self) {
        let (story, scripts) = (&self.0.story, &mut self.0.state.scripts);
        for (&key, state) in scripts.clone().iter() {
            if matches!(state, ScriptState::Pausing(_)) && key.script(story).is_some_and(|script| polls(story, script))
            {
                scripts.insert_mut(key, ScriptState::Pausing(0));
            }
        }
    }

    /// Does all that is due now.
    pub fn go_on(&mut self) {
        self.0.run_round();
    }

    /// An action with no walk before it.
    pub fn act(&mut self, verb: &str, a: &str, b: Option<&str>) -> Result<(), Refusal> {
        self.0.state.waiting = Some(self.0.action_named(verb, a, b)?);
        self.0.run_round();
        Ok(())
    }
}

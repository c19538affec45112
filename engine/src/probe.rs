//! What the compiler, the prover and its tests see of the engine. No part of the public API.

use wayfare_format::{BlockId, HeroId, ItemId, Millis, Name, Pc, Point, RoomId, ThingDefId, Value};

pub use crate::facts::{Random, Trail};
use crate::game::Game;
use crate::refusal::Refusal;
pub use crate::rules::*;
pub use crate::save::{Bridge, Renames, align, matching_key, reworded_block, reworded_tally};
pub use crate::sequences::{Cursor, Fiber, Frame, Role, ScriptState, Step, Wait, leave_nodes};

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
        self.0.query().facts.get(fact)
    }

    /// The words of a fact whose value is [`Value::MADE_TEXT`].
    pub fn made_text(self, fact: Fact) -> Option<&'a str> {
        self.0.query().facts.made_text(fact).map(|text| &**text)
    }

    pub fn facts(self) -> impl Iterator<Item = (Fact, Value)> + 'a {
        self.0.query().facts.iter()
    }

    pub fn active(self) -> HeroId {
        self.0.query().stage.active()
    }

    pub fn room_of(self, hero: HeroId) -> RoomId {
        self.0.query().stage.room_of(hero)
    }

    /// Where a hero or one of the room's own things stands in `room`, or last stood there. None for a hero who never has.
    pub fn position(self, room: RoomId, name: Name) -> Option<Point> {
        let game = self.0.query();
        let hero =
            Thing::fixed(game.story, ThingId::anywhere(name)).and_then(|it| game.stage.stance_of(game.story, it.id));
        let id = ThingId::of(room, name);
        let stance = hero.filter(|it| it.room == room).or(game.stage.stance_of(game.story, id));
        stance.or(game.stage.remembered(id)).map(|stance| stance.at)
    }

    /// How a thing will be placed once its tweens are over, and any depth that it was given.
    pub fn placing(self, id: ThingId) -> Option<(wayfare_format::Transform, Option<f64>)> {
        let game = self.0.query();
        Some((game.stage.transform(game.story, id, crate::stage::Reading::AtRest)?, game.stage.given_depth(id)))
    }

    /// The hero's world, and where they last arrived.
    pub fn site_of(self, hero: HeroId) -> WorldSite {
        self.0.query().stage.site_of(hero)
    }

    pub fn trail(self, hero: HeroId) -> &'a Trail {
        self.0.query().facts.trail(hero)
    }

    /// Where a retry goes on from. Each savepoint that is taken is another `Arc`.
    pub fn savepoint(self) -> Option<&'a std::sync::Arc<crate::run::Snapshot>> {
        self.0.savepoint()
    }

    /// How many, and whether it is used.
    pub fn holding(self, hero: HeroId, item: ItemId) -> (u32, bool) {
        self.0.query().facts.slot(hero, item).map_or((0, false), |slot| (slot.count, slot.used))
    }

    pub fn loose(self, id: ThingId) -> Option<Loose> {
        let game = self.0.query();
        let (entity, def) = (game.stage.loose(id)?, game.thing(id)?.def);
        let (room, world) = (game.stage.stance(entity).room, game.stage.world_of(entity));
        Some(Loose { def, room, world, follows: game.stage.is_follower(id) })
    }

    pub fn all_loose(self) -> impl Iterator<Item = (ThingId, Loose)> + 'a {
        self.0.query().stage.all_loose().filter_map(move |id| Some((id, self.loose(id)?)))
    }

    pub fn script(self, key: ScriptKey) -> Option<&'a ScriptState> {
        self.0.query().sequences.script(key)
    }

    pub fn scripts(self) -> impl Iterator<Item = (ScriptKey, &'a ScriptState)> {
        self.0.query().sequences.scripts()
    }

    pub fn foreground(self) -> Option<&'a Fiber> {
        self.0.query().sequences.foreground()
    }

    /// Where to, and how long is left.
    pub fn trip(self) -> Option<(Name, Millis)> {
        self.0.query().travel.trip().map(|trip| (trip.to, trip.left))
    }

    /// The shuttle that the travel screen is open at.
    pub fn shuttle(self) -> Option<ThingId> {
        self.0.query().travel.screen()?.shuttle
    }

    /// The instruction that waits for a choice, and the numbers of its offers that hold.
    pub fn menu(self) -> Option<(BlockId, Pc, Vec<u32>)> {
        let game = self.0.query();
        let fiber = game.sequences.choosing()?;
        let ((op, context), cursor) = (fiber.awaited(game.story)?, fiber.cursor()?);
        let open = (0..).zip(op.offers()).filter(|(_, offer)| game.test(&offer.when, context));
        Some((cursor.block, cursor.pc - 1, open.map(|(number, _)| number).collect()))
    }
}

/// Takes time and chance out of a game's hands, for a search through all that can happen in it.
pub struct Puppet<'a>(pub &'a mut Game);

impl Puppet<'_> {
    pub fn dice(&mut self) -> &mut Random {
        self.0.parts_mut().1.facts.dice_mut()
    }

    /// Visits the time left of the trip, then of each pause and timed command of the scripts that run here.
    pub fn each_timer(&mut self, mut visit: impl FnMut(&mut Millis)) {
        let (content, parts) = self.0.parts_mut();
        if let Some(left) = parts.travel.timer() {
            visit(left);
        }
        parts.sequences.each_live_script(content.story(), parts.stage.room(), |script| match script {
            ScriptState::Pausing(left) => visit(left),
            ScriptState::Waiting(fiber) => fiber.each_mut(&mut |fiber| match &mut fiber.wait {
                Wait::Timer(left) => visit(left),
                Wait::Line(line) => visit(&mut line.left),
                _ => {}
            }),
            _ => {}
        });
    }

    /// Ends the pause of each script that polls, in whichever room it is.
    pub fn end_polling_pauses(&mut self) {
        let (content, parts) = self.0.parts_mut();
        let story = content.story();
        for (key, state) in parts.sequences.clone().scripts() {
            if matches!(state, ScriptState::Pausing(_)) && key.script(story).is_some_and(|it| polls(story, it)) {
                parts.sequences.set_script(key, Some(ScriptState::Pausing(0)));
            }
        }
    }

    /// Does all that is due now.
    pub fn go_on(&mut self) {
        let (content, parts) = self.0.parts_mut();
        parts.run(content).run_round();
    }

    /// An action with no walk before it.
    pub fn act(&mut self, verb: &str, a: &str, b: Option<&str>) -> Result<(), Refusal> {
        let action = self.0.query().action_named(verb, a, b)?;
        self.0.parts_mut().1.controls.send(action);
        self.go_on();
        Ok(())
    }
}

//! Going from room to room, and from hero to hero.

use wayfare_engine::probe::{Context, Role, StoreMut, Variable, gain, room_value};
use wayfare_format::{BlockId, CharacterId, Effect, Flag, HeroId, Logic, Name, Op, RoomId, Start, Value};

use super::run::Run;
use crate::facts::{StateVar, StoryFact, number};
use crate::fiber::{Frame, PendingStep};
use crate::graph::{Change, Mark, Test};

impl Run<'_, '_> {
    pub fn start(&mut self) {
        let story = self.story;
        self.place_heroes(story.start.room);
        let code = |block| Frame::of(story, Role::Plain, block, Context::GAME, 0);
        self.now.fiber.frames.extend(
            story.intro.map(code).into_iter().chain([Frame::Step(PendingStep::Begin, 0), code(story.start.setup)]),
        );
        self.wake_all();
    }

    pub fn place_heroes(&mut self, first_room: RoomId) {
        for (hero, start) in self.story.heroes.iter().enumerate().map(|(index, start)| (HeroId::new(index), start)) {
            self.set(StateVar::At(hero, if hero.index() == 0 { first_room } else { start.room }), Value::Bool(true));
            for &(item, count) in &start.bag {
                gain(self, hero, item, count);
            }
        }
        self.start_walkers();
    }

    fn begin(&mut self, start: &Start, depth: u32) {
        let arrival = self.begin_arrival(self.now.room, None);
        for op in &self.story[start.setup].ops {
            if let Op::Effect(Effect::Set(Flag::Scoped(flag), value)) = *op {
                self.reset(StateVar::Story(StoryFact::WorldFlag { world: Name::default(), flag }));
                self.assign(Variable::Scoped(flag), Some(Change::Set(value)));
            }
        }
        for hero in 1..self.story.heroes.len() {
            self.start_in_world(HeroId::new(hero), start.room);
        }
        self.open_room();
        self.complete_arrival(arrival.unwrap_or_default());
        self.queue_threshold(|logic| logic.on_enter, depth);
    }

    pub fn take_step(&mut self, step: PendingStep, depth: u32) {
        match step {
            PendingStep::Begin => self.begin(&self.story.start, depth),
            PendingStep::BeginAt(checkpoint) => {
                self.begin(&self.story.checkpoints[checkpoint].1, depth);
                self.check_worlds();
            }
            PendingStep::Leave(room, trip) => {
                self.fiber().close_talk();
                self.fiber().frames.push(Frame::Step(PendingStep::Enter(room, trip), depth));
                self.queue_threshold(|logic| logic.on_exit, depth);
            }
            PendingStep::Enter(room, trip) => {
                self.enter(room, trip);
                self.queue_threshold(|logic| logic.on_enter, depth);
            }
            PendingStep::Walk(walk) => _ = self.walk_on(walk, depth),
            PendingStep::Land(_) => {}
            PendingStep::Wake(script, event, from) => self.wake(script, event, from, depth),
        }
    }

    fn queue_threshold(&mut self, pick: fn(&Logic) -> Option<BlockId>, depth: u32) {
        let (story, room) = (self.story, self.now.room);
        let frame = |block| Frame::of(story, Role::Threshold, block, Context::room(room), depth);
        self.fiber().frames.extend(story.logics_of(room).filter_map(pick).map(frame));
    }

    pub fn enter(&mut self, room: RoomId, trip: Option<Name>) {
        self.mark_progress();
        self.close_screen();
        let left = self.now.room;
        self.move_hero(self.now.hero, left, room);
        self.become_active(self.now.hero, room);
        self.note(Mark::Room(room));
        self.check_guess(left);
        let arrival = self.begin_arrival(left, trip);
        self.land(trip);
        self.open_room();
        if let Some(arrival) = arrival {
            self.complete_arrival(arrival);
        }
    }

    pub fn open_room(&mut self) {
        self.set(StateVar::Story(StoryFact::Visited(self.now.room)), Value::Bool(true));
    }

    fn move_hero(&mut self, hero: HeroId, from: RoomId, to: RoomId) {
        if from != to {
            self.reset(StateVar::At(hero, from));
            self.set(StateVar::At(hero, to), Value::Bool(true));
            self.follow_trail(hero, from, to);
        }
    }

    pub fn switch_to(&mut self, hero: HeroId) {
        let is_travelling = self.is(StateVar::Trip, Test::True);
        if hero == self.now.hero || self.holds(is_travelling) {
            return;
        }
        self.mark_progress();
        self.close_screen();
        self.change_world(self.now.room, |run| {
            run.set(StateVar::Active, number(hero.index()));
            run.become_active(hero, run.now.room);
        });
        let room = self.room_of(hero);
        self.become_active(hero, room);
        self.open_room();
    }

    /// Of anyone but the active hero.
    pub fn move_actor(&mut self, character: CharacterId, room: RoomId) {
        let Some(hero) = self.story.hero_playing(character) else {
            return self.set(StateVar::Story(StoryFact::Whereabouts(character)), room_value(room));
        };
        self.mark_progress();
        self.note(Mark::Room(room));
        self.settle_in_world(hero, room);
        let from = self.room_of(hero);
        self.move_hero(hero, from, room);
    }
}

//! Going from room to room, and from hero to hero.

use super::{Context, Fact, Fiber, Frame, Role, Step};
use crate::event::Event;
use crate::game::Game;
use crate::world::{Camera, Stance, ThingId};
use wayfare_format::Point;
use wayfare_format::{BlockId, CharacterId, HeroId, Landing, Logic, Name, RoomId, Value};

/// Where a hero stands in a room that has no `default` entry.
const NO_ENTRY: Point = Point::new(320.0, 360.0);

impl Game {
    pub(crate) fn take_step(&mut self, step: Step, depth: u32, fiber: &mut Fiber) {
        match step {
            Step::Begin => {
                let room = self.here();
                let arrival = self.first_arrival();
                self.open_room();
                self.complete_arrival(arrival);
                self.queue_threshold(room, |logic| logic.on_enter, depth, fiber);
            }
            Step::Leave { room, at, trip } => {
                self.state.waiting = None;
                self.stop_walk(self.hero_id());
                fiber.close_talk();
                fiber.frames.push(Frame::Step { step: Step::Enter { room, at, trip }, depth });
                self.queue_threshold(self.here(), |logic| logic.on_exit, depth, fiber);
            }
            Step::Enter { room, at, trip } => {
                self.enter(room, at, trip);
                self.queue_threshold(room, |logic| logic.on_enter, depth, fiber);
            }
        }
    }

    /// Puts a room's `onEnter` or `onExit` next, its type's before its own.
    fn queue_threshold(&self, room: RoomId, pick: fn(&Logic) -> Option<BlockId>, depth: u32, fiber: &mut Fiber) {
        let frame = |block| Frame::in_role(Role::Threshold, &self.story, block, Context::room(room), depth);
        fiber.frames.extend(self.story.logics_of(room).filter_map(pick).map(frame));
    }

    fn enter(&mut self, room: RoomId, at: Option<Landing>, trip: Option<Name>) {
        let stays = room == self.here() && at.is_some();
        self.close_room();
        let arrival = self.begin_arrival(room, trip);
        self.move_hero(self.state.active, room, None);
        self.furnish(room);
        let at = match at {
            Some(Landing::At(point)) => Some(point),
            Some(Landing::FloorNear(point)) => Some(self.open_floor().nearest(point)),
            None => None,
        };
        self.change_stance(self.hero_id(), |stance| stance.at = at.unwrap_or(stance.at));
        if stays {
            self.bring_beside_hero(&self.followers());
        }
        self.open_room();
        if let Some(arrival) = arrival {
            self.complete_arrival(arrival);
        }
    }

    /// Ends all that belongs to the room on screen.
    fn close_room(&mut self) {
        self.close_screen();
        self.state.waiting = None;
        self.state.pick = Default::default();
        self.stop_all_walks();
        self.unfurnish();
    }

    /// Begins the room that the active hero now stands in.
    fn open_room(&mut self) {
        let room = self.here();
        self.mark(Fact::Visited(room));
        self.state.camera = Camera { entered: self.state.clock, ..Camera::default() };
        self.gather_followers();
        self.tell(Event::Room { id: self.story[self.story[room].id].to_owned() });
        if let Some(music) = self.story.scene(room).music {
            self.change_music(|stack| match stack.first_mut() {
                Some(base) => *base = music,
                None => stack.push(music),
            });
        }
    }

    /// Puts a hero in a room: at `at`, else where they last stood there, else at its `default` entry.
    fn move_hero(&mut self, hero: HeroId, room: RoomId, at: Option<Point>) {
        let (entity, name) = (self.heroes[hero.index()], self.story[self.story[hero].character].id);
        let left = self.stance(entity);
        self.state.remembered.insert_mut(ThingId::of(left.room, name), Stance::at(left.room, left.at));
        let last = self.state.remembered.get(&ThingId::of(room, name)).map(|stance| stance.at);
        self.state.remembered.remove_mut(&ThingId::of(room, name));
        let at = at.or(last).unwrap_or_else(|| self.default_entry(room));
        self.change_stance(ThingId::anywhere(name), |stance| *stance = Stance { room, at, acting: None, ..*stance });
        self.follow_hero();
    }

    pub(crate) fn default_entry(&self, room: RoomId) -> Point {
        self.story.names.find("default").and_then(|name| self.marker(room, name)).unwrap_or(NO_ENTRY)
    }

    /// Makes another hero the active one. During a trip it does nothing.
    pub(crate) fn switch_to(&mut self, hero: HeroId) {
        if hero == self.state.active || self.state.trip.is_some() {
            return;
        }
        let (room, world) = (self.here(), self.live_world());
        let entity = self.heroes[hero.index()];
        if self.stance(entity).room == room && self.world_of(entity) == world {
            self.close_screen();
            self.stop_walk(self.hero_id());
            (self.state.waiting, self.state.pick, self.state.active) = (None, Default::default(), hero);
            self.changes += 1;
            return;
        }
        self.close_room();
        self.state.active = hero;
        self.follow_hero();
        self.swap_worlds(world);
        self.furnish(self.here());
        self.open_room();
    }

    pub(super) fn move_actor(&mut self, character: CharacterId, room: RoomId, at: Option<Point>) {
        if let Some(hero) = self.hero_playing(character) {
            self.stop_walk(ThingId::anywhere(self.story[character].id));
            self.move_hero(hero, room, at);
            self.settle_in_world(hero, room);
            self.changes += 1;
            return;
        }
        self.record(Fact::Whereabouts(character), Some(Value::Int(room.0.into())));
        if let Some((actor, at)) = self.actor_of(character, room).zip(at) {
            self.stop_walk(actor);
            self.change_stance(actor, |stance| stance.at = at);
        }
    }
}

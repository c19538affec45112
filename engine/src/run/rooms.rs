//! Going from room to room, and from hero to hero.

use wayfare_format::{BlockId, CharacterId, HeroId, Landing, Logic, Name, Point, RoomId};

use super::Run;
use crate::event::Event;
use crate::rules::{self, Context, Fact, ThingId};
use crate::sequences::{Fiber, Frame, Role, Step};

impl Run<'_> {
    pub(super) fn take_step(&mut self, step: Step, depth: u32, fiber: &mut Fiber) {
        match step {
            Step::Begin => {
                let arrival = self.first_arrival();
                self.open_room();
                self.complete_arrival(arrival);
                self.queue_threshold(|logic| logic.on_enter, depth, fiber);
            }
            Step::Leave { room, at, trip } => {
                self.controls.take_pending();
                self.stage.stop_walk(self.stage.hero_id());
                fiber.close_talk();
                fiber.frames.push(Frame::Step { step: Step::Enter { room, at, trip }, depth });
                self.queue_threshold(|logic| logic.on_exit, depth, fiber);
            }
            Step::Walk { who, goal, from } => self.resume_walk(who, goal, from, fiber),
            Step::Enter { room, at, trip } => {
                fiber.frames.retain(|frame| !matches!(frame, Frame::Step { step: Step::Walk { .. }, .. }));
                self.enter(room, at, trip);
                self.queue_threshold(|logic| logic.on_enter, depth, fiber);
            }
        }
    }

    /// Puts the current room's `onEnter` or `onExit` next, its type's before its own.
    fn queue_threshold(&self, pick: fn(&Logic) -> Option<BlockId>, depth: u32, fiber: &mut Fiber) {
        let frame = |block| Frame::in_role(Role::Threshold, self.story, block, Context::room(self.here()), depth);
        fiber.frames.extend(self.story.logics_of(self.here()).filter_map(pick).map(frame));
    }

    fn enter(&mut self, room: RoomId, at: Option<Landing>, trip: Option<Name>) {
        let stays = room == self.here() && at.is_some();
        self.close_room();
        let arrival = self.begin_arrival(room, trip);
        self.move_hero(self.stage.active(), room, None);
        self.stage.spawn_room_things(self.story);
        if let Some(landing) = at {
            let point = match landing {
                Landing::At(point) => point,
                Landing::FloorNear(point) => self.floor().nearest(point),
            };
            self.place(self.stage.hero_id(), point);
        }
        if stays {
            self.bring_beside_hero(&self.stage.followers(self.story));
        }
        self.open_room();
        if let Some(arrival) = arrival {
            self.complete_arrival(arrival);
        }
    }

    fn move_hero(&mut self, hero: HeroId, room: RoomId, at: Option<Point>) {
        let left = self.stage.room_of(hero);
        if left != room {
            self.facts.trail_mut(hero).follow(self.story, left, room);
        }
        self.stage.move_hero(self.content, hero, room, at);
    }

    /// Ends all that belongs to the room on screen.
    fn close_room(&mut self) {
        self.close_screen();
        self.controls.clear();
        self.stage.stop_all_walks();
        self.stage.despawn_room_things(self.story);
    }

    /// Begins the room that the active hero now stands in.
    fn open_room(&mut self) {
        let (story, room) = (self.story, self.here());
        self.facts.mark(Fact::Visited(room));
        self.stage.reset_camera();
        self.gather_followers();
        self.outbox.tell(Event::Room { id: story[story[room].id].to_owned() });
        if let Some(music) = story.scene(room).music {
            self.stage.set_room_music(music);
            self.announce_music();
        }
    }

    /// Makes another hero the active one. During a trip it does nothing.
    pub(super) fn switch_to(&mut self, hero: HeroId) {
        if hero == self.stage.active() || self.travel.trip().is_some() {
            return;
        }
        let world = self.stage.live_world();
        if self.stage.room_of(hero) == self.here() && self.stage.site_of(hero).0 == world {
            self.close_screen();
            self.stage.stop_walk(self.stage.hero_id());
            self.controls.clear();
            return self.stage.set_active(hero);
        }
        self.close_room();
        self.stage.set_active(hero);
        self.swap_worlds(world);
        self.stage.spawn_room_things(self.story);
        self.open_room();
    }

    /// Moves anyone but the active hero to a room.
    pub(super) fn move_actor(&mut self, character: CharacterId, room: RoomId, at: Option<Point>) {
        let story = self.story;
        if let Some(hero) = story.hero_playing(character) {
            self.stage.stop_walk(ThingId::of_hero(story, hero));
            self.move_hero(hero, room, at);
            if let Some(site) = self.stage.site_entered(story, hero, room) {
                self.stage.put_in_world(hero, site);
            }
            return;
        }
        self.facts.set(Fact::Whereabouts(character), Some(rules::room_value(room)));
        if let Some((actor, at)) = rules::actors_of(story, character, room).next().zip(at) {
            self.place(actor, at);
        }
    }
}

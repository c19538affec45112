//! The heroes: which is active, and the room and world that each is in.

use hecs::Entity;
use wayfare_format::{HeroId, Name, Point, RoomId, Story};

use super::{Hero, InWorld, Reading, Stage, Stance};
use crate::content::Content;
use crate::rules::{self, Thing, ThingId, WorldSite};

impl Stage {
    /// Every hero at their start, the first in `first_room`. None has arrived in a world yet.
    pub fn spawn_heroes(&mut self, content: &Content, first_room: RoomId) {
        let story = content.story();
        for (index, hero) in story.heroes.iter().enumerate() {
            let (id, room) = (HeroId::new(index), if index == 0 { first_room } else { hero.room });
            let (thing, stance) = (Thing::hero(story, id), Stance::at(room, content.default_entry(room)));
            let entity = self.world.spawn((thing, stance, Hero { id, destination: None }, InWorld(Name::default())));
            self.entities.insert(thing.id, entity);
            self.heroes.push((entity, thing.id));
        }
        self.refresh_location();
    }

    pub(super) fn refresh_location(&mut self) {
        self.location = (self.room_of(self.active), self.site_of(self.active).0);
    }

    /// The current room.
    pub fn room(&self) -> RoomId {
        self.location.0
    }

    pub fn live_world(&self) -> Name {
        self.location.1
    }

    pub fn active(&self) -> HeroId {
        self.active
    }

    pub fn set_active(&mut self, hero: HeroId) {
        self.changes += 1;
        self.active = hero;
        self.refresh_location();
    }

    pub fn entity_of_hero(&self, hero: HeroId) -> Entity {
        self.heroes[hero.index()].0
    }

    pub fn hero_entity(&self) -> Entity {
        self.entity_of_hero(self.active)
    }

    pub fn hero_id(&self) -> ThingId {
        self.heroes[self.active.index()].1
    }

    /// Where the active hero stands.
    pub fn position(&self) -> Point {
        self.stance(self.hero_entity()).at
    }

    pub fn room_of(&self, hero: HeroId) -> RoomId {
        self.stance(self.entity_of_hero(hero)).room
    }

    /// The hero's world, and where they last arrived.
    pub fn site_of(&self, hero: HeroId) -> WorldSite {
        let entity = self.entity_of_hero(hero);
        (self.world_of(entity), self.component::<Hero>(entity).and_then(|hero| hero.destination))
    }

    /// Where the active hero last arrived.
    pub fn destination(&self) -> Option<Name> {
        self.site_of(self.active).1
    }

    /// Puts a hero in a room: at `at`, else where they last stood there, else at its `default` entry.
    pub fn move_hero(&mut self, content: &Content, hero: HeroId, room: RoomId, at: Option<Point>) {
        let (entity, id @ ThingId { name, .. }) = self.heroes[hero.index()];
        self.release(content.story(), id, Reading::AtRest);
        let left = self.stance(entity);
        self.remember(ThingId::of(left.room, name), Stance::at(left.room, left.at));
        let last = self.recall(ThingId::of(room, name)).map(|stance| stance.at);
        let at = at.or(last).unwrap_or_else(|| content.default_entry(room));
        self.set_hero_stance(hero, Stance { room, at, acting: None, ..left });
    }

    pub fn set_hero_stance(&mut self, hero: HeroId, new: Stance) {
        self.changes += 1;
        if let Ok(stance) = self.world.query_one_mut::<&mut Stance>(self.heroes[hero.index()].0) {
            *stance = new;
        }
        self.refresh_location();
    }

    pub fn put_in_world(&mut self, hero: HeroId, (world, destination): WorldSite) {
        if let Ok((hero, within)) = self.world.query_one_mut::<(&mut Hero, &mut InWorld)>(self.heroes[hero.index()].0) {
            (hero.destination, within.0) = (destination, world);
        }
        self.refresh_location();
    }

    /// Where a hero arrives by entering `room`; none if they stay where they are.
    pub fn site_entered(&self, story: &Story, hero: HeroId, room: RoomId) -> Option<WorldSite> {
        rules::site_entered(story, self.site_of(hero), room)
    }

    /// Gives a hero who has never arrived the world of their room, else the active hero's.
    pub fn start_in_world(&mut self, story: &Story, hero: HeroId) {
        let site = self.site_entered(story, hero, self.room_of(hero));
        self.put_in_world(hero, site.unwrap_or(self.site_of(self.active)));
    }
}

//! Spawns the heroes, and what a room declares for as long as it is the current room.

use hecs::{Entity, With, Without};

use super::{Hero, InWorld, Shuttle, Stance, Thing, ThingId};
use crate::game::Game;
use wayfare_format::{HeroId, Name, RoomId};

impl Game {
    /// Every hero at their start, the first in `first_room`. None has arrived in a world yet.
    pub(crate) fn spawn_heroes(&mut self, first_room: RoomId) {
        let story = self.story.clone();
        for (index, hero) in story.heroes.iter().enumerate() {
            let room = if index == 0 { first_room } else { hero.room };
            let at = self.default_entry(room);
            let hero = Hero { id: HeroId::new(index), destination: None };
            let entity = self.spawn_hero(hero, Stance::at(room, at), Name::default());
            self.heroes.push(entity);
        }
        self.follow_hero();
    }

    pub(crate) fn spawn_hero(&mut self, hero: Hero, stance: Stance, world: Name) -> Entity {
        let character = self.story[hero.id].character;
        let id = ThingId::anywhere(self.story[character].id);
        let entity =
            self.world.spawn((Thing { id, def: None, character: Some(character) }, stance, hero, InWorld(world)));
        self.entities.insert(id, entity);
        entity
    }

    pub(crate) fn furnish(&mut self, room: RoomId) {
        let story = self.story.clone();
        for &def in &story.scene(room).things {
            let (pattern, id) = (&story[def], ThingId::of(room, story[def].id));
            let remembered = self.state.remembered.get(&id).copied();
            remembered.inspect(|_| _ = self.state.remembered.remove_mut(&id));
            let stance = remembered.unwrap_or_else(|| Self::laid_out(room, pattern));
            let entity = self.world.spawn((Thing::from_def(id, def, pattern), stance));
            if let Some(shuttle) = pattern.shuttle {
                _ = self.world.insert_one(entity, Shuttle { label: shuttle.label });
            }
            self.entities.insert(id, entity);
        }
    }

    /// What the current room declares, with each stance that is no longer the layout's.
    pub(crate) fn furniture(&self) -> Vec<(Entity, ThingId, Option<Stance>)> {
        let mut declared = self.world.query::<Without<With<(Entity, &Thing, &Stance), &Thing>, &InWorld>>();
        let moved = |thing: &Thing, stance: &Stance| {
            self.def_of(thing).is_some_and(|def| *stance != Self::laid_out(stance.room, def)).then_some(*stance)
        };
        declared.iter().map(|(entity, thing, stance)| (entity, thing.id, moved(thing, stance))).collect()
    }

    pub(crate) fn unfurnish(&mut self) {
        for (entity, id, moved) in self.furniture() {
            moved.into_iter().for_each(|stance| self.state.remembered.insert_mut(id, stance));
            self.entities.remove(&id);
            _ = self.world.despawn(entity);
        }
    }
}

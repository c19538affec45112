//! Parking and carrying: queries over the loose entities. Every live system's query excludes [`Parked`].

use std::collections::BTreeSet;

use hecs::{Entity, With, Without};
use wayfare_format::{Name, Story};

use super::{InWorld, Loose, Parked, Stage, Tags};

type LiveLoose<Q> = Without<With<Q, &'static Loose>, &'static Parked>;

fn is_carried(tags: &Tags, story: &Story) -> bool {
    tags.0.iter().any(|tag| story.travel.carry.contains(tag))
}

impl Stage {
    /// Parks the loose entities of the world `left`, except those that are carried.
    pub fn park(&mut self, story: &Story, left: Name) {
        if !story.travel.park {
            return;
        }
        self.parked_records.take();
        let live = self.world.query_mut::<LiveLoose<(Entity, &InWorld, &Tags)>>().into_iter();
        let staying: Vec<Entity> =
            live.filter(|(_, within, tags)| within.0 == left && !is_carried(tags, story)).map(|it| it.0).collect();
        // From the last, so that no entity has to be moved into the gap.
        for entity in staying.into_iter().rev() {
            _ = self.world.insert_one(entity, Parked);
        }
    }

    /// Parks every world but the live one.
    pub fn park_other_worlds(&mut self, story: &Story) {
        let mut worlds: BTreeSet<Name> = self.world.query_mut::<&InWorld>().into_iter().map(|it| it.0).collect();
        worlds.remove(&self.live_world());
        for world in worlds {
            self.park(story, world);
        }
    }

    /// Brings back what was parked in the live world.
    pub fn unpark(&mut self) {
        let entered = self.live_world();
        self.parked_records.take();
        let parked = self.world.query_mut::<With<(Entity, &InWorld), &Parked>>().into_iter();
        let waking: Vec<Entity> = parked.filter(|(_, within)| within.0 == entered).map(|found| found.0).collect();
        for entity in waking.into_iter().rev() {
            _ = self.world.remove_one::<Parked>(entity);
        }
    }

    /// Moves what is carried from the world `left` to the live one, and returns it, by id.
    pub fn carry(&mut self, story: &Story, left: Name) -> Vec<Entity> {
        let (entered, mut carried) = (self.live_world(), Vec::new());
        for (entity, within, tags) in self.world.query_mut::<LiveLoose<(Entity, &mut InWorld, &Tags)>>() {
            if within.0 == left && is_carried(tags, story) {
                within.0 = entered;
                carried.push(entity);
            }
        }
        self.by_id(story, carried)
    }
}

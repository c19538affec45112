//! Parking and carrying: queries over the loose entities. Every live system's query excludes [`Parked`].

use hecs::{Entity, With, Without, World};

use super::{InWorld, Loose, Parked, Tags};
use wayfare_format::Name;

fn is_carried(tags: &Tags, carry: &[Name]) -> bool {
    tags.0.iter().any(|tag| carry.contains(tag))
}

/// Parks the loose entities of the world `left`, except those with a tag in `carry`.
pub(crate) fn park(world: &mut World, left: Name, carry: &[Name]) {
    let live = world.query_mut::<Without<With<(Entity, &InWorld, &Tags), &Loose>, &Parked>>().into_iter();
    let staying: Vec<Entity> =
        live.filter(|(_, within, tags)| within.0 == left && !is_carried(tags, carry)).map(|found| found.0).collect();
    // From the last, so that no entity has to be moved into the gap.
    for entity in staying.into_iter().rev() {
        _ = world.insert_one(entity, Parked);
    }
}

/// Brings back what was parked in the world `entered`.
pub(crate) fn unpark(world: &mut World, entered: Name) {
    let parked = world.query_mut::<With<(Entity, &InWorld), &Parked>>().into_iter();
    let waking: Vec<Entity> = parked.filter(|(_, within)| within.0 == entered).map(|found| found.0).collect();
    for entity in waking.into_iter().rev() {
        _ = world.remove_one::<Parked>(entity);
    }
}

/// Moves the loose entities with a tag in `carry` from one world to another, and returns them.
pub(crate) fn carry(world: &mut World, from: Name, to: Name, carry: &[Name]) -> Vec<Entity> {
    let mut carried = Vec::new();
    for (entity, within, tags) in world.query_mut::<Without<With<(Entity, &mut InWorld, &Tags), &Loose>, &Parked>>() {
        if within.0 == from && is_carried(tags, carry) {
            within.0 = to;
            carried.push(entity);
        }
    }
    carried
}

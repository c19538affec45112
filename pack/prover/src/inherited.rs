//! Gives a story the names that saves bring to it.
//!
//! A save may hold an object whose id the game no longer has anywhere. A proof still has to name it, in events and in steps.

use wayfare_engine::Bundle;
use wayfare_engine::probe::{Bridge, ThingId};
use wayfare_format::{Ref, RoomId, Story, Write};

use super::origin::loaded;
use super::prover::{Origin, Prover};

/// The game with those names, if there are any.
pub(crate) fn with_names(Prover { bundle, origin, .. }: Prover) -> Option<Bundle> {
    let adopt =
        |story: &Story| (story.names.count() > bundle.story().names.count()).then(|| bundle.with_story(story.clone()));
    match origin {
        Origin::NewGame | Origin::Checkpoint(_) => None,
        Origin::Save(save) => adopt(loaded(bundle, save).ok()?.0.story()),
        Origin::Release(old) => {
            let mut bridge = Bridge::new(old, bundle);
            for id in spawned(old.story()) {
                bridge.thing(id);
            }
            adopt(bridge.story())
        }
    }
}

fn spawned(story: &Story) -> Vec<ThingId> {
    let mut ids = Vec::new();
    for op in story.ops() {
        match op.writes() {
            Some(Write::Spawn(Ref::Named(name), _)) => ids.push(ThingId::anywhere(name)),
            Some(Write::Spawn(Ref::In(room, name), _)) => ids.push(ThingId::of(room, name)),
            Some(Write::Spawn(Ref::Here(name), _)) => {
                ids.extend((0..story.rooms.len()).map(|room| ThingId::of(RoomId::new(room), name)));
            }
            _ => {}
        }
    }
    ids
}

//! Everything that is seen and heard: the hecs world of things that stand somewhere, the camera, the music and the
//! clock that they move by.

mod camera;
mod components;
mod floors;
mod heroes;
mod legs;
mod loose;
mod motion;
mod parking;
mod record;
mod scenic;
mod things;
mod walking;
mod walks;

use std::sync::{Arc, OnceLock};

pub(crate) use camera::{Camera, Pan};
pub(crate) use components::Acting;
pub use components::{Follower, Hero, InWorld, Loose, Parked, Shuttle, Stance, Tags};
use floors::Floors;
use hecs::{Component, Entity, World};
pub(crate) use motion::{Attachment, Changed, Motions, Poise, Reading, Track};
pub(crate) use record::{EntityRecord, StageRecord};
use rustc_hash::FxHashMap;
pub(crate) use scenic::{Burst, MOST_BURSTS, Ramp, Scenery, Zoom};
pub(crate) use walking::Freedom;
pub use walking::Walking;
use wayfare_format::{HeroId, Millis, MusicChange, Name, RoomId, SoundId};

use crate::facts::Map;
use crate::rules::ThingId;

/// A script that pushes music on every pass must not grow the save for ever.
const MUSIC_STACK_LIMIT: usize = 64;

#[derive(Default)]
pub(crate) struct Stage {
    /// The heroes, the loose objects, and what the current room declares.
    world: World,
    entities: FxHashMap<ThingId, Entity>,
    /// By [`HeroId`].
    heroes: Vec<(Entity, ThingId)>,
    active: HeroId,
    /// The active hero's room and world, which nearly every instruction asks for.
    location: (RoomId, Name),
    /// How things stood when their room was left, where that differs from the layout; and where each hero stood.
    remembered: Map<ThingId, Stance>,
    /// The records of the parked entities. They are kept from one snapshot to the next, until one of them changes.
    parked_records: OnceLock<Arc<Vec<EntityRecord>>>,
    floors: Floors,
    motions: Motions,
    /// A setting of the player's, which no save holds.
    is_calm: bool,
    camera: Camera,
    scenery: Scenery,
    music: Vec<SoundId>,
    /// Milliseconds played.
    clock: u64,
    changes: u64,
}

impl Stage {
    /// Takes everything off the stage, and sets the clock.
    pub fn clear(&mut self, clock: u64) {
        self.world.clear();
        self.entities.clear();
        self.heroes.clear();
        self.motions = Motions::default();
        self.parked_records.take();
        self.scenery = Scenery::default();
        (self.active, self.remembered, self.camera, self.music) = Default::default();
        self.clock = clock;
    }

    /// Grows with each cue, and whenever something comes, goes or takes over.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Counts a stage instruction as a change, even if it finds nothing to do.
    pub fn count_cue(&mut self) {
        self.changes += 1;
    }

    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Moves the clock on, and the walkers who are free to go.
    pub fn elapse(&mut self, ms: Millis, freedom: &Freedom) {
        self.clock = self.clock.saturating_add(ms.into());
        self.advance_walks(ms, freedom);
        self.follow_facings();
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For a host's own components.
    pub fn world_mut(&mut self) -> &mut World {
        self.parked_records.take();
        &mut self.world
    }

    pub fn entity(&self, id: ThingId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// A copy of one of the engine's own components; none if a host has despawned the entity.
    pub fn component<T: Component + Copy>(&self, entity: Entity) -> Option<T> {
        self.world.get::<&T>(entity).ok().map(|component| *component)
    }

    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.world.satisfies::<&T>(entity)
    }

    /// The music that should be playing.
    pub fn music(&self) -> Option<SoundId> {
        self.music.last().copied()
    }

    pub fn change_music(&mut self, change: MusicChange) {
        self.changes += 1;
        match change {
            MusicChange::Play(sound) => {
                self.music.pop();
                self.music.push(sound);
            }
            MusicChange::Push(sound) => self.music.push(sound),
            MusicChange::Pop => _ = self.music.pop(),
            MusicChange::Stop => self.music.clear(),
        }
        if self.music.len() > MUSIC_STACK_LIMIT {
            self.music.remove(1);
        }
    }

    /// A room's music goes at the bottom of the stack, under whatever the story has pushed.
    pub fn set_room_music(&mut self, music: SoundId) {
        self.changes += 1;
        match self.music.first_mut() {
            Some(base) => *base = music,
            None => self.music.push(music),
        }
    }

    pub fn restore_music(&mut self, stack: Vec<SoundId>) {
        self.music = stack;
    }
}

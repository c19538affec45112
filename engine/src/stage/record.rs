//! The stage as a value, for snapshots.

use std::sync::Arc;

use hecs::{Entity, EntityBuilder, Satisfies, With, Without};
use wayfare_format::{HeroId, Name, SoundId, Story};

use super::{Camera, Follower, Hero, InWorld, Loose, Motions, Parked, Shuttle, Stage, Stance, Tags, Walking};
use crate::facts::Map;
use crate::host::{Host, HostData, Unclaimed};
use crate::rules::{Thing, ThingId};

#[derive(Clone)]
pub(crate) struct StageRecord {
    pub clock: u64,
    pub active: HeroId,
    /// The heroes, and the loose entities that are not parked.
    pub live: Vec<EntityRecord>,
    pub parked: Arc<Vec<EntityRecord>>,
    /// With the current room's things too.
    pub remembered: Map<ThingId, Stance>,
    pub walks: Vec<(ThingId, Walking)>,
    pub motions: Motions,
    pub camera: Camera,
    pub scenery: super::Scenery,
    pub music: Vec<SoundId>,
}

/// A hero or a loose entity.
#[derive(Clone)]
pub(crate) struct EntityRecord {
    pub thing: Thing,
    pub stance: Stance,
    pub world: Name,
    pub hero: Option<Hero>,
    pub tags: Option<Tags>,
    pub shuttle: Option<Shuttle>,
    pub follows: bool,
    pub components: HostData,
}

impl Stage {
    pub fn record(&self, story: &Story, host: &Host) -> StageRecord {
        StageRecord {
            clock: self.clock,
            active: self.active,
            live: self.entity_records(host, false),
            parked: self.parked_records.get_or_init(|| Arc::new(self.entity_records(host, true))).clone(),
            remembered: self.all_remembered(story),
            walks: self.world.query::<(&Thing, &Walking)>().iter().map(|(it, walk)| (it.id, walk.clone())).collect(),
            motions: self.motions.clone(),
            camera: self.camera,
            scenery: self.scenery.clone(),
            music: self.music.clone(),
        }
    }

    fn entity_records(&self, host: &Host, parked: bool) -> Vec<EntityRecord> {
        type Kept<'a> = (Entity, &'a Thing, &'a Stance, &'a InWorld, Option<&'a Hero>, Option<&'a Tags>);
        type Marks<'a> = (Option<&'a Shuttle>, Satisfies<&'a Follower>, Satisfies<&'a Unclaimed>);
        let record = |(kept, marks): (Kept, (Option<&Shuttle>, bool, bool))| {
            let ((entity, thing, stance, within, hero, tags), (shuttle, follows, unclaimed)) = (kept, marks);
            let with_host_data = (unclaimed || host.has_components()).then(|| self.world.entity(entity).ok());
            EntityRecord {
                thing: *thing,
                stance: *stance,
                world: within.0,
                hero: hero.copied(),
                tags: tags.cloned(),
                shuttle: shuttle.copied(),
                follows,
                components: with_host_data.flatten().map(|entity| host.save_components(entity)).unwrap_or_default(),
            }
        };
        match parked {
            true => self.world.query::<With<(Kept, Marks), &Parked>>().iter().map(record).collect(),
            false => self.world.query::<Without<(Kept, Marks), &Parked>>().iter().map(record).collect(),
        }
    }

    pub fn restore(&mut self, story: &Story, host: &Host, record: &StageRecord) {
        self.clear(record.clock);
        self.scenery = record.scenery.clone();
        self.motions = record.motions.clone();
        (self.active, self.camera) = (record.active, record.camera);
        (self.remembered, self.music) = (record.remembered.clone(), record.music.clone());
        let ids = (0..story.heroes.len()).map(|hero| ThingId::of_hero(story, HeroId::new(hero)));
        self.heroes.extend(ids.map(|id| (Entity::DANGLING, id)));
        let mut builder = EntityBuilder::new();
        let live = record.live.iter().map(|record| (record, false));
        for (record, is_parked) in live.chain(record.parked.iter().map(|record| (record, true))) {
            record.add_to(&mut builder);
            if is_parked {
                builder.add(Parked);
            }
            host.load_components(&mut builder, record.components.clone());
            let entity = self.world.spawn(builder.build());
            self.entities.insert(record.thing.id, entity);
            if let Some(hero) = record.hero {
                self.heroes[hero.id.index()].0 = entity;
            }
        }
        self.refresh_location();
        self.parked_records = record.parked.clone().into();
        self.spawn_room_things(story);
        for (id, walking) in &record.walks {
            if let Some(entity) = self.entity(*id) {
                self.start_walk(entity, walking.clone());
            }
        }
    }
}

impl StageRecord {
    /// Moves the clock on, and all that is timed by it. The room fades in afresh.
    pub fn delay(&mut self, ms: u64) {
        let delay = |time: &mut u64| *time = time.saturating_add(ms);
        let delayed = |mut stance: Stance| {
            if let Some(acting) = &mut stance.acting {
                delay(&mut acting.since);
                acting.until = acting.until.map(|until| until.saturating_add(ms));
            }
            stance
        };
        delay(&mut self.clock);
        delay(&mut self.camera.shakes_until);
        if let Some(pan) = &mut self.camera.pan {
            delay(&mut pan.since);
        }
        self.camera.entered = self.clock;
        for record in &mut self.live {
            record.stance = delayed(record.stance);
        }
        for (&id, &stance) in self.remembered.clone().iter().filter(|(_, stance)| stance.acting.is_some()) {
            self.remembered.insert_mut(id, delayed(stance));
        }
    }
}

impl EntityRecord {
    fn add_to(&self, builder: &mut EntityBuilder) {
        builder.add(self.thing).add(self.stance).add(InWorld(self.world));
        if let Some(hero) = self.hero {
            builder.add(hero);
        }
        if let Some(tags) = &self.tags {
            builder.add(tags.clone()).add(Loose);
        }
        if let Some(shuttle) = self.shuttle {
            builder.add(shuttle);
        }
        if self.follows {
            builder.add(Follower);
        }
    }
}

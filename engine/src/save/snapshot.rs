//! A game's whole state as a value.

use std::sync::{Arc, OnceLock};

use hecs::{Entity, EntityBuilder, Satisfies, With, Without};

use crate::game::{Game, State};
use crate::host::{HostData, Unclaimed};
use crate::story::Lookup;
use crate::world::{Follower, Hero, InWorld, Loose, Parked, Shuttle, Stance, Tags, Thing, ThingId, Walking};
use wayfare_format::{Name, Story};

/// A game at one instant. Taking one is cheap enough for a frame; [`Snapshot::encode`] is the part to do elsewhere.
#[derive(Clone)]
pub struct Snapshot {
    pub(super) bundle: crate::Bundle,
    pub(super) story: Arc<Story>,
    pub(super) lookup: Arc<Lookup>,
    /// Its `remembered` has the current room's things too.
    pub(super) state: State,
    /// The heroes, and the loose entities that are not parked.
    pub(super) live: Vec<Record>,
    pub(super) parked: Arc<Vec<Record>>,
    pub(super) walks: Vec<(ThingId, Walking)>,
    pub(super) services: HostData,
}

/// A hero or a loose entity.
#[derive(Clone)]
pub(super) struct Record {
    pub thing: Thing,
    pub stance: Stance,
    pub world: Name,
    pub hero: Option<Hero>,
    pub tags: Option<Tags>,
    pub shuttle: Option<Shuttle>,
    pub follows: bool,
    pub components: HostData,
}

/// What is parked, kept from one snapshot to the next so that it costs them nothing.
#[derive(Default)]
pub(crate) struct ParkedRecords(OnceLock<Arc<Vec<Record>>>);

impl ParkedRecords {
    pub fn forget(&mut self) {
        self.0.take();
    }
}

impl Game {
    fn records(&self, parked: bool) -> Vec<Record> {
        type Kept<'a> = (Entity, &'a Thing, &'a Stance, &'a InWorld, Option<&'a Hero>, Option<&'a Tags>);
        type Marks<'a> = (Option<&'a Shuttle>, Satisfies<&'a Follower>, Satisfies<&'a Unclaimed>);
        let record = |((entity, thing, stance, within, hero, tags), (shuttle, follows, unclaimed)): (
            Kept,
            (Option<&Shuttle>, bool, bool),
        )| Record {
            thing: *thing,
            stance: *stance,
            world: within.0,
            hero: hero.copied(),
            tags: tags.cloned(),
            shuttle: shuttle.copied(),
            follows,
            components: match unclaimed || self.host.has_components() {
                true => self.world.entity(entity).map(|entity| self.host.save_components(entity)).unwrap_or_default(),
                false => HostData::new(),
            },
        };
        match parked {
            true => self.world.query::<With<(Kept, Marks), &Parked>>().iter().map(record).collect(),
            false => self.world.query::<Without<(Kept, Marks), &Parked>>().iter().map(record).collect(),
        }
    }

    /// The game as it is now, at any moment.
    pub fn snapshot(&self) -> Snapshot {
        let mut state = self.state.clone();
        for (_, id, moved) in self.furniture() {
            moved.into_iter().for_each(|stance| state.remembered.insert_mut(id, stance));
        }
        let parked = self.parked_records.0.get_or_init(|| Arc::new(self.records(true)));
        Snapshot {
            bundle: self.bundle.clone(),
            story: self.story.clone(),
            lookup: self.lookup.clone(),
            state,
            live: self.records(false),
            parked: parked.clone(),
            walks: self
                .world
                .query::<(&Thing, &Walking)>()
                .iter()
                .map(|(thing, walk)| (thing.id, walk.clone()))
                .collect(),
            services: self.host.save_services(),
        }
    }

    /// Goes back, or forward, to a snapshot of this game. One from another build of it is loaded as a save would be.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        if !Arc::ptr_eq(snapshot.bundle.story(), self.bundle.story()) {
            _ = self.load(&snapshot.encode());
            return;
        }
        self.story = snapshot.story.clone();
        self.put_back(snapshot);
    }

    pub(super) fn put_back(&mut self, snapshot: &Snapshot) {
        self.clear_world();
        self.state = snapshot.state.clone();
        self.announced_music = self.music();
        self.heroes.resize(self.story.heroes.len(), Entity::DANGLING);
        let mut builder = EntityBuilder::new();
        let live = snapshot.live.iter().map(|record| (record, false));
        for (record, is_parked) in live.chain(snapshot.parked.iter().map(|record| (record, true))) {
            builder.add(record.thing).add(record.stance).add(InWorld(record.world));
            record.hero.map(|hero| builder.add(hero));
            record.tags.clone().map(|tags| builder.add(tags).add(Loose));
            record.shuttle.map(|shuttle| builder.add(shuttle));
            record.follows.then(|| builder.add(Follower));
            is_parked.then(|| builder.add(Parked));
            self.host.load_components(&mut builder, record.components.clone());
            let entity = self.world.spawn(builder.build());
            self.entities.insert(record.thing.id, entity);
            record.hero.into_iter().for_each(|hero| self.heroes[hero.id.index()] = entity);
        }
        self.follow_hero();
        _ = self.parked_records.0.set(snapshot.parked.clone());
        self.furnish(self.here());
        for (id, walking) in &snapshot.walks {
            self.entities.get(id).into_iter().for_each(|&entity| _ = self.world.insert_one(entity, walking.clone()));
        }
        self.floors.planned_for = self.gates();
        self.host.load_services(snapshot.services.clone());
        let world = self.live_world();
        self.host.tell_world(&self.story.travel.scoped, &self.story[world]);
    }
}

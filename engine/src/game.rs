//! A game in progress: what it is made of, and how it begins.

use std::sync::Arc;

use hecs::{Entity, World};
use rustc_hash::FxHashMap;

use crate::bundle::Bundle;
use crate::event::{Event, TravelEvent};
use crate::host::Host;
use crate::play::{Action, Pick, Refusal};
use crate::save::{ParkedRecords, Snapshot};
use crate::story::{Context, Facts, Fiber, Frame, Lookup, Map, Random, ScriptKey, ScriptState, Step, Words};
use crate::travel::{Screen, Underway};
use crate::world::{Camera, Floors, Stance, ThingId};
use wayfare_format::{HeroId, Name, RoomId, SoundId, Start, Story, TextId};

/// A game in progress.
pub struct Game {
    pub(crate) bundle: Bundle,
    /// The bundle's, until something is appended to it.
    pub(crate) story: Arc<Story>,
    pub(crate) lookup: Arc<Lookup>,
    pub(crate) state: State,
    /// Everything that stands somewhere: the heroes, the loose objects, and what the current room declares.
    pub(crate) world: World,
    pub(crate) entities: FxHashMap<ThingId, Entity>,
    /// By [`HeroId`].
    pub(crate) heroes: Vec<Entity>,
    /// The active hero's room and world, which nearly every instruction asks for: see [`Game::follow_hero`].
    pub(crate) live: (RoomId, Name),
    pub(crate) parked_records: ParkedRecords,
    pub(crate) floors: Floors,
    pub(crate) words: Words,
    pub(crate) host: Host,
    pub(crate) events: Vec<Event>,
    /// Lines, sounds and walks are not announced.
    pub(crate) skipping: bool,
    /// The music that the last event spoke of.
    pub(crate) announced_music: Option<SoundId>,
    /// Grows whenever the story does anything, which tells a busy script from an idle one.
    pub(crate) changes: u64,
    pub(crate) seed: u64,
}

/// All that a save holds but the entities. It is cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub facts: Facts,
    /// Milliseconds played.
    pub clock: u64,
    pub random: Random,
    pub active: HeroId,
    pub ended: bool,
    pub foreground: Option<Fiber>,
    /// The game as it was when the foreground sequence began; none during the opening.
    pub before: Option<Arc<Snapshot>>,
    /// The source of the foreground sequence, if it was typed in and so is in no bundle.
    pub typed: Option<Arc<(String, String)>>,
    /// A script that is not here is at its beginning.
    pub scripts: Map<ScriptKey, ScriptState>,
    /// Travel events whose listeners have yet to run.
    pub unheard: Vec<TravelEvent>,
    /// The action that the hero is walking to.
    pub waiting: Option<Action>,
    pub pick: Pick,
    /// The names of `a` and `b` of the action that the foreground sequence answers.
    pub replying: [Option<TextId>; 2],
    /// How things stood when their room was left, where that differs from the layout; and where each hero stood.
    pub remembered: Map<ThingId, Stance>,
    pub music: Vec<SoundId>,
    pub camera: Camera,
    pub trip: Option<Underway>,
    pub screen: Option<Screen>,
}

impl Game {
    /// A new game, run up to the first thing that takes time. `seed` decides every `random`.
    pub fn new(bundle: Bundle, seed: u64) -> Self {
        let mut game = Self::unstarted(bundle, seed);
        game.restart();
        game
    }

    pub(crate) fn unstarted(bundle: Bundle, seed: u64) -> Self {
        let story = bundle.story().clone();
        Self {
            lookup: Arc::new(Lookup::of(&story)),
            story,
            bundle,
            state: State::default(),
            world: World::new(),
            entities: FxHashMap::default(),
            heroes: Vec::new(),
            live: Default::default(),
            parked_records: ParkedRecords::default(),
            floors: Floors::default(),
            words: Words::default(),
            host: Host::default(),
            events: Vec::new(),
            skipping: false,
            announced_music: None,
            changes: 0,
            seed,
        }
    }

    /// Begins again, with the same seed. The language, the pacing and what a host registered stay.
    pub fn restart(&mut self) {
        let story = self.story.clone();
        self.begin(&story.start, true);
    }

    /// Begins again from one of the game's `checkpoints`.
    pub fn start_at(&mut self, checkpoint: &str) -> Result<(), Refusal> {
        let story = self.story.clone();
        let found = story.checkpoints.iter().find(|(id, _)| story[*id] == *checkpoint);
        self.begin(&found.ok_or_else(|| Refusal::unknown("checkpoint", checkpoint))?.1, false);
        Ok(())
    }

    fn begin(&mut self, start: &Start, with_intro: bool) {
        let story = self.story.clone();
        self.clear_world();
        self.state = State { facts: Facts::new(&story), random: Random(self.seed), ..State::default() };
        self.announced_music = None;
        self.spawn_heroes(start.room);
        self.furnish(start.room);
        self.host.reset_services();
        let mut fiber = Fiber::default();
        let intro = story.intro.filter(|_| with_intro);
        fiber.frames.extend(intro.map(|block| Frame::of(&story, block, Context::GAME, 0)));
        fiber.frames.push(Frame::Step { step: Step::Begin, depth: 0 });
        fiber.frames.push(Frame::of(&story, start.setup, Context::GAME, 0));
        self.state.foreground = Some(fiber);
        self.run_round();
    }

    pub(crate) fn clear_world(&mut self) {
        self.world.clear();
        self.entities.clear();
        self.heroes.clear();
        self.parked_records.forget();
    }

    /// What happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The bundle that is being played.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub(crate) fn tell(&mut self, event: Event) {
        self.changes += 1;
        self.events.push(event);
    }
}

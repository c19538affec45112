//! Runs the story: it borrows the parts of a game, and executes instructions, input and time on them.

mod action;
mod arrival;
mod cues;
mod effects;
mod expressions;
mod interludes;
mod interpreter;
mod journal;
mod migration;
mod motion;
mod movement;
mod nodes;
mod panels;
mod retry;
mod rooms;
mod scenic;
mod scripts;
mod snapshot;
mod taps;
mod time;
mod triggers;
mod trips;

use std::collections::BTreeSet;

pub(crate) use snapshot::History;
pub use snapshot::Snapshot;
use wayfare_format::{RoomId, Start, Story};

use crate::content::Content;
use crate::controls::Controls;
use crate::facts::{Facts, Random};
use crate::host::{Host, HostData};
use crate::outbox::Outbox;
use crate::query::{Query, Readable};
use crate::rules::Context;
use crate::sequences::{Fiber, Frame, Sequences, Step};
use crate::stage::Stage;
use crate::travel::{Hooks, Travel};

/// All of a game that play changes. Each part keeps its own state private.
#[derive(Default)]
pub(crate) struct Parts {
    pub facts: Facts,
    pub stage: Stage,
    pub sequences: Sequences,
    pub travel: Travel,
    pub controls: Controls,
    pub history: History,
    /// The ids of those that the player has won. They belong to the profile, so no snapshot has them.
    pub achievements: BTreeSet<String>,
    pub outbox: Outbox,
    pub host: Host,
    pub hooks: Hooks,
}

/// The parts of a game, borrowed to be changed.
pub(crate) struct Run<'a> {
    content: &'a Content,
    story: &'a Story,
    facts: &'a mut Facts,
    stage: &'a mut Stage,
    sequences: &'a mut Sequences,
    travel: &'a mut Travel,
    controls: &'a mut Controls,
    history: &'a mut History,
    achievements: &'a mut BTreeSet<String>,
    outbox: &'a mut Outbox,
    host: &'a mut Host,
    hooks: &'a mut Hooks,
}

impl Parts {
    pub fn query<'a>(&'a self, content: &'a Content) -> Query<'a> {
        let Self { facts, stage, sequences, travel, controls, .. } = self;
        Query { content, story: content.story(), facts, stage, sequences, travel, controls, outbox: None }
    }

    pub fn run<'a>(&'a mut self, content: &'a Content) -> Run<'a> {
        let Self { facts, stage, sequences, travel, controls, history, achievements, outbox, host, hooks } = self;
        Run {
            content,
            story: content.story(),
            facts,
            stage,
            sequences,
            travel,
            controls,
            history,
            achievements,
            outbox,
            host,
            hooks,
        }
    }

    /// Empties all that a save holds. The achievements stay, and so do what the host has registered and the events
    /// that it has not taken.
    pub fn reset(&mut self, story: &Story, dice: Random, clock: u64) {
        self.facts = Facts::new(story, dice);
        self.stage.clear(clock);
        (self.sequences, self.travel, self.controls, self.history) = Default::default();
    }
}

impl<'a> Readable<'a> for Run<'a> {
    fn borrowed_story(&self) -> &'a Story {
        self.story
    }

    fn query(&self) -> Query<'_> {
        let Self { content, story, facts, stage, sequences, travel, controls, outbox, .. } = self;
        Query { content, story, facts, stage, sequences, travel, controls, outbox: Some(outbox) }
    }
}

impl Run<'_> {
    /// Begins a game whose parts have been reset, and runs it up to the first thing that takes time.
    pub fn begin(&mut self, start: &Start, with_intro: bool) {
        let mut fiber = self.set_stage(start, with_intro);
        fiber.frames.push(Frame::of(self.story, start.setup, Context::GAME, 0));
        self.sequences.set_foreground(fiber);
        self.run_round();
    }

    /// Puts the heroes at their start, and gives the sequence that follows the setup.
    fn set_stage(&mut self, start: &Start, with_intro: bool) -> Fiber {
        let story = self.story;
        self.outbox.assume_music(None);
        self.stage.spawn_heroes(self.content, start.room);
        self.stage.spawn_room_things(story);
        self.host.load_services(HostData::new());
        let mut fiber = Fiber::default();
        let intro = story.intro.filter(|_| with_intro);
        fiber.frames.extend(intro.map(|block| Frame::of(story, block, Context::GAME, 0)));
        fiber.frames.push(Frame::Step { step: Step::Begin, depth: 0 });
        fiber
    }

    /// The current room.
    fn here(&self) -> RoomId {
        self.stage.room()
    }

    /// Grows whenever the story does anything, which tells a busy script from an idle one. A retry may lower it,
    /// but never runs between two readings that are compared.
    fn changes(&self) -> u64 {
        self.facts.changes() + self.stage.changes() + self.sequences.changes() + self.outbox.changes()
    }
}

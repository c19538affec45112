//! A game's whole state as a value.

use std::sync::Arc;

use wayfare_format::Story;

use super::{Parts, Run};
use crate::bundle::Bundle;
use crate::content::{Content, Lookup};
use crate::controls::Controls;
use crate::facts::Facts;
use crate::host::{Host, HostData};
use crate::query::{Query, Readable};
use crate::sequences::Sequences;
use crate::stage::StageRecord;
use crate::travel::Travel;

/// A game at one instant. Taking one is cheap enough for a frame; [`Snapshot::encode`] is the part to do elsewhere.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) bundle: Bundle,
    pub(crate) story: Arc<Story>,
    pub(crate) lookup: Arc<Lookup>,
    pub(crate) facts: Facts,
    pub(crate) stage: StageRecord,
    pub(crate) sequences: Sequences,
    pub(crate) travel: Travel,
    pub(crate) controls: Controls,
    pub(crate) history: History,
    pub(crate) services: HostData,
}

/// The earlier states that a game may go back to.
#[derive(Clone, Default)]
pub(crate) struct History {
    before: Option<Arc<Snapshot>>,
    savepoint: Option<Arc<Snapshot>>,
    retries: u32,
    hint_plan: Arc<[u8]>,
}

impl History {
    /// The game as it was when the foreground sequence began, for a load that cannot resume that sequence. There is
    /// none during the opening.
    pub fn before(&self) -> Option<&Snapshot> {
        self.before.as_deref()
    }

    pub fn set_before(&mut self, before: Option<Snapshot>) {
        self.before = before.map(Arc::new);
    }

    /// Where a retry goes on from. Its own history has no savepoint.
    pub fn savepoint(&self) -> Option<&Arc<Snapshot>> {
        self.savepoint.as_ref()
    }

    pub fn set_savepoint(&mut self, savepoint: Option<Arc<Snapshot>>) {
        self.savepoint = savepoint;
    }

    /// How many retries there have been since the player could last act.
    pub fn retries(&self) -> u32 {
        self.retries
    }

    pub fn set_hint_plan(&mut self, plan: Vec<u8>) {
        self.hint_plan = plan.into();
    }

    /// The way to the end that hints are following. The engine only keeps it.
    pub fn hint_plan(&self) -> &[u8] {
        &self.hint_plan
    }

    pub fn set_retries(&mut self, retries: u32) {
        self.retries = retries;
    }
}

impl Snapshot {
    fn of(game: Query, history: &History, host: &Host) -> Self {
        Self {
            bundle: game.content.bundle().clone(),
            story: game.content.story().clone(),
            lookup: game.content.lookup().clone(),
            facts: game.facts.clone(),
            stage: game.stage.record(game.story, host),
            sequences: game.sequences.clone(),
            travel: *game.travel,
            controls: *game.controls,
            history: history.clone(),
            services: host.save_services(),
        }
    }
}

impl Parts {
    pub fn snapshot(&self, content: &Content) -> Snapshot {
        Snapshot::of(self.query(content), &self.history, &self.host)
    }
}

impl Run<'_> {
    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.query(), self.history, self.host)
    }

    /// Goes back to a snapshot of this story.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        *self.facts = snapshot.facts.clone();
        *self.sequences = snapshot.sequences.clone();
        *self.history = snapshot.history.clone();
        (*self.travel, *self.controls) = (snapshot.travel, snapshot.controls);
        self.stage.restore(self.story, self.host, &snapshot.stage);
        self.finish_restoring(snapshot.services.clone());
    }

    /// Brings what is in no save into line with the state that was just put back.
    pub fn finish_restoring(&mut self, services: HostData) {
        self.outbox.assume_music(self.stage.music());
        self.stage.plan_for(self.query().walking_conditions());
        self.host.load_services(services);
        self.host.tell_world(self.story, self.stage.live_world());
    }
}

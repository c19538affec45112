//! Savepoints and retries.
//!
//! Both need the whole foreground sequence, so their instructions only halt the interpreter, and are carried out here. A
//! script takes the foreground to run one.

use std::sync::Arc;

use wayfare_format::{Op, Story};

use super::interpreter::{Halt, Runaway, Turn};
use super::{History, Parts, Run, Snapshot};
use crate::event::Event;
use crate::facts::Facts;
use crate::query::Readable;
use crate::rules::{self, Context};
use crate::sequences::{Fiber, Wait};

/// How many retries may follow one another with no say for the player.
const RETRY_LIMIT: u32 = 100;

impl Run<'_> {
    /// Runs the foreground sequence until it waits or is done. After a retry, `fiber` and `turn` are the savepoint's.
    pub(super) fn resume_foreground(&mut self, fiber: &mut Fiber, turn: &mut Turn) -> Result<(), Runaway> {
        loop {
            self.resume(fiber, turn)?;
            match turn.halt.take() {
                None => return Ok(()),
                Some(Halt::Savepoint) => self.take_savepoint(fiber.clone()),
                Some(Halt::Retry) => {
                    *fiber = self.retry()?;
                    *turn = Turn { script: fiber.script, work: turn.work, ..Turn::default() };
                }
            }
        }
    }

    fn take_savepoint(&mut self, mut rest: Fiber) {
        // An update cannot spoil the savepoint by editing a block that has nothing left to run.
        while matches!(rest.wait, Wait::Nothing) && rest.cursor().is_some_and(|cursor| cursor.is_spent(self.story)) {
            rest.frames.pop();
        }
        let mut savepoint = self.snapshot();
        // Neither snapshot keeps the savepoint before it, or they would form a chain.
        let before = self.history.before().filter(|_| !rest.is_done());
        savepoint.history = History::default();
        savepoint.history.set_before(before.map(|before| Snapshot { history: History::default(), ..before.clone() }));
        savepoint.sequences.set_typed(None);
        savepoint.sequences.set_foreground(rest);
        self.history.set_savepoint(Some(Arc::new(savepoint)));
    }

    /// Rolls the story back, and gives the sequence to go on with. The dice and the clock go on.
    fn retry(&mut self) -> Result<Fiber, Runaway> {
        let (story, retries) = (self.story, self.history.retries().saturating_add(1));
        if retries > RETRY_LIMIT {
            return Err(Runaway("stopped a loop that would never end: a retry leads straight back to itself".into()));
        }
        let (facts, room, music) = (self.facts.clone(), self.here(), self.outbox.announced_music());
        let savepoint = self.history.savepoint().cloned();
        let earlier = savepoint.as_deref().cloned().unwrap_or_else(|| self.opening());
        self.outbox.stop_skipping();
        self.outbox.tell(Event::Retry);
        self.restore(&earlier.delayed_until(self.stage.clock()));
        self.outbox.assume_music(music);
        self.announce_music();
        if savepoint.is_none() {
            for op in &story[story.start.setup].ops {
                if let Op::Effect(effect) = op {
                    rules::apply(self, effect, Context::GAME);
                }
            }
        } else if self.here() != room {
            self.outbox.tell(Event::Room { id: story[story[self.here()].id].to_owned() });
        }
        *self.facts.dice_mut() = facts.dice();
        keep_flags(story, &facts, self.facts);
        let before = self.history.before().cloned().map(|mut before| {
            keep_flags(story, &facts, &mut before.facts);
            // A kept flag may hold a text that the earlier story did not have yet.
            Snapshot { story: self.content.story().clone(), ..before }
        });
        self.history.set_before(before);
        self.history.set_savepoint(savepoint);
        self.history.set_retries(retries);
        // The hero would otherwise walk on into the same danger.
        self.controls.clear();
        self.stage.stop_walk(self.stage.hero_id());
        Ok(self.sequences.take_foreground().unwrap_or_default())
    }

    /// A new game, before its setup has run.
    fn opening(&self) -> Snapshot {
        let mut parts = Parts::default();
        parts.reset(self.story, self.facts.dice(), 0);
        let fiber = parts.run(self.content).set_stage(&self.story.start, true);
        parts.sequences.set_foreground(fiber);
        parts.snapshot(self.content)
    }

    /// Retries stop counting towards the limit once the player can act.
    pub(super) fn forget_retries_if_free(&mut self) {
        if self.history.retries() > 0 && (self.sequences.at_rest() || self.query().is_settled()) {
            self.history.set_retries(0);
        }
    }
}

/// Gives the flags that outlive a retry the values that they have in `from`.
fn keep_flags(story: &Story, from: &Facts, to: &mut Facts) {
    let known = from.iter().chain(to.iter()).map(|(fact, _)| fact);
    for fact in known.filter(|fact| fact.outlives_retry(story)).collect::<Vec<_>>() {
        match from.datum(fact) {
            Some(datum) => to.hold(fact, datum),
            None => to.set(fact, None),
        }
    }
}

impl Snapshot {
    /// The same moment at a later time, with lines, animations and the camera as far along as they were.
    fn delayed_until(mut self, clock: u64) -> Self {
        let delay = clock.saturating_sub(self.stage.clock);
        self.stage.delay(delay);
        self.sequences.delay_lines(delay);
        self
    }
}

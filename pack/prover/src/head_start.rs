//! Lists what is never reached on a second thread, while the first finds the verdict.
//!
//! It assumes that the first attempt settles the game, as it mostly does. The list is then the one that would be made
//! afterwards; otherwise it is thrown away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Scope, ScopedJoinHandle};

use super::budget::{self, Budget, Progress};
use super::coverage::{self, Coverage};
use super::origin;
use super::prover::Prover;
use super::unfold::Depth;

/// A smaller game is proved too soon to gain anything.
const FEWEST_ROOMS: usize = 10;
/// It gives up past this many bytes, and starts only where that is at most a quarter of the proof's memory.
const MOST_MEMORY: usize = 256 << 20;

/// Dropping it calls the work off.
pub(crate) struct HeadStart<'scope> {
    thread: Option<ScopedJoinHandle<'scope, Option<Coverage>>>,
    called_off: Arc<AtomicBool>,
}

impl<'scope> HeadStart<'scope> {
    pub fn begin(
        scope: &'scope Scope<'scope, '_>,
        prover: Prover<'scope>,
        depth: Depth,
        budget: &Budget,
    ) -> Option<Self> {
        // A thorough list can take minutes, and progress is reported only by the first thread.
        if prover.thorough || prover.bundle.story().rooms.len() < FEWEST_ROOMS || prover.memory / 4 < MOST_MEMORY {
            return None;
        }
        let (called_off, time) = (Arc::<AtomicBool>::default(), budget.time_left());
        let signal = Arc::clone(&called_off);
        let list = move || {
            let mut peak = 0;
            let mut note = |progress: Progress| peak = peak.max(progress.bytes);
            let budget = Budget::new(time, MOST_MEMORY, &mut note).until(&signal);
            let graph = origin::unfold(prover, depth, &budget).ok()?;
            budget.keep(graph.bytes());
            let is_sound = graph.beyond.is_none() && graph.floors.trouble.is_none();
            let coverage = is_sound.then(|| coverage::list(prover, &graph, 0, &budget));
            coverage.filter(|_| peak <= MOST_MEMORY)
        };
        Some(Self { thread: Some(budget::thread().spawn_scoped(scope, list).ok()?), called_off })
    }

    /// Waits for the list. There is none if it needed more memory.
    pub fn finish(mut self) -> Option<Coverage> {
        self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for HeadStart<'_> {
    fn drop(&mut self) {
        self.called_off.store(true, Ordering::Relaxed);
    }
}

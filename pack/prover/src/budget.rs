//! What a proof may spend, and how it says how far it has come.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

/// Why the work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Time,
    Memory,
    /// An optional analysis used up its share.
    Share,
}

pub(crate) type Spent<T> = Result<T, Stop>;

/// How far a proof has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, such as `finding every reachable state`.
    pub stage: &'static str,
    /// The memory that the proof holds.
    pub bytes: usize,
}

/// Answers how many bytes of memory are in use.
pub(crate) type Gauge = fn() -> usize;

pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    memory: usize,
    /// Measures the whole process, where the proof has it to itself.
    gauge: Option<Gauge>,
    /// What the gauge showed at first, if that is not to count.
    baseline: usize,
    /// Memory that an earlier stage holds on to.
    kept: Cell<usize>,
    stage: Cell<&'static str>,
    /// Counted in calls of `check`, so that what an optional analysis finds does not depend on the machine.
    work: Cell<u64>,
    share_ends: Cell<u64>,
    report: RefCell<&'a mut (dyn FnMut(Progress) + Send)>,
}

impl<'a> Budget<'a> {
    pub fn new(time: Option<Duration>, memory: usize, report: &'a mut (dyn FnMut(Progress) + Send)) -> Self {
        Self {
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            memory,
            gauge: None,
            baseline: 0,
            kept: Cell::new(0),
            stage: Cell::new(""),
            work: Cell::new(0),
            share_ends: Cell::new(u64::MAX),
            report: RefCell::new(report),
        }
    }

    /// A limit that the process has half used up before the proof begins is taken to be on top of that.
    pub fn measured_by(self, gauge: Option<Gauge>) -> Self {
        let used = gauge.map_or(0, |gauge| gauge());
        Self { gauge, baseline: if used > self.memory / 2 { used } else { 0 }, ..self }
    }

    pub fn begin(&self, stage: &'static str) {
        self.stage.set(stage);
    }

    pub fn stage(&self) -> &'static str {
        self.stage.get()
    }

    pub fn keep(&self, bytes: usize) {
        self.kept.set(bytes);
    }

    /// Called about every millisecond of work, with the memory that the caller holds or is about to.
    pub fn check(&self, bytes: usize) -> Spent<()> {
        self.check_growing(bytes, 0)
    }

    /// `growth` is about to be taken as well.
    pub fn check_growing(&self, bytes: usize, growth: usize) -> Spent<()> {
        let measured = self.gauge.map_or(0, |gauge| gauge().saturating_sub(self.baseline));
        let bytes = (bytes + self.kept.get()).max(measured) + growth;
        (self.report.borrow_mut())(Progress { stage: self.stage(), bytes });
        self.work.set(self.work.get() + 1);
        if bytes > self.memory {
            Err(Stop::Memory)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else if self.work.get() > self.share_ends.get() {
            Err(Stop::Share)
        } else {
            Ok(())
        }
    }

    /// Runs an analysis that the verdict can do without.
    pub fn optional<T>(&self, share: u64, analysis: impl FnOnce() -> Spent<T>) -> Option<T> {
        let outer = self.share_ends.get();
        self.share_ends.set(outer.min(self.work.get().saturating_add(share)));
        let result = analysis();
        self.share_ends.set(outer);
        result.ok()
    }
}

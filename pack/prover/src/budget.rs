//! What a proof may spend, and how it says how far it has come.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Diagrams and instructions are walked by recursion, as deep as a game has variables or a sequence has commands. Only
/// what is used of it takes memory.
const STACK: usize = if usize::BITS >= 64 { 1 << 30 } else { 1 << 27 };

/// A thread that a proof can run on.
pub(crate) fn thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(STACK)
}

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
    /// Another thread sets it to end the time at once.
    called_off: Option<&'a AtomicBool>,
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
            called_off: None,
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

    pub fn until(self, called_off: &'a AtomicBool) -> Self {
        Self { called_off: Some(called_off), ..self }
    }

    pub fn time_left(&self) -> Option<Duration> {
        let is_called_off = self.called_off.is_some_and(|it| it.load(Ordering::Relaxed));
        let left = || self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if is_called_off { Some(Duration::ZERO) } else { left() }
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
        } else if self.time_left() == Some(Duration::ZERO) {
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

//! What to prove, and within which limits.

use std::time::Duration;

use wayfare_compiler::Packed;
use wayfare_compiler::lint::Hidden;
use wayfare_compiler::source_map::SourceMap;
use wayfare_engine::Bundle;

use crate::budget::Gauge;

/// What an optional analysis may spend, in checks of the budget.
const SHARE: u64 = 600;

/// Where the play begins that is to be proved.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    NewGame,
    Checkpoint(&'a str),
    Save(&'a [u8]),
    /// A new game, and every save of this earlier release.
    Release(&'a Bundle),
}

/// Proves one game.
#[derive(Clone, Copy)]
pub struct Prover<'a> {
    pub(crate) bundle: &'a Bundle,
    pub(crate) source_map: Option<&'a SourceMap>,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: usize,
    pub(crate) gauge: Option<Gauge>,
    pub(crate) thorough: bool,
    pub(crate) origin: Origin<'a>,
    /// The targets that the player is not let act on, by room.
    pub(crate) hidden: &'a [Hidden],
}

impl<'a> Prover<'a> {
    /// A prover with no limit of time, and 2 GiB of memory. A bundle does not know its files and lines.
    pub fn new(bundle: &'a Bundle) -> Self {
        Self {
            bundle,
            source_map: None,
            time: None,
            memory: (1 << 31) - 1,
            gauge: None,
            thorough: false,
            origin: Origin::NewGame,
            hidden: &[],
        }
    }

    /// A prover that can name files and lines; none if the game has errors.
    pub fn of(packed: &'a Packed) -> Option<Self> {
        Some(Self::new(packed.bundle()?).with_source_map(Some(&packed.source_map)))
    }

    #[doc(hidden)]
    pub fn with_source_map(self, source_map: Option<&'a SourceMap>) -> Self {
        Self { source_map, ..self }
    }

    /// Also proves every save that an earlier release can make, as this one loads it.
    #[must_use]
    pub fn since(self, release: &'a Bundle) -> Self {
        Self { origin: Origin::Release(release), ..self }
    }

    /// Proves only what can follow from a save. The steps of the proof come after its load.
    #[must_use]
    pub fn after_save(self, save: &'a [u8]) -> Self {
        Self { origin: Origin::Save(save), ..self }
    }

    /// Proves only what can follow from a checkpoint.
    #[must_use]
    pub fn after_checkpoint(self, id: &'a str) -> Self {
        Self { origin: Origin::Checkpoint(id), ..self }
    }

    /// Gives up after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives up before it needs more than about this many bytes.
    #[must_use]
    pub fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Holds the limit of memory against what `gauge` measures, and not only against the proof's own estimate.
    #[doc(hidden)]
    pub fn measured_by(self, gauge: fn() -> usize) -> Self {
        Self { gauge: Some(gauge), ..self }
    }

    /// Spends the whole budget, if need be, on finding every cause and everything that is never reached. Otherwise they
    /// get a small share of it.
    #[must_use]
    pub fn thorough(self, thorough: bool) -> Self {
        Self { thorough, ..self }
    }

    pub(crate) fn share(self) -> u64 {
        if self.thorough { u64::MAX } else { SHARE }
    }
}

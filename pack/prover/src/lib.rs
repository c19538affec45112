//! Proves that a game can be won from every state that a player can get into.
//!
//! | Stage | Module | Gives |
//! |---|---|---|
//! | unfold the instructions for each hero and room | `unfold` | a `graph` of tests and writes over `facts` |
//! | drop what cannot bear on the end | `cycles`, `slice`, `domain`, `lowering`, `order` | a finite `machine` |
//! | close sets of states under its events | `levels`, `symbolic`, `uncertainty`, `stalls`, `diagram` | the reachable states, and the winning ones |
//! | find one way to the end or to a fault | `losses`, `search`, `guided`, `relaxed` | a plan |
//! | play it on the engine | `replay`, `session` | the steps that are shown |
//!
//! `verdict` puts them in order, `words` and `explain` tell the result, and `coverage` lists what never happens.

mod budget;
mod coverage;
mod cycles;
mod diagram;
mod domain;
mod endings;
mod explain;
mod facts;
mod graph;
mod guided;
mod levels;
mod losses;
mod lowering;
mod machine;
mod order;
mod pointer;
mod proof;
mod relaxed;
mod replay;
mod search;
mod session;
mod slice;
mod stalls;
mod symbolic;
mod uncertainty;
mod unfold;
mod verdict;
mod words;

use std::time::Duration;

pub use budget::Progress;
pub use proof::{Finding, Playthrough, Proof, Unreached, Verdict, Written};
use wayfare_engine::Bundle;

use wayfare_compiler::Packed;
use wayfare_compiler::lint::Hidden;
use wayfare_compiler::source_map::SourceMap;

/// Diagrams and instructions are walked by recursion, as deep as a game has variables or a sequence has commands. Only
/// what is used of it takes memory.
const STACK: usize = if usize::BITS >= 64 { 1 << 30 } else { 1 << 27 };

/// Proves one game.
#[derive(Clone, Copy)]
pub struct Prover<'a> {
    bundle: &'a Bundle,
    source_map: Option<&'a SourceMap>,
    time: Option<Duration>,
    memory: usize,
    thorough: bool,
    /// The targets that the player is not let act on, by room.
    hidden: &'a [Hidden],
}

impl<'a> Prover<'a> {
    /// A prover with no limit of time, and 2 GiB of memory. A bundle does not know its files and lines.
    pub fn new(bundle: &'a Bundle) -> Self {
        Self { bundle, source_map: None, time: None, memory: (1 << 31) - 1, thorough: false, hidden: &[] }
    }

    /// A prover that can name files and lines; none if the game has errors.
    pub fn of(packed: &'a Packed) -> Option<Self> {
        Some(Self::new(packed.bundle()?).with_source_map(Some(&packed.source_map)))
    }

    #[doc(hidden)]
    pub fn with_source_map(self, source_map: Option<&'a SourceMap>) -> Self {
        Self { source_map, ..self }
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

    /// Spends the whole budget, if need be, on finding every cause and everything that is never reached. Otherwise they
    /// get a small share of it.
    #[must_use]
    pub fn thorough(self, thorough: bool) -> Self {
        Self { thorough, ..self }
    }

    /// Finds the verdict.
    pub fn prove(self) -> Proof {
        self.prove_with(|_| {})
    }

    /// Finds the verdict, and calls `report` many times a second.
    pub fn prove_with(self, mut report: impl FnMut(Progress) + Send) -> Proof {
        std::thread::scope(|scope| {
            let work = || pointer::prove(self, &budget::Budget::new(self.time, self.memory, &mut report));
            match std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work) {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(error) => Proof::unknown(format!("the system would not start the proof: {error}")),
            }
        })
    }
}

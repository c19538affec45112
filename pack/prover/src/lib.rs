//! Proves that a game can be won from every state that a player can get into.
//!
//! | Stage | Module | Gives |
//! |---|---|---|
//! | unfold the instructions for each hero and room | `unfold`, `floors`, `ranges`, `answers` | a `graph` of tests and writes over `facts` |
//! | drop what cannot bear on the end | `cycles`, `slice`, `domain`, `lowering`, `order` | a finite `machine` |
//! | close sets of states under its events | `party`, `pools`, `levels`, `symbolic`, `uncertainty`, `stalls`, `retries`, `diagram` | the reachable states, and the winning ones |
//! | see that the order of timers does not matter, or count them | `races` | a second graph, with clocks |
//! | find one way to the end or to a fault | `losses`, `gathering`, `search`, `planning`, `guided`, `relaxed` | a plan |
//! | play it on the engine | `replay`, `session` | the steps that are shown |
//!
//! `verdict` and `inquiry` put them in order, `words` and `explain` tell the result, and `coverage` lists what never happens,
//! with a `head_start` on a second core.
//! `origin` starts the graph at a save or a checkpoint, and `patch` proves all the saves of an earlier release. Both
//! begin with the `inherited` names.

mod answers;
mod budget;
mod coverage;
mod cycles;
mod diagram;
mod domain;
mod endings;
mod explain;
mod facts;
mod fiber;
mod floors;
mod gathering;
mod graph;
mod guidebook;
mod guided;
mod head_start;
mod inherited;
mod inquiry;
mod levels;
mod losses;
mod lowering;
mod machine;
mod order;
mod origin;
mod party;
mod patch;
mod planning;
mod pointer;
mod pools;
mod position;
mod proof;
mod prover;
mod races;
mod ranges;
mod reading;
mod relaxed;
mod replay;
mod retries;
mod search;
mod slice;
mod stalls;
mod symbolic;
mod uncertainty;
mod unfold;
mod verdict;
mod words;

pub use budget::Progress;
pub use proof::{Ending, Finding, Mend, Playthrough, Proof, Unreached, Verdict, Written};
pub use prover::Prover;

/// The bytes of the section that a game's computed hints need, or why there can be none.
#[doc(hidden)]
pub fn guidebook(bundle: &wayfare_engine::Bundle) -> Result<Vec<u8>, String> {
    std::thread::scope(|scope| {
        let thread = budget::thread().spawn_scoped(scope, || guidebook::guidebook(bundle));
        thread.map_err(|error| error.to_string())?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Prover<'_> {
    /// Finds the verdict.
    pub fn prove(self) -> Proof {
        self.prove_with(|_| {})
    }

    fn decide(self, budget: &budget::Budget) -> Proof {
        let named = inherited::with_names(self);
        let prover = Prover { bundle: named.as_ref().unwrap_or(self.bundle), ..self };
        match self.origin {
            prover::Origin::Release(old) => patch::prove(prover, old, budget),
            _ => origin::settled(prover).unwrap_or_else(|| pointer::prove(prover, budget)),
        }
    }

    /// Finds the verdict, and calls `report` many times a second.
    pub fn prove_with(self, mut report: impl FnMut(Progress) + Send) -> Proof {
        std::thread::scope(|scope| {
            let work =
                || self.decide(&budget::Budget::new(self.time, self.memory, &mut report).measured_by(self.gauge));
            match budget::thread().spawn_scoped(scope, work) {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(error) => Proof::unknown(format!("the system would not start the proof: {error}")),
            }
        })
    }
}

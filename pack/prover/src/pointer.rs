//! Keeps a proof from resting on a target that no pointer can hit.
//!
//! Keys reach every target, and a pointer only those that are not hidden. A game is proved if it is so both ways.

use wayfare_compiler::lint::{Cause, Hidden, hidden_targets, lasting_fades};

use super::budget::Budget;
use super::proof::{Finding, Proof, Verdict};
use super::words::Words;
use super::{Prover, verdict};

pub(crate) fn prove(prover: Prover, budget: &Budget) -> Proof {
    let by_keys = verdict::prove(prover, budget);
    let fades = if by_keys.verdict == Verdict::Proved { blame_fades(prover) } else { Vec::new() };
    if !fades.is_empty() {
        return Proof::new(Verdict::Unknown, fades);
    }
    let hidden = if by_keys.verdict == Verdict::Proved { hidden_targets(prover.bundle) } else { Vec::new() };
    if hidden.is_empty() {
        return by_keys;
    }
    let by_pointer = verdict::prove(Prover { hidden: &hidden, ..prover }, budget);
    match by_pointer.verdict {
        Verdict::Proved => Proof { walkthrough: by_pointer.walkthrough, ..by_keys },
        Verdict::Unknown => by_pointer,
        Verdict::DeadEnd | Verdict::Unwinnable | Verdict::Invariant => {
            let mut findings = blame(prover, &hidden, &by_keys);
            // Of several suspects, most may be harmless. What goes wrong with a pointer alone shows which is not.
            if findings.len() > 1
                && let Some(fault) = by_pointer.findings.into_iter().next()
            {
                let cause = format!("without those targets: {}", fault.cause);
                findings.push(Finding { cause, written: fault.written, trace: None });
            }
            Proof::new(Verdict::Unknown, findings)
        }
    }
}

/// Behind a fade, a player can find nothing by any means.
fn blame_fades(prover: Prover) -> Vec<Finding> {
    let words = Words::of(prover);
    let mut blocks: Vec<_> = lasting_fades(words.story).into_iter().map(|(block, _)| block).collect();
    blocks.sort_unstable();
    blocks.dedup();
    let finding = |block| Finding {
        cause: format!("{} fades out, and the player may be left unable to see", words.block(block)),
        written: words.block_place(block),
        trace: None,
    };
    blocks.into_iter().map(finding).collect()
}

/// A finding for each hidden target that the walkthrough acts on; for all of them, if it acts on none.
fn blame(prover: Prover, hidden: &[Hidden], by_keys: &Proof) -> Vec<Finding> {
    let words = Words::of(prover);
    let steps = || by_keys.walkthrough.iter().flat_map(|walkthrough| &walkthrough.steps);
    let is_used = |it: &&Hidden| steps().any(|step| step.split(' ').skip(2).any(|id| *id == words.story[it.thing]));
    let mut blamed: Vec<_> = hidden.iter().filter(is_used).collect();
    if blamed.is_empty() {
        blamed.extend(hidden);
    }
    let remoteness = |it: &&Hidden| if let Cause::Moved(moved) = &it.cause { moved.remoteness() } else { 0 };
    let farthest = blamed.iter().map(remoteness).min().unwrap_or(0).max(1);
    blamed.retain(|it| remoteness(it) <= farthest);
    blamed.sort_by_key(remoteness);
    let mut named = std::collections::BTreeSet::new();
    blamed.retain(|it| named.insert((it.room, it.thing)));
    let finding = |it: &Hidden| Finding {
        cause: format!(
            "the win may need \"{}\" in {}, which cannot be tapped: {}",
            &words.story[it.thing],
            words.room(it.room),
            it.reason(words.story, |block| prover.source_map?.block(block))
        ),
        written: words.room_place(it.room),
        trace: None,
    };
    blamed.into_iter().map(finding).collect()
}

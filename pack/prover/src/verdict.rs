//! The attempts of a proof, each of which follows the game more exactly than the last.

use super::budget::{Budget, Spent, Stop};
use super::graph::{Graph, Limit, Mark};
use super::head_start::HeadStart;
use super::inquiry::{Attempt, Inquiry};
use super::machine::Machine;
use super::party::Party;
use super::proof::{Proof, Verdict};
use super::prover::Origin;
use super::races::Race;
use super::slice::Slice;
use super::words::Words;
use super::{Prover, coverage, cycles, origin, unfold};

/// The repeats and the nesting of each attempt. The last is past the engine's own limit.
pub(crate) const DEPTHS: [(usize, u32); 5] = [(1, 6), (2, 9), (4, 14), (12, 30), (usize::MAX, u32::MAX)];
/// How many values a flag that an expression reads may hold, in each attempt.
pub(crate) const VALUES: [usize; 4] = [48, 400, 2500, 16_384];
/// How many times the window of the counters may be widened.
pub(crate) const WIDENINGS: u32 = 2;
/// How many shares a more exact attempt may spend.
const SECOND_TRY: u64 = 50;

pub(crate) fn prove(prover: Prover, budget: &Budget) -> Proof {
    let mut crowded = Vec::new();
    let proof = std::thread::scope(|scope| {
        let may_list = matches!(prover.origin, Origin::NewGame) && prover.hidden.is_empty();
        let head_start = may_list.then(|| HeadStart::begin(scope, prover, depth_of(0, 0), budget)).flatten();
        attempts(prover, head_start, &mut crowded, budget)
    });
    proof.unwrap_or_else(|stop| given_up(prover, stop, &crowded, budget))
}

/// By indexes into [`DEPTHS`] and [`VALUES`].
fn depth_of(depth: usize, breadth: usize) -> unfold::Depth {
    let (repeats, nesting) = DEPTHS[depth];
    unfold::Depth { repeats, nesting, guesses_worlds: repeats <= 2, values: VALUES[breadth] }
}

/// `crowded` names the facts that took the most work.
pub(crate) fn given_up(prover: Prover, stop: Stop, crowded: &[String], budget: &Budget) -> Proof {
    let (spent, option) = match stop {
        Stop::Memory => (format!("{} MB of memory", prover.memory.div_ceil(1 << 20)), "--memory"),
        Stop::Time | Stop::Share => (format!("{} s", prover.time.unwrap_or_default().as_secs_f64()), "--time"),
    };
    let advice = match crowded.is_empty() {
        true => String::new(),
        false => format!(
            ", or give the game fewer combinations: most of the work went into {}. Smaller stacks and counters \
                 help, and so does clearing flags and items once their chapter is over",
            crowded.join(", ")
        ),
    };
    Proof::unknown(format!("{spent} ran out while {}. Raise {option}{advice}", budget.stage()))
}

fn attempts(
    prover: Prover,
    mut head_start: Option<HeadStart>,
    crowded: &mut Vec<String>,
    budget: &Budget,
) -> Spent<Proof> {
    let (words, mut depth, mut breadth) = (Words::of(prover), 0, 0);
    while let Some(&(repeats, _)) = DEPTHS.get(depth) {
        // It is of use to the first attempt only.
        let head_start = head_start.take();
        budget.begin(if repeats > 2 { "following commands that run themselves" } else { "reading the rules" });
        budget.keep(0);
        let mut graph = origin::unfold(prover, depth_of(depth, breadth), budget)?;
        if let Some(limit) = graph.beyond {
            return Ok(Proof::unknown(words.limit(limit, &graph)));
        }
        if let Some(trouble) = graph.floors.trouble {
            return Ok(Proof::unknown(trouble));
        }
        let (mut attempt, width) = settle(prover, words, &graph, false, crowded, budget)?;
        if let Attempt::Racing { race, untimed } = attempt {
            attempt = count_clocks(prover, words, &mut graph, (&race, *untimed), budget)?;
        }
        match attempt {
            Attempt::TooDeep => depth += 1,
            Attempt::Beyond(Limit::Values(_)) if graph.is_cut && breadth + 1 < VALUES.len() => breadth += 1,
            Attempt::Beyond(limit) => return Ok(Proof::unknown(words.limit(limit, &graph))),
            Attempt::Unsettled { cause, .. } => return Ok(Proof::unknown(cause)),
            Attempt::Racing { .. } => unreachable!("a graph with clocks has no race left"),
            // Much that lies before a save or a checkpoint is never reached from it. A proof for a pointer alone takes
            // its list from the one before.
            Attempt::Settled(proof) if graph.opening.is_some() || !prover.hidden.is_empty() => {
                return Ok(Proof { has_more_unreached: false, ..proof });
            }
            Attempt::Settled(proof) => {
                budget.begin("looking for what is never reached");
                let early = head_start.filter(|_| width == 0 && graph.clock_unit.is_none()).and_then(HeadStart::finish);
                let coverage = early.unwrap_or_else(|| coverage::list(prover, &graph, width, budget));
                return Ok(Proof { unreached: coverage.unreached, has_more_unreached: coverage.is_partial, ..proof });
            }
        }
    }
    Ok(Proof::unknown("some commands run themselves without end".into()))
}

/// Follows the counters further for as long as that may help, and answers how far that was.
fn settle(
    prover: Prover,
    words: Words,
    graph: &Graph,
    has_walkthrough: bool,
    crowded: &mut Vec<String>,
    budget: &Budget,
) -> Spent<(Attempt, u32)> {
    budget.keep(graph.bytes());
    budget.begin("sorting out what matters");
    let interrupting = cycles::interrupting_scripts(graph);
    let is_wanted = |mark| match mark {
        Mark::Interrupts(script) => interrupting.contains(&script),
        Mark::Ending(_) | Mark::Undone(_) | Mark::Limit(_) | Mark::Savepoint(_) | Mark::Unfollowed(..) => true,
        Mark::Rule(_) | Mark::Offer(..) | Mark::Room(_) | Mark::Line(_) | Mark::Jumps(_) | Mark::Saved(_) => false,
    };
    let (slice, mut width) = (Slice::new(graph, is_wanted, budget)?, 0);
    loop {
        let machine = Machine::new(graph, &slice, width, budget)?;
        let inquiry = Inquiry { prover, words, graph, machine: &machine, has_walkthrough, budget };
        let party = Party::of(&machine, graph, budget)?;
        let is_reduced = party.is_reduction();
        let mut attempt = inquiry.attempt(party, crowded)?;
        if is_reduced && matches!(attempt, Attempt::Unsettled { .. }) {
            // With every hero and bag by itself, the proof may find the way that it needs.
            let exact = budget
                .optional(prover.share().saturating_mul(SECOND_TRY), || inquiry.attempt(Party::default(), crowded));
            attempt = exact.unwrap_or(attempt);
        }
        match attempt {
            Attempt::Unsettled { may_widen: true, .. } if width < WIDENINGS => width += 1,
            attempt => return Ok((attempt, width)),
        }
    }
}

/// Settles a race. `untimed` is what came of letting any timer be the next to end.
fn count_clocks(
    prover: Prover,
    words: Words,
    graph: &mut Graph,
    (race, untimed): (&Race, Attempt),
    budget: &Budget,
) -> Spent<Attempt> {
    let (walkthrough, is_dead_end) = match &untimed {
        Attempt::Settled(proof) => (proof.walkthrough.clone(), proof.verdict == Verdict::DeadEnd),
        _ => (None, false),
    };
    let give_up = |untimed, why| match untimed {
        Attempt::Settled(_) if !is_dead_end => {
            Attempt::Unsettled { cause: words.race(&race.scripts, why), may_widen: false }
        }
        untimed => untimed,
    };
    if !race.add_clocks(graph, words.story) {
        return Ok(give_up(untimed, "their waits differ too finely to be counted"));
    }
    let timed = || settle(prover, words, graph, walkthrough.is_some(), &mut Vec::new(), budget);
    // A dead end that has been played stands, unless it turns out that the game cannot be won at all.
    let shares = if is_dead_end { 2 } else { SECOND_TRY };
    Ok(match budget.optional(prover.share().saturating_mul(shares), timed).map(|settled| settled.0) {
        Some(Attempt::Settled(proof)) if proof.verdict == Verdict::Unwinnable => Attempt::Settled(proof),
        _ if is_dead_end => untimed,
        Some(Attempt::Settled(proof)) if proof.verdict == Verdict::Proved => {
            Attempt::Settled(Proof { walkthrough: walkthrough.or(proof.walkthrough), ..proof })
        }
        Some(attempt) => attempt,
        None => give_up(untimed, "counting them all was too much work without --thorough, or for the budget"),
    })
}

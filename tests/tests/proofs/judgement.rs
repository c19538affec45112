//! The verdict that follows from a list of all a game's states and moves.

use std::collections::BTreeSet;

use wayfare_pack::Verdict;

/// In milliseconds: a rest that is no longer gives a player no time to act.
const REACTION_TIME: u32 = 250;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    State(usize),
    Win,
    /// An ending that is marked as a loss.
    Loss,
    /// An ending with a required objective undone.
    Unfinished,
    /// Sequences follow one another for ever.
    Endless,
}

/// A move, with an outcome for each way that the dice can fall.
pub struct Edge {
    /// It is an answer to a menu, or time passing.
    pub needs_no_rest: bool,
    /// How long its timer lasts, if it is a timer of a fixed length.
    pub delay: Option<u32>,
    /// Each with whether a script had the foreground on the way.
    pub outcomes: Vec<(Outcome, bool)>,
}

pub struct State {
    pub at_rest: bool,
    pub edges: Vec<Edge>,
}

/// The least set of states that has each state for which `joins` holds.
fn closure(states: &[State], joins: impl Fn(usize, &BTreeSet<usize>) -> bool) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    while let Some(state) = (0..states.len()).rev().find(|state| !found.contains(state) && joins(*state, &found)) {
        found.insert(state);
    }
    found
}

fn is_among(outcome: Outcome, states: &BTreeSet<usize>) -> bool {
    matches!(outcome, Outcome::State(state) if states.contains(&state))
}

/// For each state, whether a script is sure to take the foreground before anyone could act.
fn fleeting(states: &[State]) -> Vec<bool> {
    let mut time_left = vec![u32::MAX; states.len()];
    loop {
        let after = |&(outcome, interrupts): &(Outcome, bool)| match outcome {
            Outcome::State(next) if !interrupts => time_left[next],
            _ => 0,
        };
        let by = |edge: &Edge| edge.delay?.checked_add(edge.outcomes.iter().map(after).max()?);
        let least = states.iter().map(|state| state.edges.iter().filter_map(by).min().unwrap_or(u32::MAX)).collect();
        if time_left == least {
            return time_left.iter().map(|&left| left <= REACTION_TIME).collect();
        }
        time_left = least;
    }
}

/// The first state is the one before the game starts.
pub fn verdict(states: &[State]) -> Verdict {
    let outcomes = |state: usize, has_control: bool| {
        let edges = states[state].edges.iter().filter(move |edge| has_control || edge.needs_no_rest);
        edges.flat_map(|edge| &edge.outcomes).map(|outcome| outcome.0)
    };
    let fleeting = fleeting(states);
    let frees = closure(states, |state, found| {
        let ends = |outcome| matches!(outcome, Outcome::Win | Outcome::Loss | Outcome::Unfinished);
        (states[state].at_rest && !fleeting[state]) || outcomes(state, false).any(|it| ends(it) || is_among(it, found))
    });
    let wins = closure(states, |state, found| {
        frees.contains(&state) && outcomes(state, true).any(|it| it == Outcome::Win || is_among(it, found))
    });
    // After a loss the player goes back to the last rest, so a menu may have no other way on.
    let is_fine = |state: usize| {
        (if states[state].at_rest { wins.contains(&state) } else { frees.contains(&state) })
            && outcomes(state, true).all(|it| it != Outcome::Unfinished && it != Outcome::Endless)
    };
    if !wins.contains(&0) {
        Verdict::Unwinnable
    } else if (0..states.len()).all(is_fine) {
        Verdict::Proved
    } else {
        Verdict::DeadEnd
    }
}

//! Timers that race one another.
//!
//! A graph lets any running timer be the next to end. That finds every state, but a win may rest on an order that never
//! comes about, and so may a fault. Three checks settle it, each dearer than the last: the scripts have nothing to do
//! with each other; the game is won in whichever order they go; it is won with their `clocks` counted.

mod any_order;
mod clocks;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use wayfare_format::Story;

pub(crate) use self::clocks::Race;
use crate::facts::ScriptKey;
use crate::graph::{Fork, Graph, Input};
use crate::machine::{Machine, Step, StepId};
use crate::party::atoms;

/// The first steps of each script's timers.
fn timers(machine: &Machine) -> BTreeMap<ScriptKey, BTreeSet<StepId>> {
    let mut timers = BTreeMap::<_, BTreeSet<_>>::new();
    for event in &machine.events {
        if let Input::Timer { script, .. } = event.input {
            timers.entry(script).or_default().insert(event.next);
        }
    }
    timers
}

/// The scripts whose fixed waits can run at the same time and bear on the end; none if their order cannot matter.
pub(crate) fn contenders(machine: &Machine, graph: &Graph, story: &Story) -> Vec<ScriptKey> {
    let mut fixed = BTreeSet::new();
    for event in &machine.events {
        if let Input::Timer { script, stand, .. } = event.input {
            fixed.extend(graph.scripts[&script].fixed_wait(story, stand).map(|_| script));
        }
    }
    let meet = |a: &ScriptKey, b: &ScriptKey| a != b && a.room.zip(b.room).is_none_or(|(a, b)| a == b);
    let found: Vec<_> = fixed.iter().copied().filter(|a| fixed.iter().any(|b| meet(a, b))).collect();
    if found.is_empty() || are_independent(machine, &found) { Vec::new() } else { found }
}

/// Whether each goes its own round over variables of its own, and no event looks at two of them. A player can then let
/// them all settle into their rounds, and wait for one at a time.
fn are_independent(machine: &Machine, scripts: &[ScriptKey]) -> bool {
    let mut places = FxHashMap::default();
    let mut others = BTreeSet::new();
    for event in &machine.events {
        match event.input {
            // One that does different things in different rooms does not go its own way.
            Input::Timer { script, .. } if scripts.contains(&script) => {
                if *places.entry(event.input).or_insert(event.next) != event.next {
                    return false;
                }
            }
            _ => _ = others.insert(event.next),
        }
    }
    let read = |step: StepId| machine.ways(step).iter().flat_map(|way| atoms(machine, way.guard)).map(|atom| atom.0);
    let written = |step: &StepId| if let Step::Write(it, ..) = machine.steps[step.index()] { Some(it) } else { None };
    let mut owners = vec![None; machine.variables.len()];
    for (script, roots) in timers(machine).into_iter().filter(|(script, _)| scripts.contains(script)) {
        for step in machine.steps_from(roots) {
            let is_plain = match &machine.steps[step.index()] {
                Step::Stop => step == StepId::REST,
                Step::Fork(fork, _) => matches!(fork, Fork::Test | Fork::Random(_)),
                Step::Note(..) | Step::Write(..) => true,
            };
            if !is_plain || read(step).chain(written(&step)).any(|it| *owners[it].get_or_insert(script) != script) {
                return false;
            }
        }
    }
    let steps = machine.steps_from(others);
    if steps.iter().filter_map(written).any(|variable| owners[variable].is_some()) {
        return false;
    }
    // By step: the script that it or a later one looks at.
    let (mut watched, mut is_stable) = (vec![None; machine.steps.len()], false);
    while !std::mem::replace(&mut is_stable, true) {
        for &step in &steps {
            let later = machine.steps[step.index()].successors().filter_map(|next| watched[next.index()]);
            let seen: BTreeSet<_> = read(step).filter_map(|variable| owners[variable]).chain(later).collect();
            if seen.len() > 1 {
                return false;
            }
            is_stable &= std::mem::replace(&mut watched[step.index()], seen.first().copied()) == seen.first().copied();
        }
    }
    true
}

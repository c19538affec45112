//! Whether a game is won in whichever order its timers end, given that one which keeps running does end.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::timers;
use crate::budget::Spent;
use crate::diagram::Set;
use crate::facts::{ScriptKey, StateVar};
use crate::graph::{Graph, Input, Interned, Node};
use crate::machine::StepId;
use crate::symbolic::{Reachable, Symbolic, Trust};

struct Timers {
    script: ScriptKey,
    /// Each first step, with the states in which the hero is where it runs.
    roots: Vec<(StepId, Set)>,
    steps: Vec<StepId>,
    /// The other scripts that they may set back to the beginning of a wait.
    disturbs: FxHashSet<ScriptKey>,
}

impl Symbolic<'_, '_> {
    /// `winning` is what can be won in some order.
    pub fn wins_in_any_order(&mut self, winning: Set, trust: Trust, graph: &Graph, reach: &Reachable) -> Spent<bool> {
        let machine = self.machine;
        let is_players =
            |alike: &[usize]| alike.iter().all(|&it| !matches!(machine.events[it].input, Input::Timer { .. }));
        let to_rest = self.towards(&[StepId::REST], trust)?;
        let moves = self.changes(&to_rest)?.0.into_iter().filter(|event| is_players(&event.1)).map(|event| event.0);
        let moves = self.diagrams.moves(vec![moves.collect()])?;
        let backwards = self.diagrams.backwards(&moves)?;
        let (mut won, to_end) = (Set::EMPTY, self.towards(&[StepId::END], trust)?);
        for (relation, _) in self.events(&to_end)?.into_iter().filter(|event| is_players(&event.1)) {
            let enabled = self.diagrams.enabled(relation)?;
            let last = self.diagrams.image(winning, enabled, Set::ALL)?;
            won = self.diagrams.union(won, last)?;
        }
        won = self.diagrams.closure(won, &backwards, winning)?;
        if won == winning {
            return Ok(true);
        }
        let scripts = timers(machine).into_iter().map(|(script, roots)| self.timers(script, roots, graph, reach));
        let scripts = scripts.collect::<Spent<Vec<_>>>()?;
        loop {
            let known = won;
            for awaited in &scripts {
                let waiting = self.waiting_for(awaited, &scripts, (won, winning), trust)?;
                if !waiting.is_empty() {
                    let goal = self.diagrams.union(won, waiting)?;
                    won = self.diagrams.closure(goal, &backwards, winning)?;
                }
            }
            if won == winning || won == known {
                return Ok(won == winning);
            }
        }
    }

    fn timers(
        &mut self,
        script: ScriptKey,
        firsts: BTreeSet<StepId>,
        graph: &Graph,
        reach: &Reachable,
    ) -> Spent<Timers> {
        let mut roots = Vec::new();
        for &root in &firsts {
            let (entry, mut running) = (self.entry(root, 1)?, Set::EMPTY);
            let outcomes = self.work_back(&[(root, entry)], Trust::Possible, Some(&[]))?;
            for (relation, _) in self.events(&outcomes)? {
                let found = self.diagrams.image(reach.states, relation, Set::ALL)?;
                running = self.diagrams.union(running, found)?;
            }
            roots.extend((!running.is_empty()).then_some((root, running)));
        }
        let own =
            graph.events.iter().filter(|it| matches!(it.input, Input::Timer { script: its, .. } if its == script));
        let (mut nodes, mut disturbs) = (own.map(|event| event.next).collect::<Interned<_>>(), FxHashSet::default());
        let mut next = 0;
        while let Some(node) = nodes.get_index(next).map(|node| &graph.nodes[node.index()]) {
            if let Node::Write(cell, ..) = node
                && let StateVar::Script(other) = graph.cells[cell.index()]
                && other != script
            {
                disturbs.insert(other);
            }
            nodes.extend(node.successors());
            next += 1;
        }
        Ok(Timers { script, roots, steps: self.machine.steps_from(firsts), disturbs })
    }

    /// The states, not yet `won`, in which the end of `awaited` wins, and still does after whatever ends before it.
    fn waiting_for(
        &mut self,
        awaited: &Timers,
        all: &[Timers],
        (won, winning): (Set, Set),
        trust: Trust,
    ) -> Spent<Set> {
        let (wins, mut waiting) = (self.wins(won, trust, &awaited.steps)?, Set::EMPTY);
        let open = self.diagrams.without(winning, won)?;
        for &(root, running) in &awaited.roots {
            let running = self.diagrams.both(running, open)?;
            let found = self.diagrams.both(running, wins.of(root))?;
            waiting = self.diagrams.union(waiting, found)?;
        }
        let mut known = Set::EMPTY;
        while std::mem::replace(&mut known, waiting) != waiting {
            for other in all {
                let may_stay = if other.disturbs.contains(&awaited.script) { Set::EMPTY } else { waiting };
                let harmless = self.diagrams.union(won, may_stay)?;
                let spares = self.wins(harmless, trust, &other.steps)?;
                for &(root, running) in &other.roots {
                    let spoilt = self.diagrams.without(running, spares.of(root))?;
                    waiting = self.diagrams.without(waiting, spoilt)?;
                }
            }
        }
        Ok(waiting)
    }
}

//! Which saves the old release can make, and which of them the new one cannot be sure to win.

use wayfare_format::Timing;

use super::model::{Machines, Model};
use super::saves::{Meaning, Unresumable};
use crate::budget::{Budget, Spent};
use crate::diagram::Set;
use crate::facts::StateVar;
use crate::graph::{Cell, Count, Fork, Graph, Limit, Mark, Uncertainty};
use crate::levels::Levels;
use crate::machine::{Step, StepId};
use crate::races;
use crate::stalls::Stalls;
use crate::symbolic::{Reachable, Symbolic, Trust};
use crate::words::Words;

/// Why there is no verdict.
pub(super) enum Trouble {
    TooDeep,
    /// With whether longer lists of values may help.
    Beyond(String, bool),
    /// With whether a wider window for counters may help.
    Unsettled(String, bool),
}

/// The saves of one kind.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub saved: Set,
    /// After the load and the migrations.
    pub loaded: Set,
    /// Those of the loaded states that cannot be won.
    pub stuck: Set,
    /// Those, and the ones from which play can lose the game for good or break an invariant.
    pub failing: Set,
}

pub(super) struct Analysis<'a, 'b> {
    /// Its diagrams hold all the sets.
    pub symbolic: Symbolic<'a, 'b>,
    pub reach: Reachable,
    /// By kind.
    pub starts: Vec<Start>,
    /// Each note that a save is made at: its kind, its step, the states in which it counts, and what has to follow it.
    pub notes: Vec<(usize, StepId, Set, Option<Unresumable>)>,
    /// The states at rest of a game that is begun in the new release. Only worked out if some save fails.
    pub fresh: Set,
    /// How many states at rest the new release has, with those that only old saves lead to.
    pub states: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a, 'b> {
    pub model: &'a Model,
    pub machines: &'a Machines,
    pub old: Words<'a>,
    pub new: Words<'a>,
    pub memory: usize,
    pub budget: &'a Budget<'b>,
}

/// Whether any play gets to one of `steps`, from an event or from one of the starts.
fn gets_to(symbolic: &mut Symbolic, steps: &[StepId], reach: &Reachable) -> Spent<bool> {
    let outcomes = symbolic.towards(steps, Trust::Possible)?;
    for (step, states) in symbolic.starts.clone() {
        if symbolic.diagrams.leads(states, outcomes.of(step), Set::ALL)? {
            return Ok(true);
        }
    }
    symbolic.gets_to(steps, reach)
}

impl<'a, 'b> Inquiry<'a, 'b> {
    pub fn analyse(self) -> Spent<Result<Analysis<'a, 'b>, Trouble>> {
        let machines = self.machines;
        self.budget.begin("finding every save of the old release");
        let levels = || Levels::of_both(&machines.old, &machines.new);
        let mut old = Symbolic::with_levels(&machines.old, levels(), self.memory, self.budget)?;
        // Both are built alike, so the relations of their guards are the same in either's diagrams.
        let mut new = Symbolic::with_levels(&machines.new, levels(), self.memory, self.budget)?;
        old.starts = machines.load.iter().chain(&machines.migrations).map(|&step| (step, Set::EMPTY)).collect();
        let reach = old.reach()?;
        if let Some(trouble) = self.limit(&mut old, &reach, true)? {
            return Ok(Err(trouble));
        }
        if let Some(flag) = self.kept_in_old() {
            return Ok(Err(Trouble::Unsettled(format!("in the old release, {}", self.old.kept(flag)), false)));
        }
        let mut analysis =
            Analysis { symbolic: old, reach, starts: Vec::new(), notes: Vec::new(), fresh: Set::EMPTY, states: 0.0 };
        self.find_saves(&mut analysis)?;

        self.budget.begin("loading the old saves");
        let Analysis { symbolic: old, reach, starts, .. } = &mut analysis;
        old.starts.clear();
        for (start, &migration) in starts.iter_mut().zip(&machines.migrations).filter(|it| !it.0.saved.is_empty()) {
            start.loaded = start.saved;
            for step in machines.load.into_iter().chain([migration]) {
                old.starts.push((step, start.loaded));
                start.loaded = old.diagrams.image(start.loaded, reach.to_rest.of(step), Set::ALL)?;
            }
        }
        if let Some(trouble) = self.limit(old, reach, false)? {
            return Ok(Err(trouble));
        }
        let entries = machines.entries.iter().zip(starts.iter()).filter(|(_, start)| !start.loaded.is_empty());
        new.starts =
            entries.map(|(&step, start)| (step, start.loaded)).chain([(machines.new_game, reach.blank)]).collect();
        std::mem::swap(&mut old.diagrams, &mut new.diagrams);
        let trouble = self.judge(&mut new, &mut analysis)?;
        std::mem::swap(&mut analysis.symbolic.diagrams, &mut new.diagrams);
        Ok(trouble.map_or(Ok(analysis), Err))
    }

    /// A flag that matters, and that a retry in the old release may leave as no play without one would.
    fn kept_in_old(self) -> Option<StateVar> {
        let story = self.old.story;
        let has_retry = story.ops().any(|op| *op == wayfare_format::Op::Flow(wayfare_format::Flow::Retry));
        let mut vars = self.machines.old.variables.iter().map(|it| self.model.union.graph.cells[it.cell.index()]);
        vars.find(|var| has_retry && matches!(var, StateVar::Story(fact) if fact.outlives_retry(story)))
    }

    /// The release that knows a cell of the union, the new one if `prefers_new`, and its own cell.
    fn side(self, cell: Cell, prefers_new: bool) -> (Words<'a>, &'a Graph, Cell) {
        let Model { union, old, new, .. } = self.model;
        match (union.old.cell_of(cell), union.new.cell_of(cell)) {
            (Some(own), later) if later.is_none() || !prefers_new => (self.old, old, own),
            (_, later) => (self.new, new, later.unwrap_or(Graph::ACTIVE)),
        }
    }

    fn limit(self, symbolic: &mut Symbolic, reach: &Reachable, is_old: bool) -> Spent<Option<Trouble>> {
        let (words, graph) = if is_old { (self.old, &self.model.old) } else { (self.new, &self.model.new) };
        let (release, is_cut) =
            (if is_old { "in the old release, " } else { "" }, self.model.old.is_cut || self.model.new.is_cut);
        let is_too_deep = gets_to(symbolic, &[StepId::TOO_DEEP], reach)?;
        for (mark, steps) in symbolic.machine.marks() {
            let is_wanted = matches!(mark, Mark::Unfollowed(..)) || is_too_deep && matches!(mark, Mark::Limit(_));
            if !is_wanted || !steps.iter().any(|&step| symbolic.is_live(step)) || !gets_to(symbolic, &steps, reach)? {
                continue;
            }
            let why = match mark {
                Mark::Limit(Limit::Values(cell)) => {
                    let (words, graph, cell) = self.side(cell, !is_old);
                    return Ok(Some(Trouble::Beyond(
                        format!("{release}{}", words.limit(Limit::Values(cell), graph)),
                        is_cut,
                    )));
                }
                Mark::Limit(limit) => words.limit(limit, graph),
                Mark::Unfollowed(room, obstacle) => {
                    format!("the triggers of {} cannot be followed: {}", words.room(room), obstacle.words())
                }
                _ => continue,
            };
            return Ok(Some(Trouble::Beyond(format!("{release}{why}"), false)));
        }
        Ok(is_too_deep.then_some(Trouble::TooDeep))
    }

    /// The steps of the notes of this meaning.
    pub fn steps_of(self, is_meant: impl Fn(Meaning) -> bool) -> Vec<StepId> {
        let steps = self.machines.old.steps.iter().enumerate();
        let is_note =
            |step: &Step| matches!(*step, Step::Note(Mark::Saved(it), _) if is_meant(self.model.saves.meanings[it]));
        steps.filter(|(_, step)| is_note(step)).map(|(step, _)| StepId::new(step)).collect()
    }

    fn find_saves(self, Analysis { symbolic, reach, starts, notes, .. }: &mut Analysis) -> Spent<()> {
        let (machine, saves) = (&self.machines.old, &self.model.saves);
        let everything = symbolic.diagrams.everything()?;
        let borders = self.steps_of(|meaning| matches!(meaning, Meaning::Before(..)));
        let mut within: Vec<_> = (0..machine.steps.len()).map(StepId::new).collect();
        within.retain(|step| borders.binary_search(step).is_err());
        let mut ahead = Vec::new();
        for what in [Unresumable::Wait, Unresumable::Savepoint] {
            let goals =
                self.steps_of(|meaning| meaning == Meaning::Unresumable(what)).into_iter().map(|it| (it, everything));
            ahead.push(symbolic.work_back(&goals.collect::<Vec<_>>(), Trust::Possible, Some(&within))?);
        }
        let mut saved: Vec<_> =
            (0..saves.kinds.len()).map(|it| if it < saves.at_rest { reach.states } else { Set::EMPTY }).collect();
        for step in self.steps_of(|_| true).into_iter().filter(|&step| symbolic.is_live(step)).collect::<Vec<_>>() {
            let Step::Note(Mark::Saved(meaning), mut next) = machine.steps[step.index()] else { continue };
            let (kind, counts, follows) = match saves.meanings[meaning] {
                Meaning::Unresumable(_) => continue,
                Meaning::Save(kind) => (kind, everything, None),
                Meaning::Before(kind, what) => {
                    // One beginning may have a note for each thing that can follow it.
                    while let (Ok(_), Step::Note(_, after)) =
                        (borders.binary_search(&next), &machine.steps[next.index()])
                    {
                        next = *after;
                    }
                    (kind, ahead[what as usize].of(next), Some(what))
                }
            };
            let outcomes = symbolic.towards(&[step], Trust::Possible)?;
            let events = symbolic.events(&outcomes)?.into_iter().map(|event| (reach.states, event.0));
            for (from, relation) in events.chain([(reach.blank, outcomes.of(machine.start))]) {
                let found = symbolic.diagrams.image(from, relation, counts)?;
                saved[kind] = symbolic.diagrams.union(saved[kind], found)?;
            }
            notes.push((kind, step, counts, follows));
        }
        for (kind, saved) in saves.kinds.iter().zip(saved) {
            let place = symbolic.place(kind.hero, kind.room)?;
            let saved = symbolic.diagrams.image(saved, place, Set::ALL)?;
            starts.push(Start { saved, loaded: Set::EMPTY, stuck: Set::EMPTY, failing: Set::EMPTY });
        }
        Ok(())
    }

    /// Judges the states that the starts lead to as a proof of one game does.
    fn judge(self, symbolic: &mut Symbolic, analysis: &mut Analysis) -> Spent<Option<Trouble>> {
        let (machine, story) = (&self.machines.new, self.new.story);
        self.budget.begin("finding every state that old saves lead to");
        let reach = symbolic.reach()?;
        if let Some(trouble) = self.limit(symbolic, &reach, false)? {
            return Ok(Some(trouble));
        }
        let own = machine.variables.iter().filter(|it| self.model.matters[it.cell.index()]);
        let mut vars =
            own.filter_map(|it| self.model.union.new.cell_of(it.cell)).map(|it| self.model.new.cells[it.index()]);
        if let Some(flag) = vars.find(|var| matches!(var, StateVar::Story(fact) if fact.outlives_retry(story)))
            && gets_to(symbolic, &[StepId::RETRY], &reach)?
        {
            return Ok(Some(Trouble::Unsettled(self.new.kept(flag), false)));
        }
        self.budget.begin("working back from the end for old saves");
        let mut stalls = symbolic.stalls(Trust::Possible, &reach)?;
        if !stalls.rests.is_empty() && story.ops().any(|op| op.timing() == Timing::Computed) {
            let why = "after an old save, a script may take control again before the player can act, and how soon is given by \
                       an expression";
            return Ok(Some(Trouble::Unsettled(why.into(), false)));
        }
        let last = symbolic.sources(&[StepId::END], Trust::Possible, &reach)?.0;
        let diagrams = &mut symbolic.diagrams;
        let (last, playable) = (diagrams.without(last, stalls.rests)?, diagrams.without(reach.states, stalls.rests)?);
        let backwards = diagrams.backwards(&reach.moves)?;
        let won = diagrams.closure(last, &backwards, playable)?;
        let safe = symbolic.with_retries(won, Trust::Possible, &mut stalls, &reach)?;
        analysis.states = symbolic.diagrams.count(reach.states);
        if self.find_failing(symbolic, &reach, &stalls, safe, &mut analysis.starts)? {
            let first = symbolic.diagrams.image(reach.blank, reach.to_rest.of(self.machines.new_game), Set::ALL)?;
            analysis.fresh = symbolic.diagrams.closure(first, &reach.moves, Set::ALL)?;
            return Ok(None);
        }

        let mut doubts = Vec::new();
        for step in (0..machine.steps.len()).map(StepId::new) {
            if let Some(Fork::Unsure(doubt)) = machine.fork(step)
                && symbolic.is_live(step)
                && gets_to(symbolic, &[step], &reach)?
            {
                doubts.push((step, doubt));
            }
        }
        let (racing, trust) = (
            races::contenders(machine, &self.model.new, story),
            if doubts.is_empty() { Trust::Possible } else { Trust::Certain },
        );
        if !racing.is_empty() && !symbolic.wins_in_any_order(won, trust, &self.model.new, &reach)? {
            return Ok(Some(Trouble::Unsettled(
                self.new.race(&racing, "their clocks are not followed through an update"),
                false,
            )));
        }
        let counter = doubts.iter().find(|doubt| matches!(doubt.1, Uncertainty::Count(_)));
        let Some(&(_, doubt)) = counter.or(doubts.first()) else { return Ok(None) };
        let mut stalls = symbolic.stalls(Trust::Certain, &reach)?;
        let won = symbolic.certain_wins(&doubts.iter().map(|doubt| doubt.0).collect::<Vec<_>>(), &reach)?;
        let safe = symbolic.with_retries(won, Trust::Certain, &mut stalls, &reach)?;
        if stalls.rests.is_empty()
            && !self.find_failing(symbolic, &reach, &stalls, safe, &mut analysis.starts.clone())?
        {
            return Ok(None);
        }
        let why = match doubt {
            Uncertainty::Count(count) => {
                let (words, graph, cell) = self.side(count.cell, true);
                words.doubt(Uncertainty::Count(Count { cell, ..count }), graph)
            }
            Uncertainty::Order(_) | Uncertainty::Floor(_) | Uncertainty::Tie(_) => {
                self.new.doubt(doubt, &self.model.new)
            }
        };
        Ok(Some(Trouble::Unsettled(format!("after an old save, {why}"), counter.is_some())))
    }

    /// Fills in the starts, given the states at rest that can be won, and says whether any fails.
    fn find_failing(
        self,
        symbolic: &mut Symbolic,
        reach: &Reachable,
        stalls: &Stalls,
        safe: Set,
        starts: &mut [Start],
    ) -> Spent<bool> {
        let (machine, everything) = (&self.machines.new, symbolic.diagrams.everything()?);
        let mut faults = [&stalls.loops[..], &stalls.savepoints, &[(StepId::UNFINISHED, everything)]].concat();
        let (spoils, mut bad) =
            (symbolic.work_back(&faults, Trust::Possible, None)?, symbolic.diagrams.without(reach.states, safe)?);
        for event in machine.events.iter().filter(|event| !spoils.of(event.next).is_empty()) {
            let place = symbolic.place(event.hero, event.room)?;
            let found = symbolic.diagrams.image(spoils.of(event.next), place, reach.states)?;
            bad = symbolic.diagrams.union(bad, found)?;
        }
        for &invariant in &machine.invariants {
            let broken = symbolic.diagrams.image(reach.states, symbolic.guard(invariant), Set::ALL)?;
            bad = symbolic.diagrams.union(bad, broken)?;
        }
        faults.push((StepId::REST, symbolic.leading_to(bad, &reach.moves, reach)?));
        let among = machine.steps_from(self.machines.entries.iter().copied());
        let fails = symbolic.work_back(&faults, Trust::Possible, Some(&among))?;
        let ends = [(StepId::REST, safe), (StepId::END, everything), (StepId::RETRY, everything)];
        let wins = symbolic.work_back(&ends, Trust::Possible, Some(&among))?;
        let losses = symbolic.work_back(&[(StepId::LOST, everything)], Trust::Possible, Some(&among))?;
        for (kind, (start, &entry)) in starts.iter_mut().zip(&self.machines.entries).enumerate() {
            let diagrams = &mut symbolic.diagrams;
            start.stuck = diagrams.without(start.loaded, wins.of(entry))?;
            // A sequence that was under way may end in a loss, as it might have without the update.
            if kind >= self.model.saves.at_rest {
                start.stuck = diagrams.without(start.stuck, losses.of(entry))?;
            }
            let failing = diagrams.both(start.loaded, fails.of(entry))?;
            start.failing = diagrams.union(failing, start.stuck)?;
        }
        Ok(starts.iter().any(|start| !start.failing.is_empty()))
    }
}

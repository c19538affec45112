//! Finds one way through a machine with the planner of `wayfare-hints`, which needs no diagrams.

mod modelling;

use std::pin::pin;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wayfare_format::{HeroId, RoomId, Story};
use wayfare_hints::model::{self, Model};
use wayfare_hints::plan::{self, Goal};

pub(crate) use self::modelling::{Kept, Modelling};
use crate::budget::{Budget, Spent};
use crate::graph::{Fork, Graph};
use crate::machine::{Machine, Step, StepId};
use crate::position::{Move, Position};

#[derive(Clone, PartialEq)]
pub(crate) enum Target {
    Win,
    /// At rest, with each variable at one of the values that pass.
    Values(Vec<(usize, Vec<bool>)>),
    /// Any one of these is got to. None is a write or a test.
    Steps(Vec<StepId>),
}

pub(crate) struct Planner<'a> {
    pub machine: &'a Machine,
    pub modelling: Modelling<'a>,
    /// With the size that the modelling had then.
    built: Option<(usize, Arc<Model>, plan::Planner)>,
    /// The first event of each hero in each room. The others follow it.
    first_events: FxHashMap<(HeroId, RoomId), usize>,
    /// The last plan, which is tried first for the same target.
    last: Option<(Target, Vec<model::Move>)>,
}

fn finish<T>(task: impl Future<Output = T>, budget: &Budget) -> Spent<T> {
    let mut task = pin!(task);
    loop {
        match plan::advance(task.as_mut()) {
            Some(result) => return Ok(result),
            None => budget.check(0)?,
        }
    }
}

impl<'a> Planner<'a> {
    pub fn new(machine: &'a Machine, graph: &Graph, story: &Story) -> Self {
        let mut first_events = FxHashMap::default();
        for (index, event) in machine.events.iter().enumerate() {
            first_events.entry((event.hero, event.room)).or_insert(index);
        }
        Self { machine, modelling: Modelling::new(machine, graph, story), built: None, first_events, last: None }
    }

    /// Moves that reach the target if dice and doubts go as hoped. It gives up after about `effort` milliseconds,
    /// counted in work, so to find none proves nothing.
    pub fn plan(&mut self, from: &Position, target: &Target, effort: u64, budget: &Budget) -> Spent<Option<Vec<Move>>> {
        let modelling = &mut self.modelling;
        let goal = match target {
            Target::Win => Goal::Steps(vec![model::WON]),
            Target::Steps(steps) => Goal::Steps(steps.iter().map(|&step| modelling.step(step)).collect()),
            Target::Values(tests) => {
                let parts = tests.iter().map(|(variable, passes)| modelling.among(*variable, passes)).collect();
                Goal::Guard(modelling.all(parts))
            }
        };
        let start = modelling.position(from);
        let (size, model, mut planner) = match self.built.take().filter(|built| built.0 == modelling.size()) {
            Some(built) => built,
            None => {
                let model = Arc::new(modelling.model());
                (modelling.size(), model.clone(), finish(plan::Planner::new(model), budget)?)
            }
        };
        planner.goal = goal;
        let last = self.last.take().filter(|last| last.0 == *target);
        let search = async {
            let resumed = if let Some((_, last)) = &last { planner.resume(&start, last).await } else { None };
            let plan = if resumed.is_some() { resumed } else { planner.plan(&start, effort).await }?;
            Some((planner.spell_out(&start, &plan).await, plan))
        };
        let found = finish(search, budget)?;
        let moves = found.as_ref().and_then(|(moves, _)| self.translate(&model, from, moves, target));
        self.last = found.map(|(_, plan)| (target.clone(), plan));
        self.built = Some((size, model, planner));
        Ok(moves)
    }

    /// The same moves on the machine, if they reach the target there too.
    fn translate(&self, model: &Model, from: &Position, moves: &[model::Move], target: &Target) -> Option<Vec<Move>> {
        let (machine, mut at, mut made) = (self.machine, from.clone(), Vec::new());
        let aims = if let Target::Steps(steps) = target { &steps[..] } else { &[] };
        let mut moves = moves.iter();
        while !aims.contains(&at.step) {
            let by = match machine.fork(at.step) {
                Some(Fork::Again(_) | Fork::Circles(_) | Fork::Savepoint(_)) if made.len() < 1 << 22 => {
                    Move::Way(at.step, 0)
                }
                _ => match moves.next() {
                    None => break,
                    Some(&model::Move::Way(_, way)) if way < machine.ways(at.step).len() => Move::Way(at.step, way),
                    Some(model::Move::Way(..)) => return None,
                    Some(&model::Move::Action(action)) => {
                        let input = self.modelling.inputs[model.actions[action].input];
                        let first = *self.first_events.get(&machine.whereabouts(&at.state))?;
                        Move::Event(first + machine.events[first..].iter().position(|event| event.input == input)?)
                    }
                },
            };
            let next = at.way(machine, by)?;
            made.push(by);
            if passes(machine, next, &at.state, aims) {
                return Some(made);
            }
            at.step = machine.run(next, &mut at.state);
        }
        let arrives = match target {
            Target::Win => at.step == StepId::END,
            Target::Steps(steps) => steps.contains(&at.step),
            Target::Values(tests) => {
                at.step == StepId::REST && tests.iter().all(|(variable, passes)| passes[at.state[*variable] as usize])
            }
        };
        arrives.then_some(made)
    }
}

/// Whether one of `aims` is got to from a step, before the next fork that the state does not settle.
fn passes(machine: &Machine, mut step: StepId, state: &[u32], aims: &[StepId]) -> bool {
    let mut state = if aims.is_empty() { return false } else { state.to_vec() };
    for _ in 0..1 << 20 {
        step = machine.first_change(step, &state);
        step = match &machine.steps[step.index()] {
            _ if aims.contains(&step) => return true,
            Step::Note(_, next) => *next,
            Step::Write(variable, table, next) => {
                state[*variable] = table[state[*variable] as usize];
                *next
            }
            Step::Fork(..) | Step::Stop => break,
        };
    }
    false
}

//! Makes the planner's model of a machine.
//!
//! A machine has a variable for each hero and room, and an event for each hero, room and input. The model has one
//! variable for each hero, and one action for all the rooms in which an input does the same.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use wayfare_engine::probe::{Operand, Sort, Thing};
use wayfare_format::Story;
use wayfare_hints::model::{self, ACTIVE, ALWAYS, Action, Kind, Model, NEVER, Role, Table, Values, room_of};

use crate::facts::StateVar;
use crate::graph::{Event, Fork, Graph, Input, Interned};
use crate::machine::{Guard, GuardId, Machine, Step, StepId};
use crate::position::Position;

/// How many actions one event may be split into by the tests that it begins with.
const MOST_CASES: usize = 24;

/// What has become of a variable of the machine.
pub(crate) enum Kept {
    /// The model's value for each of its own.
    As(model::VariableId, Vec<u32>),
    /// It says whether a hero is in a room: yes for the values that are true here.
    Presence { hero: usize, room: u32, values: Vec<bool> },
}

pub(crate) struct Modelling<'a> {
    machine: &'a Machine,
    /// By variable of the machine.
    pub kept: Vec<Kept>,
    pub inputs: Interned<Input>,
    variables: Vec<model::Variable>,
    guards: Interned<model::Guard>,
    guard_of: Vec<Option<model::GuardId>>,
    steps: Vec<model::Step>,
    step_of: Vec<Option<model::StepId>>,
    /// The steps that have a number in the model, and are still to be made.
    promised: Vec<StepId>,
    actions: Vec<Action>,
}

fn role(fact: StateVar) -> Role {
    match fact {
        StateVar::Active | StateVar::At(..) => Role::Whereabouts,
        StateVar::Count(hero, _) | StateVar::Used(hero, _) => Role::Bag(hero.index()),
        StateVar::Region(_) => Role::Floor,
        StateVar::Previous(_) | StateVar::Opener(..) | StateVar::Script(_) | StateVar::Begun(_) | StateVar::Screen => {
            Role::Bookkeeping
        }
        _ => Role::Story,
    }
}

impl<'a> Modelling<'a> {
    pub fn new(machine: &'a Machine, graph: &Graph, story: &Story) -> Self {
        let whereabouts = |size: usize| model::Variable { size: size as u32, role: Role::Whereabouts };
        let mut all = Self {
            machine,
            kept: Vec::new(),
            inputs: Interned::default(),
            variables: [vec![whereabouts(graph.heroes)], vec![whereabouts(graph.rooms); graph.heroes]].concat(),
            guards: Interned::from_iter([model::Guard::All(Vec::new()), model::Guard::Any(Vec::new())]),
            guard_of: vec![None; machine.guards.len()],
            steps: vec![model::Step::Stop; model::STOPS],
            step_of: (0..machine.steps.len()).map(|step| (step < model::STOPS).then_some(step)).collect(),
            promised: Vec::new(),
            actions: Vec::new(),
        };
        for variable in &machine.variables {
            let examples = (0..variable.domain.size()).map(|value| variable.domain.example(value));
            all.kept.push(match graph.cells[variable.cell.index()] {
                StateVar::Active => Kept::As(ACTIVE, examples.map(|it| it.number().unwrap_or(0) as u32).collect()),
                StateVar::At(hero, room) => Kept::Presence {
                    hero: hero.index(),
                    room: room.0,
                    values: examples.map(|it| it.is_true()).collect(),
                },
                fact => {
                    let mut sorted: Vec<_> = examples.map(|it| (it.number(), it)).zip(0..).collect();
                    sorted.sort_unstable();
                    let mut ranks = vec![0; sorted.len()];
                    for (rank, (_, value)) in (0..).zip(sorted) {
                        ranks[value] = rank;
                    }
                    all.variables.push(model::Variable { size: variable.domain.size(), role: role(fact) });
                    Kept::As(all.variables.len() - 1, ranks)
                }
            });
        }
        all.add_actions(story);
        all
    }

    fn add_actions(&mut self, story: &Story) {
        let (machine, mut scripts) = (self.machine, Interned::default());
        let mut shared = IndexMap::<_, Vec<u32>, FxBuildHasher>::default();
        let (mut cases, mut needs) = (Vec::new(), Vec::new());
        for event in &machine.events {
            let input = self.inputs.insert_full(event.input).0;
            self.split(event, event.next, &mut needs, &mut cases);
            for (needs, body) in cases.drain(..) {
                shared.entry((event.hero.index(), input, needs, body)).or_default().push(event.room.0);
            }
        }
        for ((hero, input, needs, body), mut rooms) in shared {
            let is_hero = |id| Thing::fixed(story, id).is_some_and(|thing| matches!(thing.sort, Sort::Hero(_)));
            let kind = match self.inputs[input] {
                Input::Switch(to) => Kind::Switch(to.index()),
                Input::Stroll(..) => Kind::Stroll,
                Input::Timer { script, .. } => Kind::Wait(scripts.insert_full(Some(script)).0),
                Input::Trip => Kind::Wait(scripts.insert_full(None).0),
                Input::Act { verb, a: Operand::Item(_), b: Some(Operand::Thing(to)) }
                    if story[story[verb].id] == *"give" && is_hero(to) =>
                {
                    Kind::Give
                }
                _ => Kind::Deed,
            };
            rooms.sort_unstable();
            let rooms = self.add(model::Guard::Among(room_of(hero), rooms.into_iter().collect()));
            self.actions.push(Action { hero, rooms, needs, body, kind, input });
        }
        self.actions.sort_by_key(|action| action.hero);
    }

    /// Lists what an event needs for each first change that it can come to.
    fn split(
        &mut self,
        event: &Event<StepId>,
        step: StepId,
        needs: &mut Vec<model::GuardId>,
        cases: &mut Vec<(Vec<model::GuardId>, model::StepId)>,
    ) {
        match &self.machine.steps[step.index()] {
            _ if step == StepId::REST => {}
            Step::Fork(Fork::Test, ways)
                if cases.len() < MOST_CASES && needs.len() < 4 * MOST_CASES && ways.len() > 1 =>
            {
                for way in ways.iter().filter(|way| way.next != StepId::REST) {
                    let (before, guard) = (needs.len(), self.guard(way.guard));
                    if self.require(event, guard, needs) {
                        // Each test counts towards the limit, or a loop of them would have no end.
                        needs.push(ALWAYS);
                        self.split(event, way.next, needs, cases);
                    }
                    needs.truncate(before);
                }
            }
            _ => {
                let mut needs: Vec<_> = needs.iter().copied().filter(|&need| need != ALWAYS).collect();
                needs.sort_unstable();
                needs.dedup();
                cases.push((needs, self.step(step)));
            }
        }
    }

    /// Adds a guard's parts to an event's needs, as they are in its room. Answers whether the guard can hold there.
    fn require(&mut self, event: &Event<StepId>, guard: model::GuardId, needs: &mut Vec<model::GuardId>) -> bool {
        let (hero, room) = (event.hero.index(), event.room.0);
        match &self.guards[guard] {
            _ if guard == NEVER => return false,
            model::Guard::All(parts) => return parts.clone().into_iter().all(|part| self.require(event, part, needs)),
            model::Guard::Among(ACTIVE, heroes) => return heroes.has(hero as u32),
            model::Guard::Among(variable, rooms) if *variable == room_of(hero) => return rooms.has(room),
            &model::Guard::Among(variable, ref rooms)
                if variable <= self.machine.at.len() && rooms.0 == [(room, room)] =>
            {
                needs.push(self.add(model::Guard::Together(hero, variable - 1)));
            }
            _ => needs.push(guard),
        }
        true
    }

    fn add(&mut self, guard: model::Guard) -> model::GuardId {
        self.guards.insert_full(guard).0
    }

    /// The guard that a variable of the machine has one of the values that pass.
    pub fn among(&mut self, variable: usize, passes: &[bool]) -> model::GuardId {
        let (variable, values): (_, Values) = match &self.kept[variable] {
            Kept::As(variable, ranks) => {
                let mut values: Vec<_> = ranks.iter().zip(passes).filter(|it| *it.1).map(|it| *it.0).collect();
                values.sort_unstable();
                (*variable, values.into_iter().collect())
            }
            Kept::Presence { hero, room, values } => {
                let allows = |is_there| values.iter().zip(passes).any(|(&it, &passes)| passes && it == is_there);
                let (there, elsewhere, rooms) = (allows(true), allows(false), self.machine.at[0].len() as u32);
                (room_of(*hero), (0..rooms).filter(|it| if it == room { there } else { elsewhere }).collect())
            }
        };
        if values.0.is_empty() { NEVER } else { self.add(model::Guard::Among(variable, values)) }
    }

    /// The guard that all of `parts` hold, with those on one variable made one.
    pub fn all(&mut self, parts: Vec<model::GuardId>) -> model::GuardId {
        let mut joined = Vec::<model::GuardId>::new();
        for part in parts {
            let both =
                joined.iter().enumerate().find_map(|(at, &other)| match (&self.guards[part], &self.guards[other]) {
                    (model::Guard::Among(variable, these), model::Guard::Among(same, those)) if variable == same => {
                        Some((at, *variable, these.iter().filter(|&value| those.has(value)).collect::<Values>()))
                    }
                    _ => None,
                });
            match both {
                Some((_, _, values)) if values.0.is_empty() => return NEVER,
                Some((at, variable, values)) => joined[at] = self.add(model::Guard::Among(variable, values)),
                None => joined.push(part),
            }
        }
        if let [only] = joined[..] { only } else { self.add(model::Guard::All(joined)) }
    }

    pub fn guard(&mut self, guard: GuardId) -> model::GuardId {
        if let Some(known) = self.guard_of[guard.index()] {
            return known;
        }
        let made = match &self.machine.guards[guard.index()] {
            Guard::Among(variable, passes) => self.among(*variable, passes),
            Guard::All(parts) => {
                let parts = parts.iter().map(|&part| self.guard(part)).collect();
                self.all(parts)
            }
            Guard::Any(parts) => {
                let parts = parts.iter().map(|&part| self.guard(part)).collect();
                self.add(model::Guard::Any(parts))
            }
        };
        *self.guard_of[guard.index()].insert(made)
    }

    /// The step of the model that does the same.
    pub fn step(&mut self, mut step: StepId) -> model::StepId {
        // A hero who is put in a room is thereby in no other.
        while let Step::Write(variable, ref table, next) = self.machine.steps[step.index()]
            && matches!(&self.kept[variable], Kept::Presence { values, .. } if !values[table[0] as usize])
        {
            step = next;
        }
        *self.step_of[step.index()].get_or_insert_with(|| {
            self.promised.push(step);
            self.steps.push(model::Step::Stop);
            self.steps.len() - 1
        })
    }

    fn make(&mut self, step: &Step, tables: &mut FxHashMap<(usize, *const u32), Table>) -> model::Step {
        match step {
            Step::Stop => model::Step::Stop,
            Step::Note(_, next) => model::Step::Mark(self.step(*next)),
            Step::Write(variable, table, next) => match (self.step(*next), &self.kept[*variable]) {
                (next, Kept::Presence { hero, room, .. }) => model::Step::Set(room_of(*hero), *room, next),
                (next, Kept::As(kept, ranks)) if table.iter().all(|&new| new == table[0]) => {
                    model::Step::Set(*kept, ranks[table[0] as usize], next)
                }
                (next, Kept::As(kept, ranks)) => {
                    let table = tables.entry((*variable, table.as_ptr())).or_insert_with(|| {
                        let mut ranked = vec![0; self.variables[*kept].size as usize];
                        for (&old, &new) in ranks.iter().zip(table.iter()) {
                            ranked[old as usize] = ranks[new as usize];
                        }
                        Table::new(ranked)
                    });
                    model::Step::Change(*kept, table.clone(), next)
                }
            },
            Step::Fork(fork, ways) => {
                let fork = match fork {
                    Fork::Test | Fork::Room(_) => model::Fork::Test,
                    Fork::Menu(_) => model::Fork::Menu,
                    Fork::Random(_) => model::Fork::Dice,
                    Fork::Unsure(_) => model::Fork::Unsure,
                    Fork::Again(_) | Fork::Circles(_) | Fork::Savepoint(_) => {
                        return model::Step::Mark(self.step(ways[0].next));
                    }
                };
                let way = |way: &crate::machine::Way| model::Way {
                    guard: self.guard(way.guard),
                    next: self.step(way.next),
                    number: way.number,
                };
                model::Step::Fork(fork, ways.iter().map(way).collect())
            }
        }
    }

    /// How many guards and steps have been asked for. While that stays the same, so does the model.
    pub fn size(&self) -> usize {
        self.guards.len() + self.steps.len()
    }

    /// The model, with every guard and step that has been asked for.
    pub fn model(&mut self) -> Model {
        let (machine, mut tables) = (self.machine, FxHashMap::default());
        while let Some(step) = self.promised.pop() {
            let (id, made) = (self.step(step), self.make(&machine.steps[step.index()], &mut tables));
            self.steps[id] = made;
        }
        Model {
            heroes: machine.at.len(),
            rooms: machine.at[0].len(),
            variables: self.variables.clone(),
            guards: self.guards.iter().cloned().collect(),
            steps: self.steps.clone(),
            actions: self.actions.clone(),
        }
    }

    pub fn position(&mut self, position: &Position) -> model::Position {
        let mut state = vec![0; self.variables.len()];
        for (kept, &value) in self.kept.iter().zip(&position.state) {
            match kept {
                Kept::As(variable, ranks) => state[*variable] = ranks[value as usize],
                Kept::Presence { hero, room, values } if values[value as usize] => state[room_of(*hero)] = *room,
                Kept::Presence { .. } => {}
            }
        }
        model::Position { step: self.step(position.step), state: state.into() }
    }
}

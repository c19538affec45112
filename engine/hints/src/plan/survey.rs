//! What is worked out once about a model's actions: which walk, which switch, and what each may write.

use rustc_hash::FxHashMap;

use crate::model::{ACTIVE, ActionId, Fork, Kind, Model, REST, Role, Step, StepId, VariableId, room_of};

/// An action that may take a hero to another room.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub action: ActionId,
    pub to: usize,
}

pub(super) struct Survey {
    /// By action: it does what its kind says, or takes its hero to another room, and nothing else comes of it.
    pub is_plain: Vec<bool>,
    /// By action: it is a deed that may set a timer going.
    pub starts_clock: Vec<bool>,
    /// By action: the variables that it may write.
    pub writes: Vec<Vec<VariableId>>,
    /// By variable: the actions that may write it.
    pub writers: Vec<Vec<ActionId>>,
    /// By variable: the plain gifts that may write it.
    pub gifts: Vec<Vec<ActionId>>,
    /// By variable: the scripts whose timers may write it.
    pub clocks: Vec<Vec<usize>>,
    /// By hero and room.
    pub exits: Vec<Vec<Vec<Exit>>>,
    /// By hero.
    pub switches: Vec<Vec<ActionId>>,
    /// By hero: the waits and the plain strolls.
    pub pastimes: Vec<Vec<ActionId>>,
    /// By action: the next of a ring of actions by which different heroes do the same.
    twin: Vec<ActionId>,
}

/// What may come of a step.
#[derive(Default)]
struct Effects {
    writes: Vec<VariableId>,
    /// A variable for a hero's room, and a room that it is set to.
    arrivals: Vec<(VariableId, u32)>,
    /// There may be a menu or an ending.
    is_eventful: bool,
}

fn effects(model: &Model, root: StepId, seen_from: &mut [StepId]) -> Effects {
    let (mut effects, mut open) = (Effects::default(), vec![root]);
    while let Some(id) = open.pop() {
        if std::mem::replace(&mut seen_from[id], root) == root {
            continue;
        }
        let step = &model.steps[id];
        match *step {
            Step::Stop => effects.is_eventful |= id != REST,
            Step::Fork(fork, _) => effects.is_eventful |= fork == Fork::Menu,
            Step::Set(variable, room, _) if (1..=model.heroes).contains(&variable) => {
                effects.arrivals.push((variable, room));
            }
            Step::Mark(_) | Step::Set(..) | Step::Change(..) => {}
        }
        effects.writes.extend(step.written());
        open.extend(step.successors());
    }
    effects.writes.sort_unstable();
    effects.writes.dedup();
    effects
}

impl Survey {
    pub fn new(model: &Model) -> Self {
        let (variables, actions) = (model.variables.len(), model.actions.len());
        let mut survey = Self {
            is_plain: Vec::with_capacity(actions),
            starts_clock: vec![false; actions],
            writes: Vec::with_capacity(actions),
            writers: vec![Vec::new(); variables],
            gifts: vec![Vec::new(); variables],
            clocks: vec![Vec::new(); variables],
            exits: vec![vec![Vec::new(); model.rooms]; model.heroes],
            switches: vec![Vec::new(); model.heroes],
            pastimes: vec![Vec::new(); model.heroes],
            twin: (0..actions).collect(),
        };
        let (mut known, mut seen_from) = (FxHashMap::default(), vec![StepId::MAX; model.steps.len()]);
        let mut rings = FxHashMap::default();
        for (id, action) in model.actions.iter().enumerate() {
            let effects = known.entry(action.body).or_insert_with(|| effects(model, action.body, &mut seen_from));
            survey.add(model, id, effects);
            let story = effects.writes.iter().filter(|&&it| model.variables[it].role == Role::Story);
            let first = *rings.entry((action.input, model.rooms_of(id), Vec::from_iter(story.copied()))).or_insert(id);
            survey.twin.swap(first, id);
        }
        let mut is_timed = vec![false; variables];
        for wait in model.actions.iter().filter(|action| matches!(action.kind, Kind::Wait(_))) {
            for &need in &wait.needs {
                model.reads(need, &mut |variable| is_timed[variable] = variable > model.heroes);
            }
        }
        for (id, action) in model.actions.iter().enumerate() {
            survey.starts_clock[id] =
                action.kind == Kind::Deed && !survey.is_plain[id] && survey.writes[id].iter().any(|&it| is_timed[it]);
        }
        survey
    }

    fn add(&mut self, model: &Model, id: ActionId, effects: &Effects) {
        let (action, own_room) = (&model.actions[id], room_of(model.actions[id].hero));
        let is_expected = |&variable: &VariableId| match (model.variables[variable].role, action.kind) {
            (Role::Floor | Role::Bookkeeping, _) | (Role::Bag(_), Kind::Give) => true,
            (_, Kind::Deed) => variable == own_room,
            (_, Kind::Switch(_)) => variable == ACTIVE,
            (_, Kind::Give | Kind::Stroll | Kind::Wait(_)) => false,
        };
        let is_plain = !effects.is_eventful
            && effects.writes.iter().all(is_expected)
            && (action.kind != Kind::Deed || effects.writes.contains(&own_room));
        for &variable in &effects.writes {
            self.writers[variable].push(id);
            match action.kind {
                Kind::Give if is_plain => self.gifts[variable].push(id),
                Kind::Wait(script) if !self.clocks[variable].contains(&script) => self.clocks[variable].push(script),
                _ => {}
            }
        }
        match action.kind {
            Kind::Switch(_) => self.switches[action.hero].push(id),
            Kind::Wait(_) => self.pastimes[action.hero].push(id),
            Kind::Stroll if is_plain => self.pastimes[action.hero].push(id),
            Kind::Deed | Kind::Stroll => {
                for &(_, to) in effects.arrivals.iter().filter(|arrival| arrival.0 == own_room) {
                    for from in model.rooms_of(id).iter().filter(|&from| from != to) {
                        self.exits[action.hero][from as usize].push(Exit { action: id, to: to as usize });
                    }
                }
            }
            Kind::Give => {}
        }
        self.is_plain.push(is_plain);
        self.writes.push(effects.writes.clone());
    }

    /// Whether it only changes where a hero is, or who is active.
    pub fn is_routine(&self, model: &Model, action: ActionId) -> bool {
        self.is_plain[action] && matches!(model.actions[action].kind, Kind::Deed | Kind::Switch(_))
    }

    /// The other actions with the same input, rooms and bearing on the story.
    pub fn twins(&self, action: ActionId) -> impl Iterator<Item = ActionId> {
        std::iter::successors(Some(self.twin[action]), |&it| Some(self.twin[it])).take_while(move |&it| it != action)
    }
}

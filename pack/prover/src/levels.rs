//! Which variables share a level of the diagrams.
//!
//! Where a hero can walk from one room to another and back at any time, with nothing else coming of it, and nothing asks
//! which of the two they are in, it makes no difference to what can still happen. Such rooms count as one, which with
//! several heroes divides the states by far more than it divides the rooms. The heroes of a [`Party`] share far more.

use wayfare_format::{HeroId, RoomId};

use super::graph::{Fork, Graph, Interned, TICK};
use super::machine::{Guard, Machine, Step, StepId};
use super::party::{Party, presence};

pub(crate) struct Levels {
    /// By variable.
    pub of: Vec<usize>,
    /// By level.
    pub members: Vec<Vec<usize>>,
    /// The variable for the active hero, if the player can always switch and nothing else comes of it. Any hero's event
    /// can then follow any other's.
    pub free_switch: Option<usize>,
    pub party: Party,
    /// By level: the members that its value is the sum of, and its greatest value. The first hero's place stands for a
    /// party's, and nothing for that of one that ranges.
    terms: Vec<(Vec<usize>, u32)>,
}

fn variable_at(machine: &Machine, hero: HeroId, room: RoomId) -> Option<usize> {
    match machine.guards[machine.at[hero.index()][room.index()].0.index()] {
        Guard::Among(variable, _) => Some(variable),
        _ => None,
    }
}

/// The variables that some guard tells apart. An event that only needs another hero in its room does not: they can come.
fn pinned(machine: &Machine) -> Vec<bool> {
    // The one room whose events begin with a step, unless it is also got to in another way.
    let mut rooms = vec![None; machine.steps.len()];
    for event in &machine.events {
        let room = &mut rooms[event.next.index()];
        *room = Some(Some(event.room).filter(|_| room.is_none_or(|known| known == Some(event.room))));
    }
    for step in machine.steps.iter().flat_map(Step::successors).chain([machine.start]) {
        rooms[step.index()] = None;
    }

    let mut asked = machine.invariants.clone();
    for (step, room) in machine.steps.iter().zip(rooms) {
        match (step, room.flatten()) {
            (Step::Fork(Fork::Test, ways), Some(room)) if ways.len() == 2 && ways[1].next == StepId::REST => {
                let needs = match &machine.guards[ways[0].guard.index()] {
                    Guard::All(parts) => parts.clone(),
                    _ => vec![ways[0].guard],
                };
                asked.extend(needs.into_iter().filter(|&need| machine.at.iter().all(|at| at[room.index()].0 != need)));
            }
            (Step::Fork(_, ways), _) => asked.extend(ways.iter().map(|way| way.guard)),
            _ => {}
        }
    }
    let (mut pinned, mut seen) = (vec![false; machine.variables.len()], vec![false; machine.guards.len()]);
    while let Some(guard) = asked.pop() {
        match &machine.guards[guard.index()] {
            _ if std::mem::replace(&mut seen[guard.index()], true) => {}
            Guard::Among(variable, _) => pinned[*variable] = true,
            Guard::All(parts) | Guard::Any(parts) => asked.extend(parts),
        }
    }
    pinned
}

/// The variables of the room left and the room entered, for each event that does nothing else.
fn plain_walks(machine: &Machine) -> Vec<(usize, usize)> {
    let past_notes = |mut step: StepId| {
        while let Step::Note(_, next) = machine.steps[step.index()] {
            step = next;
        }
        step
    };
    let write = |step, value| match &machine.steps[past_notes(step).index()] {
        Step::Write(variable, table, next) if machine.is_room(*variable) && table[0] == value => {
            Some((*variable, *next))
        }
        _ => None,
    };
    let walks = machine.events.iter().filter_map(|event| {
        let (from, next) = write(event.next, 0)?;
        let (to, next) = write(next, 1)?;
        (past_notes(next) == StepId::REST && variable_at(machine, event.hero, event.room) == Some(from))
            .then_some((from, to))
    });
    walks.collect()
}

/// For each room, the first of those that it is likely to share a level with.
pub(crate) fn zones(machine: &Machine) -> Vec<usize> {
    let room = |variable| presence(machine, variable).map(|(_, room)| room.index());
    let walks = if machine.switches_freely() { plain_walks(machine) } else { Vec::new() };
    machine.zones_by(&walks.into_iter().filter_map(|(from, to)| room(from).zip(room(to))).collect())
}

impl Levels {
    pub fn of(machine: &Machine, party: Party) -> Self {
        let count = machine.variables.len();
        // A brief wait may interrupt only one hero or in one room, and no guard would show it.
        let is_free = machine.switches_freely() && machine.interruptions.iter().all(|timer| timer.1 == TICK);
        let groups = party.zones.iter().map(Vec::as_slice).chain(party.pools());
        let mut pairs: Vec<_> = groups.flat_map(|group| group.iter().map(|&other| (group[0], other))).collect();
        if is_free && !party.is_together() {
            let (pinned, mut walks) = (pinned(machine), plain_walks(machine));
            walks.sort_unstable();
            let is_idle = |&&(a, b): &&(usize, usize)| !pinned[a] && !pinned[b] && walks.binary_search(&(b, a)).is_ok();
            pairs.extend(walks.iter().filter(is_idle));
        }
        // Each variable points to an earlier one of its level, or to itself.
        let mut earlier = (0..count).collect::<Vec<_>>();
        let first = |earlier: &[usize], variable| {
            std::iter::successors(Some(variable), |&it: &usize| (earlier[it] != it).then_some(earlier[it]))
                .last()
                .unwrap_or(variable)
        };
        for (a, b) in pairs {
            let (a, b) = (first(&earlier, a), first(&earlier, b));
            earlier[a.max(b)] = a.min(b);
        }
        let (mut of, mut members) = (Vec::new(), Vec::<Vec<usize>>::new());
        for variable in 0..count {
            of.push(if earlier[variable] == variable { members.len() } else { of[earlier[variable]] });
            members.resize(members.len().max(of[variable] + 1), Vec::new());
            members[of[variable]].push(variable);
        }
        let free_switch = machine.variables.iter().position(|variable| is_free && variable.cell == Graph::ACTIVE);
        let counts = |variable: usize| match presence(machine, variable) {
            Some((hero, _)) if party.is_together() => hero.index() == 0 && !party.ranges(),
            _ => true,
        };
        let terms = |members: &Vec<usize>| {
            let most = machine.variables[members[0]].domain.size() - 1;
            (members.iter().copied().filter(|&member| counts(member)).collect(), most)
        };
        Self { of, terms: members.iter().map(terms).collect(), members, free_switch, party }
    }

    /// For two machines over the same variables, with no party: rooms share a level only if they may in both.
    pub fn of_both(first: &Machine, second: &Machine) -> Self {
        let [one, other] = [first, second].map(|machine| Self::of(machine, Party::default()));
        let mut pairs = Interned::default();
        let of: Vec<_> = one.of.iter().zip(&other.of).map(|pair| pairs.insert_full(pair).0).collect();
        let mut members = vec![Vec::new(); pairs.len()];
        for (variable, &level) in of.iter().enumerate() {
            members[level].push(variable);
        }
        let terms = members.iter().map(|it| (it.clone(), first.variables[it[0]].domain.size() - 1)).collect();
        Self { of, members, free_switch: one.free_switch.and(other.free_switch), party: Party::default(), terms }
    }

    /// The variables that a level's value is the sum of.
    pub fn terms(&self, level: usize) -> &[usize] {
        &self.terms[level].0
    }

    /// A state as the diagrams have it. A party that ranges has been everywhere that it can go.
    pub fn project(&self, machine: &Machine, state: &[u32]) -> impl Iterator<Item = u32> {
        let range = self.party.rooms_in_range(machine, state);
        self.terms.iter().zip(&self.members).map(move |((terms, most), members)| match &range {
            Some(range) if terms.is_empty() => {
                presence(machine, members[0]).is_some_and(|(_, room)| range[room.index()]).into()
            }
            _ => terms.iter().map(|&variable| state[variable]).sum::<u32>().min(*most),
        })
    }

    /// Whether only walks and switches that make no difference lie between two states.
    pub fn are_alike(&self, machine: &Machine, a: &[u32], b: &[u32]) -> bool {
        let active = self.free_switch.map(|variable| self.of[variable]);
        self.project(machine, a)
            .zip(self.project(machine, b))
            .enumerate()
            .all(|(level, (a, b))| a == b || Some(level) == active)
    }
}

//! A command for a migration that may mend some of the failing saves. Only another proof tells whether it does.
//!
//! It takes the failing save that has got least far, and changes it into the nearest state that a new game can be in. Its
//! condition is as much of that save as it takes to leave the sound saves alone.

use wayfare_format::{RoomId, Value};

use super::analysis::{Inquiry, Start};
use super::terms::{Terms, joined, quoted};
use crate::budget::Spent;
use crate::diagram::{Relation, Set};
use crate::domain::Domain;
use crate::facts::StateVar;
use crate::symbolic::Symbolic;

/// A level of the diagrams, and the new release's variable if one that matters has the level to itself.
struct Level<'a> {
    var: Option<StateVar>,
    domain: &'a Domain,
}

impl Level<'_> {
    fn condition(&self, terms: Terms, value: u32) -> Option<String> {
        let is_true = |index: &u32| self.domain.example(*index).is_true();
        let is_switch = (0..self.domain.size()).filter(is_true).count() == 1;
        terms.condition(self.var?, self.domain.example(value), is_switch, self.domain.width(value) != Some(0))
    }

    fn commands(&self, terms: Terms, from: u32, to: u32) -> Option<String> {
        terms.commands(self.var?, self.domain.example(from), self.domain.example(to))
    }

    /// Giving is better than taking away, and either than what no command can do.
    fn cost(&self, terms: Terms, from: u32, to: u32) -> u64 {
        match (self.var, self.commands(terms, from, to)) {
            _ if from == to => 0,
            (Some(StateVar::Script(_)), commands) => 20 + 10 * u64::from(commands.is_none()),
            (_, None) => 50,
            (_, Some(_)) if self.domain.example(to).is_true() => 2,
            (_, Some(_)) => 5,
        }
    }
}

struct Adviser<'s, 'a, 'b> {
    symbolic: &'s mut Symbolic<'a, 'b>,
    levels: Vec<Level<'a>>,
    terms: Terms<'a>,
}

pub(super) fn advise<'a, 'b>(
    inquiry: Inquiry<'a, 'b>,
    symbolic: &mut Symbolic<'a, 'b>,
    starts: &[Start],
    fresh: Set,
) -> Spent<Option<String>> {
    let (model, machine, story) = (inquiry.model, &inquiry.machines.new, inquiry.new.story);
    let is_stuck = starts.iter().any(|start| !start.stuck.is_empty());
    let bad = |start: &Start| if is_stuck { start.stuck } else { start.failing };
    let progress = |_, value| u64::from(value > 0);
    let earliest = starts
        .iter()
        .enumerate()
        .filter_map(|(kind, it)| Some((kind, symbolic.diagrams.cheapest(bad(it), &progress)?)));
    let earliest =
        earliest.min_by_key(|(kind, state)| (*kind >= model.saves.at_rest, state.iter().filter(|&&it| it > 0).count()));
    let Some((kind, state)) = earliest else { return Ok(None) };
    let hero = model.saves.kinds[kind].hero;
    let later = model.union.new.heroes.iter().position(|&it| it == hero).unwrap_or(0);
    let terms = Terms { story, graph: &model.new, hero: wayfare_format::HeroId::new(later) };
    let level = |members: &Vec<usize>| {
        let variable = &machine.variables[members[0]];
        let own = model.union.new.cell_of(variable.cell).filter(|_| model.matters[variable.cell.index()]);
        Level { var: own.map(|cell| model.new.cells[cell.index()]), domain: &variable.domain }
    };
    let mut adviser = Adviser { levels: symbolic.levels.members.iter().map(level).collect(), symbolic, terms };

    let cost = |level: usize, value| adviser.levels[level].cost(terms, state[level], value);
    let Some(goal) = adviser.symbolic.diagrams.cheapest(fresh, &cost) else { return Ok(None) };
    let changes = (0..state.len()).filter(|&level| state[level] != goal[level]);
    let changes = changes.filter_map(|it| Some((it, adviser.levels[it].commands(terms, state[it], goal[it])?)));
    let (changed, commands): (Vec<_>, Vec<_>) = changes.unzip();
    if changed.is_empty() {
        return Ok(None);
    }
    let mut loaded = Set::EMPTY;
    for start in starts {
        loaded = adviser.symbolic.diagrams.union(loaded, start.loaded)?;
    }
    for &level in &changed {
        if let Some(scaling) = adviser.scaling(level, [state[level], goal[level]], [loaded, fresh])? {
            return Ok(Some(scaling));
        }
    }

    // By the new release's room: the failing saves, and the sound ones that a condition can tell from them.
    let mut rooms = vec![[Set::EMPTY; 2]; story.rooms.len()];
    let room_of = |kind: usize| model.union.new.rooms.iter().position(|&it| it == model.saves.kinds[kind].room);
    let is_alike =
        |other: usize| model.saves.kinds[other].hero == hero && (other < model.saves.at_rest || other == kind);
    for (other, start) in starts.iter().enumerate().filter(|it| is_alike(it.0)) {
        let (sets, sound) = (
            &mut rooms[room_of(other).unwrap_or(story.start.room.index())],
            adviser.symbolic.diagrams.without(start.loaded, start.failing)?,
        );
        for (all, more) in sets.iter_mut().zip([start.failing, sound]) {
            let more = adviser.as_conditions_see(more, &state)?;
            *all = adviser.symbolic.diagrams.union(*all, more)?;
        }
    }
    let (improved, mut sound) = (adviser.improved(fresh, &changed, [&state, &goal])?, Set::EMPTY);
    for sets in &mut rooms {
        let need_no_sparing = adviser.symbolic.diagrams.union(sets[0], improved)?;
        sets[1] = adviser.symbolic.diagrams.without(sets[1], need_no_sparing)?;
        sound = adviser.symbolic.diagrams.union(sound, sets[1])?;
    }
    let mut kept: Vec<_> =
        (0..state.len()).filter(|&it| adviser.levels[it].condition(terms, state[it]).is_some()).collect();
    let needs_room = adviser.meets(sound, &kept, &state)?;
    let spared = if needs_room { rooms[room_of(kind).unwrap_or(story.start.room.index())][1] } else { sound };
    let mut optional: Vec<_> = kept.iter().copied().filter(|level| !changed.contains(level)).collect();
    optional.sort_by_key(|&level| adviser.levels[level].domain.example(state[level]).is_true());
    for level in optional {
        let fewer: Vec<_> = kept.iter().copied().filter(|&it| it != level).collect();
        if !adviser.meets(spared, &fewer, &state)? {
            kept = fewer;
        }
    }
    kept.sort_by_key(|level| changed.contains(level));
    let mut parts: Vec<_> = kept.iter().filter_map(|&it| adviser.levels[it].condition(terms, state[it])).collect();
    if needs_room {
        let mut ids = Vec::new();
        for (room, &[failing, sound]) in rooms.iter().enumerate() {
            if adviser.meets(failing, &kept, &state)? && !adviser.meets(sound, &kept, &state)? {
                ids.push(format!("{{ room: {} }}", quoted(inquiry.new.room(RoomId::new(room)))));
            }
        }
        parts.insert(0, joined("any", &ids));
    }
    let commands = commands.join(", ");
    Ok(Some(if parts.is_empty() {
        commands
    } else {
        format!("{{ if: {}, then: [{commands}] }}", joined("all", &parts))
    }))
}

impl Adviser<'_, '_, '_> {
    /// With 0 at each level that no condition can ask about.
    fn as_conditions_see(&mut self, states: Set, example: &[u32]) -> Spent<Set> {
        let mut forgets = Relation::SAME;
        for (index, level) in self.levels.iter().enumerate().rev() {
            if level.condition(self.terms, example[index]).is_none() {
                let edges = (0..level.domain.size()).map(|value| (value, 0, forgets)).collect();
                forgets = self.symbolic.diagrams.relation(index, edges)?;
            }
        }
        self.symbolic.diagrams.image(states, forgets, Set::ALL)
    }

    /// As conditions see them: the states that no new game is in, and that the change turns into ones that it can be in.
    fn improved(&mut self, fresh: Set, changed: &[usize], [from, to]: [&[u32]; 2]) -> Spent<Set> {
        let (fresh, mut change) = (self.as_conditions_see(fresh, from)?, Relation::SAME);
        for &level in changed.iter().rev() {
            if self.levels[level].condition(self.terms, from[level]).is_some() {
                change = self.symbolic.diagrams.relation(level, vec![(from[level], to[level], change)])?;
            }
        }
        let changeable = self.symbolic.diagrams.before(fresh, change, Set::ALL)?;
        self.symbolic.diagrams.without(changeable, fresh)
    }

    /// Whether one of the states agrees with `example` at all these levels.
    fn meets(&mut self, states: Set, levels: &[usize], example: &[u32]) -> Spent<bool> {
        let mut agrees = Relation::SAME;
        for &level in levels.iter().collect::<std::collections::BTreeSet<_>>().into_iter().rev() {
            agrees = self.symbolic.diagrams.relation(level, vec![(example[level], example[level], agrees)])?;
        }
        self.symbolic.diagrams.leads(states, agrees, Set::ALL)
    }

    /// Multiplies a counter, if that turns each of the several numbers in the saves into one that a new game can have,
    /// and a new game has none of them as it is.
    fn scaling(&mut self, level: usize, values: [u32; 2], sets: [Set; 2]) -> Spent<Option<String>> {
        let Level { var, domain } = self.levels[level];
        let (Some(flag), [Value::Int(from @ 1..), Value::Int(to)]) =
            (var.and_then(|it| self.terms.flag(it)), values.map(|it| domain.example(it)))
        else {
            return Ok(None);
        };
        let mut numbers = Vec::new();
        for set in sets {
            let held = self.symbolic.diagrams.values(set)?.swap_remove(level);
            let held = (0..).zip(held).filter(|it| it.1).map(|it| domain.example(it.0)).filter(|it| it.is_true());
            numbers.push(held.map(Value::number).collect::<Vec<_>>());
        }
        let (factor, is_plain) = (to / from, flag.chars().all(|it| it.is_ascii_alphanumeric() || it == '_'));
        let scales = |old: &Option<i64>| {
            numbers[1].contains(&old.and_then(|it| it.checked_mul(factor))) && !numbers[1].contains(old)
        };
        let fits = is_plain && factor > 1 && numbers[0].len() > 1 && numbers[0].iter().all(scales);
        Ok(fits.then(|| format!("{{ set: ['{flag}', {{ expr: '{flag} * {factor}' }}] }}")))
    }
}

//! A guess at the values that each flag can hold, for the flags that expressions read.
//!
//! Every assignment is taken to be able to run at any time, so a flag's values may go on for ever where a condition keeps
//! the real ones few. Each list is therefore cut off, with the values nearest to the start first. No verdict rests on the
//! guess: a write of a value that is not on the list is a limit of the proof, and if it can be reached the lists are made
//! longer.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use wayfare_engine::probe::{Change, Datum, operate};
use wayfare_format::{Effect, Expr, Flag, Op, Operator, Story, Term, Value};

use super::graph::Interned;

/// In how many ways the dice of one expression may fall, and how many of an item one may count.
pub(crate) const MOST_CASES: u64 = 2000;
/// How many values may be combined in all.
const MOST_WORK: usize = 3_000_000;

/// How the values of one set follow from those of others.
#[derive(Clone, Copy)]
enum Flow {
    Copy,
    Change(Change),
    Unary(Operator),
    /// With the other operand's set, and whether that is the second.
    Binary(Operator, usize, bool),
}

#[derive(Default)]
struct Set {
    values: Interned<Datum>,
    /// How many of them have been passed on.
    done: usize,
    /// Each with the set that it leads to.
    flows: Vec<(Flow, usize)>,
    most: usize,
}

pub(crate) struct Ranges {
    sets: Vec<Set>,
    /// By [`Flag::family`].
    of_flag: FxHashMap<Flag, usize>,
    open: VecDeque<usize>,
    most: usize,
    /// Some list was cut off.
    pub is_cut: bool,
}

impl Ranges {
    /// With at most `most` values for a flag. `typed` has what each question can be answered with.
    pub fn guess(story: &Story, typed: impl IntoIterator<Item = (Flag, Datum)>, most: usize) -> Self {
        let mut ranges =
            Self { sets: Vec::new(), of_flag: FxHashMap::default(), open: VecDeque::new(), most, is_cut: false };
        for (flag, datum) in story.given_values().into_iter().map(|(flag, it)| (flag, it.into())).chain(typed) {
            let set = ranges.flag(story, flag);
            ranges.sets[set].most += 1;
            ranges.add(story, set, datum);
        }
        for op in story.ops() {
            if let Op::Effect(Effect::Inc { flag, by, wrap }) = *op {
                let set = ranges.flag(story, flag);
                ranges.sets[set].flows.push((Flow::Change(Change::of_inc(by, wrap)), set));
            } else if let Op::Effect(Effect::Assign(flag, expr)) = op {
                let (result, target) = (ranges.expression(story, expr), ranges.flag(story, *flag));
                if let Some(result) = result {
                    ranges.sets[result].flows.push((Flow::Copy, target));
                }
            }
        }
        ranges.spread(story);
        ranges
    }

    pub fn of(&self, flag: Flag) -> Vec<Datum> {
        let values = self.of_flag.get(&flag.family()).map(|&set| self.sets[set].values.iter().cloned().collect());
        values.unwrap_or_else(|| vec![Value::Int(0).into()])
    }

    fn set(&mut self, story: &Story, most: usize, values: impl IntoIterator<Item = Value>) -> usize {
        self.sets.push(Set { most, ..Set::default() });
        for value in values {
            self.add(story, self.sets.len() - 1, value.into());
        }
        self.sets.len() - 1
    }

    fn flag(&mut self, story: &Story, flag: Flag) -> usize {
        if let Some(&set) = self.of_flag.get(&flag.family()) {
            return set;
        }
        let values = match flag {
            Flag::Travel(which) => travel_values(story, which),
            _ => vec![Value::Int(0)],
        };
        let set = self.set(story, self.most + values.len(), values);
        self.of_flag.insert(flag.family(), set);
        set
    }

    /// Makes a set for each term, and answers the last.
    fn expression(&mut self, story: &Story, expr: &Expr) -> Option<usize> {
        // A part may have more values than the whole, as before a remainder.
        let most = (self.most * 8).max(MOST_CASES as usize + 1);
        let up_to = |last: u32| (0..=u64::from(last).min(MOST_CASES) as i64).map(Value::Int);
        let leaf = |ranges: &mut Self, term: &Term| match *term {
            Term::Value(value) => ranges.set(story, most, [value]),
            Term::Flag(flag) => ranges.flag(story, flag),
            Term::Holds(_) | Term::Apply(_) => ranges.set(story, most, [false, true].map(Value::Bool)),
            Term::Count(item) => ranges.set(story, most, up_to(story[item].stack)),
            Term::Die(sides) => ranges.set(story, most, up_to(sides.saturating_sub(1))),
        };
        expr.fold(self, leaf, |ranges, operator, first, second| {
            let result = ranges.set(story, most, []);
            let flow = second.map_or(Flow::Unary(operator), |second| Flow::Binary(operator, second, true));
            ranges.sets[first].flows.push((flow, result));
            if let Some(second) = second {
                ranges.sets[second].flows.push((Flow::Binary(operator, first, false), result));
            }
            result
        })
    }

    fn add(&mut self, story: &Story, set: usize, datum: Datum) {
        let (datum, Set { values, most, .. }) = (named(story, datum), &mut self.sets[set]);
        if values.len() >= *most {
            self.is_cut |= !values.contains(&datum);
        } else if values.insert(datum) {
            self.open.push_back(set);
        }
    }

    fn spread(&mut self, story: &Story) {
        let mut work = 0;
        while let Some(set) = self.open.pop_front() {
            let datum = self.sets[set].values[self.sets[set].done].clone();
            self.sets[set].done += 1;
            for (flow, to) in self.sets[set].flows.clone() {
                let outcomes = self.outcomes(story, flow, &datum);
                work += outcomes.len();
                for outcome in outcomes {
                    self.add(story, to, outcome);
                }
            }
            if work > MOST_WORK {
                return self.is_cut = true;
            }
        }
    }

    fn outcomes(&self, story: &Story, flow: Flow, datum: &Datum) -> Vec<Datum> {
        let own = Ok(datum.clone());
        match flow {
            Flow::Copy => vec![datum.clone()],
            Flow::Change(change) => vec![change.apply(datum.value(story)).into()],
            Flow::Unary(operator) => Vec::from_iter(operate(story, operator, &own, None)),
            Flow::Binary(operator, other, is_first) => {
                let others = self.sets[other].values.iter().take(self.sets[other].done).map(|it| Ok(it.clone()));
                let pairs = others.map(|other| if is_first { (own.clone(), other) } else { (other, own.clone()) });
                let mut outcomes: Vec<_> = pairs.flat_map(|(a, b)| operate(story, operator, &a, Some(&b))).collect();
                // The first operand may settle it, whatever becomes of the second.
                if is_first && matches!(operator, Operator::And | Operator::Or) {
                    outcomes.push(Value::Bool(datum.is_true()).into());
                }
                outcomes
            }
        }
    }
}

/// A text that the story has a name for, as that name.
pub(crate) fn named(story: &Story, datum: Datum) -> Datum {
    match datum.value(story) {
        Value::MADE_TEXT => datum,
        value => value.into(),
    }
}

/// Every value of a `travel.*` flag, but for the seconds of a trip that is longer than [`MOST_CASES`].
pub(crate) fn travel_values(story: &Story, which: wayfare_format::TravelFlag) -> Vec<Value> {
    use wayfare_format::TravelFlag::*;
    let destinations = story.travel.destinations.iter();
    let names: Interned<_> = match which {
        Open => return vec![Value::Bool(false), Value::Bool(true)],
        Left => return (0..=longest_trip(story).min(MOST_CASES) as i64).map(Value::Int).collect(),
        Trip => destinations.map(|it| it.id).chain([Default::default()]).collect(),
        World => {
            let declared = story.rooms.iter().filter_map(|room| room.world);
            destinations.map(|it| it.world).chain(declared).chain([Default::default()]).collect()
        }
    };
    names.into_iter().map(Value::Text).collect()
}

/// In whole seconds.
pub(crate) fn longest_trip(story: &Story) -> u64 {
    let set = story.travel.hooks.iter().filter_map(|hook| hook.set_duration);
    story.travel.destinations.iter().map(|it| it.duration).chain(set).max().unwrap_or(0).div_ceil(1000).into()
}

//! The values that a cell is told apart by.
//!
//! A cell that is only set needs a value for each way that it can answer its tests. A counter is followed exactly within
//! a window, and beyond it known only by which of the constants that it is compared with it lies between. That loses
//! nothing for one that only grows.

use wayfare_format::Value;

use super::graph::{Change, Interned, Test};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Class {
    One(Value),
    /// Some number from the first to the last.
    Between(i64, i64),
}

impl Class {
    fn least(self) -> Option<i64> {
        match self {
            Self::One(value) => value.number(),
            Self::Between(first, _) => Some(first),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Domain {
    /// The first is the initial value's.
    classes: Interned<Class>,
    tests: Interned<Test>,
    /// For a cell that is only set: how each class answers the tests.
    answers: Interned<Vec<bool>>,
    /// None for a cell that is only set.
    window: Option<Window>,
}

#[derive(Clone)]
struct Window {
    least: i64,
    most: i64,
    /// Every number that the cell can hold is a multiple of this.
    unit: i64,
    /// The first number of each class outside the window, sorted.
    cuts: Vec<i64>,
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Window {
    /// Each step of `width` makes the window eight times as wide.
    fn new(initial: Value, changes: &[Change], tests: &[Test], width: u32) -> Self {
        let scale = 8_i64.pow(width);
        let start = initial.number().unwrap_or(0);
        let (mut constants, mut steps, mut held) = (vec![0, start], Vec::new(), vec![start]);
        for test in tests {
            constants.extend(match *test {
                Test::True => None,
                Test::Equals(value) | Test::Exactly(value) => value.number(),
                Test::AtLeast(number) | Test::Below(number) => Some(number),
            });
        }
        let grows = |change: &Change| !matches!(change, Change::Add(..0) | Change::Fill { by: ..0, .. });
        let mut ends = Vec::new();
        for change in changes {
            match *change {
                Change::Set(value) => held.extend(value.number()),
                Change::Add(by) => steps.push(by),
                Change::Wrap { by, least, most } => {
                    steps.extend([by, -1, 1]);
                    constants.extend([least, most]);
                }
                Change::Fill { by, most } => {
                    steps.push(by);
                    held.push(most);
                    ends.extend((most <= 128 * scale && !changes.iter().all(grows)).then_some(most));
                }
            }
        }
        let unit = steps.iter().chain(&held).fold(0, |unit, number| gcd(unit, number.unsigned_abs()));
        let unit = i64::try_from(unit).unwrap_or(1).max(1);
        let turns = steps.iter().any(|&by| by < 0) && steps.iter().any(|&by| by > 0);
        let stride = steps.iter().map(|by| by.saturating_abs()).max().unwrap_or(0);
        // Counting towards the constants from a far value that was set needs the numbers on the way too.
        let (rises, falls) = (steps.iter().any(|&by| by > 0), steps.iter().any(|&by| by < 0));
        let is_set = |number: &&i64| changes.contains(&Change::Set(Value::Int(**number)));
        ends.extend(held.iter().filter(is_set).filter(|&&number| if number < 0 { rises } else { falls }));
        let margin = if turns { stride.saturating_mul(8 * scale) } else { 0 };
        let span = unit.saturating_mul(2048 * scale);
        let marks = || constants.iter().chain(&ends).copied();
        let least = marks().min().unwrap_or(0).saturating_sub(margin).max(start.saturating_sub(span));
        let most = marks().max().unwrap_or(0).saturating_add(margin).min(start.saturating_add(span));
        let mut cuts = constants.iter().flat_map(|&number| [number, number.saturating_add(1)]).collect::<Vec<_>>();
        cuts.extend([i64::MIN, least, most.saturating_add(1)]);
        cuts.sort_unstable();
        cuts.dedup();
        Self { least, most, unit, cuts }
    }

    /// The numbers that share a class with this one.
    fn around(&self, number: i64) -> (i64, i64) {
        if (self.least..=self.most).contains(&number) {
            return (number, number);
        }
        let after = self.cuts.partition_point(|&cut| cut <= number);
        (self.cuts[after - 1], self.cuts.get(after).map_or(i64::MAX, |next| next - 1))
    }

    fn class(&self, value: Value) -> Class {
        let Value::Int(number) = value else { return Class::One(value) };
        match self.around(number) {
            (first, last) if first == last => Class::One(value),
            (first, last) => Class::Between(first, last),
        }
    }

    fn after(&self, class: Class, change: Change) -> Vec<Class> {
        let (first, last) = match class {
            Class::One(value) => (value.number().unwrap_or(0), value.number().unwrap_or(0)),
            Class::Between(first, last) => (first, last),
        };
        let (mut number, last) = match change {
            Change::Set(value) => return vec![self.class(value)],
            Change::Add(by) => (first.saturating_add(by), last.saturating_add(by)),
            Change::Fill { by, most } => {
                (first.max(0).saturating_add(by).clamp(0, most), last.min(most).saturating_add(by).clamp(0, most))
            }
            Change::Wrap { least, most, .. } if first != last => (least, most),
            Change::Wrap { .. } => {
                let wrapped = change.apply(Value::Int(first)).number().unwrap_or(first);
                (wrapped, wrapped)
            }
        };
        let mut classes = Vec::new();
        loop {
            // Steps over the numbers that the cell cannot hold.
            number = number.saturating_add((self.unit - number.rem_euclid(self.unit)) % self.unit);
            if number > last && !classes.is_empty() {
                return classes;
            }
            classes.push(self.class(Value::Int(number.min(last))));
            match self.around(number).1 {
                end if end >= last => return classes,
                end => number = end + 1,
            }
        }
    }
}

impl Domain {
    pub fn new(initial: Value, changes: &[Change], tests: &[Test], width: u32) -> Self {
        let counts = changes.iter().any(|change| !matches!(change, Change::Set(_)));
        let window = counts.then(|| Window::new(initial, changes, tests, width));
        let tests = tests.iter().copied().collect();
        let mut domain = Self { classes: Interned::default(), tests, answers: Interned::default(), window };
        let given =
            changes.iter().filter_map(|change| if let Change::Set(value) = change { Some(*value) } else { None });
        for value in std::iter::once(initial).chain(given) {
            domain.classes.insert(domain.class(value));
            domain.answers.insert(domain.answer(value));
        }
        let mut next = 0;
        while let Some(&class) = domain.classes.get_index(next).filter(|_| counts) {
            for &change in changes {
                let found = domain.classes_after(class, change);
                domain.classes.extend(found);
            }
            next += 1;
        }
        // So that the heroes' counts of one item have the same indexes.
        if counts {
            let first = domain.classes[0];
            domain.classes.sort_by_key(|&class| (class != first, class.least()));
        }
        domain
    }

    /// Of a cell that holds just these values, each told from the others.
    pub fn listed(values: &[Value]) -> Self {
        let classes = values.iter().copied().map(Class::One).collect();
        Self { classes, tests: Interned::default(), answers: Interned::default(), window: None }
    }

    fn answer(&self, value: Value) -> Vec<bool> {
        self.tests.iter().map(|test| test.passes(value)).collect()
    }

    fn class(&self, value: Value) -> Class {
        if let Some(window) = &self.window {
            let tells_booleans = self.tests.iter().any(|test| matches!(test, Test::Exactly(_)));
            return window.class(value.number().filter(|_| !tells_booleans).map_or(value, Value::Int));
        }
        self.answers.get_index_of(&self.answer(value)).map_or(Class::One(value), |index| self.classes[index])
    }

    fn classes_after(&self, class: Class, change: Change) -> Vec<Class> {
        match (change, &self.window) {
            (Change::Set(value), _) => vec![self.class(value)],
            (_, Some(window)) => window.after(class, change),
            (_, None) => vec![class],
        }
    }

    pub fn size(&self) -> u32 {
        self.classes.len() as u32
    }

    /// Whether it has just the whole numbers from 0 to below `size`, each at its own index.
    pub fn is_count_below(&self, size: u32) -> bool {
        self.classes.iter().copied().eq((0..size).map(|number| Class::One(Value::Int(number.into()))))
    }

    pub fn index(&self, value: Value) -> Option<u32> {
        // Most values stand for their own class, which spares running the tests.
        let own = self.classes.get_index_of(&Class::One(value));
        own.or_else(|| self.classes.get_index_of(&self.class(value))).map(|index| index as u32)
    }

    /// A value of the class.
    pub fn example(&self, index: u32) -> Value {
        match self.classes[index as usize] {
            Class::One(value) => value,
            Class::Between(first, last) => Value::Int(if last < 0 { last } else { first }),
        }
    }

    pub fn passes(&self, index: u32, test: Test) -> bool {
        test.passes(self.example(index))
    }

    /// From the first number of a class to its last; none if it has all the numbers beyond some bound.
    pub fn width(&self, index: u32) -> Option<u64> {
        match self.classes[index as usize] {
            Class::Between(i64::MIN, _) | Class::Between(_, i64::MAX) => None,
            Class::Between(first, last) => Some(first.abs_diff(last)),
            Class::One(_) => Some(0),
        }
    }

    /// More than one where the class is too coarse to tell.
    pub fn after(&self, index: u32, change: Change) -> Vec<u32> {
        let classes = self.classes_after(self.classes[index as usize], change);
        classes.iter().filter_map(|class| self.classes.get_index_of(class)).map(|index| index as u32).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_that_only_grows_is_exact_with_few_values() {
        let domain = Domain::new(Value::Int(0), &[Change::Add(1), Change::Add(2)], &[Test::AtLeast(3)], 0);
        assert_eq!(domain.size(), 5);
        assert!((0..5).all(|index| domain.after(index, Change::Add(2)).len() == 1));
    }

    #[test]
    fn every_real_value_stays_among_the_classes_that_the_changes_lead_to() {
        for seed in 0..500 {
            let mut dice = fastrand::Rng::with_seed(seed);
            let unit = [1, 1, 5, 1000][dice.usize(..4)];
            let mut change = || match dice.u8(..8) {
                0 => Change::Set(Value::Int(dice.i64(-40..40) * unit)),
                1 => Change::Wrap { by: dice.i64(-3..4), least: dice.i64(-3..1), most: dice.i64(1..6) },
                _ => Change::Add(dice.i64(-3..9) * unit),
            };
            let changes = [change(), change(), change()];
            let tests = [Test::AtLeast(dice.i64(-9..30)), Test::Equals(Value::Int(dice.i64(..9).max(-7))), Test::True];
            let domain = Domain::new(Value::Int(0), &changes, &tests, 0);
            let (mut number, mut index) = (0, 0);
            for _ in 0..200 {
                let change = changes[dice.usize(..3)];
                number = match change {
                    Change::Set(value) => value.number().unwrap(),
                    Change::Wrap { by, least, most } => least + (number + by - least).rem_euclid(most - least + 1),
                    Change::Add(by) | Change::Fill { by, .. } => number + by,
                };
                let real = domain.index(Value::Int(number)).unwrap();
                assert!(domain.after(index, change).contains(&real), "seed {seed}");
                assert!(tests.iter().all(|&test| domain.passes(real, test) == test.passes(Value::Int(number))));
                index = real;
            }
        }
    }
}

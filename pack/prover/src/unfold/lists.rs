//! The values that the proof lets a flag hold, and the answers that it tries: each worked out when first needed.

use std::rc::Rc;

use wayfare_engine::probe::Datum;
use wayfare_format::{Ask, Value, Wanted};

use super::Unfolding;
use crate::answers::questions;
use crate::graph::{Cell, Change, Interned, Node, Site};
use crate::ranges::Ranges;

/// What may be typed at a question, and what that puts in the flag; none where the answers are too many to follow.
pub(super) type Answers = Rc<[(String, Option<Datum>)]>;

impl Unfolding<'_> {
    pub fn ranges(&mut self) -> &Ranges {
        let (story, uses, most) = (self.story, self.uses, self.depth.values);
        self.ranges.get_or_insert_with(|| {
            let answers = |ask: &Ask| {
                let flag = ask.flag;
                uses.answers(story, ask, most).into_iter().flatten().map(move |(_, datum)| (flag, datum))
            };
            Ranges::guess(story, questions(story).flat_map(answers).chain(self.carried.values.iter().cloned()), most)
        })
    }

    /// Every value of a flag's cell, with its initial one first. From now on a write of any other is a limit.
    pub fn list(&mut self, cell: Cell) -> Rc<[Value]> {
        if let Some(list) = self.graph.lists.get(&cell) {
            return list.clone();
        }
        let flag = self.graph.cells[cell.index()].flag_family().expect("only flags are listed");
        let mut values = Interned::from_iter([self.graph.initial[cell.index()]]);
        for datum in self.ranges().of(flag) {
            values.insert(self.graph.value(self.story, datum));
        }
        self.graph.lists.entry(cell).or_insert(values.into_iter().collect()).clone()
    }

    /// A counter's classes are of whole numbers, so one that can hold a fraction has to be listed.
    pub fn list_fractional_counters(&mut self) {
        let is_a_fraction = |value: Value| matches!(value, Value::Fraction(_));
        let given = (0..).zip(&self.graph.initial).filter(|(_, value)| is_a_fraction(**value)).map(|it| Cell(it.0));
        let set = self.graph.nodes.iter().filter_map(|node| match *node {
            Node::Write(cell, Change::Set(value), _) if is_a_fraction(value) => Some(cell),
            _ => None,
        });
        for cell in given.chain(set).collect::<Interned<_>>() {
            let counts = |node: &Node| matches!(*node, Node::Write(it, change, _) if it == cell && !matches!(change, Change::Set(_)));
            if self.graph.nodes.iter().any(counts) {
                self.list(cell);
            }
        }
    }

    pub fn answers(&mut self, ask: &Ask, site: Site) -> Answers {
        if let Some(answers) = self.answers.get(&site) {
            return answers.clone();
        }
        let answers: Answers = match (self.uses.answers(self.story, ask, self.depth.values), &ask.wants) {
            (Some(answers), _) => answers.into_iter().map(|(typed, datum)| (typed, Some(datum))).collect(),
            (None, wants) => {
                self.graph.is_cut = true;
                let typed = if let Wanted::Number { least, .. } = wants { least.to_string() } else { String::new() };
                Rc::from([(typed, None)])
            }
        };
        self.graph.answers.insert(site, answers.iter().map(|answer| answer.0.clone()).collect());
        self.answers.entry(site).or_insert(answers).clone()
    }
}

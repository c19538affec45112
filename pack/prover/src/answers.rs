//! Which typed answers matter.
//!
//! Two answers that pass the same tests lead the same way, so a question needs one answer for each word or boundary that
//! its flag is tested against, and one more for all the rest. The tests are known only once the story is unfolded, so it
//! is unfolded again with what was learnt.

use std::collections::{BTreeMap, BTreeSet};

use wayfare_engine::probe::{Datum, read_answer};
use wayfare_format::{Ask, Flag, Flow, Op, Story, Value, Wanted};

use super::graph::{Change, Graph, Interned, Node};
use super::ranges::named;

/// What the story does with the flags that are asked for, by [`Flag::family`].
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Uses {
    tested: BTreeMap<Flag, BTreeSet<Value>>,
    /// Read by an expression, or counted on.
    computed: BTreeSet<Flag>,
    /// Every word that a typed text could meet in an expression, or in a flag that it is copied to.
    pub words: BTreeSet<Value>,
    /// Answers that a later release tells apart.
    further: BTreeMap<Flag, Vec<String>>,
}

/// What may be typed, and what that puts in the flag.
pub(crate) type Answer = (String, Datum);

pub(crate) fn questions(story: &Story) -> impl Iterator<Item = &Ask> + Clone {
    story.ops().filter_map(|op| if let Op::Flow(Flow::Ask(ask)) = op { Some(ask) } else { None })
}

impl Uses {
    pub fn trying(further: BTreeMap<Flag, Vec<String>>) -> Self {
        Self { further, ..Self::default() }
    }

    /// Adds what a graph shows. `words` are those of its expressions.
    pub fn learn(&mut self, story: &Story, graph: &Graph, words: BTreeSet<Value>) {
        let asked: BTreeSet<_> = questions(story).map(|ask| ask.flag.family()).collect();
        if asked.is_empty() {
            return;
        }
        let family = |cell: super::graph::Cell| graph.cells[cell.index()].flag_family();
        let is_a_word = |value: &Value| matches!(value, Value::Text(name) if name.index() < story.names.count());
        self.words.extend(words.into_iter().chain(story.given_values().into_iter().map(|it| it.1)).filter(is_a_word));
        for (cell, value) in graph.tested_values() {
            let Some(flag) = family(cell) else { continue };
            self.words.extend(Some(value).filter(is_a_word));
            if asked.contains(&flag) && (is_a_word(&value) || value.number().is_some()) {
                self.tested.entry(flag).or_default().insert(value);
            }
        }
        let counted = graph.nodes.iter().filter_map(|node| match *node {
            Node::Write(cell, change, _) if !matches!(change, Change::Set(_)) => Some(cell),
            _ => None,
        });
        self.computed
            .extend(counted.chain(graph.lists.keys().copied()).filter_map(family).filter(|it| asked.contains(it)));
    }

    /// The answers that stand for all; none if there are more than `most`.
    pub fn answers(&self, story: &Story, ask: &Ask, most: usize) -> Option<Vec<Answer>> {
        let flag = ask.flag.family();
        let (tested, is_computed) = (self.tested.get(&flag).into_iter().flatten(), self.computed.contains(&flag));
        let typed: Vec<String> = match ask.wants {
            Wanted::Number { least, most: last } if is_computed => {
                (least.abs_diff(last) < most as u64).then(|| (least..=last).map(|it| it.to_string()).collect())?
            }
            Wanted::Number { least, most: last } => {
                let around =
                    tested.filter_map(|it| it.number()).flat_map(|it| [it, it.saturating_sub(1), it.saturating_add(1)]);
                around.chain([least, last]).map(|number| number.to_string()).collect()
            }
            Wanted::Text { ref known, .. } => {
                let words = tested.chain(self.words.iter().filter(|_| is_computed)).copied();
                let words = words.filter_map(|it| if let Value::Text(word) = it { Some(word) } else { None });
                let words = known.iter().map(|it| it.0).chain(words).map(|word| &story[word]);
                // An answer may match a word that is itself too long, or has spaces at its ends.
                let spellings = words.flat_map(|word| [word.to_owned(), word.split_whitespace().collect()]);
                let mut others = strangers(story);
                others.truncate(if is_computed { usize::MAX } else { 1 });
                spellings.chain(others).chain([String::new()]).collect()
            }
        };
        let mut seen = Interned::default();
        let read = |typed: String| {
            let datum = named(story, read_answer(story, &ask.wants, &typed, |text| &story[text].source).ok()?);
            seen.insert(datum.clone()).then_some((typed, datum))
        };
        let further = self.further.get(&flag).into_iter().flatten().cloned();
        Some(typed.into_iter().chain(further).filter_map(read).collect())
    }
}

/// Answers of one letter that mean nothing to the story. There is one more than there are flags for them to be in, so
/// that any of those can be alike or not.
pub(crate) fn strangers(story: &Story) -> Vec<String> {
    let asks = || {
        questions(story)
            .filter_map(|ask| if let Wanted::Text { known, .. } = &ask.wants { Some((ask.flag, known)) } else { None })
    };
    let is_known = |typed: &String| {
        let mut words = asks().flat_map(|ask| ask.1).map(|it| story[it.0].trim().to_lowercase());
        story.names.find(typed).is_some() || words.any(|word| word == *typed)
    };
    let letters = ('a'..='z').rev().chain('\u{4e00}'..='\u{9fff}').map(String::from);
    let count = asks().map(|ask| ask.0.family()).collect::<BTreeSet<_>>().len();
    letters.filter(|typed| !is_known(typed)).take(count + 1).collect()
}

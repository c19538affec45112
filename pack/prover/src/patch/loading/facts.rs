//! Flags, tallies and the story's other plain values.
//!
//! A save holds only those that have been given a value, and the others take the new release's default. A cell that has
//! its initial value does not say which it is.

use wayfare_format::{Effect, Flag, Flow, Op, Story, Value, Write};

use super::Loading;
use crate::facts::{StateVar, StoryFact};
use crate::graph::{Cell, When};

/// The value that `start.flags` gives a game-wide flag.
fn start_value(story: &Story, fact: StoryFact) -> Option<Value> {
    story[story.start.setup].ops.iter().rev().find_map(|op| {
        let Op::Effect(Effect::Set(Flag::Global(name), value)) = *op else { return None };
        (fact == StoryFact::Flag(name)).then_some(value)
    })
}

/// Whether some command may give a fact the value that it has without one.
fn may_be_given_initial(story: &Story, fact: StoryFact) -> bool {
    let (initial, family) = (fact.initial(story), StateVar::Story(fact).flag_family());
    let only_rises = |op: &Op| matches!(op, Op::Effect(Effect::Inc { by: 1.., wrap: None, .. }));
    let is_below = |value: Value| value.real().zip(initial.real()).is_some_and(|(value, initial)| value < initial);
    let is_own = |flag: Flag| Some(flag.family()) == family;
    story.ops().any(|op| match op.writes() {
        _ if let Op::Flow(Flow::Ask(ask)) = op => is_own(ask.flag),
        Some(Write::Flag(flag, value)) => is_own(flag) && (value == initial || is_below(value)),
        Some(Write::Counter(flag)) => is_own(flag) && !(only_rises(op) && initial.number().is_some_and(|it| it <= 0)),
        Some(Write::Whereabouts(who, room)) => fact == StoryFact::Whereabouts(who) && story[who].room == Some(room),
        _ => false,
    })
}

impl Loading<'_, '_> {
    pub(super) fn facts(&mut self) {
        let story = self.translation.new;
        self.refuse_doubts();
        for (cell, sources) in self.sources.iter().enumerate() {
            let (StateVar::Story(fact), to) = (self.new.graph.cells[cell], self.new_side.cells[cell]) else { continue };
            let (initial, start) = (fact.initial(story), start_value(story, fact));
            match sources.split_first() {
                None => self.out.set_any(to, [start]),
                Some((&first, others)) => {
                    let outcomes = self.outcomes(first, initial).into_iter();
                    let or_default =
                        |values: Vec<Option<Value>>| values.iter().map(|it| it.or(start).unwrap_or(initial)).collect();
                    self.out.convert(to, to, outcomes.map(|(old, new)| (old, or_default(new))));
                    for &other in others {
                        self.merge(other, first, to, (initial, start.unwrap_or(initial)));
                    }
                }
            }
        }
        for op in &story[story.start.setup].ops {
            if let Op::Effect(Effect::Unlock(place)) = *op
                && let Some(cell) = self.later(StateVar::Story(StoryFact::Unlocked(place)))
            {
                self.out.set(cell, Value::Bool(true));
            }
        }
    }

    fn old_fact(&self, source: Cell) -> Option<StoryFact> {
        if let StateVar::Story(fact) = self.translation.unfolded.graph.cells[source.index()] {
            Some(fact)
        } else {
            None
        }
    }

    /// For each value of an old cell, what a load may give its fact; none where it gives nothing. `unset` is the new
    /// fact's value when it has none.
    fn outcomes(&mut self, source: Cell, unset: Value) -> Vec<(Value, Vec<Option<Value>>)> {
        let (held, old) = (&self.translation.cells[source.index()], self.translation.old);
        let Some(fact) = self.old_fact(source) else { return Vec::new() };
        let loaded = held.loaded.iter().map(|datum| Some(self.new.graph.value(self.translation.new, datum.clone()?)));
        let mut outcomes: Vec<_> = held.values.iter().copied().zip(loaded.map(|value| vec![value])).collect();
        let first = &mut outcomes[0].1;
        first.retain(|_| may_be_given_initial(old, fact));
        // A save says so when the story has unset a flag that the start sets.
        first.push(start_value(old, fact).map(|_| unset));
        outcomes
    }

    /// Of several facts that become one, the last in the save has its way.
    fn merge(&mut self, source: Cell, first: Cell, to: Cell, (unset, default): (Value, Value)) {
        let from = self.old_side.cells[source.index()];
        let outcomes = self.outcomes(source, unset);
        if self.translation.cells[source.index()].counts {
            let is_initial = self.out.is(from, outcomes[0].0);
            let has_counted = self.out.graph.not(is_initial);
            self.out.when(has_counted, |out| out.lose_track(to));
        }
        let may_be_given = self.outcomes(first, unset).iter().any(|outcome| outcome.1.contains(&Some(default)));
        let is_free = if may_be_given { When::NEVER } else { self.out.is(to, default) };
        let cases = outcomes.into_iter().map(|(old, new)| (self.out.is(from, old), new)).collect();
        self.out.cases(cases, |out, new| {
            let ways = vec![(is_free, None), (out.graph.not(is_free), Some(None))];
            out.cases(ways, |out, kept| out.set_any(to, new.iter().copied().chain(kept)));
        });
    }

    /// Stops at the facts whose new home depends on what the proof does not follow.
    fn refuse_doubts(&mut self) {
        let graph = &self.translation.unfolded.graph;
        for (cell, (&var, held)) in graph.cells.iter().zip(&self.translation.cells).enumerate() {
            let is_scoped = |var| matches!(var, StateVar::Story(StoryFact::WorldFlag { .. }));
            let why = if held.is_unsure {
                "a loose object can be of several types, which the update changes in different ways"
            } else if held.target.is_some_and(is_scoped) && !is_scoped(var) && self.new.worlds.len() > 1 {
                "the update gives a flag a value for each world"
            } else {
                continue;
            };
            let is_initial = self.out.is(self.old_side.cells[cell], graph.initial[cell]);
            let is_given = self.out.graph.not(is_initial);
            self.out.when(is_given, |out| out.give_up(why));
        }
    }
}

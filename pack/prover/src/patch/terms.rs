//! The conditions and commands that speak of a variable, as an author writes them.

use wayfare_engine::probe::{Datum, bag_owner};
use wayfare_format::{HeroId, Story, Value};

use crate::facts::{ScriptKey, StateVar, StoryFact, ThingId};
use crate::graph::Graph;

/// For saves in which `hero` is the active one.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub story: &'a Story,
    pub graph: &'a Graph,
    pub hero: HeroId,
}

pub(super) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '\\' | '\'' => format!("\\{letter}"),
        _ if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') => {
            format!("\\u{:04x}", u32::from(letter))
        }
        _ => letter.to_string(),
    });
    format!("'{}'", escaped.collect::<String>())
}

/// `{ all: [a, b] }`, or the only one.
pub(super) fn joined(word: &str, parts: &[String]) -> String {
    if let [only] = parts { only.clone() } else { format!("{{ {word}: [{}] }}", parts.join(", ")) }
}

fn or_not(holds: bool, condition: String) -> String {
    if holds { condition } else { format!("{{ not: {condition} }}") }
}

impl Terms<'_> {
    pub fn flag(self, var: StateVar) -> Option<String> {
        match var {
            StateVar::Story(StoryFact::Flag(name)) => Some(self.story[name].to_owned()),
            StateVar::Story(StoryFact::Var(room, name)) => Some(self.thing(ThingId::of(room, name))),
            _ => None,
        }
    }

    fn thing(self, ThingId { room, name }: ThingId) -> String {
        let room = room.map_or(String::new(), |room| format!("{}.", &self.story[self.story[room].id]));
        format!("{room}{}", &self.story[name])
    }

    fn value(self, value: Value) -> String {
        match self.graph.datum(self.story, value) {
            Datum::Made(text) => quoted(&text),
            Datum::Value(Value::Text(name)) => quoted(&self.story[name]),
            Datum::Value(value) => self.story.spell_value(value),
        }
    }

    fn state(self, id: ThingId, value: Value) -> Option<String> {
        let thing = wayfare_engine::probe::Thing::fixed(self.story, id)?;
        let wayfare_format::Look::Prop(look) = &thing.definition(self.story)?.look else { return None };
        let state = if let Value::Text(state) = value { state } else { look.initial };
        Some(format!("{{ prop: [{}, {}] }}", quoted(&self.thing(id)), quoted(&self.story[state])))
    }

    /// That the variable has this value, or with `is_far` one at least as far from 0. `is_switch`: it has only two.
    pub fn condition(self, var: StateVar, value: Value, is_switch: bool, is_far: bool) -> Option<String> {
        let (story, number) = (self.story, value.number().unwrap_or(0));
        if let Some(flag) = self.flag(var) {
            return Some(match value {
                _ if is_far && number < 0 => format!("{{ flag: {}, lt: {} }}", quoted(&flag), number.saturating_add(1)),
                _ if is_far => format!("{{ flag: {}, gte: {number} }}", quoted(&flag)),
                _ if !value.is_true() => quoted(&format!("!{flag}")),
                Value::Bool(true) if is_switch => quoted(&flag),
                _ => format!("{{ flag: {}, eq: {} }}", quoted(&flag), self.value(value)),
            });
        }
        Some(match var {
            StateVar::Count(hero, item) if hero == bag_owner(story, self.hero) => {
                let count = |count: i64| if count == 1 { String::new() } else { format!(", count: {count}") };
                let has = |least| format!("{{ has: {}{} }}", quoted(&story[story[item].id]), count(least));
                let is_most = is_far || number >= story[item].stack.into();
                let parts = [(number > 0).then(|| has(number)), (!is_most).then(|| or_not(false, has(number + 1)))];
                joined("all", &parts.into_iter().flatten().collect::<Vec<_>>())
            }
            StateVar::Story(StoryFact::State(id)) => self.state(id, value)?,
            StateVar::Story(StoryFact::Visited(room)) => {
                or_not(value.is_true(), format!("{{ visited: {} }}", quoted(&story[story[room].id])))
            }
            StateVar::Story(StoryFact::Unlocked(place)) => {
                or_not(value.is_true(), format!("{{ unlocked: {} }}", quoted(&story[story.places()[place.index()].id])))
            }
            _ => return None,
        })
    }

    /// The commands that take the variable from one value to another.
    pub fn commands(self, var: StateVar, from: Value, to: Value) -> Option<String> {
        let story = self.story;
        if let Some(flag) = self.flag(var).map(|flag| quoted(&flag)) {
            return Some(match to {
                Value::Bool(true) => format!("{{ set: {flag} }}"),
                Value::Int(0) if matches!(var, StateVar::Story(StoryFact::Flag(_))) => format!("{{ unset: {flag} }}"),
                _ => format!("{{ set: [{flag}, {}] }}", self.value(to)),
            });
        }
        let command = |word: &str, id: &str| format!("{{ {word}: {} }}", quoted(id));
        Some(match var {
            StateVar::Count(hero, item) => {
                let (id, by) = (quoted(&story[story[item].id]), to.number()? - from.number()?);
                let count = if story[item].stack == 1 { String::new() } else { format!(", count: {}", by.abs()) };
                let change = format!("{{ {}: {id}{count} }}", if by > 0 { "gain" } else { "lose" });
                if hero == bag_owner(story, self.hero) {
                    return Some(change);
                }
                let owner = quoted(&story[story[story[hero].character].id]);
                (by > 0).then(|| format!("{change}, {{ transfer: [{id}, {owner}] }}"))?
            }
            StateVar::Story(StoryFact::State(id)) => self.state(id, to)?,
            StateVar::Story(StoryFact::Shown(id)) => {
                command(if to.is_true() { "show" } else { "hide" }, &self.thing(id))
            }
            StateVar::Story(StoryFact::Unlocked(place)) if to.is_true() => {
                command("unlock", &story[story.places()[place.index()].id])
            }
            StateVar::Story(StoryFact::Pasted(room, brush)) if to.is_true() => {
                command("paste", &self.thing(ThingId::of(room, brush)))
            }
            StateVar::Story(StoryFact::DestinationOpen(id)) if to.is_true() => {
                command("unlock_destination", &story[id])
            }
            StateVar::Script(ScriptKey { room, id }) if !to.is_true() => {
                command("startScript", &self.thing(ThingId { room, name: id }))
            }
            _ => return None,
        })
    }
}

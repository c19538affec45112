//! Which actions a player can make in the two-click style, where the game chooses the verb.

use wayfare_format::{Cond, ControlStyle, Flow, Op, RoomId, Rule, Story, VerbId, Write};

use super::{Context, Object, rules_naming};

pub fn is_two_click(story: &Story) -> bool {
    story.presentation.interface.style == ControlStyle::TwoClick
}

fn verb_named(story: &Story, id: &str) -> Option<VerbId> {
    story.verbs.iter().position(|verb| story[verb.id] == *id).map(VerbId::new)
}

/// Whether it only talks and gestures.
fn only_speaks(story: &Story, rule: &Rule) -> bool {
    let is_idle = |op: &Op| matches!(op.writes(), None | Some(Write::Tally(_) | Write::Stance(_)));
    story[rule.block].ops.iter().all(|op| is_idle(op) && !matches!(op, Op::Flow(Flow::Call { .. })))
}

/// The verb of a click on `a`; or with `b`, of a click on that while the item `a` is held. An item alone may have none.
pub fn click_verb<'s>(
    story: &'s Story,
    room: RoomId,
    (a, b): (Object, Option<Object>),
    holds: impl FnMut(&'s Cond, Context) -> bool,
) -> Option<VerbId> {
    let verb = |id| verb_named(story, id);
    let joins = |verb: &VerbId| story[*verb].join.is_some();
    match (a, b) {
        (Object::Thing(thing), None) => (thing.definition(story).and_then(|def| def.default_verb))
            .or_else(|| verb("use").filter(|_| thing.is_shuttle(story)))
            .or_else(|| thing.conversation(story, room).and(verb("talk")))
            .or_else(|| verb_of_rules(story, room, (a, b), holds))
            .or_else(|| thing.character.and(verb("talk")))
            .or_else(|| verb("look"))
            .or((!story.verbs.is_empty()).then_some(VerbId(0))),
        (Object::Item(item), None) => {
            verb_of_rules(story, room, (a, b), holds).or_else(|| verb("talk").filter(|_| story.hint_item == Some(item)))
        }
        (_, Some(target)) => verb_of_rules(story, room, (a, b), holds)
            .or_else(|| target.thing()?.character.and(verb("give")).filter(joins))
            .or_else(|| verb("use").filter(joins))
            .or_else(|| (0..story.verbs.len()).map(VerbId::new).find(joins)),
    }
}

/// Of the rules that would answer now, one for each verb: the verb of the first that does more than speak, else of the
/// first.
fn verb_of_rules<'s>(
    story: &'s Story,
    room: RoomId,
    (a, b): (Object, Option<Object>),
    mut holds: impl FnMut(&'s Cond, Context) -> bool,
) -> Option<VerbId> {
    let look = verb_named(story, "look");
    let is_clicked = |verb: VerbId| if b.is_some() { story[verb].join.is_some() } else { Some(verb) != look };
    let (mut answered, mut spoken) = (Vec::new(), None);
    for (rule, context) in rules_naming(story, room, a, b) {
        let Some(verb) = rule.verbs.iter().copied().find(|verb| is_clicked(*verb) && !answered.contains(verb)) else {
            continue;
        };
        if holds(&rule.when, context) {
            if !only_speaks(story, rule) {
                return Some(verb);
            }
            spoken.get_or_insert(verb);
            answered.extend_from_slice(&rule.verbs);
        }
    }
    spoken
}

/// Whether the game's style lets a player make this action. Every style but two clicks lets them pick any verb.
pub fn style_allows<'s>(
    story: &'s Story,
    room: RoomId,
    (verb, a, b): (VerbId, Object, Option<Object>),
    holds: impl FnMut(&'s Cond, Context) -> bool,
) -> bool {
    !is_two_click(story)
        || b.is_none() && verb_named(story, "look") == Some(verb)
        || click_verb(story, room, (a, b), holds) == Some(verb)
}

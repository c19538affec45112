//! Rules and conversations that neither click can reach in the two-click style.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use wayfare_engine::probe::{self as rules, Context, Object, Thing, ThingId};
use wayfare_format::*;

use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;

/// A rule or a conversation, and the ids of what it is about.
type Answer = (BlockId, Name, Option<Name>);

enum Reach {
    Clicked,
    /// In every room so far, a click makes another verb: this one in the first.
    Hidden(Option<VerbId>),
}

pub(super) fn check(Lowered { story, map, .. }: &Lowered, report: &mut Report) {
    if !rules::is_two_click(story) || report.has_errors() {
        return;
    }
    let items = (0..story.items.len()).map(ItemId::new).map(|item| (story[item].id, item)).collect();
    let mut answers = IndexMap::new();
    for room in (0..story.rooms.len()).map(RoomId::new) {
        survey(story, room, &items, &mut answers);
    }
    let mut last = None;
    for ((block, a, b), reach) in answers {
        let (Reach::Hidden(instead), Some(&span)) = (reach, map.blocks.get(block.index())) else { continue };
        if last.replace(block) == Some(block) {
            continue;
        }
        let click = match b {
            Some(b) => format!("a click on \"{}\" with \"{}\" in hand", &story[b], &story[a]),
            None => format!("a click on \"{}\"", &story[a]),
        };
        let verb = instead.map_or("", |verb| &story[story[verb].id]);
        report
            .warning(Code::Unclickable, span, format!("no player can get this answer: {click} makes \"{verb}\""))
            .hint("give the rules conditions that tell them apart, write them with one verb, or change \"defaultVerb\"")
            .about(&story[b.unwrap_or(a)]);
    }
}

/// All that can be a target in a room. Spawned objects are looked at only in the first.
fn company(story: &Story, room: RoomId) -> Vec<Thing> {
    let declared = story.scene(room).things.iter().map(|&def| Thing::declared(story, room, def));
    let heroes = (0..story.heroes.len()).map(|hero| Thing::hero(story, HeroId::new(hero)));
    let types = story.object_types.iter().filter(|_| room == story.start.room);
    let spawned = types.map(|kind| Thing::loose(story, ThingId::anywhere(story[kind.thing].id), Some(kind.thing)));
    declared.chain(heroes).chain(spawned).collect()
}

fn survey(story: &Story, room: RoomId, items: &FxHashMap<Name, ItemId>, answers: &mut IndexMap<Answer, Reach>) {
    let company = company(story, room);
    let mut note = |block, own: &Cond, (a, b): (Object, Option<Object>), is_clicked: &dyn Fn() -> bool| {
        let key = (block, a.operand().name(story), b.map(|b| b.operand().name(story)));
        if matches!(answers.get(&key), Some(Reach::Clicked)) || is_clicked() {
            answers.insert(key, Reach::Clicked);
        } else {
            let instead = || rules::click_verb(story, room, (a, b), |when, _| [&Cond::Always, own].contains(&when));
            answers.entry(key).or_insert_with(|| Reach::Hidden(instead()));
        }
    };
    for (rule, context) in rules::rules_about(story, room, company.iter().copied()) {
        let named = |list: &[Ref]| {
            let held = list.iter().filter_map(|it| if let Ref::Named(name) = it { items.get(name) } else { None });
            let things = company.iter().map(|&thing| Object::Thing(thing));
            let things = things.filter(|thing| thing.operand().is_among(story, list, context, room));
            things.chain(held.map(|&item| Object::Item(item))).collect::<Vec<_>>()
        };
        let seconds = if rule.b.is_empty() { vec![None] } else { named(&rule.b).into_iter().map(Some).collect() };
        let joins = rule.verbs.iter().any(|&verb| story[verb].join.is_some());
        for a in named(&rule.a) {
            // A rule that no style could reach has a warning of its own.
            for &b in seconds.iter().filter(|b| b.is_none() || joins && a.thing().is_none()) {
                note(rule.block, &rule.when, (a, b), &|| may_be_clicked(story, room, rule, (a, b)));
            }
        }
    }
    let Some(talk) = story.verbs.iter().position(|verb| story[verb.id] == *"talk").map(VerbId::new) else { return };
    for &thing in &company {
        if let Some((block, _)) = thing.conversation(story, room) {
            let it = Object::Thing(thing);
            note(block, &Cond::Always, (it, None), &|| rules::style_allows(story, room, (talk, it, None), |_, _| true));
        }
    }
}

/// Whether a click makes one of the rule's verbs while its condition holds: alone, or with that of one other rule,
/// which may take a verb out of the way.
fn may_be_clicked(story: &Story, room: RoomId, rule: &Rule, (a, b): (Object, Option<Object>)) -> bool {
    let mut others = [rule].into_iter().chain(rules::rules_naming(story, room, a, b).map(|(other, _)| other));
    others.any(|other| {
        let holds = |when: &Cond, _: Context| [&Cond::Always, &rule.when, &other.when].contains(&when);
        rule.verbs.iter().any(|&verb| rules::style_allows(story, room, (verb, a, b), holds))
    })
}

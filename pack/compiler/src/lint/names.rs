//! Items, flags, events, poses, kinds and states that are given but never used, or used but never given.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::*;

use super::ops_of;
use crate::diagnostics::{Code, Report, Span};
use crate::lower::{Lowered, TRAVEL_EVENTS};

/// With more unmatched flags than this, no time is spent on suggestions.
const MOST_SUGGESTIONS: usize = 50;

pub(super) fn check(lowered: &Lowered, report: &mut Report) {
    items(lowered, report);
    flags(lowered, report);
    events(lowered, report);
    poses(lowered, report);
    kinds(lowered, report);
    states(lowered, report);
}

fn kinds(Lowered { story, usage, .. }: &Lowered, report: &mut Report) {
    let lists = (story.things.iter().map(|thing| &thing.kinds).chain(story.items.iter().map(|item| &item.kinds)))
        .chain(story.characters.iter().map(|character| &character.kinds));
    let known: FxHashSet<_> = lists.flatten().map(|&kind| &story[kind]).collect();
    for (kind, span) in usage.kinds.iter().map(|&(kind, span)| (&story[kind], span)) {
        if !known.contains(kind) && !usage.suppressed.mention(kind) {
            report
                .warning(Code::RuleNeverAnswers, span, format!("nothing is of the kind \"{kind}\""))
                .suggest(kind, known.iter().copied())
                .about(kind);
        }
    }
}

fn states(Lowered { story, usage, .. }: &Lowered, report: &mut Report) {
    let follows_a_flag = |thing: &ThingDef| matches!(&thing.look, Look::Prop(look) if look.state_from.is_some());
    let driven: FxHashSet<_> =
        story.things.iter().filter(|thing| follows_a_flag(thing)).map(|thing| thing.id).collect();
    for &(prop, owner, span) in &usage.states_set {
        let (Ref::Named(id) | Ref::Here(id) | Ref::In(_, id)) = prop else { continue };
        if !driven.contains(&id) {
            continue;
        }
        let own = story.rooms.iter().position(|room| Some(room.id) == owner).map(RoomId::new);
        let namesakes: Vec<_> = match if let Ref::In(room, _) = prop { Some(room) } else { own } {
            Some(room) => story.things_of(room).filter(|thing| thing.id == id).collect(),
            None => story.things.iter().filter(|thing| thing.id == id).collect(),
        };
        if !namesakes.is_empty() && namesakes.into_iter().all(follows_a_flag) {
            report
                .warning(Code::NoEffect, span, format!("the state of \"{}\" comes from a flag", &story[id]))
                .hint("set the flag that its \"stateFrom\" names");
        }
    }
}

fn items(Lowered { story, map, usage, .. }: &Lowered, report: &mut Report) {
    let blocks =
        story.logics.iter().chain([&story.logic]).flat_map(Logic::blocks).chain([story.start.setup]).chain(story.intro);
    let gained = ops_of(story, blocks.chain(story.panels.blocks()))
        .filter_map(|op| if let Some(Write::Gain(item)) = op.writes() { Some(item) } else { None });
    let gained: FxHashSet<_> =
        gained.chain(story.heroes.iter().flat_map(|hero| &hero.bag).map(|held| held.0)).collect();
    for (index, (item, &span)) in story.items.iter().zip(&map.items).enumerate() {
        let (item, id) = (ItemId::new(index), &story[item.id]);
        if usage.suppressed.mention(id) {
            continue;
        } else if !gained.contains(&item) {
            report.warning(Code::ItemNeverGained, span, format!("no hero ever gets the item \"{id}\"")).about(id);
        } else if !usage.items_used.contains(&item) {
            report
                .warning(Code::ItemRedHerring, span, format!("the item \"{id}\" can be got, but nothing uses it"))
                .hint(format!("if that is intended, add 'item-red-herring:{id}' to lint.ignore"))
                .about(id);
        }
    }
}

fn flags(Lowered { story, usage, .. }: &Lowered, report: &mut Report) {
    let lonely = |these: &FxHashMap<Name, Span>, others: &FxHashMap<Name, Span>| {
        let lonely = these.iter().filter(|(flag, _)| !others.contains_key(flag));
        lonely
            .map(|(&flag, &span)| (&story[flag], span))
            .filter(|(flag, _)| !usage.suppressed.mention(flag))
            .collect::<Vec<_>>()
    };
    let (never_set, never_read) =
        (lonely(&usage.flags_read, &usage.flags_set), lonely(&usage.flags_set, &usage.flags_read));
    let suggests = never_set.len() + never_read.len() <= MOST_SUGGESTIONS;
    for (code, fact, flags, others) in [
        (Code::FlagNeverSet, "tested, but never set", never_set, &usage.flags_set),
        (Code::FlagNeverRead, "set, but never tested", never_read, &usage.flags_read),
    ] {
        for (flag, span) in flags {
            report
                .warning(code, span, format!("the flag \"{flag}\" is {fact}"))
                .suggest(flag, others.keys().take_while(|_| suggests).map(|&other| &story[other]))
                .about(flag);
        }
    }
}

fn events(Lowered { story, usage, .. }: &Lowered, report: &mut Report) {
    let of_travel = TRAVEL_EVENTS.map(|(name, _)| name);
    for &(event, span) in usage.awaited.iter().filter(|(event, _)| !usage.emitted.contains(event)) {
        let event = &story[event];
        if !of_travel.contains(&event) && !usage.suppressed.mention(event) {
            report
                .warning(Code::EventNeverEmitted, span, format!("nothing emits the event \"{event}\""))
                .suggest(event, usage.emitted.iter().map(|&other| &story[other]).chain(of_travel))
                .about(event);
        }
    }
}

/// Warns of poses that nobody has. A character with no sprites is exempt: it is a grey shape in any pose.
fn poses(Lowered { story, usage, .. }: &Lowered, report: &mut Report) {
    for (characters, pose, span) in &usage.poses {
        let costumes = characters.iter().flat_map(|&character| &story[character].costumes);
        let (known, pose) = (costumes.flat_map(|(_, poses)| poses).map(|pose| &story[pose.id]), &story[*pose]);
        if known.clone().next().is_some() && known.clone().chain(["idle", "talk", "walk"]).all(|known| known != pose) {
            report
                .warning(Code::UnknownPose, *span, format!("there are no sprites for the pose \"{pose}\""))
                .suggest(pose, known);
        }
    }
}

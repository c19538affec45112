//! Targets that no entry can walk to.

use rayon::prelude::*;
use wayfare_engine::probe::{self as rules, Object, Thing};
use wayfare_format::*;

use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;
use crate::navmesh::ReachableFloor;

const HINT: &str = "join its part of the floor to the rest, give it an \"approach\" that can be reached, \
    or answer it only with rules that have \"approach: false\"";

pub(super) fn check(Lowered { story, grounds, usage, .. }: &Lowered, report: &mut Report) {
    let mut landings = vec![Vec::new(); story.rooms.len()];
    for op in story.blocks.iter().flat_map(|block| &block.ops) {
        if let Op::Flow(Flow::Goto { room, at: Some(Landing::At(at) | Landing::FloorNear(at)) }) = *op {
            landings[room.index()].push(at);
        }
    }
    for destination in &story.travel.destinations {
        if let Some(room) = destination.room {
            landings[room.index()].extend(destination.entry);
        }
    }
    let cut_off = landings.into_par_iter().enumerate().map(|(index, mut entries)| {
        let (id, room) = (RoomId::new(index), &story.rooms[index]);
        let ground = story[room.scene].ground;
        let own = usage.entries.get(&id).filter(|_| !room.close_up && !usage.faulty_grounds.contains(&ground))?;
        let floor = || Some(grounds[ground.index()].floor.clone());
        let last_resort = || story[room.scene].default_entry(&story.names, story.presentation.size, floor);
        entries.extend(own.iter().copied().chain(own.is_empty().then(last_resort)));
        let reach = ReachableFloor::new(&grounds[ground.index()], &entries);
        let targets = story.scene(id).things.iter().copied().filter(|&def| story[def].interactive);
        let cut_off = targets.filter(|&def| goal(&story[def]).is_some_and(|goal| !reach.includes(goal)));
        let cut_off = cut_off.filter(|&def| !is_used_from_afar(story, id, def));
        Some(cut_off.map(|def| (id, story[def].id)).collect::<Vec<_>>())
    });
    for (room, thing) in cut_off.collect::<Vec<_>>().into_iter().flatten().flatten() {
        let message = format!("no entry can walk to \"{}\"", &story[thing]);
        report
            .warning(Code::UnreachableOnFoot, usage.things[&(room, thing)], message)
            .hint(HINT)
            .about(&story[story[room].id])
            .about(&story[thing]);
    }
}

fn goal(thing: &ThingDef) -> Option<Point> {
    thing.placement.position().map(|at| thing.approach.unwrap_or(at))
}

/// Whether all that is written for a target is rules with `approach: false`, so that nobody is meant to walk to it.
fn is_used_from_afar(story: &Story, room: RoomId, def: ThingDefId) -> bool {
    let thing = Thing::declared(story, room, def);
    let target = Object::Thing(thing);
    let its_rules = rules::rules_about(story, room, [thing]).filter(|&(rule, context)| {
        target.operand().is_among(story, if rule.b.is_empty() { &rule.a } else { &rule.b }, context, room)
    });
    let mut its_rules = its_rules.peekable();
    its_rules.peek().is_some()
        && its_rules.all(|(rule, _)| !rule.approach)
        && rules::kept_for(story, room, target, |logic| &logic.looks).is_none()
        && thing.conversation(story, room).is_none()
        && !thing.is_shuttle(story)
}

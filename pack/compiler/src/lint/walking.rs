//! Targets that no entry can walk to.

use rayon::prelude::*;
use wayfare_format::*;

use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;
use crate::navmesh::ReachableFloor;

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
        let targets = story.things_of(id).filter(|thing| thing.interactive);
        let cut_off = targets.filter(|thing| goal(thing).is_some_and(|goal| !reach.includes(goal)));
        Some(cut_off.map(|thing| (id, thing.id)).collect::<Vec<_>>())
    });
    for (room, thing) in cut_off.collect::<Vec<_>>().into_iter().flatten().flatten() {
        let message = format!("no entry can walk to \"{}\"", &story[thing]);
        report
            .warning(Code::UnreachableOnFoot, usage.things[&(room, thing)], message)
            .hint("join its part of the floor to the rest, or give it an \"approach\" that can be reached")
            .about(&story[story[room].id])
            .about(&story[thing]);
    }
}

fn goal(thing: &ThingDef) -> Option<Point> {
    thing.placement.position().map(|at| thing.approach.unwrap_or(at))
}

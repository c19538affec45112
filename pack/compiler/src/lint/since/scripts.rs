//! The scripts that a load would begin again, because their logic has changed.

use std::collections::BTreeSet;

use wayfare_format::*;

/// A script that a save may be part-way through, and a block that it may wait in which a load does not find again.
pub(super) struct Restart {
    pub room: Option<RoomId>,
    pub script: Name,
    pub block: BlockId,
}

pub(super) fn restarts(old: &Story, resumes: impl Fn(BlockId) -> bool) -> Vec<Restart> {
    let rooms = (0..old.rooms.len()).map(RoomId::new);
    let of_rooms = rooms.flat_map(|room| old.logics_of(room).map(move |logic| (Some(room), logic)));
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for (room, logic) in [(None, &old.logic)].into_iter().chain(of_rooms) {
        // A room type's script is reported for its first location only.
        for script in logic.scripts.iter().filter(|script| seen.insert(script.block)) {
            let may_wait = |block| reached(old, room, block).into_iter().flat_map(|it| &old[it].ops).any(waits);
            let changed = reached(old, room, script.block).into_iter().find(|&it| !resumes(it) && may_wait(it));
            found.extend(changed.map(|block| Restart { room, script: script.id, block }));
        }
    }
    found
}

/// Whether a script may stay at it in the background. In the foreground it is put back to just before, not restarted.
fn waits(op: &Op) -> bool {
    op.timing() != Timing::Instant || matches!(op, Op::Flow(Flow::WaitUntil(_) | Flow::WaitEvent(_)))
}

/// `block`, then the routines and listeners that it may run, for a script of `room` or else of the game.
fn reached(story: &Story, room: Option<RoomId>, block: BlockId) -> Vec<BlockId> {
    let logics: Vec<_> = match room {
        Some(room) => story.logics_of(room).chain([&story.logic]).collect(),
        None => story.logics.iter().chain([&story.logic]).collect(),
    };
    let (mut blocks, mut next) = (indexmap::IndexSet::from([block]), 0);
    while let Some(&block) = blocks.get_index(next) {
        for op in &story[block].ops {
            if let Some(routine) = op.routine() {
                blocks.insert(story.routines[routine.index()].1);
            } else if let Op::Flow(Flow::Emit(event)) = op {
                let listeners = logics.iter().flat_map(|logic| &logic.listeners);
                blocks.extend(listeners.filter(|listener| listener.event == *event).map(|listener| listener.block));
            }
        }
        next += 1;
    }
    blocks.into_iter().collect()
}

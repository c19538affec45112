//! Rooms that nothing leads to, and exits with no way back. Conditions are taken to hold: the prover looks at those.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::*;

use super::ops_of;
use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;

pub struct Routes {
    /// By room: where its exits and commands lead.
    onward: Vec<Vec<RoomId>>,
    /// Where the map, trips and the game's own commands lead.
    from_anywhere: Vec<RoomId>,
    /// By room: whether a `back` or a `retry` can take the hero out of it the way that they came.
    returns: Vec<bool>,
}

/// Where `blocks` can put a hero.
fn gotos(story: &Story, blocks: impl Iterator<Item = BlockId>) -> Vec<RoomId> {
    ops_of(story, blocks).filter_map(|op| story.leads_to(op)).collect()
}

/// A `retry` counts only in `onEnter`, where it is what the room is for. Anywhere else the player may never come to it.
fn returns(story: &Story, logic: &Logic) -> bool {
    ops_of(story, logic.blocks()).any(|op| op.writes() == Some(Write::EarlierRoom))
        || ops_of(story, logic.on_enter.into_iter()).any(|op| op.writes() == Some(Write::Everything))
}

impl Routes {
    pub fn of(story: &Story) -> Self {
        let by_logic: Vec<_> = story.logics.iter().map(|logic| gotos(story, logic.blocks())).collect();
        let onward = story.rooms.iter().enumerate().map(|(index, room)| {
            let placed = story.things_of(RoomId::new(index)).filter_map(|thing| Some(story[thing.object_type?].logic));
            let commanded = room.logic.iter().copied().chain(placed).flat_map(|logic| &by_logic[logic.index()]);
            room.passages.iter().map(|passage| passage.to).chain(commanded.copied()).collect()
        });
        let onward = onward.collect();
        let spawned = story.ops().filter_map(|op| {
            if let Some(Write::Spawn(_, Some(of))) = op.writes() { Some(story[of].logic) } else { None }
        });
        let mut from_anywhere = gotos(story, story.logic.blocks().chain(story.panels.blocks()));
        from_anywhere.extend(spawned.collect::<FxHashSet<_>>().iter().flat_map(|logic| &by_logic[logic.index()]));
        from_anywhere.extend(story.places().iter().map(|place| place.room));
        from_anywhere.extend(story.travel.destinations.iter().filter_map(|destination| destination.room));
        let by_logic: Vec<_> = story.logics.iter().map(|logic| returns(story, logic)).collect();
        let anywhere = ops_of(story, story.logic.blocks()).any(|op| op.writes() == Some(Write::EarlierRoom));
        let returns = story.rooms.iter().enumerate().map(|(index, room)| {
            let placed = story.things_of(RoomId::new(index)).filter_map(|thing| Some(story[thing.object_type?].logic));
            anywhere || room.logic.iter().copied().chain(placed).any(|logic| by_logic[logic.index()])
        });
        Self { onward, from_anywhere, returns: returns.collect() }
    }

    /// Whether a hero who goes from one room to another can get to the first again.
    pub fn has_way_back(&self, from: RoomId, to: RoomId) -> bool {
        self.returns[to.index()] || self.reached_from([to])[from.index()]
    }

    /// Where the heroes begin, and where the intro takes them.
    pub fn starts(story: &Story) -> impl Iterator<Item = RoomId> {
        story.heroes.iter().map(|hero| hero.room).chain(gotos(story, story.intro.into_iter()))
    }

    /// By room: whether any route leads there.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = RoomId>) -> Vec<bool> {
        let mut reached = vec![false; self.onward.len()];
        let mut open: Vec<_> = starts.into_iter().chain(self.from_anywhere.iter().copied()).collect();
        while let Some(room) = open.pop() {
            if !std::mem::replace(&mut reached[room.index()], true) {
                open.extend(&self.onward[room.index()]);
            }
        }
        reached
    }
}

pub(super) fn check(Lowered { story, map, usage, .. }: &Lowered, report: &mut Report) {
    let routes = Routes::of(story);
    let id = |room: RoomId| &story[story[room].id];
    // Content that could not be read may lead to any room that it names.
    let is_in_doubt = |room: &RoomId| usage.suppressed.mention(id(*room));
    let rooms = || (0..story.rooms.len()).map(RoomId::new);
    let reached = routes.reached_from(Routes::starts(story).chain(rooms().filter(is_in_doubt)));
    for room in rooms().filter(|room| !reached[room.index()]) {
        report
            .warning(
                Code::RoomUnreachable,
                map.rooms[room.index()],
                format!("the room \"{}\" cannot be reached", id(room)),
            )
            .hint("no exit, goto, place on the map or destination leads to it from where a hero starts");
    }

    let mut reached_from = FxHashMap::default();
    for way in &usage.ways {
        let (from, to) = (id(way.from), id(way.to));
        if way.from == way.to {
            let message = format!("the exit \"{}\" leads to its own room, \"{from}\"", &story[way.exit]);
            report.warning(Code::ExitToSelf, way.span, message).about(from);
        } else if !way.one_way
            && !routes.returns[way.to.index()]
            && !routes.onward[way.to.index()].contains(&way.from)
            && !is_in_doubt(&way.from)
            && !reached_from.entry(way.to).or_insert_with(|| routes.reached_from([way.to]))[way.from.index()]
        {
            let message = format!("no way back from {to} to {from} (add oneWay: true if intended)");
            report.warning(Code::NoWayBack, way.span, message).about(from).about(to);
        }
    }
}

//! A guess at the worlds that each room can be in, which keeps one world's scoped flags apart from the others'.
//!
//! It takes a `goto` to leave from the room that it is written in. Where one does not, the unfolding notices.

use std::collections::BTreeSet;

use wayfare_format::{BlockId, Logic, Name, RoomId, Story, Write};

/// By room.
pub(super) fn guess(story: &Story, every_world: &[Name]) -> Vec<BTreeSet<Name>> {
    let rooms = || (0..story.rooms.len()).map(RoomId::new);
    let own = |room: RoomId| {
        let landings = story.travel.destinations.iter().filter(|it| it.room == Some(room)).map(|it| it.world);
        landings.chain(story[room].world).collect::<BTreeSet<_>>()
    };
    let mut worlds = rooms().map(own).collect::<Vec<_>>();
    let is_site = worlds.iter().map(|own| !own.is_empty()).collect::<Vec<_>>();
    let first = match &worlds[story.start.room.index()] {
        own if own.is_empty() => BTreeSet::from([Name::default()]),
        own => own.clone(),
    };
    let mut open = story.heroes.iter().map(|hero| (hero.room, first.clone())).collect::<Vec<_>>();

    let shared = story.object_types.iter().flat_map(|of| story[of.logic].blocks());
    let moves = story.ops().filter(|op| matches!(op.writes(), Some(Write::Whereabouts(..))));
    let moved = moves.filter_map(|op| story.leads_to(op));
    let from_anywhere = gotos(story, shared.chain(story.game_blocks()));
    for room in from_anywhere.chain(moved).chain(story.places().iter().map(|place| place.room)) {
        open.push((room, every_world.iter().copied().collect()));
    }
    let onward = |room: RoomId| {
        gotos(
            story,
            story.logics_of(room).flat_map(Logic::blocks).chain(story[room].exit_rules.iter().map(|it| it.block)),
        )
    };
    open.extend(rooms().flat_map(|room| onward(room).zip(std::iter::repeat(own(room)))));
    while let Some((room, more)) = open.pop() {
        let known = &mut worlds[room.index()];
        if !is_site[room.index()] && !more.is_subset(known) {
            known.extend(more);
            open.extend(onward(room).map(|to| (to, known.clone())));
        }
    }
    worlds
}

fn gotos(story: &Story, blocks: impl Iterator<Item = BlockId>) -> impl Iterator<Item = RoomId> {
    blocks
        .flat_map(|block| &story[block].ops)
        .filter_map(|op| if let Some(Write::Room(room)) = op.writes() { Some(room) } else { None })
}

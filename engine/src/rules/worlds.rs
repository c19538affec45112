//! Which world a hero comes into by entering a room.

use wayfare_format::{Name, RoomId, Story};

/// A world, and the destination in it. A room may declare a world that has none.
pub type WorldSite = (Name, Option<Name>);

/// Where a hero arrives by entering `room`; none if they stay where they are.
pub fn site_entered(story: &Story, (world, current): WorldSite, room: RoomId) -> Option<WorldSite> {
    let destinations = &story.travel.destinations;
    let current = current.and_then(|id| story.destination(id));
    let landing = destinations.iter().find(|it| it.room == Some(room) && current.is_none_or(|now| now.room != it.room));
    landing.map(|it| (it.world, Some(it.id))).or_else(|| {
        let declared = story[room].world.filter(|&declared| declared != world)?;
        Some((declared, destinations.iter().find(|it| it.world == declared).map(|it| it.id)))
    })
}

//! Every way from one room to another, whatever its condition.

use std::collections::HashSet;

use indexmap::IndexSet;
use wayfare_format::*;

use super::actions::{ActionSite, StoryAction};
use super::words;
use wayfare_compiler::lint::Routes;

pub(super) struct World {
    pub ways: Vec<Way>,
    /// By room.
    reached: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stop {
    Room(RoomId),
    /// The travel screen.
    Shuttle,
    /// The map screen, and the game's own rules.
    Anywhere,
    /// Retries lead to it, and it leads to each room that takes one.
    Savepoint,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Way {
    pub from: Stop,
    pub to: Stop,
    pub kind: WayKind,
    pub label: String,
    /// What must hold, or be paid.
    pub lock: Option<String>,
    pub no_way_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum WayKind {
    Exit {
        id: Name,
        one_way: bool,
    },
    Goto,
    /// A `back` or a `retry`.
    Return,
    Place,
    Trip,
}

impl World {
    pub fn new(story: &Story, actions: &[StoryAction]) -> Self {
        let rooms = (0..story.rooms.len()).map(RoomId::new).flat_map(|room| from_room(story, room));
        let ways = rooms.chain(actions.iter().flat_map(|action| from_action(story, action))).chain(from_screens(story));
        let mut ways: Vec<Way> = ways.filter(|way| way.from != way.to).collect::<IndexSet<_>>().into_iter().collect();
        // The faults are judged as `wayfare check` judges them, so that the two never disagree.
        let (routes, both_ways) =
            (Routes::of(story), ways.iter().map(|way| (way.to, way.from)).collect::<HashSet<_>>());
        for way in ways.iter_mut().filter(|way| !both_ways.contains(&(way.from, way.to))) {
            if let (Stop::Room(from), Stop::Room(to), WayKind::Exit { one_way: false, .. }) =
                (way.from, way.to, way.kind)
            {
                way.no_way_back = !routes.has_way_back(from, to);
            }
        }
        let returns: IndexSet<_> = actions.iter().flat_map(|action| returns(story, action, &ways)).collect();
        ways.extend(returns);
        Self { ways, reached: routes.reached_from(Routes::starts(story)) }
    }

    pub fn is_reached(&self, room: RoomId) -> bool {
        self.reached[room.index()]
    }
}

/// The room of each hero.
pub(super) fn starts(story: &Story) -> impl Iterator<Item = RoomId> {
    std::iter::once(story.start.room).chain(story.heroes.iter().skip(1).map(|hero| hero.room))
}

/// Whether `op` puts a shuttle somewhere.
pub(super) fn makes_shuttle(story: &Story, op: &Op) -> bool {
    matches!(op.writes(), Some(Write::Spawn(_, of)) if of.is_none_or(|of| story[story[of].thing].shuttle.is_some()))
}

fn way(from: Stop, to: Stop, kind: WayKind, label: impl Into<String>, lock: Option<String>) -> Way {
    Way { from, to, kind, label: label.into(), lock, no_way_back: false }
}

fn from_room(story: &Story, room: RoomId) -> impl Iterator<Item = Way> {
    let (site, from) = (ActionSite { room: Some(room), this: None }, Stop::Room(room));
    let exits = story[room].passages.iter().map(move |passage| {
        let visible = story.things_of(room).find(|thing| thing.id == passage.exit).map(|thing| &thing.visible);
        let lock = words::conditions(story, site, visible.into_iter().chain([&passage.when]));
        let kind = WayKind::Exit { id: passage.exit, one_way: passage.one_way };
        way(from, Stop::Room(passage.to), kind, words::thing(story, site, Ref::Named(passage.exit)), lock)
    });
    let shuttles = story.things_of(room).filter(|thing| thing.shuttle.is_some()).map(move |thing| {
        let label = words::thing(story, site, Ref::Named(thing.id));
        way(from, Stop::Shuttle, WayKind::Trip, label, words::conditions(story, site, [&thing.visible]))
    });
    exits.chain(shuttles)
}

fn from_action(story: &Story, action: &StoryAction) -> impl Iterator<Item = Way> {
    action.effects.iter().filter_map(|op| {
        let (to, kind) = match (story.leads_to(op), op.writes()?) {
            (Some(room), _) => (Stop::Room(room), WayKind::Goto),
            (_, Write::Trip(id)) => (Stop::Room(story.destination(id)?.room?), WayKind::Trip),
            _ if makes_shuttle(story, op) => (Stop::Shuttle, WayKind::Trip),
            _ => return None,
        };
        let from = action.site.room.map_or(Stop::Anywhere, Stop::Room);
        Some(way(from, to, kind, &action.label, words::conditions(story, action.site, &action.when)))
    })
}

/// Where an action's `back` may lead: along any of `ways` into its room. A `retry` leads to wherever a savepoint was taken.
fn returns(story: &Story, action: &StoryAction, ways: &[Way]) -> Vec<Way> {
    let from = action.site.room.map_or(Stop::Anywhere, Stop::Room);
    let does = |write| action.effects.iter().any(|op| op.writes() == Some(write));
    let mut ends = Vec::new();
    if does(Write::EarlierRoom) {
        ends.extend(ways.iter().filter(|way| way.to == from).map(|way| (way.from, "back")));
    }
    ends.extend(does(Write::Everything).then_some((Stop::Savepoint, "retry")));
    let lock = || words::conditions(story, action.site, &action.when);
    let to = |(to, command)| way(from, to, WayKind::Return, format!("{} ({command})", action.label), lock());
    let kept = does(Write::Savepoint).then(|| way(Stop::Savepoint, from, WayKind::Return, &action.label, lock()));
    ends.into_iter().map(to).chain(kept).collect()
}

fn from_screens(story: &Story) -> impl Iterator<Item = Way> {
    let places = story.places().iter().map(|place| {
        let lock = words::conditions(story, ActionSite::default(), story.map.as_ref().map(|map| &map.when));
        way(Stop::Anywhere, Stop::Room(place.room), WayKind::Place, &story[place.name].source, lock)
    });
    let trips = story.travel.destinations.iter().filter_map(|destination| {
        let opens = words::conditions(story, ActionSite::default(), &destination.opens_when);
        let opens = opens.or_else(|| (!destination.open).then(|| "unlocked".into()));
        let cost = destination.cost.iter().map(|&(item, count)| format!("paying {}", words::item(story, item, count)));
        let lock = opens.into_iter().chain(cost).reduce(|all, more| format!("{all} and {more}"));
        Some(way(Stop::Shuttle, Stop::Room(destination.room?), WayKind::Trip, &story[destination.name].source, lock))
    });
    places.chain(trips)
}

//! What can be told of a story by reading it through once.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::{Cond, Effect, Expr, Flag, Flow, ItemId, Name, Op, RoomId, Scope, Story, TravelFlag};

use crate::graph::{Site, passages};

pub(super) struct Outline {
    pub items: FxHashMap<Name, ItemId>,
    /// The items that a `used` command names.
    pub wearing: FxHashSet<ItemId>,
    /// The events that a `waitEvent` names.
    pub awaited: FxHashSet<Name>,
    /// The ids of the scripts that a `startScript` names.
    pub restarted: FxHashSet<Name>,
    /// The tallies that each instance has its own of.
    pub instance_tallies: Vec<Name>,
    /// See [`passages`].
    pub passages: FxHashSet<Site>,
    pub has_followers: bool,
    pub has_shuttles: bool,
    /// Every world, the empty name first.
    pub worlds: Vec<Name>,
    /// By room: the worlds that it is taken to be in, if there is such a guess.
    pub room_worlds: Option<Vec<BTreeSet<Name>>>,
    /// Whether any condition that the story acts on reads `travel.left`.
    pub counts_down: bool,
}

impl Outline {
    pub fn of(story: &Story, guesses_worlds: bool) -> Self {
        let ops = || story.ops();
        let tallies = ops().filter_map(Op::tally).filter(|tally| tally.scope == Scope::Instance).map(|tally| tally.key);
        let mut worlds = vec![Name::default()];
        worlds.extend(story.travel.destinations.iter().map(|destination| destination.world));
        worlds.extend(story.rooms.iter().filter_map(|room| room.world));
        worlds.sort_unstable();
        worlds.dedup();
        let left = Flag::Travel(TravelFlag::Left);
        let shows_it = |thing: &wayfare_format::ThingDef| matches!(&thing.look, wayfare_format::Look::Prop(look) if look.state_from == Some(left));
        Self {
            items: story.items.iter().enumerate().map(|(index, item)| (item.id, ItemId::new(index))).collect(),
            wearing: ops()
                .filter_map(|op| if let Op::Effect(Effect::Used(item)) = op { Some(*item) } else { None })
                .collect(),
            awaited: ops()
                .filter_map(|op| if let Op::Flow(Flow::WaitEvent(event)) = op { Some(*event) } else { None })
                .collect(),
            restarted: crate::graph::restarted_scripts(story),
            instance_tallies: tallies.collect(),
            passages: passages(story).collect(),
            has_followers: ops().any(|op| matches!(op, Op::Effect(Effect::Follow { .. }))),
            has_shuttles: story.things.iter().any(|thing| thing.shuttle.is_some())
                || ops().any(|op| matches!(op, Op::Effect(Effect::PlaceShuttle { .. }))),
            room_worlds: (guesses_worlds
                && worlds.len() > 1
                && story.flags.iter().any(|&it| story.travel.is_scoped(&story[it])))
            .then(|| super::room_worlds::guess(story, &worlds)),
            worlds,
            counts_down: conditions(story).any(|cond| reads(cond, left))
                || ops().flat_map(Op::expressions).any(|expr| takes(expr, left))
                || story.things.iter().any(shows_it),
        }
    }
}

fn conditions(story: &Story) -> impl Iterator<Item = &Cond> {
    let in_code = story.ops().flat_map(Op::reads);
    let logics = || story.logics.iter().chain([&story.logic]);
    let rules = logics().flat_map(|logic| &logic.rules).chain(story.rooms.iter().flat_map(|room| &room.exit_rules));
    in_code
        .chain(rules.map(|rule| &rule.when))
        .chain(logics().flat_map(|logic| &logic.scripts).map(|script| &script.when))
        .chain(story.things.iter().map(|thing| &thing.visible))
        .chain(
            (0..story.rooms.len())
                .map(RoomId::new)
                .filter(|&room| !story.triggers(room).is_empty())
                .flat_map(|room| story.scene(room).gates.iter().filter_map(|gate| gate.when.as_ref())),
        )
        .chain(story.map.iter().map(|map| &map.when))
        .chain(story.travel.hooks.iter().map(|hook| &hook.when))
        .chain(story.travel.destinations.iter().filter_map(|destination| destination.opens_when.as_ref()))
        .chain(story.objectives.iter().map(|objective| &objective.done))
        .chain(story.panels.conditions())
        .chain(&story.invariants)
}

fn reads(cond: &Cond, wanted: Flag) -> bool {
    let mut found = false;
    cond.each_flag(&mut |flag| found |= flag == wanted);
    found
}

fn takes(expr: &Expr, wanted: Flag) -> bool {
    let mut found = false;
    expr.each_flag(&mut |flag| found |= flag == wanted);
    found
}

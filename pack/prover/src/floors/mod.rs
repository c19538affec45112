//! What a proof knows of the rooms that have triggers.
//!
//! Such a room's floor is split into regions, and the state holds the region of everyone whose steps matter. Any walk is
//! a series of steps from a region to one that touches it, so those steps cover all that a player can do. A step counts
//! towards a win only where taps are found that make it.

mod overlap;
mod regions;
mod taps;
mod walks;

use std::collections::BTreeSet;
use std::rc::Rc;

pub(crate) use regions::{Gates, RegionId, Regions};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use taps::Errand;
pub(crate) use walks::{Goal, Onward};
use wayfare_engine::Bundle;
use wayfare_engine::probe::{Thing, ThingId, actors_of};
use wayfare_format::{Flow, HeroId, Name, Op, Placement, Point, Ref, RoomId, StageOp, Story, Write, Zones};

/// Who a `standsIn` asks about, and the room and index of the trigger.
pub(crate) type Tested = BTreeSet<(ThingId, RoomId, usize)>;

/// Why a walk is not followed any further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Obstacle {
    ClosedIn,
    OffTheFloor,
    MovingGoal,
    Concurrent,
    Winding,
    Tweened,
}

impl Obstacle {
    pub fn words(self) -> &'static str {
        match self {
            Self::ClosedIn => "a gate can close on someone who stands in it. Open it only, or close it from a trigger",
            Self::OffTheFloor => "someone stands off the floor with a trigger's edge in between. Move them onto it",
            Self::MovingGoal => "a command sends someone to a target that moves. Send them to a marker",
            Self::Concurrent => {
                "a walk in a background script or a parallel may cross a trigger. Walk in a cutscene, or have the \
                 script set a flag in place of the trigger"
            }
            Self::Winding => "a scripted walk may enter one trigger twice. Split the walk, or the zone",
            Self::Tweened => {
                "a tween or a carrier moves someone whose steps matter. Tween them in a cutscene, to both an x and a y"
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Floors {
    rooms: FxHashMap<RoomId, Rc<Regions>>,
    /// The region that each walker who matters begins in, by [`walker`].
    pub starts: FxHashMap<ThingId, RegionId>,
    /// The ids and characters that a command may move; none if that may be any.
    moved: Option<FxHashSet<Name>>,
    /// Why no proof can be made.
    pub trouble: Option<String>,
}

/// How the state knows a hero's place in `room`, or that of one of the room's own things.
pub(crate) fn walker(room: RoomId, thing: ThingId) -> ThingId {
    ThingId::of(room, thing.name)
}

impl Floors {
    pub fn of(bundle: &Bundle, tested: &Tested) -> Self {
        let (story, mut floors) = (bundle.story(), Self::default());
        for room in (0..story.rooms.len()).map(RoomId::new).filter(|&room| !story.triggers(room).is_empty()) {
            if let Err(why) = floors.add(bundle, room, tested) {
                let trouble = format!("the triggers of {} cannot be followed: {why}", &story[story[room].id]);
                return Self { trouble: Some(trouble), ..Self::default() };
            }
        }
        if !floors.is_empty() {
            floors.moved = moved(story);
            if story
                .ops()
                .any(|op| matches!(op, Op::Computed(computed) if floors.is_bound_up_with(story, &computed.op)))
            {
                let trouble = "triggers cannot be followed where an expression gives the point of a walk or a place";
                return Self { trouble: Some(trouble.into()), ..Self::default() };
            }
        }
        floors
    }

    fn add(&mut self, bundle: &Bundle, room: RoomId, tested: &Tested) -> Result<(), String> {
        let (story, triggers) = (bundle.story(), bundle.story().triggers(room));
        let tested = || tested.iter().filter(|it| it.1 == room);
        let reacting = Zones::such_that(triggers, |trigger| trigger.blocks().next().is_some());
        let felt = reacting.or(tested().map(|it| it.2).collect());
        if felt.is_empty() {
            return Ok(());
        }
        let regions = Regions::new(bundle, room, felt)?;
        let mut others: Vec<ThingId> = tested().map(|it| it.0).collect();
        for who in reacting.pick(triggers).flat_map(|trigger| &trigger.who) {
            others.extend(named_by(story, room, *who)?);
        }
        let floor = || Some(regions.floor().clone());
        let entry = story.scene(room).default_entry(&story.names, story.presentation.size, floor);
        let heroes = (0..story.heroes.len()).map(|hero| (ThingId::of_hero(story, HeroId::new(hero)), entry));
        let mut starts: Vec<(ThingId, Point)> = heroes.collect();
        for id in others {
            let thing = Thing::fixed(story, id).ok_or_else(|| is_loose(story, id.name))?;
            if let Some(def) = thing.definition(story) {
                starts.push((id, def.placement.position().unwrap_or_default()));
            }
            if thing.character.is_some_and(|who| actors_of(story, who, room).count() > 1) {
                return Err(format!("\"{}\" is one of several actors of a character", &story[id.name]));
            }
        }
        for (id, at) in starts {
            self.starts.insert(walker(room, id), regions.at(at).ok_or(Obstacle::OffTheFloor.words())?);
        }
        self.rooms.insert(room, Rc::new(regions));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    /// None if it does not matter where anyone stands in the room.
    pub fn regions(&self, room: RoomId) -> Option<Rc<Regions>> {
        self.rooms.get(&room).cloned()
    }

    /// Whether an instruction may move someone whose place matters.
    pub fn is_bound_up_with(&self, story: &Story, op: &Op) -> bool {
        let Some(who) = mover(op) else { return false };
        let is_named = |id: &ThingId| {
            let character = Thing::fixed(story, *id).and_then(|thing| thing.character);
            who.name().is_none_or(|name| name == id.name || character.is_some_and(|it| story[it].id == name))
        };
        self.starts.keys().any(is_named)
    }

    /// Where one goes to deal with a thing of `room`; none if that depends on where it has got to.
    pub fn goal_of(&self, story: &Story, hero: HeroId, room: RoomId, thing: Thing) -> Option<Goal> {
        let def = thing.definition(story).filter(|_| Thing::fixed(story, thing.id).is_some())?;
        let names = [Some(def.id), thing.character.map(|who| story[who].id)];
        let is_still = self.moved.as_ref().is_some_and(|moved| !names.iter().flatten().any(|it| moved.contains(it)));
        let has_twin = thing.character.is_some_and(|who| actors_of(story, who, room).count() > 1);
        if thing.id.room != Some(room) || !is_still || has_twin || def.placement == Placement::Nowhere {
            return None;
        }
        let at = def.placement.position()?;
        Some(match (def.approach, thing.character) {
            (Some(given), _) => Goal::At(given.into()),
            (None, Some(_)) => Goal::Beside(at.into(), story.arms_length(hero, room, at).to_bits()),
            (None, None) => Goal::Near(at.into()),
        })
    }
}

fn is_loose(story: &Story, name: Name) -> String {
    format!("they watch the loose object \"{}\", and the proof does not know where those stand", &story[name])
}

/// The room's own things that a trigger's `who` may mean.
fn named_by(story: &Story, room: RoomId, who: Ref) -> Result<Vec<ThingId>, String> {
    let Some(name) = who.name() else { return Ok(Vec::new()) };
    let is_spawned = |write| matches!(write, Write::Spawn(id, _) if id.name() == Some(name));
    if story.ops().filter_map(Op::writes).any(is_spawned) {
        return Err(is_loose(story, name));
    }
    let things = story.things_of(room);
    let named = things.filter(|def| def.id == name || def.character().is_some_and(|who| story[who].id == name));
    Ok(named.map(|def| ThingId::of(room, def.id)).collect())
}

/// Whose position a stage instruction changes.
fn mover(op: &Op) -> Option<Ref> {
    match *op {
        Op::Computed(ref computed) => mover(&computed.op),
        Op::Stage(StageOp::Walk { who, .. } | StageOp::Place { who, .. }) => Some(who),
        Op::Stage(StageOp::Move(what, ref motion)) => motion.moves().then_some(what),
        Op::Stage(_) | Op::Flow(_) | Op::Effect(_) => None,
    }
}

fn moved(story: &Story) -> Option<FxHashSet<Name>> {
    let mut names = FxHashSet::default();
    for op in story.ops() {
        if let Some(who) = mover(op).filter(|&who| who != Ref::Hero) {
            names.insert(who.name()?);
        }
        if let Op::Flow(Flow::MoveActor { character, at: Some(_), .. }) = *op {
            names.insert(story[character].id);
        }
    }
    Some(names)
}

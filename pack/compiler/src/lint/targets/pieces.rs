//! The targets that stay where the layout has them, in every way that they can look at rest.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_engine::Bundle;
use wayfare_engine::probe::Thing;
use wayfare_format::figure::Subject;
use wayfare_format::hit::{HitArea, hit};
use wayfare_format::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    Pose,
    Turn,
    State,
    Show,
    Hide,
}

/// What any command does to anything. A bare id counts for every room that has it.
#[derive(Default)]
pub(super) struct Changes {
    things: FxHashSet<(Change, Ref)>,
    /// What is moved, with the target whose own rules make every such move, if one does.
    moves: FxHashMap<Ref, Option<Name>>,
    /// The characters that `moveActor` names.
    travellers: FxHashSet<CharacterId>,
}

impl Changes {
    pub fn of(story: &Story) -> Self {
        let mut changes = Self::default();
        let tapped = |rule: &Rule| match (&rule.a[..], &rule.b[..]) {
            ([only], []) | (_, [only]) => Some((rule.block, only.name()?)),
            _ => None,
        };
        let rules = story.logics.iter().chain([&story.logic]).flat_map(|logic| &logic.rules);
        let targets: FxHashMap<_, _> = rules.filter_map(tapped).collect();
        for (index, block) in story.blocks.iter().enumerate() {
            let target = targets.get(&BlockId::new(index)).copied();
            for op in &block.ops {
                if let Some(moved) = changes.note(story, op) {
                    let known = changes.moves.entry(moved).or_insert(target);
                    known.take_if(|known| Some(*known) != target);
                }
            }
        }
        changes
    }

    /// Every way in which any thing with a figure can look at rest in `room`.
    pub fn showings(&self, story: &Story, room: RoomId, thing: Thing) -> Vec<Showing> {
        let Some(def) = thing.definition(story) else {
            return vec![(thing.character.and_then(|who| story[who].standing_art(&story.names)), false, None)];
        };
        let may = |change| {
            thing.id.name != def.id || names_of(story, room, def).any(|it| self.things.contains(&(change, it)))
        };
        let flip = matches!(def.placement, Placement::Standing { flip: true, .. });
        showings(story, def, flip, may).into_iter().collect()
    }

    /// Answers what `op` moves.
    fn note(&mut self, story: &Story, op: &Op) -> Option<Ref> {
        let change = match (op, op.writes()) {
            (&Op::Stage(StageOp::Pose { who, .. }), _) => (Change::Pose, who),
            (&Op::Stage(StageOp::Face { who, .. } | StageOp::FaceTowards { who, .. }), _) => (Change::Turn, who),
            (&Op::Flow(Flow::MoveActor { character, at, .. }), _) => {
                self.travellers.insert(character);
                return at.map(|_| Ref::Named(story[character].id));
            }
            (_, Some(Write::Stance(who))) => return Some(who),
            (_, Some(Write::State(prop, _))) => (Change::State, prop),
            (_, Some(Write::Shown(thing, shown))) => (if shown { Change::Show } else { Change::Hide }, thing),
            (_, _) => return None,
        };
        self.things.insert(change);
        None
    }
}

/// Every way in which a command may name a thing.
fn names_of(story: &Story, room: RoomId, def: &ThingDef) -> impl Iterator<Item = Ref> + Clone + use<> {
    let others = [def.object_type.map(|_| Ref::This), def.character().map(|who| Ref::Named(story[who].id))];
    [Ref::Named(def.id), Ref::Here(def.id), Ref::In(room, def.id)].into_iter().chain(others.into_iter().flatten())
}

pub(super) struct Piece<'a> {
    pub def: &'a ThingDef,
    /// One for each frame, with the state that shows it if the story can change that.
    pub looks: Vec<(Option<Name>, HitArea<'a>)>,
    /// Around all of them.
    pub bounds: Rect,
    /// Whether a command can show it, or take it away, whatever its `visible` says.
    pub may_appear: bool,
    pub may_go: bool,
    /// It moves, but only once this other target has been acted on. It is a cover to that target, and nothing else.
    pub waits_for: Option<Name>,
}

/// A frame, whether it is mirrored, and the state that it belongs to.
pub(super) type Showing = (Option<ArtId>, bool, Option<Name>);

impl<'a> Piece<'a> {
    /// None unless it is a target that stays in its place.
    pub fn of(bundle: &'a Bundle, changes: &Changes, room: RoomId, def: &'a ThingDef) -> Option<Self> {
        let (story, media) = (&**bundle.story(), bundle.media());
        let (id, character, names) = (&story[def.id], def.character(), names_of(story, room, def));
        let may = |change| names.clone().any(|name| changes.things.contains(&(change, name)));
        let movers = names.clone().filter_map(|name| changes.moves.get(&name).copied());
        let mover = movers.reduce(|one, other| one.filter(|_| one == other));
        let waits_for = mover.flatten().filter(|&target| target != def.id);
        let travels = character.is_some_and(|who| changes.travellers.contains(&who));
        let is_away = |who: &Character| who.offscreen || !travels && who.room.is_some_and(|home| home != room);
        if !def.interactive || character.is_some_and(|who| is_away(&story[who])) {
            return None;
        }
        let looks: Vec<_> = match def.placement {
            Placement::Nowhere => return None,
            Placement::Zone(ref outline) => vec![(None, HitArea::of_zone(id, outline, def.exit.is_some()))],
            Placement::Standing { .. } if mover.is_some() && waits_for.is_none() => return None,
            Placement::Standing { at, flip, .. } => {
                let scale = scale_at(story.scene(room).scale, at.y);
                let look = |(frame, mirrored, state): Showing| {
                    let subject = Subject { def: Some(def), character, is_loose: false, at, scale, frame, mirrored };
                    Some((state, HitArea::of_figure(id, &subject.figure(story, media)?, story, media)))
                };
                showings(story, def, flip, may).into_iter().filter_map(look).collect()
            }
        };
        let bounds = looks.iter().map(|(_, area)| area.bounds).reduce(Rect::union)?;
        Some(Self {
            def,
            looks,
            bounds,
            may_appear: may(Change::Show),
            may_go: may(Change::Hide) || travels,
            waits_for,
        })
    }

    pub fn can_be_hit(&self, views: &[Rect], covers: &[Vec<&HitArea>]) -> bool {
        can_be_hit(self.looks.iter().map(|(_, area)| area), views, covers)
    }
}

/// Whether one of a target's `frames` takes a tap in one of `views`. Each cover is given as its frames, and hides a point
/// only if all of them do.
pub(super) fn can_be_hit<'a>(
    mut frames: impl Iterator<Item = &'a HitArea<'a>>,
    views: &[Rect],
    covers: &[Vec<&HitArea>],
) -> bool {
    let rivals = covers.concat();
    frames.any(|own| {
        let is_hidden = |point, frames: &[&HitArea]| {
            frames.iter().all(|&&it| it.contains(point) && hit(&[*own, it], point) == Some(1))
        };
        let is_free = |point| !covers.iter().any(|frames| is_hidden(point, frames));
        views.iter().any(|&view| own.has_point(view, &rivals, is_free))
    })
}

fn showings(story: &Story, def: &ThingDef, flip: bool, may: impl Fn(Change) -> bool) -> indexmap::IndexSet<Showing> {
    let laid_out = match def.look {
        Look::Character { facing, .. } if !flip => facing,
        _ if flip => Facing::Left,
        _ => Facing::Right,
    };
    let mut turns = vec![(laid_out, laid_out == Facing::Left)];
    if may(Change::Turn) {
        turns.extend([(Facing::Left, true), (Facing::Right, false), (Facing::Front, false), (Facing::Back, false)]);
    }
    let mut showings = indexmap::IndexSet::new();
    let mut add = |clip: Option<&Clip>, mirrored, state| match clip {
        Some(clip) => showings.extend(clip.frames.iter().map(|&(art, _)| (Some(art), mirrored, state))),
        None => _ = showings.insert((None, mirrored, state)),
    };
    for (facing, leftwards) in turns {
        match &def.look {
            Look::Unseen => add(None, false, None),
            Look::Prop(look) if look.states.is_empty() => add(None, leftwards, None),
            Look::Prop(look) => {
                let changes = look.states.len() > 1 && (look.state_from.is_some() || may(Change::State));
                for (state, clip) in look.states.iter().filter(|(state, _)| changes || *state == look.initial) {
                    let loops = look.anims.iter().map(|(_, clip)| clip).filter(|clip| clip.loops);
                    for clip in [clip.as_ref()].into_iter().chain(loops.map(Some)) {
                        add(clip, leftwards, changes.then_some(*state));
                    }
                }
            }
            &Look::Character { character, pose, .. } => {
                let poses = resting_poses(story, &story[character], pose, may(Change::Pose));
                if poses.is_empty() {
                    add(None, leftwards, None);
                }
                for (clip, mirrored) in poses.into_iter().map(|pose| pose.seen(facing, leftwards)) {
                    add(Some(clip), mirrored, None);
                }
            }
        }
    }
    showings
}

/// In every costume: the pose that is given, else `idle`, else any.
fn resting_poses<'a>(story: &Story, who: &'a Character, given: Option<Name>, may_change: bool) -> Vec<&'a Pose> {
    let all = || who.costumes.iter().flat_map(|(_, poses)| poses);
    let mut wanted = [given, story.names.find("idle")].into_iter().flatten();
    let resting = wanted.find(|&id| !may_change && all().any(|pose| pose.id == id));
    all().filter(|pose| resting.is_none_or(|id| pose.id == id)).collect()
}

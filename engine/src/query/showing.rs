//! Which animation a thing shows at this instant.

use hecs::Entity;
use wayfare_format::{Character, Clip, Facing, Look, Name, Pose};

use super::Query;
use crate::rules::{Context, Thing, ThingId};
use crate::stage::Stance;

/// How long a fidget of one frame is held.
const STILL_FIDGET: u64 = 1000;

#[derive(Clone, Copy)]
pub(crate) struct Showing<'a> {
    pub clip: &'a Clip,
    /// How long it has played.
    pub age: u64,
    pub mirrored: bool,
}

/// What shows, if any art does, and how long until something else takes its place by itself.
type Shown<'a> = (Option<Showing<'a>>, Option<u64>);

/// The eight directions of a turn are numbered from the right, by way of the front. The odd ones are the diagonals.
fn direction(facing: Facing) -> u64 {
    match facing {
        Facing::Right => 0,
        Facing::Front => 2,
        Facing::Left => 4,
        Facing::Back => 6,
    }
}

fn sooner(one: Option<u64>, other: Option<u64>) -> Option<u64> {
    one.into_iter().chain(other).min()
}

impl<'a> Query<'a> {
    pub fn is_stepping(&self, entity: Entity) -> bool {
        let walk = self.stage.walking(entity).zip(self.stage.component::<Thing>(entity));
        walk.is_some_and(|(walking, who)| walking.is_moving(&self.freedom(), who.id))
    }

    /// Those who are saying a line.
    pub fn speakers(&self) -> Vec<ThingId> {
        let lines = if self.facts.has_ended() { Vec::new() } else { self.sequences.spoken(self.story, self.here()) };
        lines.iter().filter_map(|line| line.speaker.thing).collect()
    }

    /// `talks` is whether it is saying a line.
    pub fn animation(&self, entity: Entity, thing: &Thing, talks: bool) -> Shown<'a> {
        let (story, now, mut stance) = (self.story, self.stage.clock(), self.stage.stance(entity));
        stance.acting = stance.acting.filter(|acting| acting.until.is_none_or(|until| now < until));
        let (showing, ends) = match thing.character {
            Some(who) => self.character_animation(entity, thing.id, &story[who], &stance, talks),
            None => (self.prop_animation(thing, &stance), None),
        };
        (showing, sooner(ends, stance.acting.and_then(|acting| Some(acting.until? - now))))
    }

    fn prop_animation(&self, thing: &Thing, stance: &Stance) -> Option<Showing<'a>> {
        let (now, def) = (self.stage.clock(), thing.definition(self.story)?);
        let Look::Prop(look) = &def.look else { return None };
        let played = stance.acting.and_then(|it| Some((def.anim(it.name)?, now.saturating_sub(it.since))));
        let state = self.state_of(*thing);
        let still = look.states.iter().find(|known| Some(known.0) == state).and_then(|known| known.1.as_ref());
        played.or(still.map(|clip| (clip, now))).map(|(clip, age)| Showing { clip, age, mirrored: stance.mirrored })
    }

    fn character_animation(
        &self,
        entity: Entity,
        id: ThingId,
        who: &'a Character,
        stance: &Stance,
        talks: bool,
    ) -> Shown<'a> {
        let (now, named) = (self.stage.clock(), |pose| self.story.names.find(pose));
        let (fidget, fidget_changes) = self.fidget(id, who);
        let drawn = |(pose, age): (Name, u64)| Some((self.costume_pose(who, pose)?, age));
        let busy = [
            stance.acting.map(|acting| (acting.name, now.saturating_sub(acting.since))),
            named("walk").filter(|_| self.is_stepping(entity)).map(|pose| (pose, now)),
            stance.pose.map(|pose| (pose, now)),
        ];
        let busy = busy.into_iter().flatten().find_map(drawn);
        let mouthing = if talks && busy.is_none() { self.mouthing(id, who, stance) } else { None };
        let usual = [
            talks.then(|| named("talk")).flatten().map(|pose| (pose, now)),
            fidget,
            named("idle").map(|pose| (pose, now)),
        ];
        let found =
            busy.or(mouthing.map(|it| (it.pose, it.age))).or_else(|| usual.into_iter().flatten().find_map(drawn));
        let Some((pose, age)) = found.or_else(|| Some((who.costumes.last()?.1.first()?, now))) else {
            return (None, None);
        };
        let facing = mouthing.map_or(stance.facing, |it| it.facing);
        let turning = self.turning(id, who, pose, stance).filter(|_| stance.acting.is_none());
        let (clip, mirrored) = turning.map_or_else(|| pose.seen(facing, stance.mirrored), |(seen, _)| seen);
        let changes_in = sooner(fidget_changes, mouthing.and_then(|it| it.changes_in));
        (Some(Showing { clip, age, mirrored }), sooner(changes_in, turning.map(|(_, left)| left)))
    }

    /// A pose, unless it would come from under the costume that gives `idle`.
    fn matching_pose(&self, who: &'a Character, pose: Name) -> Option<&'a Pose> {
        for (_, poses) in who.costumes.iter().filter(|(when, _)| self.test(when, Context::GAME)) {
            let found = poses.iter().find(|known| known.id == pose);
            if found.is_some() || poses.iter().any(|known| &self.story[known.id] == "idle") {
                return found;
            }
        }
        None
    }

    /// The fidget that plays and its age; and how long until it ends, or the next may begin.
    fn fidget(&self, id: ThingId, who: &'a Character) -> (Option<(Name, u64)>, Option<u64>) {
        let since = self.stage.poise(id).and_then(|poise| poise.idle_since).filter(|_| !self.stage.is_calm());
        let Some(since) = since else { return (None, None) };
        let poses: Vec<_> = who.habits.fidgets.iter().filter_map(|&pose| self.matching_pose(who, pose)).collect();
        let length = |pose: &Pose| if pose.right.frames.len() > 1 { pose.right.duration() } else { STILL_FIDGET };
        let Some(longest) = poses.iter().map(|pose| length(pose)).max() else { return (None, None) };
        // Time is cut into rounds with one fidget each, so that any instant can be worked out by itself.
        let (patience, idle) = (u64::from(who.habits.patience), self.stage.clock().saturating_sub(since));
        let period = (patience + patience / 2 + longest).max(1);
        let (round, time) = (idle / period, idle % period);
        let seed = [self.story[id.name].as_bytes(), &since.to_le_bytes(), &round.to_le_bytes()].concat();
        let chance = u64::from(crc32fast::hash(&seed));
        let (pose, start) = (poses[(chance >> 20) as usize % poses.len()], patience + chance % (patience / 2 + 1));
        match time.checked_sub(start) {
            None => (None, Some(start - time)),
            Some(age) if age < length(pose) => (Some((pose.id, age)), Some(length(pose) - age)),
            Some(_) => (None, Some(period - time + patience)),
        }
    }

    /// The clip of the direction that a turn is passing through, whether it is mirrored, and how long it has left.
    fn turning(
        &self,
        id: ThingId,
        who: &'a Character,
        pose: &'a Pose,
        stance: &Stance,
    ) -> Option<((&'a Clip, bool), u64)> {
        let (from, since) = self.stage.poise(id)?.turned?;
        let (age, ms) = (self.stage.clock().saturating_sub(since), u64::from(who.habits.turn));
        let step = age.checked_div(ms).filter(|&step| step < 3)?;
        let (from, to) = (direction(from), direction(stance.facing));
        // A half turn goes by way of the front, or of the side that was last faced.
        let by_way_of = match (from % 4, stance.mirrored) {
            (0, _) => Facing::Front,
            (_, true) => Facing::Left,
            (_, false) => Facing::Right,
        };
        let ahead = (to + 8 - from) % 8;
        let stride = if ahead < 4 || ahead == 4 && (from + 2) % 8 == direction(by_way_of) { 1 } else { 7 };
        let diagonals = self.story.names.find("turn").and_then(|turn| self.matching_pose(who, turn));
        let seen = |direction: u64| match direction {
            0 => Some(pose.seen(Facing::Right, false)),
            4 => Some(pose.seen(Facing::Left, true)),
            2 => Some((pose.front.as_ref()?, false)),
            6 => Some((pose.back.as_ref()?, false)),
            1 | 3 => Some((diagonals?.front.as_ref()?, direction == 3)),
            _ => Some((diagonals?.back.as_ref()?, direction == 5)),
        };
        let between = (1..ahead.min(8 - ahead)).map(|count| (from + count * stride) % 8);
        Some((between.filter_map(seen).nth(step as usize)?, ms - age % ms))
    }
}

//! A walk as a function of time, so that where someone is never depends on how time was cut into frames.

use std::ops::Range;
use std::sync::Arc;

use wayfare_format::{Crossing, Millis, Point, RoomId, Story, Zones};

use super::Stance;
use super::legs::{Edge, Going, Leg};
use crate::rules::{Sort, Thing, ThingId};

const DEFAULT_SPEED: f64 = 150.0;
/// The milliseconds from one footstep to the next, where no zone changes the speed.
const STRIDE: f64 = 360.0;

/// Which walks may go on now.
pub(crate) struct Freedom {
    pub at_rest: bool,
    /// Those whom the foreground sequence waits for.
    pub awaited: Vec<ThingId>,
}

/// On whoever is walking.
#[derive(Clone, Debug)]
pub struct Walking {
    pub(crate) path: Arc<[Point]>,
    /// What was asked for; the path ends as near to it as the floor allows.
    pub(crate) goal: Point,
    pub(crate) elapsed: Millis,
    /// A background script's walk pauses during a foreground sequence.
    pub(crate) by_script: bool,
    /// What to turn to on arrival.
    pub(crate) faces: Option<Point>,
    legs: Arc<[Leg]>,
    duration: Millis,
    /// It waits during a foreground sequence that does not wait for it, so that triggers never cut into one unasked.
    pauses: bool,
    edges: Arc<[Edge]>,
    /// How many of the edges have been crossed.
    crossed: usize,
}

impl Walking {
    /// A walk of `who` along a path in `room`, where the speeds of the `pacing` triggers count.
    pub(crate) fn plan(
        story: &Story,
        (room, pacing): (RoomId, Zones),
        who: Thing,
        path: Arc<[Point]>,
        goal: Point,
        by_script: bool,
    ) -> Self {
        let speed = who.character.map_or(DEFAULT_SPEED, |character| story[character].speed);
        let triggers = story.triggers(room);
        let (legs, edges) = Going { speed, scale: story.scene(room).scale, triggers, pacing }.along(&path);
        let duration = (legs.iter().map(|leg| leg.ms).sum::<f64>() - 1e-6).ceil() as Millis;
        let names = [Some(who.id.name), who.character.map(|character| story[character].id)];
        let is_named =
            || triggers.iter().flat_map(|it| &it.who).filter_map(|it| it.name()).any(|it| names.contains(&Some(it)));
        let pauses = !triggers.is_empty() && (matches!(who.sort, Sort::Hero(_)) || is_named());
        let (legs, edges) = (legs.into(), edges.into());
        Self { path, goal, elapsed: 0, by_script, faces: None, legs, duration, pauses, edges, crossed: 0 }
    }

    /// Every point from where the walk began to where it ends.
    pub fn path(&self) -> &[Point] {
        &self.path
    }

    pub(crate) fn left(&self) -> Millis {
        self.duration.saturating_sub(self.elapsed)
    }

    /// How many edges it has come to and not yet crossed.
    pub(crate) fn uncrossed(&self) -> usize {
        self.edges[self.crossed..].partition_point(|edge| edge.due <= self.elapsed)
    }

    /// Takes a new walk to where a saved one had got.
    pub(crate) fn resume_at(&mut self, elapsed: Millis, uncrossed: usize) {
        self.elapsed = elapsed;
        self.crossed = self.edges.partition_point(|edge| edge.due <= elapsed).saturating_sub(uncrossed);
    }

    pub(super) fn is_over(&self) -> bool {
        self.left() == 0 && self.uncrossed() == 0
    }

    pub(crate) fn is_moving(&self, freedom: &Freedom, who: ThingId) -> bool {
        freedom.at_rest || !self.by_script && (!self.pauses || freedom.awaited.contains(&who))
    }

    /// How long until it comes to an edge, or to its end.
    pub(super) fn next_wake(&self) -> Millis {
        self.edges.get(self.crossed).map_or(self.duration, |edge| edge.due).saturating_sub(self.elapsed)
    }

    /// The crossing that it has come to.
    pub(crate) fn due(&self) -> Option<Crossing> {
        (self.uncrossed() > 0).then(|| self.edges[self.crossed].crossing)
    }

    /// Puts `stance` just past the next edge.
    pub(super) fn cross(&mut self, stance: &mut Stance) {
        if let Some(edge) = self.edges.get(self.crossed) {
            (stance.at, self.crossed) = (edge.crossing.at, self.crossed + 1);
        }
    }

    /// The numbers of the footsteps that fall within the next `ms`.
    pub(crate) fn footsteps(&self, ms: Millis) -> Range<usize> {
        let taken = |elapsed: Millis| {
            let (mut left, mut strides) = (f64::from(elapsed), 0.75);
            for leg in self.legs.iter() {
                strides += left.min(leg.ms) * leg.pace / STRIDE;
                left = (left - leg.ms).max(0.0);
            }
            strides as usize
        };
        taken(self.elapsed)..taken(self.elapsed.saturating_add(ms))
    }

    /// Puts `stance` where the walk has got to, facing along it. It is never past an edge that has not been crossed.
    pub(crate) fn apply(&self, stance: &mut Stance) {
        if self.is_over() {
            return self.apply_at(f64::INFINITY, stance);
        }
        let ms = self.edges.get(self.crossed).map_or(self.elapsed, |edge| self.elapsed.min(edge.due - 1));
        self.apply_at(ms.into(), stance);
        if let Some(last) = self.edges[..self.crossed].last().filter(|last| last.due >= ms) {
            stance.at = last.crossing.at;
        }
    }

    pub(super) fn apply_at(&self, mut ms: f64, stance: &mut Stance) {
        for leg in self.legs.iter() {
            stance.at = leg.from;
            stance.turn_towards(leg.to);
            if ms < leg.ms {
                stance.at = leg.after(ms);
                return;
            }
            stance.at = leg.to;
            ms -= leg.ms;
        }
        if let Some(point) = self.faces {
            stance.turn_towards(point);
        }
    }
}

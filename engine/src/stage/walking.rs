//! A walk as a function of time, so that where someone is never depends on how time was cut into frames.

use std::sync::Arc;

use wayfare_format::{DepthScale, Millis, Point, RoomId, Story, scale_at};

use super::Stance;
use crate::rules::Thing;

const DEFAULT_SPEED: f64 = 150.0;

/// A straight stretch along which the scale changes evenly.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Point,
    to: Point,
    /// The scale at its end, over that at its start.
    growth: f64,
    ms: f64,
}

impl Leg {
    /// Speed follows the scale, so the share covered grows exponentially with time.
    fn after(&self, ms: f64) -> Point {
        let (time, even) = (ms / self.ms, (self.growth - 1.0).abs() < 1e-9);
        self.from.towards(self.to, if even { time } else { (libm::pow(self.growth, time) - 1.0) / (self.growth - 1.0) })
    }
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
}

impl Walking {
    /// A walk of `who` along a path in `room`.
    pub(crate) fn plan(
        story: &Story,
        room: RoomId,
        who: Thing,
        path: Arc<[Point]>,
        goal: Point,
        by_script: bool,
    ) -> Self {
        let speed = who.character.map_or(DEFAULT_SPEED, |character| story[character].speed);
        Self::new(path, goal, speed, story.scene(room).scale, by_script)
    }

    pub(super) fn new(path: Arc<[Point]>, goal: Point, speed: f64, scale: DepthScale, by_script: bool) -> Self {
        let mut legs = Vec::with_capacity(path.len());
        for pair in path.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let share = |(y, _): (f64, f64)| Some((y - from.y) / (to.y - from.y)).filter(|it| *it > 0.0 && *it < 1.0);
            let mut cuts = scale.map_or([1.0; 2], |lines| lines.map(|line| share(line).unwrap_or(1.0)));
            cuts.sort_by(f64::total_cmp);
            let mut start = from;
            for end in cuts.into_iter().filter(|&cut| cut < 1.0).map(|cut| from.towards(to, cut)).chain([to]) {
                let (first, last) = (scale_at(scale, start.y), scale_at(scale, end.y));
                let growth = last / first;
                let mean = if (growth - 1.0).abs() < 1e-9 { first } else { (last - first) / libm::log(growth) };
                legs.push(Leg { from: start, to: end, growth, ms: start.distance(end) * 1000.0 / (speed * mean) });
                start = end;
            }
        }
        let duration = (legs.iter().map(|leg| leg.ms).sum::<f64>() - 1e-6).ceil() as Millis;
        Self { path, goal, elapsed: 0, by_script, faces: None, legs: legs.into(), duration }
    }

    /// Every point from where the walk began to where it ends.
    pub fn path(&self) -> &[Point] {
        &self.path
    }

    pub(crate) fn left(&self) -> Millis {
        self.duration.saturating_sub(self.elapsed)
    }

    /// Puts `stance` where the walk has got to, facing along it.
    pub(crate) fn apply(&self, stance: &mut Stance) {
        let mut ms = if self.left() == 0 { f64::INFINITY } else { f64::from(self.elapsed) };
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

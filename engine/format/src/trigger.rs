//! Triggers: zones of the floor, and where a path crosses their edges. Play and the prover both ask here.

use serde::{Deserialize, Serialize};

use crate::expr::Cond;
use crate::geometry::Point;
use crate::ids::*;
use crate::refs::Ref;

/// How far past an edge someone who has just crossed it stands.
const STEP_OVER: f64 = 0.01;
/// A shorter stretch of a path is only rounding.
const SHORTEST_STRETCH: f64 = 1e-5;
/// Tiny moves in four directions that no edge is likely to have.
const NUDGES: [[f64; 2]; 4] = [[1e-6, 6.18e-7], [-1e-6, -6.18e-7], [6.18e-7, -1e-6], [-6.18e-7, 1e-6]];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub id: Name,
    /// Empty if the layout has no place for it.
    pub outline: Vec<Point>,
    /// Whose crossings run its blocks.
    pub who: Vec<Ref>,
    /// The speed, the tint and the footsteps apply while this holds.
    pub when: Cond,
    /// Each block begins by testing `when`.
    pub on_enter: Option<BlockId>,
    pub on_leave: Option<BlockId>,
    /// Multiplies the speed of whoever walks in it.
    pub speed: f64,
    pub tint: Option<[u8; 3]>,
    /// In place of the room's.
    pub footsteps: Option<Vec<SoundId>>,
}

impl Trigger {
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + use<> {
        self.on_enter.into_iter().chain(self.on_leave)
    }
}

/// Some of a room's triggers: a bit for each index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Zones(pub u64);

impl FromIterator<usize> for Zones {
    fn from_iter<T: IntoIterator<Item = usize>>(indexes: T) -> Self {
        Self(indexes.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}

impl Zones {
    /// How many triggers a room may have.
    pub const MOST: usize = 64;

    /// The triggers that pass `test`.
    pub fn such_that(triggers: &[Trigger], mut test: impl FnMut(&Trigger) -> bool) -> Self {
        (0..triggers.len()).filter(|&index| test(&triggers[index])).collect()
    }

    /// The triggers that a point is in. A point on an edge belongs to the side that is in more of them, so a zone that
    /// ends at a wall cannot be passed along the wall, and nobody is in two zones that only touch.
    pub fn at(triggers: &[Trigger], point: Point) -> Self {
        let around = NUDGES.map(|[x, y]| Point::new(point.x + x, point.y + y));
        let sides = around.map(|point| Self::such_that(triggers, |trigger| point.inside(&trigger.outline)));
        sides.into_iter().max_by_key(|zones| (zones.0.count_ones(), zones.0)).unwrap_or_default()
    }

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn pick(self, triggers: &[Trigger]) -> impl DoubleEndedIterator<Item = &Trigger> {
        triggers.iter().enumerate().filter(move |&(index, _)| self.has(index)).map(|(_, trigger)| trigger)
    }

    /// The blocks that a move from these zones to others runs, in order: each `onLeave`, then each `onEnter`.
    pub fn blocks_towards(self, to: Self, triggers: &[Trigger]) -> Vec<(&Trigger, BlockId)> {
        let left = self.without(to).pick(triggers).filter_map(|it| Some((it, it.on_leave?)));
        left.chain(to.without(self).pick(triggers).filter_map(|it| Some((it, it.on_enter?)))).collect()
    }
}

/// A place where a path passes from one set of zones into another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// It lies `share` of the way from this point of the path to the next.
    pub segment: usize,
    pub share: f64,
    /// A point of the path just past it, which is in `to`.
    pub at: Point,
    pub from: Zones,
    pub to: Zones,
}

/// Every crossing of a path, in order.
pub fn crossings(triggers: &[Trigger], path: &[Point]) -> Vec<Crossing> {
    let (&[first, .., last], false) = (path, triggers.is_empty()) else { return Vec::new() };
    let (mut found, mut from) = (Vec::new(), Zones::at(triggers, first));
    for (segment, ends) in path.windows(2).enumerate() {
        let (start, end, length) = (ends[0], ends[1], ends[0].distance(ends[1]));
        for stretch in cuts(triggers, start, end).windows(2) {
            let (share, until) = (stretch[0], stretch[1]);
            let middle = start.towards(end, (share + until) / 2.0);
            let to = Zones::at(triggers, middle);
            if to != from && (until - share) * length > SHORTEST_STRETCH {
                let over = share + STEP_OVER / length;
                let near = Some(start.towards(end, over)).filter(|&it| over < until && Zones::at(triggers, it) == to);
                found.push(Crossing { segment, share, at: near.unwrap_or(middle), from, to });
                from = to;
            }
        }
    }
    let to = Zones::at(triggers, last);
    if to != from {
        found.push(Crossing { segment: path.len() - 2, share: 1.0, at: last, from, to });
    }
    found
}

/// 0, 1, and each share of the way from `start` to `end` at which an edge is met, sorted.
fn cuts(triggers: &[Trigger], start: Point, end: Point) -> Vec<f64> {
    let cross = |[a, b, c, d]: [Point; 4]| (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
    let mut shares = vec![0.0, 1.0];
    for Trigger { outline, .. } in triggers {
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let turn = cross([start, end, a, b]);
            let (share, along) = (cross([start, a, a, b]) / turn, cross([start, a, start, end]) / turn);
            if share > 0.0 && share < 1.0 && (-1e-9..=1.0 + 1e-9).contains(&along) {
                shares.push(share);
            }
        }
    }
    shares.sort_by(f64::total_cmp);
    shares
}

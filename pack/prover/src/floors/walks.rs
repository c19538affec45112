//! Where a walk to a goal may lead, when only the region that it begins in is known.
//!
//! The rest of a shortest walk is a shortest walk. So one leaves a region over a border only if the walk from just
//! inside that border does, and it is enough to try those starts, and the corners of the cells. Two starts on one border
//! whose walks head for the same point leave it on the same side, as does every start between them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use wayfare_format::{OpenFloor, Point};

use super::Obstacle;
use super::regions::{Cell, Gates, RegionId, Regions};

/// Into how many parts a border is divided by the starts that are tried along it.
const BORDER_PARTS: u32 = 32;
/// How often a part is halved where the walks from its ends head for different points.
const HALVINGS: u32 = 10;
/// From how many of a region's cells the end of a walk is looked for.
const MOST_CELLS: usize = 12;

/// A point that can be compared and hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Exact([u64; 2]);

impl From<Point> for Exact {
    fn from(point: Point) -> Self {
        Self([point.x, point.y].map(f64::to_bits))
    }
}

impl From<Exact> for Point {
    fn from(exact: Exact) -> Self {
        exact.0.map(f64::from_bits).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    At(Exact),
    /// The floor that is nearest.
    Near(Exact),
    /// On the side that the walker comes from, at the distance that has these bits.
    Beside(Exact, u64),
}

impl Goal {
    pub(super) fn from(self, floor: &OpenFloor, start: Point) -> Point {
        match self {
            Self::At(at) => at.into(),
            Self::Near(at) => floor.nearest(at.into()),
            Self::Beside(at, gap) => {
                let at = Point::from(at);
                floor.beside(at, if start.x < at.x { -1.0 } else { 1.0 }, f64::from_bits(gap))
            }
        }
    }
}

/// What comes next in a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Onward {
    Ends(RegionId),
    Crosses(RegionId),
}

/// What has been worked out so far.
#[derive(Default)]
pub(super) struct Walks {
    onward: Known<(Gates, RegionId, Goal), Onward>,
    ends: Known<(Gates, Goal), RegionId>,
}

type Known<K, T> = RefCell<FxHashMap<K, Result<BTreeSet<T>, Obstacle>>>;

impl Regions {
    /// The points that a goal may stand for.
    pub fn points(&self, gates: Gates, goal: Goal) -> Vec<Point> {
        let sides = [f64::MIN, f64::MAX].map(|x| Point::new(x, 0.0));
        let mut points = sides.map(|start| self.with_floor(gates, |floor| goal.from(floor, start))).to_vec();
        points.dedup();
        points
    }

    /// The regions in which a walk to `goal` may end.
    pub fn ends(&self, gates: Gates, goal: Goal) -> Result<BTreeSet<RegionId>, Obstacle> {
        let find = || {
            let (mut ends, points) = (BTreeSet::new(), self.points(gates, goal));
            for region in (0..self.count()).filter(|&region| self.is_open(gates, region)) {
                let stride = self.cells_of(region).count().div_ceil(MOST_CELLS);
                for start in self.cells_of(region).step_by(stride).flat_map(Cell::extremes) {
                    for &point in &points {
                        ends.insert(
                            self.open_at(gates, self.walk(gates, start, point).1).ok_or(Obstacle::OffTheFloor)?,
                        );
                    }
                }
            }
            Ok(ends)
        };
        self.walks.ends.borrow_mut().entry((gates, goal)).or_insert_with(find).clone()
    }

    /// All that may come next in a walk from somewhere in a region.
    pub fn onward(&self, gates: Gates, region: RegionId, goal: Goal) -> Result<BTreeSet<Onward>, Obstacle> {
        let find = || {
            let mut found = BTreeSet::new();
            for point in self.points(gates, goal) {
                for start in self.starts(gates, region, point) {
                    found.insert(self.first_of(gates, start, point)?);
                }
            }
            Ok(found)
        };
        self.walks.onward.borrow_mut().entry((gates, region, goal)).or_insert_with(find).clone()
    }

    fn first_of(&self, gates: Gates, start: Point, goal: Point) -> Result<Onward, Obstacle> {
        let (crossings, end) = self.walk(gates, start, goal);
        let mut been = crossings.first().map(|first| first.from).unwrap_or_default();
        for crossing in &crossings {
            if !crossing.to.without(crossing.from).and(been).is_empty() {
                return Err(Obstacle::Winding);
            }
            been = been.or(crossing.to);
        }
        let next = match crossings.first() {
            Some(first) => self.open_at(gates, first.at).map(Onward::Crosses),
            None => self.open_at(gates, end).map(Onward::Ends),
        };
        next.ok_or(Obstacle::OffTheFloor)
    }

    /// The points to try a walk to `goal` from: in a region, and in those that it is joined to by open gates.
    fn starts(&self, gates: Gates, first: RegionId, goal: Point) -> Vec<Point> {
        let (mut joined, mut open, mut starts) = (BTreeSet::new(), vec![first], Vec::new());
        while let Some(region) = open.pop() {
            if self.zones(region) != self.zones(first) || !self.is_open(gates, region) || !joined.insert(region) {
                continue;
            }
            open.extend(&self.regions[region].neighbours);
            starts.extend(self.cells_of(region).flat_map(Cell::extremes));
            for &[a, b, middle] in &self.regions[region].borders {
                let along = (0..=BORDER_PARTS).map(|part| a.towards(b, f64::from(part) / f64::from(BORDER_PARTS)));
                starts.extend(self.refined(gates, along.map(|point| point.towards(middle, 0.002)).collect(), goal));
            }
        }
        starts
    }

    /// Starts along a border, with more between any two whose walks to `goal` set out for different points.
    fn refined(&self, gates: Gates, mut starts: Vec<Point>, goal: Point) -> Vec<Point> {
        let heading = |start| (start, self.with_floor(gates, |floor| floor.route(start, goal).get(1).copied()));
        let headings: Vec<_> = starts.iter().copied().map(heading).collect();
        let mut parts: Vec<_> = headings.windows(2).map(|ends| (ends[0], ends[1], HALVINGS)).collect();
        while let Some((from, to, halvings)) = parts.pop() {
            if halvings > 0 && from.1 != to.1 {
                let middle = heading(from.0.towards(to.0, 0.5));
                starts.push(middle.0);
                parts.extend([(from, middle, halvings - 1), (middle, to, halvings - 1)]);
            }
        }
        starts
    }
}

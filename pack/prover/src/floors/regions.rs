//! A floor as regions: the connected parts of it that lie in the same triggers and the same gates.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use wayfare_engine::Bundle;
use wayfare_format::{Crossing, Floor, OpenFloor, Point, RoomId, Surface, Trigger, Zones, crossings};
use wayfare_hints::guidebook;

use super::taps::{Covers, Taps};
use super::walks::Walks;

const MOST_CELLS: usize = 3000;
const MOST_REGIONS: usize = 200;
const MOST_GATES: usize = 6;
/// The floor's corners lie on a grid, so a point this near to a cell may really be in it.
const SLACK: f64 = 0.005;

pub(crate) type RegionId = usize;

/// Which of a room's gates are on: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gates(u32);

impl FromIterator<bool> for Gates {
    fn from_iter<T: IntoIterator<Item = bool>>(gates: T) -> Self {
        Self(gates.into_iter().enumerate().map(|(index, is_on)| u32::from(is_on) << index).sum())
    }
}

/// A convex piece of a region.
pub(super) struct Cell {
    pub corners: Vec<Point>,
    pub region: RegionId,
    /// Its points that no target covers.
    pub taps: Vec<Point>,
}

pub(super) struct Region {
    pub zones: Zones,
    surface: Surface,
    /// The regions that it shares an edge with.
    pub neighbours: BTreeSet<RegionId>,
    /// Those that it shares only a corner with, across the edges of two triggers at once.
    pub diagonals: BTreeSet<RegionId>,
    /// Its edges towards the neighbours, each with the middle of the cell that it bounds.
    pub borders: Vec<[Point; 3]>,
}

pub(crate) struct Regions {
    triggers: Vec<Trigger>,
    /// The triggers that have commands, or that a condition tests.
    felt: Zones,
    floor: Floor,
    gates: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) regions: Vec<Region>,
    opened: RefCell<FxHashMap<Gates, OpenFloor>>,
    pub(super) taps: Taps,
    pub(super) walks: Walks,
}

impl Cell {
    pub fn middle(&self) -> Point {
        let count = self.corners.len() as f64;
        let (x, y) = self.corners.iter().fold((0.0, 0.0), |(x, y), corner| (x + corner.x, y + corner.y));
        Point::new(x / count, y / count)
    }

    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// Its middle, and a point just inside each corner.
    pub fn extremes(&self) -> impl Iterator<Item = Point> {
        let middle = self.middle();
        self.corners.iter().map(move |corner| corner.towards(middle, 0.002)).chain([middle])
    }

    fn nearest(&self, point: Point) -> Point {
        if point.inside(&self.corners) {
            return point;
        }
        let on_edges = self.edges().map(|(a, b)| {
            let along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
            a.towards(b, (along / a.distance(b).powi(2)).clamp(0.0, 1.0))
        });
        on_edges.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }
}

impl Regions {
    /// The error says what is too large.
    pub(super) fn new(bundle: &Bundle, room: RoomId, felt: Zones) -> Result<Self, String> {
        let (story, scene) = (bundle.story(), bundle.story().scene(room));
        let floor = bundle.ground(scene.ground).map_err(|error| error.to_string())?.floor.clone();
        if floor.mesh().cells.len() > MOST_CELLS || scene.gates.len() > MOST_GATES {
            return Err(format!("its floor has more than {MOST_CELLS} convex parts, or more than {MOST_GATES} gates"));
        }
        let mut all = Self {
            triggers: story.triggers(room).to_vec(),
            felt,
            floor,
            gates: scene.gates.len(),
            cells: Vec::new(),
            regions: Vec::new(),
            opened: RefCell::default(),
            taps: Taps::default(),
            walks: Walks::default(),
        };
        all.divide();
        if all.regions.len() > MOST_REGIONS {
            return Err(format!("they cut its floor into more than {MOST_REGIONS} regions"));
        }
        let covers = Covers::of(bundle, room);
        for cell in &mut all.cells {
            cell.taps = covers.taps_in(cell);
        }
        Ok(all)
    }

    fn divide(&mut self) {
        let floor = self.floor.clone();
        let mesh = floor.mesh();
        let (mut sides, mut owners, mut kinds) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &(count, surface)) in mesh.cells.iter().enumerate() {
            let own = &mesh.sides[owners.len()..][..count as usize];
            let corners = own.iter().map(|side| mesh.points[side.from as usize]);
            let corners = corners.map(|corner| corner.map(|steps| f64::from(steps) / mesh.steps_per_unit).into());
            let cell = Cell { corners: corners.collect(), region: RegionId::MAX, taps: Vec::new() };
            let mut surface = mesh.surfaces[surface as usize].clone();
            surface.gates.retain(|&(gate, _)| (gate as usize) < self.gates);
            kinds.push((self.zones_at(cell.middle()), surface));
            owners.extend(own.iter().map(|_| index));
            sides.push(own);
            self.cells.push(cell);
        }
        for first in 0..self.cells.len() {
            if self.cells[first].region != RegionId::MAX {
                continue;
            }
            let mut open = vec![first];
            while let Some(cell) = open.pop() {
                if self.cells[cell].region == RegionId::MAX && kinds[cell] == kinds[first] {
                    self.cells[cell].region = self.regions.len();
                    open.extend(sides[cell].iter().filter_map(|side| Some(owners[side.twin? as usize])));
                }
            }
            let (zones, surface) = kinds[first].clone();
            let (neighbours, diagonals, borders) = Default::default();
            self.regions.push(Region { zones, surface, neighbours, diagonals, borders });
        }
        let mut around = FxHashMap::<u32, BTreeSet<RegionId>>::default();
        for (cell, sides) in self.cells.iter().zip(sides) {
            for (side, (a, b)) in sides.iter().zip(cell.edges()) {
                around.entry(side.from).or_default().insert(cell.region);
                let beyond = side.twin.map(|twin| self.cells[owners[twin as usize]].region);
                if let Some(other) = beyond.filter(|&other| other != cell.region) {
                    self.regions[cell.region].neighbours.insert(other);
                    self.regions[cell.region].borders.push([a, b, cell.middle()]);
                }
            }
        }
        for meeting in around.values() {
            for (&one, &other) in meeting.iter().flat_map(|one| meeting.iter().map(move |other| (one, other))) {
                let differences = (self.zones(one).0 ^ self.zones(other).0).count_ones();
                if differences > 1 && !self.regions[one].neighbours.contains(&other) {
                    self.regions[one].diagonals.insert(other);
                }
            }
        }
    }

    /// As much of it as hints need.
    pub fn outline(&self, room: RoomId) -> guidebook::Floor {
        let region = |(id, region): (RegionId, &Region)| guidebook::Region {
            zones: region.zones,
            open: (0..1 << self.gates)
                .filter(|&gates| self.is_open(Gates(gates), id))
                .map(|gates| 1_u64 << gates)
                .sum(),
            gates: region.surface.gates.len(),
            cells: self.cells_of(id).map(|cell| cell.corners.clone()).collect(),
            taps: self.cells_of(id).flat_map(|cell| cell.taps.iter().copied()).collect(),
        };
        guidebook::Floor { room, felt: self.felt, regions: self.regions.iter().enumerate().map(region).collect() }
    }

    pub fn count(&self) -> usize {
        self.regions.len()
    }

    pub fn zones(&self, region: RegionId) -> Zones {
        self.regions[region].zones
    }

    pub fn feels(&self, trigger: usize) -> bool {
        self.felt.has(trigger)
    }

    pub(super) fn floor(&self) -> &Floor {
        &self.floor
    }

    fn zones_at(&self, point: Point) -> Zones {
        Zones::at(&self.triggers, point).and(self.felt)
    }

    fn switches(&self, gates: Gates) -> Vec<bool> {
        (0..self.gates).map(|index| gates.0 >> index & 1 == 1).collect()
    }

    pub fn is_open(&self, gates: Gates, region: RegionId) -> bool {
        self.regions[region].surface.is_open(&self.switches(gates))
    }

    /// Whether a walk can pass straight from one to the other.
    pub fn touch(&self, from: RegionId, to: RegionId) -> bool {
        self.regions[from].neighbours.contains(&to) || self.regions[from].diagonals.contains(&to)
    }

    pub(super) fn cells_of(&self, region: RegionId) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(move |cell| cell.region == region)
    }

    /// The region of a point. Off the floor it is that of the nearest floor, unless an edge lies between.
    pub fn at(&self, point: Point) -> Option<RegionId> {
        self.locate(point, |_| true)
    }

    /// The same, with an open region preferred where the point is on a gate's edge.
    pub fn open_at(&self, gates: Gates, point: Point) -> Option<RegionId> {
        self.locate(point, |region| self.is_open(gates, region))
    }

    fn locate(&self, point: Point, is_preferred: impl Fn(RegionId) -> bool) -> Option<RegionId> {
        let zones = self.zones_at(point);
        let spots: Vec<_> = self.cells.iter().map(|cell| (cell.nearest(point), cell.region)).collect();
        let least = spots.iter().map(|spot| spot.0.distance(point)).min_by(f64::total_cmp)?;
        let near = spots.iter().filter(|spot| spot.0.distance(point) <= least + SLACK && self.zones(spot.1) == zones);
        let rank = |&(at, region): &(Point, RegionId)| {
            (!is_preferred(region), self.regions[region].surface.gates.len(), at.distance(point).to_bits())
        };
        let &(at, region) = near.min_by_key(|spot| rank(spot))?;
        (least <= SLACK || self.crossings(&[point, at]).is_empty()).then_some(region)
    }

    pub(super) fn with_floor<T>(&self, gates: Gates, ask: impl FnOnce(&mut OpenFloor) -> T) -> T {
        ask(self.opened.borrow_mut().entry(gates).or_insert_with(|| OpenFloor::new(&self.floor, &self.switches(gates))))
    }

    fn crossings(&self, path: &[Point]) -> Vec<Crossing> {
        let mut found = crossings(&self.triggers, path);
        found.retain_mut(|crossing| {
            (crossing.from, crossing.to) = (crossing.from.and(self.felt), crossing.to.and(self.felt));
            crossing.from != crossing.to
        });
        found
    }

    /// The crossings of a real walk, and where it ends.
    pub(super) fn walk(&self, gates: Gates, from: Point, to: Point) -> (Vec<Crossing>, Point) {
        let path = self.with_floor(gates, |floor| floor.route(from, to));
        (self.crossings(&path), path.last().copied().unwrap_or(from))
    }
}

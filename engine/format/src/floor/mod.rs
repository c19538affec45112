//! Where feet may go, and the shortest way between two points of it.
//!
//! A floor is a mesh of convex cells whose corners lie on a fine grid. Every question of "which side" is asked of grid
//! points and answered exactly, so a walk is the same on every platform.

mod cells;
mod links;
mod mesh;
mod search;
mod vector;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::cells::{Cells, Spot};
use self::links::Links;
pub use self::mesh::{Mesh, Side, Surface};
use self::search::Search;
use self::vector::Vector;
use crate::geometry::Point;

/// A point this near to the floor, in grid steps, is on it: only rounding put it outside.
const ROUNDING: f64 = 1e-3;

/// A room's walkable ground, triangulated and split along its gates.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Mesh")]
pub struct Floor(Arc<Cells>);

impl TryFrom<Mesh> for Floor {
    type Error = &'static str;

    fn try_from(mesh: Mesh) -> Result<Self, Self::Error> {
        Cells::new(mesh).map(|cells| Self(Arc::new(cells))).ok_or("the floor's cells do not fit together")
    }
}

impl Serialize for Floor {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.mesh.serialize(serializer)
    }
}

/// A floor with each gate on or off, ready to be searched. It is kept until the room or a gate changes.
pub struct OpenFloor {
    cells: Arc<Cells>,
    links: Links,
    search: Search,
}

impl OpenFloor {
    /// `gates` has one entry for each of the scene's gates: true while a blocker blocks or a brush is stamped.
    pub fn new(floor: &Floor, gates: &[bool]) -> Self {
        Self::of_surfaces(floor, |surface| surface.is_open(gates))
    }

    /// All of the floor that any setting of the gates opens.
    pub fn widest(floor: &Floor) -> Self {
        Self::of_surfaces(floor, Surface::can_open)
    }

    /// All of the floor that any setting of the other gates opens, while `gate` is on or off.
    pub fn widest_given(floor: &Floor, gate: u32, is_on: bool) -> Self {
        Self::of_surfaces(floor, |surface| match surface.gates.iter().position(|it| is_on && it.0 == gate) {
            Some(at) => surface.gates[at..].iter().any(|&(_, open)| open),
            None => surface.open || surface.gates.iter().any(|&(other, open)| open && other != gate),
        })
    }

    /// The floor that is open however the scene's `gates` are set. Any further gates only mark triggers, and are never on.
    pub fn narrowest(floor: &Floor, gates: usize) -> Self {
        Self::of_surfaces(floor, |surface| {
            surface.open && surface.gates.iter().all(|&(gate, open)| open || gate as usize >= gates)
        })
    }

    fn of_surfaces(floor: &Floor, is_open: impl Fn(&Surface) -> bool) -> Self {
        Self { cells: floor.0.clone(), links: Links::new(&floor.0, is_open), search: Search::default() }
    }

    /// The point of the floor that is nearest to `point`; `point` itself if it is on the floor or there is none.
    pub fn nearest(&self, point: Point) -> Point {
        self.step_on(point).map_or(point, |spot| self.settle(point, spot))
    }

    /// Names the connected part of the floor that is nearest to `point`.
    pub fn island(&self, point: Point) -> Option<u32> {
        self.step_on(point).and_then(|spot| self.links.island(spot.cell))
    }

    /// Every point of the shortest walk from `from` to `to`, or to the nearest point that can be reached. It begins with
    /// `from`; from off the floor it first steps to the nearest floor. With nowhere to go it is `from` alone.
    pub fn route(&mut self, from: Point, to: Point) -> Vec<Point> {
        let mut path = Vec::with_capacity(4);
        path.push(from);
        let Some(start) = self.step_on(from) else { return path };
        let (cells, links) = (&*self.cells, &self.links);
        let island = links.island(start.cell);
        let Some(goal) = cells.nearest(cells.to_grid(to), start.at, |cell| links.island(cell) == island) else {
            return path;
        };
        let (first, last) = (self.settle(from, start), self.settle(to, self.clear_of_pinch(goal)));
        let step = 1.0 / cells.mesh.steps_per_unit;
        let go = |path: &mut Vec<Point>, point: Point| {
            if path.last().is_some_and(|last| last.distance(point) > ROUNDING * step) {
                path.push(point);
            }
        };
        go(&mut path, first);
        if start.cell != goal.cell {
            let ends = [start, goal].map(|spot| cells.on_grid(spot));
            let Some(mut corners) = self.search.corners(cells, links, ends[0], ends[1]) else { return path };
            // A sliver of a cell may have no grid point close by; the walk then really passes the one that stood in.
            if ends[0].at.distance(start.at) > 16.0 {
                corners.insert(0, ends[0].at);
            }
            if ends[1].at.distance(goal.at) > 16.0 {
                corners.push(ends[1].at);
            }
            for (index, &corner) in corners.iter().enumerate() {
                let before = index.checked_sub(1).map_or(start.at, |index| corners[index]);
                let after = corners.get(index + 1).copied().unwrap_or(goal.at);
                if corner != corner.nearest_on(before, after) {
                    go(&mut path, cells.to_room(corner));
                }
            }
        }
        go(&mut path, last);
        path
    }

    /// The triangles that can be walked on, for drawing.
    pub fn triangles(&self) -> Vec<[Point; 3]> {
        let open = (0..self.cells.count()).filter(|&cell| self.links.island(cell).is_some());
        let fans = open.flat_map(|cell| {
            let edges = self.cells.edges_of(cell);
            edges[1..].windows(2).map(|pair| [edges[0].from, pair[0].from, pair[1].from])
        });
        fans.map(|triangle| triangle.map(|corner| self.cells.to_room(corner))).collect()
    }

    /// The edges of the floor, for drawing.
    pub fn walls(&self) -> Vec<[Point; 2]> {
        let edges = &self.cells.edges;
        let walls = (0..).zip(edges).filter(|&(index, edge)| self.links.is_wall(index, edge.cell));
        walls.map(|(_, edge)| [edge.from, edges[edge.next as usize].from].map(|end| self.cells.to_room(end))).collect()
    }

    fn step_on(&self, point: Point) -> Option<Spot> {
        let at = self.cells.to_grid(point);
        let spot = self.cells.nearest(at, at, |cell| self.links.island(cell).is_some())?;
        // Whoever stands just where two walls meet was passing by, and only one side is wide enough for that.
        let wide = self.pinch_at(spot).and_then(|pinch| self.links.wide_side(&self.cells, pinch));
        Some(wide.map_or(spot, |wall| Spot { at: wall.from, cell: wall.cell }))
    }

    /// The point where two walls meet, if `spot` is on one.
    fn pinch_at(&self, spot: Spot) -> Option<u32> {
        let mut pinches = self.cells.edges_of(spot.cell).iter().filter(|edge| self.links.is_pinch(edge.point));
        pinches.find(|edge| edge.from.distance(spot.at) <= ROUNDING).map(|edge| edge.point)
    }

    /// `spot` in room units: the very bits of `wanted` if it is that point.
    fn settle(&self, wanted: Point, spot: Spot) -> Point {
        if self.cells.to_grid(wanted).distance(spot.at) <= ROUNDING { wanted } else { self.cells.to_room(spot.at) }
    }

    /// Where two walls meet, a position would not say which side it is on, and the next walk could leave by the other.
    fn clear_of_pinch(&self, spot: Spot) -> Spot {
        if self.pinch_at(spot).is_none() {
            return spot;
        }
        let inwards = self.cells.middle(spot.cell) - spot.at;
        Spot { at: spot.at + inwards * (0.1 / inwards.length()).min(1.0), ..spot }
    }
}

impl Cells {
    fn to_grid(&self, point: Point) -> Vector {
        // Far enough for any room, and near enough that squares do not overflow.
        let steps = |units: f64| (units * self.mesh.steps_per_unit).clamp(-1e12, 1e12);
        Vector { x: steps(point.x), y: steps(point.y) }
    }

    fn to_room(&self, at: Vector) -> Point {
        Point::new(at.x / self.mesh.steps_per_unit, at.y / self.mesh.steps_per_unit)
    }
}

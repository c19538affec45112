//! A mesh, checked and laid out for walking from cell to cell, and for finding the cell nearest to a point.

use std::ops::Range;

use super::mesh::Mesh;
use super::vector::Vector;

/// In place of an index.
pub(super) const NONE: u32 = u32::MAX;

/// The most cells that are looked through one by one.
const GROUP: u32 = 4;

#[derive(Debug, Default)]
pub(super) struct Cells {
    pub mesh: Mesh,
    pub edges: Vec<Edge>,
    /// Where each cell's edges begin, and where the last one's end.
    starts: Vec<u32>,
    /// A binary tree over the cells: node 1 bounds them all, and nodes `2n` and `2n + 1` the halves of node `n`.
    bounds: Vec<Bounds>,
}

/// One side of a cell, which lies to its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: Vector,
    /// The index of `from` among the mesh's points.
    pub point: u32,
    pub cell: u32,
    pub next: u32,
    pub previous: u32,
}

/// A position, and a cell that holds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub at: Vector,
    pub cell: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    least: Vector,
    most: Vector,
}

impl Bounds {
    fn with(self, other: Self) -> Self {
        let least = Vector { x: self.least.x.min(other.least.x), y: self.least.y.min(other.least.y) };
        Self { least, most: Vector { x: self.most.x.max(other.most.x), y: self.most.y.max(other.most.y) } }
    }

    fn square_distance(self, at: Vector) -> f64 {
        let (before, past) = (self.least - at, at - self.most);
        let gap = Vector { x: before.x.max(past.x).max(0.0), y: before.y.max(past.y).max(0.0) };
        gap.dot(gap)
    }
}

impl Cells {
    /// `None` if the mesh breaks a promise that the search relies on.
    pub fn new(mesh: Mesh) -> Option<Self> {
        let (mut edges, mut starts) = (Vec::with_capacity(mesh.sides.len()), vec![0]);
        for (cell, &(count, surface)) in (0..).zip(&mesh.cells) {
            let first = edges.len() as u32;
            let sides = mesh.sides.get(edges.len()..)?.get(..count as usize).filter(|_| count >= 3)?;
            mesh.surfaces.get(surface as usize)?;
            for (index, side) in (0..).zip(sides) {
                let in_reach = |point: &&[i32; 2]| point.iter().all(|v| (-Mesh::REACH..=Mesh::REACH).contains(v));
                let &[x, y] = mesh.points.get(side.from as usize).filter(in_reach)?;
                let (next, previous) = (first + (index + 1) % count, first + (index + count - 1) % count);
                edges.push(Edge { from: Vector { x: x.into(), y: y.into() }, point: side.from, cell, next, previous });
            }
            starts.push(first + count);
        }
        let fits = |(index, edge): (u32, &Edge)| {
            let (before, after) = (edges[edge.previous as usize], edges[edge.next as usize]);
            let faces = |twin: u32| {
                edges.get(twin as usize).is_some_and(|other| other.point == after.point)
                    && mesh.sides[twin as usize].twin == Some(index)
            };
            (edge.from - before.from).cross(after.from - edge.from) > 0.0
                && mesh.sides[index as usize].twin.is_none_or(faces)
        };
        let scaled = edges.is_empty() || (1.0..=1e6).contains(&mesh.steps_per_unit);
        if !scaled || edges.len() != mesh.sides.len() || !(0..).zip(&edges).all(fits) {
            return None;
        }
        let nodes = 2 * mesh.cells.len().div_ceil(GROUP as usize).next_power_of_two();
        let mut cells = Self { mesh, edges, starts, bounds: vec![Bounds::default(); nodes] };
        cells.bound(1, 0..cells.count());
        Some(cells)
    }

    fn bound(&mut self, node: usize, cells: Range<u32>) -> Bounds {
        self.bounds[node] = match halves(&cells) {
            Some([low, high]) => self.bound(2 * node, low).with(self.bound(2 * node + 1, high)),
            None => {
                let corners = cells.flat_map(|cell| self.edges_of(cell));
                corners
                    .map(|edge| Bounds { least: edge.from, most: edge.from })
                    .reduce(Bounds::with)
                    .unwrap_or_default()
            }
        };
        self.bounds[node]
    }

    pub fn count(&self) -> u32 {
        self.mesh.cells.len() as u32
    }

    /// The indexes of a cell's edges.
    pub fn span(&self, cell: u32) -> Range<u32> {
        self.starts[cell as usize]..self.starts[cell as usize + 1]
    }

    pub fn edges_of(&self, cell: u32) -> &[Edge] {
        let span = self.span(cell);
        &self.edges[span.start as usize..span.end as usize]
    }

    #[inline(always)]
    pub fn edge(&self, index: u32) -> &Edge {
        &self.edges[index as usize]
    }

    /// Positive when `at` is on the inner side of `edge`.
    pub fn side(&self, edge: &Edge, at: Vector) -> f64 {
        (self.edge(edge.next).from - edge.from).cross(at - edge.from)
    }

    pub fn middle(&self, cell: u32) -> Vector {
        let edges = self.edges_of(cell);
        edges.iter().fold(Vector::default(), |sum, edge| sum + edge.from) * (1.0 / edges.len() as f64)
    }

    fn holds(&self, cell: u32, at: Vector) -> bool {
        self.edges_of(cell).iter().all(|edge| self.side(edge, at) >= 0.0)
    }

    /// A grid point of the same cell, as close to `spot` as is quickly found.
    pub fn on_grid(&self, spot: Spot) -> Spot {
        // Through integers, because rounding a float is a library call on many targets.
        let round = |steps: f64| (steps + 0.5_f64.copysign(steps)) as i64 as f64;
        let snap = |at: Vector| Some(Vector { x: round(at.x), y: round(at.y) }).filter(|&at| self.holds(spot.cell, at));
        let at = snap(spot.at).or_else(|| {
            let around = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)].map(|(x, y)| spot.at + Vector { x, y });
            let inwards = self.middle(spot.cell) - spot.at;
            let shares = (0..24).map(|power| f64::from(1 << power) / inwards.length()).take_while(|&share| share < 1.0);
            around.into_iter().chain(shares.map(|share| spot.at + inwards * share)).find_map(snap)
        });
        let corners = self.edges_of(spot.cell).iter().map(|edge| edge.from);
        let corner = || corners.min_by(|a, b| a.distance(spot.at).total_cmp(&b.distance(spot.at)));
        Spot { at: at.or_else(corner).unwrap_or(spot.at), ..spot }
    }

    /// The point of the `wanted` cells that is nearest to `at`; of several, the one nearest to `near`.
    pub fn nearest(&self, at: Vector, near: Vector, wanted: impl Fn(u32) -> bool) -> Option<Spot> {
        if self.edges.is_empty() || at.x.is_nan() || at.y.is_nan() {
            return None;
        }
        self.holder(1, 0..self.count(), at, &wanted).map(|cell| Spot { at, cell }).or_else(|| {
            let mut best = (None, [f64::INFINITY; 2]);
            self.approach(1, 0..self.count(), [at, near], &wanted, &mut best);
            best.0
        })
    }

    fn holder(&self, node: usize, mut cells: Range<u32>, at: Vector, wanted: &impl Fn(u32) -> bool) -> Option<u32> {
        let Bounds { least, most } = self.bounds[node];
        if at.x < least.x || at.x > most.x || at.y < least.y || at.y > most.y {
            return None;
        }
        match halves(&cells) {
            Some([low, high]) => {
                self.holder(2 * node, low, at, wanted).or_else(|| self.holder(2 * node + 1, high, at, wanted))
            }
            None => cells.find(|&cell| wanted(cell) && self.holds(cell, at)),
        }
    }

    fn approach(
        &self,
        node: usize,
        cells: Range<u32>,
        marks: [Vector; 2],
        wanted: &impl Fn(u32) -> bool,
        best: &mut (Option<Spot>, [f64; 2]),
    ) {
        if let Some(halves) = halves(&cells) {
            let gaps = [0, 1].map(|half| self.bounds[2 * node + half].square_distance(marks[0]));
            for half in if gaps[0] <= gaps[1] { [0, 1] } else { [1, 0] } {
                if gaps[half] <= best.1[0] {
                    self.approach(2 * node + half, halves[half].clone(), marks, wanted, best);
                }
            }
            return;
        }
        for edge in cells.filter(|&cell| wanted(cell)).flat_map(|cell| self.edges_of(cell)) {
            let at = marks[0].nearest_on(edge.from, self.edge(edge.next).from);
            let gaps = marks.map(|mark| (at - mark).dot(at - mark));
            if gaps < best.1 {
                *best = (Some(Spot { at, cell: edge.cell }), gaps);
            }
        }
    }
}

fn halves(cells: &Range<u32>) -> Option<[Range<u32>; 2]> {
    let count = cells.end - cells.start;
    let middle = cells.start + count / 2;
    (count > GROUP).then_some([cells.start..middle, middle..cells.end])
}

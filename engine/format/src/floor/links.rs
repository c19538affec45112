//! Which cells are open under one setting of the gates, and how they hang together.

use super::cells::{Cells, Edge, NONE};
use super::mesh::Surface;

pub(super) struct Links {
    cells: Vec<CellLinks>,
    edges: Vec<Door>,
    /// For each point, how many walls begin there (up to 255).
    walls: Vec<u8>,
}

#[derive(Clone, Copy)]
struct CellLinks {
    /// `NONE` while it is closed.
    island: u32,
    /// In a dead end, the neighbour on the only way out; else `NONE`.
    way_out: u32,
}

/// What lies beyond an edge.
#[derive(Clone, Copy)]
pub(super) struct Door {
    /// The same edge, seen from the other side; `NONE` for a wall.
    pub twin: u32,
    /// The cell beyond, if this is the only way into it and all behind it; else `NONE`.
    pub dead_end: u32,
}

impl Links {
    pub fn new(cells: &Cells, is_open: impl Fn(&Surface) -> bool) -> Self {
        let mesh = &cells.mesh;
        let surfaces: Vec<bool> = mesh.surfaces.iter().map(is_open).collect();
        let open = |cell: u32| surfaces[mesh.cells[cell as usize].1 as usize];
        let mut links = Self {
            cells: vec![CellLinks { island: NONE, way_out: NONE }; mesh.cells.len()],
            edges: vec![Door { twin: NONE, dead_end: NONE }; mesh.sides.len()],
            walls: vec![0; mesh.points.len()],
        };
        let mut doors = vec![0; mesh.cells.len()];
        for (index, edge) in cells.edges.iter().enumerate().filter(|(_, edge)| open(edge.cell)) {
            if let Some(twin) = mesh.sides[index].twin.filter(|&twin| open(cells.edge(twin).cell)) {
                links.edges[index].twin = twin;
                doors[edge.cell as usize] += 1;
            } else {
                let walls = &mut links.walls[edge.point as usize];
                *walls = walls.saturating_add(1);
            }
        }
        let mut waiting = Vec::new();
        for cell in (0..cells.count()).filter(|&cell| open(cell)) {
            links.flood(cells, cell, &mut waiting);
            links.peel(cells, cell, &mut doors);
        }
        links
    }

    /// Names the island of `first` after it, unless it has a name.
    fn flood(&mut self, cells: &Cells, first: u32, waiting: &mut Vec<u32>) {
        let mut next = Some(first);
        while let Some(cell) = next {
            if self.cells[cell as usize].island == NONE {
                self.cells[cell as usize].island = first;
                let twins = cells.span(cell).map(|edge| self.door(edge).twin).filter(|&twin| twin != NONE);
                waiting.extend(twins.map(|twin| cells.edge(twin).cell));
            }
            next = waiting.pop();
        }
    }

    /// Marks `cell` as a dead end if it has one door left, and so on outwards.
    fn peel(&mut self, cells: &Cells, mut cell: u32, doors: &mut [u32]) {
        while doors[cell as usize] == 1 {
            let mut ways = cells.span(cell).map(|edge| self.door(edge));
            let Some(Door { twin, .. }) = ways.find(|door| door.twin != NONE && door.dead_end == NONE) else { return };
            let outside = cells.edge(twin).cell;
            self.edges[twin as usize].dead_end = cell;
            self.cells[cell as usize].way_out = outside;
            doors[cell as usize] = 0;
            doors[outside as usize] -= 1;
            cell = outside;
        }
    }

    #[inline(always)]
    pub fn door(&self, edge: u32) -> Door {
        self.edges[edge as usize]
    }

    pub fn island(&self, cell: u32) -> Option<u32> {
        Some(self.cells[cell as usize].island).filter(|&island| island != NONE)
    }

    pub fn way_out(&self, cell: u32) -> Option<u32> {
        Some(self.cells[cell as usize].way_out).filter(|&outside| outside != NONE)
    }

    pub fn is_wall(&self, edge: u32, cell: u32) -> bool {
        self.island(cell).is_some() && self.door(edge).twin == NONE
    }

    #[inline(always)]
    pub fn touches_wall(&self, point: u32) -> bool {
        self.walls[point as usize] > 0
    }

    /// Whether the floor touches itself at this point.
    pub fn is_pinch(&self, point: u32) -> bool {
        self.walls[point as usize] > 1
    }

    /// The wall that begins at `point` and has at least a half turn of floor beside it, if one has.
    pub fn wide_side<'a>(&self, cells: &'a Cells, point: u32) -> Option<&'a Edge> {
        let is_wide = |wall: &&Edge| {
            let beyond = |edge: &&Edge| cells.edges.get(self.door(edge.previous).twin as usize);
            let last = std::iter::successors(Some(*wall), beyond).take(cells.edges.len()).last().unwrap_or(wall);
            cells.side(wall, cells.edge(last.previous).from) <= 0.0
        };
        let walls =
            (0..).zip(&cells.edges).filter(|&(index, edge)| edge.point == point && self.is_wall(index, edge.cell));
        walls.map(|(_, wall)| wall).find(is_wide)
    }
}

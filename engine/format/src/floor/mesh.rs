//! A floor as the bundle stores it.

use serde::{Deserialize, Serialize};

/// Triangles, joined into strictly convex cells wherever they can be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    /// How many steps of the grid make a room unit.
    pub steps_per_unit: f64,
    /// In grid steps, none further than [`Mesh::REACH`] from the origin along either axis.
    pub points: Vec<[i32; 2]>,
    /// Each cell's number of sides and its index into `surfaces`. Halving this list again and again gives compact
    /// groups, which is what makes a cell quick to find.
    pub cells: Vec<(u32, u32)>,
    /// The sides of one cell after another, each cell's in the order that gives it a positive area.
    pub sides: Vec<Side>,
    pub surfaces: Vec<Surface>,
}

impl Mesh {
    /// Keeps cross products exact in `f64`, and differences in the tessellator's `f32`.
    pub const REACH: i32 = 1 << 23;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// The point where it begins.
    pub from: u32,
    /// The same line as a side of the neighbouring cell.
    pub twin: Option<u32>,
}

/// When a part of the ground can be walked on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Surface {
    /// While none of `gates` is on.
    pub open: bool,
    /// The gates that cover it, and whether each leaves it open. The last that is on decides.
    pub gates: Vec<(u32, bool)>,
}

impl Surface {
    pub fn is_open(&self, gates: &[bool]) -> bool {
        let deciding = self.gates.iter().rev().find(|&&(gate, _)| gates.get(gate as usize) == Some(&true));
        deciding.map_or(self.open, |&(_, open)| open)
    }

    pub fn can_open(&self) -> bool {
        self.open || self.gates.iter().any(|&(_, open)| open)
    }
}

impl super::Floor {
    pub fn mesh(&self) -> &Mesh {
        &self.0.mesh
    }
}

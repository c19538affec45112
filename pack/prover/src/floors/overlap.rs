//! How the regions of a room in one release lie among those of the next.

use std::collections::BTreeSet;

use wayfare_format::Point;

use super::regions::{Cell, RegionId, Regions};

/// Whether some edge of `cell` has all of `other` outside it, or on it.
fn is_beside(cell: &Cell, other: &Cell) -> bool {
    cell.edges().any(|(a, b)| {
        let side = |point: Point| ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)) / a.distance(b);
        let inside = side(cell.middle()).signum();
        other.corners.iter().all(|&corner| side(corner) * inside <= 1e-6)
    })
}

impl Regions {
    /// The regions of `later` in which someone may be who stood in this one; none if they may be in no region.
    pub fn among(&self, region: RegionId, later: &Self) -> Option<BTreeSet<RegionId>> {
        let mut found = BTreeSet::new();
        for cell in self.cells_of(region) {
            if let Some(same) = later.cells.iter().find(|other| other.corners == cell.corners) {
                found.insert(same.region);
                continue;
            }
            let met = later.cells.iter().filter(|other| !is_beside(cell, other) && !is_beside(other, cell));
            found.extend(met.map(|other| other.region));
            for point in cell.extremes() {
                found.insert(later.at(point)?);
            }
        }
        Some(found)
    }
}

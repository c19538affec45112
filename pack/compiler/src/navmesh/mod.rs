//! A room's ground: its floor, triangulated and split along its gates, and its tiles.

mod cells;
mod faces;
mod floor;
#[cfg(test)]
mod tests;
mod triangles;

use wayfare_engine::Point;
use wayfare_format::{ArtId, Ground, OpenFloor};

use crate::tilemap::{GroundError, Painter, Picture, TileMap};

/// The most points that the outlines of one room may have.
pub(crate) const MAX_FLOOR_POINTS: usize = 50_000;

/// One outline to walk in, less its holes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WalkArea {
    pub area: Vec<Point>,
    pub holes: Vec<Vec<Point>>,
}

/// A small map stamped over the tilemap.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub map: &'a TileMap,
    /// Column and row.
    pub at: [i32; 2],
}

/// All that shapes a room's ground. Its gates are the blockers, then the brushes, then one that is never
/// on for each trigger.
#[derive(Clone, Copy, Default)]
pub struct GroundPlan<'a> {
    /// The room's width and height: the floor where nothing else gives one.
    pub size: [f64; 2],
    /// The layout's `walk`. The tilemap's `walk` and `hole` objects are added here; do not pass them.
    pub walk: &'a [WalkArea],
    pub blockers: &'a [Vec<Point>],
    /// The floor is cut along them, so that each cell is wholly in or out of each.
    pub triggers: &'a [Vec<Point>],
    pub tilemap: Option<&'a TileMap>,
    pub brushes: &'a [Brush<'a>],
}

impl GroundPlan<'_> {
    /// Builds the floor and lays the tiles. `art` is asked once for each picture that is used.
    pub fn build(&self, art: &mut dyn FnMut(&Picture) -> ArtId) -> Result<Ground, GroundError> {
        let floor = floor::build(self)?;
        let mut painter = Painter::new(self.size, art);
        for (gate, map, origin) in self.maps() {
            painter.paint(map, origin, gate)?;
        }
        Ok(Ground { floor, ..painter.finish() })
    }

    /// The tilemap and each brush, with its gate and where in the room its column 0 and row 0 meet.
    fn maps(&self) -> impl Iterator<Item = (Option<u32>, &TileMap, Point)> {
        let brushes = (self.blockers.len() as u32..).zip(self.brushes);
        let brushes =
            brushes.map(|(gate, brush)| (Some(gate), brush.map, self.tilemap.unwrap_or(brush.map).corner(brush.at)));
        self.tilemap.map(|map| (None, map, map.corner([0, 0]))).into_iter().chain(brushes)
    }
}

/// The triangles that fill an outline, by the non-zero rule; none if a floor of that outline would be refused.
pub(crate) fn triangulate(outline: &[Point]) -> Vec<[Point; 3]> {
    let walk = [WalkArea { area: outline.to_vec(), holes: Vec::new() }];
    let floor = floor::build(&GroundPlan { walk: &walk, ..GroundPlan::default() });
    floor.map(|floor| OpenFloor::widest(&floor).triangles()).unwrap_or_default()
}

/// The floor that can be walked to from a room's entries, with each gate in the state that opens the most floor.
pub(crate) struct ReachableFloor {
    floor: OpenFloor,
    islands: Vec<Option<u32>>,
}

impl ReachableFloor {
    pub fn new(ground: &Ground, entries: &[Point]) -> Self {
        let floor = OpenFloor::widest(&ground.floor);
        Self { islands: entries.iter().map(|&entry| floor.island(entry)).collect(), floor }
    }

    /// Whether the floor nearest to `goal` (an `approach`, a foot point or a zone's middle) can be walked to.
    pub fn includes(&self, goal: Point) -> bool {
        self.islands.contains(&self.floor.island(goal))
    }
}

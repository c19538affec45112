//! The floor that a map's tiles make.

use rustc_hash::FxHashMap;
use wayfare_engine::Point;

use super::{TileMap, is_solid, sheets, shifted};

/// Layers that are offset from each other have a grid each.
pub(crate) struct TileFloor {
    grids: Vec<Cells>,
}

struct Cells {
    origin: Point,
    size: [f64; 2],
    /// Whether each cell that has a tile can be walked on.
    open: FxHashMap<[i32; 2], bool>,
}

impl TileFloor {
    /// Hidden layers count, since collision is often painted on one. Layers with parallax are scenery, and do not.
    pub fn new(map: &TileMap, origin: Point) -> Self {
        let mut grids: Vec<Cells> = Vec::new();
        for sheet in sheets(&map.map).into_iter().filter(|sheet| sheet.look.parallax == [1.0; 2]) {
            let origin = shifted(origin, sheet.look.offset.into());
            let index = grids.iter().position(|grid| grid.origin == origin).unwrap_or_else(|| {
                grids.push(Cells { origin, size: map.tile_size(), open: FxHashMap::default() });
                grids.len() - 1
            });
            for (cell, tile) in sheet.tiles() {
                let solid =
                    sheet.look.solid || tile.get_tile().and_then(|tile| is_solid(&tile.properties)) == Some(true);
                *grids[index].open.entry(cell).or_insert(true) &= !solid;
            }
        }
        Self { grids }
    }

    pub fn is_empty(&self) -> bool {
        self.grids.iter().all(|grid| grid.open.is_empty())
    }

    /// `None` where there is no tile.
    pub fn is_open(&self, point: Point) -> Option<bool> {
        let tiles = self.grids.iter().filter_map(|grid| {
            let offset = [point.x - grid.origin.x, point.y - grid.origin.y];
            grid.open.get(&[0, 1].map(|axis| (offset[axis] / grid.size[axis]).floor() as i32)).copied()
        });
        tiles.reduce(|one, other| one && other)
    }

    /// The lines across which [`Self::is_open`] may change, each as long as it can be.
    pub fn lines(&self) -> impl Iterator<Item = [Point; 2]> {
        self.grids.iter().flat_map(|grid| [0, 1].map(|across| grid.lines(across))).flatten()
    }
}

impl Cells {
    /// The borders that are crossed by moving along the axis `across`.
    fn lines(&self, across: usize) -> Vec<[Point; 2]> {
        let mut borders = Vec::new();
        for (&cell, open) in &self.open {
            for (step, side) in [(-1, 0), (1, 1)] {
                let mut neighbour = cell;
                neighbour[across] += step;
                if self.open.get(&neighbour) != Some(open) {
                    borders.push((cell[across] + side, cell[1 - across]));
                }
            }
        }
        borders.sort_unstable();
        borders.dedup();
        let corner = |line: i32, along: i32| {
            let cell = if across == 0 { [line, along] } else { [along, line] };
            shifted(self.origin, [0, 1].map(|axis| f64::from(cell[axis]) * self.size[axis]))
        };
        let runs = borders.chunk_by(|&(line, along), &next| next == (line, along + 1));
        runs.map(|run| [0, run.len() as i32].map(|length| corner(run[0].0, run[0].1 + length))).collect()
    }
}

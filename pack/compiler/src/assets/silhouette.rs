//! Makes the mask that taps on a picture are tested against.

use std::ops::Range;

use wayfare_format::Mask;

use super::atlas::Band;

/// A picture gets about this many cells along its longer side, or more to keep them within `WIDEST_CELL` pixels.
const USUAL_CELLS: u32 = 64;
const WIDEST_CELL: u32 = 4;
/// A pixel that is fainter than this counts as clear, unless the whole picture is.
const FAINT: u8 = 16;

/// The highest alpha in each cell of a grid over a picture.
pub(super) struct Silhouette {
    /// Columns and rows.
    grid: [u32; 2],
    alphas: Vec<u8>,
}

impl Silhouette {
    pub fn new(size: [u32; 2]) -> Self {
        let side = size[0].max(size[1]);
        let cell = (side / USUAL_CELLS).clamp(1, WIDEST_CELL).max(side.div_ceil(u8::MAX.into()));
        let grid = size.map(|side| side.div_ceil(cell));
        Self { grid, alphas: vec![0; (grid[0] * grid[1]) as usize] }
    }

    pub fn add(&mut self, band: &Band, rows: Range<u32>) {
        // A pixel belongs to the cell that its middle is in.
        let cell_of = |pixel: u32, axis: usize| ((2 * pixel + 1) * self.grid[axis] / (2 * band.size[axis])) as usize;
        let columns: Vec<_> = (0..band.size[0]).map(|x| cell_of(x, 0)).collect();
        for y in rows {
            let cells = &mut self.alphas[cell_of(y, 1) * self.grid[0] as usize..];
            for (pixel, &column) in band.row(y, &(0..band.size[0])).as_chunks::<4>().0.iter().zip(&columns) {
                cells[column] = cells[column].max(pixel[3]);
            }
        }
    }

    /// None if every cell is solid.
    pub fn finish(self) -> Option<Mask> {
        let least = if self.alphas.iter().any(|&alpha| alpha >= FAINT) { FAINT } else { 1 };
        let is_solid = |column, row| self.alphas[row * self.grid[0] as usize + column] >= least;
        self.alphas
            .iter()
            .any(|&alpha| alpha < least)
            .then(|| Mask::new(self.grid[0] as u8, self.grid[1] as u8, is_solid))
    }
}

//! Which parts of a picture can be seen, coarsely: what taps are tested against.

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Rect};

/// A grid of equal cells laid over a picture, each solid or clear. Its coordinates run from 0 to 1 across the picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mask {
    columns: u8,
    rows: u8,
    /// The first column and row that have a solid cell, and those after the last.
    solid: [u8; 4],
    /// Where each run of solid cells begins and ends, counting cells row by row. Ascending; a run stays in its row.
    edges: Vec<u16>,
}

impl Mask {
    pub fn new(columns: u8, rows: u8, is_solid: impl Fn(usize, usize) -> bool) -> Self {
        let (mut edges, [mut left, mut top, mut right, mut bottom]) = (Vec::new(), [columns, rows, 0, 0]);
        for row in 0..rows {
            for column in 0..=columns {
                let solid = column < columns && is_solid(column.into(), row.into());
                if solid != (edges.len() % 2 == 1) {
                    edges.push(u16::from(row) * u16::from(columns) + u16::from(column));
                    (left, top, right, bottom) = (left.min(column), top.min(row), right.max(column), row + 1);
                }
            }
        }
        Self { columns, rows, solid: [left, top, right, bottom], edges }
    }

    pub fn is_clear(&self) -> bool {
        self.edges.is_empty()
    }

    pub fn rows(&self) -> u8 {
        self.rows
    }

    /// The least rectangle that holds every solid cell.
    pub fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = self.solid.map(f64::from);
        self.cells(left, top, right - left, bottom - top)
    }

    /// Whether the cell at `point` is solid. Past the picture's edge, the nearest cell answers.
    pub fn contains(&self, point: Point) -> bool {
        let cell = self.row_start(point.y) + cell_at(point.x, self.columns);
        self.edges.partition_point(|&edge| edge <= cell) % 2 == 1
    }

    /// Every run of solid cells.
    pub fn runs(&self) -> impl Iterator<Item = Rect> {
        self.edges.as_chunks().0.iter().map(|&run| self.run(run))
    }

    /// The runs of the row at `y`.
    pub fn runs_at(&self, y: f64) -> impl Iterator<Item = Rect> {
        let (runs, start) = (self.edges.as_chunks::<2>().0, self.row_start(y));
        let from_row = &runs[runs.partition_point(|run| run[0] < start)..];
        from_row.iter().take_while(move |run| run[0] < start + u16::from(self.columns)).map(|&run| self.run(run))
    }

    fn row_start(&self, y: f64) -> u16 {
        cell_at(y, self.rows) * u16::from(self.columns)
    }

    fn run(&self, [start, end]: [u16; 2]) -> Rect {
        let columns = u16::from(self.columns.max(1));
        self.cells((start % columns).into(), (start / columns).into(), f64::from(end) - f64::from(start), 1.0)
    }

    fn cells(&self, x: f64, y: f64, w: f64, h: f64) -> Rect {
        let (columns, rows) = (f64::from(self.columns.max(1)), f64::from(self.rows.max(1)));
        Rect::new(x / columns, y / rows, w / columns, h / rows)
    }
}

fn cell_at(share: f64, count: u8) -> u16 {
    ((share * f64::from(count)) as u16).min(count.saturating_sub(1).into())
}

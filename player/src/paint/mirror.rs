//! Swaps left and right, for languages that read from the right.

use super::Area;

/// A reflection about an upright line; the default changes nothing. It is its own inverse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mirror {
    /// Twice the line's x.
    sum: Option<f32>,
}

impl Mirror {
    /// Swaps the sides of `area`.
    pub fn of(area: Area) -> Self {
        Self { sum: Some(area.x + area.right()) }
    }

    pub fn is_on(self) -> bool {
        self.sum.is_some()
    }

    /// Applied to the parts of `whole` before `self` is, it lets `whole` change sides without being turned over.
    pub fn undone_within(self, whole: Area) -> Self {
        if self.is_on() { Self::of(whole) } else { self }
    }

    pub fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.sum.map_or(x, |sum| sum - x), y]
    }

    pub fn area(self, area: Area) -> Area {
        Area { x: self.sum.map_or(area.x, |sum| sum - area.right()), ..area }
    }

    /// Left, top, right and bottom.
    pub fn edges(self, edges @ [left, top, right, bottom]: [f32; 4]) -> [f32; 4] {
        self.sum.map_or(edges, |sum| [sum - right, top, sum - left, bottom])
    }
}

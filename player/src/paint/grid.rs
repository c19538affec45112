//! The art's pixel grid, and the shapes that are drawn on it in place of smooth ones.

use super::{Area, Canvas, Color, Quad};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// A corner of any art pixel, on the screen.
    pub origin: [f32; 2],
    /// The side of an art pixel.
    pub step: f32,
}

impl Grid {
    fn line(self, at: f32, axis: usize) -> f32 {
        self.origin[axis] + ((at - self.origin[axis]) / self.step + 0.5).floor() * self.step
    }

    /// At least one pixel.
    fn length(self, length: f32) -> f32 {
        (length / self.step).round().max(1.0) * self.step
    }
}

impl Canvas<'_> {
    /// With its edges on the grid, or with none on the screen's pixels. What reaches the window's edge still does.
    pub fn snapped(&self, area: Area) -> Area {
        let Some(grid) = self.grid.filter(|_| area.w > 0.0 && area.h > 0.0) else { return area.rounded() };
        let area = self.mirror.area(area);
        let [[x, right], [y, bottom]] =
            [(0, area.x, area.right()), (1, area.y, area.bottom())].map(|(axis, from, to)| {
                let outwards = grid.step / 2.0 - 0.5;
                let start = grid.line(if from <= 0.0 { from - outwards } else { from }, axis);
                let end = grid.line(if to >= self.picture.size[axis] as f32 { to + outwards } else { to }, axis);
                [start, end.max(start + grid.step)]
            });
        self.mirror.area(Area::new(x, y, right - x, bottom - y))
    }

    /// Moved to the grid with its size unchanged, or with no grid on the screen's pixels.
    pub fn aligned(&self, area: Area) -> Area {
        let Some(grid) = self.grid else { return area.rounded() };
        let area = self.mirror.area(area);
        self.mirror.area(Area::new(grid.line(area.x, 0), grid.line(area.y, 1), area.w.round(), area.h.round()))
    }

    fn flat(&mut self, area: Area, color: Color) {
        let edges = [area.x, area.y, area.right(), area.bottom()];
        self.push(edges, Quad { frame: edges, colors: [color; 2], ..Quad::default() }, None);
    }

    /// A box with square corners; with a `border`, only a line that wide inside its edge.
    pub(super) fn stepped_box(&mut self, grid: Grid, area: Area, border: f32, color: Color) {
        let mut rest = self.snapped(area);
        if border == 0.0 {
            return self.flat(rest, color);
        }
        let width = grid.length(border);
        for side in [rest.cut_top(width), rest.cut_bottom(width), rest.cut_left(width), rest.cut_right(width)] {
            self.flat(side, color);
        }
    }

    /// A disc; with a `width` under its radius, a ring.
    pub(super) fn stepped_ring(&mut self, grid: Grid, centre: [f32; 2], radius: f32, width: f32, color: Color) {
        let (step, side) = (grid.step, grid.length(2.0 * radius));
        let (square, outer) = (self.aligned(Area::around(centre, side, side)), side / 2.0);
        let inner = if width < radius { (outer - grid.length(width)).max(0.0) } else { 0.0 };
        for row in 0..(side / step) as u32 {
            let (top, from_middle) = (row as f32 * step, (row as f32 + 0.5) * step - outer);
            // The distance from the square's side to a circle, in whole pixels.
            let gap = |radius: f32| ((outer - (radius.powi(2) - from_middle.powi(2)).sqrt()) / step).round() * step;
            let mut span = Area::new(square.x, square.y + top, side, step).inset(gap(outer), 0.0);
            if from_middle.abs() < inner {
                let thickness = (gap(inner) - gap(outer)).max(step);
                self.flat(span.cut_left(thickness), color);
                span = span.cut_right(thickness);
            }
            self.flat(span, color);
        }
    }

    pub(super) fn stepped_convex(&mut self, grid: Grid, outline: &[[f32; 2]], color: Color) {
        let range = |points: &[[f32; 2]], axis: usize| {
            points.iter().fold([f32::MAX, f32::MIN], |[low, high], at| [low.min(at[axis]), high.max(at[axis])])
        };
        let [top, bottom] = range(outline, 1);
        let (top, bottom) = (grid.line(top.max(self.clip.y), 1), bottom.min(self.clip.bottom()));
        for row in 0..((bottom - top) / grid.step).ceil() as u32 {
            let y = top + row as f32 * grid.step;
            let [left, right] = range(&Area { y: y + grid.step / 2.0, h: 0.01, ..self.clip }.clip(outline), 0);
            if left < right {
                self.flat(self.snapped(Area::new(left, y, right - left, grid.step)), color);
            }
        }
    }
}

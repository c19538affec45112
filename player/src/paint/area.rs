//! Rectangles on the screen.

/// A rectangle in the surface's pixels: origin top left, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Area {
    /// The area whose top left corner is at `x`, `y`.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// The right edge.
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The middle.
    pub fn centre(self) -> [f32; 2] {
        [self.x + self.w / 2.0, self.y + self.h / 2.0]
    }

    /// Whether the point is inside.
    pub fn contains(self, [x, y]: [f32; 2]) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    /// The part that the two share, if any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (w, h) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (w > 0.0 && h > 0.0).then_some(Self { x, y, w, h })
    }

    pub(crate) fn around([x, y]: [f32; 2], w: f32, h: f32) -> Self {
        Self::new(x - w / 2.0, y - h / 2.0, w, h)
    }

    /// The least area that holds them all.
    pub(crate) fn bounding(areas: impl IntoIterator<Item = Self>) -> Option<Self> {
        areas.into_iter().reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            Self::new(x, y, a.right().max(b.right()) - x, a.bottom().max(b.bottom()) - y)
        })
    }

    /// Smaller by `x` at each side and `y` at top and bottom; larger if they are negative.
    pub(crate) fn inset(self, x: f32, y: f32) -> Self {
        Self::around(self.centre(), (self.w - 2.0 * x).max(0.0), (self.h - 2.0 * y).max(0.0))
    }

    pub(crate) fn shrunk(self, by: f32) -> Self {
        self.inset(by, by)
    }

    /// Smaller by so much at the top, the right, the bottom and the left.
    pub(crate) fn padded(self, [top, right, bottom, left]: [f32; 4]) -> Self {
        Self::new(self.x + left, self.y + top, (self.w - left - right).max(0.0), (self.h - top - bottom).max(0.0))
    }

    /// An area of this size, with these shares of the spare room to its left and above it.
    pub(crate) fn placed(self, [w, h]: [f32; 2], [across, down]: [f32; 2]) -> Self {
        Self::new(self.x + (self.w - w) * across, self.y + (self.h - h) * down, w, h)
    }

    pub(crate) fn moved(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w, self.h)
    }

    /// With its edges on whole pixels.
    pub(crate) fn rounded(self) -> Self {
        let (x, y) = (self.x.round(), self.y.round());
        Self::new(x, y, self.right().round() - x, self.bottom().round() - y)
    }

    /// Moved by the least that brings it inside `bounds`; where it is too large, its top left corner is inside.
    pub(crate) fn kept_in(self, bounds: Self) -> Self {
        let x = self.x.min(bounds.right() - self.w).max(bounds.x);
        let y = self.y.min(bounds.bottom() - self.h).max(bounds.y);
        Self { x, y, ..self }
    }

    /// The largest centred area of these proportions that fits inside.
    pub(crate) fn fit(self, [w, h]: [f32; 2]) -> Self {
        let scale = (self.w / w).min(self.h / h);
        Self::around(self.centre(), w * scale, h * scale)
    }

    /// The least centred area of these proportions that hides all of this one.
    pub(crate) fn cover(self, [w, h]: [f32; 2]) -> Self {
        let scale = (self.w / w).max(self.h / h);
        Self::around(self.centre(), w * scale, h * scale)
    }

    /// 0 inside.
    pub(crate) fn distance(self, [x, y]: [f32; 2]) -> f32 {
        (self.x - x).max(x - self.right()).max(0.0).hypot((self.y - y).max(y - self.bottom()).max(0.0))
    }

    /// Takes a strip off the left, and gives it. The next three do the same for their sides.
    pub(crate) fn cut_left(&mut self, w: f32) -> Self {
        let strip = Self { w: w.min(self.w), ..*self };
        (self.x, self.w) = (strip.right(), self.w - strip.w);
        strip
    }

    pub(crate) fn cut_right(&mut self, w: f32) -> Self {
        let w = w.min(self.w);
        self.w -= w;
        Self { x: self.right(), w, ..*self }
    }

    pub(crate) fn cut_top(&mut self, h: f32) -> Self {
        let strip = Self { h: h.min(self.h), ..*self };
        (self.y, self.h) = (strip.bottom(), self.h - strip.h);
        strip
    }

    pub(crate) fn cut_bottom(&mut self, h: f32) -> Self {
        let h = h.min(self.h);
        self.h -= h;
        Self { y: self.bottom(), h, ..*self }
    }

    /// The part of a convex outline that lies inside.
    pub(crate) fn clip(self, outline: &[[f32; 2]]) -> Vec<[f32; 2]> {
        let edges = [(0, self.x, 1.0), (0, self.right(), -1.0), (1, self.y, 1.0), (1, self.bottom(), -1.0)];
        edges.into_iter().fold(outline.to_vec(), |outline, (axis, edge, inward)| {
            let mut kept = Vec::with_capacity(outline.len() + 1);
            for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let (depth_a, depth_b) = ((a[axis] - edge) * inward, (b[axis] - edge) * inward);
                if depth_a >= 0.0 {
                    kept.push(*a);
                }
                if (depth_a < 0.0) != (depth_b < 0.0) {
                    let share = depth_a / (depth_a - depth_b);
                    kept.push([a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]);
                }
            }
            kept
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clipped_triangle_keeps_only_what_is_inside() {
        let kept = Area::new(0.0, 0.0, 10.0, 10.0).clip(&[[5.0, 5.0], [25.0, 5.0], [5.0, 25.0]]);
        assert_eq!(kept, [[5.0, 5.0], [10.0, 5.0], [10.0, 10.0], [5.0, 10.0]]);
        assert!(Area::new(0.0, 0.0, 1.0, 1.0).clip(&[[5.0, 5.0], [9.0, 5.0], [5.0, 9.0]]).is_empty());
    }
}

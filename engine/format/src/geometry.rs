//! Points and rectangles, in room units: origin top left, y down.

use serde::{Deserialize, Serialize};

/// A position in room units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downwards.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The straight distance to `other`, with the same bits on every platform.
    pub fn distance(self, other: Self) -> f64 {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        (dx * dx + dy * dy).sqrt()
    }

    /// The point `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self::new(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)
    }

    /// Whether `outline` winds around this point.
    #[doc(hidden)]
    pub fn inside(self, outline: &[Point]) -> bool {
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let winding = edges.map(|(a, b)| {
            let side = (b.x - a.x) * (self.y - a.y) - (self.x - a.x) * (b.y - a.y);
            i32::from(a.y <= self.y && b.y > self.y && side >= 0.0)
                - i32::from(a.y > self.y && b.y <= self.y && side <= 0.0)
        });
        winding.sum::<i32>() != 0
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// The width.
    pub w: f64,
    /// The height.
    pub h: f64,
}

impl Rect {
    /// The rectangle whose top left corner is at `x`, `y`.
    pub const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }

    /// The least rectangle that holds all of `points`.
    pub fn around(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        // `f64::min` and `max` spend most of their time on NaN.
        let (lower, higher) = (|a: f64, b| if b < a { b } else { a }, |a: f64, b| if b > a { b } else { a });
        let (least, most) = points.iter().fold((first, first), |(least, most), p| {
            (Point::new(lower(least.x, p.x), lower(least.y, p.y)), Point::new(higher(most.x, p.x), higher(most.y, p.y)))
        });
        Self::new(least.x, least.y, most.x - least.x, most.y - least.y)
    }

    /// The middle.
    pub fn centre(self) -> Point {
        Point::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Point) -> bool {
        (self.x..=self.x + self.w).contains(&point.x) && (self.y..=self.y + self.h).contains(&point.y)
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.x + other.w
            && other.x < self.x + self.w
            && self.y < other.y + other.h
            && other.y < self.y + self.h
    }

    /// The least rectangle that holds both.
    #[doc(hidden)]
    pub fn union(self, other: Self) -> Self {
        let corners = [self, other].map(|it| [Point::new(it.x, it.y), Point::new(it.x + it.w, it.y + it.h)]);
        Self::around(corners.as_flattened())
    }

    /// The area that the two share.
    #[doc(hidden)]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let corners = [Point::new(other.x, other.y), Point::new(other.x + other.w, other.y + other.h)];
        self.overlaps(other).then(|| Self::around(&corners.map(|corner| self.nearest(corner))))
    }

    /// The point of this rectangle that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(point.x.min(self.x + self.w).max(self.x), point.y.min(self.y + self.h).max(self.y))
    }
}

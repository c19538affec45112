//! How a picture is placed, scaled, turned and coloured.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Rect};

/// One number of a [`Transform`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Property {
    X,
    Y,
    /// Raises the picture, but not the feet.
    Lift,
    ScaleX,
    ScaleY,
    /// Degrees clockwise.
    Angle,
    /// The point of the picture that lies at x and y, from 0 to 1 across and down it.
    AnchorX,
    AnchorY,
    /// This and the colours run from 0 to 1.
    Opacity,
    Red,
    Green,
    Blue,
}

impl Property {
    pub const ALL: [Self; 12] = {
        use Property::*;
        [X, Y, Lift, ScaleX, ScaleY, Angle, AnchorX, AnchorY, Opacity, Red, Green, Blue]
    };

    pub fn is_position(self) -> bool {
        self <= Self::Y
    }

    /// Whether it bears on where a thing takes taps.
    pub fn is_geometric(self) -> bool {
        self < Self::Opacity
    }

    /// The nearest value that it can have.
    pub fn limit(self, value: f64) -> f64 {
        match self {
            Self::X | Self::Y | Self::Lift | Self::Angle => value,
            Self::ScaleX | Self::ScaleY => value.clamp(0.0, 100.0),
            Self::AnchorX | Self::AnchorY => value.clamp(-100.0, 100.0),
            Self::Opacity | Self::Red | Self::Green | Self::Blue => value.clamp(0.0, 1.0),
        }
    }
}

/// The properties that are given values of their own.
pub type Overrides = Vec<(Property, f64)>;

/// A value for every [`Property`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform([f64; Property::ALL.len()]);

impl Index<Property> for Transform {
    type Output = f64;

    fn index(&self, property: Property) -> &f64 {
        &self.0[property as usize]
    }
}

impl IndexMut<Property> for Transform {
    fn index_mut(&mut self, property: Property) -> &mut f64 {
        &mut self.0[property as usize]
    }
}

impl Transform {
    /// Upright, uncoloured and at its own size, with its anchor at `at`.
    pub(crate) fn plain(at: Point, [across, down]: [f64; 2]) -> Self {
        Self([at.x, at.y, 0.0, 1.0, 1.0, 0.0, across, down, 1.0, 1.0, 1.0, 1.0])
    }

    #[must_use]
    pub fn with(mut self, overrides: &[(Property, f64)]) -> Self {
        for &(property, value) in overrides {
            self[property] = value;
        }
        self
    }

    pub fn position(&self) -> Point {
        Point::new(self[Property::X], self[Property::Y])
    }

    /// The turn about its anchor.
    pub fn turn(&self) -> Turn {
        let pivot = Point::new(self[Property::X], self[Property::Y] - self[Property::Lift]);
        Turn { pivot, angle: self[Property::Angle].rem_euclid(360.0) }
    }

    /// Where a picture of this size lies before it is turned.
    pub fn rect(&self, [width, height]: [f64; 2], mirrored: bool) -> Rect {
        let (w, h, pivot) = (width * self[Property::ScaleX], height * self[Property::ScaleY], self.turn().pivot);
        let across = if mirrored { 1.0 - self[Property::AnchorX] } else { self[Property::AnchorX] };
        Rect::new(pivot.x - w * across, pivot.y - h * self[Property::AnchorY], w, h)
    }

    /// Its tint and opacity, multiplied by a further tint.
    pub fn color(&self, [red, green, blue]: [u8; 3]) -> [u8; 4] {
        let parts = [(Property::Red, red), (Property::Green, green), (Property::Blue, blue), (Property::Opacity, 255)];
        parts.map(|(property, level)| (self[property] * f64::from(level)).round() as u8)
    }
}

/// A rotation about a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turn {
    pub pivot: Point,
    /// Degrees clockwise.
    pub angle: f64,
}

impl Turn {
    pub fn is_upright(self) -> bool {
        self.angle == 0.0
    }

    #[must_use]
    pub fn reversed(self) -> Self {
        Self { angle: -self.angle, ..self }
    }

    /// Where it takes a point, with the same bits on every platform.
    pub fn point(self, point: Point) -> Point {
        if self.is_upright() {
            return point;
        }
        let (sin, cos) = libm::sincos(self.angle.to_radians());
        let (x, y) = (point.x - self.pivot.x, point.y - self.pivot.y);
        Point::new(self.pivot.x + x * cos - y * sin, self.pivot.y + x * sin + y * cos)
    }

    /// Where it takes a rectangle's corners, in order around it.
    pub fn corners(self, Rect { x, y, w, h }: Rect) -> [Point; 4] {
        [[x, y], [x + w, y], [x + w, y + h], [x, y + h]].map(|corner| self.point(corner.into()))
    }

    /// The least upright rectangle that holds `rect` once it is turned.
    pub fn bounds(self, rect: Rect) -> Rect {
        if self.is_upright() { rect } else { Rect::around(&self.corners(rect)) }
    }
}

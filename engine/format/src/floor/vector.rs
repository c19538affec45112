//! Positions and directions in grid steps. Whole numbers within the mesh's reach multiply without rounding.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    /// Positive when `other` points to the left of this, "left" being the side of a cell's edges that the cell is on.
    #[inline(always)]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The point between `a` and `b` that is nearest to this one; exact on upright and level lines.
    pub fn nearest_on(self, a: Self, b: Self) -> Self {
        let (along, offset) = (b - a, self - a);
        match along.dot(offset) {
            share if share <= 0.0 => a,
            share if share >= along.dot(along) => b,
            _ if along.x == 0.0 => Self { x: a.x, y: self.y },
            _ if along.y == 0.0 => Self { x: self.x, y: a.y },
            _ if along.cross(offset) == 0.0 => self,
            share => a + along * (share / along.dot(along)),
        }
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

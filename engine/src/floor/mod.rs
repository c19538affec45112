//! Where feet may go, and the shortest way between two points of it.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;

/// A room's walkable ground, triangulated and split along its gates.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Floor {}

/// A floor with each gate on or off, ready to be searched. It is kept until the room or a gate changes.
pub struct OpenFloor {}

impl OpenFloor {
    /// `gates` has one entry for each of the scene's gates: true while a blocker blocks or a brush is stamped.
    pub fn new(_floor: &Floor, _gates: &[bool]) -> Self {
        Self {}
    }

    /// The point of the floor that is nearest to `point`; `point` itself if it is on the floor or there is none.
    pub fn nearest(&self, point: Point) -> Point {
        point
    }

    /// Every point of the shortest walk from `from` to `to`, or to the nearest point that can be reached. It begins with
    /// `from`; from off the floor it first steps to the nearest floor. With nowhere to go it is `from` alone.
    pub fn route(&mut self, from: Point, to: Point) -> Vec<Point> {
        vec![from, to]
    }
}

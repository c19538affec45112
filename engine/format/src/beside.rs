//! Where one stands next to someone. Play and the prover both ask here.

use crate::floor::OpenFloor;
use crate::geometry::Point;
use crate::ids::{HeroId, RoomId};
use crate::room::scale_at;
use crate::story::Story;

/// How far apart two people stand, in heights of the hero.
const ARMS_LENGTH: f64 = 0.55;

impl Story {
    /// How far from `point` someone stands to be beside it, while `hero` is the active one.
    pub fn arms_length(&self, hero: HeroId, room: RoomId, point: Point) -> f64 {
        self[self[hero].character].height * ARMS_LENGTH * scale_at(self.scene(room).scale, point.y)
    }
}

impl OpenFloor {
    /// The floor at `gap` from `point`, on the `side` (-1 is left) if there is room there.
    pub fn beside(&self, point: Point, side: f64, gap: f64) -> Point {
        let [near, far] = [side, -side].map(|side| self.nearest(Point::new(point.x + side * gap, point.y)));
        if near.distance(point) < gap * 0.6 && far.distance(point) > near.distance(point) { far } else { near }
    }
}

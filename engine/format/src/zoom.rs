//! What a zoom shows. Play and `check` both ask here.

use crate::geometry::{Point, Rect};
use crate::ids::*;
use crate::room::scale_at;
use crate::story::Story;

impl Rect {
    /// What a zoom shows of it: a share of its width and height, with its middle as near to `centre` as can be.
    pub fn part(self, share: f64, centre: Point) -> Self {
        let [w, h] = [self.w * share, self.h * share];
        let corners = Self::new(self.x, self.y, self.w - w, self.h - h);
        let corner = corners.nearest(Point::new(centre.x - w / 2.0, centre.y - h / 2.0));
        Self::new(corner.x, corner.y, w, h)
    }
}

impl Story {
    /// The middle of a character whose feet are at a point of a room. A zoom that follows them keeps to it.
    pub fn waist(&self, who: CharacterId, room: RoomId, feet: Point) -> Point {
        Point::new(feet.x, feet.y - self[who].height * scale_at(self.scene(room).scale, feet.y) / 2.0)
    }
}

//! A room's geometry as written.

use crate::commands::{Anchor, Opacity, Scale};
use wayfare_engine::Point;

use super::room::{Direction, Entries};
use super::trigger::TriggerZone;
use crate::syntax::declaring::*;

records! {
    /// A file in `layout/`: the geometry of the room or room type of the same name.
    Layout "a layout" {
        /// The room's width. Where it is more than the view's, the camera follows the hero.
        width: Option<Positive>,
        /// The room's height. Where it is more than the view's, the camera follows the hero up and down.
        height: Option<Positive>,
        /// The floor: one outline, or a list of them. Default the tilemap's open tiles, else the whole room.
        walk: Several<WalkArea>,
        /// `[[back y, scale], [front y, scale]]`: how large characters are at two depths.
        scale: Option<((Coordinate, Positive), (Coordinate, Positive))>,
        /// Named points at which the hero arrives. `default` serves where none is named.
        entries: Entries<Point>,
        /// Other named points.
        markers: Entries<Point>,
        /// The zones of hotspots and exits.
        hotspots: Entries<Zone>,
        /// Where props stand.
        props: Entries<Stand>,
        /// Where actors stand.
        actors: Entries<Stand>,
        /// Polygons that the room's `blockers` close.
        blockers: Entries<Vec<Point>>,
        /// The zones of the room's `triggers`.
        triggers: Entries<TriggerZone>,
        /// Where the stage's layers lie.
        layers: Entries<LayerPlace>,
        /// Parts of the backdrop that hide whoever stands behind them.
        occluders: Entries<Occluder>,
    }

    /// An outline to walk in. It may wind either way, repeat points and cross itself.
    WalkArea "a floor" {
        /// Its points.
        area: Required<Vec<Point>>,
        /// Outlines that cannot be walked.
        holes: Vec<Vec<Point>>,
    }

    /// Where a hotspot or an exit is. It has `rect` or `poly`.
    Zone "a zone" {
        /// `[x, y, width, height]`.
        rect: Option<Located<[Coordinate; 4]>>,
        /// An outline of three or more points.
        poly: Option<Located<Vec<Point>>>,
        /// Where the hero stands to act on it: a point, an entry or a marker. Default the nearest floor.
        approach: Option<Either<Word, Point>>,
        /// How the hero faces there. Default towards it.
        face: Option<Direction>,
    }

    /// Where a prop or an actor stands.
    Stand "a place" {
        /// Its anchor, across: by default the middle of its bottom edge.
        x: Coordinate,
        /// Its anchor, down, which is also its depth line.
        y: Coordinate,
        /// Its height, standing or in its initial state; an actor's is at scale 1. Default that of its art or character.
        h: Option<Positive>,
        /// A depth line to use in place of `y`.
        z: Option<Coordinate>,
        /// Mirrors it.
        flip: Option<bool>,
        /// The point of its picture that lies at `x`, `y`, and about which it scales and turns: `[0, 0]` is the top
        /// left, and `[1, 1]` the bottom right. Default `[0.5, 1]`.
        anchor: Option<Anchor>,
        /// Multiplies its size: one number, or `[across, down]`.
        scale: Option<Either<Scale, (Scale, Scale)>>,
        /// Turns it, in degrees clockwise.
        angle: Option<Coordinate>,
        /// Raises it, without changing its depth.
        lift: Option<Coordinate>,
        /// From 0 to 1, which is the default.
        opacity: Option<Opacity>,
        /// Multiplies its art.
        tint: Option<Color>,
        /// Where the hero stands to act on it: a point, an entry or a marker. Default the nearest floor.
        approach: Option<Either<Word, Point>>,
        /// How the hero faces there. Default towards it.
        face: Option<Direction>,
    }

    /// Where a layer lies.
    LayerPlace "a layer's place" {
        /// Its left edge. Default 0.
        x: Option<Coordinate>,
        /// Its top edge. Default 0.
        y: Option<Coordinate>,
        /// For scenery, its depth line, by default its bottom edge. For the others, its order among them.
        z: Option<Coordinate>,
        /// How it moves with the camera: 1 with the room, which is the default, and 0 not at all.
        parallax: Option<Number<-100, 100>>,
        /// The point of its picture that lies at `x`, `y`, and about which it scales and turns: `[0, 0]` is the top
        /// left, and `[1, 1]` the bottom right. Default `[0, 0]`.
        anchor: Option<Anchor>,
        /// Multiplies its size: one number, or `[across, down]`.
        scale: Option<Either<Scale, (Scale, Scale)>>,
        /// Turns it, in degrees clockwise.
        angle: Option<Coordinate>,
        /// Raises it, without changing its depth.
        lift: Option<Coordinate>,
        /// From 0 to 1, which is the default.
        opacity: Option<Opacity>,
        /// Multiplies its art.
        tint: Option<Color>,
    }

    /// A part of the backdrop that is drawn again over whoever stands behind it.
    Occluder "an occluder" {
        /// Its outline.
        polygon: Required<Vec<Point>>,
        /// Its depth line: it hides those whose feet are above this y.
        z: Coordinate,
    }
}

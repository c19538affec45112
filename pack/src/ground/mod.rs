//! A room's ground: its floor, triangulated and split along its gates, and its tiles.

use wayfare_engine::format::{ArtId, Ground};
use wayfare_engine::Point;

/// The most points that the outlines of one room may have.
pub(crate) const MAX_FLOOR_POINTS: usize = 50_000;

/// One outline to walk in, less its holes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WalkArea {
    pub area: Vec<Point>,
    pub holes: Vec<Vec<Point>>,
}

/// A small map stamped over the tilemap.
#[derive(Clone, Copy)]
pub(crate) struct Brush<'a> {
    pub map: &'a TileMap,
    /// Column and row.
    pub at: [i32; 2],
}

/// All that shapes a room's ground. Its gates are the blockers, then the brushes.
#[derive(Clone, Copy, Default)]
pub(crate) struct GroundPlan<'a> {
    /// The room's width and height: the floor where nothing else gives one.
    pub size: [f64; 2],
    /// The layout's `walk`. The tilemap's `walk` and `hole` objects are added here; do not pass them.
    pub walk: &'a [WalkArea],
    pub blockers: &'a [Vec<Point>],
    pub tilemap: Option<&'a TileMap>,
    pub brushes: &'a [Brush<'a>],
}

/// A part of an image file that a map shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    /// Relative to the game, with `/` and without `..`: `maps/tiles.png`.
    pub file: String,
    /// x, y, width and height in pixels; without it, the whole image.
    pub region: Option<[u32; 4]>,
    /// The colour that stands for "clear".
    pub clear: Option<[u8; 3]>,
}

/// Why a map or a floor is refused; it reads as a whole diagnostic message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct GroundError {
    pub message: String,
    /// A file is absent (`missing-asset`), rather than wrong (`invalid-value`).
    pub missing: bool,
}

impl GroundPlan<'_> {
    /// Builds the floor and lays the tiles. `art` is asked once for each picture that is used.
    pub fn build(&self, _art: &mut dyn FnMut(&Picture) -> ArtId) -> Result<Ground, GroundError> {
        Ok(Ground::default())
    }
}

/// A Tiled map.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileMap {
    /// Width and height in room units.
    pub size: [f64; 2],
    /// Its objects that add to the layout, in written order.
    pub objects: Vec<MapObject>,
}

impl TileMap {
    /// Reads `file` (`maps/forest.tmx`). `text` gives the text of a file by its path in the game, or says why not.
    pub fn read(file: &str, text: &mut dyn FnMut(&str) -> Result<String, GroundError>) -> Result<Self, GroundError> {
        text(file).map(|_| Self::default())
    }
}

/// A layout entry that was placed in Tiled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MapObject {
    pub id: String,
    pub placed: Placed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Placed {
    Entry(Point),
    Marker(Point),
    Hotspot { zone: Vec<Point>, approach: Option<Point>, face: Option<String> },
    Blocker(Vec<Point>),
    Prop(Standing),
    Actor(Standing),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    pub at: Point,
    pub height: Option<f64>,
    pub z: Option<f64>,
    pub flip: bool,
    pub approach: Option<Point>,
}

/// The triangles that fill an outline, by the non-zero rule.
pub(crate) fn triangulate(outline: &[Point]) -> Vec<[Point; 3]> {
    outline.windows(2).skip(1).map(|edge| [outline[0], edge[0], edge[1]]).collect()
}

/// The floor that can be walked to from a room's entries, with every gate as helpful as it can be.
pub(crate) struct Reach {}

impl Reach {
    pub fn new(_ground: &Ground, _entries: &[Point]) -> Self {
        Self {}
    }

    /// Whether the floor nearest to `goal` (an `approach`, a foot point or a zone's middle) can be walked to.
    pub fn includes(&mut self, _goal: Point) -> bool {
        true
    }
}

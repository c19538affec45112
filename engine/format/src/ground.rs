//! A ground section: one room's floor and tiles, read when the room is entered.

use serde::{Deserialize, Serialize};

use crate::floor::Floor;
use crate::geometry::Rect;
use crate::media::Clip;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ground {
    pub floor: Floor,
    /// The pictures that tiles point to.
    pub clips: Vec<Clip>,
    /// In drawing order.
    pub chunks: Vec<TileChunk>,
}

/// Neighbouring tiles of one layer, so that what is out of view is passed over at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileChunk {
    pub bounds: Rect,
    /// Drawn only while this gate is on.
    pub gate: Option<u32>,
    /// Multiplies the picture: the layer's tint and opacity.
    pub color: [u8; 4],
    pub parallax: [f32; 2],
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// An index into [`Ground::clips`].
    pub clip: u32,
    /// x, y, width and height.
    pub rect: [f32; 4],
    pub flip: Flip,
}

/// How a picture is turned: first x and y are swapped, then it is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flip {
    /// Swaps x and y.
    pub diagonal: bool,
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
}

//! Turns shapes, art and text into a [`Picture`]: plain data that the renderer draws, and that can be compared with
//! the one before to learn whether anything changed.

mod area;
mod canvas;
mod color;
mod damage;
mod direction;
mod emphasis;
mod fonts;
mod grid;
mod icons;
mod local_forms;
mod mirror;
mod nine_slice;
mod picture;
mod pixel_glyphs;
mod pixel_icons;
mod scenic;
mod sheet;
mod text;

pub use area::Area;
pub use canvas::ShownText;
pub(crate) use canvas::{ArtStyle, Canvas};
pub(crate) use color::Color;
pub(crate) use damage::Patch;
pub(crate) use grid::Grid;
pub(crate) use icons::Icon;
pub(crate) use mirror::Mirror;
pub(crate) use picture::{Batch, Picture, Quad, TEXTURES_PER_BATCH, Texture};
pub(crate) use scenic::Spot;
pub(crate) use sheet::{SHEET_SIZE, Sheet, premultiply};
pub(crate) use text::{Block, TextStyle, Typesetter};

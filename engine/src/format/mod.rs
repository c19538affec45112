//! What a bundle holds: the packer's output and the engine's input.
//!
//! Everything is resolved: a reference is an index into one of [`Story`]'s tables. The encoding is positional, so once
//! a format version is released its structs never change, its enums grow only at the end, and new data goes in new
//! sections.
#![allow(missing_docs)]

mod code;
mod ground;
mod ids;
mod media;
mod menu_texts;
mod presentation;
mod room;
mod story;
mod travel;

pub use crate::bundle::{Entry, SectionKind, decode, encode, header};
pub use crate::floor::*;
pub use crate::save::{Renames, heir};
pub use code::*;
pub use ground::*;
pub use ids::*;
pub use media::*;
pub use menu_texts::*;
pub use presentation::*;
pub use room::*;
pub use story::*;
pub use travel::*;

//! The types of bundle version 1, which are frozen: the encoding is positional, so no field or variant here may be added,
//! moved or retyped.
//!
//! When a live type gains a field, give its value for old bundles with `+ { field: value }`. When a variant changes
//! shape, give its upgrade with `=> value`. Each instruction must become exactly one, because saves hold positions.

mod code;
mod media;
mod story;
mod upgrade;

pub use media::{Ground, Locale, Media, Origins};
pub use story::Story;
pub use upgrade::Upgrade;

/// A line of the index: kind, number, length and CRC-32.
pub type Entry = (u16, u32, u64, u32);

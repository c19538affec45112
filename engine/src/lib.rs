//! The rules, world and formats of the Wayfare adventure engine.

mod bundle;
mod floor;
#[doc(hidden)]
pub mod format;
mod geometry;

pub use bundle::{Bundle, BundleError, Source};
pub use geometry::{Point, Rect};

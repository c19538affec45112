//! What a bundle holds: the compiler's output and the engine's input.
//!
//! Everything is resolved: a reference is an index into one of [`Story`]'s tables. The encoding is positional, so a
//! change to a released section's types needs a new revision of that section: see [`SectionKind::revision`].
//!
//! Only what `wayfare-engine` re-exports is a stable API.

mod atmosphere;
mod beside;
mod container;
mod expr;
pub mod figure;
mod floor;
mod font;
mod geometry;
mod ground;
mod habits;
pub mod hit;
mod ids;
mod journal;
mod lip_sync;
mod mask;
mod media;
mod menu_texts;
mod ops;
mod panel;
mod presentation;
mod refs;
mod room;
mod sections;
mod skeletons;
mod story;
mod talking;
pub mod text;
mod theme;
mod transform;
mod travel;
mod trigger;
pub mod v1;
mod wording;
mod words;
mod zoom;

pub use expr::*;
pub use ops::*;
pub use refs::*;

pub use atmosphere::*;
pub use container::*;
pub use floor::*;
pub use font::*;
pub use geometry::*;
pub use ground::*;
pub use habits::*;
pub use ids::*;
pub use journal::*;
pub use lip_sync::*;
pub use mask::*;
pub use media::*;
pub use menu_texts::*;
pub use panel::*;
pub use presentation::*;
pub use room::*;
pub use skeletons::*;
pub use story::*;
pub use talking::*;
pub use theme::*;
pub use transform::*;
pub use travel::*;
pub use trigger::*;
pub use words::*;

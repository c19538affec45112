//! Finds the way from any state of a game to its end, and tells a stuck player the next step of it.
//!
//! The prover makes a [`model`] of the game, which a bundle holds in its [`guidebook`]. A [`plan::Planner`] searches the
//! model, and a [`Guide`] makes hints of what it finds.

mod guide;
pub mod guidebook;
pub mod model;
pub mod plan;

pub use guide::{Asking, Guide, Hint};

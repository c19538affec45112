//! Finds the way from any state of a game to its end.
//!
//! The prover makes a [`model`] of the game, and a [`plan::Planner`] searches it.

pub mod model;
pub mod plan;

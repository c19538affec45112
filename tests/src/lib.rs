//! What the whole-product tests and the benchmarks share.

pub mod display;
pub mod editor;
pub mod generated;
pub mod large;
mod paths;

pub use paths::{in_checkout, program};

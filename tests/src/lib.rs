//! Wayfare.

pub mod large;

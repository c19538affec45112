//! Everything that stands somewhere, as hecs entities, and the systems over them.

mod camera;
mod components;
mod floors;
mod furnishing;
mod loose;
mod movement;
pub(crate) mod parking;
mod things;
pub(crate) mod walking;

pub(crate) use camera::{Camera, Pan};
pub(crate) use components::Acting;
pub use components::{Follower, Hero, InWorld, Loose, Parked, Shuttle, Stance, Tags, Thing, ThingId};
pub(crate) use floors::Floors;
pub use walking::Walking;

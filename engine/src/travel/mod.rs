//! Travel between worlds: trips, arrivals, locks, hooks and the travel screen.

mod arrival;
mod hooks;
mod screen;
mod service;
mod trips;

pub(crate) use hooks::Closures;
pub use hooks::{Departure, Unlocking};
pub(crate) use screen::Screen;
pub use service::{Cost, Destination, NewDestination, TravelService, Trip};
pub use trips::TripRefusal;
pub(crate) use trips::Underway;

//! The rules, world and formats of the Wayfare adventure engine.
//!
//! The engine is told, and answers. A [`Game`] takes [`Input`] and elapsed time, and gives back [`Event`]s, a [`Frame`]
//! to draw, and when it next needs waking. It has no window, sound device, file, clock or thread, so the same seed and
//! the same input always give the same game.
//!
//! ```no_run
//! use wayfare_engine::{Bundle, Game, Input};
//!
//! let bundle = Bundle::open(std::fs::read("game.wfb")?)?;
//! let mut game = Game::new(bundle, 0);
//! game.settle();
//! game.input(Input::act("use", "door", None))?;
//! game.settle();
//! println!("now in {}", game.room());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod bundle;
mod event;
mod game;
mod host;
mod play;
#[doc(hidden)]
pub mod probe;
mod save;
mod story;
mod travel;
mod view;
mod world;

pub use bundle::Bundle;
pub use event::{Event, TravelEvent};
pub use game::Game;
pub use hecs;
pub use host::{FlagValue, ScopedService};
pub use play::{Input, Refusal};
pub use save::{SaveError, Snapshot};
pub use story::Pacing;
pub use travel::{Cost, Departure, Destination, NewDestination, TravelService, Trip, TripRefusal, Unlocking};
pub use view::{
    BagItem, Draw, Frame, Goal, HeroView, Line, MapView, PlaceView, RegionView, ShapeKind, Target, VerbView,
};
pub use wayfare_format::{ArtId, BundleError, Flip, Point, Rect, SoundId, Source};
pub use world::{Follower, Hero, InWorld, Loose, Parked, Shuttle, Stance, Tags, Thing, Walking};

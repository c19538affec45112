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

// Each module imports only those listed before it.
mod bundle;

mod event;

mod refusal;

#[allow(missing_docs)]
mod rules;

mod content;

mod host;

mod outbox;

mod facts;

mod stage;

#[allow(missing_docs)]
mod sequences;

mod travel;

mod controls;

mod query;

mod run;

mod view;

mod save;

mod game;

#[doc(hidden)]
#[allow(missing_docs)]
pub mod probe;

pub use bundle::Bundle;
pub use content::Pacing;
pub use event::{Event, TravelEvent};
pub use game::{FlagValue, Game, Input, TravelService};
pub use hecs;
pub use host::ScopedService;
pub use refusal::Refusal;
pub use rules::Thing;
pub use run::Snapshot;
pub use save::SaveError;
pub use stage::{Follower, Hero, InWorld, Loose, Parked, Shuttle, Stance, Tags, Walking};
pub use travel::{Cost, Departure, Destination, NewDestination, Trip, TripRefusal, Unlocking};
#[doc(hidden)]
pub use view::effects;
pub use view::{
    Achievement, BagItem, Draw, EndingView, Frame, Goal, HeroView, Line, MapView, Note, PlaceView, Question,
    RegionView, ShapeKind, Target, VerbView,
};
#[doc(hidden)]
pub use view::{OpenInterlude, Progress, ShownButton, ShownPanel, ShownPart, ShownSign, StyledLine};
pub use wayfare_format::{ArtId, BundleError, Flip, Point, Rect, SoundId, Source};

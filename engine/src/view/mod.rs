//! What a game answers when it is looked at. Nothing here changes it.

pub mod effects;
mod figures;
mod frame;
mod journal;
mod panels;
mod preloading;
mod question;
mod sentence;
mod status;
mod targets;
mod travel;
mod words;

pub use frame::{Draw, Frame, ShapeKind};
pub use journal::{Achievement, Goal, Note};
pub use panels::{ShownButton, ShownPanel, ShownPart};
pub use question::Question;
pub use status::{BagItem, EndingView, HeroView, Line, MapView, PlaceView, RegionView, VerbView};
pub use targets::Target;
pub use words::{OpenInterlude, Progress, ShownSign, StyledLine};

use crate::query::Query;

/// Turns a game's state into what a player draws, shows and plays.
pub(crate) struct View<'a>(pub Query<'a>);

impl<'a> std::ops::Deref for View<'a> {
    type Target = Query<'a>;

    fn deref(&self) -> &Query<'a> {
        &self.0
    }
}

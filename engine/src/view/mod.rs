//! What a game answers when it is looked at. Nothing here changes it.

mod figures;
mod frame;
mod preloading;
mod status;
mod targets;

pub use frame::{Draw, Frame, ShapeKind};
pub use status::{BagItem, Goal, HeroView, Line, MapView, PlaceView, RegionView, VerbView};
pub use targets::Target;

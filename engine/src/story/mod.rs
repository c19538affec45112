//! The story: its facts, and the one interpreter that changes them.

mod bag;
mod commands;
mod conditions;
mod facts;
mod fiber;
mod interpreter;
mod lookup;
mod random;
mod rooms;
mod scripts;
mod speech;
mod stage;
mod words;

pub use facts::{Fact, Owner};
pub(crate) use facts::{Facts, Map, Slot};
pub use fiber::{Context, Cursor, Fiber, Frame, Role, Step, Wait};
pub use interpreter::DEPTH_LIMIT;
pub(crate) use lookup::Lookup;
pub use random::Random;
pub use scripts::{ScriptKey, ScriptState, opening_event, scripts_in};
pub use speech::{Pacing, reading_time};
pub(crate) use speech::{Speaker, Spoken};
pub(crate) use words::{Words, fill};

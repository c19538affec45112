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

pub(crate) use facts::{Fact, Facts, Map, Owner, Slot};
pub(crate) use fiber::{Context, Cursor, Fiber, Frame, Role, Step, Wait};
pub(crate) use lookup::Lookup;
pub(crate) use random::Random;
pub(crate) use scripts::{ScriptKey, ScriptState};
pub use speech::Pacing;
pub(crate) use speech::{Speaker, Spoken};
pub(crate) use words::{Words, fill};

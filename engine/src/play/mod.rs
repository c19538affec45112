//! The player's side of a game: input, the actions that it makes, and time.

mod action;
mod input;
mod reaction;
mod taps;
mod time;

pub(crate) use action::Action;
pub use action::Operand;
pub use input::{Input, Refusal};
pub(crate) use taps::Pick;

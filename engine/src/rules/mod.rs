//! What conditions, references and effects mean. Play and proof share all of it.
//!
//! A rule that needs only the story is a plain function. One that needs the state of a game is generic over a
//! [`Store`], whose truth is a boolean in play and a formula in a proof.

mod actions;
mod answers;
mod arithmetic;
mod clicks;
mod conditions;
mod effects;
mod panels;
mod scripts;
mod store;
mod terms;
mod things;
mod worlds;

pub use actions::*;
pub use answers::*;
pub use arithmetic::*;
pub use clicks::*;
pub use conditions::*;
pub use effects::*;
pub use panels::*;
pub use scripts::*;
pub use store::*;
pub use terms::*;
pub use things::*;
pub use worlds::*;

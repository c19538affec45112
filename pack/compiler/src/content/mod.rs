//! A game's files as the author wrote them, with no name resolved.

mod atmosphere;
mod copies;
mod dialogue;
mod files;
mod game;
mod habits;
mod layout;
mod migration;
mod panel;
mod patterns;
mod room;
mod schema;
mod theme;
mod travel;
mod trigger;
mod words;

pub(crate) use atmosphere::*;
pub(crate) use dialogue::*;
pub use dialogue::{TaggedFile, with_line_ids};
pub(crate) use files::{Content, read_snippet};
pub(crate) use game::*;
pub(crate) use habits::*;
pub(crate) use layout::*;
pub(crate) use migration::Migration;
pub(crate) use panel::*;
pub(crate) use room::*;
pub use schema::{FileKind, json_schema};
pub(crate) use theme::*;
pub(crate) use travel::*;
pub(crate) use trigger::*;
pub(crate) use words::*;

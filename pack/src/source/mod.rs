//! Content as the author wrote it: forgiving, with a span on every value, and with no name resolved.

mod commands;
mod conditions;
mod excuses;
mod files;
mod fingerprint;
mod game;
mod groups;
pub(crate) mod json5;
mod layout;
mod room;
mod schema;
mod shape;
mod travel;
mod values;

pub(crate) use commands::*;
pub(crate) use conditions::*;
pub(crate) use excuses::Excuses;
pub(crate) use files::{Content, Document, read_snippet};
pub(crate) use fingerprint::{FormerNames, Renamed, hash_text, mix};
pub(crate) use game::*;
pub(crate) use groups::*;
pub(crate) use layout::*;
pub(crate) use room::*;
#[cfg(feature = "cli")]
pub(crate) use schema::FileKind;
pub use schema::json_schema;
pub(crate) use travel::*;
pub(crate) use values::*;

/// What declaring a shape needs.
mod declaring {
    pub(super) use super::groups::*;
    pub(super) use super::json5::{Json, Node};
    pub(super) use super::shape::*;
    pub(super) use super::values::*;
    pub(super) use crate::diagnostics::Span;
}

//! Content as the author wrote it: forgiving, with a span on every value, and with no name resolved.

mod commands;
mod conditions;
mod files;
mod fingerprint;
mod game;
mod groups;
pub mod json5;
mod layout;
mod room;
mod schema;
mod shape;
mod suppression;
mod travel;
mod values;

pub(crate) use commands::*;
pub(crate) use conditions::*;
pub(crate) use files::{Content, Document, read_snippet};
pub(crate) use fingerprint::{FormerNames, Renamed, hash_text, mix};
pub(crate) use game::*;
pub(crate) use groups::*;
pub(crate) use layout::*;
pub(crate) use room::*;
pub use schema::FileKind;
pub use schema::json_schema;
pub(crate) use suppression::SuppressedErrors;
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

//! How content is read: JSON5, and the shapes that values have. Reading is forgiving, and keeps a span on every value.

mod arguments;
mod document;
pub(crate) mod expression;
mod fingerprint;
mod groups;
pub mod json5;
mod shape;
pub mod splice;
mod substitution;
mod suppression;
mod templates;
mod values;
pub(crate) mod yarn;

pub(crate) use arguments::{Application, Arguments, Pattern};
pub(crate) use document::Document;
pub(crate) use fingerprint::{FormerNames, Renamed, hash_text, mix};
pub(crate) use groups::*;
pub(crate) use shape::{Definitions, Reader, Shape};
pub(crate) use substitution::{Failure, Substitution};
pub(crate) use suppression::SuppressedErrors;
pub(crate) use templates::{Parametric, Params, Patterns, Template};
pub(crate) use values::*;

/// What declaring a shape needs.
pub(crate) mod declaring {
    pub(crate) use super::groups::*;
    pub(crate) use super::json5::{Json, Node};
    pub(crate) use super::shape::*;
    pub(crate) use super::values::*;
    pub(crate) use crate::diagnostics::Span;
}

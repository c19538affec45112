//! One file of content, once it is read.

use std::sync::Arc;

use super::arguments::Application;
use super::values::Word;
use crate::diagnostics::{Report, Span};

#[derive(Default)]
pub(crate) struct Document<T> {
    /// The file's name without its extension, placed at its start.
    pub id: Word,
    pub body: T,
    pub text: Option<Arc<str>>,
    /// 0 for the game's, then the mods' from 1.
    pub layer: usize,
    /// Whether its text is not JSON5. That has been reported.
    pub broken: bool,
    /// Whether a separate file that holds one of its fields is not JSON5.
    pub lacks_a_file: bool,
    /// What is wrong with its shape. It counts only if the file is used.
    pub faults: Report,
    /// The values that could not be read.
    pub lost: Vec<Span>,
    /// Where it names a routine or an object type.
    pub applications: Vec<Application>,
}

impl<T> Document<T> {
    /// The span of a table's entry: its `own`, or else that of the value after `key` which could not be read.
    pub fn place_of(&self, key: &Word, own: Span) -> Option<Span> {
        if own == Span::default() { self.lost.iter().copied().filter(|&lost| lost > key.span).min() } else { Some(own) }
    }
}

//! Where in the source each part of a story was written. It is no part of the bundle.

use std::collections::HashMap;

use wayfare_format::{BlockId, Name, Pc, TextId};

use crate::diagnostics::{Report, Span};

#[derive(Clone, Default)]
pub struct SourceMap {
    /// Knows the files that the spans point into.
    pub files: Report,
    /// By [`BlockId`]: the rule, script, listener or list of commands that it was made from.
    pub blocks: Vec<Span>,
    /// By the block and position of its branch: each topic and choice. Each line and jump in Yarn is here too.
    pub offers: HashMap<(BlockId, Pc), Span>,
    pub invariants: Vec<Span>,
    /// By `RoomId`.
    pub rooms: Vec<Span>,
    /// By `ItemId`.
    pub items: Vec<Span>,
    /// Every use of every text, in story order.
    pub texts: Vec<TextUse>,
    /// The room types, object types and routines with parameters that nothing uses.
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Copy)]
pub struct TextUse {
    pub text: TextId,
    /// The default for a built-in text.
    pub span: Span,
    /// The character who says it. A line of the active hero's is the first hero's.
    pub speaker: Option<Name>,
    /// The room, room type or object type that it is written in.
    pub owner: Option<Name>,
    /// What it is, in a word or two: `line`, `name`, `topic`, `choice`, `menu`.
    pub role: &'static str,
}

#[derive(Clone)]
pub struct LeftOut {
    /// `room type`, `object type` or `routine`.
    pub kind: &'static str,
    pub id: String,
}

impl SourceMap {
    /// The file, relative to the game, and the line.
    pub fn locate(&self, span: Span) -> (&str, u32) {
        self.files.locate(span)
    }

    /// Where a block was written. A rule's place is its block's.
    pub fn block(&self, block: BlockId) -> Option<(&str, u32)> {
        self.blocks.get(block.index()).map(|&span| self.locate(span))
    }
}

//! Keeps one mistake from being reported many times.
//!
//! Any word in what could not be read may be a declaration or a use, so no diagnostic rests on its absence.

use std::collections::{BTreeSet, HashSet};

use super::document::Document;
use super::values::Word;
use crate::diagnostics::{Code, Report, Span};

#[derive(Default)]
pub(crate) struct SuppressedErrors {
    /// The words in unreadable values of the game's own files. `of_rooms` has those of rooms and layouts.
    of_game: HashSet<String>,
    of_rooms: HashSet<String>,
    /// The words in unreadable texts, which can use a name but not declare one.
    in_texts: HashSet<String>,
    lost: BTreeSet<Span>,
    /// The files of locations whose type is unknown.
    pub open_rooms: Vec<Span>,
    /// Whether a whole file could not be read.
    pub broken: bool,
}

impl SuppressedErrors {
    /// Copies into `report` the document's faults for which `counts` holds, and notes the words that they hide.
    pub fn admit<T>(
        &mut self,
        document: &Document<T>,
        of_game: bool,
        counts: impl Fn(Span) -> bool,
        report: &mut Report,
    ) {
        report.absorb(&document.faults, &counts);
        self.broken |= document.broken || document.lacks_a_file;
        for &span in document.lost.iter().filter(|&&span| counts(span)) {
            let words = match (report.text(span).contains(['{', '[']), of_game) {
                (false, _) => &mut self.in_texts,
                (true, true) => &mut self.of_game,
                (true, false) => &mut self.of_rooms,
            };
            let parts = report.text(span).split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter));
            for word in parts.filter(|word| !word.is_empty()) {
                if !words.contains(word) {
                    words.insert(word.to_owned());
                }
            }
            self.lost.insert(span);
        }
    }

    /// Whether `word` may be unknown only because of another fault.
    pub fn cover(&self, code: Code, word: &Word) -> bool {
        use Code::*;
        let of_a_room = [UnknownTarget, UnknownEntry, UnknownVariable, UnknownState, UnknownAnim, UnknownScript];
        let rooms_declare =
            of_a_room.contains(&code) || [UnknownNode, UnknownTopic, UnknownBrush, UnknownBlocker].contains(&code);
        let id = word.rsplit('.').next().unwrap_or(word);
        let is_open = || self.open_rooms.iter().any(|room| room.is_in_file_of(word.span));
        // Rooms are declared by their files' names, which are always read.
        word.is_lost()
            || (code != UnknownRoom && self.of_game.contains(id))
            || (rooms_declare && (self.of_rooms.contains(id) || is_open()))
    }

    /// Whether a value that could not be read contains `id`.
    pub fn mention(&self, id: &str) -> bool {
        let id = id.rsplit('.').next().unwrap_or(id);
        [&self.of_game, &self.of_rooms, &self.in_texts].iter().any(|words| words.contains(id))
    }

    /// Whether the value at `span`, or a part of it, could not be read.
    pub fn has_lost_part_of(&self, span: Span) -> bool {
        let start = span.bytes().start;
        span == Span::default() || self.lost.range(span.at(start..start)..).next().is_some_and(|&lost| span.holds(lost))
    }
}

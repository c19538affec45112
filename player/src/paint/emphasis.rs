//! Emphasis within a text, and a text that is shown only in part.
//!
//! Places are counted in letters that leave ink, because the shaper is given the text with other marks and line ends.

use std::ops::Range;
use std::sync::Arc;

use cosmic_text::{CacheKey, CacheKeyFlags};
use wayfare_format::text::{Emphasis, RichText};

use super::{Block, Color, direction};

/// What a glyph has beyond its shape and its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letter {
    /// Which of the text's letters it begins at.
    pub number: usize,
    pub color: Option<[u8; 3]>,
}

impl Letter {
    /// Its own colour is as transparent as the text's.
    pub fn color_in(self, usual: Color) -> Color {
        self.color.map_or(usual, |[r, g, b]| Color([r, g, b, usual.0[3]]))
    }
}

fn leaves_ink(letter: char) -> bool {
    !(letter.is_whitespace() || letter.is_control() || direction::is_mark(letter))
}

/// For each byte of `text` and for its end, how many letters come before, counting on from `first`.
pub(super) fn letter_numbers(text: &str, first: usize) -> Vec<usize> {
    let (mut numbers, mut count) = (Vec::with_capacity(text.len() + 1), first);
    for letter in text.chars() {
        numbers.extend(std::iter::repeat_n(count, letter.len_utf8()));
        count += usize::from(leaves_ink(letter));
    }
    numbers.push(count);
    numbers
}

/// The emphasised letters of a text, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Spans(Vec<(Range<usize>, Emphasis)>);

impl Spans {
    pub fn of(rich: &RichText) -> Self {
        if rich.spans.is_empty() {
            return Self::default();
        }
        let numbers = letter_numbers(&rich.text, 0);
        Self(rich.spans.iter().map(|(bytes, emphasis)| (numbers[bytes.start]..numbers[bytes.end], *emphasis)).collect())
    }

    pub fn at(&self, letter: usize) -> Emphasis {
        let span = self.0.get(self.0.partition_point(|span| span.0.end <= letter));
        span.filter(|span| span.0.contains(&letter)).map_or_else(Emphasis::default, |span| span.1)
    }

    /// `text` in stretches, each with whether it is bold; none if no letter is.
    pub fn by_weight<'t>(&self, text: &'t str) -> Option<Vec<(&'t str, bool)>> {
        self.0.iter().find(|span| span.1.bold)?;
        let numbers = letter_numbers(text, 0);
        let (mut stretches, mut start, mut bold) = (Vec::new(), 0, false);
        for (at, _) in text.char_indices().filter(|&(_, letter)| leaves_ink(letter)) {
            if self.at(numbers[at]).bold != bold {
                stretches.push((&text[start..at], bold));
                (start, bold) = (at, !bold);
            }
        }
        stretches.push((&text[start..], bold));
        stretches.retain(|stretch| !stretch.0.is_empty());
        Some(stretches)
    }
}

pub(super) fn leaning(key: CacheKey, leans: bool) -> CacheKey {
    let mut flags = key.flags;
    flags.set(CacheKeyFlags::FAKE_ITALIC, leans);
    CacheKey { flags, ..key }
}

impl Block {
    /// The block with only the glyphs of its first `bytes`, each where it stands in the whole.
    pub fn up_to(self: &Arc<Self>, bytes: usize) -> Arc<Self> {
        let Some(text) = self.text.get(..bytes).filter(|_| bytes < self.text.len()) else { return self.clone() };
        let count = text.chars().filter(|&letter| leaves_ink(letter)).count();
        let shown = self.glyphs.iter().copied().zip(self.letters.iter().copied());
        let (glyphs, letters) = shown.filter(|(_, letter)| letter.number < count).unzip();
        Arc::new(Self { text: text.to_owned(), glyphs, letters, ..**self })
    }
}

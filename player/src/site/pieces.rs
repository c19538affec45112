//! A bundle of which only some pieces have arrived.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde::{Deserialize, Serialize};
use wayfare_engine::{BundleError, Source};
use wayfare_format::{SectionKind, decode};

/// An index into [`Plan::pieces`].
pub type PieceId = usize;

/// A file, as the host should send it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub len: u64,
    pub(super) crc: u32,
    pub(super) is_compressed: bool,
}

impl Piece {
    pub fn file_name(&self) -> String {
        format!("{:08x}{:08x}.bin", self.crc, self.len)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Place {
    Head,
    Piece(PieceId),
    /// Play never reads it.
    Nowhere,
}

/// The head is one zlib stream: this plan's length in four bytes, the plan, the bundle's header, and its own sections.
#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub header_len: u64,
    /// The kind, number, length and place of each, in the bundle's order.
    pub sections: Vec<(SectionKind, u32, u64, Place)>,
    pub pieces: Vec<Piece>,
}

/// The bundle's header, or one of its sections.
struct Span {
    start: u64,
    len: u64,
    place: Place,
}

#[derive(Default)]
struct Held {
    /// By span.
    bytes: HashMap<usize, Vec<u8>>,
    /// The pieces that are here, the oldest first.
    pieces: Vec<PieceId>,
    missed: BTreeSet<PieceId>,
}

struct Shared {
    spans: Vec<Span>,
    span_of: HashMap<(SectionKind, u32), usize>,
    pieces: Vec<Piece>,
    held: Mutex<Held>,
}

/// Reading a section that has not arrived fails, and is [noted](Self::missed). Clones share everything.
#[derive(Clone)]
pub struct Pieces(Arc<Shared>);

fn damaged() -> BundleError {
    BundleError::Damaged("a file is not as it was exported".into())
}

impl Pieces {
    pub fn open(head: &[u8]) -> Result<Self, BundleError> {
        let head = decompress_to_vec_zlib(head).map_err(|_| damaged())?;
        let (len, rest) = head.split_first_chunk().ok_or_else(damaged)?;
        let (plan, bytes) = rest.split_at_checked(u32::from_le_bytes(*len) as usize).ok_or_else(damaged)?;
        let plan: Plan = decode(plan).map_err(|_| damaged())?;
        let mut spans = vec![Span { start: 0, len: plan.header_len, place: Place::Head }];
        let (mut start, mut span_of) = (plan.header_len, HashMap::new());
        for (kind, number, len, place) in plan.sections {
            span_of.insert((kind, number), spans.len());
            spans.push(Span { start, len, place });
            start = start.saturating_add(len);
        }
        let pieces = Self(Arc::new(Shared { spans, span_of, pieces: plan.pieces, held: Mutex::default() }));
        pieces.share_out(Place::Head, bytes)?;
        Ok(pieces)
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn spans_in(&self, place: Place) -> impl Iterator<Item = (usize, &Span)> {
        self.0.spans.iter().enumerate().filter(move |(_, span)| span.place == place)
    }

    fn share_out(&self, place: Place, mut bytes: &[u8]) -> Result<(), BundleError> {
        for (index, span) in self.spans_in(place) {
            let own = bytes.split_off(..span.len as usize).ok_or_else(damaged)?;
            self.held().bytes.insert(index, own.to_vec());
        }
        Ok(())
    }

    pub fn piece(&self, piece: PieceId) -> Option<Piece> {
        self.0.pieces.get(piece).copied()
    }

    /// The piece that a section is in, unless that is the head.
    pub fn piece_of(&self, kind: SectionKind, number: u32) -> Option<PieceId> {
        let span = &self.0.spans[*self.0.span_of.get(&(kind, number))?];
        if let Place::Piece(piece) = span.place { Some(piece) } else { None }
    }

    pub fn has(&self, piece: PieceId) -> bool {
        self.held().pieces.contains(&piece)
    }

    /// The piece that must arrive before a section can be read.
    pub fn lacks(&self, kind: SectionKind, number: u32) -> Option<PieceId> {
        self.piece_of(kind, number).filter(|&piece| !self.has(piece))
    }

    /// The pieces that something has tried to read, and that have still not arrived.
    pub fn missed(&self) -> Vec<PieceId> {
        self.held().missed.iter().copied().collect()
    }

    /// Takes a file that was fetched, unless it is not the one that was exported. Says whether it had been missed.
    pub fn receive(&self, piece: PieceId, file: &[u8]) -> Result<bool, BundleError> {
        let is_right = |known: &Piece| (known.len, known.crc) == (file.len() as u64, crc32fast::hash(file));
        if self.piece(piece).filter(is_right).ok_or_else(damaged)?.is_compressed {
            self.share_out(Place::Piece(piece), &decompress_to_vec_zlib(file).map_err(|_| damaged())?)?;
        } else {
            self.share_out(Place::Piece(piece), file)?;
        }
        let mut held = self.held();
        held.pieces.retain(|&other| other != piece);
        held.pieces.push(piece);
        Ok(held.missed.remove(&piece))
    }

    /// Forgets the oldest pieces that are not `wanted`, until those that remain weigh `most` bytes or less.
    pub fn trim(&self, most: u64, wanted: &[PieceId]) {
        let Held { bytes, pieces, .. } = &mut *self.held();
        let mut weight: u64 = pieces.iter().map(|&piece| self.0.pieces[piece].len).sum();
        pieces.retain(|&piece| {
            let stays = weight <= most || wanted.contains(&piece);
            if !stays {
                weight -= self.0.pieces[piece].len;
                for (span, _) in self.spans_in(Place::Piece(piece)) {
                    bytes.remove(&span);
                }
            }
            stays
        });
    }

    /// Gives or takes one section, for a reader that is handed sections and fetches no pieces.
    pub fn set_section(&self, kind: SectionKind, number: u32, bytes: Option<Vec<u8>>) {
        if let Some(&span) = self.0.span_of.get(&(kind, number)) {
            match bytes {
                Some(bytes) => self.held().bytes.insert(span, bytes),
                None => self.held().bytes.remove(&span),
            };
        }
    }
}

impl Source for Pieces {
    fn size(&self) -> u64 {
        self.0.spans.last().map_or(0, |last| last.start.saturating_add(last.len))
    }

    /// A read stays within one section.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if buffer.is_empty() {
            return Ok(());
        }
        // The first span starts at 0. Empty spans come before the one that shares their start.
        let index = self.0.spans.partition_point(|span| span.start <= offset) - 1;
        let (span, mut held) = (&self.0.spans[index], self.held());
        if let Some(bytes) = held.bytes.get(&index) {
            return Source::read_at(bytes, offset - span.start, buffer);
        }
        if let Place::Piece(piece) = span.place {
            held.missed.insert(piece);
        }
        Err(io::Error::new(ErrorKind::WouldBlock, "this part has not been downloaded yet"))
    }
}

//! Adds the section for computed hints to a bundle that is otherwise done.

use std::io;

use wayfare_engine::{Bundle, Source};
use wayfare_format::{Entry, SectionKind, header};

use crate::content::Game;
use crate::diagnostics::{Code, Report};

/// Makes the section's bytes, or says why it cannot. That takes the prover, which this crate does not know.
pub type Guidebooks = fn(&Bundle) -> Result<Vec<u8>, String>;

/// The bundle, with the section if the game asks for it and it can be made.
pub(crate) fn add(bundle: Bundle, game: &Game, make: Guidebooks, report: &mut Report) -> Bundle {
    let Some(setting) = game.auto_hints.as_ref().filter(|_| game.has_auto_hints()) else { return bundle };
    let extended = |bytes| Bundle::open(Extended::new(bundle.clone(), bytes)).map_err(|error| error.to_string());
    make(&bundle).and_then(extended).unwrap_or_else(|why| {
        report.warning(Code::NoHints, setting.span, format!("no hints can be worked out for this game: {why}"));
        bundle
    })
}

/// The sections of a bundle, between a new header and one more section.
struct Extended {
    header: Vec<u8>,
    bundle: Bundle,
    /// How many bytes the bundle's own sections have.
    len: u64,
    last: Vec<u8>,
}

impl Extended {
    fn new(bundle: Bundle, last: Vec<u8>) -> Self {
        let entries: Vec<_> = bundle.entries().copied().chain([Entry::of(SectionKind::HINTS, 0, &last)]).collect();
        Self { header: header(&entries), len: bundle.entries().map(|entry| entry.len).sum(), bundle, last }
    }
}

impl Source for Extended {
    fn size(&self) -> u64 {
        self.header.size() + self.len + self.last.size()
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        let inner = self.bundle.source();
        let parts: [(&dyn Source, u64); 3] = [(&self.header, 0), (inner, inner.size() - self.len), (&self.last, 0)];
        for (source, start) in parts {
            let len = source.size() - start;
            let (part, rest) = buffer.split_at_mut(len.saturating_sub(offset).min(buffer.len() as u64) as usize);
            if !part.is_empty() {
                source.read_at(start + offset, part)?;
            }
            (offset, buffer) = (offset.saturating_sub(len), rest);
        }
        if buffer.is_empty() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

//! A bundle that is not yet a file: its sections lie in memory, in the cache and among the author's files.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, mpsc};

use rayon::prelude::*;
use tempfile::TempDir;
use wayfare_engine::{Bundle, Source};
use wayfare_format::{self as format, Entry, SectionKind};

/// A game whose files total no more than this is held in memory, so its bundle stays valid if they change.
const HELD_LIMIT: u64 = 24 << 20;

/// Where a run of bytes begins.
#[derive(Clone)]
pub(super) enum Bytes {
    Memory(Arc<Vec<u8>>, u64),
    File { path: Arc<Path>, offset: u64, _keeps: Option<Arc<TempDir>> },
}

impl Bytes {
    pub fn of_file(path: &Path) -> Self {
        Self::File { path: path.into(), offset: 0, _keeps: None }
    }

    pub fn skip(mut self, len: u64) -> Self {
        let (Self::Memory(_, offset) | Self::File { offset, .. }) = &mut self;
        *offset += len;
        self
    }

    fn read_at(&self, at: u64, buffer: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Memory(bytes, offset) => bytes.read_at(offset + at, buffer),
            Self::File { path, offset, .. } => std::fs::File::open(path)
                .and_then(|mut file| file.seek(SeekFrom::Start(offset + at)).and_then(|_| file.read_exact(buffer)))
                .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))),
        }
    }
}

pub(super) struct Section {
    pub entry: Entry,
    pub bytes: Bytes,
}

impl Section {
    pub fn new(kind: SectionKind, number: usize, len: u64, crc: u32, bytes: Bytes) -> Self {
        Self { entry: Entry::new(kind, number as u32, len, crc), bytes }
    }

    pub fn of(kind: SectionKind, number: usize, bytes: Vec<u8>) -> Self {
        Self { entry: Entry::of(kind, number as u32, &bytes), bytes: Bytes::Memory(bytes.into(), 0) }
    }

    /// Reads the bytes into memory. If that fails, the error comes later, when the section is read.
    fn hold(&mut self) {
        let mut bytes = vec![0; self.entry.len as usize];
        if self.bytes.read_at(0, &mut bytes).is_ok() {
            self.bytes = Bytes::Memory(bytes.into(), 0);
        }
    }
}

/// Runs of bytes, each with where it ends in the bundle.
pub(super) struct Stitched(Vec<(u64, Bytes)>);

impl Stitched {
    pub fn new(mut sections: Vec<Section>) -> Self {
        let in_file = |section: &Section| matches!(section.bytes, Bytes::File { .. });
        if sections.iter().filter(|section| in_file(section)).map(|section| section.entry.len).sum::<u64>()
            <= HELD_LIMIT
        {
            sections.par_iter_mut().filter(|section| in_file(section)).for_each(Section::hold);
        }
        let header = format::header(&sections.iter().map(|section| section.entry).collect::<Vec<_>>());
        let mut end = header.len() as u64;
        let mut runs = vec![(end, Bytes::Memory(header.into(), 0))];
        for Section { entry, bytes } in sections {
            end += entry.len;
            runs.push((end, bytes));
        }
        Self(runs)
    }
}

impl Source for Stitched {
    fn size(&self) -> u64 {
        self.0.last().map_or(0, |(end, _)| *end)
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        while !buffer.is_empty() {
            let index = self.0.partition_point(|(end, _)| *end <= offset);
            let (end, bytes) = self.0.get(index).ok_or(io::ErrorKind::UnexpectedEof)?;
            let start = index.checked_sub(1).map_or(0, |before| self.0[before].0);
            let (part, rest) = buffer.split_at_mut((end - offset).min(buffer.len() as u64) as usize);
            bytes.read_at(offset - start, part)?;
            (offset, buffer) = (*end, rest);
        }
        Ok(())
    }
}

/// Copies out a bundle, and fails if a section is no longer what was packed: its file may have been edited since.
pub fn copy_bundle(bundle: &Bundle, to: &mut dyn io::Write) -> io::Result<()> {
    std::thread::scope(|scope| {
        let (send, blocks) = mpsc::sync_channel(4);
        let reader = scope.spawn(move || read_checked(bundle, |block| send.send(block).map_err(io::Error::other)));
        blocks.into_iter().try_for_each(|block| to.write_all(&block))?;
        reader.join().expect("reading does not panic")
    })
}

fn read_checked(bundle: &Bundle, mut take: impl FnMut(Vec<u8>) -> io::Result<()>) -> io::Result<()> {
    const BLOCK: u64 = 1 << 20;
    let source = bundle.source();
    let mut offset = source.size() - bundle.entries().map(|entry| entry.len).sum::<u64>();
    let mut block = vec![0; offset as usize];
    source.read_at(0, &mut block)?;
    for entry in bundle.entries() {
        let mut crc = crc32fast::Hasher::new();
        for done in (0..entry.len).step_by(BLOCK as usize) {
            let len = (entry.len - done).min(BLOCK) as usize;
            if block.len() + len > BLOCK as usize {
                take(std::mem::replace(&mut block, Vec::with_capacity(BLOCK as usize)))?;
            }
            let start = block.len();
            block.resize(start + len, 0);
            source.read_at(offset + done, &mut block[start..])?;
            crc.update(&block[start..]);
        }
        if crc.finalize() != entry.crc {
            let (kind, number) = (entry.kind.name(), entry.number);
            return Err(io::Error::other(format!("the file of {kind} {number} has changed since it was packed")));
        }
        offset += entry.len;
    }
    take(block)
}

//! Cuts a bundle into files that a plain host can serve one at a time.
//!
//! The head has the plan of all the pieces, and every section that the engine may read at any instant: the story, the
//! floors and the source language. The other pieces are runs of sections that lie side by side in the bundle, where the
//! packer keeps the art of a room together.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::{Entry, SectionKind, encode};

use super::pieces::{Piece, Place, Plan};

/// itch.io takes 1,000 files, and the page needs some too.
const MOST_PIECES: usize = 950;
/// Small sections are joined up to this size, or to a greater one where there would be too many pieces.
const PIECE_SIZE: u64 = 256 << 10;
/// A font or a translation of up to this size is not worth a request of its own.
const SMALL: u64 = 48 << 10;
const COMPRESSION: u8 = 6;

/// The files of a bundle. A file's name follows from its bytes, so a browser may keep it for ever.
pub struct Cut {
    /// The name of the file to fetch first.
    pub head: String,
    /// By name.
    pub files: BTreeMap<String, Vec<u8>>,
}

pub fn cut(bundle: &Bundle) -> Result<Cut, BundleError> {
    let entries: Vec<_> = bundle.entries().copied().collect();
    let places = places(&entries);
    let mut head = vec![0; (bundle.source().size() - entries.iter().map(|entry| entry.len).sum::<u64>()) as usize];
    bundle.source().read_at(0, &mut head)?;
    let header_len = head.len() as u64;

    let mut runs: Vec<(SectionKind, Vec<u8>)> = Vec::new();
    for (entry, place) in entries.iter().zip(&places) {
        let bytes = || bundle.section(entry.kind, entry.number);
        match *place {
            Place::Head => head.extend(bytes()?),
            Place::Piece(piece) if piece < runs.len() => runs[piece].1.extend(bytes()?),
            Place::Piece(_) => runs.push((entry.kind, bytes()?)),
            Place::Nowhere => {}
        }
    }

    let mut files = BTreeMap::new();
    let mut add = |bytes: Vec<u8>, is_compressed: bool| {
        let bytes = if is_compressed { compress_to_vec_zlib(&bytes, COMPRESSION) } else { bytes };
        let piece = Piece { len: bytes.len() as u64, crc: crc32fast::hash(&bytes), is_compressed };
        files.insert(piece.file_name(), bytes);
        piece
    };
    // Art and sound are compressed already.
    let compresses = |kind| matches!(kind, SectionKind::FONT | SectionKind::LOCALE);
    let pieces = runs.into_iter().map(|(kind, bytes)| add(bytes, compresses(kind))).collect();
    let sections = entries.iter().zip(places).map(|(entry, place)| (entry.kind, entry.number, entry.len, place));
    let plan = encode(&Plan { header_len, sections: sections.collect(), pieces });
    let head = add([&(plan.len() as u32).to_le_bytes(), &plan[..], &head].concat(), true).file_name();
    Ok(Cut { head, files })
}

fn places(entries: &[Entry]) -> Vec<Place> {
    let mut size = PIECE_SIZE;
    loop {
        let places = places_within(entries, size);
        if !places.contains(&Place::Piece(MOST_PIECES)) {
            return places;
        }
        size += size / 4;
    }
}

fn places_within(entries: &[Entry], size: u64) -> Vec<Place> {
    // For each kind, the piece that is being filled and how much it holds.
    let mut open = BTreeMap::new();
    let mut count = 0;
    let place = |entry: &Entry| {
        let can_wait = match entry.kind {
            SectionKind::ORIGINS => return Place::Nowhere,
            SectionKind::PAGE | SectionKind::SOUND => entry.len > 0,
            SectionKind::FONT => entry.len > SMALL,
            SectionKind::LOCALE => entry.len > SMALL && entry.number > 0,
            _ => false,
        };
        if !can_wait {
            return Place::Head;
        }
        let (piece, held) =
            open.remove(&entry.kind).filter(|(_, held)| held + entry.len <= size).unwrap_or_else(|| {
                count += 1;
                (count - 1, 0)
            });
        open.insert(entry.kind, (piece, held + entry.len));
        Place::Piece(piece)
    };
    entries.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_hundred_rooms_with_every_line_spoken_make_fewer_than_a_thousand_pieces() {
        let pages = (0..1500).map(|number| Entry::new(SectionKind::PAGE, number, 300_000 + u64::from(number), 0));
        let voices = (0..20_000).map(|number| Entry::new(SectionKind::SOUND, number, 30_000, 0));
        let entries: Vec<_> = pages.chain(voices).collect();
        let mut sizes = BTreeMap::new();
        for (entry, place) in entries.iter().zip(places(&entries)) {
            let Place::Piece(piece) = place else { panic!("{entry:?} is in no piece") };
            *sizes.entry(piece).or_insert(0) += entry.len;
        }
        assert!(sizes.len() <= MOST_PIECES);
        assert!(sizes.values().all(|&size| size < 2_000_000));
    }
}

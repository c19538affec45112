//! Finds the streams of an Ogg file, by its pages.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::Streams;

const HEADER: usize = 27;
const BEGINS_STREAM: u8 = 2;
const ENDS_STREAM: u8 = 4;

/// The page at the start of `bytes`, if it is whole and its checksum holds.
fn page(bytes: &[u8]) -> Option<&[u8]> {
    let header = bytes.strip_prefix(b"OggS").and(bytes.get(..HEADER))?;
    let lengths = bytes.get(HEADER..HEADER + usize::from(header[26]))?;
    let page = bytes.get(..HEADER + lengths.len() + lengths.iter().map(|&len| usize::from(len)).sum::<usize>())?;
    let mut crc = Crc32::new(0);
    for part in [&page[..22], &[0; 4], &page[26..]] {
        crc.process_buf_bytes(part);
    }
    (crc.crc().to_le_bytes() == page[22..26]).then_some(page)
}

/// Streams that begin together, as sound does with a cover or a film, count as one.
pub(super) fn streams(bytes: &[u8], mut at: usize) -> Streams {
    let (mut found, mut unended, mut in_heads) = (Streams::default(), 0u32, false);
    while at < bytes.len() {
        let Some(page) = page(&bytes[at..]) else {
            // Between two streams, this may be a tag.
            found.is_cut |= unended > 0 || bytes[at..].starts_with(b"OggS");
            at += 1;
            continue;
        };
        let begins = page[5] & BEGINS_STREAM != 0;
        if begins && !in_heads {
            found.is_cut |= std::mem::take(&mut unended) > 0;
            found.ranges.push(at..at);
        }
        unended = (unended + u32::from(begins)).saturating_sub((page[5] & ENDS_STREAM != 0).into());
        (at, in_heads) = (at + page.len(), begins);
        if let Some(range) = found.ranges.last_mut() {
            range.end = at;
        }
    }
    found.is_cut |= unended > 0;
    found
}

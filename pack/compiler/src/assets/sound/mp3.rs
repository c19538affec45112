//! Finds the streams of an MP3 file, by its frames. Tags, with their cover pictures, lie outside of them.

use super::Streams;

/// How many frames must follow each other before they are believed, since any bytes may look like one.
const CONVINCING: usize = 3;
/// Encoders disagree on whether the count in a header includes the header's own frame.
const SLACK: u32 = 1;

#[derive(Clone, Copy)]
struct Frame {
    len: usize,
    /// The sample rate, and whether it is mono. A decoder cannot follow a change of them.
    format: (u32, bool),
    /// Where a Xing header would be: after the side information.
    body: usize,
}

impl Frame {
    /// The Layer III frame whose header `bytes` begin with. It may be longer than they are.
    fn at(bytes: &[u8]) -> Option<Self> {
        const KBPS: [[u32; 14]; 2] = [
            [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
            [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        ];
        let &[0xFF, kind, rates, mode, ..] = bytes else { return None };
        let divisor = match kind & 0xFE {
            0xFA => 1,
            0xF2 => 2,
            0xE2 => 4,
            _ => return None,
        };
        let (is_mpeg1, is_mono) = (divisor == 1, mode >> 6 == 3);
        let kbps = KBPS[usize::from(is_mpeg1)].get(usize::from(rates >> 4).checked_sub(1)?)?;
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
        let len = if is_mpeg1 { 144_000 } else { 72_000 } * kbps / rate + u32::from(rates >> 1 & 1);
        let side_information = [[17, 9], [32, 17]][usize::from(is_mpeg1)][usize::from(is_mono)];
        Some(Self { len: len as usize, format: (rate, is_mono), body: 4 + side_information })
    }

    /// If the frame in `bytes` is a stream's header and holds no sound: how many frames it says follow, or 0.
    fn header(self, bytes: &[u8]) -> Option<u32> {
        let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
        if matches!(bytes.get(self.body..self.body + 4)?, b"Xing" | b"Info") {
            return if number(self.body + 4)? & 1 != 0 { number(self.body + 8) } else { Some(0) };
        }
        number(50).filter(|_| bytes[36..].starts_with(b"VBRI"))
    }
}

/// The length of the ID3 or APE tag that `bytes` begin with. It may be longer than they are.
fn tag(bytes: &[u8]) -> Option<usize> {
    match *bytes {
        [b'I', b'D', b'3', 2..=4, _, flags, a, b, c, d, ..] => {
            let footer = if flags & 0x10 != 0 { 10 } else { 0 };
            Some(10 + [a, b, c, d].iter().fold(0, |len, byte| len << 7 | usize::from(byte & 0x7F)) + footer)
        }
        [b'T', b'A', b'G', ..] => Some(128),
        [b'A', b'P', b'E', b'T', b'A', b'G', b'E', b'X', _, _, _, _, a, b, c, d, _, _, _, _, _, _, _, flags, ..] => {
            let is_header = flags & 0x20 != 0;
            Some(if is_header { u32::from_le_bytes([a, b, c, d]) as usize } else { 0 }.saturating_add(32))
        }
        _ => None,
    }
}

/// How many bytes of tags a file of any kind begins with.
pub(super) fn tags_length(bytes: &[u8]) -> usize {
    let mut at = 0;
    while let Some(len) = tag(&bytes[at..]).filter(|&len| len <= bytes.len() - at) {
        at += len;
    }
    at
}

/// Whether frames of one format follow each other from the start of `bytes`. The first of a stream that is `expected`
/// there, after a tag or another stream, is believed sooner.
fn begins_stream(mut bytes: &[u8], expected: bool) -> bool {
    let Some(first) = Frame::at(bytes) else { return false };
    for _ in 0..CONVINCING {
        match Frame::at(bytes) {
            Some(frame) if frame.format == first.format => bytes = bytes.get(frame.len..).unwrap_or_default(),
            _ => return expected && (bytes.is_empty() || tag(bytes).is_some()),
        }
    }
    true
}

pub(super) fn streams(bytes: &[u8]) -> Streams {
    let (mut found, mut at, mut expected) = (Streams::default(), 0, true);
    while at < bytes.len() {
        let rest = &bytes[at..];
        if let Some(len) = tag(rest).filter(|&len| expected && len <= rest.len()) {
            at += len;
        } else if begins_stream(rest, expected) {
            (at, expected) = (read_stream(bytes, at, &mut found), true);
        } else {
            (at, expected) = (at + 1, false);
        }
    }
    found
}

/// Adds the stream that begins at `start`, and answers where to look for the next.
fn read_stream(bytes: &[u8], mut start: usize, found: &mut Streams) -> usize {
    let (mut at, mut format, mut stated, mut count) = (start, None, 0u32, 0u32);
    while let Some(frame) = Frame::at(&bytes[at..]).filter(|frame| *format.get_or_insert(frame.format) == frame.format)
    {
        let Some(content) = bytes.get(at..at + frame.len) else {
            found.is_cut = true;
            found.ranges.extend((count > 0).then_some(start..at));
            return bytes.len();
        };
        match frame.header(content) {
            Some(_) if at > start => break,
            // One that was never filled in would have the decoder drop everything.
            Some(0) => start += frame.len,
            Some(frames) => stated = frames,
            // A stream with no header follows one that has had all its frames.
            None if stated > 0 && count == stated && begins_stream(&bytes[at..], false) => break,
            None => count += 1,
        }
        at += frame.len;
    }
    found.is_cut |= count + SLACK < stated;
    found.ranges.extend((count > 0).then_some(start..at));
    at
}

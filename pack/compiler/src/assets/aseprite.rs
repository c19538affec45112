//! Aseprite files. `asefile` draws the frames, but refuses a whole file for things that do not change them (a colour
//! profile, a reversed ping-pong tag, wide pixels) and trusts the sizes in it. So the chunks are walked here, and it is
//! given only those that it needs, checked.

use asefile::AsepriteFile;
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use wayfare_format::Millis;

use super::art::{self, Picture};
use super::guard::damaged;
use crate::files::{Fault, FaultKind, File};

const WHAT: &str = "an Aseprite file";
const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const TILESET: u16 = 0x2023;
const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
/// All cels are in memory at once.
const MOST_PIXELS: u64 = 96 << 20;

/// A frame's number, and how long it shows.
pub(super) type Frame = (u16, Millis);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Timeline {
    /// Never empty.
    times: Vec<Millis>,
    pub tags: Vec<Tag>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tag {
    pub name: String,
    first: u16,
    last: u16,
    reversed: bool,
    ping_pong: bool,
    /// 0 is for ever.
    passes: u16,
}

impl Tag {
    pub fn loops(&self) -> bool {
        self.passes == 0
    }
}

impl Timeline {
    pub fn still() -> Self {
        Self { times: vec![1], tags: Vec::new() }
    }

    pub fn frames(&self) -> Vec<Frame> {
        (0..=u16::MAX).zip(self.times.iter().copied()).collect()
    }

    /// One round of a tag that loops, or all of one that does not. A ping-pong shows the frame where it turns once.
    pub fn play(&self, tag: &Tag) -> Vec<Frame> {
        const MOST_FRAMES: usize = 1 << 12;
        let mut pass: Vec<u16> = (tag.first..=tag.last).collect();
        if tag.reversed {
            pass.reverse();
        }
        let mut frames = pass.clone();
        let turns = tag.ping_pong && pass.len() > 1;
        let passes = if tag.loops() { 1 + usize::from(turns) } else { usize::from(tag.passes) };
        for _ in 1..passes.min((MOST_FRAMES / pass.len()).max(2)) {
            if turns {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(turns)..]);
        }
        if turns && tag.loops() {
            frames.pop();
        }
        frames.into_iter().map(|frame| (frame, self.times[usize::from(frame)])).collect()
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn double_word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

struct Walked {
    size: [u16; 2],
    timeline: Timeline,
    pixels: u64,
    /// The file as `asefile` gets it.
    plain: Vec<u8>,
}

fn walk(bytes: &[u8]) -> Option<Walked> {
    let mut plain = bytes.get(..HEADER)?.to_vec();
    plain[34..36].fill(1);
    let (count, mut rest) = (word(bytes, 6).filter(|&count| count > 0)?, &bytes[HEADER..]);
    let (mut timeline, mut pixels) = (Timeline::default(), 0u64);
    for _ in 0..count {
        let (frame, after) = rest.split_at_checked(double_word(rest, 0)? as usize)?;
        let (head, mut chunks) = frame.split_at_checked(FRAME_HEADER)?;
        let (start, mut kept) = (plain.len(), 0u32);
        rest = after;
        timeline.times.push(Millis::from(word(head, 8).filter(|&ms| ms > 0).or(word(bytes, 18))?).max(1));
        plain.extend(head);
        while !chunks.is_empty() {
            let (chunk, after) = chunks.split_at_checked(double_word(chunks, 0)? as usize)?;
            let (kind, data) = (word(chunk, 4)?, chunk.get(CHUNK_HEADER..)?);
            chunks = after;
            let area = |at| Some(u64::from(word(data, at)?) * u64::from(word(data, at + 2)?));
            match kind {
                TAGS => timeline.tags.extend(tags(data, count)?),
                // A linked cel has no pixels of its own.
                CEL if word(data, 7)? != 1 => pixels = pixels.saturating_add(area(16)?),
                TILESET => pixels = pixels.saturating_add(u64::from(double_word(data, 8)?) * area(12)?),
                _ => {}
            }
            if [LAYER, CEL, TILESET].contains(&kind) || PALETTES.contains(&kind) {
                let flags = plain.len() + CHUNK_HEADER;
                plain.extend(chunk);
                kept += 1;
                // A reference layer is never exported: it becomes a hidden one.
                if kind == LAYER && word(data, 0)? & 64 != 0 {
                    plain[flags] &= !1;
                }
            }
        }
        let len = (plain.len() - start) as u32;
        plain[start..start + 4].copy_from_slice(&len.to_le_bytes());
        plain[start + 6..start + 8].fill(0);
        plain[start + 12..start + 16].copy_from_slice(&kept.to_le_bytes());
    }
    Some(Walked { size: [word(bytes, 8)?, word(bytes, 10)?], timeline, pixels, plain })
}

fn tags(data: &[u8], frames: u16) -> Option<Vec<Tag>> {
    let mut rest = data.get(10..)?;
    let tag = |_| {
        let (fixed, name) = rest.split_at_checked(19)?;
        let (name, after) = name.split_at_checked(word(fixed, 17)?.into())?;
        rest = after;
        let last = word(fixed, 2)?.min(frames - 1);
        Some(Tag {
            name: String::from_utf8_lossy(name).trim().to_owned(),
            first: word(fixed, 0)?.min(last),
            last,
            reversed: fixed[4] & 1 != 0,
            ping_pong: fixed[4] & 2 != 0,
            passes: word(fixed, 5)?,
        })
    };
    (0..word(data, 0)?).map(tag).collect()
}

fn checked(file: &File, bytes: &[u8]) -> Result<Walked, Fault> {
    if word(bytes, 4) != Some(0xA5E0) {
        return Err(damaged(file, WHAT, "it does not begin as one does"));
    }
    let walked = walk(bytes).ok_or_else(|| damaged(file, WHAT, "it is cut short or damaged"))?;
    art::check_size(file, walked.size.map(f32::from))?;
    if walked.pixels.max(walked.size.map(u64::from).iter().product()) > MOST_PIXELS {
        let message = format!("{} holds more than the limit of {MOST_PIXELS} pixels", file.label);
        return Err(Fault::new(FaultKind::Limit, message).hint("split it into several files").at(file, 1));
    }
    Ok(walked)
}

pub(super) fn examine(file: &File, bytes: &[u8]) -> Result<Picture, Fault> {
    let Walked { size, timeline, .. } = checked(file, bytes)?;
    Ok(Picture { size: size.map(f32::from), timeline: Some(timeline), drawing: None })
}

pub(super) struct Sprite(AsepriteFile);

impl Sprite {
    pub fn decode(file: &File, bytes: &[u8]) -> Result<Self, Fault> {
        AsepriteFile::read(&checked(file, bytes)?.plain[..]).map(Self).map_err(|error| damaged(file, WHAT, error))
    }

    /// The visible layers, blended.
    pub fn frame(&self, frame: u16) -> RgbaImage {
        let image = self.0.frame(frame.into()).image();
        RgbaImage::from_raw(image.width(), image.height(), image.into_raw()).expect("it was an image of this size")
    }
}

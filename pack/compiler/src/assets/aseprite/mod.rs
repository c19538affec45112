//! Aseprite files: each frame as Aseprite exports it, with the tags and the frames' times.

mod blend;
mod chunks;
mod palette;
mod sprite;
mod timeline;

use chunks::Document;
pub(super) use sprite::Sprite;
pub(super) use timeline::{Frame, Tag, Timeline};

use super::art::{self, Picture};
use super::guard::damaged;
use crate::files::{Fault, FaultKind, File};

const WHAT: &str = "an Aseprite file";
const DAMAGED: &str = "it is cut short or damaged";
/// All cels are in memory at once.
const MOST_PIXELS: u64 = 96 << 20;

fn checked<'a>(file: &File, bytes: &'a [u8]) -> Result<Document<'a>, Fault> {
    if chunks::word(bytes, 4) != Some(chunks::FILE_MAGIC) {
        return Err(damaged(file, WHAT, "it does not begin as one does"));
    }
    let document = Document::read(bytes).ok_or_else(|| damaged(file, WHAT, DAMAGED))?;
    art::check_size(file, document.size.map(f32::from))?;
    if document.pixels().max(chunks::area(document.size)) > MOST_PIXELS {
        let message = format!("{} holds more than the limit of {MOST_PIXELS} pixels", file.label);
        return Err(Fault::new(FaultKind::Limit, message).hint("split it into several files").at(file, 1));
    }
    Ok(document)
}

pub(super) fn examine(file: &File, bytes: &[u8]) -> Result<Picture, Fault> {
    let Document { size, timeline, .. } = checked(file, bytes)?;
    Ok(Picture { size: size.map(f32::from), timeline: Some(timeline), drawing: None })
}

impl<'a> Sprite<'a> {
    pub fn decode(file: &File, bytes: &'a [u8]) -> Result<Self, Fault> {
        let document = checked(file, bytes)?;
        if document.tilesets.values().any(|tileset| tileset.pixels.is_none()) {
            return Err(damaged(file, WHAT, "one of its tilesets is kept in another file"));
        }
        Self::unpack(document).ok_or_else(|| damaged(file, WHAT, DAMAGED))
    }
}

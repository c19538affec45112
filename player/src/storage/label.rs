//! A save's place and thumbnail: a line of JSON, then a PNG file.
//!
//! It names its save by checksum, so one that was left behind by a crash or a fallback is not shown on the wrong save.

use std::io::{self, Cursor};
use std::path::Path;
use std::time::SystemTime;

use image::{ImageFormat, RgbaImage, imageops};
use serde::{Deserialize, Serialize};

use super::files::Found;
use super::{Label, Listed, Slot};
use crate::platform::{self, files};

pub const ENDING: &str = "label";
const THUMBNAIL_SIDE: u32 = 384;

#[derive(Serialize, Deserialize)]
struct Heading {
    save: u64,
    place: String,
    saved_at: SystemTime,
}

pub fn write(stem: &Path, save: &[u8], label: Label, saved_at: SystemTime) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(&Heading { save: fingerprint(save), place: label.place, saved_at })?;
    bytes.push(b'\n');
    if let Some(picture) = label.thumbnail.and_then(|take| take()).filter(|picture| !picture.is_empty()) {
        let mut png = Cursor::new(Vec::new());
        shrink(picture).write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        bytes.extend(png.into_inner());
    }
    files::replace(&stem.with_extension(ENDING), &bytes, None)
}

/// FNV-1a. A CRC would not do: it is the same for every file that ends in its own CRC, as saves do.
fn fingerprint(save: &[u8]) -> u64 {
    save.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn shrink(picture: RgbaImage) -> RgbaImage {
    let longest = picture.width().max(picture.height());
    let side = |side: u32| (side * THUMBNAIL_SIDE / longest).max(1);
    if longest > THUMBNAIL_SIDE {
        imageops::thumbnail(&picture, side(picture.width()), side(picture.height()))
    } else {
        picture
    }
}

/// Without a label that fits, the save is listed under its file's date.
pub fn read(slot: Slot, found: Found) -> Listed {
    let stored = files::read(&found.stem.with_extension(ENDING)).unwrap_or_default();
    let mut parts = stored.splitn(2, |&byte| byte == b'\n');
    let heading = parts.next().and_then(|line| serde_json::from_slice::<Heading>(line).ok());
    let fits = |heading: &Heading| found.save.as_ref().is_ok_and(|save| fingerprint(&save.bytes) == heading.save);
    let (place, saved_at, thumbnail) = match heading.filter(fits) {
        Some(heading) => {
            let picture = parts.next().and_then(|png| image::load_from_memory_with_format(png, ImageFormat::Png).ok());
            (heading.place, heading.saved_at, picture.map(|picture| shrink(picture.into_rgba8())))
        }
        None => (String::new(), files::modified(&found.file), None),
    };
    let date = platform::local_date(saved_at);
    Listed { slot, place, saved_at, date, thumbnail, unfit: found.save.err() }
}

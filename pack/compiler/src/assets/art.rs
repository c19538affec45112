//! What can be learnt of an image file without drawing it.

use serde::{Deserialize, Serialize};

use super::cache::{Cache, Facts, Known, Purpose};
use super::{ASEPRITE, aseprite, guard, raster, svg};
use crate::files::{Fault, FaultKind, File, Folder};

pub(super) const LARGEST_SIDE: u32 = 16_384;
pub(super) const FILE_LIMIT: u64 = 256 << 20;
pub(super) const WHAT: &str = "a picture";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Picture {
    /// Upright, in room units.
    pub size: [f32; 2],
    pub timeline: Option<aseprite::Timeline>,
    pub drawing: Option<svg::Drawing>,
}

impl Known {
    pub fn picture(&self) -> &Picture {
        match &self.facts {
            Facts::Art(picture) => picture,
            _ => unreachable!("what is known for the purpose of art is a picture"),
        }
    }
}

pub(super) fn know(folder: &Folder, cache: &Cache, file: &File) -> Result<std::sync::Arc<Known>, Fault> {
    cache.know(folder, file, Purpose::Art, || {
        let picture = guard::decoding(file, WHAT, || {
            if file.has_extension(&["svg"]) {
                svg::examine(file, &folder.text(file, svg::FILE_LIMIT)?)
            } else if file.has_extension(ASEPRITE) {
                aseprite::examine(file, &folder.bytes(file, FILE_LIMIT)?)
            } else {
                raster::examine(file)
            }
        })?;
        check_size(file, picture.size)?;
        Ok(Facts::Art(picture))
    })
}

pub(super) fn examine(folder: &Folder, cache: &Cache, file: &File) -> Result<Picture, Fault> {
    Ok(know(folder, cache, file)?.picture().clone())
}

pub(super) fn check_size(file: &File, [width, height]: [f32; 2]) -> Result<(), Fault> {
    if width.max(height) > LARGEST_SIDE as f32 {
        let message = format!("{} is {width} × {height} pixels, and the limit is {LARGEST_SIDE} a side", file.label);
        return Err(Fault::new(FaultKind::Limit, message).at(file, 1));
    }
    if width.min(height) > 0.0 { Ok(()) } else { Err(guard::damaged(file, WHAT, "it has no pixels")) }
}

//! Kinds of file that tools save and Wayfare does not read.

use super::File;
use crate::diagnostics::{Fault, FaultKind};

/// Kinds that serve one purpose.
pub(super) struct Family {
    /// An extension of this purpose that is read.
    read: &'static str,
    pub unread: &'static [&'static str],
    advice: &'static str,
}

const FAMILIES: [Family; 4] = [
    Family {
        read: "png",
        unread: &[
            "gif",
            "bmp",
            "tga",
            "tif",
            "tiff",
            "pcx",
            "ico",
            "icns",
            "dds",
            "exr",
            "qoi",
            "avif",
            "heic",
            "heif",
            "jxl",
            "jfif",
            "jp2",
            "apng",
            "svgz",
            "eps",
            "ai",
            "pdf",
            "psd",
            "psb",
            "xcf",
            "kra",
            "ora",
            "pdn",
            "clip",
            "pxo",
            "piskel",
            "pyxel",
            "procreate",
            "afdesign",
            "afphoto",
        ],
        advice: "convert it to PNG, JPEG, WebP or SVG; an animation to an Aseprite file, or to a PNG for each frame",
    },
    Family {
        read: "ogg",
        unread: &[
            "m4a", "aac", "mp4", "opus", "oga", "webm", "weba", "aif", "aiff", "aifc", "caf", "wma", "mp2", "ac3",
            "amr", "au", "ape", "wv", "mka", "3gp", "mid", "midi", "mod", "xm", "it", "s3m",
        ],
        advice: "convert it to Ogg Vorbis (.ogg), MP3, FLAC or WAV",
    },
    Family {
        read: "ttf",
        unread: &["woff", "woff2", "eot", "otc", "dfont", "pfb", "fon", "bdf", "pcf"],
        advice: "convert it to TrueType (.ttf), OpenType (.otf) or BMFont (.fnt)",
    },
    Family { read: "tmx", unread: &["ldtk", "ogmo", "lua", "csv"], advice: "save it from Tiled as TMX or JSON" },
];

impl Family {
    /// That of a search for these `extensions`.
    pub fn of(extensions: &[&str]) -> Option<&'static Self> {
        FAMILIES.iter().find(|family| extensions.contains(&family.read))
    }

    pub fn fault(&self, kind: FaultKind, file: &File) -> Fault {
        let own = file.name.rsplit_once('.').map_or("such".into(), |(_, own)| own.to_uppercase());
        Fault::new(kind, format!("{} is there, but {own} files are not read", file.label)).hint(self.advice)
    }
}

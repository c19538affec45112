//! Makes a file fit for the `tiled` crate.
//!
//! That crate trusts the sizes that a file states, needs attributes that Tiled does not, and refuses a whole file for a
//! part that Wayfare has no use for. So sizes are checked, what is absent is filled in, and what is unused is removed.

use std::io::Read;

use base64::Engine;

use super::element::Element;
use super::json;

/// The most cells in the layers of a map, and the most tiles in the tilesets of a file.
pub(super) const MOST_CELLS: u64 = 4_000_000;
const MOST_TILES: u64 = 262_144;
/// Of an image that cannot be read and whose size is not remembered. It is reported if it is drawn.
const ASSUMED_SIDE: u64 = 48;
const ASSUMED_COLUMNS: u64 = 64;

/// `text` as TMX. `image_size` gives the real size of an image that it names, if that can be read.
pub(super) fn prepare(text: &str, image_size: &mut dyn FnMut(&str) -> Option<[u32; 2]>) -> Result<String, String> {
    let trimmed = text.trim_start();
    let mut root = if trimmed.starts_with('{') { json::read(text)? } else { Element::from_xml(trimmed)? };
    let is_infinite = root.get("infinite") == Some("1");
    let mut preparer = Preparer { image_size, is_infinite, cells: 0, tiles: 0 };
    preparer.visit(&mut root).map_err(|(start, what)| match start {
        Some(start) => format!("line {}: {what}", text[..text.len() - trimmed.len() + start].matches('\n').count() + 1),
        None => what,
    })?;
    let mut xml = String::new();
    root.write_xml(&mut xml);
    Ok(xml)
}

struct Preparer<'a> {
    image_size: &'a mut dyn FnMut(&str) -> Option<[u32; 2]>,
    is_infinite: bool,
    cells: u64,
    tiles: u64,
}

impl Preparer<'_> {
    /// A fault comes with the start of its element.
    fn visit(&mut self, element: &mut Element) -> Result<(), (Option<usize>, String)> {
        let is_tile = element.name == "tile";
        element.children.retain(|child| match &*child.name {
            "wangsets" | "terraintypes" | "transformations" | "editorsettings" => false,
            "objectgroup" => !is_tile,
            "image" => child.get("source").is_some_and(|source| !source.is_empty()) || !child.children.is_empty(),
            _ => true,
        });
        let start = element.start;
        self.mend(element).map_err(|what| (start, what))?;
        element.children.iter_mut().try_for_each(|child| self.visit(child))
    }

    fn mend(&mut self, element: &mut Element) -> Result<(), String> {
        // Tiled 1.9 wrote `class`, which the crate would let a template's override.
        if let Some(class) = element.take("class") {
            element.set_default("type", class);
        }
        match &*element.name {
            "map" => {
                element.set_default("version", "1.0");
                size(element)?;
            }
            "tileset" if element.get("source").is_some() => element.children.clear(),
            "tileset" => self.tileset(element)?,
            "layer" => {
                let name = element.get("name").unwrap_or_default().to_owned();
                self.layer(element).map_err(|what| format!("{what} (layer \"{name}\")"))?;
            }
            // Before Tiled 0.15, these were its offset.
            "imagelayer" => {
                for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                    let offset = element.take(old).unwrap_or("0".into());
                    element.set_default(new, offset);
                }
            }
            "image" => self.image(element)?,
            // Any other is read as the text that it is written as.
            "property" if element.get("type") != Some("object") => {
                let text = std::mem::take(&mut element.text);
                element.set_default("value", text.trim());
                element.take("type");
                element.children.clear();
            }
            "text" => *element = Element::new("text"),
            _ => {}
        }
        Ok(())
    }

    /// Tiled goes by the image as it is now, and not by the size that it had when the map was saved.
    fn image(&mut self, image: &mut Element) -> Result<(), String> {
        let source = image.get("source").ok_or("an image is embedded in the file; save it as a file of its own")?;
        let real = (self.image_size)(source);
        for (axis, name) in ["width", "height"].into_iter().enumerate() {
            match real {
                Some(real) => image.set(name, real[axis]),
                None => image.set_default(name, ASSUMED_SIDE),
            }
        }
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element) -> Result<(), String> {
        let [margin, spacing] = [number(tileset, "margin")?, number(tileset, "spacing")?];
        let tile = [number(tileset, "tilewidth")?, number(tileset, "tileheight")?];
        let (mut count, mut columns) = (number(tileset, "tilecount")?, number(tileset, "columns")?);
        if let Some(image) = tileset.children.iter().find(|child| child.name == "image") {
            let real = image.get("source").and_then(&mut *self.image_size);
            let size = real.map_or([number(image, "width")?, number(image, "height")?], |real| real.map(u64::from));
            let [across, down] = [0, 1].map(|axis| match size[axis] {
                0 => ASSUMED_COLUMNS,
                side => (side + spacing).saturating_sub(margin) / (tile[axis] + spacing).max(1),
            });
            if real.is_some() || columns == 0 {
                columns = across.max(1);
            }
            // The tiles of an image that has shrunk are kept, so that a map that has them can say so.
            count = count.max(across * down);
        }
        self.tiles += count;
        if self.tiles > MOST_TILES {
            return Err("the tilesets have over 262,144 tiles".into());
        }
        for (name, value) in
            [("tilecount", count), ("columns", columns), ("tilewidth", tile[0]), ("tileheight", tile[1])]
        {
            tileset.set(name, value);
        }
        Ok(())
    }

    /// Sees that a layer, or each chunk of it, has as many cells as it says.
    fn layer(&mut self, layer: &mut Element) -> Result<(), String> {
        let whole = size(layer)?;
        for data in layer.children.iter_mut().filter(|child| child.name == "data") {
            data.set_default("encoding", "csv");
            let encoding = data.get("encoding").unwrap_or_default().to_owned();
            let compression = data.take("compression").filter(|name| !name.is_empty() && encoding != "csv");
            if let Some(name) = &compression {
                data.set("compression", name);
            }
            if !self.is_infinite {
                self.block(&mut data.text, whole, &encoding, compression.as_deref())?;
                continue;
            }
            for chunk in data.children.iter_mut().filter(|child| child.name == "chunk") {
                let wanted = number(chunk, "x").and(number(chunk, "y")).and(size(chunk))?;
                self.block(&mut chunk.text, wanted, &encoding, compression.as_deref())?;
            }
        }
        Ok(())
    }

    fn block(
        &mut self,
        text: &mut String,
        wanted: u64,
        encoding: &str,
        compression: Option<&str>,
    ) -> Result<(), String> {
        self.cells += wanted;
        if self.cells > MOST_CELLS {
            return Err("the layers have over 4,000,000 cells".into());
        }
        text.retain(|letter| !letter.is_ascii_whitespace());
        text.truncate(text.trim_end_matches(',').len());
        let found = match encoding {
            "csv" => text.split_terminator(',').count() as u64,
            "base64" => unpacked_length(text, compression, 4 * wanted + 4)? / 4,
            other => return Err(format!("unknown layer encoding \"{other}\"")),
        };
        if found != wanted {
            let has = if found < wanted { "fewer" } else { "more" };
            return Err(format!("the layer's data has {has} than the {wanted} cells that its size calls for"));
        }
        Ok(())
    }
}

/// An attribute that counts something; 0 if it is absent.
fn number(element: &Element, name: &str) -> Result<u64, String> {
    let written = element.get(name).unwrap_or("0");
    let fits =
        |number: &i64| (0..1 << 24).contains(number) || (matches!(name, "x" | "y") && number.unsigned_abs() < 1 << 24);
    written.parse().ok().filter(fits).map(i64::unsigned_abs).ok_or_else(|| format!("{name} cannot be \"{written}\""))
}

fn size(element: &Element) -> Result<u64, String> {
    Ok(number(element, "width")? * number(element, "height")?)
}

/// Counts no further than `most`.
fn unpacked_length(written: &str, compression: Option<&str>, most: u64) -> Result<u64, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("the layer's data is damaged: {error}");
    let bytes = base64::engine::general_purpose::STANDARD.decode(written).map_err(|error| damaged(&error))?;
    let unpacked: Box<dyn Read> = match compression {
        None => Box::new(&bytes[..]),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(&bytes[..])),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(&bytes[..])),
        Some("zstd") => Box::new(zstd::Decoder::with_buffer(&bytes[..]).map_err(|error| damaged(&error))?),
        Some(other) => return Err(format!("unknown layer compression \"{other}\"")),
    };
    std::io::copy(&mut unpacked.take(most), &mut std::io::sink()).map_err(|error| damaged(&error))
}

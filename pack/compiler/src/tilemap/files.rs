//! Hands a map's files to the `tiled` crate: only from inside the game, and only once they are fit for it.
//!
//! That crate trusts the sizes that a file states and does not read layers saved as XML, so each file is looked over first.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::path::Path;

use base64::Engine;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use super::GroundError;

/// The most cells in the layers of a map, and the most tiles in the tilesets of a file.
pub(super) const MOST_CELLS: u64 = 4_000_000;
const MOST_TILES: u64 = 262_144;
const DEEPEST: usize = 64;

struct Files<'a> {
    text: &'a mut dyn FnMut(&str) -> Result<String, GroundError>,
    reads: HashMap<String, u32>,
}

pub(super) fn load(
    file: &str,
    text: &mut dyn FnMut(&str) -> Result<String, GroundError>,
) -> Result<tiled::Map, GroundError> {
    let files = Files { text, reads: HashMap::new() };
    tiled::Loader::with_reader(files).load_tmx_map(file).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast().map_or_else(|other| GroundError::new(format!("{file}: {other}")), |ours| *ours)
        }
        other => GroundError::new(format!("{file}: {other}")),
    })
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = GroundError;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, GroundError> {
        let file = inside_game(path)?;
        let reads = self.reads.entry(file.clone()).or_default();
        *reads += 1;
        if *reads > 8 {
            return Err(GroundError::new(format!("{file} refers to itself")));
        }
        let text = (self.text)(&file)?;
        prepare(&text).map(Cursor::new).map_err(|what| GroundError::new(format!("{file}: {what}")))
    }
}

/// `path` without `.` and `..`, written with `/`.
pub(super) fn inside_game(path: &Path) -> Result<String, GroundError> {
    let written = path.to_string_lossy();
    let outside = || GroundError::new(format!("\"{written}\" is outside the game's folder"));
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

/// `text` with its sizes checked and its XML layers rewritten as CSV.
fn prepare(text: &str) -> Result<String, String> {
    if text.trim_start().starts_with('{') {
        return Err("this is Tiled's JSON format; save it as TMX (a tileset as TSX, a template as TX)".into());
    }
    let text = text.trim_start();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| format!("not XML: {error}"))?;
    let (mut prepared, mut copied, mut cells, mut tiles) = (String::new(), 0, 0, 0);
    let mut replace = |node: Node, with: &str| {
        prepared.extend([text.get(copied..node.range().start).unwrap_or_default(), with]);
        copied = node.range().end;
    };
    for node in document.descendants().filter(Node::is_element) {
        let place = |what: String| format!("line {}: {what}", document.text_pos_at(node.range().start).row);
        match node.tag_name().name() {
            _ if node.ancestors().nth(DEEPEST).is_some() => return Err(place(format!("nested over {DEEPEST} deep"))),
            "map" => drop(size(node).map_err(place)?),
            "tileset" => {
                tiles += number(node, "tilecount").map_err(place)?;
                check_tileset(node, tiles).map_err(place)?;
            }
            "image" if node.attribute("source") == Some("") => replace(node, ""),
            "data" if node.parent().is_some_and(|parent| parent.has_tag_name("layer")) => {
                if let Some(csv) = check_layer(node, &mut cells).map_err(place)? {
                    replace(node, &csv);
                }
            }
            _ => {}
        }
    }
    Ok(prepared + &text[copied..])
}

/// An attribute that counts something; 0 if it is absent.
fn number(node: Node, name: &str) -> Result<u64, String> {
    let written = node.attribute(name).unwrap_or("0");
    let fits = |number: &i64| (0..1 << 24).contains(number) || (matches!(name, "x" | "y") && number.abs() < 1 << 24);
    written.parse().ok().filter(fits).map(i64::unsigned_abs).ok_or_else(|| format!("{name} cannot be \"{written}\""))
}

fn size(node: Node) -> Result<u64, String> {
    Ok(number(node, "width")? * number(node, "height")?)
}

fn check_tileset(tileset: Node, tiles: u64) -> Result<(), String> {
    let [margin, ..] = [number(tileset, "margin")?, number(tileset, "spacing")?, number(tileset, "tilewidth")?];
    match tileset.children().find(|child| child.has_tag_name("image")) {
        _ if tiles > MOST_TILES => Err("the tilesets have over 262,144 tiles".into()),
        Some(image) if number(image, "width")? < margin => Err("the tileset's margin is wider than its image".into()),
        _ => Ok(()),
    }
}

/// Sees that a layer, or each chunk of it, has as many cells as it says. Gives an XML layer's `data` as CSV.
fn check_layer(data: Node, total: &mut u64) -> Result<Option<String>, String> {
    let is_infinite = data.document().root_element().attribute("infinite") == Some("1");
    let blocks: Vec<_> = match data.parent() {
        Some(layer) if !is_infinite => vec![(layer, data)],
        _ => data.children().filter(|child| child.has_tag_name("chunk")).map(|chunk| (chunk, chunk)).collect(),
    };
    let (encoding, mut csv) = (data.attribute("encoding"), String::new());
    for (sized, block) in blocks {
        let wanted = size(sized)?;
        number(sized, "x").and(number(sized, "y"))?;
        *total += wanted;
        if *total > MOST_CELLS {
            return Err("the layers have over 4,000,000 cells".into());
        }
        let written = block.text().unwrap_or_default().trim();
        let found = match encoding {
            Some("csv") => written.split(',').count() as u64,
            Some("base64") => unpacked_length(written, data.attribute("compression"), 4 * wanted + 4)? / 4,
            Some(other) => return Err(format!("unknown layer encoding \"{other}\"")),
            None => {
                let gid = |tile: Node| tile.attribute("gid").unwrap_or("0").parse::<u32>().map(|gid| gid.to_string());
                let gids: Result<Vec<_>, _> = block.children().filter(Node::is_element).map(gid).collect();
                let gids = gids.map_err(|_| "a tile's gid is not a number")?;
                if is_infinite {
                    let [x, y, w, h] = ["x", "y", "width", "height"].map(|name| block.attribute(name).unwrap_or("0"));
                    csv += &format!(r#"<chunk x="{x}" y="{y}" width="{w}" height="{h}">{}</chunk>"#, gids.join(","));
                } else {
                    csv = gids.join(",");
                }
                gids.len() as u64
            }
        };
        if found != wanted {
            let has = if found < wanted { "fewer" } else { "more" };
            return Err(format!("the layer's data has {has} than the {wanted} cells that its size calls for"));
        }
    }
    Ok(encoding.is_none().then(|| format!(r#"<data encoding="csv">{csv}</data>"#)))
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

//! Tiled maps: their tiles as picture and floor, and their objects as layout.

mod element;
mod files;
mod json;
mod objects;
mod painter;
mod prepare;
mod scenery;
mod solid;
mod tilesets;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use tiled::{LayerTile, LayerType, Map, Orientation, Properties, PropertyValue, TileLayer};
use wayfare_engine::Point;

pub use self::files::MapFiles;
pub use self::objects::{Placed, Standing};
pub(crate) use self::painter::Painter;
pub use self::painter::Picture;
pub(crate) use self::solid::TileFloor;

/// Why a map or a floor is refused; it reads as a whole diagnostic message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct GroundError {
    pub message: String,
    /// A file is absent (`missing-asset`), rather than wrong (`invalid-value`).
    pub missing: bool,
}

impl GroundError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), missing: false }
    }
}

/// A Tiled map.
#[derive(Clone, Debug)]
pub struct TileMap {
    /// Width and height in room units.
    pub size: [f64; 2],
    /// Its objects that add to the layout, in written order.
    pub objects: Vec<objects::MapObject>,
    pub(crate) walks: Vec<Vec<Point>>,
    pub(crate) holes: Vec<Vec<Point>>,
    file: String,
    map: Arc<Map>,
    /// Its images that cannot be read.
    unreadable: HashSet<PathBuf>,
    /// The column and row at the room's top left corner: negative if an infinite map has tiles there.
    first: [i32; 2],
}

/// A layer that is no group, with what it inherits from its groups.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    layer: tiled::Layer<'a>,
    look: Look,
}

#[derive(Clone, Copy)]
struct Look {
    visible: bool,
    solid: bool,
    offset: Point,
    parallax: [f32; 2],
    color: [f32; 4],
}

impl TileMap {
    /// Reads `file` (`maps/forest.tmx`), which is TMX or JSON.
    pub fn read(file: &str, files: &mut dyn MapFiles) -> Result<Self, GroundError> {
        let (map, unreadable) = files::load(file, files)?;
        let (map, (objects, walks, holes)) = (Arc::new(map), Default::default());
        let mut this =
            Self { size: [0.0; 2], objects, walks, holes, file: file.into(), map, unreadable, first: [0; 2] };
        let map = this.map.clone();
        if map.orientation != Orientation::Orthogonal {
            return Err(
                this.fault(format!("its orientation is {}; only orthogonal maps are supported", map.orientation))
            );
        }
        if map.tile_width == 0 || map.tile_height == 0 {
            return Err(this.fault("its tiles have no width or height"));
        }
        let (mut first, mut end) =
            ([0; 2], [map.width, map.height].map(|count| if map.infinite() { 0 } else { count as i32 }));
        for sheet in sheets(&map) {
            for (cell, tile) in sheet.tiles() {
                if tile.get_tile().is_none() {
                    let (layer, [column, row], tileset) = (&sheet.layer.name, cell, &tile.get_tileset().name);
                    return Err(this.fault(format!(
                        "layer \"{layer}\" has a tile at column {column}, row {row} that tileset \"{tileset}\" lacks"
                    )));
                }
                first = [0, 1].map(|axis| first[axis].min(cell[axis]));
                end = [0, 1].map(|axis| end[axis].max(cell[axis] + 1));
            }
        }
        this.first = first;
        this.size = this.corner(end).into();
        for sheet in sheets(&map) {
            this.read_objects(sheet)?;
        }
        Ok(this)
    }

    /// What Tiled shows of it and the game will not, as a message for each layer.
    pub fn omissions(&self) -> Vec<String> {
        let (mut omissions, mut seen) = (Vec::new(), HashSet::new());
        for sheet in sheets(&self.map).into_iter().filter(Sheet::is_shown) {
            let mut causes = Vec::new();
            if !matches!(&*sheet.layer.blend_mode, "" | "normal") {
                causes.push(format!("the blend mode \"{}\" is not applied", sheet.layer.blend_mode));
            }
            if let Some(layer) = sheet.layer.as_object_layer() {
                causes.extend(self.scenery(layer).into_iter().filter_map(Result::err));
            }
            for ([column, row], tile) in sheet.tiles() {
                if seen.insert((tile.tileset_index(), tile.id()))
                    && let Ok(frames) = tilesets::frames(tile.get_tileset(), tile.id())
                    && frames
                        .iter()
                        .any(|frame| frame.is_past_the_edge() && !self.unreadable.contains(&frame.image.source))
                {
                    causes.push(format!("the tile at column {column}, row {row} lies past the edge of its image"));
                }
            }
            if let [first, others @ ..] = &causes[..] {
                let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
                omissions.push(format!("{}: in layer \"{}\", {first}{more}", self.file, sheet.layer.name));
            }
        }
        omissions
    }

    /// Where the top left corner of a tile is in the room.
    pub(crate) fn corner(&self, cell: [i32; 2]) -> Point {
        [0, 1].map(|axis| (f64::from(cell[axis]) - f64::from(self.first[axis])) * self.tile_size()[axis]).into()
    }

    fn tile_size(&self) -> [f64; 2] {
        [self.map.tile_width, self.map.tile_height].map(f64::from)
    }

    fn fault(&self, what: impl std::fmt::Display) -> GroundError {
        GroundError::new(format!("{}: {what}", self.file))
    }
}

/// From back to front.
fn sheets(map: &Map) -> Vec<Sheet<'_>> {
    fn gather<'a>(layer: tiled::Layer<'a>, outer: Look, sheets: &mut Vec<Sheet<'a>>) {
        let tint = layer.tint_color.map_or([255; 4], |tint| [tint.red, tint.green, tint.blue, tint.alpha]);
        let mut color = [0, 1, 2, 3].map(|channel| outer.color[channel] * f32::from(tint[channel]) / 255.0);
        color[3] *= layer.opacity;
        let look = Look {
            visible: outer.visible && layer.visible,
            solid: is_solid(&layer.properties).unwrap_or(outer.solid),
            offset: shifted(outer.offset, [layer.offset_x, layer.offset_y].map(decimal)),
            parallax: [outer.parallax[0] * layer.parallax_x, outer.parallax[1] * layer.parallax_y],
            color,
        };
        match layer.layer_type() {
            LayerType::Group(group) => {
                for inner in group.layers() {
                    gather(inner, look, sheets);
                }
            }
            _ => sheets.push(Sheet { layer, look }),
        }
    }
    let plain = Look { visible: true, solid: false, offset: Point::default(), parallax: [1.0; 2], color: [1.0; 4] };
    let mut sheets = Vec::new();
    for layer in map.layers() {
        gather(layer, plain, &mut sheets);
    }
    sheets
}

impl<'a> Sheet<'a> {
    fn is_shown(&self) -> bool {
        self.look.visible && self.look.color[3] > 0.0
    }

    /// Each tile with its column and row, row by row.
    fn tiles(&self) -> Vec<([i32; 2], LayerTile<'a>)> {
        let block =
            |width: u32, height: u32| (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)));
        match self.layer.layer_type() {
            LayerType::Tiles(TileLayer::Finite(layer)) => block(layer.width(), layer.height())
                .filter_map(|(x, y)| Some(([x, y], layer.get_tile(x, y)?)))
                .collect(),
            LayerType::Tiles(TileLayer::Infinite(layer)) => {
                let (width, height) = (tiled::ChunkData::WIDTH, tiled::ChunkData::HEIGHT);
                let tiles = layer.chunks().flat_map(|((column, row), chunk)| {
                    let cell = move |x, y| [column * width as i32 + x, row * height as i32 + y];
                    block(width, height).filter_map(move |(x, y)| Some((cell(x, y), chunk.get_tile(x, y)?)))
                });
                let mut tiles: Vec<_> = tiles.collect();
                tiles.sort_unstable_by_key(|&([column, row], _)| (row, column));
                tiles
            }
            _ => Vec::new(),
        }
    }
}

/// `None` without the property. Of whatever type it was made, only a plain "no" turns it off.
fn is_solid(properties: &Properties) -> Option<bool> {
    properties
        .get("solid")
        .map(|value| !matches!(value, PropertyValue::StringValue(word) if matches!(&**word, "false" | "no" | "0")))
}

fn shifted(point: Point, [x, y]: [f64; 2]) -> Point {
    Point::new(point.x + x, point.y + y)
}

/// The number as it was written, to three places, without the noise of widening it.
fn decimal(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}

//! Lays a map's tiles and images out in the room, in chunks that are drawn or passed over whole.

use std::collections::HashMap;

use tiled::{FillMode, Image, LayerTile, LayerType, ObjectLayer, RenderOrder, TileRenderSize, Tileset};
use wayfare_engine::{Point, Rect};
use wayfare_format::{ArtId, Clip, Flip, Ground, Tile, TileChunk};

use super::GroundError;
use super::files::inside_game;
use super::prepare::MOST_CELLS;
use super::tilesets::frames;
use super::{Look, Sheet, TileMap, sheets, shifted};
use crate::assets::Turn;

/// Tiles along a side of a chunk.
const CHUNK: i32 = 16;

/// A part of an image file that a map shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// Relative to the game, with `/` and without `..`: `maps/tiles.png`.
    pub file: String,
    /// x, y, width and height in pixels; without it, the whole image.
    pub region: Option<[u32; 4]>,
    /// The colour that stands for "clear".
    pub clear: Option<[u8; 3]>,
    pub turn: Option<Turn>,
}

/// The address of a tile's tileset, its id, and its turn.
type TileKey = (*const Tileset, u32, Option<Turn>);

pub(crate) struct Painter<'a> {
    room: [f64; 2],
    art: &'a mut dyn FnMut(&Picture) -> ArtId,
    pictures: HashMap<Picture, ArtId>,
    /// The clip and size of each tile of the map being painted.
    tiles: HashMap<TileKey, (u32, [f64; 2])>,
    ground: Ground,
}

impl<'a> Painter<'a> {
    pub fn new(room: [f64; 2], art: &'a mut dyn FnMut(&Picture) -> ArtId) -> Self {
        Self { room, art, pictures: HashMap::new(), tiles: HashMap::new(), ground: Ground::default() }
    }

    pub fn finish(self) -> Ground {
        self.ground
    }

    pub fn paint(&mut self, map: &TileMap, origin: Point, gate: Option<u32>) -> Result<(), GroundError> {
        self.tiles.clear();
        for sheet in sheets(&map.map).into_iter().filter(Sheet::is_shown) {
            let origin = shifted(origin, sheet.look.offset.into());
            let chunks = match sheet.layer.layer_type() {
                LayerType::Image(layer) => match &layer.image {
                    Some(image) => self.image(image, origin, [layer.repeat_x, layer.repeat_y]),
                    None => continue,
                },
                LayerType::Objects(layer) => {
                    self.objects(map, layer, origin, sheet.look, gate).map_err(|error| map.fault(error))?;
                    continue;
                }
                _ => self.tiles(map, sheet, origin),
            };
            let chunks = chunks.map_err(|error| map.fault(error))?;
            self.ground.chunks.extend(chunks.into_iter().map(|tiles| chunk(tiles, sheet.look, gate)));
        }
        Ok(())
    }

    fn objects(
        &mut self,
        map: &TileMap,
        layer: ObjectLayer,
        origin: Point,
        look: Look,
        gate: Option<u32>,
    ) -> Result<(), GroundError> {
        let shown: Vec<_> = map.scenery(layer).into_iter().flatten().collect();
        for run in shown.chunk_by(|one, next| one.opacity == next.opacity).flat_map(|run| run.chunks(CHUNK as usize)) {
            let (mut tiles, mut look) = (Vec::new(), look);
            for object in run {
                let (clip, _) = self.tile(object.tile.get_tileset(), object.tile.id(), object.turn)?;
                let [x, y, width, height] = object.rect;
                let rect = [origin.x + x, origin.y + y, width, height].map(|units| units as f32);
                tiles.push(Tile { clip, rect, flip: object.flip });
            }
            look.color[3] *= run[0].opacity;
            self.ground.chunks.push(chunk(tiles, look, gate));
        }
        Ok(())
    }

    fn image(&mut self, image: &Image, origin: Point, repeats: [bool; 2]) -> Result<Vec<Vec<Tile>>, GroundError> {
        let art = self.art(image, None, None)?;
        let clip = self.add(Clip::still(art));
        let (origin, size) = (<[f64; 2]>::from(origin), [image.width, image.height].map(|side| f64::from(side.max(1))));
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
            let first = origin[axis] - (origin[axis] / size[axis]).ceil() * size[axis];
            if repeats[axis] { (first, ((self.room[axis] - first) / size[axis]).ceil()) } else { (origin[axis], 1.0) }
        });
        if columns * rows > MOST_CELLS as f64 {
            return Err(GroundError::new("an image layer repeats over 4,000,000 times"));
        }
        let copy = |column: u32, row: u32| {
            let rect = [left + f64::from(column) * size[0], top + f64::from(row) * size[1], size[0], size[1]];
            Tile { clip, rect: rect.map(|units| units as f32), flip: Flip::default() }
        };
        Ok((0..rows as u32).map(|row| (0..columns as u32).map(|column| copy(column, row)).collect()).collect())
    }

    fn tiles(&mut self, map: &TileMap, sheet: Sheet, origin: Point) -> Result<Vec<Vec<Tile>>, GroundError> {
        let (grid, order) = (map.tile_size(), map.map.render_order);
        let across = if matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp) { -1 } else { 1 };
        let down = if matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp) { -1 } else { 1 };
        let (mut laid, mut overlap) = (Vec::new(), false);
        for ([column, row], tile) in sheet.tiles() {
            let (clip, own_size) = self.tile(tile.get_tileset(), tile.id(), None)?;
            let [x, y, width, height] = placing(&tile, own_size, grid);
            overlap |= x < 0.0 || y < 0.0 || x + width > grid[0] || y + height > grid[1];
            let corner = shifted(origin, [f64::from(column) * grid[0] + x, f64::from(row) * grid[1] + y]);
            let rect = [corner.x, corner.y, width, height].map(|units| units as f32);
            let flip = Flip { diagonal: tile.flip_d, horizontal: tile.flip_h, vertical: tile.flip_v };
            laid.push(([row * down, column * across], Tile { clip, rect, flip }));
        }
        // Tiles that overlap must keep the map's order, which square chunks would break.
        let rows = if overlap { 1 } else { CHUNK };
        let chunk_of = |[row, column]: [i32; 2]| (row.div_euclid(rows), column.div_euclid(CHUNK));
        laid.sort_unstable_by_key(|&(cell, _)| (chunk_of(cell), cell));
        let chunks = laid.chunk_by(|one, next| chunk_of(one.0) == chunk_of(next.0));
        Ok(chunks.map(|tiles| tiles.iter().map(|&(_, tile)| tile).collect()).collect())
    }

    /// A tile's clip and its size in pixels.
    fn tile(&mut self, tileset: &Tileset, id: u32, turn: Option<Turn>) -> Result<(u32, [f64; 2]), GroundError> {
        let key = (std::ptr::from_ref(tileset), id, turn);
        if let Some(&known) = self.tiles.get(&key) {
            return Ok(known);
        }
        let frames = frames(tileset, id).map_err(GroundError::new)?;
        let mut clip = Clip { loops: frames.len() > 1, ..Clip::default() };
        for frame in &frames {
            clip.frames.push((self.art(&frame.image, Some(frame.region), turn)?, frame.duration));
        }
        let known = (self.add(clip), frames[0].size());
        self.tiles.insert(key, known);
        Ok(known)
    }

    fn add(&mut self, clip: Clip) -> u32 {
        self.ground.clips.push(clip);
        self.ground.clips.len() as u32 - 1
    }

    fn art(&mut self, image: &Image, region: Option<[u32; 4]>, turn: Option<Turn>) -> Result<ArtId, GroundError> {
        let clear = image.transparent_colour.map(|key| [key.red, key.green, key.blue]);
        let picture = Picture { file: inside_game(&image.source)?, region, clear, turn };
        Ok(*self.pictures.entry(picture).or_insert_with_key(|picture| (self.art)(picture)))
    }
}

/// Where a tile is drawn, from the top left of its cell: it stands on the cell's bottom left corner.
fn placing(tile: &LayerTile, [width, height]: [f64; 2], grid: [f64; 2]) -> [f64; 4] {
    let tileset = tile.get_tileset();
    let own = if tile.flip_d { [height, width] } else { [width, height] };
    let [x, y] = [tileset.offset_x, tileset.offset_y].map(f64::from);
    match (tileset.tile_render_size, tileset.fill_mode) {
        (TileRenderSize::Tile, _) => [x, y + grid[1] - own[1], own[0], own[1]],
        (TileRenderSize::Grid, FillMode::Stretch) => [x, y, grid[0], grid[1]],
        (TileRenderSize::Grid, FillMode::PreserveAspectFit) => {
            let [width, height] = own.map(|side| side * (grid[0] / own[0]).min(grid[1] / own[1]));
            [x + (grid[0] - width) / 2.0, y + (grid[1] - height) / 2.0, width, height]
        }
    }
}

fn chunk(tiles: Vec<Tile>, look: Look, gate: Option<u32>) -> TileChunk {
    let rects = tiles.iter().map(|tile| tile.rect.map(f64::from));
    let corners: Vec<_> = rects.flat_map(|[x, y, w, h]| [Point::new(x, y), Point::new(x + w, y + h)]).collect();
    let color = look.color.map(|share| (share * 255.0).round() as u8);
    TileChunk { bounds: Rect::around(&corners), gate, color, parallax: look.parallax, tiles }
}

//! The tile objects that are drawn as part of the map.

use tiled::{DrawOrder, FillMode, Object, ObjectLayer, ObjectShape, ObjectTile};
use wayfare_engine::Point;
use wayfare_format::Flip;

use super::objects::{anchor, class, size};
use super::tilesets::{TileFrame, frames};
use super::{TileMap, decimal, shifted};
use crate::assets::Turn;

/// These stand for something that the game draws itself, that comes and goes, or that is not seen.
const UNDRAWN: [&str; 5] = ["prop", "actor", "blocker", "entry", "marker"];
/// The most pixels a side that a picture is stretched to before it is turned.
const LARGEST_TURNED: f64 = 1400.0;

pub(super) struct Scenery<'a> {
    pub tile: ObjectTile<'a>,
    pub opacity: f32,
    /// x, y, width and height, from the layer's origin.
    pub rect: [f64; 4],
    pub flip: Flip,
    /// For a rotation that is no right angle.
    pub turn: Option<Turn>,
}

impl TileMap {
    /// What a visible layer shows, from back to front. An error says why an object is left out.
    pub(super) fn scenery<'a>(&self, layer: ObjectLayer<'a>) -> Vec<Result<Scenery<'a>, String>> {
        let is_shown = |object: &Object| object.visible && object.opacity > 0.0 && !UNDRAWN.contains(&&*class(object));
        let mut objects: Vec<_> = layer.objects().filter(is_shown).collect();
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|one, other| one.y.total_cmp(&other.y));
        }
        let read = |object: &Object<'a>| {
            let scenery = match (object.get_tile(), &object.shape) {
                (Some(tile), _) => self.readable(&tile).and_then(|frame| lay(object, tile, frame.size())),
                (None, ObjectShape::Text { .. }) if class(object).is_empty() => Err("it is a text".into()),
                (None, _) => return None,
            };
            Some(scenery.map_err(|cause| format!("the object with id {} is not drawn: {cause}", object.id())))
        };
        objects.iter().filter_map(read).collect()
    }

    /// The first frame of a tile, if all can be drawn.
    fn readable(&self, tile: &ObjectTile) -> Result<TileFrame, String> {
        let mut frames = frames(tile.get_tileset(), tile.id())?;
        match frames.iter().find(|frame| self.unreadable.contains(&frame.image.source)) {
            Some(frame) => Err(format!("{} is no picture in the game's folder", frame.image.source.display())),
            None => Ok(frames.swap_remove(0)),
        }
    }
}

/// `own` is the size of the tile's picture.
fn lay<'a>(object: &Object, tile: ObjectTile<'a>, own: [f64; 2]) -> Result<Scenery<'a>, String> {
    let (tileset, size, anchor) = (tile.get_tileset(), size(object), anchor(object));
    let mut scale = [0, 1].map(|axis| size[axis] / own[axis]);
    if tileset.fill_mode == FillMode::PreserveAspectFit {
        scale = [scale[0].min(scale[1]); 2];
    }
    let offset = [tileset.offset_x, tileset.offset_y].map(f64::from);
    let [x, y] = [0, 1].map(|axis| (0.5 - anchor[axis]) * size[axis] + offset[axis] * scale[axis]);
    let degrees = decimal(object.rotation).rem_euclid(360.0);
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let middle = shifted(Point::new(x * cos - y * sin, x * sin + y * cos), [object.x, object.y].map(decimal));

    let mut drawn = [0, 1].map(|axis| own[axis] * scale[axis]);
    if !(drawn.iter().all(|&side| side > 0.0) && (middle.x + middle.y + drawn[0] + drawn[1]).abs() < 1e9) {
        return Err("its size or position is unusable".into());
    }
    let (mut flip, mut turn) = (Flip { diagonal: tile.flip_d, horizontal: tile.flip_h, vertical: tile.flip_v }, None);
    if degrees % 90.0 == 0.0 {
        for _ in 0..(degrees / 90.0) as u8 {
            flip = Flip { diagonal: !flip.diagonal, horizontal: !flip.vertical, vertical: flip.horizontal };
            drawn.reverse();
        }
    } else {
        // A picture that is shown smaller than it is keeps its detail.
        let density = (1.0 / scale[0].min(scale[1])).max(1.0).min(LARGEST_TURNED / drawn[0].max(drawn[1]));
        let turn = turn.insert(Turn {
            size: drawn.map(|side| (side * density).round().max(1.0) as u32),
            mirrored: [tile.flip_h, tile.flip_v],
            millidegrees: (degrees * 1000.0).round() as u32,
        });
        (flip, drawn) = (Flip::default(), turn.bounds().map(|side| f64::from(side) / density));
    }
    let rect = [middle.x - drawn[0] / 2.0, middle.y - drawn[1] / 2.0, drawn[0], drawn[1]];
    let rect = rect.map(|units| (units * 1000.0).round() / 1000.0);
    Ok(Scenery { tile, opacity: object.opacity.min(1.0), rect, flip, turn })
}

//! Where the pixels of a tile are.

use tiled::{Image, Tileset};
use wayfare_format::Millis;

/// What a tile shows for a time.
pub(super) struct TileFrame {
    pub image: Image,
    /// x, y, width and height in the image.
    pub region: [u32; 4],
    pub duration: Millis,
}

impl TileFrame {
    pub fn size(&self) -> [f64; 2] {
        [self.region[2], self.region[3]].map(f64::from)
    }

    pub fn is_past_the_edge(&self) -> bool {
        i64::from(self.region[0]) >= self.image.width.into() || i64::from(self.region[1]) >= self.image.height.into()
    }
}

/// One frame, or those of the tile's animation.
pub(super) fn frames(tileset: &Tileset, id: u32) -> Result<Vec<TileFrame>, String> {
    let animation = tileset.get_tile(id).and_then(|tile| tile.animation.clone()).filter(|frames| !frames.is_empty());
    let frame = |tiled::Frame { tile_id, duration }| {
        let lacking = || format!("tileset \"{}\" has no picture for tile {tile_id}", tileset.name);
        let (image, region) = source(tileset, tile_id).ok_or_else(lacking)?;
        Ok(TileFrame { image, region, duration: duration.max(1) })
    };
    animation.unwrap_or_else(|| vec![tiled::Frame { tile_id: id, duration: 1 }]).into_iter().map(frame).collect()
}

fn source(tileset: &Tileset, id: u32) -> Option<(Image, [u32; 4])> {
    let tile = tileset.get_tile(id)?;
    let (image, region) = match &tile.image {
        Some(image) => {
            let whole = [0, 0, image.width, image.height];
            let region = tile.image_rect.map_or(whole, |rect| [rect.x, rect.y, rect.width, rect.height]);
            (image, region.map(|pixels| pixels.max(0) as u32))
        }
        None => {
            let start = |index: u32, side: u32| {
                index.checked_mul(side.checked_add(tileset.spacing)?)?.checked_add(tileset.margin)
            };
            let (width, height) = (tileset.tile_width, tileset.tile_height);
            let (column, row) = (id.checked_rem(tileset.columns)?, id / tileset.columns);
            (tileset.image.as_ref()?, [start(column, width)?, start(row, height)?, width, height])
        }
    };
    (region[2] > 0 && region[3] > 0).then(|| (image.clone(), region))
}

//! Draws a picture cut in nine over any area.

use wayfare_format::NineSlice;

use super::{Area, ArtStyle, Canvas};

/// Past this many along one side, each tile is stretched to a whole multiple of its size.
const MOST_TILES: f32 = 48.0;

/// One column or row of the drawing: the pixels that it covers, and where the whole picture would lie for it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Strip {
    covers: [f32; 2],
    whole: [f32; 2],
}

/// Cuts the span from `start` to `end` for a picture `length` long with these `borders`, at `unit` pixels to each of
/// its own. Borders that do not fit keep their outer parts.
fn strips([start, end]: [f32; 2], length: f32, borders: [f32; 2], unit: f32, tiled: bool) -> Vec<Strip> {
    let share = ((end - start) / ((borders[0] + borders[1]) * unit)).min(1.0);
    let [near, far] = borders.map(|border| if share < 1.0 { (border * share).floor() } else { border });
    let (from, to) = ((start + near * unit).round(), (end - far * unit).round());
    let mut strips = vec![
        Strip { covers: [start, from], whole: [start, start + length * unit] },
        Strip { covers: [to, end], whole: [end - length * unit, end] },
    ];
    let middle = length - borders[0] - borders[1];
    if middle > 0.0 && to > from {
        let own = (middle * unit).round().max(1.0);
        let tile = if tiled { own * ((to - from) / own / MOST_TILES).ceil() } else { to - from };
        for count in 0..((to - from) / tile).ceil() as u32 {
            let (at, scale) = (from + count as f32 * tile, tile / middle);
            let whole = [at - borders[0] * scale, at + (length - borders[0]) * scale];
            strips.push(Strip { covers: [at, (at + tile).min(to)], whole });
        }
    }
    strips
}

impl Canvas<'_> {
    /// `unit` is the pixels to one of the art's units. A mirrored interface does not turn the picture over.
    pub fn nine_slice(&mut self, slice: &NineSlice, area: Area, unit: f32, style: ArtStyle) {
        let Some([w, h]) = self.art_size(slice.art) else { return };
        let area = self.mirror.area(self.snapped(area));
        let (mirror, outer) = (std::mem::take(&mut self.mirror), self.clip);
        let [top, right, bottom, left] = slice.border;
        let columns = strips([area.x, area.right()], w, [left, right], unit, slice.tiled);
        for row in strips([area.y, area.bottom()], h, [top, bottom], unit, slice.tiled) {
            for column in &columns {
                let ([x, right], [y, bottom]) = (column.covers, row.covers);
                if let Some(cell) = Area::new(x, y, right - x, bottom - y).overlap(mirror.area(outer)) {
                    self.clip = cell;
                    self.art(slice.art, [column.whole[0], row.whole[0], column.whole[1], row.whole[1]], style, None);
                }
            }
        }
        (self.mirror, self.clip) = (mirror, outer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_cover_any_span_once_and_are_few() {
        for (span, tiled) in [0.0, 4.0, 20.0, 24.0, 100.0, 4000.0].into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let mut all = strips([8.0, 8.0 + span], 7.0, [2.0, 4.0], 4.0, tiled);
            all.retain(|strip| strip.covers[1] > strip.covers[0]);
            all.sort_by(|a, b| a.covers[0].total_cmp(&b.covers[0]));
            let end = all.iter().try_fold(8.0, |at, strip| (strip.covers[0] == at).then_some(strip.covers[1]));
            assert_eq!(end, Some(8.0 + span), "{all:?}");
            assert!(all.len() <= 2 + MOST_TILES as usize);
        }
    }
}

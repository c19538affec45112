//! Writes a BMFont's characters, advances and kerning as the few OpenType tables that shaping reads.

use std::collections::BTreeMap;

use super::descriptor::Descriptor;

/// Font units to a pixel.
const UNIT: i16 = 32;
/// The most that one subtable of `kern` holds, since its length has 16 bits.
const PAIRS_PER_TABLE: usize = 10_000;

/// Glyph 0 is the missing one, and the font's own follow in order. `size` is its em in pixels.
pub(super) fn metrics(font: &Descriptor, size: u8) -> Vec<u8> {
    let count = font.glyphs.len() as u16 + 1;
    let (mut head, mut hhea) = ([0; 27], [0; 18]);
    (head[0], head[6], head[7], head[9]) = (1, 0x5f0f, 0x3cf5, units(size.into()));
    let (base, line_height) = (font.base as i16, font.line_height as i16);
    (hhea[0], hhea[2], hhea[3], hhea[17]) = (1, units(base), units(base.saturating_sub(line_height)), count);
    let advances = font.glyphs.values().map(|glyph| glyph.advance.max(0));
    let hmtx = [i16::from(size / 2)].into_iter().chain(advances).flat_map(|advance| [units(advance), 0]);
    // One letter serves as the family's name and the PostScript name, without which a font is refused.
    let name = [0, 2, 30, 3, 1, 0x409, 1, 2, 0, 3, 1, 0x409, 6, 2, 0, u16::from(b'b')];
    file(&[
        (b"cmap", cmap(font)),
        (b"head", head.into()),
        (b"hhea", hhea.into()),
        (b"hmtx", hmtx.collect()),
        (b"kern", kern(font)),
        (b"maxp", vec![0, 0x5000, count]),
        (b"name", name.into()),
    ])
}

fn units(pixels: i16) -> u16 {
    pixels.saturating_mul(UNIT) as u16
}

fn long(number: usize) -> [u16; 2] {
    [(number >> 16) as u16, number as u16]
}

/// Format 12, with a group for each character.
fn cmap(font: &Descriptor) -> Vec<u16> {
    let count = font.glyphs.len();
    let groups = font.glyphs.keys().zip(1..).flat_map(|(&letter, glyph)| [letter as usize, letter as usize, glyph]);
    [0, 1, 3, 10, 0, 12, 12, 0]
        .into_iter()
        .chain([16 + 12 * count, 0, count].into_iter().chain(groups).flat_map(long))
        .collect()
}

fn kern(font: &Descriptor) -> Vec<u16> {
    let ids: BTreeMap<char, u16> = font.glyphs.keys().copied().zip(1..).collect();
    let pair =
        |((first, second), &amount): (&(char, char), &i16)| Some([*ids.get(first)?, *ids.get(second)?, units(amount)]);
    let pairs: Vec<_> = font.kerning.iter().filter_map(pair).collect();
    let mut table = vec![0, pairs.len().div_ceil(PAIRS_PER_TABLE) as u16];
    for pairs in pairs.chunks(PAIRS_PER_TABLE) {
        let count = pairs.len() as u16;
        table.extend([0, 14 + 6 * count, 1, count, 0, 0, 0]);
        table.extend(pairs.as_flattened());
    }
    table
}

/// The tables are given in the order of their tags.
fn file(tables: &[(&[u8; 4], Vec<u16>)]) -> Vec<u8> {
    let (mut words, mut body) = (vec![1, 0, tables.len() as u16, 0, 0, 0], Vec::new());
    let start = 12 + 16 * tables.len();
    for (tag, table) in tables {
        let entry = [u32::from_be_bytes(**tag) as usize, 0, start + 2 * body.len(), 2 * table.len()];
        words.extend(entry.into_iter().flat_map(long));
        body.extend(table);
        body.resize(body.len().next_multiple_of(2), 0);
    }
    words.into_iter().chain(body).flat_map(u16::to_be_bytes).collect()
}

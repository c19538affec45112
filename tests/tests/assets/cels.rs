//! Aseprite files: a frame is drawn from its cels as Aseprite draws it.

use std::io::Write;

use crate::files::{BLUE, GREEN, RED, mangled};
use crate::project::*;

const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];
const HAS_OPACITY: u16 = 1;
const COMPOSES_GROUPS: u16 = 2;
const MULTIPLY: u16 = 1;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn doubles(doubles: &[u32]) -> Vec<u8> {
    doubles.iter().flat_map(|double| double.to_le_bytes()).collect()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let data = parts.concat();
    [words(&[data.len() as u16 + 6, 0, kind]), data].concat()
}

fn layer(level: u16, mode: u16, opacity: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[1, 0, level, 0, 0, mode, opacity, 0, 0])])
}

fn group(visible: bool, mode: u16, opacity: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[visible.into(), 1, 0, 0, 0, mode, opacity, 0, 0])])
}

fn cel(layer: u16, z_index: i16, kind: u16, content: &[Vec<u8>]) -> Vec<u8> {
    let head = [words(&[layer, 0, 0]), vec![255], words(&[kind, z_index as u16, 0, 0]), vec![0]];
    chunk(0x2005, &[&head, content].concat())
}

fn filled(layer: u16, z_index: i16, pixel: &[u8]) -> Vec<u8> {
    cel(layer, z_index, 2, &[words(&[2, 2]), zlib(&pixel.repeat(4))])
}

fn linked(layer: u16, z_index: i16) -> Vec<u8> {
    cel(layer, z_index, 1, &[words(&[0])])
}

/// A sprite of 2 × 2 pixels, from the chunks of each frame.
fn sprite(bits: u16, flags: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 2, 2, bits, flags, 0, 100]);
    file.resize(128, 0);
    for chunks in frames {
        let (count, chunks) = (chunks.len() as u16, chunks.concat());
        file.extend(words(&[chunks.len() as u16 + 16, 0, 0xF1FA, count, 100, 0, count, 0]));
        file.extend(chunks);
    }
    file
}

/// The four pixels of each frame.
fn drawn(file: Vec<u8>) -> Vec<Vec<[u8; 4]>> {
    let bundle = Project::showing(&["it"]).put("art/it.aseprite", file).pack();
    let pixels = |&(art, _)| wayfare_compiler::assets::picture(&bundle, art).unwrap().as_chunks().0.to_vec();
    clip(&bundle, 0).frames.iter().map(pixels).collect()
}

fn corners(file: Vec<u8>) -> Vec<[u8; 4]> {
    drawn(file).iter().map(|frame| frame[0]).collect()
}

/// A frame for each tile, and then one that is linked to the first.
fn tilemap(tiles: &[u32]) -> Vec<u8> {
    let pixels = [CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN, BLUE, WHITE];
    let head = [doubles(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 16], doubles(&[0]), zlib(pixels.as_flattened())];
    let tiled = |&tile: &u32| {
        let masks = doubles(&[(1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29]);
        vec![cel(0, 0, 3, &[words(&[1, 1, 32]), masks, vec![0; 10], zlib(&doubles(&[tile]))])]
    };
    let mut frames: Vec<_> = tiles.iter().map(tiled).chain([vec![linked(0, 0)]]).collect();
    frames[0].splice(..0, [chunk(0x2023, &head), chunk(0x2004, &[words(&[1, 2, 0, 0, 0, 0, 255, 0, 0, 0, 0])])]);
    sprite(32, HAS_OPACITY, &frames)
}

#[test]
fn tiles_are_flipped_and_turned_and_a_tilemap_cel_may_be_linked() {
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    let wanted = [
        [GREEN, RED, WHITE, BLUE],
        [BLUE, WHITE, RED, GREEN],
        [RED, BLUE, GREEN, WHITE],
        [BLUE, RED, WHITE, GREEN],
        [GREEN, RED, WHITE, BLUE],
    ];
    assert_eq!(drawn(tilemap(&[1 | x, 1 | y, 1 | diagonal, 1 | x | diagonal])), wanted);
}

#[test]
fn a_z_index_moves_a_cel_among_the_layers_for_its_frame() {
    let layers = vec![layer(0, 0, 255); 3];
    let first = [layers, vec![filled(0, 0, &RED), filled(1, 0, &GREEN), filled(2, 0, &BLUE)]].concat();
    let moved = |z: [i16; 3]| (0..).zip(z).map(|(layer, z_index)| linked(layer, z_index)).collect();
    let frames = [first, moved([1, 0, 0]), moved([2, 0, 0]), moved([0, 0, -1])];
    assert_eq!(corners(sprite(32, HAS_OPACITY, &frames)), [BLUE, BLUE, RED, GREEN]);
}

#[test]
fn a_group_is_blended_as_one_layer_where_the_file_says_so() {
    let corner = |flags, group| {
        let layers = [layer(0, 0, 255), group, layer(1, 0, 255), layer(1, 0, 255)];
        let cels = [filled(0, 0, &[0, 200, 200, 255]), filled(2, 0, &GREEN), filled(3, 0, &[200, 0, 255, 255])];
        corners(sprite(32, flags, &[[&layers[..], &cels].concat()]))[0]
    };
    let composed = HAS_OPACITY | COMPOSES_GROUPS;
    assert_eq!(corner(composed, group(true, 0, 51)), [40, 160, 211, 255]);
    assert_eq!(corner(composed, group(true, MULTIPLY, 255)), [0, 0, 200, 255]);
    assert_eq!(corner(HAS_OPACITY, group(true, 0, 0)), [200, 0, 255, 255]);
    assert_eq!(corner(HAS_OPACITY, group(false, 0, 0)), [0, 200, 200, 255]);
}

#[test]
fn a_file_from_before_layers_had_an_opacity_is_opaque() {
    assert_eq!(corners(sprite(32, 0, &[vec![layer(0, 0, 0), filled(0, 0, &RED)]])), [RED]);
}

#[test]
fn each_frame_has_its_own_palette() {
    let entry = |index, color: [u8; 4]| chunk(0x2019, &[doubles(&[3, index, index, 0, 0]), words(&[0]), color.into()]);
    let frames = [
        vec![entry(1, RED), layer(0, 0, 255), filled(0, 0, &[1])],
        vec![entry(2, BLUE), linked(0, 0)],
        vec![entry(1, GREEN), linked(0, 0)],
    ];
    assert_eq!(corners(sprite(8, HAS_OPACITY, &frames)), [RED, RED, GREEN]);
}

#[test]
fn a_mangled_tilemap_is_packed_or_refused_by_name() {
    let (rng, names) = (&mut fastrand::Rng::with_seed(3), (0..60).map(|at| format!("s{at}")).collect::<Vec<_>>());
    let (project, file) = (Project::showing(&names), tilemap(&[1, 1 | 1 << 29]));
    for name in &names {
        // The canvas keeps its size, since a huge one is valid and slow.
        project.put(&format!("art/{name}.ase"), [&file[..12], &mangled(rng, &file[12..])].concat());
    }
    let errors = project.errors();
    assert!(errors.len() > 5 && errors.iter().all(|error| error.file.starts_with("art/")), "{errors:#?}");
}

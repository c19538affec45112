//! How pictures are laid out on atlas pages.

use std::collections::BTreeSet;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use wayfare_engine::Bundle;
use wayfare_format::{ArtId, Look, PAGE_SIZE, PageId, RoomId, SectionKind};

use crate::files::*;
use crate::project::*;

fn page(bundle: &Bundle, page: PageId) -> RgbaImage {
    let image = image::load_from_memory(&bundle.section(SectionKind::PAGE, page.0).unwrap()).unwrap().into_rgba8();
    assert_eq!([image.width(), image.height()], bundle.media().pages[page.index()].size.map(u32::from));
    assert!(image.width().max(image.height()) <= PAGE_SIZE);
    image
}

/// Each piece, and the pixel around it, is the picture's; past the picture's edge, the edge's.
fn assert_pieces(bundle: &Bundle, art: ArtId, original: &RgbaImage) {
    let (width, height) = original.dimensions();
    for piece in &bundle.media().art[art.index()].pieces {
        let (page, [x, y, across, down]) = (page(bundle, piece.page), piece.pixels.map(i32::from));
        let (left, top) =
            ((piece.part[0] * width as f32).round() as i32, (piece.part[1] * height as f32).round() as i32);
        let rim = (-1..=across).flat_map(|dx| [(dx, -1), (dx, 0), (dx, down)]);
        for (dx, dy) in rim.chain((0..down).flat_map(|dy| [(-1, dy), (across, dy)])) {
            let from = ((left + dx).clamp(0, width as i32 - 1) as u32, (top + dy).clamp(0, height as i32 - 1) as u32);
            let sampled =
                ((x + dx).clamp(0, page.width() as i32 - 1) as u32, (y + dy).clamp(0, page.height() as i32 - 1) as u32);
            assert_eq!(page[sampled], original[from], "at {dx}, {dy} of {piece:?}");
        }
    }
    assert_same(&wayfare_compiler::assets::picture(bundle, art).unwrap(), original, "the whole picture");
}

#[test]
fn pictures_of_any_shape_and_margin_come_back_with_safe_borders() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let mut sizes: Vec<_> = (0..24).map(|_| (rng.u32(1..24), rng.u32(1..24))).collect();
    sizes.extend([(1, 1), (2046, 2), (2047, 2), (3, 4100)]);
    let project = Project::showing(&(0..sizes.len()).map(|at| at.to_string()).collect::<Vec<_>>());
    let draw = |(at, &(width, height)): (usize, &(u32, u32))| {
        let [left, top, right, bottom] = [width, height, width, height].map(|side| rng.u32(..=side / 2) * rng.u32(..2));
        let (inside, mut image) = (left..width - right, noise(at as u64, width, height));
        let margin =
            image.enumerate_pixels_mut().filter(|(x, y, _)| !inside.contains(x) || !(top..height - bottom).contains(y));
        for (.., pixel) in margin.filter(|_| at < 24) {
            *pixel = Rgba([0; 4]);
        }
        project.put(&format!("art/{at}.png"), png(&image));
        image
    };
    let originals: Vec<_> = sizes.iter().enumerate().map(draw).collect();
    let bundle = project.pack();
    for (prop, original) in originals.iter().enumerate() {
        assert_pieces(&bundle, art(&bundle, prop), original);
    }
}

#[test]
fn a_huge_picture_is_read_in_bands_that_join() {
    let mut original = RgbaImage::new(4100, 4100);
    // The pieces meet at 1366 and 2733.
    for corner in [1356, 2723] {
        image::imageops::replace(&mut original, &noise(corner as u64, 20, 20), corner, corner);
    }
    let bundle = Project::showing(&["huge"]).put("art/huge.png", png(&original)).pack();
    assert_eq!(bundle.media().art[0].pieces.len(), 7, "of nine, two are clear");
    assert_pieces(&bundle, art(&bundle, 0), &original);
}

#[test]
fn clear_margins_and_twins_take_no_room() {
    let mut layer = RgbaImage::new(300, 300);
    layer[(200, 100)] = Rgba(RED);
    let project = Project::showing(&["layer", "twin", "blank"]);
    project.put("art/layer.png", png(&layer)).put("art/twin.png", png(&layer)).put("art/blank.png", flat([0; 4]));
    let bundle = project.pack();
    assert_eq!(bundle.media().pages.iter().map(|page| page.size).collect::<Vec<_>>(), [[5, 5]]);
    assert_same(&shown(&bundle, 1), &layer, "the twin");
}

#[test]
fn a_backdrop_that_fits_a_page_is_not_compressed_again() {
    let photo = encoded(DynamicImage::new_rgb8(320, 200), ImageFormat::Jpeg);
    let bundle = Project::new(json!({ "decor": "sea" })).put("art/sea.jpg", &photo).pack();
    assert!(bundle.section(SectionKind::PAGE, 0).unwrap() == photo);
}

#[test]
fn a_room_s_art_is_on_one_page_and_shared_art_on_another() {
    let own = |room: &str| (0..300).map(|at| format!("{room}/{at}")).chain(["lamp".into()]).collect::<Vec<_>>();
    let project = Project::showing(&own("hall"));
    project.room("yard", json!({ "props": props(&own("yard")) }));
    for (seed, id) in [own("hall"), own("yard")].concat().iter().enumerate() {
        project.put(&format!("art/{id}.png"), png(&noise(seed as u64, 6, 6)));
    }
    let bundle = project.pack();
    let [hall, yard] = [0, 1].map(|room| {
        let looks = bundle.story().things_of(RoomId(room)).filter_map(|thing| match &thing.look {
            Look::Prop(look) => look.states[0].1.as_ref(),
            _ => None,
        });
        looks.map(|clip| bundle.media().art[clip.frames[0].0.index()].pieces[0].page).collect::<BTreeSet<_>>()
    });
    assert_eq!((hall.len(), yard.len(), hall.intersection(&yard).count()), (2, 2, 1));
}

const TWO_TILES: &str =
    "<map version='1.10' orientation='orthogonal' width='2' height='1' tilewidth='4' tileheight='4'>
    <tileset firstgid='1' name='t' tilewidth='4' tileheight='4' tilecount='2' columns='2'>
    <image source='../art/tiles.png' width='8' height='4'/></tileset>
    <layer id='1' name='l' width='2' height='1'><data encoding='csv'>1,2</data></layer></map>";

#[test]
fn a_tile_s_border_repeats_its_own_edge_and_not_the_next_tile() {
    let sheet = noise(5, 8, 4);
    let project = Project::new(json!({ "tilemap": "hall.tmx" }));
    let bundle = project.put("maps/hall.tmx", TWO_TILES).put("art/tiles.png", png(&sheet)).pack();
    let ground = bundle.ground(bundle.story().scene(RoomId(0)).ground).unwrap();
    assert_eq!(ground.clips.len(), 2);
    for tile in ground.chunks.iter().flat_map(|chunk| &chunk.tiles) {
        let original = image::imageops::crop_imm(&sheet, tile.rect[0] as u32, 0, 4, 4).to_image();
        assert_pieces(&bundle, ground.clips[tile.clip as usize].frames[0].0, &original);
    }
}

#[test]
fn a_tile_of_a_drawing_is_sharp_too() {
    let project = Project::new(json!({ "tilemap": "hall.tmx" }));
    project.put("art/tiles.svg", svg(8, 4, "<path d='M0 0h4v4H0' fill='red'/><path d='M4 0h4v4H4' fill='blue'/>"));
    let bundle = project.put("maps/hall.tmx", TWO_TILES.replace(".png", ".svg")).pack();
    let ground = bundle.ground(bundle.story().scene(RoomId(0)).ground).unwrap();
    for tile in ground.chunks.iter().flat_map(|chunk| &chunk.tiles) {
        let original = RgbaImage::from_pixel(12, 12, Rgba(if tile.rect[0] == 0.0 { RED } else { BLUE }));
        assert_pieces(&bundle, ground.clips[tile.clip as usize].frames[0].0, &original);
    }
}

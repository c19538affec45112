//! Image files of every kind come out of the bundle as they were drawn.

use std::fs;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::json;

use crate::files::*;
use crate::project::*;

#[test]
fn lossless_files_keep_every_pixel() {
    let mut original = noise(1, 19, 11);
    for (at, pixel) in original.pixels_mut().enumerate() {
        pixel[3] = at as u8;
    }
    let any = DynamicImage::from(original);
    let kinds: [DynamicImage; 6] = [
        any.clone(),
        any.to_rgb8().into(),
        any.to_luma8().into(),
        any.to_luma_alpha8().into(),
        any.to_rgba16().into(),
        any.to_luma16().into(),
    ];
    let project = Project::showing(&["0", "1", "2", "3", "4", "5", "webp", "misnamed"]);
    for (at, kind) in kinds.iter().enumerate() {
        project.put(&format!("art/{at}.png"), encoded(kind.clone(), ImageFormat::Png));
    }
    project.put("art/webp.webp", encoded(any.clone(), ImageFormat::WebP));
    let bundle = project.put("art/misnamed.jpg", encoded(any.clone(), ImageFormat::Png)).pack();
    for (prop, wanted) in kinds.iter().chain([&any, &any]).enumerate() {
        assert_same(&shown(&bundle, prop), &wanted.to_rgba8(), &format!("prop {prop}"));
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let stored = RgbImage::from_fn(48, 32, |x, y| Rgb(if x < 16 && y < 16 { [255; 3] } else { [0; 3] }));
    let jpeg = encoded(stored, ImageFormat::Jpeg);
    let project = Project::showing(&["1", "2", "3", "4", "5", "6", "7", "8"]);
    for orientation in 1..=8 {
        let exif = [
            b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[orientation, 0, 0, 0, 0, 0, 0][..],
        ];
        project.put(&format!("art/{orientation}.jpeg"), [&jpeg[..2], &exif.concat(), &jpeg[2..]].concat());
    }
    let bundle = project.pack();
    let white_corners = [(4, 4), (43, 4), (43, 27), (4, 27), (4, 4), (27, 4), (27, 43), (4, 43)];
    for (prop, corner) in white_corners.into_iter().enumerate() {
        let size = bundle.media().art[art(&bundle, prop).index()].size;
        assert_eq!(size, if prop < 4 { [48.0, 32.0] } else { [32.0, 48.0] });
        assert!(shown(&bundle, prop)[corner][0] > 240, "orientation {}", prop + 1);
    }
}

#[test]
fn a_drawing_is_as_sharp_as_its_largest_use_needs() {
    let project = Project::showing(&["small", "large"]);
    let square = svg(10, 10, "<rect width='10' height='10' fill='red' opacity='0.5'/>");
    project
        .game(json!({ "size": [960, 540] }))
        .put("art/small.svg", &square)
        .put("art/large.svg", format!("\u{feff}\r\n<?xml version='1.0'?>{square}"));
    let bundle =
        project.put("layout/hall.json5", "{ props: { p0: { x: 9, y: 9 }, p1: { x: 9, y: 9, h: 100 } } }").pack();
    assert_eq!([0, 1].map(|prop| shown(&bundle, prop).height()), [20, 200]);
    assert_eq!(bundle.media().art[art(&bundle, 1).index()].size, [10.0, 10.0]);
    assert_eq!(shown(&bundle, 0)[(5, 5)].0, [255, 0, 0, 128], "alpha is straight");
}

#[test]
fn a_drawing_may_link_to_the_game_s_pictures_and_to_no_others() {
    let project = Project::showing(&["frame"]);
    let framing = |link: &str| svg(8, 8, &format!("<image href='{link}' width='8' height='8'/>"));
    project.put("art/frame.svg", framing("parts/old%20oak.png"));
    for color in [RED, GREEN] {
        assert_eq!(shown(&project.put("art/parts/old oak.png", flat(color)).pack(), 0)[(9, 9)].0, color);
    }
    fs::write(project.beside("private.png"), flat(BLUE)).unwrap();
    for link in ["../../private.png", project.beside("private.png").to_str().unwrap()] {
        let error = project.put("art/frame.svg", framing(link)).error();
        assert!(error.starts_with("art/frame.svg") && error.contains("outside"), "{error}");
    }
}

#[test]
fn text_in_a_drawing_is_drawn_with_no_font_of_the_machine_s() {
    let project = Project::showing(&["sign"]);
    project.put("art/sign.svg", svg(60, 20, "<text y='16' font-family='No Such Font' font-size='16'>Open</text>"));
    assert!(shown(&project.pack(), 0).pixels().filter(|pixel| pixel[3] > 128).count() > 200);
}

#[test]
fn a_picture_past_the_limit_is_refused_and_one_at_it_is_not() {
    let project = Project::showing(&["long"]);
    let error = project.put("art/long.svg", svg(1_000_000, 1_000_000, "")).error();
    assert!(error.contains("16384"), "{error}");
    let error = project.put("art/long.png", png(&RgbaImage::new(16_385, 1))).error();
    assert!(error.starts_with("art/long.png") && error.contains("16384"), "{error}");
    let longest = RgbaImage::from_fn(16_384, 1, |x, _| Rgba([x as u8, (x >> 8) as u8, 0, 255]));
    assert_same(&shown(&project.put("art/long.png", png(&longest)).pack(), 0), &longest, "the longest");
}

#[test]
fn one_run_names_every_damaged_picture() {
    let (project, whole) = (Project::showing(&["cut", "cut too", "empty", "fine", "torn"]), png(&noise(1, 30, 30)));
    project.put("art/cut.png", &whole[..900]).put("art/cut too.png", &whole[..901]).put("art/empty.jpg", "");
    project.put("art/fine.png", &whole).put("art/torn.svg", "<svg>\n\n<g></svg>");
    let places: Vec<_> = project.errors().into_iter().map(|error| format!("{}:{}", error.file, error.line)).collect();
    assert_eq!(places, ["art/cut too.png:1", "art/cut.png:1", "art/empty.jpg:1", "art/torn.svg:3"]);
}

#[test]
fn half_a_photo_and_a_git_lfs_pointer_are_named_for_what_they_are() {
    let (project, photo) =
        (Project::showing(&["sea"]), encoded(DynamicImage::from(noise(1, 64, 64)).to_rgb8(), ImageFormat::Jpeg));
    assert!(project.put("art/sea.jpg", &photo[..photo.len() / 2]).error().contains("cut short"));
    assert!(
        project.put("art/sea.jpg", "version https://git-lfs.github.com/spec/v1\n").error().contains("git lfs pull")
    );
    assert!(project.put("art/sea.jpg", [&photo[..], b"a camera's trailer"].concat()).errors().is_empty());
}

#[test]
fn a_drawing_that_would_take_gigabytes_is_refused() {
    let pattern =
        "<pattern id='p' width='20000' height='20000' patternUnits='userSpaceOnUse'><path d='M0 0h9v9'/></pattern>
        <path d='M0 0h640v400' fill='url(#p)'/>";
    let layers = format!("{}<path d='M0 0h640v400'/>{}", "<g opacity='.9'>".repeat(60), "</g>".repeat(60));
    for body in [pattern, &layers] {
        assert!(Project::showing(&["x"]).put("art/x.svg", svg(640, 400, body)).error().contains("limit"));
    }
}

#[test]
fn a_mangled_picture_is_packed_or_refused_by_name() {
    let image = DynamicImage::from(noise(1, 12, 12));
    let originals = [
        ("png", encoded(image.clone(), ImageFormat::Png)),
        ("jpg", encoded(image.to_rgb8(), ImageFormat::Jpeg)),
        ("webp", encoded(image, ImageFormat::WebP)),
        ("svg", svg(9, 9, "<path d='M0 0 Q9 0 9 9Z' stroke='red' stroke-dasharray='1 2'/>").into()),
        ("ase", crate::aseprite::file(4, &[("walk", 0, 3, 2, 0)])),
    ];
    let (rng, ids) = (&mut fastrand::Rng::with_seed(7), (0..200).map(|at| at.to_string()).collect::<Vec<_>>());
    let project = Project::showing(&ids);
    for (id, (extension, file)) in ids.iter().zip(originals.iter().cycle()) {
        project.put(&format!("art/{id}.{extension}"), mangled(rng, file));
    }
    let errors = project.errors();
    assert!(errors.len() > 50 && errors.iter().all(|error| error.message.contains("art/")), "{errors:#?}");
}

/// For collections from elsewhere, such as PngSuite: `WAYFARE_ART=DIR cargo test -- --ignored`. Beside an Aseprite file,
/// `name.png` or `name_01.png` and so on are its frames as Aseprite exports them.
#[test]
#[ignore = "needs a folder of pictures in WAYFARE_ART"]
fn a_folder_of_pictures_matches_its_expected_frames() {
    let (folder, mut compared) = (std::env::var("WAYFARE_ART").expect("WAYFARE_ART is set"), 0);
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let Some((stem, "png" | "aseprite")) = name.rsplit_once('.') else { continue };
        let bundle = Project::showing(&[name]).put(&format!("art/{name}"), fs::read(&path).unwrap()).pack();
        for (frame, &(art, _)) in clip(&bundle, 0).frames.iter().enumerate() {
            let plain = (frame == 0).then(|| format!("{stem}.png"));
            let mut names = plain.into_iter().chain([format!("{stem}_{:02}.png", frame + 1)]);
            let Some(wanted) = names.find_map(|name| image::open(path.with_file_name(name)).ok()) else { continue };
            assert_same(&wayfare_compiler::assets::picture(&bundle, art).unwrap(), &wanted.into_rgba8(), name);
            compared += 1;
        }
    }
    println!("{compared} frames compared");
    assert!(compared > 0);
}

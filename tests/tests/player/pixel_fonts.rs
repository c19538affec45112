//! Pixel fonts. Each is made here: its A is a staircase three pixels high, and its B a bar.

use std::collections::BTreeSet;
use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use wayfare_engine::Bundle;

use crate::font_files::{file, words};
use crate::games::Files;
use crate::rig::Rig;

const AB: [&str; 3] = ["#...#", "##..#", "###.#"];
const TEXT: &str = "info face=\"A b\" size=-5 charset=\"\" unicode=0\r\ncommon lineHeight=5 base=4 pages=1\r\n\
    page id=0 file=\"C:\\fonts\\my page.png\"\r\n\
    char id=65 x=0 y=0 width=3 height=3 xoffset=0 yoffset=1 xadvance=5 page=0 chnl=15 letter=\"A\"\r\n\
    char id=66   x=4 y=0 width=1 height=3 xoffset=0 yoffset=1 xadvance=2 page=0 chnl=15 letter=\"\"\"\r\n\
    kerning first=65 second=66 amount=-1\r\n";
const XML: &str = r#"<?xml version="1.0"?><font><common lineHeight="5" base="4"/><pages><page id="0" file="my page.png"/></pages>
    <chars><char id="65" x="0" y="0" width="3" height="3" xoffset="0" yoffset="1" xadvance="4"/>
    <char id="66" x="4" y="0" width="1" height="3" xoffset="0" yoffset="1" xadvance="2"/></chars></font>"#;

fn binary() -> Vec<u8> {
    let little = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let block = |kind: u8, bytes: Vec<u8>| [vec![kind], little(&[bytes.len() as u16, 0]), bytes].concat();
    let glyphs = little(&[65, 0, 0, 0, 3, 3, 0, 1, 5, 0x0f00, 66, 0, 4, 0, 1, 3, 0, 1, 2, 0x0f00]);
    let (common, kerning) = (little(&[5, 4, 5, 3, 1, 0, 0]), little(&[65, 0, 66, 0, u16::MAX]));
    [b"BMF\x03".into(), block(2, common), block(3, b"my page.png\0".into()), block(4, glyphs), block(5, kerning)]
        .concat()
}

fn page(ink: [u8; 4], paper: [u8; 4]) -> Vec<u8> {
    let image =
        RgbaImage::from_fn(5, 3, |x, y| Rgba(if AB[y as usize].as_bytes()[x as usize] == b'#' { ink } else { paper }));
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

/// Five pixels to an em of 1,024 units, which do not divide evenly.
fn true_type() -> Vec<u8> {
    let units = |pixels: i16| (f32::from(pixels) * 204.8).round() as i16;
    let glyph = |corners: &[[i16; 2]]| {
        let steps = |axis: usize| {
            let befores = [0].into_iter().chain(corners.iter().map(move |corner| units(corner[axis])));
            corners.iter().zip(befores).map(move |(corner, before)| (units(corner[axis]) - before) as u16)
        };
        let header = [1, 0, 0, units(3) as u16, units(3) as u16, corners.len() as u16 - 1, 0];
        words(
            &header
                .into_iter()
                .chain(vec![0x0101; corners.len() / 2])
                .chain(steps(0))
                .chain(steps(1))
                .collect::<Vec<_>>(),
        )
    };
    let a = glyph(&[[0, 0], [0, 3], [1, 3], [1, 2], [2, 2], [2, 1], [3, 1], [3, 0]]);
    let b = glyph(&[[0, 0], [0, 3], [1, 3], [1, 0]]);
    let (mut head, mut hhea, mut maxp) = (vec![0; 27], vec![0; 18], vec![0; 16]);
    (head[0], head[9], hhea[0], hhea[2], hhea[3], hhea[17]) = (1, 1024, 1, units(4) as u16, units(-1) as u16, 3);
    (maxp[0], maxp[2], maxp[3], maxp[4]) = (1, 3, 8, 1);
    file(&[vec![
        (b"cmap", words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 65, 0, 66, 0, 1])),
        (b"glyf", [a.clone(), b.clone()].concat()),
        (b"head", words(&head)),
        (b"hhea", words(&hhea)),
        (b"hmtx", words(&[500, 0, units(4) as u16, 0, units(2) as u16, 0])),
        (b"loca", words(&[0, 0, a.len() as u16 / 2, (a.len() + b.len()) as u16 / 2])),
        (b"maxp", words(&maxp)),
        (b"name", words(&[0, 2, 30, 3, 1, 0x409, 1, 2, 0, 3, 1, 0x409, 6, 2, 0, 65])),
    ]])
}

/// A game whose title screen has a button that says `label`.
fn game(skin: &str, label: &str) -> Files {
    let game = format!(
        "{{ id: 'dots', title: 'Dots', start: {{ room: 'a' }}, titleScreen: {{}}, ui: {{ settings: '{label}' }}, skin: {{ {skin} }} }}"
    );
    Files::new().with("game.json5", game).with("rooms/a.json5", "{ name: 'A' }")
}

fn with_bmfont(descriptor: &[u8], page: Vec<u8>, label: &str) -> Files {
    game("fonts: { default: 'dots' }", label).with("fonts/dots.fnt", descriptor).with("fonts/my page.png", page)
}

/// The label's ink, with one sign for each square of screen pixels. It fails if a square is not all of one colour.
fn lettering(bundle: &Bundle, size: [u32; 2]) -> Vec<String> {
    let mut rig = Rig::with(bundle, |_| {}).sized(size);
    let area = rig.texts().iter().find(|shown| shown.text() == "AB").unwrap().area();
    let (picture, scale) = (rig.picture().unwrap(), area.h as u32 / 5);
    assert!(scale >= 2 && area.h == (5 * scale) as f32, "{area:?}");
    let sign = |x: u32, y: u32| {
        let square = (0..scale * scale).map(|at| [x * scale + at % scale, y * scale + at / scale]);
        let greens: BTreeSet<_> =
            square.map(|[x, y]| picture[(area.x as u32 + x, area.y as u32 + y)][1] / 64).collect();
        assert_eq!(greens.len(), 1, "a pixel of the font is smoothed");
        if greens.contains(&3) { '#' } else { '.' }
    };
    (1..4).map(|y| (0..5).map(|x| sign(x, y)).collect()).collect()
}

#[test]
fn a_bmfont_of_any_form_is_drawn_in_whole_squares() {
    let (white, black) = ([255; 4], [0, 0, 0, 255]);
    for (descriptor, ink, paper) in
        [(TEXT.into(), white, [0; 4]), (XML.into(), black, [0; 4]), (binary(), white, black)]
    {
        let bundle = with_bmfont(&descriptor, page(ink, paper), "AB").pack();
        assert_eq!(lettering(&bundle, [1280, 720]), AB);
        assert_eq!(lettering(&bundle, [1733, 1011]), AB);
    }
}

#[test]
fn a_true_type_font_is_a_pixel_font_if_the_skin_says_so() {
    for size in ["5", "true"] {
        let skin = format!("fonts: {{ default: 'dots.ttf' }}, pixelFonts: {{ dots: {size} }}");
        assert_eq!(lettering(&game(&skin, "AB").with("fonts/dots.ttf", true_type()).pack(), [1280, 720]), AB, "{size}");
    }
}

#[test]
fn letters_that_a_pixel_font_lacks_come_from_the_next_font() {
    let bundle = with_bmfont(TEXT.as_bytes(), page([255; 4], [0; 4]), "AéB").pack();
    let rig = Rig::with(&bundle, |_| {}).sized([1280, 720]);
    assert_eq!(rig.texts().iter().find(|shown| shown.text() == "AéB").unwrap().missing_glyphs(), 0);
}

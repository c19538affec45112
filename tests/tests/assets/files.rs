//! Makes the files that the tests pack.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    encoded(image.clone(), ImageFormat::Png)
}

pub fn flat(color: [u8; 4]) -> Vec<u8> {
    png(&RgbaImage::from_pixel(8, 8, Rgba(color)))
}

/// Opaque, and unlike any other.
pub fn noise(seed: u64, width: u32, height: u32) -> RgbaImage {
    let mut pixels = vec![0; (width * height * 4) as usize];
    fastrand::Rng::with_seed(seed).fill(&mut pixels);
    for alpha in pixels.iter_mut().skip(3).step_by(4) {
        *alpha = 255;
    }
    RgbaImage::from_raw(width, height, pixels).unwrap()
}

pub fn svg(width: u32, height: u32, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{body}</svg>")
}

/// Silence.
pub fn wav(rate: u32, channels: u16, bits: u16, ms: u32) -> Vec<u8> {
    let block = channels * bits / 8;
    let len = rate * ms / 1000 * u32::from(block);
    let format =
        [16, 1 | u32::from(channels) << 16, rate, rate * u32::from(block), u32::from(block) | u32::from(bits) << 16];
    let format = format.map(u32::to_le_bytes);
    let samples = vec![0; len as usize];
    [b"RIFF", &(len + 36).to_le_bytes()[..], b"WAVEfmt ", format.as_flattened(), b"data", &len.to_le_bytes(), &samples]
        .concat()
}

/// The least TrueType file that claims these characters. It has no outlines.
pub fn font(first: char, last: char) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    let cmap = words(&[1, 0x0003_000a, 12, 0x000c_0000, 28, 0, 1, first as u32, last as u32, 1]);
    let (mut head, mut hhea) = (vec![0; 54], vec![0; 36]);
    (head[18], hhea[35]) = (4, 1);
    let tables = [(b"cmap", cmap), (b"head", head), (b"hhea", hhea), (b"maxp", words(&[0x5000, 0xffff_0000]))];
    let (mut file, mut offset) = (words(&[0x0001_0000, 4 << 16, 0]), 12 + 16 * 4);
    for (tag, table) in &tables {
        file.extend(words(&[u32::from_be_bytes(**tag), 0, offset, table.len() as u32]));
        offset += table.len() as u32;
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}

/// `file` with a few bytes changed, or cut short.
pub fn mangled(rng: &mut fastrand::Rng, file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..rng.usize(1..4) {
        let reach = if rng.bool() { file.len() } else { file.len().min(260) };
        file[rng.usize(..reach)] = [0, 1, 127, 255, rng.u8(..)][rng.usize(..5)];
    }
    if rng.u8(..5) == 0 {
        file.truncate(rng.usize(..file.len()));
    }
    file
}

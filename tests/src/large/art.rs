//! Pictures with gradients and grain, which compress about as painted art does.

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

/// A PNG of an oval on a clear ground.
pub fn sprite(rng: &mut Rng, width: u32, height: u32) -> Vec<u8> {
    let tone = [rng.u32(..140), rng.u32(..140), rng.u32(..140)];
    let mut pixels = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [across, down] = [(x, width), (y, height)].map(|(at, side)| 2.0 * at as f32 / side as f32 - 1.0);
        let alpha = ((1.0 - across * across - down * down) * 4000.0) as u8;
        let light = y * 90 / height + rng.u32(..6);
        let [red, green, blue] = tone.map(|tone| (tone + light) as u8);
        pixels.extend(if alpha == 0 { [0; 4] } else { [red, green, blue, alpha] });
    }
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(&pixels, width, height, ExtendedColorType::Rgba8).expect("the sizes agree");
    file
}

/// A JPEG of hills under a sky.
pub fn backdrop(rng: &mut Rng, width: u32, height: u32) -> Vec<u8> {
    let [sky, ground] = [(); 2].map(|()| [rng.u32(..150), rng.u32(..150), rng.u32(..150)]);
    let phase = rng.f32() * 6.0;
    let hills: Vec<u32> =
        (0..width).map(|x| (height as f32 * (0.5 + 0.1 * (x as f32 / 130.0 + phase).sin())) as u32).collect();
    let mut pixels = Vec::new();
    for y in 0..height {
        for &hill in &hills {
            let light = y * 80 / height + rng.u32(..16);
            pixels.extend(if y < hill { sky } else { ground }.map(|tone| (tone + light) as u8));
        }
    }
    let mut file = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut file, 88);
    encoder.write_image(&pixels, width, height, ExtendedColorType::Rgb8).expect("the sizes agree");
    file
}

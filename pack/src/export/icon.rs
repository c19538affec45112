//! The app's icon, cut from the bundle's art, in each platform's shape and file format.

use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Pixel, Rgba, RgbaImage};
use wayfare_engine::Bundle;
use wayfare_format::ArtId;

use super::{Result, failed};

const SIDE: u32 = 1024;
const NIGHT: [u8; 3] = [0x1b, 0x20, 0x33];
const GOLD: [u8; 3] = [0xf2, 0xb8, 0x4b];

pub struct Icon {
    /// `SIDE` pixels square, with premultiplied alpha so that it scales without dark fringes.
    picture: RgbaImage,
    /// What shows through where a platform allows no transparency.
    pub backing: [u8; 3],
}

impl Icon {
    /// From `icon`, fitted whole; else the middle of the title screen or of the first room; else a plain emblem.
    pub fn of(bundle: &Bundle) -> Result<Self> {
        let (story, look) = (bundle.story(), &bundle.story().presentation);
        let first_scene =
            story.rooms.get(story.start.room.index()).and_then(|room| story.scenes.get(room.scene.index()));
        let backdrop =
            first_scene.and_then(|scene| scene.decor.as_ref().or(scene.layers.first().map(|layer| &layer.clip)));
        let choices =
            [look.icon, look.title_screen.as_ref().and_then(|title| title.image), backdrop.map(|clip| clip.at(0).0)];
        let is_drawn = |art: &ArtId| bundle.media().art.get(art.index()).is_some_and(|art| !art.pieces.is_empty());
        let backing = look.skin.panel.unwrap_or(NIGHT);
        let picture = match choices.into_iter().flatten().find(is_drawn) {
            Some(art) => {
                let picture = wayfare_compiler::assets::picture(bundle, art).map_err(failed("read the icon"))?;
                square(premultiplied(picture), Some(art) == look.icon, look.pixel_art)
            }
            None => emblem(backing, look.skin.accent.unwrap_or(GOLD)),
        };
        Ok(Self { picture, backing })
    }

    fn scaled(&self, side: u32) -> RgbaImage {
        if side == SIDE { self.picture.clone() } else { imageops::thumbnail(&self.picture, side, side) }
    }

    pub fn png(&self, side: u32) -> Vec<u8> {
        let mut picture = self.scaled(side);
        for Rgba([r, g, b, alpha]) in picture.pixels_mut() {
            for channel in [r, g, b] {
                *channel = (u32::from(*channel) * 255 / u32::from(*alpha).max(1)).min(255) as u8;
            }
        }
        encode(picture.into())
    }

    fn flattened(&self, side: u32) -> image::RgbImage {
        let picture = self.scaled(side);
        image::RgbImage::from_fn(side, side, |x, y| {
            let Rgba(pixel) = picture[(x, y)];
            let through = |backing: u8| (u32::from(backing) * u32::from(255 - pixel[3]) / 255) as u8;
            [0, 1, 2].map(|channel| pixel[channel].saturating_add(through(self.backing[channel]))).into()
        })
    }

    /// The App Store refuses an icon with an alpha channel.
    pub fn opaque_png(&self) -> Vec<u8> {
        encode(self.flattened(SIDE).into())
    }

    /// A layer of an adaptive icon: launchers show its middle two thirds, and some of the rest while it moves.
    pub fn android_png(&self) -> Vec<u8> {
        let (middle, margin) = (self.flattened(288), 72);
        let inside = |at: u32| at.saturating_sub(margin).min(middle.width() - 1);
        encode(image::RgbImage::from_fn(432, 432, |x, y| middle[(inside(x), inside(y))]).into())
    }

    pub fn ico(&self) -> Vec<u8> {
        let pictures = [256, 64, 48, 32, 16].map(|side| (side, self.png(side)));
        let mut file = vec![0, 0, 1, 0, pictures.len() as u8, 0];
        let mut offset = file.len() + 16 * pictures.len();
        for (side, png) in &pictures {
            // A side of 256 is written as 0.
            file.extend([*side as u8, *side as u8, 0, 0, 1, 0, 32, 0]);
            file.extend([png.len(), offset].into_iter().flat_map(|number| (number as u32).to_le_bytes()));
            offset += png.len();
        }
        file.extend(pictures.into_iter().flat_map(|(_, png)| png));
        file
    }

    pub fn icns(&self) -> Vec<u8> {
        let chunk = |kind: &[u8], data: &[u8]| [kind, &(data.len() as u32 + 8).to_be_bytes(), data].concat();
        let kinds = [(b"ic11", 32), (b"ic12", 64), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512), (b"ic10", 1024)];
        chunk(b"icns", &kinds.map(|(kind, side)| chunk(kind, &self.png(side))).concat())
    }
}

fn encode(picture: DynamicImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).expect("8-bit pixels encode into memory");
    png.into_inner()
}

fn premultiplied(mut picture: RgbaImage) -> RgbaImage {
    for pixel in picture.pixels_mut() {
        let alpha = u32::from(pixel[3]);
        pixel.apply_without_alpha(|channel| (u32::from(channel) * alpha / 255) as u8);
    }
    picture
}

fn square(picture: RgbaImage, whole: bool, pixel_art: bool) -> RgbaImage {
    let (width, height) = picture.dimensions();
    let side = if whole { width.max(height) } else { width.min(height) };
    let mut square = RgbaImage::new(side, side);
    let [left, top] = [width, height].map(|length| (i64::from(side) - i64::from(length)) / 2);
    imageops::replace(&mut square, &picture, left, top);
    match side {
        SIDE.. => imageops::thumbnail(&square, SIDE, SIDE),
        _ if pixel_art => imageops::resize(&square, SIDE, SIDE, FilterType::Nearest),
        _ => imageops::resize(&square, SIDE, SIDE, FilterType::CatmullRom),
    }
}

/// A four-pointed star.
fn emblem(backing: [u8; 3], accent: [u8; 3]) -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let reach: f32 = [x, y].iter().map(|&at| (at.abs_diff(SIDE / 2) as f32 / (0.4 * SIDE as f32)).sqrt()).sum();
        let [r, g, b] = if reach < 1.0 { accent } else { backing };
        Rgba([r, g, b, 255])
    })
}

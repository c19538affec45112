//! The glyphs of pixel fonts: made at the font's own size, then enlarged by a whole number.

use image::{Rgba, RgbaImage};
use wayfare_format::GlyphPicture;

use super::sheet::{Bitmap, SHEET_SIZE, premultiply};

const SOLID: Rgba<u8> = Rgba([255; 4]);
const CLEAR: Rgba<u8> = Rgba([0; 4]);

impl Bitmap {
    pub fn of_picture(picture: &GlyphPicture) -> Option<Self> {
        let [w, h] = picture.size.map(u32::from);
        let mut pixels = RgbaImage::from_raw(w, h, picture.rgba.clone())?;
        premultiply(&mut pixels);
        Some(Self { pixels, offset: picture.offset.map(i32::from) })
    }

    /// Each pixel is solid or clear.
    pub fn hardened(mut self) -> Self {
        for pixel in self.pixels.pixels_mut() {
            *pixel = if pixel[3] >= 128 { SOLID } else { CLEAR };
        }
        self
    }

    /// Its silhouette, one pixel larger on every side.
    pub fn thickened(&self) -> Self {
        let mut pixels = RgbaImage::new(self.pixels.width() + 2, self.pixels.height() + 2);
        for (x, y, _) in self.pixels.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 128) {
            for step in 0..9 {
                pixels.put_pixel(x + step % 3, y + step / 3, SOLID);
            }
        }
        Self { pixels, offset: self.offset.map(|at| at - 1) }
    }

    /// Sheared in whole steps: each fourth row above the baseline moves one pixel further right.
    pub fn leaning(&self) -> Self {
        let shift = |row: u32| (-1 - self.offset[1] - row as i32).div_euclid(4);
        let (w, h) = self.pixels.dimensions();
        let least = shift(h.saturating_sub(1));
        let mut pixels = RgbaImage::new(w + (shift(0) - least) as u32, h);
        for (x, y, pixel) in self.pixels.enumerate_pixels() {
            pixels.put_pixel(x + (shift(y) - least) as u32, y, *pixel);
        }
        Self { pixels, offset: [self.offset[0] + least, self.offset[1]] }
    }

    /// None if the sheet could never hold it.
    pub fn enlarged(&self, scale: u16) -> Option<Self> {
        let (w, h, times) = (self.pixels.width(), self.pixels.height(), u32::from(scale));
        (u64::from(w.max(h)) * u64::from(scale) <= SHEET_SIZE.into()).then(|| Self {
            pixels: RgbaImage::from_fn(w * times, h * times, |x, y| *self.pixels.get_pixel(x / times, y / times)),
            offset: self.offset.map(|at| at * i32::from(scale)),
        })
    }
}

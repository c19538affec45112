//! A picture turned by any angle, for a map's objects. It is drawn when the game is packed.

use image::RgbaImage;
use resvg::tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};

/// The picture is stretched, then mirrored, then turned about its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Turn {
    /// What it is stretched to. Neither side is 0.
    pub size: [u32; 2],
    /// Left and right, and top and bottom.
    pub mirrored: [bool; 2],
    /// Clockwise.
    pub millidegrees: u32,
}

impl Turn {
    fn sin_cos(self) -> (f32, f32) {
        libm::sincosf((self.millidegrees as f32 / 1000.0).to_radians())
    }

    /// The size of the result.
    pub fn bounds(self) -> [u32; 2] {
        let ((sin, cos), [width, height]) = (self.sin_cos(), self.size.map(|side| side as f32));
        let (sin, cos) = (sin.abs(), cos.abs());
        [width * cos + height * sin, width * sin + height * cos].map(|side| side.ceil() as u32)
    }

    /// Draws `image` turned, on `pixels`, which stand for [`Self::bounds`].
    pub(super) fn draw(self, image: &RgbaImage, pixels: [u32; 2]) -> RgbaImage {
        let mut turned = RgbaImage::new(pixels[0], pixels[1]);
        let (Some(mut source), Some(mut target), Some(area)) = (
            Pixmap::new(image.width(), image.height()),
            Pixmap::new(pixels[0], pixels[1]),
            Rect::from_xywh(0.0, 0.0, image.width() as f32, image.height() as f32),
        ) else {
            return turned;
        };
        for (to, &[red, green, blue, alpha]) in source.pixels_mut().iter_mut().zip(image.as_chunks().0) {
            *to = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        let ((sin, cos), bounds) = (self.sin_cos(), self.bounds());
        let [across, down] = [0, 1].map(|axis| self.size[axis] as f32 * if self.mirrored[axis] { -1.0 } else { 1.0 });
        let transform = Transform::from_translate(-area.width() / 2.0, -area.height() / 2.0)
            .post_scale(across / area.width(), down / area.height())
            .post_concat(Transform::from_row(cos, sin, -sin, cos, bounds[0] as f32 / 2.0, bounds[1] as f32 / 2.0))
            .post_scale(pixels[0] as f32 / bounds[0] as f32, pixels[1] as f32 / bounds[1] as f32);
        let shader =
            Pattern::new(source.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, Transform::identity());
        target.fill_rect(area, &Paint { shader, ..Paint::default() }, transform, None);
        for (to, from) in turned.pixels_mut().zip(target.pixels()) {
            let from = from.demultiply();
            to.0 = [from.red(), from.green(), from.blue(), from.alpha()];
        }
        turned
    }
}

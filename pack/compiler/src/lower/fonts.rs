//! The fonts that the skin names.

use crate::assets::PIXEL_SIZES;
use crate::content::Skin;
use crate::symbols::Lowering;
use crate::syntax::{Count, Either};

impl Lowering<'_, '_> {
    pub(super) fn fonts(&mut self, skin: &Skin) {
        for (language, files) in skin.fonts.iter() {
            let language = Some(&**language).filter(|&language| language != "default");
            for file in files.iter() {
                if let Some(font) = self.font(file) {
                    self.library.files().assets.prefer_font(language, font);
                }
            }
        }
        for (file, size) in skin.pixel_fonts.iter() {
            let size =
                if let Either::Right(Count(size)) = size { Some(u8::try_from(*size).unwrap_or(0)) } else { None };
            if size.is_some_and(|size| !PIXEL_SIZES.contains(&size)) {
                let (least, most) = PIXEL_SIZES.into_inner();
                self.invalid(file.span, format!("the size of a pixel font is from {least} to {most}"));
            } else if let Some(font) = self.font(file) {
                self.library.files().assets.make_pixel_font(font, size);
            }
        }
    }
}

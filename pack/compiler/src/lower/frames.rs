//! Nine-slice frames, and buttons that are made of them.

use wayfare_format::*;

use crate::content::{ButtonState, Buttoned, Framed, Sides};
use crate::symbols::Lowering;
use crate::syntax::{Either, Word};

/// A frame as written, apart from its art.
#[derive(Clone, Copy, Default)]
struct Cut<'a> {
    border: Option<&'a Sides>,
    padding: Option<&'a Sides>,
    tiled: bool,
}

impl<'a> Cut<'a> {
    fn new(border: &'a Option<Sides>, padding: &'a Option<Sides>, tile: Option<bool>) -> Self {
        Self { border: border.as_ref(), padding: padding.as_ref(), tiled: tile == Some(true) }
    }
}

impl Lowering<'_, '_> {
    pub(crate) fn nine_slice(&mut self, frame: &Framed) -> NineSlice {
        match frame {
            Either::Left(image) => self.sliced(image, Cut::default()),
            Either::Right(frame) => self.sliced(&frame.image, Cut::new(&frame.border, &frame.padding, frame.tile)),
        }
    }

    pub(crate) fn button_faces(&mut self, button: &Buttoned) -> ButtonFaces {
        let button = match button {
            Either::Right(button) => button,
            Either::Left(image) => {
                let face = Face { frame: Some(self.sliced(image, Cut::default())), text: None };
                return ButtonFaces { normal: face, hover: face, pressed: face, picked: face, disabled: face };
            }
        };
        let cut = Cut::new(&button.border, &button.padding, button.tile);
        let frame = button.image.as_ref().map(|image| self.sliced(image, cut));
        let normal = Face { frame, text: button.text.map(|color| color.0) };
        let hover = self.face_in(&button.hover, cut, normal);
        let pressed = self.face_in(&button.pressed, cut, hover);
        let picked = self.face_in(&button.picked, cut, pressed);
        ButtonFaces { normal, hover, pressed, picked, disabled: self.face_in(&button.disabled, cut, normal) }
    }

    fn face_in(&mut self, state: &Option<Either<Word, ButtonState>>, cut: Cut, fallback: Face) -> Face {
        let (image, text) = match state {
            None => (None, None),
            Some(Either::Left(image)) => (Some(image), None),
            Some(Either::Right(state)) => (state.image.as_ref(), state.text),
        };
        let frame = image.map(|image| self.sliced(image, cut));
        Face { frame: frame.or(fallback.frame), text: text.map(|color| color.0).or(fallback.text) }
    }

    fn sliced(&mut self, image: &Word, cut: Cut) -> NineSlice {
        let faults = self.report.count();
        let art = self.still(&Some(image.clone())).unwrap_or_default();
        let size = self.size_of(&Clip::still(art)).filter(|_| self.report.count() == faults && !image.is_lost());
        let size = size.map(|size| size.map(|side| side as f32));
        let border = cut.border.map_or([size.map_or(0.0, |[w, h]| (w.min(h) / 3.0).floor()); 4], Sides::four);
        let [top, right, bottom, left] = border;
        if let (Some([w, h]), Some(written)) = (size, cut.border)
            && (left + right >= w || top + bottom >= h)
        {
            self.invalid(written.span, format!("this border leaves no middle in \"{image}\", which is {w} by {h}"));
        }
        NineSlice { art, border, padding: cut.padding.map_or(border, Sides::four), tiled: cut.tiled }
    }
}

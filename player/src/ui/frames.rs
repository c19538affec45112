//! Draws the theme's panels and buttons.

use wayfare_format::{ButtonFaces, Frames, NineSlice};

use super::widgets::Ui;
use crate::paint::{Area, ArtStyle, Color, Quad};

/// How strongly a button shows while it does not answer.
const DIMMED: f32 = 0.45;

/// What a button's face depends on.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub lit: bool,
    pub pressed: bool,
    pub picked: bool,
    pub enabled: bool,
}

impl<'a> Ui<'a> {
    pub fn frames(&self) -> &'a Frames {
        &self.game.story().presentation.interface.frames
    }

    /// The state of the control that was added last.
    pub fn state(&self, lit: bool, picked: bool, enabled: bool) -> State {
        let pressed = self.controls.last().is_some_and(|control| self.view.pressed.as_ref() == Some(&control.command));
        State { lit, pressed: pressed && enabled, picked, enabled }
    }

    /// A frame whose art is missing is drawn as a plain box.
    pub fn nine_slice(&mut self, slice: &NineSlice, area: Area, opacity: f32) {
        if self.canvas.art_size(slice.art).is_none() {
            return self.canvas.fill(area.rounded(), self.theme.hovered.alpha(opacity));
        }
        let flags = if self.game.story().presentation.pixel_art { Quad::HARD_EDGED } else { 0 };
        let style = ArtStyle { color: Color::WHITE.alpha(opacity), flags, radius: 0.0 };
        self.canvas.nine_slice(slice, area, self.layout.unit, style);
    }

    /// In pixels: top, right, bottom and left.
    pub fn padding(&self, slice: &NineSlice) -> [f32; 4] {
        slice.padding.map(|side| side * self.layout.unit)
    }

    /// The padding that a [card](Self::card) needs for the theme's panel.
    pub fn card_padding(&self) -> [f32; 4] {
        self.frames().panel.map_or([0.0; 4], |panel| self.padding(&panel))
    }

    /// Draws the face for a state, and gives the colour to draw on it in. A state that the theme does not tell from the
    /// normal one shows in that colour.
    pub fn button_face(&mut self, faces: &ButtonFaces, area: Area, state: State) -> Color {
        let face = match state {
            State { enabled: false, .. } => faces.disabled,
            State { pressed: true, .. } => faces.pressed,
            State { picked: true, .. } => faces.picked,
            State { lit: true, .. } => faces.hover,
            _ => faces.normal,
        };
        let is_own = face != faces.normal;
        let strength = if state.enabled || is_own { 1.0 } else { DIMMED };
        if let Some(frame) = &face.frame {
            self.nine_slice(frame, area, strength);
        }
        if state.enabled && !is_own && (state.lit || state.picked) {
            return self.theme.accent;
        }
        face.text.map_or(self.theme.text, Color::rgb).alpha(strength)
    }
}

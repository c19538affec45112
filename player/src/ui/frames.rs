//! Draws the theme's panels and buttons.

use wayfare_format::{ArtId, ButtonFaces, Frames, NineSlice};

use super::needs::interface;
use super::widgets::{Look, Ui};
use super::{Command, Screen, Theme};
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
        &interface(self.game).frames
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

    /// A card that leaves this much room `[down, across]` around its content, grown to leave the theme's padding.
    pub fn card_around(&self, card: Area, [down, across]: [f32; 2]) -> Area {
        let [top, right, bottom, left] = self.card_padding();
        card.padded([down - top, across - right, down - bottom, across - left].map(|less| less.min(0.0)))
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

    /// Draws the face of a row or a card that holds more than a label: the theme's button if that has art, else `look`.
    /// Gives the colours to draw on it in.
    pub fn row_face(&mut self, cell: Area, look: Look, lit: bool, enabled: bool) -> Theme {
        let Some(faces) = self.frames().button.filter(|faces| faces.normal.frame.is_some()) else {
            self.plain_face(cell, look, lit, enabled);
            return self.theme;
        };
        let ink = self.button_face(&faces, self.inside(cell), self.state(lit, false, enabled));
        self.theme.in_ink(ink)
    }

    /// Has `draw` use other colours than the panel's.
    pub fn in_colors<T>(&mut self, theme: Theme, draw: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.theme, theme);
        let drawn = draw(self);
        self.theme = usual;
        drawn
    }

    /// Whether what is being added stands straight on the scene, and so needs a face to be seen.
    fn is_on_scene(&self) -> bool {
        self.layout.drawer.is_some() && self.view.screens.is_empty() && self.heading.is_none()
    }

    /// None for the cross of a menu, and for the keys of a question.
    pub fn tool_faces(&self) -> Option<ButtonFaces> {
        let is_a_tool = self.controls.last().is_none_or(|last| !matches!(last.command, Command::Back | Command::Keys));
        self.frames().tool.or(self.frames().button.filter(|_| self.is_on_scene())).filter(|_| is_a_tool)
    }

    /// Draws the face of the icon button that was added last, and gives the colour of its icon.
    pub fn tool_face(&mut self, cell: Area, lit: bool, picked: bool, enabled: bool) -> Color {
        let side = cell.w.min(cell.h);
        let square = Area::around(cell.centre(), side, side);
        if let Some(faces) = self.tool_faces() {
            return self.button_face(&faces, self.inside(square), self.state(lit, picked, enabled));
        }
        let look = if self.is_on_scene() { Look::Plain } else { Look::Bare };
        self.plain_face(square, if picked { Look::Primary } else { look }, lit, enabled)
    }

    /// The theme's icon for a control.
    pub fn tool_icon(&self, command: &Command) -> Option<ArtId> {
        let icons = &interface(self.game).tool_icons;
        match command {
            Command::Bag => icons.bag,
            Command::Open(Screen::Pause) => icons.menu,
            Command::Reveal => icons.reveal,
            Command::Open(Screen::Journal) => icons.journal,
            Command::Open(Screen::Map(_)) => icons.map,
            Command::TurnBag { forward: false } => icons.previous,
            Command::TurnBag { forward: true } => icons.next,
            Command::Skip => icons.skip,
            Command::Back => icons.close,
            _ => None,
        }
    }
}

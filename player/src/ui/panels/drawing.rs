//! Draws a panel's parts, and makes controls of its buttons.

use wayfare_engine::ShownButton;
use wayfare_format::text::RichText;
use wayfare_format::{ButtonFaces, PanelPart, PartAlign};

use super::arranging::{Placed, SLACK, frame_of, text_style};
use super::spacing::Spacing;
use crate::paint::{Area, ArtStyle, Color, Mirror, Quad};
use crate::ui::frames::State;
use crate::ui::widgets::{Look, Ui};
use crate::ui::{Command, Role};

/// How strongly a greyed button shows, unless it has art for that.
const GREYED: f32 = 0.45;
const AT_EASE: State = State { lit: false, pressed: false, picked: false, enabled: true };

pub(super) struct Drawing<'s> {
    /// Pixels to a room unit.
    pub unit: f32,
    /// Undoes the mirroring of the interface, for a panel that stays upright.
    pub flip: Mirror,
    pub room: Area,
    pub has_input: bool,
    pub is_modal: bool,
    pub spacing: &'s mut Spacing,
}

pub(super) fn has_face(def: &PanelPart) -> bool {
    let face = &def.face;
    face.opacity > 0.0 && (face.is_skin || face.background.is_some() || face.frame.is_some() || face.image.is_some())
}

impl Drawing<'_> {
    /// `corner` is the top left corner of the part's box, and `ink` the colour that suits what lies behind it.
    pub fn part(&mut self, ui: &mut Ui, placed: &Placed, corner: [f32; 2], ink: Color, in_button: bool) {
        let (part, unit, Area { x, y, w, h }) = (placed.part, self.unit, placed.area);
        let mut area = self.flip.area(Area::new(corner[0] + x * unit, corner[1] + y * unit, w * unit, h * unit));
        let mut state = AT_EASE;
        if let Some(button) = part.button {
            area = self
                .spacing
                .place(area, if ui.scrolling { Area { y: area.y, h: f32::MAX, ..self.room } } else { self.room });
            state = self.button(ui, button, area);
        }
        let ink = self.face(ui, part.def, area, state, ink);
        let upright = self.flip.area(area);
        let inside = self.flip.area(upright.padded(placed.padding.map(|side| side * unit)));
        if let Some(text) = &part.text {
            self.text(ui, text, part.def, inside, ink);
        }
        if part.button.is_none() && !in_button {
            let name = part.name.as_ref().filter(|_| part.parts.is_empty());
            self.tell(ui, part.text.as_ref().map(|rich| &rich.text).or(name), area);
        }
        let mut parts = |ui: &mut Ui, top: f32| {
            for inner in &placed.parts {
                self.part(ui, inner, [upright.x, top], ink, in_button || part.button.is_some());
            }
        };
        if placed.scrolls() {
            let bottom = placed.parts.iter().map(|it| it.area.y + it.extent().bottom()).fold(0.0, f32::max);
            ui.scrolled(inside, (bottom - placed.padding[0]) * unit, |ui, all| parts(ui, area.y + all.y - inside.y));
        } else {
            parts(ui, area.y);
        }
    }

    fn button(&self, ui: &mut Ui, button: ShownButton, area: Area) -> State {
        let label = button.def.name.map(|name| ui.game.filled(name, &[]));
        let label = label.as_deref().unwrap_or_else(|| button.id.rsplit('.').next().unwrap_or_default());
        let (command, role) = (Command::Press(button.id.into()), button.picked.map_or(Role::Button, Role::Toggle));
        let lit = ui.control(command, label, area, role, self.has_input && !button.greyed);
        // It looks greyed only by its own condition, and not whenever a sequence runs.
        ui.state(lit, button.picked == Some(true), !button.greyed)
    }

    /// Gives a screen reader a text, or the name of a picture. Those of a modal panel are announced as they change.
    fn tell(&self, ui: &mut Ui, words: Option<&String>, area: Area) {
        let Some(words) = words.filter(|words| !words.is_empty()) else { return };
        if self.is_modal && !ui.scrolling {
            return ui.announcements.push(words.clone());
        }
        ui.control(Command::Read(ui.controls.len()), words, area, Role::Text, false);
        // Only in a list does the focus rest on it. Elsewhere it must not take a tap.
        if let Some(control) = ui.controls.last_mut().filter(|control| !control.scrolls) {
            control.visible = None;
        }
    }

    /// Gives the colour to write on it in.
    fn face(&self, ui: &mut Ui, def: &PanelPart, area: Area, state: State, mut ink: Color) -> Color {
        let (face, frame) = (&def.face, frame_of(ui, def));
        if face.is_skin {
            ink = ui.theme.text;
        }
        let strength = if state.enabled { 1.0 } else { GREYED };
        let mut shows_state = false;
        match (frame, def.button) {
            (None, Some(_)) if face.is_skin => {
                let look = if state.picked { Look::Primary } else { Look::Plain };
                // The skin's face is drawn a little inside its cell.
                ink = ui.face(area.shrunk(-2.5 * ui.dp), look, state.lit, state.enabled);
                return def.lettering.color.map_or(ink, |color| Color::rgb(color).alpha(strength));
            }
            (None, None) if face.is_skin => {
                ui.card(area, (0.6 * def.lettering.size * self.unit).min(area.h / 2.0), face.opacity)
            }
            _ => {}
        }
        if let Some(color) = face.background.map(Color::rgb) {
            let shade = if state.pressed || state.picked { 0.25 } else { 0.12 * f32::from(state.lit) };
            ui.canvas.fill(area.rounded(), color.mix(color.opposite(), shade).alpha(face.opacity * strength));
            (ink, shows_state) = (ink.legible_on(color), true);
        }
        if let Some(frame) = frame {
            let (color, is_own) = self.frame(ui, &frame, area, state, face.opacity);
            (ink, shows_state) = (color.unwrap_or(ink), shows_state || is_own);
        }
        if let Some(image) = face.image {
            let own = state_index(state).and_then(|index| face.states[index]);
            let tint = match state {
                _ if own.is_some() => Color::WHITE,
                State { pressed: true, .. } | State { picked: true, .. } => Color::rgb([185; 3]),
                State { lit: true, .. } => Color::rgb([228; 3]),
                _ => Color::WHITE.alpha(strength),
            };
            let Area { x, y, w, h } = area.rounded();
            let style = art_style(ui, tint.alpha(face.opacity));
            ui.canvas.art(own.unwrap_or(image), [x, y, x + w, y + h], style, None);
            shows_state = true;
        }
        match def.lettering.color {
            _ if !shows_state && state.enabled && (state.lit || state.picked) => ui.theme.accent,
            // The texts in a greyed button are as faint as it is.
            Some(color) => Color([color[0], color[1], color[2], ink.0[3]]).alpha(strength),
            None => ink.alpha(strength),
        }
    }

    /// Gives the frame's colour for texts, and whether it tells this state from the normal one.
    fn frame(&self, ui: &mut Ui, faces: &ButtonFaces, area: Area, state: State, opacity: f32) -> (Option<Color>, bool) {
        let face = state_index(state)
            .map_or(faces.normal, |at| [faces.hover, faces.pressed, faces.picked, faces.disabled][at]);
        let is_own = face != faces.normal;
        let color = Color::WHITE.alpha(opacity * if state.enabled || is_own { 1.0 } else { GREYED });
        match face.frame {
            Some(slice) if ui.canvas.art_size(slice.art).is_some() => {
                let style = art_style(ui, color);
                ui.canvas.nine_slice(&slice, area, self.unit, style);
            }
            Some(_) => ui.canvas.fill(area.rounded(), ui.theme.hovered.times(color)),
            None => {}
        }
        (face.text.map(Color::rgb), is_own)
    }

    fn text(&self, ui: &mut Ui, text: &RichText, def: &PanelPart, area: Area, ink: Color) {
        let stands_on_art = def.button.is_some() || def.face.image.is_some();
        let align = def.align.unwrap_or(if stands_on_art { PartAlign::Centre } else { PartAlign::Start });
        let style = text_style(ui, def.lettering, self.unit).width(area.w + SLACK);
        let style = if align == PartAlign::Centre { style.centred() } else { style };
        let block = ui.canvas.typesetter.set_rich_within(text, style, area.h + SLACK, style.size() * 0.6);
        let across = match (align, ui.begins_opposite(&block)) {
            (PartAlign::Centre, _) => 0.5,
            (PartAlign::Start | PartAlign::Fill, false) | (PartAlign::End, true) => 0.0,
            (PartAlign::Start | PartAlign::Fill, true) | (PartAlign::End, false) => 1.0,
        };
        let Area { x, y, .. } = area.placed([block.w, block.h], [across, 0.5]);
        if def.lettering.is_outlined {
            ui.canvas.outlined_text(&block, [x, y], ink)
        } else {
            ui.canvas.text(&block, [x, y], ink)
        }
    }
}

/// Among hovered, pressed, picked and disabled.
fn state_index(state: State) -> Option<usize> {
    match state {
        State { enabled: false, .. } => Some(3),
        State { pressed: true, .. } => Some(1),
        State { picked: true, .. } => Some(2),
        State { lit: true, .. } => Some(0),
        _ => None,
    }
}

fn art_style(ui: &Ui, color: Color) -> ArtStyle {
    let flags = if ui.game.story().presentation.pixel_art { Quad::HARD_EDGED } else { 0 };
    ArtStyle { color, flags, radius: 0.0 }
}

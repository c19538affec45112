//! A line over its speaker: in a bubble, or as outlined text.

use std::sync::Arc;

use wayfare_engine::StyledLine;
use wayfare_format::{ArtId, SpeechStyle};

use super::{Reveal, clear_of, style_of};
use crate::paint::{Area, Block, Color};
use crate::ui::Stage;
use crate::ui::widgets::Ui;

const TAIL: f32 = 9.0;

pub(super) struct Bubble<'a> {
    said: &'a StyledLine<'a>,
    name: Option<Arc<Block>>,
    text: Arc<Block>,
    portrait: Option<ArtId>,
    /// The side of the portrait, and the gap after it.
    face: [f32; 2],
    /// Top, right, bottom and left.
    padding: [f32; 4],
    backed: bool,
    size: [f32; 2],
    waits_for_tap: bool,
}

impl<'a> Bubble<'a> {
    pub fn set(ui: &mut Ui, said: &'a StyledLine<'a>, reveal: &Reveal, bounds: Area) -> Self {
        let (dp, line, is_bubble) = (ui.dp, &said.line, style_of(said) == SpeechStyle::Bubble);
        let backed = is_bubble && ui.view.settings.subtitle_backing;
        let (gap, face, size) =
            if ui.is_cramped() { (8.0 * dp, 46.0 * dp, 16.0) } else { (11.0 * dp, 62.0 * dp, 19.0) };
        let (gap, size) = if is_bubble { (gap, size) } else { (2.0 * dp, size * 1.2) };
        let portrait = reveal.portrait.filter(|&art| is_bubble && ui.canvas.art_size(art).is_some());
        let face = if portrait.is_some() { [face, gap] } else { [0.0; 2] };
        let padding = match said.look.frame.map(|frame| ui.padding(&frame)).unwrap_or(ui.card_padding()) {
            framed if backed && framed != [0.0; 4] => framed.map(|side| side.max(0.8 * gap)),
            _ if portrait.is_some() => [gap, 1.6 * gap, gap, gap],
            _ => [gap, 1.3 * gap, gap, 1.3 * gap],
        };
        let (across, down) = (padding[1] + padding[3] + face[0] + face[1], padding[0] + padding[2]);

        let usual = ui.lettered(said.look.lettering, size, ui.layout.unit);
        let style = if backed || portrait.is_some() { usual } else { usual.bold().centred() };
        let (most, em) = (bounds.w - across - 0.4 * gap, ui.em(style));
        let mut width = (em * if said.is_narration { 32.0 } else { 21.0 }).min(most);
        let named = !line.name.is_empty() && (portrait.is_some() || line.anchor.is_none());
        let small =
            usual.sized(said.look.lettering.size.map_or(ui.reading(size * 0.73).size(), |_| usual.size() * 0.73));
        let name = named.then(|| ui.set(&line.name, small.bold().width(width).lines(1)));
        let [name_width, name_height] = name.as_ref().map_or([0.0; 2], |name| [name.w, name.h]);
        let room = bounds.h - down - name_height;
        let typesetter = &mut *ui.canvas.typesetter;
        if typesetter.set_rich(&said.rich, style.width(width)).h > room.min(4.0 * typesetter.line_height(style)) {
            width = (em * 40.0).min(most);
        }
        let text = typesetter.set_rich_within(&said.rich, style.width(width), room, 7.0 * dp);
        Self {
            said,
            size: [text.w.max(name_width) + across, (text.h + name_height).max(face[0]) + down],
            name,
            text: text.up_to(reveal.shown),
            portrait,
            face,
            padding,
            backed,
            waits_for_tap: ui.view.settings.wait_for_tap && line.foreground && reveal.is_whole(said),
        }
    }

    /// Gives the place that it takes.
    pub fn show(&self, ui: &mut Ui, stage: &Stage, bounds: Area, taken: &[Area]) -> Area {
        let head = self.said.line.anchor.map(|anchor| stage.screen_point(anchor));
        let place = clear_of(taken, self.wanted_place(ui, head, stage, bounds), bounds);
        if self.backed {
            self.backing(ui, place, head);
        }
        self.contents(ui, place.padded(self.padding));
        if self.waits_for_tap {
            let beside = if style_of(self.said) == SpeechStyle::Bubble { -9.0 } else { 9.0 };
            ui.tap_mark([place.right() + beside * ui.dp, place.bottom() - 3.0 * ui.dp]);
        }
        place
    }

    /// The art of its tail, its size, and how far it lies over the frame.
    fn own_tail(&self, ui: &Ui) -> Option<(ArtId, [f32; 2], f32)> {
        let (art, unit) = (self.said.look.tail.filter(|_| self.backed)?, ui.layout.unit);
        let overlap = self.said.look.frame.map_or(0.0, |frame| frame.border[2] * unit);
        Some((art, ui.canvas.art_size(art)?.map(|side| side * unit), overlap))
    }

    fn wanted_place(&self, ui: &Ui, head: Option<[f32; 2]>, stage: &Stage, bounds: Area) -> Area {
        let ([w, h], dp) = (self.size, ui.dp);
        let usual = if style_of(self.said) == SpeechStyle::Bubble { TAIL * dp } else { 0.0 };
        let tail = self.own_tail(ui).map_or(usual, |(_, size, overlap)| size[1] - overlap);
        let (above, aside) = (h + tail + 4.0 * dp, stage.area.h * 0.1);
        let [x, y] = match head {
            Some([x, y]) if y - above >= bounds.y - h * 0.15 => [x - w / 2.0, y - above],
            // With no room overhead it stands beside the speaker, not over their face.
            Some([x, y]) if x < bounds.centre()[0] => [x + aside, y - h / 2.0],
            Some([x, y]) => [x - aside - w, y - h / 2.0],
            None if self.said.look.at_top == Some(false) => {
                [bounds.centre()[0] - w / 2.0, bounds.bottom() - h - 6.0 * dp]
            }
            None => [bounds.centre()[0] - w / 2.0, bounds.y + 6.0 * dp],
        };
        Area::new(x, y, w, h).kept_in(bounds)
    }

    fn backing(&self, ui: &mut Ui, place: Area, head: Option<[f32; 2]>) {
        let dp = ui.dp;
        match &self.said.look.frame {
            Some(frame) => ui.nine_slice(frame, place, 1.0),
            None => ui.card(place, 14.0 * dp, 0.95),
        }
        let Some([x, _]) = head.filter(|&[x, y]| y > place.bottom() && x > place.x && x < place.right()) else {
            return;
        };
        let within = |reach: f32| x.max(place.x + reach).min(place.right() - reach).round();
        if let Some((art, [w, h], overlap)) = self.own_tail(ui) {
            let left = within(w / 2.0 + self.padding[1].max(self.padding[3])) - w / 2.0;
            ui.stretched(art, Area::new(left, place.bottom() - overlap, w, h), 0.0, Color::WHITE);
        } else if self.said.look.frame.is_none() && ui.card_padding() == [0.0; 4] {
            let (x, y, tail) = (within(24.0 * dp), place.bottom() - dp.round(), (TAIL * dp).round());
            ui.canvas.convex(&[[x - tail, y], [x + tail, y], [x, y + tail]], ui.theme.panel.alpha(0.95));
        }
    }

    fn contents(&self, ui: &mut Ui, mut inside: Area) {
        let (theme, dp, said, [face, gap]) = (ui.theme, ui.dp, self.said, self.face);
        if self.portrait.is_some() {
            // The wider padding at the end belongs to the text's column.
            inside.w += (self.padding[1] - self.padding[3]).max(0.0);
            let frame = inside.cut_left(face + gap).cut_left(face).cut_top(face).rounded();
            let is_framed = self.backed && said.look.frame.is_some();
            if !is_framed {
                ui.canvas.rounded(frame, 9.0 * dp, theme.hovered);
            }
            ui.picture(self.portrait, frame, 9.0 * dp, Color::WHITE);
            if !is_framed {
                ui.canvas.border(frame, 9.0 * dp, dp, Color::rgb(said.line.color).alpha(0.7));
            }
        }
        inside = inside.inset(0.0, (inside.h - self.text.h - self.name.as_ref().map_or(0.0, |name| name.h)) / 2.0);
        let ink = said.look.lettering.color.map(Color::rgb);
        let ink = ink.filter(|_| self.backed || said.is_narration && said.look.style == SpeechStyle::Overhead);
        let ground = if self.backed { ink.map_or(theme.panel, Color::opposite) } else { Color::BLACK };
        let own = Color::rgb(said.line.color).legible_on(ground);
        let body =
            ink.unwrap_or(if self.backed && (self.name.is_some() || said.is_narration) { theme.text } else { own });
        for (block, color) in self.name.iter().map(|name| (name, own)).chain([(&self.text, body)]) {
            let row = inside.cut_top(block.h);
            let x = match style_of(said) {
                SpeechStyle::Overhead => row.centre()[0] - block.w / 2.0,
                _ if ui.begins_opposite(&self.text) => row.right() - block.w,
                _ => row.x,
            };
            if self.backed {
                ui.canvas.text(block, [x, row.y], color)
            } else {
                ui.canvas.outlined_text(block, [x, row.y], color)
            }
        }
    }
}

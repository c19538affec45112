//! Lines, choices and toasts.

use std::sync::Arc;

use wayfare_engine::Line;

use super::widgets::{Align, Look, ROW, Ui};
use super::{Command, Role, Stage};
use crate::paint::{Area, Block, Color, Icon};

/// Shows each line over its speaker, inside `bounds` and clear of the lines before it.
pub(super) fn lines(ui: &mut Ui, stage: &Stage, bounds: Area) {
    let mut spoken = ui.game.speech();
    spoken.sort_by_key(|line| (!line.foreground, line.started));
    let mut taken = Vec::new();
    for said in &spoken {
        let head = said.anchor.map(|anchor| stage.screen_point(anchor));
        let bubble = Bubble::set(ui, said, bounds);
        let place = placed(bubble.size, head, stage, bounds, &taken, ui.dp);
        bubble.draw(ui, said, place, head);
        taken.push(place.shrunk(-3.0 * ui.dp));
        ui.announcements.push(if said.name.is_empty() {
            said.text.clone()
        } else {
            format!("{}: {}", said.name, said.text)
        });
    }
}

const TAIL: f32 = 9.0;

struct Bubble {
    name: Option<Arc<Block>>,
    text: Arc<Block>,
    /// The side of the portrait, or 0.
    face: f32,
    padding: f32,
    size: [f32; 2],
}

impl Bubble {
    fn set(ui: &mut Ui, line: &Line, bounds: Area) -> Self {
        let dp = ui.dp;
        let small = ui.layout.scene.h < 420.0 * dp;
        let (padding, face, size) = if small { (8.0 * dp, 46.0 * dp, 16.0) } else { (11.0 * dp, 62.0 * dp, 19.0) };
        let portrait = line.portrait.is_some_and(|art| ui.canvas.art_size(art).is_some());
        let (face, beside) = if portrait { (face, face + padding) } else { (0.0, 0.0) };
        let style = ui.reading(size);
        let style = if ui.view.settings.subtitle_backing || portrait { style } else { style.bold().centred() };
        let most = bounds.w - beside - 3.0 * padding;
        let mut width = (style.size() * 21.0).min(most);
        let named = !line.name.is_empty() && (portrait || line.anchor.is_none());
        let name = named.then(|| ui.set(&line.name, ui.reading(size * 0.73).bold().width(width).lines(1)));
        let [name_width, name_height] = name.as_ref().map_or([0.0; 2], |name| [name.w, name.h]);
        let room = bounds.h - 2.0 * padding - name_height;
        if ui.set(&line.text, style.width(width)).h > room.min(4.0 * style.line_height()) {
            width = (style.size() * 40.0).min(most);
        }
        let text = ui.canvas.typesetter.set_within(&line.text, style.width(width), room, 7.0 * dp);
        let size = [beside + text.w.max(name_width) + 2.6 * padding, (text.h + name_height).max(face) + 2.0 * padding];
        Self { name, text, face, padding, size }
    }

    fn draw(&self, ui: &mut Ui, line: &Line, place: Area, head: Option<[f32; 2]>) {
        let (theme, dp, settings) = (ui.theme, ui.dp, &ui.view.settings);
        let backed = settings.subtitle_backing;
        if backed {
            ui.card(place, 14.0 * dp, 0.95);
            if let Some([x, _]) = head.filter(|&[x, y]| y > place.bottom() && x > place.x && x < place.right()) {
                let x = x.max(place.x + 24.0 * dp).min(place.right() - 24.0 * dp).round();
                let (y, tail) = (place.bottom() - dp.round(), (TAIL * dp).round());
                ui.canvas.convex(&[[x - tail, y], [x + tail, y], [x, y + tail]], theme.panel.alpha(0.95));
            }
        }
        let mut inside = place.inset(self.padding * if self.face > 0.0 { 1.0 } else { 1.3 }, self.padding);
        if self.face > 0.0 {
            let frame = inside.cut_left(self.face + self.padding).cut_left(self.face).cut_top(self.face).rounded();
            ui.canvas.rounded(frame, 9.0 * dp, theme.hovered);
            ui.picture(line.portrait, frame, 9.0 * dp, Color::WHITE);
            ui.canvas.border(frame, 9.0 * dp, dp, Color::rgb(line.color).alpha(0.7));
        }
        inside = inside.inset(0.0, (inside.h - self.text.h - self.name.as_ref().map_or(0.0, |name| name.h)) / 2.0);
        let own = Color::rgb(line.color).legible_on(if backed { theme.panel } else { Color::BLACK });
        let body = if backed && self.name.is_some() { theme.text } else { own };
        for (block, color) in self.name.iter().map(|name| (name, own)).chain([(&self.text, body)]) {
            let row = inside.cut_top(block.h);
            let at = [if ui.begins_opposite(&self.text) { row.right() - block.w } else { row.x }, row.y];
            if backed { ui.canvas.text(block, at, color) } else { ui.canvas.outlined_text(block, at, color) }
        }
        if settings.wait_for_tap && line.foreground {
            let corner = [place.right() - 9.0 * dp, place.bottom() - 3.0 * dp];
            ui.canvas.disc(corner, 9.0 * dp, theme.accent);
            ui.canvas.icon(Icon::Right, corner, 13.0 * dp, theme.on_accent);
        }
    }
}

fn placed([w, h]: [f32; 2], head: Option<[f32; 2]>, stage: &Stage, bounds: Area, taken: &[Area], dp: f32) -> Area {
    let (above, aside) = (h + (TAIL + 4.0) * dp, stage.area.h * 0.1);
    let [x, y] = match head {
        Some([x, y]) if y - above >= bounds.y - h * 0.15 => [x - w / 2.0, y - above],
        // With no room overhead it stands beside the speaker, not over their face.
        Some([x, y]) if x < bounds.centre()[0] => [x + aside, y - h / 2.0],
        Some([x, y]) => [x - aside - w, y - h / 2.0],
        None => [bounds.centre()[0] - w / 2.0, bounds.y + 6.0 * dp],
    };
    let wanted = Area::new(x, y, w, h).kept_in(bounds);
    let elsewhere =
        taken.iter().flat_map(|other| [other.y - h, other.bottom()]).map(|y| Area { y, ..wanted }.kept_in(bounds));
    let clear = |place: &Area| taken.iter().all(|other| other.shrunk(1.0).overlap(*place).is_none());
    [wanted].into_iter().chain(elsewhere).find(clear).unwrap_or(wanted).rounded()
}

pub(super) fn skip_button(ui: &mut Ui, stage: &Stage) {
    let (text, dp) = (ui.word("skip"), ui.dp);
    let block = ui.set(text, ui.lettering(14.0).bold().width(stage.area.w / 2.0).lines(1));
    let w = block.w + 64.0 * dp;
    let cell = Area::new(stage.area.right() - w - 6.0 * dp, stage.area.bottom() - ROW * dp, w, ROW * dp);
    ui.first_reachable = ui.controls.len();
    let lit = ui.control(Command::Skip, text, cell, Role::Button, true);
    let mut pill = cell.inset(4.0 * dp, 8.0 * dp);
    ui.card(pill, pill.h / 2.0, 0.85);
    let color = if lit { ui.theme.accent } else { ui.theme.text };
    ui.canvas.icon(Icon::Skip, pill.cut_right(40.0 * dp).centre(), 18.0 * dp, color);
    ui.place(&block, pill, Align::End, color);
}

/// Gives the top of the panel.
pub(super) fn choices(ui: &mut Ui, options: &[String]) -> f32 {
    let (dp, room) = (ui.dp, ui.layout.talk);
    let (padding, number_width) = (7.0 * dp, 38.0 * dp);
    let style = ui.reading(if ui.layout.scene.h < 420.0 * dp { 15.0 } else { 17.0 });
    let columns = if options.len() > 2 && room.w > style.size() * 36.0 { 2 } else { 1 };
    let width = (room.w - 2.0 * padding) / columns as f32;
    let blocks: Vec<_> =
        options.iter().map(|text| ui.set(text, style.width(width - number_width - 14.0 * dp))).collect();
    let height_of = |row: &[Arc<Block>]| row.iter().map(|block| block.h + 10.0 * dp).fold(48.0 * dp, f32::max).ceil();
    let height: f32 = blocks.chunks(columns).map(height_of).sum();
    let panel = { room }.cut_bottom((height + 2.0 * padding).min(room.h * 0.74));
    ui.card(panel, 14.0 * dp, 0.96);
    ui.first_reachable = ui.controls.len();
    ui.likely = Some(Command::Choose(0));
    ui.control(Command::Panel, "", panel, Role::Panel, false);
    ui.scrolled(panel.shrunk(padding), height, |ui, mut list| {
        for (row, blocks) in blocks.chunks(columns).enumerate() {
            let mut cells = list.cut_top(height_of(blocks));
            for (column, block) in blocks.iter().enumerate() {
                let (option, mut cell) = (row * columns + column, cells.cut_left(width));
                let lit = ui.control(Command::Choose(option), &block.text, cell, Role::Button, true);
                let color = ui.face(cell, Look::Bare, lit, true);
                let number =
                    if ui.begins_opposite(block) { cell.cut_right(number_width) } else { cell.cut_left(number_width) };
                ui.label(&(option + 1).to_string(), ui.lettering(13.0).bold(), number, Align::Centre, ui.theme.accent);
                ui.place(block, cell, Align::Start, color);
            }
        }
    });
    panel.y
}

/// Stacks the toasts down from the top of `bounds`, and takes their place out of it. Together they take at most half.
pub(super) fn toasts(ui: &mut Ui, bounds: &mut Area) {
    let (view, dp) = (ui.view, ui.dp);
    let each = bounds.h * 0.5 / view.shown_toasts().count().max(1) as f32 - 22.0 * dp;
    for toast in view.shown_toasts() {
        let icon = if toast.icon.is_some() { 28.0 * dp } else { 0.0 };
        let style = ui.reading(15.0);
        let style = style.width((bounds.w - icon - 36.0 * dp).min(style.size() * 46.0));
        let block = ui.canvas.typesetter.set_within(&toast.text, style, each, 9.0 * dp);
        let row = bounds.cut_top(block.h + 22.0 * dp);
        let w = block.w + icon + 32.0 * dp;
        let card = Area::new(row.centre()[0] - w / 2.0, row.y, w, block.h + 16.0 * dp);
        ui.card(card, (card.h / 2.0).min(18.0 * dp), 0.95);
        let mut inside = card.inset(16.0 * dp, 0.0);
        if let Some(shape) = toast.icon {
            let color = if toast.is_warning() { ui.theme.warning } else { ui.theme.accent };
            ui.canvas.icon(shape, inside.cut_left(icon).moved(-5.0 * dp, 0.0).centre(), 19.0 * dp, color);
        }
        ui.place(&block, inside, Align::Centre, ui.theme.text);
        ui.announcements.push(toast.text.clone());
    }
}

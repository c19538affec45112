//! The options that the player chooses among.

use std::sync::Arc;

use wayfare_format::text::RichText;
use wayfare_format::{Lettering, SpeechStyle};

use super::portrait_box::{MEASURE, above_the_scene, clear_of_buttons, face_size};
use crate::paint::{Area, Block, Color, TextStyle};
use crate::ui::widgets::{Align, Look, Ui};
use crate::ui::{Command, Role, Stage};

/// The most of the room for lines that the options cover. More of them scroll.
const MOST_SHARE: f32 = 0.74;

/// Gives the place that they take. `bounds` is where lines show.
pub(in crate::ui) fn choices(ui: &mut Ui, stage: &Stage, bounds: Area) -> Area {
    let (options, words) = (ui.game.rich_choices(), &ui.game.story().words);
    let lettering = Lettering { color: None, ..words.look.lettering };
    ui.first_reachable = ui.controls.len();
    ui.likely = Some(Command::Choose(0));
    if words.lists_choices || ui.layout.panel.is_some() {
        let style = ui.lettered(lettering, if ui.is_cramped() { 16.0 } else { 19.0 }, ui.layout.unit);
        let has_box =
            words.look.style == SpeechStyle::Portrait && ui.layout.drawer.is_some() && ui.layout.panel.is_none();
        if has_box { boxed(ui, stage, &options, style, bounds) } else { list(ui, &options, style) }
    } else {
        let style = ui.lettered(lettering, if ui.is_cramped() { 15.0 } else { 17.0 }, ui.layout.unit);
        panel(ui, &options, style)
    }
}

/// Numbered, on a card or on the frame of the game's speech.
fn panel(ui: &mut Ui, options: &[RichText], style: TextStyle) -> Area {
    let (dp, room, look) = (ui.dp, ui.layout.talk, ui.game.story().words.look);
    let own_padding = look.frame.map_or(ui.card_padding(), |frame| ui.padding(&frame));
    let padding = if own_padding == [0.0; 4] { [7.0 * dp; 4] } else { own_padding };
    let (number_width, ink) = (38.0 * dp, look.lettering.color.filter(|_| look.frame.is_some()).map(Color::rgb));
    // A pixel font's letters may be of any width, so its options are measured.
    let (half, typesetter) = (room.padded(padding).w / 2.0 - number_width - 14.0 * dp, &mut *ui.canvas.typesetter);
    let would_wrap = typesetter.is_pixel(style) && options.iter().any(|text| typesetter.set_rich(text, style).w > half);
    let columns = if options.len() > 2 && room.w > ui.em(style) * 36.0 && !would_wrap { 2 } else { 1 };
    let width = room.padded(padding).w / columns as f32;
    let style = style.width(width - number_width - 14.0 * dp);
    let blocks: Vec<_> = options.iter().map(|text| ui.canvas.typesetter.set_rich(text, style)).collect();
    let height_of = |row: &[Arc<Block>]| row.iter().map(|block| block.h + 10.0 * dp).fold(48.0 * dp, f32::max).ceil();
    let height: f32 = blocks.chunks(columns).map(height_of).sum();
    let panel = { room }.cut_bottom((height + padding[0] + padding[2]).min(room.h * MOST_SHARE));
    match &look.frame {
        Some(frame) => ui.nine_slice(frame, panel, 1.0),
        None => ui.card(panel, 14.0 * dp, 0.96),
    }
    ui.control(Command::Panel, "", panel, Role::Panel, false);
    ui.scrolled(panel.padded(padding), height, |ui, mut list| {
        for (row, blocks) in blocks.chunks(columns).enumerate() {
            let mut cells = list.cut_top(height_of(blocks));
            for (column, block) in blocks.iter().enumerate() {
                let (option, mut cell) = (row * columns + column, cells.cut_left(width));
                let lit = ui.control(Command::Choose(option), &block.text, cell, Role::Button, true);
                let color = ink.unwrap_or_else(|| ui.face(cell, Look::Bare, lit, true));
                if ink.is_some() && lit {
                    ui.canvas.rounded(cell.shrunk(2.5 * dp), 8.0 * dp, color.alpha(0.14));
                }
                let accent = ink.map_or(ui.theme.accent, |ink| ui.theme.accent.legible_on(ink.opposite()));
                let number =
                    if ui.begins_opposite(block) { cell.cut_right(number_width) } else { cell.cut_left(number_width) };
                ui.label(&(option + 1).to_string(), ui.lettering(13.0).bold(), number, Align::Centre, accent);
                ui.place(block, cell, Align::Start, color);
            }
        }
    });
    panel
}

/// Plain rows where the verbs were. Those that do not fit there reach up over the scene, but never out of a classic panel.
fn list(ui: &mut Ui, options: &[RichText], style: TextStyle) -> Area {
    let (room, theme, margin) = (ui.layout.talk, ui.theme.on_ground(), 4.0 * ui.dp);
    let rows = Rows::set(ui, options, style, room.shrunk(margin));
    let mut panel = room;
    if ui.layout.panel.is_none() {
        let under_scene = room.bottom() - ui.layout.scene.bottom();
        panel = panel.cut_bottom((rows.height() + 2.0 * margin).min(room.h * MOST_SHARE).max(under_scene));
        let scene = ui.layout.scene;
        if let Some(covered) = (Area { y: panel.y, ..scene }).overlap(scene) {
            ui.canvas.fill(covered.rounded(), theme.ground.alpha(0.88));
        }
    }
    ui.control(Command::Panel, "", panel, Role::Panel, false);
    ui.in_colors(theme, |ui| rows.show(ui, panel.shrunk(margin), theme.ground));
    panel
}

/// Plain rows in the box that lines have, beside the hero's portrait.
fn boxed(ui: &mut Ui, stage: &Stage, options: &[RichText], style: TextStyle, bounds: Area) -> Area {
    let (look, gap) = (ui.game.story().words.look, if ui.is_cramped() { 9.0 } else { 14.0 } * ui.dp);
    let own_padding = look.frame.map_or(ui.card_padding(), |frame| ui.padding(&frame));
    let padding @ [top, right, bottom, left] = if own_padding == [0.0; 4] { [gap; 4] } else { own_padding };
    let portrait = ui.game.heroes().into_iter().find(|hero| hero.active).and_then(|hero| hero.portrait);
    let face = face_size(ui, portrait, bounds);
    let [beside, least] = face.map_or([0.0; 2], |[w, h]| [w + gap / 2.0, h]);
    let width = (ui.em(style) * MEASURE + beside + left + right).min(bounds.w);
    let room = Area::new(0.0, 0.0, width - beside, bounds.h * MOST_SHARE).padded(padding);
    let rows = Rows::set(ui, options, style, room);
    let size = [width, rows.height().min(room.h).max(least) + top + bottom];
    let hides_hero = stage.screen_point(ui.game.position())[1] > bounds.bottom() - size[1];
    let wanted = bounds.placed(size, [0.5, if look.at_top.unwrap_or(hides_hero) { 0.0 } else { 1.0 }]);
    let place =
        above_the_scene(ui, look.at_top, size, bounds).unwrap_or_else(|| clear_of_buttons(ui, &[], wanted, bounds));
    match &look.frame {
        Some(frame) => ui.nine_slice(frame, place, 1.0),
        None => ui.card(place, 14.0 * ui.dp, 0.96),
    }
    ui.control(Command::Panel, "", place, Role::Panel, false);
    let mut inside = place.padded(padding);
    if let Some([w, h]) = face {
        let mut side = match look.portrait_at_end {
            true => inside.cut_right(beside).cut_right(w),
            false => inside.cut_left(beside).cut_left(w),
        };
        ui.picture(portrait, side.cut_top(h).rounded(), 0.0, Color::WHITE);
    }
    let theme = look.lettering.color.map_or(ui.theme, |ink| ui.theme.in_ink(Color::rgb(ink)));
    ui.in_colors(theme, |ui| rows.show(ui, inside, theme.panel));
    place
}

/// The options of a list, each with the height of its row.
struct Rows {
    rows: Vec<(Arc<Block>, f32)>,
    line: f32,
    indent: f32,
}

impl Rows {
    fn set(ui: &mut Ui, options: &[RichText], style: TextStyle, room: Area) -> Self {
        let (dp, line, indent) = (ui.dp, ui.canvas.typesetter.line_height(style), (ui.em(style) * 1.3).round());
        // A finger needs more than a line's height.
        let (least, leading) = if ui.is_cramped() { (36.0 * dp, 4.0 * dp) } else { (0.0, (line * 0.12).round()) };
        // Rows move closer together before they have to scroll.
        let share = (room.h / options.len().max(1) as f32).floor();
        let least = least.min(share.max(28.0 * ui.view.density));
        let row = |text| {
            let block = ui.canvas.typesetter.set_rich(text, style.width(room.w - indent));
            let height = (block.h + leading).max(least).ceil();
            (block, height)
        };
        Self { rows: options.iter().map(row).collect(), line, indent }
    }

    fn height(&self) -> f32 {
        self.rows.iter().map(|(_, height)| height).sum()
    }

    /// In the hero's colour, made legible on what is `behind` them.
    fn show(&self, ui: &mut Ui, area: Area, behind: Color) {
        let (story, theme, line, indent) = (ui.game.story(), ui.theme, self.line, self.indent);
        let hero = story.characters.iter().find(|character| story[character.id] == *ui.game.hero());
        let own = hero.map_or(theme.text, |hero| Color::rgb(hero.color));
        let usual = own.mix(behind, 0.22).legible_on(behind);
        let is_like_accent = own.0.iter().zip(theme.accent.0).all(|(own, accent)| own.abs_diff(accent) < 100);
        let pointed_at = if is_like_accent { behind.opposite() } else { theme.accent };
        ui.scrolled(area, self.height(), |ui, mut list| {
            for (option, (block, height)) in self.rows.iter().enumerate() {
                let mut row = list.cut_top(*height);
                let lit = ui.control(Command::Choose(option), &block.text, row, Role::Button, true);
                let color = if lit { pointed_at } else { usual };
                let before = if ui.begins_opposite(block) { row.cut_right(indent) } else { row.cut_left(indent) };
                let dot = if block.scale > 0 { 2.0 * f32::from(block.scale) } else { (line / 5.0).round() };
                let centre = [before.centre()[0], row.centre()[1] - (block.h - line) / 2.0];
                ui.canvas.rounded(Area::around(centre, dot, dot), if block.scale > 0 { 0.0 } else { dot / 2.0 }, color);
                ui.place(block, row, Align::Start, color);
            }
        });
    }
}

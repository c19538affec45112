//! The options that the player chooses among.

use std::sync::Arc;

use wayfare_format::Lettering;
use wayfare_format::text::RichText;

use crate::paint::{Area, Block, Color, TextStyle};
use crate::ui::widgets::{Align, Look, Ui};
use crate::ui::{Command, Role};

/// Gives the top of the place that they take.
pub(in crate::ui) fn choices(ui: &mut Ui) -> f32 {
    let (options, words) = (ui.game.rich_choices(), &ui.game.story().words);
    let lettering = Lettering { color: None, ..words.look.lettering };
    ui.first_reachable = ui.controls.len();
    ui.likely = Some(Command::Choose(0));
    if words.lists_choices || ui.layout.panel.is_some() {
        let style = ui.lettered(lettering, if ui.is_cramped() { 16.0 } else { 19.0 }, ui.layout.unit);
        list(ui, &options, style)
    } else {
        let style = ui.lettered(lettering, if ui.is_cramped() { 15.0 } else { 17.0 }, ui.layout.unit);
        panel(ui, &options, style)
    }
}

/// Numbered, on a card or on the frame of the game's speech.
fn panel(ui: &mut Ui, options: &[RichText], style: TextStyle) -> f32 {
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
    let panel = { room }.cut_bottom((height + padding[0] + padding[2]).min(room.h * 0.74));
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
    panel.y
}

/// Plain rows where the verbs were. Those that do not fit there reach up over the scene, but never out of a classic panel.
fn list(ui: &mut Ui, options: &[RichText], style: TextStyle) -> f32 {
    let (dp, room, theme) = (ui.dp, ui.layout.talk, ui.theme);
    let (margin, line) = (4.0 * dp, ui.canvas.typesetter.line_height(style));
    let (indent, side) = ((ui.em(style) * 1.3).round(), 4.0 * dp);
    let style = style.width(room.w - indent - 2.0 * side);
    let blocks: Vec<_> = options.iter().map(|text| ui.canvas.typesetter.set_rich(text, style)).collect();
    // A finger needs more than a line's height.
    let (least, leading) = if ui.is_cramped() { (36.0 * dp, 4.0 * dp) } else { (0.0, (line * 0.12).round()) };
    // Rows move closer together before they have to scroll.
    let share = ((room.h - 2.0 * margin) / blocks.len().max(1) as f32).floor();
    let least = least.min(share.max(28.0 * ui.view.density));
    let height_of = |block: &Arc<Block>| (block.h + leading).max(least).ceil();
    let height: f32 = blocks.iter().map(height_of).sum();
    let mut panel = room;
    if ui.layout.panel.is_none() {
        let under_scene = room.bottom() - ui.layout.scene.bottom();
        panel = panel.cut_bottom((height + 2.0 * margin).min(room.h * 0.74).max(under_scene));
        let scene = ui.layout.scene;
        if let Some(covered) = (Area { y: panel.y, ..scene }).overlap(scene) {
            ui.canvas.fill(covered.rounded(), theme.ground.alpha(0.88));
        }
    }
    ui.control(Command::Panel, "", panel, Role::Panel, false);
    let story = ui.game.story();
    let hero = story.characters.iter().find(|character| story[character.id] == *ui.game.hero());
    let own = hero.map_or(theme.text, |hero| Color::rgb(hero.color));
    let usual = own.mix(theme.ground, 0.22).legible_on(theme.ground);
    let is_like_accent = own.0.iter().zip(theme.accent.0).all(|(own, accent)| own.abs_diff(accent) < 100);
    let pointed_at = if is_like_accent { theme.ground.opposite() } else { theme.accent };
    ui.scrolled(panel.inset(side, margin), height, |ui, mut rows| {
        for (option, block) in blocks.iter().enumerate() {
            let mut row = rows.cut_top(height_of(block));
            let lit = ui.control(Command::Choose(option), &block.text, row, Role::Button, true);
            let color = if lit { pointed_at } else { usual };
            let before = if ui.begins_opposite(block) { row.cut_right(indent) } else { row.cut_left(indent) };
            let dot = if block.scale > 0 { 2.0 * f32::from(block.scale) } else { (line / 5.0).round() };
            let centre = [before.centre()[0], row.centre()[1] - (block.h - line) / 2.0];
            ui.canvas.rounded(Area::around(centre, dot, dot), if block.scale > 0 { 0.0 } else { dot / 2.0 }, color);
            ui.place(block, row, Align::Start, color);
        }
    });
    panel.y
}

//! A question that is answered by typing: its prompt, its field, and keys for those who have no keyboard.

use wayfare_engine::Question;

use super::widgets::{Align, Look, RADIUS, ROW, Ui};
use super::{Command, Role};
use crate::paint::{Area, Icon};
use crate::platform::ON_A_PHONE;

const DIGIT_PAD: &str = "123 456 789";

/// Gives the part of `clear` that the panel leaves.
pub(super) fn show(ui: &mut Ui, question: &Question, mut clear: Area) -> Area {
    let (dp, layout, answer) = (ui.dp, ui.layout, &ui.view.answer);
    // The classic panel alone is too low for the keys.
    let room =
        Area::bounding(layout.panel.map(|_| layout.scene).into_iter().chain([layout.talk])).unwrap_or(layout.talk);
    let padding = ui.card_padding().into_iter().fold(10.0 * dp, f32::max);
    let rows = if answer.keys_shown { key_rows(ui, question) } else { Vec::new() };
    let width = (if question.number { 400.0 } else { 620.0 } * dp).min(room.w);
    let text_width = width - 2.0 * padding - 12.0 * dp;
    let style = ui.reading(if ui.layout.scene.h < 420.0 * dp { 15.0 } else { 18.0 }).width(text_width);
    let prompt = if question.prompt.trim().is_empty() { ui.word("answer") } else { &question.prompt };
    let prompt = ui.canvas.typesetter.set_within(prompt, style, room.h * 0.25, 9.0 * dp);
    let refusal = answer.refused.then(|| ui.set(ui.word("answerRefused"), ui.lettering(14.0).width(text_width)));
    let fixed = 2.0 * padding + prompt.h + 8.0 * dp + ROW * dp + refusal.as_ref().map_or(0.0, |it| it.h + 4.0 * dp);
    let key_height = ((room.h - fixed) / rows.len().max(1) as f32).clamp(0.0, 48.0 * dp).floor();
    let height = fixed + key_height * rows.len() as f32;

    // A phone's own keyboard covers the bottom of the screen.
    let at_top = ON_A_PHONE && !answer.keys_shown;
    let panel =
        Area::new(room.centre()[0] - width / 2.0, if at_top { room.y } else { room.bottom() - height }, width, height);
    ui.card(panel, 14.0 * dp, 0.97);
    ui.first_reachable = ui.controls.len();
    ui.control(Command::Panel, "", panel, Role::Panel, false);
    let mut rest = panel.shrunk(padding);
    ui.place(&prompt, rest.cut_top(prompt.h + 8.0 * dp).inset(6.0 * dp, 0.0), Align::Start, ui.theme.text);
    ui.announcements.push(prompt.text.clone());
    if let Some(refusal) = &refusal {
        ui.place(refusal, rest.cut_top(refusal.h + 4.0 * dp).inset(6.0 * dp, 0.0), Align::Start, ui.theme.warning);
        ui.announcements.push(refusal.text.clone());
    }

    let first_key = rows.first().and_then(|row| row.first()).filter(|_| !ui.view.screen_reader);
    ui.likely = Some(first_key.map_or(Command::Field, |(command, _)| command.clone()));
    let mut row = rest.cut_top(ROW * dp);
    let (submit, toggle) = (row.cut_right(84.0 * dp), row.cut_right(ROW * dp));
    field(ui, question, &prompt.text, row);
    let keys = Role::Toggle(answer.keys_shown);
    ui.icon_button(Command::Keys, ui.word("showKeys"), Icon::Keyboard, toggle, keys, true);
    ui.button(Command::Submit, ui.word("submit"), submit, Look::Primary, true);
    let span = |row: &[(Command, f32)]| row.iter().map(|(_, width)| width).sum::<f32>();
    let unit = rest.w / rows.iter().map(|row| span(row)).fold(1.0, f32::max);
    for row in &rows {
        let mut cells = Area::around(rest.cut_top(key_height).centre(), span(row) * unit, key_height);
        for (command, width) in row {
            key(ui, command, cells.cut_left(width * unit));
        }
    }

    if at_top {
        clear.cut_top((panel.bottom() - clear.y).clamp(0.0, clear.h * 0.7));
    } else {
        clear.h = clear.h.min((panel.y - clear.y - 4.0 * dp).max(clear.h * 0.3));
    }
    clear
}

/// The on-screen keys, each with its width in keys. Digits keep their order in a mirrored interface, and a row of letters
/// runs the way that it reads.
fn key_rows(ui: &mut Ui, question: &Question) -> Vec<Vec<(Command, f32)>> {
    let (letters, last) = match question.number {
        true => (DIGIT_PAD, vec![(Command::Letter('-'), 1.0), (Command::Letter('0'), 1.0), (Command::Erase, 1.0)]),
        false => (
            ui.word(if ui.view.answer.shifted { "shiftedKeys" } else { "keys" }),
            vec![(Command::Shift, 2.0), (Command::Letter(' '), 6.0), (Command::Erase, 2.0)],
        ),
    };
    let (mut rows, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for row in letters.split_whitespace() {
        let keys = row.chars().filter(|&letter| seen.insert(letter)).map(|letter| (Command::Letter(letter), 1.0));
        let from_the_right = row.contains(char::is_alphabetic) && ui.set(row, ui.lettering(17.0)).right_to_left;
        rows.push((keys.collect::<Vec<_>>(), from_the_right));
    }
    rows.push((last, false));
    let laid_out = |(mut keys, from_the_right): (Vec<_>, bool)| {
        if from_the_right != ui.canvas.mirror.is_on() {
            keys.reverse();
        }
        keys
    };
    rows.into_iter().map(laid_out).collect()
}

fn key(ui: &mut Ui, command: &Command, cell: Area) {
    let shifted = ui.view.answer.shifted;
    let (label, icon, role) = match command {
        Command::Shift => (ui.word("shift").to_owned(), Some(Icon::Up), Role::Toggle(shifted)),
        Command::Letter(' ') => (ui.word("space").to_owned(), None, Role::Button),
        Command::Letter(letter) => (letter.to_string(), None, Role::Button),
        _ => (ui.word("erase").to_owned(), Some(Icon::Erase), Role::Button),
    };
    let look = if role == Role::Toggle(true) { Look::Primary } else { Look::Plain };
    let lit = ui.control(command.clone(), &label, cell, role, true);
    let color = ui.face(cell, look, lit, true);
    match icon {
        Some(icon) => ui.canvas.icon(icon, cell.centre(), 22.0 * ui.dp, color),
        None => ui.label(&label, ui.lettering(17.0), cell.shrunk(3.0 * ui.dp), Align::Centre, color),
    }
}

/// What is typed, with what an input method is composing underlined after it. The caret stands still, so that a waiting
/// question draws no frames.
fn field(ui: &mut Ui, question: &Question, label: &str, cell: Area) {
    let (theme, dp, answer) = (ui.theme, ui.dp, &ui.view.answer);
    let well = cell.shrunk(2.5 * dp);
    let is_like_the_panel = theme.ground.opposite() == theme.panel.opposite();
    let paper = if is_like_the_panel { theme.ground } else { theme.panel.mix(theme.text.opposite(), 0.7) };
    ui.canvas.rounded(well, RADIUS * dp, paper);
    ui.canvas.border(well, RADIUS * dp, dp, if answer.refused { theme.warning } else { theme.accent.alpha(0.7) });

    // A number is typed from the left in every language.
    let mark = if question.number && ui.canvas.mirror.is_on() { "\u{200e}" } else { "" };
    let (style, inside) = (ui.lettering(19.0), well.inset(12.0 * dp, 2.0 * dp));
    let (typed, whole) = (format!("{mark}{}", answer.typed), format!("{mark}{}{}", answer.typed, answer.composing));
    let (before, block) = (ui.set(&typed, style), ui.set(&whole, style));
    // A block has no width for the spaces at its end.
    let length = block.w + whole.chars().rev().take_while(|it| it.is_whitespace()).count() as f32 * style.size() * 0.27;
    let hidden = (length + 3.0 * dp - inside.w).max(0.0);
    let opposite = !whole.is_empty() && block.right_to_left != ui.canvas.mirror.is_on();
    let y = inside.centre()[1] - block.h / 2.0;
    // The stretch of the line from one distance to another from the text's beginning.
    let stretch = |from: f32, to: f32| {
        let x = if opposite { inside.right() - to + hidden } else { inside.x + from - hidden };
        Area::new(x, y, to - from, block.h)
    };
    let outer = std::mem::replace(&mut ui.canvas.clip, inside.inset(-4.0 * dp, 0.0).rounded());
    ui.canvas.text(&block, [stretch(0.0, block.w).x, y], theme.text);
    if !answer.composing.is_empty() {
        ui.canvas.fill(stretch(before.w.min(block.w), block.w).cut_bottom(2.0 * dp).rounded(), theme.accent);
    }
    let caret = stretch(length + dp, length + 3.0 * dp).rounded();
    ui.canvas.fill(caret, theme.accent);
    ui.canvas.clip = outer;
    ui.control(Command::Field, label, cell, Role::Field { value: answer.typed.clone(), caret }, true);
}

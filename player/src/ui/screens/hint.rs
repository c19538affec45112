//! The hint: as many of its lines as have been asked for, and a button for the next.

use crate::ui::widgets::{Align, Look, ROW, Ui};
use crate::ui::{Command, Role};

pub(super) fn show(ui: &mut Ui) {
    let (dp, hint, [width, _]) = (ui.dp, &ui.view.hint, ui.dialog_room(520.0));
    let lines = match hint.is_ready {
        true => hint.lines.iter().take(hint.told).map(String::as_str).collect(),
        false => vec![ui.word("hintThinking")],
    };
    let blocks: Vec<_> = lines.iter().map(|line| ui.set(line, ui.reading(17.0).width(width - 16.0 * dp))).collect();
    let (gap, buttons) = (14.0 * dp, ui.layout.row(ROW));
    let height = blocks.iter().map(|block| (block.h + gap).ceil()).sum::<f32>();
    let mut inside = ui.dialog(ui.word("hint"), [width, height + gap + buttons]);
    let mut row = inside.cut_bottom(buttons);
    ui.announcements.extend(lines.last().map(|&line| line.to_owned()));
    ui.scrolled(inside, height, |ui, mut list| {
        for (at, block) in blocks.iter().enumerate() {
            let cell = list.cut_top((block.h + gap).ceil());
            ui.control(Command::Read(at), &block.text, cell, Role::Text, true);
            let color = if at + 1 == blocks.len() { ui.theme.text } else { ui.theme.quiet };
            ui.place(block, cell.inset(8.0 * dp, gap / 2.0), Align::Start, color);
        }
    });
    let has_more = hint.is_ready && hint.told < hint.lines.len();
    let (closing, more) = if has_more { (Look::Plain, Look::Primary) } else { (Look::Primary, Look::Plain) };
    ui.button(Command::Resume, ui.word("close"), row.cut_left(width / 2.0), closing, true);
    ui.button(Command::TellMore, ui.word("hintMore"), row, more, has_more);
}

//! The screens that are a few buttons: the pause menu, the ending and questions.

use crate::paint::Area;
use crate::platform::CAN_QUIT;
use crate::ui::widgets::{Align, Look, ROW, Ui};
use crate::ui::{Command, Role, Screen, Tab};

pub(super) const SETTINGS: Command = Command::Open(Screen::Settings(Tab::General));

pub(super) fn achievements(ui: &Ui) -> Option<(Command, &'static str)> {
    (!ui.game.story().achievements.is_empty()).then_some((Command::Open(Screen::Achievements), "achievements"))
}

pub(super) fn pause(ui: &mut Ui) {
    let (view, row_height) = (ui.view, ui.layout.row(ROW));
    let presentation = &ui.game.story().presentation;
    let titled = presentation.title_screen.is_some();
    let entries: Vec<_> = [
        view.can_save.then_some((Command::Open(Screen::Save), "save")),
        view.can_save.then_some((Command::Open(Screen::Load), "load")),
        ui.game.story().has_auto_hints().then_some((Command::Open(Screen::Hint), "hint")),
        Some((Command::Open(Screen::History), "history")),
        achievements(ui),
        Some((SETTINGS, "settings")),
        (!titled && !presentation.credits.is_empty()).then_some((Command::Open(Screen::Credits), "credits")),
        Some(if titled { (Command::ToTitle, "mainMenu") } else { (Command::Open(Screen::ConfirmNewGame), "newGame") }),
        CAN_QUIT.then_some((Command::Quit, "quit")),
    ]
    .into_iter()
    .flatten()
    .collect();
    let columns = if (entries.len() + 1) as f32 * row_height > ui.dialog_room(0.0)[1] { 2 } else { 1 };
    let [width, _] = ui.dialog_room(if columns == 2 { 480.0 } else { 340.0 });
    let height = (1 + entries.len().div_ceil(columns)) as f32 * row_height;
    let inside = ui.dialog(ui.word("paused"), [width, height]);
    ui.scrolled(inside, height, |ui, mut list| {
        ui.button(Command::Resume, ui.word("resume"), list.cut_top(row_height), Look::Primary, true);
        for entries in entries.chunks(columns) {
            let mut row = list.cut_top(row_height);
            for (command, key) in entries {
                ui.button(command.clone(), ui.word(key), row.cut_left(width / entries.len() as f32), Look::Plain, true);
            }
        }
    });
}

pub(super) fn confirm(ui: &mut Ui, screen: Screen) {
    let (command, key, question) = match screen {
        Screen::ConfirmOverwrite(slot) => (Command::Save(slot), "save", "confirmOverwrite"),
        _ => (Command::NewGame, "newGame", "confirmNewGame"),
    };
    let (dp, [width, most]) = (ui.dp, ui.dialog_room(440.0));
    let (question, style) = (ui.word(question), ui.reading(17.0).width(width - 12.0 * dp));
    let block = ui.canvas.typesetter.set_within(question, style, most - (ROW + 20.0) * dp, 10.0 * dp);
    let mut inside = ui.dialog(ui.word(key), [width, block.h + (ROW + 20.0) * dp]);
    ui.place(&block, inside.cut_top(block.h).inset(6.0 * dp, 0.0), Align::Start, ui.theme.text);
    ui.announcements.push(block.text.clone());
    let mut row = inside.cut_bottom(ui.layout.row(ROW));
    // A key pressed twice must not destroy anything.
    ui.likely = Some(Command::Resume);
    ui.button(Command::Resume, ui.word("cancel"), row.cut_left(width / 2.0), Look::Plain, true);
    ui.button(command, ui.word(key), row, Look::Primary, true);
}

pub(super) fn ending(ui: &mut Ui) {
    let (game, theme, dp) = (ui.game, ui.theme.on_ground(), ui.dp);
    let presentation = &game.story().presentation;
    let safe = ui.layout.safe.shrunk(8.0 * dp);
    let mut rest = Area::around(safe.centre(), safe.w.min(620.0 * dp), safe.h.min(290.0 * dp));
    let (is_lost, title) = game.ending().map_or((false, None), |ending| (ending.loss, ending.title));
    let title = title.as_deref().unwrap_or(game.text(presentation.title));
    let (the_end, color) =
        if is_lost { (ui.word("gameOver"), theme.warning) } else { (ui.word("theEnd"), theme.accent) };
    ui.announcements.push(title.to_owned());
    ui.heading = Some(the_end.to_owned());
    ui.control(Command::Panel, the_end, ui.layout.window, Role::Panel, false);
    let mut row = rest.cut_bottom(ui.layout.row(ROW));
    rest.cut_bottom(rest.h * 0.2);
    ui.label(title, ui.lettering(20.0), rest.cut_bottom(rest.h * 0.28), Align::Centre, theme.text);
    let rule = Area::around(rest.cut_bottom(20.0 * dp).centre(), 90.0 * dp, 2.0 * dp);
    ui.canvas.rounded(rule, dp, color.alpha(0.7));
    ui.label(the_end, ui.display(60.0 * dp), rest, Align::Centre, color);
    let last = if presentation.title_screen.is_some() {
        (Command::ToTitle, "mainMenu")
    } else if is_lost {
        (Command::Open(Screen::ConfirmNewGame), "newGame")
    } else {
        (Command::NewGame, "newGame")
    };
    let entries = [
        Some(if is_lost { (Command::TryAgain, "tryAgain") } else { (Command::Open(Screen::Credits), "credits") }),
        (is_lost && ui.view.can_save).then_some((Command::Open(Screen::Load), "load")),
        achievements(ui).filter(|_| !is_lost),
        Some(last),
        CAN_QUIT.then_some((Command::Quit, "quit")),
    ];
    let entries: Vec<_> = entries.into_iter().flatten().collect();
    // A smooth label can shrink a little to fit its button. A pixel font's cannot, so the buttons take more rows.
    let widest = entries.iter().map(|(_, key)| ui.set(ui.word(key), ui.lettering(17.0)).w).fold(0.0, f32::max);
    let is_crowded = ui.layout.grid.is_some() && (widest + 24.0 * dp) * entries.len() as f32 > row.w;
    let columns = if is_crowded { entries.len().div_ceil(2) } else { entries.len() };
    if is_crowded {
        row = row.moved(0.0, -row.h / 2.0).kept_in(Area { h: safe.h - row.h, ..safe });
    }
    for (line, entries) in entries.chunks(columns).enumerate() {
        let mut cells = row.moved(0.0, line as f32 * row.h);
        for (at, (command, key)) in entries.iter().enumerate() {
            let look = if line + at == 0 { Look::Primary } else { Look::Plain };
            ui.button(command.clone(), ui.word(key), cells.cut_left(row.w / entries.len() as f32), look, true);
        }
    }
}

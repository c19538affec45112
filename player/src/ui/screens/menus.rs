//! The screens that are a few buttons: the title, the pause menu, the ending and questions.

use crate::paint::{Area, Color, TextStyle};
use crate::platform::ON_A_PHONE;
use crate::ui::widgets::{Align, Look, ROW, Ui};
use crate::ui::{Command, Role, Screen, Tab};

const SETTINGS: Command = Command::Open(Screen::Settings(Tab::General));

fn has_art(ui: &Ui) -> bool {
    let image = ui.game.story().presentation.title_screen.as_ref().and_then(|title| title.image);
    image.is_some_and(|art| ui.canvas.art_size(art).is_some())
}

pub(super) fn title_art(ui: &mut Ui) {
    let (window, theme) = (ui.layout.window, ui.theme);
    ui.canvas.fade_down(window, 0.0, [theme.ground, theme.panel.mix(theme.accent, 0.14)]);
    let image = ui.game.story().presentation.title_screen.as_ref().and_then(|title| title.image);
    if let Some((art, size)) = image.and_then(|art| Some((art, ui.canvas.art_size(art)?))) {
        ui.stretched(art, window.cover(size), 0.0, Color::WHITE);
    }
}

fn new_game(ui: &Ui) -> Command {
    if ui.view.can_continue { Command::Open(Screen::ConfirmNewGame) } else { Command::NewGame }
}

fn achievements(ui: &Ui) -> Option<(Command, &'static str)> {
    (!ui.game.story().achievements.is_empty()).then_some((Command::Open(Screen::Achievements), "achievements"))
}

pub(super) fn title(ui: &mut Ui) {
    let (game, theme, dp, safe, window) = (ui.game, ui.theme, ui.dp, ui.layout.safe, ui.layout.window);
    let presentation = &game.story().presentation;
    let entries: Vec<_> = [
        ui.view.can_continue.then_some((Command::Continue, "continue")),
        Some((new_game(ui), "newGame")),
        (!ui.view.slots.is_empty()).then_some((Command::Open(Screen::Load), "load")),
        achievements(ui),
        Some((SETTINGS, "settings")),
        Some((Command::Open(Screen::Credits), "credits")),
        (!ON_A_PHONE).then_some((Command::Quit, "quit")),
    ]
    .into_iter()
    .flatten()
    .collect();

    let mut side = safe.inset(0.0, (safe.h * 0.04).max(8.0 * dp));
    if has_art(ui) && safe.w > safe.h {
        // The art is not mirrored, so the menu stays on the side that the artist left clear.
        let mirror = std::mem::take(&mut ui.canvas.mirror);
        side = mirror.area(side).cut_left((safe.w * 0.42).max(330.0 * dp));
        let mut shade = Area { w: side.right() + safe.w * 0.14, ..window };
        ui.canvas
            .fade_across(shade.cut_left(shade.w * 0.5).rounded(), [0.66, 0.42].map(|share| theme.ground.alpha(share)));
        ui.canvas.fade_across(shade.rounded(), [0.42, 0.0].map(|share| theme.ground.alpha(share)));
        (side, ui.canvas.mirror) = (mirror.area(side), mirror);
    }
    // On a low screen the lesser buttons stand two to a row.
    let paired = side.h < (entries.len() as f32 * ROW + 150.0) * dp;
    let rows = if paired { 1 + entries.len() / 2 } else { entries.len() };
    let menu_height = rows as f32 * ROW * dp;
    let gap = (side.h * 0.05).min(36.0 * dp);
    let room = Area { h: (side.h - menu_height - gap).min(230.0 * dp), ..side.inset(side.w * 0.08, 0.0) };
    let name = game.text(presentation.title);
    let logo = presentation.title_screen.as_ref().and_then(|title| title.logo);
    let logo = logo.and_then(|art| Some((art, room.fit(ui.canvas.art_size(art)?))));
    let style = TextStyle::new((54.0 * dp).min(room.w / 6.5)).bold().centred().width(room.w);
    let lettered = ui.canvas.typesetter.set_within(name, style, room.h, 14.0 * dp);
    let heading_height = logo.map_or(lettered.h, |(_, area)| area.h);
    side = side.inset(0.0, (side.h - heading_height - gap - menu_height) / 2.0);
    let heading = side.cut_top(heading_height);
    match logo {
        Some((art, area)) => ui.stretched(art, Area { y: heading.y, ..area }, 0.0, Color::WHITE),
        None => ui.place(&lettered, heading, Align::Centre, theme.text),
    }
    ui.heading = Some(name.to_owned());
    side.cut_top(gap);

    let width = if paired { 320.0 } else { 250.0 } * dp;
    let mut menu = side.inset(((side.w - width) / 2.0).max(8.0 * dp), 0.0);
    let mut row = Area::default();
    for (at, (command, key)) in entries.iter().enumerate() {
        if row.w < 1.0 {
            row = menu.cut_top(ROW * dp);
        }
        let half = paired && at > 0 && (at % 2 == 0 || at + 1 < entries.len());
        let cell = row.cut_left(if half { menu.w / 2.0 } else { menu.w });
        ui.button(command.clone(), ui.word(key), cell, if at == 0 { Look::Primary } else { Look::Bare }, true);
    }
    if let Some(version) = &presentation.version {
        let corner = { safe }.cut_bottom(28.0 * dp).cut_right(safe.w / 3.0).inset(12.0 * dp, 0.0);
        ui.label(version, ui.lettering(12.0), corner, Align::End, theme.text.alpha(0.6));
    }
}

pub(super) fn pause(ui: &mut Ui) {
    let (view, dp) = (ui.view, ui.dp);
    let presentation = &ui.game.story().presentation;
    let titled = presentation.title_screen.is_some();
    let entries: Vec<_> = [
        view.can_save.then_some((Command::Open(Screen::Save), "save")),
        view.can_save.then_some((Command::Open(Screen::Load), "load")),
        Some((Command::Open(Screen::History), "history")),
        achievements(ui),
        Some((SETTINGS, "settings")),
        (!titled && !presentation.credits.is_empty()).then_some((Command::Open(Screen::Credits), "credits")),
        Some(if titled { (Command::ToTitle, "mainMenu") } else { (Command::Open(Screen::ConfirmNewGame), "newGame") }),
        (!ON_A_PHONE).then_some((Command::Quit, "quit")),
    ]
    .into_iter()
    .flatten()
    .collect();
    let columns = if (entries.len() + 1) as f32 * ROW * dp > ui.dialog_room(0.0)[1] { 2 } else { 1 };
    let [width, _] = ui.dialog_room(if columns == 2 { 480.0 } else { 340.0 });
    let height = (1 + entries.len().div_ceil(columns)) as f32 * ROW * dp;
    let inside = ui.dialog(ui.word("paused"), [width, height]);
    ui.scrolled(inside, height, |ui, mut list| {
        ui.button(Command::Resume, ui.word("resume"), list.cut_top(ROW * dp), Look::Primary, true);
        for entries in entries.chunks(columns) {
            let mut row = list.cut_top(ROW * dp);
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
    let mut row = inside.cut_bottom(ROW * dp);
    // A key pressed twice must not destroy anything.
    ui.likely = Some(Command::Resume);
    ui.button(Command::Resume, ui.word("cancel"), row.cut_left(width / 2.0), Look::Plain, true);
    ui.button(command, ui.word(key), row, Look::Primary, true);
}

pub(super) fn ending(ui: &mut Ui) {
    let (game, theme, dp) = (ui.game, ui.theme, ui.dp);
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
    let mut row = rest.cut_bottom(ROW * dp);
    rest.cut_bottom(rest.h * 0.2);
    ui.label(title, ui.lettering(20.0), rest.cut_bottom(rest.h * 0.28), Align::Centre, theme.text);
    let rule = Area::around(rest.cut_bottom(20.0 * dp).centre(), 90.0 * dp, 2.0 * dp);
    ui.canvas.rounded(rule, dp, color.alpha(0.7));
    ui.label(the_end, TextStyle::new(60.0 * dp).bold(), rest, Align::Centre, color);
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
        (!ON_A_PHONE).then_some((Command::Quit, "quit")),
    ];
    let width = row.w / entries.iter().flatten().count() as f32;
    for (at, (command, key)) in entries.into_iter().flatten().enumerate() {
        ui.button(command, ui.word(key), row.cut_left(width), if at == 0 { Look::Primary } else { Look::Plain }, true);
    }
}

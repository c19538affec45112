//! The screens that stand over the scene and stop the story.

mod bindings;
mod hint;
mod lists;
mod map;
mod menus;
mod settings;
mod slots;
mod title;

use super::Screen;
use super::widgets::Ui;

pub(super) fn show(ui: &mut Ui, screen: Screen) {
    if !ui.view.playing {
        title::art(ui);
    }
    ui.begin_layer();
    // What lies behind a screen is only its backdrop.
    ui.canvas.texts.clear();
    if screen != Screen::Title {
        let depth = if screen == Screen::Ending { 0.84 } else { 0.7 };
        ui.canvas.fill(ui.layout.window, ui.theme.ground.alpha(depth));
    }
    match screen {
        Screen::Title => title::show(ui),
        Screen::Pause => menus::pause(ui),
        Screen::Ending => menus::ending(ui),
        Screen::ConfirmNewGame | Screen::ConfirmOverwrite(_) => menus::confirm(ui, screen),
        Screen::Save | Screen::Load => slots::show(ui, screen == Screen::Save),
        Screen::Settings(tab) => settings::show(ui, tab),
        Screen::History => lists::history(ui),
        Screen::Journal => lists::journal(ui),
        Screen::Hint => hint::show(ui),
        Screen::Achievements => lists::achievements(ui),
        Screen::Credits => lists::credits(ui),
        Screen::Map(region) => map::show(ui, region),
    }
}

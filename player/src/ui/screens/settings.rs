//! The settings screen.

use wayfare_format::ControlStyle;

use crate::paint::{Area, Icon};
use crate::platform::ON_A_PHONE;
use crate::settings::{Scale, Setting};
use crate::ui::widgets::{Align, Look, Ui, filled};
use crate::ui::{Command, Role, Screen, Tab, Theme, interface, uses_coin};

const ROW: f32 = 48.0;
const MOST_ROWS: usize = 5;

fn rows(ui: &Ui, tab: Tab) -> Vec<(Setting, &'static str)> {
    use Setting::*;
    let mut rows = match tab {
        Tab::General => {
            vec![
                (Language, "language"),
                (Fullscreen, "fullscreen"),
                (VerbStyle, "verbStyle"),
                (ReducedMotion, "reducedMotion"),
            ]
        }
        Tab::Text => vec![
            (TextSize, "textSize"),
            (TextSpeed, "textSpeed"),
            (WaitForTap, "waitForTap"),
            (WholeLines, "wholeLines"),
            (SubtitleBacking, "subtitleBacking"),
            (Captions, "captions"),
        ],
        Tab::Sound => vec![
            (MasterVolume, "masterVolume"),
            (MusicVolume, "musicVolume"),
            (EffectsVolume, "effectsVolume"),
            (VoiceVolume, "voiceVolume"),
        ],
        Tab::Controls => Vec::new(),
    };
    let one_language = ui.game.bundle().media().languages.len() < 2;
    rows.retain(|&(setting, _)| !(setting == Language && one_language || setting == Fullscreen && ON_A_PHONE));
    let story = ui.game.story();
    let has_bubbles = story.words.looks().any(|look| look.style == wayfare_format::SpeechStyle::Bubble);
    rows.retain(|&(setting, _)| match setting {
        WholeLines => story.holds_words_back(),
        SubtitleBacking => has_bubbles,
        VerbStyle => interface(ui.game).style == ControlStyle::Verbs,
        _ => true,
    });
    rows
}

pub(super) fn show(ui: &mut Ui, open: Tab) {
    let ([width, most], dp) = (ui.dialog_room(600.0), ui.dp);
    let row_height = match ui.layout.grid {
        Some(_) => ui.layout.row(ROW),
        None => (most / (MOST_ROWS + 1) as f32).clamp(ROW * dp, 56.0 * dp).floor(),
    };
    let mut inside = ui.dialog(ui.word("settings"), [width, (MOST_ROWS + 1) as f32 * row_height]);
    let tabs = [(Tab::General, "general"), (Tab::Text, "text"), (Tab::Sound, "sound"), (Tab::Controls, "controls")];
    let tabs = tabs.map(|(tab, key)| (Command::TurnTo(Screen::Settings(tab)), ui.word(key), tab == open));
    // A phone has no keys to change.
    ui.tabs(inside.cut_top(row_height), &tabs[..tabs.len() - usize::from(ON_A_PHONE)]);
    ui.likely = Some(Command::TurnTo(Screen::Settings(open)));
    if open == Tab::Controls {
        return super::bindings::show(ui, inside);
    }
    let rows = rows(ui, open);
    ui.scrolled(inside, rows.len() as f32 * row_height, |ui, mut list| {
        for (setting, key) in rows {
            row(ui, setting, ui.word(key), list.cut_top(row_height));
        }
    });
}

fn row(ui: &mut Ui, setting: Setting, name: &str, cell: Area) {
    let (dp, mut settings) = (ui.dp, ui.view.settings.clone());
    let mut text = cell.inset(14.0 * dp, 0.0);
    let answer = |ui: &mut Ui, role: Role| {
        let lit = ui.control(Command::Change(setting), name, cell, role, true);
        ui.row_face(cell, Look::Bare, lit, true)
    };
    let theme;
    if let Some(&mut on) = settings.switch(setting) {
        theme = answer(ui, Role::Switch(on));
        switch(ui, theme, text.cut_right(46.0 * dp), on);
    } else if let Some((&mut value, scale)) = settings.slider(setting) {
        let mut side = text.cut_right(text.w * 0.55);
        let widest = filled(ui.game, "percent", &[("number", "200")]);
        let widest = ui.layout.grid.map_or(0.0, |step| ui.set(&widest, ui.lettering(14.0)).w + 2.0 * step);
        let figure = side.cut_right((58.0 * dp).max(widest));
        let track = Area::around(side.centre(), side.w - 24.0 * dp, 5.0 * dp);
        theme = answer(ui, Role::Slider { track, percent: (value * 100.0).round() });
        slider(ui, theme, track, figure, value, scale);
    } else {
        let mut side = text.cut_right(text.w * 0.5).moved(12.0 * dp, 0.0);
        let value = value_of(ui, setting).to_owned();
        let (back, forward) = (side.cut_left(ROW * dp), side.cut_right(ROW * dp));
        theme = answer(ui, Role::Stepper { value: value.clone(), back });
        ui.canvas.icon(Icon::Left, back.centre(), 20.0 * dp, theme.accent);
        ui.canvas.icon(Icon::Right, forward.centre(), 20.0 * dp, theme.accent);
        ui.label(&value, ui.lettering(16.0).bold(), side, Align::Centre, theme.text);
    }
    ui.label(name, ui.lettering(16.0), text.inset(0.0, 3.0 * dp), Align::Start, theme.text);
}

fn value_of<'a>(ui: &Ui<'a>, setting: Setting) -> &'a str {
    let game = ui.game;
    if setting == Setting::VerbStyle {
        return ui.word(if uses_coin(game, &ui.view.settings) { "verbCoin" } else { "verbBar" });
    }
    let mut languages = game.bundle().media().languages.iter();
    languages.find(|language| language.code == game.language()).map_or(game.language(), |language| &language.name)
}

fn switch(ui: &mut Ui, theme: Theme, place: Area, on: bool) {
    let height = if ui.layout.grid.is_some() { 20.0 } else { 26.0 };
    let track = Area::around(place.centre(), place.w, height * ui.dp).rounded();
    ui.canvas.rounded(track, track.h / 2.0, if on { theme.accent } else { theme.text.alpha(0.2) });
    let x = if on { track.right() - track.h / 2.0 } else { track.x + track.h / 2.0 };
    let color = if on { theme.on_accent } else { theme.quiet };
    match ui.layout.grid {
        Some(step) => {
            let inside = ui.canvas.snapped(track).shrunk(step);
            ui.canvas.fill(inside.placed([inside.h; 2], [f32::from(u8::from(on)), 0.0]), color);
        }
        None => ui.canvas.disc([x, track.centre()[1]], 9.5 * ui.dp, color),
    }
}

fn slider(ui: &mut Ui, theme: Theme, track: Area, figure: Area, value: f32, scale: Scale) {
    let part = Area { w: track.w * scale.share(value), ..track };
    ui.canvas.rounded(track, track.h / 2.0, theme.text.alpha(0.2));
    ui.canvas.rounded(part, track.h / 2.0, theme.accent);
    ui.canvas.disc([part.right(), track.centre()[1]], 10.0 * ui.dp, theme.accent);
    ui.canvas.disc([part.right(), track.centre()[1]], 4.0 * ui.dp, theme.on_accent);
    let percent = filled(ui.game, "percent", &[("number", &(value * 100.0).round().to_string())]);
    ui.label(&percent, ui.lettering(14.0), figure, Align::End, theme.quiet);
}

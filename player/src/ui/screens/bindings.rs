//! The page of the settings on which keys and buttons are changed.

use crate::bindings::{Action, Device, Key, PadButton, Rebound, Stroke};
use crate::paint::Area;
use crate::ui::widgets::{Align, Look, Ui, filled};
use crate::ui::{Command, Role};

const ROW: f32 = 48.0;
/// The share of a row that each device's column takes.
const COLUMN: f32 = 0.27;
const DEVICES: [(Device, &str); 2] = [(Device::Keyboard, "keyboard"), (Device::Gamepad, "gamepad")];

pub(super) fn show(ui: &mut Ui, mut inside: Area) {
    let (dp, width) = (ui.dp, (inside.w * COLUMN).floor());
    let bindings = DEVICES.map(|(device, _)| ui.view.settings.bindings(ui.game.story(), device));
    let mut head = inside.cut_top(ROW * dp);
    ui.button(Command::ResetBindings, ui.word("reset"), head.cut_left(width), Look::Plain, true);
    if let Some(notice) = notice(ui) {
        ui.label(&notice, ui.lettering(15.0), head.inset(10.0 * dp, 2.0 * dp), Align::Centre, ui.theme.accent);
        ui.announcements.push(notice);
    } else {
        for (_, key) in DEVICES.into_iter().rev() {
            ui.label(ui.word(key), ui.lettering(14.0), head.cut_right(width), Align::Centre, ui.theme.quiet);
        }
    }
    ui.scrolled(inside, bindings[0].actions().count() as f32 * ROW * dp, |ui, mut list| {
        for action in bindings[0].actions() {
            let (mut row, name) = (list.cut_top(ROW * dp), name_of(ui, action));
            let text = row.cut_left(row.w - 2.0 * width).inset(14.0 * dp, 3.0 * dp);
            ui.label(&name, ui.lettering(16.0), text, Align::Start, ui.theme.text);
            for (device, bindings) in DEVICES.into_iter().zip(&bindings) {
                cell(ui, device, (action, &name), bindings.stroke(action), row.cut_left(width));
            }
        }
    });
}

fn cell(
    ui: &mut Ui,
    (device, key): (Device, &'static str),
    (action, name): (&Action, &str),
    bound: Option<Stroke>,
    area: Area,
) {
    let is_waiting = ui.view.rebinding.waiting.as_ref().is_some_and(|it| it.0 == device && it.1 == *action);
    let fixed = if device == Device::Keyboard { Stroke::Key(Key::Escape) } else { Stroke::Pad(PadButton::Start) };
    let bound = bound.or((*action == Action::Menu).then_some(fixed));
    let shown = bound.map_or_else(|| ui.word("unbound").to_owned(), |stroke| label_of(ui, stroke));
    let label = format!("{name}, {}: {shown}", ui.word(key));
    let lit = ui.control(Command::Rebind(device, action.clone()), &label, area, Role::Button, true);
    let color = ui.face(area, if is_waiting { Look::Primary } else { Look::Plain }, lit, true);
    let (text, color) = if is_waiting { ("...", color) } else { (&*shown, color.alpha(bound.map_or(0.55, |_| 1.0))) };
    ui.label(text, ui.lettering(15.0), area.shrunk(6.0 * ui.dp), Align::Centre, color);
}

/// What is awaited, or what the last change did to another action.
fn notice(ui: &Ui) -> Option<String> {
    if let Some((device, action)) = &ui.view.rebinding.waiting {
        let key = if *device == Device::Keyboard { "pressKey" } else { "pressButton" };
        return Some(filled(ui.game, key, &[("name", &name_of(ui, action))]));
    }
    let (pressed, outcome) = ui.view.rebinding.outcome.as_ref()?;
    let (key, action, stroke) = match outcome {
        Rebound::NoConflict => return None,
        Rebound::Swapped(other, Some(stroke)) => ("bindingMoved", Some(other), stroke),
        Rebound::Swapped(other, None) => ("bindingLost", Some(other), pressed),
        Rebound::Needed(other) => ("bindingNeeded", Some(other), pressed),
        Rebound::Fixed => ("bindingFixed", None, pressed),
    };
    let name = action.map(|action| name_of(ui, action)).unwrap_or_default();
    Some(filled(ui.game, key, &[("name", &name), ("key", &label_of(ui, *stroke))]))
}

fn name_of(ui: &Ui, action: &Action) -> String {
    match action {
        Action::Verb(id) => ui.game.verbs().into_iter().find(|verb| verb.id == *id).map(|verb| verb.label),
        Action::Shortcut(key) => {
            let story = ui.game.story();
            let button = story.panels.shortcuts().find(|button| button.key == Some(*key));
            button.map(|it| it.name.map_or_else(|| story[it.id].to_owned(), |name| ui.game.filled(name, &[])))
        }
        _ => Some(filled(ui.game, &action.id(), &[])),
    }
    .unwrap_or_default()
}

/// What is printed on a key is not translated.
fn label_of(ui: &Ui, stroke: Stroke) -> String {
    let word = match stroke {
        Stroke::Key(Key::Up) | Stroke::Pad(PadButton::Up) => "up",
        Stroke::Key(Key::Down) | Stroke::Pad(PadButton::Down) => "down",
        Stroke::Key(Key::Left) | Stroke::Pad(PadButton::Left) => "left",
        Stroke::Key(Key::Right) | Stroke::Pad(PadButton::Right) => "right",
        Stroke::Key(Key::Space) => "spaceBar",
        Stroke::Key(Key::Char(letter)) => return letter.to_uppercase().collect(),
        Stroke::Key(Key::Control(letter)) => return format!("Ctrl+{}", letter.to_uppercase()),
        _ => return stroke.name(),
    };
    ui.word(word).to_owned()
}

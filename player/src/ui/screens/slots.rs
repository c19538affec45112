//! The save and load screens.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::paint::{Area, Icon};
use crate::platform::IN_A_BROWSER;
use crate::storage::{Listed, Slot, Unfit};
use crate::ui::widgets::{Align, Look, ROW, Ui, filled};
use crate::ui::{Command, Role, Screen};

/// Manual slots come in groups of this many; a new group appears when the last is full.
const GROUP: u32 = 6;
const MOST_SLOTS: u32 = 96;

pub(super) fn show(ui: &mut Ui, saving: bool) {
    let (listed, dp) = (&ui.view.slots, ui.dp);
    let slots: Vec<Slot> = if saving {
        let number = |save: &Listed| if let Slot::Manual(number) = save.slot { number } else { 0 };
        let last = listed.iter().map(number).max().unwrap_or_default().min(MOST_SLOTS - 1);
        (1..=(last + 1).next_multiple_of(GROUP)).map(Slot::Manual).collect()
    } else {
        listed.iter().map(|save| save.slot).collect()
    };
    let [width, _] = ui.dialog_room(780.0);
    let columns = if width > 560.0 * dp { 2 } else { 1 };
    let row_height = if ui.layout.safe.h < 480.0 * dp { 88.0 } else { 108.0 } * dp;
    let height = slots.len().div_ceil(columns).max(1) as f32 * row_height;
    let footer = if IN_A_BROWSER { ui.layout.row(ROW) } else { 0.0 };
    let heading = ui.word(if saving { "save" } else { "load" });
    let mut inside = ui.dialog(heading, [width, height.min(5.5 * row_height) + footer]);
    let footer = inside.cut_bottom(footer);
    if slots.is_empty() {
        ui.label(ui.word("nothingYet"), ui.reading(16.0), inside, Align::Centre, ui.theme.quiet);
    }
    ui.scrolled(inside, height, |ui, mut list| {
        for slots in slots.chunks(columns) {
            let mut row = list.cut_top(row_height);
            for &slot in slots {
                let save = listed.iter().find(|save| save.slot == slot);
                card(ui, slot, save, row.cut_left(width / columns as f32), saving);
            }
        }
    });
    if IN_A_BROWSER {
        let (command, key) =
            if saving { (Command::DownloadSave, "downloadSave") } else { (Command::OpenSave, "openSave") };
        ui.button(command, ui.word(key), footer, Look::Plain, true);
    }
}

fn card(ui: &mut Ui, slot: Slot, save: Option<&Listed>, cell: Area, saving: bool) {
    let dp = ui.dp;
    let name = match slot {
        Slot::Auto => ui.word("autosave").to_owned(),
        Slot::Manual(number) => filled(ui.game, "slot", &[("number", &number.to_string())]),
        Slot::Earlier(_) => ui.word("earlierSave").to_owned(),
    };
    let unfit = save.and_then(|save| save.unfit.as_ref());
    let place = match save {
        None => ui.word("emptySlot"),
        Some(_) if matches!(unfit, Some(Unfit::Newer(_))) => ui.word("newerSlot"),
        Some(_) if unfit.is_some() => ui.word("damagedSlot"),
        Some(save) => save.place.as_str(),
    };
    let date = save.map_or("", |save| &save.date);
    let command = match (slot, save) {
        (Slot::Manual(number), None) if saving => Command::Save(number),
        (Slot::Manual(number), Some(_)) if saving => Command::Open(Screen::ConfirmOverwrite(number)),
        _ => Command::Load(slot.number()),
    };
    if !saving || save.is_none() {
        ui.likely.get_or_insert_with(|| command.clone());
    }
    // A save of a newer version is never written over. Trying to load it tells why it does not.
    let enabled = !(saving && unfit.is_some_and(Unfit::is_left_alone));
    let lit = ui.control(command, &format!("{name}. {place}. {date}"), cell, Role::Button, enabled);
    let theme = ui.row_face(cell, Look::Plain, lit, enabled);
    if cell.overlap(ui.canvas.clip).is_none() {
        return;
    }

    let mut rest = cell.shrunk(10.0 * dp);
    let frame = rest.cut_left((rest.h * 16.0 / 9.0).min(rest.w * 0.48));
    ui.canvas.rounded(frame, 6.0 * dp, theme.ground);
    match save.and_then(|save| Some((save, save.thumbnail.as_ref()?))) {
        Some((save, pixels)) => {
            let mut key = DefaultHasher::new();
            (slot, save.saved_at).hash(&mut key);
            let area = frame.fit([pixels.width() as f32, pixels.height() as f32]);
            ui.canvas.opaque_image(key.finish(), pixels, area, 6.0 * dp);
        }
        None => {
            let icon = if unfit.is_some() {
                Icon::Warning
            } else if save.is_some() {
                Icon::Pin
            } else {
                Icon::Plus
            };
            ui.canvas.icon(icon, frame.centre(), 26.0 * dp, ui.theme.on_ground().quiet.alpha(0.7));
        }
    }
    rest.cut_left(12.0 * dp);
    rest = rest.inset(0.0, ((rest.h - 72.0 * dp) / 2.0).max(0.0));
    ui.label(&name, ui.lettering(12.5).bold(), rest.cut_top(20.0 * dp), Align::Start, theme.accent);
    ui.label(date, ui.lettering(12.5), rest.cut_bottom(20.0 * dp), Align::Start, theme.quiet);
    let color = match save {
        None => theme.quiet,
        Some(_) if unfit.is_some() => theme.warning,
        Some(_) => theme.text,
    };
    ui.label(place, ui.lettering(16.0), rest, Align::Start, color);
}

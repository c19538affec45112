//! The sentence line: with the controls, at a place in the scene, or beside what it names.

use wayfare_format::ControlStyle;

use super::needs::interface;
use super::widgets::{Align, Ui};
use super::{Command, Stage, cursor};
use crate::paint::{Area, Color};

fn wording(ui: &Ui, free: bool) -> String {
    let game = ui.game;
    match ui.view.attention() {
        _ if ui.view.coin.is_some() => String::new(),
        // Where the cursor shows the verb, the name is enough.
        Some(Command::Target(id)) if free && cursor::shows_click(game, ui.view) => {
            game.target_name(id).unwrap_or_default()
        }
        Some(Command::Target(id)) if free => game.sentence(Some(id)),
        Some(Command::Item(id)) if free => game.sentence_about_item(id),
        Some(tool @ (Command::Open(_) | Command::Reveal | Command::Switch(_) | Command::Bag)) => {
            ui.controls.iter().find(|control| control.command == *tool).map(|c| c.label.clone()).unwrap_or_default()
        }
        _ if free => game.sentence(None),
        _ => String::new(),
    }
}

pub(super) fn show(ui: &mut Ui, stage: &Stage, free: bool) {
    let (game, layout, dp, interface) = (ui.game, ui.layout, ui.dp, interface(ui.game));
    let theme = if ui.frames().sentence.is_some() { ui.theme } else { ui.theme.on_ground() };
    let (text, color) = (wording(ui, free), interface.sentence_color.map_or(theme.text, Color::rgb));
    let in_sight = layout.sentence.filter(|line| line.overlap(layout.window).is_some());
    let Some(line) = in_sight.filter(|_| interface.places.sentence.is_none()) else {
        return over_scene(ui, stage, &text, color);
    };
    let style = ui.reading(if layout.rails { 15.0 } else { 17.0 });
    if layout.panel.is_some() || line.overlap(layout.scene.shrunk(3.0 * dp)).is_none() {
        if let Some(frame) = &ui.frames().sentence {
            ui.nine_slice(frame, line, 1.0);
        }
        let names_the_room = text.is_empty() && interface.style != ControlStyle::Classic;
        let (text, color) = if names_the_room { (game.room_name(), theme.quiet) } else { (text, color) };
        ui.label(&text, style, line, Align::Centre, color);
    } else if !text.is_empty() {
        let style = style.width(line.w - 32.0 * dp).centred();
        let block = ui.canvas.typesetter.set_within(&text, style, line.h - 8.0 * dp, 10.0 * dp);
        let pill = Area::around(line.centre(), block.w + 28.0 * dp, block.h + 6.0 * dp);
        match &ui.frames().sentence {
            Some(frame) => ui.nine_slice(frame, pill, 1.0),
            None => ui.canvas.rounded(pill, pill.h / 2.0, ui.theme.ground.alpha(0.85)),
        }
        ui.place(&block, pill, Align::Centre, color);
    }
}

/// What the sentence should stand clear of, and next to.
fn subject(ui: &Ui, stage: &Stage) -> Option<Area> {
    let view = ui.view;
    match (view.attention()?, view.mouse.filter(|_| !view.steering)) {
        // The marker of the focus has the name beside it already.
        (Command::Target(_), None) if view.steering => None,
        (Command::Target(_), Some(mouse)) => {
            Some(Area::around(ui.canvas.mirror.point(mouse), 32.0 * ui.dp, 32.0 * ui.dp))
        }
        (Command::Target(id), None) => stage.screen_area(ui.game.bounds_of(id)?).overlap(stage.area),
        (command, _) => {
            let cell = ui.controls.iter().find(|control| control.command == *command)?.area;
            let drawer = ui.layout.drawer.filter(|drawer| drawer.w > drawer.h && drawer.overlap(cell).is_some());
            Some(drawer.map_or(cell, |drawer| Area { y: drawer.y, h: drawer.h, ..cell }))
        }
    }
}

fn over_scene(ui: &mut Ui, stage: &Stage, text: &str, color: Color) {
    let (layout, frame, fixed) = (ui.layout, ui.frames().sentence, interface(ui.game).places.sentence);
    let subject = subject(ui, stage);
    // A mouse has its cursor to show what is held or under way.
    let is_idle = subject.is_none() && fixed.is_none() && ui.view.mouse.is_some() && !ui.view.steering;
    if text.is_empty() || is_idle {
        return;
    }
    let margin = 6.0 * ui.dp;
    let padding @ [top, right, bottom, left] = frame.map_or([0.0; 4], |frame| ui.padding(&frame));
    let block = ui.set(text, ui.reading(19.0).centred().width(stage.area.w * 0.8 - left - right).lines(2));
    let [w, h] = [block.w + left + right, block.h + top + bottom];
    let place = match subject.filter(|_| fixed.is_none()) {
        Some(near) => {
            let above = near.y - margin - h;
            let y = if above >= layout.safe.y { above } else { near.bottom() + margin };
            Area::new(near.centre()[0] - w / 2.0, y, w, h)
        }
        None => {
            let mut place = stage.area.shrunk(margin).placed([w, h], fixed.unwrap_or([0.5, 1.0]));
            if let Some(drawer) = layout.drawer.filter(|drawer| drawer.w > drawer.h && drawer.overlap(place).is_some())
            {
                let is_low = drawer.centre()[1] > layout.safe.centre()[1];
                place.y = if is_low { drawer.y - margin - h } else { drawer.bottom() + margin };
            }
            place
        }
    };
    let place = ui.canvas.aligned(place.kept_in(layout.safe.shrunk(margin)));
    match frame {
        Some(frame) => {
            ui.nine_slice(&frame, place, 1.0);
            ui.place(&block, place.padded(padding), Align::Centre, color);
        }
        None => ui.place_outlined(&block, place, color),
    }
}

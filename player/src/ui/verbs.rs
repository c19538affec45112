//! The verbs: buttons with icons on a bar, or words in the classic panel.

use wayfare_engine::VerbView;
use wayfare_format::{ArtId, VerbId};

use super::needs::interface;
use super::widgets::{Align, Look, Ui};
use super::{Command, Role};
use crate::paint::{Area, Color, Icon};

pub(super) fn show(ui: &mut Ui, free: bool) {
    let (verbs, layout) = (ui.game.verbs(), ui.layout);
    let is_armed = ui.game.bag().iter().any(|item| item.held);
    let default = match ui.view.attention().filter(|_| free && !is_armed && layout.panel.is_some()) {
        Some(Command::Target(id)) => ui.game.default_verb(id),
        Some(Command::Item(_)) => ui.game.default_verb_for_items(),
        _ => None,
    };
    for (at, (verb, &cell)) in verbs.iter().zip(&layout.verbs).enumerate() {
        let lit = ui.control(Command::Verb(verb.id.clone()), &verb.label, cell, Role::Toggle(verb.picked), free);
        let id = VerbId::new(at);
        match layout.panel {
            Some(_) => word(ui, (id, verb), cell, lit || default == Some(id)),
            None => button(ui, (id, verb), cell, lit, free),
        }
    }
}

fn icon_art(ui: &Ui, verb: VerbId) -> Option<ArtId> {
    interface(ui.game).verb_icons.iter().find(|(known, _)| *known == verb).map(|&(_, art)| art)
}

/// The theme's icon for a verb, in a somewhat larger square; else the built-in one.
pub(super) fn icon(ui: &mut Ui, (id, verb): (VerbId, &VerbView), centre: [f32; 2], size: f32, color: Color) {
    let shade = Color::WHITE.alpha(f32::from(color.0[3]) / 255.0);
    let side = size * if ui.layout.grid.is_some() { 1.5 } else { 1.2 };
    if !ui.picture(icon_art(ui, id), Area::around(centre, side, side), 0.0, shade) {
        ui.canvas.icon(Icon::of_verb(&verb.id), centre, size, color);
    }
}

fn button(ui: &mut Ui, (id, verb): (VerbId, &VerbView), cell: Area, lit: bool, free: bool) {
    let (dp, faces) = (ui.dp, ui.frames().verb.or(ui.frames().button));
    let color = match &faces {
        Some(faces) => ui.button_face(faces, ui.inside(cell), ui.state(lit, verb.picked, free)),
        None => ui.plain_face(cell, if verb.picked { Look::Primary } else { Look::Plain }, lit, free),
    };
    let own = verb.color.map_or(ui.theme.accent, |color| Color::rgb(color).legible_on(ui.theme.raised));
    let icon_color = if verb.picked || faces.is_some() { color } else { own.alpha(f32::from(color.0[3]) / 255.0) };
    let [x, y] = cell.centre();
    icon(ui, (id, verb), [x, y - 9.0 * dp], 23.0 * dp, icon_color);
    let place = Area::around([x, y + 13.5 * dp], cell.w - ui.layout.grid.unwrap_or(9.0 * dp), 19.0 * dp);
    ui.label(&verb.label, ui.lettering(12.5), place, Align::Centre, color);
}

/// The panel does not dim for every line that is said, so a word is drawn as if it always answered.
fn word(ui: &mut Ui, (id, verb): (VerbId, &VerbView), cell: Area, lit: bool) {
    let theme = if ui.frames().bar.is_some() { ui.theme } else { ui.theme.on_ground() };
    let state = ui.state(lit, verb.picked, true);
    let own = verb.color.filter(|_| !lit && !verb.picked).map(Color::rgb);
    let color = match &ui.frames().verb {
        Some(faces) => ui.button_face(faces, ui.inside(cell), state),
        None if verb.picked => theme.accent,
        None if lit => theme.text,
        None => theme.quiet,
    };
    let shade = if lit || verb.picked { Color::WHITE } else { Color::rgb([200; 3]) };
    if !ui.picture(icon_art(ui, id), cell, 0.0, shade) {
        let style = ui.lettering((cell.h * 0.5 / ui.dp).min(22.0));
        ui.label(&verb.label, style, cell.inset(ui.dp, 0.0), Align::Centre, own.unwrap_or(color));
    }
}

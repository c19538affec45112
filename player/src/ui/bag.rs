//! The bag: its items, its empty places and its arrows.

use wayfare_engine::BagItem;
use wayfare_format::ButtonFaces;

use super::frames::State;
use super::widgets::{Align, Look, RADIUS, Ui, filled};
use super::{Command, Role};
use crate::paint::{Area, Color, Icon};

pub(super) fn show(ui: &mut Ui, free: bool) {
    let (items, layout, dp) = (ui.game.bag(), ui.layout, ui.dp);
    let ((per_page, turn), pages) = (layout.bag_page(items.len()), layout.bag_pages(items.len()));
    let page = ui.view.bag_page.min(pages - 1);
    let mut shown = items.iter().skip(page * turn).take(per_page);
    let is_upright = Area::bounding(layout.bag.iter().copied()).is_some_and(|all| all.h > all.w);
    let upright = layout.rails || !layout.arrows.is_empty() || layout.drawer.is_some() && is_upright;
    let arrow = |ui: &mut Ui, forward: bool, cell: Area, enabled: bool| {
        let (back, on) = if upright { (Icon::Up, Icon::Down) } else { (Icon::Left, Icon::Right) };
        let (key, icon) = if forward { ("next", on) } else { ("previous", back) };
        ui.icon_button(Command::TurnBag { forward }, ui.word(key), icon, cell, Role::Button, enabled);
    };
    if let [back, on] = layout.arrows[..] {
        arrow(ui, false, back, page > 0);
        arrow(ui, true, on, page + 1 < pages);
    }
    let slots = layout.bag.len();
    for (at, &cell) in layout.bag.iter().enumerate() {
        if at == 0 && slots == per_page + 2 {
            arrow(ui, false, cell, true);
        } else if at + 1 == slots && slots > per_page {
            arrow(ui, true, cell, true);
            if layout.grid.is_none() {
                let counter = Area::new(cell.x, cell.bottom() - 19.0 * dp, cell.w, 14.0 * dp);
                ui.label(&format!("{}/{pages}", page + 1), ui.lettering(10.0), counter, Align::Centre, ui.theme.quiet);
            }
        } else if let Some(shown) = shown.next() {
            item(ui, shown, cell, free);
        } else if let Some(faces) = slot_faces(ui) {
            let is_a_slot = ui.frames().slot.is_some();
            let state = State { lit: false, pressed: false, picked: false, enabled: is_a_slot };
            ui.button_face(&faces, ui.inside(cell), state);
        } else {
            let well = ui.inside(cell);
            ui.canvas.rounded(well, RADIUS * dp, ui.theme.panel.alpha(0.55));
            ui.canvas.border(well, RADIUS * dp, dp, ui.theme.edge.alpha(0.3));
        }
    }
}

fn slot_faces(ui: &Ui) -> Option<ButtonFaces> {
    ui.frames().slot.or(ui.frames().button)
}

fn item(ui: &mut Ui, item: &BagItem, cell: Area, free: bool) {
    let (theme, dp) = (ui.theme, ui.dp);
    let count = item.count.to_string();
    let counted = filled(ui.game, "itemCount", &[("name", &item.name), ("count", &count)]);
    let label = if item.count > 1 { &counted } else { &item.name };
    let lit = ui.control(Command::Item(item.id.clone()), label, cell, Role::Toggle(item.held), free);
    let new = ui.view.gained.as_ref().is_some_and(|(id, _)| *id == item.id);
    let (face, faces) = (ui.inside(cell), slot_faces(ui));
    let color = match &faces {
        Some(faces) => ui.button_face(faces, face, ui.state(lit || new, item.held, true)),
        None => {
            if item.held || new {
                ui.canvas.shadow(face, RADIUS * dp, 6.0 * dp, theme.accent.alpha(0.55));
            }
            ui.plain_face(cell, Look::Plain, lit || item.held || new, free || new)
        }
    };
    if item.held && faces.is_none_or(|faces| faces.picked.frame == faces.hover.frame) {
        ui.canvas.border(face, RADIUS * dp, 2.0 * dp, theme.accent);
    }
    let strength = f32::from(color.0[3]) / 255.0;
    let shade = if item.greyed { Color([150, 150, 158, 120]) } else { Color::WHITE }.alpha(strength.max(0.6));
    let room = if ui.layout.grid.is_some() { cell } else { face.shrunk(4.0 * dp) };
    if !ui.picture(item.icon, room, 0.0, shade) {
        let color = color.alpha(if item.greyed { 0.45 } else { 1.0 });
        ui.label(&item.name, ui.lettering(11.0), face.shrunk(2.0 * dp), Align::Centre, color);
    }
    if item.count > 1 {
        let block = ui.set(&count, ui.lettering(11.0).bold());
        let w = (block.w + 8.0 * dp).max(block.h);
        let badge = Area::new(face.right() - w - dp, face.bottom() - block.h - dp, w, block.h);
        if ui.layout.grid.is_some() {
            return ui.place_outlined(&block, badge, theme.on_ground().text);
        }
        ui.canvas.rounded(badge, block.h / 2.0, theme.accent);
        ui.place(&block, badge, Align::Centre, theme.on_accent);
    }
}

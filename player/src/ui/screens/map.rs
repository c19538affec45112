//! The map screen: a region's picture, with a pin on each place that is unlocked.

use crate::paint::{Area, Color, Icon};
use crate::ui::widgets::{Align, RADIUS, Ui};
use crate::ui::{Command, Role, Screen};

const PIN: f32 = 48.0;

pub(super) fn show(ui: &mut Ui, open: usize) {
    let (theme, dp) = (ui.theme, ui.dp);
    let Some(map) = ui.game.map() else { return };
    let Some(region) = map.regions.get(open) else { return };
    // A region in which no place is known yet is no tab.
    let known = map.regions.iter().enumerate().filter(|(at, region)| *at == open || !region.places.is_empty());
    let tabs: Vec<_> = known.map(|(at, r)| (Command::TurnTo(Screen::Map(at)), r.name.as_str(), at == open)).collect();
    let tab_height = if tabs.len() > 1 { (PIN + 6.0) * dp } else { 0.0 };

    let art = region.image.and_then(|art| Some((art, ui.canvas.art_size(art)?)));
    let [width, height] = ui.dialog_room(940.0);
    let mut size =
        Area::new(0.0, 0.0, width, (height - tab_height).max(1.0)).fit(art.map_or([16.0, 9.0], |(_, size)| size));
    if let (Some(step), Some((_, [w, h]))) = (ui.layout.grid, art.filter(|(_, [w, _])| *w <= size.w)) {
        let scale = (size.w / w).floor().min(step);
        size = Area::new(0.0, 0.0, w * scale, h * scale);
    }
    let heading = if tabs.len() > 1 { ui.word("map") } else { &region.name };
    let mut inside = ui.dialog(heading, [size.w.max(width.min(420.0 * dp)), size.h + tab_height]);
    if tabs.len() > 1 {
        ui.tabs(inside.cut_top(tab_height).cut_top(PIN * dp), &tabs);
    }
    let sheet = ui.canvas.aligned(Area::around(inside.centre(), size.w, size.h));
    ui.canvas.fade_down(sheet, RADIUS * dp, [theme.raised, theme.hovered]);
    if let Some((art, _)) = art {
        ui.stretched(art, sheet, RADIUS * dp, Color::WHITE);
    }
    ui.canvas.border(sheet, RADIUS * dp, dp, theme.edge);

    for place in &region.places {
        let at = [sheet.x + sheet.w * place.pos.x as f32 / 100.0, sheet.y + sheet.h * place.pos.y as f32 / 100.0];
        let cell = Area::around(ui.canvas.mirror.undone_within(sheet).point(at), PIN * dp, PIN * dp).kept_in(sheet);
        let command = Command::Go(place.id.clone());
        if place.current || ui.likely.is_none() {
            ui.likely = Some(command.clone());
        }
        let label = if place.current { format!("{}. {}", place.name, ui.word("here")) } else { place.name.clone() };
        let lit = ui.control(command, &label, cell, Role::Button, true);
        let (back, front) = if place.current { (theme.accent, theme.on_accent) } else { (theme.panel, theme.accent) };
        ui.canvas.shadow(cell.shrunk(8.0 * dp), 16.0 * dp, 6.0 * dp, Color::BLACK.alpha(0.5));
        ui.canvas.disc(cell.centre(), 17.0 * dp, back);
        ui.canvas.ring(
            cell.centre(),
            if lit { 21.0 } else { 17.0 } * dp,
            2.0 * dp,
            if lit { theme.text } else { theme.accent },
        );
        ui.canvas.icon(Icon::Pin, cell.centre(), 20.0 * dp, front);

        let block = ui.set(&place.name, ui.lettering(14.0).bold().centred().width((180.0 * dp).min(sheet.w)).lines(2));
        let (w, h) = (block.w + 18.0 * dp, block.h + 6.0 * dp);
        let y = if cell.bottom() + h < sheet.bottom() { cell.bottom() } else { cell.y - h };
        let tag = Area::new(cell.centre()[0] - w / 2.0, y, w, h).kept_in(sheet);
        ui.canvas.rounded(tag, 8.0 * dp, theme.ground.alpha(0.88));
        let on_ground = theme.on_ground();
        ui.place(&block, tag, Align::Centre, if lit { on_ground.accent } else { on_ground.text });
    }
}

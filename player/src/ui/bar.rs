//! The controls beside the scene: verbs, the bag, heroes and tools, and the sentence line.

use wayfare_engine::{BagItem, Game};

use super::widgets::{Align, Look, RADIUS, Ui, filled};
use super::{Command, Role, Screen};
use crate::paint::{Area, Color, Icon};

/// With more heroes than this beside the active one, one button goes through them in turn.
const HERO_BUTTONS: usize = 2;

#[derive(Clone, Copy)]
enum Tool {
    /// The nth after the active one.
    Hero(usize),
    Reveal,
    Map,
    Journal,
    Menu,
}

fn tools(game: &Game) -> impl Iterator<Item = Tool> {
    let story = game.story();
    let others = story.heroes.len().saturating_sub(1);
    let (map, journal) = (story.map.is_some(), !story.objectives.is_empty() || !story.notes.is_empty());
    let rest = [Some(Tool::Reveal), map.then_some(Tool::Map), journal.then_some(Tool::Journal), Some(Tool::Menu)];
    (0..if others > HERO_BUTTONS { 1 } else { others }).map(Tool::Hero).chain(rest.into_iter().flatten())
}

pub(super) fn tool_count(game: &Game) -> usize {
    tools(game).count()
}

/// How many items a page of the bag shows: when they do not all fit, the arrows take a slot each.
pub(crate) fn items_per_page(slots: usize, items: usize) -> usize {
    let arrows = if items <= slots { 0 } else { 1 + usize::from(slots >= 8) };
    slots.saturating_sub(arrows).max(1)
}

pub(super) fn show(ui: &mut Ui, choosing: bool) {
    let (game, layout) = (ui.game, ui.layout);
    let free = game.at_rest() && !game.ended();
    // In a bar, the choices take the place of everything but the menu.
    let covered = choosing && !layout.rails;
    if !covered {
        verbs(ui, free);
        bag(ui, free);
    }
    for (tool, &cell) in tools(game).zip(&layout.tools) {
        let (command, key, icon, enabled) = match tool {
            Tool::Menu => (Command::Open(Screen::Pause), "menu", Icon::Menu, true),
            _ if covered => continue,
            Tool::Hero(nth) => {
                hero(ui, nth, cell, free);
                continue;
            }
            Tool::Reveal => (Command::Reveal, "reveal", Icon::Sparkles, free),
            Tool::Journal => (Command::Open(Screen::Journal), "journal", Icon::Book, true),
            Tool::Map => {
                let (region, usable) = game.map().map_or((0, false), |map| (map.region, map.usable));
                (Command::Open(Screen::Map(region)), "map", Icon::Map, usable)
            }
        };
        let role = if command == Command::Reveal { Role::Toggle(ui.view.revealing && free) } else { Role::Button };
        ui.icon_button(command, ui.word(key), icon, cell, role, enabled);
    }
    if !choosing {
        sentence(ui, free);
    }
}

fn verbs(ui: &mut Ui, free: bool) {
    let dp = ui.dp;
    for (verb, &cell) in ui.game.verbs().iter().zip(&ui.layout.verbs) {
        let lit = ui.control(Command::Verb(verb.id.clone()), &verb.label, cell, Role::Toggle(verb.picked), free);
        let color = ui.face(cell, if verb.picked { Look::Primary } else { Look::Plain }, lit, free);
        let own = verb.color.map_or(ui.theme.accent, |color| Color::rgb(color).legible_on(ui.theme.raised));
        let icon_color = if verb.picked { color } else { own.alpha(f32::from(color.0[3]) / 255.0) };
        let [x, y] = cell.centre();
        ui.canvas.icon(Icon::of_verb(&verb.id), [x, y - 9.0 * dp], 23.0 * dp, icon_color);
        let place = Area::around([x, y + 13.5 * dp], cell.w - 9.0 * dp, 19.0 * dp);
        ui.label(&verb.label, ui.lettering(12.5), place, Align::Centre, color);
    }
}

fn bag(ui: &mut Ui, free: bool) {
    let (items, slots, dp) = (ui.game.bag(), &ui.layout.bag, ui.dp);
    let per_page = items_per_page(slots.len(), items.len());
    let pages = items.len().div_ceil(per_page).max(1);
    let page = ui.view.bag_page.min(pages - 1);
    let mut shown = items.iter().skip(page * per_page).take(per_page);
    let (back, forward) = if ui.layout.rails { (Icon::Up, Icon::Down) } else { (Icon::Left, Icon::Right) };
    for (at, &cell) in slots.iter().enumerate() {
        if pages > 1 && at == 0 && slots.len() - per_page == 2 {
            ui.icon_button(Command::TurnBag { forward: false }, ui.word("previous"), back, cell, Role::Button, true);
        } else if pages > 1 && at + 1 == slots.len() {
            ui.icon_button(Command::TurnBag { forward: true }, ui.word("next"), forward, cell, Role::Button, true);
            let counter = Area::new(cell.x, cell.bottom() - 19.0 * dp, cell.w, 14.0 * dp);
            ui.label(&format!("{}/{pages}", page + 1), ui.lettering(10.0), counter, Align::Centre, ui.theme.quiet);
        } else if let Some(shown) = shown.next() {
            item(ui, shown, cell, free);
        } else {
            let well = cell.shrunk(2.5 * dp);
            ui.canvas.rounded(well, RADIUS * dp, ui.theme.panel.alpha(0.55));
            ui.canvas.border(well, RADIUS * dp, dp, ui.theme.edge.alpha(0.3));
        }
    }
}

fn item(ui: &mut Ui, item: &BagItem, cell: Area, free: bool) {
    let (theme, dp) = (ui.theme, ui.dp);
    let count = item.count.to_string();
    let counted = filled(ui.game, "itemCount", &[("name", &item.name), ("count", &count)]);
    let label = if item.count > 1 { &counted } else { &item.name };
    let lit = ui.control(Command::Item(item.id.clone()), label, cell, Role::Toggle(item.held), free);
    let new = ui.view.gained.as_ref().is_some_and(|(id, _)| *id == item.id);
    let face = cell.shrunk(2.5 * dp);
    if item.held || new {
        ui.canvas.shadow(face, RADIUS * dp, 6.0 * dp, theme.accent.alpha(0.55));
    }
    let color = ui.face(cell, Look::Plain, lit || item.held || new, free || new);
    if item.held {
        ui.canvas.border(face, RADIUS * dp, 2.0 * dp, theme.accent);
    }
    let strength = f32::from(color.0[3]) / 255.0;
    let shade = if item.greyed { Color([150, 150, 158, 120]) } else { Color::WHITE }.alpha(strength.max(0.6));
    if !ui.picture(item.icon, face.shrunk(4.0 * dp), 0.0, shade) {
        let color = color.alpha(if item.greyed { 0.45 } else { 1.0 });
        ui.label(&item.name, ui.lettering(11.0), face.shrunk(2.0 * dp), Align::Centre, color);
    }
    if item.count > 1 {
        let block = ui.set(&count, ui.lettering(11.0).bold());
        let w = (block.w + 8.0 * dp).max(block.h);
        let badge = Area::new(face.right() - w - dp, face.bottom() - block.h - dp, w, block.h);
        ui.canvas.rounded(badge, block.h / 2.0, theme.accent);
        ui.place(&block, badge, Align::Centre, theme.on_accent);
    }
}

/// A hero who cannot be played yet is not shown: that would give the story away.
fn hero(ui: &mut Ui, nth: usize, cell: Area, free: bool) {
    let heroes = ui.game.heroes();
    let active = heroes.iter().position(|hero| hero.active).unwrap_or_default();
    let others = heroes.iter().cycle().skip(active + 1).take(heroes.len().saturating_sub(1));
    let Some(hero) = others.filter(|hero| hero.available).nth(nth) else { return };
    let label = filled(ui.game, "playAs", &[("name", &hero.name)]);
    let lit = ui.control(Command::Switch(hero.id.clone()), &label, cell, Role::Button, free);
    let (dp, side) = (ui.dp, cell.w.min(cell.h) - 6.0 * ui.dp);
    let (face, strength) = (Area::around(cell.centre(), side, side).rounded(), if free { 1.0 } else { 0.45 });
    ui.canvas.rounded(face, side / 2.0, ui.theme.hovered.alpha(strength));
    if !ui.picture(hero.portrait, face, side / 2.0, Color::WHITE.alpha(strength)) {
        ui.label(&hero.name, ui.lettering(11.0).bold().lines(1), face.shrunk(3.0 * dp), Align::Centre, ui.theme.text);
    }
    ui.canvas.border(face, side / 2.0, 2.0 * dp, ui.theme.accent.alpha(if lit { 1.0 } else { 0.55 * strength }));
}

fn sentence(ui: &mut Ui, free: bool) {
    let (game, layout, dp) = (ui.game, ui.layout, ui.dp);
    let text = match ui.view.attention() {
        _ if ui.view.coin.is_some() => String::new(),
        Some(Command::Target(id) | Command::Item(id)) if free => game.sentence(Some(id)),
        Some(tool @ (Command::Open(_) | Command::Reveal | Command::Switch(_))) => {
            ui.controls.iter().find(|control| control.command == *tool).map(|c| c.label.clone()).unwrap_or_default()
        }
        _ if free => game.sentence(None),
        _ => String::new(),
    };
    let style = ui.reading(if layout.rails { 15.0 } else { 17.0 });
    if layout.sentence.overlap(layout.scene.shrunk(3.0 * dp)).is_none() {
        let (text, color) = if text.is_empty() { (game.room_name(), ui.theme.quiet) } else { (text, ui.theme.text) };
        ui.label(&text, style, layout.sentence, Align::Centre, color);
    } else if !text.is_empty() {
        let style = style.width(layout.sentence.w - 32.0 * dp).centred();
        let block = ui.canvas.typesetter.set_within(&text, style, layout.sentence.h - 8.0 * dp, 10.0 * dp);
        let pill = Area::around(layout.sentence.centre(), block.w + 28.0 * dp, block.h + 6.0 * dp);
        ui.canvas.rounded(pill, pill.h / 2.0, ui.theme.ground.alpha(0.85));
        ui.place(&block, pill, Align::Centre, ui.theme.text);
    }
}

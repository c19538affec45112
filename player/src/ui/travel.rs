//! The travel screen, which stands beside the hero and does not stop the story; and a trip's progress.

use std::sync::Arc;

use wayfare_engine::{Destination, Game, Trip};

use super::widgets::{Align, Look, Ui, filled};
use super::{Command, Role, Stage};
use crate::paint::{Area, Block, Color, Icon};

struct Entry {
    name: Arc<Block>,
    description: Option<Arc<Block>>,
    /// Each with its place in the entry's text column.
    facts: Vec<(Icon, Arc<Block>, Color, [f32; 2])>,
    height: f32,
}

fn duration(game: &Game, seconds: f64) -> String {
    let (key, number) = if seconds >= 120.0 { ("minutes", seconds / 60.0) } else { ("seconds", seconds) };
    filled(game, key, &[("number", &number.ceil().to_string())])
}

/// Its state, its time, its cost, and what is missing.
fn facts(ui: &Ui, place: &Destination) -> Vec<(Icon, String, Color)> {
    let (game, theme) = (ui.game, ui.theme);
    let counted = |name: &str, count: u32| filled(game, "itemCount", &[("name", name), ("count", &count.to_string())]);
    let (icon, state, color) = match place {
        _ if place.current => (Icon::Pin, "here", theme.accent),
        _ if !place.open => (Icon::Lock, "locked", theme.quiet),
        _ if place.visited => (Icon::Tick, "visited", theme.quiet),
        _ => (Icon::Star, "unvisited", theme.accent),
    };
    let mut facts = vec![(icon, ui.word(state).to_owned(), color)];
    if place.current {
        return facts;
    }
    let quote = game.quote(place);
    if quote.seconds > 0.0 {
        facts.push((Icon::Clock, duration(game, quote.seconds), theme.quiet));
    }
    if quote.free || place.cost.is_empty() {
        facts.push((Icon::Gift, ui.word("free").to_owned(), theme.quiet));
        return facts;
    }
    facts.extend(place.cost.iter().map(|cost| (Icon::Gift, counted(&cost.name, cost.count), theme.text)));
    let lacking =
        place.missing.iter().map(|cost| filled(game, "missing", &[("name", &counted(&cost.name, cost.count))]));
    facts.extend(lacking.map(|text| (Icon::Warning, text, theme.warning)));
    facts
}

fn entry(ui: &mut Ui, place: &Destination, width: f32) -> Entry {
    let dp = ui.dp;
    let name = ui.set(&place.name, ui.lettering(17.0).bold().width(width));
    let about = place.description.as_deref().filter(|text| !text.is_empty());
    let description = about.map(|text| ui.set(text, ui.reading(13.5).width(width)));
    let style = ui.lettering(13.0).width(width - 20.0 * dp);
    let (mut x, mut y) = (0.0, name.h + description.as_ref().map_or(0.0, |block| block.h) + 4.0 * dp);
    let mut bottom = y;
    let mut laid = Vec::new();
    for (icon, text, color) in facts(ui, place) {
        let block = ui.set(&text, style);
        if x > 0.0 && x + 20.0 * dp + block.w > width {
            (x, y) = (0.0, bottom + 2.0 * dp);
        }
        bottom = bottom.max(y + block.h);
        let next = x + block.w + 34.0 * dp;
        laid.push((icon, block, color, [x, y]));
        x = next;
    }
    Entry { name, description, facts: laid, height: (bottom + 24.0 * dp).ceil() }
}

pub(super) fn screen(ui: &mut Ui, stage: &Stage) {
    let (game, dp) = (ui.game, ui.dp);
    let places = game.destinations();
    let tall = Area { x: stage.area.x, w: stage.area.w, ..ui.layout.safe };
    let room = if stage.area.h < 420.0 * dp { tall.shrunk(6.0 * dp) } else { stage.area.shrunk(14.0 * dp) };
    let frame = ui.card_around(Area::default(), [0.0, 8.0 * dp]).w;
    let width = ((410.0 * dp).min((room.w * 0.5).max(290.0 * dp)) + frame).min(room.w);
    let column = width - frame - 88.0 * dp;
    let entries: Vec<_> = places.iter().map(|place| entry(ui, place, column)).collect();
    let height: f32 = entries.iter().map(|entry| entry.height).sum();
    let x = if ui.view.travel_at_left != ui.canvas.mirror.is_on() { room.x } else { room.right() - width };
    let outer = (height + ui.panel_frame()).min(room.h);
    ui.first_reachable = ui.controls.len();
    let inside = ui.panel(ui.word("travel"), Area::new(x, room.centre()[1] - outer / 2.0, width, outer));
    let under_way = game.trip().is_some();
    ui.scrolled(inside, height, |ui, mut list| {
        for (place, entry) in places.iter().zip(&entries) {
            // What it costs is not asked here: a host's hook may make the trip free.
            let enabled = place.open && place.world != game.live_world_name() && !under_way;
            row(ui, place, entry, list.cut_top(entry.height), column, enabled);
        }
    });
    ui.likely.get_or_insert(Command::Back);
}

fn row(ui: &mut Ui, place: &Destination, entry: &Entry, mut cell: Area, column: f32, enabled: bool) {
    let (theme, dp, command) = (ui.theme, ui.dp, Command::Travel(place.id.clone()));
    if enabled {
        ui.likely.get_or_insert_with(|| command.clone());
    }
    let texts = [&entry.name].into_iter().chain(&entry.description).chain(entry.facts.iter().map(|fact| &fact.1));
    let label = texts.map(|block| block.text.as_str()).collect::<Vec<_>>().join(". ");
    let lit = ui.control(command, &label, cell, Role::Button, enabled);
    ui.plain_face(cell, Look::Plain, lit, enabled);
    let badge = cell.cut_left(50.0 * dp).moved(2.0 * dp, 0.0).centre();
    let icon = if place.open || place.current { Icon::Planet } else { Icon::Lock };
    ui.canvas.icon(icon, badge, 28.0 * dp, if enabled { theme.accent } else { theme.quiet });
    let text = Area::new(cell.x, cell.y + 11.0 * dp, column, entry.height);
    let mut rest = text;
    ui.place(&entry.name, rest.cut_top(entry.name.h), Align::Start, if enabled { theme.text } else { theme.quiet });
    if let Some(block) = &entry.description {
        ui.place(block, rest.cut_top(block.h), Align::Start, theme.quiet);
    }
    for (icon, block, color, [x, y]) in &entry.facts {
        ui.canvas.icon(*icon, [text.x + x + 7.0 * dp, text.y + y + block.size * 0.68], 15.0 * dp, *color);
        ui.canvas.text(block, [text.x + x + 19.0 * dp, text.y + y], *color);
    }
}

/// Takes its place off the top of `bounds`.
pub(super) fn progress(ui: &mut Ui, trip: &Trip, bounds: &mut Area) {
    let (game, theme, dp) = (ui.game, ui.theme, ui.dp);
    let name = game.destinations().into_iter().find(|place| place.id == trip.to).map(|place| place.name);
    let text = filled(game, "underWay", &[("name", &name.unwrap_or_default())]);
    let row = bounds.cut_top(58.0 * dp);
    let card = Area::around(row.centre(), (380.0 * dp).min(row.w), 52.0 * dp).moved(0.0, -3.0 * dp);
    ui.plain_card(card, 14.0 * dp, 0.92);
    let mut inside = card.inset(14.0 * dp, 7.0 * dp);
    ui.canvas.icon(Icon::Planet, inside.cut_left(36.0 * dp).moved(-5.0 * dp, 0.0).centre(), 26.0 * dp, theme.accent);
    let track = inside.cut_bottom(12.0 * dp).inset(0.0, 3.5 * dp);
    let left = inside.cut_right(56.0 * dp);
    ui.label(&duration(game, trip.left), ui.lettering(13.0), left, Align::End, theme.quiet);
    ui.label(&text, ui.lettering(14.0).bold(), inside, Align::Start, theme.text);
    let share = if trip.total > 0.0 { (1.0 - trip.left / trip.total).clamp(0.0, 1.0) as f32 } else { 1.0 };
    ui.canvas.rounded(track, track.h / 2.0, theme.edge);
    ui.canvas.rounded(Area { w: (track.w * share).max(track.h), ..track }, track.h / 2.0, theme.accent);
    ui.announcements.push(text);
}

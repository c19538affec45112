//! The title screen: its art, the logo or the game's name, and the menu.

use std::sync::Arc;

use wayfare_format::{ArtId, TitleScreen};

use super::menus::{SETTINGS, achievements};
use crate::paint::{Area, Block, Color};
use crate::platform::{CAN_QUIT, IN_A_BROWSER};
use crate::ui::widgets::{Align, Look, ROW, Ui};
use crate::ui::{Command, Role, Screen, interface};

type Entry = (Command, &'static str);

/// In density-independent pixels.
const LEAST_ROW: f32 = 48.0;
const FIRST_IDEOGRAPH: char = '\u{2e80}';

enum Heading {
    Logo(ArtId, [f32; 2]),
    Name(Arc<Block>),
}

impl Heading {
    fn size(&self) -> [f32; 2] {
        match self {
            Self::Logo(_, size) => *size,
            Self::Name(block) => [block.w, block.h],
        }
    }
}

fn art_of(ui: &Ui, which: fn(&TitleScreen) -> Option<ArtId>) -> Option<(ArtId, [f32; 2])> {
    let art = which(ui.game.story().presentation.title_screen.as_ref()?)?;
    Some((art, ui.canvas.art_size(art)?))
}

/// The picture covers the window; but on the grid it is whole, at the largest whole scale that fits.
fn picture_place(ui: &Ui, size: [f32; 2]) -> Area {
    let window = ui.layout.window;
    let scale = (window.fit(size).w / size[0] + 1e-3).floor();
    match ui.layout.grid {
        Some(_) if scale >= 1.0 => Area::around(window.centre(), size[0] * scale, size[1] * scale),
        _ => window.cover(size),
    }
}

pub(super) fn art(ui: &mut Ui) {
    let (window, theme) = (ui.layout.window, ui.theme.on_ground());
    if ui.layout.grid.is_none() {
        ui.canvas.fade_down(window, 0.0, [theme.ground, theme.panel.mix(theme.accent, 0.14)]);
    }
    if let Some((art, size)) = art_of(ui, |title| title.image) {
        // The picture's own pixels are the grid here, since no scene shows.
        let place = picture_place(ui, size).rounded();
        if let Some(grid) = &mut ui.canvas.grid {
            let corner = ui.canvas.mirror.area(place);
            (grid.origin, ui.canvas.grid_origin) = ([corner.x, corner.y], [place.x, place.y]);
        }
        ui.stretched(art, place, 0.0, Color::WHITE);
    }
}

fn entries(ui: &Ui) -> Vec<Entry> {
    let new_game = if ui.view.can_continue { Command::Open(Screen::ConfirmNewGame) } else { Command::NewGame };
    [
        ui.view.can_continue.then_some((Command::Continue, "continue")),
        Some((new_game, "newGame")),
        (IN_A_BROWSER || !ui.view.slots.is_empty()).then_some((Command::Open(Screen::Load), "load")),
        achievements(ui),
        Some((SETTINGS, "settings")),
        Some((Command::Open(Screen::Credits), "credits")),
        CAN_QUIT.then_some((Command::Quit, "quit")),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub(super) fn show(ui: &mut Ui) {
    let (game, dp, safe, entries) = (ui.game, ui.dp, ui.layout.safe, entries(ui));
    let (presentation, mut places) = (&game.story().presentation, interface(game).places);
    let is_placed = places.title_menu.is_some() || places.title_logo.is_some();
    if is_placed && safe.w < safe.h {
        // Places are chosen for a picture that lies on its side.
        (places.title_logo, places.title_menu) = (Some([0.5, 0.15]), Some([0.5, 0.92]));
    }
    let mut side = if is_placed { placing_room(ui) } else { usual_side(ui) };
    let gap = (side.h * 0.05).min(36.0 * dp);
    let logo = art_of(ui, |title| title.logo).filter(|_| is_placed).map_or(0.0, |(_, [_, h])| h * ui.layout.unit + gap);
    let above_menu = logo.max(if ui.layout.grid.is_some() { side.h * 0.3 } else { 150.0 * dp });
    let (row, paired) = rows(ui, (side.h - above_menu) / entries.len() as f32);
    let menu_height = if paired { 1 + entries.len() / 2 } else { entries.len() } as f32 * row;
    let width = if paired { 320.0 } else { 250.0 } * dp;
    let most = (side.h - menu_height - gap).min(230.0 * dp);
    let room = if is_placed { side } else { Area { h: most, ..side.inset(side.w * 0.08, 0.0) } };
    // A name that is placed at a side leaves the other side to the picture.
    let off_centre = places.title_logo.or(places.title_menu).map_or(0.0, |[x, _]| (x - 0.5).abs());
    let name_width = room.w * (1.0 - 2.0 * off_centre).max(0.5);
    let heading = heading(ui, room, [name_width, most], is_placed);
    let size @ [heading_width, heading_height] = heading.size();

    let (top, menu) = if is_placed {
        // The art is not mirrored, so each part stays where the artist left room for it.
        let (mirror, width) = (ui.canvas.mirror.undone_within(side), narrowed(ui, &entries, width, paired).min(side.w));
        let place = places.title_menu.unwrap_or([0.5, 1.0]);
        let (top, mut menu) = match places.title_logo {
            Some(logo) => (side.placed(size, logo), side.placed([width, menu_height], place)),
            None => {
                let mut both = side.placed([width.max(heading_width), heading_height + gap + menu_height], place);
                (both.cut_top(heading_height), Area::around(both.cut_bottom(menu_height).centre(), width, menu_height))
            }
        };
        if menu.overlap(top).is_some() && menu.centre()[1] > top.centre()[1] {
            menu = Area { y: top.bottom(), ..menu }.kept_in(safe);
        }
        (mirror.area(top), mirror.area(menu))
    } else {
        side = side.inset(0.0, (side.h - heading_height - gap - menu_height) / 2.0);
        let top = side.cut_top(heading_height);
        side.cut_top(gap);
        (top, side.inset(((side.w - width) / 2.0).max(8.0 * dp), 0.0))
    };
    let ink = ui.theme.on_ground().text;
    match &heading {
        Heading::Logo(art, [w, h]) => ui.stretched(*art, Area::around(top.centre(), *w, *h), 0.0, Color::WHITE),
        Heading::Name(block) if is_placed => ui.place_outlined(block, top, ink),
        Heading::Name(block) => ui.place(block, top, Align::Centre, ink),
    }
    ui.heading = Some(game.text(presentation.title).to_owned());
    buttons(ui, &entries, menu, row, paired, is_placed);
    if let Some(version) = &presentation.version {
        let corner = { safe }.cut_bottom(28.0 * dp).cut_right(safe.w / 3.0).inset(12.0 * dp, 0.0);
        ui.label(version, ui.lettering(12.0), corner, Align::End, ink.alpha(0.6));
    }
}

/// The height of the menu's rows where each entry has this much `room`, and whether the lesser buttons have to stand two
/// to a row. On the grid the rows first move closer together, for as long as a finger can tell them apart.
fn rows(ui: &Ui, room: f32) -> (f32, bool) {
    let usual = ui.layout.row(ROW);
    let least = (usual * 0.75).max(LEAST_ROW * ui.view.density);
    match ui.layout.grid.map(|step| (room / step).floor() * step) {
        Some(closer) if closer >= least => (closer.min(usual), false),
        _ => (usual, room < usual),
    }
}

/// What places are shares of: the part of the picture that is in sight, or the screen if that is upright.
fn placing_room(ui: &Ui) -> Area {
    let safe = ui.layout.safe;
    let picture = art_of(ui, |title| title.image).and_then(|(_, size)| picture_place(ui, size).overlap(safe));
    picture.filter(|_| safe.w > safe.h).unwrap_or(safe).shrunk(10.0 * ui.dp)
}

/// Darkens the left of the picture, and gives the room for the menu there.
fn usual_side(ui: &mut Ui) -> Area {
    let (theme, dp, safe, window) = (ui.theme, ui.dp, ui.layout.safe, ui.layout.window);
    let side = safe.inset(0.0, (safe.h * 0.04).max(8.0 * dp));
    if art_of(ui, |title| title.image).is_none() || safe.w <= safe.h {
        return side;
    }
    // The art is not mirrored, so the menu stays on the side that the artist left clear.
    let mirror = std::mem::take(&mut ui.canvas.mirror);
    let side = mirror.area(side).cut_left((safe.w * 0.42).max(330.0 * dp));
    let mut shade = Area { w: side.right() + safe.w * 0.14, ..window };
    let shades = |shares: [f32; 2]| shares.map(|share| theme.ground.alpha(share));
    if ui.layout.grid.is_some() {
        ui.canvas.fill(Area { w: side.right(), ..window }, theme.ground.alpha(0.6));
    } else {
        ui.canvas.fade_across(shade.cut_left(shade.w * 0.5).rounded(), shades([0.66, 0.42]));
        ui.canvas.fade_across(shade.rounded(), shades([0.42, 0.0]));
    }
    ui.canvas.mirror = mirror;
    mirror.area(side)
}

/// A logo that is placed, or on the grid, keeps its own size if that fits `room`. The name is at `most` so large.
fn heading(ui: &mut Ui, room: Area, most: [f32; 2], is_placed: bool) -> Heading {
    let Some((art, size)) = art_of(ui, |title| title.logo) else {
        return Heading::Name(name(ui, (54.0 * ui.dp).min(room.w / 6.5), most));
    };
    let fitted = room.fit(size);
    let scale = match (ui.layout.grid, fitted.w / size[0]) {
        (Some(step), most) if most >= 1.0 => most.floor().min(step),
        (_, most) if is_placed => most.min(ui.layout.unit),
        _ => return Heading::Logo(art, [fitted.w, fitted.h]),
    };
    Heading::Logo(art, size.map(|side| side * scale))
}

/// The game's name, wrapped, and made smaller than `size` until it fits with no word broken. A pixel font keeps to the
/// grid for as long as it can.
fn name(ui: &mut Ui, mut size: f32, [width, height]: [f32; 2]) -> Arc<Block> {
    let (name, least) = (ui.game.text(ui.game.story().presentation.title), 14.0 * ui.dp);
    // Chinese and Japanese have no spaces, and wrap between any two letters.
    let words = name.split_whitespace().filter(|word| word.chars().all(|letter| letter < FIRST_IDEOGRAPH));
    loop {
        let style = ui.display(size).centred();
        let words_fit = words.clone().all(|word| ui.set(word, style).w <= width);
        if size * 0.9 < least || words_fit && ui.set(name, style.width(width)).h <= height {
            return ui.canvas.typesetter.set_within(name, style.width(width), height, least);
        }
        size *= 0.9;
    }
}

/// A placed menu is only as wide as its texts need, so that it stands where it is put.
fn narrowed(ui: &mut Ui, entries: &[Entry], most: f32, paired: bool) -> f32 {
    let widest = entries.iter().map(|(_, key)| ui.set(ui.word(key), ui.lettering(17.0).bold()).w).fold(0.0, f32::max);
    ((widest + 48.0 * ui.dp) * if paired { 2.0 } else { 1.0 }).max(most * 0.55)
}

fn buttons(ui: &mut Ui, entries: &[Entry], mut menu: Area, height: f32, paired: bool, is_placed: bool) {
    let (faces, mut row) = (ui.frames().title_button.or(ui.frames().button), Area::default());
    for (at, (command, key)) in entries.iter().enumerate() {
        if row.w < 1.0 {
            row = menu.cut_top(height);
        }
        let half = paired && at > 0 && (at % 2 == 0 || at + 1 < entries.len());
        let (cell, text) = (row.cut_left(if half { menu.w / 2.0 } else { menu.w }), ui.word(key));
        let Some(faces) = &faces else {
            let look = if is_placed { Look::Plain } else { Look::Bare };
            let look = if at == 0 { Look::Primary } else { look };
            ui.in_colors(ui.theme.on_ground(), |ui| ui.button(command.clone(), text, cell, look, true));
            continue;
        };
        ui.likely.get_or_insert_with(|| command.clone());
        let lit = ui.control(command.clone(), text, cell, Role::Button, true);
        let color = ui.button_face(faces, ui.inside(cell), ui.state(lit, false, true));
        let block = ui.set_label(text, ui.lettering(19.0), cell.inset(8.0 * ui.dp, 4.0 * ui.dp), Align::Centre);
        match faces.normal.frame {
            Some(_) => ui.place(&block, cell, Align::Centre, color),
            None => ui.place_outlined(&block, cell, color),
        }
    }
}

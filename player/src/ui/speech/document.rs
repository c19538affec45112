//! A document: one page at a time, on its paper.

use wayfare_engine::OpenInterlude;
use wayfare_format::Lettering;

use crate::paint::{Area, Color, Icon};
use crate::ui::widgets::{Align, ROW, Ui};
use crate::ui::{Command, Role};

const INK: [u8; 3] = [58, 42, 30];
const PLAIN_PAPER: [[u8; 3]; 2] = [[249, 242, 224], [238, 226, 199]];
/// The largest plain sheet, in dp.
const PLAIN_SIZE: [f32; 2] = [560.0, 680.0];

pub(super) fn show(ui: &mut Ui, open: &OpenInterlude) {
    let (dp, def, safe) = (ui.dp, open.def, ui.layout.safe);
    ui.canvas.fill(ui.layout.window, ui.theme.ground.alpha(0.82));
    ui.control(Command::Panel, "", ui.layout.window, Role::Panel, false);
    // The buttons stand beside the paper, or on an upright screen above and below it.
    let (strip, is_upright) = ((ROW + 4.0) * dp, safe.h > safe.w);
    let room = if is_upright { safe.inset(8.0 * dp, strip) } else { safe.inset(strip, (safe.h * 0.03).max(6.0 * dp)) };
    let (paper, unit) = paper(ui, open, room);

    let [top, right, bottom, left] = def.margin;
    // The paper is not turned over in a mirrored interface, so its margins are not.
    let (right, left) = if ui.canvas.mirror.is_on() { (left, right) } else { (right, left) };
    let mut written = paper.padded([top * paper.h, right * paper.w, bottom * paper.h, left * paper.w]);
    let lettering =
        Lettering { font: def.lettering.font.or(ui.game.story().words.look.lettering.font), ..def.lettering };
    let style = ui.lettered(lettering, ((written.w / 22.0).min(written.h / 18.0) / dp).clamp(15.0, 21.0), unit);
    let (ink, pages) = (Color::rgb(def.lettering.color.unwrap_or(INK)), def.texts.len());
    if pages > 1 {
        let number = ui.set(&format!("{} / {pages}", open.page + 1), style.sized(style.size() * 0.72));
        let line = written.cut_bottom(number.h * 1.25).cut_bottom(number.h);
        ui.place(&number, line, Align::Centre, ink.alpha(0.7));
    }

    let (style, align) = if def.centred { (style.centred(), Align::Centre) } else { (style, Align::Start) };
    let (style, typesetter) = (style.width(written.w), &mut *ui.canvas.typesetter);
    let gap = (typesetter.line_height(style) * 0.6).round();
    let heading = style.sized(style.size() * 1.35).bold().centred();
    let title = open.title.as_ref().filter(|_| open.page == 0).map(|title| typesetter.set_rich(title, heading));
    let body = open.texts.first().map(|page| typesetter.set_rich(page, style));
    let height = title.as_ref().map_or(0.0, |title| title.h + gap) + body.as_ref().map_or(0.0, |body| body.h);
    let theme = ui.theme;
    (ui.theme.edge, ui.theme.accent) = (ink.alpha(0.15), ink.alpha(0.7));
    // The scroll bar stands a little way off, in the margin.
    ui.scrolled(Area { w: written.w + 6.0 * dp, ..written }, height, |ui, rest| {
        let mut rest = Area { w: written.w, ..rest };
        if let Some(title) = &title {
            ui.place(title, rest.cut_top(title.h + gap).cut_top(title.h), Align::Centre, ink);
        }
        if let Some(body) = &body {
            ui.place(body, rest.cut_top(body.h), align, ink);
        }
    });
    ui.theme = theme;
    ui.heading = open.title.as_ref().map(|title| title.text.clone());
    ui.announcements.extend(open.texts.iter().map(|page| page.text.clone()));

    let reach = strip / 2.0;
    let (previous, next, close) = match is_upright {
        true => {
            let (y, x) = (paper.bottom() + reach, paper.centre()[0]);
            ([x - strip, y], [x + strip, y], [paper.right() - reach, paper.y - reach])
        }
        false => {
            let (y, x) = (paper.centre()[1], paper.right() + reach);
            ([paper.x - reach, y], [x, y], [x, paper.y + reach])
        }
    };
    let mut button = |command, key, icon, centre| {
        let cell = Area::around(centre, ROW * dp, ROW * dp).kept_in(safe);
        ui.in_colors(theme.on_ground(), |ui| ui.icon_button(command, ui.word(key), icon, cell, Role::Button, true));
    };
    if open.page > 0 {
        button(Command::Page { forward: false }, "previous", Icon::Left, previous);
    }
    if open.page + 1 < pages {
        button(Command::Page { forward: true }, "next", Icon::Right, next);
    }
    button(Command::Back, "close", Icon::Cross, close);
}

/// Draws the page's paper. Gives its place, and the pixels to one of its units.
fn paper(ui: &mut Ui, open: &OpenInterlude, room: Area) -> (Area, f32) {
    let (dp, art) = (ui.dp, open.def.art.get(open.page).or(open.def.art.last()));
    if let Some((art, size)) = art.and_then(|&art| Some((art, ui.canvas.art_size(art)?))) {
        let paper = ui.fitted(size, room);
        ui.stretched(art, paper, 0.0, Color::WHITE);
        return (paper, paper.w / size[0]);
    }
    let paper = Area::around(room.centre(), room.w.min(PLAIN_SIZE[0] * dp), room.h.min(PLAIN_SIZE[1] * dp)).rounded();
    ui.canvas.shadow(paper.moved(0.0, 6.0 * dp), 3.0 * dp, 22.0 * dp, Color::BLACK.alpha(0.5));
    ui.canvas.fade_down(paper, 3.0 * dp, PLAIN_PAPER.map(Color::rgb));
    ui.canvas.border(paper.shrunk(10.0 * dp), 0.0, dp, Color::rgb(INK).alpha(0.16));
    (paper, ui.layout.unit)
}

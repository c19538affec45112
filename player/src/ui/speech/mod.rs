//! Lines, choices and toasts, and the words that take the whole screen.

mod bubble;
mod cards;
mod choices;
mod document;
mod portrait_box;
mod reveal;

use wayfare_engine::{Game, StyledLine};
use wayfare_format::{InterludeKind, Lettering, SpeechStyle};

use self::bubble::Bubble;
pub(super) use self::choices::choices;
use self::reveal::Reveal;
use super::widgets::{Align, ROW, Ui};
use super::{Command, Role, Stage, View};
use crate::paint::{Area, Color, Icon, TextStyle};

/// No size that an author gives makes letters smaller than this, in dp.
const LEAST_SIZE: f32 = 13.0;

/// Shows each line, inside `bounds` and clear of the lines before it, and tells a screen reader of the room's signs.
pub(super) fn lines(ui: &mut Ui, stage: &Stage, bounds: Area) {
    let game = ui.game;
    let mut spoken = game.styled_lines();
    spoken.sort_by_key(|said| (style_of(said) != SpeechStyle::Portrait, !said.line.foreground, said.line.started));
    let mut taken = Vec::new();
    for said in &spoken {
        let reveal = Reveal::of(said, ui.view);
        let place = match style_of(said) {
            SpeechStyle::Portrait => portrait_box::show(ui, stage, said, &reveal, bounds, &taken),
            SpeechStyle::Bubble | SpeechStyle::Overhead => {
                Bubble::set(ui, said, &reveal, bounds).show(ui, stage, bounds, &taken)
            }
        };
        taken.push(place.shrunk(-3.0 * ui.dp));
        let (name, text) = (&said.line.name, &said.line.text);
        ui.announcements.push(if name.is_empty() { text.clone() } else { format!("{name}: {text}") });
    }
    if game.interlude().is_none() {
        ui.announcements.extend(game.signs().into_iter().map(|sign| sign.rich.text));
    }
}

/// A box would hide a part of the room while the player is acting in it.
fn style_of(said: &StyledLine) -> SpeechStyle {
    match said.look.style {
        SpeechStyle::Portrait if !said.line.foreground => SpeechStyle::Overhead,
        style => style,
    }
}

/// Shows the card, the document or the credits over any `fade` and in the place of all controls, and says whether there was one.
pub(super) fn interlude(ui: &mut Ui, stage: &Stage, fade: Color) -> bool {
    let game = ui.game;
    let Some(open) = game.interlude() else { return false };
    super::effects::cover(&mut ui.canvas, fade);
    if let Some(background) = open.def.background {
        ui.canvas.fill(ui.layout.window, Color::rgb(background));
        ui.canvas.texts.clear();
    }
    if ui.view.screen().is_none() {
        match open.def.kind {
            InterludeKind::Card => cards::card(ui, stage, &open),
            InterludeKind::Credits => cards::credits(ui, stage, &open),
            InterludeKind::Document => document::show(ui, &open),
        }
        let mut clear = ui.layout.safe.shrunk(8.0 * ui.dp);
        toasts(ui, &mut clear);
        lines(ui, stage, clear);
    }
    true
}

/// Whether a line of the foreground has letters yet to show.
pub(crate) fn is_appearing(game: &Game, view: &View) -> bool {
    game.styled_lines().iter().any(|said| said.line.foreground && !Reveal::of(said, view).is_whole(said))
}

/// Milliseconds until a line or an interlude looks different.
pub(crate) fn words_change_in(game: &Game, view: &View) -> Option<u32> {
    let interlude = game.interlude().and_then(|open| cards::changes_in(&open, view));
    game.styled_lines().iter().filter_map(|said| Reveal::of(said, view).changes_in).chain(interlude).min()
}

impl Ui<'_> {
    fn is_cramped(&self) -> bool {
        self.layout.scene.h < 420.0 * self.dp
    }

    /// The style of an author's lettering, where one of its units takes `unit` pixels. `usual` is in dp.
    fn lettered(&mut self, lettering: Lettering, usual: f32, unit: f32) -> TextStyle {
        let (least, growth) = (LEAST_SIZE * self.dp, self.view.settings.text_size);
        let size = lettering.size.map_or(usual * self.dp, |size| (size * unit).max(least));
        let style = TextStyle::new(size * growth).font(lettering.font);
        let Some(own) = self.canvas.typesetter.pixel_size(style).filter(|_| self.game.story().presentation.pixel_art)
        else {
            return style;
        };
        let times = lettering.size.map_or(1.0, |size| (size / own).round().max(1.0));
        style.on_grid((times * unit.floor()).max((least * 0.8 / own).ceil()) * growth)
    }

    /// About the height of a style's letters, in its font.
    fn em(&self, style: TextStyle) -> f32 {
        style.size() * self.canvas.typesetter.line_height(style) / style.line_height()
    }

    /// The largest place for art of this size in `room`: for pixel art at a whole scale, unless that wastes much.
    fn fitted(&self, size: [f32; 2], room: Area) -> Area {
        let fitted = room.fit(size);
        let whole = (fitted.w / size[0] + 1e-3).floor();
        let is_whole = self.game.story().presentation.pixel_art && whole * size[0] >= fitted.w * 0.7;
        if is_whole { Area::around(room.centre(), size[0] * whole, size[1] * whole) } else { fitted }.rounded()
    }

    /// The mark on a line that waits for a tap.
    fn tap_mark(&mut self, centre: [f32; 2]) {
        self.canvas.disc(centre, 9.0 * self.dp, self.theme.accent);
        self.canvas.icon(Icon::Right, centre, 13.0 * self.dp, self.theme.on_accent);
    }
}

/// `wanted`, or the first place above or below one of `taken` that is clear of them all.
fn clear_of(taken: &[Area], wanted: Area, bounds: Area) -> Area {
    let heights = taken.iter().flat_map(|other| [other.y - wanted.h, other.bottom()]);
    let elsewhere = heights.map(|y| Area { y, ..wanted }.kept_in(bounds));
    let clear = |place: &Area| taken.iter().all(|other| other.shrunk(1.0).overlap(*place).is_none());
    [wanted].into_iter().chain(elsewhere).find(clear).unwrap_or(wanted).rounded()
}

pub(super) fn skip_button(ui: &mut Ui, stage: &Stage) {
    let (text, dp) = (ui.word("skip"), ui.dp);
    let block = ui.set(text, ui.lettering(14.0).bold().width(stage.area.w / 2.0).lines(1));
    let w = block.w + 64.0 * dp;
    let cell = Area::new(stage.area.right() - w - 6.0 * dp, stage.area.bottom() - ROW * dp, w, ROW * dp);
    ui.first_reachable = ui.controls.len();
    let lit = ui.control(Command::Skip, text, cell, Role::Button, true);
    let mut pill = cell.inset(4.0 * dp, 8.0 * dp);
    let color = match ui.frames().tool.or(ui.frames().button).filter(|faces| faces.normal.frame.is_some()) {
        Some(faces) => ui.button_face(&faces, pill, ui.state(lit, false, true)),
        None => {
            ui.plain_card(pill, pill.h / 2.0, 0.85);
            if lit { ui.theme.accent } else { ui.theme.text }
        }
    };
    let icon = pill.cut_right(40.0 * dp);
    if !ui.picture(ui.tool_icon(&Command::Skip), icon.shrunk(4.0 * dp), 0.0, Color::WHITE) {
        ui.canvas.icon(Icon::Skip, icon.centre(), 18.0 * dp, color);
    }
    ui.place(&block, pill, Align::End, color);
}

/// Stacks the toasts down from the top of `bounds`, and takes their place out of it. Together they take at most half.
pub(super) fn toasts(ui: &mut Ui, bounds: &mut Area) {
    let (view, dp) = (ui.view, ui.dp);
    let each = bounds.h * 0.5 / view.shown_toasts().count().max(1) as f32 - 22.0 * dp;
    // What the theme's panel needs beyond the built-in card's margins.
    let extra = ui.card_around(Area::default(), [8.0 * dp, 16.0 * dp]);
    let tools = Area::bounding(ui.layout.tools.iter().copied()).filter(|_| ui.layout.drawer.is_some());
    for toast in view.shown_toasts() {
        let icon = if toast.icon.is_some() { 28.0 * dp } else { 0.0 };
        let style = ui.reading(15.0);
        let style = style.width((bounds.w - extra.w - icon - 36.0 * dp).min(style.size() * 46.0));
        let block = ui.canvas.typesetter.set_within(&toast.text, style, each, 9.0 * dp);
        let [w, h] = [block.w + icon + 32.0 * dp, block.h + 16.0 * dp];
        let at_top = bounds.placed([w + extra.w, h + extra.h], [0.5, 0.0]);
        if let Some(tools) = tools.filter(|tools| tools.w > tools.h && tools.overlap(at_top).is_some()) {
            bounds.cut_top(tools.bottom() - bounds.y);
        }
        let row = bounds.cut_top(block.h + 22.0 * dp + extra.h);
        let card = Area::new(row.centre()[0] - w / 2.0, row.y - extra.y, w, h);
        ui.card(ui.card_around(card, [8.0 * dp, 16.0 * dp]), (card.h / 2.0).min(18.0 * dp), 0.95);
        let mut inside = card.inset(16.0 * dp, 0.0);
        if let Some(shape) = toast.icon {
            let color = if toast.is_warning() { ui.theme.warning } else { ui.theme.accent };
            ui.canvas.icon(shape, inside.cut_left(icon).moved(-5.0 * dp, 0.0).centre(), 19.0 * dp, color);
        }
        ui.place(&block, inside, Align::Centre, ui.theme.text);
        ui.announcements.push(toast.text.clone());
    }
}

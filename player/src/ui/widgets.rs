//! The parts that every screen is made of.

use std::sync::Arc;

use wayfare_engine::Game;
use wayfare_format::ArtId;
use wayfare_format::text::{Segment, Subject, segments};

use super::{Command, Control, Layout, Role, Theme, View};
use crate::paint::{Area, ArtStyle, Block, Canvas, Color, Icon, Quad, TextStyle};

/// The height of a row that takes a tap.
pub(super) const ROW: f32 = 52.0;
pub(super) const RADIUS: f32 = 10.0;
const PADDING: f32 = 14.0;
/// The size of text that a pixel font stands for at its own scale.
const BODY_SIZE: f32 = 17.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    /// At the side that the text begins on; in a mirrored interface, always at the right.
    Start,
    Centre,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Plain,
    /// No face until it is pointed at.
    Bare,
    /// The likely choice, or the one that is made.
    Primary,
}

/// The list on the screen, when it is longer than its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scroller {
    pub area: Area,
    pub reach: f32,
}

pub(super) struct Ui<'a> {
    pub canvas: Canvas<'a>,
    pub game: &'a Game,
    pub view: &'a View,
    /// See [`story_words`].
    pub words: &'a [(&'a str, String)],
    pub layout: &'a Layout,
    pub theme: Theme,
    pub dp: f32,
    pub controls: Vec<Control>,
    /// Keys reach only the controls from this one on.
    pub first_reachable: usize,
    /// Where the focus goes when it is nowhere.
    pub likely: Option<Command>,
    pub scroller: Option<Scroller>,
    /// What a screen reader should say as it appears.
    pub announcements: Vec<String>,
    /// What a screen reader calls the open screen.
    pub heading: Option<String>,
    pub scrolling: bool,
}

/// A menu text with its placeholders filled.
pub(crate) fn filled(game: &Game, key: &str, words: &[(&str, &str)]) -> String {
    game.filled_menu_text(key, words)
}

/// By key, the few menu texts that do not show as they are written even when they are given no words.
pub(super) fn story_words(game: &Game) -> Vec<(&str, String)> {
    let changes = |segment: Segment| match segment {
        Segment::Plain(_) => false,
        Segment::Brace { .. } => true,
        Segment::Placeholder(placeholder) => !matches!(placeholder.subject, Subject::Word(_)),
    };
    let menus = game.story().presentation.menu_texts.iter();
    let changing = menus.filter(|&&(_, text)| segments(game.text(text)).any(changes));
    changing.map(|(key, text)| (key.as_str(), game.filled(*text, &[]))).collect()
}

impl<'a> Ui<'a> {
    pub fn word(&self, key: &'a str) -> &'a str {
        self.words.iter().find(|(known, _)| *known == key).map_or_else(|| self.game.menu_text(key), |(_, text)| text)
    }

    /// Whether a block begins at the side where the interface's rows end.
    pub fn begins_opposite(&self, block: &Block) -> bool {
        block.right_to_left && !self.canvas.mirror.is_on()
    }

    /// For the story's own words, which grow as large as the player asks.
    pub fn reading(&self, size: f32) -> TextStyle {
        let text_size = self.view.settings.text_size;
        self.on_grid(TextStyle::new(size * self.dp * text_size), size, text_size)
    }

    /// For labels, which grow only as far as their buttons allow.
    pub fn lettering(&self, size: f32) -> TextStyle {
        self.on_grid(TextStyle::new(size * self.dp * self.view.settings.text_size.clamp(1.0, 1.3)), size, 1.0)
    }

    /// For a title, whose `size` is in pixels.
    pub fn display(&self, size: f32) -> TextStyle {
        self.on_grid(TextStyle::new(size), size / self.dp, 1.0).bold()
    }

    /// A pixel font has the art's pixels, or for a large `size` a whole multiple of them, times what the player asks.
    fn on_grid(&self, style: TextStyle, size: f32, text_size: f32) -> TextStyle {
        let multiple = (size / BODY_SIZE).floor().max(1.0);
        self.layout.grid.map_or(style, |step| style.on_grid((step * multiple * text_size).round().max(1.0)))
    }

    pub fn set(&mut self, text: &str, style: TextStyle) -> Arc<Block> {
        self.canvas.typesetter.set(text, style)
    }

    /// Draws a block in the middle of `area`'s height.
    pub fn place(&mut self, block: &Arc<Block>, area: Area, align: Align, color: Color) {
        let x = match (align, self.begins_opposite(block)) {
            (Align::Centre, _) => area.x + (area.w - block.w) / 2.0,
            (Align::Start, false) => area.x,
            (Align::Start, true) | (Align::End, _) => area.right() - block.w,
        };
        self.canvas.text(block, [x, area.y + (area.h - block.h) / 2.0], color);
    }

    /// Draws text inside `area`, wrapped, shrunk and at last cut short as it takes to fit.
    pub fn label(&mut self, text: &str, style: TextStyle, area: Area, align: Align, color: Color) {
        let block = self.set_label(text, style, area, align);
        self.place(&block, area, align, color);
    }

    /// Draws a block in the middle of `area`, so that it can be read over any art.
    pub fn place_outlined(&mut self, block: &Arc<Block>, area: Area, color: Color) {
        let place = Area::around(area.centre(), block.w, block.h);
        self.canvas.outlined_text(block, [place.x, place.y], color);
    }

    /// The text as a [label](Self::label) in `area` has it.
    pub fn set_label(&mut self, text: &str, style: TextStyle, area: Area, align: Align) -> Arc<Block> {
        if self.layout.grid.is_some() && self.canvas.typesetter.is_pixel(style) {
            return self.set_pixel_label(text, if align == Align::Centre { style.centred() } else { style }, area);
        }
        let mut style = if align == Align::Centre { style.centred() } else { style };
        let least = (style.size() * 0.62).max(9.0 * self.dp).min(style.size());
        // A word is made smaller before it is broken.
        if self.set(text, style.width(area.w)).h > style.line_height() {
            let widest = text.split_whitespace().map(|word| self.set(word, style).w).fold(area.w, f32::max);
            let fitting = (style.size() * area.w / widest).floor();
            style = if fitting >= least.floor() { style.sized(fitting) } else { style };
        }
        self.canvas.typesetter.set_within(text, style.width(area.w), area.h, least)
    }

    /// One line always counts as fitting the height. A text that is too long leaves the grid, for down to half its
    /// scale, before it is cut short.
    fn set_pixel_label(&mut self, text: &str, mut style: TextStyle, area: Area) -> Arc<Block> {
        let own = f32::from(self.set(text, style).scale);
        let mut scale = own;
        loop {
            let line = self.canvas.typesetter.line_height(style);
            let lines = (area.h / line).clamp(1.0, 255.0).floor();
            let words_fit = text.split_whitespace().all(|word| self.set(word, style).w <= area.w);
            if words_fit && self.set(text, style.width(area.w)).h <= lines * line || scale - 1.0 < (own / 2.0).max(1.0)
            {
                return self.set(text, style.width(area.w).lines(lines as u8));
            }
            scale -= 1.0;
            style = style.on_grid(scale);
        }
    }

    /// Makes `area` answer, and says whether it is pointed at.
    pub fn control(&mut self, command: Command, label: &str, area: Area, role: Role, enabled: bool) -> bool {
        let lit = enabled && [self.view.attention(), self.view.pressed.as_ref()].contains(&Some(&command));
        let (visible, scrolls) = (area.overlap(self.canvas.clip), self.scrolling);
        self.controls.push(Control { command, label: label.to_owned(), area, visible, enabled, role, scrolls });
        lit
    }

    /// From here on, only what is added answers.
    pub fn begin_layer(&mut self) {
        self.controls.clear();
        self.announcements.clear();
        (self.first_reachable, self.likely, self.scroller) = (0, None, None);
    }

    /// The part of a control's cell that its face takes.
    pub fn inside(&self, cell: Area) -> Area {
        cell.shrunk(self.layout.grid.unwrap_or(2.5 * self.dp))
    }

    /// Draws a button's face a little inside its `cell`, and gives the colour to draw on it in.
    pub fn face(&mut self, cell: Area, look: Look, lit: bool, enabled: bool) -> Color {
        match self.frames().button.filter(|_| look != Look::Bare) {
            Some(faces) => {
                // With no face of its own, the likely button would look as if it were pointed at.
                let state = self.state(lit, look == Look::Primary && !lit && faces.picked != faces.hover, enabled);
                self.button_face(&faces, self.inside(cell), state)
            }
            None => self.plain_face(cell, look, lit, enabled),
        }
    }

    /// A face in the skin's colours whatever the theme, so that all of them can be read on it.
    pub fn plain_face(&mut self, cell: Area, look: Look, lit: bool, enabled: bool) -> Color {
        let (theme, area, radius) = (self.theme, self.inside(cell), RADIUS * self.dp);
        let strength = if enabled { 1.0 } else { 0.42 };
        if look == Look::Primary {
            let color = if lit { theme.accent.mix(Color::WHITE, 0.22) } else { theme.accent };
            self.canvas.fade_down(area, radius, [color.mix(Color::WHITE, 0.14), color].map(|c| c.alpha(strength)));
            return theme.on_accent;
        }
        if lit || look == Look::Plain {
            let color = if lit { theme.hovered } else { theme.raised };
            self.canvas.fade_down(area, radius, [color.mix(theme.text, 0.025), color].map(|c| c.alpha(strength)));
            let edge = if lit { theme.accent.alpha(0.7) } else { theme.edge.alpha(0.6 * strength) };
            self.canvas.border(area, radius, self.dp, edge);
        }
        theme.text.alpha(strength)
    }

    pub fn button(&mut self, command: Command, text: &str, cell: Area, look: Look, enabled: bool) {
        if look == Look::Primary && enabled {
            self.likely.get_or_insert_with(|| command.clone());
        }
        let lit = self.control(command, text, cell, Role::Button, enabled);
        let color = self.face(cell, look, lit, enabled);
        let style = if look == Look::Primary { self.lettering(17.0).bold() } else { self.lettering(17.0) };
        self.label(text, style, cell.inset(12.0 * self.dp, 4.0 * self.dp), Align::Centre, color);
    }

    pub fn icon_button(&mut self, command: Command, label: &str, icon: Icon, cell: Area, role: Role, enabled: bool) {
        let (picked, art) = (role == Role::Toggle(true), self.tool_icon(&command));
        let lit = self.control(command, label, cell, role, enabled);
        let color = self.tool_face(cell, lit, picked, enabled);
        let room = if self.layout.grid.is_some() { cell } else { cell.shrunk(6.0 * self.dp) };
        if !self.picture(art, room, 0.0, Color::WHITE.alpha(f32::from(color.0[3]) / 255.0)) {
            self.canvas.icon(icon, cell.centre(), 25.0 * self.dp, color);
        }
    }

    /// Draws art as large as fits in `area`; on the grid, at its own size if that fits. Says whether there was any.
    pub fn picture(&mut self, art: Option<ArtId>, area: Area, radius: f32, color: Color) -> bool {
        let Some((art, size)) = art.and_then(|art| Some((art, self.canvas.art_size(art)?))) else { return false };
        let mut place = area.fit(size);
        if let Some(step) = self.layout.grid.filter(|_| place.w >= size[0]) {
            let scale = (place.w / size[0] + 1e-3).floor().min(step);
            place = Area::around(area.centre(), size[0] * scale, size[1] * scale);
        }
        self.stretched(art, place, radius, color);
        true
    }

    pub fn stretched(&mut self, art: ArtId, area: Area, radius: f32, color: Color) {
        let flags = if self.game.story().presentation.pixel_art { Quad::HARD_EDGED } else { 0 };
        self.canvas.art_over(art, area, ArtStyle { color, flags, radius });
    }

    /// A surface that floats over the scene.
    pub fn card(&mut self, area: Area, radius: f32, opacity: f32) {
        if let Some(panel) = &self.frames().panel {
            return self.nine_slice(panel, area, 1.0);
        }
        self.plain_card(area, radius, opacity);
    }

    /// A card in the skin's colours whatever the theme, for one too small for its panel.
    pub fn plain_card(&mut self, area: Area, radius: f32, opacity: f32) {
        let (theme, dp) = (self.theme, self.dp);
        self.canvas.shadow(area.moved(0.0, 3.0 * dp), radius, 12.0 * dp, Color::BLACK.alpha(0.38));
        self.canvas.fade_down(
            area,
            radius,
            [theme.panel.mix(theme.text, 0.035), theme.panel].map(|c| c.alpha(opacity)),
        );
        self.canvas.border(area, radius, dp, theme.edge);
    }

    /// The room between a panel's edges and what is on it: top, right, bottom and left.
    fn panel_margins(&self) -> [f32; 4] {
        let ([top, right, bottom, left], dp) = (self.card_padding(), self.dp);
        let side = (left.max(right) + 6.0 * dp).max(PADDING * dp);
        [top.max(2.0 * dp), side, bottom.max(10.0 * dp), side]
    }

    /// The height that a panel adds to its content's.
    pub fn panel_frame(&self) -> f32 {
        let [top, _, bottom, _] = self.panel_margins();
        self.layout.row(ROW) + top + bottom
    }

    /// A card with a heading and a cross. Gives the place for its content.
    pub fn panel(&mut self, heading: &str, area: Area) -> Area {
        let dp = self.dp;
        self.card(area, 16.0 * dp, 1.0);
        self.control(Command::Panel, heading, area, Role::Panel, false);
        self.heading = Some(heading.to_owned());
        let mut rest = area.padded(self.panel_margins());
        let mut top = rest.cut_top(self.layout.row(ROW));
        let cross = top.cut_right(top.h).moved(if self.frames().panel.is_some() { 0.0 } else { 10.0 * dp }, 0.0);
        self.label(
            heading,
            self.lettering(21.0).bold(),
            top.inset(6.0 * dp, 4.0 * dp),
            Align::Start,
            self.theme.accent,
        );
        self.icon_button(Command::Back, self.word("close"), Icon::Cross, cross, Role::Button, true);
        rest
    }

    /// The most room that the content of a dialog `width` units wide can have.
    pub fn dialog_room(&self, width: f32) -> [f32; 2] {
        let most = self.layout.safe.shrunk(6.0 * self.dp);
        let sides = 2.0 * self.panel_margins()[1];
        let wanted = (width - 2.0 * PADDING) * self.dp;
        [wanted.min(most.w - sides), most.h - self.panel_frame()].map(|side| side.max(1.0))
    }

    /// A panel at the menus' place, as tall as its content or as the window allows.
    pub fn dialog(&mut self, heading: &str, [w, h]: [f32; 2]) -> Area {
        let h = h.min(self.dialog_room(0.0)[1]) + self.panel_frame();
        let (w, safe) = (w + 2.0 * self.panel_margins()[1], self.layout.safe);
        let area = match self.game.story().presentation.interface.places.menus {
            Some(place) => safe.shrunk(6.0 * self.dp).placed([w, h], place),
            None => Area::around(safe.centre(), w, h),
        };
        self.panel(heading, area)
    }

    /// Lets `content`, which is `height` tall, scroll inside `area`. It is given its whole place.
    pub fn scrolled(&mut self, area: Area, height: f32, content: impl FnOnce(&mut Self, Area)) {
        let (reach, dp) = (height - area.h, self.dp);
        if reach < 1.0 {
            return content(self, area);
        }
        let (step, within) = (self.layout.grid.unwrap_or(1.0), self.canvas.snapped(area));
        let scroll = (self.view.scroll.clamp(0.0, reach) / step).round() * step;
        let outer = std::mem::replace(&mut self.canvas.clip, within);
        self.scrolling = true;
        content(self, Area { y: area.y - scroll, h: height, ..area });
        self.scrolling = false;
        self.canvas.clip = outer;
        let length = (area.h * area.h / height).max(24.0 * dp);
        let track = Area::new(area.right() + 2.0 * dp, area.y, 4.0 * dp, area.h);
        self.canvas.rounded(track, 2.0 * dp, self.theme.edge);
        let thumb = Area { y: area.y + (area.h - length) * scroll / reach, h: length, ..track };
        self.canvas.rounded(thumb, 2.0 * dp, self.theme.accent.alpha(0.85));
        self.scroller = Some(Scroller { area, reach });
    }

    pub fn tabs(&mut self, mut row: Area, tabs: &[(Command, &str, bool)]) {
        let width = row.w / tabs.len().max(1) as f32;
        self.canvas.fill(Area::new(row.x, row.bottom() - self.dp, row.w, self.dp).rounded(), self.theme.edge);
        for (command, text, open) in tabs {
            let mut cell = row.cut_left(width);
            let lit = self.control(command.clone(), text, cell, Role::Tab(*open), true);
            let color = if *open || lit { self.theme.text } else { self.theme.quiet };
            let style = if *open { self.lettering(16.0).bold() } else { self.lettering(16.0) };
            self.label(text, style, cell.shrunk(4.0 * self.dp), Align::Centre, color);
            if *open {
                self.canvas.rounded(cell.cut_bottom(3.0 * self.dp), 1.5 * self.dp, self.theme.accent);
            }
        }
    }

    /// The ring around what the keys would press.
    pub fn focus_ring(&mut self) {
        let focused = |control: &&Control| self.view.steering && Some(&control.command) == self.view.focus.as_ref();
        let Some(control) = self.controls[self.first_reachable..].iter().find(focused) else { return };
        if let Some(area) = control.visible.filter(|_| !matches!(control.command, Command::Target(_))) {
            let radius =
                if matches!(control.command, Command::CoinVerb(_)) { area.w } else { (RADIUS + 2.0) * self.dp };
            self.canvas.border(area, radius, 2.0 * self.dp, self.theme.text);
        }
    }
}

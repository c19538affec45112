//! The screens that are read: the dialogue history, the journal, the achievements and the credits.

use std::sync::Arc;

use crate::paint::{Area, Block, Color, Icon};
use crate::ui::widgets::{Align, Ui};
use crate::ui::{Command, Role, filled};

/// Texts one under the other, which are read and focused as one.
struct Entry {
    texts: Vec<(Arc<Block>, Color)>,
    /// What a screen reader says beyond the texts.
    aside: Option<String>,
    /// A goal's box, and whether it is ticked.
    tick: Option<bool>,
    indent: f32,
}

impl Entry {
    fn of(texts: impl IntoIterator<Item = (Arc<Block>, Color)>) -> Self {
        Self { texts: texts.into_iter().collect(), aside: None, tick: None, indent: 0.0 }
    }
}

const SIDE: f32 = 8.0;

fn list(ui: &mut Ui, heading: &str, width: f32, align: Align, mut entries: Vec<Entry>) {
    let dp = ui.dp;
    if entries.is_empty() {
        let block = ui.set(ui.word("nothingYet"), ui.reading(16.0).width(width - 2.0 * SIDE * dp));
        entries.push(Entry::of([(block, ui.theme.quiet)]));
    }
    let height_of = |entry: &Entry| (entry.texts.iter().map(|(block, _)| block.h).sum::<f32>() + 14.0 * dp).ceil();
    let height = entries.iter().map(height_of).sum::<f32>();
    let inside = ui.dialog(heading, [width, height.clamp(80.0 * dp, 560.0 * dp)]);
    ui.likely = Some(Command::Read(0));
    ui.scrolled(inside, height, |ui, mut list| {
        for (at, entry) in entries.iter().enumerate() {
            let row = list.cut_top(height_of(entry));
            let words = entry.texts.iter().map(|(block, _)| block.text.as_str()).chain(entry.aside.as_deref());
            ui.control(Command::Read(at), &words.collect::<Vec<_>>().join(". "), row, Role::Text, true);
            let mut rest = row.inset(SIDE * dp, 7.0 * dp);
            rest.cut_left(entry.indent);
            if let Some(done) = entry.tick {
                let line = entry.texts.first().map_or(0.0, |(block, _)| block.size * 1.36);
                tick(ui, Area { h: line, ..rest.cut_left(32.0 * dp).cut_left(22.0 * dp) }.centre(), done);
            }
            for (block, color) in &entry.texts {
                ui.place(block, rest.cut_top(block.h), align, *color);
            }
        }
    });
}

fn tick(ui: &mut Ui, centre: [f32; 2], done: bool) {
    if done {
        ui.canvas.disc(centre, 10.0 * ui.dp, ui.theme.accent);
        ui.canvas.icon(Icon::Tick, centre, 15.0 * ui.dp, ui.theme.on_accent);
    } else {
        ui.canvas.ring(centre, 10.0 * ui.dp, 1.6 * ui.dp, ui.theme.quiet);
    }
}

pub(super) fn history(ui: &mut Ui) {
    let ([width, _], view, theme) = (ui.dialog_room(680.0), ui.view, ui.theme);
    let column = width - 2.0 * SIDE * ui.dp;
    let entry = |said: &crate::ui::Said| {
        let name = (!said.name.is_empty()).then(|| ui.set(&said.name, ui.reading(13.0).bold().width(column)));
        let text = ui.set(&said.text, ui.reading(16.0).width(column));
        let name = name.map(|name| (name, Color::rgb(said.color).legible_on(theme.panel)));
        Entry::of(name.into_iter().chain([(text, theme.text)]))
    };
    let entries = view.history.iter().map(entry).collect();
    list(ui, ui.word("history"), width, Align::Start, entries);
    ui.likely = Some(Command::Read(view.history.len().saturating_sub(1)));
}

pub(super) fn journal(ui: &mut Ui) {
    let ([width, _], theme, dp) = (ui.dialog_room(580.0), ui.theme, ui.dp);
    let mut entries = Vec::new();
    for goal in ui.game.journal() {
        let indent = (goal.depth as f32).min(4.0) * 28.0 * dp;
        let column = width - indent - (2.0 * SIDE + 32.0) * dp;
        let style = if goal.depth == 0 && !goal.done { ui.reading(17.0).bold() } else { ui.reading(17.0) };
        let title = (ui.set(&goal.title, style.width(column)), if goal.done { theme.quiet } else { theme.text });
        let optional =
            goal.optional.then(|| (ui.set(ui.word("optional"), ui.reading(12.5).width(column)), theme.accent));
        let aside = goal.done.then(|| ui.word("done").to_owned());
        entries.push(Entry { aside, tick: Some(goal.done), indent, ..Entry::of([title].into_iter().chain(optional)) });
    }
    let (notes, column) = (ui.game.notebook(), width - 2.0 * SIDE * dp);
    // A pixel font has no bold face, so colour sets its titles apart.
    let title_style = ui.reading(16.0).bold().width(column);
    let is_pixel = ui.canvas.typesetter.is_pixel(title_style);
    let (heading_color, title_color) = if is_pixel { (theme.quiet, theme.accent) } else { (theme.accent, theme.text) };
    if !entries.is_empty() && !notes.is_empty() {
        entries.push(Entry::of([(ui.set(ui.word("notes"), ui.reading(14.0).bold().width(column)), heading_color)]));
    }
    // The newest first, so that it is in sight when the journal opens.
    for note in notes.iter().rev() {
        let title = note.title.as_ref().map(|title| (ui.set(title, title_style), title_color));
        let text = (ui.set(&note.text, ui.reading(16.0).width(column)), theme.text);
        entries.push(Entry::of(title.into_iter().chain([text])));
    }
    list(ui, ui.word("journal"), width, Align::Start, entries);
}

pub(super) fn achievements(ui: &mut Ui) {
    let ([width, _], theme, all) = (ui.dialog_room(580.0), ui.theme, ui.game.achievements());
    let column = width - (2.0 * SIDE + 32.0) * ui.dp;
    let [won, total] = [all.iter().filter(|achievement| achievement.won).count(), all.len()].map(|it| it.to_string());
    let score = filled(ui.game, "achievementCount", &[("number", &won), ("count", &total)]);
    let mut entries = vec![Entry::of([(ui.set(&score, ui.reading(14.0).bold().width(column)), theme.accent)])];
    for achievement in all {
        let (title, description) = match achievement.hidden && !achievement.won {
            true => (ui.word("hiddenAchievement").to_owned(), None),
            false => (achievement.title, achievement.description),
        };
        let color = if achievement.won { theme.text } else { theme.quiet };
        let title = ui.set(&title, ui.reading(17.0).bold().width(column));
        let title_color = if title.scale > 0 { theme.accent } else { color };
        let title = (title, title_color);
        let description = description.map(|text| (ui.set(&text, ui.reading(14.5).width(column)), color));
        let aside = achievement.won.then(|| ui.word("done").to_owned());
        entries.push(Entry { aside, tick: Some(achievement.won), ..Entry::of([title].into_iter().chain(description)) });
    }
    list(ui, ui.word("achievements"), width, Align::Start, entries);
}

pub(super) fn credits(ui: &mut Ui) {
    let ([width, _], game, theme) = (ui.dialog_room(580.0), ui.game, ui.theme);
    let presentation = &game.story().presentation;
    let column = width - 2.0 * SIDE * ui.dp;
    let title = (game.text(presentation.title), ui.reading(24.0).bold(), theme.text);
    let body = ui.reading(16.0);
    let credits: Vec<_> = presentation.credits.iter().map(|&line| game.filled(line, &[])).collect();
    let lines = credits.iter().map(|line| (line.as_str(), body, theme.text));
    let all = [title].into_iter().chain(lines).chain([(ui.word("madeWith"), ui.reading(13.0), theme.quiet)]);
    let entries =
        all.map(|(text, style, color)| Entry::of([(ui.set(text, style.centred().width(column)), color)])).collect();
    list(ui, ui.word("credits"), width, Align::Centre, entries);
}

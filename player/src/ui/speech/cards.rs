//! Title cards and rolling credits.

use std::sync::Arc;

use wayfare_engine::{OpenInterlude, Progress};
use wayfare_format::{InterludeKind, Lettering};

use super::skip_button;
use crate::paint::{Area, Block, Color, TextStyle};
use crate::ui::widgets::Ui;
use crate::ui::{Stage, View};

/// How long a card takes to fade in, and again to fade out.
const FADE: u32 = 600;
/// How often credits that do not roll are asked whether their next screenful is due.
const TURN_POLL: u32 = 200;

fn fade_time(progress: Progress) -> u32 {
    ((progress.age + u64::from(progress.left)) / 4).clamp(1, FADE.into()) as u32
}

fn opacity(progress: Progress, view: &View) -> f32 {
    let left = if progress.waits_for_player { u32::MAX } else { progress.left };
    let share = progress.age.min(left.into()) as f32 / fade_time(progress) as f32;
    if view.settings.reduced_motion { 1.0 } else { share.min(1.0) }
}

pub(super) fn changes_in(open: &OpenInterlude, view: &View) -> Option<u32> {
    let progress = open.progress;
    match (open.def.kind, view.settings.reduced_motion) {
        (InterludeKind::Document, _) | (InterludeKind::Card, true) => None,
        (InterludeKind::Credits, still) => Some(if still { TURN_POLL } else { 0 }),
        (InterludeKind::Card, false) if opacity(progress, view) < 1.0 => Some(0),
        (InterludeKind::Card, false) => {
            (!progress.waits_for_player).then(|| progress.left.saturating_sub(fade_time(progress)))
        }
    }
}

/// Where the words go, and how they are drawn there.
struct Sheet {
    area: Area,
    color: Color,
    outlined: bool,
}

impl Sheet {
    /// Draws the art behind the words.
    fn lay(ui: &mut Ui, stage: &Stage, open: &OpenInterlude, opacity: f32) -> Self {
        let def = open.def;
        let mut area = if def.background.is_some() { ui.layout.safe } else { stage.area };
        let art = def.art.first().and_then(|&art| Some((art, ui.canvas.art_size(art)?)));
        if let Some((art, size)) = art {
            let fitted = ui.fitted(size, area);
            ui.stretched(art, fitted, 0.0, Color::WHITE.alpha(opacity));
            area = if fitted.h > area.h * 0.6 { fitted } else { area };
        }
        let ground = def.background.filter(|_| art.is_none()).map(Color::rgb);
        let behind = ground.unwrap_or(Color::BLACK);
        let inks = [ui.theme.text, ui.theme.on_ground().text];
        let usual = inks.into_iter().find(|ink| ink.contrast(behind) >= 7.0).unwrap_or(behind.opposite());
        let outlined = def.background.is_none() || art.is_some() && def.lettering.color.is_none();
        Self { area, color: def.lettering.color.map_or(usual, Color::rgb).alpha(opacity), outlined }
    }

    fn write(&self, ui: &mut Ui, block: &Arc<Block>, y: f32) {
        let at = [self.area.centre()[0] - block.w / 2.0, y];
        if self.outlined {
            ui.canvas.outlined_text(block, at, self.color)
        } else {
            ui.canvas.text(block, at, self.color)
        }
    }

    fn column(&self) -> f32 {
        self.area.w * 0.84
    }
}

/// The lettering of a card or of credits, in the font of the game's speech unless it has its own.
fn lettering(ui: &Ui, open: &OpenInterlude) -> Lettering {
    let own = open.def.lettering;
    Lettering { font: own.font.or(ui.game.story().words.look.lettering.font), ..own }
}

pub(super) fn card(ui: &mut Ui, stage: &Stage, open: &OpenInterlude) {
    let sheet = Sheet::lay(ui, stage, open, opacity(open.progress, ui.view));
    let (dp, unit, area, lettering) = (ui.dp, ui.layout.unit, sheet.area, lettering(ui, open));
    let usual = (area.h / 10.0).min(area.w / 11.0) / dp;
    let large = ui.lettered(lettering, usual, if lettering.size.is_some() { unit } else { 2.0 * unit.floor() });
    let small = ui.lettered(
        Lettering { size: lettering.size.map(|size| size * 0.45), ..lettering },
        (usual * 0.4).max(15.0),
        unit,
    );
    let mut set = |text, style: TextStyle, share: f32| {
        ui.canvas.typesetter.set_rich_within(text, style.centred().width(sheet.column()), area.h * share, 9.0 * dp)
    };
    let title = open.title.as_ref().map(|title| set(title, large, 0.55));
    let subtitle = open.texts.first().map(|subtitle| set(subtitle, small, 0.3));
    let gap = subtitle.as_ref().map_or(0.0, |subtitle| (subtitle.size * 1.3).round());
    let height = title.iter().chain(&subtitle).map(|block| block.h).sum::<f32>() + gap;
    let mut y = area.y + (area.h - height) * 0.47;
    if let Some(title) = &title {
        sheet.write(ui, title, y);
        y += title.h;
    }
    if let Some(subtitle) = &subtitle {
        let thickness = if subtitle.scale > 0 { subtitle.scale.into() } else { dp.round().max(1.0) };
        let rule = Area::around([area.centre()[0], y + gap * 0.45], subtitle.size * 4.0, thickness);
        ui.canvas.fill(rule.rounded(), sheet.color.alpha(0.5));
        sheet.write(ui, subtitle, y + gap);
    }
    if open.progress.waits_for_player {
        ui.tap_mark([area.right() - 28.0 * dp, area.bottom() - 28.0 * dp]);
    }
    ui.announcements.extend(open.title.iter().chain(&open.texts).map(|text| text.text.clone()));
}

pub(super) fn credits(ui: &mut Ui, stage: &Stage, open: &OpenInterlude) {
    let sheet = Sheet::lay(ui, stage, open, 1.0);
    let (game, unit, area, lettering) = (ui.game, ui.layout.unit, sheet.area, lettering(ui, open));
    let usual = if ui.is_cramped() { 18.0 } else { 24.0 };
    let style = ui.lettered(lettering, usual, unit).centred().width(sheet.column());
    let leading = (ui.canvas.typesetter.line_height(style) * 0.2).round();
    let mut rows = Vec::new();
    let title = game.text(game.story().presentation.title);
    // Many games' credits begin with the title already.
    let mut lines = open.texts.iter().peekable();
    if open.def.texts.is_empty() {
        lines.next_if(|first| first.text == title);
        let large = ui.lettered(lettering, usual * 2.0, 2.0 * unit.floor()).centred().width(sheet.column());
        rows.extend([ui.set(title, large), ui.set("", style)]);
    }
    rows.extend(lines.map(|line| ui.canvas.typesetter.set_rich(line, style)));
    let height_of = |rows: &[Arc<Block>]| rows.iter().map(|row| row.h + leading).sum::<f32>();
    let age = open.progress.age as f32;
    let share = age / (age + open.progress.left as f32).max(1.0);

    let (shown, mut y) = if ui.view.settings.reduced_motion {
        let mut filled = rows.first().map_or(0.0, |first| first.h + leading);
        let fits = |_: &Arc<Block>, next: &Arc<Block>| {
            let fits = filled + next.h <= area.h * 0.85;
            filled = if fits { filled } else { 0.0 } + next.h + leading;
            fits
        };
        let screens: Vec<_> = rows.chunk_by(fits).collect();
        let shown =
            screens.get((share * screens.len() as f32) as usize).or(screens.last()).copied().unwrap_or_default();
        (shown, area.centre()[1] - height_of(shown) / 2.0)
    } else {
        (&rows[..], area.bottom() - share * (area.h + height_of(&rows)))
    };
    let outer = std::mem::replace(&mut ui.canvas.clip, area.rounded());
    for row in shown {
        if y + row.h > area.y && y < area.bottom() {
            sheet.write(ui, row, y);
        }
        y += row.h + leading;
    }
    ui.canvas.clip = outer;
    let words: Vec<_> = rows.iter().map(|row| row.text.as_str()).filter(|text| !text.trim().is_empty()).collect();
    ui.announcements.push(words.join("\n"));
    ui.heading = Some(ui.word("credits").to_owned());
    let mut whole = *stage;
    whole.area = ui.layout.safe;
    skip_button(ui, &whole);
}

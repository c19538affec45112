//! A line in a box along an edge of the scene, with the speaker's name and portrait.

use wayfare_engine::StyledLine;
use wayfare_format::ArtId;

use super::{Reveal, clear_of};
use crate::paint::{Area, Color};
use crate::ui::widgets::{Align, Ui};
use crate::ui::{Command, Stage};

/// The longest row of text, in letters' heights.
pub(super) const MEASURE: f32 = 38.0;

/// Gives the place that it takes.
pub(super) fn show(
    ui: &mut Ui,
    stage: &Stage,
    said: &StyledLine,
    reveal: &Reveal,
    bounds: Area,
    taken: &[Area],
) -> Area {
    let (dp, theme, look) = (ui.dp, ui.theme, said.look);
    let (gap, size) = if ui.is_cramped() { (9.0 * dp, 16.0) } else { (14.0 * dp, 21.0) };
    let own_padding = look.frame.map_or(ui.card_padding(), |frame| ui.padding(&frame));
    let is_framed = look.frame.is_some() || own_padding != [0.0; 4];
    let padding = if is_framed { own_padding } else { [gap; 4] };
    let (across, down) = (padding[1] + padding[3], padding[0] + padding[2]);
    let style = ui.lettered(look.lettering, size, ui.layout.unit);
    let face = face_size(ui, said.line.portrait, bounds);
    let beside = face.map_or(0.0, |[w, _]| w + gap * 1.2);
    let indent = if is_framed || face.is_some() && !look.portrait_at_end { 0.0 } else { gap * 0.6 };

    let width = (ui.em(style) * MEASURE + beside + across).min(bounds.w);
    let column = width - across - beside - indent;
    let name_style = style.sized(style.size() * 0.88).bold().width(column).lines(1);
    let name = (!said.line.name.is_empty()).then(|| ui.set(&said.line.name, name_style));
    let name_height =
        name.as_ref().map_or(0.0, |name| name.h + if name.scale > 0 { name.scale.into() } else { 3.0 * dp });
    let style = if said.is_narration { style.centred() } else { style }.width(column);
    let text = ui.canvas.typesetter.set_rich_within(&said.rich, style, bounds.h - down - name_height, 7.0 * dp);
    let least = face.map_or(2.0 * ui.canvas.typesetter.line_height(style), |[_, h]| h);
    let height = ((name_height + text.h).max(least) + down).min(bounds.h);

    let place = placed(ui, stage, said, [width, height], bounds, taken);
    match &look.frame {
        Some(frame) => ui.nine_slice(frame, place, 1.0),
        None => ui.card(place, 14.0 * dp, 0.96),
    }
    let ink = look.lettering.color.map(Color::rgb);
    let own = Color::rgb(said.line.color).legible_on(ink.map_or(theme.panel, Color::opposite));
    let mut inside = place.padded(padding);
    inside.cut_left(if said.is_narration { 0.0 } else { indent });
    if let Some([w, h]) = face {
        let mut frame = match look.portrait_at_end {
            true => inside.cut_right(beside).cut_right(w),
            false => inside.cut_left(beside).cut_left(w),
        };
        let (frame, radius) = (frame.cut_top(h).rounded(), if is_framed { 0.0 } else { 8.0 * dp });
        if !is_framed {
            ui.canvas.fade_down(frame, radius, [theme.panel.mix(own, 0.3), theme.panel.mix(own, 0.1)]);
        }
        ui.picture(reveal.portrait, frame, radius, Color::WHITE);
        if !is_framed {
            ui.canvas.border(frame, radius, dp, own.alpha(0.55));
        }
    }
    let (color, shown) = (ink.unwrap_or(theme.text), text.up_to(reveal.shown));
    if let Some(name) = &name {
        let align = if ui.begins_opposite(&text) { Align::End } else { Align::Start };
        ui.place(name, inside.cut_top(name_height).cut_top(name.h), align, own);
    }
    match said.is_narration {
        true => ui.place(&shown, inside, Align::Centre, color),
        false => ui.place(&shown, inside.cut_top(text.h), Align::Start, color),
    }
    if said.progress.waits_for_player && reveal.is_whole(said) {
        ui.tap_mark([place.right() - 22.0 * dp, place.bottom() - 3.0 * dp]);
    }
    place
}

/// Just above the scene, where an upright screen has room for it and the author has not asked for the bottom.
pub(super) fn above_the_scene(ui: &Ui, at_top: Option<bool>, [w, h]: [f32; 2], bounds: Area) -> Option<Area> {
    let place = Area::new(bounds.centre()[0] - w / 2.0, ui.layout.scene.y - h - 8.0 * ui.dp, w, h).rounded();
    let is_clear = ui.layout.tools.iter().all(|tool| tool.overlap(place).is_none());
    (at_top != Some(false) && is_clear && place.y >= ui.layout.safe.y).then_some(place)
}

/// Unless the author has chosen an edge: at the bottom, or at the top if it would hide the speaker there.
fn placed(ui: &Ui, stage: &Stage, said: &StyledLine, [w, h]: [f32; 2], bounds: Area, taken: &[Area]) -> Area {
    if let Some(place) = above_the_scene(ui, said.look.at_top, [w, h], bounds).filter(|_| taken.is_empty()) {
        return place;
    }
    let x = bounds.centre()[0] - w / 2.0;
    let head = said.line.anchor.map(|anchor| stage.screen_point(anchor)[1]);
    let hides_speaker = head.is_some_and(|y| y + stage.area.h * 0.2 > bounds.bottom() - h && y > bounds.y + h);
    let y = if said.look.at_top.unwrap_or(hides_speaker) { bounds.y } else { bounds.bottom() - h };
    clear_of_buttons(ui, taken, Area::new(x, y, w, h), bounds)
}

/// A button under the box would still take the tap that was meant for the box.
pub(super) fn clear_of_buttons(ui: &Ui, taken: &[Area], wanted: Area, bounds: Area) -> Area {
    let is_button = |command: &Command| matches!(command, Command::Skip | Command::Open(_));
    let buttons = ui.controls.iter().filter(|it| it.enabled && is_button(&it.command)).map(|it| it.area);
    let mut obstacles: Vec<_> = taken.iter().copied().chain(buttons).collect();
    // The nearest come first, so that the box moves as little as it can.
    let distance = |other: &Area| (other.centre()[1] - wanted.centre()[1]).abs();
    obstacles.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    clear_of(&obstacles, wanted, bounds)
}

/// It goes by the speaker's still portrait, so that no mood or frame changes the box.
pub(super) fn face_size(ui: &Ui, portrait: Option<ArtId>, bounds: Area) -> Option<[f32; 2]> {
    let own = ui.canvas.art_size(portrait?)?;
    let fitting = |height: f32| Area::new(0.0, 0.0, bounds.w * 0.28, height).fit(own).h / own[1];
    let scale = match ui.game.story().presentation.pixel_art && fitting(bounds.h * 0.5) >= 1.0 {
        true => fitting(bounds.h * 0.5).min(ui.layout.unit.max(1.0)).floor(),
        false => fitting((bounds.h * 0.24).max(64.0 * ui.dp).min(bounds.h * 0.5)),
    };
    Some(own.map(|side| side * scale))
}

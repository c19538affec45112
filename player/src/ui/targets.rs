//! What is drawn over the room's targets: their markers, the verb coin, and the ring at a tap.

use std::f32::consts::TAU;

use wayfare_format::VerbId;

use super::view::{Coin, RIPPLE};
use super::widgets::{Align, Ui};
use super::{Command, Role, Stage, verbs};
use crate::paint::{Area, Color, Icon};

const COIN_BUTTON: f32 = 58.0;

/// Makes the targets controls, for keys and screen readers. One that is out of view stands at the view's edge.
pub(super) fn show(ui: &mut Ui, stage: &Stage) {
    let (view, dp, accent) = (ui.view, ui.dp, ui.theme.on_ground().accent);
    if !(view.revealing || view.steering || view.screen_reader) {
        return;
    }
    let mut targets = ui.game.targets();
    targets.sort_by(|a, b| a.anchor.x.total_cmp(&b.anchor.x).then_with(|| a.id.cmp(&b.id)));
    let mut taken: Vec<Area> = Vec::new();
    let mut labels = Vec::new();
    for target in &targets {
        let anchor = stage.screen_point(target.anchor);
        let marker = Area::around(anchor, 24.0 * dp, 24.0 * dp).kept_in(stage.area.shrunk(3.0 * dp));
        let command = Command::Target(target.id.clone());
        let focused = view.steering && view.focus.as_ref() == Some(&command);
        ui.control(command, &target.name, marker, Role::Button, true);
        let in_view = stage.screen_area(target.bounds).overlap(stage.area).is_some();
        if !(focused || view.revealing && in_view) {
            continue;
        }
        let (centre, color) = (marker.centre(), if focused { accent } else { Color::WHITE });
        ui.canvas.shadow(marker.shrunk(2.0 * dp), 10.0 * dp, 5.0 * dp, Color::BLACK.alpha(0.6));
        ui.canvas.ring(centre, if focused { 14.0 } else { 11.0 } * dp, 2.0 * dp, color);
        if target.exit || !in_view {
            ui.canvas.icon(arrow_to(anchor, stage.area), centre, 16.0 * dp, color);
        } else {
            ui.canvas.disc(centre, 4.0 * dp, accent);
        }
        taken.push(marker);
        labels.push((&target.name, marker, focused));
    }
    for (name, marker, focused) in labels {
        let block =
            ui.set(name, ui.lettering(13.0).width((200.0 * dp).min(stage.area.w - 20.0 * dp)).lines(2).centred());
        let (w, h) = (block.w + 16.0 * dp, block.h + 6.0 * dp);
        let (across, down) = ((w + marker.w) / 2.0 + 3.0 * dp, (h + marker.h) / 2.0 + 4.0 * dp);
        let tries = [[0.0, down], [0.0, -down], [across, 0.0], [-across, 0.0], [0.0, down + h], [0.0, -down - h]];
        let places =
            tries.map(|[x, y]| Area::around(marker.centre(), w, h).moved(x, y).kept_in(stage.area.shrunk(2.0 * dp)));
        let hidden =
            |place: &Area| taken.iter().filter_map(|t| t.overlap(*place)).map(|o| o.w * o.h).fold(0.0, |a, b| a + b);
        let place = places.into_iter().min_by(|a, b| f32::total_cmp(&hidden(a), &hidden(b))).unwrap_or(marker);
        let theme = ui.theme.on_ground();
        let (back, front) =
            if focused { (theme.accent, theme.on_accent) } else { (theme.ground.alpha(0.86), theme.text) };
        ui.canvas.rounded(place, 8.0 * dp, back);
        ui.place(&block, place, Align::Centre, front);
        taken.push(place);
    }
}

/// Up or down for a point that lies further above or below the view than to its side.
fn arrow_to([x, y]: [f32; 2], view: Area) -> Icon {
    let [middle_x, middle_y] = view.centre();
    let (across, down) = ((x - middle_x).abs() - view.w / 2.0, (y - middle_y).abs() - view.h / 2.0);
    match (down > across.max(0.0), x < middle_x, y < middle_y) {
        (true, _, true) => Icon::Up,
        (true, _, false) => Icon::Down,
        (false, true, _) => Icon::Left,
        (false, false, _) => Icon::Right,
    }
}

pub(super) fn ripple(ui: &mut Ui, stage: &Stage) {
    if let Some((at, since)) = ui.view.ripple {
        let share = ((ui.view.clock - since) as f32 / RIPPLE as f32).min(1.0);
        let radius = (6.0 + 16.0 * share.sqrt()) * ui.dp;
        let outer = std::mem::replace(&mut ui.canvas.clip, stage.area);
        ui.canvas.ring(stage.screen_point(at), radius, 2.0 * ui.dp, Color::WHITE.alpha(0.8 * (1.0 - share)));
        ui.canvas.clip = outer;
    }
}

/// The verbs in a ring around a thing, under its name.
pub(super) fn coin(ui: &mut Ui, coin: &Coin) {
    let (theme, dp, verbs) = (ui.theme, ui.dp, ui.game.verbs());
    let side = COIN_BUTTON * dp;
    let radius = (side * 0.56 / (TAU / 2.0 / verbs.len().max(2) as f32).sin()).max(side);
    let (outer, caption) = (radius + side / 2.0 + 5.0 * dp, 36.0 * dp);
    let [x, y] = ui.canvas.mirror.point(coin.at);
    let whole = Area::new(x - outer, y - outer - caption, 2.0 * outer, 2.0 * outer + caption);
    let whole = whole.kept_in(ui.layout.safe.shrunk(4.0 * dp));
    let centre = [whole.centre()[0], whole.y + caption + outer];
    ui.begin_layer();
    ui.heading = Some(coin.name.clone());
    let faces = [ui.frames().verb, ui.frames().button].into_iter().flatten().find(|it| it.normal.frame.is_some());
    if faces.is_none() {
        ui.canvas.ring(centre, outer, side + 10.0 * dp, theme.ground.alpha(0.72));
    }
    let mut sentence = coin.name.clone();
    for (at, verb) in verbs.iter().enumerate() {
        let (sin, cos) = (TAU * at as f32 / verbs.len() as f32).sin_cos();
        let middle = [centre[0] + radius * sin, centre[1] - radius * cos];
        let (command, cell) = (Command::CoinVerb(verb.id.clone()), Area::around(middle, side, side));
        ui.likely.get_or_insert_with(|| command.clone());
        let lit = ui.control(command, &verb.label, cell, Role::Button, true);
        let (icon_color, color) = match &faces {
            Some(faces) => [ui.button_face(faces, cell, ui.state(lit, false, true)); 2].into(),
            None => {
                ui.canvas.disc(middle, side / 2.0, if lit { theme.accent } else { theme.raised });
                ui.canvas.ring(middle, side / 2.0, dp, if lit { theme.accent } else { theme.text.alpha(0.25) });
                let own = verb.color.map_or(theme.accent, |color| Color::rgb(color).legible_on(theme.raised));
                if lit { (theme.on_accent, theme.on_accent) } else { (own, theme.text) }
            }
        };
        // On the grid a label has no room, and the caption names the verb.
        let has_label = ui.layout.grid.is_none();
        verbs::icon(
            ui,
            (VerbId::new(at), verb),
            [middle[0], middle[1] - if has_label { 9.0 * dp } else { 0.0 }],
            22.0 * dp,
            icon_color,
        );
        if has_label {
            let place = Area::around([middle[0], middle[1] + 11.0 * dp], side - 8.0 * dp, 16.0 * dp);
            ui.label(&verb.label, ui.lettering(11.0), place, Align::Centre, color);
        }
        if lit {
            sentence = ui.game.filled(ui.game.story().sentences.single, &[("verb", &verb.label), ("a", &coin.name)]);
        }
    }
    let block = ui.set(&sentence, ui.lettering(15.0).bold().width(ui.layout.safe.w - 40.0 * dp).lines(1));
    let pill = Area::around([centre[0], whole.y + caption / 2.0 - 2.0 * dp], block.w + 24.0 * dp, block.h + 8.0 * dp);
    let pill = ui.card_around(pill, [4.0 * dp, 12.0 * dp]).kept_in(ui.layout.safe);
    ui.card(pill, pill.h / 2.0, 0.95);
    ui.place(&block, pill, Align::Centre, theme.text);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_points_the_way_that_its_target_lies() {
        let view = Area::new(0.0, 0.0, 400.0, 200.0);
        let arrows = [[100.0, -50.0], [410.0, 300.0], [-80.0, -20.0], [300.0, 190.0]].map(|at| arrow_to(at, view));
        assert_eq!(arrows, [Icon::Up, Icon::Down, Icon::Left, Icon::Right]);
    }
}

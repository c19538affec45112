//! Lights the room: the ambient colour and the lights are summed in a small picture, which multiplies the scene.

use wayfare_engine::effects::{Effects, Shining};
use wayfare_engine::{Frame, Point, Rect};
use wayfare_format::Blend;

use super::noise::wander;
use super::{Manner, around};
use crate::paint::{Area, Canvas, Color, Quad, Spot};
use crate::ui::scene::{self, Stage};

/// Milliseconds from one state of a flickering light to the next.
pub(super) const STEP: u64 = 66;
/// The height of the light map of a game that is not pixel art. Light is smooth, so it need not be large.
const SMOOTH_ROWS: f64 = 240.0;

pub(super) fn paint(canvas: &mut Canvas, stage: &Stage, manner: &Manner, frame: &Frame) {
    let effects = &frame.effects;
    let lit = |light| now(light, effects.clock, manner);
    if let Some(ambient) = effects.ambient {
        let (cells, rect) = light_map(manner, frame);
        let map = canvas.layer(cells, Color::rgb(ambient), |canvas| {
            let stage = Stage::new(canvas.clip, Point::new(rect.x, rect.y), [rect.w, rect.h]);
            scene::paint(canvas, &stage, frame, manner, Some(Blend::Add));
            for (light, (reach, strength)) in effects.lights.iter().map(|light| (light, lit(light))) {
                // Only what the ambient light lacks is added, so that a warm light stays warm in a blue night.
                let lacking = std::array::from_fn(|at| light.lamp.color[at].saturating_sub(ambient[at]));
                manner.spot(canvas, &stage, Spot::Light(1.0), reach, Color::rgb(lacking).alpha(strength), Quad::ADD);
            }
        });
        let pixel_art = manner.presentation.pixel_art;
        let [left, top, right, bottom] = stage.snapped_edges(rect, pixel_art);
        let area = Area::new(left, top, right - left, bottom - top);
        let flags = Quad::MULTIPLY | Quad::NO_MARGIN | if pixel_art { Quad::HARD_EDGED } else { 0 };
        canvas.show_layer(Some(map), area, area, [Color::WHITE; 2], flags);
    }
    for light in effects.lights.iter().filter(|light| light.lamp.glow > 0.0) {
        let (reach, strength) = lit(light);
        let (halo, color) = (around(light.at, [reach.w * 0.35, reach.h * 0.35]), Color::rgb(light.lamp.color));
        manner.spot(canvas, stage, Spot::Light(2.0), halo, color.alpha(light.lamp.glow * strength), Quad::ADD);
    }
}

/// How the light falls on rain, snow and dust, which catch more of it than the room does.
pub(super) struct Glint<'a> {
    least: Color,
    lights: &'a [Shining],
}

impl<'a> Glint<'a> {
    /// None in a room that is fully lit.
    pub fn of(effects: &'a Effects) -> Option<Self> {
        let ambient = effects.ambient?;
        Some(Self { least: Color::rgb(ambient.map(|channel| channel.saturating_mul(2))), lights: &effects.lights })
    }

    pub fn at(&self, point: Point) -> Color {
        let mut brightest = self.least;
        for Shining { at, lamp, .. } in self.lights {
            let [x, y] = [(point.x - at.x) / lamp.radius[0], (point.y - at.y) / lamp.radius[1]];
            let level = (1.5 * (1.0 - x * x - y * y)).min(1.0);
            if level > 0.0 {
                for (channel, own) in brightest.0.iter_mut().zip(lamp.color) {
                    *channel = (*channel).max((f64::from(own) * level) as u8);
                }
            }
        }
        brightest
    }
}

/// Its size in texels, and the part of the room that it lies over. Its texels stay where they are as the view scrolls.
fn light_map(manner: &Manner, frame: &Frame) -> ([u32; 2], Rect) {
    let size = manner.presentation.size;
    let texel = if manner.presentation.pixel_art { 1.0 } else { size[1] / SMOOTH_ROWS };
    let margin = frame.shake.x.abs().max(frame.shake.y.abs()).min(1.0).ceil() * (size[1] / 100.0 / texel).ceil();
    let [across, down] = size.map(|side| (side / texel).ceil() + 1.0 + 2.0 * margin);
    let [x, y] = [frame.camera.x, frame.camera.y].map(|edge| ((edge / texel).floor() - margin) * texel);
    ([across as u32, down as u32], Rect::new(x, y, across * texel, down * texel))
}

/// What a light reaches at this instant, and how strong it is.
fn now(light: &Shining, clock: u64, manner: &Manner) -> (Rect, f32) {
    let clock = clock - clock % STEP;
    let dip = 0.55 * wander(light.seed, clock, 5 * STEP) + 0.45 * wander(light.seed, clock, STEP);
    let dip = light.lamp.flicker * if manner.reduced_motion { 0.5 } else { dip };
    (around(light.at, light.lamp.radius.map(|radius| radius * f64::from(1.0 - 0.16 * dip))), 1.0 - 0.5 * dip)
}

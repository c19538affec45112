//! Paints what a frame has beyond its pictures: light, shadows, particles, transitions, bars and the fade.

mod lights;
mod noise;
mod particles;
mod transitions;

use wayfare_engine::effects::{Effects, Mark};
use wayfare_engine::{Frame, Point, Rect};
use wayfare_format::{Blend, Presentation};

pub(super) use self::transitions::Frames;
use super::scene::{self, Stage};
use crate::paint::{Area, Canvas, Color, Quad, Spot};

/// How a frame is to be painted.
#[derive(Clone, Copy)]
pub(super) struct Manner<'a> {
    pub presentation: &'a Presentation,
    pub reduced_motion: bool,
    pub dp: f32,
}

impl Manner<'_> {
    /// The frame's view, shaken and zoomed, in `area`.
    pub fn stage(&self, area: Area, frame: &Frame) -> Stage {
        let mut camera = frame.camera;
        if self.reduced_motion {
            camera = Point::new(camera.x - frame.shake.x, camera.y - frame.shake.y);
        }
        let Some(part) = frame.effects.zoom.map(|parts| parts[usize::from(self.reduced_motion)]) else {
            return Stage::new(area, camera, self.presentation.size);
        };
        Stage::new(area, Point::new(camera.x + part.x, camera.y + part.y), [part.w, part.h])
    }

    /// The room with its particles and light.
    pub fn paint_room(&self, canvas: &mut Canvas, stage: &Stage, frame: &Frame) {
        let outer = std::mem::replace(&mut canvas.clip, stage.area);
        scene::paint(canvas, stage, frame, self, None);
        let foremost = frame.effects.sprays.iter().filter(|spray| !spray.is_marked);
        let (over_light, under_light): (Vec<_>, Vec<_>) = foremost.partition(|spray| particles::is_over_light(spray));
        for spray in under_light {
            particles::paint(canvas, stage, self, frame, spray);
        }
        lights::paint(canvas, stage, self, frame);
        for spray in over_light {
            particles::paint(canvas, stage, self, frame, spray);
        }
        canvas.clip = outer;
    }

    /// Paints what has a place among the pictures. `only` is as for [`scene::paint`].
    pub fn paint_mark(&self, canvas: &mut Canvas, stage: &Stage, frame: &Frame, mark: Mark, only: Option<Blend>) {
        match mark {
            Mark::Shadow { rect, opacity } if only.is_none() => {
                self.spot(canvas, stage, Spot::Disc(0.55), rect, Color::BLACK.alpha(opacity), 0);
            }
            Mark::Spray(index) => {
                let spray = &frame.effects.sprays[index];
                if only.is_none_or(|only| only == spray.particles.blend) {
                    particles::paint(canvas, stage, self, frame, spray);
                }
            }
            Mark::Shadow { .. } | Mark::Blend(_) => {}
        }
    }

    /// Fills a rectangle of the room with a spot. In pixel art it is moved to whole units, and made of them.
    fn spot(&self, canvas: &mut Canvas, stage: &Stage, spot: Spot, rect: Rect, color: Color, flags: u32) {
        let pixel_art = self.presentation.pixel_art;
        let rect = if pixel_art { on_the_grid(rect) } else { rect };
        let cells = pixel_art.then_some([rect.w as f32, rect.h as f32]);
        canvas.spot(spot, stage.snapped_edges(rect, pixel_art), cells, color, flags);
    }

    /// Milliseconds until particles or flicker look different.
    pub fn changes_in(&self, effects: &Effects) -> Option<u32> {
        if self.reduced_motion {
            return None;
        }
        let flickers = effects.lights.iter().any(|light| light.lamp.flicker > 0.0);
        let steps = [flickers.then_some(lights::STEP), (!effects.sprays.is_empty()).then(|| particles::step(self))];
        steps.into_iter().flatten().map(|step| if step > 1 { (step - effects.clock % step) as u32 } else { 0 }).min()
    }

    pub fn paint_bars(&self, canvas: &mut Canvas, area: Area, effects: &Effects) {
        let (share, units) = (effects.bars[usize::from(self.reduced_motion)], self.presentation.size[1]);
        let share = if self.presentation.pixel_art { (share * units).round() / units } else { share };
        let height = (share as f32 * area.h).round();
        canvas.fill(Area { h: height, ..area }, Color::BLACK);
        canvas.fill(Area { y: area.bottom() - height, h: height, ..area }, Color::BLACK);
    }
}

/// Covers all that has been painted with the colour of a `fade`.
pub(super) fn cover(canvas: &mut Canvas, color: Color) {
    if color.0[3] > 0 {
        let [w, h] = canvas.picture.size.map(|side| side as f32);
        canvas.fill(Area::new(0.0, 0.0, w, h), color);
    }
}

pub(super) fn blend_flags(blend: Blend) -> u32 {
    match blend {
        Blend::Normal => 0,
        Blend::Add => Quad::ADD,
        Blend::Multiply => Quad::MULTIPLY,
    }
}

/// Its size is rounded first, so that it does not pulse as it moves.
fn on_the_grid(rect: Rect) -> Rect {
    let ([w, h], centre) = ([rect.w, rect.h].map(|side| side.round().max(1.0)), rect.centre());
    Rect::new((centre.x - w / 2.0).round(), (centre.y - h / 2.0).round(), w, h)
}

fn around(centre: Point, [across, down]: [f64; 2]) -> Rect {
    Rect::new(centre.x - across, centre.y - down, 2.0 * across, 2.0 * down)
}

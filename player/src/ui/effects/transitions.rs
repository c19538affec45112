//! Brings a room into view, over the last frame of the one before.

use wayfare_engine::{Frame, Game};
use wayfare_format::{Transition, TransitionKind};

use super::{Manner, around};
use crate::paint::{Area, Canvas, Color, Quad, Spot};
use crate::ui::scene::Stage;

/// The share of the view that the soft edge of a wipe takes.
const WIPE_EDGE: f32 = 0.12;

#[derive(Default)]
pub(in crate::ui) struct Frames {
    now: Frame,
    /// The last of the room that was left, while a transition needs it.
    left: Option<Frame>,
    spare: Frame,
}

impl Frames {
    /// Takes the game's present frame. With `cuts`, a room is in view at once.
    pub fn follow(&mut self, game: &Game, cuts: bool) -> &Frame {
        std::mem::swap(&mut self.now, &mut self.spare);
        game.draw(&mut self.now);
        self.now.effects.transition.take_if(|_| cuts);
        if self.now.effects.transition.is_none() {
            self.left = None;
        } else if self.now.effects.visit != self.spare.effects.visit {
            self.left = Some(std::mem::take(&mut self.spare)).filter(|frame| !frame.draws.is_empty());
        }
        &self.now
    }

    /// Paints the scene as it is now, and says where the room is.
    pub fn paint(&self, canvas: &mut Canvas, area: Area, manner: &Manner) -> Stage {
        let (effects, stage) = (&self.now.effects, manner.stage(area, &self.now));
        let outer = std::mem::replace(&mut canvas.clip, area);
        match effects.transition {
            Some(transition) => self.paint_transition(canvas, &stage, manner, transition),
            None => manner.paint_room(canvas, &stage, &self.now),
        }
        if self.now.fade > 0.0 {
            canvas.fill(area, Color::BLACK.alpha(self.now.fade.min(1.0)));
        }
        manner.paint_bars(canvas, area, effects);
        canvas.clip = outer;
        stage
    }

    fn paint_transition(&self, canvas: &mut Canvas, stage: &Stage, manner: &Manner, transition: Transition) {
        use TransitionKind::*;
        let (effects, area, color) = (&self.now.effects, stage.area, Color::rgb(transition.color));
        let progress = effects.clock.saturating_sub(effects.visit.1) as f32 / transition.ms as f32;
        let kind = if manner.reduced_motion && transition.kind != Fade { CrossFade } else { transition.kind };
        if matches!(kind, Fade | Iris) {
            let Some(frame) = (if progress < 0.5 { self.left.as_ref() } else { Some(&self.now) }) else {
                return canvas.fill(area, color);
            };
            let (stage, open) = (manner.stage(area, frame), eased((2.0 * progress - 1.0).abs()));
            manner.paint_room(canvas, &stage, frame);
            return match kind {
                Iris => iris(canvas, &stage, manner, frame, open, color),
                _ => canvas.fill(area, color.alpha(1.0 - open)),
            };
        }
        // It is painted first, since layers that stay in their places need not be drawn again.
        let left = self.left.as_ref().map(|frame| {
            canvas.layer([area.w as u32, area.h as u32], canvas.picture.ground, |canvas| {
                manner.paint_room(canvas, &manner.stage(canvas.clip, frame), frame);
            })
        });
        manner.paint_room(canvas, stage, &self.now);
        let color = if left.is_some() { Color::WHITE } else { color };
        let (axis, is_backwards) = match kind {
            WipeRight | WipeLeft => (0, kind == WipeLeft),
            WipeDown | WipeUp => (1, kind == WipeUp),
            Cut | Fade | CrossFade | Iris => {
                return canvas.show_layer(left, area, area, [color.alpha(1.0 - eased(progress)); 2], 0);
            }
        };
        let (pixel_art, units) = (manner.presentation.pixel_art, manner.presentation.size[axis] as f32);
        let soft = if pixel_art { 0.0 } else { WIPE_EDGE };
        let edge = eased(progress) * (1.0 + soft);
        let edge = if pixel_art { (edge * units).round() / units } else { edge };
        for (mut shares, mut colors) in [([edge - soft, edge], [color.alpha(0.0), color]), ([edge, 1.0], [color; 2])] {
            if is_backwards {
                shares = [1.0 - shares[1], 1.0 - shares[0]];
                colors.reverse();
            }
            let [from, to] = shares.map(|share| (share * [area.w, area.h][axis]).round());
            let (part, flags) = match axis {
                0 => (Area { x: area.x + from, w: to - from, ..area }, Quad::ACROSS),
                _ => (Area { y: area.y + from, h: to - from, ..area }, 0),
            };
            canvas.show_layer(left, area, part, colors, flags);
        }
    }
}

/// Covers all but a circle around the hero, which at an `open` of 1 reaches the furthest corner.
fn iris(canvas: &mut Canvas, stage: &Stage, manner: &Manner, frame: &Frame, open: f32, color: Color) {
    let area = stage.area;
    let [x, y] = stage.screen_point(frame.effects.focus);
    let [x, y] = [x.max(area.x).min(area.right()), y.max(area.y).min(area.bottom())];
    let furthest = (x - area.x).max(area.right() - x).hypot((y - area.y).max(area.bottom() - y));
    let radius = f64::from(furthest / stage.pixels_to_a_unit() * open).round();
    if radius < 1.0 {
        return canvas.fill(area, color);
    }
    manner.spot(canvas, stage, Spot::Hole, around(stage.room_point([x, y]), [radius; 2]), color, 0);
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

//! Particles. Nothing is kept from frame to frame: each one's place is worked out from its number and the clock.

use std::f32::consts::TAU;

use wayfare_engine::effects::{Origin, Spray};
use wayfare_engine::{Frame, Point};
use wayfare_format::{Blend, ParticleKind, Particles};

use super::lights::Glint;
use super::noise::dice;
use super::{Manner, around, blend_flags, on_the_grid};
use crate::paint::{ArtStyle, Canvas, Color, Quad, Spot};
use crate::ui::scene::Stage;

/// The instant that a player who asks for reduced motion is shown.
const STILL: u64 = 60_000;

/// Milliseconds from one picture of them to the next. Pixel art moves in whole units, and needs fewer.
pub(super) fn step(manner: &Manner) -> u64 {
    if manner.presentation.pixel_art { 33 } else { 1 }
}

/// Whether it is painted after the room has been lit: what glows, and weather, which would vanish in the dark.
pub(super) fn is_over_light(spray: &Spray) -> bool {
    let Particles { blend, kind, ref image, .. } = spray.particles;
    !spray.is_marked && (blend == Blend::Add || blend == Blend::Normal && kind.is_weather() && image.is_none())
}

/// What sets a kind apart, beyond the numbers that an author can change.
struct Habit {
    /// How much smaller, slower and fainter the furthest are.
    depth: f32,
    /// How far it swings from side to side, over its size.
    sway: f32,
    /// Its last size over its first.
    growth: f32,
    /// The shares of its life over which it appears and goes.
    fades: [f32; 2],
    /// The share of its radius that is a soft edge.
    softness: f32,
}

impl Habit {
    fn of(kind: ParticleKind) -> Self {
        let (depth, sway, growth, fades, softness) = match kind {
            ParticleKind::Rain => (0.45, 0.0, 1.0, [0.05, 0.05], 0.0),
            ParticleKind::Snow => (0.55, 2.0, 1.0, [0.06, 0.08], 0.5),
            ParticleKind::Dust => (0.4, 2.0, 1.0, [0.4, 0.4], 0.8),
            ParticleKind::Smoke => (0.25, 0.3, 3.0, [0.08, 0.8], 1.0),
            ParticleKind::Sparks => (0.6, 0.0, 0.7, [0.0, 0.5], 0.0),
        };
        Self { depth, sway, growth, fades, softness }
    }
}

/// One particle at one instant.
struct Mote {
    at: Point,
    velocity: [f32; 2],
    size: f32,
    opacity: f32,
    age: u64,
}

pub(super) fn paint(canvas: &mut Canvas, stage: &Stage, manner: &Manner, frame: &Frame, spray: &Spray) {
    let (particles, habit, mut clock) = (&spray.particles, Habit::of(spray.particles.kind), frame.effects.clock);
    match (manner.reduced_motion, spray.origin) {
        (true, Origin::Burst { .. }) => return,
        (true, _) => clock = STILL,
        (false, _) => clock -= clock % step(manner),
    }
    let outer = canvas.clip;
    if let Origin::Area(area) = spray.origin {
        let Some(within) = stage.screen_area(area).rounded().overlap(outer) else { return };
        canvas.clip = within;
    }
    let color = Color::rgb(particles.color).times(Color::rgb(frame.tint));
    let glint = Glint::of(&frame.effects).filter(|_| is_over_light(spray) && particles.blend != Blend::Add);
    for mote in (0..particles.count).filter_map(|index| mote(spray, &habit, index, clock)) {
        let color = glint.as_ref().map_or(color, |glint| color.times(glint.at(mote.at)));
        draw(canvas, stage, manner, particles, &habit, &mote, color.alpha(mote.opacity));
    }
    canvas.clip = outer;
}

/// Each begins a new life, from a new place, as soon as one is over. None once a burst's has ended.
fn mote(spray: &Spray, habit: &Habit, index: u32, clock: u64) -> Option<Mote> {
    let particles = &spray.particles;
    let [phase, distance, swing, stamina] = dice(spray.seed, index.into(), u64::MAX);
    let mut life = u64::from(particles.life.max(1));
    let (round, age) = match spray.origin {
        Origin::Burst { since, .. } => {
            life -= (life as f32 * 0.5 * stamina) as u64;
            (0, Some(clock.saturating_sub(since)).filter(|&age| age < life)?)
        }
        Origin::View(_) | Origin::Area(_) | Origin::Point(_) => {
            // Births are spread evenly, so that a thin column of smoke has no gaps.
            let lived = clock + ((index as f32 + phase) / particles.count as f32 * life as f32) as u64;
            (lived / life, lived % life)
        }
    };
    let [across, down, aim, vigour] = dice(spray.seed, index.into(), round);
    let (seconds, share, nearness) = (age as f32 / 1000.0, age as f32 / life as f32, 1.0 - habit.depth * distance);

    let (sin, cos) = (particles.direction + (aim - 0.5) * particles.spread).to_radians().sin_cos();
    let speed = particles.speed * nearness * (0.85 + 0.3 * vigour);
    let start = [speed * sin + particles.wind * nearness, -speed * cos];
    let size = particles.size * nearness * (1.0 + (habit.growth - 1.0) * share);
    let sway = if habit.sway > 0.0 {
        habit.sway * size * (TAU * (swing + seconds * (0.25 + 0.2 * stamina))).sin()
    } else {
        0.0
    };
    let moved = [start[0] * seconds + sway, (start[1] + particles.gravity * seconds / 2.0) * seconds].map(f64::from);

    let at = match spray.origin {
        Origin::View(field) | Origin::Area(field) => {
            // What leaves at one side comes back at the other, so the field stays full as the view scrolls over it.
            let margin = f64::from(particles.size * habit.growth.max(1.0));
            let wrapped = |edge: f64, side: f64, start: f32, moved: f64| {
                let (edge, side) = (edge - margin, side + 2.0 * margin);
                let along = f64::from(start) * side + moved - edge;
                edge + along - (along / side).floor() * side
            };
            Point::new(wrapped(field.x, field.w, across, moved[0]), wrapped(field.y, field.h, down, moved[1]))
        }
        Origin::Point(from) | Origin::Burst { at: from, .. } => {
            let [x, y] = [across, down].map(|share| f64::from((share - 0.5) * particles.size * 0.5));
            Point::new(from.x + x + moved[0], from.y + y + moved[1])
        }
    };
    let presence = ((share + 1e-3) / habit.fades[0]).min((1.0 - share) / habit.fades[1]).min(1.0);
    let velocity = [start[0], start[1] + particles.gravity * seconds];
    Some(Mote { at, velocity, size, opacity: particles.opacity * presence * (0.4 + 0.6 * nearness), age })
}

fn draw(
    canvas: &mut Canvas,
    stage: &Stage,
    manner: &Manner,
    particles: &Particles,
    habit: &Habit,
    mote: &Mote,
    color: Color,
) {
    let (pixel_art, flags, size) = (manner.presentation.pixel_art, blend_flags(particles.blend), f64::from(mote.size));
    if let Some(clip) = &particles.image {
        let (art, _) = clip.at(mote.age);
        let Some([w, h]) = canvas.art_size(art) else { return };
        // Pixel art that was scaled by a fraction would leave its grid.
        let height = if pixel_art { f64::from(particles.size) } else { size };
        let rect = around(mote.at, [height * f64::from(w / h) / 2.0, height / 2.0]);
        let (rect, flags) = if pixel_art { (on_the_grid(rect), flags | Quad::HARD_EDGED) } else { (rect, flags) };
        return canvas.art(art, stage.snapped_edges(rect, pixel_art), ArtStyle { color, flags, radius: 0.0 }, None);
    }
    let [vx, vy] = mote.velocity.map(f64::from);
    let speed = (vx * vx + vy * vy).sqrt().max(1e-3);
    let (length, width) = match particles.kind {
        ParticleKind::Rain => (size, size / 11.0),
        ParticleKind::Sparks => (speed * 0.035, size),
        ParticleKind::Snow | ParticleKind::Dust | ParticleKind::Smoke => {
            // A hard-edged puff is as dense at its rim as in its middle.
            let (radius, color) = match (pixel_art, particles.kind) {
                (true, ParticleKind::Smoke) => (size * 0.36, color.alpha(0.7)),
                _ => (size / 2.0, color),
            };
            return manner.spot(canvas, stage, Spot::Disc(habit.softness), around(mote.at, [radius; 2]), color, flags);
        }
    };
    // The shader takes a line's width in cells, or else in pixels. One that is too thin to draw is widened.
    let pixels = f64::from(stage.pixels_to_a_unit());
    let width = if pixel_art { width.round().max(1.0) } else { width.max(1.5 / pixels) };
    let reach = [vx, vy].map(|along| (along.abs() / speed * length + width) / 2.0);
    let flips = if vx < 0.0 { Quad::FLIP_X } else { 0 } | if vy < 0.0 { Quad::FLIP_Y } else { 0 };
    let streak = Spot::Streak(if pixel_art { width } else { width * pixels } as f32);
    manner.spot(canvas, stage, streak, around(mote.at, reach), color, flags | flips);
}

//! Paints the room from the engine's draw list.

use wayfare_engine::effects::Mark;
use wayfare_engine::{Draw, Frame, Point, Rect, ShapeKind};
use wayfare_format::Blend;

use super::effects::{Manner, blend_flags};
use crate::paint::{Area, ArtStyle, Canvas, Color, Mirror, Quad, TextStyle};

/// Where the room is on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stage {
    /// The part of the surface that shows the room.
    pub area: Area,
    camera: Point,
    /// Pixels to a room unit.
    scale: [f64; 2],
    /// Set only while the interface is laid out: see [`Self::mirrored`].
    mirror: Mirror,
}

impl Stage {
    /// `area` shows so many room units, from `camera` on.
    pub(crate) fn new(area: Area, camera: Point, [across, down]: [f64; 2]) -> Self {
        let scale = [f64::from(area.w) / across, f64::from(area.h) / down];
        Self { area, camera, scale: scale.map(|scale| scale.max(1e-6)), mirror: Mirror::default() }
    }

    /// The stage as a mirrored interface must draw on it, for what it draws to land on the room's own points.
    pub(super) fn mirrored(self, mirror: Mirror) -> Self {
        Self { area: mirror.area(self.area), mirror: mirror.undone_within(mirror.area(self.area)), ..self }
    }

    /// The pixel that shows a point of the room.
    pub fn screen_point(&self, point: Point) -> [f32; 2] {
        self.mirror.point([
            (f64::from(self.area.x) + (point.x - self.camera.x) * self.scale[0]) as f32,
            (f64::from(self.area.y) + (point.y - self.camera.y) * self.scale[1]) as f32,
        ])
    }

    /// The point of the room that a pixel shows.
    pub fn room_point(&self, [x, y]: [f32; 2]) -> Point {
        Point::new(
            self.camera.x + f64::from(x - self.area.x) / self.scale[0],
            self.camera.y + f64::from(y - self.area.y) / self.scale[1],
        )
    }

    /// The pixels that show a rectangle of the room.
    pub fn screen_area(&self, rect: Rect) -> Area {
        let [left, top, right, bottom] = self.edges(rect);
        Area::new(left.min(right), top, (right - left).abs(), bottom - top)
    }

    pub(super) fn pixels_to_a_unit(&self) -> f32 {
        self.scale[1] as f32
    }

    fn edges(&self, rect: Rect) -> [f32; 4] {
        let [left, top] = self.screen_point(Point::new(rect.x, rect.y));
        let [right, bottom] = self.screen_point(Point::new(rect.x + rect.w, rect.y + rect.h));
        [left, top, right, bottom]
    }

    /// Snapping each edge to the rasteriser's grid first keeps two tiles from rounding their shared edge apart.
    /// Pixel art lies on whole pixels.
    pub(super) fn snapped_edges(&self, rect: Rect, pixel_art: bool) -> [f32; 4] {
        let grid = if pixel_art { 1.0 } else { 16.0 };
        self.edges(rect).map(|edge| (edge * grid + 0.51).floor() / grid)
    }
}

/// Paints the pictures, or `only` those that are laid on in one way.
pub(super) fn paint(canvas: &mut Canvas, stage: &Stage, frame: &Frame, manner: &Manner, only: Option<Blend>) {
    let (pixel_art, dp, tint) = (manner.presentation.pixel_art, manner.dp, Color::rgb(frame.tint));
    let mut blend = Blend::Normal;
    for draw in &frame.draws {
        let common_flags = blend_flags(blend) | if pixel_art { Quad::HARD_EDGED } else { 0 };
        match draw {
            Draw::Mark(Mark::Blend(next)) => blend = *next,
            Draw::Mark(mark) => manner.paint_mark(canvas, stage, frame, *mark, only),
            _ if only.is_some_and(|only| only != blend) => {}

            Draw::Art { art, rect, flip, color } => {
                let flag = |on: bool, flag: u32| if on { flag } else { 0 };
                let flags = common_flags
                    | flag(flip.horizontal, Quad::FLIP_X)
                    | flag(flip.vertical, Quad::FLIP_Y)
                    | flag(flip.diagonal, Quad::TRANSPOSE);
                let color = if *color == Color::WHITE.0 { tint } else { Color(*color).times(tint) };
                canvas.art(*art, stage.snapped_edges(*rect, pixel_art), ArtStyle { color, flags, radius: 0.0 }, None);
            }
            Draw::Turned { art, rect, flip, color, pivot, angle } => {
                let flags = common_flags | if flip.horizontal { Quad::FLIP_X } else { 0 };
                let style = ArtStyle { color: Color(*color).times(tint), flags, radius: 0.0 };
                canvas.turned_art(
                    *art,
                    stage.edges(*rect),
                    style,
                    stage.screen_point(*pivot),
                    angle.to_radians() as f32,
                );
            }
            Draw::Masked { art, rect, triangle } => {
                let style = ArtStyle { color: tint, flags: common_flags, radius: 0.0 };
                let mask = triangle.map(|corner| stage.screen_point(corner));
                canvas.art(*art, stage.snapped_edges(*rect, pixel_art), style, Some(mask));
            }
            Draw::Sign(sign) => super::signs::paint(canvas, stage, sign, tint, pixel_art),
            Draw::Shape { rect, label, kind } => stand_in(canvas, stage.screen_area(*rect), label, *kind, tint, dp),
            _ => {}
        }
    }
}

/// A labelled grey shape for something that has no art yet.
fn stand_in(canvas: &mut Canvas, area: Area, label: &str, kind: ShapeKind, tint: Color, dp: f32) {
    let grey = |level: u8| Color::rgb([level, level.saturating_add(3), level.saturating_add(10)]).times(tint);
    let radius = (8.0 * dp).min(area.w / 4.0).min(area.h / 4.0);
    let mut label_at = area.centre();
    match kind {
        ShapeKind::Backdrop => {
            canvas.fade_down(area, 0.0, [grey(48), grey(76)]);
            label_at = [canvas.clip.centre()[0], area.y + 24.0 * dp];
        }
        ShapeKind::Character => {
            let head = (area.h * 0.13).min(area.w / 2.0);
            let [middle, _] = area.centre();
            let body = Area::new(area.x, area.y + 2.1 * head, area.w, area.h - 2.1 * head).inset(area.w * 0.06, 0.0);
            canvas.shadow(
                Area::around([middle, area.bottom()], area.w, 6.0 * dp),
                3.0 * dp,
                5.0 * dp,
                Color::BLACK.alpha(0.4),
            );
            canvas.fade_down(body, body.w * 0.38, [grey(188), grey(146)]);
            canvas.disc([middle, area.y + head], head, grey(204));
            label_at = body.centre();
        }
        ShapeKind::Prop | ShapeKind::Shuttle => {
            canvas.fade_down(area, radius, [grey(150), grey(120)]);
            canvas.border(area, radius, dp, grey(190));
        }
        ShapeKind::Exit => {
            canvas.fade_down(area, radius, [grey(18).alpha(0.85), grey(38).alpha(0.85)]);
            canvas.border(area, radius, 2.0 * dp, grey(150));
        }
        _ => {
            canvas.rounded(area, radius, grey(200).alpha(0.13));
            canvas.border(area, radius, dp, grey(200).alpha(0.45));
        }
    }
    if !label.is_empty() && area.overlap(canvas.clip).is_some() {
        let style = TextStyle::new(13.0 * dp).width((area.w - 8.0 * dp).max(96.0 * dp)).lines(3).centred();
        let block = canvas.typesetter.set(label, style);
        // A label that would hide its shape goes under it.
        if area.h < 2.0 * block.h && area.w < block.w + block.h {
            label_at[1] = area.bottom() + block.h / 2.0;
        }
        let place = Area::around(label_at, block.w, block.h).kept_in(canvas.clip.shrunk(3.0 * dp));
        canvas.outlined_text(&block, [place.x, place.y], Color::rgb([238, 240, 245]));
    }
}

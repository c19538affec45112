//! Paints a text that stands in the room.

use wayfare_engine::{Rect, ShownSign};

use super::Stage;
use crate::paint::{Canvas, Color, TextStyle};

/// The height of the letters unless the sign says, as a share of the view's.
const USUAL_SIZE: f32 = 0.05;

pub(super) fn paint(canvas: &mut Canvas, stage: &Stage, sign: &ShownSign, tint: Color, pixel_art: bool) {
    let layout = sign.layout;
    let step = stage.screen_area(Rect::new(layout.at.x, layout.at.y, 1000.0, 1000.0));
    let (unit, lettering) = (step.h / 1000.0, layout.lettering);
    let size = lettering.size.unwrap_or(sign.view_height as f32 * USUAL_SIZE);
    let mut style = TextStyle::new(size * unit).font(lettering.font);
    if let Some(own) = canvas.typesetter.pixel_size(style).filter(|_| pixel_art) {
        style = style.on_grid(unit.round() * lettering.size.map_or(1.0, |size| (size / own).round().max(1.0)));
    }
    let pixels = |length: Option<f64>| length.map_or(f32::MAX, |length| length as f32 * unit);
    let style = if layout.centred { style.centred() } else { style };
    let style = style.width(pixels(layout.width));
    let block = canvas.typesetter.set_rich_within(&sign.rich, style, pixels(layout.height), 4.0);
    let at = [step.x - if layout.centred { block.w / 2.0 } else { 0.0 }, step.y - block.h / 2.0];
    let color = lettering.color.map_or(Color::WHITE, Color::rgb).times(tint);
    if layout.outline { canvas.outlined_text(&block, at, color) } else { canvas.text(&block, at, color) }
}

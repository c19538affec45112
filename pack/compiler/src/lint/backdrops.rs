//! Backdrops that are squeezed into a room which was probably meant to scroll.

use wayfare_engine::Bundle;
use wayfare_format::*;

use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;

/// How far a backdrop's shape may be from the room's, as a share, before it shows.
const TOLERANCE: f64 = 0.02;
/// A floor that goes this many times as far as the room was drawn for a larger one.
const OVERHANG: f64 = 1.25;

pub(super) fn check(Lowered { story, grounds, usage, .. }: &Lowered, bundle: &Bundle, report: &mut Report) {
    for &(room, span) in &usage.backdrops {
        let scene = story.scene(room);
        let art = scene.decor.as_ref().map(|clip| &bundle.media().art[clip.at(0).0.index()]);
        let Some([width, height]) = art.filter(|art| !art.missing).map(|art| art.size.map(f64::from)) else { continue };
        let (across, down) = (width / scene.width, height / scene.height);
        let (least, most) = (across.min(down), across.max(down));
        let has_larger_floor = || {
            let mut corners = OpenFloor::widest(&grounds[scene.ground.index()].floor).walls().into_iter().flatten();
            corners.any(|at| at.x > scene.width * OVERHANG || at.y > scene.height * OVERHANG)
        };
        if most <= 1.0 + TOLERANCE {
            continue;
        }
        // The size in room units at which it keeps its shape and fills the room.
        let hint = if most / least > 1.0 + TOLERANCE {
            let (key, side) = if across > down { ("width", width) } else { ("height", height) };
            format!("to scroll over it, give the layout {key}: {}; or crop the picture", (side / least).round())
        } else if has_larger_floor() {
            format!("the floor goes past the room too: give the layout width: {width}, height: {height}")
        } else {
            continue;
        };
        let size = format!("{} by {}", scene.width, scene.height);
        let message = format!("this backdrop is {width} by {height}, and is squeezed into a room of {size}");
        report.warning(Code::BackdropSqueezed, span, message).hint(hint).about(&story[story[room].id]);
    }
}

//! The edges of a window that a notch or the system's bars hide, where winit tells of them.

use winit::window::Window;

use crate::Insets;

pub(super) fn insets(window: &Window) -> Insets {
    let [outer, inner] = [window.outer_position(), window.inner_position()].map(|at| at.unwrap_or_default().into());
    between((outer, window.outer_size().into()), (inner, window.inner_size().into()))
}

/// Each is a corner on the screen, and a size. A window need not be at the screen's corner.
fn between((corner, size): ([f32; 2], [f32; 2]), (safe_corner, safe_size): ([f32; 2], [f32; 2])) -> Insets {
    let [left, top] = [0, 1].map(|axis| safe_corner[axis] - corner[axis]);
    Insets { left, top, right: size[0] - safe_size[0] - left, bottom: size[1] - safe_size[1] - top }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn insets_do_not_depend_on_where_the_window_is() {
        for [x, y] in [[0.0, 0.0], [300.0, 120.0]] {
            let insets = between(([x, y], [1000.0, 600.0]), ([x + 50.0, y + 10.0], [910.0, 570.0]));
            assert_eq!(insets, Insets { left: 50.0, top: 10.0, right: 40.0, bottom: 20.0 });
        }
    }
}

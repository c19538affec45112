//! The window's size and place, from one run to the next.

use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::paint::Area;
use crate::settings::WindowPlace;

/// In density-independent pixels.
pub(super) const LEAST_SIZE: [u32; 2] = [480, 320];
/// The room that a title bar may need above a window's inside, in the same units.
const TITLE_BAR: f32 = 32.0;

/// A monitor: its pixels among those of the others, and how many of them make a density-independent one.
type Screen = (Area, f32);

/// The remembered place, brought wholly onto one of the screens that there are now.
pub(super) fn restored(place: WindowPlace, event_loop: &ActiveEventLoop) -> WindowPlace {
    let monitors = event_loop.primary_monitor().into_iter().chain(event_loop.available_monitors());
    let screens = monitors.map(|monitor| {
        let (corner, size) = (monitor.position(), monitor.size());
        (
            Area::new(corner.x as f32, corner.y as f32, size.width as f32, size.height as f32),
            monitor.scale_factor() as f32,
        )
    });
    on_a_screen(place, &screens.filter(|(area, _)| area.w > 0.0 && area.h > 0.0).collect::<Vec<_>>())
}

/// It stays on the screen that has most of it. If none has any, it opens in the middle of the first.
fn on_a_screen(place: WindowPlace, screens: &[Screen]) -> WindowPlace {
    let [w, h] = [0, 1].map(|axis| place.size[axis].clamp(LEAST_SIZE[axis], 16_384) as f32);
    let at = |scale: f32| place.position.map(|[x, y]| Area::new(x as f32, y as f32, w * scale, h * scale));
    let shared = |&(area, scale): &Screen| at(scale)?.overlap(area).map(|part| (part.w * part.h, (area, scale)));
    let home = screens.iter().filter_map(shared).max_by(|a, b| a.0.total_cmp(&b.0)).map(|found| found.1);
    let Some((screen, scale)) = home.or(screens.first().copied()) else {
        return WindowPlace { size: [w as u32, h as u32], position: None, ..place };
    };
    let (w, h) = (w.min(screen.w / scale), h.min(screen.h / scale - TITLE_BAR));
    let outer = Area::around(screen.centre(), w * scale, (h + TITLE_BAR) * scale);
    let outer = home.and(at(scale)).map_or(outer, |was| Area { x: was.x, y: was.y, ..outer }.kept_in(screen));
    WindowPlace { size: [w as u32, h as u32], position: Some([outer.x as i32, outer.y as i32]), ..place }
}

pub(super) fn size(place: WindowPlace) -> LogicalSize<u32> {
    place.size.into()
}

pub(super) fn position(place: WindowPlace) -> Option<PhysicalPosition<i32>> {
    place.position.map(Into::into)
}

/// How the window stands now. One that fills the screen, or is out of sight, keeps the size and place that it had `before`.
pub(super) fn observed(window: &Window, before: WindowPlace) -> WindowPlace {
    let size = window.inner_size().to_logical::<u32>(window.scale_factor());
    if window.fullscreen().is_some() || window.is_minimized() == Some(true) || size.width == 0 || size.height == 0 {
        before
    } else if window.is_maximized() {
        WindowPlace { maximized: true, ..before }
    } else {
        // Wayland tells no window where it is.
        WindowPlace { size: size.into(), position: window.outer_position().ok().map(Into::into), maximized: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: Screen = (Area::new(0.0, 0.0, 1920.0, 1080.0), 1.0);
    const DENSE_AT_THE_LEFT: Screen = (Area::new(-3840.0, 0.0, 3840.0, 2160.0), 2.0);

    fn reopened(size: [u32; 2], position: [i32; 2], screens: &[Screen]) -> ([u32; 2], Option<[i32; 2]>) {
        let place = on_a_screen(WindowPlace { size, position: Some(position), maximized: false }, screens);
        (place.size, place.position)
    }

    #[test]
    fn a_window_reopens_where_it_was_if_that_is_still_on_a_screen() {
        assert_eq!(reopened([800, 600], [100, 50], &[MAIN]), ([800, 600], Some([100, 50])));
        assert_eq!(reopened([800, 600], [-3000, 50], &[MAIN, DENSE_AT_THE_LEFT]), ([800, 600], Some([-3000, 50])));
        assert_eq!(reopened([800, 600], [-3000, 50], &[MAIN]), ([800, 600], Some([560, 224])));
        assert_eq!(reopened([800, 600], [1900, -300], &[MAIN]), ([800, 600], Some([1120, 0])));
        assert_eq!(reopened([800, 600], [100, 50], &[]), ([800, 600], None));
    }

    #[test]
    fn no_numbers_in_the_file_put_it_off_the_screens() {
        let (sizes, places) = ([0, 1, 700, 5000, u32::MAX], [i32::MIN, -3900, -10, 0, 1919, 2200, i32::MAX]);
        for size in sizes.into_iter().flat_map(|w| sizes.map(|h| [w, h])) {
            for position in places.into_iter().flat_map(|x| places.map(|y| [x, y])) {
                let ([w, h], Some([x, y])) = reopened(size, position, &[MAIN, DENSE_AT_THE_LEFT]) else { panic!() };
                let (screen, scale) = if x < 0 { DENSE_AT_THE_LEFT } else { MAIN };
                let window = Area::new(x as f32, y as f32, w as f32 * scale, h as f32 * scale);
                assert_eq!(window.overlap(screen), Some(window), "{size:?} at {position:?}");
                assert!(w >= LEAST_SIZE[0] && h >= LEAST_SIZE[1]);
            }
        }
    }
}

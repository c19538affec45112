//! Allows the system's input method, which on a phone is its keyboard, only while a question waits for typing.

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

use crate::Shell;
use crate::paint::Area;
use crate::platform::ON_A_PHONE;

/// What the window was last told.
#[derive(Default)]
pub(super) struct InputMethod {
    cursor: Option<Area>,
    taps: u32,
}

impl InputMethod {
    pub fn follow(&mut self, shell: &Shell, window: &Window) {
        let (cursor, taps) = (shell.text_cursor(), shell.view().answer.taps);
        // The player may have put a phone's keyboard away, and a tap on the field asks for it again.
        let is_asked_again = ON_A_PHONE && std::mem::replace(&mut self.taps, taps) < taps;
        if cursor.is_some() != self.cursor.is_some() || is_asked_again {
            window.set_ime_allowed(cursor.is_some());
        }
        if let Some(area) = cursor.filter(|_| cursor != self.cursor) {
            window.set_ime_cursor_area(PhysicalPosition::new(area.x, area.y), PhysicalSize::new(area.w, area.h));
        }
        self.cursor = cursor;
    }
}

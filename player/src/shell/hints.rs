//! Works out a hint while its screen is open, a little in each frame.

use wayfare_hints::{Asking, Guide};

use super::Shell;
use crate::ui::{Screen, filled};

/// About how many milliseconds of a frame go to a hint.
const SLICES: usize = 4;

#[derive(Default)]
pub(super) struct Hinting {
    guide: Guide,
    asking: Option<Asking>,
}

impl Hinting {
    pub fn next_wake(&self) -> Option<u32> {
        self.asking.as_ref().map(|_| 0)
    }
}

impl Shell {
    pub(super) fn ask_for_hint(&mut self) {
        self.view.hint.is_ready = false;
        self.hinting.asking = Some(std::mem::take(&mut self.hinting.guide).ask(&self.game));
    }

    pub(super) fn work_on_hint(&mut self) {
        let is_wanted = self.view.screens.contains(&Screen::Hint);
        let Some(mut asking) = self.hinting.asking.take().filter(|_| is_wanted) else { return };
        let Some((guide, found)) = (0..SLICES).find_map(|_| asking.advance(&mut self.game)) else {
            self.hinting.asking = Some(asking);
            return;
        };
        self.hinting.guide = guide;
        let lines = match found {
            Ok(hint) => [hint.own, hint.lines].concat(),
            Err(error) if self.game.bundle().has_hints() => vec![error.to_string()],
            Err(_) => vec![filled(&self.game, "hintNone", &[])],
        };
        let hint = &mut self.view.hint;
        // What has been told already stays told.
        if lines != hint.lines {
            (hint.lines, hint.told) = (lines, 1);
        }
        hint.is_ready = true;
    }

    pub(super) fn tell_more(&mut self) {
        let hint = &mut self.view.hint;
        hint.told = (hint.told + 1).min(hint.lines.len());
        self.view.scroll = f32::MAX;
    }
}

//! What the system does to a running game: resizing it, putting it to sleep, taking memory and sound away.

use super::{Shell, ShellEvent};

impl Shell {
    pub(super) fn lifecycle(&mut self, event: ShellEvent) {
        match event {
            // A minimised window has no size, and keeps its layout.
            ShellEvent::Resized { size, density } if size[0] > 0 && size[1] > 0 => {
                self.view.size = size;
                self.view.density = if density.is_finite() { density.clamp(0.5, 8.0) } else { 1.0 };
                self.view.coin = None;
            }
            ShellEvent::Insets(insets) => self.view.insets = insets,
            ShellEvent::Focus(false) => {
                self.let_go();
                self.autosave_if_safe();
                // A phone may kill the app with no further word.
                if crate::platform::ON_A_PHONE {
                    self.saving.flush();
                }
            }
            ShellEvent::Suspend if !self.suspended => {
                self.follow_story();
                self.suspended = true;
                self.let_go();
                self.mixer.suspend();
                self.autosave_if_safe();
                self.saving.flush();
                self.drawing.lose_surface();
            }
            ShellEvent::Resume => {
                self.suspended = false;
                self.set_audio_focus(self.audio_focus);
            }
            ShellEvent::Covered(covered) => self.covered = covered,
            ShellEvent::SurfaceLost => self.drawing.lose_surface(),
            ShellEvent::LowMemory => {
                self.drawing.frugal = true;
                self.choose_art();
                if let Some(renderer) = &mut self.drawing.renderer {
                    renderer.release();
                }
                self.repaint();
            }
            ShellEvent::AudioFocus(held) => self.set_audio_focus(held),
            ShellEvent::SoundLost => self.mixer.reopen(),
            ShellEvent::Close => self.quit(),
            _ => {}
        }
    }

    /// Whether the story is playing by itself, so that the screen must stay on though nobody touches it.
    #[doc(hidden)]
    pub fn keeps_awake(&self) -> bool {
        let waits_for_player = || {
            let lines = self.game.styled_lines().into_iter().filter(|it| it.line.foreground).map(|it| it.progress);
            lines.chain(self.game.interlude().map(|open| open.progress)).any(|it| it.waits_for_player && it.left == 0)
        };
        self.speaking() && !self.covered && !self.game.ended() && self.game.next_wake().is_some() && !waits_for_player()
    }

    fn set_audio_focus(&mut self, held: bool) {
        self.audio_focus = held;
        if held && !self.suspended { self.mixer.resume() } else { self.mixer.suspend() }
    }

    pub(super) fn quit(&mut self) {
        self.autosave_if_safe();
        self.saving.flush();
        self.closed = true;
    }
}

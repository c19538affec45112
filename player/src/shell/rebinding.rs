//! Gives an action the next key or button that the player presses.

use super::{Phase, Shell, ShellEvent};
use crate::bindings::{Action, Device, Key, PadButton, Stroke};
use crate::ui::Rebinding;

impl Shell {
    pub(super) fn await_binding(&mut self, device: Device, action: Action) {
        self.view.rebinding = Rebinding { waiting: Some((device, action)), outcome: None };
    }

    /// Takes a key or a button if one is awaited, and says whether it did. The other device's only end the wait.
    pub(super) fn capture(&mut self, stroke: Stroke) -> bool {
        let Some((device, action)) = self.view.rebinding.waiting.take() else { return false };
        let cancels = matches!(stroke, Stroke::Key(Key::Escape) | Stroke::Pad(PadButton::Start));
        if stroke.device() == device && !cancels && !stroke.name().is_empty() {
            let (bindings, mut outcome) = (self.view.settings.bindings(self.game.story(), device), None);
            self.change_settings(|settings| outcome = Some(bindings.rebind(&action, stroke, settings.changes(device))));
            self.view.rebinding.outcome = outcome.map(|outcome| (stroke, outcome));
        }
        true
    }

    /// A tap ends the wait too, as does leaving the window.
    pub(super) fn interrupt_binding(&mut self, event: &ShellEvent) {
        if matches!(event, ShellEvent::Pointer(_, Phase::Down, _) | ShellEvent::Focus(false)) {
            self.view.rebinding.waiting = None;
        }
    }

    pub(super) fn reset_bindings(&mut self) {
        self.view.rebinding = Rebinding::default();
        // The entries stay, since the file keeps every field that it is not given a new value for.
        self.change_settings(|settings| {
            for name in settings.keys.values_mut().chain(settings.buttons.values_mut()) {
                *name = None;
            }
        });
    }
}

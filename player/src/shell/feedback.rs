//! The sounds of the interface, which follow from what has changed in it.

use super::Shell;
use crate::ui::{Command, Screen, interface, overlay};

/// The interface as it last sounded.
#[derive(Default)]
pub(super) struct Heard {
    pointed_at: Option<Command>,
    /// How many menus are open, with the coin and the drawer.
    open: usize,
    held: Option<String>,
    gained: Option<(String, u64)>,
    /// A control has been pressed since.
    pub pressed: bool,
}

impl Shell {
    /// Plays one sound at most: that of the most particular change.
    pub(super) fn sound_interface(&mut self) {
        let (game, view, sounds) = (&self.game, &self.view, interface(&self.game).sounds);
        if sounds == Default::default() {
            return;
        }
        let answers = |command: &&Command| {
            let is_enabled = self.controls().iter().any(|control| control.enabled && control.command == **command);
            is_enabled && !matches!(command, Command::Target(_) | Command::Read(_))
        };
        let menus = view.screens.iter().filter(|screen| !matches!(screen, Screen::Title | Screen::Ending)).count();
        let is_bag_open = overlay::is_automatic(game, view) && overlay::is_open(game, view);
        let now = Heard {
            // A finger points only by pressing.
            pointed_at: view.attention().filter(|_| view.steering || view.mouse.is_some()).filter(answers).cloned(),
            open: menus + usize::from(view.coin.is_some()) + usize::from(is_bag_open),
            held: game.bag().into_iter().find(|item| item.held).map(|item| item.id),
            gained: view.gained.clone(),
            pressed: false,
        };
        let before = std::mem::replace(&mut self.heard, now);
        let now = &self.heard;
        let changes = [
            (now.gained.is_some() && now.gained != before.gained, sounds.gain),
            (now.held.is_some() && now.held != before.held, sounds.pick),
            (now.open > before.open, sounds.open),
            (now.open < before.open, sounds.close),
            (before.pressed, sounds.press),
            (now.pointed_at.is_some() && now.pointed_at != before.pointed_at, sounds.hover),
        ];
        if let Some(sound) = changes.into_iter().find_map(|(has_changed, sound)| sound.filter(|_| has_changed)) {
            self.mixer.effect(sound);
        }
    }
}

//! Finds the button of a panel that a pointer, a key or Back means.

use wayfare_engine::Input;
use wayfare_format::PanelButton;

use super::Shell;
use crate::paint::Area;
use crate::ui::{Command, Control, Role};

impl Shell {
    /// The topmost button at a point; or, where no other control is, the nearest one that would be there if it were at
    /// least `least` wide and high.
    pub(super) fn panel_button_at(&self, at: [f32; 2], least: f32) -> Option<&Control> {
        let is_button = |control: &&Control| matches!(control.command, Command::Press(_));
        let is_there = |it: &&Control| {
            !matches!(it.command, Command::Target(_)) && it.visible.is_some_and(|area| area.contains(at))
        };
        if let Some(top) = self.controls().iter().rfind(is_there).filter(|top| top.role != Role::Panel) {
            return Some(top).filter(is_button);
        }
        let buttons = self.controls().iter().filter(|control| is_button(control) && control.enabled);
        let near = buttons.filter_map(|button| {
            let area = button.visible?;
            Area::around(area.centre(), area.w.max(least), area.h.max(least))
                .contains(at)
                .then_some((area.distance(at), button))
        });
        near.rev().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, button)| button)
    }

    /// Says whether a button has this key and could be pressed.
    pub(super) fn press_by(&mut self, key: char) -> bool {
        self.press_first(|button| button.key == Some(key))
    }

    /// Says whether the modal panel has a `back` button that could be pressed.
    pub(super) fn press_back(&mut self) -> bool {
        self.press_first(|button| button.is_back)
    }

    fn press_first(&mut self, wanted: impl Fn(&PanelButton) -> bool) -> bool {
        let story = self.game.story();
        let mut ids = story.panels.buttons.iter().filter(|button| wanted(button)).map(|button| &story[button.id]);
        let id = ids.find(|id| self.game.can_press(id)).map(str::to_owned);
        id.is_some_and(|id| self.play(Input::Press(id)))
    }
}

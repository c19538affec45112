//! What each key and each gamepad button does.

use wayfare_engine::Input;

use super::Shell;
use super::focus::Direction;
use crate::bindings::{Action, Key, PadButton, Stroke};
use crate::platform::ON_A_PHONE;
use crate::settings::Setting;
use crate::ui::{Command, Role, Screen};

impl Shell {
    pub(super) fn key(&mut self, key: Key) {
        if self.capture(Stroke::Key(key)) || self.typing() && self.key_in_field(key) {
            return;
        }
        let action = self.meaning(Stroke::Key(key));
        if let Key::Char(letter) = key
            && self.running()
            && !action.as_ref().is_some_and(Action::navigates)
            && (self.choose_by(letter) || self.game.modal_panel().is_some() && self.press_by(letter))
        {
            return;
        }
        match (action, key) {
            (Some(action), _) => self.take_action(action),
            (None, Key::Space) if self.in_scene() && !self.view.steering => self.perform(Command::Reveal),
            (None, Key::Space) => self.activate(),
            (None, Key::PageUp | Key::PageDown) => {
                let page = self.composed.scroller.map_or(100.0, |list| list.area.h * 0.85);
                self.wheel(if key == Key::PageUp { -page } else { page });
            }
            (None, Key::Char(digit)) => {
                if let Some(verb) = index_of(digit).and_then(|index| self.game.verbs().into_iter().nth(index)) {
                    self.take_action(Action::Verb(verb.id));
                }
            }
            (None, _) => {}
        }
    }

    pub(super) fn pad(&mut self, button: PadButton) {
        let action = self.meaning(Stroke::Pad(button));
        let is_taken = self.capture(Stroke::Pad(button)) || self.typing() && self.pad_in_field(action.as_ref());
        if let Some(action) = action.filter(|_| !is_taken) {
            self.take_action(action);
        }
        self.view.steering = true;
    }

    pub(super) fn hold_pad(&mut self, button: PadButton) {
        if self.repeats(Stroke::Pad(button)) {
            self.pad(button);
        }
    }

    fn meaning(&self, stroke: Stroke) -> Option<Action> {
        let in_menu = self.view.screen().is_some() || self.typing();
        self.view.settings.bindings(self.game.story(), stroke.device()).meaning(stroke, in_menu)
    }

    /// Whether a key or a button counts again while it is held. Most do not: Escape would toggle the menu, and Enter
    /// answer a question unseen.
    pub(crate) fn repeats(&self, stroke: Stroke) -> bool {
        let always = match stroke {
            Stroke::Key(Key::Backspace) => self.typing(),
            other => matches!(other, Stroke::Key(Key::PageUp | Key::PageDown)),
        };
        self.view.rebinding.waiting.is_none() && (always || self.meaning(stroke).is_some_and(|action| action.repeats()))
    }

    fn take_action(&mut self, action: Action) {
        if self.document_takes(&action) {
            return;
        }
        let screen = self.view.screen();
        match action {
            Action::Up => self.steer(|shell| shell.move_focus(Direction::Up)),
            Action::Down => self.steer(|shell| shell.move_focus(Direction::Down)),
            Action::Left => self.steer(|shell| shell.move_focus(Direction::Left)),
            Action::Right => self.steer(|shell| shell.move_focus(Direction::Right)),
            Action::Next => self.steer(|shell| shell.cycle_focus(true)),
            Action::Previous => self.steer(|shell| shell.cycle_focus(false)),
            Action::Confirm => self.activate(),
            Action::Cancel => self.cancel(),
            Action::Menu => self.escape(),
            Action::Fullscreen if ON_A_PHONE => {}
            Action::Fullscreen => self.step_setting(Setting::Fullscreen, true),
            Action::Journal if screen == Some(Screen::Journal) => self.close_screen(),
            Action::Hint if screen == Some(Screen::Hint) => self.tell_more(),
            Action::Map if matches!(screen, Some(Screen::Map(_))) => self.close_screen(),
            _ if !self.running() => {}
            Action::Save | Action::Load if !self.view.can_save => {}
            Action::Save => self.open(Screen::Save),
            Action::Load => self.open(Screen::Load),
            Action::Hint => self.open(Screen::Hint),
            Action::Journal => self.press_if_shown(|command| *command == Command::Open(Screen::Journal)),
            _ if !self.game.choices().is_empty() || self.typing() => {}
            Action::Coin => self.coin_on_focus(),
            Action::Reveal => self.press_if_shown(|command| *command == Command::Reveal),
            Action::Map => self.press_if_shown(|command| matches!(command, Command::Open(Screen::Map(_)))),
            Action::NextHero => self.press_if_shown(|command| matches!(command, Command::Switch(_))),
            Action::NextLine if self.game.at_rest() => {}
            Action::NextLine => _ = self.play(Input::NextLine),
            Action::Bag => self.jump_to_bag(),
            Action::Verb(id) if self.view.coin.is_some() => self.perform(Command::CoinVerb(id)),
            Action::Verb(id) => self.perform(Command::Verb(id)),
            Action::Shortcut(letter) => _ = self.press_by(letter),
        }
    }

    /// Whether the player is free to act in the room, with nothing open over it.
    fn in_scene(&self) -> bool {
        self.running() && self.game.at_rest() && self.composed.likely.is_none()
    }

    /// Shows the focus, starting from what the mouse was on. Says whether it was shown already.
    fn take_over(&mut self) -> bool {
        if std::mem::replace(&mut self.view.steering, true) {
            return true;
        }
        if !self.view.screen_reader {
            self.view.focus = self.view.hover.clone().filter(|_| self.in_scene());
        }
        self.compose();
        self.settle_focus();
        false
    }

    /// The first press only shows where the focus is.
    fn steer(&mut self, movement: impl FnOnce(&mut Self)) {
        if self.take_over() {
            movement(self);
        }
    }

    fn activate(&mut self) {
        if self.speaking() {
            let skipping = self.view.steering && self.focused().is_some_and(|control| control.command == Command::Skip);
            self.play(if skipping { Input::Skip } else { Input::NextLine });
        } else if (self.take_over() || self.view.screen().is_some())
            && let Some(control) = self.focused().filter(|c| c.enabled && !matches!(c.role, Role::Slider { .. }))
        {
            self.perform(control.command.clone());
        }
    }

    fn cancel(&mut self) {
        if !self.back() && self.running() {
            self.play(if self.game.at_rest() { Input::Cancel } else { Input::Skip });
        }
    }

    fn coin_on_focus(&mut self) {
        if self.view.coin.take().is_none() && self.in_scene() {
            self.take_over();
            if let Some((about, at)) = self.focused().map(|control| (control.command.clone(), control.area.centre())) {
                self.open_coin(about, at);
            }
        }
    }

    fn press_if_shown(&mut self, wanted: impl Fn(&Command) -> bool) {
        if let Some(control) = self.controls().iter().find(|control| control.enabled && wanted(&control.command)) {
            self.perform(control.command.clone());
        }
    }

    /// Takes the option that a digit stands for. Says whether this is a digit, and a choice waits.
    fn choose_by(&mut self, digit: char) -> bool {
        let Some(index) = index_of(digit).filter(|_| !self.game.choices().is_empty()) else { return false };
        self.press_if_shown(|command| *command == Command::Choose(index));
        true
    }

    /// Moves the focus to the bag, or from there back to the room.
    fn jump_to_bag(&mut self) {
        if !self.in_scene() {
            return;
        }
        self.take_over();
        let in_bag = matches!(self.view.focus, Some(Command::Item(_)));
        let wanted = |command: &Command| {
            if in_bag { matches!(command, Command::Target(_)) } else { matches!(command, Command::Item(_)) }
        };
        let first = self.reachable().map(|control| control.command.clone()).find(wanted);
        if let Some(command) = first {
            self.focus_on(Some(command));
        }
    }
}

/// 0 for the key 1.
fn index_of(digit: char) -> Option<usize> {
    (digit.to_digit(10)? as usize).checked_sub(1)
}

//! What each key and each gamepad button does.

use wayfare_engine::Input;

use super::focus::Direction;
use super::{Key, PadButton, Shell};
use crate::platform::ON_A_PHONE;
use crate::settings::Setting;
use crate::ui::{Command, Role, Screen};

impl Shell {
    pub(super) fn key(&mut self, key: Key) {
        if self.typing() && self.key_in_field(key) {
            return;
        }
        match key {
            Key::Up => self.steer(|shell| shell.move_focus(Direction::Up)),
            Key::Down => self.steer(|shell| shell.move_focus(Direction::Down)),
            Key::Left => self.steer(|shell| shell.move_focus(Direction::Left)),
            Key::Right => self.steer(|shell| shell.move_focus(Direction::Right)),
            Key::Tab | Key::ShiftTab => self.steer(|shell| shell.cycle_focus(key == Key::Tab)),
            Key::Space if self.in_scene() && !self.view.steering => self.perform(Command::Reveal),
            Key::Enter | Key::Space => self.activate(),
            Key::Escape => self.escape(),
            Key::Backspace => self.cancel(),
            Key::PageUp | Key::PageDown => {
                let page = self.composed.scroller.map_or(100.0, |list| list.area.h * 0.85);
                self.wheel(if key == Key::PageUp { -page } else { page });
            }
            Key::Function(11) if !ON_A_PHONE => self.step_setting(Setting::Fullscreen, true),
            Key::Function(5) if self.running() && self.view.can_save => self.open(Screen::Save),
            Key::Function(9) if self.running() && self.view.can_save => self.open(Screen::Load),
            Key::Char(letter) if self.running() => self.letter(letter),
            Key::Char('j') if self.view.screen() == Some(Screen::Journal) => self.close_screen(),
            Key::Char('m') if matches!(self.view.screen(), Some(Screen::Map(_))) => self.close_screen(),
            _ => {}
        }
    }

    pub(super) fn pad(&mut self, button: PadButton) {
        if self.typing() && self.pad_in_field(button) {
            return;
        }
        match button {
            PadButton::Up => self.key(Key::Up),
            PadButton::Down => self.key(Key::Down),
            PadButton::Left => self.key(Key::Left),
            PadButton::Right => self.key(Key::Right),
            PadButton::LeftShoulder => self.key(Key::ShiftTab),
            PadButton::RightShoulder => self.key(Key::Tab),
            PadButton::South => self.activate(),
            PadButton::East => self.cancel(),
            PadButton::West => self.coin_on_focus(),
            PadButton::North => self.press_if_shown(|command| *command == Command::Reveal),
            PadButton::Select => self.press_if_shown(|command| *command == Command::Open(Screen::Journal)),
            PadButton::Start => self.escape(),
        }
        self.view.steering = true;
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

    /// Handles a letter key. A verb's key wins over the player's own shortcuts.
    fn letter(&mut self, letter: char) {
        let number = letter.to_digit(10).and_then(|digit| (digit as usize).checked_sub(1));
        if !self.game.choices().is_empty() {
            return self.press_if_shown(|command| Some(command) == number.map(Command::Choose).as_ref());
        }
        let verbs = self.game.verbs();
        let keyed =
            verbs.iter().find(|verb| verb.key.as_ref().is_some_and(|key| key.to_lowercase() == letter.to_string()));
        if let Some(verb) = keyed.or_else(|| verbs.get(number?)) {
            let id = verb.id.clone();
            return self.perform(if self.view.coin.is_some() { Command::CoinVerb(id) } else { Command::Verb(id) });
        }
        match letter {
            '.' if !self.game.at_rest() => _ = self.play(Input::NextLine),
            'c' => self.coin_on_focus(),
            'h' => self.press_if_shown(|command| *command == Command::Reveal),
            'j' => self.press_if_shown(|command| *command == Command::Open(Screen::Journal)),
            'm' => self.press_if_shown(|command| matches!(command, Command::Open(Screen::Map(_)))),
            'x' => self.press_if_shown(|command| matches!(command, Command::Switch(_))),
            'i' if self.in_scene() => {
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
            _ => {}
        }
    }
}

//! Takes down the answer to a question, from a keyboard, an input method or the on-screen keys.

use unicode_segmentation::UnicodeSegmentation;
use wayfare_engine::Input;

use super::{Pointer, Shell, ShellEvent};
use crate::bindings::{Action, Key};
use crate::paint::Area;
use crate::platform::ON_A_PHONE;
use crate::ui::{Answer, Command, Role};

/// The zeros of ASCII, and of the Arabic, Persian, Devanagari and full-width digits.
const ZEROS: [char; 5] = ['0', '\u{660}', '\u{6f0}', '\u{966}', '\u{ff10}'];

/// The ASCII digit or minus that `letter` is typed for.
fn in_a_number(letter: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(u32::from(letter).checked_sub(zero.into())?, 10);
    matches!(letter, '-' | '\u{2212}' | '\u{ff0d}').then_some('-').or_else(|| ZEROS.into_iter().find_map(digit))
}

impl Shell {
    /// Whether keys go to the field of a question.
    pub(crate) fn typing(&self) -> bool {
        self.running() && self.game.question().is_some()
    }

    /// Where the caret is, while the system's input method or a phone's keyboard is wanted.
    #[doc(hidden)]
    pub fn text_cursor(&self) -> Option<Area> {
        let wanted = self.typing() && !(ON_A_PHONE && self.view.answer.keys_shown);
        self.controls().iter().filter(|_| wanted).find_map(|control| match control.role {
            Role::Field { caret, .. } => Some(caret),
            _ => None,
        })
    }

    /// Notes whether the player seems to have a keyboard at hand.
    pub(super) fn note_device(&mut self, event: &ShellEvent) {
        match event {
            ShellEvent::Pad(_) | ShellEvent::Pointer(Pointer::Finger(_), ..) => self.view.keyless = true,
            ShellEvent::Key(_) | ShellEvent::Text(_) | ShellEvent::Pointer(Pointer::Mouse, ..) => {
                self.view.keyless = false;
            }
            _ => {}
        }
    }

    /// Gives a new question an empty field.
    pub(super) fn follow_question(&mut self) {
        let Some(question) = self.game.question() else { return self.view.answer = Answer::default() };
        if !self.view.answer.is_open {
            let phone_has_better = ON_A_PHONE && !question.number && !self.view.steering;
            let keys_shown = self.view.keyless && !phone_has_better;
            self.view.answer = Answer { is_open: true, keys_shown, ..Answer::default() };
            self.view.focus = None;
        }
    }

    /// Text from a keyboard or an input method. After it, Enter gives the answer wherever the focus was.
    pub(super) fn receive_text(&mut self, text: &str) {
        if self.typing() {
            self.view.answer.composing.clear();
            (self.view.steering, self.view.focus) = (false, Some(Command::Field));
            self.insert(text);
        }
    }

    pub(super) fn receive_composing(&mut self, text: String) {
        if self.typing() || text.is_empty() {
            self.view.answer.composing = text;
        }
    }

    /// Adds as much of `text` as the answer may hold.
    pub(super) fn insert(&mut self, text: &str) {
        let Some(question) = self.game.question() else { return };
        let allowed = |letter: char| if question.number { in_a_number(letter) } else { Some(letter) };
        let text: String = text.chars().filter(|letter| !letter.is_control()).filter_map(allowed).collect();
        let Answer { typed, refused, .. } = &mut self.view.answer;
        for grapheme in text.graphemes(true) {
            if typed.chars().count() + grapheme.chars().count() > question.max_length {
                break;
            }
            // The game would drop a space at the start.
            if !(typed.is_empty() && grapheme.trim().is_empty()) {
                typed.push_str(grapheme);
                *refused = false;
            }
        }
    }

    pub(super) fn erase(&mut self) {
        let Answer { typed, refused, .. } = &mut self.view.answer;
        typed.truncate(typed.grapheme_indices(true).next_back().map_or(0, |(at, _)| at));
        *refused = false;
    }

    pub(super) fn submit(&mut self) {
        if self.play(Input::Type(self.view.answer.typed.clone())) {
            // Another question may follow at once.
            (self.view.answer, self.view.focus) = (Answer::default(), None);
        } else {
            self.view.answer.refused = true;
        }
    }

    /// Turns to the other set of keys. The focus stays where it is on the screen.
    pub(super) fn shift(&mut self) {
        let at = self.focused().map(|control| control.area.centre());
        self.view.answer.shifted ^= true;
        self.compose();
        if let Some(at) = at {
            let nearest = self.reachable().min_by(|a, b| a.area.distance(at).total_cmp(&b.area.distance(at)));
            self.view.focus = nearest.map(|control| control.command.clone());
        }
    }

    /// A tap on the field brings back a phone's keyboard.
    pub(super) fn touch_field(&mut self) {
        self.view.answer.taps += 1;
        self.view.answer.keys_shown &= !ON_A_PHONE;
    }

    /// Says whether the field takes the key. It takes every letter, so that none is a shortcut.
    pub(super) fn key_in_field(&mut self, key: Key) -> bool {
        let on_a_button = self.view.steering && self.focused().is_some_and(|it| it.command != Command::Field);
        match key {
            Key::Backspace => self.erase(),
            Key::Enter if !on_a_button => self.submit(),
            Key::Space | Key::Char(_) => {}
            _ => return false,
        }
        true
    }

    /// Says whether the field takes a gamepad's button. The first press brings the on-screen keys, and types nothing.
    pub(super) fn pad_in_field(&mut self, action: Option<&Action>) -> bool {
        match action {
            Some(Action::Menu | Action::Journal) => return false,
            _ if !self.view.answer.keys_shown => (self.view.answer.keys_shown, self.view.focus) = (true, None),
            Some(Action::Cancel) => self.erase(),
            Some(Action::Coin) => self.shift(),
            Some(Action::Reveal) => self.insert(" "),
            _ => return false,
        }
        self.view.steering = true;
        true
    }
}

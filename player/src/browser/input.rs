//! Turns the browser's input events into the shell's.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::Player;
use crate::bindings::{Stroke, is_latin};
use crate::platform::Instant;
use crate::{Device, Key, PadButton, Phase, Pointer, ShellEvent};

/// The buttons of a gamepad with the standard mapping, by their index; then the four tilts of its left stick.
const PAD: [PadButton; 20] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        Up,
        Down,
        Left,
        Right,
        StickUp,
        StickDown,
        StickLeft,
        StickRight,
    ]
};

#[wasm_bindgen]
impl Player {
    /// `kind` is the event's type, and `finger` is absent for the mouse. The event has waited for `age` milliseconds,
    /// which must not count, or a slow frame would turn a click into a hold.
    pub fn point(&mut self, kind: &str, finger: Option<u32>, x: f32, y: f32, age: u32) {
        let phase = match kind {
            "pointermove" => Phase::Move,
            "pointerdown" if self.can_draw() => Phase::Down,
            "pointerup" if self.can_draw() => Phase::Up,
            _ => Phase::Gone,
        };
        let pointer = finger.map_or(Pointer::Mouse, |finger| Pointer::Finger(finger.into()));
        let happened = Instant::now().checked_sub(Duration::from_millis(age.into())).unwrap_or(self.told);
        self.send_as_of(happened, ShellEvent::Pointer(pointer, phase, [x, y]));
    }

    #[wasm_bindgen(js_name = rightClick)]
    pub fn right_click(&mut self, x: f32, y: f32) {
        self.press(ShellEvent::RightClick([x, y]));
    }

    pub fn scroll(&mut self, by: f32) {
        self.press(ShellEvent::Scroll(by));
    }

    /// Takes a key that has no Control or Command with it, by the fields of its event. Says whether the key is the
    /// game's, so that the browser should do nothing with it.
    pub fn key(&mut self, name: &str, code: &str, shift: bool, alt: bool, repeat: bool) -> bool {
        if self.shell.typing() && name.chars().count() == 1 {
            self.press(ShellEvent::Text(name.into()));
            return true;
        }
        let Some(mut key) = key_of(name, code, shift, alt) else { return false };
        let view = self.shell.view();
        let bindings = view.settings.bindings(self.shell.game().story(), Device::Keyboard);
        let is_free = bindings.meaning(Stroke::Key(key), false).is_none();
        match key {
            // The browser keeps the function keys that the game has no use for.
            Key::Function(_) if is_free && view.rebinding.waiting.is_none() => return false,
            // A layout without Latin letters reaches the shortcuts by their places, unless its own letter has a use.
            Key::Char(letter) if is_free && !is_latin(letter) => key = Key::Char(us_letter(code).unwrap_or(letter)),
            _ => {}
        }
        if !repeat || self.shell.repeats(Stroke::Key(key)) {
            self.press(ShellEvent::Key(key));
        }
        true
    }

    /// `button` is an index into [`PAD`].
    pub fn pad(&mut self, button: usize, is_held: bool) {
        if let Some(&button) = PAD.get(button) {
            self.press(if is_held { ShellEvent::PadHeld(button) } else { ShellEvent::Pad(button) });
        }
    }
}

impl Player {
    fn press(&mut self, event: ShellEvent) {
        if self.can_draw() {
            self.send(event);
        }
    }
}

/// What a US keyboard has at this place, among the keys that shortcuts use.
fn us_letter(code: &str) -> Option<char> {
    if code == "Period" { Some('.') } else { code.strip_prefix("Key")?.to_lowercase().parse().ok() }
}

fn key_of(name: &str, code: &str, shift: bool, alt: bool) -> Option<Key> {
    Some(match name {
        "Enter" if alt => Key::AltEnter,
        _ if alt => return None,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Tab" if shift => Key::ShiftTab,
        "Tab" => Key::Tab,
        "Enter" => Key::Enter,
        " " => Key::Space,
        "Escape" => Key::Escape,
        "Backspace" => Key::Backspace,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Home" => Key::Home,
        "End" => Key::End,
        "Insert" => Key::Insert,
        "Delete" => Key::Delete,
        _ if name.chars().count() > 1 => Key::Function(name.strip_prefix('F')?.parse().ok()?),
        _ => {
            // The row of digits counts as digits in layouts that need Shift for them.
            let digit = code.strip_prefix("Digit").filter(|&digit| digit != "0");
            Key::Char(digit.unwrap_or(name).to_lowercase().chars().next()?)
        }
    })
}

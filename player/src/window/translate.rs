//! Turns winit's input events into the shell's.

use winit::event::{ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::bindings::{Stroke, is_latin};
use crate::platform::ON_A_PHONE;
use crate::{Device, Key, Phase, Pointer, Shell, ShellEvent};

/// One notch of a wheel, in density-independent pixels.
const NOTCH: f32 = 56.0;

#[derive(Default)]
pub(super) struct Translator {
    mouse: [f32; 2],
    modifiers: ModifiersState,
}

impl Translator {
    /// While the shell waits for a typed answer, a key that has a text gives that.
    pub fn event(&mut self, event: &WindowEvent, shell: &Shell) -> Option<ShellEvent> {
        let density = shell.view().density;
        Some(match event {
            WindowEvent::CloseRequested => ShellEvent::Close,
            WindowEvent::Focused(focused) => ShellEvent::Focus(*focused),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = (*position).into();
                ShellEvent::Pointer(Pointer::Mouse, Phase::Move, self.mouse)
            }
            WindowEvent::CursorLeft { .. } => ShellEvent::Pointer(Pointer::Mouse, Phase::Gone, self.mouse),
            WindowEvent::MouseInput { button, state, .. } => match (button, state) {
                (MouseButton::Left, ElementState::Pressed) => {
                    ShellEvent::Pointer(Pointer::Mouse, Phase::Down, self.mouse)
                }
                (MouseButton::Left, ElementState::Released) => {
                    ShellEvent::Pointer(Pointer::Mouse, Phase::Up, self.mouse)
                }
                (MouseButton::Right, ElementState::Pressed) => ShellEvent::RightClick(self.mouse),
                _ => return None,
            },
            WindowEvent::MouseWheel { delta, .. } => ShellEvent::Scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => -lines * NOTCH * density,
                MouseScrollDelta::PixelDelta(pixels) => -pixels.y as f32,
            }),
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Move,
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Cancelled => Phase::Gone,
                };
                ShellEvent::Pointer(Pointer::Finger(touch.id), phase, touch.location.into())
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                self.key(event, shell)?
            }
            WindowEvent::Ime(Ime::Commit(text)) => ShellEvent::Text(text.clone()),
            WindowEvent::Ime(Ime::Preedit(text, _)) => ShellEvent::Composing(text.clone()),
            WindowEvent::Ime(Ime::Disabled) => ShellEvent::Composing(String::new()),
            _ => return None,
        })
    }

    fn key(&self, event: &KeyEvent, shell: &Shell) -> Option<ShellEvent> {
        use KeyCode::*;
        use NamedKey::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
        let control = self.modifiers.control_key() || self.modifiers.super_key();
        // Android gives a key no text.
        let text = event.text.as_deref().or_else(|| event.logical_key.to_text().filter(|_| ON_A_PHONE));
        if let Some(text) = text.filter(|text| shell.typing() && !control && !text.contains(char::is_control)) {
            return Some(ShellEvent::Text(text.into()));
        }
        // The row of digits counts as digits in layouts that need Shift for them.
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        let digit = ('1'..='9').zip(digits).find(|&(_, code)| event.physical_key == PhysicalKey::Code(code));
        let key = match &event.logical_key {
            keyboard::Key::Named(named) => match named {
                NamedKey::BrowserBack | NamedKey::GoBack => return (!event.repeat).then_some(ShellEvent::Back),
                NamedKey::ArrowUp => Key::Up,
                NamedKey::ArrowDown => Key::Down,
                NamedKey::ArrowLeft => Key::Left,
                NamedKey::ArrowRight => Key::Right,
                NamedKey::Tab if self.modifiers.alt_key() => return None,
                NamedKey::Tab if self.modifiers.shift_key() => Key::ShiftTab,
                NamedKey::Tab => Key::Tab,
                NamedKey::Enter if self.modifiers.alt_key() => Key::AltEnter,
                NamedKey::Enter => Key::Enter,
                NamedKey::Space => Key::Space,
                NamedKey::Escape => Key::Escape,
                NamedKey::Backspace => Key::Backspace,
                NamedKey::PageUp => Key::PageUp,
                NamedKey::PageDown => Key::PageDown,
                NamedKey::Home => Key::Home,
                NamedKey::End => Key::End,
                NamedKey::Insert => Key::Insert,
                NamedKey::Delete => Key::Delete,
                other => Key::Function(
                    (1..).zip([F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]).find(|f| f.1 == *other)?.0,
                ),
            },
            keyboard::Key::Character(text) => {
                let letter = digit.map(|(digit, _)| digit).or_else(|| text.to_lowercase().chars().next())?;
                let key = if control { Key::Control } else { Key::Char };
                let is_bound = || {
                    let bindings = shell.settings().bindings(shell.game().story(), Device::Keyboard);
                    bindings.meaning(Stroke::Key(key(letter)), false).is_some()
                };
                // A layout without Latin letters reaches the shortcuts by their places, unless its own letter has a use.
                let latin = us_letter(event.physical_key).filter(|_| !is_latin(letter) && !is_bound());
                key(latin.unwrap_or(letter))
            }
            _ => return None,
        };
        (!event.repeat || shell.repeats(Stroke::Key(key))).then_some(ShellEvent::Key(key))
    }
}

/// What a US keyboard has at this place, among the keys that shortcuts use.
fn us_letter(place: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    let keys = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
        KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Period,
    ];
    ('a'..='z').chain(['.']).zip(keys).find(|&(_, code)| place == PhysicalKey::Code(code)).map(|(letter, _)| letter)
}

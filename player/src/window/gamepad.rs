//! Reads gamepads on a thread that sleeps until one is touched.

use std::time::{Duration, Instant};

use gilrs::{Axis, Button, EventType, GilrsBuilder};

use super::Remote;
use crate::{PadButton, ShellEvent};

const FIRST_REPEAT: Duration = Duration::from_millis(380);
const REPEAT: Duration = Duration::from_millis(130);
/// A stick presses a direction when tilted past the first value, and releases it under the second.
const TILT: [f32; 2] = [0.6, 0.35];

pub(super) fn listen(remote: Remote) {
    // Without the thread, or without gamepad support in the system, the game is played by other means.
    let _ = std::thread::Builder::new().name("gamepad".into()).spawn(move || {
        // Force feedback would keep a thread ticking.
        let Ok(mut gamepads) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
        let mut held = Held::default();
        loop {
            let wait = held.0.map(|(_, due)| due.saturating_duration_since(Instant::now()));
            let event = match gamepads.next_event_blocking(wait).map(|event| event.event) {
                Some(EventType::ButtonPressed(button, _)) => {
                    held.button(button, true, Instant::now()).map(ShellEvent::Pad)
                }
                Some(EventType::ButtonReleased(button, _)) => held.button(button, false, Instant::now()).and(None),
                Some(EventType::AxisChanged(axis, tilt, _)) => {
                    held.stick(axis, tilt, Instant::now()).map(ShellEvent::Pad)
                }
                Some(EventType::Disconnected) => std::mem::take(&mut held).0.and(None),
                _ => held.repeat(Instant::now()).map(ShellEvent::PadHeld),
            };
            if event.is_some_and(|event| !remote.send(event)) {
                return;
            }
        }
    });
}

/// The button that was last pressed, while it is held, and when it next repeats.
#[derive(Default)]
struct Held(Option<(PadButton, Instant)>);

impl Held {
    fn button(&mut self, button: Button, down: bool, now: Instant) -> Option<PadButton> {
        let ours = match button {
            Button::DPadUp => PadButton::Up,
            Button::DPadDown => PadButton::Down,
            Button::DPadLeft => PadButton::Left,
            Button::DPadRight => PadButton::Right,
            Button::South => PadButton::South,
            Button::East => PadButton::East,
            Button::West => PadButton::West,
            Button::North => PadButton::North,
            Button::LeftTrigger => PadButton::LeftShoulder,
            Button::RightTrigger => PadButton::RightShoulder,
            Button::LeftTrigger2 => PadButton::LeftTrigger,
            Button::RightTrigger2 => PadButton::RightTrigger,
            Button::LeftThumb => PadButton::LeftThumb,
            Button::RightThumb => PadButton::RightThumb,
            Button::Start => PadButton::Start,
            Button::Select => PadButton::Select,
            _ => return None,
        };
        if down {
            self.0 = Some((ours, now + FIRST_REPEAT));
        } else {
            self.0.take_if(|(held, _)| *held == ours);
        }
        down.then_some(ours)
    }

    fn stick(&mut self, axis: Axis, tilt: f32, now: Instant) -> Option<PadButton> {
        let ways = match axis {
            Axis::LeftStickX => [PadButton::StickLeft, PadButton::StickRight],
            Axis::LeftStickY => [PadButton::StickDown, PadButton::StickUp],
            _ => return None,
        };
        let way = ways[usize::from(tilt > 0.0)];
        self.0.take_if(|(held, _)| ways.contains(held) && (*held != way || tilt.abs() < TILT[1]));
        (self.0.is_none() && tilt.abs() > TILT[0]).then(|| self.0.insert((way, now + FIRST_REPEAT)).0)
    }

    fn repeat(&mut self, now: Instant) -> Option<PadButton> {
        let (button, due) = self.0.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + REPEAT;
        Some(*button)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilted_stick_presses_once_then_repeats_until_it_is_let_go() {
        let (mut held, start) = (Held::default(), Instant::now());
        assert_eq!(held.stick(Axis::LeftStickX, 0.3, start), None);
        assert_eq!(held.stick(Axis::LeftStickX, 0.7, start), Some(PadButton::StickRight));
        assert_eq!(held.stick(Axis::LeftStickX, 0.5, start), None);
        assert_eq!(held.stick(Axis::LeftStickX, 0.9, start), None);
        assert_eq!(held.repeat(start + REPEAT), None);
        assert_eq!(held.repeat(start + FIRST_REPEAT), Some(PadButton::StickRight));
        assert_eq!(held.stick(Axis::LeftStickX, 0.1, start), None);
        assert!(held.0.is_none(), "with nothing held, the thread waits without a timeout");
    }

    #[test]
    fn the_button_that_was_pressed_last_repeats_until_it_is_let_go() {
        let (mut held, start) = (Held::default(), Instant::now());
        assert_eq!(held.button(Button::South, true, start), Some(PadButton::South));
        assert_eq!(held.button(Button::DPadUp, true, start), Some(PadButton::Up));
        assert_eq!(held.repeat(start + FIRST_REPEAT), Some(PadButton::Up));
        assert_eq!(held.button(Button::DPadUp, false, start), None);
        assert!(held.0.is_none());
    }
}

//! Everything that can happen to the player from outside. A window, a phone's shell and a test all send these.

use crate::bindings::{Key, PadButton};
use crate::ui::Insets;

/// Something that the person playing, or the system, did. Positions and sizes are in pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShellEvent {
    /// The surface has a new size.
    Resized {
        /// Its width and height.
        size: [u32; 2],
        /// Pixels to a density-independent pixel.
        density: f32,
    },
    /// The edges that are hidden have changed.
    Insets(Insets),
    /// A finger, or the mouse and its main button.
    Pointer(Pointer, Phase, [f32; 2]),
    /// The mouse's other button.
    RightClick([f32; 2]),
    /// The wheel, by this much towards the end of a list.
    Scroll(f32),
    /// A key went down, or repeats.
    Key(Key),
    /// Characters for the answer to a question, from a key or an input method.
    Text(String),
    /// What an input method is composing; empty when it is done.
    Composing(String),
    /// A gamepad's button went down, or its stick was tilted.
    Pad(PadButton),
    /// It is still held, and would repeat now.
    PadHeld(PadButton),
    /// A phone's Back.
    Back,
    /// The window has, or has lost, the keyboard. Losing it saves the game.
    Focus(bool),
    /// The app goes to sleep and may be killed. When this has been handled, the game is on the disk.
    Suspend,
    /// The app wakes.
    Resume,
    /// Whether something of the system's, such as a phone's notifications, lies over the game. Time stands still under it.
    Covered(bool),
    /// What was drawn is gone, and must be drawn again.
    SurfaceLost,
    /// The system wants memory back.
    LowMemory,
    /// Whether the system lets the game be heard.
    AudioFocus(bool),
    /// The sound device is gone or has changed.
    SoundLost,
    /// The window is being closed.
    Close,
}

/// What points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The mouse.
    Mouse,
    /// The finger with this number.
    Finger(u64),
}

/// What a [`Pointer`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Presses.
    Down,
    /// Moves, pressed or not.
    Move,
    /// Lets go.
    Up,
    /// Leaves the window, or is taken over by the system.
    Gone,
}

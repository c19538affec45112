//! Everything that can happen to the player from outside. A window, a phone's shell and a test all send these.

use crate::Insets;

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
    /// A gamepad's button went down; its stick counts as the four directions.
    Pad(PadButton),
    /// A phone's Back.
    Back,
    /// The window has, or has lost, the keyboard. Losing it saves the game.
    Focus(bool),
    /// The app goes to sleep and may be killed. When this has been handled, the game is on the disk.
    Suspend,
    /// The app wakes.
    Resume,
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

/// A key, by what it means in the player's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Tab,
    ShiftTab,
    Enter,
    Space,
    Escape,
    Backspace,
    PageUp,
    PageDown,
    /// In lower case.
    Char(char),
    /// With Control or Command held.
    Control(char),
    /// F1 is 1.
    Function(u8),
}

/// A gamepad's button, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    Start,
    Select,
}

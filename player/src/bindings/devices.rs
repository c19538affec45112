//! The keys of a keyboard and the buttons of a gamepad, and their names.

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
    AltEnter,
    Space,
    Escape,
    Backspace,
    PageUp,
    PageDown,
    Home,
    End,
    Insert,
    Delete,
    /// In lower case.
    Char(char),
    /// With Control or Command held.
    Control(char),
    /// F1 is 1.
    Function(u8),
}

/// A gamepad's button, by its place; or a tilt of its left stick.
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
    LeftTrigger,
    RightTrigger,
    LeftThumb,
    RightThumb,
    Start,
    Select,
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
}

/// What has keys or buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Device {
    Keyboard,
    Gamepad,
}

/// A key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Key(Key),
    Pad(PadButton),
}

/// Whether it is in one of Unicode's Latin blocks, which hold the common punctuation too.
pub(crate) fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}')
}

const KEYS: &[(Key, &str)] = &[
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Tab, "Tab"),
    (Key::ShiftTab, "Shift+Tab"),
    (Key::Enter, "Enter"),
    (Key::AltEnter, "Alt+Enter"),
    (Key::Space, "Space"),
    (Key::Escape, "Esc"),
    (Key::Backspace, "Backspace"),
    (Key::PageUp, "Page Up"),
    (Key::PageDown, "Page Down"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::Insert, "Insert"),
    (Key::Delete, "Delete"),
];

const BUTTONS: &[(PadButton, &str)] = &[
    (PadButton::Up, "Up"),
    (PadButton::Down, "Down"),
    (PadButton::Left, "Left"),
    (PadButton::Right, "Right"),
    (PadButton::South, "A"),
    (PadButton::East, "B"),
    (PadButton::West, "X"),
    (PadButton::North, "Y"),
    (PadButton::LeftShoulder, "LB"),
    (PadButton::RightShoulder, "RB"),
    (PadButton::LeftTrigger, "LT"),
    (PadButton::RightTrigger, "RT"),
    (PadButton::LeftThumb, "L3"),
    (PadButton::RightThumb, "R3"),
    (PadButton::Start, "Start"),
    (PadButton::Select, "Select"),
];

impl Stroke {
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Pad(_) => Device::Gamepad,
        }
    }

    /// As `settings.json` has it. The stick has none.
    pub fn name(self) -> String {
        match self {
            Self::Key(Key::Char(letter)) => letter.into(),
            Self::Key(Key::Control(letter)) => format!("Ctrl+{letter}"),
            Self::Key(Key::Function(number)) => format!("F{number}"),
            Self::Key(key) => KEYS.iter().find(|known| known.0 == key).map_or("", |known| known.1).into(),
            Self::Pad(button) => BUTTONS.iter().find(|known| known.0 == button).map_or("", |known| known.1).into(),
        }
    }

    pub fn named(device: Device, name: &str) -> Option<Self> {
        if device == Device::Gamepad {
            return BUTTONS.iter().find(|known| known.1 == name).map(|known| Self::Pad(known.0));
        }
        let letter = |text: &str| text.to_lowercase().parse::<char>().ok();
        let function = || name.strip_prefix('F')?.parse().ok().filter(|number| (1..=12).contains(number));
        (KEYS.iter().find(|known| known.1 == name).map(|known| known.0))
            .or_else(|| letter(name).map(Key::Char))
            .or_else(|| letter(name.strip_prefix("Ctrl+")?).map(Key::Control))
            .or_else(|| function().map(Key::Function))
            .map(Self::Key)
    }

    /// Whether it keeps its meaning, whatever the player binds. The digits pick choices and verbs.
    pub fn is_fixed(self) -> bool {
        use PadButton::{Start, StickDown, StickLeft, StickRight, StickUp};
        matches!(
            self,
            Self::Key(Key::Escape | Key::AltEnter | Key::PageUp | Key::PageDown | Key::Char('1'..='9'))
                | Self::Pad(Start | StickUp | StickDown | StickLeft | StickRight)
        )
    }
}

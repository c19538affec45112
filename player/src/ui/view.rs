//! All that the interface shows beyond the game's own state. The shell changes it; the interface only reads it.

use std::collections::VecDeque;

use wayfare_engine::Point;

use super::overlay::Drawer;
use super::{Command, Screen};
use crate::bindings::{Action, Device, Rebound, Stroke};
use crate::paint::Icon;
use crate::settings::Settings;
use crate::storage::Listed;

/// How long the ring at a tap spreads, in milliseconds.
pub(crate) const RIPPLE: u64 = 320;

/// What a notch, rounded corners or the system's bars take from each side, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Insets {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Coin {
    pub at: [f32; 2],
    /// A `Target` or an `Item`.
    pub about: Command,
    pub name: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Toast {
    pub text: String,
    pub icon: Option<Icon>,
    pub until: u64,
}

impl Toast {
    /// An achievement is announced only once, and may be won just as the game ends.
    pub fn is_urgent(&self) -> bool {
        self.is_warning() || self.icon == Some(Icon::Star)
    }

    pub fn is_warning(&self) -> bool {
        self.icon == Some(Icon::Warning)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Said {
    pub name: String,
    pub text: String,
    pub color: [u8; 3],
}

/// The answer that is being typed.
#[derive(Default)]
pub(crate) struct Answer {
    /// Whether a question waits for it.
    pub is_open: bool,
    pub typed: String,
    /// What an input method has not yet committed.
    pub composing: String,
    /// The game would not take it.
    pub refused: bool,
    pub keys_shown: bool,
    pub shifted: bool,
    /// How often the field has been tapped.
    pub taps: u32,
}

#[derive(Default)]
pub(crate) struct ShownHint {
    /// Otherwise the lines are those of the hint before.
    pub is_ready: bool,
    pub lines: Vec<String>,
    /// How many of them the player has asked for.
    pub told: usize,
}

/// The state of the settings' page of keys and buttons.
#[derive(Default)]
pub(crate) struct Rebinding {
    /// What the next key or button will be given to.
    pub waiting: Option<(Device, Action)>,
    /// The last one that was pressed for that, and what came of it.
    pub outcome: Option<(Stroke, Rebound)>,
}

#[derive(Default)]
pub(crate) struct View {
    pub size: [u32; 2],
    /// Pixels to a density-independent pixel.
    pub density: f32,
    pub insets: Insets,
    pub settings: Settings,
    /// Milliseconds since the start, not counting time asleep.
    pub clock: u64,
    /// The last is on top.
    pub screens: Vec<Screen>,
    /// A game is under way behind the screens.
    pub playing: bool,
    /// Nothing is shown before or after it, so it leaves out a room's transition.
    pub is_lone_picture: bool,
    pub can_continue: bool,
    pub can_save: bool,
    pub slots: Vec<Listed>,
    pub rebinding: Rebinding,

    /// Keys or a gamepad were used last, so the focus shows.
    pub steering: bool,
    /// A finger or a gamepad was used last, so a question opens with its on-screen keys.
    pub keyless: bool,
    pub screen_reader: bool,
    pub focus: Option<Command>,
    /// Where the mouse is, unless a finger was used last.
    pub mouse: Option<[f32; 2]>,
    pub hover: Option<Command>,
    pub pressed: Option<Command>,
    /// How far the list on the screen is scrolled, in pixels.
    pub scroll: f32,

    /// The travel screen stands on the side that the hero was not on when it opened.
    pub travel_at_left: bool,
    pub bag_page: usize,
    pub drawer: Drawer,
    /// An item that has just been gained, and until when it stands out.
    pub gained: Option<(String, u64)>,
    pub coin: Option<Coin>,
    pub answer: Answer,
    pub hint: ShownHint,
    pub revealing: bool,
    /// Where in the room the last tap was, and when.
    pub ripple: Option<(Point, u64)>,
    /// When each line began whose rest the player last asked for.
    pub hurried: Vec<u64>,
    pub toasts: Vec<Toast>,
    pub history: VecDeque<Said>,
}

impl View {
    pub fn screen(&self) -> Option<Screen> {
        self.screens.last().copied()
    }

    /// Behind a screen only the urgent ones show; the others wait.
    pub fn shown_toasts(&self) -> impl Iterator<Item = &Toast> {
        self.toasts.iter().filter(|toast| self.screens.is_empty() || toast.is_urgent())
    }

    /// What the sentence line speaks of.
    pub fn attention(&self) -> Option<&Command> {
        if self.steering { self.focus.as_ref() } else { self.hover.as_ref() }
    }
}

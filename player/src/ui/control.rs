//! The things on the screen that can be pressed, and what pressing them asks for.

use crate::bindings::{Action, Device};
use crate::paint::{Area, Mirror};
use crate::settings::Setting;

/// A page of the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tab {
    General,
    Text,
    Sound,
    Controls,
}

/// What can be open over the scene. The story stands still behind any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Screen {
    Title,
    Pause,
    Save,
    Load,
    Settings(Tab),
    History,
    Journal,
    Hint,
    Achievements,
    Credits,
    /// Showing the region with this index.
    Map(usize),
    ConfirmNewGame,
    ConfirmOverwrite(u32),
    Ending,
}

/// What a control does. No two controls on the screen have the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Command {
    Verb(String),
    Item(String),
    Target(String),
    /// A verb of the open coin.
    CoinVerb(String),
    Choose(usize),
    /// The field of a question.
    Field,
    /// An on-screen key.
    Letter(char),
    Erase,
    Shift,
    /// Shows or hides the on-screen keys.
    Keys,
    /// Gives the answer that is typed.
    Submit,
    Switch(String),
    Go(String),
    Travel(String),
    /// Turns the bag to its next page, or back.
    TurnBag {
        forward: bool,
    },
    /// Turns a document to its next page, or back.
    Page {
        forward: bool,
    },
    /// Slides the bag in or out.
    Bag,
    Reveal,
    Skip,
    Open(Screen),
    /// Takes the place of the screen on top: another tab, another region.
    TurnTo(Screen),
    /// Closes what is on top.
    Back,
    /// Like `Back`, for a screen that has a button for it as well as a cross.
    Resume,
    /// Shows the hint's next line.
    TellMore,
    Continue,
    /// After a loss, goes back to before it.
    TryAgain,
    NewGame,
    ToTitle,
    Quit,
    Save(u32),
    /// A manual slot, or the autosave.
    Load(Option<u32>),
    /// In a browser, hands the game as it is to the player as a file.
    DownloadSave,
    /// In a browser, asks for such a file.
    OpenSave,
    Change(Setting),
    /// Waits for the key or button that the action is to have.
    Rebind(Device, Action),
    ResetBindings,
    /// A button of one of the game's own panels.
    Press(String),
    /// An entry of a list that is only there to be read.
    Read(usize),
    /// A panel, which only keeps taps from what lies under it.
    Panel,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role {
    Button,
    /// A button that stays down.
    Toggle(bool),
    Switch(bool),
    Tab(bool),
    Slider {
        track: Area,
        percent: f32,
    },
    /// Steps through a few values, of which this is the present one.
    Stepper {
        value: String,
        back: Area,
    },
    /// Holds what is typed.
    Field {
        value: String,
        caret: Area,
    },
    Text,
    Panel,
}

/// Something on the screen that can be pressed, or read by a screen reader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Control {
    /// What it does.
    pub command: Command,
    /// What a screen reader calls it.
    pub label: String,
    /// Where it is; in a list, this may be scrolled out of sight.
    pub area: Area,
    /// The part of it that is in sight.
    pub visible: Option<Area>,
    /// Whether it answers now.
    pub enabled: bool,
    pub(crate) role: Role,
    /// Whether it moves with the list.
    pub(crate) scrolls: bool,
}

impl Control {
    pub(crate) fn mirrored(mut self, mirror: Mirror) -> Self {
        if let Role::Slider { track: part, .. } | Role::Stepper { back: part, .. } | Role::Field { caret: part, .. } =
            &mut self.role
        {
            *part = mirror.area(*part);
        }
        Self { area: mirror.area(self.area), visible: self.visible.map(|area| mirror.area(area)), ..self }
    }
}

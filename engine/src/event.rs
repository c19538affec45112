//! What a game tells its host as it happens.

use serde::{Deserialize, Serialize};

use wayfare_format::{Field, Point, SoundId};

/// Something that happened. Ids are the author's; texts are as shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    /// This rule answered an action.
    Rule { id: String },
    /// A button of a panel was pressed. The id is `panel.button`.
    Press { id: String },
    /// A line began. `who` is a character's id, or that of an object that is no character.
    Say { who: String, name: String, text: String, color: [u8; 3], voice: Option<SoundId> },
    /// A passing notice.
    Toast { text: String },
    /// A walk began; `path` has every point from start to goal.
    Walk { who: String, path: Vec<Point> },
    /// A sound effect is to be played.
    Sfx { id: String, sound: SoundId, caption: Option<String> },
    /// The music changed, or with no id stopped.
    Music { id: Option<String> },
    /// This room is now on screen.
    Room { id: String },
    /// A `custom` command ran.
    Custom { id: String, args: serde_json::Value },
    /// The game ended.
    End,
    /// The story went back to its last savepoint, or else to its start. Anything may have changed, as after a load.
    Retry,
    /// This note was added to the notebook.
    Note { id: String },
    /// This achievement was won for the first time.
    Achievement { id: String, title: String },
    /// The story asks for the map.
    OpenMap,
    /// Something happened in travel.
    Travel(TravelEvent),
    /// A foreground sequence is over, or the hero changed: a good moment to save.
    Rested,
    /// Content that would never return was stopped, or a part of the bundle could not be read. Play goes on.
    Fault { message: String },
}

/// The `travel.*` events. `from`, `to` and `destination` are ids of destinations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TravelEvent {
    Departed {
        from: Option<String>,
        to: String,
        seconds: f64,
    },
    /// `first` is true on a world's first visit.
    Arrived {
        from: Option<String>,
        to: String,
        first: bool,
    },
    /// `to` is empty when it was the screen that stayed shut.
    Failed {
        to: String,
        reason: String,
    },
    Unlocked {
        destination: String,
    },
    Opened {
        shuttle: Option<String>,
    },
    Closed,
}

impl TravelEvent {
    /// The name that listeners know it by, such as `travel.arrived`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Departed { .. } => "travel.departed",
            Self::Arrived { .. } => "travel.arrived",
            Self::Failed { .. } => "travel.failed",
            Self::Unlocked { .. } => "travel.unlocked",
            Self::Opened { .. } => "travel.opened",
            Self::Closed => "travel.closed",
        }
    }

    /// Its fields, as a listener's `match` sees them.
    #[doc(hidden)]
    pub fn fields(&self) -> Vec<(&'static str, Field)> {
        let text = |text: &String| Field::Text(text.clone());
        let maybe = |id: &Option<String>| id.as_ref().map_or(Field::Null, text);
        match self {
            Self::Departed { from, to, seconds } => {
                vec![("from", maybe(from)), ("to", text(to)), ("seconds", Field::Number(*seconds))]
            }
            Self::Arrived { from, to, first } => {
                vec![("from", maybe(from)), ("to", text(to)), ("first", Field::Bool(*first))]
            }
            Self::Failed { to, reason } => vec![("to", text(to)), ("reason", text(reason))],
            Self::Unlocked { destination } => vec![("destination", text(destination))],
            Self::Opened { shuttle } => vec![("shuttle", maybe(shuttle))],
            Self::Closed => Vec::new(),
        }
    }
}

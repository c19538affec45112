//! The small types of a save. Each is a copy of a live type, so that the live one can change and the format not.

use serde::{Deserialize, Serialize};
use wayfare_format::{Facing, Landing, Millis, Point, Story, Value};

use crate::content::Content;
use crate::event::TravelEvent;
use crate::rules::Datum;
use crate::sequences::Role;
use crate::stage::{Camera, Pan};

/// Declares the saved copy of an enum, and the conversions both ways. A variant that only one of them has does not
/// compile.
macro_rules! copy_of {
    ($live:ident as $(#[$meta:meta])* $saved:ident {
        $($(#[$mark:meta])* $variant:ident $(($inner:ident: $inner_kind:ty))? $({ $($field:ident: $kind:ty),* })?,)*
    }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        $(#[$meta])*
        pub(super) enum $saved {
            $($(#[$mark])* $variant $(($inner_kind))? $({ $($field: $kind),* })?,)*
        }

        impl From<$live> for $saved {
            fn from(live: $live) -> Self {
                match live {
                    $($live::$variant $(($inner))? $({ $($field),* })? => Self::$variant $(($inner))? $({ $($field),* })?,)*
                }
            }
        }

        impl From<$saved> for $live {
            fn from(saved: $saved) -> Self {
                match saved {
                    $($saved::$variant $(($inner))? $({ $($field),* })? => Self::$variant $(($inner))? $({ $($field),* })?,)*
                }
            }
        }
    };
}

pub(super) use copy_of;

copy_of!(Role as #[derive(Copy)] #[serde(rename_all = "camelCase")] SavedRole {
    Plain,
    Cutscene,
    Talk,
    ClosingTalk,
    Threshold,
    Choice,
    Node,
    Detour,
});

copy_of!(Facing as #[derive(Copy, Default)] #[serde(rename_all = "lowercase")] SavedFacing {
    Left,
    #[default]
    Right,
    Front,
    Back,
});

copy_of!(Landing as #[derive(Copy)] SavedLanding {
    At(point: Point),
    FloorNear(point: Point),
});

copy_of!(TravelEvent as #[serde(tag = "event", rename_all = "lowercase")] SavedTravelEvent {
    Departed { from: Option<String>, to: String, seconds: f64 },
    Arrived { from: Option<String>, to: String, first: bool },
    Failed { to: String, reason: String },
    Unlocked { destination: String },
    Opened { shuttle: Option<String> },
    Closed,
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum SavedValue {
    Bool(bool),
    Int(i64),
    Text(String),
    Fraction(f64),
    /// A text that was typed or made in play, and is never translated.
    Made {
        made: String,
    },
}

impl SavedValue {
    pub fn of(story: &Story, datum: Datum) -> Self {
        match datum {
            Datum::Value(Value::Bool(value)) => Self::Bool(value),
            Datum::Value(Value::Int(value)) => Self::Int(value),
            Datum::Value(Value::Text(name)) => Self::Text(story[name].to_owned()),
            Datum::Value(Value::Fraction(bits)) => Self::Fraction(f64::from_bits(bits)),
            Datum::Made(text) => Self::Made { made: text.to_string() },
        }
    }

    pub fn load(&self, content: &mut Content) -> Datum {
        match self {
            Self::Bool(value) => Value::Bool(*value).into(),
            Self::Int(value) => Value::Int(*value).into(),
            Self::Text(text) => Value::Text(content.intern(text)).into(),
            Self::Fraction(value) => Value::of_real(*value).into(),
            Self::Made { made } => Datum::Made(made.as_str().into()),
        }
    }
}

/// Times are by the game's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SavedCamera {
    pan: Option<SavedPan>,
    shakes_until: u64,
    entered: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPan {
    from: f64,
    to: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    y: Option<[f64; 2]>,
    since: u64,
    ms: Millis,
}

impl From<Camera> for SavedCamera {
    fn from(Camera { pan, shakes_until, entered }: Camera) -> Self {
        Self {
            pan: pan.map(|Pan { from, to, y, since, ms }| SavedPan { from, to, y, since, ms }),
            shakes_until,
            entered,
        }
    }
}

impl From<SavedCamera> for Camera {
    fn from(SavedCamera { pan, shakes_until, entered }: SavedCamera) -> Self {
        Self {
            pan: pan.map(|SavedPan { from, to, y, since, ms }| Pan { from, to, y, since, ms }),
            shakes_until,
            entered,
        }
    }
}

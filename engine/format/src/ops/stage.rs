//! The instructions that only show and sound. No condition can tell whether one has run.

use serde::{Deserialize, Serialize};

use super::motion::Motion;
use super::terms::{Speech, Timing, Use, Write};
use crate::ids::*;
use crate::refs::{Facing, Ref, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CameraMove {
    Follow,
    /// Puts the middle of the view at this x.
    Pan(f64, Millis),
    To(Spot, Millis),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MusicChange {
    /// Replaces the top of the stack.
    Play(SoundId),
    Push(SoundId),
    Pop,
    /// Empties the stack.
    Stop,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StageOp {
    Say {
        who: Ref,
        text: TextId,
        voice: Option<SoundId>,
        /// Which of the speaker's portraits shows.
        mood: Option<Name>,
    },
    /// A card, a document or credits.
    Interlude(Box<crate::words::Interlude>),
    /// A kind, refuse or fallback line: `{item}`, `{target}` and `{name}` are filled from the action.
    Reply {
        who: Ref,
        text: TextId,
    },
    Toast(TextId),
    Walk {
        who: Ref,
        to: Spot,
    },
    Face {
        who: Ref,
        facing: Facing,
    },
    FaceTowards {
        who: Ref,
        spot: Spot,
    },
    Pose {
        who: Ref,
        pose: Name,
    },
    /// Shows a pose for a time: by default, one round of its frames.
    Anim {
        who: Ref,
        pose: Name,
        ms: Option<Millis>,
    },
    Place {
        who: Ref,
        at: Spot,
    },
    /// Waits for the animation unless it loops.
    Play {
        prop: Ref,
        anim: Name,
    },
    StopAnim(Ref),
    Move(Ref, Motion),
    Camera(CameraMove),
    Shake(Millis),
    Scenic(Box<super::Scenic>),
    Wait(Millis),
    OpenMap,
    Sfx {
        sound: SoundId,
        caption: Option<TextId>,
    },
    Music(MusicChange),
    /// Adds to the notebook. What conditions test is a tally that is marked just before.
    Note(Name),
    Achieve(Name),
    /// `args` is JSON.
    Custom {
        name: Name,
        args: Option<String>,
    },
    /// The same for a command in Yarn that has expressions: its name, then the texts of its `args`.
    CustomWords(Vec<crate::expr::Expr>),
}

impl StageOp {
    pub fn timing(&self) -> Timing {
        match *self {
            Self::Say { who, text, .. } | Self::Reply { who, text } => Timing::Line { who, text },
            Self::Scenic(ref scenic) => scenic.timing(),
            Self::Interlude(ref interlude) => Timing::Fixed(interlude.ms),
            Self::Walk { who, .. } => Timing::Walk { who },
            Self::Anim { who, ms, .. } => Timing::Pose { who, ms },
            Self::Play { prop, anim } => Timing::PropAnim { prop, anim },
            Self::Move(_, ref motion) => motion.timing(),
            Self::Wait(ms) | Self::Shake(ms) | Self::Camera(CameraMove::Pan(_, ms) | CameraMove::To(_, ms)) => {
                Timing::Fixed(ms)
            }
            Self::Toast(_)
            | Self::Face { .. }
            | Self::FaceTowards { .. }
            | Self::Pose { .. }
            | Self::Place { .. }
            | Self::StopAnim(_)
            | Self::Camera(CameraMove::Follow)
            | Self::Sfx { .. }
            | Self::Music(_)
            | Self::Custom { .. }
            | Self::CustomWords(_)
            | Self::Note(_)
            | Self::Achieve(_)
            | Self::OpenMap => Timing::Instant,
        }
    }

    /// The lasting change that it makes, if any.
    pub fn writes(&self) -> Option<Write> {
        match *self {
            Self::Walk { who, .. } | Self::Place { who, .. } | Self::Pose { who, .. } => Some(Write::Stance(who)),
            Self::Move(what, ref motion) => motion.writes(what),
            Self::Say { .. }
            | Self::Interlude(_)
            | Self::Reply { .. }
            | Self::Toast(_)
            | Self::Face { .. }
            | Self::FaceTowards { .. }
            | Self::Anim { .. }
            | Self::Play { .. }
            | Self::StopAnim(_)
            | Self::Camera(_)
            | Self::Shake(_)
            | Self::Scenic(_)
            | Self::Wait(_)
            | Self::Sfx { .. }
            | Self::Music(_)
            | Self::Custom { .. }
            | Self::CustomWords(_)
            | Self::Achieve(_)
            | Self::OpenMap => None,
            Self::Note(_) => Some(Write::Notebook),
        }
    }

    pub fn uses(&self) -> Vec<Use> {
        let both = |text: Option<TextId>, sound: Option<SoundId>| {
            text.map(Use::Text).into_iter().chain(sound.map(Use::Sound)).collect()
        };
        match *self {
            Self::Say { text, voice, .. } => both(Some(text), voice),
            Self::Reply { text, .. } | Self::Toast(text) => vec![Use::Text(text)],
            Self::Interlude(ref it) => it.title.iter().chain(&it.texts).copied().map(Use::Text).collect(),
            Self::Sfx { sound, caption } => both(caption, Some(sound)),
            Self::Music(MusicChange::Play(sound) | MusicChange::Push(sound)) => vec![Use::Sound(sound)],
            Self::Music(MusicChange::Pop | MusicChange::Stop)
            | Self::Move(..)
            | Self::Walk { .. }
            | Self::Face { .. }
            | Self::FaceTowards { .. }
            | Self::Pose { .. }
            | Self::Anim { .. }
            | Self::Place { .. }
            | Self::Play { .. }
            | Self::StopAnim(_)
            | Self::Camera(_)
            | Self::Shake(_)
            | Self::Scenic(_)
            | Self::Wait(_)
            | Self::Custom { .. }
            | Self::CustomWords(_)
            | Self::Note(_)
            | Self::Achieve(_)
            | Self::OpenMap => Vec::new(),
        }
    }

    /// The line that it says, which is whatever is timed as one.
    pub fn speech(&self) -> Option<Speech> {
        let Timing::Line { who, text } = self.timing() else { return None };
        Some(Speech { who, text, voice: self.uses().into_iter().find_map(Use::sound) })
    }

    /// The command that an author writes for it.
    pub fn wording(&self) -> &'static str {
        match self {
            Self::Say { .. } | Self::Reply { .. } => "say",
            Self::Interlude(interlude) => interlude.kind.wording(),
            Self::Toast(_) => "toast",
            Self::Walk { .. } => "walk",
            Self::Face { .. } | Self::FaceTowards { .. } => "face",
            Self::Pose { .. } => "pose",
            Self::Anim { .. } => "anim",
            Self::Place { .. } => "place",
            Self::Play { .. } => "play",
            Self::StopAnim(_) => "stopAnim",
            Self::Move(_, motion) => motion.wording(),
            Self::Camera(_) => "camera",
            Self::Shake(_) => "shake",
            Self::Scenic(scenic) => scenic.wording(),
            Self::Wait(_) => "wait",
            Self::OpenMap => "map",
            Self::Sfx { .. } => "sfx",
            Self::Music(_) => "music",
            Self::Note(_) => "note",
            Self::Achieve(_) => "achieve",
            Self::Custom { .. } | Self::CustomWords(_) => "custom",
        }
    }
}

//! The instructions that change the picture as a whole.

use serde::{Deserialize, Serialize};

use super::terms::Timing;
use crate::atmosphere::Transition;
use crate::ids::*;
use crate::refs::Spot;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenic {
    pub change: ScenicChange,
    /// How long the change takes.
    pub ms: Millis,
    /// The sequence waits for it.
    pub waits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ScenicChange {
    FadeOut([u8; 3]),
    FadeIn,
    /// Without `on` it keeps to what the camera looks at.
    Zoom {
        factor: f64,
        on: Option<Spot>,
    },
    /// Each bar's share of the view's height.
    Letterbox(f64),
    Ambient([u8; 3]),
    /// `of` is for [`Atmosphere::burst`](crate::Atmosphere::burst).
    Burst {
        of: Name,
        at: Spot,
        count: Option<u32>,
        color: Option<[u8; 3]>,
    },
    /// For the change of room that follows.
    Transition(Transition),
}

impl Scenic {
    pub fn at_once(change: ScenicChange) -> Self {
        Self { change, ms: 0, waits: false }
    }

    pub fn timing(&self) -> Timing {
        if self.waits { Timing::Fixed(self.ms) } else { Timing::Instant }
    }

    pub fn wording(&self) -> &'static str {
        match self.change {
            ScenicChange::FadeOut(_) | ScenicChange::FadeIn => "fade",
            ScenicChange::Zoom { .. } => "zoom",
            ScenicChange::Letterbox(_) => "letterbox",
            ScenicChange::Ambient(_) => "ambientLight",
            ScenicChange::Burst { .. } => "burst",
            ScenicChange::Transition(_) => "goto",
        }
    }
}

impl From<Scenic> for super::Op {
    fn from(scenic: Scenic) -> Self {
        Self::Stage(super::StageOp::Scenic(Box::new(scenic)))
    }
}

impl super::Op {
    /// How it changes the picture as a whole, if it does.
    pub fn scenic(&self) -> Option<ScenicChange> {
        match self {
            Self::Stage(super::StageOp::Scenic(scenic)) => Some(scenic.change),
            Self::Computed(computed) => computed.op.scenic(),
            Self::Flow(_) | Self::Effect(_) | Self::Stage(_) => None,
        }
    }
}

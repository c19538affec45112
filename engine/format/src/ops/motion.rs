//! The stage instructions that tween and attach things, and wait for their animations.

use serde::{Deserialize, Serialize};

use super::computed::Quantity;
use super::terms::{Timing, Write};
use crate::ids::*;
use crate::refs::{Ref, Spot};
use crate::transform::{Overrides, Property};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    #[default]
    Linear,
    In,
    Out,
    InOut,
    Back,
    Elastic,
    Bounce,
}

/// How a tween spends its time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tempo {
    /// Of one leg: there, or back.
    pub ms: Millis,
    pub ease: Ease,
    pub yoyo: bool,
    /// None is for ever.
    pub times: Option<u32>,
}

impl Tempo {
    /// None if it is endless.
    pub fn duration(self) -> Option<u64> {
        Some((u64::from(self.ms) * u64::from(self.times?)).saturating_mul(if self.yoyo { 2 } else { 1 }))
    }

    /// Whether it is at rest at its start, and not at its goal.
    pub fn returns(self) -> bool {
        self.yoyo || self.times.is_none()
    }

    pub fn is_one_leg(self) -> bool {
        !self.yoyo && self.times == Some(1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tween {
    pub to: Overrides,
    pub by: Overrides,
    /// Its position goes through these, and then to any x and y of `to`.
    pub path: Vec<Spot>,
    pub is_curved: bool,
    pub tempo: Tempo,
    pub waits: bool,
}

impl Tween {
    /// What it changes. One may come twice.
    pub fn properties(&self) -> impl Iterator<Item = Property> {
        let of_path = [Property::X, Property::Y].into_iter().filter(|_| !self.path.is_empty());
        self.to.iter().chain(&self.by).map(|&(property, _)| property).chain(of_path)
    }

    /// Whether it changes x or y.
    pub fn moves(&self) -> bool {
        self.properties().any(Property::is_position)
    }

    /// How long it holds its sequence up.
    pub fn wait(&self) -> Option<Millis> {
        self.tempo.duration().filter(|_| self.waits).map(|ms| Millis::try_from(ms).unwrap_or(Millis::MAX))
    }

    /// Gives it one of its numbers, and says whether it has such a number. `ScaleX` stands for both scales.
    pub(super) fn set_number(&mut self, quantity: Quantity, number: f64) -> bool {
        let property = match quantity {
            Quantity::Time => {
                self.tempo.ms = number.round() as Millis;
                return true;
            }
            Quantity::Tweened(property) => property,
            Quantity::Count | Quantity::X | Quantity::Y => return false,
        };
        let mut has_it = false;
        for (given, value) in self.to.iter_mut().chain(&mut self.by) {
            if *given == property || (*given, property) == (Property::ScaleY, Property::ScaleX) {
                (*value, has_it) = (number, true);
            }
        }
        has_it
    }
}

/// What is done to a thing or a layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    Tween(Box<Tween>),
    /// Stops its tweens where they are, or where they would end.
    Stop {
        finishes: bool,
    },
    /// None is the layout's.
    Depth(Option<f64>),
    /// Without an offset it keeps its place.
    Attach {
        carrier: Ref,
        offset: Option<crate::Point>,
        is_behind: bool,
    },
    Detach,
    /// Starts a character's pose or a prop's animation, and waits for one of its frame events.
    PlayUntil {
        anim: Name,
        event: Name,
    },
    WaitForTweens,
    WaitForAnim,
}

impl Motion {
    pub fn timing(&self) -> Timing {
        match self {
            Self::Tween(tween) => tween.wait().map_or(Timing::Instant, Timing::Fixed),
            Self::PlayUntil { .. } | Self::WaitForTweens | Self::WaitForAnim => Timing::Computed,
            Self::Stop { .. } | Self::Depth(_) | Self::Attach { .. } | Self::Detach => Timing::Instant,
        }
    }

    /// Whether it may change the position of what it is done to.
    pub fn moves(&self) -> bool {
        match self {
            Self::Tween(tween) => tween.moves(),
            Self::Attach { .. } => true,
            Self::Stop { .. }
            | Self::Depth(_)
            | Self::Detach
            | Self::PlayUntil { .. }
            | Self::WaitForTweens
            | Self::WaitForAnim => false,
        }
    }

    /// Whether it may change which taps the thing takes.
    pub fn reshapes(&self) -> bool {
        match self {
            Self::Tween(tween) => tween.properties().any(Property::is_geometric),
            Self::Depth(_) | Self::Attach { .. } => true,
            Self::Stop { .. } | Self::Detach | Self::PlayUntil { .. } | Self::WaitForTweens | Self::WaitForAnim => {
                false
            }
        }
    }

    pub fn writes(&self, what: Ref) -> Option<Write> {
        self.reshapes().then_some(Write::Stance(what))
    }

    pub fn wording(&self) -> &'static str {
        match self {
            Self::Tween(_) => "tween",
            Self::Stop { .. } => "stopTween",
            Self::Depth(_) => "depth",
            Self::Attach { .. } => "attach",
            Self::Detach => "detach",
            Self::PlayUntil { .. } => "anim",
            Self::WaitForTweens => "waitTween",
            Self::WaitForAnim => "waitAnim",
        }
    }
}

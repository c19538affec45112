//! The instructions whose numbers are given by expressions.

use serde::{Deserialize, Serialize};

use super::{CameraMove, Effect, Motion, Op, StageOp};
use crate::expr::Expr;
use crate::refs::Spot;
use crate::transform::Property;

/// An effect or a stage instruction, some of whose numbers are worked out each time that it runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Computed {
    pub op: Op,
    pub numbers: Vec<(Quantity, Expr)>,
}

/// Which of an instruction's numbers an expression gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quantity {
    /// In milliseconds.
    Time,
    Count,
    X,
    Y,
    Tweened(Property),
}

impl Computed {
    pub fn gives(&self, quantity: Quantity) -> Option<&Expr> {
        self.numbers.iter().find(|number| number.0 == quantity).map(|number| &number.1)
    }
}

impl Op {
    /// Gives it one of its numbers, and says whether it has such a number.
    pub fn set_number(&mut self, quantity: Quantity, number: f64) -> bool {
        use {Effect::*, StageOp::*};
        let whole = number.round() as u32;
        match (quantity, self) {
            (_, Self::Stage(Move(_, Motion::Tween(tween)))) => return tween.set_number(quantity, number),
            (Quantity::Count, Self::Effect(Gain(_, count) | Lose(_, Some(count)))) => *count = whole,
            (Quantity::Time, Self::Stage(Wait(ms) | Shake(ms) | Anim { ms: Some(ms), .. })) => *ms = whole,
            (Quantity::Time, Self::Stage(Camera(CameraMove::Pan(.., ms) | CameraMove::To(_, ms)))) => *ms = whole,
            (Quantity::Time, Self::Stage(Scenic(scenic))) => scenic.ms = whole,
            (Quantity::X, Self::Stage(Camera(CameraMove::Pan(x, ..)))) => *x = number,
            (
                Quantity::X | Quantity::Y,
                Self::Stage(Walk { to: Spot::Point(point), .. } | Place { at: Spot::Point(point), .. })
                | Self::Effect(Spawn { at: Spot::Point(point), .. }),
            ) => *(if quantity == Quantity::X { &mut point.x } else { &mut point.y }) = number,
            _ => return false,
        }
        true
    }
}

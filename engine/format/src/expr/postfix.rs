//! Expressions.

use serde::{Deserialize, Serialize};

use super::{Cond, Flag, Value};
use crate::ids::*;

/// An expression, in postfix order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Expr {
    /// As the author wrote it.
    pub source: Name,
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    Value(Value),
    Flag(Flag),
    Holds(Cond),
    /// How many the active hero holds.
    Count(ItemId),
    /// A whole number from 0 to one less than this. It is rolled before the expression is worked out.
    Die(u32),
    /// Takes its operands from the terms before it.
    Apply(Operator),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operator {
    Not,
    Negate,
    Abs,
    Round,
    Floor,
    Ceil,
    /// The next whole number above.
    Inc,
    /// The next whole number below.
    Dec,
    /// The whole part.
    Int,
    /// The part after the point.
    Decimal,
    ToText,
    /// `True` or `False`, as Yarn shows them.
    ToTruthText,
    ToNumber,
    ToBool,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    RoundPlaces,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Xor,
}

impl Operator {
    /// Whether it takes one operand, and not two.
    pub fn is_unary(self) -> bool {
        use Operator::*;
        match self {
            Not | Negate | Abs | Round | Floor | Ceil | Inc | Dec | Int | Decimal | ToText | ToTruthText | ToNumber
            | ToBool => true,
            Add | Subtract | Multiply | Divide | Remainder | Min | Max | RoundPlaces | Less | AtMost | Greater
            | AtLeast | Equal | Unequal | And | Or | Xor => false,
        }
    }
}

impl Expr {
    /// Works it out in any domain: `leaf` gives the worth of a term that is no operator. None if the terms are not one
    /// whole expression, which only a damaged bundle can hold.
    pub fn fold<S, T>(
        &self,
        state: &mut S,
        mut leaf: impl FnMut(&mut S, &Term) -> T,
        mut apply: impl FnMut(&mut S, Operator, T, Option<T>) -> T,
    ) -> Option<T> {
        let mut stack = Vec::with_capacity(4);
        for term in &self.terms {
            let result = if let Term::Apply(operator) = *term {
                let second = if operator.is_unary() { None } else { Some(stack.pop()?) };
                apply(state, operator, stack.pop()?, second)
            } else {
                leaf(state, term)
            };
            stack.push(result);
        }
        stack.pop().filter(|_| stack.is_empty())
    }

    /// Visits each flag that it reads.
    pub fn each_flag(&self, visit: &mut impl FnMut(Flag)) {
        for term in &self.terms {
            match term {
                Term::Flag(flag) => visit(*flag),
                Term::Holds(cond) => cond.each_flag(visit),
                Term::Value(_) | Term::Count(_) | Term::Die(_) | Term::Apply(_) => {}
            }
        }
    }

    /// In how many ways its dice can fall; 1 if it has none.
    pub fn throws(&self) -> u64 {
        let sides = self.terms.iter().filter_map(|term| if let Term::Die(sides) = *term { Some(sides) } else { None });
        sides.fold(1, |ways, sides| ways.saturating_mul(sides.into()))
    }

    /// Replaces each die with what `roll` gives for its number of sides.
    pub fn roll(&mut self, roll: &mut impl FnMut(u32) -> u32) {
        for term in &mut self.terms {
            if let Term::Die(sides) = *term {
                *term = Term::Value(Value::Int(roll(sides).into()));
            }
        }
    }
}

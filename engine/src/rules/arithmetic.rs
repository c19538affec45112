//! What the operators and functions of expressions mean.

use std::cmp::Ordering;
use std::sync::Arc;

use wayfare_format::{Operator, Quantity, Story, Value};

/// The longest text that an expression may make, in bytes.
const LONGEST_TEXT: usize = 4096;
/// Every whole number from here on is past what a flag can hold.
const TOO_LARGE: f64 = i64::MAX as f64;

/// A value, or a text that was made or typed in play and so has no name in the story.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    Value(Value),
    Made(Arc<str>),
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Fault {
    #[error("a number is too large")]
    Overflow,
    #[error("division by zero")]
    DivisionByZero,
    #[error("a text stands where a number is needed")]
    NotANumber,
    #[error("a text is neither \"true\" nor \"false\"")]
    NotATruth,
    #[error("a text is longer than {LONGEST_TEXT} bytes")]
    TooLong,
    #[error("a count is not a whole number from 0")]
    NotACount,
    #[error("the bundle is damaged")]
    Malformed,
}

pub type Outcome = Result<Datum, Fault>;

impl From<Value> for Datum {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl Datum {
    /// What conditions take it for. A made text that the story has a name for is that name.
    pub fn value(&self, story: &Story) -> Value {
        match self {
            Self::Value(value) => *value,
            Self::Made(text) => story.names.find(text).map_or(Value::MADE_TEXT, Value::Text),
        }
    }

    pub fn text<'a>(&'a self, story: &'a Story) -> Option<&'a str> {
        match self {
            Self::Value(Value::Text(name)) => Some(&story[*name]),
            Self::Value(Value::Bool(_) | Value::Int(_) | Value::Fraction(_)) => None,
            Self::Made(text) => Some(text),
        }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Value(value) => value.is_true(),
            Self::Made(text) => !text.is_empty(),
        }
    }

    /// As a text shows it, in the source language.
    pub fn spell(&self, story: &Story) -> String {
        match self {
            Self::Value(value) => story.spell_value(*value),
            Self::Made(text) => text.to_string(),
        }
    }

    /// It as one of an instruction's numbers. A time is at least 1 ms, so that it is always waited for.
    pub fn quantity(&self, quantity: Quantity) -> Result<f64, Fault> {
        let number = self.real()?;
        match quantity {
            Quantity::Time => Ok(number.clamp(1.0, 1e9)),
            Quantity::Count if number < 0.0 || number.fract() != 0.0 => Err(Fault::NotACount),
            Quantity::Count => Ok(number),
            Quantity::X | Quantity::Y => Ok(number.clamp(-1e6, 1e6)),
            Quantity::Tweened(property) => Ok(property.limit(number.clamp(-1e6, 1e6))),
        }
    }

    fn whole(&self) -> Option<i64> {
        if let Self::Value(value) = self { value.number() } else { None }
    }

    fn real(&self) -> Result<f64, Fault> {
        if let Self::Value(value) = self { value.real() } else { None }.ok_or(Fault::NotANumber)
    }

    /// Beside a text, a flag that was never set counts as the empty text.
    fn text_beside<'a>(&'a self, story: &'a Story) -> Option<&'a str> {
        self.text(story).or((*self == Value::Int(0).into()).then_some(""))
    }
}

fn truth(holds: bool) -> Outcome {
    Ok(Value::Bool(holds).into())
}

fn whole(number: Option<i64>) -> Outcome {
    number.map(|number| Value::Int(number).into()).ok_or(Fault::Overflow)
}

fn real(number: f64) -> Outcome {
    if number.abs() < TOO_LARGE { Ok(Value::of_real(number).into()) } else { Err(Fault::Overflow) }
}

fn made(text: String) -> Outcome {
    if text.len() <= LONGEST_TEXT { Ok(Datum::Made(text.into())) } else { Err(Fault::TooLong) }
}

/// Applies an operator to one operand or two. A fault spreads, except where `and` or `or` is settled by its first.
pub fn operate(story: &Story, operator: Operator, first: &Outcome, second: Option<&Outcome>) -> Outcome {
    use Operator::*;
    let a = first.as_ref().map_err(|fault| *fault)?;
    let b = || second.ok_or(Fault::Malformed)?.as_ref().map_err(|fault| *fault);
    let rounded = |round: fn(f64) -> f64| a.whole().map_or_else(|| real(round(a.real()?)), |it| whole(Some(it)));
    let sum = |exact: fn(i64, i64) -> Option<i64>, inexact: fn(f64, f64) -> f64| match (a.whole(), b()?.whole()) {
        (Some(a), Some(b)) => whole(exact(a, b)),
        _ => real(inexact(a.real()?, b()?.real()?)),
    };
    let order = || compare(a, b()?);
    match operator {
        Not => truth(!a.is_true()),
        And => truth(a.is_true() && b()?.is_true()),
        Or => truth(a.is_true() || b()?.is_true()),
        Xor => truth(a.is_true() != b()?.is_true()),
        Equal => truth(is_equal(story, a, b()?)),
        Unequal => truth(!is_equal(story, a, b()?)),
        Less => truth(order()?.is_lt()),
        AtMost => truth(order()?.is_le()),
        Greater => truth(order()?.is_gt()),
        AtLeast => truth(order()?.is_ge()),

        Add => match (a.text(story).or(b()?.text(story)), a.text_beside(story), b()?.text_beside(story)) {
            (Some(_), Some(a), Some(b)) => made([a, b].concat()),
            _ => sum(i64::checked_add, |a, b| a + b),
        },
        Subtract => sum(i64::checked_sub, |a, b| a - b),
        Multiply => sum(i64::checked_mul, |a, b| a * b),
        Divide => divide(a, b()?),
        Remainder => remainder(a, b()?),
        Min => sum(|a, b| Some(a.min(b)), f64::min),
        Max => sum(|a, b| Some(a.max(b)), f64::max),
        Negate => a.whole().map_or_else(|| real(-a.real()?), |it| whole(it.checked_neg())),
        Abs => a.whole().map_or_else(|| real(a.real()?.abs()), |it| whole(it.checked_abs())),

        Round => rounded(f64::round),
        Floor => rounded(f64::floor),
        Ceil => rounded(f64::ceil),
        Int => rounded(f64::trunc),
        Inc => a.whole().map_or_else(|| rounded(f64::ceil), |it| whole(it.checked_add(1))),
        Dec => a.whole().map_or_else(|| rounded(f64::floor), |it| whole(it.checked_sub(1))),
        Decimal => real(a.real()?.fract()),
        RoundPlaces => {
            let scale = 10_i64.pow(b()?.real()?.clamp(0.0, 9.0) as u32) as f64;
            a.whole().map_or_else(|| real((a.real()? * scale).round() / scale), |it| whole(Some(it)))
        }

        ToText if a.text(story).is_some() => Ok(a.clone()),
        ToText => made(a.spell(story)),
        ToTruthText => made(if a.is_true() { "True" } else { "False" }.into()),
        ToNumber => match a.text(story).map(str::trim) {
            Some(text) => text.parse().map_or_else(|_| real(read_real(text)?), |it| whole(Some(it))),
            None => rounded(|fraction| fraction),
        },
        ToBool => match a.text(story) {
            Some(text) => truth(text.trim().to_lowercase().parse().map_err(|_| Fault::NotATruth)?),
            None => truth(a.is_true()),
        },
    }
}

fn read_real(text: &str) -> Result<f64, Fault> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or(Fault::NotANumber)
}

fn is_equal(story: &Story, a: &Datum, b: &Datum) -> bool {
    match a.text(story).or(b.text(story)) {
        Some(_) => a.text_beside(story) == b.text_beside(story),
        None => a.value(story).equals(b.value(story)),
    }
}

fn compare(a: &Datum, b: &Datum) -> Result<Ordering, Fault> {
    match (a.whole(), b.whole()) {
        (Some(a), Some(b)) => Ok(a.cmp(&b)),
        _ => Ok(a.real()?.total_cmp(&b.real()?)),
    }
}

fn divide(a: &Datum, b: &Datum) -> Outcome {
    match (a.whole(), b.whole()) {
        (_, Some(0)) => Err(Fault::DivisionByZero),
        (Some(a), Some(b)) if a.wrapping_rem(b) == 0 => whole(a.checked_div(b)),
        _ => real(a.real()? / b.real()?),
    }
}

/// Of whole numbers, with the sign of the first. A fraction is rounded first, a half to the even number.
fn remainder(a: &Datum, b: &Datum) -> Outcome {
    let nearest = |it: &Datum| it.whole().map_or_else(|| Ok(it.real()?.round_ties_even() as i64), Ok);
    match (nearest(a)?, nearest(b)?) {
        (_, 0) => Err(Fault::DivisionByZero),
        (a, b) => whole(Some(a.wrapping_rem(b))),
    }
}

//! Which plural form a number takes.

use serde::{Deserialize, Serialize};

/// The `plural` formula of a PO file's `Plural-Forms`, in postfix order. The default is English's: one, and the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PluralRule {
    /// How many forms the language has.
    pub forms: u8,
    pub steps: Vec<RuleStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleStep {
    /// The number that is counted.
    N,
    Number(u64),
    Not,
    Binary(Operator),
    /// `a ? b : c`.
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// As C does it with unsigned numbers, except that dividing by 0 gives 0.
    fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Or => (a != 0 || b != 0).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::More => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b).unwrap_or(0),
            Self::Remainder => a.checked_rem(b).unwrap_or(0),
        }
    }
}

impl Default for PluralRule {
    fn default() -> Self {
        Self { forms: 2, steps: vec![RuleStep::N, RuleStep::Number(1), RuleStep::Binary(Operator::NotEqual)] }
    }
}

impl PluralRule {
    /// The index of the form for `n`; none if the steps are not a formula.
    pub fn index(&self, n: u64) -> Option<u64> {
        let mut stack = Vec::new();
        for step in &self.steps {
            let value = match *step {
                RuleStep::N => n,
                RuleStep::Number(number) => number,
                RuleStep::Not => u64::from(stack.pop()? == 0),
                RuleStep::Binary(operator) => {
                    let (b, a) = (stack.pop()?, stack.pop()?);
                    operator.apply(a, b)
                }
                RuleStep::Choose => {
                    let (otherwise, then, test) = (stack.pop()?, stack.pop()?, stack.pop()?);
                    if test != 0 { then } else { otherwise }
                }
            };
            stack.push(value);
        }
        stack.pop()
    }

    /// The one of `forms` for `number`, whose sign does not count. The last serves for what is no number, and for a
    /// form that is missing.
    pub fn choose<'a, T>(&self, forms: &'a [T], number: Option<i64>) -> Option<&'a T> {
        let index = number.and_then(|number| usize::try_from(self.index(number.unsigned_abs())?).ok());
        index.and_then(|index| forms.get(index)).or(forms.last())
    }
}

/// A translation with a wording for each plural form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PluralForms {
    /// The [`Subject`](super::Subject) whose number chooses, as it is written.
    pub counted: String,
    /// That of the file which the forms are from.
    pub rule: PluralRule,
    pub forms: Vec<String>,
}

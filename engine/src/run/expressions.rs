//! Rolls an expression's dice, and runs the instructions that take a value from one or from the player.

use wayfare_format::{Computed, Cond, Expr, Op, Quantity};

use super::Run;
use crate::query::Readable;
use crate::refusal::Refusal;
use crate::rules::{Context, Datum, Outcome, Variable, read_answer};

impl Run<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.facts.roll(sides as usize) as u32
    }

    pub(super) fn evaluate(&mut self, expr: &Expr, context: Context) -> Outcome {
        if expr.throws() == 1 {
            return self.query().evaluate(expr, context);
        }
        let mut rolled = expr.clone();
        rolled.roll(&mut |sides| self.roll(sides));
        self.query().evaluate(&rolled, context)
    }

    /// Tests the condition of an `if`, which is the only kind that may have dice.
    pub(super) fn roll_and_test(&mut self, cond: &Cond, context: Context) -> bool {
        if cond.throws() == 1 {
            return self.query().test(cond, context);
        }
        let mut rolled = cond.clone();
        rolled.roll(&mut |sides| self.roll(sides));
        self.query().test(&rolled, context)
    }

    /// The instruction with its numbers. None if a count or a point is at fault; a time that is becomes 1 ms.
    pub(super) fn compute(&mut self, computed: &Computed, context: Context) -> Option<Op> {
        let mut op = computed.op.clone();
        for &(quantity, ref expr) in &computed.numbers {
            let datum = self.evaluate(expr, context);
            let number =
                datum.and_then(|it| it.quantity(quantity).inspect_err(|&why| self.query().note_fault(expr, why)));
            op.set_number(quantity, number.ok().or((quantity == Quantity::Time).then_some(1.0))?);
        }
        Some(op)
    }

    pub(super) fn store(&mut self, variable: Variable, datum: Datum) {
        if let Some(fact) = self.query().fact_of(variable) {
            self.facts.hold(fact, datum);
        }
    }

    /// Answers the question that waits.
    pub fn type_answer(&mut self, typed: &str) -> Result<(), Refusal> {
        let game = self.query();
        let (ask, context) = game.asked().ok_or_else(|| Refusal::new("no question is waiting"))?;
        let answer =
            read_answer(self.story, &ask.wants, typed, |text| self.content.text(text)).map_err(Refusal::new)?;
        self.store(Variable::of(ask.flag, context, self.here()), answer);
        self.sequences.answer();
        Ok(())
    }
}

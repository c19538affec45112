//! Works out expressions in play.

use wayfare_format::{Ask, Expr, Flow, Op, Term, Value};

use super::Query;
use crate::rules::{Context, Datum, Fault, Outcome, Variable, operate};

impl<'a> Query<'a> {
    /// What a variable holds, with the words of a text that was made in play.
    pub fn datum(&self, variable: Variable) -> Datum {
        let made = self.fact_of(variable).and_then(|fact| self.facts.made_text(fact));
        made.map_or_else(|| self.value(variable).into(), |text| Datum::Made(text.clone()))
    }

    /// The value of an expression whose dice have been rolled. A fault is noted, to be told when the instant is over.
    pub fn evaluate(&self, expr: &Expr, context: Context) -> Outcome {
        let leaf = |_: &mut (), term: &Term| match *term {
            Term::Value(value) => Ok(value.into()),
            Term::Flag(flag) => Ok(self.datum(Variable::of(flag, context, self.here()))),
            Term::Holds(ref cond) => Ok(Value::Bool(self.test(cond, context)).into()),
            Term::Count(item) => Ok(Value::Int(self.facts.count(self.stage.active(), item).into()).into()),
            Term::Die(_) | Term::Apply(_) => Err(Fault::Malformed),
        };
        let outcome = expr.fold(&mut (), leaf, |(), operator, a, b| operate(self.story, operator, &a, b.as_ref()));
        outcome.unwrap_or(Err(Fault::Malformed)).inspect_err(|&fault| self.note_fault(expr, fault))
    }

    pub fn note_fault(&self, expr: &Expr, fault: Fault) {
        if let Some(outbox) = self.outbox {
            outbox.note_fault(format!("cannot work out \"{}\": {fault}", &self.story[expr.source]));
        }
    }

    /// The question that waits for a typed answer.
    pub fn asked(&self) -> Option<(&'a Ask, Context)> {
        let (Op::Flow(Flow::Ask(ask)), context) = self.sequences.choosing()?.awaited(self.story)? else { return None };
        Some((ask, context))
    }
}

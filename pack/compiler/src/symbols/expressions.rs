//! Lowers expressions. What a plain condition can state becomes one, which the map and the prover know more about.

use std::ops::Range;

use wayfare_format::*;

use super::Lowering;
use super::types::{Types, Written};
use crate::diagnostics::{Code, Span};
use crate::syntax::expression::{Form, Tree, offset_in_literal, parse, warn_of_order};
use crate::syntax::{Line, Word};

/// The sides of the die behind `random()`.
const THOUSANDTHS: u32 = 1000;
/// The sides of the die that is scaled to a range whose ends are not known until play.
const FINE_DIE: u32 = 1 << 30;

const FUNCTIONS: &[(&str, Operator)] = {
    use Operator::*;
    &[
        ("abs", Abs),
        ("round", Round),
        ("round_places", RoundPlaces),
        ("floor", Floor),
        ("ceil", Ceil),
        ("inc", Inc),
        ("dec", Dec),
        ("int", Int),
        ("decimal", Decimal),
        ("min", Min),
        ("max", Max),
        ("string", ToText),
        ("number", ToNumber),
        ("bool", ToBool),
    ]
};
const OTHER_FUNCTIONS: &[&str] = &["count", "flag", "dice", "random", "random_range"];

/// Lowers a call of a function that asks what a condition can, given its name and the ids that it is called with. The
/// error has every such function, with how many ids it takes.
pub(crate) type Asker = fn(&mut Lowering, &Word, &[Word]) -> Result<Option<Cond>, Vec<(&'static str, usize)>>;

/// An expression that is being lowered.
struct Draft<'a> {
    /// The string that it is written in, and where in that string's value it begins.
    within: (Span, usize),
    /// It stands in the file just as it is, with no quotes or escapes.
    is_bare: bool,
    text: &'a str,
    may_roll: bool,
    terms: Vec<Term>,
    spans: Vec<Span>,
}

impl<'a> Draft<'a> {
    fn bare((text, span): (&'a str, Span), may_roll: bool) -> Self {
        Self { within: (span, 0), is_bare: true, text, may_roll, terms: Vec::new(), spans: Vec::new() }
    }
}

impl Lowering<'_, '_> {
    /// The expression in `source`. It may roll dice.
    pub(crate) fn value_expression(&mut self, source: &Word, wanted: Types, assigns: Option<Flag>) -> Option<Expr> {
        if let Some(prepared) = self.expressions.prepared.remove(&source.span) {
            let spans = vec![source.span; prepared.as_ref()?.terms.len()];
            self.expressions.written.push(Written { expr: prepared.clone()?, spans, wanted, assigns });
            return prepared;
        }
        let mut draft = Draft {
            within: (source.span, 0),
            is_bare: false,
            text: source,
            may_roll: true,
            terms: vec![],
            spans: vec![],
        };
        let tree = self.parse_expression(&draft)?;
        self.terms(&mut draft, &tree)?;
        Some(self.finish_expression(draft, wanted, assigns))
    }

    /// An expression of Yarn's that is parsed already, with its source and where that stands.
    pub(crate) fn tree_value(&mut self, source: (&str, Span), tree: &Tree, assigns: Option<Flag>) -> Option<Expr> {
        let mut draft = Draft::bare(source, true);
        self.terms(&mut draft, tree)?;
        Some(self.finish_expression(draft, Types::ANY, assigns))
    }

    pub(crate) fn tree_condition(&mut self, source: (&str, Span), tree: &Tree, may_roll: bool) -> Option<Cond> {
        self.logic_of(&Draft::bare(source, may_roll), tree)
    }

    /// The expression at these bytes of a text, which shows its value.
    pub(crate) fn shown_expression(&mut self, line: &Line, at: Range<usize>) -> Option<()> {
        let (within, text) = ((line.span, at.start), &line.text[at]);
        let mut draft = Draft { within, is_bare: false, text, may_roll: false, terms: Vec::new(), spans: Vec::new() };
        let tree = self.parse_expression(&draft)?;
        self.terms(&mut draft, &tree)?;
        let expr = self.finish_expression(draft, Types::ANY, None);
        if self.story.shown.iter().all(|known| known.source != expr.source) {
            self.story.shown.push(expr);
        }
        Some(())
    }

    pub(crate) fn expression_condition(&mut self, source: &Word) -> Option<Cond> {
        let may_roll = self.expressions.may_roll;
        let draft = Draft {
            within: (source.span, 0),
            is_bare: false,
            text: source,
            may_roll,
            terms: Vec::new(),
            spans: Vec::new(),
        };
        let tree = self.parse_expression(&draft)?;
        self.logic_of(&draft, &tree)
    }

    /// That `first` compares in this way with the expression in `source`.
    pub(crate) fn comparison(
        &mut self,
        (first, name): (Term, &Word),
        operator: Operator,
        source: &Word,
    ) -> Option<Cond> {
        let may_roll = self.expressions.may_roll;
        let mut draft = Draft {
            within: (source.span, 0),
            is_bare: false,
            text: source,
            may_roll,
            terms: vec![first],
            spans: vec![name.span],
        };
        let tree = self.parse_expression(&draft)?;
        self.terms(&mut draft, &tree)?;
        self.push_term(&mut draft, &tree, Term::Apply(operator));
        let mut expr = self.finish_expression(draft, Types::BOOL, None);
        let sign = [(Operator::Equal, "=="), (Operator::Less, "<")].into_iter().find(|it| it.0 == operator);
        expr.source = self.name(&format!("{name} {} {source}", sign.map_or(">=", |it| it.1)));
        Some(simplified(expr))
    }

    fn parse_expression(&mut self, draft: &Draft) -> Option<Tree> {
        let parsed = parse(draft.text).map_err(|mistake| {
            self.report.error(Code::Syntax, self.span_of(draft, &mistake.at), mistake.message);
        });
        let parsed = parsed.ok()?;
        for at in &parsed.surprises {
            let span = self.span_of(draft, at);
            warn_of_order(self.report, span);
        }
        Some(parsed.tree)
    }

    /// Where some bytes of the expression are written; all of its string, where that is not the one in the file.
    fn span_of(&self, draft: &Draft, at: &Range<usize>) -> Span {
        let (span, start) = draft.within;
        if draft.is_bare {
            return span.at(span.bytes().start + at.start..span.bytes().start + at.end);
        }
        let literal = self.report.text(span);
        if literal.len() < start + draft.text.len() + 2 {
            return span;
        }
        let [from, to] = [at.start, at.end].map(|at| span.bytes().start + offset_in_literal(literal, start + at));
        span.at(from..to.max(from + 1))
    }

    /// `and`, `or` and `not` become conditions, so that a comparison which is at fault is false by itself.
    fn logic_of(&mut self, whole: &Draft, tree: &Tree) -> Option<Cond> {
        if let Form::Apply(operator @ (Operator::And | Operator::Or | Operator::Not), parts) = &tree.form {
            let parts: Vec<_> = parts.iter().map(|part| self.logic_of(whole, part)).collect();
            let mut parts = parts.into_iter().collect::<Option<Vec<_>>>()?;
            // A long chain stays flat, since conditions nest only so deep in a bundle.
            if let (Operator::And, Cond::All(first)) | (Operator::Or, Cond::Any(first)) = (operator, &parts[0]) {
                parts.splice(..1, first.clone());
            }
            return Some(match operator {
                Operator::And => Cond::All(parts),
                Operator::Or => Cond::Any(parts),
                _ => Cond::Not(Box::new(parts.pop()?)),
            });
        }
        let mut draft = Draft { terms: Vec::new(), spans: Vec::new(), ..*whole };
        self.terms(&mut draft, tree)?;
        let mut expr = self.finish_expression(draft, Types::BOOL, None);
        expr.source = self.name(&whole.text[tree.at.clone()]);
        Some(simplified(expr))
    }

    fn finish_expression(&mut self, draft: Draft, wanted: Types, assigns: Option<Flag>) -> Expr {
        let expr = Expr { source: self.name(draft.text), terms: draft.terms };
        self.expressions.written.push(Written { expr: expr.clone(), spans: draft.spans, wanted, assigns });
        expr
    }

    /// Adds the term that completes `tree`.
    fn push_term(&self, draft: &mut Draft, tree: &Tree, term: Term) {
        draft.spans.push(self.span_of(draft, &tree.at));
        draft.terms.push(term);
    }

    fn terms(&mut self, draft: &mut Draft, tree: &Tree) -> Option<()> {
        let span = self.span_of(draft, &tree.at);
        let term = match &tree.form {
            Form::Bool(value) => Term::Value(Value::Bool(*value)),
            Form::Int(value) => Term::Value(Value::Int(*value)),
            Form::Fraction(value) => Term::Value(Value::of_real(*value)),
            Form::Text(text) => Term::Value(self.value(&crate::syntax::FlagValue::Text(Word::new(text, span)))),
            Form::Lowered(term) => term.clone(),
            Form::Name(name) | Form::Member(name) => Term::Flag(self.flag_to_read(&Word::new(name, span))?),
            Form::Apply(Operator::Negate, _) if let Some(number) = constant(tree) => Term::Value(Value::Int(number)),
            Form::Apply(operator, operands) => {
                self.operands(draft, operands)?;
                Term::Apply(*operator)
            }
            Form::Call(name, arguments) => {
                let start = draft.text[tree.at.clone()].find(name).map(|at| tree.at.start + at);
                let at = start.map_or(tree.at.clone(), |start| start..start + name.len());
                let function = Word::new(name, self.span_of(draft, &at));
                self.call_terms(draft, tree, &function, arguments)?
            }
        };
        self.push_term(draft, tree, term);
        Some(())
    }

    /// Goes on after a fault, so that each is reported.
    fn operands(&mut self, draft: &mut Draft, operands: &[Tree]) -> Option<()> {
        let faults = operands.iter().filter(|operand| self.terms(draft, operand).is_none()).count();
        (faults == 0).then_some(())
    }

    fn check_arguments(&mut self, function: &Word, arguments: &[Tree], count: usize) -> Option<()> {
        if arguments.len() != count {
            let wanted = ["no arguments", "one argument", "two arguments"][count.min(2)];
            self.invalid(function.span, format!("\"{function}\" takes {wanted}, and is given {}", arguments.len()));
            return None;
        }
        Some(())
    }

    /// Adds the terms of a call but for the last, which it returns.
    fn call_terms(&mut self, draft: &mut Draft, tree: &Tree, function: &Word, arguments: &[Tree]) -> Option<Term> {
        if let Some(&(_, operator)) = FUNCTIONS.iter().find(|known| *known.0 == **function) {
            let takes_many = matches!(operator, Operator::Min | Operator::Max);
            let count = if takes_many { arguments.len().max(2) } else { 2 - usize::from(operator.is_unary()) };
            self.check_arguments(function, arguments, count)?;
            self.operands(draft, arguments)?;
            for _ in 2..count {
                self.push_term(draft, tree, Term::Apply(operator));
            }
            return Some(Term::Apply(operator));
        }
        if matches!(&**function, "dice" | "random" | "random_range") {
            return self.dice_terms(draft, tree, function, arguments);
        }
        let id = |argument: &Tree| {
            let span = self.span_of(draft, &argument.at);
            match &argument.form {
                Form::Text(id) | Form::Name(id) => Ok(Word::new(id, span)),
                Form::Int(id) => Ok(Word::new(&id.to_string(), span)),
                Form::Bool(id) => Ok(Word::new(&id.to_string(), span)),
                Form::Fraction(_) | Form::Member(_) | Form::Lowered(_) | Form::Call(..) | Form::Apply(..) => Err(span),
            }
        };
        let ids = arguments.iter().map(id).collect::<Result<Vec<_>, _>>();
        let asked = match (&**function, ids.as_deref().unwrap_or_default()) {
            ("flag", [name]) => return self.flag_to_read(name).map(Term::Flag),
            ("count", [item]) => {
                let item = self.item(item)?;
                self.usage.items_used.insert(item);
                return Some(Term::Count(item));
            }
            (_, ids) => (self.asker)(self, function, ids),
        };
        let known = match asked {
            Ok(cond) => return cond.map(Term::Holds),
            Err(known) => known,
        };
        let count = known.iter().chain(&[("flag", 1), ("count", 1)]).find(|it| *it.0 == **function).map(|it| it.1);
        match (count, ids) {
            (Some(_), Err(span)) => _ = self.invalid(span, format!("\"{function}\" takes ids in quotes")),
            (Some(count), Ok(_)) => _ = self.check_arguments(function, arguments, count),
            (None, _) => {
                let names = known.iter().map(|it| it.0).chain(FUNCTIONS.iter().map(|it| it.0));
                self.report
                    .error(Code::UnknownFunction, function.span, format!("unknown function \"{function}\""))
                    .suggest(function, names.chain(OTHER_FUNCTIONS.iter().copied()));
            }
        }
        None
    }

    fn dice_terms(&mut self, draft: &mut Draft, tree: &Tree, function: &Word, arguments: &[Tree]) -> Option<Term> {
        use Operator::*;
        if !draft.may_roll {
            self.invalid(
                function.span,
                format!("\"{function}\" cannot be rolled here, since this is worked out again and again"),
            )
            .hint("roll it in an \"if\" command, or into a flag with \"set\"");
            return None;
        }
        let number = |number: u32| Term::Value(Value::Int(number.into()));
        let one = Tree { at: tree.at.clone(), form: Form::Int(1) };
        let (least, most) = match &**function {
            "random" => {
                self.check_arguments(function, arguments, 0)?;
                self.push_term(draft, tree, Term::Die(THOUSANDTHS));
                self.push_term(draft, tree, number(THOUSANDTHS));
                return Some(Term::Apply(Divide));
            }
            "dice" => self.check_arguments(function, arguments, 1).map(|()| (&one, &arguments[0]))?,
            _ => self.check_arguments(function, arguments, 2).map(|()| (&arguments[0], &arguments[1]))?,
        };
        self.terms(draft, least)?;
        if let (Some(least), Some(most)) = (constant(least), constant(most)) {
            let sides = u32::try_from(i128::from(most) - i128::from(least) + 1).ok().filter(|&sides| sides > 0);
            if sides.is_none() {
                self.invalid(
                    function.span,
                    format!("\"{function}\" needs from 1 to {} numbers to pick among", u32::MAX),
                );
            }
            self.push_term(draft, tree, if sides? == 1 { number(0) } else { Term::Die(sides?) });
            return Some(Term::Apply(Add));
        }
        // The least plus floor((most - least + 1) * a fraction below 1). The least is worked out twice, so it has no dice.
        self.terms(draft, most)?;
        draft.may_roll = false;
        let again = self.terms(draft, least);
        draft.may_roll = true;
        again?;
        let apply = Term::Apply;
        let scaled = [apply(Subtract), number(1), apply(Add), Term::Die(FINE_DIE), number(FINE_DIE), apply(Divide)];
        for term in scaled.into_iter().chain([apply(Multiply), apply(Floor)]) {
            self.push_term(draft, tree, term);
        }
        Some(Term::Apply(Add))
    }
}

fn constant(tree: &Tree) -> Option<i64> {
    match &tree.form {
        Form::Int(number) => Some(*number),
        Form::Apply(Operator::Negate, operands) => constant(&operands[0])?.checked_neg(),
        _ => None,
    }
}

/// A plain condition that means the same, if there is one.
fn simplified(expr: Expr) -> Cond {
    use Operator::*;
    let not = |cond| Cond::Not(Box::new(cond));
    match expr.terms[..] {
        [Term::Holds(ref cond)] => cond.clone(),
        [Term::Flag(flag)] => Cond::True(flag),
        // The empty text is left out, because in an expression it also equals a flag that was never set.
        [Term::Flag(flag), Term::Value(value), Term::Apply(operator @ (Equal | Unequal))] if value.is_true() => {
            if operator == Equal {
                Cond::Equals(flag, value)
            } else {
                not(Cond::Equals(flag, value))
            }
        }
        [Term::Flag(flag), Term::Value(value @ Value::Int(number)), Term::Apply(operator)] => match operator {
            AtLeast => Cond::AtLeast(flag, number),
            Less => Cond::Below(flag, number),
            Greater => Cond::All(vec![Cond::AtLeast(flag, number), not(Cond::Equals(flag, value))]),
            AtMost => Cond::Any(vec![Cond::Below(flag, number), Cond::Equals(flag, value)]),
            Equal => not(Cond::True(flag)),
            Unequal => Cond::True(flag),
            _ => Cond::Expr(expr),
        },
        [Term::Flag(flag), Term::Value(_), Term::Apply(Equal)] => not(Cond::True(flag)),
        [Term::Flag(flag), Term::Value(_), Term::Apply(Unequal)] => Cond::True(flag),
        [Term::Count(item), Term::Value(Value::Int(number @ 0..=0xffff_fffe)), Term::Apply(operator)] => {
            let has = |count: i64| if count == 0 { Cond::Always } else { Cond::Has(item, count as u32) };
            match operator {
                AtLeast => has(number),
                Greater => has(number + 1),
                Less => not(has(number)),
                AtMost => not(has(number + 1)),
                Equal => Cond::All(vec![has(number), not(has(number + 1))]),
                _ => Cond::Expr(expr),
            }
        }
        _ => Cond::Expr(expr),
    }
}

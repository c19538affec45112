//! Lowers Yarn's expressions and conditions, once their types are known.

use wayfare_format::*;

use super::functions::as_text;
use super::typing::{Holds, Type};
use super::{Place, Writer, full_title, is_group, visits_flag};
use crate::commands::{all, not};
use crate::diagnostics::{Code, Role, Span, kind};
use crate::syntax::Word;
use crate::syntax::expression::{Form, Tree};
use crate::syntax::yarn::{Expression, Guard};

/// How many groups' conditions may ask, one after another, whether a group has any content.
const LONGEST_ASKING: usize = 4;

impl<'s> Writer<'_, '_, '_, 's> {
    /// An expression's type and tree, with nothing left in it that only Yarn has. None after a fault.
    pub(super) fn resolved(&mut self, expression: &Expression, wanted: Option<Type>) -> Option<(Option<Type>, Tree)> {
        self.record_smart_variables(expression);
        let (of_type, mut tree) = self.typing.check(expression, wanted);
        if let Some(fault) = self.typing.faults.drain(..).next() {
            let lowering = &mut *self.lowering;
            let name = lowering.report.text(fault.span).trim_start_matches('$');
            if !lowering.suppressed.broken && !lowering.suppressed.mention(name) {
                lowering.report.error(fault.code, fault.span, fault.message);
            }
            return None;
        }
        tree.each_mut(&mut |part| {
            if let Form::Call(function, arguments) = &part.form
                && let [Tree { at, form: Form::Text(title) }] = &arguments[..]
                && let Some(form) = self.about_node(function, &Word::new(title, expression.span_of(at)))
            {
                part.form = form;
            }
        });
        Some((of_type, tree))
    }

    /// They are replaced by what they stand for, so no lookup records them.
    fn record_smart_variables(&mut self, expression: &Expression) {
        if self.lowering.report.mentions.is_none() {
            return;
        }
        expression.tree.clone().each_mut(&mut |part| {
            if let Form::Name(name) = &part.form
                && self.typing.variables.get(&**name).is_some_and(|it| matches!(it.holds, Holds::Smart(_)))
            {
                self.lowering.record(kind::SMART_VARIABLE, Role::Uses, &Word::new(name, expression.span_of(&part.at)));
            }
        });
    }

    /// What a function that asks about a node stands for. `visited` asks about a room if no node has the title.
    fn about_node(&mut self, function: &str, title: &Word) -> Option<Form> {
        let nodes = self.nodes;
        let group = nodes.titles.get_key_value(&**title);
        let is_a_member =
            || nodes.titles.values().flatten().any(|(node, _)| full_title(node).as_deref() == Some(title));
        let holds = |cond| Form::Lowered(Term::Holds(cond));
        let lowering = &mut *self.lowering;
        if !["visited", "visited_count", "has_any_content"].contains(&function) {
            return None;
        } else if lowering.report.mentions.as_ref().is_some_and(|mentions| mentions.is_probe(title)) {
            lowering.node(title);
            return (function != "visited").then_some(Form::Int(0));
        } else if group.is_some() {
            lowering.node(title);
        } else if function == "visited" && lowering.peek(Some(title), |symbols| &symbols.rooms).is_some() {
            return None;
        } else if function == "has_any_content" || !is_a_member() {
            lowering
                .report
                .warning(Code::UnknownVisit, title.span, format!("no node is called \"{title}\""))
                .suggest(title, nodes.titles.keys().copied());
            return Some(if function == "visited_count" { Form::Int(0) } else { Form::Bool(false) });
        }
        Some(match (function, group) {
            ("visited", _) => holds(Cond::Tallied(lowering.seen_tally(title))),
            ("visited_count", _) => {
                lowering.flag_to_read(&visits_flag(title)).map_or(Form::Int(0), |it| Form::Lowered(Term::Flag(it)))
            }
            (_, Some((&name, _))) if self.asked_of.contains(&name) || self.asked_of.len() >= LONGEST_ASKING => {
                lowering.invalid(
                    title.span,
                    format!("whether \"{title}\" has any content depends on itself, or on too many other groups"),
                );
                Form::Bool(false)
            }
            (_, Some((&name, members))) if is_group(members) => {
                self.asked_of.push(name);
                let open =
                    members.iter().map(|(node, _)| all(node.whens.iter().map(|it| self.guard(it, false)).collect()));
                let any = Cond::Any(open.collect());
                self.asked_of.pop();
                holds(any)
            }
            _ => Form::Bool(true),
        })
    }

    pub(super) fn value(&mut self, expression: &Expression, wanted: Option<Type>) -> Option<Expr> {
        let (_, tree) = self.resolved(expression, wanted)?;
        self.lowering.tree_value((&expression.source, expression.span), &tree, None)
    }

    /// An expression whose value shows as Yarn Spinner would show it. With `is_text`, the value is that text.
    pub(super) fn shown_value(&mut self, expression: &Expression, is_text: bool) -> Option<Expr> {
        let (of_type, mut tree) = self.resolved(expression, None)?;
        if is_text || of_type == Some(Type::Bool) {
            tree = Tree { at: tree.at.clone(), form: as_text(of_type, tree) };
        }
        self.lowering.tree_value((&expression.source, expression.span), &tree, None)
    }

    /// That a guard lets the dialogue through.
    pub(super) fn guard(&mut self, guard: &Guard, may_roll: bool) -> Cond {
        let fresh = self.once(guard).map(|tally| not(Cond::Tallied(tally)));
        let test = guard.test.as_ref().and_then(|test| {
            let (_, tree) = self.resolved(test, Some(Type::Bool))?;
            self.lowering.tree_condition((&test.source, test.span), &tree, may_roll)
        });
        all(fresh.into_iter().chain(test).collect())
    }

    pub(super) fn once(&mut self, guard: &Guard) -> Option<Tally> {
        guard.once.then(|| self.lowering.tally(guard.span)).flatten()
    }

    /// The same for a condition that is tested again and again: any dice in it are rolled now, into a flag.
    pub(super) fn steady_guard(&mut self, place: &mut Place, guard: &Guard) -> Cond {
        let cond = self.guard(guard, true);
        let Some(flag) = (cond.throws() > 1).then(|| self.roll_flag(place, guard.span)).flatten() else { return cond };
        let set = |value| Op::Effect(Effect::Set(flag, Value::Bool(value)));
        let past = place.draft.next() + 3;
        place.draft.ops.extend([set(false), Flow::Unless(cond, past).into(), set(true)]);
        Cond::True(flag)
    }

    /// A flag for a value that has to stay as it is while the present statement runs.
    pub(super) fn roll_flag(&mut self, place: &mut Place, span: Span) -> Option<Flag> {
        place.rolls += 1;
        let name = Word::new(&format!("roll-{}", place.rolls), span);
        self.lowering.flag_to_read(&name);
        self.lowering.flag_to_set(&name)
    }
}

/// How particular a guard is: one for `once`, one for a condition, and one for each logical operator in that.
pub(super) fn complexity(guard: &Guard) -> u32 {
    use Operator::*;
    let mut count = u32::from(guard.once) + u32::from(guard.test.is_some());
    if let Some(test) = &guard.test {
        test.tree
            .clone()
            .each_mut(&mut |part| count += u32::from(matches!(part.form, Form::Apply(And | Or | Xor | Not, _))));
    }
    count
}

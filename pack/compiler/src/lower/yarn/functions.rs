//! The types of the functions that Yarn can call.

use wayfare_format::Operator;

use super::typing::{Type, Typing};
use crate::diagnostics::Code;
use crate::syntax::expression::{Form, Tree};
use crate::syntax::yarn::Expression;

/// Those that take numbers and give one.
const OF_NUMBERS: &str = "abs ceil dec decimal dice floor inc int max min random random_range round round_places";

/// A value as a text, with `True` and `False` spelt as Yarn Spinner does.
pub(super) fn as_text(of_type: Option<Type>, value: Tree) -> Form {
    Form::Apply(if of_type == Some(Type::Bool) { Operator::ToTruthText } else { Operator::ToText }, vec![value])
}

impl Typing<'_> {
    pub(super) fn called(
        &mut self,
        within: &Expression,
        tree: &Tree,
        function: &str,
        arguments: &[Tree],
    ) -> (Option<Type>, Form) {
        let apply = |operator, operands| Tree { at: tree.at.clone(), form: Form::Apply(operator, operands) };
        let mut all = |wanted| arguments.iter().map(|it| self.argument(within, it, wanted)).collect::<Vec<_>>();
        let call =
            |arguments: Vec<(_, Tree)>| Form::Call(function.into(), arguments.into_iter().map(|it| it.1).collect());
        let (gives, form) = match (function, arguments) {
            ("string" | "format_invariant", [_]) => {
                let (of_type, value) = all((function != "string").then_some(Type::Number)).remove(0);
                (Type::Text, as_text(of_type, value))
            }
            ("random_range_float", [_, _]) => {
                let mut ends = all(Some(Type::Number));
                let (most, least) = (ends.remove(1).1, ends.remove(0).1);
                let share = Tree { at: tree.at.clone(), form: Form::Call("random".into(), Vec::new()) };
                let part = apply(Operator::Multiply, vec![apply(Operator::Subtract, vec![most, least.clone()]), share]);
                (Type::Number, Form::Apply(Operator::Add, vec![least, part]))
            }
            ("string", _) => (Type::Text, call(all(None))),
            ("number", _) => (Type::Number, call(all(None))),
            ("bool", _) => (Type::Bool, call(all(None))),
            _ if OF_NUMBERS.split(' ').any(|known| known == function) => (Type::Number, call(all(Some(Type::Number)))),
            _ => {
                let ids: Vec<_> = arguments.iter().map(|argument| self.id(within, function, argument)).collect();
                if let ("visited_count", [Tree { form: Form::Text(title), .. }]) = (function, &ids[..]) {
                    self.counted.insert(crate::syntax::Word::new(title, within.span).to_string());
                }
                let gives = match function {
                    "count" | "visited_count" => Type::Number,
                    "flag" => Type::Any,
                    _ => Type::Bool,
                };
                (gives, Form::Call(function.into(), ids))
            }
        };
        (Some(gives), form)
    }

    /// The argument of a function that asks about a node or a thing of the game's. Its quotes may be left out.
    fn id(&mut self, within: &Expression, function: &str, argument: &Tree) -> Tree {
        if let Form::Member(id) = &argument.form
            && !id.contains('.')
        {
            return Tree { at: argument.at.clone(), form: Form::Text(id.clone()) };
        }
        let (_, id) = self.expect(within, argument, None);
        if matches!(id.form, Form::Name(_)) {
            self.fault(
                Code::InvalidValue,
                within,
                argument,
                format!("\"{function}\" takes a name in quotes, and no variable"),
            );
        }
        id
    }
}

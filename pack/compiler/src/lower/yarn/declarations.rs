//! Enums and declared variables, and the values that variables begin with.

use rustc_hash::FxHashSet;
use wayfare_format::*;

use super::Writer;
use super::typing::{Enumeration, Holds, Type, Typing, Variable};
use crate::diagnostics::{Code, Report, Role, kind};
use crate::syntax::expression::{Form, Tree};
use crate::syntax::yarn::{Declaration, Enum};
use crate::syntax::{FlagValue, Word};

/// The value of a number, a text, `true` or `false` that is written as such.
fn literal(tree: &Tree) -> Option<Form> {
    match &tree.form {
        Form::Bool(_) | Form::Int(_) | Form::Fraction(_) | Form::Text(_) => Some(tree.form.clone()),
        Form::Apply(Operator::Negate, operands) => match operands[0].form {
            Form::Int(number) => Some(Form::Int(-number)),
            Form::Fraction(number) => Some(Form::Fraction(-number)),
            _ => None,
        },
        _ => None,
    }
}

impl<'s> Typing<'s> {
    pub(super) fn add_enum(&mut self, written: &'s Enum, report: &mut Report) {
        let Enum { name, cases: all } = written;
        if self.type_named(name).is_some() {
            report.error(Code::DuplicateId, name.span, format!("another type is called \"{name}\""));
            return;
        }
        let has_values = all.iter().any(|case| case.1.is_some());
        let mut cases: Vec<(&Word, Form)> = Vec::new();
        let (mut names, mut values) = (FxHashSet::default(), FxHashSet::default());
        for (index, (case, value)) in (0..).zip(all) {
            let raw = value.as_ref().map_or((!has_values).then_some(Form::Int(index)), |value| literal(&value.tree));
            let fault = match (&raw, value) {
                _ if !names.insert(&**case) => "comes twice",
                (None, None) => "needs a value, since another case has one",
                (None | Some(Form::Bool(_)), _) => "needs a plain number or text as its value",
                (Some(raw), _) if cases.first().is_some_and(|first| Type::of(&first.1) != Type::of(raw)) => {
                    "has a value of another type than the first case's"
                }
                (Some(raw), _) if !values.insert(format!("{raw:?}")) => "has the value of another case",
                (Some(_), _) => "",
            };
            if !fault.is_empty() {
                report.error(Code::InvalidValue, case.span, format!("the case \"{case}\" {fault}"));
            }
            cases.push((case, raw.unwrap_or(Form::Int(index))));
        }
        self.enums.push(Enumeration { name, cases });
    }

    /// A declaration whose value is no constant makes a smart variable, which stands for that expression.
    pub(super) fn add_declaration(&mut self, declaration: &'s Declaration, report: &mut Report) {
        let Declaration { name, value, of_type } = declaration;
        let named = of_type.as_ref().and_then(|of_type| {
            let found = self.type_named(of_type);
            if found.is_none() {
                report
                    .error(Code::WrongType, of_type.span, format!("unknown type: \"{of_type}\""))
                    .hint("the types are number, string, bool and the game's enums");
            }
            found
        });
        let is_constant = literal(&value.tree).is_some() || matches!(value.tree.form, Form::Member(_));
        let holds = if is_constant { Holds::Declared(value) } else { Holds::Smart(value) };
        let of_type = named.or_else(|| literal(&value.tree).as_ref().and_then(Type::of));
        if self.variables.contains_key(&**name) {
            report.error(Code::DuplicateId, name.span, format!("${name} is declared twice"));
        } else {
            self.variables.insert(name.to_string(), Variable { of_type, holds, first: name.span });
        }
    }

    fn type_named(&self, name: &str) -> Option<Type> {
        match &*name.to_lowercase() {
            "number" => Some(Type::Number),
            "string" => Some(Type::Text),
            "bool" | "boolean" => Some(Type::Bool),
            _ => self.enums.iter().position(|it| **it.name == *name).map(Type::Enum),
        }
    }
}

impl Writer<'_, '_, '_, '_> {
    /// Checks each declaration, and has every start of the game give the variables their first values. `start.flags`
    /// comes after, and so has the last word.
    pub(super) fn declarations(&mut self) {
        let mut firsts = Vec::new();
        for (name, Variable { of_type, holds, first }) in self.typing.variables.clone() {
            let name = Word::new(&name, first);
            if let Some(why) = self.typing.clash_with_game(&name) {
                self.lowering.report.error(Code::WrongType, first, why);
            }
            let value = match (holds, of_type) {
                (Holds::Smart(value), _) => {
                    self.lowering.record(kind::SMART_VARIABLE, Role::Declares, &name);
                    self.value(value, of_type).and(None)
                }
                (Holds::Declared(value), _) => self.resolved(value, of_type).and_then(|(_, tree)| literal(&tree)),
                // A flag that is not set counts as 0 or false already.
                (Holds::Implied, Some(Type::Text)) => Some(Form::Text(String::new())),
                (Holds::Implied, Some(Type::Enum(at))) => self.typing.enums[at].cases.first().map(|it| it.1.clone()),
                (Holds::Implied, _) => None,
            };
            let value = match value {
                Some(Form::Bool(value)) => FlagValue::Bool(value),
                Some(Form::Int(value)) => FlagValue::Int(value),
                Some(Form::Fraction(value)) => FlagValue::Fraction(value),
                Some(Form::Text(text)) => FlagValue::Text(Word::new(&text, first)),
                _ => continue,
            };
            let is_declared = matches!(holds, Holds::Declared(_));
            match if is_declared { self.lowering.flag_to_set(&name) } else { self.lowering.flag_to_unset(&name) } {
                Some(flag @ Flag::Global(_)) => firsts.push(Op::Effect(Effect::Set(flag, self.lowering.value(&value)))),
                Some(_) if is_declared => {
                    _ = self
                        .lowering
                        .invalid(first, format!("${name} belongs to a room or a world, and cannot be declared here"))
                }
                _ => {}
            }
        }
        let story = &mut *self.lowering.story;
        let starts = story.checkpoints.iter().map(|checkpoint| &checkpoint.1).chain([&story.start]);
        for setup in starts.map(|start| start.setup).collect::<Vec<_>>() {
            story.blocks[setup.index()].ops.splice(..0, firsts.iter().cloned());
        }
    }
}

//! The types of Yarn's variables and expressions.
//!
//! A variable that is not declared has the type of the game's flag of its name, or else the one that its uses ask for.
//! Checking an expression also spells out what only Yarn has: enum cases, smart variables and a few functions.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::Operator;

use crate::content::Dialogue;
use crate::diagnostics::{Code, Span};
use crate::symbols::{Lowering, Types};
use crate::syntax::expression::{Form, Tree};
use crate::syntax::yarn::{Destination, Expression, Part, Statement, each_statement};
use crate::syntax::{Document, Word};

/// How often the expressions are gone through, for one variable to get its type from another.
const MOST_ROUNDS: usize = 64;
/// How many smart variables may lead one to another, and how many parts they may add to one expression.
const LONGEST_CHAIN: usize = 32;
const MOST_PARTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Bool,
    Number,
    Text,
    Enum(usize),
    /// Of a flag that the game gives values of several types.
    Any,
}

impl Type {
    pub fn of(constant: &Form) -> Option<Self> {
        match constant {
            Form::Bool(_) => Some(Self::Bool),
            Form::Int(_) | Form::Fraction(_) => Some(Self::Number),
            Form::Text(_) => Some(Self::Text),
            _ => None,
        }
    }
}

pub(super) struct Enumeration<'s> {
    pub name: &'s Word,
    pub cases: Vec<(&'s Word, Form)>,
}

#[derive(Clone, Copy)]
pub(super) struct Variable<'s> {
    pub of_type: Option<Type>,
    pub holds: Holds<'s>,
    pub first: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Holds<'s> {
    Declared(&'s Expression),
    Smart(&'s Expression),
    Implied,
}

pub(super) struct Fault {
    pub code: Code,
    pub span: Span,
    pub message: String,
}

#[derive(Default)]
pub(super) struct Typing<'s> {
    pub enums: Vec<Enumeration<'s>>,
    pub variables: IndexMap<String, Variable<'s>>,
    /// The titles that `visited_count` asks about.
    pub counted: FxHashSet<String>,
    of_game: FxHashMap<String, Type>,
    pub faults: Vec<Fault>,
    /// Every variable that can get a type has it.
    is_settled: bool,
    /// How many variables have got their type.
    learnt: usize,
    /// The smart variables that are being spelt out, and how many more parts they may have.
    chain: Vec<String>,
    room: usize,
}

/// What an expression is for.
#[derive(Clone, Copy)]
enum Purpose<'s> {
    Is(Option<Type>),
    Sets(&'s Word),
}

fn purposes(file: &Dialogue) -> Vec<(&Expression, Purpose<'_>)> {
    fn shown(parts: &[Part]) -> impl Iterator<Item = (&Expression, Purpose<'_>)> {
        parts.iter().filter_map(|part| if let Part::Value(it, _) = part { Some((it, Purpose::Is(None))) } else { None })
    }
    let script = &file.script;
    let mut found: Vec<_> = script.declarations.iter().map(|it| (&it.value, Purpose::Sets(&it.name))).collect();
    found.extend(script.commands.iter().flat_map(|command| &command.words).flat_map(|word| shown(&word.parts)));
    let is_true = |test| (test, Purpose::Is(Some(Type::Bool)));
    for node in &script.nodes {
        found.extend(node.whens.iter().flat_map(|guard| &guard.test).map(is_true));
        each_statement(&node.body, &mut |statement| {
            found.extend(statement.guards().into_iter().flat_map(|guard| &guard.test).map(is_true));
            found.extend(statement.lines().into_iter().flat_map(|line| shown(&line.parts)));
            found.extend(match statement {
                Statement::Set(name, value) => Some((value, Purpose::Sets(name))),
                Statement::Call(call) => Some((call, Purpose::Is(None))),
                Statement::Wait(seconds) => Some((seconds, Purpose::Is(Some(Type::Number)))),
                Statement::Jump(Destination::Computed(to)) | Statement::Detour(Destination::Computed(to)) => {
                    Some((to, Purpose::Is(Some(Type::Text))))
                }
                _ => None,
            });
        });
    }
    found
}

impl<'s> Typing<'s> {
    pub fn of(files: &'s [Document<Dialogue>], lowering: &mut Lowering) -> Self {
        let plain = [(Types::BOOL, Type::Bool), (Types::NUMBER, Type::Number), (Types::TEXT, Type::Text)];
        let as_type = |types| plain.iter().find(|it| it.0 == types).map_or(Type::Any, |it| it.1);
        let of_game = lowering.types_of_flags().into_iter().map(|(name, types)| (name, as_type(types))).collect();
        let mut typing = Self { of_game, ..Self::default() };
        let scripts = || files.iter().map(|file| &file.body.script);
        for command in scripts().flat_map(|script| &script.commands) {
            if let [name, flag, ..] = &command.words[..]
                && let (Some(name @ ("ask" | "inc")), Some(flag)) = (name.plain(), flag.plain())
            {
                let of_type = if name == "inc" { Type::Number } else { Type::Any };
                typing.of_game.entry(flag.trim_start_matches('$').into()).or_insert(of_type);
            }
        }
        for written in scripts().flat_map(|script| &script.enums) {
            typing.add_enum(written, lowering.report);
        }
        for declaration in scripts().flat_map(|script| &script.declarations) {
            typing.add_declaration(declaration, lowering.report);
        }
        let purposes: Vec<_> = files.iter().flat_map(|file| purposes(&file.body)).collect();
        for _ in 0..MOST_ROUNDS {
            let learnt = typing.learnt;
            for &(expression, purpose) in &purposes {
                let wanted = match purpose {
                    Purpose::Is(wanted) => wanted,
                    Purpose::Sets(name) => typing.variable(name, name.span, None),
                };
                if let ((Some(found), _), Purpose::Sets(name)) = (typing.check(expression, wanted), purpose) {
                    typing.variable(name, name.span, Some(found));
                }
            }
            typing.faults.clear();
            if typing.learnt == learnt {
                break;
            }
        }
        typing.is_settled = true;
        typing
    }

    /// The type of a variable, which becomes `wanted` if it has none yet.
    pub fn variable(&mut self, name: &str, span: Span, wanted: Option<Type>) -> Option<Type> {
        if !self.variables.contains_key(name) {
            // A name with a dot is a room's variable, or one of the engine's own flags.
            if let Some(known) = self.of_game.get(name).copied().or(name.contains('.').then_some(Type::Any)) {
                return Some(known);
            }
            self.variables.insert(name.into(), Variable { of_type: None, holds: Holds::Implied, first: span });
        }
        let variable = &mut self.variables[name];
        if variable.of_type.is_none() && wanted.is_some() && !self.is_settled {
            (variable.of_type, self.learnt) = (wanted, self.learnt + 1);
        }
        variable.of_type
    }

    /// What is wrong if the game's other files give a declared variable values of another type.
    pub fn clash_with_game(&self, name: &str) -> Option<String> {
        let (own, given) = (self.variables.get(name)?, *self.of_game.get(name)?);
        if matches!(own.holds, Holds::Smart(_)) {
            return Some(format!("${name} stands for an expression, and the game sets a flag of that name"));
        }
        let own = self.raw(own.of_type?);
        (!fits(own, given))
            .then(|| format!("${name} is {}, and the game gives it {}", self.words(own), self.words(given)))
    }

    /// The type of an enum's values, or any other type itself.
    fn raw(&self, of_type: Type) -> Type {
        let Type::Enum(at) = of_type else { return of_type };
        self.enums[at].cases.first().and_then(|case| Type::of(&case.1)).unwrap_or(Type::Any)
    }

    fn words(&self, of_type: Type) -> String {
        match of_type {
            Type::Bool => "true or false".into(),
            Type::Number => "a number".into(),
            Type::Text => "a text".into(),
            Type::Enum(at) => format!("a case of {}", self.enums[at].name),
            Type::Any => "any value".into(),
        }
    }

    /// An expression's type, and its tree in the terms of any other expression. What is wrong is added to `faults`.
    pub fn check(&mut self, expression: &Expression, wanted: Option<Type>) -> (Option<Type>, Tree) {
        self.room = MOST_PARTS;
        self.expect(expression, &expression.tree, wanted)
    }

    pub(super) fn fault(&mut self, code: Code, within: &Expression, tree: &Tree, message: String) {
        self.faults.push(Fault { code, span: within.span_of(&tree.at), message });
    }

    pub(super) fn expect(&mut self, within: &Expression, tree: &Tree, wanted: Option<Type>) -> (Option<Type>, Tree) {
        let (found, form) = self.infer(within, tree, wanted);
        self.require(within, tree, found, wanted);
        (found, Tree { at: tree.at.clone(), form })
    }

    /// As `expect`, but an enum's case may stand for its value.
    pub(super) fn argument(&mut self, within: &Expression, tree: &Tree, wanted: Option<Type>) -> (Option<Type>, Tree) {
        let (found, form) = self.infer(within, tree, wanted);
        let found = found.map(|found| self.raw(found));
        self.require(within, tree, found, wanted);
        (found, Tree { at: tree.at.clone(), form })
    }

    fn require(&mut self, within: &Expression, tree: &Tree, found: Option<Type>, wanted: Option<Type>) {
        if let Some((found, wanted)) = found.zip(wanted).filter(|&(found, wanted)| !fits(found, wanted)) {
            let (written, found, wanted) = (&within.source[tree.at.clone()], self.words(found), self.words(wanted));
            self.fault(Code::WrongType, within, tree, format!("{written} is {found}, where {wanted} is needed"));
        }
    }

    fn infer(&mut self, within: &Expression, tree: &Tree, wanted: Option<Type>) -> (Option<Type>, Form) {
        self.room = self.room.saturating_sub(usize::from(!self.chain.is_empty()));
        match &tree.form {
            Form::Name(name) => self.named(within, tree, name, wanted),
            Form::Member(name) => match self.case(within, tree, name, wanted) {
                Some((of_type, raw)) => (Some(of_type), raw),
                None => (None, tree.form.clone()),
            },
            Form::Apply(operator, operands) => self.applied(within, *operator, operands, wanted),
            Form::Call(function, arguments) => self.called(within, tree, function, arguments),
            constant => (Type::of(constant), constant.clone()),
        }
    }

    fn named(&mut self, within: &Expression, tree: &Tree, name: &str, wanted: Option<Type>) -> (Option<Type>, Form) {
        let key = Word::new(name, within.span_of(&tree.at));
        let smart =
            self.variables.get(&*key).and_then(|it| if let Holds::Smart(it) = it.holds { Some(it) } else { None });
        let of_type = self.variable(&key, key.span, wanted.filter(|_| smart.is_none()));
        let Some(smart) = smart.filter(|_| self.is_settled) else {
            if of_type.is_none() {
                let message = format!("nothing says what ${name} is: declare it, as in <<declare ${name} = 0>>");
                self.fault(Code::WrongType, within, tree, message);
            }
            return (of_type, tree.form.clone());
        };
        let (before, is_a_loop) = (self.faults.len(), self.chain.iter().any(|outer| *outer == *key));
        if is_a_loop || self.chain.len() >= LONGEST_CHAIN || self.room == 0 {
            let why = if is_a_loop { "depends on itself" } else { "stands for too long an expression" };
            self.fault(Code::InvalidValue, within, tree, format!("${name} {why}"));
            return (of_type, Form::Bool(false));
        }
        self.chain.push(key.to_string());
        let (_, mut meant) = self.expect(smart, &smart.tree, of_type);
        self.chain.pop();
        self.faults.truncate(before + 1);
        meant.each_mut(&mut |part| part.at = tree.at.clone());
        (of_type, meant.form)
    }

    /// `Food.Apple`, or `.Apple` if only one enum can be meant.
    fn case(&mut self, within: &Expression, tree: &Tree, written: &str, wanted: Option<Type>) -> Option<(Type, Form)> {
        let written = Word::new(written, Span::default());
        let (owner, name) = written.split_once('.').unwrap_or((&written, ""));
        let may_be = |at: usize, it: &Enumeration| match wanted {
            Some(Type::Enum(wanted)) if owner.is_empty() => at == wanted,
            _ => owner.is_empty() || **it.name == *owner,
        };
        let enums = self.enums.iter().enumerate().filter(|&(at, it)| may_be(at, it));
        let found: Vec<_> = enums
            .filter_map(|(at, it)| Some((at, it.cases.iter().find(|case| **case.0 == *name)?.1.clone())))
            .collect();
        let message = match &found[..] {
            [(at, raw)] => return Some((Type::Enum(*at), raw.clone())),
            [] if name.is_empty() => {
                format!("\"{written}\" is no value: a variable is ${written}, and a text is in quotes")
            }
            [] => format!("no enum that can be meant here has the case {written}"),
            [(at, _), ..] => format!("several enums have this case: write {}{written}", self.enums[*at].name),
        };
        self.fault(Code::WrongType, within, tree, message);
        None
    }

    fn applied(
        &mut self,
        within: &Expression,
        operator: Operator,
        operands: &[Tree],
        wanted: Option<Type>,
    ) -> (Option<Type>, Form) {
        use Operator::*;
        let (takes, gives) = match operator {
            Not | And | Or | Xor => (Type::Bool, Type::Bool),
            Less | AtMost | Greater | AtLeast => (Type::Number, Type::Bool),
            Equal | Unequal | Add => return self.alike(within, operator, operands, wanted),
            _ => (Type::Number, Type::Number),
        };
        let operands = operands.iter().map(|operand| self.expect(within, operand, Some(takes)).1);
        (Some(gives), Form::Apply(operator, operands.collect()))
    }

    /// An operator whose two sides have one type, which either may tell.
    fn alike(
        &mut self,
        within: &Expression,
        operator: Operator,
        operands: &[Tree],
        wanted: Option<Type>,
    ) -> (Option<Type>, Form) {
        let before = self.faults.len();
        let (mut of_type, mut first) = self.expect(within, &operands[0], None);
        let between = self.faults.len();
        let hint = wanted.filter(|&it| operator == Operator::Add && matches!(it, Type::Number | Type::Text));
        let (other, second) = self.expect(within, &operands[1], of_type.or(hint));
        if of_type.is_none() && other.is_some() {
            self.faults.drain(before..between);
            (of_type, first) = self.expect(within, &operands[0], other);
        }
        if operator == Operator::Add && matches!(of_type, Some(Type::Bool | Type::Enum(_))) {
            self.require(within, &operands[0], of_type, Some(Type::Number));
        }
        let sum = of_type.filter(|&it| it != Type::Any).or(other);
        (if operator == Operator::Add { sum } else { Some(Type::Bool) }, Form::Apply(operator, vec![first, second]))
    }
}

fn fits(found: Type, wanted: Type) -> bool {
    found == wanted || found == Type::Any || wanted == Type::Any
}

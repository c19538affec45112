//! The types of flags and expressions. A flag's type is that of whatever the content gives it, so expressions are
//! checked once everything has been lowered.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use wayfare_format::*;

use super::Lowering;
use crate::diagnostics::{Code, Span};

/// What something may be: a set of the three types.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Types(u8);

impl Types {
    pub const BOOL: Self = Self(1);
    pub const NUMBER: Self = Self(2);
    pub const TEXT: Self = Self(4);
    pub const ANY: Self = Self(7);
    /// Of a flag that nothing sets. It passes for anything.
    const UNKNOWN: Self = Self(0);

    fn of(value: Value) -> Self {
        match value {
            Value::Bool(_) => Self::BOOL,
            Value::Int(_) | Value::Fraction(_) => Self::NUMBER,
            Value::Text(_) => Self::TEXT,
        }
    }

    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn fits(self, other: Self) -> bool {
        self == Self::UNKNOWN || other == Self::UNKNOWN || self.and(other) != Self::UNKNOWN
    }

    fn words(self) -> String {
        let all = [(Self::NUMBER, "a number"), (Self::TEXT, "a text"), (Self::BOOL, "true or false")];
        all.iter().filter(|it| self.and(it.0) != Self::UNKNOWN).map(|it| it.1).collect::<Vec<_>>().join(" or ")
    }
}

/// What an operator takes, and what it gives. `Add` gives what it is given.
fn signature(operator: Operator) -> (Types, Types) {
    use Operator::*;
    match operator {
        Not | And | Or | Xor => (Types::BOOL, Types::BOOL),
        Less | AtMost | Greater | AtLeast => (Types::NUMBER, Types::BOOL),
        Equal | Unequal | ToBool => (Types::ANY, Types::BOOL),
        Add => (Types::NUMBER.or(Types::TEXT), Types::UNKNOWN),
        ToText | ToTruthText => (Types::ANY, Types::TEXT),
        ToNumber => (Types::ANY, Types::NUMBER),
        Negate | Abs | Round | Floor | Ceil | Inc | Dec | Int | Decimal | Subtract | Multiply | Divide | Remainder
        | Min | Max | RoundPlaces => (Types::NUMBER, Types::NUMBER),
    }
}

/// An expression as it was written.
pub(crate) struct Written {
    pub expr: Expr,
    /// For each term, the part of the expression that it completes.
    pub spans: Vec<Span>,
    pub wanted: Types,
    /// The flag that gets its value.
    pub assigns: Option<Flag>,
}

/// What lowering notes for the checks here.
#[derive(Default)]
pub(crate) struct Expressions {
    pub written: Vec<Written>,
    /// Each `eq` with a text: the flag, the text, and where that is.
    pub compared: Vec<(Flag, Name, Span)>,
    /// The condition that is being lowered is an `if` command's, which may roll dice.
    pub may_roll: bool,
    /// The expressions of a command in Yarn, which are lowered before it is, by their place. None is one at fault.
    pub prepared: FxHashMap<Span, Option<Expr>>,
}

/// By [`Flag::family`].
type FlagTypes = FxHashMap<Flag, Types>;

struct Mismatch {
    span: Span,
    message: String,
}

impl Written {
    fn check(&self, flags: &FlagTypes, quote: impl Fn(Span) -> String) -> (Types, Option<Mismatch>) {
        let mut found = None;
        let mut expect = |(types, span): (Types, Span), wanted: Types| {
            if !types.fits(wanted) && found.is_none() {
                let message = format!("{} is {}, where {} is needed", quote(span), types.words(), wanted.words());
                found = Some(Mismatch { span, message });
            }
        };
        let next = |at: &mut usize| self.spans[std::mem::replace(at, *at + 1)];
        let leaf = |at: &mut usize, term: &Term| {
            let types = match *term {
                Term::Value(value) => Types::of(value),
                Term::Flag(Flag::Travel(TravelFlag::World | TravelFlag::Trip)) => Types::TEXT,
                Term::Flag(Flag::Travel(TravelFlag::Open)) | Term::Holds(_) => Types::BOOL,
                Term::Flag(Flag::Travel(TravelFlag::Left)) | Term::Count(_) | Term::Die(_) => Types::NUMBER,
                Term::Flag(flag) => flags.get(&flag.family()).copied().unwrap_or_default(),
                Term::Apply(_) => Types::UNKNOWN,
            };
            (types, next(at))
        };
        let apply = |at: &mut usize, operator, first: (Types, Span), second: Option<(Types, Span)>| {
            let (takes, mut gives) = signature(operator);
            expect(first, takes);
            if let Some(second) = second {
                expect(second, takes);
                if matches!(operator, Operator::Add | Operator::Equal | Operator::Unequal) {
                    expect(second, first.0);
                }
                if operator == Operator::Add {
                    gives = first.0.or(second.0).and(takes);
                }
            }
            (gives, next(at))
        };
        let Some(whole) = self.expr.fold(&mut 0, leaf, apply) else { return (Types::UNKNOWN, None) };
        expect(whole, self.wanted);
        (whole.0, found)
    }

    fn words(&self) -> impl Iterator<Item = Name> {
        self.expr.terms.iter().filter_map(|term| if let Term::Value(Value::Text(it)) = *term { Some(it) } else { None })
    }

    fn flags(&self) -> impl Iterator<Item = Flag> {
        let read = self.expr.terms.iter().filter_map(|term| if let Term::Flag(it) = *term { Some(it) } else { None });
        read.chain(self.assigns).map(Flag::family)
    }
}

impl Lowering<'_, '_> {
    /// Checks every expression, and gives each `ask` the answers that the story looks for.
    pub(crate) fn finish_expressions(&mut self) {
        let Expressions { written, compared, .. } = std::mem::take(&mut self.expressions);
        let asks = self.story.ops().any(|op| matches!(op, Op::Flow(Flow::Ask(_))));
        if written.is_empty() && compared.is_empty() && !asks {
            return;
        }
        let given = self.story.given_values();
        let types = self.flag_types(&given, &written);
        for expression in &written {
            let quote = |span| format!("\"{}\"", self.report.text(span));
            if let (_, Some(Mismatch { span, message })) = expression.check(&types, quote) {
                self.report.error(Code::WrongType, span, message).hint("string(x) and number(x) convert");
            }
        }
        self.warn_of_flags_as_texts(&given, &written, &compared);
        if asks {
            self.fill_known_answers(&given, &written, &compared);
        }
    }

    /// What each flag is given by all that has been lowered so far.
    pub(crate) fn types_of_flags(&self) -> Vec<(String, Types)> {
        let types = self.flag_types(&self.story.given_values(), &self.expressions.written);
        types.into_iter().map(|(flag, types)| (self.story.spell_flag(flag), types)).collect()
    }

    fn flag_types(&self, given: &[(Flag, Value)], written: &[Written]) -> FlagTypes {
        let mut types = FlagTypes::default();
        let note = |types: &mut FlagTypes, flag: Flag, more: Types| {
            let known = types.entry(flag.family()).or_default();
            std::mem::replace(known, known.or(more)) != *known
        };
        for &(flag, value) in given {
            note(&mut types, flag, Types::of(value));
        }
        for op in self.story.ops() {
            match op {
                Op::Effect(Effect::Inc { flag, .. }) => _ = note(&mut types, *flag, Types::NUMBER),
                Op::Flow(Flow::Ask(Ask { flag, wants, .. })) => {
                    note(
                        &mut types,
                        *flag,
                        if matches!(wants, Wanted::Text { .. }) { Types::TEXT } else { Types::NUMBER },
                    );
                }
                _ => {}
            }
        }
        // One flag may get its type from another, so they go round until none changes.
        loop {
            let mut has_changed = false;
            for (flag, expression) in written.iter().filter_map(|it| Some((it.assigns?, it))) {
                if let (more, None) = expression.check(&types, |_| String::new()) {
                    has_changed |= note(&mut types, flag, more);
                }
            }
            if !has_changed {
                return types;
            }
        }
    }

    /// Warns of `eq: 'price'` where `price` is a flag, and the flag that is tested can never hold that word.
    fn warn_of_flags_as_texts(
        &mut self,
        given: &[(Flag, Value)],
        written: &[Written],
        compared: &[(Flag, Name, Span)],
    ) {
        let asked = self.story.ops().filter_map(|op| match op {
            Op::Flow(Flow::Ask(Ask { flag, wants: Wanted::Text { .. }, .. })) => Some(flag.family()),
            _ => None,
        });
        let spelt = written.iter().filter(|it| it.words().next().is_some()).filter_map(|it| it.assigns);
        let open: IndexSet<_> = asked.chain(spelt.map(Flag::family)).collect();
        for &(flag, word, span) in compared.iter().filter(|it| !matches!(it.0, Flag::Travel(_))) {
            let text = &self.story[word];
            let is_a_variable = || text.strip_prefix("here.").and_then(|name| self.story.names.find(name)).is_some();
            let can_hold = || open.contains(&flag.family()) || given.contains(&(flag.family(), Value::Text(word)));
            if (self.usage.flags_set.contains_key(&word) || is_a_variable()) && !can_hold() {
                let name = self.story.spell_flag(flag);
                self.report
                    .warning(
                        Code::FlagAsText,
                        span,
                        format!("\"{name}\" is compared with the text \"{text}\", not with that flag"),
                    )
                    .hint(format!("to compare the two flags, write {{ expr: '{name} == {text}' }}"))
                    .about(text);
            }
        }
    }

    /// The words that a typed flag is compared with: by `eq`, in an expression, or through another flag that meets it in one.
    fn fill_known_answers(&mut self, given: &[(Flag, Value)], written: &[Written], compared: &[(Flag, Name, Span)]) {
        for (block, pc, flag) in self.open_questions() {
            let is_about_it = |it: &&Written| it.flags().any(|other| other == flag);
            let meetings = || written.iter().filter(is_about_it).filter(|it| it.assigns != Some(flag));
            let tests = || meetings().filter(|it| it.expr.terms.iter().any(compares));
            let others: IndexSet<_> = tests().flat_map(Written::flags).filter(|&other| other != flag).collect();
            let copies: IndexSet<_> = meetings().filter_map(|it| it.assigns.map(Flag::family)).chain([flag]).collect();
            let held = given.iter().filter(|it| others.contains(&it.0));
            let words: IndexSet<_> = (compared.iter().filter(|it| copies.contains(&it.0.family())).map(|it| it.1))
                .chain(tests().flat_map(Written::words))
                .chain(held.filter_map(|it| if let Value::Text(word) = it.1 { Some(word) } else { None }))
                .filter(|&word| word != Name::default())
                .collect();
            let span = self.map.blocks.get(block).copied().unwrap_or_default();
            let texts = words.into_iter().map(|word| (word, self.answer_text(word, span))).collect();
            if let Op::Flow(Flow::Ask(Ask { wants: Wanted::Text { known, .. }, .. })) =
                &mut self.story.blocks[block].ops[pc]
            {
                *known = texts;
            }
        }
    }

    /// Each `ask` for a text that knows no answers yet: its block, its position and its flag.
    fn open_questions(&self) -> Vec<(usize, usize, Flag)> {
        let ops = self
            .story
            .blocks
            .iter()
            .enumerate()
            .flat_map(|(at, block)| block.ops.iter().enumerate().map(move |op| (at, op)));
        let question = |(block, (pc, op)): (usize, (usize, &Op))| match op {
            Op::Flow(Flow::Ask(Ask { flag, wants: Wanted::Text { known, .. }, .. })) if known.is_empty() => {
                Some((block, pc, flag.family()))
            }
            _ => None,
        };
        ops.filter_map(question).collect()
    }
}

fn compares(term: &Term) -> bool {
    matches!(term, Term::Apply(Operator::Equal | Operator::Unequal))
}

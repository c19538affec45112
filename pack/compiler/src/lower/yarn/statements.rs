//! Lowers the statements of a node.

use std::cmp::Reverse;

use wayfare_format::*;

use super::expressions::complexity;
use super::typing::{Holds, Type};
use super::{Place, Writer};
use crate::commands::{YarnCommand, all};
use crate::content::Saliency;
use crate::diagnostics::{Code, Role, Span, kind};
use crate::syntax::Word;
use crate::syntax::expression::{Form, Tree};
use crate::syntax::yarn::{Argument, Command, Destination, Expression, Guard, Item, Line, Part, Statement};

impl<'s> Writer<'_, '_, '_, 's> {
    pub(super) fn statements(&mut self, place: &mut Place<'s>, body: &'s [Statement]) {
        for statement in body {
            place.rolls = 0;
            match statement {
                Statement::Line(line) => self.branches(place, &[&line.guard], |this, place, _| this.say(place, line)),
                Statement::Options(items) => self.options(place, items),
                Statement::LineGroup(items) => {
                    let guards: Vec<_> = items.iter().map(|item| vec![&item.line.guard]).collect();
                    self.pick(place, &guards, |this, place, index| {
                        this.say(place, &items[index].line);
                        this.statements(place, &items[index].body);
                    });
                }
                Statement::Branches(branches) => {
                    self.branches(place, &statement.guards(), |this, place, at| {
                        this.statements(place, &branches[at].1)
                    });
                }
                Statement::Set(name, value) => place.draft.ops.extend(self.assignment(name, value).map(Op::from)),
                Statement::Call(call) => _ = self.value(call, None),
                Statement::Jump(to) => _ = self.lead(place, to, NodeMove::Jump),
                Statement::Detour(to) => _ = self.lead(place, to, NodeMove::Detour),
                Statement::Return => self.go(place, NodeMove::Return, Span::default()),
                Statement::Stop => self.go(place, NodeMove::Stop, Span::default()),
                Statement::Wait(seconds) => place.draft.ops.extend(self.wait(seconds)),
                Statement::Command(index) => self.command(place, *index),
            }
        }
    }

    fn say(&mut self, place: &mut Place, line: &Line) {
        let speech = self.speech(place, line, false);
        place.draft.offers.push((place.draft.next(), line.span));
        place.draft.ops.push(speech.op());
    }

    /// Runs the first branch whose guard holds.
    fn branches(
        &mut self,
        place: &mut Place<'s>,
        guards: &[&Guard],
        mut branch: impl FnMut(&mut Self, &mut Place<'s>, usize),
    ) {
        let mut ends = Vec::new();
        for (index, guard) in guards.iter().enumerate() {
            let when = self.guard(guard, true);
            let test = (when != Cond::Always).then(|| place.draft.gap());
            place.draft.ops.extend(self.once(guard).map(Effect::Mark).map(Op::from));
            branch(self, place, index);
            ends.extend((index + 1 < guards.len()).then(|| place.draft.gap()));
            if let Some(test) = test {
                place.draft.fill(test, Flow::Unless(when, place.draft.next()).into());
            }
        }
        place.draft.join(ends);
    }

    fn options(&mut self, place: &mut Place<'s>, items: &'s [Item]) {
        let prepare = |item: &Item| (self.steady_guard(place, &item.line.guard), self.speech(place, &item.line, true));
        let prepared: Vec<_> = items.iter().map(prepare).collect();
        let (head, mut offers, mut ends) = (place.draft.gap(), Vec::new(), Vec::new());
        for (item, (when, speech)) in items.iter().zip(prepared) {
            offers.push(Offer { text: speech.text, when, to: place.draft.next() });
            place.draft.offers.push((place.draft.next(), item.line.span));
            // Each option begins with an instruction of its own, so that its place is not that of its first line.
            let mark = self.once(&item.line.guard).map(Effect::Mark);
            place.draft.ops.push(mark.map_or(Flow::Jump(place.draft.next() + 1).into(), Op::from));
            place.draft.ops.extend(self.speaks_options.then(|| speech.op()));
            self.statements(place, &item.body);
            ends.push(place.draft.gap());
        }
        place.draft.join(ends);
        place.draft.fill(head, Flow::Choose { offers, otherwise: place.draft.next() }.into());
    }

    /// Runs the one of several branches, each with its guards, that the saliency strategy picks. Gives the pick's place.
    pub(super) fn pick(
        &mut self,
        place: &mut Place<'s>,
        guards: &[Vec<&Guard>],
        mut branch: impl FnMut(&mut Self, &mut Place<'s>, usize),
    ) -> usize {
        let mut when = |guards: &Vec<&Guard>| all(guards.iter().map(|guard| self.steady_guard(place, guard)).collect());
        let whens: Vec<_> = guards.iter().map(&mut when).collect();
        place.groups += 1;
        let (key, at) = (format!("views:{}:{}", place.name, place.groups), place.draft.ops.len());
        let (head, mut candidates, mut ends) = (place.draft.gap(), Vec::new(), Vec::new());
        for (index, (own, when)) in guards.iter().zip(whens).enumerate() {
            let is_counted = matches!(self.saliency, Saliency::BestLeastSeen | Saliency::RandomBestLeastSeen)
                && guards.len() > 1
                && own.iter().all(|guard| !guard.once);
            let views =
                is_counted.then(|| Tally { key: self.lowering.name(&format!("{key}.{index}")), scope: Scope::Game });
            let rank = if self.saliency == Saliency::First { 0 } else { own.iter().map(|it| complexity(it)).sum() };
            candidates.push(Candidate { when, views, rank, to: place.draft.next() });
            for guard in own {
                place.draft.ops.extend(self.once(guard).map(Effect::Mark).map(Op::from));
            }
            branch(self, place, index);
            ends.push(place.draft.gap());
        }
        place.draft.join(ends);
        candidates.sort_by_key(|candidate| Reverse(candidate.rank));
        for (index, candidate) in (0..).zip(&mut candidates) {
            candidate.rank = if self.saliency == Saliency::RandomBestLeastSeen { !candidate.rank } else { index };
        }
        place.draft.fill(head, Flow::Pick(Pick { candidates, otherwise: place.draft.next() }).into());
        at
    }

    fn assignment(&mut self, name: &Word, value: &Expression) -> Option<Effect> {
        if self.typing.variables.get(&**name).is_some_and(|variable| matches!(variable.holds, Holds::Smart(_))) {
            self.lowering.invalid(name.span, format!("${name} stands for an expression, and cannot be set"));
            return None;
        }
        let (flag, wanted) = (self.lowering.flag_to_set(name)?, self.typing.variable(name, name.span, None));
        let (_, tree) = self.resolved(value, wanted)?;
        let expr = self.lowering.tree_value((&value.source, value.span), &tree, Some(flag))?;
        Some(match expr.terms[..] {
            [Term::Value(value)] => Effect::Set(flag, value),
            // A proof follows a counter further than it does a sum.
            [
                Term::Flag(own),
                Term::Value(Value::Int(by @ -0xffff_ffff..=0xffff_ffff)),
                Term::Apply(operator @ (Operator::Add | Operator::Subtract)),
            ] if own == flag => Effect::Inc { flag, by: if operator == Operator::Add { by } else { -by }, wrap: None },
            _ => Effect::Assign(flag, expr),
        })
    }

    pub(super) fn go(&mut self, place: &mut Place, how: NodeMove, span: Span) {
        if let NodeMove::Jump(node) | NodeMove::Detour(node) = how {
            self.lowering.note_call(&place.draft, node, span);
            place.draft.offers.push((place.draft.next(), span));
        }
        place.draft.ops.push(Flow::Node { how, exit: 0 }.into());
    }

    /// A jump or a detour. A title that is worked out is compared with each node's in turn.
    fn lead(&mut self, place: &mut Place, to: &Destination, how: fn(RoutineId) -> NodeMove) -> Option<()> {
        let (expr, span) = match to {
            Destination::Named(title) => {
                let node = self.lowering.node(title)?;
                self.go(place, how(node), title.span);
                return Some(());
            }
            Destination::Computed(title) => (self.value(title, Some(Type::Text))?, title.span),
        };
        let flag = match expr.terms[..] {
            [Term::Value(Value::Text(title))] => {
                return self.lead(place, &Destination::Named(Word::new(&self.lowering.story[title], span)), how);
            }
            [Term::Flag(flag)] => flag,
            _ => {
                let flag = self.roll_flag(place, span)?;
                place.draft.ops.push(Effect::Assign(flag, expr).into());
                flag
            }
        };
        self.lowering.record(kind::COMPUTED_TITLE, Role::Uses, &Word::new("", span));
        let mut ends = Vec::new();
        for title in self.nodes.titles.keys() {
            let title = self.lowering.name(title);
            place.draft.ops.push(Flow::Unless(Cond::Equals(flag, Value::Text(title)), place.draft.next() + 3).into());
            self.go(place, how(self.lowering.symbols.nodes[&title]), span);
            ends.push(place.draft.gap());
        }
        self.go(place, NodeMove::Astray, span);
        place.draft.join(ends);
        Some(())
    }

    fn wait(&mut self, seconds: &Expression) -> Option<Op> {
        let (_, tree) = self.resolved(seconds, Some(Type::Number))?;
        let fixed = |seconds: f64| Some(Op::Stage(StageOp::Wait((seconds * 1000.0).round().clamp(0.0, 1e9) as Millis)));
        match tree.form {
            Form::Int(seconds) => fixed(seconds as f64),
            Form::Fraction(seconds) => fixed(seconds),
            _ => {
                let thousand = Tree { at: tree.at.clone(), form: Form::Int(1000) };
                let ms = Tree { at: tree.at.clone(), form: Form::Apply(Operator::Multiply, vec![tree, thousand]) };
                let numbers =
                    vec![(Quantity::Time, self.lowering.tree_value((&seconds.source, seconds.span), &ms, None)?)];
                Some(Op::Computed(Box::new(Computed { op: Op::Stage(StageOp::Wait(1)), numbers })))
            }
        }
    }

    fn command(&mut self, place: &mut Place<'s>, index: usize) {
        let written = &place.file.script.commands[index];
        match &place.file.commands[index] {
            YarnCommand::Ours(commands) => {
                for word in written.words.iter().filter(|word| !word.is_quoted) {
                    if let Some(Part::Value(value, _)) = word.parts.last() {
                        let expr = self.value(value, None);
                        self.lowering.expressions.prepared.insert(value.span, expr);
                    }
                }
                self.lowering.commands(&mut place.draft, commands);
            }
            YarnCommand::Other(why) => place.draft.ops.extend(self.custom(written, why.as_deref()).map(Op::Stage)),
        }
    }

    /// A command for the host.
    fn custom(&mut self, command: &Command, why_not_ours: Option<&str>) -> Option<StageOp> {
        if let Some(name) = command.words[0].plain() {
            let message = match why_not_ours {
                Some(why) => format!("this is not the game's \"{name}\" command: {why}"),
                None => format!("unknown command: \"{name}\""),
            };
            let finding = self.lowering.report.warning(Code::UnknownCommand, command.span, message);
            finding.about(name).hint("it is told to the host as a custom event, and changes nothing");
            finding.suggest(name, crate::commands::Command::names().filter(|_| why_not_ours.is_none()));
        }
        if let Some(words) = command.words.iter().map(Argument::plain).collect::<Option<Vec<_>>>() {
            let args = Some(serde_json::json!(words[1..]).to_string());
            return Some(StageOp::Custom { name: self.lowering.name(words[0]), args });
        }
        let words: Vec<_> = command.words.iter().map(|word| self.joined(word)).collect();
        Some(StageOp::CustomWords(words.into_iter().collect::<Option<_>>()?))
    }

    /// A word's parts as one text.
    fn joined(&mut self, word: &Argument) -> Option<Expr> {
        let mut terms = vec![Term::Value(Value::Text(Name::default()))];
        for part in &word.parts {
            match part {
                Part::Words(words) => terms.push(Term::Value(Value::Text(self.lowering.name(words)))),
                Part::Value(value, _) => terms.extend(self.shown_value(value, true)?.terms),
                Part::Colon(_) => continue,
            }
            terms.push(Term::Apply(Operator::Add));
        }
        let source = self.lowering.report.text(word.span).to_owned();
        Some(Expr { source: self.lowering.name(&source), terms })
    }
}

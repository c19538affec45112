//! What stands between `<<` and `>>`.

use wayfare_format::Operator;

use super::nodes::is_title;
use super::{Argument, Command, Declaration, Destination, Expression, Guard, Parser, Part, Statement, split_name};
use crate::syntax::Word;
use crate::syntax::expression::{Form, Tree};

const ASSIGNMENTS: [(&str, Operator); 5] = {
    use Operator::*;
    [("+=", Add), ("-=", Subtract), ("*=", Multiply), ("/=", Divide), ("%=", Remainder)]
};

/// What follows `=` or `to`.
fn assigned(text: &str) -> Option<&str> {
    text.strip_prefix('=').or_else(|| Some(split_name(text)).filter(|it| it.0 == "to").map(|it| it.1))
}

impl<'a> Parser<'a> {
    /// None for a mistake, and for a declaration, which does nothing where it stands.
    pub(super) fn command(&mut self, written: &str, command: &'a str) -> Option<Statement> {
        let (keyword, rest) = split_name(command);
        let is_apart = rest.is_empty() || command[keyword.len()..].starts_with([' ', '\t', '$', '{']);
        Some(match (if is_apart { keyword } else { "" }, rest) {
            ("set", _) => self.assignment(command, rest)?,
            ("declare", _) => return self.declaration(command, rest).and(None),
            ("jump", _) => Statement::Jump(self.destination(command, rest)?),
            ("detour", _) => Statement::Detour(self.destination(command, rest)?),
            ("return", "") => Statement::Return,
            ("stop", "") => Statement::Stop,
            ("case" | "endenum", _) => return self.refuse(written, format!("this <<{keyword}>> is in no enum")),
            ("call", _) if split_name(rest).1.starts_with('(') => Statement::Call(self.expression(rest)?),
            ("wait", _) if let Some(seconds) = braced(rest) => Statement::Wait(self.expression(seconds)?),
            ("wait", _) if rest.starts_with(|sign: char| sign.is_ascii_digit() || ".$".contains(sign)) => {
                Statement::Wait(self.expression(rest)?)
            }
            _ if command.is_empty() => return self.refuse(written, "this command is empty"),
            _ => {
                let command = Command { span: self.span(written), words: self.arguments(command)? };
                self.script.commands.push(command);
                Statement::Command(self.script.commands.len() - 1)
            }
        })
    }

    /// `if x`, `elseif x`, `once` or `once if x`.
    pub(super) fn guard(&mut self, command: &'a str) -> Option<Guard> {
        let (once, test) = match split_name(command) {
            ("once", "") => (true, None),
            ("once", rest) if let ("if", test) = split_name(rest) => (true, Some(test)),
            ("if" | "elseif", test) => (false, Some(test)),
            _ => {
                return self
                    .refuse(command, "expected \"if\" and a condition, \"once\", or \"once if\" and a condition");
            }
        };
        let test = match test {
            Some("") => return self.refuse(command, "this has no condition"),
            Some(test) => Some(self.expression(test)?),
            None => None,
        };
        Some(Guard { span: self.span(command), once, test })
    }

    fn variable(&mut self, command: &str, text: &'a str) -> Option<(Word, &'a str)> {
        match text.strip_prefix('$').map(split_name).filter(|(name, _)| !name.is_empty()) {
            Some((name, rest)) => Some((self.word(name), rest)),
            None => self.refuse(command, "expected a variable, such as $purse"),
        }
    }

    fn assignment(&mut self, command: &str, text: &'a str) -> Option<Statement> {
        let (name, rest) = self.variable(command, text)?;
        if let Some(value) = assigned(rest) {
            return Some(Statement::Set(name, self.expression(value)?));
        }
        let Some(&(sign, operator)) = ASSIGNMENTS.iter().find(|(sign, _)| rest.starts_with(sign)) else {
            return self.refuse(command, "expected =, to, +=, -=, *=, /= or %= after the variable");
        };
        let Expression { span, mut tree, .. } = self.expression(&rest[sign.len()..])?;
        let shift = span.bytes().start - self.offset(text);
        tree.each_mut(&mut |part| part.at = part.at.start + shift..part.at.end + shift);
        let own = Tree { at: 0..1 + name.span.bytes().len(), form: Form::Name(name.to_string()) };
        let tree = Tree { at: 0..text.len(), form: Form::Apply(operator, vec![own, tree]) };
        Some(Statement::Set(name, Expression { span: self.span(text), source: text.into(), tree }))
    }

    fn declaration(&mut self, command: &str, text: &'a str) -> Option<()> {
        let (name, rest) = self.variable(command, text)?;
        let Some(value) = assigned(rest) else {
            return self.refuse(command, format!("a declaration needs a value, as in <<declare ${name} = 0>>"));
        };
        let typed = value.rsplit_once(char::is_whitespace).filter(|(_, last)| split_name(last).0 == *last);
        let typed = typed.and_then(|(before, last)| Some((before.trim_end().strip_suffix("as")?, last)));
        let (value, of_type) = match typed.filter(|(value, _)| value.ends_with(char::is_whitespace)) {
            Some((value, of_type)) => (value, Some(self.word(of_type))),
            None => (value, None),
        };
        let declaration = Declaration { name, value: self.expression(value)?, of_type };
        self.script.declarations.push(declaration);
        Some(())
    }

    pub(super) fn case(&mut self, command: &'a str) -> Option<(Word, Option<Expression>)> {
        let (name, rest) = split_name(split_name(command).1);
        let value = match assigned(rest) {
            _ if name.is_empty() || name.contains('.') => {
                return self.refuse(command, "a case needs a name of one word");
            }
            Some(value) => Some(self.expression(value)?),
            None if rest.is_empty() => None,
            None => return self.refuse(rest, "expected = and the case's value"),
        };
        Some((self.word(name), value))
    }

    fn destination(&mut self, command: &str, text: &'a str) -> Option<Destination> {
        match braced(text) {
            Some(inside) => Some(Destination::Computed(self.expression(inside)?)),
            None if is_title(text) => Some(Destination::Named(self.word(text))),
            None => self.refuse(command, "expected a node's title, or an expression in braces"),
        }
    }

    /// Spaces part the words, but for those in quotes or braces.
    fn arguments(&mut self, command: &'a str) -> Option<Vec<Argument>> {
        let (mut words, mut rest) = (Vec::new(), command);
        while !rest.is_empty() {
            let (start, mut parts, mut is_quoted, mut is_open) = (rest, Vec::new(), false, false);
            while let Some(letter) = rest.chars().next().filter(|letter| is_open || !letter.is_whitespace()) {
                let after = &rest[letter.len_utf8()..];
                rest = match letter {
                    '{' => self.value(rest, false, &mut parts)?,
                    '"' if is_open || after.contains('"') => {
                        (is_quoted, is_open) = (true, !is_open);
                        after
                    }
                    '\\' if after.starts_with(['"', '\\', '{', '}']) => {
                        Part::add_words(&mut parts, &after[..1]);
                        &after[1..]
                    }
                    _ => {
                        Part::add_words(&mut parts, &rest[..letter.len_utf8()]);
                        after
                    }
                };
            }
            let span = self.span(&start[..start.len() - rest.len()]);
            words.push(Argument { span, parts, is_quoted, begins_with_quote: start.starts_with('"') });
            rest = rest.trim_start();
        }
        Some(words)
    }
}

fn braced(text: &str) -> Option<&str> {
    text.strip_prefix('{')?.strip_suffix('}')
}

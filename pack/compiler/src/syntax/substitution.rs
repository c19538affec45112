//! Makes a copy of a template's JSON, with an argument wherever a parameter is named.

use serde_json::Value;

use super::json5::{DEEPEST, Json, Member, Node};
use super::values::Word;
use crate::diagnostics::{Code, Report, Span, nearest};

/// The fields in which a number is meant as a text.
const TEXT_FIELDS: &[&str] =
    &["expr", "name", "text", "label", "topic", "look", "say", "toast", "caption", "prompt", "img"];

/// Why no copy was made.
pub(crate) enum Failure {
    /// An argument does not fit its place, which has been reported.
    Misfit,
    TooLarge,
    TooDeep,
}

pub(crate) struct Substitution<'a> {
    /// Each parameter with its argument.
    pub bound: Vec<(&'a Word, Node)>,
    /// The command or thing that asks for the copy.
    pub call: Span,
    /// How many more values, and bytes of text, all copies may have.
    pub room: &'a mut usize,
    pub report: &'a mut Report,
}

impl Substitution<'_> {
    /// Every span of the copy is its own, so that what is counted in it is counted apart from other copies.
    pub fn copy(&mut self, node: &Node) -> Result<Node, Failure> {
        let copy = self.report.copy_for(self.call);
        self.fill(node, copy, "", 0)
    }

    fn spend(&mut self, size: usize, depth: usize) -> Result<(), Failure> {
        *self.room = self.room.checked_sub(size).ok_or(Failure::TooLarge)?;
        if depth > DEEPEST { Err(Failure::TooDeep) } else { Ok(()) }
    }

    /// `field` is the key that `node` stands under.
    fn fill(&mut self, node: &Node, copy: u32, field: &str, depth: usize) -> Result<Node, Failure> {
        self.spend(1, depth)?;
        let value = match &node.value {
            Json::Text(text) => {
                let whole = self.bound.iter().find(|(name, _)| text.strip_prefix('@') == Some(name));
                let wants_text = |argument: &Node| match argument.value {
                    _ if field == "expr" => true,
                    Json::Int(_) | Json::Float(_) => TEXT_FIELDS.contains(&field),
                    _ => TEXT_FIELDS.contains(&field) && argument.get("expr").is_some(),
                };
                match whole.map(|(_, argument)| argument) {
                    Some(argument) if !wants_text(argument) => return self.argument(&argument.clone(), None, depth),
                    _ => Json::Text(self.splice(text, node.span, field == "expr")?),
                }
            }
            Json::List(nodes) => {
                Json::List(nodes.iter().map(|node| self.fill(node, copy, field, depth + 1)).collect::<Result<_, _>>()?)
            }
            Json::Object(members) => {
                let member = |Member { key, key_span, node }: &Member| {
                    let node = self.fill(node, copy, if field == "with" { "" } else { key }, depth + 1)?;
                    Ok(Member { key: self.splice(key, *key_span, false)?, key_span: key_span.in_copy(copy), node })
                };
                Json::Object(members.iter().map(member).collect::<Result<_, _>>()?)
            }
            Json::Null | Json::Bool(_) | Json::Int(_) | Json::Float(_) => node.value.clone(),
        };
        Ok(Node { span: node.span.in_copy(copy), value })
    }

    /// An argument keeps its place in the source, so that what is wrong with it is shown at the call. `parent` is the
    /// span and the new copy number of the value around it.
    fn argument(&mut self, node: &Node, parent: Option<(Span, u32)>, depth: usize) -> Result<Node, Failure> {
        self.spend(1 + node.text().map_or(0, str::len), depth)?;
        let copy = match parent {
            Some((around, copy)) if node.span.is_in_copy_of(around) => copy,
            _ => self.report.copy_for(self.call),
        };
        let mut inner = |inner: &Node| self.argument(inner, Some((node.span, copy)), depth + 1);
        let value = match &node.value {
            Json::List(nodes) => Json::List(nodes.iter().map(inner).collect::<Result<_, _>>()?),
            Json::Object(members) => {
                let member = |Member { key, key_span, node }: &Member| {
                    Ok(Member { key: key.clone(), key_span: key_span.in_copy(copy), node: inner(node)? })
                };
                Json::Object(members.iter().map(member).collect::<Result<_, _>>()?)
            }
            Json::Null | Json::Bool(_) | Json::Int(_) | Json::Float(_) | Json::Text(_) => node.value.clone(),
        };
        Ok(Node { span: node.span.in_copy(copy), value })
    }

    /// The parameter with the longest name that `text` begins with, unless a letter or digit of ASCII goes on from it.
    fn parameter_at(&self, text: &str) -> Option<usize> {
        let ends = |rest: &str| !rest.starts_with(|letter: char| letter.is_ascii_alphanumeric());
        let named = (0..self.bound.len()).filter(|&at| text.strip_prefix(&**self.bound[at].0).is_some_and(ends));
        named.max_by_key(|&at| self.bound[at].0.len())
    }

    fn splice(&mut self, text: &str, span: Span, is_expression: bool) -> Result<Box<str>, Failure> {
        self.spend(text.len(), 0)?;
        let (mut spliced, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('@') {
            spliced += before;
            rest = after;
            if let Some(escaped) = after.strip_prefix('@').filter(|name| self.parameter_at(name).is_some()) {
                spliced.push('@');
                rest = escaped;
            } else if let Some(at) = self.parameter_at(after) {
                let in_braces = spliced.rsplit_once("{expr:").is_some_and(|(_, open)| !open.contains('}'));
                let part = self.as_text(at, is_expression || in_braces)?;
                self.spend(part.len(), 0)?;
                spliced += &part;
                rest = &after[self.bound[at].0.len()..];
            } else {
                self.check_spelling(after, span);
                spliced.push('@');
            }
        }
        Ok((spliced + rest).into())
    }

    fn as_text(&mut self, parameter: usize, in_expression: bool) -> Result<String, Failure> {
        let (name, argument) = &self.bound[parameter];
        let field = |key| argument.get(key).and_then(Node::text);
        Ok(match (&argument.value, field("expr"), field("text")) {
            (Json::Text(text), ..) => text.to_string(),
            (Json::Bool(_) | Json::Int(_) | Json::Float(_), ..) => Value::from(argument).to_string(),
            (_, Some(expression), _) if in_expression => format!("({expression})"),
            (_, Some(expression), _) => format!("{{expr:{expression}}}"),
            (.., Some(line)) => line.to_owned(),
            (Json::Null | Json::List(_) | Json::Object(_), None, None) => {
                let message = format!("\"{name}\" is put inside a text, so it must be a text, a number or {{ expr }}");
                self.report.error(Code::InvalidValue, argument.span, message);
                return Err(Failure::Misfit);
            }
        })
    }

    /// Any other `@` stays as it is written, but one that nearly names a parameter is most likely a slip.
    fn check_spelling(&mut self, after: &str, span: Span) {
        let word = after.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
        if let Some(near) = nearest(word, self.bound.iter().map(|(name, _)| &***name)).filter(|_| !word.is_empty()) {
            let message = format!("unknown parameter \"@{word}\": did you mean \"@{near}\"?");
            self.report.warning(Code::UnknownField, span, message).hint("it is left as it is written");
        }
    }
}

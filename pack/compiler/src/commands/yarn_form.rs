//! The form that commands have in Yarn: `<<gain rope 2>>`, `<<walk mab door>>`, `<<tween crate to.x:500 ms:900>>`.

use super::{BlockCommand, Command, Commands};
use crate::diagnostics::Span;
use crate::syntax::Reader;
use crate::syntax::declaring::{Forms, Json, Node};
use crate::syntax::expression::Form;
use crate::syntax::json5::Member;
use crate::syntax::yarn::{self, Argument, Part};

/// What a command in a Yarn file is to the game.
pub(crate) enum YarnCommand {
    Ours(Commands),
    /// It is for the host. If it has the name of one of ours, this says why it is not that.
    Other(Option<String>),
}

impl YarnCommand {
    /// Takes the first way of dealing its words out to the command's fields that reads with no fault.
    pub fn read(command: &yarn::Command, reader: &mut Reader) -> Self {
        let (name, words) = command.words.split_first().expect("a command has a name");
        let holds_commands = |head: &&str| BlockCommand::KEYS.iter().any(|keys| keys[0] == *head);
        let Some(keys) = name.plain().filter(|head| !holds_commands(head)).and_then(Command::fields_of) else {
            return Self::Other(None);
        };
        let (mut placed, mut named) = (Vec::new(), Vec::new());
        for word in words {
            match key_of(word) {
                Some(key) => insert(&mut named, key, word.span, value(word, key.len() + 1)),
                None => placed.push(value(word, 0)),
            }
        }
        let mut why = None;
        for members in layouts(keys, name.span, &placed, &named) {
            let mut trial = Reader::new(reader.former);
            let commands = trial.read(&Node { span: command.span, value: Json::Object(members.into()) });
            match (commands, trial.report.first_message()) {
                (Some(commands), None) => {
                    reader.applications.extend(trial.applications);
                    return Self::Ours(commands);
                }
                (_, message) => why = message.map(str::to_owned),
            }
        }
        Self::Other(Some(why.unwrap_or_else(|| "it has too many words".into())))
    }
}

/// The ways to give a command its words, with the plainest last. The first field takes one word or a list of them, and
/// the other fields one each, in order. A command that has a `who` takes that first.
fn layouts(keys: &[&str], head: Span, placed: &[Node], named: &[Member]) -> Vec<Vec<Member>> {
    let member = |key: &str, node: Node| Member { key: key.into(), key_span: head, node };
    let layout = |who: Option<&Node>, words: &[Node], first_takes: usize| {
        let (own, rest) = words.split_at_checked(first_takes).filter(|(_, rest)| rest.len() < keys.len())?;
        let first = match own {
            [] => Node { span: head, value: Json::Bool(true) },
            [one] => one.clone(),
            [one, .., last] => {
                Node { span: head.at(one.span.bytes().start..last.span.bytes().end), value: Json::List(own.into()) }
            }
        };
        let values = std::iter::once(first).chain(rest.iter().cloned());
        let members = keys.iter().zip(values).map(|(key, node)| member(key, node));
        Some(members.chain(who.map(|who| member("who", who.clone()))).chain(named.iter().cloned()).collect())
    };
    let Some((first, rest)) = placed.split_first() else {
        let nested = vec![member(keys[0], Node { span: head, value: Json::Object(named.into()) })];
        return (!named.is_empty()).then_some(nested).into_iter().chain(layout(None, &[], 0)).collect();
    };
    let with_who = |first_takes| layout(Some(first), rest, first_takes).filter(|_| keys.contains(&"who"));
    let whole = layout(None, placed, placed.len()).filter(|_| placed.len() > 2);
    [layout(None, placed, 2), with_who(2), with_who(1), whole, layout(None, placed, 1)].into_iter().flatten().collect()
}

/// The `key` of `key:value`.
fn key_of(word: &Argument) -> Option<&str> {
    let Part::Words(start) = word.parts.first()? else { return None };
    let key = start.split_once(':')?.0;
    let is_a_name =
        |name: &str| name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    (!word.begins_with_quote && key.split('.').all(is_a_name) && key.split('.').count() < 8).then_some(key)
}

/// A key with dots names a field of a field.
fn insert(members: &mut Vec<Member>, key: &str, key_span: Span, node: Node) {
    let Some((outer, inner)) = key.split_once('.') else {
        return members.push(Member { key: key.into(), key_span, node });
    };
    let known = members.iter().position(|member| &*member.key == outer && !member.node.members().is_empty());
    let mut inside = known.map_or_else(Vec::new, |at| members.remove(at).node.members().to_vec());
    insert(&mut inside, inner, key_span, node);
    members.push(Member {
        key: outer.into(),
        key_span,
        node: Node { span: key_span, value: Json::Object(inside.into()) },
    });
}

/// A word, less its first `skipped` bytes, as the JSON5 value that it stands for.
fn value(word: &Argument, skipped: usize) -> Node {
    let bytes = word.span.bytes();
    let span = word.span.at((bytes.start + skipped).min(bytes.end)..bytes.end);
    let is_alone = |words: &str| words.len() == skipped && !word.is_quoted;
    match &word.parts[..] {
        [Part::Words(words)] if !word.is_quoted => plain_value(&words[skipped..], span),
        [Part::Value(expression, _)] | [Part::Words(_), Part::Value(expression, _)]
            if word.parts.len() == 1 && !word.is_quoted
                || matches!(&word.parts[0], Part::Words(key) if is_alone(key)) =>
        {
            let node = Node { span: expression.span, value: Json::Text(expression.source.as_str().into()) };
            Node { span, value: Json::Object([Member { key: "expr".into(), key_span: span, node }].into()) }
        }
        parts => {
            let spelt = |part: &Part| match part {
                Part::Words(words) => words.replace('{', "{'{'}"),
                Part::Value(yarn::Expression { tree, source, .. }, _) => match &tree.form {
                    Form::Name(flag) => format!("{{flag:{flag}}}"),
                    _ => format!("{{expr:{source}}}"),
                },
                Part::Colon(_) => ":".into(),
            };
            Node { span, value: Json::Text(parts.iter().map(spelt).collect::<String>()[skipped..].into()) }
        }
    }
}

/// A number, `true`, `false`, `null`, a name, or several of those with commas between.
fn plain_value(text: &str, span: Span) -> Node {
    let is_a_number =
        text.trim_start_matches(['-', '+']).starts_with(|sign: char| sign.is_ascii_digit() || sign == '.');
    let value = match text {
        "true" | "false" => Json::Bool(text == "true"),
        "null" => Json::Null,
        _ if text.contains(',') => {
            let within = |part: &str| {
                let start = span.bytes().start + (part.as_ptr().addr() - text.as_ptr().addr());
                plain_value(part, span.at(start..start + part.len()))
            };
            Json::List(text.split(',').map(within).collect())
        }
        _ if let (true, Ok(number)) = (is_a_number, text.parse()) => Json::Int(number),
        _ if let (true, Ok(number)) = (is_a_number, text.parse()) => Json::Float(number),
        _ => Json::Text(text.strip_prefix('$').unwrap_or(text).into()),
    };
    Node { span, value }
}

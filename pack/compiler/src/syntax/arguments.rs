//! The arguments that a call, a spawn or an instance gives in its `with`, and the name of the copy that they ask for.
//!
//! A name is `press(digit=7,who=ann)`. Arguments that are not numbers, truths or ids are mostly wording, so they are
//! kept apart, as a hash after `#`: saves know a copy by what stands before it.

use serde_json::{Value, json};

use super::declaring::*;
use super::fingerprint::hash_text;
use super::json5::Member;

/// What can have parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    Routine,
    ObjectType,
}

/// One place that names a routine or an object type.
#[derive(Clone)]
pub(crate) struct Application {
    pub pattern: Pattern,
    /// As written.
    pub of: Word,
    /// The name of the copy.
    pub name: Word,
    /// Nothing if `with` is at fault, which has been reported.
    pub arguments: Option<Vec<Member>>,
    /// The whole command or thing.
    pub span: Span,
}

/// The field `with`. [`Reader::apply`] takes what it holds.
#[derive(Default)]
pub(crate) struct Arguments;

impl Shape for Arguments {
    const OPTIONAL: bool = true;

    fn expected() -> String {
        "arguments { name: value }".into()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::Object(_))
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Table::<Anything>::read(node, reader).map(|_| Self)
    }

    fn schema(_: &mut Definitions) -> Value {
        json!({ "type": "object", "additionalProperties": {} })
    }
}

/// The value as it stands in a name, if it is a number, a truth or an id.
fn in_a_name(node: &Node) -> Option<String> {
    match &node.value {
        Json::Null | Json::Bool(_) | Json::Int(_) | Json::Float(_) => Some(Value::from(node).to_string()),
        Json::Text(text) => {
            let is_id = text.trim_start_matches('!').starts_with(char::is_alphabetic)
                && text.trim_start_matches('!').chars().all(|it| it.is_alphanumeric() || "_-.".contains(it))
                && !text.ends_with('.')
                && text.len() <= 48
                && !["null", "true", "false"].contains(&&**text);
            is_id.then(|| text.to_string())
        }
        Json::List(_) | Json::Object(_) => None,
    }
}

fn name_of_copy(of: &str, arguments: &[Member]) -> String {
    let (mut shown, mut hashed) = (Vec::new(), Vec::new());
    for Member { key, node, .. } in arguments {
        match in_a_name(node) {
            Some(value) => shown.push(format!("{key}={value}")),
            None => hashed.push(format!("{key}={}", Value::from(node))),
        }
    }
    shown.sort_unstable();
    hashed.sort_unstable();
    let hash = if hashed.is_empty() { String::new() } else { format!("#{:016x}", hash_text(&hashed.join(","))) };
    format!("{of}({}){hash}", shown.join(","))
}

impl Reader<'_> {
    /// Notes that `node` names the routine or object type `word`, and makes that the name of its copy.
    pub fn apply(&mut self, pattern: Pattern, word: &mut Word, node: &Node) {
        let of = word.clone();
        let arguments = match node.get("with").map(|with| &with.value) {
            None | Some(Json::Null) => Some(Vec::new()),
            Some(Json::Object(members)) => Some(members.to_vec()),
            Some(_) => None,
        };
        if arguments.as_ref().is_none_or(|arguments| !arguments.is_empty()) {
            *word = Word::new(&name_of_copy(&of, arguments.as_deref().unwrap_or_default()), of.span);
        }
        for argument in arguments.iter().flatten() {
            self.note_wording(&argument.node);
        }
        self.applications.push(Application { pattern, of, name: word.clone(), arguments, span: node.span });
    }

    /// Rewording an argument must not move a save in the commands that give it.
    fn note_wording(&mut self, node: &Node) {
        match &node.value {
            Json::Text(_) if in_a_name(node).is_none() => _ = self.lines.insert(node.span),
            Json::List(nodes) => {
                for node in nodes {
                    self.note_wording(node);
                }
            }
            Json::Object(members) => {
                for member in members {
                    self.note_wording(&member.node);
                }
            }
            Json::Null | Json::Bool(_) | Json::Int(_) | Json::Float(_) | Json::Text(_) => {}
        }
    }
}

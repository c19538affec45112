//! The shapes that hold others: lists, tables, pairs and alternatives.

use std::ops::Deref;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::declaring::*;

fn entries(node: &Node) -> &[Node] {
    if let Json::List(nodes) = &node.value { nodes } else { std::slice::from_ref(node) }
}

/// Implements a shape that reads as `T` does.
macro_rules! wrapper {
    ($wrapper:ty, $optional:expr, |$inner:ident, $node:ident| $wrap:expr) => {
        impl<T: Shape> Shape for $wrapper {
            const OPTIONAL: bool = $optional;

            fn expected() -> String {
                T::expected()
            }

            fn fits(value: &Json) -> bool {
                T::fits(value)
            }

            fn read($node: &Node, reader: &mut Reader) -> Option<Self> {
                T::read($node, reader).map(|$inner| $wrap)
            }

            fn schema(definitions: &mut Definitions) -> Value {
                T::schema(definitions)
            }
        }
    };
}

wrapper!(Option<T>, true, |inner, node| Some(inner));
wrapper!(Box<T>, T::OPTIONAL, |inner, node| Box::new(inner));
wrapper!(Located<T>, T::OPTIONAL, |value, node| Located { value, span: node.span });
wrapper!(Required<T>, false, |inner, node| Required(inner));

#[derive(Clone, Copy, Default)]
pub(crate) struct Located<T> {
    pub value: T,
    pub span: Span,
}

/// A list or a table that may not be left out.
#[derive(Default)]
pub(crate) struct Required<T>(pub T);

impl<T> Deref for Required<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A `T`, or null for "none".
#[derive(Default)]
pub(crate) struct OrNull<T>(pub Option<T>);

impl<T: Shape> Shape for OrNull<T> {
    fn expected() -> String {
        T::expected()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::Null) || T::fits(value)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if matches!(node.value, Json::Null) { Some(Self(None)) } else { Some(Self(Some(T::read(node, reader)?))) }
    }

    fn schema(definitions: &mut Definitions) -> Value {
        json!({ "anyOf": [T::schema(definitions), { "type": "null" }] })
    }
}

/// Entries that are at fault are left out.
impl<T: Shape> Shape for Vec<T> {
    const OPTIONAL: bool = true;

    fn expected() -> String {
        "a list [ ... ]".into()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::List(_))
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let mut list = Vec::new();
        for entry in entries(node) {
            // An argument that stands in a list may be several entries, or none.
            match entry.value {
                _ if entry.span.is_in_copy_of(node.span) || T::fits(&entry.value) => list.extend(reader.read(entry)),
                Json::List(_) => list.extend(Self::read(entry, reader)?),
                Json::Null => {}
                _ => list.extend(reader.read(entry)),
            }
        }
        Some(list)
    }

    fn schema(definitions: &mut Definitions) -> Value {
        json!({ "type": "array", "items": T::schema(definitions) })
    }
}

/// One `T`, or a list of at least `LEAST`.
#[derive(Default)]
pub(crate) struct Several<T, const LEAST: usize = 0>(pub Vec<T>);

impl<T, const LEAST: usize> Deref for Several<T, LEAST> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Shape, const LEAST: usize> Shape for Several<T, LEAST> {
    const OPTIONAL: bool = LEAST == 0;

    fn expected() -> String {
        format!("{} or a list of {}", T::expected(), if LEAST == 0 { "them" } else { "one or more" })
    }

    fn fits(value: &Json) -> bool {
        T::fits(value) || matches!(value, Json::List(nodes) if nodes.len() >= LEAST)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Vec::read(node, reader).map(Self)
    }

    fn schema(definitions: &mut Definitions) -> Value {
        let one = T::schema(definitions);
        json!({ "anyOf": [one, { "type": "array", "items": one, "minItems": LEAST }] })
    }
}

impl<A: Shape, B: Shape> Shape for (A, B) {
    fn expected() -> String {
        "a list of two values".into()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::List(nodes) if nodes.len() == 2)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let [a, b] = entries(node) else { return None };
        let (a, b) = (reader.read(a), reader.read(b));
        a.zip(b).or_else(|| {
            reader.lose_parts_of(node);
            None
        })
    }

    fn schema(definitions: &mut Definitions) -> Value {
        let items = [A::schema(definitions), B::schema(definitions)];
        json!({ "type": "array", "items": items, "minItems": 2, "maxItems": 2 })
    }
}

impl<T: Shape, const N: usize> Shape for [T; N]
where
    Self: Default,
{
    fn expected() -> String {
        format!("a list of {N} numbers")
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::List(nodes) if nodes.len() == N)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Vec::read(node, reader)?.try_into().ok()
    }

    fn schema(definitions: &mut Definitions) -> Value {
        json!({ "type": "array", "items": T::schema(definitions), "minItems": N, "maxItems": N })
    }
}

/// Two shapes of different JSON types.
pub(crate) enum Either<A, B> {
    Left(A),
    Right(B),
}

impl<A: Default, B> Default for Either<A, B> {
    fn default() -> Self {
        Self::Left(A::default())
    }
}

impl<A: Shape, B: Shape> Shape for Either<A, B> {
    fn expected() -> String {
        format!("{} or {}", A::expected(), B::expected())
    }

    fn fits(value: &Json) -> bool {
        A::fits(value) || B::fits(value)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if A::fits(&node.value) {
            A::read(node, reader).map(Self::Left)
        } else {
            B::read(node, reader).map(Self::Right)
        }
    }

    fn schema(definitions: &mut Definitions) -> Value {
        json!({ "anyOf": [A::schema(definitions), B::schema(definitions)] })
    }
}

/// `{ id: T }`, in written order. An entry that is at fault is still declared.
#[derive(Default)]
pub(crate) struct Table<T>(pub Vec<(Word, T)>);

impl<T> Table<T> {
    pub fn ids(&self) -> impl Iterator<Item = &Word> {
        self.iter().map(|(id, _)| id)
    }

    pub fn find(&self, id: &str) -> Option<&T> {
        self.iter().find(|(key, _)| &**key == id).map(|(_, entry)| entry)
    }
}

impl<T> Table<OrNull<T>> {
    /// The entries that are not null.
    pub fn given(&self) -> impl Iterator<Item = (&Word, &T)> {
        self.iter().filter_map(|(id, entry)| Some((id, entry.0.as_ref()?)))
    }

    pub fn removes(&self, id: &str) -> bool {
        self.find(id).is_some_and(|entry| entry.0.is_none())
    }
}

impl<T> Deref for Table<T> {
    type Target = [(Word, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Shape> Shape for Table<T> {
    const OPTIONAL: bool = true;

    fn expected() -> String {
        "an object { id: ... }".into()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::Object(_))
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let (mut table, mut seen) = (Vec::with_capacity(node.members().len()), FxHashSet::default());
        for member in node.members().iter().filter(|member| &*member.key != "$schema") {
            if reader.has_given_up() {
                break;
            }
            let key = Word::new(&member.key, member.key_span);
            if seen.insert(key.text.clone()) {
                table.push((key, reader.read(&member.node).unwrap_or_default()));
            } else {
                reader.repeated(member);
            }
        }
        Some(Self(table))
    }

    fn schema(definitions: &mut Definitions) -> Value {
        json!({ "type": "object", "additionalProperties": T::schema(definitions) })
    }
}

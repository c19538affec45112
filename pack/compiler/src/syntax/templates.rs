//! Routines and object types that have parameters. They are kept as JSON, and read once for each set of arguments.

use std::ops::Deref;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::declaring::*;
use super::fingerprint::{FormerNames, Renamed};

/// What can be written with `params`.
pub(crate) trait Parametric: Shape {
    /// The part of a template that is read as `Self`, once it has its arguments.
    fn body(template: &Node, reader: &mut Reader) -> Option<Node>;

    fn template_schema(definitions: &mut Definitions) -> Value;
}

pub(crate) struct Template {
    /// Each parameter, with its default.
    pub params: Vec<(Word, Option<Node>)>,
    /// Nothing if the template is at fault, which has been reported.
    pub body: Option<Node>,
    pub span: Span,
}

/// The field `params`: names, and objects that give names their defaults.
pub(crate) type Params = Several<Either<Word, Table<Unread>>>;

/// A value that is read later.
#[derive(Default)]
pub(crate) struct Unread(pub Option<Node>);

impl Shape for Unread {
    fn expected() -> String {
        "a value".into()
    }

    fn fits(_: &Json) -> bool {
        true
    }

    fn read(node: &Node, _: &mut Reader) -> Option<Self> {
        Some(Self(Some(node.clone())))
    }

    fn schema(_: &mut Definitions) -> Value {
        json!({})
    }
}

impl Template {
    fn read<T: Parametric>(node: &Node, reader: &mut Reader) -> Self {
        let faults = reader.lost.len();
        let mut params: Vec<(Word, Option<Node>)> = Vec::new();
        for entry in reader.field::<Params>(node.get("params")).0 {
            let named = match entry {
                Either::Left(name) => vec![(name, None)],
                Either::Right(Table(defaults)) => defaults.into_iter().map(|(name, it)| (name, it.0)).collect(),
            };
            for (name, default) in named {
                if !name.starts_with(char::is_alphabetic) || !name.chars().all(|it| it.is_alphanumeric() || it == '_') {
                    reader
                        .invalid(name.span, format!("\"{name}\" cannot be the name of a parameter"))
                        .hint("it is a letter, and then letters, digits and _; the @ is written only where it is used");
                } else if params.iter().any(|(other, _)| other.text == name.text) {
                    reader.invalid(name.span, format!("the parameter \"{name}\" is repeated"));
                }
                params.push((name, default));
            }
        }
        let body = T::body(node, reader).filter(|_| reader.lost.len() == faults);
        Self { params, body, span: node.span }
    }
}

/// An entry of [`Patterns`], as written.
enum Entry<T> {
    Plain(T),
    Template(Template),
}

impl<T: Default> Default for Entry<T> {
    fn default() -> Self {
        Self::Plain(T::default())
    }
}

impl<T: Parametric> Shape for Entry<T> {
    fn expected() -> String {
        T::expected()
    }

    fn fits(value: &Json) -> bool {
        T::fits(value)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if node.get("params").is_some() {
            return Some(Self::Template(Template::read::<T>(node, reader)));
        }
        T::read(node, reader).map(Self::Plain)
    }

    fn schema(definitions: &mut Definitions) -> Value {
        json!({ "anyOf": [T::schema(definitions), T::template_schema(definitions)] })
    }
}

/// The game's routines, or its object types. As a table it has the plain ones, and then the copies of the templates.
#[derive(Default)]
pub(crate) struct Patterns<T> {
    table: Table<T>,
    pub templates: Vec<(Word, Template)>,
    /// By a copy's name: that of its template.
    copied_from: FxHashMap<Box<str>, Box<str>>,
}

impl<T> Patterns<T> {
    pub fn add_copy(&mut self, name: Word, template: &str, copy: T) {
        self.copied_from.insert(name.text.clone(), template.into());
        self.table.0.push((name, copy));
    }

    /// Whether the entry is written without parameters.
    pub fn is_plain(&self, name: &str) -> bool {
        !self.copied_from.contains_key(name)
    }

    /// The templates that have no copy.
    pub fn unused(&self) -> impl Iterator<Item = &Word> {
        self.templates.iter().map(|(id, _)| id).filter(|id| self.copied_from.values().all(|used| *used != id.text))
    }

    /// An entry's name in three parts: what the author calls it, its arguments, and the hash of those that are wording.
    pub fn parts<'n>(&self, name: &'n str) -> [&'n str; 3] {
        let Some(template) = self.copied_from.get(name) else { return [name, "", ""] };
        let (own, arguments) = name.split_at_checked(template.len()).unwrap_or((name, ""));
        let (arguments, wording) = arguments.split_once('#').unwrap_or((arguments, ""));
        [own, arguments, wording]
    }

    /// An entry's name, less what rewording an argument changes.
    pub fn lasting(&self, name: &str) -> String {
        self.parts(name)[..2].concat()
    }

    /// The same, as it was before any migration.
    pub fn first_name(&self, name: &str, former: &FormerNames) -> String {
        let [own, arguments, _] = self.parts(name);
        format!("{}{arguments}", former.first(Renamed::Id, own))
    }
}

impl<T> Deref for Patterns<T> {
    type Target = Table<T>;

    fn deref(&self) -> &Table<T> {
        &self.table
    }
}

impl<T: Parametric> Shape for Patterns<T> {
    const OPTIONAL: bool = true;

    fn expected() -> String {
        Table::<T>::expected()
    }

    fn fits(value: &Json) -> bool {
        Table::<T>::fits(value)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let mut patterns = Self::default();
        for (id, entry) in Table::<Entry<T>>::read(node, reader)?.0 {
            match entry {
                Entry::Plain(plain) => patterns.table.0.push((id, plain)),
                Entry::Template(template) => patterns.templates.push((id, template)),
            }
        }
        Some(patterns)
    }

    fn schema(definitions: &mut Definitions) -> Value {
        Table::<Entry<T>>::schema(definitions)
    }
}

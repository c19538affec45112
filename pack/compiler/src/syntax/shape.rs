//! How a source type is read and described. One declaration gives a type its reader and its JSON Schema.

use serde_json::{Map, Value, json};

use super::arguments::Application;
use super::fingerprint::FormerNames;
use super::json5::{Json, Member, Node};
use crate::diagnostics::{Code, Finding, Report, Span};

/// A file with more faults than this is not content, and is not read further.
const MOST_FAULTS: usize = 2000;

/// The named schemas that others refer to.
pub(crate) type Definitions = Map<String, Value>;

/// What content may hold in some position. A value that is at fault is reported and reads as the default, so that what
/// is around it still counts.
pub(crate) trait Shape: Default {
    /// Whether a field of this shape may be left out.
    const OPTIONAL: bool = false;

    /// What it is, after "expected".
    fn expected() -> String;

    /// Whether `value` is of the right JSON type.
    fn fits(value: &Json) -> bool;

    /// Reads a node that fits.
    fn read(node: &Node, reader: &mut Reader) -> Option<Self>;

    fn schema(definitions: &mut Definitions) -> Value;
}

/// An object that has one of several forms. `forms!` implements it.
pub(crate) trait Forms: Sized {
    /// The keys of each form. The first is its head, by which it is known.
    const KEYS: &[&[&str]];

    /// What reads the form with this head. A function for each form keeps stack frames small, since forms nest.
    fn reader_of(head: &str) -> Option<fn(&Node, &mut Reader) -> Self>;

    fn schemas(definitions: &mut Definitions) -> Vec<Value>;
}

pub(crate) struct Reader<'a> {
    pub report: Report,
    pub former: &'a FormerNames,
    /// The values that could not be read. What they may have declared is not reported as unknown.
    pub lost: Vec<Span>,
    /// Where each text is that the player reads.
    pub lines: rustc_hash::FxHashSet<Span>,
    pub applications: Vec<Application>,
    has_errors: bool,
}

impl<'a> Reader<'a> {
    pub fn new(former: &'a FormerNames) -> Self {
        Self {
            report: Report::default(),
            former,
            lost: Vec::new(),
            applications: Vec::new(),
            lines: Default::default(),
            has_errors: false,
        }
    }

    /// Warnings alone never stop the reading: they are only left out from there on.
    pub fn has_given_up(&self) -> bool {
        self.report.count() >= MOST_FAULTS && self.has_errors
    }

    pub fn read<T: Shape>(&mut self, node: &Node) -> Option<T> {
        if self.has_given_up() {
            return None;
        }
        if T::fits(&node.value) { T::read(node, self) } else { self.refuse::<T>(node) }
    }

    /// Reports that `node` is no `T`.
    pub fn refuse<T: Shape>(&mut self, node: &Node) -> Option<T> {
        let found = match &node.value {
            Json::Null => "null".into(),
            Json::Bool(value) => value.to_string(),
            Json::Int(value) => value.to_string(),
            Json::Float(value) => format!("{value:?}"),
            Json::Text(text) if text.len() <= 24 => format!("the text \"{text}\""),
            Json::Text(_) => "a text".into(),
            Json::List(nodes) => format!("a list of {}", nodes.len()),
            Json::Object(_) => "an object".into(),
        };
        self.invalid(node.span, format!("expected {}, found {found}", T::expected()));
        None
    }

    pub fn invalid(&mut self, span: Span, message: String) -> &mut Finding {
        self.lost.push(span);
        self.has_errors = true;
        self.report.error(Code::InvalidValue, span, message)
    }

    /// Notes that a command, a condition or a pair is not read. Only its `id` and the lists in it can declare anything.
    pub fn lose_parts_of(&mut self, node: &Node) {
        match &node.value {
            Json::List(nodes) => self.lost.extend(nodes.iter().map(|node| node.span)),
            _ if node.get("id").is_some() => self.lost.push(node.span),
            _ => self.lost.extend(node.members().iter().map(|member| member.node.span)),
        }
    }

    pub fn repeated(&mut self, member: &Member) {
        self.invalid(member.key_span, format!("the key \"{}\" is repeated", member.key)).hint("keep one of them");
        self.lost.push(member.node.span);
    }

    /// A field's value; where it may be left out, null does that too.
    pub fn field<T: Shape>(&mut self, node: Option<&Node>) -> T {
        let given = node.filter(|node| !(T::OPTIONAL && matches!(node.value, Json::Null)));
        given.and_then(|node| self.read(node)).unwrap_or_default()
    }

    /// The value of each of `fields` (its key, and whether it may be left out), once repeated, unknown and missing ones
    /// are reported.
    pub fn fields<'n, const N: usize>(
        &mut self,
        node: &'n Node,
        what: &str,
        fields: &[(&str, bool); N],
    ) -> [Option<&'n Node>; N] {
        let mut found = [None; N];
        for member in node.members() {
            match fields.iter().position(|&(key, _)| key == &*member.key) {
                _ if self.has_given_up() => return [None; N],
                Some(index) if found[index].is_some() => self.repeated(member),
                Some(index) => found[index] = Some(&member.node),
                None if &*member.key == "$schema" || self.report.count() >= MOST_FAULTS => {}
                None => self.unknown_field(member, what, fields.iter().map(|&(key, _)| key).collect()),
            }
        }
        for (&(key, _), _) in fields.iter().zip(&found).filter(|&(&(_, optional), found)| !optional && found.is_none())
        {
            self.has_errors = true;
            self.report.error(Code::InvalidValue, node.span, format!("missing field: {what} needs \"{key}\""));
        }
        found
    }

    fn unknown_field(&mut self, member: &Member, what: &str, known: Vec<&str>) {
        let message = format!("unknown field \"{}\" in {what}", member.key);
        let finding = match crate::diagnostics::nearest(&member.key, known.iter().copied()) {
            Some(near) => (format!("{message}: did you mean \"{near}\"?"), "it is ignored".into()),
            None => (message, format!("it is ignored; the fields are {}", known.join(", "))),
        };
        self.report.warning(Code::UnknownField, member.key_span, finding.0).hint(finding.1);
    }

    /// Which of `forms` an object is: the one whose first field it has.
    pub fn form(&mut self, node: &Node, what: &str, forms: &[&'static [&'static str]]) -> Option<&'static str> {
        let members = node.members();
        let form_of = |member: &Member| forms.iter().find(|form| form[0] == &*member.key);
        let mut named = members.iter().filter_map(|member| Some((member, form_of(member)?[0])));
        let Some((_, head)) = named.next() else {
            let is_modifier = |member: &&Member| forms.iter().any(|form| form.contains(&&*member.key));
            self.lose_parts_of(node);
            match members.iter().find(|member| !is_modifier(member)).or(members.first()) {
                Some(Member { key, key_span, .. }) => self
                    .invalid(*key_span, format!("unknown {what}: \"{key}\""))
                    .suggest(key, forms.iter().map(|form| form[0])),
                None => self.invalid(node.span, format!("expected a {what}, found an empty object")),
            };
            return None;
        };
        if let Some((member, other)) = named.find(|&(_, other)| other != head) {
            let hint = match what {
                "condition" => "join them with { all: [...] }",
                _ if head == "if" || other == "if" => "write { if: ..., then: [...] }",
                _ => "give each an object of its own",
            };
            self.lose_parts_of(node);
            self.invalid(member.key_span, format!("\"{head}\" and \"{other}\" are two {what}s in one object"))
                .hint(hint);
            return None;
        }
        Some(head)
    }
}

/// A reference to the schema `name`, which is made when first asked for.
pub(crate) fn define(name: &str, definitions: &mut Definitions, make: impl FnOnce(&mut Definitions) -> Value) -> Value {
    if !definitions.contains_key(name) {
        // Claimed first, since a shape may hold itself.
        definitions.insert(name.into(), Value::Null);
        definitions[name] = make(definitions);
    }
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// A doc comment as one paragraph.
pub(crate) fn paragraph(lines: &[&str]) -> String {
    lines.concat().trim().to_owned()
}

/// The schema of an object, from each field's key, doc comment, schema and whether it may be left out.
pub(crate) fn object_schema(fields: Vec<(&str, &[&str], Value, bool)>) -> Value {
    let required: Vec<_> = fields.iter().filter(|field| !field.3).map(|field| field.0).collect();
    let properties = fields.into_iter().map(|(key, doc, schema, optional)| {
        // Draft 7 ignores what stands beside a `$ref`, so the description goes around it.
        let forms = if optional { json!([schema, { "type": "null" }]) } else { json!([schema]) };
        (key.to_owned(), json!({ "description": paragraph(doc), "anyOf": forms }))
    });
    let properties: Map<_, _> = properties.collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// A field's key: the one given, else its own name.
macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

/// Declares objects with fixed fields. The doc comments are what editors and the reference show.
macro_rules! records {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident $what:literal { $($(#[doc = $about:literal])+ $field:ident $($key:literal)?: $shape:ty,)+ }
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Default)]
        pub(crate) struct $name {
            #[allow(dead_code, reason = "not every record is pointed at")]
            pub span: Span,
            /// The fields that are given as null.
            #[allow(dead_code, reason = "only a location removes what it would inherit")]
            pub nulls: Vec<&'static str>,
            $($(#[doc = $about])+ pub $field: $shape,)+
        }

        impl $name {
            #[allow(dead_code, reason = "few records are asked")]
            pub const KEYS: &[&str] = &[$(key!($field $($key)?)),+];
        }

        impl Shape for $name {
            fn expected() -> String {
                concat!($what, " { ... }").into()
            }

            fn fits(value: &Json) -> bool {
                matches!(value, Json::Object(_))
            }

            fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
                let fields = &const { [$((key!($field $($key)?), <$shape>::OPTIONAL)),+] };
                let found = reader.fields(node, $what, fields);
                let is_null = |node: &Option<&Node>| matches!(node, Some(Node { value: Json::Null, .. }));
                let nulls = fields.iter().zip(&found).filter(|(_, node)| is_null(node)).map(|(field, _)| field.0);
                let [$($field),+] = found;
                Some(Self { span: node.span, nulls: nulls.collect(), $($field: reader.field($field),)+ })
            }

            fn schema(definitions: &mut Definitions) -> serde_json::Value {
                define(stringify!($name), definitions, |definitions| {
                    let mut schema = object_schema(vec![$(
                        (key!($field $($key)?), &[$($about),+], <$shape>::schema(definitions), <$shape>::OPTIONAL)
                    ),+]);
                    schema["description"] = paragraph(&[$($doc),+]).into();
                    schema
                })
            }
        }
    )+};
}

/// Declares the object forms of a command or a condition. A form is known by its first field.
macro_rules! forms {
    (
        $(#[doc = $doc:literal])+
        $name:ident $what:literal {$(
            $form:ident {
                $(#[doc = $head_about:literal])+ $head:ident $($head_key:literal)?: $head_shape:ty,
                $($(#[doc = $about:literal])+ $field:ident $($key:literal)?: $shape:ty,)*
            }
        )+}
    ) => {
        $(#[doc = $doc])+
        #[derive(Default)]
        pub(crate) enum $name {
            /// One that was at fault.
            #[default]
            Unread,
            $($(#[doc = $head_about])+ $form { $head: $head_shape, $($field: $shape,)* },)+
        }

        impl Shape for $name {
            fn expected() -> String {
                concat!("a ", $what, " { ... }").into()
            }

            fn fits(value: &Json) -> bool {
                matches!(value, Json::Object(_))
            }

            fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
                let head = reader.form(node, $what, Self::KEYS)?;
                Some(Self::reader_of(head)?(node, reader))
            }

            fn schema(definitions: &mut Definitions) -> serde_json::Value {
                define(stringify!($name), definitions, |definitions| {
                    serde_json::json!({ "description": paragraph(&[$($doc),+]), "anyOf": Self::schemas(definitions) })
                })
            }
        }

        impl Forms for $name {
            const KEYS: &[&[&str]] = &[$(&[key!($head $($head_key)?) $(, key!($field $($key)?))*]),+];

            fn reader_of(head: &str) -> Option<fn(&Node, &mut Reader) -> Self> {
                Some(match head {
                    $(key!($head $($head_key)?) => |node, reader| {
                        let fields = &const {
                            [(key!($head $($head_key)?), false) $(, (key!($field $($key)?), <$shape>::OPTIONAL))*]
                        };
                        let what = concat!("the ", $what, " \"", key!($head $($head_key)?), "\"");
                        let [$head $(, $field)*] = reader.fields(node, what, fields);
                        let $head = $head.and_then(|node| reader.read(node));
                        $(let $field = reader.field($field);)*
                        $head.map_or(Self::Unread, |$head| Self::$form { $head $(, $field)* })
                    },)+
                    _ => return None,
                })
            }

            fn schemas(definitions: &mut Definitions) -> Vec<serde_json::Value> {
                vec![$(object_schema(vec![
                    (key!($head $($head_key)?), &[$($head_about),+], <$head_shape>::schema(definitions), false),
                    $((key!($field $($key)?), &[$($about),+], <$shape>::schema(definitions), <$shape>::OPTIONAL),)*
                ])),+]
            }
        }
    };
}

/// Declares a text that is one of a few words. The first is the default.
macro_rules! keywords {
    ($($name:ident { $first:ident $first_word:literal $(, $variant:ident $word:literal)* })+) => {$(
        #[derive(Clone, Copy, Default, PartialEq, Eq)]
        pub(crate) enum $name {
            #[default]
            $first,
            $($variant,)*
        }

        impl Shape for $name {
            fn expected() -> String {
                concat!("'", $first_word, "'" $(, " or '", $word, "'")*).into()
            }

            fn fits(value: &Json) -> bool {
                matches!(value, Json::Text(_))
            }

            fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
                match node.text()? {
                    $first_word => Some(Self::$first),
                    $($word => Some(Self::$variant),)*
                    _ => reader.refuse(node),
                }
            }

            fn schema(_: &mut Definitions) -> serde_json::Value {
                serde_json::json!({ "enum": [$first_word $(, $word)*] })
            }
        }
    )+};
}

pub(crate) use {forms, key, keywords, records};

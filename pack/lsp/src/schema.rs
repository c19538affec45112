//! What the content's JSON Schema says of a place in a file.

use std::sync::LazyLock;

use serde_json::{Map, Value};
use wayfare_compiler::content::{FileKind, json_schema};

use crate::unfinished::Step;

static SCHEMA: LazyLock<Value> = LazyLock::new(json_schema);

/// With more kinds of object than this to choose from, they are commands or conditions: each is offered by its head.
const FEW_FORMS: usize = 4;

/// The shapes that a value may have.
pub(crate) struct Shapes(Vec<&'static Value>);

pub(crate) struct Field {
    pub key: &'static str,
    pub about: &'static str,
}

impl Shapes {
    fn of(schemas: impl IntoIterator<Item = &'static Value>) -> Self {
        let (mut shapes, mut waiting) = (Vec::<&Value>::new(), Vec::from_iter(schemas));
        while let Some(schema) = waiting.pop() {
            if let Some(reference) = schema["$ref"].as_str() {
                waiting.extend(SCHEMA.pointer(reference.trim_start_matches('#')));
            } else if let Some(choices) = schema["anyOf"].as_array() {
                waiting.extend(choices.iter().rev());
            } else if !shapes.iter().any(|&known| std::ptr::eq(known, schema)) {
                shapes.push(schema);
            }
        }
        Self(shapes)
    }

    /// Those of a whole file, by its name in the game.
    pub fn of_file(name: &str) -> Option<Self> {
        let path = format!("/{}", name.rsplit_once('.')?.0);
        let fits = |glob: &String| match glob.strip_suffix('*') {
            Some(folder) => path.strip_prefix(folder).is_some_and(|rest| !rest.contains('/')),
            None => *glob == path,
        };
        let reference = FileKind::all().into_iter().find(|kind| kind.globs.iter().any(fits))?.reference("");
        Some(Self::of(SCHEMA.pointer(reference["$ref"].as_str()?.trim_start_matches('#'))))
    }

    /// Those of one of the schema's definitions.
    pub fn named(definition: &str) -> Self {
        Self::of([&SCHEMA["definitions"][definition]])
    }

    /// Those of the part of `value` that `path` leads to.
    pub fn follow(mut self, mut value: &Value, path: &[Step]) -> Self {
        for step in path {
            (self, value) = match step {
                Step::Key(key) => {
                    let member =
                        |form: &'static Value| form["properties"].get(key).or(form.get("additionalProperties"));
                    (Self::of(self.forms(value.as_object()).0.into_iter().filter_map(member)), &value[key])
                }
                Step::Index(index) => {
                    let entry =
                        |list: &'static Value| list.get("items").and_then(|items| items.get(index).or(Some(items)));
                    (Self::of(self.0.into_iter().filter_map(entry)), &value[index])
                }
            };
        }
        self
    }

    /// The kinds of object that one with these members can be, and whether its head has told which.
    fn forms(&self, members: Option<&Map<String, Value>>) -> (Vec<&'static Value>, bool) {
        let has_head = |form: &Value| Some(members?.contains_key(form["required"][0].as_str()?));
        let mut forms: Vec<_> = self.0.iter().copied().filter(|shape| shape["type"] == "object").collect();
        let is_told = forms.iter().any(|form| has_head(form) == Some(true));
        forms.retain(|form| !is_told || has_head(form) != Some(false));
        (forms, is_told)
    }

    /// The fields that could be added to an object with these members.
    pub fn fields(&self, members: &Map<String, Value>) -> Vec<Field> {
        let (forms, is_told) = self.forms(Some(members));
        let only_heads = !is_told && forms.len() > FEW_FORMS;
        let mut fields = Vec::<Field>::new();
        for form in forms {
            for (key, schema) in form["properties"].as_object().into_iter().flatten() {
                let is_new = !members.contains_key(key) && fields.iter().all(|field| field.key != key);
                if is_new && key != "$schema" && (!only_heads || form["required"][0] == *key) {
                    fields.push(Field { key, about: schema["description"].as_str().unwrap_or_default() });
                }
            }
        }
        fields
    }

    /// What the field `key` of an object with these members means.
    pub fn about(&self, members: &Map<String, Value>, key: &str) -> Option<&'static str> {
        self.forms(Some(members)).0.into_iter().find_map(|form| form["properties"][key]["description"].as_str())
    }

    /// The values that are spelt out: keywords, and `true` and `false`.
    pub fn constants(&self) -> Vec<Value> {
        let mut constants = Vec::new();
        for shape in &self.0 {
            constants.extend(shape["enum"].as_array().into_iter().flatten().chain(shape.get("const")).cloned());
            if shape["type"] == "boolean" {
                constants.extend([true, false].map(Value::from));
            }
        }
        constants
    }

    /// Whether a list of this shape is a pair.
    pub fn is_pair(&self) -> bool {
        self.0.iter().any(|shape| shape["items"].is_array())
    }
}

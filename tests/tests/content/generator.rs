//! The game generator writes every command and condition, so that the property and agreement tests meet them all.

use std::collections::BTreeSet;

use serde_json::Value;
use wayfare_tests::generated::{small, trodden};

/// As many games as the agreement test tries by default.
const SEEDS: u64 = 600;

/// The schema's definitions whose forms must all be written.
const LANGUAGE: [&str; 3] = ["Command", "Test", "MusicChange"];

fn forms(schema: &Value) -> &[Value] {
    schema["anyOf"].as_array().map_or(&[], Vec::as_slice)
}

/// The key by which a form is known.
fn head(form: &Value) -> &str {
    form["required"][0].as_str().unwrap()
}

struct Census<'a> {
    definitions: &'a Value,
    /// Each form that has not been met yet, by its definition and its head.
    missing: BTreeSet<(&'a str, &'a str)>,
}

impl<'a> Census<'a> {
    /// Follows `value` down its schema, since one key may be a command in one place and a field in another.
    fn visit(&mut self, schema: &'a Value, value: &Value) {
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            let definition = &self.definitions[name];
            if !LANGUAGE.contains(&name) {
                return self.visit(definition, value);
            }
            if let Some(form) = forms(definition).iter().find(|form| value.get(head(form)).is_some()) {
                self.missing.remove(&(name, head(form)));
                self.visit(form, value);
            }
            return;
        }
        for form in forms(schema) {
            self.visit(form, value);
        }
        match value {
            Value::Array(entries) if schema["type"] == "array" => {
                for (at, entry) in entries.iter().enumerate() {
                    self.visit(schema["items"].get(at).unwrap_or(&schema["items"]), entry);
                }
            }
            Value::Object(members) if schema["type"] == "object" => {
                for (key, member) in members {
                    self.visit(schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]), member);
                }
            }
            _ => {}
        }
    }
}

#[test]
fn the_generator_writes_every_command_and_condition() {
    let schema = wayfare_pack::json_schema();
    let definitions = &schema["definitions"];
    let declared = |name| {
        assert!(!forms(&definitions[name]).is_empty(), "the schema has no {name}");
        forms(&definitions[name]).iter().map(move |form| (name, head(form)))
    };
    let mut census = Census { definitions, missing: LANGUAGE.into_iter().flat_map(declared).collect() };
    for (path, document) in (0..SEEDS).flat_map(|seed| small(seed).0).chain((0..20).flat_map(|seed| trodden(seed).0)) {
        match path.split('/').next() {
            Some("game") => census.visit(&definitions["Game"], &document),
            Some("rooms" | "room-types") => census.visit(&definitions["Room"], &document),
            _ => {}
        }
    }
    assert!(census.missing.is_empty(), "tests/src/generated never writes {:?}", census.missing);
}

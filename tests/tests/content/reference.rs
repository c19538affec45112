//! `docs/reference.md` is made from the schema. `WAYFARE_BLESS=1` writes it again.

use std::fmt::Write;
use std::fs;

use serde_json::Value;

use crate::manual::page_path;

const INTRODUCTION: &str = "# Reference

Every field of every file, made from the declarations that read content. `wayfare schema` has the same for editors.
A field in **bold** is required. Any other may be left out, or be `null`. Lengths are in room units, and times in
milliseconds unless the field says seconds. [Commands and conditions](commands.md) has an example of each of those.

The files: [game](#game), [room and room type](#room), [layout](#layout), [mod](#mod).
";

fn kind(schema: &Value) -> String {
    if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        return match name {
            "Point" => "[x, y]".into(),
            "Text" => "[text](#namedtext)".into(),
            "Condition" => "[Condition](#test)".into(),
            "Commands" => "[Commands](#command)".into(),
            _ => format!("[{name}](#{})", name.to_lowercase()),
        };
    }
    let each =
        |schemas: &[Value]| schemas.iter().filter(|schema| schema["type"] != "null").map(kind).collect::<Vec<_>>();
    match (&schema["anyOf"], &schema["items"], &schema["type"]) {
        (Value::Array(forms), ..) if forms.len() == 2 && forms[1]["items"] == forms[0] => {
            format!("one or a list of {}", kind(&forms[0]))
        }
        (Value::Array(forms), ..) => each(forms).join(" or "),
        (_, Value::Array(pair), _) => format!("[{}]", each(pair).join(", ")),
        (_, Value::Object(_), _) if schema["maxItems"].is_number() => format!("{} numbers", schema["maxItems"]),
        (_, entry @ Value::Object(_), _) => format!("list of {}", kind(entry)),
        (.., Value::Array(_)) => "text, number or boolean".into(),
        (.., Value::String(name)) => match name.as_str() {
            "object" => format!("{{ id: {} }}", kind(&schema["additionalProperties"])),
            "string" if schema["format"] == "color-hex" => "`'#rrggbb'`".into(),
            "string" => "text".into(),
            "number" if schema["maximum"].as_f64() < Some(1e5) => {
                format!("{} to {}", schema["minimum"], schema["maximum"])
            }
            other => other.into(),
        },
        _ => match &schema["enum"] {
            Value::Array(words) => {
                words.iter().map(|word| format!("`'{}'`", word.as_str().unwrap())).collect::<Vec<_>>().join(", ")
            }
            _ if schema["const"] == true => "`true`".into(),
            _ => "anything".into(),
        },
    }
}

fn reference() -> String {
    let (schema, mut page) = (wayfare_pack::json_schema(), INTRODUCTION.to_owned());
    for (name, definition) in schema["definitions"].as_object().unwrap() {
        let Some(about) = definition["description"].as_str() else { continue };
        write!(page, "\n## {name}\n\n{about}\n\n| Field | Value | Meaning |\n|---|---|---|\n").unwrap();
        for form in definition["anyOf"].as_array().map_or(std::slice::from_ref(definition), |forms| forms) {
            let fields = form["properties"].as_object().unwrap().iter().filter(|(key, _)| *key != "$schema");
            for (index, (key, field)) in fields.enumerate() {
                let with = if form != definition && index > 0 { "↳ " } else { "" };
                let bold = if form["required"].as_array().unwrap().contains(&key.as_str().into()) { "**" } else { "" };
                writeln!(
                    page,
                    "| {with}{bold}`{key}`{bold} | {} | {} |",
                    kind(field),
                    field["description"].as_str().unwrap()
                )
                .unwrap();
            }
        }
    }
    page
}

#[test]
fn the_reference_has_every_field_as_it_is_declared() {
    if std::env::var_os("WAYFARE_BLESS").is_some() {
        fs::write(page_path("reference"), reference()).unwrap();
    }
    let page = fs::read_to_string(page_path("reference")).unwrap();
    assert!(page.lines().eq(reference().lines()), "run this test with WAYFARE_BLESS=1");
}

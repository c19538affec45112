//! Hover, definitions, references and symbols.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use wayfare_compiler::analyzer::{Analyzer, Depth};
use wayfare_compiler::diagnostics::Role;
use wayfare_tests::generated;

use crate::*;

pub fn found(editor: &mut Editor, method: &str, file: &str, around: &str) -> Vec<String> {
    let locations = editor.ask_at(method, file, around, json!({ "context": { "includeDeclaration": false } })).unwrap();
    locations.as_array().unwrap().iter().map(|location| editor.describe(location)).collect()
}

#[test]
fn a_name_leads_to_its_definition() {
    let (_folder, mut editor) = inn(&[]);
    for (file, around, wanted) in [
        (HALL, "to: 'y|ard'", "rooms/yard.json5:1"),
        (HALL, "entry: |'gate'", "layout/yard.json5:2 gate"),
        (HALL, "has(\"coin|\")", "game.json5:7 coin"),
        (HALL, "call: 'p|ay'", "game.json5:9 pay"),
        (HALL, "'key', 'go|ne'", "rooms/hall.json5:4 gone"),
        (YARD, "a: 'd|oor'", "rooms/yard.json5:3 door"),
        (YARD, "'hall.d|oor'", "rooms/hall.json5:3 door"),
        (YARD, "'h|all.door'", "rooms/hall.json5:1"),
        (YARD, "{flag:hall.kn|ocks}", "rooms/hall.json5:2 knocks"),
        (YARD, "'rum|our'", "rooms/hall.json5:12 rumour"),
        ("layout/hall.json5", "ho|st", "rooms/hall.json5:5 host"),
        (WALK, "give co|in", "game.json5:7 coin"),
    ] {
        assert_eq!(found(&mut editor, "definition", file, around), [wanted], "{around}");
    }
    assert_eq!(
        found(&mut editor, "definition", HALL, "'pu|rse > 1"),
        ["game.json5:3 purse", "rooms/hall.json5:9 purse"]
    );
}

#[test]
fn references_are_the_names_and_not_the_words() {
    let (_folder, mut editor) = inn(&[]);
    let lines = [8, 10, 10, 10, 12].map(|line| format!("rooms/hall.json5:{line} coin"));
    assert_eq!(
        found(&mut editor, "references", GAME, "c|oin:"),
        [&lines[..], &["tests/walk.play:9 coin".into()]].concat()
    );
    let doors = found(&mut editor, "references", YARD, "{ d|oor: { name");
    assert_eq!(doors[..3], ["layout/yard.json5:3 door", "rooms/yard.json5:5 door", "rooms/yard.json5:6 door"]);
    assert!(doors[3..].iter().all(|it| it.starts_with(WALK)), "{doors:?}");
}

#[test]
fn hover_shows_a_declaration_or_explains_a_field() {
    let (_folder, mut editor) = inn(&[]);
    let mut hover = |around| editor.ask_at("hover", HALL, around, json!({})).unwrap()["contents"]["value"].clone();
    let coin = "item `coin`: **old coin**\n\ngame.json5:7\n\n```json5\ncoin: { name: 'old coin', stack: 9 }\n```";
    assert_eq!(hover("gain: 'c|oin'"), coin);
    assert!(hover("to: 'ya|rd'").as_str().unwrap().starts_with("room `yard`: **Yard**"));
    assert!(hover("{ ga|in: 'key'").as_str().unwrap().contains("Puts an item in the active hero's bag"));
    assert_eq!(hover("'My pu|rse has"), Value::Null);
}

#[test]
fn symbols_are_listed_by_file_and_found_by_their_letters() {
    let (_folder, mut editor) = inn(&[]);
    let names = |found: Value| Vec::from_iter(found.as_array().unwrap().iter().map(|it| it["name"].clone()));
    let outline = editor.ask("textDocument/documentSymbol", json!({ "textDocument": { "uri": editor.uri(YARD) } }));
    assert_eq!(names(outline.unwrap()), ["yard", "door", "back"]);
    assert_eq!(names(editor.ask("workspace/symbol", json!({ "query": "OU" })).unwrap()), ["out", "rumour"]);
    assert_eq!(names(editor.ask("workspace/symbol", json!({ "query": "kcs" })).unwrap()), ["knocks"]);
}

/// Fails when the compiler learns to look up a kind of name, and `lower/declarations.rs` does not record it.
#[test]
fn every_name_that_generated_games_look_up_is_declared() {
    let mut undeclared = BTreeSet::new();
    for seed in 0..40 {
        let folder = generated::small(seed).folder();
        let mentions = Analyzer::new(folder.path()).analyze(&Default::default(), Depth::Names).mentions;
        let declared: BTreeSet<_> =
            mentions.iter().filter(|it| it.role == Role::Declares).map(|it| (&it.kind, &it.id)).collect();
        let used = mentions.iter().filter(|it| !declared.contains(&(&it.kind, &it.id)) && &*it.id != "hero");
        undeclared.extend(used.map(|it| it.kind.to_string()));
    }
    // Flags and events need no declaration, and the usual verbs are built in.
    undeclared.remove("verb");
    assert_eq!(Vec::from_iter(undeclared), ["event", "flag"]);
}

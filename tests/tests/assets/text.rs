//! `wayfare text`, as a translator and a voice director use it.

use std::fs;

use serde_json::{Value, json};

use crate::files::wav;
use crate::project::*;

fn talk(lines: Value) -> Project {
    let project = Project::new(json!({ "onEnter": lines }));
    project.game(json!({ "characters": { "ida": { "name": "Ida", "offscreen": true } } }));
    project
}

fn read(project: &Project, name: &str) -> String {
    fs::read_to_string(project.path(name)).unwrap()
}

fn translate(project: &Project, source: &str, translation: &str) {
    let (po, empty) = (read(project, "locales/fr.po"), format!("msgid \"{source}\"\nmsgstr \"\""));
    assert!(po.contains(&empty), "{po}");
    project.put("locales/fr.po", po.replace(&empty, &format!("msgid \"{source}\"\nmsgstr \"{translation}\"")));
}

fn french_status(project: &Project) -> Value {
    serde_json::from_str(project.run("text", &["status", "--json"]).lines().nth(1).unwrap()).unwrap()
}

#[test]
fn a_template_has_the_lines_in_story_order_with_speaker_context_and_place() {
    let project = talk(json!(["Zebras first.", { "say": ["ida", "Apes next."], "id": "apes" }, "Moths last."]));
    let template = project.run("text", &["template"]);
    let at = |text: &str| template.find(text).unwrap_or_else(|| panic!("no {text} in {template}"));
    assert!(at("Zebras first.") < at("Apes next.") && at("Apes next.") < at("Moths last."));
    at("#. line, said by ida, in hall\n#: rooms/hall.json5:7\nmsgctxt \"apes\"\nmsgid \"Apes next.\"\nmsgstr \"\"\n");
    at("msgctxt \"ui.newGame\"");
}

#[test]
fn a_translation_outlives_an_edit_of_its_source_as_fuzzy() {
    let project = talk(json!(["The door is locked.", "Goodbye."]));
    project.run("text", &["update", "fr"]);
    translate(&project, "The door is locked.", "La porte est fermée.");
    translate(&project, "Goodbye.", "Adieu.");
    assert_eq!(french_status(&project)["translated"], 2);

    project.room("hall", json!({ "onEnter": ["The old door is locked.", "Goodbye."] })).run("text", &["update"]);
    let merged = read(&project, "locales/fr.po");
    let entry = "#, fuzzy\n#| msgid \"The door is locked.\"\nmsgid \"The old door is locked.\"\nmsgstr \"La porte est fermée.\"";
    assert!(merged.contains(entry), "{merged}");
    let status = french_status(&project);
    assert_eq!([&status["translated"], &status["fuzzy"]], [1, 1]);
    assert!(
        project
            .run("text", &["status", "--missing"])
            .contains("fuzzy    rooms/hall.json5:3: \"The old door is locked.\"")
    );
    assert_eq!(project.command("text", &["status", "--deny-missing"]).status.code(), Some(1));

    project.run("text", &["update"]);
    assert_eq!(read(&project, "locales/fr.po"), merged);
}

#[test]
fn a_po_file_that_cannot_be_read_is_left_as_it_is() {
    let (project, torn) = (talk(json!(["Yes."])), "msgid \"Yes.\"\nmsgstr \"Oui.\n");
    assert_eq!(project.put("locales/fr.po", torn).command("text", &["update", "fr"]).status.code(), Some(1));
    assert_eq!(read(&project, "locales/fr.po"), torn);
    assert_eq!(project.command("text", &["update", "../fr"]).status.code(), Some(2));
}

#[test]
fn a_mod_s_po_file_has_only_the_mod_s_texts_and_adds_to_the_game_s() {
    let project = talk(json!(["Yes."]));
    project.run("text", &["update", "fr"]);
    translate(&project, "Yes.", "Oui.");
    project.put("../mod/mod.json5", "{ id: 'more' }").put("../mod/rooms/attic.json5", "{ name: 'Attic' }");
    project.run("text", &["update", "fr", "--mod", project.beside("mod").to_str().unwrap()]);
    let po = read(&project, "../mod/locales/fr.po");
    assert_eq!(po.matches("msgid").count(), 2, "the header and the attic: {po}");
    project.put("../mod/locales/fr.po", po.replace("\"Attic\"\nmsgstr \"\"", "\"Attic\"\nmsgstr \"Grenier\""));
    let texts = bundle(&mut project.packer().with_mod(project.beside("mod"))).locale(1).unwrap().texts;
    assert_eq!(
        texts.into_iter().flatten().collect::<std::collections::BTreeSet<_>>(),
        ["Grenier".into(), "Oui.".into()].into()
    );
}

#[test]
fn the_pseudo_language_covers_every_text_in_letters_that_can_be_drawn() {
    let project = talk(json!([
        "The quick brown fox jumps over the lazy dog.",
        "PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS {flag:n}"
    ]));
    project.run("text", &["pseudo"]);
    project.run("text", &["status", "--deny-missing"]);
    assert!(project.warnings("translation").is_empty() && project.warnings("missing-glyph").is_empty());
}

#[test]
fn a_recording_saved_under_the_script_s_name_is_heard_and_no_cell_is_a_formula() {
    let project =
        talk(json!(["Ready?", { "say": ["ida", "=1+1, \"café\""] }, { "say": ["ida", " -ish"], "id": "../up" }]));
    let script = || {
        project.run("text", &["script", "-o", project.beside("scripts").to_str().unwrap()]);
        read(&project, "../scripts/ida.csv")
    };
    let csv = script();
    let rows: Vec<_> = csv.lines().collect();
    assert!(rows.len() == 3 && rows[0].starts_with("\u{feff}\"file\","), "{csv}");
    assert!(
        rows[1].contains(r#","ida","'=1+1, ""café""","'=1+1, ""café""","Ready?","#)
            && rows[2].contains(r#","' -ish","#),
        "{csv}"
    );
    assert!(read(&project, "../scripts/hero.csv").contains("\"Ready?\"") && !csv.contains("\"yes\""));
    for file in rows[1..].iter().map(|row| row.split('"').nth(1).unwrap()) {
        project.put(&file.replace(".ogg", ".wav"), wav(8_000, 1, 16, 10));
    }
    assert_eq!(script().matches("\"yes\"").count(), 2);
    assert_eq!(project.pack().locale(0).unwrap().voices.len(), 2);
}

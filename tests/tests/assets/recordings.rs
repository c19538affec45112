//! Recordings that no line plays, or that were made for other words.

use serde_json::{Value, json};

use crate::files::wav;
use crate::project::*;

fn say(project: &Project, words: &str) {
    project.room("hall", json!({ "onEnter": [{ "say": ["hero", words], "id": "hello" }] }));
}

fn saying(words: &str) -> Project {
    let project = Project::new(json!({}));
    say(&project, words);
    project
}

fn record(project: &Project, file: &str, ms: u32) {
    project.put(&format!("audio/voices/{file}"), wav(8_000, 1, 16, ms));
}

/// The hero's recording script.
fn script(project: &Project, language: &str) -> String {
    project.run("text", &["script", "-o", project.beside("scripts").to_str().unwrap(), "--lang", language]);
    std::fs::read_to_string(project.beside("scripts/hero.csv")).unwrap()
}

/// How many lines each language has recorded.
fn recorded(project: &Project) -> Vec<u64> {
    let count = |line: &str| serde_json::from_str::<Value>(line).unwrap()["recorded"].as_u64().unwrap();
    project.run("text", &["status", "--json"]).lines().map(count).collect()
}

#[track_caller]
fn only_warning(project: &Project) -> String {
    let warnings = project.warnings("recording");
    let [warning] = &warnings[..] else { panic!("expected one warning: {warnings:#?}") };
    format!("{}: {}", warning.file, warning.message)
}

#[test]
fn a_recording_named_in_another_case_is_played_and_reported() {
    let project = saying("Hello.");
    record(&project, "en/Hello.wav", 10);
    assert_eq!(project.pack().locale(0).unwrap().voices.len(), 1);
    assert!(only_warning(&project).contains("differs in case"));
}

#[test]
fn a_recording_that_no_line_plays_is_reported_with_the_cause() {
    for (file, cause) in [
        ("en/helo.wav", "its name is wrong"),
        ("en/hero/hello.wav", "folder of its own"),
        ("en-GB/hello.wav", "no language en-GB"),
        ("hello.wav", "no language's folder"),
    ] {
        let project = saying("Hello.");
        record(&project, file, 10);
        let warning = only_warning(&project);
        assert!(warning.starts_with(&format!("audio/voices/{file}")) && warning.contains(cause), "{warning}");
    }
}

#[test]
fn masters_and_files_that_the_game_names_are_not_reported() {
    let project = Project::new(json!({ "onEnter": [
        { "say": ["hero", "Hello."], "id": "hello" }, { "say": ["hero", "Hm."], "voice": "grunt" },
    ] }));
    project.game(json!({ "audio": { "voices": { "grunt": "voices/shared/grunt.wav" } } }));
    for file in ["en/hello.wav", "en/hello.aiff", "shared/grunt.wav"] {
        record(&project, file, 10);
    }
    assert!(project.warnings("recording").is_empty());
}

#[test]
fn rewording_a_line_without_an_id_reports_its_recording() {
    let project = Project::new(json!({ "onEnter": ["Hello."] }));
    let csv = script(&project, "en");
    let row = csv.lines().find(|row| row.contains("Hello.")).unwrap();
    let file = row.split('"').nth(1).unwrap().replace(".ogg", ".wav");
    assert!(!project.path("audio").exists(), "a name made from the words needs no ledger");
    project.put(&file, wav(8_000, 1, 16, 10));
    assert!(project.warnings("recording").is_empty());
    project.room("hall", json!({ "onEnter": ["Hello there."] }));
    assert!(only_warning(&project).contains("reworded") && recorded(&project) == [0]);
}

#[test]
fn a_recording_is_stale_from_its_line_s_rewording_until_it_is_made_again() {
    let project = saying("Hello.");
    script(&project, "en");
    record(&project, "en/hello.wav", 10);
    assert_eq!(recorded(&project), [1]);

    say(&project, "Go away.");
    assert!(only_warning(&project).ends_with("is stale: it was made for \"Hello.\""));
    assert!(script(&project, "en").contains(r#""no","the recording was made for other words""#));
    assert_eq!(recorded(&project), [0]);
    assert_eq!(project.pack().locale(0).unwrap().voices.len(), 1, "it plays meanwhile");

    record(&project, "en/hello.wav", 20);
    assert!(project.warnings("recording").is_empty() && recorded(&project) == [1]);
    say(&project, "Please go.");
    assert!(only_warning(&project).ends_with("it was made for \"Go away.\""));

    project.put("audio/voices/en/recorded.json", "{}");
    assert_eq!(recorded(&project), [1]);
}

#[test]
fn a_dub_is_stale_when_its_translation_changes_or_falls_behind() {
    let project = saying("Hello.");
    let translate =
        |words: &str| project.put("locales/fr.po", format!("msgctxt \"hello\"\nmsgid \"Hello.\"\nmsgstr \"{words}\""));
    translate("Bonjour.");
    record(&project, "fr/hello.wav", 10);
    say(&project, "Go away.");
    assert!(only_warning(&project).contains("reworded after it was translated"));

    say(&project, "Hello.");
    project.run("text", &["update"]);
    assert_eq!(recorded(&project), [0, 1]);
    translate("Salut.");
    assert!(only_warning(&project).contains("\"Bonjour.\"") && recorded(&project) == [0, 0]);
}

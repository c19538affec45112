//! Follows the manual's pages as a reader would, with the real command.
//!
//! A block whose first line is a comment with a path is that file. A `diff` edits one. In a `console` block, each
//! command is run and must print the lines after it. At the end of a page its game must check clean and pass its tests.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use wayfare_pack::{Code, Severity};
use wayfare_tests::in_checkout;

use crate::command::wayfare;
use crate::draft::everything;

pub fn page_path(name: &str) -> PathBuf {
    in_checkout(&format!("docs/{name}.md"))
}

fn page(name: &str) -> String {
    fs::read_to_string(page_path(name)).unwrap().replace("\r\n", "\n")
}

fn apply(diff: &str, folder: &Path) {
    let (name, lines) = diff.split_once('\n').unwrap();
    let side = |sign| lines.lines().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>().join("\n");
    let path = folder.join(name.strip_prefix("--- ").unwrap());
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text.matches(&side('-')).count(), 1, "{diff}");
    fs::write(path, text.replace(&side('-'), &side('+'))).unwrap();
}

fn run(session: &str, folder: &Path) {
    for exchange in session.split("$ wayfare ").skip(1) {
        let (command, expected) = exchange.split_once('\n').unwrap();
        // The window has tests of its own.
        let done = wayfare(folder, &command.replace("play .", "check .").split(' ').collect::<Vec<_>>());
        let printed = format!("{}{}", done.out, done.err);
        assert!(expected.lines().all(|line| printed.contains(line)), "{command}:\n{printed}");
        let is_fault = expected.contains("\"error\"") || expected.starts_with("error") || expected.starts_with("do ");
        assert_eq!(done.status, i32::from(is_fault), "{command}:\n{printed}");
    }
}

/// Draws a square for each `image` that a page names, where a reader would draw their own.
fn draw_images(text: &str, folder: &Path) {
    for (name, _) in text.split(" image: '").skip(1).filter_map(|rest| rest.split_once('\'')) {
        let path = folder.join(format!("art/{name}.svg"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(
            path,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0z"/></svg>"#,
        )
        .unwrap();
    }
}

fn follow(text: &str) {
    let folder = TempDir::new().unwrap();
    draw_images(text, folder.path());
    for block in text.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("diff", diff) => apply(diff, folder.path()),
            // These start a server or build a runtime, and have tests of their own.
            ("sh", _) => {}
            ("console", session) => run(session, folder.path()),
            (_, text) => {
                let path = folder.path().join(text.split([' ', '\n']).nth(1).unwrap());
                assert!(path.extension().is_some(), "this example names no file: {text}");
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
        }
    }
    run("$ wayfare check . --deny-warnings\n", folder.path());
    if folder.path().join("tests").exists() {
        run("$ wayfare test .\n", folder.path());
    }
}

#[test]
fn the_tutorial_can_be_followed() {
    follow(&page("tutorial"));
}

#[test]
fn the_examples_of_the_guides_check_and_play() {
    for name in [
        "content",
        "rooms",
        "effects",
        "speech",
        "texts",
        "yarn",
        "room-types",
        "parameters",
        "triggers",
        "panels",
        "motion",
        "travel",
        "retries",
        "journal",
        "diagnostics",
    ] {
        follow(&page(name));
    }
}

#[test]
fn each_recipe_checks_plays_and_proves() {
    let page = page("recipes");
    assert!(page.matches("$ wayfare prove").count() >= 2);
    for recipe in page.split("\n## ").skip(1) {
        follow(recipe);
    }
}

/// The first cell of each row, less its backticks.
fn examples(tables: &str) -> Vec<&str> {
    tables.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once("` |")?.0)).collect()
}

#[test]
fn every_command_and_condition_has_an_example_that_packs() {
    let page = page("commands");
    let (conditions, commands) = page.split_once("\n## Commands\n").unwrap();
    let (conditions, commands) = (examples(conditions), examples(commands));
    let schema = wayfare_pack::json_schema();
    for (examples, definition) in [(&conditions, "Test"), (&commands, "Command")] {
        for form in schema["definitions"][definition]["anyOf"].as_array().unwrap() {
            let head = format!("{{ {}:", form["required"][0].as_str().unwrap());
            assert!(examples.iter().any(|example| example.starts_with(&head)), "{head} has no example");
        }
    }
    let script =
        format!("{{ id: 'manual', while: {{ any: [{}] }}, do: [{}] }}", conditions.join(",\n"), commands.join(",\n"));
    let found =
        everything().edit("scripts: [{ id: 'pace'", &format!("scripts: [{script}, {{ id: 'pace'")).pack().diagnostics;
    assert!(
        found.iter().all(|found| found.severity == Severity::Warning && found.code != Code::UnknownField),
        "{found:#?}"
    );
}

#[test]
fn every_code_is_explained() {
    let page = page("diagnostics");
    for code in Code::ALL.iter() {
        assert!(page.contains(&format!("`{code}`")), "{code}");
    }
}

#[test]
fn every_subcommand_is_listed() {
    let (page, help) = (page("cli"), wayfare(Path::new("."), &["--help"]).out);
    let rows =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|row| row.split_whitespace().next());
    let commands: Vec<_> = rows.filter(|&command| command != "help").collect();
    assert!(commands.len() > 10);
    for command in commands.iter() {
        assert!([' ', '`'].iter().any(|end| page.contains(&format!("| `{command}{end}"))), "{command}");
    }
}

//! Each file in `faulty/` is a game with its diagnostics marked: `//~ error[code] at WORD: part of the message or hint`,
//! on the line at fault. `WORD` is how the source goes on at the column. Nothing else may be reported.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use wayfare_pack::{Code, Diagnostic};

use crate::draft::{Draft, everything};

fn games() -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/content/faulty")).unwrap();
    files
        .map(|file| file.unwrap().path())
        .map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn is_marked(diagnostic: &Diagnostic, mark: &str, source: &str) -> bool {
    let (kind, rest) = mark.trim().split_once(" at ").expect("a mark has a place");
    let (word, part) = rest.split_once(": ").unwrap_or((rest, ""));
    let from_column: String = source.chars().skip(diagnostic.column as usize - 1).collect();
    kind == format!("{}[{}]", diagnostic.severity, diagnostic.code)
        && from_column.starts_with(word)
        && diagnostic.to_string().contains(part)
}

#[test]
fn faulty_games_get_exactly_the_marked_diagnostics() {
    let mut wrong = Vec::new();
    for (game, text) in games() {
        let draft = Draft::new(&text);
        let mut found = draft.pack().diagnostics;
        for (file, text) in &draft.files {
            for (number, line) in (1..).zip(text.lines()) {
                for mark in line.split("//~").skip(1) {
                    let is_here =
                        |found: &Diagnostic| found.file.replace('\\', "/").ends_with(file) && found.line == number;
                    match found.iter().position(|found| is_here(found) && is_marked(found, mark, line)) {
                        Some(at) => drop(found.remove(at)),
                        None => wrong.push(format!("{game}: {file}:{number}: missing{mark}")),
                    }
                }
            }
        }
        wrong.extend(found.iter().map(|diagnostic| format!("{game}: unexpected {diagnostic}")));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn every_code_of_content_has_a_faulty_game() {
    let marks: String = games().into_iter().map(|(_, text)| text).collect();
    let unmarked: BTreeSet<_> =
        Code::ALL.iter().copied().filter(|code| !marks.contains(&format!("[{code}]"))).collect();
    // These are tested with what they are about: pictures, languages and assets.
    assert_eq!(
        unmarked,
        [Code::NeverFadesIn, Code::Translation, Code::MissingGlyph, Code::NotRead, Code::Placeholder, Code::Recording]
            .into()
    );
}

#[test]
fn a_game_that_uses_everything_has_no_fault() {
    assert_eq!(everything().pack().diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_diagnostic_shows_its_line_a_caret_and_a_suggestion() {
    let game = Draft::new(
        "--- game.json5\n{\n  id: '世界', title: 'é', start: { room: 'hal' },\n}\n--- rooms/hall.json5\n{ name: 'Hall' }",
    );
    let expected = "\
error[unknown-room]: unknown room: \"hal\"
 --> game.json5:2:40
  |
2 |   id: '世界', title: 'é', start: { room: 'hal' },
  |                                          ^^^^^
  |
  = help: did you mean \"hall\"?";
    assert_eq!(game.pack().diagnostics[0].render(false), expected);
}

#[test]
fn a_file_of_one_long_line_shows_only_the_part_at_fault() {
    let long = format!("--- game.json5\n{{ id: 'a', title: '{}', start: {{ room: 'moon' }} }}", "é".repeat(5000));
    let shown = Draft::new(&long).pack().diagnostics[0].render(false);
    assert!(shown.contains("game.json5:1:5038") && shown.contains("'moon'") && shown.len() < 1000, "{shown}");
}

#[test]
fn placeholders_make_absent_art_and_sound_warnings() {
    let mut game = everything();
    game.files.retain(|name, _| name.ends_with(".json5"));
    assert!(game.pack().bundle().is_none());
    game.placeholders = true;
    let packed = game.pack();
    assert!(packed.bundle().is_some() && packed.diagnostics.iter().all(|found| found.code == Code::MissingAsset));
}

#[test]
fn a_folder_without_a_game_says_so() {
    let found = Draft::new("--- Game.json5\n{}").pack().diagnostics;
    assert!(found[0].code == Code::UnreadableFile && found[0].message.contains("Game.json5"), "{found:?}");
}

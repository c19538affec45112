//! No output replaces anything but an earlier one of its kind.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::command::{Done, wayfare};

/// Each way to name an output, with a usual name for it. A playscript step has no dash.
const OUTPUTS: [(&str, &str); 7] = [
    ("build GAME -o", "out.wfb"),
    ("map GAME -o", "out.html"),
    ("test GAME --junit", "out.xml"),
    ("prove GAME --save", "out.play"),
    ("text GAME template -o", "out.pot"),
    ("save", "out.save"),
    ("shot", "out.png"),
];

fn new_game() -> TempDir {
    let folder = TempDir::new().unwrap();
    for command in [&["new", "."][..], &["text", ".", "update", "fr"], &["build", ".", "-o", "game.wfb"]] {
        assert_eq!(wayfare(folder.path(), command).status, 0);
    }
    folder
}

fn write(folder: &Path, game: &str, command: &str, path: &str) -> Done {
    let line = format!("{} {path}", command.replace("GAME", game));
    if command.contains('-') {
        return wayfare(folder, &line.split(' ').collect::<Vec<_>>());
    }
    fs::write(folder.join("steps.txt"), line).unwrap();
    wayfare(folder, &["run", game, "steps.txt"])
}

#[track_caller]
fn assert_kept(folder: &Path, game: &str, command: &str, path: &str) {
    let before = fs::read(folder.join(path)).unwrap();
    let done = write(folder, game, command, path);
    assert!(done.status != 0 && done.err.contains("would be lost"), "{command} {path}: {}", done.err);
    assert!(fs::read(folder.join(path)).unwrap() == before, "{command} {path}");
}

#[test]
fn source_and_bundles_are_kept_even_when_the_game_is_not_packed_from_them() {
    let folder = new_game();
    fs::write(folder.path().join("art/sketch.png"), b"\x89PNG of the author's").unwrap();
    let sources = ["rooms/garden.json5", "tests/walkthrough.play", "locales/fr.po", "art/sketch.png", "README.md"];
    for (command, _) in OUTPUTS {
        for path in sources.into_iter().chain((!command.starts_with("build")).then_some("game.wfb")) {
            assert_kept(folder.path(), "game.wfb", command, path);
        }
    }
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_kind_under_any_name_and_no_other() {
    let folder = new_game();
    for (index, (command, usual)) in OUTPUTS.into_iter().enumerate() {
        let odd = format!("output-{index}");
        fs::write(folder.path().join(&odd), "").unwrap();
        for path in [&odd, &odd, usual] {
            let done = write(folder.path(), "game.wfb", command, path);
            assert_eq!(done.status, 0, "{command} {path}: {}", done.err);
        }
        assert_kept(folder.path(), "game.wfb", OUTPUTS[(index + 1) % OUTPUTS.len()].0, usual);
    }
}

#[test]
fn a_saved_walkthrough_that_the_author_has_added_to_is_kept() {
    let folder = new_game();
    let (command, path) = ("prove GAME --save", "tests/won.play");
    assert_eq!(write(folder.path(), ".", command, path).status, 0);
    let steps = fs::read_to_string(folder.path().join(path)).unwrap();
    fs::write(folder.path().join(path), steps + "expect event end\n").unwrap();
    assert_kept(folder.path(), ".", command, path);
}

#[test]
fn a_playscript_with_no_steps_fails() {
    let folder = new_game();
    for script in ["", "\u{feff}# To do.\r\n\r\n"] {
        fs::write(folder.path().join("tests/empty.play"), script).unwrap();
        for command in [&["test", "game.wfb"][..], &["run", "game.wfb", "tests/empty.play"]] {
            let done = wayfare(folder.path(), command);
            assert!(done.status == 1 && (done.out + &done.err).contains("empty.play has no steps"), "{command:?}");
        }
    }
}

#[test]
fn a_shot_has_the_size_that_is_asked_for() {
    let folder = new_game();
    fs::write(folder.path().join("steps.txt"), "shot phone.png").unwrap();
    let run = |size| wayfare(folder.path(), &["run", "game.wfb", "steps.txt", "--size", size]);
    assert_eq!(run("844x390").status, 0);
    assert_eq!(image::image_dimensions(folder.path().join("phone.png")).unwrap(), (844, 390));
    for wrong in ["844", "0x390", "wide"].map(run) {
        assert!(wrong.status == 2 && wrong.err.contains("such as 1280x720"), "{}", wrong.err);
    }
}

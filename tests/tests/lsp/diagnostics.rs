//! Mistakes are underlined as they are typed, and the server outlives whatever it is sent.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::*;

fn has(words: &str) -> impl Fn(&[Value]) -> bool {
    move |all| all.iter().any(|it| it["message"].as_str().unwrap().contains(words))
}

fn files(folder: &Path) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() })
        .collect()
}

#[test]
fn an_unsaved_mistake_is_underlined_until_it_is_mended_and_nothing_is_written() {
    let (folder, mut editor) = inn(&[]);
    let (before, sound) = (files(folder.path()), editor.text(HALL));
    assert_eq!(editor.check(HALL, &sound), []);
    for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let text = format!("{mark}{}", changed(HALL, "'yard'", "'yrad'").replace('\n', line_end));
        let wanted = ("'yrad'".to_owned(), "unknown room: \"yrad\" (did you mean \"yard\"?)".to_owned());
        assert_eq!(editor.check(HALL, &text), [wanted]);
    }
    assert_eq!(editor.check(HALL, "\u{feff}{ name: 7 }")[0].0, "7");
    assert_eq!(editor.check(HALL, &sound), []);
    editor.stop();
    assert_eq!(files(folder.path()), before);
}

#[test]
fn files_that_are_not_open_follow_an_edit_and_its_undoing() {
    let (_folder, mut editor) = inn(&[]);
    editor.edit(HALL, &changed(HALL, "id: 'rumour'", "id: 'gossip'"));
    assert_eq!(editor.diagnostics(YARD, has("rumour"))[0].0, "'rumour'");
    editor.close(HALL);
    editor.diagnostics(YARD, <[_]>::is_empty);
}

#[test]
fn a_new_room_counts_before_it_is_saved() {
    let (_folder, mut editor) = inn(&[]);
    assert!(!editor.check(WALK, "expect { visited: 'cellar' }").is_empty());
    editor.edit("rooms/cellar.json5", "{ name: 'Cellar' }");
    editor.diagnostics(WALK, <[_]>::is_empty);
}

#[test]
fn a_change_on_the_disk_is_seen_without_being_told() {
    let (folder, mut editor) = inn(&[]);
    editor.check(HALL, &editor.text(HALL));
    write(folder.path(), YARD, changed(YARD, "'hall' }", "'hell' }"));
    editor.diagnostics(YARD, has("hell"));
    fs::remove_file(folder.path().join(YARD)).unwrap();
    editor.diagnostics(HALL, has("unknown room: \"yard\""));
}

#[test]
fn what_only_a_pack_finds_is_shown_too() {
    let yard = changed(YARD, "name: 'Yard',", "name: 'Yard', decor: 'yard',");
    let (folder, mut editor) = inn(&[(YARD, &yard), ("art/yard.png", "no picture")]);
    editor.edit(YARD, &yard);
    editor.diagnostics("art/yard.png", |all| !all.is_empty());
    fs::remove_file(folder.path().join("art/yard.png")).unwrap();
    editor.diagnostics(YARD, has("there is no file art/yard"));
}

#[test]
fn playscripts_are_checked_without_being_played() {
    let (_folder, mut editor) = inn(&[]);
    let script = "do take kee\r\ndoo\nchoose x\nexec [{ gain: 'cion' }]\nexpect { has: }\ntravel moon\nsave x.sav\nexpect !purse";
    let underlined: Vec<_> = editor.check(WALK, script).into_iter().map(|(text, _)| text).collect();
    assert_eq!(underlined, ["kee", "doo", "choose", "'cion'", "}"]);
}

#[test]
fn several_games_below_the_root_are_kept_apart() {
    let folder = tempfile::tempdir().unwrap();
    write_inn(&folder.path().join("one"));
    write_inn(&folder.path().join("deep/er/two"));
    write(folder.path(), "deep/er/two/rooms/game.json5", "{ name: 'Game room', music: 'jig' }");
    let mut editor = Editor::start(folder.path());
    editor.diagnostics("deep/er/two/rooms/game.json5", has("jig"));
    let script = "expect { visited: 'game' }";
    assert_eq!(editor.check("deep/er/two/tests/new.play", script), []);
    assert_eq!(editor.check("one/tests/new.play", script).len(), 1);
}

#[test]
fn a_game_above_the_root_is_found() {
    let folder = tempfile::tempdir().unwrap();
    write_inn(folder.path());
    let mut editor = Editor::start(&folder.path().join("rooms"));
    assert_eq!(editor.check("hall.json5", &changed(HALL, "'yard'", "'yrad'"))[0].0, "'yrad'");
}

#[test]
fn bad_messages_get_errors_and_the_server_goes_on() {
    let (_folder, mut editor) = inn(&[]);
    editor.write(b"Content-Length: 5\r\n\r\n{nope");
    editor.tell(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": editor.uri(YARD), "version": 1 }, "contentChanges": [] }),
    );
    editor.tell("textDocument/didOpen", json!(7));
    editor.tell("$/cancelRequest", json!({ "id": 99 }));
    assert_eq!(editor.ask("textDocument/formatting", json!({})).unwrap_err().code, -32601);
    assert_eq!(editor.ask("textDocument/hover", json!({ "position": "here" })).unwrap_err().code, -32602);
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    for uri in
        ["untitled:Untitled-1".to_owned(), editor.uri("notes.md"), editor.uri("rooms/absent.json5"), editor.uri(HALL)]
    {
        for method in ["hover", "definition", "prepareRename"] {
            let params = json!({ "textDocument": { "uri": uri }, "position": far });
            assert_eq!(editor.ask(&format!("textDocument/{method}"), params).unwrap(), Value::Null);
        }
    }
    assert_eq!(editor.check(HALL, &"[".repeat(10_000)).len(), 1);
    editor.stop();
}

#[test]
fn no_request_fails_anywhere_in_a_damaged_file() {
    let (_folder, mut editor) = inn(&[]);
    let mut rng = fastrand::Rng::with_seed(16);
    for _ in 0..150 {
        let (file, sound) = FILES[rng.usize(..FILES.len())];
        let [cut, cursor] = [(); 2].map(|()| sound.floor_char_boundary(rng.usize(..=sound.len())));
        let typed = ["", "'", "{", "]", "🎩", ".", "\\", "\r", " ", "hall."][rng.usize(..10)];
        let text = [&sound[..cut], typed, &sound[sound.floor_char_boundary(cut + rng.usize(..12))..]].concat();
        let at = text.floor_char_boundary(if rng.bool() { cursor } else { cut + typed.len() });
        editor.edit(file, &text);
        let around = format!("{}|{}", &text[..at], &text[at..]);
        for method in ["completion", "hover", "definition", "references", "documentSymbol", "rename"] {
            let error = editor.ask_at(method, file, &around, json!({ "newName": "other" })).err();
            assert!(
                error.as_ref().is_none_or(|it| method == "rename" && it.code == -32803),
                "{method}: {error:?}\n{around}"
            );
        }
        editor.close(file);
    }
}

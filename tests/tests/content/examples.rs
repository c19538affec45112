//! Every JSON5 block of the manual has the syntax, fields and values that `check` accepts, be it a file or a fragment.
//!
//! A block whose first line is a comment with a path is checked as that kind of file. Any other must fit somewhere: as
//! fields of a game, a room or a layout, or as a rule, commands or a condition. What it names need not exist.

use std::fs;
use std::path::Path;

use wayfare_pack::Code;
use wayfare_tests::in_checkout;

use crate::draft::Draft;

const GAME: &str = "--- game.json5\n{ id: 'game', title: 'Game', start: { room: 'hall' } }
                    --- rooms/hall.json5\n{ name: 'Hall' }";

/// Files that hold an example at `@`.
const OF_GAME: &str = "--- game.json5\n{\n@\n}";
const OF_ROOM: &str = "--- rooms/hall.json5\n{\n@\n}";
const OF_TYPE: &str = "--- rooms/hall.json5\n{ name: 'Hall', type: 'base' }\n--- room-types/base.json5\n{\n@\n}";
const OF_LAYOUT: &str = "--- layout/hall.json5\n{\n@\n}";
const OF_MOD: &str = "--- mod/mod.json5\n{\n@\n}";
const RULES: &str = "--- rooms/hall.json5\n{ on: [\n@\n] }";
const COMMANDS: &str = "--- rooms/hall.json5\n{ onEnter: [\n@\n] }";
const CONDITIONS: &str = "--- rooms/hall.json5\n{ onEnter: [{ then: [], if: { all: [\n@\n] } }] }";

/// The ways to read a block, each as files to lay over [`GAME`].
fn readings(block: &str) -> Vec<String> {
    let path = block.strip_prefix("// ").and_then(|rest| rest.split_whitespace().next());
    let lines: Vec<_> = block.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let whole = lines.join("\n");
    let inside = |open, close| whole.trim().strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    let (fields, items) = (inside('{', '}').unwrap_or(&whole), inside('[', ']').unwrap_or(&whole));
    let Some(path) = path.and_then(|path| path.strip_suffix(".json5")) else {
        let objects = [OF_GAME, OF_ROOM, OF_TYPE, OF_LAYOUT].map(|files| files.replace('@', fields));
        return objects
            .into_iter()
            .chain([RULES, COMMANDS, CONDITIONS].map(|files| files.replace('@', items)))
            .collect();
    };
    vec![match path.split('/').collect::<Vec<_>>()[..] {
        [.., "rooms", _] => OF_ROOM.replace('@', fields),
        [.., "room-types", _] => OF_TYPE.replace('@', fields),
        [.., "layout", _] => OF_LAYOUT.replace('@', fields),
        [.., "mod"] => OF_MOD.replace('@', fields),
        [.., "game"] | [] => OF_GAME.replace('@', fields),
        [.., field] => format!("--- {field}.json5\n\n{whole}"),
    }]
}

/// The faults of the reading that has the fewest. Those on a first line are of required fields that a fragment omits.
fn faults(block: &str) -> Vec<String> {
    let mut fewest: Option<Vec<String>> = None;
    for files in readings(block) {
        let mut found = Draft::new(GAME).with(&files).pack().diagnostics;
        found.retain(|found| matches!(found.code, Code::Syntax | Code::InvalidValue | Code::UnknownField));
        found.retain(|found| found.line > 1 || found.code == Code::Syntax);
        if found.is_empty() {
            return Vec::new();
        }
        if fewest.as_ref().is_none_or(|fewest| found.len() < fewest.len()) {
            fewest = Some(found.into_iter().map(|found| found.message).collect());
        }
    }
    fewest.unwrap_or_default()
}

fn blocks(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("json5\n")).map(String::from).collect()
}

#[test]
fn every_json5_example_is_well_formed() {
    let pages = fs::read_dir(in_checkout("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md")).chain([in_checkout("README.md")]);
    let (mut count, mut wrong) = (0, Vec::new());
    for page in pages {
        for block in blocks(&page) {
            count += 1;
            wrong.extend(faults(&block).iter().map(|fault| format!("{}: {fault}, in\n{block}", page.display())));
        }
    }
    assert!(count > 30 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_wrong_example_is_caught() {
    for block in [
        "{ skin: { cursors: { target: { art: 'hand', hot: [6, 2] } } } }",
        "saveVersion: 'two',",
        "// layout/yard.json5\n{ walk: { areas: [] } }",
        "// items.json5\n{ key: { name: 'key', stack: 'many' } }",
        "{ tilemap: 'forest.tmx' ",
        "{ sya: ['hero', 'Hello.'] }",
    ] {
        assert!(!faults(block).is_empty(), "{block}");
    }
}

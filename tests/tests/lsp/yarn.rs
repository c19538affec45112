//! Yarn files take part in all that the server does.

use serde_json::json;

use crate::navigation::found;
use crate::rename::{Release, assert_has};
use crate::*;

const TALK: &str = "dialogue/inn/mab.yarn";
const NODES: &str = "title: Greeting
---
<<declare $tips = 0>>
<<declare $rich = $purse > 3>>
Mab: A purse of {$purse}, and {count(\"coin\")} of the coin.
<<if $rich and visited_count(\"Farewell\") == 0>>
    <<gain coin 1>>
    <<set $tips += $purse>>
<<endif>>
<<once>>
    Mab: Mind the yard.
    <<hide yard.back>>
<<endonce>>
<<detour Farewell>>
===
title: Farewell
---
-> Bye <<once if not visited(\"yard\")>>
-> Stay
===
";
const STEPS: &str = "do take key
do use door
do look host
choose 1
expect { all: [{ has: 'coin', count: 3 }, { flag: 'tips', eq: 4 }, { seen: 'Farewell' }] }
do look host
expect { not: { has: 'coin', count: 4 } }
choose 1
expect { flag: 'tips', eq: 4 }
";

fn inn_with_yarn(nodes: &str) -> (TempDir, Editor) {
    let hall = changed(HALL, "on: [", "on: [{ verb: 'look', a: 'host', do: { yarn: 'Greeting' } },");
    inn(&[(HALL, &hall), (TALK, nodes), (WALK, STEPS)])
}

#[test]
fn a_mistake_is_underlined_in_its_line() {
    let (_folder, mut editor) = inn_with_yarn(NODES);
    assert_eq!(editor.check(TALK, NODES), []);
    let mistaken = NODES.replace("gain coin", "gain cion").replace('\n', "\r\n");
    assert_eq!(editor.check(TALK, &mistaken)[0].0, "cion");
}

#[test]
fn names_lead_into_yarn_and_out_of_it() {
    let (_folder, mut editor) = inn_with_yarn(NODES);
    for (file, around, wanted) in [
        (HALL, "'Gr|eeting'", "dialogue/inn/mab.yarn:1 Greeting"),
        (WALK, "'Fa|rewell'", "dialogue/inn/mab.yarn:16 Farewell"),
        (TALK, "count(\"Fa|rewell", "dialogue/inn/mab.yarn:16 Farewell"),
        (TALK, "if $r|ich", "dialogue/inn/mab.yarn:4 rich"),
        (TALK, "M|ab: Mind", "game.json5:4 mab"),
        (TALK, "gain co|in", "game.json5:7 coin"),
        (TALK, "yard.b|ack", "rooms/yard.json5:4 back"),
    ] {
        assert_eq!(found(&mut editor, "definition", file, around), [wanted], "{around}");
    }
    let outline = editor.ask("textDocument/documentSymbol", json!({ "textDocument": { "uri": editor.uri(TALK) } }));
    let names: Vec<_> = outline.unwrap().as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, ["Greeting", "tips", "rich", "Farewell"]);
    let hover = editor.ask_at("hover", TALK, "<<g|ain", json!({})).unwrap();
    assert!(hover["contents"]["value"].as_str().unwrap().contains("Puts an item"));
}

#[test]
fn an_unfinished_line_is_completed() {
    let (_folder, mut editor) = inn_with_yarn(NODES);
    let mut offered = |typed: &str| editor.complete(TALK, &NODES.replace("<<detour", &format!("{typed}\n<<detour")));
    assert_eq!(offered("<<gain c|"), ["coin", "key"]);
    assert_eq!(offered("<<jump |>>"), ["Farewell", "Greeting"]);
    assert_eq!(offered("<<prop key |"), ["gone", "lying"]);
    assert_eq!(offered("<<if $r|"), ["here.knocks", "purse", "rich", "tips"]);
    assert_eq!(offered("Mab: I have {$hall.|"), ["knocks"]);
    assert_eq!(offered("-> Pay <<if has(\"|"), ["coin", "key"]);
    assert_eq!(offered("<<if visited(\"|"), ["Farewell", "Greeting", "hall", "yard"]);
    assert_eq!(offered("M|"), ["Hero", "Mab"]);
    assert_eq!(offered("Mab: Some (wor|"), [""; 0]);
    for (typed, wanted) in [
        ("<<|", "jump"),
        ("<<|", "gain"),
        ("<<moveActor |", "mab"),
        ("<<goto yard |", "gate"),
        ("<<gain key |", "count:"),
    ] {
        assert!(offered(typed).contains(&wanted.to_owned()), "{typed}");
    }
}

#[test]
fn a_rename_reaches_all_three_kinds_of_file_and_keeps_saves() {
    let (folder, mut editor) = inn_with_yarn(NODES);
    let release = Release::of(folder.path());
    for (around, new) in [
        ("{$p|urse}", "wallet"),
        ("gain c|oin", "penny"),
        ("title: F|arewell", "Parting"),
        ("title: G|reeting", "Hello"),
        ("hide y|ard", "court"),
        ("declare $t|ips", "gifts"),
        ("if $r|ich", "wealthy"),
        ("M|ab: Mind", "queen"),
    ] {
        editor.rename(TALK, around, new).unwrap_or_else(|reason| panic!("{around}: {reason}"));
        release.assert_survives(folder.path());
    }
    let line = "Mab: A purse of {$wallet}, and {count(\"penny\")} of the coin.";
    assert_has(&editor, TALK, &[line, "$wealthy and visited_count(\"Parting\")", "$gifts += $wallet", "Mind the yard"]);
    assert_has(&editor, HALL, &["yarn: 'Hello'", "char: 'queen'"]);
    assert_has(&editor, WALK, &["seen: 'Parting'"]);
    assert_has(
        &editor,
        GAME,
        &["renameFlag: { 'visits-Farewell': 'visits-Parting' }, renameId: { Farewell: 'Parting' }"],
    );
}

#[test]
fn a_speaker_that_is_written_by_its_id_follows_it() {
    let (_folder, mut editor) = inn_with_yarn(NODES);
    editor.edit(GAME, &changed(GAME, "'Mab'", "'The Queen'"));
    editor.rename(GAME, "m|ab:", "queen").unwrap();
    assert_has(&editor, TALK, &["queen: Mind the yard."]);
}

#[test]
fn a_node_is_not_renamed_where_titles_are_worked_out_in_play() {
    let nodes = NODES.replace("<<detour Farewell>>", "<<declare $next = \"Farewell\">>\n<<detour {$next}>>");
    let (_folder, mut editor) = inn_with_yarn(&nodes);
    assert!(editor.rename(TALK, "title: F|arewell", "Parting").unwrap_err().contains("mab.yarn:15 works out a title"));
}

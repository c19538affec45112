//! A rename is made, and then the game is checked against its release, tested, and given the release's saves.

use serde_json::json;
use wayfare_engine::Bundle;
use wayfare_pack::{Packer, Play};
use wayfare_tests::generated;

use crate::*;

/// The game as it was, with a save from after each step of its playscript.
pub struct Release {
    bundle: Bundle,
    warnings: usize,
    saves: Vec<Vec<u8>>,
}

fn steps(folder: &Path) -> Vec<String> {
    fs::read_to_string(folder.join(WALK)).unwrap().lines().filter(|it| !it.starts_with('#')).map(String::from).collect()
}

impl Release {
    pub fn of(folder: &Path) -> Self {
        let packed = Packer::new(folder).pack();
        let bundle = packed.bundle().unwrap_or_else(|| panic!("{:#?}", packed.diagnostics)).clone();
        let (mut play, mut saves) = (Play::start(bundle.clone(), 0), Vec::new());
        for step in steps(folder) {
            assert_eq!(play.step(&step).error, None, "{step}");
            saves.push(play.game().save());
        }
        Self { bundle, warnings: packed.diagnostics.len(), saves }
    }

    /// Each save loads whole into the game as it is now, and the rest of the playscript passes from there.
    pub fn assert_survives(&self, folder: &Path) {
        let (packed, steps) = (Packer::new(folder).since(self.bundle.clone()).pack(), steps(folder));
        assert_eq!(packed.diagnostics.len(), self.warnings, "{:#?}", packed.diagnostics);
        for (done, save) in self.saves.iter().enumerate() {
            let mut play = Play::start(packed.bundle().unwrap().clone(), 0);
            assert_eq!(play.game_mut().load(save).unwrap(), [""; 0]);
            for step in steps[done + 1..].iter().skip_while(|step| step.starts_with("expect event")) {
                assert_eq!(play.step(step).error, None, "{step}, in the save of step {done}");
            }
        }
    }
}

/// Renames in the inn, and gives the editor to look at what came of it.
fn renamed(more: &[(&str, &str)], file: &str, around: &str, new: &str) -> (TempDir, Editor) {
    let (folder, mut editor) = inn(more);
    let release = Release::of(folder.path());
    editor.rename(file, around, new).unwrap();
    release.assert_survives(folder.path());
    (folder, editor)
}

#[track_caller]
pub fn assert_has(editor: &Editor, file: &str, parts: &[&str]) {
    let text = editor.text(file);
    assert!(parts.iter().all(|part| text.contains(part)), "{file}:\n{text}");
}

#[test]
fn an_item_is_renamed_in_expressions_placeholders_arguments_and_playscripts() {
    let (_folder, editor) = renamed(&[], HALL, "gain: 'c|oin'", "gold-piece");
    assert_has(&editor, HALL, &["has(\"gold-piece\")", "One coin of {count:gold-piece}.", "what: 'gold-piece'"]);
    assert_has(&editor, WALK, &["and the coin.", "do give gold-piece host"]);
    let end = "  saveVersion: 2,\n  migrations: [{ from: 1, renameItem: { coin: 'gold-piece' } }],\n}\n";
    assert_has(&editor, GAME, &["'gold-piece': { name: 'old coin'", end]);
}

#[test]
fn a_flag_takes_its_translations_along() {
    let po = "msgid \"My purse has {flag:purse}.\"\nmsgstr \"Ma purse a {flag:purse}.\"\n";
    let (_folder, editor) = renamed(&[("locales/fr.po", po)], WALK, "'p|urse'", "wallet");
    assert_has(&editor, HALL, &["'My purse has {flag:wallet}.'", "'wallet > 1 and"]);
    assert_eq!(editor.text("locales/fr.po"), po.replace(":purse", ":wallet"));
}

#[test]
fn a_room_takes_its_files_along() {
    let (folder, editor) = renamed(&[], YARD, "to: 'h|all'", "entrée");
    assert!(!folder.path().join(HALL).exists() && folder.path().join("layout/entrée.json5").exists());
    assert_has(&editor, YARD, &["{flag:entrée.knocks}", "'entrée.door'"]);
    assert_has(&editor, WALK, &["expect entrée.knocks"]);
}

#[test]
fn a_thing_is_renamed_in_its_own_room_alone_even_in_playscripts() {
    let (_folder, editor) = renamed(&[], "layout/hall.json5", "d|oor", "portal");
    assert_has(&editor, YARD, &["a: 'door'", "'hall.portal'"]);
    assert_has(&editor, WALK, &["do take key\ndo use portal\n", "do use door\nexpect event end"]);
    assert_has(&editor, GAME, &["renameProp: { 'hall.door': 'hall.portal' }"]);
}

#[test]
fn a_prop_and_an_item_that_one_word_names_go_together() {
    let (_folder, editor) = renamed(&[], GAME, "k|ey: {", "latch");
    assert_has(&editor, GAME, &["renameItem: { key: 'latch' }, renameProp: { 'hall.key': 'hall.latch' }"]);
    assert_has(&editor, HALL, &["latch: { name: 'key'"]);
}

#[test]
fn renames_follow_one_another_in_unsaved_text_and_in_files_of_their_own() {
    let more = [("saveVersion.json", "4"), ("migrations.json", "[\r\n  { \"from\": 3 }\r\n]\r\n")];
    let (folder, mut editor) = inn(&more);
    let release = Release::of(folder.path());
    editor.edit(HALL, &format!("// 🎩\r\n{}", editor.text(HALL).replace('\n', "\r\n")));
    for (around, new) in [
        ("'r|umour'", "gossip"),
        ("here.k|nocks", "raps"),
        ("'g|ate'", "arch"),
        ("'m|ab'", "queen"),
        ("'p|ay'", "spend"),
        ("'g|ossip'", "rumour"),
    ] {
        editor.rename(HALL, around, new).unwrap();
    }
    release.assert_survives(folder.path());
    assert_eq!(editor.text("saveVersion.json"), "8");
    assert_has(
        &editor,
        "migrations.json",
        &["3 },\r\n  { \"from\": 4, \"renameId\": { \"rumour\": \"gossip\" } },\r\n"],
    );
    assert_has(&editor, "layout/yard.json5", &["approach: 'arch'"]);
}

#[test]
fn what_a_room_type_declares_is_renamed_in_every_location() {
    let more = [
        ("room-types/cell.json5", "{ name: 'Cell', hotspots: { door: { name: 'bars' } }, look: { door: 'Shut.' } }"),
        ("layout/cell.json5", "{ hotspots: { door: { rect: [0, 0, 50, 50] } } }"),
        ("rooms/a.json5", "{ type: 'cell', look: { door: null } }"),
        ("rooms/b.json5", "{ type: 'cell', onEnter: { hide: 'door' } }"),
        ("room-types/spare.json5", "{ name: 'Spare', onEnter: { hide: 'b.door' } }"),
    ];
    let (_folder, editor) = renamed(&more, "rooms/b.json5", "'d|oor'", "bars");
    assert_has(&editor, "rooms/a.json5", &["bars: null"]);
    assert_has(&editor, GAME, &["renameProp: { 'a.door': 'a.bars', 'b.door': 'b.bars' }"]);
    assert_has(&editor, HALL, &["door: { name"]);
    assert_eq!(editor.messages, ["\"door\" was left as it is in what nothing uses: the room type \"spare\""]);
}

#[test]
fn what_is_not_safe_is_refused_with_the_reason() {
    let (folder, mut editor) = inn(&[]);
    for (around, new, reason) in [
        ("'c|oin'", "key", "already has the item \"key\""),
        ("'c|oin'", "old coin", "cannot be an id"),
        ("'y|ard'", "../yard", "cannot be an id"),
        ("'y|ard'", "here", "a room cannot be called"),
        ("'p|urse'", "my-purse", "my"),
        ("a: 'd|oor'", "coin", "would not mean the same"),
        ("a: 'd|oor'", "hero", "hero"),
        ("'t|ake'", "grab", "the verb \"take\" cannot be renamed"),
        ("'g|one'", "away", "the state \"gone\" cannot be renamed"),
        ("'Any n|ews", "x", "no name here"),
    ] {
        let refusal = editor.rename(HALL, around, new).unwrap_err();
        assert!(refusal.contains(reason), "{around}: {refusal}");
    }
    editor.edit(YARD, &changed(YARD, "{ end: true }", "{ moveActor: ['mab', 'yard'] }"));
    assert!(editor.rename(GAME, "m|ab", "queen").unwrap_err().contains("a save would lose the whereabouts of \"mab\""));
    editor.edit(YARD, "{ name: ");
    assert!(editor.rename(HALL, "'c|oin'", "penny").unwrap_err().contains("rooms/yard.json5:1"));

    let mut plain = Editor::with_capabilities(folder.path(), json!({ "workspace": { "workspaceEdit": {} } }));
    assert!(plain.rename(HALL, "'y|ard'", "court").unwrap_err().contains("cannot rename files"));
    plain.rename(HALL, "'c|oin'", "penny").unwrap();
    assert_has(&plain, WALK, &["penny"]);
}

/// A field that names one of these in a way that is not recorded, or not known to saves, makes a rename fail.
#[test]
fn every_room_item_thing_and_variable_of_generated_games_can_be_renamed() {
    let mut refusals = Vec::new();
    for seed in 0..12 {
        let folder = generated::small(seed).folder();
        let mut editor = Editor::start(folder.path());
        let symbols = editor.ask("workspace/symbol", json!({ "query": "" })).unwrap();
        assert!(symbols.as_array().unwrap().len() > 5);
        for symbol in symbols.as_array().unwrap() {
            let kind = symbol["containerName"].as_str().unwrap().split(" of ").next().unwrap();
            let (uri, start) = (&symbol["location"]["uri"], &symbol["location"]["range"]["start"]);
            let params = json!({ "textDocument": { "uri": uri }, "position": start, "newName": "renamed" });
            if ["room", "item", "thing", "variable"].contains(&kind) {
                // An actor goes with the character of its id, whom no migration renames.
                let refusal =
                    editor.ask("textDocument/rename", params).err().filter(|it| !it.message.contains("whereabouts"));
                refusals.extend(refusal.map(|it| format!("seed {seed}, {kind} {}: {}", symbol["name"], it.message)));
            }
        }
    }
    assert!(refusals.is_empty(), "{refusals:#?}");
}

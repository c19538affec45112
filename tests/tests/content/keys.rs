//! The keys by which saves know blocks, topics and choices outlast edits to other content.

use std::collections::BTreeMap;

use wayfare_format::{Effect, Op, StageOp};

use crate::draft::Draft;

fn game(hall: &str) -> Draft {
    Draft::new(&format!(
        "--- game.json5
        {{ id: 'keys', title: 'Keys', start: {{ room: 'hall' }}, items: {{ key: {{ name: 'key' }} }},
          characters: {{ ida: {{ name: 'Ida' }} }} }}
        --- rooms/hall.json5
        {{ name: 'Hall', hotspots: {{ bell: {{ name: 'bell' }} }}, actors: {{ ida: {{ char: 'ida' }} }}, {hall} }}"
    ))
}

/// The tallies that each block marks, and its own key, by the last line in it.
fn keys(game: &Draft) -> BTreeMap<String, (Vec<String>, u64)> {
    let bundle = game.bundle();
    let story = bundle.story();
    let blocks = story.blocks.iter().filter_map(|block| {
        let line = block
            .ops
            .iter()
            .rev()
            .find_map(|op| if let Op::Stage(StageOp::Say { text, .. }) = op { Some(text) } else { None })?;
        let marks = block
            .ops
            .iter()
            .filter_map(|op| if let Op::Effect(Effect::Mark(tally)) = op { Some(&story[tally.key]) } else { None });
        Some((story[*line].source.clone(), (marks.map(str::to_owned).collect(), block.key)))
    });
    blocks.collect()
}

const RING: &str = "{ verb: 'use', a: 'bell', do: [{ once: ['Ding.'] }, 'Rung.'] }";

/// Saves hold these, so they may never change.
#[test]
fn keys_are_those_of_every_release() {
    let keys = keys(&game(&format!("on: [{RING}]")));
    assert_eq!(keys["Rung."], (vec!["once:use bell:#a578d3e884ba=00000000".to_owned()], 11823559974075529342));
}

#[test]
fn adding_and_reordering_rules_and_rooms_changes_no_sequences_key() {
    let before = keys(&game(&format!("on: [{RING}]")));
    let twin = "{ verb: 'use', a: 'bell', if: 'late', do: [{ once: ['Ding.'] }, 'Late.'] }";
    let other = "{ verb: 'take', a: 'bell', do: [{ once: ['Ding.'] }, 'Heavy.'] }";
    let after = keys(&game(&format!("on: [{other}, {twin}, {RING}]")).with("--- rooms/attic.json5\n{ name: 'Attic' }"));
    assert_eq!(after["Rung."].1, before["Rung."].1);
    assert!(after["Late."].0 != after["Rung."].0 && after["Heavy."].0 != after["Rung."].0);
    assert_eq!(keys(&game(&format!("on: [{RING}, {other}, {twin}]"))), after);
}

#[test]
fn identical_blocks_of_one_rule_are_counted_apart() {
    let marks = &keys(&game("onEnter: [{ once: ['Hi.'] }, { once: ['Hi.'] }]"))["Hi."].0;
    assert_eq!(marks[1], format!("{}~2", marks[0]));
}

#[test]
fn what_a_migration_renames_changes_no_key() {
    let before = game(
        "on: [{ verb: 'use', a: 'key', b: 'bell', do: [{ once: [{ lose: 'key' }, { set: 'rang' }, { goto: 'hall' }, 'Gone.'] }] }]",
    );
    let steps = "saveVersion: 3, migrations: [{ from: 1, renameItem: { 'k\\ey': 'latch' }, renameRoom: { 'h\\all': 'lobby' } },
        { from: 2, renameItem: { latch: 'bolt' }, renameFlag: { rang: 'tolled' }, renameProp: { 'lobby.bell': 'gong' } }],";
    let after = before
        .edit("'keys'", "'game'")
        .edit("key", "bolt")
        .edit("hall", "lobby")
        .edit("rang", "tolled")
        .edit("bell", "gong");
    assert_ne!(keys(&after), keys(&before));
    assert_eq!(keys(&after.edit("title:", &format!("{steps} title:"))), keys(&before));
}

#[test]
fn a_renamed_variable_shown_flag_or_loose_object_changes_no_key() {
    let before = game(
        "vars: { knocks: 0 }, onEnter: [{ once: [{ inc: 'here.knocks' }, { inc: 'hall.knocks' }, { set: 'rang' },
          { placeShuttle: [9, 9], id: 'skiff' }, { despawn: 'skiff' }, 'It is {flag:rang}.'] }, 'Done.']",
    );
    let after = before.edit("knocks", "raps").edit("rang", "tolled").edit("skiff", "boat");
    assert_ne!(keys(&after)["Done."], keys(&before)["Done."]);
    for room in ["hall", "here"] {
        let steps = format!(
            "saveVersion: 2, migrations: [{{ from: 1, renameProp: {{ skiff: 'boat' }},
              renameFlag: {{ '{room}.knocks': '{room}.raps', rang: 'tolled' }} }}], title:"
        );
        assert_eq!(keys(&after.edit("title:", &steps))["Done."], keys(&before)["Done."]);
    }
}

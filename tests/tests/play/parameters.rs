//! Routines and object types that take arguments, and lines that have ids.

use serde_json::{Value, json};
use wayfare_pack::Play;

use crate::session::{Session, draft, lever, pack, start};

fn routine(params: Value, commands: Value) -> Value {
    json!({
        "items": { "coin": { "name": "coin", "stack": 9 } },
        "routines": { "chore": { "params": params, "do": commands } },
    })
}

fn call(arguments: Value) -> Value {
    json!({ "call": "chore", "with": arguments })
}

#[test]
fn an_argument_is_an_id_a_number_a_line_a_condition_or_commands() {
    let commands = json!([{ "if": "@when", "then": [{ "gain": "@item", "count": "@count" }, "@line", "@then"] }]);
    let game = routine(json!(["item", "line", { "count": 1, "when": true, "then": null }]), commands);
    let calls = json!([
        call(json!({ "item": "coin", "line": "One." })),
        call(json!({ "item": "coin", "line": "Never.", "when": { "has": "coin", "count": 2 } })),
        call(json!({ "item": "coin", "count": 3, "line": ["Three.", "More."], "then": [{ "set": "rich" }, "Done."] })),
    ]);
    let mut play = lever(game, json!({}), calls);
    assert_eq!(play.said("do use lever"), ["One.", "Three.", "More.", "Done."]);
    play.step("expect { all: ['rich', { has: 'coin', count: 4 }, { not: { has: 'coin', count: 5 } }] }");
}

#[test]
fn an_argument_is_put_into_longer_texts() {
    let commands = json!([{ "inc": "@n_rings" }, "@name, @n: {flag:@n_rings}. @@name is at a@b.example.", "@title"]);
    let game = routine(json!(["n", "name", { "title": "@name先生" }]), commands);
    let mut play = lever(game, json!({}), json!([call(json!({ "n": "bell", "name": "Ida" }))]));
    assert_eq!(play.said("do use lever"), ["Ida, bell: 1. @name is at a@b.example.", "Ida先生"]);
}

#[test]
fn a_routine_without_parameters_keeps_its_at_signs() {
    let game = json!({ "routines": { "chore": ["@name", "@@name"] } });
    assert_eq!(lever(game, json!({}), json!([{ "call": "chore" }])).said("do use lever"), ["@name", "@@name"]);
}

#[test]
fn each_set_of_arguments_counts_its_own_once_unless_the_block_has_an_id() {
    let commands = json!([{ "once": ["Hello, @who."] }, { "once": ["@line"] }, { "once": ["Hush."], "id": "hush" }]);
    let game = routine(json!(["who", { "line": "Well." }]), commands);
    let calls = ["ann", "bo", "ann"].map(|who| call(json!({ "who": who })));
    let mut play = lever(game, json!({}), json!(calls));
    assert_eq!(play.said("do use lever"), ["Hello, ann.", "Well.", "Hush.", "Hello, bo.", "Well."]);
    assert_eq!(play.said("do use lever"), [""; 0]);
}

#[test]
fn a_routine_passes_its_arguments_on_and_may_call_itself_with_the_same() {
    let again =
        json!({ "if": { "flag": "@flag", "lt": 3 }, "then": [{ "call": "climb", "with": { "flag": "@flag" } }] });
    let mut game = routine(json!(["flag", "then"]), json!([{ "call": "climb", "with": { "flag": "@flag" } }, "@then"]));
    game["routines"]["climb"] = json!({ "params": ["flag"], "do": [{ "inc": "@flag" }, again] });
    let inner = call(json!({ "flag": "down", "then": "{flag:up} and {flag:down}." }));
    let mut play = lever(game, json!({}), json!([call(json!({ "flag": "up", "then": [inner] }))]));
    assert_eq!(play.said("do use lever"), ["3 and 3."]);
}

fn bells() -> Session {
    let ring = json!([{ "nth": [["@note!"], ["@note again."]] }, { "prop": ["self", "rung"] }]);
    let bell = json!({
        "params": [{ "note": "Do" }], "name": "@note bell", "states": { "still": "a", "rung": "b" },
        "look": "@note", "on": [{ "verb": "use", "a": "self", "do": ring }],
    });
    let hall = json!({
        "hotspots": { "low": { "type": "bell" }, "rope": { "name": "rope" } },
        "props": { "high": { "type": "bell", "with": { "note": 7 } } },
        "on": [{ "verb": "use", "a": "rope", "do": [{ "spawn": "bell", "id": "new", "with": { "note": "Mi" } }] }],
    });
    start(json!({ "objectTypes": { "bell": bell } }), json!({ "hall": hall }))
}

#[test]
fn hotspots_props_and_spawns_give_their_type_arguments() {
    let mut play = bells();
    play.step("do use rope");
    let mut names: Vec<_> = play.game().targets().into_iter().map(|target| target.name).collect();
    names.sort();
    assert_eq!(names, ["7 bell", "Do bell", "Mi bell", "rope"]);
    for (bell, note) in [("low", "Do"), ("high", "7"), ("new", "Mi")] {
        assert_eq!(play.said(&format!("do look {bell}")), [note]);
        assert_eq!(play.said(&format!("do use {bell}")), [format!("{note}!")]);
        assert_eq!(play.said(&format!("do use {bell}")), [format!("{note} again.")]);
        play.step(&format!("expect {{ prop: ['{bell}', 'rung'] }}"));
    }
}

/// Plays `old`, and goes on in `new` from its save, which has to load whole.
#[track_caller]
fn updated(old: (Value, Value), steps: &str, new: (Value, Value)) -> Play {
    let [mut old, mut new] = [old, new].map(|(game, commands)| {
        let rule = json!({ "verb": "use", "a": "lever", "approach": false, "do": commands });
        let hall = json!({ "hotspots": { "lever": { "name": "lever" } }, "on": [rule] });
        Play::start(pack(&draft(game, json!({ "hall": hall }))), 0)
    });
    old.run(steps).unwrap();
    assert_eq!(new.game_mut().load(&old.game().save()).unwrap(), [""; 0]);
    new
}

#[test]
fn a_save_outlives_a_reworded_argument_and_a_new_call() {
    let version = |line: &str, more: Value| {
        let mut game = routine(json!(["flag", "line"]), json!([{ "once": [{ "inc": "@flag" }, "@line", "Bye."] }]));
        game["objectTypes"]["sign"] = json!({ "params": ["words"], "name": "sign", "look": "@words" });
        game["start"]["intro"] = more;
        let sign = json!({ "spawn": "sign", "id": "post", "with": { "words": line } });
        (game, json!([sign, call(json!({ "flag": "paid", "line": line })), { "set": "done" }]))
    };
    let other = json!([call(json!({ "flag": "other", "line": "Hm." }))]);
    let mut play = updated(version("Teh toll.", Value::Null), "do use lever &\nwait 0.1", version("The toll.", other));
    assert_eq!(play.game().speech()[0].text, "The toll.");
    play.run("wait 20\nexpect done\ndo use lever\nexpect { flag: 'paid', eq: 1 }\ndo look post\nexpect said The toll.")
        .unwrap();
}

#[test]
fn a_save_outlives_giving_a_line_an_id_and_rewording_it() {
    let version = |line: Value| (json!({}), json!([{ "once": [{ "inc": "paid" }, line] }, { "set": "done" }]));
    let named = |text: &str| json!({ "id": "toll", "text": text });
    for old in [json!("Teh toll."), named("Teh toll.")] {
        let mut play = updated(version(old), "do use lever &\nwait 0.1", version(named("The toll.")));
        assert_eq!(play.game().speech()[0].text, "The toll.");
        play.run("wait 20\nexpect done\ndo use lever\nexpect { flag: 'paid', eq: 1 }").unwrap();
    }
}

#[test]
fn an_expression_keeps_its_meaning_wherever_it_is_put() {
    let commands = json!([{ "set": ["due", { "expr": "@price * 2" }] }, { "inc": "due", "by": "@price" }, "@price each, {expr:@price * 3} in all."]);
    let calls = json!([{ "set": ["tax", 1] }, call(json!({ "price": { "expr": "4 + tax" } }))]);
    let mut play = lever(routine(json!(["price"]), commands), json!({}), calls);
    assert_eq!(play.said("do use lever"), ["5 each, 15 in all."]);
    assert_eq!(play.flag("due"), 15);
}

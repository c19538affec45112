//! Taps, exits, the bag, and which reaction answers.

use serde_json::json;

use crate::session::{Session, start};

fn shed() -> Session {
    start(
        json!({
            "items": {
                "cord": { "name": "cord", "look": ["Long.", "Still long."], "kind": "tool" },
                "nail": { "name": "nail", "stack": 3 },
                "radio": { "name": "radio" },
            },
            "characters": { "ida": { "name": "Ida", "refuse": "Keep your {item}." } },
            "hintItem": "radio",
            "audio": { "sfx": { "creak": "tone.ogg" } },
            "start": { "inventory": ["cord", "nail", "radio"] },
            "rules": {
                "on": [
                    { "verb": "take", "a": "hook", "do": ["The game's rule."] },
                    { "verb": "use", "a": "nail", "b": "radio", "do": ["Aerial."] },
                ],
                "kinds": [
                    { "verb": "use", "kind": "tool", "say": "{item} on a tool." },
                    { "verb": "use", "target": "cord", "item": "radio", "say": "{item} on the {target}." },
                ],
                "fallbacks": { "talk": ["Hello, {name}?", "Silence."], "use2": ["No."], "use": ["Stuck."] },
            },
        }),
        json!({
            "shed": {
                "hotspots": { "hook": { "name": "hook" } },
                "actors": { "ida": { "char": "ida" } },
                "exits": { "door": { "name": "door", "to": "dock", "if": "tied", "locked": "Shut.", "sfx": "creak", "entry": [50, 350] } },
                "hints": [{ "until": "tied", "lines": ["The hook.", "The HOOK."] }],
                "on": [
                    { "verb": "take", "a": "hook", "if": "tied", "do": ["The room's rule."] },
                    { "id": "tie", "verb": "use", "a": "cord", "b": "hook", "if": "!tied", "do": [{ "set": "tied" }, { "used": "cord" }] },
                ],
            },
            "dock": {
                "hotspots": { "boat": { "name": "boat" } },
                "exits": { "back": { "name": "shed", "to": "shed", "onTap": "go" } },
                "on": [{ "verb": "use", "a": "cord", "b": "boat", "do": ["Moored."] }],
            },
        }),
    )
}

#[test]
fn a_locked_exit_says_so_and_an_open_one_sounds_before_the_room_changes() {
    let mut play = shed();
    assert_eq!(play.said("do use door"), ["Shut."]);
    play.step("do use cord hook; do use door");
    assert_eq!(play.events(), ["rule exit.shed.door.go", "sfx creak", "room dock"]);
    assert_eq!(play.place_of("hero"), [50.0, 350.0]);
}

#[test]
fn the_hero_comes_back_to_where_they_stood() {
    let mut play = shed();
    play.step("tap 555 333; exec { goto: 'dock' }; tap back");
    assert_eq!((play.game().room(), play.place_of("hero")), ("shed", [555.0, 333.0]));
}

#[test]
fn the_rooms_rule_comes_before_the_games() {
    let mut play = shed();
    assert_eq!(play.said("do take hook"), ["The game's rule."]);
    assert_eq!(play.said("do use cord hook; do take hook"), ["The room's rule."]);
}

#[test]
fn a_rule_is_tested_on_arrival() {
    assert_eq!(shed().said("do take hook &; exec { set: 'tied' }"), ["The room's rule."]);
}

#[test]
fn without_a_rule_kinds_refusals_and_fallbacks_answer() {
    let mut play = shed();
    assert_eq!(play.said("do use radio nail"), ["Aerial."]);
    assert_eq!(play.said("do use radio cord"), ["radio on the cord."]);
    assert_eq!(play.said("do use nail cord"), ["nail on a tool."]);
    assert_eq!(play.said("do give nail ida"), ["Keep your nail."]);
    assert_eq!(play.said("do use nail hook"), ["No."]);
    let lines = ["do talk hook"; 3].map(|step| play.said(step).remove(0));
    assert_eq!(lines, ["Hello, hook?", "Silence.", "Hello, hook?"]);
}

#[test]
fn hints_go_round_and_then_run_out() {
    let mut play = shed();
    assert_eq!(["do talk radio"; 3].map(|step| play.said(step).remove(0)), ["The hook.", "The HOOK.", "The hook."]);
    assert_eq!(play.said("do use cord hook; do talk radio"), ["Hello, radio?"]);
}

#[test]
fn a_used_item_is_grey_until_a_rule_wants_it() {
    let mut play = shed();
    play.step("do use cord hook; expect { has: 'cord' }");
    assert_eq!(play.refusal("item cord"), "\"cord\" is greyed");
    assert_eq!(play.said("do look cord"), ["Long."]);
    assert_eq!(play.said("do use door; do use cord boat"), ["Moored."]);
}

#[test]
fn a_stack_stops_at_its_size_and_leaves_at_zero() {
    let mut play = shed();
    play.step("exec [{ gain: 'nail', count: 9 }, { gain: 'cord' }]");
    assert_eq!(play.state()["bag"], json!({ "cord": 1, "nail": 3, "radio": 1 }));
    play.step("exec { lose: 'nail', count: 5 }");
    assert_eq!(play.refusal("do look nail"), "\"nail\" is not in the bag");
}

#[test]
fn a_tap_with_an_item_waits_for_a_second_one() {
    let mut play = shed();
    play.step("item nail");
    assert_eq!(play.game().sentence(Some("ida")), "Use nail with Ida");
    play.step("tap ida &; wait 0.299");
    assert_eq!(play.place_of("hero"), [320.0, 360.0]);
    assert_eq!(play.said("doubletap ida"), ["Keep your nail."]);
    assert_eq!(play.said("item nail; tap ida"), ["No."]);
    assert_eq!(play.said("item nail; item nail"), ["Stuck."]);
    assert_eq!(play.said("verb look; item cord"), ["Long."]);
    assert_eq!(play.state()["sentence"], "");
}

#[test]
fn a_tap_on_a_point_finds_the_target_there() {
    let mut play = shed();
    assert_eq!(play.said("verb take; tap 290 280"), ["The game's rule."]);
    assert!(play.said("verb take; tap 500 390").is_empty());
    assert_eq!(play.place_of("hero"), [500.0, 390.0]);
}

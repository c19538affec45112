//! Games in which control never comes back to the player.

use serde_json::{Value, json};
use wayfare_pack::Proof;
use wayfare_pack::Verdict::*;

use crate::{Vault, prove, verdict};

/// The key can be taken, and using the shelf runs `commands`.
fn vault(commands: Value) -> Vault {
    Vault::new([
        json!({ "verb": "take", "a": "shelf", "do": [{ "gain": "key" }] }),
        json!({ "verb": "use", "a": "shelf", "do": commands }),
    ])
}

fn again() -> Value {
    json!({ "text": "Please?", "do": ["No.", { "call": "ask" }] })
}

fn asking(commands: Value, options: Value) -> Vault {
    vault(commands).game("routines", json!({ "ask": [{ "choice": options }] }))
}

fn troll(options: Value) -> Vault {
    asking(json!([{ "call": "ask" }]), options)
}

fn alarm(commands: Value) -> Vault {
    let script = json!({ "id": "alarm", "while": "alarm", "loop": true, "do": commands });
    vault(json!([{ "set": "alarm" }])).hall("scripts", json!([script]))
}

fn halt() -> Value {
    json!({ "cutscene": ["Halt!"] })
}

/// The trace of the first dead end, whose cause must have these words.
fn trace(vault: Vault, words: &str) -> Vec<String> {
    let Proof { verdict, mut findings, .. } = prove(&vault.done());
    assert!(verdict == DeadEnd && findings[0].cause.contains(words), "{verdict:?} {findings:?}");
    findings.remove(0).trace.unwrap().steps
}

#[test]
fn a_choice_with_no_way_out_is_a_dead_end() {
    assert_eq!(trace(troll(json!([again()])), "no answer leads out"), ["do use shelf"]);
}

#[test]
fn a_way_out_may_need_an_item_or_be_used_up() {
    let pay = json!({ "text": "Here.", "if": { "has": "key" }, "do": [] });
    assert_eq!(trace(troll(json!([pay, again()])), "no answer leads out")[0], "do use shelf");
    let flee = json!({ "text": "Look, a monkey!", "once": true, "do": [] });
    assert_eq!(trace(troll(json!([flee, again()])), "no answer")[..3], ["do use shelf", "choose 1", "do use shelf"]);
    let drop = json!({ "text": "Catch!", "do": [{ "lose": "key" }, { "call": "ask" }] });
    let careless = asking(json!([{ "if": { "has": "key" }, "then": [{ "call": "ask" }] }]), json!([pay, drop]));
    assert_eq!(trace(careless, "Catch!"), ["do take shelf", "do use shelf", "choose 2"]);
}

#[test]
fn a_way_out_that_can_always_be_had_is_proved() {
    let nag = json!({ "text": "Please?", "do": [{ "inc": "pleas" }, { "call": "ask" }] });
    let leave = json!({ "text": "Thanks.", "if": { "flag": "pleas", "gte": 3 }, "do": [] });
    assert_eq!(verdict(troll(json!([nag, leave]))), Proved);
    let luck = json!({ "text": "Please?", "do": [{ "random": [[{ "call": "ask" }], ["Oh, all right."]] }] });
    assert_eq!(verdict(troll(json!([luck]))), Proved);
}

#[test]
fn a_walkthrough_leaves_a_menu_whose_last_option_leads_back() {
    let options = json!([{ "text": "Bye.", "do": [] }, again()]);
    let intro = asking(json!([]), options).game("start", json!({ "intro": [{ "call": "ask" }] }));
    assert_eq!(verdict(intro), Proved);
}

#[test]
fn a_choice_can_come_back_through_events_conversations_and_scripts() {
    let by_event = json!([{ "text": "Please?", "do": [{ "emit": "nag" }] }]);
    trace(troll(by_event).game("events", json!([{ "on": "nag", "do": [{ "call": "ask" }] }])), "no answer");

    let in_talk = asking(json!([]), json!([again()]))
        .game("characters", json!({ "guard": { "name": "Guard" } }))
        .hall("actors", json!({ "guard": { "char": "guard" } }))
        .hall("talk", json!({ "guard": [{ "topic": "Let me by.", "do": [{ "call": "ask" }] }] }));
    assert_eq!(trace(in_talk, "Let me by."), ["do talk guard", "choose 1"]);

    let script = json!({ "id": "troll", "do": [{ "wait": 5000 }, { "cutscene": [{ "call": "ask" }] }] });
    assert_eq!(trace(asking(json!([]), json!([again()])).hall("scripts", json!([script])), "no answer"), ["wait 5"]);
}

#[test]
fn a_game_that_begins_without_control_is_unwinnable() {
    let menu = troll(json!([again()])).game("start", json!({ "intro": [{ "call": "ask" }] }));
    let scene = alarm(json!([halt()])).game("start", json!({ "flags": { "alarm": true } }));
    for (vault, words) in [(menu, "no answer leads out"), (scene, "no time to act")] {
        let proof = prove(&vault.done());
        assert!(proof.verdict == Unwinnable && proof.findings[0].cause.contains(words), "{proof:?}");
    }
}

#[test]
fn a_cutscene_that_loops_for_ever_is_a_dead_end() {
    let wait = json!({ "wait": 100 });
    for commands in [
        json!([halt()]),
        json!([wait, halt()]),
        json!([{ "set": "seen" }, wait, halt(), wait]),
        json!([{ "if": "alarm", "then": [halt()] }]),
        json!([{ "random": [[halt()], [{ "cutscene": ["Stop!"] }]] }]),
        json!([{ "choice": [{ "text": "Who, me?", "do": [] }] }]),
    ] {
        assert_eq!(trace(alarm(commands), "\"alarm\"")[0], "do use shelf");
    }
}

#[test]
fn a_switch_that_nobody_has_time_to_reach_is_no_way_out() {
    let mut vault = alarm(json!([halt()]));
    vault.rule(json!({ "verb": "look", "a": "shelf", "do": [{ "unset": "alarm" }] }));
    trace(vault, "no time to act");
}

#[test]
fn a_loop_that_ends_or_leaves_time_is_proved() {
    let stop = json!({ "unset": "alarm" });
    for commands in [
        json!([halt(), { "wait": 3000 }]),
        json!([halt(), { "nth": [["One."], ["Two."], [stop]] }]),
        json!([{ "wait": 100 }, { "if": "never", "then": [halt()] }]),
        json!([{ "choice": [{ "text": "Sorry.", "do": [stop] }, { "text": "Who, me?", "do": [] }] }]),
        json!(["Halt!"]),
    ] {
        assert_eq!(verdict(alarm(commands)), Proved);
    }
}

#[test]
fn scripts_that_start_each_other_for_ever_are_a_dead_end() {
    for scene in [halt(), json!({ "choice": [{ "text": "Who, me?", "do": [] }] })] {
        let script = |id, other| json!({ "id": id, "while": "alarm", "do": [scene, { "startScript": other }] });
        let scripts = json!([script("tick", "tock"), script("tock", "tick")]);
        trace(vault(json!([{ "set": "alarm" }])).game("scripts", scripts), "no time to act");
    }
}

#[test]
fn a_script_may_begin_again_straight_after_a_cutscene() {
    let script = |id, other| json!({ "id": id, "while": id, "do": [halt(), { "unset": id }, { "set": other }] });
    // The second never gets the turn that would rewind it, so it runs only once.
    let scripts = json!([script("tick", "tock"), script("tock", "tick")]);
    assert_eq!(verdict(vault(json!([{ "set": "tick" }])).game("scripts", scripts)), Proved);
}

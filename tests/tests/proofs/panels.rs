//! A press of a panel's button is a move.

use serde_json::{Value, json};
use wayfare_pack::Verdict;

use crate::{Vault, prove, verdict};

/// The shelf opens a modal drawer that has these parts.
fn with_drawer(parts: Value) -> Vault {
    Vault::new([json!({ "verb": "use", "a": "shelf", "do": [{ "set": "open" }] })])
        .game("panels", json!({ "drawer": { "if": "open", "modal": true, "column": parts } }))
}

fn take() -> Value {
    json!({ "button": "take", "do": [{ "gain": "key" }] })
}

fn close() -> Value {
    json!({ "button": "close", "do": [{ "unset": "open" }] })
}

#[test]
fn a_walkthrough_has_the_presses() {
    let proof = prove(&with_drawer(json!([take(), close()])).done());
    assert_eq!(proof.verdict, Verdict::Proved);
    let steps = ["do use shelf", "press drawer.take", "press drawer.close", "do use hatch", "do use key safe"];
    let found = &proof.playthrough().unwrap().steps;
    assert_eq!((&found[..3], found.len()), (&steps.map(String::from)[..3], steps.len()));
}

#[test]
fn a_modal_panel_that_cannot_be_closed_is_a_dead_end() {
    let proof = prove(&with_drawer(json!(["Empty."])).game("start", json!({ "inventory": ["key"] })).done());
    assert_eq!(proof.verdict, Verdict::DeadEnd);
    assert_eq!(proof.playthrough().unwrap().steps, ["do use shelf"]);
    assert!(proof.findings[0].cause.contains("with the panel \"drawer\" open"), "{:?}", proof.findings);
}

#[test]
fn a_press_that_hides_the_way_out_is_blamed() {
    let jam = json!({ "button": "jam", "do": [{ "set": "jammed" }] });
    let proof = prove(&with_drawer(json!([take(), jam, { "if": "!jammed", "row": [close()] }])).done());
    assert_eq!(proof.verdict, Verdict::DeadEnd);
    assert!(proof.findings[0].cause.starts_with("after pressing drawer.jam in hall"), "{:?}", proof.findings);
    assert_eq!(proof.findings[0].written.as_ref().unwrap().file, "game.json5");
}

#[test]
fn a_script_can_close_a_modal_panel() {
    let spring =
        json!([{ "id": "spring", "while": "open", "loop": true, "do": [{ "wait": 5000 }, { "unset": "open" }] }]);
    assert_eq!(verdict(with_drawer(json!([take()])).game("scripts", spring)), Verdict::Proved);
}

#[test]
fn a_hidden_or_greyed_button_cannot_be_pressed_and_is_listed() {
    for guard in ["if", "enabled"] {
        let proof = prove(&with_drawer(json!([{ guard: { "room": "cellar" }, "row": [take()] }, close()])).done());
        assert_eq!(proof.verdict, Verdict::Unwinnable);
        let buttons = proof.unreached.iter().filter(|it| it.kind == "button");
        assert_eq!(buttons.map(|it| &it.name).collect::<Vec<_>>(), ["drawer.take"]);
    }
}

#[test]
fn a_plain_panel_cannot_be_pressed_under_a_modal_one() {
    let panels = json!({
        "drawer": { "if": "open", "modal": true, "column": [take()] },
        "handle": { "button": "close", "do": [{ "unset": "open" }] },
    });
    assert_eq!(verdict(with_drawer(json!([])).game("panels", panels)), Verdict::Unwinnable);
}

#[test]
fn a_panel_that_only_shows_things_costs_a_proof_nothing() {
    let clock = json!({ "row": ["{flag:ticks}", { "if": { "expr": "ticks * ticks > 99" }, "text": "Late" }] });
    let vault = Vault::new([json!({ "verb": "use", "a": "shelf", "do": [{ "gain": "key" }, { "inc": "ticks" }] })]);
    assert_eq!(verdict(vault.game("panels", json!({ "clock": clock }))), Verdict::Proved);
}

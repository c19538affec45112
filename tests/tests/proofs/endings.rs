//! Which endings are wins, and which can be reached.

use std::process::Command;

use serde_json::{Value, json};
use wayfare_engine::Game;
use wayfare_pack::Play;
use wayfare_pack::Verdict::*;
use wayfare_tests::program;

use crate::{Vault, prove, verdict};

/// Taking the key does the one objective, and using the shelf runs `commands`.
fn vault(commands: Value) -> Vault {
    let endings = json!({ "crushed": { "title": "Flat.", "loss": true }, "retired": {} });
    Vault::new([
        json!({ "verb": "take", "a": "shelf", "do": [{ "gain": "key" }] }),
        json!({ "verb": "use", "a": "shelf", "do": commands }),
    ])
    .game("objectives", json!({ "key": { "title": "Find the key", "done": { "has": "key" } } }))
    .game("endings", endings)
}

#[test]
fn an_end_with_a_required_objective_undone_is_a_dead_end() {
    for end in [json!(true), json!("retired")] {
        let proof = prove(&vault(json!([{ "end": end }])).done());
        assert!(proof.verdict == DeadEnd && proof.findings[0].cause.contains("objective \"key\""), "{proof:?}");
        assert_eq!(proof.playthrough().unwrap().steps, ["do use shelf"]);
    }
}

#[test]
fn a_game_whose_objective_is_never_done_is_unwinnable() {
    let objectives = json!({ "fame": { "title": "Be famous", "done": "famous" } });
    let proof = prove(&vault(json!([])).game("objectives", objectives).done());
    assert!(proof.verdict == Unwinnable && proof.findings[0].cause.contains("objective \"fame\""), "{proof:?}");
}

#[test]
fn a_win_needs_no_optional_objective_and_no_part_of_one() {
    let objectives = json!({
        "fame": { "title": "Be famous", "done": "famous", "optional": true },
        "song": { "title": "Sing", "done": "sung", "parent": "fame" },
    });
    assert_eq!(verdict(vault(json!([{ "end": true }])).game("objectives", objectives)), Proved);
}

#[test]
fn a_loss_that_can_be_avoided_is_no_fault_and_no_win() {
    let proof = prove(&vault(json!([{ "end": "crushed" }])).done());
    assert_eq!(proof.walkthrough.unwrap().steps.len(), 3);
    let mut only_a_loss = vault(json!([{ "end": "crushed" }]));
    only_a_loss.cellar["on"] = json!([]);
    assert_eq!(verdict(only_a_loss), Unwinnable);
}

#[test]
fn a_state_from_which_only_a_loss_is_left_is_a_dead_end() {
    let mut vault = vault(json!([{ "set": "cursed" }]));
    vault.cellar["on"][0]["do"] = json!([{ "if": "cursed", "then": [{ "end": "crushed" }] }, { "end": true }]);
    assert_eq!(prove(&vault.done()).findings[0].trace.as_ref().unwrap().steps, ["do use shelf"]);
}

#[test]
fn the_command_lists_the_endings() {
    let folder = vault(json!([{ "end": "crushed" }])).done().folder();
    let run =
        |options: &[&str]| Command::new(program("wayfare")).arg("prove").arg(folder.path()).args(options).output();
    let answer: Value = serde_json::from_slice(&run(&["--json"]).unwrap().stdout).unwrap();
    let ending = |id: Value, loss, reached| json!({ "id": id, "loss": loss, "reached": reached });
    let expected = [
        ending(json!("crushed"), true, true),
        ending(json!("retired"), false, false),
        ending(json!(null), false, true),
    ];
    assert_eq!(answer["endings"], json!(expected));
    let text = String::from_utf8(run(&[]).unwrap().stdout).unwrap();
    assert!(
        text.contains("crushed: a loss, can be reached") && text.contains("retired: a win, never reached"),
        "{text}"
    );
}

#[test]
fn an_ending_can_be_expected_and_survives_a_save() {
    let bundle = vault(json!([{ "end": "crushed" }])).done().pack();
    let mut play = Play::start(bundle.clone(), 0);
    let steps = ["expect ending crushed", "do use shelf", "expect ending crushed", "expect ending retired"];
    assert_eq!(steps.map(|step| play.step(step).ok()), [false, true, true, false]);
    assert_eq!(play.state()["ending"], json!({ "id": "crushed", "loss": true }));
    let mut loaded = Game::new(bundle, 0);
    loaded.load(&play.game().save()).unwrap();
    assert_eq!(loaded.ending().unwrap().title.as_deref(), Some("Flat."));
}

//! What an author is told.

use std::process::Command;
use std::time::Duration;

use serde_json::json;
use wayfare_pack::{Prover, Verdict};
use wayfare_tests::generated::Zones;
use wayfare_tests::program;

use crate::{Vault, prove};

fn careless() -> Vault {
    let mut vault = Vault::new([
        json!({ "verb": "take", "a": "shelf", "do": [{ "once": [{ "gain": "key" }] }] }),
        json!({ "verb": "use", "a": "key", "b": "furnace", "do": [{ "lose": "key" }] }),
    ]);
    vault.hall["hotspots"]["furnace"] = json!({ "name": "furnace" });
    vault
}

#[test]
fn a_dead_end_names_the_step_its_rule_and_what_is_lost() {
    let documents = careless().done();
    let [finding] = &prove(&documents).findings[..] else { panic!("one cause") };
    assert_eq!(
        finding.cause,
        r#"after "use key with furnace" in hall, "use key with safe" in cellar can never end the game"#
    );
    assert_eq!(finding.trace.as_ref().unwrap().steps, ["do take shelf", "do use key furnace"]);
    let written = finding.written.as_ref().unwrap();
    let source = std::fs::read_to_string(documents.folder().path().join(&written.file)).unwrap();
    assert!(source.lines().skip(written.line as usize - 1).take(4).any(|line| line.contains(r#""b": "furnace""#)));
}

#[test]
fn distinct_causes_are_listed_apart_down_to_the_topic() {
    let topics = json!({ "guard": [
        { "topic": "Nice day.", "do": [{ "set": "friendly" }] },
        { "topic": "Keep this key.", "if": { "all": ["friendly", { "has": "key" }] }, "do": [{ "lose": "key" }] },
        { "topic": "Seal the shelf.", "do": [{ "hide": "shelf" }] },
    ] });
    let vault = careless().one_way().hall("actors", json!({ "guard": { "char": "guard" } })).hall("talk", topics);
    let proof = prove(&vault.game("characters", json!({ "guard": { "name": "Guard" } })).done());
    let told = |words: &str| proof.findings.iter().filter(|finding| finding.cause.contains(words)).count();
    assert_eq!(
        ["key with furnace", "use hatch", "Keep this key.", "Seal the shelf.", "Nice day."].map(told),
        [1, 1, 1, 1, 0]
    );
    assert_eq!((proof.findings.len(), proof.has_more_findings), (4, false));
}

#[test]
fn an_unwinnable_game_says_what_never_happens() {
    let proof =
        prove(&Vault::new([json!({ "verb": "take", "a": "shelf", "if": "lit", "do": [{ "gain": "key" }] })]).done());
    let cause = &proof.findings[0].cause;
    assert!(proof.verdict == Verdict::Unwinnable && cause.contains("key") && cause.contains("lit"), "{cause}");
}

#[test]
fn what_is_never_reached_is_listed_even_where_it_cannot_bear_on_the_end() {
    let mut vault = careless()
        .hall("actors", json!({ "guard": { "char": "guard" } }))
        .hall("talk", json!({ "guard": [{ "topic": "Red.", "if": "red" }, { "topic": "Both.", "if": { "all": ["red", "blue"] } }] }))
        .game("characters", json!({ "guard": { "name": "Guard" } }));
    vault.rule(json!({ "verb": "look", "a": "shelf", "do": [{ "set": "red" }, { "unset": "blue" }] }));
    vault.rule(json!({ "verb": "use", "a": "shelf", "do": [{ "set": "blue" }, { "unset": "red" }] }));
    vault.rule(json!({ "id": "hidden", "verb": "use", "a": "shelf", "do": ["Never said."] }));
    let mut documents = vault.done();
    documents.add_room("rooms", "attic", json!({}));
    let proof = prove(&documents);
    let listed = proof.unreached.iter().map(|unreached| (unreached.kind, &unreached.name[..])).collect::<Vec<_>>();
    assert_eq!(listed, [("rule", "hidden"), ("topic", "Both."), ("room", "attic")]);
    assert!(proof.unreached.iter().all(|unreached| unreached.written.is_some()) && !proof.has_more_unreached);
}

#[test]
fn running_out_is_unknown_and_says_what_to_raise() {
    let bundle = Zones { seed: 1, rooms: 40, heroes: 3, open: true, burn_keys: false }.documents().pack();
    for (prover, option) in
        [(Prover::new(&bundle).time(Duration::ZERO), "--time"), (Prover::new(&bundle).memory(1 << 20), "--memory")]
    {
        let proof = prover.prove();
        assert!(proof.verdict == Verdict::Unknown && proof.findings[0].cause.contains(option), "{proof:?}");
    }
}

#[test]
fn a_proof_reports_its_stages() {
    let bundle = Zones { seed: 1, rooms: 24, heroes: 3, open: true, burn_keys: false }.documents().pack();
    let mut stages = Vec::new();
    Prover::new(&bundle).prove_with(|progress| stages.push(progress.stage));
    assert!(stages.contains(&"finding every reachable state"), "{stages:?}");
}

#[test]
fn the_command_saves_a_trace_that_runs() {
    let folder = careless().done().folder();
    let (game, trace) = (folder.path(), folder.path().join("lost.play"));
    let wayfare = |command: &str| {
        let mut wayfare = Command::new(program("wayfare"));
        wayfare.arg(command).arg(game);
        wayfare
    };
    let proved = wayfare("prove").args(["--json", "--save"]).arg(&trace).output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&proved.stdout).unwrap();
    assert_eq!(
        (proved.status.code(), &answer["verdict"], &answer["file"]),
        (Some(1), &json!("dead-end"), &json!("rooms/hall.json5"))
    );
    let played = wayfare("run").arg(&trace).output().unwrap();
    assert!(played.status.success() && String::from_utf8_lossy(&played.stdout).contains("do use key furnace"));
    assert_eq!(wayfare("prove").args(["--time", "0"]).output().unwrap().status.code(), Some(3));
}

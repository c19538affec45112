//! `wayfare prove --from`

use std::process::Command;

use serde_json::{Value, json};
use wayfare_pack::{Packer, Play, Prover, Verdict};
use wayfare_tests::generated::Documents;
use wayfare_tests::{in_checkout, program};

use crate::patches::{door, hall, rule};

/// The key can be thrown away until the bell has been rung.
fn chute(fields: Value, more: &[Value]) -> Documents {
    let rules = [
        rule("shelf", json!("!taken"), json!([{ "set": "taken" }, { "gain": "key" }])),
        rule("chute", json!("!rang"), json!([{ "lose": "key" }])),
        door(json!({ "has": "key" })),
    ];
    hall(fields, [more, &rules, &[rule("bell", json!(true), json!([{ "set": "rang" }]))]].concat())
}

/// The verdict on the save that `steps` lead to. A walkthrough must end the game from there.
fn after(game: &Documents, steps: &str) -> Verdict {
    let bundle = game.pack();
    let mut play = Play::start(bundle.clone(), 0);
    play.run(steps).unwrap();
    let proof = Prover::new(&bundle).after_save(&play.game().save()).prove();
    play.run(&proof.playthrough().map(|it| it.steps.join("\n")).unwrap_or_default()).unwrap();
    assert_eq!(play.game().ended(), proof.verdict == Verdict::Proved, "{proof:?}");
    proof.verdict
}

#[test]
fn only_what_can_follow_from_the_save_counts() {
    let game = chute(json!({}), &[]);
    assert_eq!(after(&game, "do use bell"), Verdict::Proved);
    assert_eq!(after(&game, "do use shelf"), Verdict::DeadEnd);
    assert_eq!(after(&game, "do use shelf\ndo use chute"), Verdict::Unwinnable);
    assert_eq!(after(&game, "do use shelf\ndo use door"), Verdict::Proved);
}

#[test]
fn a_save_in_a_cutscene_or_at_a_menu_goes_on_from_there() {
    let options = json!([{ "text": "Ring.", "do": [{ "set": "rang" }] }, { "text": "Toll.", "do": ["Dong.", { "set": "rang" }] }]);
    let game = chute(json!({}), &[rule("bell", json!(true), json!(["Hm.", { "choice": options }]))]);
    for steps in ["do use bell &", "do use bell &\nwait 1", "do use bell", "do use bell\nchoose 2 &"] {
        assert_eq!(after(&game, steps), Verdict::Proved, "{steps}");
    }
}

#[test]
fn a_retry_leads_to_the_savepoint_that_the_save_holds() {
    let keep = rule("bell", json!("!rang"), json!([{ "set": "rang" }, { "savepoint": true }]));
    let lose = rule("shelf", json!("taken"), json!([{ "lose": "key" }]));
    let game = chute(json!({}), &[keep, lose, rule("chute", json!("rang"), json!([{ "retry": true }]))]);
    assert_eq!(after(&game, "do use bell\ndo use shelf\ndo use shelf"), Verdict::Proved);
    assert_eq!(after(&game, "do use shelf\ndo use shelf\ndo use bell"), Verdict::Unwinnable);
}

#[test]
fn a_checkpoint_is_proved_by_itself() {
    let checkpoint = |flags: Value| json!({ "room": "hall", "flags": flags });
    let checkpoints = json!({ "safe": checkpoint(json!(["rang"])), "empty": checkpoint(json!(["taken"])) });
    let bundle = chute(json!({ "checkpoints": checkpoints }), &[]).pack();
    let prove = |id| Prover::new(&bundle).after_checkpoint(id).prove();
    assert_eq!(prove("safe").walkthrough.unwrap().steps, ["checkpoint safe", "do use shelf", "do use door"]);
    assert_eq!((prove("empty").verdict, prove("absent").verdict), (Verdict::Unwinnable, Verdict::Unknown));
}

#[test]
fn the_sample_can_be_won_from_a_checkpoint_in_another_world() {
    let packed = Packer::new(in_checkout("examples/sample")).pack();
    let proof = Prover::of(&packed).unwrap().after_checkpoint("vesper").prove();
    assert_eq!(proof.verdict, Verdict::Proved, "{:?}", proof.findings);
}

#[test]
fn the_command_takes_a_file_or_a_checkpoint() {
    let folder = chute(json!({ "checkpoints": { "safe": { "room": "hall", "flags": ["rang"] } } }), &[]).folder();
    let wayfare = |arguments: &str| {
        let done = Command::new(program("wayfare")).current_dir(&folder).args(arguments.split(' ')).output().unwrap();
        (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
    };
    std::fs::write(folder.path().join("ring.play"), "do use bell\nsave rung.save\n").unwrap();
    assert_eq!(wayfare("run . ring.play").0, 0);
    assert_eq!(wayfare("prove . --from rung.save --save way.play").0, 0);
    assert!(wayfare("run . way.play").1.contains("\"event\":\"end\""));
    assert!(
        wayfare("prove . --from safe")
            .1
            .starts_with("proved: the game can be won from every state after the checkpoint safe")
    );
    let (status, text) = wayfare("prove . --from sane");
    assert!(status == 2 && text.contains("The game has safe"), "{text}");
    let (status, text) = wayfare("prove . --from ring.play");
    assert!(status == 1 && text.contains("the save is damaged"), "{text}");
}

//! Hints, followed as a player would follow them.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use wayfare_engine::Bundle;
use wayfare_pack::{Packer, Play, Prover, Verdict};
use wayfare_tests::generated::{Documents, panelled, returning, small, snared, styled, talkative, trodden};
use wayfare_tests::in_checkout;

use crate::{Vault, judgement, reference};

fn with_hints(mut documents: Documents) -> Bundle {
    documents.0.get_mut("game").unwrap()["autoHints"] = json!(true);
    documents.pack()
}

fn hint(play: &mut Play) -> Value {
    let error = play.step("hint").error.clone();
    assert_eq!(error, None);
    play.report()["result"].take()
}

fn is_won(play: &Play) -> bool {
    reference::ending(play.game()) == Some(judgement::Outcome::Win)
}

/// Does only what hints say, with a save and a load before each. Gives the steps, or those before a fault.
fn follow(play: &mut Play, most: usize) -> Result<Vec<String>, String> {
    let (mut steps, mut has_gambled) = (Vec::new(), false);
    while !play.game().ended() {
        let save = play.game().save();
        play.game_mut().restart();
        play.game_mut().load(&save).unwrap();
        let hint = hint(play);
        has_gambled |= hint["gamble"] == true;
        let step = hint["step"].as_str().ok_or_else(|| format!("no hint after {steps:?}"))?;
        steps.push(step.to_owned());
        if let Some(error) = play.step(step).error.as_ref().filter(|error| !error.contains("cannot work out")) {
            return Err(format!("{error}, at the end of {steps:?}"));
        }
        if steps.len() > most {
            return Err(format!("no end after {steps:?}"));
        }
    }
    if is_won(play) || has_gambled { Ok(steps) } else { Err(format!("lost by {steps:?}")) }
}

fn steps_of(vault: Vault) -> Vec<String> {
    follow(&mut Play::start(with_hints(vault.done()), 0), 500).unwrap()
}

/// Makes steps at random, but none that ends the game.
fn wander(play: &mut Play, dice: &mut fastrand::Rng, count: usize) -> Vec<String> {
    let mut steps = Vec::new();
    for _ in 0..count {
        let (game, before) = (play.game(), play.game().snapshot());
        let mut any = |all: Vec<String>| dice.choice(all).unwrap_or_default();
        let items: Vec<_> = game.bag().into_iter().map(|item| item.id).collect();
        let things = [game.targets().into_iter().map(|target| target.id).collect(), items.clone()].concat();
        let buttons = game.panels().iter().flat_map(|it| it.root.buttons()).map(|it| it.id.to_owned()).collect();
        let verb = any(game.verbs().into_iter().map(|verb| verb.id).collect());
        let moves = match game.choices().len() {
            _ if game.question().is_some() => vec!["type 1".into(), "type nonsense".into()],
            0 => vec![
                format!("do {verb} {}", any(things.clone())),
                format!("do use {}", any(things.clone())),
                format!("do {} {} {}", any(vec!["use".into(), "give".into()]), any(items), any(things)),
                format!("switch {}", any(game.heroes().into_iter().map(|hero| hero.id).collect())),
                format!("press {}", any(buttons)),
                any(vec!["wait 0.7".into(), "wait 3".into(), "tap 300 340".into()]),
            ],
            options => (1..=options).map(|option| format!("choose {option}")).collect(),
        };
        let step = any(moves);
        if play.step(&step).ok() && !play.game().ended() {
            steps.push(step);
        } else {
            play.game_mut().restore(&before);
        }
    }
    steps
}

/// In a game that is proved, hints must win from anywhere.
fn hints_win(generate: fn(u64) -> Documents, usual_count: u64, hard_seeds: &[u64]) {
    let count = std::env::var("WAYFARE_SEEDS").map_or(usual_count, |count| count.parse().unwrap());
    let (mut followed, mut faults) = (0, Vec::new());
    for seed in (0..count).chain(hard_seeds.iter().copied()) {
        let documents = generate(seed);
        let bundle = with_hints(documents.clone());
        if Prover::new(&bundle).time(Duration::from_secs(20)).prove().verdict != Verdict::Proved {
            continue;
        }
        for length in [0, 6, 30] {
            let mut play = Play::start(bundle.clone(), seed);
            let wandered = wander(&mut play, &mut fastrand::Rng::with_seed(seed), length);
            followed += 1;
            if let Err(fault) = follow(&mut play, 200) {
                faults.push(format!("seed {seed}, after {wandered:?}: {fault}\n{documents}"));
                break;
            }
        }
    }
    eprintln!("hints were followed {followed} times");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(followed * 10 >= count);
}

#[test]
fn hints_win_generated_games() {
    hints_win(small, 40, &[]);
}

#[test]
fn hints_win_games_with_snares_styles_and_panels() {
    hints_win(|seed| [snared, styled, panelled][seed as usize % 3](seed / 3), 45, &[]);
}

#[test]
fn hints_win_games_with_retries_yarn_and_triggers() {
    // In the last, a trigger breaks one plan after another.
    hints_win(|seed| [returning, talkative, trodden][seed as usize % 3](seed / 3), 90, &[530]);
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
    }
}

#[test]
fn hints_win_the_sample_from_anywhere() {
    let (sample, copy) = (in_checkout("examples/sample"), tempfile::tempdir().unwrap());
    copy_folder(&sample, copy.path());
    std::fs::write(copy.path().join("autoHints.json5"), "true").unwrap();
    let packed = Packer::new(copy.path()).pack();
    let bundle = packed.bundle().unwrap_or_else(|| panic!("{:?}", packed.diagnostics));
    for seed in 0..2 {
        let mut play = Play::start(bundle.clone(), seed);
        wander(&mut play, &mut fastrand::Rng::with_seed(seed), 150 * seed as usize);
        follow(&mut play, 1000).unwrap();
    }
}

fn on(verb: &str, when: Value, commands: Value) -> Value {
    let mut rule = json!({ "verb": verb, "a": "shelf", "if": when, "do": commands });
    rule.as_object_mut().unwrap().retain(|_, field| !field.is_null());
    rule
}

fn take_key() -> Value {
    on("take", json!("!taken"), json!([{ "gain": "key" }, { "set": "taken" }]))
}

#[test]
fn a_hint_goes_from_where_to_what_and_names_nothing_unseen() {
    let own = json!([{ "until": "taken", "lines": ["Dusty up there.", "Reach higher."] }]);
    let mut play = Play::start(with_hints(Vault::new([take_key()]).hall("hints", own).done()), 0);
    let first = hint(&mut play);
    assert_eq!(first["own"], json!(["Dusty up there.", "Reach higher."]));
    assert_eq!(
        first["lines"],
        json!(["There is something to do right here.", "Think about this: shelf.", "Pick up shelf."])
    );
    play.run("do take shelf").unwrap();
    let second = hint(&mut play);
    assert_eq!((&second["own"], &second["step"]), (&json!([]), &json!("do use hatch")));
    assert!(!second.to_string().contains("cellar") && !second.to_string().contains("safe"), "{second}");
    play.run("do use hatch\ndo use stairs").unwrap();
    let lines = ["There is something to do in this place: cellar.", "Think about these: key, safe."];
    assert_eq!(
        hint(&mut play)["lines"],
        json!([lines[0], lines[1], "Go this way: hatch. In the end: Use key with safe."])
    );
}

#[test]
fn hints_keep_out_of_a_dead_end_and_own_up_in_one() {
    let bundle = with_hints(Vault::new([take_key()]).one_way().done());
    assert_eq!(
        follow(&mut Play::start(bundle.clone(), 0), 9).unwrap(),
        ["do take shelf", "do use hatch", "do use key safe"]
    );
    let mut play = Play::start(bundle, 0);
    play.run("do use hatch").unwrap();
    let hint = hint(&mut play);
    assert!(hint["step"].is_null() && hint["lines"][0].as_str().unwrap().starts_with("No way"), "{hint}");
}

#[test]
fn a_game_without_auto_hints_says_how_to_get_them() {
    let mut play = Play::start(Vault::new([take_key()]).done().pack(), 0);
    assert!(play.step("hint").error.as_ref().unwrap().contains("autoHints"));
}

#[test]
fn hints_gamble_only_where_they_must_and_then_say_so() {
    let roll = |bad: Value| on("use", json!("!spent"), json!([{ "random": [[{ "gain": "key" }], [bad]] }]));
    let slow = || {
        [
            on("look", Value::Null, json!([{ "inc": "n" }])),
            on("take", json!({ "flag": "n", "gte": 3 }), json!([{ "gain": "key" }])),
        ]
    };
    let [look, take] = slow();
    assert!(!steps_of(Vault::new([roll(json!({ "retry": true })), look, take])).contains(&"do use shelf".into()));

    let unless_roped = json!({ "if": "!roped", "then": [{ "set": "spent" }] });
    let rope = on("take", Value::Null, json!([{ "set": "roped" }]));
    assert_eq!(steps_of(Vault::new([roll(unless_roped), rope]))[..2], ["do take shelf", "do use shelf"]);

    let first = |bad| hint(&mut Play::start(with_hints(Vault::new([roll(bad)]).done()), 0));
    assert_eq!(first(json!({ "set": "spent" }))["gamble"], true);
    assert_eq!(first(json!("Nothing."))["gamble"], false);
}

#[test]
fn hints_type_the_password_and_leave_small_talk() {
    let chat = json!({ "choice": [{ "text": "Go on", "do": ["Well."] }, { "text": "Hm", "do": ["So."] }] });
    let ask = json!([chat, { "ask": "word", "prompt": "Word?" }, { "if": { "flag": "word", "eq": "swordfish" }, "then": [{ "gain": "key" }] }]);
    assert_eq!(steps_of(Vault::new([on("use", Value::Null, ask)]))[2], "type swordfish");
}

#[test]
fn hints_answer_a_question_that_is_the_only_way_into_a_room() {
    let opens = json!({ "if": { "flag": "word", "eq": "open" }, "then": [{ "goto": "cellar" }] });
    let vault = Vault::new([take_key(), on("use", Value::Null, json!([{ "ask": "word" }, opens]))]);
    assert_eq!(
        steps_of(vault.hall("exits", json!({}))),
        ["do take shelf", "do use shelf", "type open", "do use key safe"]
    );
}

#[test]
fn hints_count_to_a_large_sum() {
    let rules = [
        on("take", Value::Null, json!([{ "gain": "coin", "count": 25 }])),
        on("look", json!({ "has": "coin", "count": 7 }), json!([{ "lose": "coin", "count": 7 }])),
        on("use", json!({ "has": "coin", "count": 2600 }), json!([{ "end": true }])),
    ];
    let items = json!({ "key": { "name": "key" }, "coin": { "name": "coin", "stack": 9999 } });
    assert_eq!(steps_of(Vault::new(rules).game("items", items)).len(), 105);
}

#[test]
fn hints_solve_a_puzzle_that_must_get_worse_first() {
    let toggle = |lamp: usize| json!({ "if": format!("lamp{lamp}"), "then": [{ "unset": format!("lamp{lamp}") }], "else": [{ "set": format!("lamp{lamp}") }] });
    let mut vault = Vault::new([on(
        "take",
        json!({ "all": (0..9).map(|it| format!("lamp{it}")).collect::<Vec<_>>() }),
        json!([{ "gain": "key" }]),
    )]);
    for lever in 0..9_usize {
        let lamps = (0..9_usize).filter(|lamp| (lamp % 3).abs_diff(lever % 3) + (lamp / 3).abs_diff(lever / 3) <= 1);
        vault.hall["hotspots"][format!("lever{lever}")] = json!({ "name": "lever" });
        vault.rule(json!({ "verb": "use", "a": format!("lever{lever}"), "do": lamps.map(toggle).collect::<Vec<_>>() }));
    }
    assert!(steps_of(vault).len() <= 30);
}

#[test]
fn hints_wait_for_the_guard_to_pass() {
    let patrol = json!([{ "id": "patrol", "loop": true, "do": [{ "set": "watched" }, { "wait": 9000 }, { "unset": "watched" }, { "wait": 4000 }] }]);
    let steal = on("take", Value::Null, json!([{ "gain": "key" }, { "if": "watched", "then": [{ "retry": true }] }]));
    assert_eq!(steps_of(Vault::new([steal]).game("scripts", patrol))[..2], ["wait 9", "do take shelf"]);
}

#[test]
fn hints_lead_to_a_retry_if_nothing_else_is_left() {
    let mut vault = Vault::new([take_key()]).one_way();
    vault.cellar["on"].as_array_mut().unwrap().push(json!({ "verb": "take", "a": "safe", "do": [{ "retry": true }] }));
    let mut play = Play::start(with_hints(vault.done()), 0);
    play.run("do use hatch").unwrap();
    assert_eq!(follow(&mut play, 9).unwrap()[..2], ["do take safe", "do take shelf"]);
}

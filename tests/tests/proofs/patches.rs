//! `wayfare prove --since`: the saves of one release in the next.

use std::process::Command;

use serde_json::{Value, json};
use wayfare_engine::Bundle;
use wayfare_pack::{Mend, Play, Proof, Prover, Verdict};
use wayfare_tests::generated::Documents;
use wayfare_tests::{in_checkout, program};

/// The game with an advised migration pasted in.
pub fn with_migration(game: &Documents, mend: &Mend) -> Documents {
    let mut documents = game.clone();
    let mut fields = documents.0["game"].clone();
    let earlier = fields.as_object_mut().unwrap().remove("migrations");
    let steps =
        earlier.iter().flat_map(|steps| steps.as_array().unwrap()).map(Value::to_string).chain([mend.step.clone()]);
    fields["saveVersion"] = json!(mend.save_version);
    let text = format!("{{ migrations: [{}], {}", steps.collect::<Vec<_>>().join(", "), &fields.to_string()[1..]);
    // This file is written over that of the document "game".
    documents.0.insert("game.json5".into(), text.into());
    documents
}

pub fn rule(target: &str, when: Value, commands: Value) -> Value {
    json!({ "verb": "use", "a": target, "if": when, "do": commands })
}

pub fn room(rules: impl Into<Value>) -> Value {
    let hotspots = ["bell", "door", "shelf", "chute"].map(|id| (id.to_owned(), json!({ "name": id })));
    json!({ "hotspots": serde_json::Map::from_iter(hotspots), "on": rules.into() })
}

pub fn game(mut fields: Value, rooms: Value) -> Documents {
    fields["start"]["room"] = json!("hall");
    if fields["items"].is_null() {
        fields["items"] = json!({ "key": { "name": "key" } });
    }
    Documents::new(fields, rooms)
}

pub fn hall(fields: Value, rules: impl Into<Value>) -> Documents {
    game(fields, json!({ "hall": room(rules) }))
}

pub fn door(when: Value) -> Value {
    rule("door", when, json!([{ "end": true }]))
}

fn has_key() -> Value {
    json!({ "has": "key" })
}

fn since(old: &Bundle, new: &Documents) -> Proof {
    Prover::new(&new.pack()).since(old).prove()
}

fn is_harmless(old: &Documents, new: &Documents) {
    let proof = since(&old.pack(), new);
    assert_eq!(proof.verdict, Verdict::Proved, "{:?}", proof.findings);
}

/// Each release is sound by itself, and the trace leads to a save that is not.
fn stranded(old: &Documents, new: &Documents) -> Proof {
    let (old, later) = (old.pack(), new.pack());
    assert_eq!([&old, &later].map(|it| Prover::new(it).prove().verdict), [Verdict::Proved; 2]);
    let proof = since(&old, new);
    assert_eq!((proof.verdict, proof.is_of_old_saves), (Verdict::DeadEnd, true), "{:?}", proof.findings);
    let trace = proof.findings[0].trace.as_ref().unwrap();
    let mut play = Play::start(old, trace.seed);
    play.run(&trace.steps.join("\n")).unwrap();
    let after = Prover::new(&later).after_save(&play.game().save()).prove().verdict;
    assert!(matches!(after, Verdict::Unwinnable | Verdict::DeadEnd), "{after:?} after {trace:?}");
    proof
}

/// The same, and the advised migration mends it. Gives the first cause, and the migration's commands.
fn mended(old: &Documents, new: &Documents) -> (String, String) {
    let proof = stranded(old, new);
    let mend = proof.mend.as_ref().unwrap_or_else(|| panic!("no migration for {:?}", proof.findings));
    is_harmless(old, &with_migration(new, mend));
    let lines: Vec<_> = mend.step.lines().map(str::trim).collect();
    (proof.findings[0].cause.clone(), lines[1..lines.len() - 1].join(" "))
}

fn solved_puzzle() -> [Documents; 2] {
    [(json!([{ "set": "rang" }]), "rang"), (json!([{ "set": "rang" }, { "set": "open" }]), "open")]
        .map(|(commands, needs)| hall(json!({}), [rule("bell", json!("!rang"), commands), door(json!(needs))]))
}

#[test]
fn a_flag_added_to_a_solved_puzzle() {
    let [old, new] = solved_puzzle();
    let (cause, commands) = mended(&old, &new);
    assert!(
        cause.starts_with("a save made after \"use bell\" in hall cannot be won") && cause.contains("the flag open"),
        "{cause}"
    );
    assert_eq!(commands, "{ if: { all: ['rang', '!open'] }, then: [{ set: 'open' }] },");
}

#[test]
fn an_item_added_to_the_intro() {
    let old = hall(json!({ "start": { "intro": ["Hi."] } }), [door(json!(true))]);
    let new = hall(json!({ "start": { "intro": ["Hi.", { "gain": "key" }] } }), [door(has_key())]);
    let (cause, commands) = mended(&old, &new);
    assert!(cause.contains("the item key"), "{cause}");
    assert_eq!(commands, "{ if: { not: { has: 'key' } }, then: [{ gain: 'key' }] },");
}

#[test]
fn an_item_added_before_a_one_way_door() {
    let release = |needs: Value| {
        let hall = room([
            rule("shelf", json!(true), json!([{ "gain": "key" }])),
            rule("chute", needs.clone(), json!([{ "goto": "cellar" }])),
        ]);
        game(json!({}), json!({ "hall": hall, "cellar": room([door(needs)]) }))
    };
    let (_, commands) = mended(&release(json!(true)), &release(has_key()));
    assert_eq!(commands, "{ if: { all: [{ room: 'cellar' }, { not: { has: 'key' } }] }, then: [{ gain: 'key' }] },");
}

#[test]
fn a_renamed_value() {
    let release = |colour: &str| {
        let paint = rule("bell", json!(true), json!([{ "once": [{ "set": ["paint", colour] }], "id": "painting" }]));
        hall(json!({}), [paint, door(json!({ "flag": "paint", "eq": colour }))])
    };
    let (_, commands) = mended(&release("red"), &release("crimson"));
    assert_eq!(commands, "{ if: { flag: 'paint', eq: 'red' }, then: [{ set: ['paint', 'crimson'] }] },");
}

#[test]
fn a_rebalanced_counter() {
    let release = |worth: u32| {
        let earn = |id: &str| {
            rule(
                id,
                json!(format!("!{id}_done")),
                json!([{ "set": format!("{id}_done") }, { "inc": "score", "by": worth }]),
            )
        };
        hall(
            json!({}),
            [earn("bell"), earn("shelf"), earn("chute"), door(json!({ "flag": "score", "gte": 3 * worth }))],
        )
    };
    assert_eq!(mended(&release(1), &release(10)).1, "{ set: ['score', { expr: 'score * 10' }] },");
}

#[test]
fn a_shortened_nth() {
    let release = |lists: Value| {
        hall(json!({}), [rule("bell", json!(true), json!([{ "nth": lists, "id": "rings" }])), door(has_key())])
    };
    let old = release(json!([["One."], ["Two."], ["Three."], [{ "gain": "key" }], ["No more."]]));
    mended(&old, &release(json!([["One."], [{ "gain": "key" }], ["No more."]])));
    is_harmless(&old, &release(json!([["One."], [{ "gain": "key" }]])));
}

#[test]
fn an_update_that_only_adds_is_harmless() {
    let [old, _] = solved_puzzle();
    let rules = [
        rule("shelf", json!(true), json!([{ "gain": "key" }])),
        rule("bell", json!("!rang"), json!([{ "set": "rang" }])),
    ];
    is_harmless(&old, &hall(json!({}), [&rules[..], &[door(json!({ "all": ["rang", has_key()] }))]].concat()));
    is_harmless(&old, &old);
}

#[test]
fn a_rename_needs_its_migration() {
    let release = |[flag, item, cellar]: [&str; 3], mut fields: Value| {
        fields["items"] = json!({ item: { "name": "key" } });
        let once = json!([{ "once": [{ "set": flag }, { "gain": item }, { "goto": cellar }], "id": "gift" }]);
        let end = door(json!({ "all": [flag, { "has": item }] }));
        game(fields, json!({ "hall": room([rule("bell", json!(true), once)]), cellar: room([end]) }))
    };
    let old = release(["rang", "key", "cellar"], json!({}));
    let renames = [("renameFlag", "rang", "tolled"), ("renameItem", "key", "latch"), ("renameRoom", "cellar", "crypt")];
    for (field, from, to) in renames {
        let ids = ["rang", "key", "cellar"].map(|id| if id == from { to } else { id });
        stranded(&old, &release(ids, json!({})));
        is_harmless(
            &old,
            &release(ids, json!({ "saveVersion": 2, "migrations": [{ "from": 1, field: { from: to } }] })),
        );
    }
}

#[test]
fn a_hero_whose_room_is_gone_stands_at_their_start() {
    let leave = |to: &str| json!([{ "once": [{ "goto": to }], "id": "fall" }]);
    let old = json!({ "hall": room([rule("chute", json!(true), leave("pit"))]), "yard": room([door(json!(true))]),
        "pit": room([rule("chute", json!(true), json!([{ "goto": "yard" }]))]) });
    let new = json!({ "hall": room([rule("chute", json!(true), leave("yard"))]), "yard": room([door(json!(true))]) });
    stranded(&game(json!({}), old.clone()), &game(json!({}), new.clone()));
    let step = json!({ "from": 1, "renameRoom": { "pit": "yard" } });
    is_harmless(&game(json!({}), old), &game(json!({ "saveVersion": 2, "migrations": [step] }), new));
}

#[test]
fn a_hero_who_now_starts_elsewhere_stays_where_the_save_has_them() {
    let release = |start: &str, pit: Value| {
        let players = json!({ "ids": ["ann", "bo"], "start": { "bo": { "room": start } } });
        let fields = json!({ "characters": { "ann": { "name": "Ann" }, "bo": { "name": "Bo" } }, "players": players });
        game(fields, json!({ "hall": room(json!([])), "pit": room(pit), "yard": room([door(json!(true))]) }))
    };
    let climb = json!([rule("chute", json!(true), json!([{ "goto": "yard" }]))]);
    stranded(&release("pit", climb.clone()), &release("yard", json!([])));
    is_harmless(&release("pit", climb.clone()), &release("yard", climb));
}

fn butler(commands: Value) -> Documents {
    let ring = rule("bell", json!("!rang"), json!([{ "set": "rang" }, { "emit": "ring" }]));
    hall(json!({ "scripts": [{ "id": "butler", "do": commands }] }), [ring, door(has_key())])
}

#[test]
fn a_script_that_begins_again_waits_for_an_event_that_is_past() {
    let old = butler(json!([{ "waitEvent": "ring" }, { "wait": 5000 }, "Coming.", { "gain": "key" }]));
    mended(&old, &butler(json!([{ "waitEvent": "ring" }, { "wait": 3000 }, "Coming.", { "gain": "key" }])));
    is_harmless(&old, &butler(json!([{ "waitEvent": "ring" }, { "wait": 5000 }, "On my way.", { "gain": "key" }])));
    is_harmless(&old, &butler(json!([{ "waitUntil": "rang" }, { "wait": 3000 }, { "gain": "key" }])));
}

#[test]
fn a_script_whose_cutscene_has_changed_goes_back_to_just_before_it() {
    let release =
        |ms: u32| butler(json!([{ "waitEvent": "ring" }, { "cutscene": [{ "wait": ms }, { "gain": "key" }] }]));
    let proof = stranded(&release(500), &release(900));
    assert!(proof.findings[0].cause.starts_with("a save made during \"use bell\""), "{:?}", proof.findings);
}

#[test]
fn a_sequence_that_goes_on_calls_the_new_routines() {
    let release = |first: Value, second: Value| {
        let gift = rule(
            "bell",
            json!("!rang"),
            json!([{ "set": "rang" }, { "call": "first" }, "Well.", { "call": "second" }]),
        );
        hall(
            json!({ "routines": { "first": [first], "second": [second] } }),
            [gift, door(json!({ "all": ["lit", has_key()] }))],
        )
    };
    let (key, light) = (json!({ "gain": "key" }), json!({ "set": "lit" }));
    let (old, new) = (release(key.clone(), light.clone()), release(light, key));
    assert_eq!(stranded(&old, &new).findings[0].trace.as_ref().unwrap().steps[0], "do use bell &");
    mended(&old, &new);
}

#[test]
fn an_open_conversation_may_offer_what_is_now_fatal() {
    let release = |may_talk: Value, bribe: Value| {
        let mut hall = room([rule("bell", may_talk, json!([{ "talk": "troll" }])), door(json!("!angry"))]);
        hall["actors"] = json!({ "troll": { "char": "troll", "interactive": false } });
        hall["talk"] = json!({ "troll": [{ "topic": "Boo.", "do": [{ "call": "boo" }] }] });
        game(
            json!({ "characters": { "troll": { "name": "Troll" } }, "routines": { "boo": [bribe] } }),
            json!({ "hall": hall }),
        )
    };
    let proof =
        stranded(&release(json!(true), json!({ "set": "heard" })), &release(json!(false), json!({ "set": "angry" })));
    assert!(
        proof.findings[0].cause.contains("during \"use bell\" in hall can be lost for good"),
        "{:?}",
        proof.findings
    );
}

#[test]
fn the_savepoint_in_a_save_has_to_be_won_too() {
    let release = |order: [Value; 2]| {
        let ring = rule("bell", json!("!rang"), json!([{ "set": "rang" }, { "call": "first" }, { "call": "second" }]));
        let fields = json!({ "routines": { "first": [order[0]], "second": [order[1]] } });
        hall(fields, [ring, rule("chute", json!(true), json!([{ "retry": true }])), door(has_key())])
    };
    let (savepoint, key) = (json!({ "savepoint": true }), json!({ "gain": "key" }));
    let old = release([savepoint.clone(), key.clone()]);
    stranded(&old, &release([key, savepoint]));
    is_harmless(&old, &old);
}

#[test]
fn a_default_that_has_changed_reaches_only_what_the_story_has_not_set() {
    let release = |gate: &str| {
        let mut hall = room([
            rule("bell", json!("!rang"), json!([{ "set": "rang" }])),
            door(json!({ "flag": "here.gate", "eq": gate })),
        ]);
        hall["vars"] = json!({ "gate": gate });
        game(json!({}), json!({ "hall": hall }))
    };
    is_harmless(&release("open"), &release("ajar"));
}

#[test]
fn a_dead_end_of_the_old_release_stays_one_until_a_migration_mends_it() {
    let fields = || json!({ "start": { "inventory": ["key"] } });
    let old = hall(fields(), [rule("chute", json!(true), json!([{ "lose": "key" }])), door(has_key())]).pack();
    let new = hall(fields(), [door(has_key())]);
    let mend = since(&old, &new).mend.unwrap();
    assert_eq!(since(&old, &with_migration(&new, &mend)).verdict, Verdict::Proved);
}

#[test]
fn a_fault_of_the_new_release_comes_first_and_a_refusal_is_a_dead_end() {
    let old = hall(json!({}), [door(json!(true))]).pack();
    let proof = since(&old, &hall(json!({}), [door(has_key())]));
    assert_eq!((proof.verdict, proof.is_of_old_saves), (Verdict::Unwinnable, false));
    let proof = since(&old, &hall(json!({ "id": "other" }), [door(json!(true))]));
    assert!(proof.verdict == Verdict::DeadEnd && proof.findings[0].cause.contains("every save is refused"));
}

#[test]
fn a_bundle_of_version_1_can_be_the_old_release() {
    let old = wayfare_player::open_bundle(&in_checkout("tests/frozen/1/game.wfb")).unwrap();
    let proof = Prover::new(&old).since(&old).prove();
    assert_eq!((proof.verdict, proof.is_of_old_saves), (Verdict::Proved, true), "{:?}", proof.findings);
}

#[test]
fn the_command_prints_the_trace_and_the_migration() {
    let [old, new] = solved_puzzle().map(|it| it.folder());
    let wayfare = |folder: &tempfile::TempDir, arguments: &[&str]| {
        let done = Command::new(program("wayfare")).current_dir(folder).args(arguments).output().unwrap();
        (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap())
    };
    let bundle = old.path().join("old.wfb");
    let bundle = bundle.to_str().unwrap();
    assert_eq!(wayfare(&old, &["build", ".", "-o", bundle]).0, 0);
    let (status, text) = wayfare(&new, &["prove", ".", "--since", bundle]);
    assert!(status == 1 && text.contains("     do use bell\n") && text.contains("saveVersion: 2"), "{text}");
    let json: Value = serde_json::from_str(&wayfare(&new, &["prove", ".", "--json", "--since", bundle]).1).unwrap();
    assert_eq!((&json["verdict"], &json["trace"]), (&json!("dead-end"), &json!(["do use bell"])));
    assert!(json["migration"].as_str().unwrap().starts_with("{ from: 1, do: ["));
    assert_eq!(wayfare(&old, &["prove", ".", "--since", bundle]).0, 0);
    assert_eq!(wayfare(&old, &["prove", ".", "--since", "game.json5"]).0, 1);
}

#[test]
fn a_saved_object_is_followed_though_the_update_never_names_it() {
    let release = |intro: Value, crate_does: Value| {
        let box_type = json!({ "name": "box", "on": [{ "verb": "use", "a": "self", "do": crate_does }] });
        let fields = json!({
            "objectTypes": { "box": box_type },
            "travel": { "destinations": [{ "id": "home", "name": "Home", "scene": "hall" }] },
            "start": { "inventory": ["key"], "intro": intro },
        });
        let never = rule("bell", json!(false), json!([{ "spawn": "box", "id": "spare", "at": [300, 350] }]));
        hall(fields, [door(has_key()), never])
    };
    let intro =
        json!([{ "spawn": "box", "id": "crate", "at": [300, 350] }, { "placeShuttle": [400, 350], "id": "skiff" }]);
    let old = release(intro, json!(["Empty."]));
    is_harmless(&old, &release(json!([]), json!(["Still empty."])));

    let spoilt = release(json!([]), json!([{ "lose": "key" }]));
    assert_eq!(stranded(&old, &spoilt).verdict, Verdict::DeadEnd);
    let save = Play::start(old.pack(), 0).game().save();
    let proof = Prover::new(&spoilt.pack()).after_save(&save).prove();
    assert!(proof.findings[0].cause.contains("use crate"), "{:?}", proof.findings);
}

#[test]
fn saves_made_after_the_engine_has_stopped_a_loop_are_not_called_sound() {
    let release = |bell: Value, door_needs: Value| hall(json!({}), [door(door_needs), rule("bell", json!(true), bell)]);
    let old = release(json!([{ "set": "rang" }, { "savepoint": true }, { "retry": true }]), json!(true));
    let proof = since(&old.pack(), &release(json!([{ "if": false, "then": [{ "set": "rang" }] }]), json!("!rang")));
    assert_eq!(proof.verdict, Verdict::Unknown);
    assert!(proof.findings[0].cause.contains("stopped a loop"), "{:?}", proof.findings);
}

//! Games of a commercial size, large purses, and timers that race.

use serde_json::{Value, json};
use wayfare_pack::Verdict::{DeadEnd, Proved, Unknown, Unwinnable};
use wayfare_pack::{Proof, Prover};
use wayfare_tests::generated::{Adventure, Documents};

use crate::{Vault, prove, replay};

/// Following each of three heroes and their bags would take gigabytes.
fn prove_as_party(adventure: Adventure) -> Proof {
    let bundle = Adventure { rooms: 30, heroes: 3, wanderers: 2, ..adventure }.documents().pack();
    let proof = Prover::new(&bundle).memory(200 << 20).prove();
    replay(&bundle, &proof);
    proof
}

#[test]
fn three_heroes_are_proved_with_a_map_and_with_chapters() {
    for (seed, (has_map, has_chapters)) in (0..).zip([(false, false), (true, false), (false, true), (true, true)]) {
        let proof = prove_as_party(Adventure { seed, has_map, has_chapters, ..Adventure::default() });
        assert_eq!(proof.verdict, Proved, "{:?}", proof.findings);
        assert!(proof.unreached.is_empty(), "{:?}", proof.unreached);
    }
}

#[test]
fn an_item_that_any_of_three_heroes_can_throw_away_is_one_cause() {
    let proof = prove_as_party(Adventure { seed: 9, trap: true, ..Adventure::default() });
    assert_eq!((proof.verdict, proof.findings.len()), (DeadEnd, 1));
    assert!(proof.findings[0].cause.contains("can never be set"), "{}", proof.findings[0].cause);
}

/// A hall with a bell, a door and a shelf.
fn hall(game: Value, rules: Value) -> Documents {
    let hotspots = json!({ "bell": { "name": "bell" }, "door": { "name": "door" }, "shelf": { "name": "shelf" } });
    Documents::new(game, json!({ "hall": { "hotspots": hotspots, "on": rules } }))
}

fn rule(target: &str, when: Value, commands: Value) -> Value {
    json!({ "verb": "use", "a": target, "if": when, "do": commands })
}

fn with_purses(earning: Value, price: u32) -> Documents {
    let game = json!({
        "characters": { "hero": { "name": "Ada" }, "bo": { "name": "Bo" } },
        "players": { "ids": ["hero", "bo"] },
        "items": { "coin": { "name": "coin", "stack": 9999 } },
    });
    let has = |count| json!({ "has": "coin", "count": count });
    let spending = rule("bell", has(7), json!([{ "lose": "coin", "count": 7 }]));
    hall(game, json!([earning, spending, rule("door", has(price), json!([{ "end": true }]))]))
}

#[test]
fn two_large_purses_are_proved_where_money_can_always_be_earned() {
    let wages = rule("shelf", json!(true), json!([{ "gain": "coin", "count": 250 }]));
    assert_eq!(prove(&with_purses(wages, 5000)).verdict, Proved);
}

#[test]
fn a_large_sum_that_can_be_frittered_away_is_a_dead_end() {
    let legacy = rule("shelf", json!("!rich"), json!([{ "set": "rich" }, { "gain": "coin", "count": 5010 }]));
    assert_eq!(prove(&with_purses(legacy.clone(), 5000)).verdict, DeadEnd);
    assert_eq!(prove(&with_purses(legacy, 5011)).verdict, Unwinnable);
}

fn fuse_and_rain(fuse: u32, rain: u32) -> Proof {
    let scripts = json!([
        { "id": "fuse", "while": "lit", "do": [{ "wait": fuse }, { "set": "dead" }] },
        { "id": "rain", "while": "lit", "do": [{ "wait": rain }, { "if": "!dead", "then": [{ "end": true }] }] },
    ]);
    prove(&hall(json!({ "scripts": scripts }), json!([rule("bell", json!(true), json!([{ "set": "lit" }]))])))
}

#[test]
fn the_shorter_of_two_timers_wins_the_race() {
    assert_eq!(fuse_and_rain(60_000, 1000).verdict, Proved);
    assert_eq!(fuse_and_rain(1000, 60_000).verdict, Unwinnable);
}

#[test]
fn timers_that_end_together_go_in_the_order_of_their_scripts() {
    assert_eq!(fuse_and_rain(1000, 1000).verdict, Unwinnable);
}

#[test]
fn waits_that_differ_too_finely_to_count_are_not_guessed_at() {
    let proof = two_lamps(99_991, 1);
    assert_eq!(proof.verdict, Unknown);
    assert!(proof.findings[0].cause.contains("\"red\" and \"green\""), "{}", proof.findings[0].cause);
}

/// Once the bell is broken, the door opens only while both lamps are lit. They take turns, unless green's is `longer`.
fn two_lamps(turn: u32, longer: u32) -> Proof {
    let wait = |ms| json!({ "wait": ms });
    let scripts = json!([
        { "id": "red", "loop": true, "do": [{ "set": "red" }, wait(turn), { "unset": "red" }, wait(turn)] },
        { "id": "green", "loop": true, "do": [wait(turn), { "set": "green" }, wait(turn + longer), { "unset": "green" }] },
    ]);
    let door = rule("door", json!({ "any": ["!broken", { "all": ["red", "green"] }] }), json!([{ "end": true }]));
    prove(&hall(json!({ "scripts": scripts }), json!([door, rule("bell", json!(true), json!([{ "set": "broken" }]))])))
}

#[test]
fn a_win_that_needs_two_timers_to_coincide_counts_only_if_they_do() {
    let proof = two_lamps(4000, 0);
    assert_eq!((proof.verdict, &proof.playthrough().unwrap().steps[..]), (DeadEnd, &["do use bell".to_owned()][..]));
    assert_eq!(two_lamps(4000, 2000).verdict, Proved);
}

#[test]
fn timers_whose_order_does_not_matter_need_no_counting() {
    let chime = |id: &str, ms: u32| json!({ "id": id, "do": [{ "wait": ms }, { "set": id }] });
    let shelf = json!({ "verb": "use", "a": "shelf", "if": { "all": ["a", "b"] }, "do": [{ "gain": "key" }] });
    let vault = Vault::new([shelf]).game("scripts", json!([chime("a", 99_991), chime("b", 100_003)]));
    assert_eq!(prove(&vault.done()).verdict, Proved);
}

#[test]
fn a_walkthrough_waits_for_its_moment_to_slip_past_a_guard() {
    let wait = |ms| json!({ "wait": ms });
    let sees = json!({ "all": ["watched", { "standsIn": "light" }] });
    let yard = json!({
        "hotspots": { "hut": { "name": "hut" } },
        "triggers": { "light": {} },
        "scripts": [
            { "id": "beat", "loop": true, "do": [
                { "unset": "watched" }, wait(300), { "set": "watched" }, wait(5000),
                { "unset": "watched" }, wait(9000), { "set": "watched" }, wait(700),
            ] },
            { "id": "spot", "loop": true, "do": [{ "waitUntil": sees }, { "cutscene": ["Halt!", { "place": ["hero", [40, 350]] }] }] },
        ],
        "on": [rule("hut", json!(true), json!([{ "end": true }]))],
    });
    let mut game = Documents::new(json!({}), json!({ "yard": yard }));
    let layout = json!({
        "walk": { "area": [[10, 300], [630, 300], [630, 390], [10, 390]] },
        "entries": { "default": [40, 350] },
        "hotspots": { "hut": { "rect": [560, 200, 60, 90] } },
        "triggers": { "light": { "rect": [200, 290, 200, 110] } },
    });
    game.0.insert("layout/yard".into(), layout);
    let proof = prove(&game);
    assert_eq!(proof.verdict, Proved, "{:?}", proof.findings);
}

#[test]
fn forty_topics_that_must_all_be_heard_take_little_memory() {
    let ids = || (0..40).map(|number| format!("topic{number}"));
    let topics: Vec<_> = ids().map(|id| json!({ "id": id, "topic": id, "once": true, "do": ["So."] })).collect();
    let heard = json!({ "all": ids().map(|id| json!({ "seen": id })).collect::<Vec<_>>() });
    let room = json!({
        "actors": { "ida": { "char": "ida" } },
        "talk": { "ida": topics },
        "hotspots": { "door": { "name": "door" } },
        "on": [rule("door", heard, json!([{ "end": true }]))],
    });
    let game = json!({ "characters": { "hero": { "name": "Ada" }, "ida": { "name": "Ida" } } });
    let bundle = Documents::new(game, json!({ "hall": room })).pack();
    assert_eq!(Prover::new(&bundle).memory(200 << 20).prove().verdict, Proved);
}

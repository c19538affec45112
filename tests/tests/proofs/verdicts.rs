//! What each construct does to a verdict.

use serde_json::{Value, json};
use wayfare_pack::Verdict::*;
use wayfare_tests::generated::{Documents, Zones};

use crate::{Vault, prove, verdict};

fn take() -> Value {
    json!({ "verb": "take", "a": "shelf", "do": [{ "gain": "key" }] })
}

fn take_if(condition: Value) -> Value {
    json!({ "verb": "take", "a": "shelf", "if": condition, "do": [{ "gain": "key" }] })
}

fn on(verb: &str, commands: Value) -> Value {
    json!({ "verb": verb, "a": "shelf", "do": commands })
}

#[test]
fn a_sound_game_is_proved_with_its_shortest_walkthrough() {
    let proof = prove(&Vault::new([take()]).done());
    assert_eq!(proof.walkthrough.unwrap().steps, ["do take shelf", "do use hatch", "do use key safe"]);
}

#[test]
fn one_winning_path_is_not_enough() {
    assert_eq!(verdict(Vault::new([take()]).one_way()), DeadEnd);
    assert_eq!(verdict(Vault::new([take_if(json!("!jammed")), on("use", json!([{ "set": "jammed" }]))])), DeadEnd);
}

#[test]
fn a_game_that_ends_as_it_starts_is_proved() {
    assert_eq!(verdict(Vault::new([]).game("start", json!({ "intro": [{ "end": true }] }))), Proved);
}

#[test]
fn an_unlucky_roll_is_found_with_its_seed() {
    let lucky =
        |inner: Value| json!([{ "random": [[{ "gain": "key" }], [{ "gain": "key" }], [{ "gain": "key" }], inner] }]);
    let roll = lucky(lucky(json!(["Nothing."])));
    assert_eq!(verdict(Vault::new([on("take", json!([{ "once": roll }]))])), DeadEnd);
    assert_eq!(verdict(Vault::new([on("take", roll)])), Proved);
}

#[test]
fn a_rare_roll_is_tried_until_it_comes() {
    let mut branches = vec![json!(["Nothing."]); 30];
    branches[17] = json!([{ "gain": "key" }]);
    assert_eq!(verdict(Vault::new([on("take", json!([{ "random": branches }]))])), Proved);
}

#[test]
fn a_choice_in_the_intro_can_lose_the_game() {
    let choice = json!({ "choice": [{ "text": "Pack", "do": [{ "gain": "key" }] }, { "text": "Hurry", "do": [] }] });
    let proof = prove(&Vault::new([]).game("start", json!({ "intro": [choice] })).done());
    assert_eq!(proof.playthrough().unwrap().steps, ["choose 2"]);
}

#[test]
fn a_counter_that_only_grows_never_stops_the_proof() {
    for (by, least) in [(1, 3), (1, 700), (250, 100_000), (1, 3000)] {
        let knock = on("use", json!([{ "inc": "knocks", "by": by }]));
        assert_eq!(verdict(Vault::new([take_if(json!({ "flag": "knocks", "gte": least })), knock])), Proved);
    }
    let knock = on("use", json!([{ "inc": "knocks" }]));
    assert_eq!(verdict(Vault::new([take_if(json!({ "flag": "knocks", "eq": 40 })), knock])), DeadEnd);
}

#[test]
fn a_constant_far_beyond_what_a_counter_reaches_costs_nothing() {
    let knock = on("use", json!([{ "once": [{ "inc": "score" }] }]));
    assert_eq!(verdict(Vault::new([take_if(json!({ "flag": "score", "lt": 9_000_000_000_i64 })), knock])), Proved);
}

#[test]
fn money_that_can_be_earned_without_end_is_proved() {
    let buy = json!({ "verb": "take", "a": "shelf", "if": { "flag": "gold", "gte": 5 }, "do": [{ "inc": "gold", "by": -5 }, { "gain": "key" }] });
    assert_eq!(verdict(Vault::new([buy, on("use", json!([{ "inc": "gold" }]))])), Proved);
}

#[test]
fn a_dial_that_turns_both_ways_without_end_can_be_turned_back() {
    let dial = |down: i64| {
        let (up, down) =
            (on("use", json!([{ "inc": "dial", "by": 2 }])), on("look", json!([{ "inc": "dial", "by": down }])));
        Vault::new([take_if(json!({ "flag": "dial", "eq": 3 })), up, down])
    };
    assert_eq!(verdict(dial(-1)), Proved);
    assert_eq!(verdict(dial(-2)), Unwinnable);
}

#[test]
fn a_lock_of_many_wheels_is_opened() {
    let wheels = (0..9).map(|wheel| format!("wheel{wheel}")).collect::<Vec<_>>();
    let set = wheels.iter().zip(1..).map(|(wheel, number)| json!({ "flag": wheel, "eq": number })).collect::<Vec<_>>();
    let mut vault = Vault::new([take_if(json!({ "all": set }))]);
    for wheel in &wheels {
        vault.hall["hotspots"][wheel] = json!({ "name": wheel });
        vault.rule(json!({ "verb": "use", "a": wheel, "do": [{ "inc": wheel, "wrap": [0, 9] }] }));
    }
    let proof = prove(&vault.done());
    assert!(proof.verdict == Proved && proof.states > 1e9);
}

#[test]
fn a_timer_may_fire_before_the_player_acts() {
    let flood = json!([{ "id": "flood", "do": [{ "wait": 60_000 }, { "set": "flooded" }] }]);
    let proof = prove(&Vault::new([take_if(json!("!flooded"))]).hall("scripts", flood.clone()).done());
    assert_eq!((proof.verdict, &proof.playthrough().unwrap().steps[..]), (DeadEnd, &["wait 60".to_owned()][..]));
    assert_eq!(verdict(Vault::new([take_if(json!("flooded"))]).hall("scripts", flood)), Proved);
}

#[test]
fn a_window_that_comes_round_again_is_waited_for() {
    let tide = json!([{ "id": "tide", "loop": true, "do": [{ "wait": 7000 }, { "set": "low" }, { "wait": 300 }, { "unset": "low" }] }]);
    assert_eq!(verdict(Vault::new([take_if(json!("low"))]).game("scripts", tide)), Proved);
}

#[test]
fn a_window_too_short_for_the_walk_is_unknown() {
    let door = json!([{ "id": "door", "while": "open", "do": [{ "wait": 50 }, { "unset": "open" }] }]);
    let mut documents = Vault::new([
        on("use", json!([{ "set": "open" }])),
        json!({ "verb": "use", "a": "hatch", "if": "open", "do": [{ "end": true }] }),
    ])
    .hall("scripts", door)
    .done();
    documents.0.get_mut("layout/hall").unwrap()["hotspots"]["hatch"]["approach"] = json!([390, 380]);
    let proof = prove(&documents);
    assert!(proof.verdict == Unknown && proof.findings[0].cause.contains("hatch"), "{proof:?}");
}

#[test]
fn branches_of_a_parallel_take_effect_in_the_order_of_their_times() {
    let race = |first: u32| {
        let branches = json!([[{ "wait": first }, { "gain": "key" }], [{ "wait": 200 }, { "lose": "key" }]]);
        Vault::new([on("take", json!([{ "parallel": branches }]))])
    };
    assert_eq!((verdict(race(100)), verdict(race(300))), (Unwinnable, Proved));
    let walks = json!([[{ "walk": [260, 310] }, { "gain": "key" }], ["Hm.", { "set": "thought" }]]);
    assert_eq!(
        verdict(
            Vault::new([on("take", json!([{ "parallel": walks }]))])
                .game("invariants", json!([{ "all": ["thought", { "not": { "has": "key" } }] }]))
        ),
        Proved
    );
}

#[test]
fn commands_that_run_themselves_are_followed_as_far_as_they_go() {
    let echo = |limit: u32| {
        let again =
            json!({ "if": { "flag": "echoes", "lt": limit }, "then": [{ "inc": "echoes" }, { "call": "echo" }] });
        Vault::new([on("take", json!([{ "once": [{ "call": "echo" }, { "gain": "key" }] }]))])
            .game("routines", json!({ "echo": [again] }))
    };
    assert_eq!((verdict(echo(20)), verdict(echo(100))), (Proved, Unwinnable));
}

#[test]
fn an_invariant_outranks_a_dead_end() {
    let invariants = json!([{ "all": [{ "visited": "cellar" }, { "has": "key" }] }]);
    assert_eq!(verdict(Vault::new([take()]).one_way().game("invariants", invariants)), Invariant);
}

#[test]
fn an_invariant_is_checked_only_at_rest() {
    let flicker = on("use", json!([{ "set": "dark" }, "Oh.", { "unset": "dark" }]));
    assert_eq!(verdict(Vault::new([take(), flicker]).game("invariants", json!(["dark"]))), Proved);
}

#[test]
fn a_hero_can_be_stranded_without_fuel() {
    let space = |on_the_moon: Value| {
        let pad = json!({ "ship": { "name": "ship", "shuttle": true }, "rock": { "name": "rock" } });
        let home = json!([
            { "verb": "use", "a": "rock", "do": [{ "gain": "fuel" }] },
            { "verb": "look", "a": "rock", "if": { "world_visited": "moon" }, "do": [{ "end": true }] },
        ]);
        let trip =
            |id| json!({ "id": id, "name": id, "scene": id, "seconds": 3, "cost": [{ "item": "fuel", "count": 1 }] });
        let game = json!({ "items": { "fuel": { "name": "fuel", "stack": 2 } }, "travel": { "destinations": [trip("earth"), trip("moon")] } });
        let moon = json!([{ "verb": "use", "a": "rock", "do": [on_the_moon] }]);
        prove(&Documents::new(
            game,
            json!({ "earth": { "hotspots": pad, "on": home }, "moon": { "hotspots": pad, "on": moon } }),
        ))
        .verdict
    };
    assert_eq!((space(json!({ "gain": "fuel" })), space(json!("Dust."))), (Proved, DeadEnd));
}

#[test]
fn three_heroes_in_open_zones_are_proved_unless_keys_burn() {
    let zones = |burn_keys| prove(&Zones { seed: 4, rooms: 24, heroes: 3, open: true, burn_keys }.documents());
    let (sound, burning) = (zones(false), zones(true));
    assert!(sound.verdict == Proved && sound.states > 1e3, "{sound:?}");
    assert!(burning.verdict == DeadEnd && burning.findings.iter().all(|finding| finding.cause.contains("furnace")));
}

#[test]
fn a_counter_that_goes_both_ways_in_a_menu_or_over_several_actions_can_be_brought_back() {
    let is_high = json!({ "flag": "n", "gte": 5 });
    let options =
        json!([{ "text": "Up", "do": [{ "inc": "n" }] }, { "text": "Down", "do": [{ "inc": "n", "by": -2 }] }]);
    assert_eq!(verdict(Vault::new([take_if(is_high.clone()), on("use", json!([{ "choice": options }]))])), Proved);

    let (kick, fish) = (on("talk", json!([{ "inc": "n", "by": -1 }])), on("look", json!([{ "set": "fish" }])));
    let feed = |commands| on("use", json!([{ "if": "fish", "then": commands }]));
    let kindly = feed(json!([{ "unset": "fish" }, { "inc": "n" }]));
    assert_eq!(verdict(Vault::new([take_if(is_high.clone()), kick.clone(), fish.clone(), kindly])), Proved);

    // Each fish costs a kick, so this one can never be brought back.
    let dear_fish = on("look", json!([{ "set": "fish" }, { "inc": "n", "by": -1 }]));
    let gift = json!({ "verb": "take", "a": "shelf", "do": [{ "once": [{ "inc": "n", "by": 5 }] }] });
    let even = feed(json!([{ "unset": "fish" }, { "inc": "n" }]));
    assert_eq!(verdict(Vault::new([take_if(is_high), gift, kick, dear_fish, even])), DeadEnd);
}

#[test]
fn a_score_is_taken_to_a_far_constant_in_its_largest_steps() {
    let (small, large) = (on("look", json!([{ "inc": "n" }])), on("use", json!([{ "inc": "n", "by": 10_000 }])));
    let proof = prove(&Vault::new([take_if(json!({ "flag": "n", "gte": 1_000_000 })), small, large]).done());
    assert!(proof.walkthrough.unwrap().steps.len() < 110);
}

#[test]
fn a_menu_that_calls_itself_is_proved() {
    let option = |text: &str, commands: Value| json!({ "text": text, "do": commands });
    let back = || json!({ "call": "hub" });
    let hub =
        [option("Ask", json!([{ "call": "ask" }])), option("Chat", json!(["Hm.", back()])), option("Go", json!([]))];
    let ask = [option("Please", json!([{ "gain": "key" }, back()])), option("Never mind", json!([back()]))];
    let routines = json!({ "hub": [{ "choice": hub }], "ask": [{ "choice": ask }] });
    assert_eq!(verdict(Vault::new([on("talk", json!([back()]))]).game("routines", routines)), Proved);
}

#[test]
fn a_quiz_of_random_questions_is_answered_as_they_come() {
    let question = |right: usize| {
        let option = |at| json!({ "text": format!("{at}"), "do": if at == right { json!([{ "inc": "n" }]) } else { json!([]) } });
        json!([{ "choice": (0..4).map(option).collect::<Vec<_>>() }])
    };
    let mut quiz = vec![json!({ "set": ["n", 0] })];
    quiz.extend((0..12).map(|_| json!({ "random": (0..4).map(question).collect::<Vec<_>>() })));
    let proof = prove(&Vault::new([take_if(json!({ "flag": "n", "gte": 12 })), on("talk", json!(quiz))]).done());
    assert_eq!(proof.walkthrough.unwrap().steps.len(), 16);
}

#[test]
fn a_hero_waits_at_a_timed_door_while_another_pulls_the_lever() {
    let game = json!({
        "players": { "ids": ["hero", "mate"] }, "characters": { "mate": { "name": "Mate" } },
        "scripts": [{ "id": "shut", "while": "open", "do": [{ "wait": 100 }, { "unset": "open" }] }],
    });
    let hall = json!({
        "hotspots": { "lever": { "name": "lever" } }, "exits": { "east": { "name": "east", "to": "porch" } },
        "on": [{ "verb": "use", "a": "lever", "do": [{ "set": "open" }] }],
    });
    let porch = json!({
        "hotspots": { "door": { "name": "door" } }, "exits": { "west": { "name": "west", "to": "hall" } },
        "on": [{ "verb": "use", "a": "door", "if": "open", "do": [{ "end": true }] }],
    });
    let steps = prove(&Documents::new(game, json!({ "hall": hall, "porch": porch }))).walkthrough.unwrap().steps;
    assert!(steps.contains(&"tap door".into()), "{steps:?}");
}

#[test]
fn a_scoped_start_flag_belongs_to_the_first_world() {
    let travel = json!({ "destinations": [{ "id": "home", "name": "Home", "scene": "hall" }] });
    let vault = Vault::new([take_if(json!("resource.nodes.ore"))]).game("travel", travel);
    assert_eq!(verdict(vault.game("start", json!({ "flags": { "resource.nodes.ore": 3 } }))), Proved);
}

#[test]
fn a_scoped_flag_follows_a_hero_into_a_room_of_another_world() {
    let stop = |id: &str| json!({ "id": id, "name": id, "scene": id });
    let game = json!({ "travel": { "destinations": [stop("earth"), stop("moon")] } });
    let lever = json!({ "verb": "use", "a": "lever", "do": [{ "goto": "moon" }, { "goto": "shed" }] });
    let earth = json!({ "hotspots": { "lever": { "name": "lever" } }, "on": [lever] });
    let shed = json!({ "onEnter": [{ "if": { "stage_reached": "landed" }, "then": [{ "end": true }] }] });
    let rooms = json!({ "earth": earth, "moon": { "onEnter": [{ "reach_stage": "landed" }] }, "shed": shed });
    assert_eq!(prove(&Documents::new(game, rooms)).verdict, Proved);
}

#[test]
fn a_script_that_keeps_stopping_another_lets_play_go_on() {
    let scripts = json!([
        { "id": "clock", "loop": true, "do": [{ "wait": 1000 }, { "inc": "ticks" }] },
        { "id": "brake", "loop": true, "while": { "has": "key" }, "do": [{ "stopScript": "clock" }] },
    ]);
    assert_eq!(verdict(Vault::new([take()]).game("scripts", scripts)), Proved);
}

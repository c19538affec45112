//! What a proof does and what a finger can do are the same.

use std::collections::BTreeSet;

use serde_json::json;
use wayfare_engine::probe::{Probe, ScriptState, is_two_click};
use wayfare_engine::{Event, Game, Input, Snapshot};
use wayfare_pack::{Play, Proof, Prover, Verdict};
use wayfare_tests::generated::{Documents, snared, styled};

use crate::reference::{self, Move};
use crate::{Vault, prove, verdict};

/// The rule that answered, the first line said, and the state of the story afterwards.
type Result = (Option<String>, Option<String>, String);

/// What a move comes to, with its walk and with the timers held still.
fn result(game: &mut Game, from: &Snapshot, made: Move) -> Result {
    let made = if let Move::Act(verb, a, b) = made { Move::Input(Input::Act { verb, a, b }) } else { made };
    game.take_events();
    reference::play(game, from, &made, 0);
    let events = game.take_events();
    let rule = events.iter().find_map(|it| if let Event::Rule { id } = it { Some(id.clone()) } else { None });
    let line = events.iter().find_map(|it| if let Event::Say { text, .. } = it { Some(text.clone()) } else { None });
    (rule, line, reference::key(game, game.bundle().story()))
}

/// A verb or none, an item or none, and then a tap, a double tap or a right-click on anything. With two clicks, a player
/// has no verbs to pick.
fn all_taps(game: &Game) -> Vec<Vec<Input>> {
    let or_none = |taps: Vec<Input>| taps.into_iter().map(Some).chain([None]).collect::<Vec<_>>();
    let items = game.bag().into_iter().map(|item| Input::Item(item.id)).collect::<Vec<_>>();
    let ways = [Input::TapTarget, Input::DoubleTapTarget, Input::RightClickTarget];
    let targets = game.targets().into_iter().flat_map(|it| ways.map(|tap| tap(it.id.clone())));
    let right_clicks = game.bag().into_iter().map(|item| Input::RightClickItem(item.id));
    let lasts = targets.chain(items.clone()).chain(right_clicks).collect::<Vec<_>>();
    let story = game.bundle().story();
    let mut all = Vec::new();
    let verbs = game.verbs().into_iter().filter(|_| !is_two_click(story));
    for verb in or_none(verbs.map(|verb| Input::Verb(verb.id)).collect()) {
        // With any other verb the first tap on an item is a whole action.
        let holds = |it: &wayfare_format::Verb| it.join.is_some() && verb == Some(Input::Verb(story[it.id].into()));
        for held in or_none(if verb.is_none() || story.verbs.iter().any(holds) { items.clone() } else { Vec::new() }) {
            all.extend(lasts.iter().map(|last| verb.iter().chain(&held).chain([last]).cloned().collect()));
        }
    }
    all
}

/// The plain way to tap out a `do` step.
fn taps_for(game: &Game, step: &str) -> Option<Vec<Input>> {
    let (story, targets) = (game.bundle().story(), game.targets());
    let item = |id: &str| Input::Item(id.into());
    let last = |id: &str| if targets.iter().any(|it| it.id == id) { Input::TapTarget(id.into()) } else { item(id) };
    let joins = |id: &str| story.verbs.iter().any(|verb| story[verb.id] == *id && verb.join.is_some());
    let (clicks, is_item) = (is_two_click(story), |id: &str| last(id) == item(id));
    Some(match step.split(' ').collect::<Vec<_>>()[..] {
        ["do", "look", a] if clicks && is_item(a) => vec![Input::RightClickItem(a.into())],
        ["do", "look", a] if clicks => vec![Input::RightClickTarget(a.into())],
        ["do", _, a] if clicks && is_item(a) => vec![item(a), item(a)],
        ["do", _, a] if clicks => vec![last(a)],
        ["do", _, a, b] if clicks => vec![item(a), last(b)],
        ["do", verb, a] if joins(verb) && last(a) == item(a) => vec![Input::Verb(verb.into()), item(a), item(a)],
        ["do", verb, a] => vec![Input::Verb(verb.into()), last(a)],
        ["do", verb, a, b] => vec![Input::Verb(verb.into()), item(a), last(b)],
        _ => return None,
    })
}

/// Checks the next step, and with `tries_all` everything else that could be tapped instead. Answers whether it could.
fn compare(game: &Game, step: &str, proof: &Proof, tries_all: bool) -> bool {
    match step.split_once(' ') {
        Some(("go", place)) => assert!(reference::places(game).contains(&place.into()), "{step}"),
        Some(("travel", to)) => assert!(reference::destinations(game).contains(&to.into()), "{step}"),
        _ => {}
    }
    // A script that polls gets more passes during a slower way to do the same.
    let polls = Probe(game).scripts().any(|script| matches!(script.1, ScriptState::Pausing(_)));
    let Some(taps) = taps_for(game, step).filter(|_| !polls) else { return false };
    let (from, mut trial) = (game.snapshot(), Game::new(game.bundle().clone(), 0));
    let words = step.split(' ').collect::<Vec<_>>();
    let done = result(&mut trial, &from, Move::Input(Input::act(words[1], words[2], words.get(3).copied())));
    assert_eq!(result(&mut trial, &from, Move::Taps(taps)), done, "{step}");
    if tries_all {
        let mut results = |moves: Vec<Move>| {
            let nothing = Move::Input(Input::Cancel);
            moves.into_iter().chain([nothing]).map(|made| result(&mut trial, &from, made)).collect::<BTreeSet<_>>()
        };
        // The plain search makes these actions, and the prover is held to its verdict and to the rules that it reaches.
        let (tried, tapped) =
            (results(reference::actions(game)), results(all_taps(game).into_iter().map(Move::Taps).collect()));
        assert_eq!(tapped.symmetric_difference(&tried).collect::<Vec<_>>(), [] as [&Result; 0], "before {step}");
        for rule in tapped.into_iter().filter_map(|result| result.0) {
            assert!(proof.unreached.iter().all(|it| it.kind != "rule" || it.name != rule), "{rule} is reached");
        }
    }
    true
}

#[test]
fn taps_make_every_step_of_a_proof_and_no_action_that_it_did_not_try() {
    compare_in(snared);
}

#[test]
fn the_clicks_of_each_style_make_every_step_of_a_proof_and_no_other_action() {
    compare_in(styled);
}

#[test]
fn a_win_that_needs_a_verb_which_no_click_makes_is_not_proved() {
    let vault = |style: &str| {
        let rules = [
            json!({ "verb": "use", "a": "shelf", "do": [{ "set": "dusted" }] }),
            json!({ "verb": "take", "a": "shelf", "do": [{ "gain": "key" }] }),
        ];
        Vault::new(rules).game("input", json!({ "style": style }))
    };
    assert_eq!([verdict(vault("classic")), verdict(vault("two-click"))], [Verdict::Proved, Verdict::Unwinnable]);
    let mut mended = vault("two-click");
    mended.hall["on"][0]["if"] = json!("!dusted");
    assert_eq!(verdict(mended), Verdict::Proved);
}

fn compare_in(generate: fn(u64) -> Documents) {
    let count = std::env::var("WAYFARE_SEEDS").map_or(80, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..count {
        let documents = generate(seed);
        let bundle = documents.pack();
        let proof = Prover::new(&bundle).memory(16 << 20).prove();
        let Some(playthrough) = proof.playthrough() else { continue };
        eprintln!("seed {seed}");
        let mut play = Play::start(bundle, playthrough.seed);
        for (index, step) in playthrough.steps.iter().enumerate().filter(|(_, step)| !step.ends_with('&')) {
            compared += u64::from(compare(play.game(), step, &proof, index + 1 == playthrough.steps.len().min(3)));
            play.step(step);
        }
    }
    assert!(compared * 2 > count, "only {compared} steps were compared");
}

#[test]
fn an_item_is_tapped_where_a_prop_has_its_id() {
    let hook = json!({ "hook": { "name": "key", "on": [{ "verb": "use", "a": "self", "do": ["It stays put."] }] } });
    let vault = Vault::new([])
        .hall("props", json!({ "key": { "type": "hook" } }))
        .game("objectTypes", hook)
        .game("start", json!({ "inventory": ["key"] }))
        .game(
            "rules",
            json!({ "on": [{ "verb": "use", "a": "key", "if": { "room": "hall" }, "do": [{ "lose": "key" }] }] }),
        );
    let proof = prove(&vault.done());
    assert_eq!(proof.verdict, Verdict::DeadEnd);
    assert_eq!(proof.playthrough().unwrap().steps, ["verb use", "item key", "item key"]);
}

#[test]
fn the_map_does_not_lead_to_the_room_that_the_hero_is_in() {
    let places = json!({ "home": { "name": "Home", "room": "hall", "region": "all", "pos": [50, 50] } });
    let vault = Vault::new([])
        .game("map", json!({ "regions": { "all": { "name": "All" } }, "start": "all", "places": places }))
        .game("start", json!({ "unlocked": ["home"] }))
        .hall("exits", json!({}))
        .hall("onExit", json!([{ "end": true }]));
    assert_eq!(verdict(vault), Verdict::Unwinnable);
}

#[test]
fn a_locked_destination_cannot_be_pressed() {
    let destinations = json!([
        { "id": "home", "name": "Home", "scene": "hall" },
        { "id": "away", "name": "Away", "scene": "cellar", "unlocked": false },
    ]);
    let vault = Vault::new([])
        .game("travel", json!({ "destinations": destinations }))
        .game("events", json!([{ "on": "travel.failed", "do": [{ "end": true }] }]))
        .hall("hotspots", json!({ "ship": { "name": "ship", "shuttle": true } }));
    assert_eq!(verdict(vault), Verdict::Unwinnable);
}

#[test]
fn a_trip_is_waited_for_after_a_follower_has_been_tweened() {
    let fetch =
        json!([{ "tween": "pet", "to": [2000, 300] }, { "tween": "pet", "to": [35, 350] }, { "set": "petted" }]);
    let game = json!({
        "start": { "room": "hall", "intro": [{ "spawn": "dog", "id": "pet" }, { "follow": "pet" }] },
        "characters": { "hero": { "name": "Ann" }, "rex": { "name": "Rex" } },
        "objectTypes": { "dog": { "char": "rex", "tags": ["pet"], "on": [{ "verb": "use", "a": "self", "do": fetch }] } },
        "travel": { "carry": ["pet"], "destinations": [
            { "id": "home", "name": "Home", "scene": "hall" },
            { "id": "far", "name": "Far", "scene": "moor", "seconds": 4, "opensWhen": "petted" },
        ] },
    });
    let hall = json!({ "hotspots": { "ship": { "name": "ship", "shuttle": true } } });
    let ends = json!({ "verb": "use", "a": "flag", "if": "petted", "do": [{ "end": true }] });
    let moor = json!({ "hotspots": { "flag": { "name": "flag" } }, "on": [ends] });
    assert_eq!(prove(&Documents::new(game, json!({ "hall": hall, "moor": moor }))).verdict, Verdict::Proved);
}

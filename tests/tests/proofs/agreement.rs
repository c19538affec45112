//! The prover against a plain search through the real engine, on generated games.
//!
//! `WAYFARE_SEEDS=5000` tries more seeds, and larger games.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use wayfare_engine::Bundle;
use wayfare_pack::{Proof, Prover, Verdict};
use wayfare_tests::generated::{
    Documents, RACE_UNIT, panelled, party, racing, returning, small, snared, styled, talkative, trodden, with_panels,
};

use crate::reference::{self, Found, Timers};
use crate::replay;

/// Half of the wait that the scripts of most generated games have.
const HALF_WAIT: u32 = 5000;

/// `most_unknown` is in percent.
fn compare(generate: fn(u64) -> Documents, seeds: Range<u64>, most_states: usize, most_unknown: usize) {
    compare_with(Timers::Held, generate, seeds, most_states, most_unknown);
}

fn compare_with(
    timers: Timers,
    generate: fn(u64) -> Documents,
    seeds: Range<u64>,
    most_states: usize,
    most_unknown: usize,
) {
    let (mut counts, mut faults, mut states) = (BTreeMap::<_, usize>::new(), Vec::new(), 0);
    for seed in seeds.clone() {
        let documents = generate(seed);
        let bundle = documents.pack();
        let Some(mut found) = reference::search(&bundle, most_states, timers) else { continue };
        let proof = Prover::new(&bundle).time(Duration::from_secs(60)).memory(64 << 20).thorough(true).prove();
        replay(&bundle, &proof);
        *counts.entry(proof.verdict).or_default() += 1;
        states += found.states;
        if proof.verdict == Verdict::Unknown {
            eprintln!("seed {seed}: {:?}, but {}", found.verdict, proof.findings[0].cause);
            continue;
        }
        let mut misjudged = misjudgements(&bundle, &proof, &found, timers);
        // The prover counts racing timers, so it may know better than a search that lets them end in any order.
        if timers == Timers::Held
            && (proof.verdict != found.verdict || !misjudged.is_empty())
            && let Some(real) = reference::search(&bundle, most_states * 20, Timers::Real(HALF_WAIT))
        {
            eprintln!("seed {seed}: {:?} in any order, {:?} in real time", found.verdict, real.verdict);
            (misjudged, found) = (misjudgements(&bundle, &proof, &real, Timers::Real(HALF_WAIT)), real);
        }
        // To tell these apart, the prover would have to know that no timing of a move makes two timers overlap.
        let is_timed_finely =
            timers != Timers::Held && (found.verdict, proof.verdict) == (Verdict::Unwinnable, Verdict::DeadEnd);
        if (proof.verdict != found.verdict && !is_timed_finely) || !misjudged.is_empty() {
            faults.push(format!(
                "seed {seed}: {:?}, not {:?}; misjudged: {misjudged:?}\n{documents}",
                found.verdict, proof.verdict
            ));
        }
    }
    let compared = counts.values().sum::<usize>();
    eprintln!("seeds {seeds:?}: {compared} games of {states} states compared: {counts:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let share = |verdict| counts.get(&verdict).copied().unwrap_or(0) * 100 / compared;
    assert!(compared * 5 > seeds.count() && share(Verdict::Unknown) <= most_unknown);
    assert!(
        [Verdict::Proved, Verdict::DeadEnd, Verdict::Unwinnable, Verdict::Invariant]
            .map(share)
            .iter()
            .all(|&share| share >= 2)
    );
}

/// The rules and endings of which the proof is wrong about whether they are reached.
fn misjudgements(bundle: &Bundle, proof: &Proof, found: &Found, timers: Timers) -> Vec<String> {
    let story = bundle.story();
    let rules = story.logics.iter().chain([&story.logic]).flat_map(|logic| &logic.rules).map(|rule| &story[rule.id]);
    let rules = rules.chain(story.panels.buttons.iter().map(|button| &story[button.id]));
    let is_listed = |id: &str| proof.unreached.iter().any(|it| matches!(it.kind, "rule" | "button") && it.name == id);
    // Among triggers the proof lets an action on someone who moves be made from anywhere, so it may list too little.
    // It may too where it did not have to count the timers.
    let is_exact = timers == Timers::Held
        && !proof.has_more_unreached
        && story.logics.iter().all(|logic| logic.triggers.is_empty());
    let misjudged = rules
        .filter(|id| is_listed(id) == found.rules.contains(*id) && (is_exact || is_listed(id)))
        .collect::<Vec<_>>();
    let endings = proof.endings.iter().filter(|it| it.reached != found.endings.contains(&it.id));
    misjudged.into_iter().chain(endings.map(|it| it.id.as_deref().unwrap_or("end"))).map(str::to_owned).collect()
}

/// One of `parts` equal shares of the seeds.
fn share(generate: fn(u64) -> Documents, usual_count: u64, [which, parts]: [u64; 2]) {
    let given = std::env::var("WAYFARE_SEEDS").ok().map(|count| (count.parse().unwrap(), 400));
    let (count, most_states) = given.unwrap_or((usual_count, 120));
    compare(generate, which * count / parts..(which + 1) * count / parts, most_states, 2);
}

#[test]
fn the_prover_agrees_with_a_plain_search() {
    share(small, 400, [0, 2]);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_more_games() {
    share(small, 400, [1, 2]);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_games_with_snares() {
    share(snared, 200, [0, 1]);
}

#[test]
fn the_prover_agrees_with_a_plain_search_in_the_two_click_and_classic_styles() {
    share(styled, 200, [0, 1]);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_games_with_retries_and_back() {
    share(returning, 200, [0, 1]);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_games_with_yarn() {
    let given = std::env::var("WAYFARE_SEEDS").ok().map(|count| (count.parse().unwrap(), 400));
    let (count, most_states) = given.unwrap_or((120, 100));
    compare(talkative, 0..count, most_states, 2);
}

#[test]
fn the_prover_agrees_with_a_plain_search_that_walks_among_triggers() {
    let count = std::env::var("WAYFARE_SEEDS").map_or(80, |count| count.parse().unwrap());
    compare(trodden, 0..count, 120, 15);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_games_with_panels() {
    share(panelled, 160, [0, 1]);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_games_with_panels_and_triggers() {
    let count = std::env::var("WAYFARE_SEEDS").map_or(60, |count| count.parse().unwrap());
    compare(|seed| with_panels(trodden(seed), seed), 0..count, 120, 15);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_heroes_who_are_nearly_a_party() {
    let count = std::env::var("WAYFARE_SEEDS").map_or(120, |count| count.parse().unwrap());
    compare(party, 0..count, 1500, 0);
}

#[test]
fn the_prover_agrees_with_a_search_in_real_time_on_timers_that_race() {
    let count = std::env::var("WAYFARE_SEEDS").map_or(100, |count| count.parse().unwrap());
    compare_with(Timers::Real(RACE_UNIT / 4), racing, 0..count, 4000, 15);
}

//! The prover against a plain search through the real engine, on generated games.
//!
//! `WAYFARE_SEEDS=5000` tries more seeds, and larger games.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use wayfare_pack::{Prover, Verdict};
use wayfare_tests::generated::small;

use crate::{reference, replay};

fn compare(seeds: Range<u64>, most_states: usize) {
    let (mut counts, mut faults, mut states) = (BTreeMap::<_, usize>::new(), Vec::new(), 0);
    for seed in seeds.clone() {
        let documents = small(seed);
        let bundle = documents.pack();
        let Some(found) = reference::search(&bundle, most_states) else { continue };
        let proof = Prover::new(&bundle).time(Duration::from_secs(60)).memory(64 << 20).thorough(true).prove();
        replay(&bundle, &proof);
        *counts.entry(proof.verdict).or_default() += 1;
        states += found.states;
        if proof.verdict == Verdict::Unknown {
            eprintln!("seed {seed}: {:?}, but {}", found.verdict, proof.findings[0].cause);
            continue;
        }
        let story = bundle.story();
        let rules =
            story.logics.iter().chain([&story.logic]).flat_map(|logic| &logic.rules).map(|rule| &story[rule.id]);
        let is_listed = |id: &str| proof.unreached.iter().any(|it| it.kind == "rule" && it.name == id);
        let misjudged = rules
            .filter(|id| is_listed(id) == found.rules.contains(*id) && !proof.has_more_unreached)
            .collect::<Vec<_>>();
        if proof.verdict != found.verdict || !misjudged.is_empty() {
            faults.push(format!(
                "seed {seed}: {:?}, not {:?}; rules misjudged: {misjudged:?}\n{documents}",
                found.verdict, proof.verdict
            ));
        }
    }
    let compared = counts.values().sum::<usize>();
    eprintln!("seeds {seeds:?}: {compared} games of {states} states compared: {counts:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let share = |verdict| counts.get(&verdict).copied().unwrap_or(0) * 100 / compared;
    assert!(compared * 4 > seeds.count() && share(Verdict::Unknown) <= 2);
    assert!(
        [Verdict::Proved, Verdict::DeadEnd, Verdict::Unwinnable, Verdict::Invariant]
            .map(share)
            .iter()
            .all(|&share| share >= 2)
    );
}

fn half(which: u64) {
    let given = std::env::var("WAYFARE_SEEDS").ok().map(|count| (count.parse().unwrap(), 150));
    let (count, most_states): (u64, _) = given.unwrap_or((600, 40));
    compare(which * count / 2..(which + 1) * count / 2, most_states);
}

#[test]
fn the_prover_agrees_with_a_plain_search() {
    half(0);
}

#[test]
fn the_prover_agrees_with_a_plain_search_on_more_games() {
    half(1);
}

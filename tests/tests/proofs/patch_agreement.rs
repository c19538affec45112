//! `--since` and `--from` against a plain search that really saves the old game at every instant, and loads the new one.
//!
//! `WAYFARE_SEEDS=5000` tries more seeds, and `WAYFARE_FIRST_SEED` begins elsewhere.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde_json::{Value, json};
use wayfare_engine::probe::Probe;
use wayfare_engine::{Bundle, Game};
use wayfare_format::{Op, Write};
use wayfare_pack::{Packer, Play, Proof, Prover, Verdict};
use wayfare_tests::generated::{Documents, patchable, patched, probes};

use crate::patches::with_migration;
use crate::reference::{self, Move, Timers};

const MOST_OLD_STATES: usize = 30;
const MOST_NEW_STATES: usize = 100;
const MOST_SAVES: usize = 200;
/// How many updates are tried of each game that is sound.
const ROUNDS: u64 = 4;

fn pack(documents: &Documents) -> Option<Bundle> {
    Packer::new(documents.folder().path()).pack().bundle().cloned()
}

fn prover(bundle: &Bundle) -> Prover<'_> {
    Prover::new(bundle).time(Duration::from_secs(60)).memory(64 << 20)
}

/// A game that is small and sound. Most get invariants that just hold in a new game, so that any other state shows.
fn sound(seed: u64) -> Option<Documents> {
    let mut game = patchable(seed);
    game.0.get_mut("game")?["invariants"] = json!([]);
    let proof = prover(&pack(&game)?).prove();
    (proof.verdict == Verdict::Proved && proof.states <= 16.0).then_some(())?;
    let mut wanted = probes(&game, seed);
    wanted.retain(|_| !seed.is_multiple_of(4));
    game.0.get_mut("game")?["invariants"] = json!(wanted);
    let (bundle, mut are_met) = (pack(&game)?, vec![false; wanted.len()]);
    reference::search_from(&bundle, &[Move::Start], (MOST_OLD_STATES, Timers::Held), &mut |game| {
        for (is_met, invariant) in are_met.iter_mut().zip(&bundle.story().invariants) {
            *is_met = *is_met || game.at_rest() && game.holds(invariant);
        }
    })?;
    let unmet = wanted.into_iter().zip(are_met).filter(|(_, is_met)| !is_met).map(|(invariant, _)| invariant);
    game.0.get_mut("game")?["invariants"] = unmet.collect();
    Some(game)
}

/// Every save of a game but those during a fallback line, by what it holds, whatever the time.
fn saves(bundle: &Bundle) -> Option<BTreeMap<String, Vec<u8>>> {
    let (story, mut found) = (bundle.story(), HashMap::new());
    let is_fallback = |block| block == story.use_with_fallback || story.verbs.iter().any(|verb| verb.fallback == block);
    let scripts = story.logics.iter().chain([&story.logic]).flat_map(|logic| &logic.scripts);
    let moves_a_target = |op: &Op| matches!(op.writes(), Some(Write::Stance(_) | Write::Whereabouts(..)));
    let targets_move = scripts.flat_map(|script| &story[script.block].ops).any(moves_a_target);
    reference::search_from(bundle, &[Move::Start], (MOST_OLD_STATES, Timers::Held), &mut |game| {
        let cursor = Probe(game).foreground().and_then(|fiber| fiber.cursor());
        // The search acts without walking, so its hero catches up with targets that a player's would stand by already.
        if !targets_move && cursor.is_some_and(|cursor| cursor.pc == 0) {
            return;
        }
        if game.ended() || found.len() > MOST_SAVES || cursor.is_some_and(|cursor| is_fallback(cursor.block)) {
            return;
        }
        let mut key = reference::key(game, story);
        // An update may send a script's cutscene back to before it began, which is no state at rest.
        if Probe(game).foreground().is_some_and(|fiber| fiber.script.is_some()) {
            let before = &document(&game.save())["before"];
            key += &format!("{} {}", before["facts"], before["entities"]);
        }
        found.entry(key).or_insert_with(|| game.save());
    })?;
    (found.len() <= MOST_SAVES).then(|| found.into_iter().collect())
}

fn document(save: &[u8]) -> Value {
    serde_json::from_slice(save.splitn(2, |&byte| byte == b'\n').nth(1).unwrap()).unwrap()
}

fn plain_verdict<'s>(new: &Bundle, saves: impl Iterator<Item = &'s Vec<u8>>) -> Option<Verdict> {
    let starts: Vec<_> = saves.map(|save| Move::Load(document(save))).chain([Move::Start]).collect();
    Some(reference::search_from(new, &starts, (MOST_NEW_STATES, Timers::Held), &mut |_| {})?.verdict)
}

/// What is wrong with a fault's evidence: its trace must lead to a save that fails, and its migration must mend all.
fn check_evidence(
    proof: &Proof,
    old: &Bundle,
    new: &Bundle,
    documents: &Documents,
    saves: &BTreeMap<String, Vec<u8>>,
) -> Option<String> {
    let trace = proof.findings[0].trace.as_ref()?;
    let mut play = Play::start(old.clone(), trace.seed);
    for step in &trace.steps {
        play.step(step);
    }
    let is_opening = proof.findings[0].cause.contains("during the opening");
    if !is_opening && prover(new).after_save(&play.game().save()).prove().verdict == Verdict::Proved {
        return Some(format!("the save after {trace:?} is sound"));
    }
    let mended = with_migration(documents, proof.mend.as_ref()?).pack();
    let verdict = plain_verdict(&mended, saves.values()).filter(|&verdict| verdict != Verdict::Proved)?;
    Some(format!("{verdict:?} with the advised migration {:?}", proof.mend))
}

/// What is wrong with the proof from one save.
fn check_from(new: &Bundle, save: &[u8]) -> Option<String> {
    let mut game = Game::new(new.clone(), 0);
    game.load(save).unwrap();
    game.settle();
    let settled = game.save();
    let proof = prover(new).after_save(&settled).prove();
    let found =
        reference::search_from(new, &[Move::Load(document(&settled))], (MOST_NEW_STATES, Timers::Held), &mut |_| {})?;
    let is_alike = proof.verdict == found.verdict || proof.verdict == Verdict::Unknown;
    let save = String::from_utf8_lossy(&settled);
    (!is_alike)
        .then(|| format!("from a save, {:?}, not {:?} {:?}\n{save}", found.verdict, proof.verdict, proof.findings))
}

fn compare(part: u64, parts: u64) {
    let number = |name: &str| std::env::var(name).ok().map(|number| number.parse::<u64>().unwrap());
    let (first, count) = (number("WAYFARE_FIRST_SEED").unwrap_or(0), number("WAYFARE_SEEDS").unwrap_or(70));
    let (mut counts, mut faults, mut mended) = (BTreeMap::<_, usize>::new(), Vec::new(), 0);
    let seeds = first + part * count / parts..first + (part + 1) * count / parts;
    let updates = seeds.filter_map(|seed| Some((seed, sound(seed)?)));
    for (seed, round, game) in
        updates.flat_map(|(seed, game)| (0..ROUNDS).map(move |round| (seed, round, game.clone())))
    {
        let [mut earlier, later] = patched(&game, seed * ROUNDS + round);
        earlier.0.get_mut("game").unwrap()["invariants"] = json!([]);
        let Some((new, old)) = pack(&earlier).and_then(|old| Some((pack(&later)?, old))) else { continue };
        let Some(saves) = saves(&old) else { continue };
        let proof = prover(&new).since(&old).prove();
        // An edit of the later release may have spoilt it.
        if !proof.is_of_old_saves && prover(&new).prove().verdict != Verdict::Proved {
            continue;
        }
        let Some(expected) = plain_verdict(&new, saves.values()) else { continue };
        *counts.entry(proof.verdict).or_default() += 1;
        mended += usize::from(proof.mend.is_some());
        let fault = match proof.verdict {
            Verdict::Unknown => {
                eprintln!("seed {seed}, round {round}: {expected:?}, but {}", proof.findings[0].cause);
                None
            }
            Verdict::Proved => (expected != Verdict::Proved).then(|| format!("{expected:?}, not proved")),
            // To the plain search a loss is no fault, even one that follows at once on every load.
            _ if expected == Verdict::Proved
                && !proof.findings[0].cause.contains("before the player can do anything") =>
            {
                Some(format!("proved, not {:?}", proof.findings))
            }
            _ => check_evidence(&proof, &old, &new, &later, &saves),
        };
        let save = saves.values().nth(seed as usize % saves.len().max(1)).filter(|_| round % 2 == 0);
        let fault = fault.or_else(|| check_from(&new, save?));
        faults.extend(fault.map(|fault| format!("seed {seed}, round {round}: {fault}\nold:\n{earlier}new:\n{later}")));
    }
    let compared = counts.values().sum::<usize>();
    eprintln!("{compared} updates compared: {counts:?}, {mended} with a migration");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let count = |verdict| counts.get(&verdict).copied().unwrap_or(0);
    assert!(count(Verdict::Proved) > 0 && count(Verdict::DeadEnd) + count(Verdict::Invariant) > 0);
    assert!(count(Verdict::Unknown) * 8 <= compared);
}

#[test]
fn the_proof_of_an_update_agrees_with_a_plain_search() {
    compare(0, 2);
}

#[test]
fn the_proof_of_an_update_agrees_with_a_plain_search_on_more_games() {
    compare(1, 2);
}

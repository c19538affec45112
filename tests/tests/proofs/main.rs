//! `wayfare prove`

mod agreement;
mod endings;
mod hints;
mod judgement;
mod origins;
mod panels;
mod patch_agreement;
mod patches;
mod reference;
mod reports;
mod retries;
mod stalls;
mod sums;
mod taps;
mod triggers;
mod verdicts;
mod whole_games;
mod yarn;

use serde_json::{Value, json};
use wayfare_engine::Bundle;
use wayfare_pack::{Packer, Play, Proof, Prover, Verdict};
use wayfare_tests::generated::Documents;
use wayfare_tests::in_checkout;

/// The key is in the hall, if a rule there gives it, and the safe that ends the game is in the cellar.
struct Vault {
    game: Value,
    hall: Value,
    cellar: Value,
}

impl Vault {
    fn new<const N: usize>(rules: [Value; N]) -> Self {
        let exit = |id: &str, to: &str| json!({ id: { "name": id, "to": to } });
        let opens = json!({ "verb": "use", "a": "key", "b": "safe", "do": [{ "end": true }] });
        Self {
            game: json!({ "items": { "key": { "name": "key" } } }),
            hall: json!({ "hotspots": { "shelf": { "name": "shelf" } }, "exits": exit("hatch", "cellar"), "on": rules[..] }),
            cellar: json!({ "hotspots": { "safe": { "name": "safe" } }, "exits": exit("stairs", "hall"), "on": [opens] }),
        }
    }

    fn one_way(mut self) -> Self {
        self.cellar["exits"] = json!({});
        self
    }

    fn game(mut self, field: &str, value: Value) -> Self {
        self.game[field] = value;
        self
    }

    fn hall(mut self, field: &str, value: Value) -> Self {
        self.hall[field] = value;
        self
    }

    fn rule(&mut self, rule: Value) {
        self.hall["on"].as_array_mut().unwrap().push(rule);
    }

    fn done(self) -> Documents {
        Documents::new(self.game, json!({ "hall": self.hall, "cellar": self.cellar }))
    }
}

/// Plays what a proof shows, as an author would.
fn replay(bundle: &Bundle, proof: &Proof) {
    for playthrough in
        proof.walkthrough.iter().chain(proof.findings.iter().filter_map(|finding| finding.trace.as_ref()))
    {
        let mut play = Play::start(bundle.clone(), playthrough.seed);
        for step in &playthrough.steps {
            assert!(!step.starts_with("travel ") || play.game().travel_open(), "{step} with no screen open");
            let played = play.step(step);
            assert!(
                played.ok()
                    || ["never end", "cannot work out"].iter().any(|it| format!("{:?}", played.error).contains(it)),
                "{step} in {playthrough:?}: {:?}",
                played.error
            );
        }
        let is_won = reference::ending(play.game()) == Some(judgement::Outcome::Win);
        assert_eq!(is_won, proof.verdict == Verdict::Proved, "{playthrough:?}");
        let is_broken = bundle.story().invariants.iter().any(|invariant| play.game().holds(invariant));
        assert!(is_broken || proof.verdict != Verdict::Invariant, "{playthrough:?}");
    }
}

fn prove(documents: &Documents) -> Proof {
    let folder = documents.folder();
    let packed = Packer::new(folder.path()).pack();
    let proof = Prover::of(&packed).unwrap_or_else(|| panic!("{:#?}", packed.diagnostics)).prove();
    replay(packed.bundle().unwrap(), &proof);
    proof
}

fn verdict(vault: Vault) -> Verdict {
    let proof = prove(&vault.done());
    eprintln!("{:?}", proof.findings);
    proof.verdict
}

#[test]
fn the_sample_game_has_no_dead_ends_even_from_the_saves_of_its_first_release() {
    let released = Bundle::open(std::fs::read(in_checkout("tests/frozen/late-post/story.wfb")).unwrap()).unwrap();
    let packed = Packer::new(in_checkout("examples/sample")).pack();
    let proof = Prover::of(&packed).expect("the sample packs").since(&released).prove();
    assert_eq!(proof.verdict, Verdict::Proved, "{:?}", proof.findings);
    replay(packed.bundle().unwrap(), &proof);
}

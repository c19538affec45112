//! Lost to Water, the mystery among the examples: checked, played and proved.

use std::sync::LazyLock;

use wayfare_engine::Bundle;
use wayfare_pack::{Packer, Play, Prover, Verdict};
use wayfare_tests::in_checkout;

const FOLDER: &str = "examples/lost-to-water";

/// The game, which packs without a warning.
fn bundle() -> Bundle {
    static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
        let packed = Packer::new(in_checkout(FOLDER)).pack();
        assert!(packed.diagnostics.is_empty(), "{:#?}", packed.diagnostics);
        packed.bundle().unwrap().clone()
    });
    BUNDLE.clone()
}

fn play_to_the_end<'a>(steps: impl Iterator<Item = &'a str>, seed: u64) {
    let mut play = Play::start(bundle(), seed);
    for step in steps {
        assert_eq!(play.step(step).error, None, "{step}");
    }
    assert!(play.game().ended());
}

fn play_script(name: &str) {
    let script = std::fs::read_to_string(in_checkout(FOLDER).join("tests").join(name)).unwrap();
    play_to_the_end(script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')), 0);
}

#[test]
fn the_case_is_solved_without_a_wrong_step() {
    play_script("truth.play");
}

#[test]
fn the_case_is_solved_after_every_mistake_and_a_death() {
    play_script("kindness.play");
}

#[test]
fn it_has_no_dead_ends_and_both_endings_are_reached() {
    let packed = Packer::new(in_checkout(FOLDER)).pack();
    let proof = Prover::of(&packed).expect("the game packs").prove();
    assert_eq!(proof.verdict, Verdict::Proved, "{:?}", proof.findings);
    assert_eq!(proof.endings.iter().filter(|ending| ending.reached).count(), 2);
    let walkthrough = proof.walkthrough.unwrap();
    play_to_the_end(walkthrough.steps.iter().map(String::as_str), walkthrough.seed);
}

#[test]
fn following_its_hints_wins() {
    let mut play = Play::start(bundle(), 0);
    for _ in 0..300 {
        if play.game().ended() {
            return;
        }
        assert_eq!(play.step("hint").error, None);
        let step = play.report()["result"]["step"].as_str().expect("there is a hint").to_owned();
        assert_eq!(play.step(&step).error, None, "{step}");
    }
    panic!("the hints go round");
}

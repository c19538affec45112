//! The sample game, played from its bundle.

use std::sync::LazyLock;

use wayfare_engine::Bundle;
use wayfare_pack::{Packer, Play};
use wayfare_tests::in_checkout;

use crate::properties::skipping_equals_watching;
use crate::session::Session;

pub fn bundle() -> &'static Bundle {
    static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
        let (packed, folder) = (Packer::new(in_checkout("examples/sample")).pack(), tempfile::tempdir().unwrap());
        assert!(packed.diagnostics.is_empty(), "{:#?}", packed.diagnostics);
        packed.write(folder.path().join("sample.wfb")).unwrap();
        Bundle::open(std::fs::read(folder.path().join("sample.wfb")).unwrap()).unwrap()
    });
    &BUNDLE
}

fn steps(name: &str) -> Vec<String> {
    let script = std::fs::read_to_string(in_checkout("examples/sample/tests").join(name)).unwrap();
    script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn every_playscript_passes_also_with_a_save_and_a_load_after_each_step() {
    for entry in std::fs::read_dir(in_checkout("examples/sample/tests")).unwrap() {
        let (name, mut play) = (entry.unwrap().file_name().into_string().unwrap(), Session::new(bundle().clone(), 0));
        for step in steps(&name).iter() {
            assert_eq!(play.attempt(step).error, None, "{name}: {step}");
        }
        assert_eq!(play.game().ended(), name == "walkthrough.play");
    }
}

#[test]
fn each_scene_of_the_walkthrough_can_be_skipped_at_any_moment() {
    let (mut play, mut cutscenes) = (Play::start(bundle().clone(), 0), 0);
    for step in steps("walkthrough.play").iter().filter(|step| !step.starts_with("expect")) {
        assert_eq!(play.step(&format!("{step} &")).error, None, "{step}");
        let mut settled = wayfare_engine::Game::new(bundle().clone(), 0);
        settled.restore(&play.game().snapshot());
        settled.settle();
        while play.game().clock() < settled.clock() {
            if !play.game().at_rest() {
                cutscenes += usize::from(play.game().in_cutscene());
                skipping_equals_watching(play.game(), step);
            }
            let left = settled.clock() - play.game().clock();
            play.game_mut().advance(left.min(3700) as u32);
        }
    }
    assert!(play.game().ended() && cutscenes > 3);
}

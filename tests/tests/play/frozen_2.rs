//! Bundles and saves of format version 2 open whole, and go on as they did when they were written.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use wayfare_engine::Bundle;
use wayfare_pack::{Packer, Play};
use wayfare_tests::in_checkout;

use crate::frozen_steps::assert_holds;

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Loads a save, and makes the steps that were recorded after it.
fn go_on(bundle: &Bundle, save: &Path) {
    let transcript = fs::read_to_string(save.with_extension("jsonl")).unwrap();
    let mut recorded = transcript.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let (mut play, place) = (Play::start(bundle.clone(), 1), save.display().to_string());
    let loaded = play.step(&format!("load {place}"));
    assert_eq!((&loaded.error, &loaded.notices), (&None, &vec![]), "{place}");
    assert_holds(&play.state(), &recorded.next().unwrap()["state"], &place);
    for line in recorded {
        play.step(line["step"].as_str().unwrap());
        assert_holds(&play.report(), &line, &place);
    }
}

#[test]
fn each_save_goes_on_in_its_bundle_and_in_its_content_packed_today() {
    let mut of_version_2 = 0;
    for folder in entries(&in_checkout("tests/frozen/2")) {
        let released = Bundle::open(fs::read(folder.join("game.wfb")).unwrap()).unwrap();
        let today = Packer::new(folder.join("game")).placeholders(true).pack().bundle().unwrap().clone();
        for save in entries(&folder).iter().filter(|path| path.extension().is_some_and(|it| it == "save")) {
            of_version_2 += usize::from(fs::read(save).unwrap().starts_with(b"wayfare-save 2 "));
            go_on(&released, save);
            go_on(&today, save);
        }
    }
    assert!(of_version_2 >= 20, "only {of_version_2}");
}

#[test]
fn the_hints_of_a_frozen_bundle_are_read() {
    let bundle = Bundle::open(fs::read(in_checkout("tests/frozen/2/water/game.wfb")).unwrap()).unwrap();
    let mut play = Play::start(bundle, 0);
    play.step("hint");
    let step = play.report()["result"]["step"].as_str().expect("a way to win").to_owned();
    assert!(play.step(&step).ok(), "{step}");
}

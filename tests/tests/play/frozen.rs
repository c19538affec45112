//! What users stored with each released format still opens, whole. The files under `tests/frozen` never change.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use wayfare_engine::Bundle;
use wayfare_format::{GroundId, SectionKind};
use wayfare_pack::{Packer, Play};
use wayfare_player::Settings;
use wayfare_player::storage::Saves;
use wayfare_tests::in_checkout;

fn frozen(name: &str) -> PathBuf {
    in_checkout("tests/frozen/1").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(frozen(name)).unwrap()
}

fn released() -> Bundle {
    Bundle::open(fs::read(frozen("game.wfb")).unwrap()).unwrap()
}

/// The released bundle, and the same content packed today.
fn bundles() -> [Bundle; 2] {
    [released(), Packer::new(frozen("game")).pack().bundle().unwrap().clone()]
}

/// Plays `steps` to the end of the game, which must be the recorded one. Later releases may add to the state.
fn finish(mut play: Play, steps: &str) {
    play.run(steps).unwrap();
    let recorded: Value = serde_json::from_str(&text("end.json")).unwrap();
    for (field, value) in recorded.as_object().unwrap() {
        assert_eq!(&play.state()[field], value, "{field}");
    }
}

#[test]
fn the_bundle_is_read_to_its_last_field() {
    let bundle = released();
    bundle.verify().unwrap();
    // A section with bytes left over is refused.
    for entry in bundle.entries() {
        match entry.kind {
            SectionKind::GROUND => assert!(bundle.ground(GroundId(entry.number)).is_ok()),
            SectionKind::LOCALE => assert!(bundle.locale(entry.number as usize).is_ok()),
            SectionKind::ORIGINS => assert!(bundle.origins().is_ok()),
            _ => {}
        }
    }
}

#[test]
fn the_bundle_and_its_content_play_to_the_same_end() {
    bundles().into_iter().for_each(|bundle| finish(Play::start(bundle, 0), &text("story.play")));
}

#[test]
fn each_save_goes_on_to_that_end() {
    let story = text("story.play");
    for bundle in bundles() {
        for name in ["mid-cutscene.save", "mid-line.save", "mid-choice.save", "mid-trip.save", "late.save"] {
            let mut play = Play::start(bundle.clone(), 5);
            assert_eq!(play.game_mut().load(&fs::read(frozen(name)).unwrap()), Ok(vec![]), "{name}");
            assert_eq!(play.game().in_cutscene(), name == "mid-cutscene.save");
            assert_eq!(play.game().trip().is_some(), name == "mid-trip.save");
            finish(play, story.split_once(name).unwrap().1);
        }
    }
}

#[test]
fn every_setting_is_kept() {
    let settings: Settings = Saves::open(frozen(""), |_| Ok(()), || {}).settings();
    let (read, stored): (_, Value) =
        (serde_json::to_value(settings).unwrap(), serde_json::from_str(&text("settings.json")).unwrap());
    for (field, value) in stored.as_object().unwrap().iter().filter(|(field, _)| *field != "version") {
        assert_eq!(&read[field], value, "{field}");
    }
}

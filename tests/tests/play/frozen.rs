//! What users stored with each released format still opens, whole. The files under `tests/frozen` never change.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wayfare_engine::Bundle;
use wayfare_format::{GroundId, Op, SectionKind, decode, encode, v1};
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

/// `bytes` decoded as a `T`, and encoded again.
fn round_trip<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Vec<u8> {
    encode(&decode::<T>(bytes).unwrap())
}

#[test]
fn the_frozen_types_hold_every_byte_of_the_bundle() {
    let bundle = released();
    bundle.verify().unwrap();
    let mut kinds = BTreeSet::new();
    for entry in bundle.entries() {
        let stored = bundle.section(entry.kind, entry.number).unwrap();
        let (again, upgraded) = match entry.kind {
            // Opening the bundle has upgraded these two.
            SectionKind::STORY => (round_trip::<v1::Story>(&stored), Ok(())),
            SectionKind::MEDIA => (round_trip::<v1::Media>(&stored), Ok(())),
            SectionKind::GROUND => (round_trip::<v1::Ground>(&stored), bundle.ground(GroundId(entry.number)).map(drop)),
            SectionKind::LOCALE => (round_trip::<v1::Locale>(&stored), bundle.locale(entry.number as usize).map(drop)),
            SectionKind::ORIGINS => (round_trip::<v1::Origins>(&stored), bundle.origins().map(drop)),
            _ => continue,
        };
        assert_eq!(again, stored, "{entry:?}");
        upgraded.unwrap();
        kinds.insert(entry.kind);
    }
    assert_eq!(kinds.len(), 5, "{kinds:?}");
}

/// A save holds the key of a block and a position in it.
#[test]
fn the_content_lowers_to_the_same_keys_and_positions() {
    let [released, today] = bundles().map(|bundle| {
        // The group and the name of an instruction, as in `Stage`, `Say`.
        let kind = |op: &Op| format!("{op:?}").split(['(', ')', ' ']).take(2).collect::<String>();
        let blocks = bundle.story().blocks.iter();
        blocks.map(|block| (block.key, block.ops.iter().map(kind).collect())).collect::<BTreeMap<_, Vec<_>>>()
    });
    for (key, ops) in &released {
        assert_eq!(today.get(key), Some(ops), "{key:x}");
    }
}

#[test]
fn the_bundle_and_its_content_play_to_the_same_end() {
    for bundle in bundles() {
        finish(Play::start(bundle, 0), &text("story.play"));
    }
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

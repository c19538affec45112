//! Saves that the first release made in the middle of every kind of step go on as they did there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use wayfare_engine::Bundle;
use wayfare_format::{BlockId, Op};
use wayfare_pack::{Packer, Play};
use wayfare_tests::in_checkout;

const SEED: u64 = 3;

struct Recording {
    folder: PathBuf,
    /// The released bundle, and the same content packed today.
    bundles: [Bundle; 2],
    /// What `run` printed for the start and for each step.
    transcript: Vec<Value>,
}

fn recordings() -> impl Iterator<Item = Recording> {
    [("all", "../.."), ("theatre", "."), ("voyage", ".")].into_iter().map(|(name, content)| {
        let folder = in_checkout("tests/frozen/1/steps").join(name);
        let released = Bundle::open(fs::read(folder.join(content).join("game.wfb")).unwrap()).unwrap();
        let today = Packer::new(folder.join(content).join("game")).pack().bundle().unwrap().clone();
        let transcript = fs::read_to_string(folder.join("transcript.jsonl")).unwrap();
        let transcript = transcript.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Recording { folder, bundles: [released, today], transcript }
    })
}

/// Later releases may add fields, and change nothing else.
#[track_caller]
pub fn assert_holds(today: &Value, recorded: &Value, place: &str) {
    match (today, recorded) {
        (Value::Object(today), Value::Object(recorded)) => {
            for (field, value) in recorded {
                let (today, place) = (today.get(field).unwrap_or(&Value::Null), format!("{place}.{field}"));
                // The fields of these are the game's own, so none may be added.
                if ["flags", "bag"].contains(&&**field) && value.is_object() {
                    assert_eq!(today, value, "{place}");
                }
                assert_holds(today, value, &place);
            }
        }
        (Value::Array(today), Value::Array(recorded)) if today.len() == recorded.len() => {
            for (today, recorded) in today.iter().zip(recorded) {
                assert_holds(today, recorded, place);
            }
        }
        _ => assert_eq!(today, recorded, "{place}"),
    }
}

fn document(save: &[u8]) -> Value {
    let (header, body) = std::str::from_utf8(save).unwrap().split_once('\n').unwrap();
    assert!(header.starts_with("wayfare-save 1 "), "the first release could not read it: {save:?}");
    serde_json::from_str(body).unwrap()
}

impl Recording {
    /// The save that the step at this line of the transcript wrote, if it is a `save`.
    fn save_at(&self, line: usize) -> Option<Vec<u8>> {
        let name = self.transcript[line]["step"].as_str().unwrap().strip_prefix("save ")?;
        Some(fs::read(self.folder.join(name)).unwrap())
    }

    /// Makes the steps from `first` on. Each reports what it did then, and each save holds what it held then.
    fn go_on(&self, mut play: Play, first: usize) {
        for (line, recorded) in self.transcript.iter().enumerate().skip(first) {
            let place = format!("{}, from line {first}, line {line}", self.folder.display());
            match self.save_at(line) {
                Some(save) => assert_holds(&document(&play.game().save()), &document(&save), &place),
                None => {
                    play.step(recorded["step"].as_str().unwrap());
                    assert_holds(&play.report(), recorded, &place);
                }
            }
        }
    }
}

#[test]
fn each_game_plays_and_saves_as_it_did() {
    for recording in recordings() {
        for bundle in &recording.bundles {
            recording.go_on(Play::start(bundle.clone(), SEED), 1);
        }
    }
}

#[test]
fn each_save_goes_on_as_it_did() {
    for recording in recordings() {
        for (line, recorded) in recording.transcript.iter().enumerate() {
            let Some(name) = recorded["step"].as_str().unwrap().strip_prefix("save ") else { continue };
            for bundle in &recording.bundles {
                let mut play = Play::start(bundle.clone(), SEED + 1);
                let loaded = play.step(&format!("load {}", recording.folder.join(name).display()));
                assert_eq!((&loaded.error, &loaded.notices), (&None, &vec![]), "{name}");
                assert_holds(&play.state(), &recorded["state"], name);
                recording.go_on(play, line);
            }
        }
    }
}

/// The group and the name of an instruction, as in `Stage(Say`.
fn kind(op: &Op) -> String {
    format!("{op:?}").split(['(', ')', ' ']).take(2).collect::<Vec<_>>().join("(")
}

/// A save holds the key of a block and a position in it.
#[test]
fn the_content_lowers_to_the_same_keys_and_instructions() {
    let mut kinds = BTreeSet::new();
    for recording in recordings() {
        let [released, today] = recording.bundles.map(|bundle| {
            let blocks = bundle.story().blocks.iter();
            blocks.map(|block| (block.key, block.ops.iter().map(kind).collect())).collect::<BTreeMap<_, Vec<_>>>()
        });
        assert_eq!(today, released, "{}", recording.folder.display());
        kinds.extend(released.into_values().flatten());
    }
    assert_eq!(kinds.len(), 57, "version 1 has so many kinds of instruction: {kinds:?}");
}

/// Saves hold these too, so the same content has to give the same ones in every release.
#[test]
fn skeletons_are_those_of_every_release() {
    let sum = |recording: Recording| {
        let story = recording.bundles[1].story();
        let blocks = (0..story.blocks.len()).filter_map(|block| story.skeletons.of(BlockId::new(block)));
        blocks.chain(story.skeletons.tallies.values().flatten().map(|tally| tally.1)).fold(0, u64::wrapping_add)
    };
    assert_eq!(Vec::from_iter(recordings().map(sum)), [941967246715476513, 18414689371396182170, 16183153925954581946]);
}

#[test]
fn the_saves_are_in_every_kind_of_wait_and_role() {
    let saves =
        recordings().flat_map(|it| Vec::from_iter((0..it.transcript.len()).filter_map(|line| it.save_at(line))));
    let all = String::from_utf8(saves.flatten().collect()).unwrap();
    let waits =
        [r#"{"timer""#, r#"{"line""#, r#"{"walk""#, r#""choice""#, r#"{"branches""#, r#""until""#, r#"{"event""#];
    let roles = ["plain", "cutscene", "talk", "closingTalk", "threshold", "choice"];
    let others =
        ["enter", "pausing", "running", "stopped", "trip", "screen", "follows", "unheard", "held", "typed", "acting"];
    let marks = (waits.map(|wait| format!(r#""wait":{wait}"#)).into_iter())
        .chain(roles.map(|role| format!(r#""role":"{role}""#)))
        .chain(others.map(|other| format!(r#""{other}""#)));
    for mark in marks {
        assert!(all.contains(&mark), "{mark}");
    }
}

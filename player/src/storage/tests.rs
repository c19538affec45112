use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;
use serde_json::json;
use tempfile::tempdir;

use super::*;

/// A save here is a text followed by its checksum.
fn sealed(text: &str) -> Vec<u8> {
    [text.as_bytes(), &crc32fast::hash(text.as_bytes()).to_le_bytes()].concat()
}

fn check(bytes: &[u8]) -> Result<(), Unfit> {
    match bytes.split_last_chunk() {
        Some((text, crc)) if crc32fast::hash(text).to_le_bytes() != *crc => Err(Unfit::Damaged("checksum".into())),
        Some((text, _)) if text.starts_with(b"newer") => Err(Unfit::Newer("of a newer version".into())),
        Some(_) => Ok(()),
        None => Err(Unfit::Damaged("cut short".into())),
    }
}

fn open(folder: &Path) -> Saves {
    // The release of a save is what stands before a colon in it.
    let release_of = |save: &[u8]| {
        let text = String::from_utf8_lossy(&save[..save.len() - 4]);
        text.split_once(':').unwrap_or_default().0.to_owned()
    };
    Saves::keeping_releases(folder.into(), check, release_of, || {})
}

fn save(saves: &Saves, slot: Slot, text: &str) {
    let bytes = sealed(text);
    saves.save(slot, Label { place: text.chars().take(20).collect(), thumbnail: None }, || bytes);
    assert!(saves.flush());
}

fn loaded(text: &str, fell_back: bool) -> Result<Option<Loaded>, Unfit> {
    Ok(Some(Loaded { bytes: sealed(text), fell_back }))
}

#[test]
fn a_slot_is_listed_with_its_place_date_and_a_small_thumbnail() {
    let dir = tempdir().unwrap();
    let saves = open(&dir.path().join("not/yet/made"));
    assert_eq!(saves.load(Slot::Auto), Ok(None));
    let thumbnail = Some(Box::new(|| Some(RgbaImage::from_pixel(768, 480, [10, 20, 30, 255].into()))) as _);
    saves.save(Slot::Manual(10), Label { place: "Quai \"nord\"\n港".into(), thumbnail }, || sealed("ten"));
    save(&saves, Slot::Manual(2), "two");
    save(&saves, Slot::Auto, "auto");

    let list = saves.list();
    assert_eq!(
        list.iter().map(|entry| entry.slot).collect::<Vec<_>>(),
        [Slot::Auto, Slot::Manual(2), Slot::Manual(10)]
    );
    assert_eq!(list[2].place, "Quai \"nord\"\n港");
    assert_eq!(list[2].thumbnail, Some(RgbaImage::from_pixel(384, 240, [10, 20, 30, 255].into())));
    assert!(list[2].saved_at.elapsed().unwrap().as_secs() < 600 && list[2].date.len() == 16);
    assert_eq!(saves.take_reports(), [Report::Saved(Slot::Manual(10)), Report::Saved(Slot::Manual(2))]);
}

#[test]
fn saving_does_not_wait_for_the_disk_and_a_backlog_writes_only_the_latest() {
    let dir = tempdir().unwrap();
    let saves = open(dir.path());
    let (release, held) = mpsc::channel::<()>();
    saves.save(Slot::Manual(1), Label::default(), move || held.recv().map(|()| sealed("slow")).unwrap());
    saves.save(Slot::Auto, Label::default(), || panic!("an overtaken save was encoded"));
    saves.save(Slot::Auto, Label::default(), || sealed("latest"));
    release.send(()).unwrap();
    drop(saves);
    assert_eq!(open(dir.path()).load(Slot::Auto), loaded("latest", false));
}

#[test]
fn a_damaged_autosave_falls_back_says_so_and_never_becomes_the_previous_one() {
    let dir = tempdir().unwrap();
    let saves = open(dir.path());
    for text in ["first", "second", "second"] {
        save(&saves, Slot::Auto, text);
    }
    fs::write(dir.path().join("autosave.save"), b"secoXXXXXX").unwrap();
    assert_eq!(saves.load(Slot::Auto), loaded("first", true));
    assert_eq!(saves.list()[0].place, "", "the label is of the damaged save");

    save(&saves, Slot::Auto, "third");
    assert_eq!(saves.load(Slot::Auto), loaded("third", false));
    assert_eq!(fs::read(dir.path().join("autosave.previous.save")).unwrap(), sealed("first"));

    fs::write(dir.path().join("autosave.save"), b"").unwrap();
    fs::write(dir.path().join("autosave.previous.save"), b"").unwrap();
    assert_eq!(saves.load(Slot::Auto), Err(Unfit::Damaged("cut short".into())));
}

#[test]
fn a_newer_save_is_left_as_it_is_and_autosaves_go_beside_it() {
    let dir = tempdir().unwrap();
    let names = ["autosave.save", "autosave.previous.save", "autosave-2.previous.save", "slot-1.save"];
    for name in names {
        fs::write(dir.path().join(name), sealed(&format!("newer {name}"))).unwrap();
    }
    let saves = open(dir.path());
    assert!(matches!(saves.load(Slot::Auto), Err(Unfit::Newer(_))));
    for text in ["one", "two", "three"] {
        save(&saves, Slot::Auto, text);
    }
    save(&saves, Slot::Manual(1), "over it");

    assert!(matches!(&saves.take_reports()[..], [Report::Failed { cause, .. }] if cause.contains("newer version")));
    assert_eq!(open(dir.path()).load(Slot::Auto), loaded("three", false));
    assert!(saves.list()[1].unfit.is_some());
    for name in names {
        assert_eq!(fs::read(dir.path().join(name)).unwrap(), sealed(&format!("newer {name}")));
    }
}

#[test]
fn a_newer_previous_save_is_not_pushed_out() {
    let dir = tempdir().unwrap();
    let (saves, previous) = (open(dir.path()), dir.path().join("autosave.previous.save"));
    save(&saves, Slot::Auto, "one");
    fs::write(&previous, sealed("newer")).unwrap();
    save(&saves, Slot::Auto, "two");
    assert_eq!((saves.load(Slot::Auto), fs::read(previous).unwrap()), (loaded("two", false), sealed("newer")));
}

/// Each is saved by a process of its own.
fn save_each(folder: &Path, saves: impl IntoIterator<Item = (Slot, impl AsRef<str>)>) {
    for (slot, text) in saves {
        save(&open(folder), slot, text.as_ref());
    }
}

/// The places of the saves that were kept, as they are listed.
fn earlier(folder: &Path) -> Vec<String> {
    let kept = open(folder).list().into_iter().filter(|save| matches!(save.slot, Slot::Earlier(_)));
    kept.map(|save| save.place).collect()
}

#[test]
fn the_last_save_of_each_earlier_release_is_kept_even_if_that_release_comes_back() {
    let dir = tempdir().unwrap();
    save_each(dir.path(), ["1:a", "1:b", "2:a", "2:b", "2:c", "1:c", "3:a", "3:b"].map(|text| (Slot::Auto, text)));
    assert_eq!(earlier(dir.path()), ["1:c", "2:c", "1:b"]);
    let saves = open(dir.path());
    save(&saves, Slot::Earlier(1), "3:over it");
    assert_eq!(saves.load(Slot::Earlier(1)), loaded("1:b", false));
}

#[test]
fn a_manual_save_is_kept_only_if_it_is_the_last_of_its_release() {
    let dir = tempdir().unwrap();
    let slots = [Slot::Manual(1), Slot::Auto, Slot::Manual(2)];
    save_each(dir.path(), slots.into_iter().zip(["1:first", "1:auto", "1:last"]));
    for (name, age) in [("slot-1.save", 30), ("autosave.save", 20), ("slot-2.save", 10)] {
        let file = fs::File::options().write(true).open(dir.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
    }
    save_each(dir.path(), [Slot::Auto, Slot::Manual(1), Slot::Manual(2)].map(|slot| (slot, "2:a")));
    assert_eq!(earlier(dir.path()), ["1:last", "1:auto"]);
}

#[test]
fn behind_a_damaged_save_the_previous_one_is_kept() {
    let dir = tempdir().unwrap();
    save_each(dir.path(), ["1:a", "1:b"].map(|text| (Slot::Auto, text)));
    fs::write(dir.path().join("autosave.save"), "torn").unwrap();
    save_each(dir.path(), ["2:a", "2:b"].map(|text| (Slot::Auto, text)));
    assert_eq!(open(dir.path()).load(Slot::Earlier(1)), loaded("1:a", false));
}

#[test]
fn eight_earlier_saves_are_kept_and_a_newer_one_is_never_dropped() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("earlier-1.save"), sealed("newer")).unwrap();
    save_each(dir.path(), (1..=12).map(|release| (Slot::Auto, format!("{release}:"))));
    assert_eq!(earlier(dir.path()), ["11:", "10:", "9:", "8:", "7:", "6:", "5:", "4:", ""]);
    assert_eq!(fs::read(dir.path().join("earlier-1.save")).unwrap(), sealed("newer"));
}

#[test]
fn a_save_that_cannot_be_kept_is_not_replaced() {
    let dir = tempdir().unwrap();
    save_each(dir.path(), [(Slot::Auto, "1:a")]);
    // No higher number is left for the copy.
    fs::write(dir.path().join(format!("earlier-{}.label", u32::MAX)), "").unwrap();
    save_each(dir.path(), [(Slot::Auto, "2:a")]);
    assert_eq!(open(dir.path()).load(Slot::Auto), loaded("1:a", false));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_saving_resumes_when_it_can() {
    let dir = tempdir().unwrap();
    let in_the_way = dir.path().join("data");
    fs::write(&in_the_way, "").unwrap();
    let (wake, woken) = mpsc::channel();
    let saves = Saves::open(in_the_way.join("game"), check, move || wake.send(()).unwrap());
    save(&saves, Slot::Auto, "one");
    save(&saves, Slot::Auto, "two");
    assert!(
        matches!(&saves.take_reports()[..], [Report::Failed { slot: Some(Slot::Auto), cause }] if cause.contains("game"))
    );
    assert_eq!(woken.try_iter().count(), 1);
    assert_eq!(saves.load(Slot::Auto), Ok(None));

    fs::remove_file(in_the_way).unwrap();
    save(&saves, Slot::Auto, "three");
    assert_eq!(saves.load(Slot::Auto), loaded("three", false));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_costs_no_save() {
    let dir = tempdir().unwrap();
    let saves = open(dir.path());
    save(&saves, Slot::Auto, "one");
    save(&saves, Slot::Auto, "two");
    std::os::unix::fs::symlink("/dev/full", dir.path().join(".unfinished")).unwrap();
    save(&saves, Slot::Auto, "three");
    assert!(matches!(&saves.take_reports()[..], [Report::Failed { cause, .. }] if cause.contains("No space left")));
    assert_eq!(saves.load(Slot::Auto), loaded("two", false));
    assert_eq!(fs::read(dir.path().join("autosave.previous.save")).unwrap(), sealed("one"));
}

const VICTIM_FOLDER: &str = "WAYFARE_TEST_VICTIM_FOLDER";

fn save_number(saves: &Saves) -> u64 {
    let loaded = saves.load(Slot::Auto).expect("the save loads").expect("there is a save");
    assert!(!loaded.fell_back, "a half-written save was put in place");
    String::from_utf8_lossy(&loaded.bytes[..10]).parse().unwrap()
}

/// The child process runs this same test, and saves until it is killed.
#[test]
fn a_process_killed_while_saving_200_times_always_leaves_its_last_finished_save() {
    let numbered = |number: u64| format!("{number:010}{}", " ".repeat(100_000));
    if let Some(folder) = std::env::var_os(VICTIM_FOLDER) {
        let saves = open(folder.as_ref());
        for number in (save_number(&saves) + 1..).take(10_000) {
            println!("\nsaving {number}");
            save(&saves, Slot::Auto, &numbered(number));
        }
        return;
    }
    let dir = tempdir().unwrap();
    let saves = open(dir.path());
    let began = std::time::Instant::now();
    for number in 0..5 {
        save(&saves, Slot::Auto, &numbered(number));
    }
    let one_save = (began.elapsed() / 5).min(Duration::from_millis(20));
    let test = std::thread::current().name().unwrap().to_owned();
    for round in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", &test, "--nocapture"]).env(VICTIM_FOLDER, dir.path()).stdout(Stdio::piped());
        let mut victim = command.spawn().unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut begun = lines.filter_map(|line| line.strip_prefix("saving ")?.parse::<u64>().ok());
        let first = begun.next().expect("the child began to save");
        std::thread::sleep(one_save * round / 100);
        victim.kill().unwrap();
        assert!(!victim.wait().unwrap().success());
        let last = begun.last().unwrap_or(first);
        assert!((last - 1..=last).contains(&save_number(&saves)), "round {round}");
    }
    assert!(fs::read_dir(dir.path()).unwrap().count() <= 5, "unfinished files pile up");
}

#[test]
fn any_id_is_one_folder_of_its_own() {
    let long = "x".repeat(999);
    let ids = [
        "moth", "Moth", "../moth", "/moth", "..", "", ".", "a/b", "a\\b", "a_b", "C:", "con", "com1", "-rf", "蛾",
        "蝶", &long,
    ];
    let names: std::collections::HashSet<_> = ids.iter().map(|id| safe_name(id)).collect();
    assert_eq!(names.len(), ids.len());
    for name in &names {
        assert!(name.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')), "{name}");
        assert!((1..100).contains(&name.len()) && !["con", "com1", "-rf"].contains(&name.as_str()));
    }
    assert_eq!(folder(Some("data".as_ref()), "moth"), Some(Path::new("data").join("moth")));
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Options {
    size: u32,
    language: Option<String>,
    volumes: Levels,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Levels {
    music: u32,
    voices: u32,
}

#[test]
fn settings_tolerate_missing_wrong_and_unknown_fields_and_keep_the_unknown_ones() {
    let dir = tempdir().unwrap();
    let (saves, file) = (open(dir.path()), dir.path().join("settings.json"));
    assert_eq!(saves.settings::<Options>(), Options::default());
    fs::write(&file, "{ not json").unwrap();
    assert_eq!(saves.settings::<Options>(), Options::default());

    let newer =
        r#"{ "version": 7, "size": "big", "language": "fr", "volumes": { "music": 3, "rain": 1 }, "hat": true }"#;
    fs::write(&file, format!("\u{feff}{newer}")).unwrap();
    let mut options: Options = saves.settings();
    assert_eq!(options, Options { size: 0, language: Some("fr".into()), volumes: Levels { music: 3, voices: 0 } });

    options.size = 2;
    saves.keep_settings(&options);
    assert_eq!(saves.settings::<Options>(), options);
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    assert!(stored["version"] == 7 && stored["hat"] == true && stored["volumes"]["rain"] == 1);
}

#[test]
fn a_newer_versions_settings_change_only_where_the_player_changes_them() {
    let dir = tempdir().unwrap();
    let (saves, file) = (open(dir.path()), dir.path().join("settings.json"));
    let stored = |voices: u32| json!({ "version": 2, "size": "huge", "volumes": { "music": 90, "voices": voices } });
    fs::write(&file, stored(1).to_string()).unwrap();
    let limit = |it: Options| Options { volumes: Levels { music: it.volumes.music.min(10), ..it.volumes }, ..it };
    let mut options = saves.settings_within(limit);
    for voices in [5, 1] {
        options.volumes.voices = voices;
        saves.keep_settings(&options);
        saves.flush();
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&fs::read(&file).unwrap()).unwrap(), stored(voices));
    }
}

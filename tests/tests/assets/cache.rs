//! The cache saves work, and never changes a byte.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use wayfare_pack::Packer;

use crate::files::*;
use crate::project::*;

fn two_rooms() -> Project {
    let project = Project::new(json!({ "props": props(&["hall"]), "onEnter": ["Hello.", { "sfx": "bell" }] }));
    project
        .room("yard", json!({ "props": props(&["yard"]) }))
        .game(json!({ "audio": { "sfx": { "bell": "bell.wav" } } }));
    project
        .put("art/hall.svg", square("#f00"))
        .put("art/yard.png", flat(BLUE))
        .put("audio/bell.wav", wav(8_000, 1, 16, 100));
    project
}

fn square(color: &str) -> String {
    svg(8, 8, &format!("<rect width='8' height='8' fill='{color}'/>"))
}

fn clean(project: &Project) -> Vec<u8> {
    bytes(&bundle(&mut Packer::new(project.path("")).cache(tempfile::tempdir().unwrap().path())))
}

/// Each file of the cache, and when it was written.
fn kept(project: &Project) -> BTreeSet<(PathBuf, std::time::SystemTime)> {
    let files = fs::read_dir(project.beside("cache")).unwrap().map(Result::unwrap);
    files.map(|file| (file.path(), file.metadata().unwrap().modified().unwrap())).collect()
}

/// A file that was changed a moment ago is always read again, which would hide what these tests look for.
fn let_files_age() {
    std::thread::sleep(Duration::from_millis(60));
}

#[test]
fn an_edit_that_keeps_size_and_date_is_seen_in_this_run_and_the_next() {
    let project = two_rooms();
    let mut packer = project.packer();
    for (name, edited) in [("art/hall.svg", square("#0f0").into_bytes()), ("audio/bell.wav", wav(16_000, 1, 16, 50))] {
        let_files_age();
        let (before, was) = (bytes(&bundle(&mut packer)), project.path(name).metadata().unwrap());
        assert_eq!(was.len(), edited.len() as u64);
        project.put(name, edited);
        fs::File::options()
            .write(true)
            .open(project.path(name))
            .unwrap()
            .set_modified(was.modified().unwrap())
            .unwrap();
        let_files_age();
        let (next_run, this_run) = (bytes(&project.pack()), bytes(&bundle(&mut packer)));
        assert!(next_run != before && next_run == this_run && this_run == clean(&project), "{name}");
    }
}

#[test]
fn only_the_edited_room_s_atlas_is_made_again() {
    let project = two_rooms();
    for _ in 0..2 {
        let_files_age();
        project.pack();
    }
    let before = kept(&project);
    project.room("yard", json!({ "props": props(&["yard"]), "onEnter": ["A new line."] })).pack();
    assert_eq!(kept(&project), before);
    project.put("art/yard.png", flat(GREEN)).pack();
    assert_eq!(kept(&project).difference(&before).count(), 2, "the yard's atlas, and the list of files");
}

#[test]
fn a_damaged_cache_changes_nothing() {
    let (project, rng) = (two_rooms(), &mut fastrand::Rng::with_seed(1));
    let (wanted, mut packer) = (clean(&project), project.packer());
    bundle(&mut packer);
    for round in 0..12 {
        for (path, _) in kept(&project).into_iter().filter(|(path, _)| path.metadata().unwrap().len() > 0) {
            match rng.u8(..4) {
                0 => fs::remove_file(path).unwrap(),
                1 => {}
                _ => fs::write(&path, mangled(rng, &fs::read(&path).unwrap())).unwrap(),
            }
        }
        let_files_age();
        let bundle = if round % 2 == 0 { bundle(&mut packer) } else { project.pack() };
        assert!(bytes(&bundle) == wanted, "round {round}");
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_nothing() {
    let project = two_rooms();
    fs::write(project.beside("cache"), "a file is in the way").unwrap();
    assert!(bytes(&project.pack()) == clean(&project));
}

#[test]
fn a_full_cache_drops_old_atlases_but_not_those_in_use_or_files_of_other_kinds() {
    let project = two_rooms();
    project.put("../cache/notes.txt", "mine");
    for color in [RED, GREEN, BLUE] {
        project.put("art/yard.png", flat(color));
        assert!(
            wayfare(&project)
                .env("WAYFARE_CACHE_MB", "0")
                .arg("check")
                .arg(project.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(kept(&project).len(), 4, "two atlases, the list of files, and the notes");
    }
}

#[test]
fn runs_may_share_a_cache_at_the_same_time() {
    let project = two_rooms();
    let wanted = clean(&project);
    std::thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(|| assert!(bytes(&project.pack()) == wanted)))));
}

#[test]
fn a_warm_pack_still_lists_the_files_that_it_depends_on() {
    let project = two_rooms();
    let_files_age();
    let (cold, warm) = (project.packer().pack().files, project.packer().pack().files);
    assert!(cold == warm && warm.iter().any(|file| file.ends_with("art/yard.png")), "{warm:#?}");
}

#[test]
fn a_sound_edited_before_the_bundle_is_written_fails_the_write_and_keeps_the_old_file() {
    let (project, mut long) = (two_rooms(), wav(192_000, 2, 24, 22_000));
    let (packed, file) = (project.put("audio/bell.wav", &long).packer().pack(), project.beside("game.wfb"));
    fs::write(&file, "the last release").unwrap();
    long[1000] = 1;
    project.put("audio/bell.wav", &long);
    assert!(packed.write(&file).unwrap_err().to_string().contains("has changed"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "the last release");
}

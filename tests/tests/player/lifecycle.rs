//! What a phone does to a game, fired as the events that its shell sends, and what updating the game does.

use std::fs;
use std::path::{Path, PathBuf};

use wayfare_player::storage::Slot;
use wayfare_player::{Command, Insets, Key, Screen, ShellEvent};

use crate::games::{INN, inn};
use crate::rig::{FINGER, Rig};

pub fn autosave(data: &Path) -> PathBuf {
    data.join("inn/autosave.save")
}

#[test]
fn a_hundred_suspends_each_draw_again_and_game_time_does_not_jump() {
    let start = || {
        let mut rig = Rig::start(&INN).sized([480, 320]).idle();
        rig.touch(FINGER, rig.at(20.0, 380.0));
        rig
    };
    let (mut slept, mut awake) = (start(), start());
    for round in 0..100 {
        slept.send(ShellEvent::Suspend);
        slept.advance(3_600_000);
        assert_eq!((slept.next_wake(), slept.draw().unwrap()), (None, false), "asleep, it does nothing");
        slept.send(ShellEvent::Resume);
        assert!(slept.draw().unwrap(), "round {round}");
        slept.advance(10);
        awake.advance(10);
        assert_eq!(slept.game().position(), awake.game().position());
    }
    assert!(slept.picture().unwrap() == awake.picture().unwrap());
}

#[test]
fn a_lost_surface_is_drawn_again_as_it_was() {
    let mut rig = Rig::start(&INN).sized([480, 320]).idle();
    let before = rig.picture().unwrap();
    rig.send(ShellEvent::SurfaceLost);
    assert!(rig.needs_frame());
    assert!(rig.picture().unwrap() == before);
}

#[test]
fn killed_after_a_suspend_it_resumes_on_the_same_line() {
    let mut rig = Rig::start(&INN).idle();
    rig.begin("use", "bell");
    while !rig.shows("Nobody, it seems.") {
        rig.advance(200);
    }
    rig.send(ShellEvent::Suspend);
    // The first is never dropped before this, so nothing more of it reaches the disk.
    let next = rig.successor();
    assert!(next.shows("Nobody, it seems.") && next.game().in_cutscene());
}

#[test]
fn losing_the_focus_saves_in_mid_walk() {
    let mut rig = Rig::start(&INN).idle();
    rig.touch(FINGER, rig.at(20.0, 380.0));
    rig.advance(500);
    rig.send(ShellEvent::Focus(false));
    rig.flush();
    assert_eq!(rig.successor().game().position(), rig.game().position());
}

#[test]
fn insets_move_the_controls_and_the_scene() {
    let mut rig = Rig::start(&INN).idle();
    rig.send(ShellEvent::Resized { size: [1600, 720], density: 2.0 });
    let look = rig.control(&Command::Verb("look".into())).unwrap().area;
    rig.send(ShellEvent::Insets(Insets { left: look.right(), top: 30.0, right: 90.0, bottom: 40.0 }));
    for area in rig.controls().iter().map(|control| control.area).chain([rig.stage().area]) {
        assert!(
            area.x >= look.right() && area.y >= 29.5 && area.right() <= 1510.0 && area.bottom() <= 680.5,
            "{area:?}"
        );
    }
}

#[test]
fn back_opens_the_menu_and_leaves_only_from_the_title() {
    let mut rig = Rig::start(&inn().and("titleScreen: {}").pack());
    rig.press(Command::NewGame);
    rig.send(ShellEvent::Back);
    assert_eq!(rig.screen(), Some(Screen::Pause));
    rig.press(Command::ToTitle);
    assert!(!rig.closed());
    rig.send(ShellEvent::Back);
    assert!(rig.closed());
}

#[test]
fn what_an_update_dropped_comes_back_from_the_save_of_the_release_before() {
    let mut rig = Rig::start(&INN).sized([480, 320]).idle();
    rig.draw().unwrap();
    rig.act("take", "penny");
    rig.flush();

    let mut careless = inn();
    for file in ["game.json5", "rooms/hall.json5"] {
        let text = fs::read_to_string(careless.path().join(file)).unwrap();
        careless = careless.with(file, text.replace("coin", "cent"));
    }
    let mut updated = Rig::in_folder(&careless.pack(), rig.data.clone(), |_| {});
    assert!(updated.shows("no longer has"));
    for target in ["tank", "bell", "tank"] {
        updated.act("use", target);
        updated.flush();
    }

    let mended = inn().and("version: '1.2'").pack();
    let mut mended = Rig::in_folder(&mended, rig.data.clone(), |_| {}).sized([800, 600]).idle();
    assert!(!mended.holds("coin"));
    mended.key(Key::Function(9));
    let label = &mended.control(&Command::Load(Slot::Earlier(1).number())).unwrap().label;
    assert!(label.starts_with("Before an update. Hall. 20"), "{label}");
    mended.press(Command::Load(Slot::Earlier(1).number()));
    assert!(mended.holds("coin") && mended.screen().is_none());
}

#[test]
fn a_newer_save_is_called_newer_and_is_left_as_it_is() {
    let newer = b"wayfare-save 3 of another design";
    let data = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let files = [autosave(data.path()), data.path().join("inn/slot-1.save")];
    fs::create_dir_all(data.path().join("inn")).unwrap();
    for file in &files {
        fs::write(file, newer).unwrap();
    }
    let mut rig = Rig::in_folder(&INN, data, |_| {}).sized([800, 600]);
    assert!(rig.shows("made by a newer version") && !rig.shows("damaged"), "{:?}", rig.words());
    rig = rig.idle();
    for (verb, target) in [("take", "penny"), ("use", "tank"), ("use", "bell")] {
        rig.act(verb, target);
        rig.flush();
    }
    rig.key(Key::Function(5));
    let slot = rig.control(&Command::Open(Screen::ConfirmOverwrite(1))).unwrap();
    assert!(!slot.enabled && slot.label.contains("Needs a newer version"), "{}", slot.label);
    assert!(rig.successor().holds("coin"));
    for file in &files {
        assert_eq!(fs::read(file).unwrap(), newer);
    }
}

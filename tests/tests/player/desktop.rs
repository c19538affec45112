//! The shipped player on desktops that are not ideal: bad drivers, other alphabets, no terminal.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;
use wayfare_player::{Key, ShellEvent};
use wayfare_tests::display::{Display, Running, eventually};
use wayfare_tests::{in_checkout, program};

use crate::games::{INN, inn};
use crate::rig::Rig;

/// A display, and a folder with the packed inn and its saves.
struct Desk(Display, TempDir);

impl Desk {
    fn new() -> Self {
        let (files, folder) = (inn(), TempDir::new().unwrap());
        let mut build = Command::new(program("wayfare"));
        build.arg("build").arg(files.path()).arg("-o").arg(folder.path().join("inn.wfb"));
        assert!(build.output().unwrap().status.success());
        Self(Display::start().expect("this test needs Xvfb"), folder)
    }

    fn folder(&self) -> &Path {
        self.1.path()
    }

    fn player(&self) -> Command {
        let mut command = self.0.command(program("wayfare-player"));
        command.current_dir(self.folder()).args(["inn.wfb", "--data-dir", "."]).env_remove("WGPU_BACKEND");
        command.stderr(Stdio::piped());
        command
    }

    fn run(&self, words: &str) -> Option<String> {
        let (program, arguments) = words.split_once(' ').unwrap();
        let output = self.0.command(program).args(arguments.split(' ')).output().expect(program);
        Some(String::from_utf8(output.stdout).unwrap().trim().to_owned()).filter(|_| output.status.success())
    }

    /// Waits for the game's window, and gives it the keyboard.
    fn focus(&self, player: &mut Running) {
        let window = eventually("a window of the game's class opened", || {
            assert_eq!(player.0.try_wait().unwrap(), None, "the player ended");
            self.run("xdotool search --onlyvisible --class ^wayfare.games.inn$")
        });
        self.run(&format!("xdotool windowfocus --sync {window}")).unwrap();
    }

    /// The player, with only a Vulkan driver that has this fault.
    fn player_with_bad_vulkan(&self, fault: &str) -> Command {
        let [library, manifest] = ["libbad_driver.so", "bad.json"].map(|name| self.folder().join(name));
        if !library.exists() {
            let mut rustc = Command::new("rustc");
            rustc.args(["--edition=2024", "--crate-type=cdylib", "-o"]).arg(&library);
            assert!(rustc.arg(in_checkout("tests/tests/player/bad_driver.rs")).status().unwrap().success());
            let driver = json!({ "library_path": library, "api_version": "1.3.0" });
            fs::write(&manifest, json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string()).unwrap();
        }
        let mut command = self.player();
        command.env("VK_ICD_FILENAMES", manifest).env("REAL_DRIVER", "libvulkan_lvp.so").env("FAULT", fault);
        command
    }

    fn wait_until_gl_has_drawn(&self, player: &mut Running) {
        self.focus(player);
        let has_failed = |driver: &str| self.folder().join(format!("inn/{driver}.failed")).exists();
        eventually("OpenGL drew in Vulkan's place", || {
            assert_eq!(player.0.try_wait().unwrap(), None, "the player ended");
            let picture =
                self.0.command("xwd").args(["-root", "-silent"]).output().expect("this test needs xwd").stdout;
            let is_drawn = picture.iter().filter(|&&byte| byte != 0).count() > 100_000;
            (is_drawn && has_failed("vulkan") && !has_failed("gl")).then_some(())
        });
    }
}

#[test]
fn after_vulkan_has_crashed_the_game_starts_on_gl() {
    let desk = Desk::new();
    assert_eq!(desk.player_with_bad_vulkan("crash").output().unwrap().status.code(), None);
    desk.wait_until_gl_has_drawn(&mut Running(desk.player_with_bad_vulkan("crash").spawn().unwrap()));
}

#[test]
fn when_vulkan_loses_its_device_the_game_goes_on_with_gl() {
    let desk = Desk::new();
    desk.wait_until_gl_has_drawn(&mut Running(desk.player_with_bad_vulkan("lose").spawn().unwrap()));
}

#[test]
fn letter_shortcuts_work_on_a_cyrillic_layout() {
    let desk = Desk::new();
    let settings = desk.folder().join("inn/settings.json");
    fs::create_dir_all(settings.parent().unwrap()).unwrap();
    fs::write(&settings, json!({ "version": 1, "keys": { "fullscreen": "f" } }).to_string()).unwrap();
    // The server gives a keyboard its layout when it is first used.
    desk.run("xdotool key Shift_L").unwrap();
    desk.run("setxkbmap ru").unwrap();
    let mut player = Running(desk.player().spawn().unwrap());
    desk.focus(&mut player);
    // The place of F.
    desk.run("xdotool key Cyrillic_a").unwrap();
    eventually("the key switched to fullscreen", || {
        let settings: serde_json::Value = serde_json::from_slice(&fs::read(&settings).ok()?).ok()?;
        (settings["fullscreen"] == true).then_some(())
    });
}

#[test]
fn with_no_terminal_an_error_goes_into_a_box_and_a_log() {
    let desk = Desk::new();
    let zenity = desk.folder().join("zenity");
    fs::write(&zenity, "#!/bin/sh\necho \"$@\" > shown.txt\n").unwrap();
    fs::set_permissions(zenity, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    fs::remove_file(desk.folder().join("inn.wfb")).unwrap();
    let read = |name: &str| fs::read_to_string(desk.folder().join(name)).ok().filter(|text| text.contains("inn.wfb"));

    assert_eq!(desk.player().env("PATH", desk.folder()).output().unwrap().status.code(), Some(1));
    assert_eq!(read("error.log"), None, "whoever reads standard error needs no log");
    assert_eq!(desk.player().env("PATH", desk.folder()).stderr(Stdio::null()).status().unwrap().code(), Some(1));
    assert!(read("error.log").is_some());
    assert!(eventually("the box was shown", || read("shown.txt")).contains("error.log"));
}

#[test]
fn the_screen_is_kept_on_only_while_the_story_plays_by_itself() {
    let mut rig = Rig::start(&INN).idle();
    assert!(!rig.keeps_awake());
    rig.begin("use", "bell");
    while !rig.shows("Nobody, it seems.") {
        rig.advance(200);
    }
    assert!(rig.keeps_awake());
    rig.key(Key::Escape);
    assert!(!rig.keeps_awake(), "behind a menu");
    rig.key(Key::Escape);
    assert!(rig.keeps_awake());
    assert!(!rig.idle().keeps_awake());
}

#[test]
fn no_line_is_missed_under_the_notification_shade() {
    let mut rig = Rig::start(&INN).idle();
    rig.begin("use", "bell");
    while !rig.shows("Nobody, it seems.") {
        rig.advance(200);
    }
    rig.send(ShellEvent::Covered(true));
    rig.advance(60_000);
    assert!(rig.shows("Nobody, it seems.") && rig.next_wake().is_none());
    rig.send(ShellEvent::Covered(false));
    rig.advance(60_000);
    assert!(!rig.shows("Nobody, it seems."));
}

//! The real window, on a virtual display, worked by real clicks and keys.

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use wayfare_engine::{FlagValue, Game};
use wayfare_tests::display::{Display, Running, eventually};
use wayfare_tests::program;

use crate::games::{INN, inn, png};
use crate::rig::Rig;

fn clicks_lead_through_an_exit(driver: &str) {
    let display = Display::start().expect("this test needs Xvfb");
    let skin = "icon: 'dot', skin: { cursors: { pointer: 'dot', exit: { image: 'dot', hot: [4, 4] } } }";
    let files = inn().and(skin).with("art/dot.png", png(8, 8, |_, _| [255, 0, 0]));
    let data = tempfile::TempDir::new().unwrap();
    let mut command = display.command(program("wayfare"));
    command
        .arg("play")
        .arg(files.path())
        .arg("--data-dir")
        .arg(data.path())
        .env("WGPU_BACKEND", driver)
        .env("LANG", "C");
    let mut player = Running(command.spawn().unwrap());
    let xdotool = |words: &str| {
        let output = display.command("xdotool").args(words.split(' ')).output().expect("this test needs xdotool");
        Some(String::from_utf8(output.stdout).unwrap()).filter(|_| output.status.success())
    };
    let window = eventually("a window opened", || {
        assert_eq!(player.0.try_wait().unwrap(), None, "the player ended");
        xdotool("search --onlyvisible --name ^The.Inn$")
    });
    let window = window.trim();
    xdotool(&format!("windowsize --sync {window} 800 600 windowfocus {window}")).unwrap();
    // Asleep for a second on end: it has no timer, and so draws no frames.
    let wakings = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", player.0.id())).unwrap();
        let lines = status.lines().filter(|line| line.contains("ctxt_switches") || line.starts_with("State"));
        lines.collect::<String>()
    };
    let sleeps = || {
        eventually("the still scene slept", || {
            let before = wakings();
            std::thread::sleep(Duration::from_secs(1));
            (before.contains("sleeping") && wakings() == before).then_some(())
        })
    };
    sleeps();

    let layout = Rig::start(&INN).sized([800, 600]);
    let click = |[x, y]: [f32; 2]| xdotool(&format!("mousemove --window {window} {x:.0} {y:.0} click 1")).unwrap();
    click(layout.control(&wayfare_player::Command::Verb("use".into())).unwrap().area.centre());
    click(layout.anchor("door"));
    let saved = || {
        let mut game = Game::new(INN.clone(), 0);
        game.load(&std::fs::read(crate::lifecycle::autosave(data.path())).ok()?).ok().map(|_| game)
    };
    eventually("the autosave was in the yard", || saved().filter(|game| game.room() == "yard"));

    // The last of the pause menu's buttons is Quit.
    xdotool("key Escape key Tab key shift+Tab key shift+Tab key Return").unwrap();
    assert!(eventually("the player quit", || player.0.try_wait().unwrap()).success());
}

#[test]
fn real_clicks_lead_through_an_exit_on_vulkan() {
    clicks_lead_through_an_exit("vulkan");
}

#[test]
fn real_clicks_lead_through_an_exit_on_gl() {
    clicks_lead_through_an_exit("gl");
}

#[test]
fn real_keys_answer_a_question() {
    let (files, data) = (crate::typing::gate(), tempfile::TempDir::new().unwrap());
    let display = Display::start().expect("this test needs Xvfb");
    let mut command = display.command(program("wayfare"));
    command.arg("play").arg(files.path()).arg("--data-dir").arg(data.path()).env("LANG", "C.UTF-8");
    let mut player = Running(command.spawn().unwrap());
    let xdotool = |words: &str| {
        let output = display.command("xdotool").args(words.split(' ')).output().expect("this test needs xdotool");
        Some(String::from_utf8(output.stdout).unwrap()).filter(|_| output.status.success())
    };
    let window = eventually("a window opened", || {
        assert_eq!(player.0.try_wait().unwrap(), None, "the player ended");
        xdotool("search --onlyvisible --name ^The.Gate$")
    });
    xdotool(&format!("windowfocus --sync {}", window.trim())).unwrap();
    xdotool("key --delay 100 J o x BackSpace space exclam Return 4 2 Return").unwrap();
    let bundle = files.pack();
    let game = eventually("the autosave had both answers", || {
        let mut game = Game::new(bundle.clone(), 0);
        game.load(&std::fs::read(data.path().join("gate/autosave.save")).ok()?).ok()?;
        game.at_rest().then_some(game)
    });
    assert_eq!(game.flag("word"), Some(FlagValue::Text("Jo !".into())));
    assert_eq!(game.flag("age"), Some(FlagValue::Int(42)));
}

#[test]
fn the_window_reopens_where_it_was_but_never_off_the_screen() {
    let (files, display) = (inn(), Display::start().expect("this test needs Xvfb"));
    let data = tempfile::TempDir::new().unwrap();
    let xdotool = |words: &str| {
        let output = display.command("xdotool").args(words.split(' ')).output().expect("this test needs xdotool");
        Some(String::from_utf8(output.stdout).unwrap()).filter(|_| output.status.success())
    };
    // Opens the game, moves its window, and gives the geometry that it opened with.
    let play = |[x, y]: [i32; 2]| {
        let mut command = display.command(program("wayfare"));
        let _player =
            Running(command.arg("play").arg(files.path()).arg("--data-dir").arg(data.path()).spawn().unwrap());
        let window = eventually("a window opened", || xdotool("search --onlyvisible --name ^The.Inn$"));
        let geometry = xdotool(&format!("getwindowgeometry --shell {}", window.trim())).unwrap();
        xdotool(&format!("windowsize --sync {0} 700 500 windowmove --sync {0} {x} {y}", window.trim())).unwrap();
        eventually("the place was kept", || {
            let settings: Value =
                serde_json::from_slice(&std::fs::read(data.path().join("inn/settings.json")).ok()?).ok()?;
            (settings["window"] == json!({ "size": [700, 500], "position": [x, y], "maximized": false })).then_some(())
        });
        geometry.lines().skip(1).take(4).collect::<Vec<_>>().join(" ")
    };
    play([120, 90]);
    assert_eq!(play([4000, 90]), "X=120 Y=90 WIDTH=700 HEIGHT=500");
    assert_eq!(play([10, 10]), "X=450 Y=234 WIDTH=700 HEIGHT=500");
}

#[test]
fn with_no_display_or_no_driver_it_says_so_and_points_to_headless_tests() {
    let (files, display) = (inn(), Display::start().expect("this test needs Xvfb"));
    let (mut blind, mut driverless) = (Command::new(program("wayfare")), display.command(program("wayfare")));
    blind.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    driverless.env("WGPU_BACKEND", "metal");
    for (mut command, cause) in [(blind, "no display"), (driverless, "no graphics driver")] {
        let output =
            command.arg("play").arg(files.path()).arg("--data-dir").arg(files.path().join(".data")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(cause) && said.contains("wayfare test"), "{said}");
    }
}

#[test]
fn the_shipped_player_names_a_bad_bundle_or_argument() {
    let files = inn().with("torn.wfb", b"WAYFARE\x1a");
    let cases =
        [("torn.wfb", 1, "damaged"), ("game.json5", 1, "not a Wayfare bundle"), ("rooms", 1, "not a Wayfare bundle")];
    for (argument, status, cause) in cases.into_iter().chain([("absent.wfb", 1, "absent.wfb"), ("--fly", 2, "Usage")]) {
        let output = Command::new(program("wayfare-player")).arg(argument).current_dir(files.path()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && said.contains(cause), "{argument}: {said}");
    }
}

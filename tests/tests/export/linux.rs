//! The exported game on Linux as people have it: under Wayland, with a sound server, a menu and a screen saver.
//! `scripts/check-linux` runs these.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use wayfare_tests::display::{Display, Running, eventually};

use super::sound_server::SoundServer;
use super::visit::{Place, SAMPLE, SAMPLE_WINDOW, Visit, screenshot, xdotool};
use super::*;

const APP_ID: &str = "org.wayfare.sample";

/// An exported game, and a display to play it on.
struct Desktop {
    author: Author,
    display: Display,
    slug: &'static str,
    /// For the session's sockets, whose addresses cannot hold a space.
    sockets: TempDir,
}

impl Desktop {
    fn with(author: Author, slug: &'static str) -> Self {
        author.install("wayfare-player");
        succeeds(&mut author.export("--to desktop"));
        Self {
            author,
            display: Display::start().expect("this test needs Xvfb"),
            slug,
            sockets: TempDir::new().unwrap(),
        }
    }

    fn with_the_sample() -> Self {
        Self::with(Author::of_the_sample(), SAMPLE)
    }

    fn exported(&self, name: &str) -> PathBuf {
        self.author.path(&format!("out/{}-linux/{name}", self.slug))
    }

    /// A program in this desktop's session, which has no services but those that the test starts.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.display.command(program);
        command.env("HOME", self.author.path("home")).env("XDG_DATA_HOME", self.author.path("data"));
        command.env("XDG_RUNTIME_DIR", self.sockets.path()).env("DBUS_SESSION_BUS_ADDRESS", self.bus());
        command.env("LANG", "C.UTF-8").env_remove("WGPU_BACKEND");
        command
    }

    fn bus(&self) -> String {
        format!("unix:path={}/bus", self.sockets.path().display())
    }

    fn game(&self) -> Command {
        self.command(self.exported(self.slug))
    }

    /// Starts a compositor that fills a window of the display, through which it gets real input.
    fn weston(&self) -> (Running, Place) {
        let mut weston = self.command("weston");
        weston.args(["--backend=x11-backend.so", "--use-pixman", "--width=1440", "--height=900", "--no-config"]);
        weston.args(["--socket=wayland", "--idle-time=0"]).stderr(Stdio::null());
        let weston = Running(weston.spawn().expect("this test needs weston"));
        eventually("the compositor listened", || self.sockets.path().join("wayland").exists().then_some(()));
        (weston, Place { corner: [0, 0], size: [1440, 900] })
    }

    fn game_on_wayland(&self) -> Command {
        let mut game = self.game();
        game.env("WAYLAND_DISPLAY", "wayland").env_remove("DISPLAY");
        game
    }
}

#[test]
#[ignore = "needs weston"]
fn under_wayland_clicks_lead_through_an_exit_and_the_game_resumes() {
    let desktop = Desktop::with_the_sample();
    let (_weston, screen) = desktop.weston();
    // Wayland does not tell where a window is, unless it fills the screen.
    desktop.author.write(&format!("data/wayfare/{SAMPLE}/settings.json"), r#"{ "version": 1, "fullscreen": true }"#);
    let mut game = Running(desktop.game_on_wayland().spawn().unwrap());
    let mut visit = Visit::begin("wayland", &desktop.display, screen, &desktop.exported("game.wfb"));
    visit.play_and_quit(&mut game, &desktop.author.path("data/wayfare").join(SAMPLE));
    let _game = Running(desktop.game_on_wayland().spawn().unwrap());
    visit.resume(screen);
}

#[test]
#[ignore = "needs weston"]
fn under_wayland_the_window_has_its_app_id_and_a_title_bar() {
    let desktop = Desktop::with_the_sample();
    let _weston = desktop.weston();
    let log = fs::File::create(desktop.author.path("protocol")).unwrap();
    let _game = Running(desktop.game_on_wayland().env("WAYLAND_DEBUG", "client").stderr(log).spawn().unwrap());
    let protocol = || String::from_utf8_lossy(&desktop.author.read("protocol")).into_owned();
    eventually("the window was shown", || {
        protocol().lines().find(|line| line.contains("wl_keyboard") && line.contains(".enter(")).map(drop)
    });
    assert!(protocol().contains(&format!(".set_app_id(\"{APP_ID}\")")));
    // Weston draws no frames, as GNOME does not, so the player's own lies above the window.
    let height = |line: &str| line.split_once(".set_position(")?.1.split_once(", -")?.1.strip_suffix(')')?.parse().ok();
    assert!(protocol().lines().filter_map(height).any(|pixels: u32| pixels >= 35));
    std::thread::sleep(Duration::from_secs(3));
    screenshot(&desktop.display, "wayland-window");
}

#[test]
#[ignore = "needs weston"]
fn under_wayland_the_game_starts_without_vulkan() {
    let desktop = Desktop::with_the_sample();
    let (_weston, screen) = desktop.weston();
    // The display that Weston runs on stands for XWayland. A Mesa whose OpenGL suits wgpu on Wayland stays there.
    desktop.author.write(&format!("data/wayfare/{SAMPLE}/settings.json"), r#"{ "version": 1, "fullscreen": true }"#);
    let mut game = desktop.game();
    let mut game = Running(game.env("WAYLAND_DISPLAY", "wayland").env("VK_ICD_FILENAMES", "none").spawn().unwrap());
    std::thread::sleep(Duration::from_secs(10));
    assert_eq!(game.0.try_wait().unwrap(), None, "the game ended");
    let on_x11 = xdotool(&desktop.display, &format!("search --onlyvisible --name {SAMPLE_WINDOW}")).is_some();
    let place = if on_x11 { Place::of_window(&desktop.display, SAMPLE_WINDOW) } else { screen };
    Visit::begin("wayland-gl", &desktop.display, place, &desktop.exported("game.wfb"));
}

/// One second of a tone that loops without a seam.
fn hum() -> Vec<u8> {
    let header = [b"RIFF", &96_036u32.to_le_bytes(), b"WAVE", b"fmt "].map(|field| *field);
    let format = [16, 0x1_0001, 48_000, 96_000, 0x10_0002, u32::from_le_bytes(*b"data"), 96_000].map(u32::to_le_bytes);
    let sample = |at: u16| (8000.0 * (f32::from(at % 120) / 120.0 * std::f32::consts::TAU).sin()) as i16;
    header.into_iter().chain(format).flatten().chain((0..48_000).flat_map(|at| sample(at).to_le_bytes())).collect()
}

#[test]
#[ignore = "needs pulseaudio"]
fn music_reaches_a_sound_server_without_gaps_and_returns_after_its_crash() {
    let author = Author::with(json!({ "audio": { "music": { "hum": "hum.wav" } } }));
    author.write("game/rooms/hall.json5", "{ name: 'Hall', music: 'hum' }");
    author.write("game/audio/hum.wav", hum());
    let (desktop, mut server) = (Desktop::with(author, "moth"), SoundServer::start());
    assert!(!server.record(1).contains(&true));
    let _game = Running(server.hear(&mut desktop.game()).spawn().unwrap());
    server.wait_for_sound();
    // A busy machine may starve the server itself, so one unbroken take is enough.
    eventually("five seconds had no gap", || (!server.record(5).contains(&false)).then_some(()));
    server.restart();
    server.wait_for_sound();
}

#[test]
#[ignore = "needs gio and desktop-file-validate"]
fn the_menu_entry_is_valid_and_starts_the_game_from_an_awkward_folder() {
    let desktop = Desktop::with_the_sample();
    let folder = desktop.author.path("Élodie's \"$5\" `games` \\ 100%");
    fs::rename(desktop.exported(""), &folder).unwrap();
    succeeds(&mut desktop.command(folder.join("add-to-menu.sh")));
    let entries = [folder, desktop.author.path("data/applications")].map(|it| it.join(format!("{APP_ID}.desktop")));
    assert_eq!(succeeds(desktop.command("desktop-file-validate").args(&entries)), "");
    assert!(desktop.command("gio").arg("launch").arg(&entries[1]).status().unwrap().success());
    // The game ends with the display.
    eventually("a window of that class opened", || {
        xdotool(&desktop.display, &format!("search --onlyvisible --class {APP_ID}"))
    });
}

struct ScreenSaver(mpsc::Sender<String>);

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl ScreenSaver {
    fn inhibit(&self, program: &str, _reason: &str) -> u32 {
        self.0.send(format!("held by {program}")).unwrap();
        7
    }

    fn un_inhibit(&self, cookie: u32) {
        self.0.send(format!("let go of {cookie}")).unwrap();
    }
}

#[test]
#[ignore = "needs dbus-daemon"]
fn the_screen_saver_is_held_off_in_a_scene_until_the_window_is_left() {
    let desktop = Desktop::with_the_sample();
    let mut daemon = desktop.command("dbus-daemon");
    daemon.args(["--session", "--print-address", "--address", &desktop.bus()]).stdout(Stdio::piped());
    let mut daemon = Running(daemon.spawn().expect("this test needs dbus-daemon"));
    BufReader::new(daemon.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let (sender, calls) = mpsc::channel();
    let service = zbus::connection::Builder::address(&*desktop.bus()).unwrap().name("org.freedesktop.ScreenSaver");
    let service = service.unwrap().serve_at("/org/freedesktop/ScreenSaver", ScreenSaver(sender)).unwrap();
    let _service = pollster::block_on(service.build()).unwrap();

    let _game = Running(desktop.game().spawn().unwrap());
    let place = Place::of_window(&desktop.display, SAMPLE_WINDOW);
    Visit::begin("screen-saver", &desktop.display, place, &desktop.exported("game.wfb"));
    assert!(calls.try_recv().is_err(), "the title screen may be left to sleep");
    let next_call = || calls.recv_timeout(Duration::from_secs(60)).unwrap();
    xdotool(&desktop.display, "key Return").unwrap();
    assert_eq!(next_call(), format!("held by {APP_ID}"));
    xdotool(&desktop.display, "search --maxdepth 0 --name .* windowfocus").unwrap();
    assert_eq!(next_call(), "let go of 7");
}

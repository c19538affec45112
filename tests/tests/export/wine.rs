//! The Windows runtime and the Windows `wayfare`, under Wine. `scripts/check-windows` runs these.

use std::ffi::OsStr;
use std::path::Path;

use wayfare_tests::display::{Display, Running, eventually};

use super::sound_server::SoundServer;
use super::visit::{Place, SAMPLE, SAMPLE_WINDOW, Visit, screenshot, xdotool};
use super::*;

/// A Windows with a display and a sound device. Its files are kept between runs, because making them is slow.
struct Wine {
    prefix: PathBuf,
    display: Display,
    sound: SoundServer,
    /// Empty at first. Its path has spaces and accents.
    folder: PathBuf,
}

impl Wine {
    fn start() -> Self {
        let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
        let folder = prefix.join("drive_c/Jeux d'Élodie/à côté");
        let display = Display::start().expect("this test needs Xvfb");
        let wine = Self { prefix, display, sound: SoundServer::start(), folder };
        fs::create_dir_all(&wine.prefix).unwrap();
        assert!(wine.tool("wineboot").status().expect("this test needs wine").success());
        wine.supply_random_numbers();
        for stale in [&wine.folder, &wine.saves()] {
            fs::remove_dir_all(stale).ok();
        }
        fs::create_dir_all(&wine.folder).unwrap();
        wine
    }

    /// Rust's library needs this of Windows 10, and Wine 8 lacks it. An older function does the same.
    fn supply_random_numbers(&self) {
        let library = self.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let exports = self.prefix.join("bcryptprimitives.def");
            fs::write(&exports, "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n").unwrap();
            succeeds(Command::new("x86_64-w64-mingw32-gcc").args(["-shared", "-o"]).args([library, exports]));
        }
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = self.display.command(name);
        command
            .env("WINEPREFIX", &self.prefix)
            .env("HOME", &self.prefix)
            .env("USER", "player")
            .env("LC_ALL", "C.UTF-8");
        // Without these, Wine offers to download .NET and a browser, and writes menu entries.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=").env("WINEDEBUG", "-all");
        command.env_remove("WAYFARE_CACHE").env_remove("WGPU_BACKEND");
        self.sound.hear(&mut command);
        command
    }

    /// Runs a Windows program in [`Self::folder`].
    fn run(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.tool("wine");
        command.current_dir(&self.folder).arg(program);
        command
    }

    fn saves(&self) -> PathBuf {
        self.prefix.join("drive_c/users/player/AppData/Roaming/wayfare")
    }

    /// Exports the sample and unpacks it here. Gives the program.
    fn download_the_sample(&self) -> PathBuf {
        let author = Author::of_the_sample();
        let mut export = author.export(&real("--to windows"));
        if let Some(ready) = std::env::var_os("WINDOWS_PLAYER") {
            export.arg("--player").arg(ready);
        }
        succeeds(&mut export);
        succeeds(author.command("unzip").arg(author.exported("-windows.zip")).arg("-d").arg(&self.folder));
        self.folder.join(format!("{SAMPLE}-windows/{SAMPLE}.exe"))
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // Each ends or waits for only the programs of this prefix.
        for option in ["--kill", "--wait"] {
            self.tool("wineserver").arg(option).status().ok();
        }
    }
}

#[test]
#[ignore = "builds a runtime, and needs wine"]
fn the_sample_sounds_and_clicks_lead_through_an_exit_and_it_resumes() {
    let wine = Wine::start();
    let program = wine.download_the_sample();
    let imports = succeeds(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(&program));
    assert!(imports.contains("(Windows GUI)") && !imports.contains("DLL Name: lib"), "it needs a console or MinGW");

    let mut game = Running(wine.run(&program).env("WGPU_BACKEND", "vulkan").spawn().unwrap());
    let place = Place::of_window(&wine.display, SAMPLE_WINDOW);
    let mut visit = Visit::begin("wine", &wine.display, place, &program.with_file_name("game.wfb"));
    wine.sound.wait_for_sound();
    visit.play_and_quit(&mut game, &wine.saves().join(SAMPLE));
    let _game = Running(wine.run(&program).env("WGPU_BACKEND", "gl").spawn().unwrap());
    visit.resume(Place::of_window(&wine.display, SAMPLE_WINDOW));
}

#[test]
#[ignore = "builds a runtime, and needs wine"]
fn the_program_without_its_bundle_says_so_in_a_box() {
    let wine = Wine::start();
    let program = wine.download_the_sample();
    fs::remove_file(program.with_file_name("game.wfb")).unwrap();
    // As Explorer starts it: with no standard error.
    let mut game = Running(wine.run("start").args(["/wait", "/unix"]).arg(&program).spawn().unwrap());
    Place::of_window(&wine.display, &format!("^{SAMPLE}$"));
    let log = fs::read_to_string(wine.saves().join("error.log")).unwrap();
    assert!(log.contains("à côté") && log.contains("Unpack the whole archive"), "{log}");
    xdotool(&wine.display, "sleep 2");
    screenshot(&wine.display, "wine-error");
    xdotool(&wine.display, "key Return");
    eventually("closing the box ended the program", || game.0.try_wait().unwrap());
}

#[test]
#[ignore = "needs wine, and a wayfare.exe"]
fn the_windows_wayfare_makes_a_new_game_and_packs_the_same_bytes() {
    let wine = Wine::start();
    let program = std::env::var_os("WINDOWS_WAYFARE").expect("scripts/check-windows builds it");
    let wayfare = |arguments: &[&str]| succeeds(wine.run(&program).args(arguments));
    let game = r"C:\Jeux d'Élodie\à côté\Fête foraine";
    for command in ["new", "check", "test", "prove"] {
        wayfare(&[command, game]);
    }
    wayfare(&["build", game, "-o", r"déjà fait\jeu.wfb"]);
    let author = Author { game: wine.folder.join("Fête foraine"), ..Author::new() };
    let bundle = wine.folder.join("déjà fait/jeu.wfb");
    assert!(fs::read(&bundle).unwrap() == author.bundle(), "Windows and Linux pack different bytes");

    // Any Windows program will do for a runtime that is only packaged.
    wayfare(&["export", game, "--to", "windows", "--player", r"C:\windows\notepad.exe", "-o", "prêt"]);
    assert_eq!(fs::read_dir(wine.folder.join("prêt")).unwrap().count(), 2);

    let _game = Running(wine.run(&program).args(["play", game]).spawn().unwrap());
    Visit::begin("wine-play", &wine.display, Place::of_window(&wine.display, "foraine"), &bundle);
}

//! `wayfare export`. Most tests package a few bytes that stand in for a runtime; the ignored ones build or run real
//! ones, through `scripts/check-export`, `check-linux` and `check-windows`.
#![cfg(target_os = "linux")]

mod android;
mod desktop;
mod ios;
mod linux;
mod sound_server;
mod visit;
mod web;
mod wine;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;

/// All that a manifest, a build script or a template might read as more than text.
const TITLE: &str = r#"@Ève's <b>"Moth"</b> & $(HOME) ${x} {{id}} 100%s \n ]]> ?蛾🦋"#;
const VERSION: &str = r#"2.5.1-"rc" <${a}>"#;
const RED: [u8; 3] = [200, 30, 30];

/// An author's machine: a home folder, a game and an installed `wayfare`, all outside the checkout.
struct Author {
    root: TempDir,
    game: PathBuf,
}

impl Author {
    /// `fields` replace those of a one-room game with awkward names and a red icon.
    fn with(fields: Value) -> Self {
        let root = tempfile::Builder::new().prefix("an author's ").tempdir().unwrap();
        let author = Self { game: root.path().join("game"), root };
        let mut game = json!({
            "id": "moth", "title": TITLE, "version": VERSION, "appId": "com.example.moth-light_2", "icon": "icon",
            "start": { "room": "hall" },
        });
        game.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        game.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        author.write("game/game.json5", game.to_string());
        author.write("game/rooms/hall.json5", "{ name: 'Hall' }");
        fs::create_dir(author.path("game/art")).unwrap();
        let icon = RgbaImage::from_pixel(1024, 1024, [RED[0], RED[1], RED[2], 255].into());
        icon.save(author.path("game/art/icon.png")).unwrap();
        for folder in ["home", "bin"] {
            fs::create_dir(author.path(folder)).unwrap();
        }
        author.install("wayfare");
        author
    }

    fn new() -> Self {
        Self::with(json!({}))
    }

    fn of_the_sample() -> Self {
        Self { game: wayfare_tests::in_checkout("examples/sample"), ..Self::new() }
    }

    fn install(&self, program: &str) {
        let (built, installed) = (wayfare_tests::program(program), self.path("bin").join(program));
        fs::hard_link(&built, &installed).or_else(|_| fs::copy(&built, &installed).map(drop)).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root.path()).env("ANDROID_USER_HOME", self.path("home/.android"));
        command
    }

    /// Exports into `out`.
    fn export(&self, arguments: &str) -> Command {
        let mut command = self.command(self.path("bin/wayfare"));
        command.arg("export").arg(&self.game).args(["-o", "out"]).args(arguments.split(' '));
        command
    }

    /// What `wayfare build` makes of the game.
    fn bundle(&self) -> Vec<u8> {
        succeeds(self.command(self.path("bin/wayfare")).arg("build").arg(&self.game).args(["-o", "built.wfb"]));
        self.read("built.wfb")
    }

    /// Plays the sample game's walkthrough on a bundle that was taken out of a package.
    fn plays_to_the_end(&self, bundle: &[u8]) {
        self.write("shipped.wfb", bundle);
        let mut run = self.command(self.path("bin/wayfare"));
        let steps = succeeds(run.args(["run", "shipped.wfb"]).arg(self.game.join("tests/walkthrough.play")));
        assert_eq!(serde_json::from_str::<Value>(steps.lines().last().unwrap()).unwrap()["state"]["ended"], true);
    }

    /// The one entry of `out` whose name ends so.
    fn exported(&self, ending: &str) -> String {
        let names =
            fs::read_dir(self.path("out")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let [name] = names.filter(|name| name.ends_with(ending)).collect::<Vec<_>>().try_into().unwrap();
        format!("out/{name}")
    }
}

fn run(command: &mut Command) -> (Output, String) {
    let output =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/need installs the tools"));
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    (output, said)
}

/// Its standard output.
fn succeeds(command: &mut Command) -> String {
    let (output, said) = run(command);
    assert!(output.status.success(), "{command:?}: {said}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Its standard error.
fn fails(command: &mut Command, status: i32) -> String {
    let (output, said) = run(command);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {said}");
    said
}

fn plist(bytes: &[u8]) -> Value {
    plist::from_bytes(bytes).unwrap()
}

/// The picture's side, if it is square and red in the middle.
fn red_square(png: &[u8]) -> u32 {
    let picture = image::load_from_memory(png).unwrap().into_rgb8();
    assert_eq!((picture.width(), picture[(picture.width() / 2, picture.width() / 2)].0), (picture.height(), RED));
    picture.width()
}

fn assert_notices(bytes: &[u8]) {
    let notices = std::str::from_utf8(bytes).unwrap();
    for words in
        ["wgpu", "symphonia", "Mozilla Public License", "SIL OPEN FONT LICENSE", "Permission is hereby granted"]
    {
        assert!(notices.contains(words), "{words}");
    }
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let author = Author::new();
    author.write("notes.txt", "not a program");
    for (arguments, status, words) in [
        ("--to desktop --player notes.txt", 1, "notes.txt is not a program"),
        ("--to desktop --player absent", 1, "absent"),
        ("--to windows --player bin/wayfare", 1, "bin/wayfare is not a program for Windows"),
        ("--to ios --player notes.txt", 1, "not a static library"),
        ("--to android --player notes.txt", 1, "not a libwayfare_android.so"),
        ("--to android --keystore absent.jks", 1, "no keystore at absent.jks"),
        ("--to desktop --keystore notes.txt", 2, "--to android"),
        ("--to toaster", 2, "desktop"),
    ] {
        let said = fails(&mut author.export(arguments), status);
        assert!(said.contains(words) && !author.path("out").exists(), "{arguments}: {said}");
    }
    let author = Author::with(json!({ "appId": "moth\" android:debuggable=\"true" }));
    assert!(fails(&mut author.export("--to android"), 1).contains("appId"));
}

#[test]
fn a_missing_tool_is_named_with_how_to_get_it() {
    let author = Author::new();
    let bare = |arguments| fails(author.export(arguments).env_clear().env("HOME", author.path("home")), 1);
    let android = bare("--to android");
    assert!(
        ["aapt2", "apt install aapt", "apksigner", "ANDROID_HOME"].iter().all(|words| android.contains(words)),
        "{android}"
    );
    assert!(bare("--to windows").contains("apt install gcc-mingw-w64-x86-64-win32"));
    for said in [bare("--to ios"), bare("--to desktop")] {
        assert!(
            said.contains("cargo is not installed") && said.contains("rustup.rs") && said.contains("--player"),
            "{said}"
        );
    }
}

/// The arguments of an export that builds its runtime: optimised, unless `EXPORT_DEBUG` is set.
fn real(arguments: &str) -> String {
    format!("{arguments}{}", if std::env::var_os("EXPORT_DEBUG").is_some() { " --debug" } else { "" })
}

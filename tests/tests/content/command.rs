//! `wayfare new`, `check`, `build` and `schema`, as a shell sees them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use wayfare_tests::program;

use crate::draft::{Written, everything};

pub struct Done {
    pub status: i32,
    pub out: String,
    pub err: String,
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program("wayfare"));
    command
        .current_dir(folder)
        .args(arguments)
        .env("WAYFARE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command
}

pub fn wayfare(folder: &Path, arguments: &[&str]) -> Done {
    let done = command(folder, arguments).output().unwrap();
    let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Done { status: done.status.code().unwrap(), out, err }
}

fn with_a_warning() -> Written {
    everything().edit("pixelArt", "pixelart").write()
}

#[test]
fn a_new_game_checks_tests_and_proves_clean_in_any_folder() {
    let parent = TempDir::new().unwrap();
    for name in ["Ida's café {flag_x}", "___"] {
        for arguments in [&["new", name][..], &["check", name, "--deny-warnings"], &["test", name], &["prove", name]] {
            let done = wayfare(parent.path(), arguments);
            assert_eq!(done.status, 0, "{arguments:?}: {}", done.err);
        }
    }
}

#[test]
fn new_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    let settings = folder.path().join(".vscode/settings.json");
    fs::create_dir(settings.parent().unwrap()).unwrap();
    fs::write(&settings, "mine").unwrap();
    assert_eq!(wayfare(folder.path(), &["new", "."]).status, 0);
    fs::write(folder.path().join("game.json5"), "mine").unwrap();
    assert_eq!(wayfare(folder.path(), &["new", "."]).status, 1);
    assert_eq!([settings, folder.path().join("game.json5")].map(|file| fs::read(file).unwrap()), [b"mine"; 2]);
}

/// Follows every `$ref`, and counts the fields, each of which must be explained.
fn explained_fields(schema: &Value, whole: &Value) -> usize {
    if let Some(reference) = schema["$ref"].as_str() {
        assert!(whole.pointer(reference.split_once('#').unwrap().1).is_some_and(Value::is_object), "{reference}");
    }
    let fields = schema["properties"].as_object().into_iter().flatten();
    let own =
        fields.inspect(|(key, field)| assert!(field["description"].as_str().unwrap().ends_with('.'), "{key}")).count();
    let inner = schema
        .as_object()
        .into_iter()
        .flat_map(|object| object.values())
        .chain(schema.as_array().into_iter().flatten());
    own + inner.map(|inner| explained_fields(inner, whole)).sum::<usize>()
}

#[test]
fn the_editor_settings_of_a_new_game_lead_to_schemas_that_explain_every_field() {
    let folder = TempDir::new().unwrap();
    wayfare(folder.path(), &["new", "."]);
    let json = |path: &str| serde_json::from_slice::<Value>(&fs::read(folder.path().join(path)).unwrap()).unwrap();
    let whole = json(".vscode/schemas/wayfare.schema.json");
    assert!(explained_fields(&whole, &whole) > 300);
    assert_eq!(serde_json::from_str::<Value>(&wayfare(folder.path(), &["schema"]).out).unwrap(), whole);
    let settings = json(".vscode/settings.json");
    assert_eq!(settings["json5.schemas"][1]["fileMatch"][0], "/rooms/*.json5");
    for entry in settings["json5.schemas"].as_array().unwrap() {
        explained_fields(&json(entry["url"].as_str().unwrap()), &whole);
    }
}

#[test]
fn the_exit_status_tells_faults_from_wrong_usage() {
    let game = with_a_warning();
    let status = |arguments: &[&str]| wayfare(&game.path(""), arguments).status;
    assert_eq!(
        [status(&["check", "."]), status(&["check", ".", "--deny-warnings"]), status(&["check", "nowhere"])],
        [0, 1, 1]
    );
    assert_eq!([status(&["check"]), status(&["schema", "spaceship"]), status(&["chekc", "."])], [2; 3]);
    assert_eq!([status(&["build", ".", "-o", "out/game.wfb"]), status(&["check", "out/game.wfb"])], [0; 2]);
    assert_eq!([status(&["check", "game.json5"]), status(&["check", "out/game.wfb", "--mod", "."])], [1, 2]);
}

#[test]
fn json_goes_to_standard_output_alone() {
    let done = wayfare(&with_a_warning().path(""), &["check", ".", "--json"]);
    let found: Value = serde_json::from_str(&done.out).unwrap();
    assert_eq!(
        (&found["code"], &found["file"], &found["line"]),
        (&"unknown-field".into(), &"game.json5".into(), &2.into())
    );
    assert_eq!(done.err, "");
}

#[test]
fn a_failed_build_leaves_the_old_bundle_and_nothing_else() {
    let game = everything().edit("room: 'hall', inv", "room: 'nowhere', inv").write();
    fs::create_dir(game.path("out")).unwrap();
    fs::write(game.path("out/game.wfb"), "old").unwrap();
    assert_eq!(wayfare(&game.path(""), &["build", ".", "-o", "out/game.wfb"]).status, 1);
    assert_eq!(fs::read(game.path("out/game.wfb")).unwrap(), b"old");
    assert_eq!(fs::read_dir(game.path("out")).unwrap().count(), 1);
}

#[test]
fn colours_are_for_terminals_and_no_color_wins() {
    let game = with_a_warning();
    let is_coloured = |variables: &[&str]| {
        let mut check = command(&game.path(""), &["check", "."]);
        check.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().map(|name| (name, "1")));
        check.output().unwrap().stderr.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in [&["schema"][..], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = command(Path::new("."), arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
    }
}

#[test]
fn the_packer_as_a_library_needs_no_window_graphics_or_sound() {
    let arguments =
        ["tree", "--offline", "--prefix=none", "--edges=no-dev", "--no-default-features", "--package=wayfare-pack"];
    let mut tree = Command::new(env!("CARGO"));
    let done = tree.args(arguments).env("CARGO_RESOLVER_FEATURE_UNIFICATION", "selected").output().unwrap();
    let crates = String::from_utf8(done.stdout).unwrap();
    assert!(crates.contains("wayfare-engine"), "{}", String::from_utf8_lossy(&done.stderr));
    for heavy in ["wgpu", "winit", "alsa", "cpal", "kira", "clap", "wayfare-player"] {
        assert!(!crates.lines().any(|line| line.starts_with(heavy)), "{heavy}");
    }
}

#[cfg(unix)]
#[test]
fn a_bundle_is_written_through_a_link_and_into_a_pipe() {
    let game = with_a_warning();
    let [link, real, pipe] = ["link.wfb", "real.wfb", "pipe"].map(|name| game.path(name));
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    wayfare(&game.path(""), &["build", ".", "-o", "link.wfb"]);
    assert!(link.is_symlink() && wayfare_engine::Bundle::open(fs::read(&real).unwrap()).is_ok());

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    wayfare(&game.path(""), &["build", ".", "-o", "pipe"]);
    assert!(!game.path("pipe").is_file());
    assert_eq!(reader.join().unwrap(), fs::read(real).unwrap());
}

#[test]
fn a_failing_test_fails_and_writes_its_report_though_nobody_reads() {
    let (game, (reader, writer)) = (with_a_warning(), std::io::pipe().unwrap());
    drop(reader);
    fs::create_dir_all(game.path("tests")).unwrap();
    fs::write(game.path("tests/old-mac.play"), "# It fails.\rexpect absent\r").unwrap();
    let done = command(&game.path(""), &["test", ".", "--junit", "report.xml"]).stdout(writer).output().unwrap();
    assert!(done.status.code() == Some(1) && fs::read_to_string(game.path("report.xml")).unwrap().contains("absent"));
}

#[test]
fn no_output_replaces_a_file_of_the_game() {
    let game = with_a_warning();
    wayfare(&game.path(""), &["text", ".", "update", "fr"]);
    for (start, file) in [
        (&["build", "."][..], "game.json5"),
        (&["map", "."], "rooms/hall.json5"),
        (&["text", ".", "template"], "locales/fr.po"),
    ] {
        let before = fs::read(game.path(file)).unwrap();
        let done = command(&game.path(""), &[start, &["-o", file]].concat()).output().unwrap();
        assert!(done.status.code() == Some(2) && fs::read(game.path(file)).unwrap() == before, "{done:?}");
    }
}

//! Scratch takes, made through a stand-in for a speech program.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use crate::files::wav;
use crate::lip_sync::speech;
use crate::project::*;

/// Notes its voice and its standard input, and writes the sound that lies beside the game.
const STAND_IN: [&str; 5] =
    ["sh", "-c", r#"{ printf '%s: ' "$0"; cat; } >> heard; cp sound.wav "$1""#, "{voice}", "{out}"];

fn saying(lines: Value) -> Project {
    let project = Project::new(json!({ "onEnter": lines }));
    project.game(json!({
        "speech": { "markup": true }, "items": { "egg": { "name": "egg" } },
        "characters": { "hero": { "name": "Ada" }, "mab": { "name": "Mab" } },
    }));
    fs::write(project.beside("sound.wav"), speech(&[(300, 0.3)], 0.0)).unwrap();
    project
}

fn scratch(project: &Project, options: &[&str], program: &[&str]) -> Output {
    let mut command = wayfare(project);
    command.current_dir(project.beside("")).arg("text").arg(project.path("")).arg("scratch");
    command.args(options).arg("--").args(program).output().unwrap()
}

/// What the program noted in a run that must succeed.
#[track_caller]
fn heard_by(project: &Project, options: &[&str], program: &[&str]) -> Vec<String> {
    fs::write(project.beside("heard"), "").unwrap();
    let output = scratch(project, options, program);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(project.beside("heard")).unwrap().lines().map(String::from).collect()
}

/// The built-in replies have takes too. These are the lines that end as only the tests' do.
#[track_caller]
fn heard(project: &Project, options: &[&str]) -> Vec<String> {
    heard_by(project, options, &STAND_IN).into_iter().filter(|line| line.ends_with('!')).collect()
}

fn takes(project: &Project, prefix: &str) -> Vec<String> {
    let files = fs::read_dir(project.path("audio/voices/en/scratch")).into_iter().flatten();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with(prefix)).map(|name| format!("audio/voices/en/scratch/{name}")).collect()
}

/// The file that plays with the first line.
fn played(project: &Project) -> Option<String> {
    let bundle = project.pack();
    let voice = wayfare_engine::Game::new(bundle.clone(), 1).speech()[0].voice?;
    Some(bundle.media().sounds[voice.index()].id.clone())
}

fn hello(words: &str) -> Value {
    json!([{ "say": ["hero", words], "id": "hello" }])
}

#[test]
fn each_unrecorded_line_gets_a_take_in_its_speaker_s_voice_and_language() {
    let project = saying(json!(["Hello!", { "say": ["mab", "Go!"] }, { "say": ["mab", "Done!"], "id": "done" }, "…!"]));
    project.put("audio/voices/en/done.wav", wav(8_000, 1, 16, 10));
    project.put("locales/fr.po", "msgid \"Go!\"\nmsgstr \"Va-t’en!\"");
    assert_eq!(heard(&project, &["--voice", "mab=alto"]), ["en: Hello!", "alto: Go!"]);
    assert!(heard_by(&project, &["--voice", "mab=alto"], &STAND_IN).is_empty());
    assert_eq!(heard(&project, &["--voice", "bass", "--voice", "mab=alto"]), ["bass: Hello!"]);
    assert_eq!(heard(&project, &["--voice", "bass", "--voice", "mab=alto", "--again"]).len(), 2);
    assert_eq!(heard_by(&project, &["--lang", "fr"], &STAND_IN), ["fr: Va-t’en!"]);

    let status = project.run("text", &["status", "--json"]);
    let status: Vec<Value> = status.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&status[0]["recorded"], &status[1]["recorded"], &status[1]["scratch"]], [1, 0, 1]);
    assert_eq!(status[0]["scratch"], takes(&project, "").len());
    project.run("text", &["script", "-o", project.beside("scripts").to_str().unwrap()]);
    assert!(fs::read_to_string(project.beside("scripts/mab.csv")).unwrap().contains(r#""no","has a scratch take""#));
    assert!(project.warnings("recording").is_empty());
}

#[test]
fn a_reworded_line_is_silent_until_its_take_is_made_again() {
    let project = saying(hello("Hello!"));
    heard(&project, &[]);
    assert_eq!(Vec::from_iter(played(&project)), takes(&project, "hello"));
    project.room("hall", json!({ "onEnter": hello("[b]Hello[/b]!") }));
    assert!(heard(&project, &[]).is_empty());

    project.room("hall", json!({ "onEnter": hello("Go away!") }));
    assert_eq!(played(&project), None);
    assert_eq!(heard(&project, &[]), ["en: Go away!"]);
    assert_eq!(Vec::from_iter(played(&project)), takes(&project, "hello"));
}

#[test]
fn a_real_recording_wins_and_is_never_replaced() {
    let project = saying(hello("Hello!"));
    heard(&project, &[]);
    let real = wav(8_000, 1, 16, 10);
    project.put("audio/voices/en/hello.wav", &real);
    assert_eq!(played(&project).unwrap(), "audio/voices/en/hello.wav");
    assert!(heard(&project, &["--again"]).is_empty() && takes(&project, "hello").is_empty());
    assert_eq!(fs::read(project.path("audio/voices/en/hello.wav")).unwrap(), real);

    // Nor is one that was saved over a take, or among them.
    let project = saying(hello("Hello!"));
    heard(&project, &[]);
    let take = takes(&project, "hello").remove(0);
    project.put(&take, &real).put("audio/voices/en/scratch/mine.wav", &real);
    assert!(heard(&project, &["--again"]).is_empty());
    heard(project.room("hall", json!({ "onEnter": hello("Go away!") })), &[]);
    assert_eq!(fs::read(project.path(&take)).unwrap(), real);
    assert_eq!(takes(&project, "mine").len(), 1);
}

#[test]
fn a_line_reaches_the_program_as_data_and_as_it_is_pronounced() {
    let project = saying(json!([
        "--help!",
        "Say \"$(touch oops)\"; `ls` & 'go'!",
        "[i]Hi[/i],[pause=300/] {flag:pet_name}.[br/]I have {count:egg} {count:egg|egg|eggs}!",
    ]));
    let heard = heard_by(&project, &[], &["sh", "-c", r#"printf '<%s>\n' "$0" >> heard; cat sound.wav"#, "{text}"]);
    let heard: Vec<_> = heard.iter().filter(|line| line.ends_with("!>")).collect();
    assert_eq!(heard, ["< --help!>", "<Say \"$(touch oops)\"; `ls` & 'go'!>", "<Hi, pet name. I have 1 egg!>"]);
    assert!(!project.beside("oops").exists());
}

#[test]
fn a_program_that_fails_hangs_or_writes_no_sound_leaves_nothing() {
    let project = saying(hello("Hello!"));
    fs::write(project.beside("silence.wav"), wav(8_000, 1, 16, 300)).unwrap();
    fs::write(project.beside("cut.wav"), &speech(&[(300, 0.3)], 0.0)[..4000]).unwrap();
    let cases: [(&[&str], _); 7] = [
        (&["no-such-speech-program"], "cannot run no-such-speech-program"),
        (&["sh", "-c", r#"cp sound.wav "$0"; echo no such voice >&2; exit 3"#, "{out}"], "3)\n  no such voice"),
        (&["sleep", "30"], "had not finished after 1 s"),
        (&["true", "{out}"], "wrote no sound in {out}"),
        (&["echo", "hello"], "wrote no usable sound"),
        (&["cat", "silence.wav"], "it is silent"),
        (&["cat", "cut.wav"], "cut short"),
    ];
    for (program, cause) in cases {
        let output = scratch(&project, &["--timeout", "1"], program);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(cause), "{program:?}: {said}");
        assert!(!project.path("audio").exists());
    }
}

#[test]
fn one_line_that_fails_does_not_hold_up_the_others() {
    let project = saying(json!(["Bad!", { "say": ["hero", "Hello!"], "id": "hello" }]));
    let output = scratch(&project, &[], &["sh", "-c", "grep -qv Bad && cat sound.wav"]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains("rooms/hall.json5:3: no take of \"Bad!\""), "{said}");
    assert_eq!(takes(&project, "hello").len(), 1);
}

#[test]
fn mistakes_in_the_command_are_refused() {
    let project = saying(hello("Hello!"));
    let cases: [(&[&str], &[&str], _); 4] = [
        (&["--voice", "mob=alto"], &STAND_IN, "no speaker mob"),
        (&["--voice", "alto"], &["true"], "needs {voice}"),
        (&["--lang", "de"], &STAND_IN, "no language de"),
        (&[], &["sh", "-c", "say {text}"], "an argument of its own"),
    ];
    for (options, program, cause) in cases {
        let output = scratch(&project, options, program);
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn export_says_that_takes_would_ship() {
    let project = saying(hello("Hello!"));
    fs::write(project.beside("player"), b"\x7fELF\x02\x01\x01 and so on, to the end of a header").unwrap();
    let warns = || {
        let [player, out] = ["player", "out"].map(|name| project.beside(name).into_os_string().into_string().unwrap());
        let output = project.command("export", &["--to", "desktop", "--player", &player, "-o", &out]);
        String::from_utf8_lossy(&output.stderr).contains("scratch takes")
    };
    assert!(!warns());
    heard(&project, &[]);
    assert!(warns());
}

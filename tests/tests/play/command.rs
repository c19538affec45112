//! `wayfare run` and `wayfare test`, as a tester's script calls them.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use wayfare_tests::program;

use crate::session::draft;

fn cafe() -> TempDir {
    draft(
        json!({}),
        json!({ "cafe": { "hotspots": { "sign": { "name": "sign" } }, "look": { "sign": "Déjà vu, 世界 <&>" } } }),
    )
    .folder()
}

fn wayfare(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(program("wayfare")).args(arguments).current_dir(folder).env_remove("DISPLAY").output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[test]
fn another_program_can_drive_a_game_a_line_at_a_time() {
    let folder = cafe();
    let mut run = Command::new(program("wayfare"));
    let mut child = run
        .arg("run")
        .arg(folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut next = || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap();
    assert_eq!(next()["step"], "start");
    for (step, ok) in [("do look ghost", false), ("tap 100.5 350", true)] {
        writeln!(input, "{step}").unwrap();
        assert_eq!(next()["ok"], ok);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_playscript_runs_the_same_however_it_was_saved() {
    let (folder, clean) = (cafe(), "do look sign\nexpect said Déjà vu, 世界 <&>\n");
    let run = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a b é.play"), bytes).unwrap();
        wayfare(folder.path(), &["run", ".", "a b é.play"])
    };
    let expected = run(clean.as_bytes());
    assert!(expected.status.success());
    let windows = format!("\u{feff}# A comment\r\n\r\n  {}", clean.replace('\n', " \t\r\n"));
    assert_eq!(run(windows.as_bytes()), expected);
    assert_eq!(run(&windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected);
    assert!(text(&run(b"expect said D\xe9j\xe0").stderr).contains("line 1 is not UTF-8"));
}

#[test]
fn a_failing_expect_shows_its_line_what_was_expected_and_what_was_found() {
    let folder = cafe();
    std::fs::create_dir(folder.path().join("tests")).unwrap();
    let scripts = [
        ("good", "do look sign"),
        ("line", "do look sign\n\nexpect said Hi."),
        ("flag", "exec { inc: 'n' }\nexpect { flag: 'n', eq: 2 }"),
    ];
    for (name, steps) in scripts.iter() {
        std::fs::write(folder.path().join(format!("tests/{name}.play")), steps).unwrap();
    }
    let output = wayfare(folder.path(), &["test", ".", "--junit", "out/results.xml"]);
    assert_eq!(output.status.code(), Some(1));
    for part in ["tests/line.play:3: expect said Hi.", "found \"Déjà vu", "found that n is 1", "1 passed, 2 failed"] {
        assert!(text(&output.stdout).contains(part), "{}", text(&output.stdout));
    }
    let junit = std::fs::read_to_string(folder.path().join("out/results.xml")).unwrap();
    assert!(junit.contains("tests=\"3\" failures=\"2\"") && junit.contains("世界 &lt;&amp;&gt;"), "{junit}");
}

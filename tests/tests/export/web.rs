//! The web export. The tests that need a browser build an unoptimised runtime, once, and drive Chromium through the
//! scripts in `web/checks`.

#[path = "../../../web/src/transcript.rs"]
mod transcript;

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};
use wayfare_engine::Bundle;
use wayfare_format::SectionKind;
use wayfare_pack::Play;
use wayfare_player::site::Pieces;
use wayfare_tests::{in_checkout, program};

use crate::{Author, assert_notices, fails, red_square, succeeds};

const WITH_A_STAND_IN: &str = "--to web --player ready";

fn with_a_stand_in(author: Author) -> Author {
    author.write("ready/wayfare_bg.wasm", b"\0asm");
    author.write("ready/wayfare.js", "");
    author
}

/// By their paths from the folder.
fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(files_in(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}

fn config_of(page: &[u8]) -> Value {
    let quoted = std::str::from_utf8(page).unwrap().split("data-config=\"").nth(1).unwrap().split('"').next().unwrap();
    serde_json::from_str(
        &quoted.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
    )
    .unwrap()
}

#[test]
fn the_archive_is_the_folder_with_its_page_at_the_top() {
    let author = with_a_stand_in(Author::new());
    succeeds(&mut author.export(WITH_A_STAND_IN));
    let files = files_in(&author.path("out/moth-web"));
    let mut archive = zip::ZipArchive::new(Cursor::new(author.read("out/moth-web.zip"))).unwrap();
    let mut zipped: Vec<_> =
        (0..archive.len()).map(|at| archive.by_index_raw(at).unwrap().name_raw().to_vec()).collect();
    zipped.sort();
    assert!(zipped.iter().eq(files.iter().map(String::as_bytes)));

    let page = String::from_utf8(author.read("out/moth-web/index.html")).unwrap();
    assert!(page.contains("<title>@Ève's &lt;b&gt;&quot;Moth&quot;&lt;/b&gt; &amp; $(HOME)") && !page.contains("<b>"));
    let icon = files.iter().find(|file| file.ends_with("icon.png")).unwrap();
    assert_eq!(red_square(&author.read(&format!("out/moth-web/{icon}"))), 192);
    assert_notices(&author.read("out/moth-web/THIRD-PARTY-NOTICES.txt"));
}

#[test]
fn a_new_export_takes_away_the_old_pieces_and_nothing_of_the_authors() {
    let author = with_a_stand_in(Author::new());
    succeeds(&mut author.export(WITH_A_STAND_IN));
    let first = files_in(&author.path("out/moth-web"));
    author.write("out/moth-web/data/notes.bin", "mine");
    author.write("game/rooms/hall.json5", "{ name: 'Great hall' }");
    author.write("ready/wayfare.js", "// a newer runtime");
    succeeds(&mut author.export(WITH_A_STAND_IN));
    let second = files_in(&author.path("out/moth-web"));
    assert_eq!(second.len(), first.len() + 1);
    assert!(second.contains(&"data/notes.bin".into()));
    assert!(second.iter().all(|file| !(file.starts_with("runtime-") && first.contains(file))));
}

#[test]
fn the_sample_is_won_on_its_head_alone_and_its_pieces_hold_the_rest() {
    let author = with_a_stand_in(Author::of_the_sample());
    succeeds(&mut author.export(WITH_A_STAND_IN));
    let site = author.exported("-web");
    let file = |name: &str| author.read(&format!("{site}/data/{name}"));
    let head = config_of(&author.read(&format!("{site}/index.html")))["head"]["name"].clone();
    let pieces = Pieces::open(&file(head.as_str().unwrap())).unwrap();
    let (whole, partial) = (Bundle::open(author.bundle()).unwrap(), Bundle::open(pieces.clone()).unwrap());

    let mut play = Play::start(partial.clone(), 0);
    play.run(&fs::read_to_string(author.game.join("tests/walkthrough.play")).unwrap()).unwrap();
    assert!(play.game().ended() && pieces.missed().is_empty());

    assert!(partial.section(SectionKind::PAGE, 0).is_err());
    assert_eq!(pieces.missed(), [pieces.lacks(SectionKind::PAGE, 0).unwrap()]);
    for entry in whole.entries().filter(|entry| entry.kind != SectionKind::ORIGINS) {
        if let Some(piece) = pieces.lacks(entry.kind, entry.number) {
            let bytes = file(&pieces.piece(piece).unwrap().file_name());
            assert!(pieces.receive(piece, &bytes[1..]).is_err());
            pieces.receive(piece, &bytes).unwrap();
        }
        assert!(partial.section(entry.kind, entry.number).unwrap() == whole.section(entry.kind, entry.number).unwrap());
        // Memory holds one piece at a time.
        pieces.trim(0, pieces.piece_of(entry.kind, entry.number).as_slice());
    }
    assert!(partial.section(SectionKind::PAGE, 0).is_err());
}

#[test]
fn what_is_no_runtime_is_named() {
    let author = Author::new();
    assert!(fails(&mut author.export("--to web --player game"), 1).contains("game is not a runtime for the web"));
    assert!(!author.path("out").exists());
}

#[test]
fn play_serves_the_game_and_a_reload_shows_an_edit() {
    let author = with_a_stand_in(Author::new());
    let mut play = author.command(author.path("bin/wayfare"));
    play.args("play game --web --port 0 --player ready".split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = play.spawn().unwrap();
    let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let port: u16 = url.trim_start_matches("http://localhost:").trim_end_matches('/').parse().unwrap();
    let get = |path: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), Vec::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    };
    let first = get("/");
    let head = get(&format!("/data/{}", config_of(first.as_bytes())["head"]["name"].as_str().unwrap()));
    let not_served = get("/game/game.json5");
    author
        .write("game/game.json5", json!({ "id": "moth", "title": "Edited", "start": { "room": "hall" } }).to_string());
    let edited = get("/");
    author.write("game/game.json5", "{ broken");
    let broken = get("/");
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(head.starts_with("HTTP/1.1 200") && not_served.starts_with("HTTP/1.1 404"));
    assert!([edited, broken].iter().all(|page| page.contains("<title>Edited</title>")));
}

/// The `runtime-…` folder of an export that has built it, or the folder that `WAYFARE_WEB_RUNTIME` names.
static RUNTIME: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(ready) = std::env::var_os("WAYFARE_WEB_RUNTIME") {
        return ready.into();
    }
    let toolchain = succeeds(Command::new(in_checkout("scripts/cross-toolchain")).arg("wasm32-unknown-unknown"));
    let (author, out) = (Author::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("web"));
    let mut export = author.command(author.path("bin/wayfare"));
    export.env("PATH", format!("{}:{}", toolchain.trim(), std::env::var("PATH").unwrap()));
    succeeds(export.args("export game --to web --debug -o".split(' ')).arg(&out));
    let module = files_in(&out).into_iter().find(|file| file.ends_with(".wasm")).unwrap();
    out.join(module).parent().unwrap().into()
});

fn python(script: &str) -> Command {
    let mut python = Command::new("python3");
    python.arg("-B").arg(in_checkout("web/checks").join(script));
    python
}

/// `which` names a class or a test of `test_page.py`.
fn test_page(which: &str) {
    let mut tests = python("test_page.py");
    succeeds(tests.arg(which).env("WAYFARE", program("wayfare")).env("WAYFARE_WEB_RUNTIME", &*RUNTIME));
}

#[test]
fn in_chromium_a_click_takes_an_exit() {
    test_page("Page.test_a_click_takes_an_exit_and_a_reload_or_a_new_upload_resumes");
}

#[test]
#[ignore = "takes over a minute in real time: ./test in_chromium -- --ignored"]
fn in_chromium_the_page_keeps_all_its_promises() {
    test_page("Page");
}

#[test]
fn a_playscript_gives_the_same_transcript_in_webassembly() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(&*RUNTIME, folder.path().join("runtime")).unwrap();
    let games = ["examples/sample", "pack/templates/classic", "pack/templates/pixel", "pack/templates/storybook"];
    let natively = games.map(|game| {
        let (game, stem) = (in_checkout(game), folder.path().join(game.replace('/', "-")));
        let bundle = Author { game: game.clone(), ..Author::new() }.bundle();
        let script = fs::read_to_string(game.join("tests/walkthrough.play")).unwrap();
        fs::write(stem.with_extension("wfb"), &bundle).unwrap();
        fs::write(stem.with_extension("play"), &script).unwrap();

        // The transcript's own way of making steps comes to the same game as that of `wayfare run`.
        let mut play = Play::start(Bundle::open(bundle.clone()).unwrap(), 0);
        play.run(&script).unwrap();
        let transcript = transcript::transcript(bundle, &script, 0).unwrap();
        assert!(transcript.ends_with(&play.game().save().escape_ascii().to_string()), "{}", game.display());
        (stem, transcript)
    });
    succeeds(python("transcripts.py").arg(folder.path()));
    for (stem, native) in natively {
        let in_browser = fs::read_to_string(stem.with_extension("txt")).unwrap();
        assert_eq!(native.lines().count(), in_browser.lines().count());
        for (number, (native, in_browser)) in (1..).zip(native.lines().zip(in_browser.lines())) {
            assert_eq!(native, in_browser, "{}, line {number}", stem.display());
        }
    }
}

//! What the real window costs while the player thinks, on a virtual display, with ScummVM beside it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tempfile::TempDir;
use wayfare_player::{Hook, Options, Shell};
use wayfare_tests::display::{Display, Running};

use crate::player::{disc, packed, write};
use crate::table::Table;

const WATCH: Duration = Duration::from_secs(10);
/// Past the start, and the hint on how to play.
const WARM_UP: Duration = Duration::from_secs(12);
const FPS: u64 = 6;
const SKY: &str = "/usr/share/scummvm/beneath-a-steel-sky";

/// A game's fields, and where its one prop stands.
struct Look {
    name: &'static str,
    game: &'static str,
    lamp: &'static str,
}

const PAINTED: Look = Look { name: "800 by 450", game: "size: [800, 450]", lamp: "x: 500, y: 300, h: 120" };
const PIXEL_ART: Look =
    Look { name: "320 by 200 pixel art", game: "size: [320, 200], pixelArt: true", lamp: "x: 200, y: 150, h: 64" };

static FRAMES: AtomicU64 = AtomicU64::new(0);

struct CountFrames;

impl Hook for CountFrames {
    fn update(&mut self, shell: &mut Shell) {
        FRAMES.store(shell.stats().frames + u64::from(shell.needs_frame()), Ordering::Relaxed);
    }
}

/// Plays a bundle in a window, and answers each line of its input with the number of frames so far.
pub fn job(arguments: &[String]) {
    std::thread::spawn(|| std::io::stdin().lines().for_each(|_| println!("{}", FRAMES.load(Ordering::Relaxed))));
    let mut options = Options::default();
    options.data_dir = Some(arguments[1].clone().into());
    options.hook = Some(Box::new(CountFrames));
    let bundle = wayfare_player::open_bundle(arguments[0].as_ref()).expect("the bundle opens");
    wayfare_player::run(bundle, options).expect("the window opens");
}

/// The percentage of one core that all of a process's threads use while it is watched.
fn watch(process: &Running) -> f64 {
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.0.id())).expect("the process runs");
        let fields = stat.rsplit_once(')').map_or("", |(_, fields)| fields).split_whitespace();
        fields.skip(11).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>()
    };
    let before = ticks();
    std::thread::sleep(WATCH);
    (ticks() - before) / WATCH.as_secs_f64()
}

/// Frames, and the percentage of a core.
fn wayfare(display: &Display, look: &Look, animated: bool) -> (u64, f64) {
    let home = TempDir::new().expect("there is a folder for the game");
    let folder = home.path().join("game");
    let blink = format!("anims: {{ blink: {{ frames: ['0', '1'], fps: {FPS}, loop: true }} }}");
    let enter = if animated { "{ play: ['lamp', 'blink'] }" } else { "" };
    write(&folder, "game.json5", format!("{{ id: 'still', title: 'Still', {}, start: {{ room: 'a' }} }}", look.game));
    write(
        &folder,
        "rooms/a.json5",
        format!("{{ name: 'A', decor: '0', props: {{ lamp: {{ img: '0', {blink} }} }}, onEnter: [{enter}] }}"),
    );
    write(&folder, "layout/a.json5", format!("{{ props: {{ lamp: {{ {} }} }} }}", look.lamp));
    for art in 0..2 {
        write(&folder, &format!("art/{art}.svg"), disc(art * 120));
    }

    let mut command = display.command(std::env::current_exe().expect("this program has a path"));
    command.args(["--job", "window"]).arg(packed(&folder)).arg(home.path());
    let mut player = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the job starts"));
    let mut ask = player.0.stdin.take().expect("it was piped");
    let mut answers = BufReader::new(player.0.stdout.take().expect("it was piped")).lines();
    let mut frames = || -> u64 {
        writeln!(ask).expect("the window is open");
        answers.next().and_then(|line| line.ok()?.parse().ok()).expect("the window is open")
    };
    std::thread::sleep(WARM_UP);
    let (before, share) = (frames(), watch(&player));
    assert!(before > 0, "the window has drawn");
    (frames() - before, share)
}

/// In its first room, past the intro, with nothing pressed.
fn scummvm(display: &Display) -> Option<f64> {
    let home = TempDir::new().ok().filter(|_| Path::new(SKY).exists())?;
    let mut command = display.command("/usr/games/scummvm");
    command
        .args([&format!("--path={SKY}"), "--music-driver=null", "sky"])
        .current_dir(home.path())
        .env("HOME", home.path())
        .env("SDL_AUDIODRIVER", "dummy");
    let mut peer = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?);
    std::thread::sleep(Duration::from_secs(6));
    let skip = ["search", "--onlyvisible", "--name", "Steel Sky", "windowfocus", "key", "Escape"];
    display.command("xdotool").args(skip).status().ok().filter(|status| status.success())?;
    std::thread::sleep(Duration::from_secs(40));
    peer.0.try_wait().ok()?.is_none().then(|| watch(&peer))
}

pub fn measure(table: &mut Table) {
    let (what, target) = ("A still scene in a window, for 10 s", "no frames; under 1% of a core");
    let Ok(display) = Display::start() else {
        table.row(what, target, "not measured: Xvfb is not installed");
        return;
    };
    let theirs = scummvm(&display);
    let peer = theirs.map_or_else(
        || "not measured: install scummvm, beneath-a-steel-sky and xdotool".into(),
        |share| format!("ScummVM, Beneath a Steel Sky's first room: {share:.1}%"),
    );
    let (frames, share) = wayfare(&display, &PAINTED, false);
    table.row(what, target, format!("{frames} frames, {share:.1}%")).peer(&peer).met(frames == 0 && share < 1.0);
    for look in [PAINTED, PIXEL_ART] {
        let (frames, share) = wayfare(&display, &look, true);
        let what = format!("An idle animation of {FPS} frames a second, {}, for 10 s", look.name);
        let row =
            table.row(what, "at its own rate, and under ScummVM", format!("{frames} frames, {share:.1}%")).peer(&peer);
        if let Some(theirs) = theirs {
            row.met(frames.abs_diff(FPS * WATCH.as_secs()) <= 2 && share < theirs);
        }
    }
}

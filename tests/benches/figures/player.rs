//! The player: starting, touring every room, saving, reloading, and its size.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wayfare_engine::{Bundle, Input};
use wayfare_pack::Packer;
use wayfare_player::{Options, Shell, ShellEvent};
use wayfare_tests::large::Large;

use crate::process;
use crate::table::{Table, median, megabytes, time, timed};

/// How long a room's neighbours have to load before the hero is sent on. No walk to an exit is this short.
const STAY: Duration = Duration::from_millis(400);

pub fn measure(table: &mut Table) {
    let [large, small] = crate::games().map(|(game, folder)| (game.rooms(), packed(&folder)));
    let what = |figure: &str| format!("{figure}, {} rooms", large.0);
    let beside = |figure: String| format!("{} rooms: {figure}", small.0);

    // In turns, so that both meet the same machine.
    let runs: Vec<_> = (0..7).map(|_| [&large, &small].map(|game| process::run("first-frame", &[&game.1]))).collect();
    let middle = |game: usize, figure: fn(&process::Cost) -> u64| {
        let mut runs = runs.iter();
        median(runs.len(), || runs.next().map_or(0, |run| figure(&run[game])))
    };
    let mut compare = |name: &str, figure: fn(&process::Cost) -> u64, show: fn(u64) -> String| {
        let (large, small) = (middle(0, figure), middle(1, figure));
        let ratio = large as f64 / small as f64;
        let measured = format!("{}, {ratio:.2} times", show(large));
        table
            .row(what(name), "within 1.25 times the small game", measured)
            .peer(beside(show(small)))
            .met(ratio <= 1.25);
    };
    compare(
        "Start to first frame",
        |run| run.printed.parse().expect("a time"),
        |micros| time(Duration::from_micros(micros)),
    );
    compare("Peak memory, with the next rooms loaded", |run| run.peak_bytes.unwrap_or_default(), megabytes);

    let tour = process::run("tour", &[&large.1]).printed;
    let tour: Vec<u64> = tour.split_whitespace().map(|number| number.parse().expect("a number")).collect();
    let &[early, late, stalls, slowest, saving, wall] = &tour[..] else { panic!("the tour prints six numbers") };
    let held = format!("{} in the last fifth", megabytes(late));
    let no_growth = late <= early + early / 20;
    table
        .row(what("Memory over a tour"), "no growth", held)
        .peer(format!("first fifth: {}", megabytes(early)))
        .met(no_growth);
    let changes = format!("{stalls} stalls; slowest frame {}", time(Duration::from_micros(slowest)));
    table.row(what("Changes of room"), "no frame waits for decoding", changes).met(stalls == 0);
    let [saving, wall] = [saving, wall].map(Duration::from_micros);
    table
        .row(what("Autosave with its thumbnail, on the frame's path"), "", time(wall))
        .peer(format!("CPU time: {}", time(saving)));

    edit_to_screen(table);
    size(table);
}

/// What `wayfare play` does once it has seen an edit.
fn edit_to_screen(table: &mut Table) {
    let [(large, folder), _] = crate::games();
    let mut packer = Packer::new(&folder);
    let mut pack = || packer.pack().bundle().expect("the game packs").clone();
    let ((mut shell, _data), mut edits) = (open(pack()), 0);
    frame(&mut shell, |_| {});
    let took = median(5, || {
        edits += 1;
        Large::reword(&folder, edits).expect("the game can be edited");
        frame(&mut shell, |shell| drop(shell.reload(pack()).expect("the game goes on"))).wall
    });
    Large::reword(&folder, 0).expect("the game can be edited");
    let what = format!("An edited line packed, reloaded and drawn, {} rooms", large.rooms());
    table.row(what, "300 ms", time(took)).met(took <= Duration::from_millis(300));
}

pub fn packed(folder: &Path) -> PathBuf {
    let file = folder.with_extension("wfb");
    Packer::new(folder).pack().write(&file).expect("the game packs");
    file
}

pub fn open(bundle: Bundle) -> (Shell, TempDir) {
    let (data, mut options) = (TempDir::new().expect("there is a folder for saves"), Options::default());
    (options.data_dir, options.seed) = (Some(data.path().into()), Some(0));
    let mut shell = Shell::new(bundle, options).expect("the game starts");
    shell.send(ShellEvent::Resized { size: [1280, 720], density: 1.0 });
    (shell, data)
}

fn open_file(arguments: &[String]) -> (Shell, TempDir) {
    open(wayfare_player::open_bundle(arguments[0].as_ref()).expect("the bundle opens"))
}

/// What a frame took on its own thread. A software renderer's threads compete with that for the cores.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FrameTime {
    pub cpu: Duration,
    pub wall: Duration,
}

/// The driver's drawing is waited for outside the time.
pub fn frame(shell: &mut Shell, step: impl FnOnce(&mut Shell)) -> FrameTime {
    let start = cpu_time::ThreadTime::now();
    let wall = timed(|| {
        step(shell);
        shell.draw().expect("it draws")
    });
    let cpu = start.elapsed();
    shell.finish_drawing().expect("it draws");
    FrameTime { cpu, wall }
}

/// Lets the player load ahead as its window would, for at most `limit`.
fn stay(shell: &mut Shell, limit: Duration) {
    let start = Instant::now();
    while shell.stats().loading && start.elapsed() < limit {
        std::thread::sleep(Duration::from_millis(15));
        shell.advance(0);
    }
}

pub fn first_frame(arguments: &[String]) {
    let start = Instant::now();
    let (mut shell, _data) = open_file(arguments);
    frame(&mut shell, |_| {});
    println!("{}", start.elapsed().as_micros());
    stay(&mut shell, Duration::from_secs(10));
}

pub fn tour(arguments: &[String]) {
    let (mut shell, _data) = open_file(arguments);
    frame(&mut shell, |_| {});
    let (rooms, stalls) = (shell.game().story().rooms.len(), shell.stats().stalls);
    let (mut memory, mut slowest, mut saving) = (Vec::new(), Duration::ZERO, Vec::new());
    for room in 1..rooms {
        stay(&mut shell, STAY);
        memory.push(process::memory("VmRSS").unwrap_or_default());
        shell.change_game(|game| game.input(Input::act("use", "east", None))).expect("there is an exit");
        let here = shell.game().room().to_owned();
        while shell.game().room() == here || !shell.game().at_rest() {
            slowest = slowest.max(frame(&mut shell, |shell| shell.advance(3000)).wall);
        }
        assert_eq!(shell.game().room(), format!("room{room}"));
        shell.flush();
        saving.push(frame(&mut shell, |shell| shell.send(ShellEvent::Focus(false))));
    }
    let most = |part: &[u64]| part.iter().copied().max().unwrap_or_default();
    let (early, late) = (most(&memory[..rooms / 5]), most(&memory[memory.len() - rooms / 5..]));
    saving.sort();
    let (stalls, saving) = (shell.stats().stalls - stalls, saving[saving.len() / 2]);
    println!("{early} {late} {stalls} {} {} {}", slowest.as_micros(), saving.cpu.as_micros(), saving.wall.as_micros());
}

pub fn write(folder: &Path, name: &str, text: impl AsRef<[u8]>) {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| std::fs::write(path, text))
        .expect("it is written");
}

pub fn disc(hue: usize) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><circle cx="16" cy="16" r="15" fill="hsl({hue},70%,50%)"/></svg>"#
    )
}

fn size(table: &mut Table) {
    let name = format!("../ship/wayfare-player{}", std::env::consts::EXE_SUFFIX);
    let (what, target) = ("The shipped player, stripped", "under 14 MB");
    match Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).metadata() {
        Ok(file) => table.row(what, target, megabytes(file.len())).met(file.len() < 14_000_000),
        Err(_) => table.row(what, target, "not measured: run `cargo build --profile ship -p wayfare-player` first"),
    };
}

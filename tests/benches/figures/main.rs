//! Measures Wayfare against its targets, and prints one table: `cargo bench -p wayfare-tests [-- AREA...]`.
//!
//! `--small` after the areas uses a tenth and a fiftieth of the large game, for a quick look.

mod busy;
mod engine;
mod hints;
mod lsp;
mod pack;
mod paths;
mod player;
mod process;
mod prove;
mod still;
mod table;
mod weather;

use std::path::PathBuf;
use std::process::ExitCode;

use table::Table;
use wayfare_tests::large::Large;

type Area = (&'static str, fn(&mut Table));

const AREAS: &[Area] = &[
    // One line for each module.
    ("pack", pack::measure),
    ("lsp", lsp::measure),
    ("prove", prove::measure),
    ("hints", hints::measure),
    ("paths", paths::measure),
    ("engine", engine::measure),
    ("player", player::measure),
    ("busy", busy::measure),
    ("weather", weather::measure),
    ("still", still::measure),
];

/// Work that is measured in a process of its own: see [`process::run`].
const JOBS: &[process::Job] = &[
    // One line for each job.
    ("pack", pack::job),
    ("prove", prove::job),
    ("first-frame", player::first_frame),
    ("tour", player::tour),
    ("window", still::job),
];

/// The large game and its tenth, written on first use and then kept in the target folder.
fn games() -> [(Large, PathBuf); 2] {
    let small = std::env::args().any(|argument| argument == "--small");
    let games = if small { [Large::TENTH, Large::with_rooms(10)] } else { [Large::FULL, Large::TENTH] };
    games.map(|game| (game, game.kept_in(env!("CARGO_TARGET_TMPDIR").as_ref()).expect("the game can be written")))
}

fn main() -> ExitCode {
    if process::serve(JOBS) {
        return ExitCode::SUCCESS;
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|wanted| AREAS.iter().all(|(name, _)| name != wanted)) {
        let names: Vec<_> = AREAS.iter().map(|(name, _)| *name).collect();
        eprintln!("there is no area \"{unknown}\"; there are {}", names.join(", "));
        return ExitCode::from(2);
    }
    let mut table = Table::default();
    for (name, measure) in AREAS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|w| w == name)) {
        eprintln!("measuring {name}");
        measure(&mut table);
    }
    print!("{table}");
    ExitCode::SUCCESS
}

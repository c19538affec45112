//! Time to a verdict: packing, the proof, the replay and the list of what is never reached, in a fresh process.

use std::path::Path;
use std::time::Duration;

use wayfare_pack::{Packer, Prover};
use wayfare_tests::generated::Zones;

use crate::process::{self, Cost};
use crate::table::{Table, median, megabytes, time};

/// Rooms, whether the zones join, and whether keys burn.
const TWELVE: [(usize, bool, bool); 12] = [
    (39, false, false),
    (37, false, true),
    (20, false, true),
    (25, false, false),
    (37, false, false),
    (21, false, true),
    (26, true, false),
    (39, true, true),
    (27, true, true),
    (38, true, true),
    (29, true, false),
    (22, true, true),
];

/// Rooms, heroes, and the seconds allowed.
const LARGE: [(usize, usize, u64); 4] = [(60, 4, 10), (100, 3, 10), (200, 1, 10), (100, 5, 60)];

pub fn job(arguments: &[String]) {
    let packed = Packer::new(&arguments[0]).pack();
    let proof = Prover::of(&packed).expect("the game packs").time(Duration::from_secs(300)).prove();
    println!("{:?}, {:.1e} states", proof.verdict, proof.states);
}

fn prove(zones: Zones) -> Cost {
    process::run("prove", &[zones.documents().folder().path()])
}

fn row(table: &mut Table, what: &str, seconds: u64, costs: impl Iterator<Item = Cost>) {
    let costs = costs.collect::<Vec<_>>();
    let slowest = costs.iter().max().expect("a game was proved");
    let peak = costs.iter().filter_map(|cost| cost.peak_bytes).max();
    let is_settled = costs.iter().all(|cost| !cost.printed.starts_with("Unknown"));
    let memory = peak.map_or(String::new(), |peak| format!(", {}", megabytes(peak)));
    table
        .row(
            format!("Prove {what}"),
            format!("{seconds} s, 2 GB"),
            format!("{}{memory} ({})", time(slowest.wall), slowest.printed),
        )
        .met(
            is_settled && slowest.wall <= Duration::from_secs(seconds) && peak.is_none_or(|peak| peak < 2_000_000_000),
        );
}

pub fn measure(table: &mut Table) {
    let twelve =
        (11..).zip(TWELVE).map(|(seed, (rooms, open, burn_keys))| Zones { seed, rooms, heroes: 3, open, burn_keys });
    row(
        table,
        "twelve games of 3 heroes and 20 to 39 rooms, the slowest",
        1,
        twelve.map(|zones| median(3, || prove(zones))),
    );
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/sample");
    row(table, "the sample game", 1, [median(3, || process::run("prove", &[&sample]))].into_iter());
    for (rooms, heroes, seconds) in LARGE {
        let games = [(1, false), (2, false), (3, true)].map(|(seed, burn_keys)| Zones {
            seed,
            rooms,
            heroes,
            open: true,
            burn_keys,
        });
        row(
            table,
            &format!("{rooms} open rooms, heroes: {heroes}, the slowest of three"),
            seconds,
            games.into_iter().map(prove),
        );
    }
}

//! Time to a verdict: packing, the proof, the replay and the list of what is never reached, in a fresh process.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use wayfare_pack::{Packer, Prover};
use wayfare_tests::generated::{Adventure, Documents, Zones};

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
const ADVENTURES: [(usize, usize, u64); 5] = [(120, 1, 1), (40, 3, 2), (80, 2, 5), (80, 3, 10), (120, 5, 60)];

/// Likewise, for heroes who cannot always meet.
const LARGE: [(usize, usize, u64); 4] = [(60, 4, 10), (100, 3, 10), (200, 1, 10), (100, 5, 60)];

pub fn job(arguments: &[String]) {
    let packed = Packer::new(&arguments[0]).pack();
    let proof = Prover::of(&packed).expect("the game packs").time(Duration::from_secs(300)).prove();
    println!("{:?}, {:.1e} states", proof.verdict, proof.states);
}

fn prove(documents: &Documents) -> Cost {
    process::run("prove", &[documents.folder().path()])
}

/// Four games of one size: plain, with a trap, with a map, and with chapters and a trap.
fn adventures(rooms: usize, heroes: usize) -> [Adventure; 4] {
    let plain = Adventure { rooms, heroes, wanderers: 1, ..Adventure::default() };
    [
        Adventure { seed: 1, ..plain },
        Adventure { seed: 2, trap: true, ..plain },
        Adventure { seed: 3, has_map: true, ..plain },
        Adventure { seed: 4, has_chapters: true, trap: true, ..plain },
    ]
}

/// One room, whose door ends the game.
fn hall(game: Value, mut room: Value, needs: Value) -> Documents {
    room["hotspots"] = json!({ "door": { "name": "door" }, "till": { "name": "till" } });
    let door = json!({ "verb": "use", "a": "door", "if": needs, "do": [{ "end": true }] });
    room["on"] = room["on"].as_array().into_iter().flatten().cloned().chain([door]).collect();
    Documents::new(game, json!({ "hall": room }))
}

fn purses() -> Documents {
    let game = json!({
        "characters": { "hero": { "name": "Ada" }, "bo": { "name": "Bo" } },
        "players": { "ids": ["hero", "bo"] },
        "items": { "coin": { "name": "coin", "stack": 9999 } },
    });
    let has = |count| json!({ "has": "coin", "count": count });
    let rules = json!([
        { "verb": "take", "a": "till", "do": [{ "gain": "coin", "count": 25 }] },
        { "verb": "use", "a": "till", "if": has(7), "do": [{ "lose": "coin", "count": 7 }] },
    ]);
    hall(game, json!({ "on": rules }), has(5000))
}

fn topics() -> Documents {
    let ids = || (0..100).map(|number| format!("topic{number}"));
    let topics: Vec<_> = ids().map(|id| json!({ "id": id, "topic": id, "once": true, "do": ["So."] })).collect();
    let room = json!({ "actors": { "ida": { "char": "ida" } }, "talk": { "ida": topics } });
    let game = json!({ "characters": { "hero": { "name": "Ada" }, "ida": { "name": "Ida" } } });
    hall(game, room, json!({ "all": ids().map(|id| json!({ "seen": id })).collect::<Vec<_>>() }))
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
    for (rooms, heroes, seconds) in ADVENTURES {
        let what = format!("an adventure of {rooms} rooms, heroes: {heroes}, the slowest of four");
        row(table, &what, seconds, adventures(rooms, heroes).into_iter().map(|game| prove(&game.documents())));
    }
    let wanderers = Adventure { seed: 5, rooms: 40, heroes: 1, wanderers: 6, ..Adventure::default() }.documents();
    for (what, game) in [("two purses of 9,999", purses()), ("six wanderers", wanderers), ("100 topics", topics())] {
        row(table, what, 10, [prove(&game)].into_iter());
    }
    let twelve =
        (11..).zip(TWELVE).map(|(seed, (rooms, open, burn_keys))| Zones { seed, rooms, heroes: 3, open, burn_keys });
    row(
        table,
        "twelve games of 3 heroes and 20 to 39 rooms, the slowest",
        1,
        twelve.map(|zones| median(3, || prove(&zones.documents()))),
    );
    for (what, folder, seconds) in [("The Late Post", "sample", 1), ("Lost to Water", "lost-to-water", 10)] {
        let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(folder);
        row(table, what, seconds, [median(3, || process::run("prove", &[&game]))].into_iter());
    }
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
            games.into_iter().map(|zones| prove(&zones.documents())),
        );
    }
}

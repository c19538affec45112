//! Packing the large game: from nothing, and after an edit. The game's files are in the system's page cache throughout.

use std::fs;
use std::path::Path;
use std::time::Duration;

use wayfare_pack::Packer;
use wayfare_tests::large::Large;

use crate::process::{self, Cost};
use crate::table::{Table, median, megabytes, time, timed};

/// Packs the game with the cache, as `wayfare check` does; given a third path, writes it there as `build` does.
pub fn job(arguments: &[String]) {
    let packed = Packer::new(&arguments[0]).cache(&arguments[1]).pack();
    assert!(packed.bundle().is_some(), "{:?}", packed.diagnostics.first());
    if let Some(file) = arguments.get(2) {
        packed.write(file).expect("the bundle can be written");
    }
}

fn cold(game: &Path, scratch: &Path) -> Cost {
    median(3, || {
        let _ = fs::remove_dir_all(scratch);
        process::run("pack", &[game, &scratch.join("cache"), &scratch.join("game.wfb")])
    })
}

pub fn measure(table: &mut Table) {
    let [(large, game), (small, small_game)] = crate::games();
    let scratch = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("pack");
    let (cache, bundle) = (scratch.join("cache"), scratch.join("game.wfb"));
    let (base, whole) = (cold(&small_game, scratch), cold(&game, scratch));

    let weight = megabytes(bundle.metadata().expect("the bundle was written").len());
    table.row(format!("Cold pack, {} rooms, written", large.rooms()), "", format!("{}, {weight}", time(whole.wall)));
    let times = (large.rooms() / small.rooms()) as f64;
    let growth = whole.wall.div_duration_f64(base.wall);
    table
        .row(
            format!("Cold pack, {times} times the game"),
            format!("at most {} times the time", times * 1.2),
            format!("{growth:.1} times"),
        )
        .peer(format!("{} rooms: {}", small.rooms(), time(base.wall)))
        .met(growth <= times * 1.2);
    match whole.cpu.zip(whole.peak_bytes) {
        Some((cpu, peak)) => {
            let busy = cpu.div_duration_f64(whole.wall);
            table.row("Cold pack, cores busy", "both of two", format!("{busy:.2}")).met(busy >= 1.6);
            table.row("Cold pack, peak memory", "under 1 GB", megabytes(peak)).met(peak < 1_000_000_000);
        }
        None => drop(table.row("Cold pack, cores and memory", "", "not measured: needs Linux")),
    }

    let mut edits = 0;
    let mut after_an_edit = |repack: &mut dyn FnMut() -> Duration| {
        median(5, || {
            edits += 1;
            Large::reword(&game, edits).expect("the game can be edited");
            repack()
        })
    };
    let mut packer = Packer::new(&game).cache(&cache);
    assert!(packer.pack().bundle().is_some());
    let reload = after_an_edit(&mut || timed(|| packer.pack()));
    let check = after_an_edit(&mut || process::run("pack", &[&game, &cache]).wall);
    let build = after_an_edit(&mut || process::run("pack", &[&game, &cache, &bundle]).wall);
    Large::reword(&game, 0).expect("the game can be edited");
    let copy = median(3, || {
        let (mut from, mut to) = (fs::File::open(&bundle).unwrap(), fs::File::create(scratch.join("copy")).unwrap());
        timed(|| std::io::copy(&mut from, &mut to).and_then(|_| to.sync_all()).expect("the bundle can be copied"))
    });
    for (what, took, peer) in [
        ("in a running `play`", reload, String::new()),
        ("in a new process", check, String::new()),
        ("in a new process, written", build, format!("copying the bundle: {}", time(copy))),
    ] {
        let share = whole.wall.div_duration_f64(took);
        table
            .row(
                format!("Repack after editing a line, {what}"),
                "1/20 of cold",
                format!("{}, 1/{share:.0}", time(took)),
            )
            .peer(peer)
            .met(share >= 20.0);
    }
    let _ = fs::remove_dir_all(scratch);
}

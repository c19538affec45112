//! The engine alone: parking, headless play and saving.

use std::hint::black_box;
use std::time::Duration;

use serde_json::json;
use wayfare_engine::{Frame, Game, Input, Point};
use wayfare_pack::{Packer, Play};
use wayfare_tests::generated::Documents;
use wayfare_tests::in_checkout;

use crate::table::{Table, median, time, timed};

pub fn measure(table: &mut Table) {
    parking(table);
    headless(table);
    saving(table);
}

/// A game of two worlds, with `count` crates in the first.
fn with_crates(count: usize) -> Game {
    let destinations = ["home", "away"].map(|id| json!({ "id": id, "name": id, "scene": id }));
    let game = json!({
        "travel": { "destinations": destinations, "carry": ["companion"] },
        "objectTypes": { "crate": { "name": "crate", "tags": ["cargo"] } },
        "start": { "intro": [{ "spawn": "crate", "id": "first", "at": "hero" }] },
    });
    let props: serde_json::Map<_, _> = (0..20).map(|n| (format!("prop{n}"), json!({ "name": "prop" }))).collect();
    let mut game = Game::new(Documents::new(game, json!({ "home": {}, "away": { "props": props } })).pack(), 0);
    for n in 1..count {
        game.spawn("crate", &format!("crate{n}"), Point::new(300.0, 350.0)).expect("the id is free");
    }
    game
}

fn fly(game: &mut Game, to: &str) {
    game.travel().travel(to, true).expect("the trip is open");
    game.take_events();
}

fn parking(table: &mut Table) {
    let round_trip = |count| {
        let mut game = with_crates(count);
        median(21, || timed(|| ["away", "home"].map(|to| fly(&mut game, to))))
    };
    let (some, many) = (round_trip(10_000), round_trip(100_000));
    let growth = many.as_secs_f64() / some.as_secs_f64();
    table.row("Parking and return, 10,000 entities", "", time(some));
    table.row("The same, 100,000", "", format!("{}, {growth:.1} times", time(many)));

    let frame_time = |count| {
        let (mut game, mut frame) = (with_crates(count), Frame::default());
        fly(&mut game, "away");
        let mut draw = || {
            game.advance(16);
            game.draw(black_box(&mut frame));
        };
        median(21, || timed(|| (0..1000).for_each(|_| draw())))
    };
    let (none, parked) = (frame_time(1), frame_time(100_000));
    let micros = |thousand: Duration| format!("{:.1} µs", thousand.as_secs_f64() * 1000.0);
    let row = table.row("The engine's frame with 100,000 parked", "as with none", micros(parked));
    row.peer(format!("with none: {}", micros(none))).met(parked.as_secs_f64() < none.as_secs_f64() * 1.1);
}

/// The sample game's walkthrough, each action with its walk, its lines and its cutscenes, over and over.
fn headless(table: &mut Table) {
    let bundle = Packer::new(in_checkout("examples/sample")).pack().bundle().expect("the sample packs").clone();
    let script = std::fs::read_to_string(in_checkout("examples/sample/tests/walkthrough.play")).expect("it is there");
    let steps: Vec<Vec<&str>> = script.lines().map(|line| line.split_whitespace().collect()).collect();
    let actions = steps.iter().filter(|step| step.first() == Some(&"do")).count();
    let mut game = Game::new(bundle, 0);
    let mut play = || {
        game.restart();
        game.settle();
        for step in &steps {
            let input = match step[..] {
                ["do", verb, a, ref b @ ..] => Some(Input::act(verb, a, b.first().copied())),
                ["choose", option] => Some(Input::Choose(option.parse::<usize>().expect("a number") - 1)),
                ["switch", hero] => Some(Input::Switch(hero.into())),
                ["go", place] => Some(Input::Go(place.into())),
                ["travel", to] => game.travel().travel(to, false).map(|()| None).expect("the trip starts"),
                ["wait", seconds] => {
                    game.advance((seconds.parse::<f64>().expect("a number") * 1000.0) as u32);
                    continue;
                }
                _ => continue,
            };
            if let Some(input) = input {
                game.input(input).expect("the step is possible");
            }
            game.settle();
            black_box(game.take_events());
        }
        assert!(game.ended());
    };
    let rate = (100 * actions) as f64 / median(5, || timed(|| (0..100).for_each(|_| play()))).as_secs_f64();
    table
        .row("Headless, the sample's walkthrough", "100,000 actions/s", format!("{rate:.0} actions/s"))
        .met(rate >= 1e5);
}

/// At the end of the large game, with all that it has to remember.
fn saving(table: &mut Table) {
    let [(_, folder), _] = crate::games();
    let script = std::fs::read_to_string(folder.join("tests/walkthrough.play")).expect("it is there");
    let bundle = Packer::new(folder).pack().bundle().expect("the large game packs").clone();
    let mut play = Play::start(bundle.clone(), 0);
    let actions: Vec<&str> = script.lines().filter(|step| step.starts_with("do ")).collect();
    let took = median(9, || {
        play = Play::start(bundle.clone(), 0);
        timed(|| actions.iter().for_each(|step| assert!(play.step(step).ok(), "{step}")))
    });
    let rate = actions.len() as f64 / took.as_secs_f64();
    table
        .row("Headless, the large game's playscript", "100,000 actions/s", format!("{rate:.0} actions/s"))
        .met(rate >= 1e5);

    let (game, snapshot) = (play.game(), play.game().snapshot());
    let on_frame = median(21, || timed(|| (0..1000).for_each(|_| drop(black_box(game.snapshot())))));
    let elsewhere = median(21, || timed(|| snapshot.encode()));
    let row = table.row(
        "Saving the large game, on the frame's path",
        "1 ms",
        format!("{:.1} µs", on_frame.as_secs_f64() * 1000.0),
    );
    row.peer(format!("off it: {} for {} kB", time(elsewhere), snapshot.encode().len() / 1000))
        .met(on_frame < Duration::from_secs(1));
}

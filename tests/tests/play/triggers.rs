//! Zones of the floor: what they set off, when, and what they do to a walk.

use fastrand::Rng;
use serde_json::{Value, json};
use wayfare_engine::{Draw, Event, Frame, Game, Input, Point};
use wayfare_format::{Trigger, Zones, crossings};
use wayfare_tests::generated::Documents;

use crate::properties::skipping_equals_watching;
use crate::session::{Session, draft, pack};

/// A hall with the hero at 320, 360, a lever that is used from 600, 360, and each trigger across the floor at `[x, w]`.
fn hall(game: Value, mut room: Value, places: &[(&str, [f64; 2])]) -> Documents {
    room["hotspots"]["lever"] = json!({ "name": "lever" });
    room["on"] = json!([{ "verb": "use", "a": "lever", "do": [{ "set": "pulled" }] }]);
    let mut documents = draft(game, json!({ "hall": room, "yard": {} }));
    let layout = documents.0.get_mut("layout/hall").unwrap();
    layout["hotspots"]["lever"] = json!({ "rect": [580, 200, 40, 40], "approach": [600, 360] });
    for (id, [x, width]) in places {
        layout["triggers"][id] = json!({ "rect": [x, 300, width, 95] });
    }
    documents
}

/// With one trigger, `board`, that begins a second's walk to the right.
fn board(trigger: Value, width: f64) -> Session {
    Session::new(pack(&hall(json!({}), json!({ "triggers": { "board": trigger } }), &[("board", [470.0, width])])), 0)
}

fn counting() -> Value {
    json!({ "onEnter": [{ "inc": "ins" }], "onLeave": [{ "inc": "outs" }] })
}

fn counts(play: &Session) -> [Value; 2] {
    [play.flag("ins"), play.flag("outs")]
}

#[test]
fn commands_that_take_no_time_run_at_the_edge_and_leave_the_walk_alone() {
    let mut play = board(counting(), 30.0);
    play.step("do use lever &; wait 0.999; expect '!ins'; wait 0.001; expect 'ins'; expect { standsIn: 'board' }");
    play.step("wait 0.199; expect '!outs'; wait 0.001; expect 'outs'; expect { not: { standsIn: 'board' } }");
    play.step("wait 0.667; expect 'pulled'");
    assert_eq!(play.place_of("hero"), [600.0, 360.0]);
}

#[test]
fn a_line_is_crossed_within_a_millisecond_and_along_a_wall() {
    let mut play = board(counting(), 0.0);
    play.step("tap 620 399; tap 20 399; tap 20 250; tap 620 250");
    assert_eq!(counts(&play), [3, 3]);
}

#[test]
fn commands_that_take_time_stop_the_hero_in_the_zone_however_thin() {
    let mut play = board(json!({ "onEnter": ["Creak."], "onLeave": [{ "inc": "outs" }] }), 0.0);
    assert_eq!(play.said("do use lever"), ["Creak."]);
    play.step("expect { all: [{ standsIn: 'board' }, '!pulled', '!outs'] }; do use lever; expect 'pulled'");
    assert_eq!(play.flag("outs"), 1);
}

#[test]
fn one_zone_is_left_before_the_next_is_entered() {
    let wet = json!({ "onEnter": [{ "set": "wet" }], "onLeave": [{ "unset": "wet" }] });
    let room = json!({ "triggers": { "pool": wet, "ford": wet } });
    let mut play = Session::new(pack(&hall(json!({}), room, &[("pool", [400.0, 50.0]), ("ford", [450.0, 50.0])])), 0);
    play.step("tap 470 350; expect 'wet'; tap 450 350; expect 'wet'; tap 420 350; expect 'wet'");
    play.step("tap 600 350; expect '!wet'");
}

#[test]
fn being_placed_arriving_and_leaving_the_room_set_nothing_off() {
    let mut play = board(counting(), 30.0);
    play.step("exec { place: ['hero', [480, 350]] }; expect { standsIn: 'board' }; exec { goto: 'yard' }");
    play.step("expect { not: { standsIn: 'hall.board' } }; exec { goto: 'hall' }; expect { standsIn: 'board' }");
    assert_eq!(counts(&play), [Value::Null, Value::Null]);
}

#[test]
fn a_scripted_walk_waits_for_the_commands_and_skips_alike() {
    let mut play = board(json!({ "onEnter": ["Creak.", { "inc": "ins" }], "onLeave": [{ "inc": "outs" }] }), 0.0);
    play.step("exec { cutscene: [{ walk: [600, 360] }, 'There.'] } &");
    while !play.game().at_rest() {
        skipping_equals_watching(play.game(), "over a trigger");
        play.step("wait 0.25");
    }
    assert_eq!((counts(&play), play.place_of("hero")), ([json!(1), json!(1)], [600.0, 360.0]));
}

#[test]
fn a_trigger_that_sends_the_hero_back_ends_any_walk() {
    let mut play = board(json!({ "if": "!pass", "onEnter": ["Halt.", { "walk": [400, 360] }] }), 30.0);
    for walk in ["do use lever", "exec { walk: [600, 360] }"] {
        assert_eq!((play.said(walk), play.place_of("hero")), (vec!["Halt.".to_owned()], [400.0, 360.0]));
    }
    play.step("expect '!pulled'; exec { set: 'pass' }; do use lever; expect 'pulled'");
}

#[test]
fn a_trap_retries_from_a_zone_that_was_walked_through() {
    let room = json!({ "triggers": { "camp": { "onEnter": [{ "savepoint": true }] }, "pit": { "onEnter": [{ "retry": true }] } } });
    let mut play = Session::new(pack(&hall(json!({}), room, &[("camp", [400.0, 20.0]), ("pit", [470.0, 20.0])])), 0);
    play.step("do use lever; expect { all: [{ standsIn: 'camp' }, '!pulled'] }");
}

#[test]
fn a_walk_pauses_while_another_sequence_runs() {
    let mut play = board(counting(), 30.0);
    play.step("do use lever &; exec { wait: 3000 } &; wait 3.9; expect !ins; wait 1; expect 'pulled'");
    assert_eq!(counts(&play), [1, 1]);
}

#[test]
fn only_those_who_are_named_set_it_off() {
    let mut trigger = counting();
    trigger["who"] = json!("ida");
    let patrol = json!({ "id": "patrol", "do": [{ "walk": [600, 375], "who": "ida" }] });
    let watch =
        json!({ "id": "watch", "do": [{ "waitUntil": { "standsIn": "board", "who": "ida" } }, { "set": "seen" }] });
    let room =
        json!({ "actors": { "ida": { "char": "ida" } }, "triggers": { "board": trigger }, "scripts": [patrol, watch] });
    let game = json!({ "characters": { "ida": { "name": "Ida" } } });
    let mut play = Session::new(pack(&hall(game, room, &[("board", [470.0, 0.0])])), 0);
    play.step("do use lever; wait 5; expect 'seen'");
    assert_eq!(counts(&play), [1, 1]);
}

#[test]
fn a_location_has_its_types_triggers_and_counts_once_for_itself() {
    let mut documents = draft(json!({}), json!({ "a": { "type": "cell" }, "b": { "type": "cell" } }));
    documents.add_room(
        "room-types",
        "cell",
        json!({ "triggers": { "mat": { "onEnter": [{ "once": [{ "inc": "ins" }] }] } } }),
    );
    documents.0.get_mut("layout/cell").unwrap()["triggers"] =
        json!({ "mat": { "poly": [[340, 280], [380, 340], [340, 400]] } });
    let mut play = Session::new(pack(&documents), 0);
    play.step("tap 350 350; tap 300 350; tap 350 350; exec { goto: 'b' }; tap 350 350");
    assert_eq!(play.flag("ins"), 2);
}

#[test]
fn mud_slows_colours_and_squelches_while_it_is_on() {
    let game = json!({
        "audio": { "sfx": { "tap": "tone.ogg", "squelch": "tone.ogg" } },
        "characters": { "hero": { "name": "Me", "sprites": { "idle": ["a"] } } },
    });
    let mud = json!({ "if": "!dry", "speed": 0.5, "tint": "#804020", "footsteps": "squelch" });
    let bundle =
        pack(&hall(game, json!({ "footsteps": "tap", "triggers": { "mud": mud } }), &[("mud", [470.0, 150.0])]));
    let color = |game: &Game| {
        let mut frame = Frame::default();
        game.draw(&mut frame);
        frame.draws.iter().find_map(|draw| if let Draw::Art { color, .. } = draw { Some(*color) } else { None })
    };
    let mut game = Game::new(bundle.clone(), 0);
    game.input(Input::Tap(Point::new(590.0, 360.0))).unwrap();
    game.settle();
    let sounds =
        game.take_events().into_iter().filter_map(|it| if let Event::Sfx { id, .. } = it { Some(id) } else { None });
    assert_eq!(sounds.collect::<Vec<_>>(), ["tap", "tap", "tap", "squelch", "squelch"]);
    assert_eq!((game.clock(), color(&game)), (2600, Some([128, 64, 32, 255])));

    let mut play = Session::new(bundle, 0);
    play.step("tap 590 360 &; wait 1.8; exec { set: 'dry' }");
    assert_eq!((play.game().clock(), color(play.game())), (2200, Some([255; 4])));
}

/// Corners on a coarse grid, so that paths often run along edges and through corners.
#[test]
fn crossings_account_for_every_point_of_a_path() {
    for seed in 0..400 {
        let mut dice = Rng::with_seed(seed);
        let mut points = |count| (0..count).map(|_| Point::new(dice.u8(..7).into(), dice.u8(..7).into())).collect();
        let trigger = |outline: Vec<Point>| Trigger {
            id: Default::default(),
            outline,
            who: Vec::new(),
            when: Default::default(),
            on_enter: None,
            on_leave: None,
            speed: 1.0,
            tint: None,
            footsteps: None,
        };
        let (triggers, path) = ([3, 4, 6].map(|count| trigger(points(count))), points(4));
        let found = crossings(&triggers, &path);
        let mut zones = Zones::at(&triggers, path[0]);
        for crossing in &found {
            assert!(crossing.from == zones && crossing.to != zones, "seed {seed}");
            zones = crossing.to;
            assert_eq!(Zones::at(&triggers, crossing.at), zones, "seed {seed}");
        }
        assert_eq!(zones, Zones::at(&triggers, path[3]), "seed {seed}");
        for _ in 0..50 {
            let (segment, share) = (dice.usize(..3), dice.f64());
            let last = found.iter().rfind(|it| (it.segment, it.share) <= (segment, share));
            let (point, expected) = (path[segment].towards(path[segment + 1], share), last.map(|it| it.to));
            let is_a_corner = path[segment] == path[segment + 1];
            assert!(
                is_a_corner || Zones::at(&triggers, point) == expected.unwrap_or(Zones::at(&triggers, path[0])),
                "seed {seed}"
            );
        }
    }
}

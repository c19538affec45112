//! Taps, clicks and keys in the scene.

use wayfare_player::{Command, Key, Phase, Pointer, Screen, ShellEvent};

use crate::games::{INN, close_up, inn};
use crate::rig::{FINGER, Rig};

#[test]
fn a_double_click_takes_the_exit_and_a_single_one_only_walks() {
    let mut rig = Rig::start(&INN).idle();
    let door = rig.anchor("door");
    rig.touch(Pointer::Mouse, door);
    rig.settle();
    assert_eq!(rig.game().room(), "hall");
    assert!(rig.game().position().x > 540.0);
    rig.touch(Pointer::Mouse, door);
    rig.advance(120);
    rig.touch(Pointer::Mouse, door);
    rig.settle();
    assert_eq!(rig.game().room(), "yard");
}

#[test]
fn a_finger_that_just_misses_finds_the_target_and_a_mouse_does_not() {
    for (pointer, rung) in [(FINGER, true), (Pointer::Mouse, false)] {
        let mut rig = Rig::start(&INN).on_a_phone().idle();
        rig.press(Command::Verb("use".into()));
        let [x, y] = rig.anchor("bell");
        rig.touch(pointer, [x + 40.0, y - 30.0]);
        rig.settle();
        assert_eq!(rig.game().journal()[1].done, rung);
    }
}

#[test]
fn a_small_thing_on_a_large_one_is_as_large_as_a_finger() {
    let mut rig = Rig::start(&INN).on_a_phone().idle();
    rig.press(Command::Verb("take".into()));
    let [x, y] = rig.anchor("penny");
    rig.touch(FINGER, [x + 36.0, y + 24.0]);
    rig.settle();
    assert!(rig.holds("coin"));
    assert!(rig.shows("Done: Find some money"));
}

#[test]
fn a_finger_finds_a_thin_picture_that_it_just_misses_but_not_from_far_within_its_box() {
    let rope =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300"><path d="M0 0h4l296 300h-4z"/></svg>"#;
    let room = "props: { rope: { name: 'rope', img: 'rope' } }, look: { rope: 'Frayed.' }";
    let game = close_up("", room, "props: { rope: { x: 300, y: 350 } }").with("art/rope.svg", rope).pack();
    for (pointer, x, found) in [(FINGER, 318.0, true), (Pointer::Mouse, 318.0, false), (FINGER, 380.0, false)] {
        let mut rig = Rig::start(&game).on_a_phone().idle();
        let at = rig.stage().screen_point(wayfare_engine::Point::new(x, 200.0));
        rig.touch(pointer, at);
        assert_eq!(!rig.game().speech().is_empty(), found, "at {x}");
    }
}

#[test]
fn a_long_press_opens_the_coin_and_may_slide_onto_a_verb() {
    let mut rig = Rig::start(&INN).on_a_phone().idle();
    rig.send(ShellEvent::Pointer(FINGER, Phase::Down, rig.anchor("penny")));
    let wait = rig.next_wake().unwrap();
    rig.advance(wait);
    let take = rig.control(&Command::CoinVerb("take".into())).unwrap().area.centre();
    rig.send(ShellEvent::Pointer(FINGER, Phase::Move, take));
    assert!(rig.shows("Pick up penny"));
    rig.send(ShellEvent::Pointer(FINGER, Phase::Up, take));
    rig.settle();
    assert!(rig.holds("coin"));
}

#[test]
fn with_the_coin_alone_there_is_no_verb_bar_and_a_right_click_opens_it() {
    let mut rig = Rig::start(&inn().and("input: { style: 'coin' }").pack()).idle();
    assert!(rig.control(&Command::Verb("look".into())).is_none());
    let (rope, stood) = (rig.control(&Command::Item("rope".into())).unwrap().area.centre(), rig.game().position());
    rig.send(ShellEvent::RightClick(rope));
    rig.touch(Pointer::Mouse, rig.at(60.0, 300.0));
    rig.settle();
    assert_eq!(rig.game().position(), stood, "the click that closes the coin goes no further");
    rig.send(ShellEvent::RightClick(rope));
    rig.press(Command::CoinVerb("look".into()));
    assert!(rig.shows("Good rope."));
}

#[test]
fn an_item_is_used_by_two_taps_or_by_dragging_it() {
    for drag in [false, true] {
        let mut rig = Rig::start(&INN).on_a_phone().idle();
        if drag {
            let rope = rig.control(&Command::Item("rope".into())).unwrap().area.centre();
            rig.send(ShellEvent::Pointer(FINGER, Phase::Down, rope));
            rig.send(ShellEvent::Pointer(FINGER, Phase::Move, rig.anchor("bell")));
            rig.send(ShellEvent::Pointer(FINGER, Phase::Up, rig.anchor("bell")));
        } else {
            rig.press(Command::Item("rope".into()));
            assert!(rig.shows("Use rope with"));
            rig.touch(FINGER, rig.anchor("bell"));
        }
        rig.settle();
        assert!(rig.game().flags().iter().any(|(name, _)| name == "tied"), "dragging: {drag}");
    }
}

#[test]
fn one_control_names_every_hotspot() {
    let mut rig = Rig::start(&INN).on_a_phone().idle();
    let count = |rig: &Rig, name: &str| rig.words().iter().filter(|&&text| text == name).count();
    let before: Vec<_> =
        rig.game().targets().into_iter().map(|target| (count(&rig, &target.name), target.name)).collect();
    rig.press(Command::Reveal);
    for (times, name) in before.iter() {
        assert_eq!(count(&rig, name), times + 1, "{name}");
    }
}

#[test]
fn a_tap_ends_a_line_and_a_button_skips_the_cutscene() {
    let mut rig = Rig::start(&INN).idle();
    rig.begin("use", "bell");
    rig.advance(1000);
    assert!(rig.shows("Who is there?"));
    rig.touch(FINGER, rig.at(100.0, 350.0));
    assert!(rig.shows("Nobody, it seems."));
    rig.press(Command::Skip);
    assert!(rig.game().at_rest());
}

#[test]
fn a_hurried_tap_does_not_answer_a_choice_that_has_just_appeared() {
    let mut rig = Rig::start(&INN).idle();
    rig.act("talk", "host");
    let weather = rig.control(&Command::Choose(1)).unwrap().area.centre();
    rig.press(Command::Choose(1));
    rig.touch(FINGER, weather);
    rig.touch(FINGER, weather);
    assert_eq!(rig.game().choices().len(), 4);
    rig.key(Key::Char('4'));
    rig.settle();
    assert!(rig.game().at_rest());
}

#[test]
fn a_full_bag_turns_its_pages_to_every_item() {
    let ids: Vec<_> = (0..23).map(|at| format!("i{at}")).collect();
    let items: String = ids.iter().map(|id| format!("{id}: {{ name: '{id}' }},")).collect();
    let game =
        format!("{{ id: 'bag', title: 'Bag', items: {{ {items} }}, start: {{ room: 'a', inventory: {ids:?} }} }}");
    let bundle = crate::games::Files::new().with("game.json5", game).with("rooms/a.json5", "{ name: 'A' }").pack();
    for mut rig in [Rig::start(&bundle), Rig::start(&bundle).on_a_phone()] {
        let mut unseen = ids.clone();
        for _ in 0..5 {
            unseen.retain(|id| rig.control(&Command::Item(id.clone())).is_none());
            rig.press(Command::TurnBag { forward: true });
        }
        assert_eq!(unseen, [""; 0]);
    }
}

#[test]
fn heroes_are_switched_and_the_map_leads_to_a_place() {
    let mut rig = Rig::start(&INN).idle();
    rig.press(Command::Switch("ben".into()));
    assert_eq!((rig.game().hero(), rig.game().room()), ("ben", "yard"));
    rig.press(Command::Open(Screen::Map(0)));
    rig.press(Command::Go("hall".into()));
    assert_eq!((rig.screen(), rig.game().room()), (None, "hall"));
}

#[test]
fn a_map_that_the_story_asks_for_opens_once_the_talking_is_over() {
    let mut rig = Rig::start(
        &inn().and("rules: { on: [{ verb: 'use', a: 'table', do: [{ map: true }, 'Let me see.'] }] }").pack(),
    )
    .idle();
    rig.begin("use", "table");
    assert!(rig.shows("Let me see."));
    rig.settle();
    rig.press(Command::Go("yard".into()));
    assert_eq!(rig.game().room(), "yard");
}

#[test]
fn the_travel_screen_says_what_a_trip_takes_and_shows_its_progress() {
    let mut rig = Rig::start(&INN).idle();
    rig.act("use", "ship");
    for text in ["You are here", "Quiet, and rather dusty.", "8 s", "Missing: fuel × 2", "Locked"] {
        assert!(rig.shows(text), "{text} is not among {:?}", rig.words());
    }
    rig.press(Command::Travel("moon".into()));
    assert!(rig.game().trip().is_none());
    rig.key(Key::Escape);
    assert_eq!((rig.game().travel_open(), rig.screen()), (false, None));
    rig.act("use", "tank");
    rig.act("use", "ship");
    rig.press(Command::Travel("moon".into()));
    rig.advance(3000);
    assert!(rig.shows("On the way to Moon") && rig.shows("5 s"), "{:?}", rig.words());
    rig.advance(6000);
    assert_eq!(rig.game().room(), "moon");
}

#[test]
fn a_trip_that_a_hook_makes_free_is_offered_as_free() {
    let files = inn();
    let game = std::fs::read_to_string(files.path().join("game.json5")).unwrap();
    let hooks = "travel: { hooks: [{ id: 'gift', hook: 'travel.depart', set: { free: true, seconds: 3 } }],";
    let mut rig = Rig::start(&files.with("game.json5", game.replace("travel: {", hooks)).pack()).idle();
    rig.act("use", "ship");
    assert!(rig.shows("3 s") && !rig.shows("fuel"), "{:?}", rig.words());
    rig.press(Command::Travel("moon".into()));
    assert!(rig.game().trip().is_some());
}

#[test]
fn the_travel_screen_lets_the_hero_walk_and_closes_out_of_reach() {
    let mut rig = Rig::start(&INN).idle();
    rig.act("use", "ship");
    let stood = rig.game().position();
    rig.touch(FINGER, rig.control(&Command::Panel).unwrap().area.centre());
    rig.settle();
    assert_eq!(rig.game().position(), stood, "the panel keeps taps from the floor");
    rig.touch(FINGER, rig.at(150.0, 380.0));
    rig.settle();
    assert!(rig.game().travel_open() && rig.game().position() != stood);
    rig.touch(FINGER, rig.at(620.0, 385.0));
    rig.settle();
    assert!(!rig.game().travel_open() && !rig.shows("Where to?"));
}

#[test]
fn no_run_of_events_at_any_size_panics_or_traps_the_player() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut rig = Rig::start(&INN);
    let keys = [
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Tab,
        Key::Enter,
        Key::Enter,
        Key::Escape,
        Key::Backspace,
        Key::Char('c'),
        Key::Char('2'),
    ];
    for size in [[1, 1], [90, 700], [700, 60], [480, 320], [1280, 720]] {
        rig = rig.sized(size);
        for _ in 0..300 {
            let at = size.map(|side| (rng.f32() * 1.2 - 0.1) * side as f32);
            let pointer = if rng.bool() { FINGER } else { Pointer::Mouse };
            match rng.u8(..8) {
                0..3 => rig.key(rng.choice(keys).unwrap()),
                3 => rig.touch(pointer, at),
                4 => rig.send(ShellEvent::RightClick(at)),
                5 => rig.advance(rng.u32(..900)),
                _ => rig.send(ShellEvent::Pointer(
                    pointer,
                    rng.choice([Phase::Down, Phase::Move, Phase::Up, Phase::Gone]).unwrap(),
                    at,
                )),
            }
            assert!(rig.controls().iter().any(|control| control.enabled), "nothing answers at {size:?}");
        }
    }
}

//! Tweens, depth and attachments. Each step is also made by a twin that is saved and loaded before it.

use serde_json::{Value, json};
use wayfare_engine::{Draw, Frame, Game, Input, Point, Rect};

use crate::properties::skipping_equals_watching;
use crate::session::{Session, draft, pack, saved};

/// A hall with a `crate` of 20 by 40 at 100, 320, a `post` at 500, 340 and a layer `cloud`; and a yard.
fn hall(game: Value, layout: Value) -> Session {
    let hall = json!({
        "props": { "crate": { "name": "crate", "img": "a" }, "post": { "name": "post", "img": "b" } },
        "stage": { "layers": [{ "id": "cloud", "image": "c", "role": "backdrop" }] },
        "look": { "crate": "A crate." },
    });
    let mut documents = draft(game, json!({ "hall": hall, "yard": {} }));
    let places = documents.0.get_mut("layout/hall").unwrap();
    places["props"] = json!({ "crate": { "x": 100, "y": 320 }, "post": { "x": 500, "y": 340 } });
    for (key, value) in layout.as_object().unwrap() {
        places["props"]["crate"][key] = value.clone();
    }
    places["markers"] = json!({ "corner": [600, 380] });
    Session::new(pack(&documents), 0)
}

fn plain() -> Session {
    hall(json!({}), json!({}))
}

fn frame(game: &Game) -> Frame {
    let mut frame = Frame::default();
    game.draw(&mut frame);
    frame
}

/// The place and colour of each upright picture, from back to front.
fn pictures(game: &Game) -> Vec<(Rect, [u8; 4])> {
    let picture = |draw| if let Draw::Art { rect, color, .. } = draw { Some((rect, color)) } else { None };
    frame(game).draws.into_iter().filter_map(picture).collect()
}

fn at(play: &Session, x: f64, y: f64) -> Option<String> {
    play.game().target_at(Point::new(x, y))
}

fn rounded(play: &Session, id: &str) -> [f64; 2] {
    play.place_of(id).map(f64::round)
}

#[test]
fn a_crate_slides_with_its_taps_and_leaves_a_still_scene() {
    let mut play = plain();
    play.step("exec { tween: 'crate', to: { x: 300 }, ms: 2000 } &; wait 0.5");
    assert_eq!((play.place_of("crate"), frame(play.game()).changes_in), ([150.0, 320.0], Some(0)));
    assert_eq!((at(&play, 150.0, 300.0).as_deref(), at(&play, 100.0, 300.0)), (Some("crate"), None));
    assert!(saved(play.game()).starts_with("wayfare-save 2") && !play.game().at_rest());
    play.step("wait 1.5");
    assert!(play.game().at_rest());
    assert_eq!((frame(play.game()).changes_in, play.game().next_wake()), (None, None));
    assert_eq!(play.said("verb look; tap 300 300"), ["A crate."]);
}

#[test]
fn a_game_without_tweens_still_saves_as_version_1() {
    assert!(saved(plain().game()).starts_with("wayfare-save 1"));
}

#[test]
fn easing_repeats_and_paths() {
    let after = |fields: &str, seconds: f64| {
        let mut play = plain();
        play.step(&format!("exec {{ tween: 'crate', ms: 1000, noWait: true, {fields} }}; wait {seconds}"));
        rounded(&play, "crate")
    };
    assert_eq!(after("to: { x: 200 }, ease: 'in'", 0.5), [125.0, 320.0]);
    assert_eq!(after("to: { x: 200 }, ease: 'out'", 0.5), [175.0, 320.0]);
    assert!(after("to: { x: 200 }, ease: 'back'", 0.7)[0] > 200.0);
    assert_eq!(after("by: { x: 100 }, yoyo: true", 1.25), [175.0, 320.0]);
    assert_eq!(after("by: { x: 100 }, yoyo: true", 9.0), [100.0, 320.0]);
    assert_eq!(after("by: { x: 100 }, repeat: 3", 2.25), [125.0, 320.0]);
    assert_eq!(after("by: { x: 100 }, repeat: 3", 9.0), [200.0, 320.0]);
    assert_eq!(after("by: { x: 100 }, repeat: 'forever'", 3600.5), [150.0, 320.0]);
    assert_eq!(after("path: [[100, 220], [400, 220]]", 0.5), [200.0, 220.0]);
    assert_eq!(after("path: [[100, 220]], to: 'corner', curve: true", 1.0), [600.0, 380.0]);
    assert_eq!(after("to: 'post'", 1.0), [500.0, 340.0]);
    assert_eq!(after("to: { x: { expr: '2 * 150' } }", 0.5), [200.0, 320.0]);
}

#[test]
fn a_new_tween_takes_one_property_over_from_where_it_is() {
    let mut play = plain();
    play.step("exec { tween: 'crate', to: [300, 120], ms: 2000, noWait: true }; wait 1");
    play.step("exec { tween: 'crate', to: { x: 0 }, ms: 1000, noWait: true }; wait 0.5");
    assert_eq!(play.place_of("crate"), [100.0, 170.0]);
    play.step("exec [{ tween: 'crate', by: { x: 30 }, ms: 100, noWait: true }, { waitTween: 'crate' }]");
    assert_eq!((play.place_of("crate"), play.game().clock()), ([30.0, 120.0], 2000));
}

#[test]
fn a_tween_stops_where_it_is_or_at_its_end_and_place_stops_it_too() {
    for (command, end) in [
        ("{ stopTween: 'crate' }", [150.0, 320.0]),
        ("{ stopTween: 'crate', finish: true }", [300.0, 320.0]),
        ("{ place: ['crate', [20, 330]] }", [20.0, 330.0]),
    ] {
        let mut play = plain();
        play.step(&format!(
            "exec {{ tween: 'crate', to: {{ x: 300 }}, ms: 2000, noWait: true }}; wait 0.5; exec {command}; wait 5"
        ));
        assert_eq!((play.place_of("crate"), frame(play.game()).changes_in), (end, None));
    }
}

#[test]
fn tweens_go_on_in_other_rooms_and_an_endless_one_never_drifts() {
    let (mut play, bob) = (plain(), "{ tween: 'post', by: { y: -40 }, ms: 1000, yoyo: true, repeat: 'forever' }");
    play.step(&format!(
        "exec [{bob}, {{ tween: 'crate', to: {{ x: 300 }}, ms: 2000, noWait: true }}, {{ goto: 'yard' }}]"
    ));
    assert_eq!(frame(play.game()).changes_in, None);
    play.step(&format!("wait 1.5; exec {{ goto: 'hall' }}; exec {bob}"));
    assert_eq!((play.place_of("crate"), play.place_of("post")), ([250.0, 320.0], [500.0, 320.0]));
    play.step("exec { goto: 'yard' }; wait 10.5; exec { goto: 'hall' }");
    assert_eq!((play.place_of("crate"), play.place_of("post")), ([300.0, 320.0], [500.0, 340.0]));
}

#[test]
fn a_parked_object_is_where_its_tween_has_got_to_and_a_despawned_one_is_forgotten() {
    let destinations =
        json!([{ "id": "earth", "name": "Earth", "scene": "hall" }, { "id": "moon", "name": "Moon", "scene": "yard" }]);
    let game = json!({ "objectTypes": { "ball": { "name": "ball", "img": "a" } }, "travel": { "destinations": destinations } });
    let mut documents = draft(
        game,
        json!({ "hall": { "onEnter": [{ "once": [{ "spawn": "ball", "id": "ball", "at": [100, 350] }] }] }, "yard": {} }),
    );
    documents.0.get_mut("game").unwrap()["travel"]["park"] = json!(true);
    let mut play = Session::new(pack(&documents), 0);
    play.step("exec [{ tween: 'ball', to: { x: 500, scale: 2 }, ms: 4000, noWait: true }, { goto: 'yard' }]; wait 1");
    assert_eq!(play.game().parked(), ["ball"]);
    play.step("wait 1; exec { goto: 'hall' }");
    assert_eq!(play.game().bounds_of("ball"), Some(Rect::new(285.0, 290.0, 30.0, 60.0)));
    play.step("exec [{ despawn: 'ball' }, { spawn: 'ball', id: 'ball', at: [100, 350] }]; wait 1");
    assert_eq!(play.game().bounds_of("ball"), Some(Rect::new(90.0, 310.0, 20.0, 40.0)));
}

#[test]
fn taps_follow_scale_angle_and_anchor_but_not_opacity() {
    let mut play = hall(json!({}), json!({ "scale": [1, 3], "angle": 90 }));
    assert_eq!((at(&play, 210.0, 320.0).as_deref(), at(&play, 100.0, 290.0)), (Some("crate"), None));
    assert!(frame(play.game()).draws.iter().any(|draw| matches!(draw, Draw::Turned { angle: 90.0, .. })));
    play.step("exec { tween: 'crate', to: { angle: 45, opacity: 0 } }");
    assert_eq!((at(&play, 170.0, 250.0).as_deref(), at(&play, 170.0, 310.0)), (Some("crate"), None));
    assert_eq!(play.said("verb look; tap crate"), ["A crate."]);
    play.step("exec { tween: 'crate', to: { angle: 360, anchor: [0, 0], scale: 2 }, ms: 0 }");
    assert_eq!(play.game().bounds_of("crate"), Some(Rect::new(100.0, 320.0, 40.0, 80.0)));
    play.step("exec { tween: 'crate', to: { scale: 0 } }");
    assert_eq!(at(&play, 100.0, 320.0), None);
    assert!(play.refusal("tap crate").contains("no size"));
}

#[test]
fn things_and_layers_fade_take_a_tint_and_change_depth() {
    let mut play = hall(json!({}), json!({ "opacity": 0.2, "tint": "#ff0000" }));
    assert_eq!(pictures(play.game())[1].1, [255, 0, 0, 51]);
    play.step("exec { tween: 'cloud', to: { x: 200, scale: 2, opacity: 0, tint: '#000' }, ms: 1000 } &; wait 0.5");
    assert_eq!(pictures(play.game())[0], (Rect::new(100.0, 0.0, 30.0, 60.0), [128; 4]));
    play.step("wait 0.5; exec { tween: 'crate', to: [500, 330] }");
    assert_eq!((pictures(play.game()).len(), at(&play, 500.0, 320.0).as_deref()), (2, Some("post")));
    play.step("exec { depth: 'crate', z: 399 }");
    assert_eq!(at(&play, 500.0, 320.0).as_deref(), Some("crate"));
    play.step("exec { depth: 'crate' }");
    assert_eq!(at(&play, 500.0, 320.0).as_deref(), Some("post"));
}

#[test]
fn the_stand_point_and_speech_follow() {
    let mut play = hall(json!({}), json!({ "approach": [60, 330] }));
    play.step("exec { tween: 'crate', by: { x: 200, y: 10 } }; do look crate");
    assert_eq!(play.place_of("hero"), [260.0, 340.0]);
    play.step("exec [{ tween: 'crate', to: { lift: 100, scale: 2 } }, { say: ['crate', 'Up here.'] }] &; wait 0.6");
    assert_eq!(play.game().speech()[0].anchor, Some(Point::new(300.0, 150.0)));
}

#[test]
fn a_tween_takes_the_hero_from_the_player_until_it_is_over() {
    let mut play = plain();
    play.step(
        "tap 600 360 &; wait 0.2; exec { tween: 'hero', to: [50, 100], ms: 1000, noWait: true }; tap 600 360; wait 1",
    );
    assert_eq!(play.place_of("hero"), [50.0, 100.0]);
    play.step("tap 600 360");
    assert_eq!(play.place_of("hero"), [600.0, 360.0]);
    play.step("exec [{ tween: 'hero', to: [40, 350], noWait: true }, { goto: 'yard' }]; wait 1");
    assert_eq!(play.place_of("hero"), [320.0, 360.0]);
}

#[test]
fn an_attached_thing_goes_turns_and_mirrors_with_its_carrier() {
    let mut play = plain();
    play.step("exec { attach: 'crate', to: 'hero', offset: [20, -40] }; tap 100 360 &; wait 1");
    assert_eq!((play.place_of("hero"), play.place_of("crate")), ([170.0, 360.0], [150.0, 320.0]));
    play.step(
        "wait 1; exec { goto: 'yard' }; tap 600 360; exec { goto: 'hall' }; exec { detach: 'crate' }; tap 400 360",
    );
    assert_eq!(play.place_of("crate"), [120.0, 320.0]);

    play.step("exec [{ place: ['crate', [500, 300]] }, { attach: 'crate', to: 'post' }]");
    assert_eq!(play.place_of("crate"), [500.0, 300.0]);
    play.step("exec { tween: 'post', to: { x: 400, angle: 90, scale: 2 } }");
    assert_eq!(rounded(&play, "crate"), [480.0, 340.0]);
    assert_eq!((at(&play, 550.0, 340.0).as_deref(), frame(play.game()).changes_in), (Some("crate"), None));
    assert!(play.attempt("exec { attach: 'post', to: 'crate' }").error.as_ref().unwrap().contains("carry itself"));
}

#[test]
fn a_hero_rides_until_they_are_detached() {
    let mut play = plain();
    play.step(
        "exec [{ attach: 'hero', to: 'post', offset: [0, -40] }, { tween: 'post', by: { x: -200 } }]; tap 50 360",
    );
    assert_eq!(play.place_of("hero"), [300.0, 300.0]);
    play.step("exec { detach: 'hero' }; tap 50 360");
    assert_eq!(play.place_of("hero"), [50.0, 360.0]);
}

#[test]
fn a_skip_ends_as_watching_does() {
    let mut play = plain();
    play.step(
        "exec { cutscene: [{ attach: 'post', to: 'crate' }, { tween: 'cloud', by: { angle: 360 }, repeat: 'forever' }, \
         { tween: 'crate', path: [[300, 100]], to: 'corner', curve: true, ms: 900, noWait: true }, 'Oh.', \
         { tween: 'hero', to: { lift: 30 }, yoyo: true, ease: 'bounce' }, { stopTween: 'cloud' }] } &",
    );
    while !play.game().at_rest() {
        skipping_equals_watching(play.game(), "tweens");
        play.step("wait 0.3");
    }
}

#[test]
fn reduced_motion_cuts_to_the_end_and_keeps_the_time() {
    let mut play = plain();
    play.step("exec [{ tween: 'post', by: { angle: 360 }, repeat: 'forever' }, { tween: 'crate', to: { x: 300 }, ms: 2000 }] &; wait 0.3");
    let (mut calm, mut usual) =
        (Game::new(play.game().bundle().clone(), 0), Game::new(play.game().bundle().clone(), 0));
    calm.set_reduced_motion(true);
    for game in [&mut calm, &mut usual] {
        game.restore(&play.game().snapshot());
        game.advance(100);
    }
    assert_eq!((pictures(&calm)[1].0.x, pictures(&calm).len(), frame(&calm).changes_in), (290.0, 3, None));
    assert_eq!(calm.target_at(Point::new(300.0, 300.0)).as_deref(), Some("crate"));
    assert!(calm.input(Input::Tap(Point::new(300.0, 300.0))).is_err());
    assert_eq!(saved(&calm), saved(&usual));
}

//! Events on animation frames, fidgets, turning and costumes.

use serde_json::{Value, json};
use wayfare_engine::{ArtId, Draw, Frame};

use crate::session::{Session, lever};

/// The hero has these fields, at ten frames a second, and the lever runs `commands`.
fn with_hero(mut hero: Value, room: Value, commands: Value) -> Session {
    (hero["name"], hero["fps"]) = (json!("Me"), json!(10));
    let sfx = json!({ "left": "tone.ogg", "right": "tone.ogg", "clang": "tone.ogg" });
    lever(json!({ "characters": { "hero": hero }, "audio": { "sfx": sfx } }), room, commands)
}

fn frame(play: &Session) -> Frame {
    let mut frame = Frame::default();
    play.game().draw(&mut frame);
    frame
}

/// The hero's picture, and whether it is mirrored.
fn look(play: &Session) -> (ArtId, bool) {
    let art = |draw| if let Draw::Art { art, flip, .. } = draw { Some((art, flip.horizontal)) } else { None };
    frame(play).draws.into_iter().filter_map(art).next_back().unwrap()
}

#[test]
fn an_effect_lands_in_mid_reach() {
    let events = json!({ "reach": { "frame": 3, "name": "grab", "sfx": "clang" } });
    let hero = json!({ "sprites": { "idle": "a", "reach": ["b", "b", "c", "b", "b"] }, "frameEvents": events });
    let commands = json!([{ "anim": ["hero", "reach"], "until": "grab" }, { "set": "taken" }, { "waitAnim": "hero" }]);
    let mut play = with_hero(hero, json!({}), commands);
    let idle = look(&play).0;
    play.step("do use lever &; wait 0.199");
    assert_eq!((play.flag("taken"), play.events()), (Value::Null, vec![]));
    play.step("wait 0.001");
    assert_eq!((play.flag("taken"), play.events()), (json!(true), vec!["sfx clang".into()]));
    play.step("wait 0.299");
    assert!(!play.game().at_rest() && look(&play).0 != idle);
    play.step("wait 0.001");
    assert!(play.game().at_rest() && look(&play).0 == idle);

    play.step("exec { anim: ['hero', 'reach'], until: 'grab' }; tap 20 360 &");
    assert_eq!(look(&play).0, idle);
    play.step("wait 9; exec { cutscene: [{ anim: ['hero', 'reach'] }] } &; skip");
    assert_eq!(play.events(), [""; 0]);
}

#[test]
fn a_prop_sounds_each_time_round_from_its_first_frame() {
    let anim = json!({ "frames": ["a", "b"], "fps": 2, "loop": true, "events": [{ "frame": 1, "sfx": "clang" }, { "frame": 2, "name": "up" }] });
    let room = json!({ "props": { "hammer": { "img": "a", "anims": { "beat": anim } } } });
    let mut play = with_hero(json!({}), room, json!([]));
    play.step("exec { play: ['hammer', 'beat'], until: 'up' }");
    assert_eq!((play.events(), play.game().clock()), (vec!["sfx clang".into()], 500));
    play.step("wait 3");
    assert_eq!(play.events(), ["sfx clang"; 3]);
    play.step("exec { hide: 'hammer' }; wait 3");
    assert_eq!(play.events(), [""; 0]);
}

#[test]
fn marked_frames_sound_the_floor_in_place_of_the_usual_beat() {
    let sprites = json!({ "idle": "a", "walk": ["a", "b", "a", "c"] });
    let hero = json!({ "sprites": sprites, "frameEvents": { "walk": { "frame": [2, 4], "footstep": true } } });
    let mut play = with_hero(hero, json!({ "footsteps": ["left", "right"] }), json!([]));
    play.step("tap 470 360");
    assert_eq!(play.events(), ["sfx left", "sfx right", "sfx left", "sfx right", "sfx left"]);
}

#[test]
fn a_fidget_comes_after_a_still_wait_and_leaves_the_dice_alone() {
    let hero = json!({ "sprites": { "idle": "a", "yawn": ["b", "c"] }, "fidgets": { "poses": "yawn", "after": 2000 } });
    let mut play = with_hero(hero, json!({}), json!([{ "wait": 20_000 }]));
    let dice =
        |play: &Session| crate::session::saved(play.game()).split("\"random\":").nth(1).map(|it| it[..8].to_owned());
    let (idle, before) = (look(&play), dice(&play));
    for _ in 0..3 {
        let mut waited = 0;
        while look(&play) == idle {
            let ms = frame(&play).changes_in.unwrap();
            play.step(&format!("wait {}", f64::from(ms) / 1000.0));
            waited += 1;
        }
        assert!(waited <= 2 && play.game().clock() >= 2000 && play.game().next_wake().is_none());
        play.step("wait 0.2");
        assert!(look(&play) == idle && frame(&play).changes_in >= Some(2000));
    }
    assert_eq!(dice(&play), before);
    play.step("do use lever &");
    assert_eq!(frame(&play).changes_in, None);
    play.step("wait 20");
    assert!(look(&play).0 == idle.0 && (Some(2000)..=Some(3000)).contains(&frame(&play).changes_in));
}

#[test]
fn a_turn_passes_through_the_directions_that_are_drawn() {
    let seen = |sprites: Value| {
        let mut play = with_hero(json!({ "sprites": sprites, "turnMs": 100 }), json!({}), json!([]));
        let (side, mut seen) = (look(&play).0, Vec::new());
        play.step("exec { face: 'left' }");
        assert_eq!(play.game().clock(), 0);
        while frame(&play).changes_in.is_some() {
            seen.push(look(&play));
            play.step("wait 0.1");
        }
        assert_eq!(look(&play), (side, true));
        seen
    };
    assert_eq!(seen(json!({ "idle": "a" })), []);
    assert_eq!(seen(json!({ "idle": "a", "idle_front": "b" })).len(), 1);
    let [(first, false), (front, false), (last, true)] =
        seen(json!({ "idle": "a", "idle_front": "b", "turn_front": "c" }))[..]
    else {
        panic!("a half turn has two diagonals and the front");
    };
    assert!(first == last && first != front);
}

#[test]
fn a_costume_is_put_on_tested_and_taken_off_and_never_slips() {
    let variants = json!([{ "id": "diver", "sprites": { "idle": "b" } }]);
    let hero = json!({ "sprites": { "idle": "a", "walk": "c", "yawn": "c" }, "variants": variants, "fidgets": { "poses": "yawn" } });
    let mut play = with_hero(hero, json!({}), json!([{ "costume": ["hero", "diver"] }]));
    let plain = look(&play).0;
    play.step("do use lever; expect { flag: 'costume.hero', eq: 'diver' }");
    let diver = look(&play).0;
    assert!(diver != plain && frame(&play).changes_in.is_none());
    play.step("tap 600 360 &");
    assert_eq!(look(&play).0, diver);
    play.step("wait 5; exec { costume: ['hero', null] }");
    assert_eq!(look(&play).0, plain);
    assert!(play.refusal("exec { costume: ['hero', 'driver'] }").contains("diver"));
}

//! What is drawn: depth, poses, animations, layers and the camera.

use serde_json::{Value, json};
use wayfare_engine::{ArtId, Draw, Frame, Rect};

use crate::session::{Session, draft, lever, pack};

fn stage(game: Value, room: Value, layout: Value) -> Session {
    let mut documents = draft(game, json!({ "hall": room }));
    for (key, value) in layout.as_object().unwrap() {
        documents.0.get_mut("layout/hall").unwrap()[key] = value.clone();
    }
    Session::new(pack(&documents), 0)
}

fn frame(play: &Session) -> Frame {
    let mut frame = Frame::default();
    play.game().draw(&mut frame);
    frame
}

/// Each picture, back to front, and whether it is mirrored.
fn pictures(play: &Session) -> Vec<(ArtId, Rect, bool)> {
    let picture =
        |draw| if let Draw::Art { art, rect, flip, .. } = draw { Some((art, rect, flip.horizontal)) } else { None };
    frame(play).draws.into_iter().filter_map(picture).collect()
}

fn hero(sprites: Value) -> Value {
    json!({ "characters": { "hero": { "name": "Me", "height": 100, "fps": 4, "sprites": sprites } } })
}

#[test]
fn people_shrink_slow_down_and_go_behind_things_with_depth() {
    let layout = json!({ "scale": [[300, 0.5], [400, 1]], "props": { "post": { "x": 320, "y": 340, "h": 30 } } });
    let mut play = stage(hero(json!({ "idle": ["a"] })), json!({ "props": { "post": { "img": "b" } } }), layout);
    let heights = |play: &Session| pictures(play).iter().map(|picture| picture.1.h).collect::<Vec<_>>();
    assert_eq!(heights(&play), [30.0, 80.0]);
    let began = play.step("tap 320 300; exec []").ok().then(|| play.game().clock()).unwrap();
    assert_eq!(heights(&play), [50.0, 30.0]);
    play.step("tap 395 300");
    assert_eq!(play.game().clock() - began, 1000);
}

#[test]
fn art_faces_right_and_is_mirrored_unless_a_direction_is_drawn() {
    let mut play = stage(hero(json!({ "idle": ["a"], "idle_back": ["b"], "walk": ["c"] })), json!({}), json!({}));
    let mut look = |steps| {
        play.step(steps);
        (pictures(&play)[0].0, pictures(&play)[0].2)
    };
    let (idle, walking, back) =
        (look("exec { face: 'right' }"), look("tap 100 360 &"), look("wait 9; exec { face: 'back' }"));
    assert_eq!(look("exec { face: 'left' }"), (idle.0, true));
    assert!(!idle.1 && walking.1 && !back.1);
    assert!(idle.0 != walking.0 && walking.0 != back.0 && back.0 != idle.0);
}

#[test]
fn a_still_scene_never_wakes_and_an_idle_animation_keeps_its_own_rate() {
    let mut still = stage(hero(json!({ "idle": ["a"] })), json!({}), json!({}));
    still.step("wait 1");
    assert_eq!((frame(&still).changes_in, still.game().next_wake()), (None, None));
    let mut idle = stage(hero(json!({ "idle": ["a", "b"] })), json!({}), json!({}));
    idle.step("wait 1.1");
    assert_eq!(frame(&idle).changes_in, Some(150));
    idle.step("tap 20 360 &");
    assert_eq!(frame(&idle).changes_in, Some(0));
}

#[test]
fn a_prop_plays_an_animation_and_goes_back_to_its_state() {
    let door = json!({ "img": "a", "anims": { "swing": { "frames": ["b", "c"], "fps": 2 }, "spin": { "frames": ["b", "c"], "loop": true } } });
    let mut play = stage(json!({}), json!({ "props": { "door": door } }), json!({}));
    let shut = pictures(&play);
    play.step("exec { play: ['door', 'swing'] } &; wait 0.6");
    assert!(pictures(&play) != shut && !play.game().at_rest());
    play.step("wait 0.4");
    assert!(pictures(&play) == shut && play.game().at_rest());
    play.step("exec { play: ['door', 'spin'] }; wait 60");
    assert_ne!(pictures(&play), shut);
    play.step("exec { stopAnim: 'door' }");
    assert_eq!(pictures(&play), shut);
}

#[test]
fn the_camera_follows_in_a_wide_room_and_far_layers_lag() {
    let room = json!({ "decor": "a", "stage": { "layers": [{ "id": "hills", "image": "b", "role": "backdrop", "visible": "!night" }] } });
    let layout = json!({
        "width": 1600, "walk": { "area": [[0, 300], [1600, 300], [1600, 400], [0, 400]] },
        "layers": { "hills": { "x": 100, "parallax": 0.25 } },
        "occluders": { "pillar": { "polygon": [[700, 0], [740, 0], [740, 380], [700, 380]], "z": 380 } },
    });
    let mut play = stage(json!({}), room, layout);
    play.step("tap 720 360");
    assert_eq!((frame(&play).camera.x, pictures(&play)[1].1.x), (400.0, 400.0));
    assert!(matches!(frame(&play).draws.last(), Some(Draw::Masked { .. })));
    play.step("exec [{ camera: { pan: 9999, ms: 500 } }, { set: 'night' }]");
    assert_eq!((frame(&play).camera.x, pictures(&play).len()), (960.0, 1));
    play.step("exec { camera: 'follow' }");
    assert_eq!(frame(&play).camera.x, 400.0);
}

#[test]
fn a_gate_that_closes_in_mid_walk_stops_the_hero() {
    let layout = json!({ "blockers": { "gate": [[400, 290], [420, 290], [420, 400], [400, 400]] } });
    let mut play = stage(json!({}), json!({ "blockers": { "gate": "shut" } }), layout);
    play.step("tap 600 360 &; wait 0.2; exec { set: 'shut' }");
    assert_eq!(play.place_of("hero"), [400.0, 360.0]);
}

#[test]
fn of_two_actors_of_a_character_the_one_who_shows_acts() {
    let actors = json!({ "asleep": { "char": "ida", "visible": "!up" }, "awake": { "char": "ida", "visible": "up" } });
    let commands = json!([{ "set": "up" }, { "walk": [600, 350], "who": "ida" }]);
    let mut play = lever(json!({ "characters": { "ida": { "name": "Ida" } } }), json!({ "actors": actors }), commands);
    play.step("do use lever");
    assert_eq!(play.place_of("awake"), [600.0, 350.0]);
}

#[test]
fn a_follower_keeps_up_with_a_hero_who_is_put_elsewhere_in_the_room() {
    let commands = json!([{ "spawn": "dog", "id": "rex", "at": "hero" }, { "follow": "rex" }]);
    let mut play = lever(json!({ "objectTypes": { "dog": { "name": "dog" } } }), json!({}), commands);
    play.step("do use lever; exec { place: ['hero', [600, 350]] }");
    assert!(play.place_of("rex")[0] > 500.0);
    play.step("exec { goto: 'hall', at: [40, 350] }");
    assert!(play.place_of("rex")[0] < 140.0);
}

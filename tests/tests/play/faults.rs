//! Faults that players report against other engines.

use serde_json::json;

use crate::session::{Session, lever, start};

fn with_cast(commands: serde_json::Value) -> Session {
    let game = json!({ "characters": { "ida": { "name": "Ida" }, "bo": { "name": "Bo" } }, "objectTypes": { "crate": { "name": "crate" } } });
    let topics = json!([{ "topic": "Hi.", "once": true }]);
    lever(
        game,
        json!({ "actors": { "ida": { "char": "ida" }, "bo": { "char": "bo" } }, "talk": { "ida": topics } }),
        commands,
    )
}

fn reloaded(play: &mut Session) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slot.save");
    play.step(&format!("save {0}; load {0}", file.display()));
}

#[test]
fn a_character_who_was_removed_or_moved_stays_so_after_a_reload() {
    let mut play = with_cast(json!([{ "hide": "bo" }, { "walk": [40, 320], "who": "ida" }, { "goto": "yard" }]));
    play.step("do use lever");
    reloaded(&mut play);
    play.step("exec { goto: 'hall' }");
    assert_eq!((play.targets(), play.place_of("ida")), (vec!["ida".into(), "lever".into()], [40.0, 320.0]));
}

#[test]
fn loading_into_the_room_on_screen_keeps_its_objects() {
    let mut play = with_cast(json!([{ "spawn": "crate", "id": "box", "at": "hero" }]));
    play.step("do use lever");
    reloaded(&mut play);
    assert_eq!(play.targets(), ["bo", "box", "ida", "lever"]);
    assert_eq!(play.game().world().len(), 5);
}

#[test]
fn two_who_walk_at_once_do_not_end_each_others_waits() {
    let near = json!([{ "walk": [290, 375], "who": "ida" }, { "set": "near" }]);
    let mut play = with_cast(
        json!([{ "parallel": [near, [{ "walk": [600, 375], "who": "bo" }, { "set": "far" }]] }, { "set": "both" }]),
    );
    play.step("do use lever &; wait 1.9");
    assert_eq!(play.state()["flags"], json!({ "near": true }));
    play.step("wait 0.1; expect { all: ['far', 'both'] }");
}

#[test]
fn a_waiting_action_is_dropped_by_a_tap_elsewhere() {
    let mut play = with_cast(json!([]));
    assert!(play.said("tap 600 390; do look ida &; wait 0.5; tap 100 320; wait 10").is_empty());
    assert_eq!(play.place_of("hero"), [100.0, 320.0]);
}

#[test]
fn a_conversation_with_no_options_left_can_be_left() {
    let mut play = with_cast(json!([]));
    play.step("do talk ida; choose 1; choose 1; do talk ida");
    assert_eq!(play.game().choices(), ["Bye"]);
    play.step("choose 1");
    assert!(play.game().at_rest());
}

#[test]
fn skipping_stops_at_a_choice() {
    let choice = json!({ "choice": [{ "text": "Yes", "do": ["Good."] }] });
    let mut play = with_cast(json!([{ "cutscene": ["One.", "Two.", choice, "Three."] }, "After."]));
    assert!(play.said("do use lever &; skip; skip").is_empty());
    assert_eq!(play.said("choose 1 &"), ["Good."]);
    assert_eq!(play.said("skip"), ["After."]);
}

#[test]
fn two_listeners_that_set_each_other_off_are_stopped_and_named() {
    let events = json!([{ "on": "ping", "do": [{ "emit": "pong" }] }, { "on": "pong", "do": [{ "emit": "ping" }] }]);
    let mut play = lever(json!({ "events": events }), json!({}), json!([{ "emit": "ping" }]));
    let error = play.attempt("do use lever").error.clone().unwrap();
    assert!(error.contains("ping") && error.contains("pong"), "{error}");
    play.step("tap 100 350");
}

#[test]
fn rooms_that_send_the_hero_to_each_other_are_stopped() {
    let mut play = start(
        json!({}),
        json!({ "hall": {}, "a": { "onEnter": ["Hm.", { "goto": "b" }] }, "b": { "onEnter": [{ "goto": "a" }] } }),
    );
    assert!(play.attempt("exec { goto: 'a' }").error.as_ref().unwrap().contains("never end"));
    play.step("exec { goto: 'hall' }");
}

#[test]
fn content_that_doubles_at_each_level_is_stopped() {
    let twice = json!([{ "inc": "depth" }, { "if": { "flag": "depth", "lt": 60 }, "then": [{ "call": "twice" }, { "call": "twice" }] }, { "inc": "depth", "by": -1 }]);
    let game = crate::session::draft(json!({ "routines": { "twice": twice } }), json!({ "hall": {} }));
    let mut play = wayfare_pack::Play::start(crate::session::pack(&game), 0);
    assert!(play.step("exec { call: 'twice' }").error.as_ref().unwrap().contains("twice"));
}

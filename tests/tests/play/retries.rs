//! Savepoints and retries.

use serde_json::{Value, json};
use wayfare_pack::Play;

use crate::session::{Session, draft, pack, saved, start};

/// A room with a hotspot for each key, which runs its commands when used.
pub fn room(uses: Value) -> Value {
    let mut room = json!({ "hotspots": {}, "on": [] });
    for (id, commands) in uses.as_object().unwrap() {
        room["hotspots"][id] = json!({ "name": id });
        room["on"].as_array_mut().unwrap().push(json!({ "verb": "use", "a": id, "do": commands }));
    }
    room
}

/// A ledge whose vine kills, with a hat to lose.
fn ledge(mut game: Value, bench: Value) -> (Value, Value) {
    (game["items"], game["start"]["inventory"]) = (json!({ "hat": { "name": "hat" } }), json!(["hat"]));
    let vine = json!([{ "lose": "hat" }, { "inc": "falls" }, { "goto": "pit" }, "Aah!", { "retry": true }, "Never."]);
    (game, json!({ "ledge": room(json!({ "bench": bench, "vine": vine })), "pit": {} }))
}

fn on_the_ledge(game: Value, bench: Value) -> Session {
    let (game, rooms) = ledge(game, bench);
    start(game, rooms)
}

#[test]
fn a_retry_undoes_all_since_the_savepoint_and_goes_on_after_it() {
    let mut play = on_the_ledge(json!({}), json!(["Before.", { "set": "sat" }, { "savepoint": true }, "After."]));
    play.step("do use bench");
    let (there, clock) = (play.state(), play.game().clock());
    assert_eq!(play.said("do use vine"), ["Aah!", "After."]);
    assert_eq!(play.events(), ["rule ledge.on[1]", "room pit", "say Aah!", "retry", "room ledge", "say After."]);
    assert_eq!(play.state(), there);
    assert!(play.game().clock() > clock);
    assert_eq!(play.said("do use vine"), ["Aah!", "After."]);
}

#[test]
fn with_no_savepoint_the_game_begins_again_and_kept_flags_stay() {
    let start = json!({ "flags": { "falls": 0, "fresh": true }, "intro": ["Fall {flag:falls}."] });
    let mut play = on_the_ledge(json!({ "start": start, "keepOnRetry": ["falls"] }), json!([{ "unset": "fresh" }]));
    assert_eq!(play.said("do use bench; do use vine"), ["Aah!", "Fall 1."]);
    play.step("expect fresh; expect { has: 'hat' }; expect { room: 'ledge' }; expect { not: { visited: 'pit' } }");
    assert_eq!(play.said("do use vine"), ["Aah!", "Fall 2."]);
}

#[test]
fn a_kept_flag_that_was_cleared_stays_cleared() {
    let mut play = on_the_ledge(json!({ "keepOnRetry": ["falls", "brave"] }), json!([{ "savepoint": true }]));
    play.step("exec { set: 'brave' }; do use bench; exec { unset: 'brave' }; do use vine; do use vine");
    assert_eq!(play.state()["flags"], json!({ "falls": 2 }));
}

#[test]
fn a_kept_flag_keeps_what_was_typed() {
    let ask = json!([{ "savepoint": true }, "Hello, {flag:name}.", { "ask": "name", "prompt": "Name?" }]);
    let mut play = on_the_ledge(json!({ "keepOnRetry": "name" }), ask);
    assert_eq!(play.said("do use bench; type Zoë; do use vine"), ["Aah!", "Hello, Zoë."]);
}

#[test]
fn the_dice_are_not_rolled_back() {
    let roll = json!([{ "savepoint": true }, { "random": [["Heads."], ["Tails."]] }]);
    let mut play = on_the_ledge(json!({}), roll);
    play.step("do use bench");
    let said: Vec<_> = (0..12).flat_map(|_| play.said("do use vine")).collect();
    assert!(said.contains(&"Heads.".into()) && said.contains(&"Tails.".into()));
}

#[test]
fn a_savepoint_before_a_choice_asks_again() {
    let options =
        json!([{ "text": "Jump", "once": true, "do": [{ "retry": true }] }, { "text": "Stay", "do": ["Good."] }]);
    let mut play = on_the_ledge(json!({}), json!([{ "savepoint": true }, { "choice": options }]));
    play.step("do use bench");
    for _ in 0..120 {
        play.step("choose 1");
    }
    assert_eq!(play.said("choose 2"), ["Good."]);
}

#[test]
fn a_script_that_takes_a_savepoint_goes_on_from_there_with_its_timer_full() {
    let fuse =
        json!([{ "waitUntil": "lit" }, { "savepoint": true }, { "wait": 5000 }, { "set": "burnt" }, { "retry": true }]);
    let mut play = on_the_ledge(json!({ "scripts": [{ "id": "fuse", "do": fuse }] }), json!([{ "set": "lit" }]));
    play.step("do use bench");
    for _ in 0..3 {
        play.step("exec { lose: 'hat' }; wait 4.9; expect { not: { has: 'hat' } }");
        play.step("wait 0.1; expect event retry; expect { has: 'hat' }; expect !burnt");
    }
}

#[test]
fn a_listener_that_a_parallel_sets_off_can_take_a_savepoint_and_retry() {
    let events = json!([{ "on": "keep", "do": [{ "savepoint": true }] }, { "on": "die", "do": [{ "retry": true }] }]);
    let branches =
        json!([[{ "wait": 1000 }, { "inc": "rang" }], [{ "emit": "keep" }, { "wait": 3000 }, { "emit": "die" }]]);
    let scripts = json!([{ "id": "both", "do": [{ "parallel": branches }] }]);
    let mut play = on_the_ledge(json!({ "events": events, "scripts": scripts }), json!([]));
    play.step("wait 2; expect rang; wait 1; expect event retry; expect !rang; wait 1; expect { flag: 'rang', eq: 1 }");
}

#[test]
fn a_retry_ends_a_skip_and_brings_the_music_back() {
    let audio = json!({ "music": { "calm": "tone.ogg", "dirge": "tone.ogg" } });
    let mut play =
        on_the_ledge(json!({ "audio": audio }), json!([{ "music": "calm" }, { "savepoint": true }, "Again."]));
    play.step("do use bench; exec { cutscene: [{ music: 'dirge' }, 'One.', 'Two.', { retry: true }] } &; skip");
    assert_eq!(play.events(), ["retry", "music calm", "say Again."]);
}

#[test]
fn a_retry_that_leads_straight_to_itself_is_stopped_and_play_goes_on() {
    for between in [json!({ "set": "quiet" }), json!("Aah!")] {
        let mut play = on_the_ledge(json!({}), json!([{ "savepoint": true }, between, { "retry": true }]));
        assert!(play.attempt("do use bench").error.as_ref().unwrap().contains("leads straight back to itself"));
        assert_eq!(play.said("exec 'Still here.'"), ["Still here."]);
    }
}

#[test]
fn savepoints_do_not_pile_up_in_a_save() {
    let mut play = on_the_ledge(json!({}), json!([{ "savepoint": true }, "Sat."]));
    assert!(saved(play.game()).starts_with("wayfare-save 1 "));
    let mut size_after = |rounds| {
        for _ in 0..rounds {
            play.step("do use vine; do use bench");
        }
        saved(play.game()).len()
    };
    let early = size_after(3);
    assert!(size_after(20) < early + 40);
    assert!(saved(play.game()).starts_with("wayfare-save 2 "));
}

/// Plays `steps` in one release and loads the save in another.
fn updated(old: (Value, Value), steps: &str, new: (Value, Value)) -> (Play, Vec<String>) {
    let [mut old, mut new] = [old, new].map(|(game, rooms)| Play::start(pack(&draft(game, rooms)), 0));
    old.run(steps).unwrap();
    let notices = new.game_mut().load(&old.game().save()).unwrap();
    (new, notices)
}

#[test]
fn a_savepoint_goes_through_migrations_and_outlives_edits_to_what_came_before_it() {
    let old = ledge(json!({}), json!([{ "set": "sat" }, { "savepoint": true }]));
    let migration = json!({ "saveVersion": 2, "migrations": [{ "from": 1, "renameFlag": { "sat": "rested" } }] });
    let new = ledge(migration, json!([{ "wait": 5 }, { "set": "rested" }, { "savepoint": true }]));
    let (mut play, notices) = updated(old, "do use bench\nexec { unset: 'sat' }", new);
    assert_eq!(notices, [""; 0]);
    play.run("expect !rested\ndo use vine\nexpect rested").unwrap();
}

#[test]
fn a_savepoint_whose_scene_was_edited_goes_back_to_just_before_it() {
    let old = ledge(json!({}), json!([{ "set": "sat" }, { "savepoint": true }, "Old."]));
    let new = ledge(json!({}), json!([{ "set": "sat" }, { "savepoint": true }, { "wait": 5 }, "New."]));
    let (mut play, notices) = updated(old, "exec { inc: 'falls', by: 7 }\ndo use bench", new);
    assert_eq!(notices, ["the scene of the last savepoint has changed, so a retry goes back to just before it"]);
    assert_eq!(play.step("do use vine").said(), ["Aah!"]);
    assert_eq!(play.state()["flags"], json!({ "falls": 7 }));
}

//! Time, and the scripts that run in the background.

use serde_json::{Value, json};

use crate::session::{Session, lever};

fn with_scripts(scripts: Value, commands: Value) -> Session {
    let room = json!({ "scripts": scripts, "actors": { "ida": { "char": "ida" } } });
    lever(json!({ "characters": { "ida": { "name": "Ida" } } }), room, commands)
}

fn clock() -> Value {
    json!({ "id": "clock", "loop": true, "do": [{ "wait": 1000 }, { "inc": "ticks" }] })
}

#[test]
fn a_line_lasts_fifty_milliseconds_a_character_and_at_least_a_second_and_a_half() {
    let mut play = with_scripts(json!([]), json!(["Hi.", "é".repeat(40)]));
    play.step("do use lever");
    assert_eq!(play.game().clock(), 1500 + 2000);
}

#[test]
fn scripts_pause_during_a_sequence_and_while_the_hero_is_away() {
    let mut play = with_scripts(json!([clock()]), json!([{ "wait": 5000 }]));
    play.step("wait 2.5; do use lever; exec { goto: 'yard' }; wait 9; exec { goto: 'hall' }; wait 0.499");
    assert_eq!(play.flag("ticks"), 2);
    play.step("wait 0.001");
    assert_eq!(play.flag("ticks"), 3);
}

#[test]
fn a_script_rewinds_while_its_condition_is_false_but_not_between_untimed_commands() {
    let fuse =
        json!({ "id": "fuse", "while": "lit", "do": [{ "wait": 1000 }, { "unset": "lit" }, { "inc": "bangs" }] });
    let mut play = with_scripts(json!([fuse]), json!([{ "set": "lit" }]));
    play.step("do use lever; wait 0.9; exec { unset: 'lit' }; do use lever; wait 0.9; expect !bangs; wait 0.1");
    assert_eq!(play.flag("bangs"), 1);
    play.step("do use lever; wait 1");
    assert_eq!(play.flag("bangs"), 2);
}

#[test]
fn scripts_wait_for_conditions_and_events_and_cost_nothing_meanwhile() {
    let scripts = json!([
        { "id": "ear", "do": [{ "waitEvent": "bell" }, { "set": "heard" }] },
        { "id": "eye", "do": [{ "waitUntil": "pulled" }, { "emit": "bell" }] },
        { "id": "poll", "loop": true, "do": [{ "if": "heard", "then": [{ "set": "known" }] }] },
    ]);
    let mut play = with_scripts(scripts, json!([{ "set": "pulled" }]));
    assert_eq!(play.game().next_wake(), None);
    play.step("do use lever; expect known; wait 1");
    assert_eq!(play.game().next_wake(), None);
}

#[test]
fn a_script_can_be_stopped_and_started() {
    let mut play = with_scripts(json!([clock()]), json!([{ "stopScript": "clock" }]));
    play.step("wait 1.5; do use lever; wait 5; exec { startScript: 'clock' }; wait 1.9");
    assert_eq!(play.flag("ticks"), 2);
}

#[test]
fn a_loop_that_takes_no_time_lets_time_pass() {
    let mut play = with_scripts(json!([{ "id": "spin", "loop": true, "do": [{ "inc": "turns" }] }]), json!(["Hm."]));
    assert_eq!(play.said("wait 1; do use lever"), ["Hm."]);
    assert_eq!(play.flag("turns"), 51);
}

#[test]
fn a_scripts_cutscene_takes_the_foreground_and_gives_it_back() {
    let scene = json!({ "id": "alarm", "do": [{ "wait": 1000 }, { "cutscene": ["Fire!"] }, { "wait": 1000 }, { "set": "out" }] });
    let mut play = with_scripts(json!([scene]), json!(["Hm."]));
    play.step("wait 1.1");
    assert_eq!(play.refusal("do use lever"), "a sequence is still running");
    play.step("skip; do use lever; expect !out; wait 1; expect out");
}

#[test]
fn a_script_that_takes_the_hero_away_finishes_its_pass() {
    let trap = json!({ "id": "trap", "do": [{ "wait": 1000 }, { "goto": "yard" }, "Ouch.", { "set": "fell" }] });
    let mut play = with_scripts(json!([trap]), json!([]));
    assert_eq!(play.said("wait 3"), ["Ouch."]);
    assert_eq!(play.flag("fell"), true);
}

#[test]
fn the_hero_catches_up_with_a_patrol_who_then_walks_on() {
    let patrol = json!({ "id": "patrol", "loop": true, "do": [{ "walk": [20, 375], "who": "ida" }, { "walk": [620, 375], "who": "ida" }] });
    let mut play = with_scripts(json!([patrol]), json!([]));
    play.step("tap 620 375; do look ida");
    let (hero, ida) = (play.place_of("hero"), play.place_of("ida"));
    assert!((30.0..100.0).contains(&(hero[0] - ida[0]).abs()), "{hero:?} {ida:?}");
    play.step("wait 0.2");
    assert_ne!(play.place_of("ida"), ida);
}

#[test]
fn the_hero_catches_up_with_someone_who_has_moved_and_stopped() {
    let stroll = json!({ "id": "stroll", "do": [{ "wait": 100 }, { "place": ["ida", [600, 375]] }] });
    let mut play = with_scripts(json!([stroll]), json!([]));
    play.step("exec { place: ['ida', [20, 375]] }; do look ida");
    assert!((30.0..100.0).contains(&(600.0 - play.place_of("hero")[0])), "{:?}", play.place_of("hero"));
}

#[test]
fn a_listener_that_stops_the_script_that_emitted_runs_to_its_end() {
    let clock = json!({ "id": "clock", "loop": true, "do": [{ "wait": 1000 }, { "emit": "noon" }, { "inc": "ticks" }, "Tock."] });
    let events = json!([
        { "on": "noon", "do": [{ "stopScript": "clock" }, "Noon.", { "set": "first" }] },
        { "on": "noon", "do": [{ "set": "second" }] },
    ]);
    let mut play = lever(json!({}), json!({ "scripts": [clock], "events": events }), json!([]));
    assert_eq!(play.said("wait 9"), ["Noon."]);
    assert_eq!(play.state()["flags"], json!({ "first": true, "second": true, "ticks": 1 }));
}

#[test]
fn the_option_taken_in_a_script_is_played_out_though_it_ends_the_script() {
    let option = json!({ "text": "Yes.", "do": [{ "set": "asked" }, "Good.", { "set": "paid" }] });
    let mut play = with_scripts(json!([{ "id": "ask", "while": "!asked", "do": [{ "choice": [option] }] }]), json!([]));
    play.step("choose 1; expect paid");
}

#[test]
fn a_script_hears_its_event_between_two_passes() {
    let ear =
        json!({ "id": "ear", "loop": true, "do": [{ "waitEvent": "bell" }, { "cutscene": [{ "inc": "heard" }] }] });
    let mut play = with_scripts(json!([ear]), json!([{ "emit": "bell" }]));
    play.step("do use lever; do use lever; wait 1");
    assert_eq!(play.flag("heard"), 2);
}

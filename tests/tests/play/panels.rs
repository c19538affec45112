//! The author's own panels, as playscripts meet them.

use fastrand::Rng;
use serde_json::{Value, json};
use wayfare_tests::generated::panelled;

use crate::monkey;
use crate::session::{Session, draft, lever, pack, start};

fn panels() -> Value {
    json!({
        "phone": { "if": "phoning", "modal": true, "column": [
            "Dialled {flag:dialled}",
            { "enabled": { "flag": "dialled", "lt": 2 }, "row": [{ "button": "dial", "text": "1", "do": [{ "inc": "dialled" }] }] },
            { "if": "dialled", "row": [
                { "button": "call", "text": "Call", "do": [{ "once": ["Hello?"] }, "Nobody there.", { "inc": "purse", "by": -1 }] },
            ] },
            { "button": "alarm", "do": [{ "set": "alarm" }] },
            { "button": "close", "text": "Close", "do": [{ "unset": "phoning" }] },
        ] },
        "alert": { "if": "alarm", "modal": true, "text": "Low battery", "button": "ok", "do": [{ "unset": "alarm" }] },
        "purse": { "row": ["{expr:purse * 10} pence", { "button": "phone", "text": "Phone", "do": [{ "set": "phoning" }] }] },
    })
}

fn game() -> Value {
    json!({ "panels": panels(), "start": { "flags": { "purse": 3 } } })
}

#[test]
fn buttons_run_commands_and_texts_follow_the_story() {
    let mut play = lever(game(), json!({}), json!([]));
    play.step("expect shown 30 pence; expect panel !phone; press purse.phone");
    assert_eq!(play.events(), ["press purse.phone"]);
    play.step("expect panel phone; expect shown Dialled 0; press phone.dial; expect shown 'Dialled 1'");
    assert_eq!(play.said("press phone.call"), ["Hello?", "Nobody there."]);
    assert_eq!(play.said("press phone.call"), ["Nobody there."]);
    play.step("press phone.close");
    assert_eq!(
        play.state()["panels"],
        json!({ "purse": { "texts": ["10 pence", "Phone"], "buttons": ["purse.phone"] } })
    );
    assert_eq!(
        play.refusal("expect shown 30 pence"),
        "expected a panel to show \"30 pence\", found \"10 pence\", \"Phone\""
    );
    assert_eq!(play.refusal("expect panel phone"), "expected the panel phone, found \"purse\"");
    assert_eq!(play.refusal("expect panel !fone"), "unknown panel: \"fone\"");
}

#[test]
fn a_button_that_is_hidden_greyed_or_covered_cannot_be_pressed() {
    let mut play = lever(game(), json!({}), json!([]));
    assert_eq!(play.refusal("press phone.dial"), "the button \"phone.dial\" is not shown");
    assert_eq!(play.refusal("press phone.redial"), "unknown button: \"phone.redial\"");
    play.step("press purse.phone");
    assert_eq!(play.refusal("press phone.call"), "the button \"phone.call\" is not shown");
    assert_eq!(play.refusal("press purse.phone"), "the panel \"phone\" is in the way");
    play.step("press phone.dial; press phone.dial");
    assert_eq!(play.refusal("press phone.dial"), "the button \"phone.dial\" is greyed");
    play.step("press phone.alarm");
    assert_eq!(play.refusal("press phone.close"), "the panel \"alert\" is in the way");
    play.step("press alert.ok; press phone.call &");
    assert_eq!(play.refusal("press phone.close"), "a sequence is still running");
}

#[test]
fn a_modal_panel_keeps_the_player_from_the_room() {
    let mut play = lever(game(), json!({}), json!(["Clunk."]));
    play.step("press purse.phone");
    for step in ["do use lever", "tap 100 350", "doubletap lever", "verb look", "travel-open"] {
        assert_eq!(play.refusal(step), "the panel \"phone\" is in the way");
    }
    assert_eq!(play.said("press phone.close; do use lever"), ["Clunk."]);
}

#[test]
fn a_press_or_a_modal_panel_ends_the_walk_to_an_action() {
    let ringer = json!([{ "id": "ringer", "while": "armed", "do": [{ "wait": 300 }, { "set": "phoning" }] }]);
    let hall = json!({ "hotspots": { "bell": { "name": "bell" } }, "on": [{ "verb": "use", "a": "bell", "do": [{ "set": "rung" }] }] });
    let mut game = game();
    game["scripts"] = ringer;
    for interruption in ["wait 0.3; press purse.phone", "wait 1"] {
        let mut play = start(game.clone(), json!({ "hall": hall }));
        play.step("tap 620 390");
        if interruption == "wait 1" {
            play.step("exec { set: 'armed' }");
        }
        play.step(&format!("do use bell &; {interruption}; expect panel phone"));
        let stopped = play.game().position();
        play.step("press phone.close; wait 20; expect !rung");
        assert!(play.game().position() == stopped && stopped.x < 620.0 && stopped.x > 500.0, "{stopped:?}");
    }
}

#[test]
fn a_plain_panel_leaves_for_a_cutscene_unless_it_is_told_to_stay() {
    let panels = json!({ "purse": { "text": "Purse" }, "clock": { "text": "Noon", "inCutscenes": true } });
    let mut play = lever(json!({ "panels": panels }), json!({}), json!([{ "cutscene": [{ "wait": 900 }] }]));
    play.step("do use lever &; expect panel !purse; expect panel clock; wait 1; expect panel purse");
}

#[test]
fn a_button_goes_on_after_a_save_and_a_reload_in_mid_command() {
    let mut play = lever(game(), json!({}), json!([]));
    play.step("press purse.phone; press phone.dial; press phone.call &; wait 0.5");
    let mut game = game();
    game["panels"]["phone"]["column"][2]["row"][0]["do"][1] = json!("The line is dead.");
    game["panels"]["phone"]["column"].as_array_mut().unwrap().swap(0, 2);
    let mut later = wayfare_engine::Game::new(pack(&draft(game, json!({ "hall": {}, "yard": {} }))), 0);
    assert_eq!(later.load(&play.game().save()).unwrap(), [] as [String; 0]);
    assert_eq!(later.speech()[0].text, "Hello?");
    let mut later = wayfare_pack::Play::of(later);
    assert_eq!(later.last().said(), ["The line is dead."]);
    assert_eq!(later.step("press phone.call").said(), ["The line is dead."]);
    later.run("expect shown 10 pence\nexpect panel phone").unwrap();
}

#[test]
fn buttons_call_a_routine_with_arguments() {
    let digit = |n: u8| json!({ "button": format!("n{n}"), "text": n.to_string(), "do": [{ "call": "dial", "with": { "digit": n } }] });
    let dial = json!({ "params": ["digit"], "do": [{ "set": ["number", { "expr": "number * 10 + @digit" }] }] });
    let pad = json!({ "column": ["{flag:number}", { "columns": 3, "grid": [digit(1), digit(2), digit(3)] }] });
    let mut play = lever(json!({ "panels": { "pad": pad }, "routines": { "dial": dial } }), json!({}), json!([]));
    play.step("press pad.n3; press pad.n1; press pad.n2; expect shown 312");
}

#[test]
fn saving_and_loading_at_any_moment_of_a_game_with_panels_equals_never_stopping() {
    let mut presses = 0;
    for seed in 0..20 {
        let (mut play, mut dice) = (Session::new(panelled(seed).pack(), seed), Rng::with_seed(seed));
        for _ in 0..40 {
            let step = monkey::step(play.game(), &mut dice);
            presses += usize::from(play.attempt(&step).ok() && step.starts_with("press"));
        }
    }
    assert!(presses > 20, "only {presses} buttons were pressed");
}

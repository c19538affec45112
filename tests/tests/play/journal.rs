//! Objectives that are revealed, the notebook and achievements.

use serde_json::{Value, json};
use wayfare_engine::{Event, Game};
use wayfare_pack::Play;

use crate::session::{draft, lever, pack, saved};

#[test]
fn an_objective_and_its_parts_stay_hidden_until_they_are_revealed() {
    let objectives = json!({
        "look": { "title": "Look around", "done": "looked" },
        "arrest": { "title": "Arrest the butler", "done": "arrested", "visible": "knows" },
        "cuffs": { "title": "Find handcuffs", "done": "cuffs", "parent": "arrest" },
    });
    let mut play = lever(json!({ "objectives": objectives }), json!({}), json!([{ "set": "knows" }]));
    play.step("expect journal [look]; do use lever; expect journal [look, arrest, cuffs]");
    assert_eq!(play.refusal("expect journal []"), "expected the journal [], found [look, arrest, cuffs]");
    play.step("exec [{ unset: 'knows' }, { set: 'arrested' }]; expect journal [look, arrest, cuffs]");
}

fn notes() -> Value {
    json!({ "notes": { "mud": "Mud on {flag:stairs} stairs.", "knife": { "title": "The knife", "text": "It is clean." } } })
}

#[test]
fn the_notebook_gathers_notes_once_and_in_order() {
    let mut play = lever(notes(), json!({}), json!([{ "note": "knife" }, { "set": ["stairs", 3] }, { "note": "mud" }]));
    play.step("expect journal []; expect { not: { noted: 'mud' } }; do use lever; expect { noted: 'mud' }");
    let notes = json!([
        { "id": "knife", "title": "The knife", "text": "It is clean." },
        { "id": "mud", "title": null, "text": "Mud on 3 stairs." },
    ]);
    assert_eq!(play.state()["journal"]["notes"], notes);
    assert!(saved(play.game()).starts_with("wayfare-save 2 "));
    play.step("do use lever; expect journal [knife, mud]; do use lever");
    assert_eq!(play.events(), ["rule hall.on[0]"]);
    play.step("exec { retry: true }; expect journal []");
}

#[test]
fn an_update_can_rename_a_note_or_drop_it() {
    let release = |game, intro: Value| Play::start(pack(&draft(game, json!({ "hall": { "onEnter": intro } }))), 0);
    let old = release(notes(), json!([{ "note": "knife" }, { "note": "mud" }]));
    let migrations = json!([{ "from": 1, "renameId": { "mud": "dirt" } }]);
    let game = json!({ "notes": { "dirt": "Dirt." }, "saveVersion": 2, "migrations": migrations });
    let mut new = release(game, json!([{ "if": "never", "then": [{ "note": "dirt" }] }]));
    assert_eq!(new.game_mut().load(&old.game().save()).unwrap(), ["the game no longer has the note \"knife\""]);
    new.run("expect journal [dirt]\nexpect { noted: 'dirt' }").unwrap();
}

fn bell() -> Value {
    json!({ "achievements": { "rang": { "title": "Ding", "hidden": true } } })
}

#[test]
fn an_achievement_is_told_once_and_nothing_takes_it_back() {
    let mut play = lever(bell(), json!({}), json!([{ "cutscene": ["Listen.", { "achieve": "rang" }] }]));
    let (bundle, early) = (play.game().bundle().clone(), play.game().snapshot());
    play.step("do use lever &; skip");
    assert_eq!(play.events(), ["achievement rang"]);
    assert!(!saved(play.game()).contains("rang"));

    let mut play = Play::start(bundle.clone(), 0);
    play.run("do use lever\nexpect event achievement\nexec { retry: true }").unwrap();
    let game = play.game_mut();
    game.restore(&early);
    game.load(&early.encode()).unwrap();
    game.reload(bundle).unwrap();
    game.restart();
    assert!(game.achievements()[0].won);
    assert!(play.run("do use lever\nexpect event achievement").is_err());
}

#[test]
fn a_host_says_what_the_profile_has_won_already() {
    let bundle = pack(&draft(bell(), json!({ "hall": { "onEnter": [{ "achieve": "rang" }] } })));
    for (profile, told) in [(vec![], 1), (vec!["rang".to_owned()], 0)] {
        let mut game = Game::new(bundle.clone(), 0);
        game.set_achievements(profile);
        assert_eq!(game.take_events().iter().filter(|event| matches!(event, Event::Achievement { .. })).count(), told);
        assert!(game.achievements()[0].won);
    }
}

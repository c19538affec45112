//! `back`

use serde_json::{Value, json};
use wayfare_pack::Play;

use crate::retries::room;
use crate::session::{draft, pack, saved, start};

fn study(edge: Value) -> Value {
    let close_up = |mut uses: Value| {
        uses["edge"] = json!([edge]);
        let mut room = room(uses);
        room["hero"] = json!(false);
        room
    };
    json!({
        "hall": room(json!({ "desk": [{ "goto": "desk" }], "stairs": [{ "goto": "loft" }] })),
        "loft": room(json!({ "desk": [{ "goto": "desk" }], "hatch": [edge] })),
        "desk": close_up(json!({ "diary": [{ "goto": "first" }] })),
        "first": close_up(json!({ "corner": [{ "goto": "second" }] })),
        "second": close_up(json!({ "corner": [{ "goto": "first" }] })),
    })
}

fn in_the_hall(mut game: Value) -> Value {
    game["start"]["room"] = json!("hall");
    game
}

#[test]
fn close_ups_nest_and_go_back_to_the_spot() {
    let mut play = start(in_the_hall(json!({})), study(json!({ "back": true })));
    play.step("exec { back: true }; expect { room: 'hall' }; do use stairs; tap 60 380; exec { goto: 'desk' }");
    assert!(saved(play.game()).starts_with("wayfare-save 2 "));
    // Turning a page to and fro does not pile up.
    play.step("do use diary; do use corner; do use corner; do use corner");
    for room in ["first", "desk", "loft"] {
        play.step("do use edge");
        assert_eq!(play.game().room(), room);
    }
    assert_eq!(play.state()["at"], json!([60, 380]));
    play.step("do use hatch; expect { room: 'hall' }");
}

#[test]
fn each_hero_has_a_way_back_of_their_own() {
    let characters = json!({ "ada": { "name": "Ada" }, "bo": { "name": "Bo" } });
    let players = json!({ "ids": ["ada", "bo"], "start": { "bo": { "room": "loft" } } });
    let game = in_the_hall(json!({ "characters": characters, "players": players }));
    let mut play = start(game, study(json!({ "back": true })));
    play.step("do use desk; exec [{ moveActor: ['bo', 'desk'] }, { switchPlayer: 'bo' }]");
    play.step("do use edge; expect { room: 'loft' }; switch ada; do use edge; expect { room: 'hall' }");
}

#[test]
fn a_save_from_before_the_game_had_back_is_not_stuck_in_a_close_up() {
    let release = |edge| Play::start(pack(&draft(in_the_hall(json!({})), study(edge))), 0);
    let (mut old, mut new) = (release(json!({ "goto": "hall" })), release(json!({ "back": true })));
    old.run("do use desk").unwrap();
    assert!(saved(old.game()).starts_with("wayfare-save 1 "));
    new.game_mut().load(&old.game().save()).unwrap();
    new.run("do use edge\nexpect { room: 'hall' }").unwrap();
}

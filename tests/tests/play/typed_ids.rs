//! What an id means in an `exec`.

use serde_json::json;
use wayfare_engine::Point;
use wayfare_pack::Play;

use crate::session::{draft, pack};

fn in_the_nave() -> Play {
    let game = json!({
        "start": { "room": "nave" },
        "objectTypes": { "crate": { "name": "crate" } },
    });
    let rooms = json!({
        "nave": { "props": { "box": { "type": "crate" } } },
        "tower": {
            "props": { "mat": { "name": "mat", "states": { "flat": null, "rolled": null } } },
            "stage": { "layers": [{ "id": "fog", "image": "a", "role": "foreground" }] },
        },
    });
    Play::start(pack(&draft(game, rooms)), 0)
}

#[test]
fn another_rooms_id_is_refused_without_its_room_even_after_a_goto() {
    let mut play = in_the_nave();
    for (commands, advice) in [
        ("[{ goto: 'tower' }, { prop: ['mat', 'rolled'] }]", "\"tower.mat\", even after a \"goto\""),
        ("[{ goto: 'tower' }, { hide: 'fog' }]", "\"tower.fog\""),
        ("{ hide: 'mat' }", "\"tower.mat\""),
        ("{ hide: 'nave.mat' }", "unknown target"),
    ] {
        let error = play.run(&format!("exec {commands}")).unwrap_err();
        assert!(error.contains(advice), "{error}");
        assert_eq!(play.game().room(), "nave");
    }
    play.run("exec [{ goto: 'tower' }, { prop: ['tower.mat', 'rolled'] }]\nexpect { prop: ['mat', 'rolled'] }")
        .unwrap();
}

#[test]
fn a_hosts_loose_object_may_have_the_id_of_another_rooms_thing() {
    let mut play = in_the_nave();
    play.game_mut().spawn("crate", "mat", Point::new(100.0, 350.0)).unwrap();
    play.run("do look mat\nexec { hide: 'mat' }").unwrap();
    assert!(play.run("do look mat").is_err());
}

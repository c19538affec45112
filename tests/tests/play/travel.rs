//! Trips, locks, hooks, shuttles and room types, through playscripts.

use serde_json::{Value, json};

use crate::session::{Session, draft, pack};

/// Earth, with a shuttle, a crate and a robot that is carried; a moon that costs 2 fuel and 5 s; and a locked Mars.
pub fn solar_system(mut travel: Value, more: Value) -> wayfare_engine::Bundle {
    let destinations = json!([
        { "id": "earth", "name": "Earth", "scene": "earth" },
        { "id": "moon", "name": "Moon", "scene": "moon", "seconds": 5, "cost": [{ "item": "fuel", "count": 2 }] },
        { "id": "mars", "name": "Mars", "scene": "mars", "opensWhen": { "stage_reached": "orbit" }, "order": -1 },
        { "id": "pole", "name": "Pole", "scene": "pole", "world": "earth" },
        { "id": "past", "name": "The past", "scene": "earth" },
    ]);
    (travel["destinations"], travel["carry"]) = (destinations, json!(["companion"]));
    let mut game = json!({
        "travel": travel,
        "items": { "fuel": { "name": "fuel", "stack": 9 } },
        "objectTypes": { "crate": { "name": "crate" }, "robot": { "name": "robot", "tags": ["companion"] } },
        "start": {
            "inventory": [{ "item": "fuel", "count": 3 }],
            "intro": [{ "spawn": "crate", "id": "box", "at": [500, 330] }, { "spawn": "robot", "id": "bot", "at": [400, 380] }],
        },
    });
    for (key, value) in more.as_object().unwrap().iter() {
        game[key] = value.clone();
    }
    let earth = json!({ "hotspots": { "ship": { "name": "ship", "shuttle": { "label": "Heron" } } }, "onExit": [{ "custom": "left" }] });
    let moon = json!({ "onEnter": [{ "custom": "entered" }] });
    pack(&draft(
        game,
        json!({ "earth": earth, "moon": moon, "mars": {}, "pole": {}, "cave": {}, "crater": { "world": "moon" } }),
    ))
}

fn worlds(travel: Value) -> Session {
    Session::new(solar_system(travel, json!({})), 0)
}

fn refusal(play: &mut Session, steps: &str) -> String {
    play.step(steps).result.clone().unwrap().unwrap_err().reason
}

#[test]
fn a_trip_takes_its_cost_and_its_time_while_play_goes_on() {
    let mut play = worlds(json!({}));
    play.step(
        "travel moon; tap 20 360; expect { flag: 'travel.left', eq: 3 }; exec { goto: 'cave' }; exec { goto: 'earth' }",
    );
    assert_eq!((&play.state()["bag"], refusal(&mut play, "travel mars")), (&json!({ "fuel": 1 }), "busy".into()));
    play.step("wait 3");
    assert_eq!(play.events(), ["custom left", "room moon", "travel.arrived", "custom entered"]);
    assert_eq!((play.targets(), play.game().parked()), (vec!["bot".into()], vec!["box".into()]));
}

#[test]
fn an_arrival_waits_for_rest() {
    let mut play = worlds(json!({}));
    play.step("travel moon; exec { wait: 9000 } &; wait 8; expect { room: 'earth' }; wait 1; expect { room: 'moon' }");
}

#[test]
fn refusals_come_in_order_and_take_nothing() {
    let mut play = worlds(json!({}));
    play.step("exec { lose: 'fuel', count: 2 }");
    let reasons = ["pluto", "pole", "mars", "moon"].map(|to| refusal(&mut play, &format!("travel {to}")));
    assert_eq!(reasons, ["unknown", "here", "locked", "cost"]);
    assert_eq!(play.state()["travel"]["destinations"][2]["missing"], json!([{ "item": "fuel", "count": 1 }]));
    play.step("travel moon free; expect { has: 'fuel' }");
}

#[test]
fn a_lock_is_looked_at_only_at_set_times_and_stays_open() {
    let mut play = worlds(json!({}));
    play.step("exec { reach_stage: 'orbit' }");
    assert!(!play.game().destinations()[0].open);
    play.step("do use ship");
    assert_eq!(play.events(), ["travel.unlocked", "travel.opened"]);
    play.step("travel past; expect { not: { stage_reached: 'orbit' } }; travel mars; expect { in_world: 'mars' }");
}

#[test]
fn walking_into_another_worlds_room_is_an_arrival() {
    let mut play = worlds(json!({}));
    play.step("exec { goto: 'pole' }; expect event travel.arrived");
    assert_eq!((play.game().parked().len(), &play.state()["travel"]["current"]), (0, &json!("pole")));
    play.step("exec { goto: 'crater' }; exec { goto: 'cave' }; expect { in_world: 'moon' }; expect { objectIn: ['bot', 'crater'] }");
}

#[test]
fn the_screen_closes_out_of_reach_even_in_passing() {
    let mut play = worlds(json!({ "reach": 2 }));
    assert_eq!(play.game().sentence(Some("ship")), "Board Heron");
    play.step("doubletap ship; tap 340 310; expect travel.open; tap 630 310 &; wait 0.4; expect event travel.closed");
}

#[test]
fn hooks_run_in_order_on_what_the_last_one_set() {
    let hooks = json!([
        { "id": "first", "hook": "travel.depart", "if": { "not": { "world_visited": "moon" } }, "set": { "free": true, "seconds": 0 } },
        { "id": "toll", "hook": "travel.depart", "match": { "from": "moon", "free": false }, "cancel": "toll" },
    ]);
    let mut play = worlds(json!({ "hooks": hooks }));
    play.step("travel moon; expect { room: 'moon' }; expect { has: 'fuel', count: 3 }");
    assert_eq!(refusal(&mut play, "travel earth"), "toll");
    assert_eq!(play.said("exec [{ travel_to: 'earth' }, 'In {flag:travel.world}.']"), ["In earth."]);
}

#[test]
fn listeners_and_scripts_hear_travel_events() {
    let more = json!({
        "events": [{ "on": "travel.failed", "match": { "reason": "locked" }, "do": ["Locked."] }],
        "scripts": [{ "id": "wave", "do": [{ "waitEvent": "travel.departed" }, { "set": "waved" }] }],
    });
    let mut play = Session::new(solar_system(json!({}), more), 0);
    assert!(play.said("travel pluto").is_empty());
    assert_eq!(play.said("travel mars"), ["Locked."]);
    play.step("travel moon; expect waved");
}

#[test]
fn a_switch_swaps_the_park_and_carries_nothing() {
    let more = json!({
        "hero": "ann", "characters": { "ann": { "name": "Ann" }, "bo": { "name": "Bo" } },
        "players": { "ids": ["ann", "bo"], "start": { "bo": { "room": "mars" } } },
    });
    let mut play = Session::new(solar_system(json!({}), more), 0);
    play.step("switch bo");
    assert_eq!(
        (play.events(), play.targets(), play.game().parked()),
        (vec!["room mars".into()], vec![], vec!["box".into()])
    );
    play.step("travel past");
    assert_eq!(play.targets(), ["ship"]);
    play.step("switch ann; travel moon");
    assert_eq!(play.refusal("switch bo"), "there is no switching during a trip");
}

#[test]
fn a_follower_keeps_to_one_world() {
    let mut play = worlds(json!({}));
    play.step("exec [{ follow: 'box' }, { goto: 'cave' }]; tap 600 360; wait 5");
    assert!(play.place_of("box")[0] > 500.0);
    play.step("travel past; expect { objectIn: ['box', 'cave'] }; travel pole; do look box; exec [{ stopFollow: 'box' }, { goto: 'cave' }]");
    assert!(play.targets().is_empty());
}

#[test]
fn each_location_of_a_type_has_its_own_state_and_objects() {
    let jar = json!({ "name": "jar", "states": { "full": null, "empty": null }, "on": [{ "verb": "use", "a": "self", "do": [{ "once": ["Pop."] }, { "prop": ["self", "empty"] }] }] });
    let mut game = draft(
        json!({ "objectTypes": { "jar": jar } }),
        json!({ "west": { "type": "grove" }, "east": { "type": "grove", "vars": { "rings": 10 } } }),
    );
    let ring = json!([{ "once": ["New here."] }, { "inc": "here.rings" }, { "spawn": "jar", "id": "here.gift", "at": "hero" }]);
    let grove = json!({ "vars": { "rings": 0 }, "hotspots": { "bell": { "name": "bell" } }, "on": [{ "verb": "use", "a": "bell", "do": ring }] });
    game.add_room("room-types", "grove", grove);
    let mut play = Session::new(pack(&game), 0);
    assert_eq!(
        ["do use bell", "do use bell", "do use here.gift", "do use gift"].map(|step| play.said(step).join("")),
        ["New here.", "", "Pop.", ""]
    );
    assert_eq!(
        ["exec { goto: 'east' }; do use bell", "do use east.gift"].map(|step| play.said(step).join("")),
        ["New here.", "Pop."]
    );
    assert_eq!(play.state()["flags"], json!({ "east.rings": 11, "west.rings": 2 }));
}

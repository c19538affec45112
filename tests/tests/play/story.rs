//! Conversations, choices, counters, heroes, the map and the journal.

use serde_json::json;

use crate::session::{lever, start};

#[test]
fn once_nth_and_cycle_keep_count() {
    let mut play = lever(
        json!({}),
        json!({}),
        json!([{ "once": ["o"] }, { "nth": [["n1"], ["n2"]] }, { "cycle": [["c1"], ["c2"]] }]),
    );
    assert_eq!(["do use lever"; 3].map(|step| play.said(step).join(" ")), ["o n1 c1", "n2 c2", "n2 c1"]);
}

#[test]
fn a_counter_wraps_both_ways_and_shows_in_text() {
    let mut play =
        lever(json!({}), json!({}), json!([{ "inc": "dial", "by": -2, "wrap": [1, 3] }, "At {flag:dial}, {odd}."]));
    assert_eq!(
        ["do use lever"; 3].map(|step| play.said(step).remove(0)),
        ["At 1, {odd}.", "At 2, {odd}.", "At 3, {odd}."]
    );
}

#[test]
fn a_conversation_has_submenus_and_remembers() {
    let topics = json!([
        { "id": "hi", "topic": "Hi.", "once": true, "do": [{ "say": ["ida", "Hello."] }] },
        { "topic": "More.", "if": { "seen": "hi" }, "topics": [{ "topic": "Go.", "do": [{ "endTalk": true }, "Gone."] }] },
    ]);
    let game =
        json!({ "characters": { "ida": { "name": "Ida" } }, "globalTalk": { "bye": "Later", "byeLine": "See you." } });
    let mut play =
        start(game, json!({ "hall": { "actors": { "ida": { "char": "ida" } }, "talk": { "ida": topics } } }));
    play.step("doubletap ida");
    assert_eq!(play.game().choices(), ["Hi.", "Later"]);
    assert_eq!(play.refusal("tap 20 320"), "a choice is waiting");
    assert_eq!(play.refusal("choose 3"), "there are only 2 options");
    assert_eq!(play.said("choose 1"), ["Hi.", "Hello."]);
    play.step("choose 1");
    assert_eq!(play.game().choices(), ["Go.", "Back"]);
    assert_eq!(play.said("choose 2; choose 2"), ["See you."]);
    assert_eq!(play.said("do talk ida; choose 1; choose 1"), ["Go.", "Gone."]);
    assert!(play.game().at_rest());
}

#[test]
fn after_a_goto_a_sequence_still_means_the_room_that_it_began_in() {
    let room =
        json!({ "props": { "lamp": { "name": "lamp", "states": { "off": null, "on": null } } }, "onExit": ["Bye."] });
    let mut play = lever(json!({}), room, json!([{ "goto": "yard" }, { "prop": ["lamp", "on"] }, "There."]));
    play.step("do use lever; expect { prop: ['hall.lamp', 'on'] }; expect { visited: 'yard' }");
    assert_eq!(play.said("exec { goto: 'hall' }; exec { goto: 'hall' }"), ["Bye."]);
}

#[test]
fn listeners_run_in_place_the_rooms_first() {
    let game = json!({ "events": [{ "on": "ring", "do": ["Game."] }], "routines": { "ring": [{ "emit": "ring" }] } });
    let room = json!({ "events": [{ "on": "ring", "once": true, "do": ["Room."] }] });
    let mut play = lever(game, room, json!(["Before.", { "call": "ring" }, "After."]));
    assert_eq!(play.said("do use lever"), ["Before.", "Room.", "Game.", "After."]);
    assert_eq!(play.said("do use lever"), ["Before.", "Game.", "After."]);
}

#[test]
fn each_hero_has_a_room_and_a_bag() {
    let game = json!({
        "hero": "ann", "characters": { "ann": { "name": "Ann" }, "bo": { "name": "Bo" } },
        "players": { "ids": ["ann", "bo"], "if": { "bo": "awake" } },
        "items": { "key": { "name": "key" } }, "start": { "inventory": ["key"] },
    });
    let mut play = start(game, json!({ "hall": { "onEnter": ["Hall."] }, "yard": {}, "dial": { "hero": false } }));
    assert_eq!(play.refusal("switch bo"), "that hero cannot be played now");
    play.step("do give key bo; exec [{ set: 'awake' }, { goto: 'yard' }]");
    assert!(play.said("switch bo").is_empty());
    assert_eq!((play.game().room(), &play.state()["bag"]), ("hall", &json!({ "key": 1 })));
    play.step("exec [{ used: 'key' }, { transfer: ['key', 'ann'] }, { moveActor: ['ann', 'hall'] }]");
    assert_eq!(play.targets(), ["ann"]);
    play.step("switch ann; exec { goto: 'dial' }");
    assert_eq!(play.state()["used"], json!(["key"]));
    assert_eq!(play.refusal("switch bo"), "there is no switching in a close-up");
}

#[test]
fn in_a_close_up_one_tap_acts_and_nobody_walks() {
    let mut play = start(
        json!({}),
        json!({ "dial": { "hero": false, "hotspots": { "knob": { "name": "knob" } }, "look": { "knob": "Brass." } } }),
    );
    assert_eq!(play.said("tap knob"), ["Brass."]);
    play.step("tap 600 390");
    assert_eq!(play.place_of("hero"), [320.0, 360.0]);
}

#[test]
fn a_character_shows_only_in_the_room_that_they_are_in() {
    let ida = json!({ "actors": { "ida": { "char": "ida" } } });
    let mut play = start(
        json!({ "characters": { "ida": { "name": "Ida", "room": "yard" } } }),
        json!({ "hall": ida, "yard": ida }),
    );
    assert!(play.targets().is_empty());
    play.step("exec { moveActor: ['ida', 'hall'], at: [100, 350] }; expect { actorIn: ['ida', 'hall'] }");
    assert_eq!(play.place_of("ida"), [100.0, 350.0]);
    play.step("exec { goto: 'yard' }");
    assert!(play.targets().is_empty());
}

#[test]
fn the_map_the_journal_and_checkpoints_follow_the_story() {
    let game = json!({
        "map": { "regions": { "town": { "name": "Town" } }, "start": "town", "if": "!stuck",
                 "places": { "yard": { "name": "Yard", "room": "yard", "region": "town", "pos": [50, 50] } } },
        "objectives": { "step": { "title": "Pull", "done": { "unlocked": "yard" }, "parent": "all" }, "all": { "title": "Win", "done": "won" } },
        "checkpoints": { "late": { "room": "yard", "flags": { "stuck": true }, "unlocked": ["yard"] } },
    });
    let mut play = lever(game, json!({}), json!([{ "unlock": "yard" }, { "map": true }]));
    assert_eq!(play.refusal("go yard"), "that place is locked");
    play.step("do use lever; expect event map; go yard");
    assert!(play.game().map().unwrap().regions[0].places[0].current);
    let journal: Vec<_> = play.game().journal().into_iter().map(|goal| (goal.title, goal.depth, goal.done)).collect();
    assert_eq!(journal, [("Win".into(), 0, false), ("Pull".into(), 1, true)]);
    play.step("checkpoint late; expect { not: { visited: 'hall' } }");
    assert_eq!(play.refusal("go yard"), "the map cannot be used now");
}

#[test]
fn music_is_a_stack_and_ambience_follows_its_condition() {
    let game =
        json!({ "audio": { "music": { "calm": "tone.ogg", "chase": "tone.ogg" }, "sfx": { "rain": "tone.ogg" } } });
    let room = json!({ "music": "calm", "ambience": [{ "sfx": "rain", "if": "wet", "volume": 0.5 }] });
    let mut play =
        lever(game, room, json!([{ "music": { "push": "chase" } }, { "set": "wet" }, { "music": { "pop": true } }]));
    assert_eq!((play.events(), play.game().ambience().len()), (vec!["room hall".into(), "music calm".into()], 0));
    play.step("do use lever");
    assert_eq!(
        (&play.events()[1..], play.game().ambience()[0].1),
        (&["music chase".into(), "music calm".into()][..], 0.5)
    );
    play.step("exec [{ goto: 'yard' }, { music: { stop: true } }]");
    assert_eq!(play.events(), ["room yard", "music"]);
}

#[test]
fn nothing_runs_after_the_end() {
    let mut play = lever(json!({}), json!({}), json!([{ "custom": "badge" }, { "end": true }, { "set": "late" }]));
    play.step("do use lever; expect !late");
    assert_eq!(play.refusal("do use lever"), "the game has ended");
    assert_eq!(play.game().next_wake(), None);
}

#[test]
fn unset_clears_a_variable_whose_default_is_true() {
    let mut play = lever(json!({}), json!({ "vars": { "lit": true } }), json!([{ "unset": "here.lit" }]));
    play.step("expect here.lit; do use lever; expect !here.lit");
}

#[test]
fn a_hint_that_has_run_out_names_the_hint_item() {
    let game = json!({
        "items": { "book": { "name": "book" } }, "hintItem": "book", "rules": { "fallbacks": { "talk": ["The {name} is silent."] } },
    });
    assert_eq!(lever(game, json!({}), json!([])).said("exec { hint: true }"), ["The book is silent."]);
}

#[test]
fn a_menu_that_calls_itself_can_be_gone_round_for_ever() {
    let options = json!([{ "text": "Again.", "do": [{ "inc": "turns" }, { "call": "hub" }] }, { "text": "Done." }]);
    let mut play = lever(
        json!({ "routines": { "hub": [{ "choice": options }] } }),
        json!({}),
        json!([{ "call": "hub" }, "Phew."]),
    );
    play.step(&format!("do use lever{}", "; choose 1".repeat(100)));
    assert_eq!((play.said("choose 2"), play.flag("turns")), (vec!["Phew.".into()], json!(100)));
}

#[test]
fn a_placed_instance_that_despawns_itself_is_gone() {
    let jar = json!({ "name": "jar", "on": [{ "verb": "take", "a": "self", "do": [{ "despawn": "self" }] }] });
    let mut play =
        lever(json!({ "objectTypes": { "jar": jar } }), json!({ "props": { "jam": { "type": "jar" } } }), json!([]));
    play.step("do take jam");
    assert_eq!(play.targets(), ["lever"]);
}

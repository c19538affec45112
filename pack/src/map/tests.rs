use std::sync::Arc;

use serde_json::{Value, json};
use wayfare_format::{RoomId, Story};

use super::layout::{Link, in_layers, on_grid};
use super::puzzles::Puzzles;
use super::world::{Stop, World};
use super::{actions, page, words};
use crate::Packer;

/// Starts in `hall`.
fn story(more: Value, rooms: Value) -> Arc<Story> {
    let (folder, mut game) =
        (tempfile::tempdir().unwrap(), json!({ "id": "test", "title": "Test", "start": { "room": "hall" } }));
    game.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    std::fs::write(folder.path().join("game.json"), game.to_string()).unwrap();
    std::fs::create_dir(folder.path().join("rooms")).unwrap();
    for (id, room) in rooms.as_object().unwrap() {
        std::fs::write(folder.path().join(format!("rooms/{id}.json")), room.to_string()).unwrap();
    }
    let packed = Packer::new(folder.path()).pack();
    packed.bundle().unwrap_or_else(|| panic!("{:?}", packed.diagnostics)).story().clone()
}

fn exit(to: &str) -> Value {
    json!({ "name": "door", "to": to })
}

/// Each link of the puzzle graph as `before > after`, and what is never possible.
fn puzzles(story: &Story) -> (Vec<String>, Vec<String>) {
    let puzzles = Puzzles::new(story, &actions::gather(story));
    let link =
        |(before, after): (usize, usize)| format!("{} > {}", puzzles.steps[before].label, puzzles.steps[after].label);
    (puzzles.links().into_iter().map(link).collect(), puzzles.stuck.iter().map(|step| step.label.clone()).collect())
}

#[test]
fn only_a_true_trap_lacks_a_way_back_and_only_a_room_with_no_way_in_is_unreachable() {
    let story = story(
        json!({ "routines": { "home": [{ "goto": "hall" }] } }),
        json!({
            "hall": { "name": "Hall", "exits": { "a": exit("loop"), "b": exit("pit"), "c": { "name": "slide", "to": "end", "oneWay": true } } },
            "loop": { "name": "Loop", "exits": { "a": exit("lift") } },
            "lift": { "name": "Lift", "onEnter": [{ "if": "power", "then": [{ "call": "home" }] }] },
            "pit": { "name": "Pit" },
            "end": { "name": "End" },
            "attic": { "name": "Attic", "exits": { "a": { "name": "hatch", "to": "hall", "oneWay": true } } },
        }),
    );
    let (world, name) = (World::new(&story, &actions::gather(&story)), |stop| {
        if let Stop::Room(room) = stop { words::room(&story, room) } else { "" }
    });
    assert_eq!(world.ways.iter().filter(|way| way.no_way_back).map(|way| name(way.to)).collect::<Vec<_>>(), ["Pit"]);
    let lost = (0..story.rooms.len()).map(RoomId::new).filter(|&room| !world.is_reached(room));
    assert_eq!(lost.map(|room| name(Stop::Room(room))).collect::<Vec<_>>(), ["Attic"]);
    assert_eq!(world.ways.iter().filter_map(|way| way.lock.as_deref()).collect::<Vec<_>>(), ["power"]);
}

fn vault(key_is_in: &str) -> Arc<Story> {
    let door = json!({ "name": "door", "to": "vault", "if": "open" });
    let mut rooms = json!({
        "hall": { "name": "Hall", "exits": { "door": door, "stairs": exit("cellar") }, "hotspots": {}, "on": [
            { "verb": "use", "a": "key", "b": "door", "do": [{ "set": "open" }] },
        ] },
        "cellar": { "name": "Cellar", "exits": { "up": exit("hall") }, "hotspots": {}, "on": [] },
        "vault": { "name": "Vault", "hotspots": { "safe": { "name": "safe" }, "note": { "name": "note" } }, "on": [
            { "verb": "look", "a": "note", "do": [{ "set": "code" }] },
            { "verb": "use", "a": "safe", "if": "!code", "do": ["I need the code."] },
            { "verb": "use", "a": "safe", "do": [{ "end": true }] },
        ] },
    });
    rooms[key_is_in]["hotspots"]["hook"] = json!({ "name": "hook" });
    rooms[key_is_in]["on"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "verb": "take", "a": "hook", "do": [{ "gain": "key" }] }));
    story(json!({ "items": { "key": { "name": "key" } } }), rooms)
}

#[test]
fn each_step_hangs_from_the_last_that_it_needs() {
    let chain = ["Pick up hook", "Use key with door", "Go to Vault", "Look at note", "Use safe"];
    assert_eq!(puzzles(&vault("cellar")), (chain.windows(2).map(|pair| pair.join(" > ")).collect(), Vec::new()));
}

#[test]
fn a_door_whose_key_lies_behind_it_is_never_possible() {
    assert_eq!(puzzles(&vault("vault")).1, ["Use key with door", "Go to Vault"]);
}

#[test]
fn a_count_waits_on_every_step_that_adds_to_it_and_a_topic_is_a_step_of_its_own() {
    let ring = |bell: &str| json!({ "verb": "use", "a": bell, "do": [{ "once": [{ "inc": "rung" }] }] });
    let topics = json!([{ "topic": "Hello" }, { "topic": "Let me in", "if": { "flag": "rung", "gte": 2 }, "do": [{ "end": true }] }]);
    let hall = json!({ "name": "Hall", "hotspots": { "low": { "name": "low" }, "high": { "name": "high" } },
        "actors": { "monk": { "char": "monk" } }, "on": [ring("low"), ring("high")], "talk": { "monk": topics } });
    let story = story(json!({ "characters": { "monk": { "name": "monk" } } }), json!({ "hall": hall }));
    assert_eq!(puzzles(&story).0, ["Use low > Talk to monk: “Let me in”", "Use high > Talk to monk: “Let me in”"]);
}

#[test]
fn names_stay_text_and_the_page_needs_nothing_else() {
    let name = "</script></title><img src=x onerror='go()'> \"&lt;";
    let rules = json!([{ "verb": "use", "a": "door", "if": { "flag": "word", "eq": name }, "do": [{ "end": true }] },
        { "verb": "take", "a": "door", "do": [{ "gain": "jar" }, { "set": ["word", name] }] }]);
    let hall = json!({ "name": name, "exits": { "door": { "name": name, "to": "yard", "if": { "has": "jar" } } }, "on": rules });
    let story = story(
        json!({ "title": name, "items": { "jar": { "name": name } } }),
        json!({ "hall": hall, "yard": { "name": name } }),
    );
    let page = page(&story, None);
    assert!(page.contains("&#60;/script&#62;&#60;/title&#62;&#60;img src=x onerror=&#39;go()&#39;&#62; &#34;&#38;lt;"));
    assert_eq!(["<img", "</script>", "//www", "://"].map(|markup| page.matches(markup).count()), [0, 1, 0, 0]);
}

#[test]
fn a_corridor_of_a_hundred_rooms_folds_into_a_block_of_short_links() {
    let links: Vec<_> = (1..100).map(|room| Link { ends: [room - 1, room], heading: [1, 0] }).collect();
    let cells = on_grid(100, &links);
    assert!(cells.iter().flatten().all(|along| (0..14).contains(along)), "{cells:?}");
    assert!(cells.windows(2).all(|pair| (0..2).all(|axis| (pair[0][axis] - pair[1][axis]).abs() <= 1)));
}

#[test]
fn no_two_boxes_overlap_and_every_step_is_below_those_that_it_waits_on() {
    let mut random = fastrand::Rng::with_seed(5);
    for count in 1..40 {
        let mut links = Vec::new();
        for after in 1..count {
            links.extend((0..random.usize(..3)).map(|_| (random.usize(..after), after)));
        }
        let mut heading = || [random.i32(-1..2), random.i32(-1..2)];
        let cells =
            on_grid(count, &links.iter().map(|&(a, b)| Link { ends: [a, b], heading: heading() }).collect::<Vec<_>>());
        let nodes = in_layers(count, &links).nodes;
        assert!(links.iter().all(|&(before, after)| nodes[before].1 < nodes[after].1));
        for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
            assert_ne!(cells[one], cells[other]);
            assert!(nodes[one].1 != nodes[other].1 || (nodes[one].0 - nodes[other].0).abs() > 0.999);
        }
    }
}

#[test]
fn a_loss_is_charted_but_no_win_waits_on_it() {
    let rule =
        |verb: &str, when: Value, command: Value| json!({ "verb": verb, "a": "well", "if": when, "do": [command] });
    let rules = [
        rule("look", Value::Null, json!({ "set": "dizzy" })),
        rule("use", json!("dizzy"), json!({ "end": "drowned" })),
        rule("talk", Value::Null, json!({ "end": "wished" })),
    ];
    let story = story(
        json!({ "endings": { "drowned": { "loss": true }, "wished": {} } }),
        json!({ "hall": { "name": "Hall", "hotspots": { "well": { "name": "well" } }, "on": rules } }),
    );
    let puzzles = Puzzles::new(&story, &actions::gather(&story));
    let steps = puzzles.steps.iter().map(|step| (step.gives[0].words(&story), step.is_needed)).collect::<Vec<_>>();
    assert_eq!(
        steps,
        [("dizzy".into(), false), ("the ending wished".into(), true), ("the loss drowned".into(), false)]
    );
}

//! A save of one release, loaded by the next.

use serde_json::{Value, json};
use wayfare_engine::{Game, SaveError};
use wayfare_pack::Play;

use crate::session::{draft, pack, saved};

fn release(game: Value, rooms: Value) -> Play {
    Play::start(pack(&draft(game, rooms)), 0)
}

fn bell(commands: Value) -> Value {
    json!({ "hall": { "hotspots": { "bell": { "name": "bell" } }, "on": [{ "verb": "use", "a": "bell", "do": commands }] } })
}

fn patched(mut old: Play, steps: &str, mut new: Play) -> (Play, Vec<String>) {
    old.run(steps).unwrap();
    let notices = new.game_mut().load(&old.game().save()).unwrap();
    (new, notices)
}

#[test]
fn adding_and_reordering_needs_no_migration() {
    let old = release(
        json!({ "start": { "flags": { "cold": true } } }),
        bell(json!([{ "once": ["First."] }, { "unset": "cold" }])),
    );
    let mut rooms = bell(json!([{ "once": ["New."] }, { "once": ["First."] }]));
    rooms["attic"] = json!({});
    let new = release(json!({ "start": { "flags": { "cold": true, "lives": 3 } } }), rooms);
    let (mut play, notices) = patched(old, "do use bell", new);
    assert_eq!((notices, &play.state()["flags"]), (vec![], &json!({ "lives": 3 })));
    assert_eq!(play.step("do use bell").said(), ["New."]);
}

#[test]
fn what_the_game_no_longer_has_is_dropped_with_a_notice() {
    let mut rooms = bell(json!([{ "set": "rang" }, { "gain": "key" }, { "goto": "attic" }]));
    rooms["attic"] = json!({});
    let old = release(json!({ "items": { "key": { "name": "key" } } }), rooms);
    let (play, notices) = patched(old, "do use bell", release(json!({}), bell(json!([]))));
    let gone =
        ["flag \"rang\"", "item \"key\"", "room \"attic\""].map(|what| format!("the game no longer has the {what}"));
    assert_eq!((notices, play.game().room()), (gone.to_vec(), "hall"));
}

#[test]
fn a_sequence_that_was_edited_loads_to_just_before_its_action() {
    let ring = |ms: u32| bell(json!([{ "inc": "rings" }, { "wait": ms }, { "inc": "rings" }]));
    let steps = "do use bell\ndo use bell &\nwait 0.5";
    let (mut same, notices) = patched(release(json!({}), ring(900)), steps, release(json!({}), ring(900)));
    same.run("wait 5\nexpect { flag: 'rings', eq: 4 }").unwrap();
    assert!(notices.is_empty());
    let (mut edited, notices) = patched(release(json!({}), ring(900)), steps, release(json!({}), ring(800)));
    edited.run("wait 5\nexpect { flag: 'rings', eq: 2 }").unwrap();
    assert!(notices[0].contains("just before"));
}

#[test]
fn every_kind_of_rename_carries_over() {
    let version = |[room, var, prop, item, block, flag, moon, script]: [&str; 8], mut game: Value| {
        game["items"] = json!({ item: { "name": "thing" } });
        game["objectTypes"] = json!({ "crate": { "name": "crate" } });
        game["travel"] = json!({ "destinations": [{ "id": "home", "name": "Home", "scene": room }, { "id": moon, "name": "Moon", "scene": "far", "unlocked": false }] });
        let ring = json!([
            { "once": ["First."], "id": block }, { "inc": format!("here.{var}") }, { "prop": [prop, "on"] }, { "gain": item },
            { "set": flag }, { "unlock_destination": moon },
        ]);
        let hall = json!({
            "vars": { var: 0 }, "props": { prop: { "name": "lamp", "states": { "off": null, "on": null } } },
            "on": [{ "verb": "use", "a": prop, "do": ring }], "scripts": [{ "id": script, "do": [{ "inc": "runs" }] }],
        });
        release(
            game,
            json!({ room: hall, "far": { "onEnter": [{ "once": [{ "spawn": "crate", "id": "box", "at": "hero" }] }, { "inc": "world.biomes.moss" }] } }),
        )
    };
    let steps = json!([
        { "from": 1, "renameRoom": { "hall": "lobby" }, "renameItem": { "key": "latch" }, "renameFlag": { "rang": "tolled", "hall.n": "hall.count" } },
        { "from": 2, "renameItem": { "latch": "bolt" }, "renameProp": { "lamp": "light" }, "renameId": { "hi": "hello", "init": "setup" }, "renameDestination": { "moon": "luna" } },
    ]);
    let old = version(["hall", "n", "lamp", "key", "hi", "rang", "moon", "init"], json!({}));
    let new = version(
        ["lobby", "count", "light", "bolt", "hello", "tolled", "luna", "setup"],
        json!({ "saveVersion": 3, "migrations": steps }),
    );
    let (mut play, notices) = patched(old, "do use lamp\ntravel moon\ntravel home", new);
    assert_eq!((notices, &play.state()["bag"]), (vec![], &json!({ "bolt": 1 })));
    play.run("expect { prop: ['light', 'on'] }\nexpect { world_visited: 'luna' }").unwrap();
    assert!(play.step("do use light").said().is_empty());
    assert_eq!(play.game().parked(), ["box"]);
    play.run("travel luna\ndo look box").unwrap();
    assert_eq!(play.state()["flags"], json!({ "lobby.count": 2, "runs": 1, "tolled": true, "world.biomes.moss": 2 }));
}

#[test]
fn a_save_of_another_game_or_a_later_release_is_refused() {
    let mut play = release(json!({}), bell(json!([])));
    let mut load = |game| play.game_mut().load(&release(game, bell(json!([]))).game().save());
    assert_eq!(load(json!({ "id": "other" })), Err(SaveError::OtherGame("other".into())));
    assert_eq!(load(json!({ "saveVersion": 2, "migrations": [{ "from": 1 }] })), Err(SaveError::Newer));
}

#[test]
fn a_save_of_a_later_format_is_newer_whatever_follows_its_version() {
    let mut game = Game::new(pack(&draft(json!({}), bell(json!([])))), 0);
    let whole = saved(&game);
    let later = ["3 sha256:00\n{}", "3\n", "10\0\u{1}", "99999999999999999999 0", &format!("3 {}", "x".repeat(999))];
    for rest in later {
        assert_eq!(game.load(format!("wayfare-save {rest}").as_bytes()), Err(SaveError::Newer), "{rest}");
    }
    assert_eq!(game.load(whole.replace("wayfare-save 1", "wayfare-save 2").as_bytes()), Ok(vec![]));
}

#[test]
fn any_damage_to_a_save_is_refused_and_changes_nothing() {
    let mut game = Game::new(pack(&draft(json!({}), bell(json!([])))), 0);
    let whole = saved(&game);
    for at in 0..whole.len() {
        let mut flipped = whole.clone().into_bytes();
        flipped[at] ^= 1 << (at % 8);
        assert!(game.load(&flipped).is_err() && game.load(&whole.as_bytes()[..at]).is_err(), "byte {at}");
    }
    assert_eq!(saved(&game), whole);
}

fn chat(topics: Value) -> Play {
    let game = json!({ "characters": { "ida": { "name": "Ida" } } });
    release(game, json!({ "hall": { "actors": { "ida": { "char": "ida" } }, "talk": { "ida": topics } } }))
}

#[test]
fn a_topic_stays_heard_when_it_is_edited_or_gains_or_loses_a_twin() {
    let news = |when: &str, line: &str| json!({ "topic": "News?", "once": true, "if": when, "do": [line] });
    let next_news = |old: Value, new: Value| {
        let (mut play, _) = patched(chat(old), "do talk ida\nchoose 1\nchoose 1", chat(new));
        play.run("do talk ida").unwrap();
        if play.game().choices().len() > 1 {
            play.step("choose 1").said().last().map(|it| it.to_string())
        } else {
            None
        }
    };
    let (rain, snow) = (news("!dry", "Rain."), json!({ "topic": "News?", "once": true, "do": ["Snow."] }));
    assert_eq!(next_news(json!([rain]), json!([news("!arid", "Drizzle.")])), None);
    assert_eq!(next_news(json!([rain]), json!([snow, rain])).unwrap(), "Snow.");
    assert_eq!(next_news(json!([rain]), json!([news("!arid", "Rain."), snow])).unwrap(), "Snow.");
    let later = news("!late", "Hail.");
    let (mut play, _) = patched(chat(json!([rain, later])), "do talk ida\nchoose 1\nchoose 2", chat(json!([later])));
    play.run("do talk ida").unwrap();
    assert_eq!(play.step("choose 1").said(), ["News?", "Hail."]);
}

#[test]
fn a_once_block_stays_done_when_the_lists_of_its_rule_change() {
    let hall = |mut rule: Value| {
        rule["do"] = json!([{ "once": ["First."] }, "Ding."]);
        let hotspots = json!({ "bell": { "name": "bell" }, "gong": { "name": "gong" } });
        release(json!({}), json!({ "hall": { "hotspots": hotspots, "on": [rule] } }))
    };
    let (plain, named) = (json!({ "verb": "use", "a": "bell" }), json!({ "id": "ring", "verb": "use", "a": "bell" }));
    for (old, new) in [
        (&plain, json!({ "verb": ["look", "take", "use"], "a": ["gong", "bell"] })),
        (&plain, json!({ "id": "ring", "verb": ["take", "use"], "a": "bell", "if": "!late" })),
        (&named, json!({ "id": "ring", "verb": "take", "a": "bell" })),
    ] {
        let (mut play, notices) = patched(hall(old.clone()), "do use bell", hall(new));
        assert_eq!((notices, play.step("do take bell").said()), (vec![], vec!["Ding."]));
    }
}

#[test]
fn a_scripts_cutscene_that_was_edited_plays_once_from_just_before_it() {
    let hall = |ms: u32| {
        let scene = json!([{ "waitUntil": "rang" }, { "inc": "alarms" }, { "cutscene": [{ "inc": "guards" }, { "wait": ms }, { "inc": "dogs" }] }]);
        let mut rooms = bell(json!([{ "set": "rang" }]));
        rooms["hall"]["scripts"] = json!([{ "id": "alarm", "do": scene }]);
        release(json!({}), rooms)
    };
    let (mut play, notices) = patched(hall(900), "exec { set: 'rang' } &\nwait 0.5", hall(800));
    play.run("wait 5").unwrap();
    assert!(notices[0].contains("just before"));
    assert_eq!(play.state()["flags"], json!({ "alarms": 1, "dogs": 1, "guards": 1, "rang": true }));
}

#[test]
fn an_update_brings_its_new_start_item_music_and_layout() {
    let version = |inventory: Value, music: Option<&str>, x: u32| {
        let game = json!({
            "items": { "key": { "name": "key" }, "map": { "name": "map" } }, "start": { "inventory": inventory },
            "characters": { "ida": { "name": "Ida" } }, "audio": { "music": { "hum": "tone.ogg" } },
        });
        let mut documents = draft(game, json!({ "hall": { "music": music, "actors": { "ida": { "char": "ida" } } } }));
        let layout = documents.0.iter_mut().find(|(name, _)| name.starts_with("layout/")).unwrap().1;
        layout["actors"]["ida"] = json!({ "x": x, "y": 350 });
        Play::start(pack(&documents), 0)
    };
    let steps = "exec { lose: 'key' }\nexec { face: 'left', who: 'ida' }";
    let (play, _) =
        patched(version(json!(["key"]), None, 100), steps, version(json!(["key", "map"]), Some("hum"), 500));
    let game = play.game();
    assert_eq!(play.state()["bag"], json!({ "map": 1 }));
    assert!(game.music().is_some());
    assert_eq!(game.world().get::<&wayfare_engine::Stance>(game.entity("ida").unwrap()).unwrap().position().x, 500.0);
}

#[test]
fn a_variable_is_renamed_in_every_room_as_here() {
    let hall = |var: &str, game: Value| {
        let mut rooms = bell(json!([{ "inc": format!("here.{var}") }]));
        rooms["hall"]["vars"] = json!({ var: 0 });
        release(game, rooms)
    };
    let steps = json!({ "saveVersion": 2, "migrations": [{ "from": 1, "renameFlag": { "here.n": "here.count" } }] });
    let (play, notices) = patched(hall("n", json!({})), "do use bell", hall("count", steps));
    assert_eq!((notices, &play.state()["flags"]), (vec![], &json!({ "hall.count": 1 })));
}

#[test]
fn a_migration_gives_what_a_solved_puzzle_now_gives() {
    let old = || release(json!({}), bell(json!([{ "set": "rang" }])));
    let new = || {
        let mend =
            json!([{ "if": "tolled", "then": [{ "inc": "peals" }, { "gain": "key" }], "else": [{ "set": "mute" }] }]);
        let step = json!({ "from": 1, "renameFlag": { "rang": "tolled" }, "do": mend });
        let game = json!({ "items": { "key": { "name": "key" } }, "saveVersion": 2, "migrations": [step] });
        release(game, bell(json!([{ "set": "tolled" }, { "gain": "key" }])))
    };
    let (rung, _) = patched(old(), "do use bell", new());
    let (mut rung, _) = patched(rung, "", new());
    rung.run("expect { has: 'key' }").unwrap();
    assert_eq!(rung.state()["flags"], json!({ "tolled": true, "peals": 1 }));
    assert_eq!(patched(old(), "", new()).0.state()["flags"], json!({ "mute": true }));
    assert_eq!(new().state()["flags"], json!({}));
}

#[test]
fn a_migration_reaches_the_savepoint_in_a_save() {
    let rooms = || bell(json!([{ "once": [{ "savepoint": true }] }]));
    let step = json!({ "from": 1, "do": [{ "inc": "gifts" }] });
    let new = release(json!({ "saveVersion": 2, "migrations": [step] }), rooms());
    let (mut play, _) = patched(release(json!({}), rooms()), "do use bell", new);
    play.run("exec [{ inc: 'gifts' }, { retry: true }]\nexpect { flag: 'gifts', eq: 1 }").unwrap();
}

#[test]
fn a_migration_holds_nothing_that_takes_time_or_chance() {
    let misfits = [json!("Hi."), json!({ "wait": 5 }), json!({ "goto": "hall" }), json!({ "once": [{ "set": "a" }] })];
    for misfit in misfits.into_iter().chain([json!({ "set": ["a", { "expr": "dice(6)" }] })]) {
        let step = json!({ "from": 1, "do": [{ "if": "a", "then": [misfit] }] });
        let folder = draft(json!({ "saveVersion": 2, "migrations": [step] }), bell(json!([]))).folder();
        let found = format!("{:?}", wayfare_pack::Packer::new(folder.path()).pack().diagnostics);
        assert!(found.contains("a migration cannot hold this"), "{misfit}: {found}");
    }
}

#[test]
fn a_script_that_an_update_adds_begins_with_the_load() {
    let scripts = json!({ "scripts": [{ "id": "gift", "do": [{ "set": "given" }] }] });
    let (play, _) = patched(release(json!({}), bell(json!([]))), "", release(scripts, bell(json!([]))));
    assert_eq!(play.state()["flags"], json!({ "given": true }));
}

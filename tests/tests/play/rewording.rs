//! An update that only rewords a game moves nothing in a save.

use fastrand::Rng;
use serde_json::{Value, json};
use wayfare_engine::Game;
use wayfare_pack::Play;
use wayfare_tests::generated::small;

use crate::monkey;
use crate::session::{draft, pack};

fn hall(mut game: Value, mut room: Value) -> Play {
    game["characters"] = json!({ "ida": { "name": "Ida" } });
    game["items"]["coin"] = json!({ "name": "coin", "stack": 9 });
    game["audio"] = json!({ "sfx": { "bang": "tone.ogg" }, "voices": { "ida1": "tone.ogg" } });
    room["hotspots"]["bell"] = json!({ "name": "bell" });
    room["actors"] = json!({ "ida": { "char": "ida" } });
    Play::start(pack(&draft(game, json!({ "hall": room }))), 0)
}

fn bell(commands: Value) -> Value {
    json!({ "on": [{ "verb": "use", "a": "bell", "approach": false, "do": commands }] })
}

/// Plays `old`, and goes on in `new` from its save, which has to load whole.
#[track_caller]
fn updated(mut old: Play, steps: &str, mut new: Play) -> Play {
    old.run(steps).unwrap();
    assert_eq!(new.game_mut().load(&old.game().save()).unwrap(), [""; 0]);
    new
}

fn on_screen(game: &Game) -> Vec<String> {
    game.speech().into_iter().map(|line| format!("{}: {}", line.who, line.text)).collect()
}

#[test]
fn a_script_is_moved_by_a_change_of_logic_and_by_no_change_of_wording() {
    let toll = |last: &Value| {
        let script = json!({ "id": "toll", "do": [{ "inc": "paid" }, { "waitUntil": "rang" }, last] });
        hall(json!({ "scripts": [script] }), bell(json!([{ "set": "rang" }])))
    };
    let option = |text: &str, flag: &str| json!({ "choice": [{ "text": text, "do": [{ "set": flag }] }] });
    for (old, new, paid) in [
        (json!("Teh end."), json!("The end."), 1),
        (json!("Bye."), json!({ "say": ["ida", "Bye."], "id": "bye", "voice": "ida1" }), 1),
        (json!({ "toast": "Oh" }), json!({ "toast": "Oh." }), 1),
        (
            json!({ "cutscene": [{ "sfx": "bang" }] }),
            json!({ "cutscene": [{ "sfx": "bang", "caption": "A bang" }] }),
            1,
        ),
        (option("Ys", "a"), option("Yes", "a"), 1),
        (option("Ys", "a"), option("Yes", "b"), 2),
        (json!("Bye."), json!({ "toast": "Bye." }), 2),
        (json!({ "wait": 100 }), json!({ "wait": 200 }), 2),
        (json!({ "set": ["mood", "clam"] }), json!({ "set": ["mood", "calm"] }), 2),
    ] {
        let mut play = updated(toll(&old), "wait 1", toll(&new));
        play.step("wait 1");
        assert_eq!(play.state()["flags"]["paid"], paid, "{old} to {new}");
    }
}

#[test]
fn the_line_on_screen_is_mended_and_its_sequence_goes_on() {
    let ring = |line: Value| {
        let game = json!({ "routines": { "chime": [{ "inc": "rings" }, line, { "inc": "rings" }] } });
        hall(game, bell(json!([{ "cutscene": [{ "parallel": [[{ "wait": 900 }], [{ "call": "chime" }]] }] }])))
    };
    let mut play = updated(ring(json!("Dnig.")), "do use bell &\nwait 0.5", ring(json!({ "say": ["ida", "Ding."] })));
    assert_eq!(on_screen(play.game()), ["ida: Ding."]);
    assert!(play.step("wait 5").said().is_empty());
    play.run("expect { flag: 'rings', eq: 2 }").unwrap();
}

#[test]
fn a_reworded_opening_goes_on() {
    let opening = |line: &str| {
        let intro = json!([{ "inc": "starts" }, { "choice": [{ "text": line, "do": [{ "inc": "starts" }] }] }]);
        hall(json!({ "start": { "intro": intro } }), json!({}))
    };
    let mut play = updated(opening("Bgein"), "wait 1", opening("Begin"));
    assert_eq!(play.game().choices(), ["Begin"]);
    play.run("choose 1\nexpect { flag: 'starts', eq: 2 }").unwrap();
}

#[test]
fn a_reply_and_a_shuttle_show_their_mended_names() {
    let named = |gong: &str, skiff: &str| {
        let mut room = bell(json!([{ "placeShuttle": [300, 350], "id": "skiff", "label": skiff }]));
        room["hotspots"]["gong"] = json!({ "name": gong });
        hall(json!({ "rules": { "fallbacks": { "use": ["Not the {name}."] } } }), room)
    };
    let play =
        updated(named("gnog", "Skif"), "do use bell\ndo use gong\ndo use gong &\nwait 0.2", named("gong", "Skiff"));
    assert_eq!(on_screen(play.game()), ["hero: Not the gong."]);
    assert!(play.game().targets().iter().any(|target| target.id == "skiff" && target.name.ends_with("Skiff")));
}

#[test]
fn a_reworded_block_does_not_pay_twice_and_its_twin_still_pays() {
    let purse = |first: &str| {
        let gift = |line: &str| json!({ "once": [line, { "gain": "coin" }] });
        let count = json!({ "nth": [[first], ["Again."]] });
        let hands = json!([{ "text": "Left", "do": [gift(first)] }, { "text": "Right", "do": [gift("Here.")] }]);
        hall(json!({}), bell(json!([count, gift(first), { "choice": hands }])))
    };
    let mut play = updated(purse("Here."), "do use bell\nchoose 1", purse("There."));
    assert_eq!(play.step("do use bell").said(), ["Again."]);
    play.run("choose 1\ndo use bell\nchoose 2").unwrap();
    assert_eq!(play.state()["bag"], json!({ "coin": 3 }));
}

#[test]
fn a_topic_stays_heard_when_it_is_reworded_and_no_other_is_taken_for_it() {
    let chat = |topics: &[(&str, &str)]| {
        let topic = |&(topic, reply): &(&str, &str)| json!({ "topic": topic, "once": true, "do": [reply] });
        hall(json!({}), json!({ "talk": { "ida": Vec::from_iter(topics.iter().map(topic)) } }))
    };
    let (rain, tide, news) = (("Rian?", "Wet."), ("Tide?", "High."), ("News?", "None."));
    let offered = |topics: &[(&str, &str)]| {
        let (mut old, mut new) = (chat(&[rain, tide]), chat(topics));
        old.run("do talk ida\nchoose 1\nchoose 2").unwrap();
        new.game_mut().load(&old.game().save()).unwrap();
        new.step("do talk ida");
        new.game().choices().join(" ")
    };
    assert_eq!(offered(&[("Rain?", "Very wet."), ("The tide?", "In.")]), "The tide? Bye");
    assert_eq!(offered(&[news, tide, ("Rain?", "Wet.")]), "News? Tide? Bye");
    assert_eq!(offered(&[("Rain?", "Very wet."), tide, news]), "Tide? News? Bye");
    assert_eq!(offered(&[tide, news]), "Tide? News? Bye");
}

#[test]
fn the_topics_of_room_types_and_object_types_stay_heard() {
    let release = |topic: &str| {
        let talk = json!([{ "topic": topic, "once": true, "do": [{ "inc": "asked" }] }]);
        let game = json!({
            "characters": { "ida": { "name": "Ida" } },
            "objectTypes": { "droid": { "char": "ida", "talk": talk }, "robot": { "char": "ida", "talk": talk } },
            "start": { "intro": [{ "spawn": "robot", "id": "bot", "at": [300, 340] }] },
        });
        let mut documents = draft(game, json!({ "hall": { "type": "inn" } }));
        documents.add_room(
            "room-types",
            "inn",
            json!({ "actors": { "host": { "char": "ida" } }, "talk": { "host": talk } }),
        );
        Play::start(pack(&documents), 0)
    };
    let ask = "do talk host\nchoose 1\nchoose 1\ndo talk bot\nchoose 1\nchoose 1";
    let mut play = updated(release("Nwes?"), ask, release("News?"));
    for who in ["host", "bot"] {
        play.step(&format!("do talk {who}"));
        assert_eq!(play.game().choices(), ["Bye"], "{who}");
        play.step("choose 1");
    }
}

/// Gives every list of commands a line or two, which are often the same as others.
fn add_lines(json: &mut Value, key: &str, dice: &mut Rng) {
    match json {
        Value::Object(fields) => {
            for (key, value) in fields {
                add_lines(value, key, dice);
            }
        }
        Value::Array(items) => {
            let inner = if matches!(key, "nth" | "cycle" | "random" | "parallel") { "do" } else { "" };
            for item in items.iter_mut() {
                add_lines(item, inner, dice);
            }
            if matches!(key, "do" | "then" | "else" | "once" | "onEnter" | "onExit" | "intro" | "chore") {
                for _ in 0..dice.usize(1..3) {
                    items.insert(dice.usize(..=items.len()), json!(dice.choice(["Hm.", "Hm.", "So."])));
                }
            }
        }
        _ => {}
    }
}

/// Rewords about half of the texts. Each stays short enough to last as long as it did.
fn reword(json: &mut Value, dice: &mut Rng) {
    match json {
        Value::Object(fields) => {
            for (_, value) in fields.iter_mut().filter(|(key, _)| *key != "yarn") {
                reword(value, dice);
            }
        }
        Value::Array(items) => {
            for item in items {
                let is_line = item == "Hm." || item == "So.";
                reword(item, dice);
                if is_line && dice.u8(..4) == 0 {
                    *item = json!({ "say": item, "id": format!("line{}", dice.u32(..)) });
                }
            }
        }
        Value::String(yarn) if yarn.starts_with("title:") => *yarn = yarn.replace("Well", "Well now"),
        Value::String(text) if text.starts_with(char::is_uppercase) && dice.bool() => {
            *text = format!("{text}~{}", dice.u32(..1_000_000));
        }
        _ => {}
    }
}

/// The step's report, and what is on screen after it.
fn seen(play: &Play) -> (Value, Vec<String>, Vec<String>) {
    (play.report(), on_screen(play.game()), play.game().choices())
}

/// The same monkey plays a game and its reworded self. At each step the first is saved, and that save has to go on in
/// the second as the second does unbroken.
#[test]
fn a_save_at_any_moment_goes_on_in_the_reworded_game_as_if_it_were_made_there() {
    let seeds = std::env::var("WAYFARE_SEEDS").map_or(48, |count| count.parse().unwrap());
    let (mut mid_line, mut mended) = (0, 0);
    for seed in 0..seeds {
        let (mut old, mut dice) = (small(seed), Rng::with_seed(seed));
        for document in old.0.values_mut() {
            add_lines(document, "", &mut dice);
        }
        let mut new = old.clone();
        for document in new.0.values_mut() {
            reword(document, &mut dice);
        }
        let (new_bundle, label) = (new.pack(), format!("seed {seed}\n{old}\n{new}"));
        let [mut old, mut unbroken, mut updated] =
            [old.pack(), new_bundle.clone(), new_bundle].map(|it| Play::start(it, seed));
        for _ in 0..60 {
            assert_eq!(updated.game_mut().load(&old.game().save()).unwrap(), [""; 0], "{label}");
            let now = |play: &Play| serde_json::from_slice::<Value>(&play.game().save()[24..]).unwrap()["now"].take();
            assert_eq!(now(&updated), now(&unbroken), "{label}");
            mid_line += usize::from(!old.game().speech().is_empty());
            mended += usize::from(on_screen(old.game()) != on_screen(updated.game()));

            let step = monkey::step(old.game(), &mut dice);
            for play in [&mut old, &mut unbroken, &mut updated] {
                play.step(&step);
            }
            assert_eq!(seen(&updated), seen(&unbroken), "{step}, {label}");
        }
    }
    assert!(mid_line > 100 && mended > 50, "only {mid_line} saves were in a line, and {mended} in a reworded one");
}

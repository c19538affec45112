//! The large game's rooms, layouts and rules.

use std::io;
use std::path::Path;

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::{FRAMES, PROPS, ROOMS_A_DISTRICT, put};

pub const VIEW: [u32; 2] = [1280, 720];
const WORDS: &str = "the a lantern harbour never quite rusty key under old map of tide was is nobody gull bell keeper \
    promised forgot crooked stair warm letter behind almost door clock salt rope and but why tomorrow";

pub fn width(room: usize) -> u32 {
    if room % ROOMS_A_DISTRICT == 5 { 2 * VIEW[0] } else { VIEW[0] }
}

fn table(count: usize, entry: impl FnMut(usize) -> (String, Value)) -> Value {
    (0..count).map(entry).collect::<Map<_, _>>().into()
}

pub fn write(folder: &Path, rooms: usize) -> io::Result<()> {
    let put_json = |name: String, value: Value| put(folder, &name, &serde_json::to_vec_pretty(&value)?).map(drop);
    let (rng, words) = (&mut Rng::with_seed(1), WORDS.split_whitespace().collect::<Vec<_>>());
    let mut count = 0;
    let mut line = || {
        count += 1;
        let sentence: Vec<_> = (0..rng.usize(5..14)).map(|_| words[rng.usize(..words.len())]).collect();
        format!("Line {count}: {}.", sentence.join(" "))
    };
    let districts = rooms / ROOMS_A_DISTRICT;
    let person = |district: usize| {
        let frames: Vec<_> = (0..FRAMES).map(|frame| format!("people/{district}/{frame}")).collect();
        json!({ "name": format!("Keeper {district}"), "height": 240, "speed": 400,
                "sprites": { "idle": frames[..1], "talk": frames[1..4], "walk": frames[4..] } })
    };
    let mut characters = table(districts, |district| (format!("keeper{district}"), person(district)));
    characters["hero"] = person(0);
    let item = |room| json!({ "name": format!("token {room}"), "icon": format!("items/{room}") });
    let sounds =
        |count, name: &str, kind: &str| table(count, |at| (format!("{name}{at}"), json!(format!("{kind}/{at}.wav"))));
    let game = json!({
        "id": "large", "title": "The Long Coast", "size": VIEW, "start": { "room": "room0" }, "characters": characters,
        "items": table(rooms, |room| (format!("token{room}"), item(room))),
        "audio": { "sfx": sounds(rooms, "chime", "sfx"), "voices": sounds(rooms, "greeting", "lines"),
                   "music": sounds(districts, "theme", "music") },
        // The pictures have random sizes, so a stone may lie under another.
        "lint": { "ignore": ["untappable"] },
    });
    put_json("game.json5".into(), game)?;
    for at in 0..rooms {
        put_json(format!("rooms/room{at}.json5"), room(at, rooms, &mut line))?;
        put_json(format!("layout/room{at}.json5"), layout(at, rooms))?;
    }
    let mut steps = "do take prop1\ndo use east\n".repeat(rooms - 1);
    steps += &format!("do take prop1\ndo give token{} keeper\nexpect event end\n", rooms - 1);
    put(folder, "tests/walkthrough.play", steps.as_bytes()).map(drop)
}

/// A room of 40 lines.
fn room(at: usize, rooms: usize, line: &mut impl FnMut() -> String) -> Value {
    let district = at / ROOMS_A_DISTRICT;
    let (token, taken, given) = (format!("token{at}"), format!("taken{at}"), format!("given{at}"));
    let mut props = table(PROPS, |prop| {
        (format!("prop{prop}"), json!({ "name": format!("stone {prop}"), "img": format!("rooms/{at}/prop{prop}") }))
    });
    props["prop1"]["visible"] = json!(format!("!{taken}"));
    let mut look = table(PROPS, |prop| (format!("prop{prop}"), json!(line())));
    if at == 0 {
        look["prop0"] = json!("Take 0. It is a stone.");
    }
    let topics: Vec<_> = (0..5).map(|_| json!({ "topic": line(), "do": [{ "say": ["keeper", line()] }, line(), { "say": ["keeper", line()] }] })).collect();
    let mut thanks = vec![
        json!({ "lose": token }),
        json!({ "set": given }),
        json!({ "say": ["keeper", line()], "voice": format!("greeting{at}") }),
    ];
    let mut exits = json!({});
    if at > 0 {
        exits["west"] = json!({ "name": "path west", "to": format!("room{}", at - 1), "entry": "from_east" });
    }
    if at + 1 < rooms {
        exits["east"] = json!({ "name": "path east", "to": format!("room{}", at + 1) });
    } else {
        thanks.push(json!({ "end": true }));
    }
    json!({
        "name": format!("Cove {at}"), "decor": format!("rooms/{at}/decor"), "music": format!("theme{district}"),
        "props": props, "actors": { "keeper": { "char": format!("keeper{district}") } }, "exits": exits, "look": look,
        "talk": { "keeper": topics },
        "on": [
            { "verb": "take", "a": "prop1", "do": [{ "set": taken }, { "gain": token }, { "sfx": format!("chime{at}") }, line()] },
            { "verb": "give", "a": token, "b": "keeper", "do": thanks },
            { "verb": "use", "a": "prop2", "if": given, "do": [line()] },
        ],
    })
}

fn layout(at: usize, rooms: usize) -> Value {
    let width = width(at);
    let edge = (0..=20).map(|step| [width * step / 20, 470 + (step * 7 + at as u32) % 5 * 8]);
    let area: Vec<_> = edge.chain([[width, 710], [0, 710]]).collect();
    let mut zones = json!({});
    if at > 0 {
        zones["west"] = json!({ "rect": [0, 400, 50, 300] });
    }
    if at + 1 < rooms {
        zones["east"] = json!({ "rect": [width - 50, 400, 50, 300] });
    }
    let prop =
        |prop: usize| json!({ "x": 140 + prop as u32 * (width - 240) / PROPS as u32, "y": 480 + prop * 37 % 90 });
    json!({
        "width": width, "scale": [[470, 0.7], [710, 1.0]], "hotspots": zones,
        "walk": { "area": area, "holes": [[[560, 600], [700, 590], [720, 650], [580, 660]]] },
        "entries": { "default": [100, 640], "from_east": [width - 100, 640] },
        "props": table(PROPS, |at| (format!("prop{at}"), prop(at))),
        "actors": { "keeper": { "x": 900, "y": 660 } },
    })
}

//! Small games whose heroes can always meet and share their things, or would but for a twist or two.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Documents, push};

const ROOMS: [&str; 3] = ["hall", "yard", "attic"];

struct Game {
    game: Value,
    rooms: Value,
    dice: Rng,
}

/// The key on the hall's shelf opens the attic, where the altar ends the game.
pub fn party(seed: u64) -> Documents {
    let verbs = ["use", "talk", "give"].map(|id| json!({ "id": id, "label": id }));
    let room = |exits: Value| json!({ "exits": exits, "hotspots": { "altar": { "name": "altar" } } });
    let exit = |to: &str| json!({ "name": to, "to": to });
    let mut it = Game {
        game: json!({
            "verbs": verbs,
            "items": { "key": { "name": "key" }, "coin": { "name": "coin", "stack": 2 } },
            "characters": { "hero": { "name": "Ada" }, "bo": { "name": "Bo" } },
            "players": { "ids": ["hero", "bo"] },
        }),
        rooms: json!({
            "hall": room(json!({ "yard": exit("yard") })),
            "yard": room(json!({ "hall": exit("hall"), "attic": { "name": "attic", "to": "attic", "if": "open" } })),
            "attic": room(json!({ "yard": exit("yard") })),
        }),
        dice: Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)),
    };
    it.twist(seed as usize % TWISTS);
    if it.dice.u8(..3) == 0 {
        let another = it.dice.usize(..TWISTS);
        it.twist(another);
    }
    it.rule(
        "hall",
        json!({ "verb": "use", "a": "altar", "if": "!took", "do": [{ "set": "took" }, { "gain": "key" }] }),
    );
    let opener = it.pick(&[json!(true), json!(true), json!({ "player": "bo" })]);
    let opens = it.pick(&[json!([{ "lose": "key" }, { "set": "open" }]), json!([{ "set": "open" }])]);
    it.rule("yard", json!({ "verb": "use", "a": "key", "b": "altar", "if": opener, "do": opens }));
    let needs = it.pick(&[json!("a"), json!("!a"), json!("!a"), json!({ "any": ["!a", { "has": "key" }] })]);
    let last = it.pick(&["attic", "attic", "hall"]);
    it.rule(last, json!({ "verb": "use", "a": "altar", "if": { "all": ["open", needs] }, "do": [{ "end": true }] }));
    Documents::new(it.game, it.rooms)
}

const TWISTS: usize = 30;

impl Game {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.dice.usize(..choices.len())].clone()
    }

    fn rule(&mut self, room: &str, rule: Value) {
        push(&mut self.rooms[room]["on"], rule);
    }

    /// A rule on a new hotspot of any room.
    fn lever(&mut self, when: Value, commands: Value) {
        let room = self.pick(&ROOMS);
        let id = format!("lever{}", self.rooms[room]["hotspots"].as_object().map_or(0, serde_json::Map::len));
        self.rooms[room]["hotspots"][&id] = json!({ "name": id });
        self.rule(room, json!({ "verb": "use", "a": id, "if": when, "do": commands }));
    }

    fn purse(&mut self, count: u32) {
        self.lever(json!("!paid"), json!([{ "set": "paid" }, { "gain": "coin", "count": count }]));
    }

    fn twist(&mut self, which: usize) {
        let (room, other) = (self.pick(&ROOMS), self.pick(&ROOMS));
        let (yes, mark, key) = (json!(true), json!({ "set": "a" }), json!({ "has": "key" }));
        let coins = |count: u32| json!({ "has": "coin", "count": count });
        let pay = |count: u32| json!({ "lose": "coin", "count": count });
        let everyone_to =
            |room| json!([{ "switchPlayer": "bo" }, { "goto": room }, { "switchPlayer": "hero" }, { "goto": room }]);
        match which {
            // What leaves the heroes a party.
            0 => self.lever(key, json!([mark])),
            1 => self.lever(key, json!([{ "lose": "key" }])),
            2 => self.rooms["yard"]["onEnter"] = json!([self.pick(&[mark.clone(), json!({ "once": [mark] })])]),
            3 => self.lever(
                yes,
                json!([{ "choice": [{ "text": "Show", "if": key, "do": [mark] }, { "text": "Go", "do": [] }] }]),
            ),
            // What may part them.
            4 => self.rooms["attic"]["exits"] = json!({}),
            5 => {
                self.rooms["yard"]["exits"]["hall"]["if"] =
                    self.pick(&[json!("open"), json!("took"), json!("!open"), key])
            }
            6 => self.lever(yes, json!([{ "unset": "open" }])),
            7 => self.rooms["yard"]["exits"]["hall"]["if"] = json!({ "player": self.pick(&["hero", "bo"]) }),
            8 => {
                self.rooms["attic"]["exits"]["yard"] =
                    json!({ "name": "yard", "to": "yard", "if": self.pick(&["open", "!a", "a"]) })
            }
            9 => self.game["players"]["start"] = json!({ "bo": { "room": room } }),
            10 => self.lever(yes, json!([{ "moveActor": ["bo", room] }])),
            11 => self.lever(yes, json!([{ "goto": room }])),
            12 | 13 => {
                let when = self.pick(&[yes, json!("open"), key]);
                self.lever(when, everyone_to(room));
                if which == 12 {
                    self.rooms["attic"]["exits"] = json!({});
                }
            }
            14 => self.game["players"]["if"] = json!({ "bo": self.pick(&["took", "!took", "open"]) }),
            15 => self.rooms[room]["onEnter"] = json!([{ "if": "a", "then": [{ "unset": "a" }], "else": [mark] }]),
            // What asks where the other is.
            16 => self.lever(json!({ "actorIn": ["bo", room] }), json!([mark])),
            17 => self.lever(json!({ "not": { "actorIn": ["bo", room] } }), json!([mark])),
            18 => self.lever(yes, json!([{ "switchPlayer": "bo" }, { "if": { "room": room }, "then": [mark] }])),
            19 => {
                let apart = json!({ "all": [{ "actorIn": ["bo", room] }, { "actorIn": ["hero", other] }] });
                self.game["invariants"] =
                    json!([self.pick(&[apart, json!({ "all": ["took", "!open", { "not": key }] })])]);
            }
            // What makes it matter who holds a thing.
            20 => self.lever(json!({ "all": ["took", "!open", { "not": key }] }), json!([mark])),
            21 => self.lever(json!("took"), json!([{ "if": key, "then": [{ "unset": "a" }], "else": [mark] }])),
            22 => {
                // It can be paid for only with a second key.
                self.lever(json!("!spare"), json!([{ "set": "spare" }, { "gain": "key" }]));
                self.lever(
                    json!({ "all": ["spare", "took", "!open", "!used", key] }),
                    json!([{ "lose": "key" }, { "set": "used" }, mark]),
                );
            }
            23 => self.lever(json!("took"), json!([{ "lose": "key" }, mark])),
            24 => self.lever(key, json!([{ "transfer": ["key", "bo"] }, mark])),
            25 => {
                self.game["rules"]["kinds"] = json!([{ "verb": "give", "target": "bo", "item": "key", "say": "No." }])
            }
            26 => {
                let answer = self.pick(&[mark, json!({ "lose": "key" })]);
                self.rule(room, json!({ "verb": "give", "a": "key", "b": "bo", "do": [answer] }));
            }
            _ => {
                self.purse(1);
                self.lever(
                    json!("!tipped"),
                    json!([{ "set": "tipped" }, { "gain": "coin", "count": if which == 27 { 2 } else { 1 } }]),
                );
                let just_one = json!({ "all": ["paid", "tipped", coins(1), { "not": coins(2) }] });
                let (when, price) = self.pick(&[(coins(2), 2), (coins(1), 2), (just_one, 0), (coins(1), 1)]);
                let then = self.pick(&[json!([mark]), json!([{ "if": coins(1), "then": [mark] }])]);
                let paying = if price > 0 { vec![pay(price)] } else { Vec::new() };
                self.lever(when, [paying, then.as_array().cloned().unwrap_or_default()].concat().into());
            }
        }
    }
}

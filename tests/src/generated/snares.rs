//! Small games with the constructs that can hold a player fast: choices that call themselves, scripts that keep taking
//! the foreground, endings that are no win, and actions that are awkward to tap.

use fastrand::Rng;
use serde_json::{Value, json};

use super::commands::{Owner, Theme, Writer};
use super::{Documents, push, small};

/// A game with one or two snares, each of which may or may not have a way out. One in five is otherwise a [`small`] one.
pub fn snared(seed: u64) -> Documents {
    let dice = Rng::with_seed(seed.wrapping_mul(0xd6e8_feb8_6659_fd93));
    let (themes, rooms) = (vec![Theme::Tallies], vec!["hall", "yard"]);
    let mut writer = Writer { dice, themes, rooms, owner: Owner::Game, in_parallel: false, ids: 1000 };
    let mut documents = if seed.is_multiple_of(5) { small(seed) } else { plain(&mut writer) };
    let [game, hall] = ["game", "rooms/hall"].map(|name| documents.0[name].clone());
    let mut snarer = Snarer { writer, game, hall };
    let first = seed as usize % SNARES.len();
    SNARES[first](&mut snarer);
    if snarer.writer.chance(0.3) {
        SNARES[(first + snarer.writer.dice.usize(1..SNARES.len())) % SNARES.len()](&mut snarer);
    }
    documents.0.insert("game".into(), snarer.game);
    documents.add_room("rooms", "hall", snarer.hall);
    documents
}

/// Two rooms with so few states that the snares can add theirs.
pub(super) fn plain(writer: &mut Writer) -> Documents {
    let verbs = ["use", "talk", "give"].map(|id| json!({ "id": id, "label": id }));
    let mut game = json!({
        "verbs": verbs,
        "items": { "key": { "name": "key" }, "coin": { "name": "coin", "stack": 2 } },
        "characters": { "guard": { "name": "Guard" } },
    });
    if writer.chance(0.1) {
        game["invariants"] = json!([{ "all": [writer.condition(0), writer.condition(0)] }]);
    }
    let room = |target: &str, to: &str, commands: Value| {
        let rule = json!({ "verb": "use", "a": target, "do": commands });
        json!({ "hotspots": { target: { "name": target } }, "exits": { "door": { "name": "door", "to": to } }, "on": [rule] })
    };
    let hall = room("lever", "yard", json!([{ "gain": "key" }, writer.effect()]));
    let yard = room("altar", "hall", json!([{ "if": { "has": "key" }, "then": [{ "end": true }] }]));
    Documents::new(game, json!({ "hall": hall, "yard": yard }))
}

const SNARES: [fn(&mut Snarer); 4] = [Snarer::menus, Snarer::alarm, Snarer::endings, Snarer::taps];

struct Snarer {
    writer: Writer,
    game: Value,
    hall: Value,
}

impl Snarer {
    fn pick(&mut self, options: &[Value]) -> Value {
        self.writer.pick(options)
    }

    fn condition(&mut self) -> Value {
        self.writer.condition(0)
    }

    /// Puts a rule before the hall's others.
    fn rule(&mut self, mut rule: Value, commands: Value) {
        rule["do"] = commands;
        if self.writer.chance(0.3) {
            rule["if"] = self.condition();
        }
        self.hall["on"].as_array_mut().expect("a room has rules").insert(0, rule);
    }

    fn menus(&mut self) {
        for routine in ["ask", "beg"] {
            let options = (0..self.writer.dice.usize(1..4)).map(|_| self.option()).collect::<Value>();
            self.game["routines"][routine] = json!([{ "choice": options }]);
        }
        push(&mut self.game["events"], json!({ "on": "nag", "do": [{ "call": "ask" }] }));
        let ask = json!([{ "call": "ask" }]);
        match self.writer.dice.u8(..6) {
            0 => {
                let script = json!({ "id": "beggar", "do": [{ "waitUntil": self.condition() }, { "cutscene": ask }] });
                push(&mut self.game["scripts"], script);
            }
            1 => self.hall["onExit"] = ask,
            2 => {
                self.hall["actors"]["guard"] = json!({ "char": "guard" });
                push(&mut self.hall["talk"]["guard"], json!({ "topic": "Let me by.", "do": ask }));
            }
            _ => self.rule(json!({ "verb": "give", "a": "lever" }), ask),
        }
    }

    fn option(&mut self) -> Value {
        let again = self.pick(&[json!({ "call": "ask" }), json!({ "call": "beg" }), json!({ "emit": "nag" })]);
        let mut commands = Vec::from_iter(self.writer.chance(0.4).then(|| self.writer.effect()));
        commands.push(match self.writer.dice.u8(..10) {
            0..3 => json!("Very well."),
            3 => json!({ "if": self.condition(), "then": [again] }),
            4 => json!({ "random": [[again], [self.writer.effect()]] }),
            5 => json!({ "cutscene": ["No.", again] }),
            _ => again,
        });
        let mut option = json!({ "text": self.writer.id("Plea"), "once": self.writer.chance(0.2), "do": commands });
        if self.writer.chance(0.35) {
            option["if"] = self.condition();
        }
        option
    }

    fn alarm(&mut self) {
        let (scene, stop) = (json!({ "cutscene": ["Halt!"] }), json!({ "unset": "alarm" }));
        let (when, effect) = (self.condition(), self.writer.effect());
        let surrender = json!({ "text": "I give up.", "if": when, "do": [stop] });
        let mut commands = vec![self.pick(&[
            scene.clone(),
            scene.clone(),
            json!({ "if": when, "then": [scene] }),
            json!({ "random": [[scene], [effect]] }),
            json!({ "choice": [{ "text": "Who, me?", "do": [] }, surrender] }),
        ])];
        for _ in 0..self.writer.dice.usize(..3) {
            let (when, effect) = (self.condition(), self.writer.effect());
            let extra = self.pick(&[
                json!({ "wait": 100 }),
                json!({ "wait": 10_000 }),
                json!({ "waitUntil": when }),
                json!({ "if": when, "then": [stop] }),
                json!({ "nth": [["Again!"], [stop]] }),
                effect,
            ]);
            commands.insert(self.writer.dice.usize(..=commands.len()), extra);
        }
        let restarts = self.writer.chance(0.15);
        commands.extend(restarts.then(|| json!({ "cutscene": ["Once more.", { "startScript": "alarm" }] })));
        let owner = if self.writer.chance(0.5) { &mut self.game } else { &mut self.hall };
        push(&mut owner["scripts"], json!({ "id": "alarm", "while": "alarm", "loop": !restarts, "do": commands }));
        self.rule(json!({ "verb": "give", "a": "lever" }), json!([{ "set": "alarm" }]));
        self.rule(json!({ "verb": "talk", "a": "lever" }), json!([stop]));
    }

    fn endings(&mut self) {
        self.game["objectives"] = json!({
            "main": { "title": "Main", "done": self.condition(), "optional": self.writer.chance(0.5) },
            "part": { "title": "Part", "done": self.condition(), "parent": "main" },
        });
        self.game["endings"] = json!({ "fell": { "title": "You fell.", "loss": true }, "left": {} });
        let end = json!({ "end": self.pick(&[json!("fell"), json!("fell"), json!("left"), json!(true)]) });
        if self.writer.chance(0.2) {
            let script = json!({ "id": "fuse", "while": self.condition(), "do": [{ "wait": 10_000 }, end] });
            push(&mut self.game["scripts"], script);
        }
        let options = json!([{ "text": "Jump.", "do": [end] }, { "text": "Stay.", "do": [self.writer.effect()] }]);
        let command = self.pick(&[end.clone(), json!({ "choice": options }), json!({ "random": [[end], ["Phew."]] })]);
        self.rule(json!({ "verb": "give", "a": "lever" }), json!([command]));
    }

    fn taps(&mut self) {
        push(&mut self.game["verbs"], json!({ "id": "pour", "label": "pour", "join": "on" }));
        self.game["start"]["inventory"] = json!(["key", "coin"]);
        self.hall["actors"]["guard"] = json!({ "char": "guard" });
        if self.writer.chance(0.5) {
            self.hall["hero"] = json!(false);
        }
        if self.writer.chance(0.6) {
            // The prop's type answers for the prop, so the game's rules are about the item.
            let hangs = json!({ "verb": ["use", "give", "pour"], "a": "self", "do": ["It stays on its hook."] });
            self.game["objectTypes"]["hook"] = json!({ "name": "key", "on": [hangs] });
            self.hall["props"]["key"] = json!({ "type": "hook" });
        }
        for _ in 0..3 {
            let (verb, a) = (self.writer.pick(&["use", "give", "pour"]), self.writer.pick(&["key", "coin"]));
            let b = self.writer.pick(&[None, None, Some("guard"), Some("lever"), Some("key")]).filter(|&b| b != a);
            let command = if self.writer.chance(0.2) { json!({ "end": true }) } else { self.writer.effect() };
            push(&mut self.game["rules"]["on"], json!({ "verb": verb, "a": a, "b": b, "do": [command] }));
        }
    }
}

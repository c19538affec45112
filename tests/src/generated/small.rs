//! Small games of two or three rooms. Each mixes a few themes, so that all its states can still be listed.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::commands::{Owner, Theme, Writer};
use super::{Documents, push, staging};

/// The one flag of a small game that can grow without end.
pub const ENDLESS_COUNTER: &str = "knocks";
/// No condition tells its values apart from here on.
pub const ENDLESS_COUNTER_LIMIT: i64 = 3;

/// The same seed always gives the same game. It packs without errors, and may well be unwinnable.
pub fn small(seed: u64) -> Documents {
    if seed % 13 == 5 { talkative(seed) } else { themed(seed, Theme::ALL[seed as usize % Theme::ALL.len()]) }
}

/// A [`small`] game that has Yarn dialogue.
pub fn talkative(seed: u64) -> Documents {
    let mut documents = themed(seed, Theme::ALL[seed as usize % Theme::ALL.len()]);
    documents.add_dialogue(Rng::with_seed(seed));
    documents
}

/// A [`small`] game that has retries, or else `back`.
pub fn returning(seed: u64) -> Documents {
    themed(seed, if seed.is_multiple_of(3) { Theme::CloseUps } else { Theme::Retry })
}

fn themed(seed: u64, first: Theme) -> Documents {
    let mut dice = Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mut themes = vec![first];
    themes.extend((0..dice.usize(1..4)).map(|_| Theme::ALL[dice.usize(..Theme::ALL.len())]));
    let has_attic = dice.u8(..4) == 0 || themes[0] == Theme::CloseUps;
    let rooms = ["hall", "yard", "attic"][..2 + usize::from(has_attic)].to_vec();
    let mut writer = Writer { dice, themes, rooms, owner: Owner::Game, in_parallel: false, ids: 0 };

    let mut game = writer.game();
    let mut rooms = Map::new();
    let shared = writer.has(Theme::RoomTypes).then(|| writer.room(Owner::Type, "hall"));
    for (index, id) in writer.rooms.clone().into_iter().enumerate() {
        let onward = writer.rooms[(index + 1) % writer.rooms.len()];
        let room =
            if shared.is_some() && id != "hall" { writer.location(id) } else { writer.room(Owner::Room, onward) };
        rooms.insert(id.into(), room);
    }
    let last = writer.pick(&writer.rooms.clone());
    writer.owner = Owner::Game;
    let mut ending = json!({ "verb": "use", "a": "altar", "do": [{ "end": true }] });
    ending["if"] = writer.condition(1);
    if writer.chance(0.6) {
        // A chain that can be completed, unless something else gets in its way.
        let (needs, gives) =
            writer.pick(&[(json!("a"), json!({ "set": "a" })), (json!({ "has": "key" }), json!({ "gain": "key" }))]);
        let gives = if writer.chance(0.5) { json!({ "once": [gives] }) } else { gives };
        let step = json!({ "verb": "give", "a": "altar", "if": { "not": writer.condition(0) }, "do": [gives] });
        push(&mut rooms[writer.pick(&["hall", last])]["on"], step);
        ending["if"] = needs;
    }
    push(&mut rooms[last]["on"], ending);
    if writer.chance(0.25) {
        game["invariants"] = json!([{ "all": [writer.condition(0), writer.condition(0)] }]);
    }
    writer.add_progress(&mut game, &mut rooms);
    if writer.chance(0.15) {
        writer.parameters(&mut game, &mut rooms["hall"]);
    }
    let mut documents = Documents::new(game, rooms.into());
    if let Some(shared) = shared {
        documents.add_room("room-types", "annex", shared);
    }
    writer.add_motion(&mut documents);
    documents
}

impl Writer {
    fn game(&mut self) -> Value {
        let verbs = ["use", "talk", "give"].map(|id| json!({ "id": id, "label": id }));
        let mut game = json!({
            "verbs": verbs,
            "speech": { "markup": true },
            "documents": { "letter": { "pages": ["Dear Bo,", "Yours."] } },
            "items": { "key": { "name": "key" }, "coin": { "name": "coin", "stack": 2 } },
            "characters": { "hero": { "name": "Ada" }, "bo": { "name": "Bo" }, "guard": { "name": "Guard" } },
            "start": { "room": "hall" },
        });
        if self.chance(0.3) {
            game["start"]["inventory"] = self.pick(&[json!(["key"]), json!([{ "item": "coin", "count": 2 }])]);
        }
        if self.chance(0.1) {
            game["start"]["flags"] = json!({ "a": true });
        }
        if self.chance(0.15) {
            game["start"]["intro"] = self.commands(1);
        }
        if self.chance(0.3) {
            game["rules"]["on"] = json!([self.rule()]);
        }
        if self.has(Theme::Heroes) {
            let room = self.pick(&self.rooms.clone());
            game["players"] = json!({ "ids": ["hero", "bo"], "sharedInventory": self.chance(0.2), "start": { "bo": { "room": room } } });
            if self.chance(0.3) {
                game["players"]["if"] = json!({ self.pick(&["hero", "bo"]): self.condition(0) });
            }
            if self.chance(0.15) {
                game["rules"]["kinds"] = json!([{ "verb": "give", "target": "bo", "item": "key", "say": "Not that." }]);
            }
        }
        if self.has(Theme::Staging) {
            game["audio"] = staging::audio();
        }
        if self.has(Theme::Wanderer) {
            game["characters"]["guard"]["room"] = json!("hall");
        }
        if self.has(Theme::Map) {
            let place = |room: &str| json!({ "name": room, "room": room, "region": "all", "pos": [50, 50] });
            let places = json!({ "home": place("hall"), "away": place("yard") });
            game["map"] = json!({ "regions": { "all": { "name": "all" } }, "start": "all", "places": places });
            game["start"]["unlocked"] = json!([self.pick(&["home", "away"])]);
            if self.chance(0.4) {
                game["map"]["if"] = self.condition(0);
            }
        }
        if self.has(Theme::Events) {
            self.owner = Owner::Routine;
            game["routines"] = json!({ "chore": self.commands(1) });
            self.owner = Owner::Game;
            game["events"] = json!([self.listener()]);
        }
        if self.has(Theme::Scripts) {
            game["scripts"] = json!([self.script("clock")]);
        }
        if self.has(Theme::Loose) {
            game["objectTypes"] = json!({ "crate": self.object_type() });
            let spawn =
                json!({ "verb": "talk", "a": "altar", "do": [{ "spawn": "crate", "id": "box", "at": "hero" }] });
            push(&mut game["rules"]["on"], spawn);
        }
        if self.has(Theme::Travel) {
            game["travel"] = self.travel();
            let event = self.pick(&[
                "travel.arrived",
                "travel.departed",
                "travel.failed",
                "travel.unlocked",
                "travel.opened",
                "travel.closed",
            ]);
            let mut listener = json!({ "on": event, "do": [self.effect()] });
            if ["travel.arrived", "travel.departed"].contains(&event) && self.chance(0.6) {
                listener["match"] = json!({ self.pick(&["to", "from"]): self.pick(&["earth", "moon"]) });
            }
            push(&mut game["events"], listener);
        }
        game
    }

    fn object_type(&mut self) -> Value {
        self.owner = Owner::Object;
        let mut kind = json!({ "name": "crate", "states": { "shut": null, "open": null }, "on": [self.rule()] });
        if self.chance(0.4) {
            kind["tags"] = json!(["pet"]);
        }
        if self.has(Theme::Talk) && self.chance(0.5) {
            kind["talk"] = json!([self.topic(0)]);
        }
        if self.has(Theme::Travel) && self.chance(0.2) {
            kind["shuttle"] = json!(true);
        }
        self.owner = Owner::Game;
        kind
    }

    fn travel(&mut self) -> Value {
        let mut destinations = Vec::new();
        for (id, scene) in ["earth", "moon", "mars"].into_iter().zip(self.rooms.clone()) {
            let mut destination = json!({ "id": id, "name": id, "scene": scene, "seconds": self.pick(&[0, 0, 20]) });
            match self.dice.u8(..10) {
                0..3 => destination["cost"] = json!([{ "item": "coin", "count": 1 }]),
                3 => destination["unlocked"] = json!(false),
                4 | 5 => destination["opensWhen"] = self.condition(0),
                6 if id == "mars" => destination["world"] = json!("moon"),
                7 if id == "mars" => destination["scene"] = json!("yard"),
                _ => {}
            }
            destinations.push(destination);
        }
        let mut travel =
            json!({ "destinations": destinations, "scoped": ["world.stages", "mood"], "carry": ["pet"], "reach": 30 });
        travel["park"] = json!(self.chance(0.8));
        if self.chance(0.5) {
            let mut hook = self.pick(&[
                json!({ "hook": "travel.depart", "cancel": true }),
                json!({ "hook": "travel.depart", "match": { "to": "moon" }, "set": { "free": true } }),
                json!({ "hook": "travel.depart", "match": { "from": "moon", "free": false }, "set": { "seconds": 0 } }),
                json!({ "hook": "travel.unlock", "match": { "by": "condition" }, "cancel": true }),
                json!({ "hook": "travel.open", "cancel": "broken" }),
            ]);
            (hook["id"], hook["if"]) = (json!("hook"), self.condition(0));
            travel["hooks"] = json!([hook]);
        }
        travel
    }

    fn room(&mut self, owner: Owner, onward: &'static str) -> Value {
        self.owner = owner;
        let mut room = json!({ "hotspots": { "altar": { "name": "altar" }, "lever": { "name": "lever" } } });
        room["on"] = (0..self.dice.usize(1..4)).map(|_| self.rule()).collect();
        for (id, chance) in [("door", 0.95), ("stairs", 0.5)] {
            if self.chance(if self.has(Theme::Travel) || self.has(Theme::Map) { chance / 2.0 } else { chance }) {
                let to = if id == "door" { onward } else { self.pick(&self.rooms.clone()) };
                room["exits"][id] = json!({ "name": id, "to": to });
                if self.chance(0.25) {
                    room["exits"][id][self.pick(&["if", "visible"])] = self.condition(0);
                }
            }
        }
        for moment in ["onEnter", "onExit"] {
            if self.chance(0.15) {
                room[moment] = self.commands(1);
            }
        }
        if self.has(Theme::Props) {
            room["props"]["chest"] = json!({ "name": "chest", "states": { "shut": null, "open": null } });
            room["props"]["dial"] =
                json!({ "states": { "0": null, "1": null, "true": null, "red": null }, "stateFrom": "b" });
            if self.chance(0.4) {
                room["hotspots"]["lever"]["visible"] = self.condition(0);
            }
        }
        if self.has(Theme::Staging) {
            staging::dress(&mut room);
        }
        if self.has(Theme::Loose) && self.chance(0.4) {
            room["props"]["bin"] = json!({ "type": "crate" });
        }
        if self.has(Theme::Talk) || self.has(Theme::Wanderer) {
            room["actors"] = json!({ "guard": { "char": "guard" } });
            room["talk"]["guard"] = (0..self.dice.usize(1..3)).map(|_| self.topic(1)).collect();
        }
        if self.has(Theme::RoomTypes) {
            room["vars"] = json!({ "gate": "shut" });
        }
        if self.has(Theme::Scripts) && self.chance(0.6) {
            room["scripts"] = json!([self.script("bell")]);
        }
        if self.has(Theme::Events) && self.chance(0.5) {
            room["events"] = json!([self.listener()]);
        }
        if self.has(Theme::Travel) && self.chance(0.8) {
            room["hotspots"]["ship"] = json!({ "name": "ship", "shuttle": true });
        }
        if (self.has(Theme::Heroes) || self.has(Theme::Map)) && self.chance(0.1) {
            room["hero"] = json!(false);
        }
        room
    }

    fn location(&mut self, id: &str) -> Value {
        self.owner = Owner::Type;
        let mut room = json!({ "type": "annex", "on": [self.rule()] });
        if id == "attic" && self.chance(0.5) {
            room["vars"] = json!({ "gate": "open" });
        }
        if self.chance(0.2) {
            room["onEnter"] = self.commands(0);
        }
        room
    }

    fn rule(&mut self) -> Value {
        let mut targets = vec!["lever", "lever", "altar"];
        targets.extend(self.has(Theme::Props).then_some("chest"));
        targets.extend(self.has(Theme::Loose).then_some("box"));
        let target = if self.owner == Owner::Object { "self" } else { self.pick(&targets) };
        let mut rule = match self.dice.u8(..12) {
            0 | 1 => json!({ "verb": "use", "a": self.pick(&["key", "coin"]), "b": target }),
            2 if self.owner != Owner::Object => json!({ "verb": "use", "a": "key", "b": "coin" }),
            3 if self.owner != Owner::Object => json!({ "verb": "use", "a": ["key", "coin"] }),
            4 if self.has(Theme::Heroes) && self.owner != Owner::Object => {
                json!({ "verb": "give", "a": "coin", "b": "bo" })
            }
            5..8 => json!({ "verb": "talk", "a": target }),
            _ => json!({ "verb": "use", "a": target }),
        };
        if self.chance(0.4) {
            rule["if"] = self.condition(1);
        }
        rule["do"] = self.commands(2);
        if self.has(Theme::Staging) {
            rule["do"].as_array_mut().unwrap().insert(0, self.stage_command());
        }
        rule
    }

    fn topic(&mut self, depth: u8) -> Value {
        let mut topic = json!({ "topic": self.id("Topic"), "once": self.chance(0.3), "do": self.commands(1) });
        if self.chance(0.3) {
            topic["if"] = self.condition(0);
        }
        if self.chance(0.2) {
            let commands = topic["do"].as_array_mut().unwrap();
            commands.insert(self.dice.usize(..=commands.len()), json!({ "endTalk": true }));
        }
        if depth > 0 && self.chance(0.25) {
            topic["topics"] = json!([self.topic(0)]);
        }
        if self.chance(0.3) {
            let id = self.id("topic");
            topic["id"] = json!(id);
            push(&mut topic["do"], json!({ "if": { "seen": id }, "then": [self.effect()] }));
        }
        topic
    }

    fn listener(&mut self) -> Value {
        let mut listener = json!({ "on": "ping", "once": self.chance(0.3), "do": self.commands(1) });
        if self.chance(0.4) {
            listener["if"] = self.condition(0);
        }
        listener
    }

    fn script(&mut self, id: &str) -> Value {
        let mut commands = Vec::new();
        for _ in 0..self.dice.usize(1..3) {
            commands.extend(match self.dice.u8(..8) {
                0 | 1 => Some(json!({ "waitUntil": self.condition(0) })),
                2 if self.has(Theme::Events) => Some(json!({ "waitEvent": "ping" })),
                3 if self.has(Theme::Travel) => Some(json!({ "waitEvent": "travel.arrived" })),
                4 => None,
                _ => Some(json!({ "wait": 10_000 })),
            });
            commands.push(self.command(1));
        }
        let mut script = json!({ "id": id, "loop": self.chance(0.3), "do": commands });
        if self.chance(0.4) {
            script["while"] = self.condition(0);
        }
        script
    }
}

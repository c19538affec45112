//! Games with the shape of a commercial adventure: acts of about fourteen rooms around a hub, each with several lines of
//! puzzles that run side by side and meet at its gate.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::{Documents, push};

/// It has no dead end, unless it has a `trap`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adventure {
    pub seed: u64,
    pub rooms: usize,
    pub heroes: usize,
    /// An item that the last act needs can be thrown away.
    pub trap: bool,
    pub shares_bag: bool,
    /// A map leads to each hub that has been opened.
    pub has_map: bool,
    /// Each gate moves all the heroes on, with no way back on foot.
    pub has_chapters: bool,
    /// People who walk from room to room in the first act, and must each be met.
    pub wanderers: usize,
}

const ACT: usize = 14;
const LINES: usize = 4;

struct Writer {
    plan: Adventure,
    dice: Rng,
    game: Value,
    rooms: Vec<Value>,
    ids: usize,
    /// The rooms of the earlier acts that can still be got to.
    behind: Vec<usize>,
    last_spent: String,
    coins: u32,
}

/// A line of puzzles so far.
#[derive(Clone)]
struct Line {
    rooms: Vec<usize>,
    /// The flag of its last puzzle.
    solved: Value,
}

fn room_id(room: usize) -> String {
    format!("room{room}")
}

impl Adventure {
    pub fn documents(self) -> Documents {
        let heroes: Vec<_> = (0..self.heroes).map(|hero| format!("hero{hero}")).collect();
        let characters: Map<_, _> = heroes.iter().map(|id| (id.clone(), json!({ "name": id }))).collect();
        let players = json!({ "ids": heroes, "sharedInventory": self.shares_bag });
        let game = json!({ "hero": heroes[0], "characters": characters, "players": players });
        let (dice, rooms) = (Rng::with_seed(self.seed), vec![json!({}); self.rooms]);
        let mut writer =
            Writer { plan: self, dice, game, rooms, ids: 0, behind: Vec::new(), last_spent: String::new(), coins: 0 };
        let acts = ((self.rooms + ACT / 2) / ACT).max(1);
        for act in 0..acts {
            writer.act(act * self.rooms / acts..(act + 1) * self.rooms / acts);
        }
        writer.game["items"]["coin"] = json!({ "name": "coin", "stack": writer.coins.max(2) });
        if self.trap {
            let item = writer.last_spent.clone();
            writer.puzzle((acts - 1) * self.rooms / acts, Some(&item), json!(true), json!([{ "lose": item }]));
        }
        let rooms = writer.rooms.into_iter().enumerate().map(|(index, room)| (room_id(index), room));
        Documents::new(writer.game, rooms.collect::<Map<_, _>>().into())
    }
}

impl Writer {
    fn id(&mut self, stem: &str) -> String {
        self.ids += 1;
        format!("{stem}{}", self.ids)
    }

    fn among(&mut self, rooms: &[usize]) -> usize {
        rooms[self.dice.usize(..rooms.len())]
    }

    fn link(&mut self, from: usize, to: usize, lock: Value) {
        for (from, to, lock) in [(from, to, lock), (to, from, json!(true))] {
            self.rooms[from]["exits"][format!("to{to}")] = json!({ "name": "way", "to": room_id(to), "if": lock });
        }
    }

    /// A new hotspot that answers to `use`, with an item or alone.
    fn puzzle(&mut self, room: usize, item: Option<&str>, when: Value, commands: Value) {
        let spot = self.id("spot");
        self.rooms[room]["hotspots"][&spot] = json!({ "name": spot });
        let mut rule = json!({ "verb": "use", "a": item.unwrap_or(&spot), "if": when, "do": commands });
        if item.is_some() {
            rule["b"] = json!(spot);
        }
        push(&mut self.rooms[room]["on"], rule);
    }

    /// One that can be solved once. Answers its flag.
    fn once(&mut self, room: usize, item: Option<&str>, when: Value, mut commands: Value) -> String {
        let flag = self.id("done");
        push(&mut commands, json!({ "set": flag }));
        self.puzzle(room, item, json!({ "all": [format!("!{flag}"), when] }), commands);
        flag
    }

    /// The room's inhabitant, who has small talk.
    fn person(&mut self, room: usize) -> String {
        let who = format!("local{room}");
        if self.game["characters"][&who].is_null() {
            self.game["characters"][&who] = json!({ "name": who });
            self.rooms[room]["actors"][&who] = json!({ "char": who });
            let (opener, chat) =
                (self.id("chat"), |text: &str| json!({ "topic": text, "once": true, "do": ["I see."] }));
            self.rooms[room]["talk"][&who] = json!([
                { "id": opener, "topic": "Hello.", "once": true, "do": ["Good."] },
                { "topic": "Go on.", "if": { "seen": opener }, "once": true, "do": ["Well."] },
                { "topic": "Any news?", "topics": [chat("Of the mill?"), chat("Of the war?"), chat("Of you?")] },
            ]);
        }
        who
    }

    fn item(&mut self) -> String {
        let item = self.id("item");
        self.game["items"][&item] = json!({ "name": item });
        item
    }

    /// An item that lies somewhere, perhaps in an earlier act, or in a cupboard that opens and shuts.
    fn found(&mut self, line: &Line) -> String {
        let (item, is_keepsake) = (self.item(), !self.behind.is_empty() && self.dice.u8(..5) == 0);
        let room = self.among(&if is_keepsake { self.behind.clone() } else { line.rooms.clone() });
        let mut when = vec![if is_keepsake || self.dice.u8(..5) < 2 { json!(true) } else { line.solved.clone() }];
        if self.dice.u8(..4) == 0 {
            let open = self.id("open");
            self.puzzle(
                room,
                None,
                json!(true),
                json!([{ "if": open, "then": [{ "unset": open }], "else": [{ "set": open }] }]),
            );
            when.push(json!(open));
        }
        self.once(room, None, json!({ "all": when }), json!([{ "gain": item }]));
        item
    }

    /// An item that is found, combined, bought, asked for or traded for.
    fn obtain(&mut self, line: &Line, open: &[usize]) -> String {
        let (way, room) = (self.dice.u8(..14), self.among(&line.rooms));
        if way >= 8 {
            return self.found(line);
        }
        let item = self.item();
        let gain = json!({ "gain": item });
        match way / 2 {
            0 => {
                let (a, b) = (self.found(line), self.found(line));
                let rule = json!({ "verb": "use", "a": a, "b": b, "do": [{ "lose": a }, { "lose": b }, gain] });
                push(&mut self.game["rules"]["on"], rule);
            }
            1 => {
                let (price, purse) = (self.dice.u32(1..4), self.among(open));
                self.coins += price;
                self.once(purse, None, json!(true), json!([{ "gain": "coin", "count": price }]));
                let pays = json!([{ "lose": "coin", "count": price }, gain]);
                self.once(room, Some("coin"), json!({ "has": "coin", "count": price }), pays);
            }
            2 => {
                let who = self.person(room);
                let topic =
                    json!({ "topic": item, "if": line.solved, "once": true, "do": [gain, { "endTalk": true }] });
                push(&mut self.rooms[room]["talk"][who], topic);
            }
            _ => {
                let (gift, who) = (self.found(line), self.person(room));
                push(
                    &mut self.rooms[room]["on"],
                    json!({ "verb": "give", "a": gift, "b": who, "do": [{ "lose": gift }, gain] }),
                );
            }
        }
        item
    }

    /// Some puzzles are for one hero alone.
    fn advance(&mut self, line: &mut Line, open: &[usize]) {
        let (item, room) = (self.obtain(line, open), self.among(&line.rooms));
        let hero = json!({ "player": format!("hero{}", self.dice.usize(..self.plan.heroes)) });
        let when = json!({ "all": [line.solved, if self.dice.u8(..4) == 0 { hero } else { json!(true) }] });
        line.solved = self.once(room, Some(&item), when, json!([{ "lose": item }, { "inc": "score" }])).into();
        self.last_spent = item;
    }

    fn act(&mut self, rooms: std::ops::Range<usize>) {
        let (hub, items) = (rooms.start, self.game["items"].as_object().map_or(0, Map::len) + rooms.len() * 3 / 2);
        let open: Vec<_> = rooms.clone().take(rooms.len() * 3 / 5).collect();
        for (index, &room) in open.iter().enumerate().skip(1) {
            for _ in 0..1 + usize::from(index % 4 == 0) {
                let from = if self.dice.bool() { hub } else { self.among(&open[..index]) };
                self.link(from, room, json!(true));
            }
        }
        let mut lines = vec![Line { rooms: open.clone(), solved: json!(true) }; LINES];
        let mut wings = rooms.clone().skip(open.len());
        for turn in 0.. {
            let line = &mut lines[if turn < LINES { turn } else { self.dice.usize(..LINES) }];
            self.advance(line, &open);
            if let Some(wing) = wings.next() {
                let from = self.among(&line.rooms);
                self.link(from, wing, line.solved.clone());
                line.rooms.extend([wing, wing]);
            } else if turn >= LINES && self.game["items"].as_object().is_some_and(|all| all.len() >= items) {
                break;
            }
        }
        let mut needs: Vec<_> = lines.into_iter().map(|line| line.solved).collect();
        needs.extend((0..if hub == 0 { self.plan.wanderers } else { 0 }).map(|number| self.wanderer(number, &open)));
        for room in rooms.clone() {
            self.dress(room, &open);
        }
        self.gate(hub, rooms.end, json!({ "all": needs }));
        self.behind.extend(rooms.filter(|_| !self.plan.has_chapters));
    }

    fn gate(&mut self, hub: usize, next: usize, needs: Value) {
        let mut commands = vec![json!({ "cutscene": ["Onward.", { "wait": 400 }] })];
        if self.plan.has_map {
            let place = json!({ "name": "hub", "room": room_id(hub), "region": "all", "pos": [5 + hub * 90 / self.plan.rooms, 50] });
            self.game["map"]["places"][room_id(hub)] = place;
            (self.game["map"]["regions"], self.game["map"]["start"]) =
                (json!({ "all": { "name": "all" } }), json!("all"));
            self.game["start"]["unlocked"] = json!([room_id(0)]);
        }
        if next == self.plan.rooms {
            commands.push(json!({ "end": true }));
            return self.puzzle(hub, None, needs, commands.into());
        }
        for hero in (0..self.plan.heroes).rev().filter(|_| self.plan.has_chapters) {
            commands.extend([json!({ "switchPlayer": format!("hero{hero}") }), json!({ "goto": room_id(next) })]);
        }
        commands.extend(self.plan.has_map.then(|| json!({ "unlock": room_id(next) })));
        let passed = self.once(hub, None, needs, commands.into());
        if !self.plan.has_chapters {
            self.link(hub, next, passed.into());
        }
    }

    /// Answers the flag for having met them.
    fn wanderer(&mut self, number: usize, open: &[usize]) -> Value {
        let (who, met) = (format!("wanderer{number}"), self.id("met"));
        let (route, mut steps) = (self.dice.choose_multiple(open.iter().copied(), 4), Vec::new());
        self.game["characters"][&who] = json!({ "name": who, "room": room_id(route[route.len() - 1]) });
        for room in route {
            self.rooms[room]["actors"][&who] = json!({ "char": who });
            push(&mut self.rooms[room]["on"], json!({ "verb": "talk", "a": who, "do": [{ "set": met }] }));
            steps.extend([json!({ "wait": 17_000 + 1000 * number }), json!({ "moveActor": [who, room_id(room)] })]);
        }
        push(&mut self.game["scripts"], json!({ "id": who, "loop": true, "do": steps }));
        met.into()
    }

    /// What only changes what is said.
    fn dress(&mut self, room: usize, open: &[usize]) {
        let (lit, knocks) = (self.id("lit"), self.id("knocks"));
        self.puzzle(
            room,
            None,
            json!(true),
            json!([{ "if": lit, "then": [{ "unset": lit }], "else": [{ "set": lit }] }]),
        );
        let tires = json!({ "if": { "flag": knocks, "gte": 3 }, "then": ["No more."], "else": ["{flag:score}"] });
        self.puzzle(room, None, json!(true), json!([{ "inc": knocks }, tires]));
        self.rooms[room]["onEnter"] = json!([{ "once": ["A new room."] }]);
        if self.dice.u8(..10) < 3 {
            self.person(room);
        }
        if self.dice.u8(..6) == 0 {
            let (trinket, elsewhere) = (self.item(), self.among(open));
            self.once(room, None, json!(true), json!([{ "gain": trinket }]));
            self.puzzle(elsewhere, Some(&trinket), json!(true), json!(["Hardly."]));
        }
    }
}

//! Games with a great many states: several heroes, a row of locked rooms, and keys that must change hands.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::{Documents, push};

/// Each hero starts in a stretch of rooms of their own and has to press the seal at its far end.
#[derive(Clone, Copy, Debug)]
pub struct Zones {
    pub seed: u64,
    pub rooms: usize,
    pub heroes: usize,
    /// The stretches join, so that heroes can meet. Otherwise keys only travel by tube.
    pub open: bool,
    /// The furnace takes keys as well as trinkets.
    pub burn_keys: bool,
}

struct Row {
    rooms: Vec<Value>,
    dice: Rng,
}

impl Row {
    fn hotspot(&mut self, room: usize, id: &str, rule: Value) {
        self.rooms[room]["hotspots"][id] = json!({ "name": id });
        push(&mut self.rooms[room]["on"], rule);
    }

    fn passage(&mut self, room: usize, lock: Option<String>) {
        for (from, id, to) in [(room, "next", room + 1), (room + 1, "back", room)] {
            let exit = &mut self.rooms[from]["exits"][id];
            *exit = json!({ "name": id, "to": format!("room{to}") });
            if let Some(flag) = &lock {
                (exit["if"], exit["locked"]) = (json!(flag), json!("Locked."));
            }
        }
    }

    fn hide(&mut self, item: &str, rooms: std::ops::Range<usize>, zone: usize) {
        let (room, drawer, taken) = (self.dice.usize(rooms), format!("drawer_{item}"), format!("took_{item}"));
        let bell = (self.dice.f64() < 0.3).then(|| format!("rang{zone}"));
        let needs = bell.into_iter().chain([format!("!{taken}")]).collect::<Vec<_>>();
        let rule =
            json!({ "verb": "take", "a": drawer, "if": { "all": needs }, "do": [{ "set": taken }, { "gain": item }] });
        self.hotspot(room, &drawer, rule);
    }
}

impl Zones {
    pub fn documents(self) -> Documents {
        let mut row = Row { rooms: vec![json!({}); self.rooms], dice: Rng::with_seed(self.seed) };
        let stretch = |zone: usize| zone * self.rooms / self.heroes..(zone + 1) * self.rooms / self.heroes;
        let each = |word: &str| (0..self.heroes).map(|zone| format!("{word}{zone}")).collect::<Vec<_>>();
        let (heroes, mut keys) = (each("hero"), Vec::new());
        for zone in 0..self.heroes {
            let (first, last) = (stretch(zone).start, stretch(zone).end - 1);
            let doors =
                std::iter::successors(Some(first + row.dice.usize(2..4)), |door| Some(door + row.dice.usize(3..5)));
            let doors = doors.take_while(|&door| door < last).collect::<Vec<_>>();
            let coded = row.dice.choice(&doors).copied();
            for room in first..last + usize::from(self.open && zone + 1 < self.heroes) {
                row.passage(room, doors.contains(&room).then(|| format!("open{room}")));
            }
            for &door in &doors {
                let key = format!("key{door}");
                if zone > 0 && row.dice.f64() < 0.4 {
                    row.hide(&key, stretch(zone - 1), zone - 1);
                } else {
                    row.hide(&key, first..door + 1, zone);
                }
                let code = (coded == Some(door)).then(|| format!("code{zone}"));
                let needs = code.into_iter().chain([format!("!open{door}")]).collect::<Vec<_>>();
                let opens = json!([{ "lose": key }, { "set": format!("open{door}") }]);
                push(
                    &mut row.rooms[door]["on"],
                    json!({ "verb": "use", "a": key, "b": "next", "if": { "all": needs }, "do": opens }),
                );
                keys.push(key);
            }
            let met = format!("met{zone}");
            row.rooms[first]["actors"] = json!({ "keeper": { "char": "keeper" } });
            row.rooms[first]["talk"] = json!({ "keeper": [
                { "topic": "Good day.", "do": [{ "set": met }] },
                { "topic": "What is the code?", "if": met, "do": [{ "set": format!("code{zone}") }] },
            ] });
            row.rooms[first]["scripts"] =
                json!([{ "id": "bell", "do": [{ "wait": 2000 }, { "emit": format!("bell{zone}") }] }]);
            let presses =
                json!([{ "set": format!("seal{zone}") }, { "if": { "all": each("seal") }, "then": [{ "end": true }] }]);
            row.hotspot(last, "seal", json!({ "verb": "use", "a": "seal", "do": presses }));
        }

        let trinkets = (0..row.dice.usize(2..5)).map(|number| format!("trinket{number}")).collect::<Vec<_>>();
        for trinket in &trinkets {
            let zone = row.dice.usize(..self.heroes);
            row.hide(trinket, stretch(zone), zone);
        }
        let furnace = row.dice.usize(..self.rooms);
        for item in keys.iter().chain(&trinkets) {
            for (zone, hero) in heroes.iter().enumerate().skip(1) {
                let rule = json!({ "verb": "use", "a": item, "b": "tube", "do": [{ "transfer": [item, hero] }] });
                row.hotspot(stretch(zone).start - 1, "tube", rule);
            }
            if self.burn_keys || trinkets.contains(item) {
                row.hotspot(
                    furnace,
                    "furnace",
                    json!({ "verb": "use", "a": item, "b": "furnace", "do": [{ "lose": item }] }),
                );
            }
        }
        for room in row.dice.choose_multiple(0..self.rooms, self.rooms / 2) {
            let admires = json!([{ "set": format!("admired{room}") }, "Very fine."]);
            row.hotspot(room, "painting", json!({ "verb": "look", "a": "painting", "do": admires }));
        }

        let named = |ids: &[String]| ids.iter().map(|id| (id.clone(), json!({ "name": id }))).collect::<Map<_, _>>();
        let start = |zone: usize| (heroes[zone].clone(), json!({ "room": format!("room{}", stretch(zone).start) }));
        let listener = |zone| json!({ "on": format!("bell{zone}"), "do": [{ "set": format!("rang{zone}") }] });
        let game = json!({
            "hero": heroes[0],
            "players": { "ids": heroes, "start": (1..self.heroes).map(start).collect::<Map<_, _>>() },
            "characters": named(&[&heroes[..], &["keeper".into()]].concat()),
            "items": named(&[keys, trinkets].concat()),
            "events": (0..self.heroes).map(listener).collect::<Vec<_>>(),
        });
        let rooms = row.rooms.into_iter().enumerate().map(|(index, room)| (format!("room{index}"), room));
        Documents::new(game, rooms.collect::<Map<_, _>>().into())
    }
}

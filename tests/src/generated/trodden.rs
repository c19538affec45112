//! Small games whose hall has triggers: across the floor, side by side, as an island, and behind a gate.

use fastrand::Rng;
use serde_json::{Value, json};

use super::commands::{Owner, Theme, Writer};
use super::{Documents, push, small};

/// The lines across the hall's floor at which a zone or the gate may begin or end.
pub const HALL_EDGES: [f64; 7] = [300.0, 304.0, 326.0, 336.0, 340.0, 356.0, 366.0];
/// A point in each part that those lines and the island cut the floor into.
pub const HALL_TAPS: [[f64; 2]; 8] = [
    [290.0, 378.0],
    [302.0, 378.0],
    [315.0, 378.0],
    [331.0, 378.0],
    [338.0, 378.0],
    [348.0, 378.0],
    [374.0, 378.0],
    [374.0, 345.0],
];

const ZONES: [(&str, [u32; 4]); 4] = [
    ("board", [300, 290, 4, 100]),
    ("rug", [304, 300, 22, 80]),
    ("mud", [326, 290, 30, 100]),
    ("pit", [366, 335, 16, 20]),
];

/// A game with one or two triggers. One in four is a [`small`] game, and the others have few enough states to walk
/// through them all.
pub fn trodden(seed: u64) -> Documents {
    let mut dice = Rng::with_seed(seed.wrapping_mul(0xa076_1d64_78bd_642f));
    let zones = dice.choose_multiple(ZONES, 1 + seed as usize / 4 % 2);
    let (themes, rooms) = (vec![Theme::Tallies, Theme::Talk], vec!["hall", "yard"]);
    let mut writer = Writer { dice, themes, rooms, owner: Owner::Game, in_parallel: false, ids: 2000 };
    let mut documents = if seed % 4 == 1 { small(seed) } else { writer.bare_game() };
    let [mut hall, mut layout] = ["rooms/hall", "layout/hall"].map(|name| documents.0[name].clone());
    for (id, rect) in &zones {
        hall["triggers"][*id] = writer.trigger(id);
        layout["triggers"][*id] = json!({ "rect": rect });
    }
    let stands = json!({ "standsIn": zones[0].0 });
    let rule = match writer.dice.u8(..5) {
        0 => json!({ "approach": false, "if": stands, "do": [writer.effect()] }),
        1 => json!({ "do": [{ "walk": writer.pick(&HALL_TAPS) }, writer.effect()] }),
        2 => json!({ "do": [{ "place": ["hero", writer.pick(&HALL_TAPS)] }] }),
        3 => json!({ "do": [{ "cutscene": [{ "walk": "altar" }, { "walk": writer.pick(&HALL_TAPS) }] }] }),
        _ => {
            push(&mut hall["scripts"], json!({ "id": "watch", "do": [{ "waitUntil": stands }, writer.effect()] }));
            json!({ "do": [writer.effect()] })
        }
    };
    hall["on"].as_array_mut().expect("a room has rules").insert(0, giving_the_lever(rule));
    if writer.chance(0.2) {
        hall["blockers"] = json!({ "gate": { "not": { "visited": "yard" } } });
        layout["blockers"] = json!({ "gate": [[336, 290], [340, 290], [340, 390], [336, 390]] });
    }
    documents.0.extend([("rooms/hall".into(), hall), ("layout/hall".into(), layout)]);
    documents
}

fn giving_the_lever(mut rule: Value) -> Value {
    (rule["verb"], rule["a"]) = (json!("give"), json!("lever"));
    rule
}

impl Writer {
    fn bare_game(&mut self) -> Documents {
        let verbs = ["use", "give"].map(|id| json!({ "id": id, "label": id }));
        let items = json!({ "key": { "name": "key" }, "coin": { "name": "coin" } });
        let mut game = json!({ "verbs": verbs, "items": items, "start": { "room": "hall" } });
        if self.chance(0.15) {
            game["invariants"] = json!([{ "all": [self.condition(0), { "standsIn": "hall.niche" }] }]);
        }
        let door = |to| json!({ "door": { "name": "door", "to": to } });
        let (when, effect) = self.pick(&[("a", "set"), ("!a", "unset"), ("!a", "set"), ("!b", "set")]);
        let rules = json!([
            { "verb": "use", "a": "altar", "if": when, "do": [{ "end": true }] },
            { "verb": "use", "a": "lever", "do": [{ effect: "a" }] },
        ]);
        let hotspots = json!({ "altar": { "name": "altar" }, "lever": { "name": "lever" } });
        let hall = json!({ "hotspots": hotspots, "exits": door("yard"), "on": rules, "triggers": { "niche": {} } });
        let mut documents = Documents::new(game, json!({ "hall": hall, "yard": { "exits": door("hall") } }));
        let layout = documents.0.get_mut("layout/hall").expect("every room has a layout");
        layout["triggers"]["niche"] = json!({ "rect": [250, 300, 50, 80] });
        for id in ["altar", "lever", "door"] {
            layout["hotspots"][id]["approach"] = json!([self.pick(&[290, 315, 348, 386]), 345]);
        }
        documents
    }

    fn trigger(&mut self, id: &str) -> Value {
        let mut trigger = json!({ "speed": self.pick(&[1.0, 0.5, 3.0]) });
        for (field, chance) in [("onEnter", 0.9), ("onLeave", 0.4)] {
            if self.chance(chance) {
                trigger[field] = self.commands(1);
            }
        }
        match self.dice.u8(..8) {
            0 => push(&mut trigger["onEnter"], json!("Oh!")),
            1 if id == "mud" => push(&mut trigger["onEnter"], json!({ "walk": HALL_TAPS[2] })),
            2 => push(&mut trigger["onLeave"], json!({ "wait": 100 })),
            _ => {}
        }
        if self.chance(0.4) {
            trigger["if"] = self.condition(0);
        }
        trigger
    }
}

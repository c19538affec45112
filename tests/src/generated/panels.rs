//! Games with panels: plain and modal ones, whose buttons may be hidden, greyed or covered, and which may not close.

use fastrand::Rng;
use serde_json::{Value, json};

use super::commands::{Owner, Theme, Writer};
use super::snares::plain;
use super::{Documents, push, small};

/// One in three is otherwise a [`small`] game.
pub fn panelled(seed: u64) -> Documents {
    with_panels(if seed.is_multiple_of(3) { small(seed / 3) } else { plain(&mut writer(!seed)) }, seed)
}

/// Adds panels to another generator's game.
pub fn with_panels(mut documents: Documents, seed: u64) -> Documents {
    let mut writer = writer(seed);
    writer.add_panels(documents.0.get_mut("game").expect("a game has its file"));
    let triggers = documents.0.get_mut("rooms/hall").and_then(|hall| hall.get_mut("triggers")?.as_object_mut());
    if let Some(trigger) = triggers.and_then(|all| all.values_mut().next_back()).filter(|_| writer.chance(0.5)) {
        trigger[writer.pick(&["onEnter", "onLeave"])] = json!([{ "set": "phone" }]);
    }
    documents
}

fn writer(seed: u64) -> Writer {
    let dice = Rng::with_seed(seed.wrapping_mul(0xe703_7ed1_a0b4_28db));
    let (themes, rooms) = (vec![Theme::Tallies], vec!["hall", "yard"]);
    Writer { dice, themes, rooms, owner: Owner::Game, in_parallel: false, ids: 2000 }
}

impl Writer {
    fn add_panels(&mut self, game: &mut Value) {
        let open = json!([{ "set": "phone" }]);
        game["panels"]["phone"] = self.modal_panel("phone");
        if self.chance(0.25) {
            // It covers the phone, or lies under it, as it is written after it or before.
            let alert = self.modal_panel("alert");
            let panels = game["panels"].as_object_mut().expect("there is the phone");
            panels.shift_insert(self.dice.usize(..2), "alert".into(), alert);
            push(&mut game["panels"]["phone"]["column"], self.button(json!([{ "set": "alert" }])));
        }
        let opened_by = self.dice.u8(..5);
        if opened_by < 2 || self.chance(0.3) {
            let commands = if opened_by < 2 { open.clone() } else { self.commands(1) };
            game["panels"]["purse"] = json!({ "row": ["{count:coin}", self.button(commands)] });
        }
        if opened_by == 2 {
            let script =
                json!({ "id": "ringer", "loop": self.chance(0.5), "do": [{ "wait": 10_000 }, { "set": "phone" }] });
            push(&mut game["scripts"], script);
        } else if opened_by > 2 {
            push(&mut game["rules"]["on"], json!({ "verb": "give", "a": "altar", "do": open }));
        }
        if self.chance(0.15) {
            let hangs_up = json!([{ "wait": 10_000 }, { "unset": "phone" }]);
            push(&mut game["scripts"], json!({ "id": "operator", "while": "phone", "loop": true, "do": hangs_up }));
        }
    }

    /// It is shown while the flag of its id is set.
    fn modal_panel(&mut self, id: &str) -> Value {
        let when = if self.chance(0.2) { json!({ "all": [id, self.condition(0)] }) } else { json!(id) };
        let mut panel = json!({ "if": when, "modal": true, "column": [id] });
        for _ in 0..self.dice.usize(..3) {
            let options =
                [self.commands(1), json!([self.effect()]), json!([{ "end": true }]), json!([{ "goto": "yard" }])];
            let commands = self.pick(&options);
            let button = self.button(commands);
            let part = if self.chance(0.3) { self.guarded(json!({ "row": [button] }), 1.0) } else { button };
            push(&mut panel["column"], part);
        }
        if self.chance(0.9) {
            push(&mut panel["column"], self.button(json!([{ "unset": id }])));
        }
        panel
    }

    fn button(&mut self, commands: Value) -> Value {
        let id = self.id("button");
        self.guarded(json!({ "button": id, "text": id, "do": commands }), 0.3)
    }

    fn guarded(&mut self, mut part: Value, odds: f64) -> Value {
        if self.chance(odds) {
            part[self.pick(&["if", "enabled"])] = self.condition(0);
        }
        part
    }
}

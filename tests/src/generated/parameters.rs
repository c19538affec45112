//! A routine and an object type with parameters, and texts that have ids, for a small game.

use serde_json::{Value, json};

use super::commands::{Owner, Writer};
use super::push;

impl Writer {
    /// Gives `hall` two things of one type and a rule, all of which lead to one routine.
    pub(super) fn parameters(&mut self, game: &mut Value, hall: &mut Value) {
        self.owner = Owner::Routine;
        let toggle = json!({ "if": "!@flag", "then": [{ "set": "@flag" }], "else": ["@otherwise"] });
        let first = json!({ "once": [{ "toast": "@notice" }, self.effect()] });
        game["routines"]["flip"] = json!({
            "params": ["flag", { "notice": "Flipped @flag.", "otherwise": null }],
            "do": if self.chance(0.4) { json!([toggle, first]) } else { json!([toggle]) },
        });
        let call = json!({ "call": "flip", "with": { "flag": "@flag", "otherwise": { "unset": "@flag" } } });
        game["objectTypes"]["switch"] = json!({
            "params": [{ "flag": "a", "when": true }],
            "name": { "id": "switch_@flag", "text": "switch" },
            "on": [{ "verb": "use", "a": "self", "if": "@when", "do": [call] }],
        });

        let group = self.pick(&["hotspots", "props"]);
        hall[group]["left"] = json!({ "type": "switch", "with": { "flag": "b", "when": self.condition(0) } });
        let notice = json!({ "id": self.id("notice"), "text": "Click." });
        let arguments = json!({ "flag": self.pick(&["a", "b"]), "notice": notice, "otherwise": [self.effect()] });
        let command = match self.dice.u8(..3) {
            0 => json!({ "spawn": "switch", "id": "right", "at": "hero", "with": { "when": self.condition(0) } }),
            _ => json!({ "call": "flip", "with": arguments }),
        };
        push(&mut hall["on"], json!({ "verb": "talk", "a": "left", "do": [command] }));
    }
}

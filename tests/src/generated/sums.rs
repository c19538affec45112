//! Expressions and typed answers for a small game. Every flag that they write stays within a few values.

use serde_json::{Value, json};

use super::commands::Writer;

/// What a player might type: the words and numbers that the game knows, near misses, and two texts that mean nothing.
pub const ANSWERS: &[&str] = &["", "open", "OPEN", "o pen", "shut", "x", "y", "0", "1", "2", "3"];

fn expr(text: &str) -> Value {
    json!({ "expr": text })
}

impl Writer {
    pub(super) fn sum_conditions(&mut self) -> Vec<Value> {
        let compare = self.pick(&["<", "<=", "==", "!=", ">", ">="]);
        let (first, second) =
            (self.pick(&["m", "n", "m + n", "count('coin')", "m / 2"]), self.pick(&["n", "1", "2", "m * n", "0.5"]));
        vec![
            expr(&format!("{first} {compare} {second}")),
            expr(&format!("{first} {compare} {second}")),
            expr("(m > 0) xor has('key')"),
            expr("2 / n >= 2 or a"),
            json!({ "flag": "m", self.pick(&["eq", "gte", "lt"]): expr("n") }),
            json!({ "flag": self.pick(&["m", "n"]), self.pick(&["eq", "gte", "lt"]): self.dice.u8(..3) }),
        ]
    }

    pub(super) fn sum_effects(&mut self) -> Vec<Value> {
        let set = |flag: &str, text: &str| json!({ "set": [flag, expr(text)] });
        vec![
            set("m", self.pick(&["(m + 1) % 3", "min(m + n, 2)", "n", "count('coin')", "round(m / n) % 3"])),
            set("n", self.pick(&["1", "2 - n", "dice(2)", "abs(m - 1)", "0.5", "number(a)"])),
            json!({ "if": expr("m < 2"), "then": [set("m", "m + 1")] }),
            json!({ "if": expr("m >= n and n >= 1"), "then": [{ "inc": "m", "by": expr("-n") }] }),
            json!({ "if": expr("dice(2) > m"), "then": [{ "set": "a" }] }),
            json!({ self.pick(&["gain", "lose"]): "coin", "count": expr(self.pick(&["n", "m - 1"])) }),
        ]
    }

    pub(super) fn answer_conditions(&mut self) -> Vec<Value> {
        vec![
            json!({ "flag": "word", "eq": self.pick(&["open", "shut"]) }),
            expr(self.pick(&["word == kept", "word != ''", "kept == 'open'", "code * 2 > 3"])),
            json!({ "flag": "code", self.pick(&["eq", "gte", "lt"]): self.dice.u8(..4) }),
        ]
    }

    pub(super) fn question(&mut self) -> Value {
        let text = json!({ "ask": "word", "prompt": "Word?", "ignoreCase": self.chance(0.5), "ignoreSpaces": self.chance(0.3) });
        let options = [
            text.clone(),
            text,
            json!({ "ask": "code", "number": true, "min": self.dice.u8(..2), "max": 3 }),
            json!({ "set": ["kept", expr(self.pick(&["word", "'op' + 'en'"]))] }),
            json!({ "wait": expr("code * 100 + 400") }),
        ];
        self.pick(&options)
    }
}

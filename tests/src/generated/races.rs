//! Small games that are won or lost by the order in which their timers end.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Documents, push};

/// Every wait is a multiple of this many milliseconds.
pub const RACE_UNIT: u32 = 1000;

fn pick<T: Clone>(dice: &mut Rng, choices: &[T]) -> T {
    choices[dice.usize(..choices.len())].clone()
}

/// It sets its flag for a while, and may look at the other's.
fn script(dice: &mut Rng, own: &str, other: &str, when: &Value) -> Value {
    let mut commands = Vec::new();
    for command in [json!({ "set": own }), json!({ "unset": own })].into_iter().take(dice.usize(1..6)) {
        commands.extend([json!({ "wait": RACE_UNIT * dice.u32(1..4) }), command]);
    }
    let reaction = pick(dice, &[json!({ "set": "won" }), json!({ "set": "broke" }), json!({ "startScript": other })]);
    if dice.u8(..3) == 0 {
        let sees = pick(dice, &[other.to_owned(), format!("!{other}")]);
        commands.insert(dice.usize(1..=commands.len()), json!({ "if": sees, "then": [reaction] }));
    }
    let turn = dice.usize(..2);
    commands.rotate_left(turn);
    json!({ "id": own, "loop": dice.u8(..3) > 0, "while": when, "do": commands })
}

/// Two scripts, which are often in step.
pub fn racing(seed: u64) -> Documents {
    let dice = &mut Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let hotspots = json!({ "altar": { "name": "altar" }, "lever": { "name": "lever" }, "vase": { "name": "vase" } });
    let verbs = json!([{ "id": "use", "label": "use" }]);
    let (mut game, mut hall) = (json!({ "verbs": verbs }), json!({ "hotspots": hotspots }));
    let whens = [json!(true), json!(true), json!("lit")];
    let (first, has_yard) = (pick(dice, &whens), dice.u8(..4) == 0);
    let second = if dice.bool() { first.clone() } else { pick(dice, &whens) };
    let in_hall = dice.bool();
    for (own, other, when) in [("a", "b", &first), ("b", "a", &second)] {
        let owner = if in_hall { &mut hall } else { &mut game };
        push(&mut owner["scripts"], script(dice, own, other, when));
    }
    let lights = pick(
        dice,
        &[json!({ "set": "lit" }), json!({ "if": "lit", "then": [{ "unset": "lit" }], "else": [{ "set": "lit" }] })],
    );
    let timing = pick(dice, &[json!({ "all": ["a", "b"] }), json!({ "all": ["a", "!b"] }), json!("won")]);
    let needs =
        pick(dice, &[timing.clone(), json!({ "any": ["!broke", timing] }), json!({ "all": ["!broke", timing] })]);
    hall["on"] = json!([
        { "verb": "use", "a": "lever", "do": [lights] },
        { "verb": "use", "a": "vase", "if": dice.bool(), "do": [{ "set": "broke" }] },
        { "verb": "use", "a": "altar", "if": needs, "do": [{ "end": true }] },
    ]);
    if dice.u8(..8) == 0 {
        game["invariants"] = json!([{ "all": ["a", "b"] }]);
    }
    let mut rooms = json!({ "hall": hall });
    if has_yard {
        rooms["hall"]["exits"] = json!({ "door": { "name": "door", "to": "yard" } });
        rooms["yard"] = json!({ "exits": { "door": { "name": "door", "to": "hall" } } });
    }
    Documents::new(game, rooms)
}

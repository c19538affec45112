//! Small games in the styles of control that a player cannot change.

use fastrand::Rng;
use serde_json::json;

use super::{Documents, push, small, snared};

/// A [`small`] or a [`snared`] game, three times in four with two clicks and else with the classic panel. Most gain
/// rules that vie for the same click.
pub fn styled(seed: u64) -> Documents {
    let mut dice = Rng::with_seed(seed.wrapping_mul(0xa076_1d64_78bd_642f));
    let mut documents = if seed.is_multiple_of(3) { small(seed / 3) } else { snared(seed) };
    let game = documents.0.get_mut("game").expect("a game");
    game["input"]["style"] = json!(if seed % 4 == 3 { "classic" } else { "two-click" });
    let mut verbs = vec!["use", "give", "push"];
    push(&mut game["verbs"], json!({ "id": "push", "label": "push" }));
    if dice.bool() {
        verbs.push("look");
        push(&mut game["verbs"], json!({ "id": "look", "label": "look" }));
    }
    let mut hall = documents.0["rooms/hall"].clone();
    hall["hotspots"]["crank"] = json!({ "name": "crank", "defaultVerb": (dice.u8(..6) == 0).then_some("push") });
    for _ in 0..dice.usize(..5) {
        let mut pick = |options: &[serde_json::Value]| options[dice.usize(..options.len())].clone();
        let verb = pick(&verbs.iter().map(|verb| json!(verb)).collect::<Vec<_>>());
        let (a, when) = (
            pick(&[json!("crank"), json!("crank"), json!("key")]),
            pick(&[json!(null), json!("wound"), json!("!wound")]),
        );
        let b = (a == "key" && (verb == "use" || verb == "give")).then(|| pick(&[json!(null), json!("crank")]));
        let command = pick(&[
            json!("It creaks."),
            json!({ "set": "wound" }),
            json!({ "unset": "wound" }),
            json!({ "gain": "key" }),
        ]);
        push(&mut hall["on"], json!({ "verb": verb, "a": a, "b": b, "if": when, "do": [command] }));
    }
    documents.add_room("rooms", "hall", hall);
    documents
}

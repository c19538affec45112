//! Arithmetic and typed answers.

use serde_json::{Value, json};
use wayfare_pack::{Proof, Verdict};
use wayfare_tests::generated::Documents;

use crate::prove;

/// A room with a hotspot for each entry of `uses`, which runs its commands.
fn shop(flags: Value, uses: Value) -> Proof {
    let uses = uses.as_object().unwrap();
    let hotspots: Value = uses.keys().map(|id| (id.clone(), json!({ "name": id }))).collect();
    let rules: Value = uses.iter().map(|(id, commands)| json!({ "verb": "use", "a": id, "do": commands })).collect();
    let game = json!({ "start": { "flags": flags }, "items": { "coin": { "name": "coin", "stack": 9 } } });
    let proof = prove(&Documents::new(game, json!({ "shop": { "hotspots": hotspots, "on": rules } })));
    eprintln!("{:?}", proof.findings);
    proof
}

fn set(flag: &str, expr: &str) -> Value {
    json!({ "set": [flag, { "expr": expr }] })
}

fn only_if(expr: &str, commands: Value) -> Value {
    json!({ "if": { "expr": expr }, "then": commands })
}

fn wins_if(expr: &str) -> Value {
    only_if(expr, json!([{ "end": true }]))
}

#[test]
fn a_purse_is_followed_to_the_penny() {
    let verdict = |purse| {
        let sweets = only_if("not fed and purse >= sweet", json!([set("purse", "purse - sweet"), { "set": "fed" }]));
        shop(
            json!({ "purse": purse, "fare": 7, "sweet": 4 }),
            json!({ "jar": sweets, "ticket": wins_if("purse >= fare") }),
        )
        .verdict
    };
    assert_eq!([6, 10, 11].map(verdict), [Verdict::Unwinnable, Verdict::DeadEnd, Verdict::Proved]);
}

#[test]
fn a_win_that_lies_beyond_the_first_values_is_found() {
    let uses =
        json!({ "pump": only_if("level < top", set("level", "level + step")), "gate": wins_if("level * 2 == 600") });
    assert_eq!(shop(json!({ "top": 300, "step": 1 }), uses.clone()).verdict, Verdict::Proved);
    assert_eq!(shop(json!({ "top": 301, "step": 1 }), uses).verdict, Verdict::DeadEnd);
}

#[test]
fn a_number_that_grows_without_end_is_unknown_only_if_it_matters() {
    let grow = set("score", "score + bonus");
    let idle = shop(json!({ "bonus": 3 }), json!({ "bell": [grow, "{expr:score * 2}"], "gate": { "end": true } }));
    assert_eq!(idle.verdict, Verdict::Proved);
    let needed = shop(json!({ "bonus": 3 }), json!({ "bell": grow, "gate": wins_if("score * 2 < 1000000000") }));
    assert_eq!(needed.verdict, Verdict::Unknown);
    assert!(needed.findings[0].cause.contains("the flag score"));
}

#[test]
fn fractions_dice_and_counts_are_exact() {
    let halves = json!({ "tap": only_if("jug < 2", set("jug", "jug + 0.5")), "gate": wins_if("jug * 2 == 3") });
    assert_eq!(shop(json!({}), halves).verdict, Verdict::DeadEnd);
    let luck = |wanted| shop(json!({}), json!({ "cup": wins_if(&format!("dice(6) + dice(6) == {wanted}")) })).verdict;
    assert_eq!([12, 13].map(luck), [Verdict::Proved, Verdict::Unwinnable]);
    let pay = |wage| {
        let work = json!({ "once": { "gain": "coin", "count": { "expr": "wage * 2" } } });
        shop(json!({ "wage": wage }), json!({ "mill": work, "gate": wins_if("count('coin') - wage == 3") })).verdict
    };
    assert_eq!([3, 4].map(pay), [Verdict::Proved, Verdict::Unwinnable]);
}

#[test]
fn the_proof_types_the_password_and_sees_a_single_try() {
    let door = json!([{ "ask": "word", "ignoreCase": true }, wins_if("word == secret")]);
    let proof = shop(json!({ "secret": "Swordfish" }), json!({ "door": door }));
    assert!(proof.walkthrough.unwrap().steps.contains(&"type Swordfish".into()));
    assert_eq!(shop(json!({ "secret": "Swordfish" }), json!({ "door": { "once": door } })).verdict, Verdict::DeadEnd);
}

#[test]
fn a_password_that_is_too_long_to_type_cannot_be_given() {
    let door = json!([{ "ask": "word", "maxLength": 4 }, wins_if("word == 'swordfish'")]);
    assert_eq!(shop(json!({}), json!({ "door": door })).verdict, Verdict::Unwinnable);
}

#[test]
fn typed_numbers_are_tried_at_each_boundary_or_else_all() {
    let safe = |max, test| {
        shop(json!({ "half": 21 }), json!({ "safe": [{ "ask": "code", "number": true, "max": max }, wins_if(test)] }))
    };
    assert_eq!(safe(999_999, "code == 4711").verdict, Verdict::Proved);
    assert_eq!(safe(999, "code == 4711").verdict, Verdict::Unwinnable);
    assert_eq!(safe(99, "code == half * 2").verdict, Verdict::Proved);
    assert_eq!(safe(999_999, "code == half * 2").verdict, Verdict::Unknown);
}

#[test]
fn a_win_that_rests_on_what_is_made_of_a_typed_text_is_unknown() {
    let greet = [json!({ "ask": "name" }), set("greeting", "'Hi ' + name")];
    assert_eq!(shop(json!({}), json!({ "desk": greet, "gate": { "end": true } })).verdict, Verdict::Proved);
    assert_eq!(
        shop(json!({}), json!({ "desk": greet, "gate": wins_if("greeting != 'Hi Bo'") })).verdict,
        Verdict::Unknown
    );
}

//! Expressions and typed answers.

use serde_json::{Value, json};
use wayfare_engine::FlagValue;
use wayfare_pack::{Code, Diagnostic, Packer};
use wayfare_tests::generated::Documents;

use crate::session::lever;

fn flags() -> Value {
    let flags = json!({ "purse": 10, "price": 3, "name": "Wren", "lit": true, "big": i64::MAX, "zero": 0 });
    json!({ "start": { "flags": flags, "inventory": [{ "item": "coin", "count": 2 }] }, "items": { "coin": { "name": "coin", "stack": 9 } } })
}

fn expr(text: &str) -> Value {
    json!({ "expr": text })
}

#[test]
fn operators_and_functions_mean_what_the_manual_says() {
    let cases = [
        ("1 + 2 * 3 - -1", "8"),
        ("$purse - price * 2", "4"),
        ("7 / 2", "3.5"),
        ("1 / 3", "0.333333"),
        ("1 / 3 * 3", "1"),
        ("0.1 + 0.2 == 0.3", "true"),
        ("-7 % 3", "-1"),
        ("big - 1", "9223372036854775806"),
        ("min(purse, 4, price) + max(1, 2.5)", "5.5"),
        ("round(2.5) + floor(-0.5) + ceil(0.2) + int(-1.9) + abs(-2)", "4"),
        ("round_places(3.14159, 2) + decimal(4.51)", "3.65"),
        ("inc(1.5) + inc(2) + dec(1.5) + dec(2)", "7"),
        ("name + ' has ' + string(purse)", "Wren has 10"),
        ("number('2.5') * 2 + number(lit)", "6"),
        ("name is \"Wren\" and purse gte 10 && !(price neq 3)", "true"),
        ("lit xor bool('True')", "false"),
        ("zero != 0 and purse / zero > 1", "false"),
        ("has('coin') and count('coin') == 2 and room('hall') and not visited('yard')", "true"),
    ];
    let lines: Vec<_> = cases.iter().map(|(text, _)| format!("{{expr:{text}}}")).collect();
    let mut play = lever(flags(), json!({}), json!(lines));
    assert_eq!(play.said("do use lever"), cases.map(|(_, value)| value));
}

#[test]
fn a_command_takes_its_numbers_from_expressions() {
    let commands = json!([
        { "gain": "coin", "count": expr("price + 1") },
        { "lose": "coin", "count": expr("price - 2") },
        { "inc": "purse", "by": expr("-price") },
        { "inc": "dial", "by": expr("purse"), "wrap": [1, 3] },
        { "place": ["hero", [expr("300 + purse"), 350]] },
        { "if": { "flag": "purse", "gte": expr("price * 2"), "lt": expr("price * 3") }, "then": ["Between."] },
        { "wait": expr("purse * 100") },
    ]);
    let mut play = lever(flags(), json!({}), commands);
    assert_eq!(play.said("do use lever"), ["Between."]);
    play.step("expect { expr: \"count('coin') == 5 and purse == 7 and dial == 1\" }");
    assert_eq!(play.game().position().x, 307.0);
    let before = play.game().clock();
    play.step("exec { wait: { expr: 'purse * 100' } }");
    assert_eq!(play.game().clock() - before, 700);
}

#[test]
fn dice_give_each_of_their_numbers_and_no_other() {
    let roll = json!([{ "set": ["roll", expr("dice(3) * 10 + random_range(price, price + 1)")] }, "{flag:roll}"]);
    let mut play = lever(flags(), json!({}), roll);
    let rolls: std::collections::BTreeSet<_> = (0..100).map(|_| play.said("do use lever").remove(0)).collect();
    assert_eq!(Vec::from_iter(rolls), ["13", "14", "23", "24", "33", "34"]);
}

#[test]
fn a_fault_is_reported_and_play_goes_on() {
    for (text, why) in
        [("purse / zero", "division by zero"), ("purse % zero", "division by zero"), ("big + 1", "too large")]
    {
        let test = json!({ "if": expr(&format!("{text} > 0")), "then": [{ "set": "wrong" }] });
        for command in [json!({ "set": ["purse", expr(text)] }), test] {
            let mut play = lever(flags(), json!({}), json!([command, { "set": "after" }]));
            let error = play.attempt("do use lever").error.clone().expect("a fault");
            assert!(error.contains(text) && error.contains(why), "{error}");
            play.step("expect { expr: 'purse == 10 and after and not wrong' }");
        }
    }
}

#[test]
fn fractions_and_made_texts_survive_a_save() {
    let commands = json!([{ "set": ["half", expr("price / 2")] }, { "inc": "half" }, { "set": ["greeting", expr("'Hi ' + name")] }]);
    let mut play = lever(flags(), json!({}), commands);
    play.step("do use lever");
    assert!(play.game().save().starts_with(b"wayfare-save 2 "));
    play.step("wait 1");
    play.step("expect { flag: 'half', eq: 2.5, gte: 2, lt: 3 }; expect { flag: 'greeting', eq: 'Hi Wren' }");
    assert_eq!(play.state()["flags"]["half"], 2.5);
}

fn door(ask: Value) -> Value {
    json!([ask, { "if": { "flag": "word", "eq": "Open Sesame" }, "then": ["In."], "else": ["Not {flag:word}."] }])
}

#[test]
fn a_typed_answer_stays_text_and_has_a_limit() {
    let mut play = lever(json!({}), json!({}), door(json!({ "ask": "word", "prompt": "Password?", "maxLength": 12 })));
    assert_eq!(play.refusal("type early"), "no question is waiting");
    play.step("do use lever");
    assert_eq!(play.game().question().unwrap().prompt, "Password?");
    assert_eq!(play.refusal("type thirteen keys"), "the answer has at most 12 characters");
    assert_eq!(play.refusal("do use lever"), "a question is waiting");
    assert_eq!(play.said("type {flag:word}"), ["Not {flag:word}."]);
    assert_eq!(play.said("do use lever; type open sesame"), ["Not open sesame."]);
    assert_eq!(play.said("do use lever; type Open Sesame"), ["In."]);
}

#[test]
fn an_author_can_ignore_case_and_spaces() {
    let mut play =
        lever(json!({}), json!({}), door(json!({ "ask": "word", "ignoreCase": true, "ignoreSpaces": true })));
    assert_eq!(play.said("do use lever; type OPENse same"), ["In."]);
    assert_eq!(play.said("do use lever; type Open  Barley"), ["Not Open  Barley."]);
}

#[test]
fn a_number_is_asked_for_until_it_is_right_however_long_that_takes() {
    let again = json!([{ "ask": "guess", "number": true, "max": 99 }, { "if": expr("guess != 42"), "then": [{ "call": "quiz" }] }]);
    let mut play = lever(json!({ "routines": { "quiz": again } }), json!({}), json!([{ "call": "quiz" }, "Right."]));
    play.step("do use lever");
    for wrong in ["type 100", "type four", "type 1.5", "type"] {
        assert_eq!(play.refusal(wrong), "the answer is a whole number from 0 to 99");
    }
    for _ in 0..100 {
        play.step("type 7");
    }
    assert_eq!(play.said("type ４２"), ["Right."]);
    assert_eq!(play.game().flag("guess"), Some(FlagValue::Int(42)));
}

/// The findings about a condition, each with the part of the source that its caret is at.
fn findings(condition: Value) -> Vec<(Code, String)> {
    let rule = json!({ "verb": "use", "a": "lever", "if": condition, "do": ["Yes."] });
    let folder =
        Documents::new(flags(), json!({ "hall": { "hotspots": { "lever": { "name": "lever" } }, "on": [rule] } }))
            .folder();
    let source = std::fs::read_to_string(folder.path().join("rooms/hall.json5")).unwrap();
    let pointed = |found: Diagnostic| {
        let line = source.lines().nth(found.line as usize - 1).unwrap();
        (found.code, line.chars().skip(found.column as usize - 1).take(5).collect())
    };
    Packer::new(folder.path())
        .pack()
        .diagnostics
        .into_iter()
        .filter(|it| it.file == "rooms/hall.json5")
        .map(pointed)
        .collect()
}

#[test]
fn check_points_at_a_mistake_inside_the_string() {
    for (text, code, at) in [
        ("purse >= prise * 2", Code::FlagNeverSet, "prise"),
        ("name == \"é\" and name * 2 > 1", Code::WrongType, "name "),
        ("purse + 1", Code::WrongType, "purse"),
        ("purse == 'ten'", Code::WrongType, "'ten'"),
        ("lit and purse", Code::WrongType, "purse"),
        ("lit and has('coim')", Code::UnknownItem, "'coim"),
        ("lit and vsited('hall')", Code::UnknownFunction, "vsite"),
        ("purse = 3 or lit", Code::Syntax, "= 3 o"),
        ("lit or lit and lit", Code::AndAfterOr, "and l"),
        ("1 < dice(6)", Code::InvalidValue, "dice("),
    ] {
        assert_eq!(findings(expr(text)), [(code, at.to_owned())], "{text}");
    }
}

#[test]
fn comparing_with_the_name_of_a_flag_is_warned_of() {
    assert_eq!(findings(json!({ "flag": "purse", "eq": "price" })), [(Code::FlagAsText, "\"pric".into())]);
    assert_eq!(findings(json!({ "flag": "name", "eq": "Wren" })), []);
}

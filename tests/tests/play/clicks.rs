//! What a click and a right-click do in the two-click and classic styles.

use serde_json::json;

use crate::session::{Session, start};

fn hall(style: &str) -> Session {
    let game = json!({
        "input": { "style": style },
        "start": { "inventory": ["key", "box", "bird"] },
        "items": { "key": { "name": "key", "look": "Small." }, "box": { "name": "box" }, "bird": { "name": "bird" } },
        "hintItem": "bird",
        "characters": { "guard": { "name": "Guard", "refuse": "Keep it." } },
    });
    let on = [
        json!({ "verb": "take", "a": "bell", "do": ["Too heavy."] }),
        json!({ "verb": "use", "a": "bell", "do": ["Dong.", { "set": "rung" }] }),
        json!({ "verb": "use", "a": "chest", "if": "!open", "do": ["It opens.", { "set": "open" }] }),
        json!({ "verb": "take", "a": "chest", "do": ["Mine.", { "set": "rich" }] }),
        json!({ "verb": "use", "a": "key", "b": "chest", "do": ["It fits."] }),
        json!({ "verb": "use", "a": "key", "b": "box", "do": ["Unlocked."] }),
        json!({ "verb": "take", "a": "box", "do": ["It rattles."] }),
    ];
    let hall = json!({
        "hotspots": { "bell": { "name": "bell" }, "chest": { "name": "chest" }, "wall": { "name": "wall" } },
        "actors": { "guard": { "char": "guard" } },
        "exits": { "door": { "name": "door", "to": "yard" } },
        "look": { "bell": "Brass.", "wall": "Damp." },
        "talk": { "guard": [{ "topic": "Hello." }] },
        "hints": [{ "until": "rung", "lines": ["Try the bell."] }],
        "on": on,
    });
    start(game, json!({ "hall": hall, "yard": { "exits": { "back": { "name": "back", "to": "hall" } } } }))
}

#[test]
fn a_click_makes_the_main_action_and_a_right_click_looks() {
    let mut play = hall("two-click");
    assert_eq!(play.game().sentence(Some("bell")), "Use bell");
    assert_eq!(play.said("tap bell"), ["Dong."]);
    assert_eq!(play.said("rightclick bell"), ["Brass."]);
    assert_eq!(play.said("tap wall"), ["Damp."]);
    assert_eq!([play.said("tap chest"), play.said("tap chest")], [["It opens."], ["Mine."]]);
    play.step("tap guard");
    assert_eq!(play.game().choices(), ["Hello.", "Bye"]);
    play.step("choose 2; tap door");
    assert_eq!(play.game().room(), "yard");
}

#[test]
fn a_click_holds_an_item_and_the_next_uses_it() {
    let mut play = hall("two-click");
    let is_holding = |play: &Session| play.game().bag().iter().any(|item| item.held);
    assert_eq!(play.said("item key; tap chest"), ["It fits."]);
    assert_eq!(play.said("item box; item key"), ["Unlocked."]);
    assert_eq!(play.said("item key; tap guard"), ["Keep it."]);
    assert_eq!(play.said("item box; item box"), ["It rattles."]);
    assert_eq!([play.said("rightclick key"), play.said("rightclick item key")], [["Small."]; 2]);
    assert_eq!(play.said("item bird; item bird"), ["Try the bell."]);
    for puts_back in ["item key", "rightclick bell", "rightclick 5 5"] {
        play.step("item key");
        assert!(is_holding(&play));
        assert!(play.said(puts_back).is_empty() && !is_holding(&play), "{puts_back}");
    }
}

#[test]
fn an_action_that_neither_click_makes_is_refused() {
    let mut play = hall("two-click");
    assert_eq!(play.refusal("do take bell"), "neither click makes \"take\" here: a click makes \"use\"");
    assert_eq!([play.said("do use bell"), play.said("do look bell")], [["Dong."], ["Brass."]]);
    play.step("verb take");
    assert!(play.refusal("tap bell").starts_with("neither click"));
}

#[test]
fn a_click_makes_the_action_that_is_the_main_one_when_the_hero_arrives() {
    let game = json!({ "input": { "style": "two-click" } });
    let hall = json!({
        "hotspots": { "chest": { "name": "chest" } },
        "scripts": [{ "id": "spring", "do": [{ "waitUntil": "armed" }, { "wait": 300 }, { "set": "open" }] }],
        "on": [
            { "verb": "take", "a": "chest", "if": "open", "do": ["Mine.", { "set": "rich" }] },
            { "verb": "use", "a": "chest", "do": ["It opens.", { "set": "open" }] },
        ],
    });
    let mut play = start(game, json!({ "hall": hall }));
    assert_eq!(play.said("tap 620 390; exec { set: 'armed' }; tap chest"), ["Mine."]);
}

#[test]
fn in_the_classic_style_a_click_walks_and_a_right_click_makes_the_default_verb() {
    let mut play = hall("classic");
    assert_eq!([play.game().sentence(None), play.game().sentence(Some("bell"))], ["Walk to", "Walk to bell"]);
    assert!(play.said("tap bell").is_empty());
    assert_eq!(play.said("verb take; tap bell"), ["Too heavy."]);
    assert_eq!([play.said("verb take; rightclick bell"), play.said("rightclick key")], [["Brass."], ["Small."]]);
    play.step("rightclick guard; choose 2; tap door");
    assert_eq!(play.game().room(), "yard");
}

#[test]
fn with_a_coin_a_right_click_is_no_action() {
    assert!(hall("bar").refusal("rightclick bell").contains("verb coin"));
}

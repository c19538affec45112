//! Proofs of games with savepoints, retries and `back`.

use serde_json::{Value, json};
use wayfare_pack::{Proof, Verdict};
use wayfare_tests::generated::Documents;

use crate::reference;

/// A room with a hotspot for each key, which runs its commands when used.
fn room(uses: Value) -> Value {
    let mut room = json!({ "hotspots": {}, "on": [] });
    for (id, commands) in uses.as_object().unwrap() {
        room["hotspots"][id] = json!({ "name": id });
        room["on"].as_array_mut().unwrap().push(json!({ "verb": "use", "a": id, "do": commands }));
    }
    room
}

/// The game starts in the hall. The plain search must agree with any verdict.
#[track_caller]
fn prove(mut game: Value, rooms: Value) -> Proof {
    game["start"]["room"] = json!("hall");
    let documents = Documents::new(game, rooms);
    let proof = crate::prove(&documents);
    if proof.verdict != Verdict::Unknown {
        assert_eq!(
            proof.verdict,
            reference::search(&documents.pack(), 500, reference::Timers::Held).unwrap().verdict,
            "{:?}",
            proof.findings
        );
    }
    proof
}

/// The hall's `rope` can be cut, and then the ledge cannot be left but by its `vine`.
fn cliff(on_enter: Value, vine: Value) -> Value {
    let mut ledge = room(json!({ "path": [{ "if": "!cut", "then": [{ "end": true }] }], "vine": vine }));
    ledge["onEnter"] = on_enter;
    json!({ "hall": room(json!({ "rope": [{ "set": "cut" }], "door": [{ "goto": "ledge" }] })), "ledge": ledge })
}

#[test]
fn a_retry_is_a_way_out_of_a_lost_game() {
    assert_eq!(prove(json!({}), cliff(json!([]), json!(["Safe."]))).verdict, Verdict::DeadEnd);
    assert_eq!(prove(json!({}), cliff(json!([]), json!([{ "retry": true }]))).verdict, Verdict::Proved);
    let careful = json!([{ "if": "!cut", "then": [{ "savepoint": true }] }]);
    assert_eq!(prove(json!({}), cliff(careful, json!([{ "retry": true }]))).verdict, Verdict::Proved);
}

#[test]
fn a_savepoint_that_is_taken_too_late_is_a_dead_end() {
    let again = json!({ "choice": [{ "text": "Jump", "do": [{ "retry": true }] }] });
    for after in
        [json!("Windy."), json!({ "if": "cut", "then": [again] }), json!({ "if": "cut", "then": [{ "retry": true }] })]
    {
        let proof = prove(json!({}), cliff(json!([{ "savepoint": true }, after]), json!([{ "retry": true }])));
        let [finding] = &proof.findings[..] else { panic!("{:?}", proof.findings) };
        assert!(finding.cause.contains("after \"use door\" in hall, the savepoint in"), "{}", finding.cause);
        assert_eq!(finding.trace.as_ref().unwrap().steps, ["do use rope", "do use door"]);
        assert_eq!(finding.written.as_ref().unwrap().file, "rooms/ledge.json5");
    }
}

#[test]
fn a_savepoint_that_a_loss_follows_at_once_is_undone_with_it() {
    let on_enter = json!([{ "savepoint": true }, { "if": "!roped", "then": [{ "end": "fell" }] }]);
    let mut rooms = cliff(on_enter, json!([{ "retry": true }]));
    rooms["hall"]["on"][0]["do"] = json!([{ "set": "roped" }]);
    assert_eq!(prove(json!({ "endings": { "fell": { "loss": true } } }), rooms).verdict, Verdict::Proved);
}

#[test]
fn a_lost_game_that_cannot_get_to_a_retry_is_a_dead_end() {
    let proof = prove(json!({}), cliff(json!([]), json!([{ "if": "!cut", "then": [{ "retry": true }] }])));
    assert_eq!(proof.findings[0].trace.as_ref().unwrap().steps, ["do use rope"]);
}

#[test]
fn a_script_that_retries_at_once_leaves_no_time_to_act() {
    let game = json!({ "scripts": [{ "id": "doom", "do": [{ "retry": true }] }] });
    let proof = prove(game, json!({ "hall": room(json!({ "door": [{ "end": true }] })) }));
    assert_eq!(proof.findings[0].cause, "no win is ever reached: a retry comes before the player can do anything");
}

#[test]
fn a_roll_can_be_tried_again_by_a_retry() {
    let leap = json!([{ "once": [{ "random": [["Aah!", { "retry": true }], [{ "end": true }]] }] }]);
    assert_eq!(prove(json!({}), json!({ "hall": room(json!({ "gap": leap })) })).verdict, Verdict::Proved);
}

#[test]
fn a_flag_that_outlives_a_retry_is_unknown_only_if_it_matters() {
    let hall = |on_a_second_try: Value| {
        let mut hall = room(json!({ "pit": [{ "set": "fell" }, { "retry": true }], "door": [{ "end": true }] }));
        let second = json!({ "id": "second", "verb": "use", "a": "pit", "if": "fell", "do": [on_a_second_try] });
        hall["on"].as_array_mut().unwrap().insert(0, second);
        json!({ "hall": hall })
    };
    // Both rules retry, so the flag decides nothing. The second is reached all the same.
    let proof = prove(json!({ "keepOnRetry": "fell" }), hall(json!({ "retry": true })));
    assert_eq!((proof.verdict, proof.unreached.len()), (Verdict::Proved, 0));
    let proof = prove(json!({ "keepOnRetry": "fell" }), hall(json!({ "end": true })));
    assert!(proof.findings[0].cause.starts_with("the flag fell outlives a retry"), "{:?}", proof.findings);
}

fn close_up(uses: Value) -> Value {
    let mut room = room(uses);
    room["hero"] = json!(false);
    room
}

#[test]
fn back_leads_only_to_where_the_hero_came_from() {
    let (note, edge) = (json!([{ "goto": "page" }]), json!([{ "back": true }]));
    let verdict = |turn: Value| {
        let rooms = json!({
            "hall": room(json!({ "note": note, "chute": [{ "goto": "loft" }], "bed": [{ "if": "read", "then": [{ "end": true }] }] })),
            "loft": room(json!({ "note": note })),
            "page": close_up(json!({ "edge": edge, "stamp": [{ "goto": "stamp" }] })),
            "stamp": close_up(json!({ "edge": [{ "set": "read" }, { "back": true }], "turn": turn })),
        });
        let proof = prove(json!({}), rooms);
        (proof.verdict, proof.playthrough().unwrap().steps.join(", "))
    };
    assert_eq!(verdict(json!([{ "goto": "page" }])), (Verdict::DeadEnd, "do use chute".into()));
    assert_eq!(verdict(json!([{ "goto": "hall" }])).0, Verdict::Proved);
}

#[test]
fn a_book_whose_pages_all_lead_to_each_other_is_proved() {
    let pages = ["a", "b", "c", "d"];
    let mut rooms = json!({ "hall": room(json!({ "book": [{ "goto": "a" }], "bed": [{ "if": { "visited": "d" }, "then": [{ "end": true }] }] })) });
    for page in pages {
        let mut uses: Value = pages.iter().map(|to| (format!("tab_{to}"), json!([{ "goto": to }]))).collect();
        uses["edge"] = json!([{ "back": true }]);
        rooms[page] = close_up(uses);
    }
    assert_eq!(prove(json!({}), rooms).verdict, Verdict::Proved);
}

//! Proofs of rooms whose floor has triggers.

use serde_json::{Value, json};
use wayfare_pack::{Proof, Verdict};
use wayfare_tests::generated::Documents;

use crate::prove;

const ACROSS: [u32; 4] = [300, 290, 2, 120];
const ISLAND: [u32; 4] = [280, 320, 40, 50];

/// The hero is at the left, by a shelf. The door at the right ends the game unless the alarm is on.
struct Gallery {
    room: Value,
    layout: Value,
}

impl Gallery {
    fn new(rect: [u32; 4], trigger: Value) -> Self {
        let door = json!({ "verb": "use", "a": "door", "if": "!alarm", "do": [{ "end": true }] });
        let hotspots = json!({ "shelf": { "name": "shelf" }, "door": { "name": "door" } });
        Self {
            room: json!({ "hotspots": hotspots, "on": [door], "triggers": { "beam": trigger } }),
            layout: json!({
                "walk": { "area": [[10, 300], [630, 300], [630, 395], [10, 395]] },
                "entries": { "default": [50, 350] },
                "hotspots": {
                    "shelf": { "rect": [20, 200, 50, 80] },
                    "door": { "rect": [560, 200, 50, 80], "approach": [580, 350] },
                },
                "triggers": { "beam": { "rect": rect } },
            }),
        }
    }

    fn shelf(mut self, commands: Value) -> Self {
        self.room["on"].as_array_mut().unwrap().push(json!({ "verb": "use", "a": "shelf", "do": commands }));
        self
    }

    fn with(mut self, change: impl FnOnce(&mut Value, &mut Value)) -> Self {
        change(&mut self.room, &mut self.layout);
        self
    }

    fn rug(self, rect: [u32; 4]) -> Self {
        self.with(|room, layout| {
            room["hotspots"]["rug"] = json!({ "name": "rug" });
            layout["hotspots"]["rug"] = json!({ "rect": rect, "approach": [100, 350] });
        })
    }

    fn prove(self) -> Proof {
        let mut documents = Documents::new(json!({}), json!({ "hall": self.room }));
        documents.0.insert("layout/hall".into(), self.layout);
        let proof = prove(&documents);
        eprintln!("{:?} {:?}", proof.findings, proof.walkthrough);
        proof
    }

    fn verdict(self) -> Verdict {
        self.prove().verdict
    }
}

fn alarm() -> Value {
    json!({ "if": "!off", "onEnter": [{ "set": "alarm" }] })
}

#[test]
fn a_zone_across_the_floor_must_be_crossed_and_an_island_may_be() {
    assert_eq!(Gallery::new(ACROSS, alarm()).verdict(), Verdict::Unwinnable);
    assert_eq!(Gallery::new([300, 300, 0, 95], alarm()).verdict(), Verdict::Unwinnable);
    assert_eq!(Gallery::new(ACROSS, alarm()).shelf(json!([{ "set": "off" }])).verdict(), Verdict::DeadEnd);
    assert_eq!(Gallery::new(ISLAND, alarm()).verdict(), Verdict::DeadEnd);
    assert_eq!(
        Gallery::new(ACROSS, alarm()).shelf(json!([{ "set": "off" }, { "unset": "alarm" }])).verdict(),
        Verdict::Proved
    );
}

#[test]
fn a_walkthrough_goes_round_an_island() {
    let proof = Gallery::new(ISLAND, alarm()).shelf(json!([{ "unset": "alarm" }])).prove();
    let steps = proof.walkthrough.expect("it is proved").steps;
    assert!(steps.len() == 2 && steps[0].starts_with("tap "), "{steps:?}");
}

#[test]
fn a_guard_who_sends_the_hero_back_is_passed_only_with_leave() {
    let guard = || Gallery::new(ACROSS, json!({ "if": "!pass", "onEnter": ["Halt!", { "walk": [200, 350] }] }));
    assert_eq!(guard().verdict(), Verdict::Unwinnable);
    assert_eq!(guard().shelf(json!([{ "set": "pass" }])).verdict(), Verdict::Proved);
}

#[test]
fn a_scripted_walk_crosses_and_a_placing_does_not() {
    assert_eq!(Gallery::new(ACROSS, alarm()).shelf(json!([{ "walk": "door" }])).verdict(), Verdict::Unwinnable);
    assert_eq!(Gallery::new(ACROSS, alarm()).shelf(json!([{ "place": ["hero", "door"] }])).verdict(), Verdict::DeadEnd);
    let returns = json!([{ "goto": "hall", "at": [500, 350] }]);
    assert_eq!(Gallery::new(ACROSS, alarm()).shelf(returns).verdict(), Verdict::DeadEnd);
}

#[test]
fn standing_in_a_zone_is_a_way_to_win_unless_no_tap_gets_there() {
    let corner = || {
        Gallery::new([10, 380, 30, 15], json!({})).with(|room, _| {
            room["on"] = json!([]);
            room["scripts"] =
                json!([{ "id": "luck", "do": [{ "waitUntil": { "standsIn": "beam" } }, { "end": true }] }]);
        })
    };
    assert_eq!(corner().verdict(), Verdict::Proved);
    assert_eq!(corner().rug([0, 370, 60, 30]).verdict(), Verdict::Unknown);
}

#[test]
fn a_zone_under_a_target_is_crossed_on_the_way_past() {
    let board = Gallery::new(ACROSS, json!({ "onEnter": [{ "inc": "creaks" }] }));
    assert_eq!(board.rug([280, 280, 40, 120]).verdict(), Verdict::Proved);
}

#[test]
fn a_gate_keeps_the_hero_from_a_trigger() {
    let gated = |when: &'static str| {
        Gallery::new(ACROSS, json!({ "onEnter": [{ "end": true }] })).with(|room, layout| {
            (room["on"], room["blockers"]) = (json!([]), json!({ "gate": when }));
            layout["blockers"] = json!({ "gate": [[200, 290], [210, 290], [210, 400], [200, 400]] });
        })
    };
    assert_eq!(gated("!open").verdict(), Verdict::Unwinnable);
    assert_eq!(gated("!open").shelf(json!([{ "set": "open" }])).verdict(), Verdict::Proved);
    assert_eq!(gated("shut").shelf(json!([{ "set": "shut" }])).verdict(), Verdict::DeadEnd);
}

#[test]
fn a_walk_that_a_background_script_makes_over_a_trigger_is_unknown() {
    let proof = Gallery::new(ACROSS, alarm())
        .with(|room, _| room["scripts"] = json!([{ "id": "drift", "do": [{ "wait": 9000 }, { "walk": [500, 350] }] }]))
        .prove();
    assert_eq!(proof.verdict, Verdict::Unknown);
    assert!(proof.findings[0].cause.contains("background script"));
}

/// A room too wide for the view, whose shelf puts the hero down at the left. `then` follows that.
fn wide_gallery(then: Value) -> Gallery {
    let shelf = json!([{ "tween": "hero", "to": { "x": 60, "y": 350 } }, then]);
    Gallery::new(ACROSS, json!({ "onEnter": [{ "toast": "Creak." }] })).shelf(shelf).with(|_, layout| {
        layout["width"] = json!(1600);
        layout["walk"]["area"] = json!([[10, 300], [1590, 300], [1590, 395], [10, 395]]);
        layout["hotspots"]["door"] = json!({ "rect": [1500, 200, 50, 80] });
    })
}

#[test]
fn a_trigger_is_no_wall_to_a_hero_who_was_put_down_before_it() {
    assert_eq!(wide_gallery(json!("Down.")).verdict(), Verdict::Proved);
}

#[test]
fn where_several_hidden_targets_are_blamed_the_last_finding_says_what_goes_wrong() {
    let proof = wide_gallery(json!("Down."))
        .with(|room, layout| {
            room["blockers"] = json!({ "gate": "shut" });
            layout["blockers"] = json!({ "gate": [[200, 290], [210, 290], [210, 400], [200, 400]] });
            room["hotspots"]["bolt"] = json!({ "name": "bolt" });
            layout["hotspots"]["bolt"] = json!({ "rect": [1400, 200, 50, 80] });
            room["on"][0]["if"] = json!("drawn");
            room["on"].as_array_mut().unwrap().push(json!({ "verb": "use", "a": "bolt", "do": [{ "set": "drawn" }] }));
        })
        .prove();
    let causes: Vec<_> = proof.findings.iter().map(|finding| &finding.cause).collect();
    assert_eq!((proof.verdict, causes.len()), (Verdict::Unknown, 3), "{causes:?}");
    assert!(causes[2].starts_with("without those targets: after \"use shelf\""), "{causes:?}");
}

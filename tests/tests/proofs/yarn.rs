//! Proofs of Yarn dialogue, and the lines that they point at.

use serde_json::json;
use wayfare_pack::{Proof, Verdict};
use wayfare_tests::generated::Documents;

use crate::prove;

/// Mab's talk is the node `Start`, and the rope wins.
fn inn(yarn: &str) -> Proof {
    let game = json!({ "characters": { "hero": { "name": "Wren" }, "mab": { "name": "Mab" } }, "items": { "rope": { "name": "rope" } } });
    let room = json!({
        "actors": { "mab": { "char": "mab" } },
        "hotspots": { "well": { "name": "well" } },
        "talk": { "mab": { "yarn": "Start" } },
        "on": [{ "verb": "use", "a": "rope", "b": "well", "do": [{ "end": true }] }],
    });
    let mut documents = Documents::new(game, json!({ "inn": room }));
    documents.0.insert("dialogue/inn.yarn".into(), format!("title: Start\n---\n{yarn}\n===\n").into());
    prove(&documents)
}

fn place(proof: &Proof) -> String {
    proof.findings[0].written.as_ref().unwrap().to_string()
}

#[test]
fn an_option_that_spends_the_money_is_a_dead_end_at_its_line() {
    let proof = inn(
        "<<declare $purse = 9>>\n-> Rope <<if $purse >= 7>>\n  <<set $purse -= 7>>\n  <<gain rope>>\n-> Sweets <<if $purse >= 4>>\n  <<set $purse -= 4>>\n-> No",
    );
    assert_eq!((proof.verdict, place(&proof)), (Verdict::DeadEnd, "dialogue/inn.yarn:7".into()));
}

#[test]
fn a_hub_needs_a_way_out() {
    assert_eq!(inn("-> Rope <<once>>\n  <<gain rope>>\n-> Bye\n  <<stop>>\n<<jump Start>>").verdict, Verdict::Proved);
    assert_eq!(
        inn("-> Rope <<once>>\n  <<gain rope>>\n-> Bye <<once>>\n  <<stop>>\n-> Hm\n<<jump Start>>").verdict,
        Verdict::DeadEnd
    );
}

#[test]
fn nodes_that_jump_round_with_nothing_to_choose_are_a_dead_end_unless_a_count_ends_it() {
    let nag = |test: &str| {
        format!(
            "-> Rope\n  <<gain rope>>\n-> Ask\n  <<jump Nag>>\n===\ntitle: Nag\n---\nMab: And another thing.\n<<if {test}>>\n<<jump Nag>>\n<<endif>>"
        )
    };
    let endless = inn(&nag("true"));
    assert_eq!(endless.verdict, Verdict::DeadEnd);
    assert!(endless.findings[0].cause.contains("comes round for ever"), "{:?}", endless.findings);
    assert_eq!(inn(&nag("visited_count(\"Nag\") < 3")).verdict, Verdict::Proved);
}

#[test]
fn a_line_of_a_group_comes_in_its_turn_and_a_group_that_runs_once_may_miss_it() {
    let group = "=> Rain.\n=> Wind.\n=> Here.\n  <<gain rope>>";
    assert_eq!(inn(group).verdict, Verdict::Proved);
    assert_eq!(inn(&format!("<<once>>\n{group}\n<<endonce>>")).verdict, Verdict::DeadEnd);
}

#[test]
fn lines_and_options_that_nobody_can_get_to_are_listed() {
    let proof = inn(
        "<<gain rope>>\nHello.\n<<if not has(\"rope\")>>\n  Never.\n  Nor this.\n<<endif>>\n-> Rich <<if $purse > 0>>\n-> Bye",
    );
    let mut listed: Vec<_> =
        proof.unreached.iter().map(|it| format!("{} {} {}", it.kind, it.name, it.written.as_ref().unwrap())).collect();
    listed.sort();
    assert_eq!(listed, ["choice Rich dialogue/inn.yarn:9", "line Never. dialogue/inn.yarn:6"]);
}

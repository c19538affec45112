//! Yarn dialogue. Each step is also played from a save, by the session's twin.

use serde_json::{Value, json};
use wayfare_engine::Bundle;
use wayfare_pack::Packer;
use wayfare_tests::generated::Documents;

use crate::session::{Session, draft, pack};

/// An inn where Mab stands, whose talk is the node `Start`.
fn inn(mut game: Value, yarn: &str) -> Documents {
    game["characters"] =
        json!({ "hero": { "name": "Wren" }, "mab": { "name": "Old Mab", "talk": { "yarn": "Start" } } });
    game["items"] = json!({ "rope": { "name": "rope" }, "coin": { "name": "coin", "stack": 9 } });
    let room = json!({ "actors": { "mab": { "char": "mab" } }, "hotspots": { "door": { "name": "door" } } });
    let mut documents = draft(game, json!({ "inn": room, "yard": {} }));
    documents.0.insert("dialogue/act one/inn.yarn".into(), yarn.into());
    documents
}

fn start(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\n")
}

fn session(game: Value, yarn: &str) -> Session {
    Session::new(pack(&inn(game, yarn)), 0)
}

fn said(body: &str) -> Vec<String> {
    session(json!({}), &start(body)).said("do talk mab")
}

#[test]
fn a_speaker_is_found_by_id_or_name_and_a_stranger_is_shown_by_name() {
    let body = "Mab: One.\nold mab: Two.\nWren: Three.\nFour.\nMr. Finch: Five.\nAt 10:30, six.\nSeven\\: eight.";
    let mut play = wayfare_pack::Play::start(pack(&inn(json!({}), &start(body))), 0);
    play.step("do talk mab");
    let said = |event: &Value| Some(format!("{} {}", event["who"].as_str()?, event["text"].as_str()?));
    let lines: Vec<_> = play.report()["events"].as_array().unwrap().iter().filter_map(said).collect();
    let wanted = [
        "mab One.",
        "mab Two.",
        "hero Three.",
        "narrator Four.",
        "Mr. Finch Five.",
        "narrator At 10:30, six.",
        "narrator Seven: eight.",
    ];
    assert_eq!(lines, wanted);
}

#[test]
fn a_detour_comes_back_and_a_jump_or_a_stop_leaves_every_node() {
    let yarn = "title: Start\n---\n<<detour Aside>>\nBack.\n===\n\
                title: Aside\n---\n-> Return\n  <<return>>\n-> Jump\n  <<jump Away>>\n-> Stop\n  <<stop>>\n-> On\nOnward.\n===\n\
                title: Away\n---\n{visited(\"Start\")} {visited_count(\"Aside\")}\n===\n";
    for (choice, wanted) in [
        (1, &["Back.", "After."][..]),
        (2, &["True 1", "After."]),
        (3, &["After."]),
        (4, &["Onward.", "Back.", "After."]),
    ] {
        let mut session = session(json!({}), yarn);
        assert_eq!(session.said(&format!("exec [{{ yarn: 'Start' }}, 'After.']; choose {choice}")), wanted);
        session.step("expect { seen: 'Start' }");
    }
}

#[test]
fn a_menu_that_jumps_back_to_itself_never_nests_too_deep() {
    let mut session = session(json!({}), &start("-> Again\n    <<set $rounds += 1>>\n    <<jump Start>>\n-> Bye"));
    session.step("do talk mab");
    for _ in 0..100 {
        session.step("choose 1");
    }
    assert_eq!((session.flag("rounds"), session.step("choose 2").ok()), (json!(100), true));
}

#[test]
fn a_title_that_is_worked_out_leads_there_or_is_a_fault() {
    let yarn = "title: Start\n---\n<<declare $to = \"A\">>\n<<detour {\"Act\" + $to}>>\nBack.\n===\ntitle: ActA\n---\nIn A.\n===\n";
    let mut session = session(json!({}), yarn);
    assert_eq!(session.said("do talk mab"), ["In A.", "Back."]);
    session.step("exec { set: ['to', 'B'] }");
    assert!(session.attempt("do talk mab").error.as_ref().unwrap().contains("no node's"));
}

#[test]
fn the_games_commands_take_their_words_in_order_or_by_name() {
    let body = "<<gain coin 3>>\n<<lose coin count:{1 + 1}>>\n<<walk mab 100 350>>\n<<place hero 500,350>>\n\
                <<toast \"{count(\"coin\")} left: so\">>\n<<inc $asked 2>>\n<<camera pan:320 ms:10>>\n<<goto yard>>";
    let mut session = session(json!({}), &start(&body.replace("<<goto yard>>", "")));
    session.step("do talk mab");
    assert!(session.events().contains(&"toast 1 left: so".into()), "{:?}", session.events());
    assert_eq!([session.place_of("mab"), session.place_of("hero")], [[100.0, 350.0], [500.0, 350.0]]);
    assert_eq!((session.flag("asked"), session.state()["bag"].clone()), (json!(2), json!({ "coin": 1 })));
}

#[test]
fn any_other_command_is_told_to_the_host_and_a_typed_answer_stays_one_word_of_it() {
    let body = "<<rumble 2 \"left side\">>\n<<ask name>>\n<<greet {$name} x{1 > 0}>>\n<<hide Layer:Porch>>";
    let mut play = wayfare_pack::Play::start(pack(&inn(json!({}), &start(body))), 0);
    let mut told = Vec::new();
    for step in ["do talk mab", "type a \"b\" c"] {
        play.step(step);
        let events = play.report()["events"].as_array().unwrap().clone();
        told.extend(events.iter().filter(|it| it["event"] == "custom").map(|it| json!([it["id"], it["args"]])));
    }
    assert_eq!(
        told,
        [
            json!(["rumble", ["2", "left side"]]),
            json!(["greet", ["a \"b\" c", "xTrue"]]),
            json!(["hide", ["Layer:Porch"]])
        ]
    );
}

#[test]
fn a_variable_may_be_named_in_any_script() {
    assert_eq!(said("<<declare $数 = 2>>\n<<set $🧶 = $数 + 1>>\n{$🧶} :)"), ["3 :)"]);
}

#[test]
fn wait_is_in_seconds() {
    let mut session = session(json!({}), &start("<<wait 1.5>>\n<<wait {1 + 1}>>"));
    session.step("exec { yarn: 'Start' }");
    assert_eq!(session.game().clock(), 3500);
}

#[test]
fn declarations_give_first_values_unless_the_start_does() {
    let body = "<<declare $purse = 5>>\n<<declare $price = 2 as number>>\n<<declare $rich = $purse > $price>>\n\
                <<enum Tea>>\n<<case Green = \"green\">>\n<<case Black = \"black\">>\n<<endenum>>\n\
                {$purse} {$rich} {$cup == Tea.Green} <{$name + \"\"}>\n<<set $cup to .Black>>\n{$cup} {string(true)}";
    let mut session = session(json!({ "start": { "flags": { "price": 9 } } }), &start(body));
    assert_eq!(session.said("do talk mab"), ["5 False True <>", "black True"]);
}

#[test]
fn dice_in_a_line_or_an_option_are_rolled_once() {
    let mut session =
        session(json!({}), &start("-> Take {dice(1000)} <<if dice(1) == 1>>\n-> Never <<if dice(2) == 3>>"));
    session.step("do talk mab");
    let offered = session.state()["choices"].clone();
    session.step("wait 5");
    assert!(offered.as_array().unwrap().len() == 1 && offered == session.state()["choices"], "{offered}");
}

#[test]
fn each_saliency_strategy_picks_its_own_way() {
    let yarn = start("=> Plain\n=> Fitting <<if true>>\n=> Never <<if false>>\n=> Also <<if 1 < 2>>");
    let heard = |saliency: &str| {
        let mut session = session(json!({ "dialogue": { "saliency": saliency } }), &yarn);
        (0..24).map(|_| session.said("exec { yarn: 'Start' }").remove(0)).collect::<Vec<_>>()
    };
    assert_eq!(heard("first"), ["Plain"; 24]);
    assert_eq!(heard("best"), ["Fitting"; 24]);
    assert_eq!(heard("best_least_recently_seen"), ["Fitting", "Also", "Plain"].repeat(8));
    let by_chance = heard("random_best_least_recently_seen");
    assert!(by_chance.chunks(3).all(|round| round[0] != round[1] && round[2] == "Plain"), "{by_chance:?}");
    assert!(by_chance.chunks(3).any(|round| round[0] != by_chance[0]), "{by_chance:?}");
}

#[test]
fn a_group_of_nodes_knows_its_visits_and_whether_it_has_content() {
    let yarn = "title: Start\n---\n{has_any_content(\"News\")} {visited_count(\"News\")} {visited(\"News.Storm\")}\n<<detour News>>\n===\n\
                title: News\nsubtitle: Storm\nwhen: once\n---\nA storm.\n===\n";
    let mut session = session(json!({}), yarn);
    assert_eq!(session.said("do talk mab"), ["True 0 False", "A storm."]);
    assert_eq!(session.said("do talk mab; do talk mab"), ["False 1 True"]);
}

#[test]
fn a_blank_line_parts_two_menus_and_an_option_is_spoken_only_if_the_game_asks() {
    let yarn = start("-> One\n\tMab: First.\n\n\tMab: Still.\n-> Two\n\n-> Three");
    assert_eq!(session(json!({}), &yarn).said("do talk mab; choose 1"), ["First.", "Still."]);
    let mut session = session(json!({ "dialogue": { "speakOptions": true } }), &yarn);
    assert_eq!(session.said("do talk mab; choose 2"), ["Two"]);
    assert_eq!(session.state()["choices"], json!(["Three"]));
}

#[test]
fn a_file_is_read_with_any_line_ends_and_a_byte_order_mark() {
    let yarn = "#file_tag\n// By me\ntitle: Start // first\nposition: 10,20\ntags:\n---\n-> A #x\n   [b]B[/b] \\[c\\] \\{d\\} \\#e\n===";
    for text in [format!("\u{feff}{}", yarn.replace('\n', "\r\n")), yarn.replace('\n', "\r")] {
        assert_eq!(session(json!({}), &text).said("do talk mab; choose 1"), ["B [c] {d} #e"]);
    }
}

#[test]
fn select_plural_and_ordinal_choose_a_form() {
    let body = "<<set $who = \"she\">>\n[select value={$who} he=\"He\" she=\"She\"/] came [ordinal value={20 + 2} one=\"%st\" two=\"%nd\" other=\"%th\"/].\n\
                [plural value={1} one=\"A \\\"pie\\\"\" other=\"% pies\"/], [plural value={3 / 2} one=\"a pie\" other=\"% pies\"/]";
    assert_eq!(said(body), ["She came 22nd.", "A \"pie\", 1.5 pies"]);
}

#[test]
fn a_line_is_translated_by_its_id_with_the_languages_own_plurals_and_so_is_its_shadow() {
    let body = "<<declare $n = 3>>\nMab: [plural value={$n} one=\"% egg\" other=\"% eggs\"/] #line:eggs\nMab: Yes. #line:yes\nMab: Yes. #shadow:yes";
    let folder = inn(json!({}), &start(body)).folder();
    let po = r#"msgctxt "eggs"
msgid "[plural value={expr:$n} one=\"% egg\" other=\"% eggs\"/]"
msgstr "[plural value={expr:$n} one=\"% jajko\" few=\"% jajka\" many=\"% jajek\"/]"

msgctxt "yes"
msgid "Yes."
msgstr "Tak."
"#;
    std::fs::create_dir(folder.path().join("locales")).unwrap();
    std::fs::write(folder.path().join("locales/pl.po"), po).unwrap();
    let bundle: Bundle = Packer::new(folder.path()).pack().bundle().unwrap().clone();
    let mut play = wayfare_pack::Play::start(bundle, 0);
    play.game_mut().set_language("pl").unwrap();
    assert_eq!(play.step("do talk mab").said(), ["3 jajka", "Tak.", "Tak."]);
}

#[test]
fn a_save_in_mid_line_outlives_a_mended_typo_and_new_ids() {
    let yarn = |typo: &str, tag: &str| {
        let aside = format!(
            "title: Aside\n---\n-> {typo} once <<once>>{tag}\n    Mab: {typo} first.{tag}\n    <<gain coin>>\n    Mab: Last.\n-> Other\n===\n"
        );
        pack(&inn(json!({}), &(start("<<detour Aside>>\nBack.") + &aside)))
    };
    let mut old = Session::new(yarn("Teh", ""), 0);
    old.step("do talk mab; choose 1 &; wait 0.2");
    let mut new = wayfare_pack::Play::start(yarn("The", " #tag"), 0);
    assert_eq!(new.game_mut().load(&old.game().save()).unwrap(), [""; 0]);
    assert_eq!(new.game().speech()[0].text, "The first.");
    assert_eq!(new.step("wait 20").said(), ["Last.", "Back."]);
    new.step("do talk mab");
    assert_eq!((new.state()["choices"].clone(), new.state()["bag"].clone()), (json!(["Other"]), json!({ "coin": 1 })));
}

//! Markup, the narrator, signs, cards, documents and credits, with no player to show them.

use serde_json::{Value, json};
use wayfare_engine::{Game, Input};
use wayfare_format::text::{Emphasis, RichText, pieces};
use wayfare_pack::{Code, Packer, Play, Prover, Verdict};

use crate::session::{Session, draft, lever, pack, saved, start};

fn marked_up() -> Value {
    json!({ "speech": { "markup": true, "colors": { "clue": "#ff0" } } })
}

fn with_letter(mut game: Value) -> Value {
    game["documents"] = json!({ "letter": { "title": "To Ada", "pages": ["Come [b]soon[/b].", "Bring soup."] } });
    game["credits"] = json!(["By us", "", "Thanks"]);
    game
}

fn time_of(session: &mut Session, step: &str) -> u64 {
    let before = session.game().clock();
    session.step(step);
    session.game().clock() - before
}

#[test]
fn brackets_show_as_they_are_written_unless_the_game_asks_for_markup() {
    let line = r"[b]Oh[/b] \[sighs\] [pause=900/]no.";
    assert_eq!(lever(json!({}), json!({}), json!([line])).said("do use lever"), [line]);
    assert_eq!(lever(marked_up(), json!({}), json!([line])).said("do use lever"), ["Oh [sighs] no."]);
}

#[test]
fn choices_and_notices_are_plain_outside_the_player() {
    let commands = json!([{ "toast": "[i]Hm.[/i]" }, { "choice": [{ "text": "The [clue]red[/clue] one" }] }]);
    let mut session = lever(marked_up(), json!({}), commands);
    session.step("do use lever");
    assert!(session.events().contains(&"toast Hm.".into()));
    assert_eq!(session.state()["choices"], json!(["The red one"]));
}

#[test]
fn a_line_lasts_by_its_letters_and_pauses_and_not_by_its_tags() {
    let mut session = lever(marked_up(), json!({}), json!([]));
    let words = "w".repeat(40);
    assert_eq!(time_of(&mut session, &format!("exec '[color=#ff0000]{words}[/color]'")), 2000);
    assert_eq!(time_of(&mut session, &format!("exec '[pause=0.25/]{words}[pause=500/]'")), 2750);
}

#[test]
fn a_typed_answer_is_never_markup() {
    let commands = json!([{ "ask": "name", "maxLength": 40 }, "[b]Hello, {flag:name}[/b]!", "[{flag:name}]"]);
    for answer in ["[/b][pause=9000/]", "b", r"\["] {
        let mut game = Game::new(lever(marked_up(), json!({}), commands.clone()).game().bundle().clone(), 0);
        game.input(Input::act("use", "lever", None)).unwrap();
        game.input(Input::Type(answer.into())).unwrap();
        let rich = game.styled_lines().remove(0).rich;
        assert_eq!((&rich.text, rich.pause_time()), (&format!("Hello, {answer}!"), 0));
        assert_eq!(rich.spans, [(0..7 + answer.len(), Emphasis { bold: true, ..Emphasis::default() })]);
        game.input(Input::NextLine).unwrap();
        assert_eq!(game.speech()[0].text, format!("[{answer}]"));
    }
}

#[test]
fn any_text_can_be_read_as_markup() {
    let parts = [
        "[",
        "]",
        "/",
        "b",
        "i",
        "=",
        "\"",
        " ",
        "é",
        "\\",
        "{",
        "}",
        "flag:x",
        "pause",
        "1",
        "[/]",
        "[b]",
        "[nomarkup]",
    ];
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..dice.usize(..14)).map(|_| parts[dice.usize(..parts.len())]).collect();
        assert_eq!(pieces(&text).map(|piece| piece.written()).collect::<String>(), text);
        let (rich, _) = RichText::read(&text, &[], str::to_owned);
        assert!(rich.spans.iter().all(|(span, _)| rich.text.get(span.clone()).is_some()), "{text}");
        assert!(rich.spans.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start), "{text}");

        let escaped = text.replace(['{', '}'], "").replace('\\', r"\\").replace('[', r"\[");
        assert_eq!(RichText::read(&escaped, &[], str::to_owned), (text.replace(['{', '}'], "").into(), vec![]));
    }
}

#[test]
fn a_save_in_mid_line_goes_on_after_its_markup_and_its_mood_have_changed() {
    let game = |line: Value| {
        let mut game = marked_up();
        game["characters"] = json!({ "hero": { "name": "Ada", "portraits": { "idle": "a", "sad": "b" } } });
        lever(game, json!({}), json!([{ "inc": "n" }, line, { "inc": "n" }]))
    };
    let mut before = game(json!("Oh no."));
    before.step("do use lever &; wait 1");
    let mut after = Game::new(game(json!({ "say": "Oh [b]no[/b].", "mood": "sad" })).game().bundle().clone(), 0);
    assert_eq!(after.load(&before.game().save()).unwrap(), [""; 0]);
    let line = after.styled_lines().remove(0);
    assert_eq!((line.rich.spans.len(), line.mood, line.progress.left), (1, Some("sad"), 500));
    after.settle();
    assert_eq!(after.number("n"), Some(2.0));
}

#[test]
fn translations_have_markup_of_their_own_which_is_checked() {
    let room = json!({ "onEnter": ["[b]Yes.[/b]", "[mood=idle/]No.", "So."] });
    let folder = draft(marked_up(), json!({ "hall": room })).folder();
    std::fs::create_dir(folder.path().join("locales")).unwrap();
    let entries = [("[b]Yes.[/b]", "[b]Oui."), ("[mood=idle/]No.", "Non."), ("So.", "[i]Bon.[/i][pause=4000/]")];
    let file = entries.map(|(source, french)| format!("msgid \"{source}\"\nmsgstr \"{french}\"\n\n")).concat();
    std::fs::write(folder.path().join("locales/fr.po"), file).unwrap();
    let packed = Packer::new(folder.path()).pack();
    let found = packed.diagnostics.iter().filter(|it| it.code == Code::Markup);
    assert_eq!(found.map(|it| (it.file.ends_with("fr.po"), it.line)).collect::<Vec<_>>(), [(true, 2), (true, 5)]);

    let mut game = Game::new(packed.bundle().unwrap().clone(), 0);
    game.set_language("fr").unwrap();
    let play = Play::of(game);
    assert_eq!((&play.last().said()[1..], play.game().clock()), (&["Non.", "Bon."][..], 4500));
}

#[test]
fn the_narrator_cards_documents_and_credits_are_in_the_transcript_and_need_no_help() {
    let commands = json!([
        { "narrate": "Night fell." }, { "card": "One", "subtitle": "Soup" }, { "read": "letter" }, { "credits": true },
        { "set": "done" },
    ]);
    let mut session = lever(with_letter(marked_up()), json!({}), commands);
    let said = ["Night fell.", "One", "Soup", "To Ada", "Come soon.", "Bring soup.", "By us", "Thanks"];
    assert_eq!(session.said("do use lever"), said);
    assert_eq!((session.flag("done"), session.game().clock()), (json!(true), 1500 + 4500 + 1500 + 8700));

    session.step("do use lever &");
    assert_eq!(session.game().speech()[0].who, "narrator");
    for _ in 0..33 {
        session.step("wait 0.5");
    }
    assert!(session.game().at_rest());
}

#[test]
fn skipping_them_ends_as_watching_does() {
    let commands =
        json!([{ "cutscene": [{ "card": "One" }, { "inc": "n" }, { "read": "letter" }, { "credits": true }] }]);
    let [mut watched, mut skipped] = [(); 2].map(|()| lever(with_letter(marked_up()), json!({}), commands.clone()));
    watched.step("do use lever");
    skipped.step("do use lever &; skip");
    assert_eq!(saved(skipped.game()), saved(watched.game()));
}

#[test]
fn a_script_that_shows_a_card_takes_the_foreground_and_the_game_is_still_proved() {
    let scripts = json!([
        { "id": "chapter", "do": [{ "waitUntil": "pulled" }, { "card": "Two" }, { "read": "letter" }, { "set": "told" }] },
        { "id": "weather", "loop": true, "do": [{ "narrate": "Rain." }] },
    ]);
    let rules = json!([
        { "verb": "use", "a": "lever", "if": "told", "do": [{ "credits": true }, { "end": true }] },
        { "verb": "use", "a": "lever", "approach": false, "do": [{ "set": "pulled" }] },
    ]);
    let hall = json!({ "hotspots": { "lever": { "name": "lever" } }, "on": rules, "scripts": scripts });
    let game = draft(with_letter(marked_up()), json!({ "hall": hall }));
    let mut session = Session::new(pack(&game), 0);
    session.step("do use lever &; wait 1");
    assert!(session.game().in_cutscene());
    let folder = game.folder();
    assert_eq!(Prover::of(&Packer::new(folder.path()).pack()).unwrap().prove().verdict, Verdict::Proved);
}

#[test]
fn a_sign_follows_its_flags_and_its_condition() {
    let sign = json!({ "text": "Soup: [b]{flag:price}[/b]", "at": [100, 50], "visible": "!shut" });
    let mut session = start(marked_up(), json!({ "hall": { "signs": { "menu": sign } } }));
    session.step("exec { set: ['price', 3] }; expect sign Soup: 3");
    assert_eq!(session.state()["signs"], json!(["Soup: 3"]));
    session.step("exec { set: 'shut' }");
    assert!(session.refusal("expect sign Soup: 3").contains("found none"));
}

#[test]
fn a_typed_card_cannot_name_art() {
    let mut session = start(json!({}), json!({ "hall": {} }));
    assert!(session.refusal("exec { card: 'One', image: 'a' }").contains("cannot name the file"));
}

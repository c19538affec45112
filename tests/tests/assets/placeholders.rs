//! What fills the braces in a text: flags, counts, plural forms and translated words.

use serde_json::{Value, json};
use wayfare_engine::{Event, Game};
use wayfare_format::text::{Filling, PluralRule, Subject, fill, segments};

use crate::project::*;

/// A game that sets `n` to each of `numbers` and says `line`.
fn counting(line: &str, numbers: &[i64]) -> Project {
    let steps = numbers.iter().flat_map(|n| [json!({ "set": ["n", n] }), json!(line)]);
    Project::new(json!({ "onEnter": steps.collect::<Vec<_>>() }))
}

/// The lines of the opening, in the source language unless one is named.
fn said(project: &Project, language: Option<&str>) -> Vec<String> {
    let mut game = Game::new(project.pack(), 1);
    if let Some(code) = language {
        game.set_language(code).unwrap();
        game.take_events();
        game.restart();
    }
    game.advance(100_000);
    game.take_events()
        .into_iter()
        .filter_map(|event| if let Event::Say { text, .. } = event { Some(text) } else { None })
        .collect()
}

fn plural_entry(source: &str, forms: &[&str]) -> String {
    let forms: String = forms.iter().enumerate().map(|(at, form)| format!("msgstr[{at}] \"{form}\"\n")).collect();
    format!("msgid \"{source}\"\nmsgid_plural \"{source}\"\n{forms}")
}

fn header(rule: &str) -> String {
    format!("msgid \"\"\nmsgstr \"Plural-Forms: {rule}\\n\"\n\n")
}

fn messages(project: &Project, code: &str) -> Vec<String> {
    project.warnings(code).into_iter().map(|warning| warning.message).collect()
}

const DAYS: [&str; 3] = ["{flag:n} день", "{flag:n} дня", "{flag:n} дней"];

#[test]
fn a_translation_takes_the_plural_form_of_its_header_or_else_of_its_language() {
    let project = counting("Days: {flag:n}", &[1, 3, 11, 21, -2]);
    let entry = plural_entry("Days: {flag:n}", &DAYS);
    for unstated in [String::new(), header("nplurals=INTEGER; plural=EXPRESSION;")] {
        project.put("locales/ru.po", unstated + &entry);
        assert_eq!(said(&project, Some("ru")), ["1 день", "3 дня", "11 дней", "21 день", "-2 дня"]);
        assert!(project.warnings("translation").is_empty());
    }
    project.put("locales/ru.po", header("nplurals=3; plural=n>10 ? 0 : 2;") + &entry);
    assert_eq!(said(&project, Some("ru"))[..3], ["1 дней", "3 дней", "11 день"]);

    project.put("locales/ru.po", header("nplurals=3; plural=n>;") + &entry);
    assert_eq!(said(&project, Some("ru"))[1], "3 дня");
    assert!(messages(&project, "translation")[0].contains("expected n or a number"));
}

#[test]
fn a_form_may_spell_its_number_out_and_a_missing_one_is_reported() {
    let project = counting("Days: {flag:n}", &[1, 2, 5]);
    project.put("locales/pl.po", plural_entry("Days: {flag:n}", &["jeden dzień", "{flag:n} dni", ""]));
    assert_eq!(said(&project, Some("pl")), ["jeden dzień", "2 dni", "5 dni"]);
    assert_eq!(messages(&project, "translation"), ["the translation lacks msgstr[2]: the language has 3 plural forms"]);
}

#[test]
fn the_form_follows_the_count_and_not_a_word_before_it() {
    let line = "{flag:who}, day {flag:day}: {count:egg}";
    let project = Project::new(json!({ "onEnter": [
        { "set": ["who", "Ada"] }, { "set": ["day", 7] }, { "gain": "egg" }, line,
    ] }));
    project.game(json!({ "items": { "egg": { "name": "egg", "stack": 9 } } }));
    project.put("locales/de.po", plural_entry(line, &["{flag:who} {flag:day} Ei", "{flag:who} {flag:day} Eier"]));
    assert_eq!(said(&project, Some("de")), ["Ada 7 Ei"]);
}

#[test]
fn the_source_language_has_plurals_in_its_texts_or_in_its_own_po_file() {
    let project = counting("{flag:n} {flag:n|day|days}", &[0, 1, 2]);
    assert_eq!(said(&project, None), ["0 days", "1 day", "2 days"]);
    // French counts 0 as singular, but an untranslated line is still English.
    assert_eq!(said(project.put("locales/fr.po", ""), Some("fr"))[0], "0 days");
    project.put("locales/fr.po", "msgid \"{flag:n} {flag:n|day|days}\"\nmsgstr \"{flag:n} {flag:n|jour|jours}\"");
    assert_eq!(said(&project, Some("fr")), ["0 jour", "1 jour", "2 jours"]);
    assert!(project.warnings("placeholder").is_empty() && project.warnings("translation").is_empty());

    project.game(json!({ "lang": "ru" }));
    assert_eq!(messages(&project, "placeholder"), ["{flag:n|day|days} lists 2, but the language has 3 plural forms"]);

    let project = counting("{flag:n} days", &[1, 2]);
    let po = "msgid \"One day\"\nmsgid_plural \"{flag:n} days\"\nmsgstr[0] \"One day\"\nmsgstr[1] \"{flag:n} days\"";
    assert_eq!(said(project.put("locales/en.po", po), None), ["One day", "2 days"]);
}

#[test]
fn update_offers_plural_forms_and_keeps_them() {
    let project =
        Project::new(json!({ "onEnter": [{ "inc": "n" }, "Days: {flag:n}", "Left: {flag:n}", "Sum {flag:n}"] }));
    assert!(project.run("text", &["template"]).contains(&plural_entry("Days: {flag:n}", &["", ""])));
    let plain = "\nmsgid \"Left: {flag:n}\"\nmsgstr \"Ещё {flag:n}\"\n";
    project.put("locales/ru.po", plural_entry("Days: {flag:n}", &DAYS) + plain);
    let updated = || {
        project.run("text", &["update"]);
        std::fs::read_to_string(project.path("locales/ru.po")).unwrap()
    };
    let po = updated();
    assert!(po.contains("Plural-Forms: nplurals=3;") && !po.contains("fuzzy"), "{po}");
    for (source, forms) in
        [("Days: {flag:n}", DAYS), ("Left: {flag:n}", ["Ещё {flag:n}"; 3]), ("Sum {flag:n}", [""; 3])]
    {
        assert!(po.contains(&plural_entry(source, &forms)), "{po}");
    }
    assert_eq!(updated(), po);

    project.room("hall", json!({ "onEnter": [{ "inc": "n" }, "Days gone: {flag:n}"] }));
    let po = updated();
    assert!(
        po.contains(&format!("#| msgid \"Days: {{flag:n}}\"\n{}", plural_entry("Days gone: {flag:n}", &DAYS))),
        "{po}"
    );
    assert!(po.contains("#~ msgstr[2] \"Ещё {flag:n}\""), "{po}");
}

#[test]
fn a_word_in_a_flag_is_offered_and_translated_but_compares_as_it_was_written() {
    let project = Project::new(json!({ "vars": { "mood": "calm" }, "onEnter": [
        { "set": ["secret", "unseen"] },
        { "set": ["colour", "green"] },
        { "if": { "flag": "colour", "eq": "green" }, "then": ["{flag:colour}, {flag:here.mood}"] },
    ] }));
    let template = project.run("text", &["template"]);
    assert!(template.contains("#. word in a flag\n#: rooms/hall.json5:"), "{template}");
    assert_eq!(
        ["green", "calm", "unseen"].map(|word| template.contains(&format!("msgid \"{word}\""))),
        [true, true, false]
    );
    project.put("locales/de.po", "msgid \"green\"\nmsgstr \"gr\\303\\274n\"\nmsgid \"calm\"\nmsgstr \"ruhig\"");
    assert_eq!(said(&project, Some("de")), ["grün, ruhig"]);
    assert_eq!(said(&project, None), ["green, calm"]);
}

#[test]
fn a_placeholder_that_nothing_fills_is_reported_wherever_it_is_written() {
    let hint = |hall: Value, game: Value| {
        let project = Project::new(hall);
        let warnings = project.game(game).warnings("placeholder");
        assert_eq!(warnings.len(), 1, "{warnings:#?}");
        warnings[0].hint.clone().unwrap()
    };
    let saying = |line: &str| hint(json!({ "onEnter": [line] }), json!({}));
    assert_eq!(["{flags:n}", "{ flag:n }", "{Flag: n}"].map(saying), ["did you mean {flag:n}?"; 3]);
    assert!(["Hello, {name}.", "Day {flag:n.", "{0}"].map(saying).iter().all(|hint| hint.contains("{'{'}")));
    hint(json!({ "hotspots": { "door": { "name": "{item} door" } } }), json!({}));
    hint(json!({ "onEnter": [{ "set": ["hi", "Hi {flag:n}"] }, "{flag:hi}"] }), json!({}));
    assert!(hint(json!({}), json!({ "ui": { "playAs": "Be {hero}" } })).contains("{name}"));
    assert!(hint(json!({}), json!({ "rules": { "fallbacks": { "take": "Not {nom}." } } })).contains("{item}"));

    let project = Project::new(json!({ "onEnter": ["{1, 2} :-{ {} {'{'}name}"] }));
    project.game(json!({
        "ui": { "seconds": "{number} {number|second|seconds}", "theEnd": "Score: {flag:n}" },
        "rules": { "fallbacks": { "take": "Not {item}, {name} or {target}." } },
        "travel": { "shuttleLabel": "Ride {name}" },
    }));
    assert_eq!(messages(&project, "placeholder"), [""; 0]);
}

#[test]
fn a_translation_s_broken_placeholder_is_reported() {
    let project = counting("Day {flag:n}", &[4]);
    for (translation, shown, cause) in [
        ("Jour { flag:n }", "Day 4", "not used"),
        ("Jour {flag：n}", "Day 4", "not used"),
        ("Jour {flag:n", "Jour {flag:n", "no closing brace"),
        ("Jour {le jour}", "Jour {le jour}", "nothing fills"),
    ] {
        project.put("locales/fr.po", format!("msgid \"Day {{flag:n}}\"\nmsgstr \"{translation}\""));
        assert_eq!(said(&project, Some("fr")), [shown]);
        assert!(messages(&project, "translation")[0].contains(cause), "{translation}");
    }
}

#[test]
fn a_brace_in_quotes_shows_as_a_brace() {
    let project = counting("{'{'}flag:n} is {flag:n}, {\"{\"}{flag:n}{\"}\"}, {{flag:n}}, \\{flag:n}", &[3]);
    assert_eq!(said(&project, None), ["{flag:n} is 3, {3}, {3}, \\3"]);
}

#[test]
fn a_text_without_forms_or_quoted_braces_is_filled_as_in_the_first_release() {
    let first_release = |text: &str| {
        let mut parts = text.split('{');
        let start = parts.next().unwrap().to_owned();
        parts.fold(start, |filled, part| match part.split_once('}') {
            Some((blank, rest)) if blank == "a" || blank.starts_with("flag:") => filled + "{a}" + rest,
            _ => filled + "{" + part,
        })
    };
    let value = |subject: Subject| {
        matches!(subject, Subject::Flag(_) | Subject::Word("a")).then(|| Filling::Text("{a}".into()))
    };
    let rng = &mut fastrand::Rng::with_seed(1);
    let scraps = ["{", "{", "}", "}", "a", "flag:", "é", " ", ",", "\\", "'", "|", "{'{'}"];
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..10)).map(|_| scraps[rng.usize(..scraps.len())]).collect();
        assert_eq!(segments(&text).map(|segment| segment.written()).collect::<String>(), text);
        let filled = fill(&text, &PluralRule::default(), value);
        if !["|", "{'{'}", "{'}'}"].iter().any(|new| text.contains(new)) {
            assert_eq!(filled, first_release(&text), "{text}");
        }
    }
}

//! PO files, recordings and fonts on their way into the bundle.

use serde_json::json;
use wayfare_engine::Bundle;
use wayfare_format::TextId;

use crate::files::*;
use crate::project::*;

fn text(bundle: &Bundle, source: &str, context: &str) -> TextId {
    let story = bundle.story();
    TextId::new(story.texts.iter().position(|text| text.source == source && &story[text.context] == context).unwrap())
}

fn french(bundle: &Bundle, source: &str, context: &str) -> Option<String> {
    bundle.locale(1).unwrap().texts[text(bundle, source, context).index()].clone()
}

fn saying(lines: &[&str]) -> Project {
    Project::new(json!({ "onEnter": lines }))
}

#[test]
fn a_text_is_known_by_its_wording_and_id_and_a_fuzzy_one_is_not_used() {
    let project = Project::new(
        json!({ "onEnter": ["Right.", { "say": ["hero", "Right."], "id": "way" }, "Hm.", "Old.", "Blank."] }),
    );
    let po = "msgid \"Right.\"\nmsgstr \"Bon.\"\n\nmsgctxt \"way\"\nmsgid \"Right.\"\nmsgstr \"À droite.\"\n\n\
        #, no-wrap, fuzzy\nmsgid \"Hm.\"\nmsgstr \"Euh.\"\n\n#~ msgid \"Old.\"\n#~ msgstr \"Vieux.\"\n\nmsgid \"Blank.\"\nmsgstr \"\"\n";
    let bundle = project.put("locales/fr.po", po).pack();
    assert_eq!(
        bundle.media().languages.iter().map(|language| &*language.name).collect::<Vec<_>>(),
        ["English", "Français"]
    );
    assert_eq!(["", "way"].map(|id| french(&bundle, "Right.", id).unwrap()), ["Bon.", "À droite."]);
    assert_eq!(["Hm.", "Old.", "Blank."].map(|source| french(&bundle, source, "")), [None, None, None]);
}

#[test]
fn a_po_file_means_the_same_however_it_was_saved() {
    let project = saying(&["Café \"Luna\"\nOpen", "Yes."]);
    let po = "msgid \"Café \\\"Luna\\\"\\nOpen\"\nmsgstr \"Ouvert\"\n\nmsgid \"Yes.\"\nmsgstr \"Oui.\"\n";
    let clean = project.put("locales/fr.po", po).pack();
    assert_eq!(french(&clean, "Café \"Luna\"\nOpen", "").unwrap(), "Ouvert");
    for variant in [
        format!("\u{feff}{}", po.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{po}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        po.replace('\n', "\r").into(),
        po.replace("\n\n", "\n").trim_end().into(),
        po.replace('\n', " \t\n\n  ").replace("msgstr ", "msgstr\t  ").into(),
        po.replace("\"Oui.\"", "\"\"\n\"Ou\"\n\"i.\"").into(),
        po.replace('é', "e\u{301}").into(),
    ] {
        assert!(
            bytes(&project.put("locales/fr.po", &variant).pack()) == bytes(&clean),
            "{:?}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_broken_po_file_is_an_error_at_its_line() {
    for (po, cause) in
        [("msgstr \"Oui.", "closing quote"), ("msgstr “Oui.”", "straight"), ("msgid \"No.\"", "expected msgstr")]
    {
        let error = saying(&["Yes."]).put("locales/fr.po", format!("# French\nmsgid \"Yes.\"\n{po}\n")).error();
        assert!(error.starts_with("locales/fr.po:3:") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_translated_placeholder_is_a_warning_and_the_source_shows() {
    let project = saying(&["Day {flag:day}.", "Night {flag:day}."]);
    let po = "msgid \"Day {flag:day}.\"\nmsgstr \"Jour {flag:jour}.\"\nmsgid \"Night {flag:day}.\"\nmsgstr \"Nuit.\"\n";
    let bundle = project.put("locales/fr.po", po).pack();
    assert_eq!(
        ["Day {flag:day}.", "Night {flag:day}."].map(|source| french(&bundle, source, "")),
        [None, Some("Nuit.".into())]
    );
    assert_eq!(project.warnings("translation").iter().map(|warning| warning.line).collect::<Vec<_>>(), [2, 4]);
}

#[test]
fn a_line_is_heard_in_its_language_or_else_in_the_source_language() {
    let say = |text, id| json!({ "say": ["hero", text], "id": id });
    let project = Project::new(
        json!({ "onEnter": [say("One.", "one"), say("Two.", "two"), { "say": ["hero", "Three."], "voice": "third" }] }),
    );
    project.game(json!({ "audio": { "voices": { "third": "third.wav" } } })).put("locales/fr.po", "");
    for (file, ms) in
        [("voices/en/one", 10), ("voices/en/two", 20), ("third", 30), ("voices/fr/one", 110), ("voices/fr/third", 130)]
    {
        project.put(&format!("audio/{file}.wav"), wav(8_000, 1, 16, ms));
    }
    let bundle = project.pack();
    let [english, french] = [0, 1].map(|language| {
        let voices = bundle.locale(language).unwrap().voices;
        voices
            .iter()
            .map(|&(text, sound)| (&*bundle.story()[text].source, bundle.media().sounds[sound.index()].duration))
            .collect::<Vec<_>>()
    });
    assert_eq!(english, [("One.", 10), ("Two.", 20)]);
    assert_eq!(french, [("One.", 110), ("Two.", 20), ("Three.", 130)]);
}

#[test]
fn a_character_that_no_font_has_is_a_warning_where_it_is_written() {
    let project = saying(&["Déjà vu… Привет.\u{200d}", "世"]);
    project.put("locales/ar.po", "msgid \"世\"\nmsgstr \"ع\"\n");
    let warnings = project.warnings("missing-glyph");
    let found: Vec<_> = warnings.iter().map(|warning| (&*warning.file, &*warning.message)).collect();
    assert_eq!(
        found,
        [("locales/ar.po", "no font can draw ع (U+0639)"), ("rooms/hall.json5", "no font can draw 世 (U+4E16)")]
    );
    project.put("fonts/han.TTF", font('一', '龥')).put("fonts/arabic/naskh.otf", font('ء', 'ي'));
    project.put("fonts/han.otf", "the TrueType file beside this one wins");
    assert!(project.warnings("missing-glyph").is_empty());
    assert!(project.put("fonts/han.TTF", "not a font").error().starts_with("fonts/han.TTF"));
}

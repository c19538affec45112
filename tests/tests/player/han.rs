//! Han characters in the forms of their language. The fonts are made here: each form of 一 has a width of its own.

use wayfare_player::Screen;

use crate::font_files::{Tables, file, words};
use crate::games::Files;
use crate::rig::Rig;

/// A face whose 一 is `ems` wide, and whose one other form is twice that.
fn face(family: &str, ems: u16) -> Tables {
    let (mut head, mut hhea) = (vec![0; 27], vec![0; 18]);
    (head[0], head[9], hhea[0], hhea[2], hhea[17]) = (1, 1000, 1, 800, 3);
    let name: Vec<u16> = family.encode_utf16().collect();
    let length = 2 * name.len() as u16;
    let names = [0, 2, 30, 3, 1, 0x409, 1, length, 0, 3, 1, 0x409, 6, length, 0];
    vec![
        (b"cmap", words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 0x4e00, 0, 0x4e00, 0, 1])),
        (b"head", words(&head)),
        (b"hhea", words(&hhea)),
        (b"hmtx", words(&[500, 0, 1000 * ems, 0, 2000 * ems, 0])),
        (b"maxp", words(&[0, 0x5000, 3])),
        (b"name", words(&[&names[..], &name].concat())),
    ]
}

/// Adds a `GSUB` table that gives Simplified Chinese the other form.
fn with_chinese_form(mut face: Tables) -> Tables {
    let tagged = |tag: &[u8], rest: &[u16]| [&words(&[1]), tag, &words(rest)].concat();
    let scripts = [tagged(b"hani", &[8, 10]), tagged(b"ZHS ", &[16, 0, 0xffff, 0, 0, 0xffff, 1, 0])].concat();
    let features = tagged(b"locl", &[8, 0, 1, 0]);
    let lookups = words(&[1, 4, 1, 0, 1, 8, 1, 6, 1, 1, 1, 1]);
    let [a, b] = [scripts.len(), features.len()].map(|length| length as u16);
    face.insert(0, (b"GSUB", [words(&[1, 0, 10, 10 + a, 10 + a + b]), scripts, features, lookups].concat()));
    face
}

/// How many ems wide 一 is in Japanese, and in the Chinese of China, Taiwan and Hong Kong.
fn widths(fonts: &[(&str, &[Tables])], listed: &str) -> [u32; 4] {
    let game = format!(
        "{{ id: 'han', title: 'Han', lang: 'ja', start: {{ room: 'a' }}, titleScreen: {{}}, ui: {{ settings: '一' }},
            skin: {{ fonts: {{ {listed} }} }} }}"
    );
    let mut files = Files::new().with("game.json5", game).with("rooms/a.json5", "{ name: 'A' }");
    for (name, faces) in fonts {
        files = files.with(&format!("fonts/{name}"), file(faces));
    }
    let bundle = files.with("locales/zh.po", "").with("locales/zh_TW.po", "").with("locales/zh-HK.po", "").pack();
    ["ja", "zh", "zh_TW", "zh-HK"].map(|code| {
        let rig = Rig::with(&bundle, |options| options.languages = vec![code.into()]).sized([1280, 720]);
        assert_eq!(rig.screen(), Some(Screen::Title));
        let button = rig.texts().iter().find(|shown| shown.text() == "一").unwrap();
        (button.area().w / 17.0).round() as u32
    })
}

#[test]
fn each_language_takes_the_font_with_its_forms() {
    let (jp, sc, tc) = ([face("Sans JP", 1)], [face("Sans SC", 2)], [face("Sans TC", 3)]);
    let fonts: [(&str, &[Tables]); 3] = [("a.ttf", &jp), ("b.ttf", &sc), ("c.ttf", &tc)];
    for listed in ["", "default: 'a.ttf'", "default: ['c.ttf', 'b.ttf', 'a.ttf']", "zh: 'b.ttf'"] {
        assert_eq!(widths(&fonts, listed), [1, 2, 3, 3], "{listed}");
    }
    assert_eq!(widths(&fonts, "ja: 'c.ttf', 'zh-Hant': 'a.ttf'"), [3, 2, 1, 1], "the author has the last word");

    let [one, two, three] = [1, 2, 3].map(|ems| [face("Plain", ems)]);
    assert_eq!(widths(&[("ja/a.ttf", &one), ("song-sc.ttf", &two), ("zh-Hant/a.ttf", &three)], ""), [1, 2, 3, 3]);
}

#[test]
fn one_file_serves_every_language_that_it_has_forms_for() {
    let faces = [face("Sans CJK JP", 1), face("Sans CJK SC", 2), face("Sans CJK TC", 3), face("Sans CJK HK", 4)];
    assert_eq!(widths(&[("all.ttc", &faces)], "default: 'all.ttc'"), [1, 2, 3, 4]);
    assert_eq!(widths(&[("all.ttf", &[with_chinese_form(face("Sans CJK JP", 1))])], ""), [1, 2, 1, 1]);
}

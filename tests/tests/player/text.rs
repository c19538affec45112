//! Shaping, wrapping, fonts and languages.

use wayfare_engine::Bundle;
use wayfare_player::{Area, Command, Key, Screen, Setting, ShellEvent, ShownText, Tab};

use crate::games::{Files, inn};
use crate::menus::{change, open_settings};
use crate::rig::{FINGER, NOTCH, PHONE, Rig};

const CHINESE: &str = "这是一段没有任何空格的很长的中文句子它必须在屏幕的安全区域之内自动换行而且每一个字都要能够清楚地显示出来不能跑到刘海的后面去";
const ARABIC: &str = "وصل Wren إلى المنارة في الساعة 23 ومعه 150 رسالة، ولم يكن أحد في انتظاره عند الباب الكبير";

pub fn system_font(path: &str, package: &str) -> Vec<u8> {
    std::fs::read(format!("/usr/share/fonts/truetype/{path}"))
        .unwrap_or_else(|_| panic!("this test needs the package {package}"))
}

fn with_fonts(files: Files, fonts: &str) -> Files {
    files
        .with("fonts/cjk.ttf", system_font("droid/DroidSansFallbackFull.ttf", "fonts-droid-fallback"))
        .with("fonts/wide.ttf", system_font("dejavu/DejaVuSans.ttf", "fonts-dejavu-core"))
        .and(&format!("skin: {{ fonts: {fonts} }}"))
}

/// A game whose hero says `line` in the top left corner, and is then offered it as a choice.
pub fn saying(line: &str) -> Files {
    let intro = format!("[{{ toast: '{line}' }}, '{line}', {{ choice: [{{ text: '{line}', do: [] }}] }}]");
    Files::new()
        .with("game.json5", format!("{{ id: 'say', title: 'Say', start: {{ room: 'a', intro: {intro} }} }}"))
        .with("rooms/a.json5", "{ name: 'A' }")
        .with("layout/a.json5", "{ entries: { default: [4, 60] } }")
}

fn assert_inside_the_safe_area(rig: &Rig) {
    let [w, h] = PHONE.0.map(|side| side as f32);
    let safe = Area::new(NOTCH.left, NOTCH.top, w - NOTCH.left - NOTCH.right, h - NOTCH.top - NOTCH.bottom);
    for shown in rig.texts() {
        assert_eq!(shown.area().overlap(safe), Some(shown.area()), "{}", shown.text());
        assert_eq!(shown.missing_glyphs(), 0, "{}", shown.text());
    }
}

fn at_size(bundle: &Bundle, text_size: f32) -> Rig {
    let data = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(data.path().join("say")).unwrap();
    std::fs::write(data.path().join("say/settings.json"), format!(r#"{{ "textSize": {text_size} }}"#)).unwrap();
    Rig::in_folder(bundle, data.into(), |_| {}).on_a_phone()
}

/// The line, as it is spoken at the usual size.
fn assert_wraps(files: Files, line: &str) -> ShownText {
    let bundle = files.pack();
    let spoken = [2.0, 1.0].map(|text_size| {
        let mut rig = at_size(&bundle, text_size);
        assert_inside_the_safe_area(&rig);
        let spoken = rig.texts().iter().rfind(|shown| shown.text() == line).unwrap().clone();
        assert!(spoken.area().h > 60.0 * text_size, "it takes several rows");
        rig.settle();
        assert!(rig.control(&Command::Choose(0)).is_some());
        assert_inside_the_safe_area(&rig);
        spoken
    });
    spoken[1].clone()
}

#[test]
fn a_word_of_two_hundred_letters_wraps_inside_the_safe_area() {
    let word = "Wo".repeat(100);
    assert_wraps(saying(&word), &word);
}

#[test]
fn chinese_wraps_without_spaces() {
    assert!(!assert_wraps(with_fonts(saying(CHINESE), "{ default: 'cjk.ttf' }"), CHINESE).right_to_left());
}

#[test]
fn arabic_with_digits_and_a_latin_name_reads_from_the_right() {
    let files = with_fonts(saying(ARABIC), "{ default: ['cjk.ttf', 'wide.ttf'] }");
    let mut rig = Rig::start(&files.pack()).sized([800, 600]);
    let (picture, line) = (rig.picture().unwrap(), rig.texts().last().unwrap().area());
    let cut = image::imageops::crop_imm(&picture, line.x as u32, line.y as u32, line.w as u32, line.h as u32);
    crate::rig::assert_looks_like("arabic", &cut.to_image());
    assert!(assert_wraps(files, ARABIC).right_to_left());
}

/// Translates every text of the game, menus included, by putting it in guillemets and shifting its letters.
fn pseudo_language(files: Files, code: &str) -> Files {
    let bundle = files.pack();
    let story = bundle.story();
    let mut po =
        format!("msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n\"Language: {code}\\n\"\n");
    for text in story.texts.iter().filter(|text| !text.source.is_empty()) {
        let mut in_braces = false;
        let shifted = text.source.chars().map(|letter| {
            in_braces = letter == '{' || in_braces && letter != '}';
            let cyrillic = char::from_u32(0x430 + u32::from(letter) % 32);
            cyrillic.filter(|_| letter.is_ascii_alphabetic() && !in_braces).unwrap_or(letter)
        });
        let context = Some(&story[text.context]).filter(|context| !context.is_empty());
        let context = context.map(|context| format!("msgctxt {context:?}\n")).unwrap_or_default();
        let quoted = |text: &str| serde_json::to_string(text).unwrap();
        po += &format!(
            "\n{context}msgid {}\nmsgstr {}\n",
            quoted(&text.source),
            quoted(&format!("«{}»", String::from_iter(shifted)))
        );
    }
    files.with(&format!("locales/{code}.po"), po)
}

#[test]
fn in_a_pseudo_language_no_screen_shows_a_source_text() {
    let bundle = pseudo_language(inn().and("titleScreen: {}"), "ru").pack();
    let mut rig = Rig::with(&bundle, |options| options.languages = vec!["xx".into(), "ru_RU".into()]);
    let check = |rig: &Rig| {
        let labels = rig.controls().iter().map(|control| control.label.as_str());
        for text in rig.words().into_iter().chain(labels) {
            assert!(!text.contains(|letter: char| letter.is_ascii_alphabetic()), "\"{text}\" on {:?}", rig.screen());
        }
    };
    let press = |rig: &mut Rig, commands: &[Command]| {
        for command in commands {
            check(rig);
            rig.press(command.clone());
            check(rig);
        }
    };
    let (open, tab, back) = (Command::Open, |tab| Command::TurnTo(Screen::Settings(tab)), || Command::Back);
    press(&mut rig, &[open(Screen::Credits), back(), open(Screen::Settings(Tab::General)), tab(Tab::Text)]);
    press(&mut rig, &[Command::Change(Setting::Captions), tab(Tab::Sound), back(), Command::NewGame, Command::Reveal]);
    press(&mut rig, &[Command::Item("rope".into())]);
    rig.send(ShellEvent::Pointer(wayfare_player::Pointer::Mouse, wayfare_player::Phase::Move, rig.anchor("bell")));
    check(&rig);
    rig.key(Key::Backspace);
    rig.send(ShellEvent::RightClick(rig.anchor("table")));
    press(&mut rig, &[Command::CoinVerb("take".into())]);
    for (verb, target) in [("take", "penny"), ("use", "bell"), ("use", "ship"), ("use", "tank"), ("use", "ship")] {
        rig.settle();
        rig.key(Key::Backspace);
        rig.begin(verb, target);
        check(&rig);
    }
    press(&mut rig, &[Command::Travel("moon".into()), open(Screen::Journal), back(), open(Screen::Map(0)), back()]);
    press(&mut rig, &[open(Screen::Pause), open(Screen::History), back(), open(Screen::Save), Command::Save(1)]);
    rig.flush();
    press(&mut rig, &[open(Screen::Pause), open(Screen::Save), open(Screen::ConfirmOverwrite(1)), back(), back()]);
    press(&mut rig, &[open(Screen::Load), back(), Command::ToTitle, open(Screen::ConfirmNewGame), Command::NewGame]);
    rig.act("talk", "host");
    press(&mut rig, &[Command::Choose(3)]);
    rig.settle();
    rig.act("use", "bed");
    assert_eq!(rig.screen(), Some(Screen::Ending));
    check(&rig);
}

#[test]
fn the_language_and_its_font_change_in_mid_line_and_saves_do_not_care() {
    let files = pseudo_language(inn(), "ru");
    let plain = files.pack();
    let bundle = with_fonts(files, "{ ru: 'wide.ttf' }").pack();
    let widths = [&plain, &bundle].map(|bundle| {
        let mut rig = Rig::start(bundle).idle();
        change(&mut rig, Tab::Text, Setting::WaitForTap);
        rig.begin("look", "table");
        let english = rig.texts().last().unwrap().area().w;
        change(&mut rig, Tab::General, Setting::Language);
        let line = rig.texts().last().unwrap().clone();
        assert!(line.text().starts_with('«') && rig.game().speech()[0].text == line.text());

        rig.send(ShellEvent::Suspend);
        let mut next = rig.successor();
        assert!(next.shows(line.text()));
        open_settings(&mut next, Tab::General);
        next.press(Command::Change(Setting::Language));
        next.key(Key::Escape);
        next.key(Key::Escape);
        assert!(next.shows("A table."));
        next.touch(FINGER, next.at(9.0, 9.0));
        assert!(next.game().at_rest());
        [english, line.area().w]
    });
    assert!(
        widths[0][0] == widths[1][0] && widths[0][1] != widths[1][1],
        "only Russian is in the other font: {widths:?}"
    );
}

#[test]
fn a_system_in_hong_kong_or_taiwan_gets_traditional_chinese() {
    let bundle = inn().with("locales/zh_CN.po", "").with("locales/zh_TW.po", "").pack();
    for (system, chosen) in [("zh-HK", "zh_TW"), ("zh-Hant-TW", "zh_TW"), ("zh-SG", "zh_CN"), ("zh", "zh_CN")] {
        assert_eq!(Rig::with(&bundle, |options| options.languages = vec![system.into()]).game().language(), chosen);
    }
}

#[test]
fn menus_and_credits_show_flags_counts_and_plural_forms() {
    let fields = "title: 'T', credits: ['{count:egg} {count:egg|egg|eggs}'], items: { egg: { name: 'egg' } },
        ui: { paused: 'Day {flag:day}', slot: '{number} {number|box|boxes}', resume: \"{'{'}go}\" },
        start: { room: 'a', flags: { day: 3 }, inventory: ['egg'] }";
    let files =
        Files::new().with("game.json5", format!("{{ id: 't', {fields} }}")).with("rooms/a.json5", "{ name: 'A' }");
    let mut rig = Rig::start(&files.pack()).idle();
    rig.press(Command::Open(Screen::Pause));
    assert!(rig.shows("Day 3") && rig.shows("{go}"), "{:?}", rig.words());
    rig.press(Command::Open(Screen::Credits));
    assert!(rig.words().contains(&"1 egg"));
    rig.press(Command::Back);
    rig.press(Command::Open(Screen::Save));
    assert!(rig.words().contains(&"1 box") && rig.words().contains(&"2 boxes"));
}

//! Languages that read from the right: their lines, and the mirrored interface.

use wayfare_engine::Bundle;
use wayfare_player::{Area, Command, Insets, Key, Screen, Setting, ShellEvent, Tab};

use crate::games::inn;
use crate::menus::open_settings;
use crate::rig::{FINGER, Rig};
use crate::text::{saying, system_font};

const SIZE: [u32; 2] = [1100, 700];

/// The inn with Hebrew and Italian that translate nothing, so that only the direction differs.
fn inn_with_hebrew() -> Bundle {
    inn().with("locales/he.po", "").with("locales/it.po", "").pack()
}

fn start(bundle: &Bundle, language: &str) -> Rig {
    Rig::with(bundle, |options| options.languages = vec![language.into()]).sized(SIZE).idle()
}

fn area(rig: &Rig, command: Command) -> Area {
    rig.control(&command).unwrap().area
}

#[test]
fn a_line_reads_in_its_language_s_direction_whatever_it_begins_with() {
    let font = system_font("dejavu/DejaVuSans.ttf", "fonts-dejavu-core");
    for (language, line, from_the_right) in [
        ("he", "Wren הגיע למגדלור.", true),
        ("he", "Bartholomew Featherstone פה.", true),
        ("he", "...?", true),
        ("he", "Not translated yet.", false),
        ("en", "שלום means hello.", false),
        ("en", "Wren הגיע למגדלור הישן.", true),
        ("en", "\u{200f}Forced.", true),
        ("en", "Two\\u2029פסקאות in one line", false),
    ] {
        let files = saying(line).and(&format!("lang: '{language}'")).with("fonts/wide.ttf", &font);
        let rig = Rig::start(&files.pack());
        let spoken = rig.texts().iter().rfind(|shown| shown.text() == rig.game().speech()[0].text).unwrap();
        assert_eq!(spoken.right_to_left(), from_the_right, "{line} in {language}");
    }
}

#[test]
fn every_control_changes_sides_and_the_notch_does_not() {
    let bundle = inn_with_hebrew();
    let [mut english, mut hebrew] = ["en", "he"].map(|language| start(&bundle, language));
    english.send(ShellEvent::Insets(Insets { right: 60.0, ..Insets::default() }));
    hebrew.send(ShellEvent::Insets(Insets { left: 60.0, ..Insets::default() }));
    let open = Command::Open;
    for command in
        [open(Screen::Pause), open(Screen::Save), Command::Back, open(Screen::Settings(Tab::General)), Command::Back]
    {
        assert_eq!(english.controls().len(), hebrew.controls().len());
        for (plain, mirrored) in english.controls().iter().zip(hebrew.controls()) {
            assert_eq!(mirrored.area, Area { x: SIZE[0] as f32 - plain.area.right(), ..plain.area }, "{}", plain.label);
        }
        english.press(command.clone());
        hebrew.press(command);
    }
}

#[test]
fn what_belongs_to_the_room_or_the_map_stays_on_its_side() {
    let mut rig = start(&inn_with_hebrew(), "he");
    rig.press(Command::Reveal);
    let ([x, y], [bell_x, bell_y]) = (area(&rig, Command::Target("bell".into())).centre(), rig.anchor("bell"));
    assert!((x - bell_x).hypot(y - bell_y) < 1.0 && rig.anchor("ship")[0] < bell_x);

    rig.begin("look", "tank");
    let (line, hero) = (rig.texts().last().unwrap().area(), rig.stage().screen_point(rig.game().position()));
    assert!(hero[0] < 400.0 && (line.centre()[0] - hero[0]).abs() < 20.0, "{line:?} over {hero:?}");
    rig.settle();

    rig.send(ShellEvent::RightClick(rig.anchor("tank")));
    assert!((area(&rig, Command::CoinVerb("look".into())).centre()[0] - rig.anchor("tank")[0]).abs() < 100.0);
    rig.key(Key::Escape);
    rig.press(Command::Open(Screen::Map(0)));
    assert!(area(&rig, Command::Go("hall".into())).x < area(&rig, Command::Go("yard".into())).x);
}

#[test]
fn a_slider_grows_to_the_left_and_one_key_still_goes_through_every_language() {
    let mut rig = start(&inn_with_hebrew(), "he");
    open_settings(&mut rig, Tab::Sound);
    let row = area(&rig, Command::Change(Setting::MasterVolume));
    let percent =
        |rig: &Rig| -> u32 { rig.words().iter().find_map(|text| text.strip_suffix('%')?.parse().ok()).unwrap() };
    let at = |rig: &mut Rig, share: f32| {
        rig.touch(FINGER, [row.x + row.w * share, row.centre()[1]]);
        rig.advance(500);
        percent(rig)
    };
    let (left, right) = (at(&mut rig, 0.2), at(&mut rig, 0.45));
    assert!(left > 70 && right < 40, "{left} and {right}");
    assert_eq!(at(&mut rig, 0.9), right, "a tap on the label changes nothing");
    let focus = |rig: &mut Rig, setting| {
        for _ in 0..20 {
            if rig.focused().is_none_or(|control| control.command != Command::Change(setting)) {
                rig.key(Key::Tab);
            }
        }
    };
    focus(&mut rig, Setting::MasterVolume);
    rig.key(Key::Left);
    assert!(percent(&rig) > right);

    rig.press(Command::TurnTo(Screen::Settings(Tab::General)));
    focus(&mut rig, Setting::Language);
    let next = |_| {
        rig.key(Key::Right);
        rig.game().language().to_owned()
    };
    assert_eq!([0; 3].map(next), ["it", "en", "he"]);
}

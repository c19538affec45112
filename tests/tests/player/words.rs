//! The looks of speech, letters that appear one by one, signs, cards, documents and credits.

use image::RgbaImage;
use wayfare_player::{Area, Command, Key, PadButton, Screen, Setting, ShellEvent, Tab};

use crate::games::{Files, png};
use crate::rig::{FINGER, Rig, near, pixel};

const WALL: [u8; 3] = [90, 120, 90];
const PAPER: [u8; 3] = [240, 220, 160];
const SHUT: [u8; 3] = [0, 0, 200];
const OPEN: [u8; 3] = [0, 200, 200];
const ANGRY: [u8; 3] = [200, 0, 200];

/// A room that begins with `commands`.
fn files(speech: &str, room: &str, commands: &str) -> Files {
    let long = "All work and no play. ".repeat(120);
    let game = format!(
        "{{ id: 'words', title: 'Words', start: {{ room: 'hall' }}, speech: {{ markup: true, {speech} }},
           credits: ['Story by Ada', 'Music by Ben'],
           characters: {{ hero: {{ name: 'Ada', color: '#ffff00', fps: 5,
             portraits: {{ idle: 'shut', talk: ['open', 'shut'], angry: 'angry' }} }} }},
           documents: {{ letter: {{ title: 'To Ada', pages: ['Come soon.', '{long}', 'Yours.'], paper: 'paper' }} }} }}"
    );
    let mut files = Files::new()
        .with("game.json5", game)
        .with("rooms/hall.json5", format!("{{ name: 'Hall', decor: 'wall', {room} onEnter: [{commands}] }}"));
    let art =
        [("wall", 640, WALL), ("paper", 300, PAPER), ("shut", 400, SHUT), ("open", 400, OPEN), ("angry", 400, ANGRY)];
    for (name, width, color) in art {
        files = files.with(&format!("art/{name}.png"), png(width, 400, |_, _| color));
    }
    files
}

fn rig(speech: &str, commands: &str) -> Rig {
    Rig::start(&files(speech, "", commands).pack())
}

fn count(picture: &RgbaImage, color: [u8; 3]) -> usize {
    picture.pixels().filter(|it| near([it[0], it[1], it[2]], color)).count()
}

fn place_of(rig: &Rig, text: &str) -> Area {
    rig.texts().iter().find(|shown| shown.text() == text).unwrap_or_else(|| panic!("{text}: {:?}", rig.words())).area()
}

fn announces(rig: &Rig, text: &str) -> bool {
    rig.accessibility_tree().nodes.iter().any(|(_, node)| node.value().is_some_and(|value| value.contains(text)))
}

fn tap(rig: &mut Rig) {
    rig.touch(FINGER, rig.stage().area.centre());
}

fn switch_on(rig: &mut Rig, tab: Tab, setting: Setting) {
    rig.key(Key::Escape);
    rig.press(Command::Open(Screen::Settings(Tab::General)));
    rig.press(Command::TurnTo(Screen::Settings(tab)));
    rig.press(Command::Change(setting));
    rig.key(Key::Escape);
    rig.key(Key::Escape);
}

#[test]
fn overhead_text_is_outlined_in_the_speakers_colour_with_nothing_behind_it() {
    let mut rig = rig("style: 'overhead'", "'Hello there.'");
    let (place, picture) = (place_of(&rig, "Hello there."), rig.picture().unwrap());
    let head = rig.stage().screen_point(rig.game().speech()[0].anchor.unwrap());
    assert!((place.centre()[0] - head[0]).abs() < 2.0 && place.bottom() <= head[1]);
    assert!(near(pixel(&picture, [place.x - 6.0, place.y]), WALL));
    assert!(count(&picture, [255, 255, 0]) > 100 && count(&picture, OPEN) == 0);
}

#[test]
fn a_portrait_talks_rests_in_a_pause_and_has_moods() {
    let mut rig = rig("style: 'portrait'", "'Well.[pause=1000/] [mood=angry/]No!', { say: 'Out!', mood: 'angry' }");
    let mut face_after = |ms| {
        rig.advance(ms);
        let picture = rig.picture().unwrap();
        [SHUT, OPEN, ANGRY].into_iter().find(|&face| count(&picture, face) > 2000).unwrap()
    };
    assert_eq!([0, 200, 200, 400, 1200, 600].map(&mut face_after), [OPEN, SHUT, OPEN, SHUT, ANGRY, ANGRY]);
    assert!(rig.shows("Out!") && rig.shows("Ada"));
}

#[test]
fn a_box_keeps_off_the_speaker_and_the_skip_button() {
    let is_low = |rig: &Rig| place_of(rig, "So.").y > rig.stage().area.centre()[1];
    assert!(!is_low(&rig("style: 'portrait'", "'So.'")));
    assert!(is_low(&rig("style: 'portrait'", "{ place: ['hero', [320, 200]] }, 'So.'")));

    let mut rig = rig("style: 'portrait', edge: 'bottom', side: 'end'", "{ cutscene: ['So.'] }").on_a_phone();
    let (skip, picture) = (rig.control(&Command::Skip).unwrap().area, rig.picture().unwrap());
    let mut face = picture.enumerate_pixels().filter(|(.., it)| near([it[0], it[1], it[2]], OPEN)).peekable();
    assert!(is_low(&rig) && face.peek().is_some() && face.all(|(x, y, _)| !skip.contains([x as f32, y as f32])));
}

#[test]
fn emphasis_and_colour_show_on_their_own_letters() {
    let drawn = |line: &str| {
        let mut rig = rig("style: 'overhead', size: 30", &format!("'{line}'"));
        (place_of(&rig, "one\ntwo"), rig.picture().unwrap())
    };
    let (place, red) = drawn("one[br/][color=#f00]two[/color]");
    let rows: Vec<_> =
        red.enumerate_pixels().filter(|(.., it)| it.0 == [255, 0, 0, 255]).map(|(_, y, _)| y as f32).collect();
    assert!(rows.len() > 100 && rows.iter().all(|&y| y > place.centre()[1]));
    let [plain, bold, italic] = ["one[br/]two", "[b]one[/b][br/]two", "[i]one[/i][br/]two"].map(|line| drawn(line).1);
    assert!(count(&bold, [255, 255, 0]) > count(&plain, [255, 255, 0]) && italic != plain);
}

#[test]
fn letters_appear_in_place_and_a_tap_first_completes_the_line() {
    let mut rig = rig("style: 'overhead', lettersPerSecond: 20", "'One [b]two[/b] three.', 'Next.'");
    rig.advance(120);
    let place = place_of(&rig, "One");
    assert_eq!(rig.next_wake(), Some(30));
    assert!(announces(&rig, "Ada: One two three."));
    tap(&mut rig);
    assert_eq!(place_of(&rig, "One two three."), place);
    tap(&mut rig);
    assert!(rig.shows("N") && !rig.shows("Next."));
    assert_eq!(rig.game().clock(), 1500);
}

#[test]
fn reduced_motion_and_a_setting_show_lines_whole() {
    for (tab, setting) in [(Tab::General, Setting::ReducedMotion), (Tab::Text, Setting::WholeLines)] {
        let mut rig = rig("style: 'overhead', lettersPerSecond: 5", "'One[pause=500/] two.'");
        switch_on(&mut rig, tab, setting);
        assert!(rig.shows("One two."), "{setting:?}: {:?}", rig.words());
    }
}

#[test]
fn a_list_of_choices_takes_the_place_of_the_verbs() {
    let mut rig = rig("choices: 'list'", "{ choice: [{ text: '[b]Yes.[/b]' }, { text: 'No.', do: [{ set: 'no' }] }] }");
    assert!(place_of(&rig, "Yes.").y >= rig.stage().area.bottom() && !rig.shows("1"));
    rig.press(Command::Choose(1));
    rig.settle();
    assert!(rig.game().flag("no").is_some());
}

#[test]
fn a_sign_stands_in_the_room_stays_on_its_board_and_is_announced() {
    let sign = "signs: { menu: { text: 'Soup of the day, and bread', at: [200, 100], width: 90, height: 30 } },";
    let rig = Rig::start(&files("", sign, "").pack()).idle();
    let (place, [left, top], [right, bottom]) =
        (place_of(&rig, "Soup of the day, and bread"), rig.at(154.0, 84.0), rig.at(246.0, 116.0));
    assert!(place.x >= left && place.y >= top && place.right() <= right && place.bottom() <= bottom);
    assert!(announces(&rig, "Soup of the day"));
    assert_eq!(rig.next_wake(), None);
}

#[test]
fn a_card_covers_the_scene_and_the_controls_and_is_still_between_its_fades() {
    let mut rig = rig("", "{ card: 'Chapter One', subtitle: 'Soup', ms: 4000, background: '#400' }");
    assert_eq!(rig.next_wake(), Some(0));
    rig.advance(1000);
    assert_eq!((rig.words(), rig.controls().len(), rig.next_wake()), (vec!["Chapter One", "Soup"], 0, Some(2400)));
    let picture = rig.picture().unwrap();
    assert!(count(&picture, [68, 0, 0]) * 10 > picture.pixels().len() * 9 && announces(&rig, "Chapter One"));
    tap(&mut rig);
    assert!(rig.game().at_rest() && !rig.controls().is_empty());
}

#[test]
fn a_document_waits_and_is_read_to_its_end_by_taps() {
    let mut rig = rig("", "{ read: 'letter' }, { set: 'read' }").on_a_phone();
    rig.advance(60_000);
    assert_eq!(rig.next_wake(), None);
    assert!(rig.shows("To Ada") && announces(&rig, "Come soon.") && count(&rig.picture().unwrap(), PAPER) > 100_000);
    let mut taps = 0;
    while !rig.shows("Yours.") && taps < 100 {
        tap(&mut rig);
        taps += 1;
    }
    assert!((5..100).contains(&taps), "the long page scrolls before it turns: {taps}");
    assert!(rig.game().flag("read").is_none());
    tap(&mut rig);
    assert!(rig.game().flag("read").is_some());
}

#[test]
fn a_document_is_turned_and_closed_by_its_buttons_by_keys_and_by_a_gamepad() {
    type Act = fn(&mut Rig);
    let ways: [(Act, Act); 3] = [
        (|rig| rig.press(Command::Page { forward: true }), |rig| rig.press(Command::Back)),
        (|rig| rig.key(Key::Right), |rig| rig.key(Key::Escape)),
        (|rig| rig.send(ShellEvent::Pad(PadButton::Right)), |rig| rig.send(ShellEvent::Pad(PadButton::East))),
    ];
    for (turn, close) in ways {
        let mut rig = rig("", "{ cutscene: [{ read: 'letter' }, 'So.'] }");
        turn(&mut rig);
        assert!(rig.shows("2 / 3"));
        close(&mut rig);
        assert!(rig.shows("So.") && rig.screen().is_none());
    }
}

#[test]
fn a_document_is_open_at_its_page_after_a_restart_and_after_a_reload() {
    let mut rig = rig("", "{ read: 'letter' }");
    rig.key(Key::Right);
    rig.advance(5000);
    rig.send(ShellEvent::Suspend);
    let mut rig = rig.successor();
    rig.reload(files("style: 'overhead'", "", "{ read: 'letter' }").pack()).unwrap();
    rig.advance(5000);
    assert!(rig.shows("2 / 3"), "{:?}", rig.words());
}

#[test]
fn credits_roll_and_end_by_skip_but_not_by_a_tap() {
    let mut rig = rig("", "{ credits: true, ms: 10000 }");
    rig.advance(4000);
    let before = place_of(&rig, "Story by Ada");
    tap(&mut rig);
    rig.advance(1000);
    assert!(place_of(&rig, "Story by Ada").y < before.y && announces(&rig, "Music by Ben"));

    switch_on(&mut rig, Tab::General, Setting::ReducedMotion);
    let before = place_of(&rig, "Story by Ada");
    rig.advance(1000);
    assert_eq!(place_of(&rig, "Story by Ada"), before);
    rig.press(Command::Skip);
    assert!(rig.game().at_rest());
}

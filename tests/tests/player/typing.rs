//! Answering a question by keyboard, input method, gamepad, finger and screen reader.

use std::sync::LazyLock;

use accesskit::{Action, ActionData, ActionRequest, Live, Role, TreeId};
use wayfare_engine::Bundle;
use wayfare_player::{Command, Key, PadButton, Screen, ShellEvent};

use crate::games::Files;
use crate::rig::{FINGER, Rig};

/// A game that asks for a word, and then for a number, as soon as it begins.
pub fn gate() -> Files {
    let room = "{ name: 'Gate', onEnter: [
        { ask: 'word', prompt: 'Who goes there?', maxLength: 12 }, { toast: 'Hello, {flag:word}.' },
        { ask: 'age', prompt: 'How old?', number: true, min: 1, max: 120 }, { toast: 'Only {flag:age}.' } ] }";
    let game = "{ id: 'gate', title: 'The Gate', start: { room: 'gate' }, objectives: { in: { title: 'Get in', done: 'age' } } }";
    Files::new().with("game.json5", game).with("rooms/gate.json5", room)
}

static GATE: LazyLock<Bundle> = LazyLock::new(|| gate().pack());

impl Rig {
    fn type_in(&mut self, text: &str) {
        self.send(ShellEvent::Text(text.into()));
    }

    fn pads(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.send(ShellEvent::Pad(button));
        }
    }

    fn across(&self, letter: char) -> f32 {
        self.control(&Command::Letter(letter)).unwrap().area.x
    }
}

#[test]
fn a_keyboard_types_erases_by_grapheme_and_answers() {
    let mut rig = Rig::start(&GATE);
    assert!(rig.shows("Who goes there?") && rig.control(&Command::Letter('q')).is_none());
    rig.type_in("Zoe\u{308}");
    rig.key(Key::Backspace);
    rig.key(Key::Char('j'));
    rig.type_in("é 🇫🇷");
    rig.key(Key::Backspace);
    rig.type_in("the eleventh");
    assert!(rig.screen().is_none(), "J is no shortcut here");
    assert!(rig.words().contains(&"Zoé the elev"), "{:?}", rig.words());
    rig.key(Key::Enter);
    assert!(rig.shows("Hello, Zoé the elev.") && rig.shows("How old?"));

    rig.type_in("x9９9");
    rig.key(Key::Enter);
    assert!(rig.words().contains(&"999") && rig.shows("That cannot be the answer."));
    rig.key(Key::Backspace);
    assert!(!rig.shows("That cannot be the answer."));
    rig.key(Key::Enter);
    assert!(rig.shows("Only 99.") && rig.text_cursor().is_none());
}

#[test]
fn an_input_method_shows_what_it_composes_and_is_told_where_the_caret_is() {
    let mut rig = Rig::start(&GATE);
    let first = rig.text_cursor().unwrap();
    assert!(rig.control(&Command::Field).unwrap().area.contains(first.centre()));
    rig.send(ShellEvent::Composing("tieng".into()));
    assert!(rig.words().contains(&"tieng") && rig.text_cursor().unwrap().x > first.x);
    rig.type_in("tiếng");
    assert!(rig.words().contains(&"tiếng") && !rig.shows("tieng"));
    rig.key(Key::Escape);
    assert!(rig.screen() == Some(Screen::Pause) && rig.text_cursor().is_none());
    rig.type_in("lost");
    rig.key(Key::Escape);
    rig.key(Key::Enter);
    assert!(rig.shows("Hello, tiếng."));
}

#[test]
fn a_gamepad_answers_on_the_on_screen_keys() {
    use PadButton::*;
    let mut rig = Rig::start(&GATE);
    rig.pads(&[South, Down, West, South, West, Right, South, South, East, North, South]);
    assert!(rig.words().contains(&"Qw w"), "{:?}", rig.words());
    while rig.focused().unwrap().command != Command::Submit {
        rig.pads(&[LeftShoulder]);
    }
    rig.pads(&[South]);
    assert!(rig.shows("Hello, Qw w.") && rig.control(&Command::Letter('q')).is_none());
    rig.pads(&[Down, South, Right, Right, Up, South, Up, South]);
    assert!(rig.shows("Only 43."), "{:?}", rig.words());
}

#[test]
fn a_finger_taps_keys_quickly_and_they_fit_a_phone() {
    let mut rig = Rig::start(&GATE).on_a_phone();
    rig.press(Command::Keys);
    for letter in "anna".chars() {
        rig.touch(FINGER, rig.control(&Command::Letter(letter)).unwrap().area.centre());
    }
    let keys = rig.controls().iter().filter(|control| matches!(control.command, Command::Letter(_)));
    assert!(keys.clone().count() > 36 && keys.clone().all(|key| key.visible.is_some_and(|area| area.h >= 95.0)));
    rig.press(Command::Submit);
    assert!(rig.shows("Hello, anna."));
    rig.press(Command::Letter('7'));
    rig.press(Command::Submit);
    assert!(rig.shows("Only 7."));
}

#[test]
fn a_waiting_question_draws_nothing_and_is_saved() {
    let mut rig = Rig::start(&GATE);
    rig.type_in("Ida");
    rig.key(Key::Enter);
    rig.advance(30_000);
    rig.load_ahead();
    rig.draw().unwrap();
    assert_eq!(rig.next_wake(), None);
    rig.advance(700);
    assert!(!rig.needs_frame());

    rig.press(Command::Open(Screen::Pause));
    assert_eq!(rig.screen(), Some(Screen::Pause));
    rig.send(ShellEvent::Suspend);
    let mut next = rig.successor();
    next.type_in("30");
    next.key(Key::Enter);
    assert!(next.shows("Only 30."));
}

#[test]
fn a_screen_reader_hears_the_prompt_and_fills_the_field() {
    let mut rig = Rig::start(&GATE);
    rig.set_screen_reader(true);
    let field =
        |rig: &Rig| rig.accessibility_tree().nodes.into_iter().find(|it| it.1.role() == Role::TextInput).unwrap();
    let (target_node, node) = field(&rig);
    let tree = rig.accessibility_tree();
    assert_eq!((tree.focus, node.label()), (target_node, Some("Who goes there?")));
    assert!(tree.nodes.iter().any(|(_, it)| it.value() == Some("Who goes there?") && it.live() == Some(Live::Polite)));
    let data = Some(ActionData::Value("Ida".into()));
    rig.accessibility_action(&ActionRequest { action: Action::SetValue, target_tree: TreeId::ROOT, target_node, data });
    assert_eq!(field(&rig).1.value(), Some("Ida"));
    rig.key(Key::Enter);
    assert!(rig.shows("Hello, Ida."));
}

#[test]
fn an_author_s_letters_run_the_way_that_they_read_and_digits_from_the_left() {
    let mut rig = Rig::start(&gate().and("lang: 'he', ui: { keys: '123 אבגא' }").pack());
    rig.press(Command::Keys);
    assert!(rig.across('א') > rig.across('ב') && rig.across('1') < rig.across('2'));
    let start = rig.text_cursor().unwrap().x;
    assert!(start > rig.control(&Command::Field).unwrap().area.centre()[0]);
    rig.press(Command::Letter('א'));
    assert!(rig.text_cursor().unwrap().x < start);
    rig.press(Command::Submit);

    let start = rig.text_cursor().unwrap().x;
    rig.press(Command::Letter('1'));
    assert!(rig.across('1') < rig.across('2') && rig.text_cursor().unwrap().x > start);
}

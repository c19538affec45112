//! Changing keys and gamepad buttons.

use std::sync::Arc;

use fastrand::Rng;
use tempfile::TempDir;
use wayfare_player::{Action, Command, Device, Key, PadButton, Screen, ShellEvent, Tab};

use crate::games::{INN, inn};
use crate::menus::open_settings;
use crate::rig::Rig;

const CONTROLS: Screen = Screen::Settings(Tab::Controls);

fn pad(rig: &mut Rig, button: PadButton) {
    rig.send(ShellEvent::Pad(button));
}

/// Sends `next` until the focus is on the control, and then `confirm`.
fn steer(rig: &mut Rig, [next, confirm]: &[ShellEvent; 2], command: Command) {
    for _ in 0..100 {
        rig.send(next.clone());
        if rig.focused().is_some_and(|control| control.command == command) {
            return rig.send(confirm.clone());
        }
    }
    panic!("the focus never came to {command:?}");
}

const KEYS: [ShellEvent; 2] = [ShellEvent::Key(Key::Tab), ShellEvent::Key(Key::Enter)];
const BUTTONS: [ShellEvent; 2] = [ShellEvent::Pad(PadButton::RightShoulder), ShellEvent::Pad(PadButton::South)];

fn on_the_page(mut rig: Rig) -> Rig {
    open_settings(&mut rig, Tab::Controls);
    rig
}

fn bind(rig: &mut Rig, action: Action, key: Key) {
    steer(rig, &KEYS, Command::Rebind(Device::Keyboard, action));
    rig.key(key);
}

fn label(rig: &Rig, device: Device, action: Action) -> &str {
    &rig.control(&Command::Rebind(device, action)).unwrap().label
}

fn leave(rig: &mut Rig) {
    while rig.screen().is_some() {
        rig.key(Key::Escape);
    }
}

#[test]
fn a_key_is_changed_with_the_keyboard_alone_and_is_kept() {
    let mut rig = Rig::start(&INN).idle();
    rig.key(Key::Escape);
    steer(&mut rig, &KEYS, Command::Open(Screen::Settings(Tab::General)));
    steer(&mut rig, &KEYS, Command::TurnTo(CONTROLS));
    steer(&mut rig, &KEYS, Command::Rebind(Device::Keyboard, Action::Journal));
    assert!(rig.shows("Press a key for Journal"));
    rig.key(Key::Escape);
    assert_eq!(
        (rig.screen(), label(&rig, Device::Keyboard, Action::Journal)),
        (Some(CONTROLS), "Journal, Keyboard: J")
    );
    rig.key(Key::Enter);
    rig.key(Key::Char('q'));
    rig.flush();
    let mut next = rig.successor().idle();
    next.key(Key::Char('j'));
    assert_eq!(next.screen(), None);
    next.key(Key::Char('q'));
    assert_eq!(next.screen(), Some(Screen::Journal));
}

#[test]
fn a_gamepad_alone_swaps_its_buttons_and_resets_them() {
    let mut rig = Rig::start(&INN).idle();
    pad(&mut rig, PadButton::Start);
    steer(&mut rig, &BUTTONS, Command::Open(Screen::Settings(Tab::General)));
    steer(&mut rig, &BUTTONS, Command::TurnTo(CONTROLS));
    steer(&mut rig, &BUTTONS, Command::Rebind(Device::Keyboard, Action::Map));
    pad(&mut rig, PadButton::East);
    assert!(!rig.shows("Press a key") && rig.screen() == Some(CONTROLS), "it is not left waiting for a keyboard");
    steer(&mut rig, &BUTTONS, Command::Rebind(Device::Gamepad, Action::Confirm));
    pad(&mut rig, PadButton::East);
    assert!(rig.shows("Cancel is now on A."));
    steer(&mut rig, &[BUTTONS[0].clone(), ShellEvent::Pad(PadButton::East)], Command::ResetBindings);
    assert_eq!(label(&rig, Device::Gamepad, Action::Confirm), "Confirm, Gamepad: A");
    rig.flush();
    assert_eq!(label(&on_the_page(rig.successor().idle()), Device::Gamepad, Action::Cancel), "Cancel, Gamepad: B");
}

#[test]
fn every_conflict_is_told() {
    let verbs =
        "verbs: [{ id: 'look', label: 'Look', key: 'l' }, { id: 'use', label: 'Use' }, { id: 'take', label: 'Take' }]";
    let mut rig = on_the_page(Rig::start(&inn().and(verbs).pack()).idle());
    let using = || Action::Verb("use".into());
    for (action, key, told) in [
        (Action::Journal, Key::Char('l'), "Look is now on J."),
        (using(), Key::Enter, "Confirm needs Enter."),
        (using(), Key::Char('3'), "3 cannot be changed."),
        (using(), Key::Char('m'), "Map is no longer on M."),
    ] {
        bind(&mut rig, action, key);
        assert!(rig.shows(told), "{told} is not among {:?}", rig.words());
    }
    leave(&mut rig);
    for (key, verb) in [('j', "look"), ('m', "use"), ('3', "take")] {
        rig.key(Key::Char(key));
        assert_eq!(rig.game().verbs().into_iter().find(|it| it.picked).unwrap().id, verb);
    }
}

#[test]
fn a_panels_key_can_be_changed_and_given_a_button() {
    let mut rig = on_the_page(Rig::start(&crate::panels::with_phone()).idle());
    bind(&mut rig, Action::Shortcut('p'), Key::Function(6));
    steer(&mut rig, &BUTTONS, Command::Rebind(Device::Gamepad, Action::Shortcut('p')));
    pad(&mut rig, PadButton::LeftTrigger);
    leave(&mut rig);
    for (event, opens) in [
        (ShellEvent::Key(Key::Char('p')), false),
        (ShellEvent::Key(Key::Function(6)), true),
        (ShellEvent::Pad(PadButton::LeftTrigger), true),
    ] {
        rig.send(event);
        assert_eq!(rig.game().modal_panel().is_some(), opens);
        rig.key(Key::Backspace);
    }
}

#[test]
fn a_held_button_repeats_only_if_it_moves_the_focus() {
    let mut rig = on_the_page(Rig::start(&INN).idle());
    steer(&mut rig, &BUTTONS, Command::Rebind(Device::Gamepad, Action::Down));
    rig.send(ShellEvent::PadHeld(PadButton::South));
    assert!(rig.shows("Press a button for Down"));
    pad(&mut rig, PadButton::RightTrigger);
    rig.send(ShellEvent::PadHeld(PadButton::RightTrigger));
    assert_eq!(rig.focused().unwrap().command, Command::Rebind(Device::Gamepad, Action::Left));
}

#[test]
fn whatever_is_bound_keys_still_lead_to_the_reset() {
    let keys = [
        Key::Up,
        Key::Down,
        Key::Tab,
        Key::Enter,
        Key::Backspace,
        Key::Char('w'),
        Key::Char('j'),
        Key::Function(11),
        Key::Space,
    ];
    let actions = [
        Action::Up,
        Action::Down,
        Action::Next,
        Action::Confirm,
        Action::Cancel,
        Action::Menu,
        Action::Journal,
        Action::Fullscreen,
    ];
    for seed in 0..6 {
        let (mut rig, mut dice) = (on_the_page(Rig::start(&INN).sized([1280, 720]).idle()), Rng::with_seed(seed));
        for _ in 0..12 {
            let command = Command::Rebind(Device::Keyboard, dice.choice(actions.clone()).unwrap());
            let row =
                rig.control(&command).unwrap().area.y - rig.control(&Command::ResetBindings).unwrap().area.bottom();
            rig.send(ShellEvent::Scroll(row));
            rig.press(command);
            rig.key(dice.choice(keys).unwrap());
        }
        let key_of = |action: Action| {
            let name = label(&rig, Device::Keyboard, action).rsplit(": ").next().unwrap();
            let names = ["Up", "Down", "Tab", "Enter", "Backspace", "W", "J", "F11", "Space"];
            ShellEvent::Key(keys[names.iter().position(|known| *known == name).unwrap_or_else(|| panic!("{name}"))])
        };
        let own = [key_of(Action::Next), key_of(Action::Confirm)];
        leave(&mut rig);
        rig.key(Key::Escape);
        for command in
            [Command::Open(Screen::Settings(Tab::General)), Command::TurnTo(CONTROLS), Command::ResetBindings]
        {
            steer(&mut rig, &own, command);
        }
        assert_eq!(label(&rig, Device::Keyboard, Action::Confirm), "Confirm, Keyboard: Enter");
    }
}

#[test]
fn a_forgotten_key_or_an_edited_file_locks_nobody_out() {
    for keys in [
        r#"{ "confirm": "F8", "next": "F7" }"#,
        r#"{ "confirm": "", "menu": "Esc" }"#,
        r#"{ "up": "Enter", "down": "Enter" }"#,
        "[3]",
    ] {
        let data = Arc::new(TempDir::new().unwrap());
        std::fs::create_dir(data.path().join("inn")).unwrap();
        let file = format!(r#"{{ "version": 1, "keys": {keys}, "window": {{ "size": "large" }}, "captions": true }}"#);
        std::fs::write(data.path().join("inn/settings.json"), file).unwrap();
        let mut rig = Rig::in_folder(&INN, data, |_| {}).idle();
        rig.key(Key::Escape);
        steer(&mut rig, &KEYS, Command::Open(Screen::Settings(Tab::General)));
        assert!(rig.screen() == Some(Screen::Settings(Tab::General)) && rig.settings().captions, "{keys}");
    }
}

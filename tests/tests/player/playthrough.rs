//! The sample game's walkthrough, played to its end by each kind of hand.

use wayfare_player::{Command, Key, PadButton, Phase, Screen, ShellEvent};

use crate::games::{SAMPLE, sample_folder};
use crate::rig::{FINGER, PHONE, Rig};

trait Hand {
    /// Presses a control that is on the screen, or a target.
    fn press(&mut self, rig: &mut Rig, command: Command);

    /// Makes a target one that can be pressed.
    fn approach(&mut self, _rig: &mut Rig, _target: &str) {}
}

struct Finger {
    rng: fastrand::Rng,
    /// How often it came down on something other than its target.
    misses: usize,
}

impl Finger {
    /// Up to `reach` units off in each direction.
    fn off(&mut self, at: [f32; 2], reach: f32) -> [f32; 2] {
        at.map(|axis| axis + (self.rng.f32() * 2.0 - 1.0) * reach * PHONE.1)
    }

    /// It slides a little on the way up.
    fn lift(&mut self, rig: &mut Rig, at: [f32; 2]) {
        rig.advance(60);
        rig.send(ShellEvent::Pointer(FINGER, Phase::Up, self.off(at, 4.0)));
        rig.advance(320);
    }

    fn tap(&mut self, rig: &mut Rig, at: [f32; 2], reach: f32) {
        let down = self.off(at, reach);
        rig.send(ShellEvent::Pointer(FINGER, Phase::Down, down));
        self.lift(rig, down);
    }

    /// Where the sentence shows that something else is in the way, it tries another part of the target.
    fn tap_target(&mut self, rig: &mut Rig, id: &str) {
        for tries in 0..12u8 {
            let down = self.off(rig.anchor(id), 10.0 + 3.0 * f32::from(tries));
            rig.send(ShellEvent::Pointer(FINGER, Phase::Down, down));
            if rig.words().contains(&rig.game().sentence(Some(id)).as_str()) {
                self.misses += usize::from(tries > 0);
                return self.lift(rig, down);
            }
            rig.send(ShellEvent::Pointer(FINGER, Phase::Gone, down));
        }
        panic!("a finger cannot find {id}: {:?}", rig.words());
    }
}

impl Hand for Finger {
    fn press(&mut self, rig: &mut Rig, command: Command) {
        if let Command::Target(id) = &command {
            return self.tap_target(rig, id);
        }
        let control = rig.control(&command).unwrap_or_else(|| panic!("{command:?} is not on the screen"));
        assert!(control.area.w.min(control.area.h) >= 48.0 * PHONE.1, "{command:?} is too small for a finger");
        let at = control.visible.unwrap_or_else(|| panic!("{command:?} is scrolled away")).centre();
        self.tap(rig, at, 16.0);
    }

    fn approach(&mut self, rig: &mut Rig, target: &str) {
        for _ in 0..8 {
            let (scene, [x, _]) = (rig.stage().area, rig.anchor(target));
            if (scene.x + 10.0..scene.right() - 10.0).contains(&x) {
                return;
            }
            self.tap(
                rig,
                [x.clamp(scene.x + scene.w * 0.15, scene.right() - scene.w * 0.15), scene.bottom() - 30.0],
                5.0,
            );
            rig.settle();
        }
    }
}

/// Goes through the controls in turn until the focus is on the one that is wanted.
struct Buttons {
    next: ShellEvent,
    previous: ShellEvent,
    confirm: ShellEvent,
}

impl Hand for Buttons {
    fn press(&mut self, rig: &mut Rig, command: Command) {
        for _ in 0..80 {
            let focus = rig.focused().map(|control| control.command.clone());
            if focus.as_ref() == Some(&command) {
                rig.send(self.confirm.clone());
                return rig.advance(320);
            }
            let place =
                |wanted: Option<&Command>| rig.controls().iter().position(|control| Some(&control.command) == wanted);
            let step = if place(Some(&command)) < place(focus.as_ref()) { &self.previous } else { &self.next };
            rig.send(step.clone());
        }
        panic!("the focus never reaches {command:?}");
    }
}

fn press_thing(hand: &mut dyn Hand, rig: &mut Rig, id: &str, item_first: bool) {
    if !(item_first && rig.holds(id)) && rig.game().targets().iter().any(|target| target.id == id) {
        return hand.press(rig, Command::Target(id.into()));
    }
    for _ in 0..10 {
        if rig.control(&Command::Item(id.into())).is_none() {
            hand.press(rig, Command::TurnBag { forward: true });
        }
    }
    hand.press(rig, Command::Item(id.into()));
}

fn play_through(hand: &mut dyn Hand, mut rig: Rig) {
    hand.press(&mut rig, Command::NewGame);
    rig.settle();
    let script = std::fs::read_to_string(sample_folder().join("tests/walkthrough.play")).unwrap();
    for step in script.lines().filter(|line| !line.starts_with('#')) {
        println!("{step}");
        match step.split_whitespace().collect::<Vec<_>>()[..] {
            ["do", verb, a, ref b @ ..] => {
                let last = b.first().unwrap_or(&a);
                if rig.game().targets().iter().any(|target| target.id == *last) {
                    hand.approach(&mut rig, last);
                }
                hand.press(&mut rig, Command::Verb(verb.into()));
                press_thing(hand, &mut rig, a, !b.is_empty());
                // A second press on a held item uses it alone.
                if !b.is_empty() || rig.game().bag().iter().any(|item| item.held) {
                    press_thing(hand, &mut rig, last, false);
                }
            }
            ["choose", number] => hand.press(&mut rig, Command::Choose(number.parse::<usize>().unwrap() - 1)),
            ["switch", hero] => hand.press(&mut rig, Command::Switch(hero.into())),
            ["travel", destination] => hand.press(&mut rig, Command::Travel(destination.into())),
            ["go", place] => {
                let region = rig.game().map().unwrap().region;
                hand.press(&mut rig, Command::Open(Screen::Map(region)));
                hand.press(&mut rig, Command::Go(place.into()));
            }
            ["wait", seconds] => rig.advance((seconds.parse::<f32>().unwrap() * 1000.0) as u32),
            [] | ["expect", ..] => continue,
            _ => panic!("no hand can play this step"),
        }
        rig.settle();
    }
    assert_eq!(rig.screen(), Some(Screen::Ending));
}

#[test]
fn the_sample_is_finished_with_one_unsteady_finger_on_a_phone() {
    let mut finger = Finger { rng: fastrand::Rng::with_seed(6), misses: 0 };
    play_through(&mut finger, Rig::start(&SAMPLE).on_a_phone());
    assert!(finger.misses <= 6, "{} targets needed a second try", finger.misses);
}

#[test]
fn the_sample_is_finished_by_keyboard_alone() {
    let [next, previous, confirm] = [Key::Tab, Key::ShiftTab, Key::Enter].map(ShellEvent::Key);
    play_through(&mut Buttons { next, previous, confirm }, Rig::start(&SAMPLE));
}

#[test]
fn the_sample_is_finished_by_gamepad_alone() {
    let [next, previous, confirm] =
        [PadButton::RightShoulder, PadButton::LeftShoulder, PadButton::South].map(ShellEvent::Pad);
    play_through(&mut Buttons { next, previous, confirm }, Rig::start(&SAMPLE).sized([2560, 1080]));
}

#[test]
fn the_sample_fills_a_wide_window() {
    let mut rig = Rig::start(&SAMPLE).sized([1920, 1080]);
    rig.press(Command::NewGame);
    rig.settle();
    let scene = rig.stage().area;
    assert_eq!([scene.x, scene.y, scene.w, scene.h], [0.0, 0.0, 1920.0, 1080.0]);
}

#[test]
fn the_four_directions_alone_reach_every_control() {
    let arrows = [PadButton::Up, PadButton::Down, PadButton::Left, PadButton::Right];
    for mut rig in [Rig::start(&crate::games::INN).idle(), Rig::start(&crate::games::INN).on_a_phone().idle()] {
        let mut rng = fastrand::Rng::with_seed(1);
        rig.send(ShellEvent::Pad(PadButton::Up));
        let mut unreached: Vec<_> = rig.controls().iter().map(|control| control.command.clone()).collect();
        for _ in 0..3000 {
            unreached.retain(|command| Some(command) != rig.focused().map(|control| &control.command));
            if !unreached.is_empty() {
                rig.send(ShellEvent::Pad(rng.choice(arrows).unwrap()));
            }
        }
        assert_eq!(unreached, []);
    }
}

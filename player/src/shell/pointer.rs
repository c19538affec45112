//! Reads the mouse and fingers: taps, double taps, long presses and drags.

use wayfare_engine::Input;
use wayfare_format::ControlStyle;

use super::{Phase, Pointer, Shell, ShellEvent};
use crate::paint::Area;
use crate::ui::{Command, Control, Role, interface};

/// In milliseconds.
const LONG_PRESS: u64 = 450;
const DOUBLE_TAP: u64 = 400;
/// With an item held, the engine acts on a single tap after this long.
const DOUBLE_TAP_HOLDING: u64 = 300;
/// A finger cannot hover, so the sentence names what it tapped for this long.
const NAMING: u64 = 1600;

/// In the interface's units: how far a press may wander and still be a tap; how far apart two taps may be and still be
/// a double one; how near a finger must come to a target; and the least size that a target has for it.
const SLOP: f32 = 14.0;
const SAME_SPOT: f32 = 36.0;
const NEAR_MISS: f32 = 20.0;
const FINGER: f32 = 48.0;

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Tap,
    /// It has moved. It still counts as a tap with a mouse or on a control, but never as a long press.
    Wandered,
    Scroll,
    Slide,
    /// It opened the coin, and may end on one of its verbs.
    Coin,
    /// It was held until it acted as a right-click, and does no more.
    Held,
}

struct Press {
    pointer: Pointer,
    from: [f32; 2],
    at: [f32; 2],
    since: u64,
    on: Option<Command>,
    gesture: Gesture,
}

enum Tapped {
    /// The floor, or this target. A second tap makes it a double one.
    Scene(Option<String>),
    /// It dismissed a line. A second tap may dismiss another, and nothing else.
    Line,
    /// What was tapped is gone or done. A second tap is ignored, so that it does not hit whatever took its place.
    Spent,
}

struct LastTap {
    at: [f32; 2],
    until: u64,
    what: Tapped,
}

#[derive(Default)]
pub(super) struct Pointing {
    mouse: Option<[f32; 2]>,
    press: Option<Press>,
    last_tap: Option<LastTap>,
    /// The target that a finger tapped, and until when it is named.
    named: Option<(String, u64)>,
}

impl Pointing {
    pub fn next_moment(&self) -> Option<u64> {
        let held =
            self.press.as_ref().filter(|press| press.gesture == Gesture::Tap).map(|press| press.since + LONG_PRESS);
        held.into_iter().chain(self.named.as_ref().map(|&(_, until)| until)).min()
    }

    /// Where an item is being dragged.
    pub fn dragged_item(&self) -> Option<[f32; 2]> {
        self.press.as_ref().filter(|press| matches!(press.on, Some(Command::Item(_)))).map(|press| press.at)
    }

    pub fn leave_room(&mut self) {
        self.named = None;
        if let Some(tap) = &mut self.last_tap {
            tap.what = Tapped::Spent;
        }
    }
}

fn apart(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Shell {
    /// The cursor follows the mouse even where a hook takes its events.
    pub(super) fn track_mouse(&mut self, event: &ShellEvent) {
        if let ShellEvent::Pointer(pointer, phase, at) = *event {
            let is_there = pointer == Pointer::Mouse && phase != Phase::Gone && at.iter().all(|axis| axis.is_finite());
            self.view.mouse = is_there.then_some(at);
        }
    }

    pub(super) fn point(&mut self, pointer: Pointer, phase: Phase, at: [f32; 2]) {
        if phase != Phase::Gone && !at.iter().all(|axis| axis.is_finite()) {
            return;
        }
        let moved = self.pointing.mouse.is_none_or(|before| apart(before, at) > 0.0);
        if phase == Phase::Down || phase == Phase::Move && moved {
            self.view.steering = false;
        }
        self.pointing.mouse = (pointer == Pointer::Mouse && phase != Phase::Gone).then_some(at);
        let own = self.pointing.press.as_ref().is_some_and(|press| press.pointer == pointer);
        match phase {
            // A new finger replaces one that is already down, which may be of the hand that holds the phone.
            Phase::Down => self.press(pointer, at),
            Phase::Move if own => self.drag(at),
            Phase::Up if own => {
                self.drag(at);
                self.release();
            }
            Phase::Gone if own => self.let_go(),
            _ => {}
        }
    }

    /// Forgets a press, so that letting go does nothing.
    pub(super) fn let_go(&mut self) {
        (self.pointing.press, self.view.pressed) = (None, None);
    }

    fn control_at(&self, at: [f32; 2]) -> Option<&Control> {
        let least = if self.pointing.mouse.is_some() { 0.0 } else { FINGER * self.composed.layout.dp };
        let in_drawer = self.composed.layout.drawer.is_some_and(|it| it.contains(at)) && !self.is_over_scene();
        if let Some(button) = self.panel_button_at(at, least).filter(|_| !in_drawer) {
            return Some(button);
        }
        let under = |control: &&Control| {
            !matches!(control.command, Command::Target(_) | Command::Press(_))
                && control.visible.is_some_and(|area| area.contains(at))
        };
        // Where two overlap, as on the coin and the map, the nearer one is meant.
        let (panels, others): (Vec<_>, Vec<_>) =
            self.controls().iter().filter(under).partition(|c| c.role == Role::Panel);
        let nearer = |a: &&Control, b: &&Control| apart(a.area.centre(), at).total_cmp(&apart(b.area.centre(), at));
        others.into_iter().min_by(nearer).or(panels.last().copied())
    }

    /// The target that a pointer at `at` means. A finger need only come near.
    fn target_near(&self, at: [f32; 2], pointer: Pointer) -> Option<String> {
        let (stage, dp) = (self.composed.stage, self.composed.layout.dp);
        if !self.running() || !self.game.at_rest() || !stage.area.contains(at) {
            return None;
        }
        let hit = self.game.target_at(stage.room_point(at));
        if pointer == Pointer::Mouse {
            return hit;
        }
        let targets = self.game.targets();
        let placed: Vec<_> = targets.iter().map(|target| (&target.id, stage.screen_area(target.bounds))).collect();
        let nearest = |among: &dyn Fn(Area) -> bool| {
            let far = |area: Area| area.distance(at) + apart(area.centre(), at) / 100.0;
            let near = placed.iter().filter(|(_, area)| among(*area) && area.overlap(stage.area).is_some());
            near.min_by(|a, b| far(a.1).total_cmp(&far(b.1))).map(|(id, _)| (*id).clone())
        };
        let finger = FINGER * dp;
        let padded = |area: Area| Area::around(area.centre(), area.w.max(finger), area.h.max(finger));
        match placed.iter().find(|(id, _)| Some(*id) == hit.as_ref()) {
            // A small target on a large one is widened to a finger's size, but never over the large one's middle.
            Some(&(_, under)) if under.w.max(under.h) > finger => nearest(&|area| {
                let small = area.w.max(area.h) < finger && area.w * area.h * 3.0 < under.w * under.h;
                small && padded(area).contains(at) && apart(area.centre(), at) < apart(under.centre(), at)
            })
            .or(hit),
            Some(_) => hit,
            None => {
                let point = stage.room_point(at);
                let reach = point.distance(stage.room_point([at[0] + NEAR_MISS * dp, at[1]]));
                let is_small = |area: Area| area.w.min(area.h) < finger;
                self.game
                    .target_near(point, reach)
                    .or_else(|| nearest(&|area| is_small(area) && padded(area).contains(at)))
            }
        }
    }

    fn under(&self, at: [f32; 2], pointer: Pointer) -> Option<Command> {
        match self.control_at(at) {
            Some(control) => Some(control.command.clone()),
            None if self.view.coin.is_some() => None,
            None => self.target_near(at, pointer).map(Command::Target),
        }
    }

    /// Updates what the pointer is over, and says whether that changed.
    pub(super) fn settle_hover(&mut self) -> bool {
        self.pointing.named.take_if(|(_, until)| *until <= self.view.clock);
        let hover = match (&self.pointing.press, self.pointing.mouse) {
            (Some(press), _) if press.gesture == Gesture::Scroll => None,
            (Some(press), _) => self.under(press.at, press.pointer),
            (None, Some(at)) => self.under(at, Pointer::Mouse),
            (None, None) => self.pointing.named.as_ref().map(|(id, _)| Command::Target(id.clone())),
        };
        std::mem::replace(&mut self.view.hover, hover) != self.view.hover
    }

    fn press(&mut self, pointer: Pointer, at: [f32; 2]) {
        let control = self.control_at(at);
        let on = control.map(|control| control.command.clone());
        let reach = FINGER / 2.0 * self.composed.layout.dp;
        let past_the_label = |track: Area| self.along(track, at) > -reach;
        let sliding = control.is_some_and(|c| matches!(c.role, Role::Slider { track, .. } if past_the_label(track)));
        let gesture = if sliding { Gesture::Slide } else { Gesture::Tap };
        self.view.pressed.clone_from(&on);
        self.pointing.named = None;
        self.pointing.press = Some(Press { pointer, from: at, at, since: self.view.clock, on, gesture });
        self.drag(at);
    }

    /// How far a point is from the low end of a slider's track, towards its high end.
    fn along(&self, track: Area, at: [f32; 2]) -> f32 {
        if self.composed.mirror.is_on() { track.right() - at[0] } else { at[0] - track.x }
    }

    fn drag(&mut self, at: [f32; 2]) {
        let Some(press) = &mut self.pointing.press else { return };
        let before = std::mem::replace(&mut press.at, at);
        if matches!(press.gesture, Gesture::Tap | Gesture::Wandered)
            && apart(press.from, at) > SLOP * self.composed.layout.dp
        {
            let list = self.composed.scroller.is_some_and(|scroller| scroller.area.contains(press.from));
            press.gesture = if list { Gesture::Scroll } else { Gesture::Wandered };
        }
        match (press.gesture, &press.on) {
            (Gesture::Scroll, _) => {
                self.view.scroll += before[1] - at[1];
                self.view.pressed = None;
            }
            (Gesture::Slide, &Some(Command::Change(setting))) => {
                let slider = self.composed.controls.iter().find(|control| control.command == Command::Change(setting));
                if let Some(&Role::Slider { track, .. }) = slider.map(|control| &control.role) {
                    self.slide_setting(setting, self.along(track, at) / track.w);
                }
            }
            _ => {}
        }
    }

    /// Turns a press that has lasted into a right-click.
    pub(super) fn hold(&mut self) {
        let now = self.view.clock;
        let due = |press: &&mut Press| press.gesture == Gesture::Tap && now >= press.since + LONG_PRESS;
        let Some(press) = self.pointing.press.as_mut().filter(due) else { return };
        press.gesture = Gesture::Wandered;
        let (at, pointer) = (press.from, press.pointer);
        let gesture = if self.has_coin() { Gesture::Coin } else { Gesture::Held };
        if self.view.coin.is_none()
            && self.under(at, pointer).is_some_and(|about| self.open_coin(about, at))
            && let Some(press) = &mut self.pointing.press
        {
            (press.gesture, self.view.pressed) = (gesture, None);
        }
    }

    fn release(&mut self) {
        let Some(press) = self.pointing.press.take() else { return };
        self.view.pressed = None;
        let dp = self.composed.layout.dp;
        let over = self.control_at(press.at).map(|control| control.command.clone());
        let wandered = apart(press.from, press.at) > SLOP * dp;
        match press.gesture {
            Gesture::Scroll | Gesture::Slide | Gesture::Held => {}
            Gesture::Coin => {
                if let Some(verb) = over.filter(|_| wandered) {
                    self.perform(verb);
                }
            }
            // An item dragged from the bag is used on what it is dropped on.
            _ if wandered && over != press.on => {
                if let (Some(Command::Item(item)), Some(onto @ (Command::Item(_) | Command::Target(_)))) =
                    (press.on, self.under(press.at, press.pointer))
                    && self.play(Input::Cancel)
                    && self.play(Input::Item(item))
                {
                    self.perform(onto);
                }
            }
            // A finger that slides over the room is only looking for names.
            _ if press.on.is_none()
                && press.pointer != Pointer::Mouse
                && apart(press.from, press.at) > SAME_SPOT * dp => {}
            _ if press.on.is_some() && self.controls().iter().all(|c| Some(&c.command) != press.on.as_ref()) => {}
            _ => self.tap(if wandered { press.at } else { press.from }, press.pointer),
        }
    }

    fn tap(&mut self, at: [f32; 2], pointer: Pointer) {
        let (now, dp) = (self.view.clock, self.composed.layout.dp);
        let again = self.pointing.last_tap.take().filter(|tap| now < tap.until && apart(tap.at, at) <= SAME_SPOT * dp);
        let again = again.map(|tap| tap.what);
        let control = self.control_at(at).cloned();
        let speaking = self.speaking();
        let mut window = DOUBLE_TAP_HOLDING;
        let what = match (again, control) {
            (None | Some(Tapped::Line), control) if speaking && control.as_ref().is_none_or(|c| !c.enabled) => {
                self.play(Input::NextLine);
                Some(Tapped::Line)
            }
            (Some(Tapped::Line | Tapped::Spent), _) => None,
            (Some(Tapped::Scene(target)), None) => {
                if self.game.at_rest() {
                    let point = self.composed.stage.room_point(at);
                    let target = target.or_else(|| self.target_near(at, pointer));
                    self.play(target.map_or(Input::DoubleTap(point), Input::DoubleTapTarget));
                }
                Some(Tapped::Spent)
            }
            (_, Some(control)) => self.tap_control(&control, at),
            // Outside a screen, the coin or a modal panel, a tap closes it and goes no further.
            (_, None) if self.is_over_scene() => self.back().then_some(Tapped::Spent),
            (_, None) => {
                if !self.holding() {
                    window = DOUBLE_TAP;
                }
                self.tap_scene(at, pointer)
            }
        };
        self.pointing.last_tap = what.map(|what| LastTap { at, until: now + window, what });
    }

    /// Whether something is open that keeps the pointer from the room.
    fn is_over_scene(&self) -> bool {
        self.view.screen().is_some()
            || self.view.coin.is_some()
            || self.game.at_rest() && self.game.modal_panel().is_some()
    }

    fn tap_control(&mut self, control: &Control, at: [f32; 2]) -> Option<Tapped> {
        match (&control.role, &control.command) {
            _ if !control.enabled => {}
            (Role::Slider { .. }, _) => {}
            (Role::Stepper { back, .. }, &Command::Change(setting)) => {
                self.heard.pressed = true;
                self.step_setting(setting, !back.contains(at));
            }
            _ => self.perform(control.command.clone()),
        }
        use Command::*;
        let stays =
            matches!(control.command, Verb(_) | Item(_) | TurnBag { .. } | Reveal | Change(_) | TurnTo(_) | Panel)
                || matches!(control.command, Bag | Field | Letter(_) | Erase | Shift | Page { .. })
                || matches!(&control.command, Press(button) if self.game.can_press(button));
        (!stays).then_some(Tapped::Spent)
    }

    fn tap_scene(&mut self, at: [f32; 2], pointer: Pointer) -> Option<Tapped> {
        let stage = self.composed.stage;
        self.shut_drawer();
        if !stage.area.contains(at) || !self.game.at_rest() {
            return None;
        }
        let (target, point) = (self.target_near(at, pointer), stage.room_point(at));
        let interface = interface(&self.game);
        let at_once = self.game.close_up() || interface.style == ControlStyle::TwoClick;
        let acts = target.is_some() && (at_once || self.armed() && !self.holding());
        // In an interface of the author's own, only a finger needs showing where it landed.
        if !(self.view.settings.reduced_motion || interface.is_authors_own() && pointer == Pointer::Mouse) {
            self.view.ripple = Some((point, self.view.clock));
        }
        self.pointing.named =
            target.clone().filter(|_| pointer != Pointer::Mouse && !acts).map(|id| (id, self.view.clock + NAMING));
        self.play(target.clone().map_or(Input::Tap(point), Input::TapTarget));
        // In a close-up every tap counts by itself: a dial is turned by tapping it quickly.
        (!self.game.close_up() || self.holding()).then_some(if acts { Tapped::Spent } else { Tapped::Scene(target) })
    }

    pub(super) fn right_click(&mut self, at: [f32; 2]) {
        self.view.steering = false;
        if self.is_over_scene() {
            self.back();
        } else if !self.game.at_rest() {
            self.play(Input::NextLine);
        } else {
            let about = self.under(at, Pointer::Mouse).filter(|_| !(self.has_coin() && self.armed()));
            if !about.is_some_and(|about| self.open_coin(about, at)) && self.armed() {
                self.play(Input::Cancel);
            }
        }
    }

    pub(super) fn wheel(&mut self, by: f32) {
        if self.composed.scroller.is_some() {
            self.view.scroll += if by.is_finite() { by } else { 0.0 };
        } else if self.running() && by.abs() >= 20.0 {
            self.turn_bag(by > 0.0);
        }
    }
}

//! The two-click and classic styles, and controls over the scene.

use wayfare_player::{Area, Command, Key, PadButton, Phase, Pointer, Screen, ShellEvent};

use crate::access::ask;
use crate::games::{Files, close_up, inn};
use crate::rig::{FINGER, Rig};

fn styled(input: &str) -> Rig {
    Rig::start(&inn().and(&format!("input: {{ {input} }}")).pack()).idle()
}

fn two_clicks() -> Rig {
    styled("style: 'two-click'")
}

fn item(id: &str) -> Command {
    Command::Item(id.into())
}

impl Rig {
    pub fn hover(&mut self, at: [f32; 2]) {
        self.send(ShellEvent::Pointer(Pointer::Mouse, Phase::Move, at));
        self.advance(200);
    }

    fn hold(&mut self, at: [f32; 2]) {
        self.send(ShellEvent::Pointer(FINGER, Phase::Down, at));
        self.advance(500);
        self.send(ShellEvent::Pointer(FINGER, Phase::Up, at));
    }

    pub fn sight_of(&self, command: &Command) -> Option<Area> {
        self.control(command)?.visible
    }

    /// Lets the hero walk until they say something.
    fn next_line(&mut self) -> String {
        for _ in 0..200 {
            if let Some(line) = self.game().speech().pop() {
                return line.text;
            }
            self.advance(50);
        }
        panic!("nothing is said");
    }

    /// Moves the focus on until it is on `command`.
    fn focus(&mut self, command: &Command) {
        for _ in 0..40 {
            self.send(ShellEvent::Pad(PadButton::RightShoulder));
            self.advance(200);
            if self.focused().is_some_and(|control| control.command == *command) {
                return;
            }
        }
        panic!("the focus never comes to {command:?}");
    }
}

#[test]
fn with_two_clicks_a_tap_acts_and_a_hold_or_a_right_click_looks() {
    let mut rig = two_clicks().on_a_phone();
    assert!(rig.controls().iter().all(|control| !matches!(control.command, Command::Verb(_) | Command::Item(_))));
    rig.hold(rig.anchor("penny"));
    assert_eq!(rig.next_line(), "It shines.");
    rig.settle();
    rig.send(ShellEvent::RightClick(rig.anchor("table")));
    assert_eq!(rig.next_line(), "A table.");
    rig.settle();
    assert!(!rig.holds("coin"));
    rig.touch(FINGER, rig.anchor("penny"));
    rig.settle();
    assert!(rig.holds("coin"));
}

#[test]
fn the_bag_slides_in_from_its_button_and_out_for_a_tap_on_the_scene() {
    let mut rig = two_clicks().on_a_phone();
    rig.press(Command::Bag);
    rig.hold(rig.sight_of(&item("rope")).unwrap().centre());
    assert_eq!(rig.next_line(), "Good rope.");
    rig.settle();
    rig.press(item("rope"));
    rig.touch(FINGER, rig.anchor("bell"));
    rig.settle();
    assert!(rig.game().flag("tied").is_some() && rig.sight_of(&item("rope")).is_none());
    rig.advance(20_000);
    assert_eq!(rig.next_wake(), None);
}

#[test]
fn the_bag_slides_in_when_the_mouse_touches_its_edge_and_out_when_it_leaves() {
    let mut rig = two_clicks();
    let scene = rig.stage().area;
    rig.hover([scene.centre()[0], scene.bottom() - 2.0]);
    let rope = rig.sight_of(&item("rope")).expect("the bag is in");
    rig.hover(rope.centre());
    assert!(rig.shows("rope"));
    rig.touch(Pointer::Mouse, rope.centre());
    rig.hover(rig.anchor("bell"));
    assert!(rig.shows("Use rope with bell") && rig.sight_of(&item("rope")).is_none(), "{:?}", rig.words());
    rig.send(ShellEvent::RightClick(rig.anchor("bell")));
    assert!(rig.shows("Use bell"));
}

#[test]
fn a_gamepad_and_a_screen_reader_reach_both_clicks_and_the_bag() {
    let mut rig = two_clicks();
    rig.set_screen_reader(true);
    assert!(rig.control(&item("rope")).is_some_and(|rope| rope.enabled && rope.visible.is_none()));
    ask(&mut rig, accesskit::Action::ShowContextMenu, "table");
    assert_eq!(rig.next_line(), "A table.");
    rig.settle();
    rig.focus(&item("rope"));
    assert!(rig.sight_of(&item("rope")).is_some());
    rig.send(ShellEvent::Pad(PadButton::West));
    assert_eq!(rig.next_line(), "Good rope.");
    rig.settle();
    rig.focus(&Command::Target("penny".into()));
    assert!(rig.sight_of(&item("rope")).is_none());
    rig.key(Key::Char('c'));
    assert_eq!(rig.next_line(), "It shines.");
    rig.settle();
    rig.key(Key::Enter);
    rig.settle();
    assert!(rig.holds("coin"));
}

#[test]
fn a_verb_that_was_picked_before_the_game_had_two_clicks_is_dropped() {
    let mut rig = two_clicks();
    let mut earlier = wayfare_engine::Game::new(rig.game().bundle().clone(), 0);
    earlier.input(wayfare_engine::Input::Verb("talk".into())).unwrap();
    rig.play_instead(earlier);
    rig.touch(FINGER, rig.anchor("penny"));
    rig.settle();
    assert!(rig.holds("coin"));
}

#[test]
fn controls_hide_for_a_cutscene_and_an_ending_unless_the_game_keeps_them() {
    let menu = Command::Open(Screen::Pause);
    for (input, hides) in [("style: 'two-click'", true), ("style: 'classic'", true), ("hideControls: true", true)]
        .into_iter()
        .chain([("style: 'two-click', hideControls: false", false), ("style: 'bar'", false)])
    {
        let mut rig = styled(input);
        rig.change_game(|game| game.input(wayfare_engine::Input::act("use", "bell", None))).unwrap();
        rig.next_line();
        assert!(rig.game().in_cutscene() && rig.control(&Command::Skip).is_some());
        assert_eq!(rig.control(&menu).is_none(), hides, "{input}");
        rig.settle();
        assert!(rig.control(&menu).is_some());
    }
}

/// A close-up with a small stud at each of these places, in shares of the view.
fn studded(places: &[[f64; 2]], input: &str) -> Files {
    let each = |entry: &dyn Fn(usize, [f64; 2]) -> String| {
        places.iter().enumerate().map(|(at, &place)| entry(at, place)).collect::<Vec<_>>().join(", ")
    };
    let hotspots = each(&|at, _| format!("s{at}: {{ name: 'stud' }}"));
    let looks = each(&|at, _| format!("s{at}: 'Stud {at}.'"));
    let zones = each(&|at, [x, y]| format!("s{at}: {{ rect: [{}, {}, 8, 8] }}", 8.0 + x * 616.0, 8.0 + y * 336.0));
    let game = format!("size: [640, 360], input: {{ {input} }}");
    close_up(&game, &format!("hotspots: {{ {hotspots} }}, look: {{ {looks} }}"), &format!("hotspots: {{ {zones} }}"))
}

#[test]
fn controls_over_the_scene_never_keep_a_target_from_being_tapped() {
    let around: Vec<_> = (0..9).map(|at| [f64::from(at % 3) / 2.0, f64::from(at / 3) / 2.0]).collect();
    for input in ["style: 'two-click'", "overScene: true", "style: 'classic', overScene: true"] {
        for (places, fills) in [(&[[1.0, 0.0], [0.5, 1.0]][..], true), (&around[..], false)] {
            let mut rig = Rig::start(&studded(places, input).pack()).sized([1280, 720]).idle();
            assert_eq!(rig.stage().area.h == 720.0, fills, "{input}");
            if rig.controls().iter().any(|control| matches!(control.command, Command::Verb(_))) {
                rig.press(Command::Bag);
            }
            for at in 0..places.len() {
                rig.touch(Pointer::Mouse, rig.anchor(&format!("s{at}")));
                assert_eq!(rig.next_line(), format!("Stud {at}."), "{input}");
                rig.settle();
            }
        }
    }
}

fn classic() -> Files {
    let verbs = ["give", "take", "use", "open", "look", "push", "close", "talk", "pull"];
    let verbs = verbs.map(|id| format!("{{ id: '{id}', label: '{id}' }}")).join(", ");
    let ids: Vec<_> = (0..14).map(|at| format!("i{at}")).collect();
    let items = ids.iter().map(|id| format!("{id}: {{ name: 'item {id}' }}")).collect::<Vec<_>>().join(", ");
    let game = format!(
        "{{ id: 'c', title: 'C', size: [320, 144], pixelArt: true, input: {{ style: 'classic' }}, verbs: [{verbs}],
           items: {{ {items} }}, start: {{ room: 'a', inventory: {ids:?} }} }}"
    );
    let room =
        "{ name: 'A', props: { i0: { name: 'hook' } }, hotspots: { door: { name: 'door', defaultVerb: 'open' } },
                  on: [{ verb: 'open', a: 'door', do: ['Locked.'] }, { verb: 'push', a: 'door', do: ['Solid.'] }] }";
    let layout = "{ props: { i0: { x: 60, y: 60, h: 10 } }, hotspots: { door: { rect: [200, 40, 40, 70] } } }";
    Files::new().with("game.json5", game).with("rooms/a.json5", room).with("layout/a.json5", layout)
}

#[test]
fn the_classic_panel_lights_the_default_verb_and_a_right_click_makes_it() {
    let mut rig = Rig::start(&classic().pack()).idle();
    assert_eq!(rig.stage().area, Area::new(0.0, 0.0, 1280.0, 576.0));
    assert!(rig.shows("Walk to"));
    let before = rig.picture().unwrap();
    rig.hover(rig.anchor("door"));
    let after = rig.picture().unwrap();
    let has_changed = |verb: &str| {
        let cell = rig.sight_of(&Command::Verb(verb.into())).unwrap();
        after.enumerate_pixels().any(|(x, y, now)| cell.contains([x as f32, y as f32]) && *now != before[(x, y)])
    };
    assert!(has_changed("open") && !has_changed("look") && rig.shows("Walk to door"));
    rig.send(ShellEvent::RightClick(rig.anchor("door")));
    assert_eq!(rig.next_line(), "Locked.");
}

#[test]
fn the_classic_bag_scrolls_by_rows_and_names_an_item_that_shares_its_id_with_a_prop() {
    let mut rig = Rig::start(&classic().pack()).idle();
    rig.press(Command::Verb("push".into()));
    rig.hover(rig.sight_of(&item("i0")).unwrap().centre());
    assert!(rig.shows("push item i0"), "{:?}", rig.words());
    let (back, on) = (Command::TurnBag { forward: false }, Command::TurnBag { forward: true });
    let (first, second_row) = (rig.sight_of(&item("i0")), rig.sight_of(&item("i4")));
    assert!(!rig.control(&back).unwrap().enabled && second_row.unwrap().y > first.unwrap().y);
    rig.press(on.clone());
    assert_eq!(rig.sight_of(&item("i4")), first);
    rig.press(on.clone());
    assert!(rig.sight_of(&item("i13")).is_some() && !rig.control(&on).unwrap().enabled);
}

#[test]
fn the_classic_panel_is_played_with_a_finger_on_a_phone() {
    let mut rig = Rig::start(&classic().pack()).on_a_phone().idle();
    assert!(rig.controls().iter().all(|control| control.area.w.min(control.area.h) >= 96.0));
    rig.begin("push", "door");
    assert_eq!(rig.next_line(), "Solid.");
    rig.settle();
    rig.hold(rig.anchor("door"));
    assert_eq!(rig.next_line(), "Locked.");
}

#[test]
fn tools_over_the_scene_leave_no_gap_for_a_hero_who_cannot_be_played_yet() {
    let files = inn().and("input: { overScene: true }");
    let game = std::fs::read_to_string(files.path().join("game.json5")).unwrap();
    let game = game.replace("ids: ['ada', 'ben'],", "ids: ['ada', 'ben'], if: { ben: 'rung' },");
    let mut rig = Rig::start(&files.with("game.json5", game).pack()).sized([1280, 800]).idle();
    let buttons_apart = |rig: &Rig| {
        let [bag, reveal] = [Command::Bag, Command::Reveal].map(|tool| rig.sight_of(&tool).unwrap());
        ((reveal.x - bag.x) / bag.w).round()
    };
    assert_eq!(buttons_apart(&rig), 1.0);
    rig.act("use", "bell");
    assert_eq!(buttons_apart(&rig), 2.0);
    assert!(rig.sight_of(&Command::Switch("ben".into())).is_some());
}

#[test]
fn verbs_at_the_top_share_their_edge_with_the_tools_and_notices_stay_clear_of_both() {
    let files = inn().and("input: { overScene: true }, skin: { places: { bag: 'top' } }");
    let mut rig = Rig::start(&files.pack()).sized([1280, 800]).idle();
    rig.begin("use", "tank");
    let [drawer, bag] = [Command::Panel, Command::Bag].map(|part| rig.control(&part).unwrap().area);
    assert!(drawer.right() <= bag.x && bag.bottom() <= drawer.bottom(), "{drawer:?}, {bag:?}");
    let notice = rig.texts().iter().find(|shown| shown.text() == "Filled up.").unwrap();
    assert!(notice.area().y >= drawer.bottom());
}

//! The author's own panels, by finger, mouse, keys, gamepad and screen reader.

use accesskit::{Action, Live};
use wayfare_engine::{Bundle, FlagValue};
use wayfare_player::{Area, Command, Key, PadButton, Pointer, Screen, ShellEvent};

use crate::access::{ask, find};
use crate::games::{close_up, inn, png};
use crate::rig::{FINGER, Rig, near, pixel};

const PHONE: &str = "{
    phone: { name: 'Telephone', if: 'phoning', modal: true, column: [
        'Dialled {flag:dialled}',
        { columns: 2, grid: [
            { button: 'one', text: '1', key: '1', do: [{ inc: 'dialled' }] },
            { button: 'ten', text: 'Ten more', do: [{ inc: 'dialled', by: 10 }] },
            { button: 'call', text: 'Call', do: ['Hello?'] },
            { button: 'close', text: 'Close', back: true, do: [{ unset: 'phoning' }] },
        ] },
    ] },
    purse: { anchor: 'top-right', row: ['{count:coin} coins', { button: 'open', text: 'Phone', key: 'p', do: [{ set: 'phoning' }] }] },
}";

pub fn with_phone() -> Bundle {
    inn().with("panels.json5", PHONE).pack()
}

fn with_panels(panels: &str) -> Rig {
    Rig::start(&inn().with("panels.json5", panels).pack()).sized([1280, 720]).idle()
}

fn button(id: &str) -> Command {
    Command::Press(id.into())
}

fn area(rig: &Rig, id: &str) -> Area {
    rig.control(&button(id)).unwrap_or_else(|| panic!("no {id}")).area
}

fn is_open(rig: &Rig) -> bool {
    rig.game().modal_panel().is_some()
}

#[test]
fn a_finger_opens_works_and_closes_a_panel_on_a_phone() {
    let mut rig = Rig::start(&with_phone()).on_a_phone().idle();
    assert!(rig.shows("0 coins") && !rig.shows("Dialled"));
    let open = area(&rig, "purse.open");
    rig.touch(FINGER, [open.centre()[0], open.bottom() + 4.0]);
    assert!(is_open(&rig), "a finger need only come near");
    rig.advance(500);
    let one = area(&rig, "phone.one");
    assert!(one.h >= 92.0 && one.w == area(&rig, "phone.ten").w, "{one:?}");
    for _ in 0..3 {
        rig.touch(FINGER, one.centre());
    }
    assert!(rig.shows("Dialled 3"), "each of several quick taps counts: {:?}", rig.words());
    let others: Vec<_> =
        rig.controls().iter().filter(|it| it.enabled && !matches!(it.command, Command::Press(_))).collect();
    assert_eq!(others.iter().map(|it| &it.command).collect::<Vec<_>>(), [&Command::Open(Screen::Pause)]);

    let before = rig.game().position();
    rig.touch(FINGER, rig.at(20.0, 380.0));
    rig.settle();
    assert!(!is_open(&rig) && rig.game().position() == before, "a tap outside closes it, and goes no further");
}

#[test]
fn keys_alone_and_a_gamepad_alone_work_a_panel() {
    let mut rig = Rig::start(&with_phone()).idle();
    for key in [Key::Char('p'), Key::Char('1'), Key::Right, Key::Right, Key::Enter, Key::Left, Key::Down, Key::Enter] {
        rig.key(key);
    }
    assert!(rig.shows("Dialled 11") && rig.shows("Hello?"), "{:?}", rig.words());
    rig.settle();
    assert_eq!(rig.focused().unwrap().command, button("phone.call"), "the focus waits for the line");
    rig.key(Key::Escape);
    assert!(!is_open(&rig) && rig.screen().is_none());

    let pad = |rig: &mut Rig, button| rig.send(ShellEvent::Pad(button));
    for _ in 0..40 {
        if rig.focused().is_none_or(|it| it.command != button("purse.open")) {
            pad(&mut rig, PadButton::RightShoulder);
        }
    }
    for button in [PadButton::South, PadButton::South] {
        pad(&mut rig, button);
    }
    assert!(rig.shows("Dialled 12"));
    pad(&mut rig, PadButton::East);
    assert_eq!((is_open(&rig), &rig.focused().unwrap().command), (false, &button("purse.open")));
}

#[test]
fn a_screen_reader_reads_and_presses_a_panel() {
    let mut rig = Rig::start(&with_phone()).idle();
    rig.set_screen_reader(true);
    assert_eq!(find(&rig, "0 coins").1.live(), None);
    ask(&mut rig, Action::Click, "Phone");
    ask(&mut rig, Action::Click, "Ten more");
    assert_eq!(["Telephone", "Dialled 10"].map(|text| find(&rig, text).1.live()), [Some(Live::Polite); 2]);
    assert!(rig.accessibility_tree().nodes.iter().all(|(_, node)| node.label() != Some("door")));
}

#[test]
fn a_plain_panel_takes_taps_but_steps_aside_for_the_targets_under_it() {
    let mut rig =
        with_panels("{ lid: { at: [180, 200], width: 200, height: 100, text: 'Lid' }, clock: { text: 'Noon' } }");
    rig.act("use", "bell");
    rig.act("look", "table");
    assert_eq!(rig.game().verbs().iter().filter(|verb| verb.picked).count(), 1, "the tap went nowhere");
    rig.key(Key::Backspace);
    rig.press(Command::Reveal);
    assert!(!rig.shows("Lid") && rig.shows("Noon"));
    rig.begin("look", "table");
    assert!(rig.shows("A table.") && rig.shows("Lid"));
}

#[test]
fn no_button_hides_another_or_lies_off_the_screen() {
    let part = |id: &str, place: &str| {
        format!("{{ button: '{id}', text: '{id}', {place}, do: [{{ set: ['last', '{id}'] }}] }}")
    };
    let (whole, small) = ("at: [0, 0], width: 200, height: 100", "at: [80, 40], width: 40, height: 20");
    let parts = [part("a", whole), part("b", small), part("c", small), part("d", whole), part("e", "at: [900, 700]")];
    for (modal, size) in [(false, [1280, 720]), (true, [480, 320])] {
        let mut rig = with_panels(&format!("{{ p: {{ modal: {modal}, row: [{}] }} }}", parts.join(", "))).sized(size);
        for id in ["a", "b", "c", "d", "e"] {
            let area = area(&rig, &format!("p.{id}"));
            assert_eq!(
                area.overlap(Area::new(0.0, 0.0, size[0] as f32, size[1] as f32)).map(|it| it.w.round()),
                Some(area.w.round())
            );
            rig.touch(Pointer::Mouse, if id == "a" { [area.x + 2.0, area.y + 2.0] } else { area.centre() });
            assert_eq!(rig.game().flag("last"), Some(FlagValue::Text(id.into())));
        }
    }
}

#[test]
fn a_long_list_scrolls_and_keys_reach_its_end() {
    let rows: Vec<_> =
        (0..30).map(|n| format!("{{ button: 'n{n}', text: 'Page {n}', do: [{{ set: ['page', {n}] }}] }}")).collect();
    let mut rig = with_panels(&format!(
        "{{ book: {{ modal: true, height: 200, scroll: true, column: [{}] }} }}",
        rows.join(", ")
    ));
    assert!(rig.shows("Page 0") && !rig.shows("Page 29"));
    for _ in 0..30 {
        rig.key(Key::Down);
    }
    rig.key(Key::Enter);
    assert!(rig.shows("Page 29") && !rig.shows("Page 0"));
    assert_eq!(rig.game().flag("page"), Some(FlagValue::Int(29)));
}

#[test]
fn a_pixel_games_panel_lies_on_the_arts_grid_and_a_still_one_draws_nothing() {
    let panels = "{ p: { anchor: 'centre', background: '#0000ff', padding: 3, gap: 2, row: [
        { button: 'a', image: 'red', images: { hover: 'green' } }, { button: 'b', image: 'red', width: 14 }, 'Hi',
    ] } }";
    let files = close_up("size: [320, 180], pixelArt: true", "", "").with("panels.json5", panels);
    let files =
        files.with("art/red.png", png(7, 5, |_, _| [255, 0, 0])).with("art/green.png", png(7, 5, |_, _| [0, 255, 0]));
    let mut rig = Rig::start(&files.pack()).sized([1280, 720]).idle();
    let (scene, a, b) = (rig.stage().area, area(&rig, "p.a"), area(&rig, "p.b"));
    let unit = scene.w / 320.0;
    assert_eq!([a.w, a.h, b.w, b.h, b.x - a.right()], [7.0, 5.0, 14.0, 10.0, 2.0].map(|side| side * unit));
    assert!(
        [a.x - scene.x, a.y - scene.y, b.y - scene.y].iter().all(|length| length % unit == 0.0),
        "{a:?} in {scene:?}"
    );
    let picture = rig.picture().unwrap();
    assert!(near(pixel(&picture, [a.x, a.y]), [255, 0, 0]) && near(pixel(&picture, [a.x - 1.0, a.y]), [0, 0, 255]));
    rig.send(ShellEvent::Pointer(Pointer::Mouse, wayfare_player::Phase::Move, a.centre()));
    assert!(near(pixel(&rig.picture().unwrap(), a.centre()), [0, 255, 0]));
    rig.load_ahead();
    rig.advance(5000);
    assert_eq!((rig.needs_frame(), rig.next_wake()), (false, None));
}

#[test]
fn panels_are_translated_and_mirrored_but_exact_places_stay() {
    let panels = "{
        flow: { row: [{ button: 'a', text: 'First' }, { button: 'b', text: 'Second' }] },
        art: { at: [10, 200], width: 200, height: 50, row: [{ button: 'a', at: [0, 0], text: '1' }, { button: 'b', at: [100, 0], text: '2' }] },
    }";
    let po = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\nmsgid \"First\"\nmsgstr \"Awwal\"\n";
    let bundle = inn().with("panels.json5", panels).with("locales/ar.po", po).pack();
    let rig = Rig::with(&bundle, |options| options.languages = vec!["ar".into()]).sized([1280, 720]).idle();
    assert!(rig.shows("Awwal") && area(&rig, "flow.a").x > area(&rig, "flow.b").x);
    for (id, x) in [("art.a", 10.0), ("art.b", 110.0)] {
        assert!((area(&rig, id).x - rig.at(x, 200.0)[0]).abs() <= 1.0, "{id} at {:?}", area(&rig, id));
    }
}

#[test]
fn a_panels_text_takes_markup_and_a_fade_covers_it() {
    let panels = "{ p: { modal: true, dim: 0, background: '#0000ff', padding: 9, column: [
        '[color=#ff0000]HHHH[/color]', { button: 'off', do: [{ fade: 'out', ms: 100 }] },
    ] } }";
    let files = close_up("speech: { markup: true }", "", "").with("panels.json5", panels);
    let mut rig = Rig::start(&files.pack()).sized([1280, 720]).idle();
    let has = |rig: &mut Rig, color| rig.picture().unwrap().pixels().any(|it| near([it[0], it[1], it[2]], color));
    assert!(rig.words().contains(&"HHHH") && has(&mut rig, [255, 0, 0]) && has(&mut rig, [0, 0, 255]));
    rig.press(button("p.off"));
    assert!(!has(&mut rig, [0, 0, 255]));
}

#[test]
fn an_open_panel_is_in_the_autosave_and_follows_a_reload() {
    let mut rig = Rig::start(&with_phone()).idle();
    rig.press(button("purse.open"));
    rig.press(button("phone.ten"));
    rig.flush();
    let mut next = rig.successor();
    assert!(next.shows("Dialled 10"));
    next.reload(inn().with("panels.json5", PHONE.replace("Dialled", "Number")).pack()).unwrap();
    assert!(next.shows("Number 10"));
}

//! Fades, transitions, zoom, light and particles, as they are drawn.

use std::collections::HashSet;

use image::RgbaImage;
use wayfare_player::{Command, Graphics, Screen, Setting, Tab, screenshot};

use crate::games::{Files, close_up, png};
use crate::menus::change;
use crate::rig::{FINGER, Rig, near, pixel};

const GREY: [u8; 3] = [200; 3];
const RED: [u8; 3] = [200, 30, 30];
const BLACK: [u8; 3] = [0; 3];
const PIXEL_ART: &str = "size: [160, 100], pixelArt: true";
const DRIVERS: &[Graphics] =
    if cfg!(target_os = "linux") { &[Graphics::Vulkan, Graphics::Gl] } else { &[Graphics::Best] };

fn grey_room(game: &str, room: &str, layout: &str) -> Files {
    close_up(game, &format!("decor: 'grey', {room}"), layout)
        .with("art/grey.png", png(32, 20, |_, _| GREY))
        .with("art/red.png", png(32, 20, |_, _| RED))
}

fn start(files: &Files) -> Rig {
    Rig::start(&files.pack()).sized([640, 500]).idle()
}

/// A room whose lever, at the top left, runs `commands`.
fn with_lever(game: &str, commands: &str) -> Files {
    let room = format!(
        "hotspots: {{ lever: {{ name: 'lever' }}, coin: {{ name: 'coin' }} }}, look: {{ coin: 'Gold.' }}, on: [{{ verb: 'look', a: 'lever', do: [{commands}] }}]"
    );
    grey_room(game, &room, "hotspots: { lever: { rect: [0, 0, 100, 100] }, coin: { rect: [440, 280, 20, 20] } }")
        .with("rooms/b.json5", "{ name: 'B', hero: false, decor: 'red' }")
}

fn pull(rig: &mut Rig) {
    rig.press(Command::Verb("look".into()));
    rig.touch(FINGER, rig.at(50.0, 50.0));
}

fn color_at(rig: &mut Rig, x: f64, y: f64) -> [u8; 3] {
    pixel(&rig.picture().unwrap(), rig.at(x, y))
}

fn colors(picture: &RgbaImage) -> usize {
    picture.pixels().collect::<HashSet<_>>().len()
}

fn ask_for_reduced_motion(rig: &mut Rig) {
    change(rig, Tab::General, Setting::ReducedMotion);
    rig.advance(20_000);
    assert!(rig.settings().reduced_motion && rig.screen().is_none());
}

#[test]
fn a_fade_covers_the_controls_but_not_a_line_or_a_menu() {
    let mut rig = start(&with_lever("", "{ fade: 'out', color: '#204060' }, 'It is dark in here.'"));
    pull(&mut rig);
    rig.advance(700);
    assert!(rig.shows("It is dark") && colors(&rig.picture().unwrap()) > 5);
    rig = rig.idle();
    rig.load_ahead();
    let picture = rig.picture().unwrap();
    assert_eq!((colors(&picture), pixel(&picture, [5.0, 495.0])), (1, [0x20, 0x40, 0x60]));
    assert_eq!(rig.next_wake(), None);
    rig.press(Command::Open(Screen::Pause));
    assert!(colors(&rig.picture().unwrap()) > 5);
}

#[test]
fn each_transition_has_its_own_look_on_the_way() {
    let half_way = |kind: &str, ms| {
        let mut rig =
            start(&with_lever("transition: 'fade'", &format!("{{ goto: 'b', transition: {{ {kind}, ms: 4000 }} }}")));
        pull(&mut rig);
        rig.advance(ms);
        let seen = [[20.0, 20.0], [320.0, 200.0], [620.0, 380.0]].map(|[x, y]| color_at(&mut rig, x, y));
        rig.advance(4000);
        assert_eq!(color_at(&mut rig, 20.0, 20.0), RED);
        seen
    };
    assert_eq!(half_way("kind: 'cut'", 100), [RED; 3]);
    assert_eq!(half_way("kind: 'iris'", 1000), [BLACK, GREY, BLACK]);
    assert_eq!(half_way("kind: 'iris'", 3000), [BLACK, RED, BLACK]);
    assert_eq!(half_way("kind: 'wipe'", 1200), [RED, GREY, GREY]);
    assert_eq!(half_way("kind: 'wipe', towards: 'top'", 1200), [GREY, GREY, RED]);
    assert!(half_way("kind: 'fade', color: '#fff'", 1990).iter().all(|&color| near(color, [255; 3])));
    let [red, green, _] = half_way("kind: 'crossFade'", 2000)[1];
    assert!(red.abs_diff(200) < 3 && green.abs_diff(115) < 8, "{red} {green}");
}

#[test]
fn a_shot_shows_the_room_that_a_transition_is_bringing_in() {
    let mut rig = start(&with_lever("", "{ goto: 'b', transition: { kind: 'iris', ms: 4000 } }"));
    pull(&mut rig);
    let shot = screenshot(rig.game(), Some([800, 500])).unwrap();
    assert_eq!(pixel(&shot, [400.0, 100.0]), RED);
}

#[test]
fn taps_follow_a_zoom_and_bars_go_when_the_player_has_control() {
    let mut rig = start(&with_lever("", "{ letterbox: true }, { zoom: 4, on: 'coin' }"));
    pull(&mut rig);
    rig.advance(600);
    let (area, picture) = (rig.stage().area, rig.picture().unwrap());
    assert_eq!(pixel(&picture, [area.x + 9.0, area.y + 9.0]), BLACK);
    rig = rig.idle();
    assert_eq!(pixel(&rig.picture().unwrap(), [area.x + 9.0, area.y + 9.0]), GREY);
    let ([x, y], [right, _]) = (rig.anchor("coin"), rig.at(490.0, 290.0));
    assert!(
        (x - area.centre()[0]).abs() + (y - area.centre()[1]).abs() < 2.0 && (right - x - area.w / 4.0).abs() < 2.0
    );
    rig.press(Command::Verb("look".into()));
    rig.touch(FINGER, area.centre());
    rig.advance(400);
    assert!(rig.shows("Gold."));
}

#[test]
fn a_light_shows_the_art_in_a_dark_room_and_then_draws_nothing() {
    let room =
        "ambientLight: '#404080', lights: { on: { at: [160, 200], glow: 0 }, off: { at: [480, 200], if: false } }";
    for &graphics in DRIVERS {
        let bundle = grey_room("", room, "").pack();
        let mut rig = Rig::with(&bundle, |options| options.graphics = graphics).sized([640, 500]).idle();
        assert!(near(color_at(&mut rig, 160.0, 200.0), GREY) && near(color_at(&mut rig, 480.0, 200.0), [50, 50, 100]));
        rig.load_ahead();
        assert_eq!(rig.next_wake(), None);
    }
}

#[test]
fn a_light_and_a_shadow_go_with_the_hero() {
    let room = "{ name: 'A', decor: 'grey', ambientLight: '#000' }";
    let game = "shadows: true, lights: { torch: { on: 'hero', radius: 400, glow: 0 } }, characters: { hero: { name: 'H', sprites: { idle: 'red' }, height: 100 } }";
    let mut rig = start(&grey_room(game, "", "entries: { default: [100, 300] }").with("rooms/a.json5", room));
    assert!(near(color_at(&mut rig, 100.0, 180.0), GREY) && color_at(&mut rig, 560.0, 180.0) == BLACK);
    assert!(color_at(&mut rig, 100.0, 301.5)[0] < 170 && color_at(&mut rig, 100.0, 312.0)[0] > 190);
    rig.touch(FINGER, rig.at(560.0, 300.0));
    rig = rig.idle();
    assert!(near(color_at(&mut rig, 560.0, 180.0), GREY) && color_at(&mut rig, 100.0, 180.0) == BLACK);
}

#[test]
fn layers_add_and_multiply() {
    let layer = |id| format!("{{ id: '{id}', image: 'red', role: 'backdrop', blend: '{id}' }}");
    let room = format!("stage: {{ layers: [{}] }}", ["add", "multiply", "normal"].map(layer).join(","));
    let mut rig = start(&grey_room("", &room, "layers: { add: {}, multiply: { x: 100 }, normal: { x: 200 } }"));
    for (x, expected) in [(16.0, [255, 230, 230]), (116.0, [157, 24, 24]), (216.0, RED), (316.0, GREY)] {
        assert!(near(color_at(&mut rig, x, 10.0), expected), "{x}");
    }
}

const WEATHER: &str = "ambientLight: '#446', lights: { lamp: { at: [70.3, 40.6], flicker: 0.8 } }, particles: {
    rain: { kind: 'rain' }, snow: { kind: 'snow' }, dust: { kind: 'dust', area: [10, 10, 50, 50] }, leaves: { kind: 'snow', image: 'red', count: 3 },
    smoke: { kind: 'smoke', at: [40.5, 80] }, sparks: { kind: 'sparks', at: [120, 60], z: 10 } }";

#[test]
fn in_pixel_art_every_effect_lies_on_the_grid() {
    let mut rig = start(&grey_room(PIXEL_ART, WEATHER, ""));
    let (area, picture) = (rig.stage().area, rig.picture().unwrap());
    assert_eq!(area.w, 480.0);
    for (x, y) in (0..480).flat_map(|x| (0..300).map(move |y| (x, y))) {
        let at = |x: u32, y: u32| pixel(&picture, [area.x + x as f32, area.y + y as f32]);
        assert!(near(at(x, y), at(x - x % 3, y - y % 3)), "{x}, {y}");
    }
    assert!(colors(&picture) > 100);
}

#[test]
fn particles_depend_on_the_clock_alone_and_stand_still_for_reduced_motion() {
    let files = grey_room(PIXEL_ART, WEATHER, "");
    let (mut whole, mut cut) = (start(&files), start(&files));
    let before = whole.picture().unwrap();
    whole.advance(700);
    for _ in 0..7 {
        cut.advance(100);
        cut.draw().unwrap();
    }
    assert!(whole.picture().unwrap() == cut.picture().unwrap() && whole.picture().unwrap() != before);
    assert!(whole.next_wake().is_some());
    ask_for_reduced_motion(&mut whole);
    whole.load_ahead();
    whole.advance(700);
    assert!(!whole.draw().unwrap() && whole.next_wake().is_none());
}

#[test]
fn a_frame_that_is_patched_equals_one_that_is_drawn_whole() {
    let room = "ambientLight: '#668', lights: { a: { at: [30, 30], radius: 20, flicker: 1 } }, particles: { a: { kind: 'smoke', at: [130, 80], count: 4 } },
        props: { lamp: { img: 'red', anims: { blink: { frames: ['red', 'grey'], fps: 7, loop: true } } } }, onEnter: [{ play: ['lamp', 'blink'] }]";
    for game in [PIXEL_ART, "size: [150, 97]"] {
        let mut rig = start(&grey_room(game, room, "props: { lamp: { x: 80.3, y: 90.7 } }"));
        for _ in 0..12 {
            rig.advance(50);
            rig.draw().unwrap();
        }
        assert!(rig.picture().unwrap() == screenshot(rig.game(), Some([640, 500])).unwrap(), "{game}");
    }
}

//! What the real renderer puts on the surface.

use std::collections::HashSet;

use wayfare_engine::Game;
use wayfare_player::{Command, Graphics, Key, Phase, PlayerError, Pointer, ShellEvent, screenshot};

use crate::games::{Files, INN, close_up, png};
use crate::rig::{FINGER, Rig, assert_looks_like, near, pixel};

const RED: [u8; 3] = [200, 30, 30];
const GREEN: [u8; 3] = [30, 200, 30];
const BLUE: [u8; 3] = [30, 30, 200];
const DRIVERS: &[Graphics] =
    if cfg!(target_os = "linux") { &[Graphics::Vulkan, Graphics::Gl] } else { &[Graphics::Best] };

#[test]
fn the_scene_and_its_menus_look_as_they_should_on_every_driver() {
    for &graphics in DRIVERS {
        let mut rig = Rig::with(&INN, |options| (options.graphics, options.texture_limit) = (graphics, Some(2048)));
        rig = rig.sized([800, 600]).idle();
        rig.begin("talk", "host");
        rig.settle();
        rig.press(Command::Choose(0));
        assert_looks_like("line", &rig.picture().unwrap());
        rig.key(Key::Escape);
        assert_looks_like("pause", &rig.picture().unwrap());
    }
}

#[test]
fn a_screenshot_needs_only_a_game() {
    let mut game = Game::new(INN.clone(), 0);
    game.settle();
    assert_looks_like("hall", &screenshot(&game, Some([800, 600])).unwrap());
    assert!(matches!(screenshot(&game, Some([0, 600])), Err(PlayerError::Size { .. })));
}

#[test]
fn a_backdrop_wider_than_the_texture_limit_has_no_seam() {
    let files = close_up("size: [1500, 200]", "decor: 'wide'", "");
    let bundle = files.with("art/wide.png", png(3000, 400, |x, _| [(x * 255 / 3000) as u8, 120, 60])).pack();
    for &graphics in DRIVERS {
        let mut rig = Rig::with(&bundle, |options| (options.graphics, options.texture_limit) = (graphics, Some(2048)));
        rig = rig.sized([1777, 420]).idle();
        let (picture, scene) = (rig.picture().unwrap(), rig.stage().area);
        for x in 0..scene.w as u32 {
            let (found, red) = (pixel(&picture, [scene.x + x as f32, scene.centre()[1]]), x as f32 * 255.0 / scene.w);
            assert!(near(found, [red as u8, 120, 60]), "{found:?} at {x} on {graphics:?}");
        }
    }
}

fn tiled(pixel_art: bool, tiles: &str) -> Files {
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="20" height="12" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3"><image source="t.png" width="48" height="16"/></tileset>
        <layer name="ground" width="20" height="12"><data encoding="csv">{tiles}</data></layer></map>"#
    );
    // The third tile is blue in its top right quarter only.
    let tileset = png(48, 16, |x, y| {
        if x < 16 {
            GREEN
        } else if x >= 40 && y < 8 {
            BLUE
        } else {
            RED
        }
    });
    close_up(&format!("size: [320, 192], pixelArt: {pixel_art}"), "tilemap: 'm.tmx'", "")
        .with("maps/m.tmx", map)
        .with("maps/t.png", tileset)
}

#[test]
fn tiles_are_one_draw_call_and_have_no_seams_at_any_scale() {
    for pixel_art in [false, true] {
        let mut rig = Rig::start(&tiled(pixel_art, &["1"; 240].join(",")).pack()).idle();
        for size in [[701, 530], [517, 333], [903, 611]] {
            rig = rig.sized(size);
            let (picture, scene) = (rig.picture().unwrap(), rig.stage().area);
            let diagonal = (0..scene.w as u32).map(|x| [scene.x + x as f32, scene.y + x as f32 * scene.h / scene.w]);
            for at in diagonal {
                assert!(near(pixel(&picture, at), GREEN), "a seam at {at:?} in {size:?}");
            }
            assert!(rig.stats().draw_calls <= 3, "the tiles take one, and the controls the rest");
        }
    }
}

#[test]
fn tiles_are_flipped_as_tiled_flips_them() {
    let (across, down, diagonal) = (1u32 << 31, 1 << 30, 1 << 29);
    let cases = [
        (0, [12.0, 4.0]),
        (across, [4.0, 4.0]),
        (down, [12.0, 12.0]),
        (diagonal, [4.0, 12.0]),
        (diagonal | across, [12.0, 12.0]),
    ];
    let tiles: Vec<_> = (0..240).map(|at| cases.get(at).map_or(1, |case| case.0 | 3).to_string()).collect();
    let mut rig = Rig::start(&tiled(true, &tiles.join(",")).pack()).sized([700, 500]).idle();
    let picture = rig.picture().unwrap();
    for (column, (flips, [x, y])) in cases.into_iter().enumerate() {
        assert_eq!(pixel(&picture, rig.at(16.0 * column as f64 + x, y)), BLUE, "flips {flips:#x}");
    }
}

#[test]
fn pixel_art_has_only_its_own_colours() {
    let files = close_up("size: [160, 100], pixelArt: true", "decor: 'checks'", "");
    let bundle = files.with("art/checks.png", png(160, 100, |x, y| if (x + y) % 2 == 0 { RED } else { BLUE })).pack();
    let mut rig = Rig::start(&bundle).sized([811, 617]).idle();
    let (picture, scene) = (rig.picture().unwrap(), rig.stage().area);
    let inside =
        image::imageops::crop_imm(&picture, scene.x as u32, scene.y as u32, scene.w as u32, scene.h as u32).to_image();
    let colors: HashSet<_> = inside.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    assert_eq!(colors, HashSet::from([RED, BLUE]));
}

#[test]
fn an_occluder_hides_what_stands_behind_it_and_a_tint_colours_all() {
    let room = "decor: 'wall', tint: '#ff8080', props: { box: { img: 'box' } }";
    let layout = "props: { box: { x: 320, y: 300, h: 200 } }, occluders: { post: { polygon: [[300, 0], [340, 0], [340, 400], [300, 400]], z: 350 } }";
    let files = close_up("", room, layout)
        .with("art/wall.png", png(64, 40, |_, _| GREEN))
        .with("art/box.png", png(20, 20, |_, _| BLUE));
    let mut rig = Rig::start(&files.pack()).sized([640, 500]).idle();
    let picture = rig.picture().unwrap();
    assert!(near(pixel(&picture, rig.at(260.0, 200.0)), [30, 15, 100]));
    assert!(near(pixel(&picture, rig.at(320.0, 200.0)), [30, 100, 15]));
}

fn two_rooms() -> Files {
    close_up("", "decor: 'a', exits: { on: { name: 'on', to: 'b' } }", "hotspots: { on: { rect: [0, 0, 640, 400] } }")
        .with("rooms/b.json5", "{ name: 'B', hero: false, decor: 'b', stage: { transition: 'fade' } }")
        .with("art/a.png", png(640, 400, |_, _| RED))
        .with("art/b.png", png(640, 400, |_, _| GREEN))
}

#[test]
fn the_next_room_is_loaded_ahead_and_fades_in() {
    let mut rig = Rig::start(&two_rooms().pack()).sized([640, 500]).idle();
    rig.load_ahead();
    let (stalls, middle) = (rig.stats().stalls, rig.at(320.0, 200.0));
    rig.touch(FINGER, rig.at(100.0, 100.0));
    rig.advance(30);
    assert_eq!(rig.game().room(), "b");
    assert!(pixel(&rig.picture().unwrap(), middle)[1] < 100);
    rig.advance(2000);
    assert!(near(pixel(&rig.picture().unwrap(), middle), GREEN));
    assert_eq!(rig.stats().stalls, stalls);
}

#[test]
fn low_memory_drops_what_this_room_does_not_need() {
    let mut rig = Rig::start(&two_rooms().pack()).sized([640, 500]).idle();
    rig.load_ahead();
    let (before, picture) = (rig.stats().art_bytes, rig.picture().unwrap());
    rig.send(ShellEvent::LowMemory);
    rig.load_ahead();
    assert!(rig.stats().art_bytes <= before / 2 + 1024, "{} of {before} bytes are left", rig.stats().art_bytes);
    assert!(rig.picture().unwrap() == picture);
}

#[test]
fn a_still_scene_draws_no_frames_and_asks_for_no_waking() {
    let mut rig = Rig::start(&INN).sized([640, 500]).idle();
    rig.load_ahead();
    assert_eq!(rig.next_wake(), None);
    for x in 0..20 {
        rig.send(ShellEvent::Pointer(Pointer::Mouse, Phase::Move, rig.at(400.0 + f64::from(x), 30.0)));
        rig.advance(1000);
        assert!(!rig.draw().unwrap());
    }
    rig.send(ShellEvent::Pointer(Pointer::Mouse, Phase::Move, rig.anchor("door")));
    assert!(rig.draw().unwrap(), "the sentence names the door");
}

#[test]
fn an_idle_animation_draws_at_its_own_rate() {
    let room = "props: { lamp: { img: 'on', anims: { blink: { frames: ['on', 'off'], fps: 4, loop: true } } } }, onEnter: [{ play: ['lamp', 'blink'] }]";
    let files = close_up("", room, "props: { lamp: { x: 320, y: 300 } }");
    let bundle = files.with("art/on.png", png(8, 8, |_, _| RED)).with("art/off.png", png(8, 8, |_, _| BLUE)).pack();
    let mut rig = Rig::start(&bundle).sized([480, 320]).idle();
    rig.load_ahead();
    let (before, mut time, mut wakes) = (rig.stats().frames, 0, 0);
    while time < 3000 {
        let ms = rig.next_wake().unwrap().max(16);
        rig.advance(ms);
        rig.draw().unwrap();
        (time, wakes) = (time + ms, wakes + 1);
    }
    assert!((12..=13).contains(&wakes), "{wakes} wakes in three seconds");
    assert_eq!(rig.stats().frames - before, wakes);
}

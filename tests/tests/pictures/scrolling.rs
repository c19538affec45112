//! Rooms that are taller than the view.

use wayfare_engine::Point;
use wayfare_pack::Play;

use crate::hidden::{assert_fine, assert_hidden, lever};
use crate::{Hall, at, frame, pictures};

fn tower() -> Hall {
    let room =
        "hotspots: { bell: { name: 'bell' } }, stage: { layers: [{ id: 'sky', image: 'sky', role: 'backdrop' }] }";
    let layout =
        "width: 1000, height: 1200, entries: { default: [320, 1150] }, layers: { sky: { y: 100, parallax: 0.25 } },
        hotspots: { bell: { rect: [300, 280, 40, 40] } }";
    Hall::new("", room, layout).block("sky", [640, 600])
}

fn camera(play: &mut Play, steps: &str) -> [f64; 2] {
    play.run(steps).unwrap();
    frame(play.game()).camera.into()
}

#[test]
fn the_view_follows_the_hero_up_and_far_layers_lag() {
    let mut play = tower().play();
    assert_eq!((camera(&mut play, ""), pictures(&play)[0].y), ([0.0, 800.0], 700.0));
    assert_eq!((camera(&mut play, "tap 320 600"), pictures(&play)[0].y), ([0.0, 333.0], 349.75));
    assert_eq!(camera(&mut play, "tap 320 10"), [0.0, 0.0]);
    assert_eq!(at(&play, 320, 300), "bell");
}

#[test]
fn the_camera_goes_to_a_target_and_a_pan_keeps_its_height() {
    let mut play = tower().play();
    assert_eq!(camera(&mut play, "exec { camera: { to: 'bell' } }"), [0.0, 100.0]);
    assert_eq!(camera(&mut play, "exec { camera: { pan: 500, ms: 300 } }"), [180.0, 100.0]);
    assert_eq!(camera(&mut play, "exec { camera: 'follow' }"), [0.0, 800.0]);
    assert_eq!(camera(&mut play, "exec { camera: { pan: 500 } }\ntap 320 600"), [180.0, 333.0]);
}

#[test]
fn a_save_keeps_a_move_that_is_half_done() {
    let hall = tower();
    let (mut play, mut later) = (hall.play(), hall.play());
    assert_eq!(camera(&mut play, "exec { camera: { to: [320, 200], ms: 1000 } } &\nwait 0.5"), [0.0, 400.0]);
    let file = hall.path("half.save");
    play.run(&format!("save {}", file.display())).unwrap();
    assert_eq!(camera(&mut later, &format!("load {}", file.display())), [0.0, 400.0]);
    assert_eq!(camera(&mut later, "wait 1"), [0.0, 0.0]);
    assert_eq!(later.game().position(), Point::new(320.0, 1150.0));
}

#[test]
fn what_stands_is_framed_as_the_hero_is() {
    let layout = "height: 1200, entries: { default: [320, 600] }, props: { urn: { x: 100, y: 900, h: 40 } }";
    let mut play = Hall::new("", "props: { urn: { name: 'urn' } }", layout).play();
    assert_eq!(camera(&mut play, ""), [0.0, 333.0]);
    assert_eq!(camera(&mut play, "exec { camera: { to: 'urn' } }"), [0.0, 633.0]);
    assert_eq!(camera(&mut play, "exec { camera: { to: [100, 900] } }"), [0.0, 700.0]);
    assert_eq!(camera(&mut play, "exec { camera: { to: 'hero' } }"), [0.0, 333.0]);
}

#[test]
fn a_tilemap_keeps_the_feet_in_the_middle() {
    let hall = Hall::new("", "tilemap: 'field.tmx'", "entries: { default: [320, 600] }");
    let map = r#"<map orientation="orthogonal" width="16" height="30" tilewidth="40" tileheight="40"></map>"#;
    std::fs::write(hall.path("maps/field.tmx"), map).unwrap();
    assert_eq!(camera(&mut hall.play(), ""), [0.0, 400.0]);
}

#[test]
fn check_sees_as_far_up_and_down_as_the_camera() {
    // From this floor, the view shows from 33 down to 528.
    let layout = format!("height: 1200, {}", crate::FLOOR);
    let lever_at = |y: u32| lever(&format!("[300, {y}, 20, 20]"), "", "", &layout);
    assert_fine(&lever_at(30));
    assert_fine(&lever_at(510));
    assert_hidden(&lever_at(10), "never scrolls");
    assert_hidden(&lever_at(530), "never scrolls");
}

//! A sprite's clear pixels take no taps.

use wayfare_engine::Bundle;
use wayfare_pack::Play;
use wayfare_tests::in_checkout;

use crate::{Hall, at};

const WALL: &str = "hotspots: { wall: { name: 'wall' } }";
const WALL_ZONE: &str = "hotspots: { wall: { rect: [0, 0, 640, 300] } }";

/// A `gate` of 100 by 100 pixels before the wall, with its feet at 300, 200.
fn gate(prop: &str, place: &str) -> Hall {
    let room = format!("{WALL}, props: {{ gate: {{ name: 'gate', {prop} }} }}");
    Hall::new("", &room, &format!("{WALL_ZONE}, props: {{ gate: {{ x: 300, y: 200, {place} }} }}"))
        .art("left", [100, 100], |x, _| x < 40)
        .art("right", [100, 100], |x, _| x >= 60)
        .art("ring", [100, 100], |x, y| !(10..90).contains(&x) || !(10..90).contains(&y))
}

#[test]
fn a_tap_goes_through_a_hole_and_the_anchor_is_on_what_is_left() {
    let play = gate("img: 'ring'", "").play();
    assert_eq!([at(&play, 255, 150), at(&play, 300, 150)], ["gate", "wall"]);
    for target in play.game().targets() {
        assert_eq!(play.game().target_at(target.anchor), Some(target.id));
    }
}

#[test]
fn the_mask_is_flipped_and_scaled_with_the_picture() {
    let play = gate("img: 'left'", "flip: true, h: 200").play();
    assert_eq!([210, 315, 325, 395].map(|x| at(&play, x, 10)), ["wall", "wall", "gate", "gate"]);
    assert_eq!(play.game().targets()[0].bounds, wayfare_engine::Rect::new(320.0, 0.0, 80.0, 200.0));
}

#[test]
fn each_state_and_each_frame_has_its_own() {
    let prop = "states: { a: 'left', b: 'right' }, anims: { swing: { frames: ['left', 'right'], fps: 1, loop: true } }";
    let mut play = gate(prop, "").play();
    let mut sides = |step| {
        play.run(step).unwrap();
        [at(&play, 260, 150), at(&play, 340, 150)]
    };
    assert_eq!(sides("wait 0"), ["gate", "wall"]);
    assert_eq!(sides("exec { prop: ['gate', 'b'] }"), ["wall", "gate"]);
    assert_eq!(sides("exec { play: ['gate', 'swing'] }"), ["gate", "wall"]);
    assert_eq!(sides("wait 1"), ["wall", "gate"]);
}

#[test]
fn an_actor_takes_taps_where_the_pose_shows_and_the_way_they_face() {
    let game = "characters: { ida: { name: 'Ida', sprites: { idle: 'left', lean: 'right' } } }";
    let room = format!("{WALL}, actors: {{ ida: {{ char: 'ida' }} }}");
    let mut play = Hall::new(game, &room, &format!("{WALL_ZONE}, actors: {{ ida: {{ x: 300, y: 200 }} }}"))
        .art("left", [100, 100], |x, _| x < 40)
        .art("right", [100, 100], |x, _| x >= 60)
        .play();
    let mut left_side = |step| {
        play.run(step).unwrap();
        at(&play, 260, 150)
    };
    assert_eq!(left_side("wait 0"), "ida");
    assert_eq!(left_side("exec { face: 'left', who: 'ida' }"), "wall");
    assert_eq!(left_side("exec { pose: ['ida', 'lean'] }"), "ida");
}

#[test]
fn a_small_thing_takes_taps_in_its_gaps_but_not_in_its_margin() {
    let is_rim = |x, y| [x, y].iter().all(|it| (40..60).contains(it)) && ![x, y].iter().all(|it| (43..57).contains(it));
    let play = gate("img: 'washer'", "").art("washer", [100, 100], is_rim).play();
    assert_eq!([at(&play, 300, 150), at(&play, 270, 150)], ["gate", "wall"]);
}

#[test]
fn a_prop_of_which_nothing_shows_takes_taps_but_hides_nothing_smaller() {
    for look in ["states: { shut: 'door', open: null }, initial: 'open'", "img: 'air'"] {
        let room = format!(
            "props: {{ chest: {{ name: 'chest', img: 'chest' }}, key: {{ name: 'key' }}, lid: {{ name: 'lid', {look} }} }}"
        );
        let layout =
            "props: { chest: { x: 300, y: 200 }, key: { x: 300, y: 180, h: 20, z: 201 }, lid: { x: 300, y: 202 } }";
        let hall = Hall::new("", &room, layout).block("chest", [200, 150]).block("door", [100, 100]);
        let play = hall.art("air", [100, 100], |_, _| false).play();
        assert_eq!([300, 260, 220].map(|x| at(&play, x, 170)), ["key", "lid", "chest"], "{look}");
    }
}

#[test]
fn large_pictures_have_masks_however_they_are_packed() {
    // One is its own page, and the other is cut into pieces.
    for side in [1100, 2100] {
        let is_solid = |x: u32, y: u32| x.abs_diff(side / 2).max(y.abs_diff(side / 2)) > side / 4;
        let play = gate("img: 'arch'", "h: 200").art("arch", [side, side], is_solid).play();
        assert_eq!([[300, 100], [300, 45], [300, 155]].map(|[x, y]| at(&play, x, y)), ["wall", "gate", "gate"]);
    }
}

#[test]
fn masks_come_from_the_cache_and_follow_an_edit() {
    let hall = gate("img: 'left'", "");
    assert_eq!(hall.pack().bundle().unwrap().media(), hall.pack().bundle().unwrap().media());
    assert_eq!(at(&hall.play(), 340, 150), "wall");
    assert_eq!(at(&hall.block("left", [100, 100]).play(), 340, 150), "gate");
}

#[test]
fn a_released_bundle_has_no_masks() {
    let bundle = Bundle::open(std::fs::read(in_checkout("tests/frozen/1/game.wfb")).unwrap()).unwrap();
    assert!(!bundle.media().art.is_empty() && bundle.media().art.iter().all(|art| art.mask.is_none()));
    assert!(Play::start(bundle, 0).last().ok());
}

#[test]
fn a_playscript_can_tap_by_name_only_what_a_pointer_can_hit() {
    let room = "hotspots: { bell: { name: 'bell' } }, look: { bell: 'Brass.' },
        props: { door: { name: 'door', states: { shut: 'plank', open: 'frame' } } }";
    let layout = "hotspots: { bell: { rect: [290, 140, 20, 20] } }, props: { door: { x: 300, y: 200 } }";
    let hall = Hall::new("", room, layout).block("plank", [100, 100]);
    let mut play = hall.art("frame", [100, 100], |x, _| !(10..90).contains(&x)).play();
    play.run("verb look").unwrap();
    assert_eq!(play.step("tap bell").error.as_deref(), Some("\"bell\" cannot be tapped: it lies under \"door\""));
    play.run("exec { prop: ['door', 'open'] }\nverb look\ntap bell\nexpect said Brass.").unwrap();
}

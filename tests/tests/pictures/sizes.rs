//! How large frames and backdrops are drawn, and where a hero without an entry stands.

use wayfare_engine::Rect;

use crate::{FLOOR, Hall, pictures};

fn sizes(play: &wayfare_pack::Play) -> Vec<[f64; 2]> {
    pictures(play).iter().map(|rect| [rect.w, rect.h]).collect()
}

fn cat(place: &str) -> Hall {
    let game = "characters: { cat: { name: 'Cat', height: 50, sprites: { sleep: 'low', idle: 'tall' },
        variants: [{ if: 'dressed', sprites: { idle: 'hat' } }] } }";
    let layout = format!("scale: [[100, 0.5], [300, 1]], actors: {{ cat: {{ x: 200, y: 300, {place} }} }}");
    let hall = Hall::new(game, "actors: { cat: { char: 'cat' } }", &layout);
    hall.block("tall", [40, 100]).block("low", [120, 30]).block("hat", [40, 150])
}

#[test]
fn poses_and_costumes_keep_their_proportion_to_the_standing_pose() {
    let mut play = cat("").play();
    assert_eq!(sizes(&play), [[20.0, 50.0]]);
    play.run("exec { set: 'dressed' }").unwrap();
    assert_eq!(sizes(&play), [[20.0, 75.0]]);
    play.run("exec { pose: ['cat', 'sleep'] }").unwrap();
    assert_eq!(pictures(&play), [Rect::new(170.0, 285.0, 60.0, 15.0)]);
}

#[test]
fn an_actor_with_a_height_follows_the_scale() {
    let mut play = cat("h: 120").play();
    assert_eq!(sizes(&play), [[48.0, 120.0]]);
    play.run("exec { walk: [200, 100], who: 'cat' }").unwrap();
    assert_eq!(sizes(&play), [[24.0, 60.0]]);
}

#[test]
fn the_states_of_a_prop_keep_their_proportion_to_the_initial_one() {
    let room = "props: { candle: { states: { burnt: 'stub', new: 'whole' }, initial: 'new' } }";
    let hall = Hall::new("", room, "props: { candle: { x: 100, y: 200, h: 40 } }");
    let mut play = hall.block("whole", [20, 80]).block("stub", [20, 20]).play();
    assert_eq!(sizes(&play), [[10.0, 40.0]]);
    play.run("exec { prop: ['candle', 'burnt'] }").unwrap();
    assert_eq!(sizes(&play), [[10.0, 10.0]]);
}

#[test]
fn a_backdrop_is_squeezed_only_with_a_word() {
    let warnings =
        |size, layout| Hall::new("", "decor: 'wall'", layout).block("wall", size).warnings("backdrop-squeezed");
    for (size, layout, advice) in [
        ([1920, 400], "", "width: 1920"),
        ([640, 900], "", "height: 900"),
        ([2560, 800], "", "width: 1280"),
        ([1280, 800], "walk: { area: [[0, 600], [1280, 600], [1280, 800]] }", "width: 1280, height: 800"),
    ] {
        let found = warnings(size, layout);
        assert!(matches!(&found[..], [one] if one.contains(advice)), "{found:?}");
    }
    for (size, layout) in
        [([1280, 800], FLOOR), ([1920, 400], "width: 1920"), ([1280, 1800], "height: 900"), ([8, 8], "")]
    {
        assert_eq!(warnings(size, layout), [""; 0]);
    }
}

#[test]
fn with_no_entry_the_hero_starts_in_view_and_on_the_floor() {
    let start = |size: [u32; 2], layout| -> [f64; 2] {
        Hall::new(&format!("size: {size:?}"), "", layout).play().game().position().into()
    };
    assert_eq!(start([640, 400], FLOOR), [320.0, 360.0]);
    assert_eq!(start([320, 180], ""), [160.0, 162.0]);
    assert_eq!(start([3840, 2160], ""), [1920.0, 1944.0]);
    assert_eq!(start([320, 180], "walk: { area: [[0, 100], [80, 100], [80, 140], [0, 140]] }"), [80.0, 140.0]);
    assert_eq!(
        start([640, 400], "height: 1200, walk: { area: [[0, 1100], [640, 1100], [320, 1200]] }"),
        [320.0, 1100.0]
    );
}

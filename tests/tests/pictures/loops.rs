//! Pictures whose frames repeat by themselves.

use wayfare_pack::{Packer, Play};

use crate::{Hall, frame, pictures};

const FIRE: &str = "{ frames: ['low', 'high'], fps: 4 }";

fn hall(game: &str, room: &str, layout: &str) -> Hall {
    Hall::new(game, room, layout).block("low", [20, 10]).block("high", [20, 30]).block("flare", [20, 50])
}

/// The height of the only picture, after some steps.
fn height(play: &mut Play, steps: &str) -> f64 {
    play.run(steps).unwrap();
    pictures(play)[0].h
}

#[test]
fn a_state_loops_with_no_command_and_a_save_keeps_its_frame() {
    let room = format!(
        "props: {{ fire: {{ states: {{ lit: {FIRE}, out: 'low' }}, anims: {{ flare: {{ frames: 'flare' }} }} }} }}"
    );
    let hall = hall("", &room, "props: { fire: { x: 100, y: 300 } }");
    let (mut play, mut later, file) = (hall.play(), hall.play(), hall.path("fire.save"));
    assert_eq!(
        ["", "wait 0.25", "wait 0.25", "wait 10.3"].map(|step| height(&mut play, step)),
        [10.0, 30.0, 10.0, 30.0]
    );

    play.run(&format!("save {}", file.display())).unwrap();
    assert_eq!(height(&mut later, &format!("load {}", file.display())), 30.0);
    assert_eq!(frame(later.game()).changes_in, Some(200));

    assert_eq!(height(&mut play, "exec { play: ['fire', 'flare'] } &"), 50.0);
    assert_eq!(height(&mut play, "wait 0.15"), 30.0);
    assert_eq!(height(&mut play, "exec { prop: ['fire', 'out'] }"), 10.0);
    assert_eq!(frame(play.game()).changes_in, None);
}

#[test]
fn a_prop_a_spawned_object_a_layer_and_a_backdrop_loop() {
    for (game, room, layout) in [
        ("", "props: { fire: { img: FIRE } }", "props: { fire: { x: 100, y: 300 } }"),
        ("objectTypes: { fire: { img: FIRE } }", "onEnter: [{ spawn: 'fire', id: 'blaze' }]", ""),
        ("", "stage: { layers: [{ id: 'fire', image: FIRE, role: 'foreground' }] }", ""),
        ("", "decor: FIRE", ""),
    ] {
        let mut play = hall(&game.replace("FIRE", FIRE), &room.replace("FIRE", FIRE), layout).play();
        let [first, second, third] = [(); 3].map(|()| {
            play.run("wait 0.25").unwrap();
            frame(play.game()).draws
        });
        assert!(first != second && first == third, "{room}");
    }
}

#[test]
fn a_loop_with_no_frames_or_a_missing_one_is_an_error() {
    for (img, cause) in
        [("{ fps: 4 }", "frames"), ("{ frames: [] }", "one or more"), ("{ frames: ['low', 'hihg'] }", "hihg")]
    {
        let hall = hall("", &format!("props: {{ fire: {{ img: {img} }} }}"), "props: { fire: { x: 100, y: 300 } }");
        let packed = Packer::new(hall.path("")).pack();
        assert!(packed.bundle().is_none(), "{img}");
        assert!(packed.diagnostics.iter().any(|it| it.to_string().contains(cause)), "{:#?}", packed.diagnostics);
    }
}

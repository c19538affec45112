//! What particles and lights add to a frame.

use tempfile::TempDir;
use wayfare_pack::Packer;

use crate::player::{FrameTime, disc, frame, open, write};
use crate::table::{Table, median, time};

const PARTICLES: usize = 2000;
const LIGHTS: usize = 8;

/// A frame of a room in which one prop always moves, and how many rectangles it has.
fn frame_of(room: &str) -> (FrameTime, usize) {
    let folder = TempDir::new().expect("there is a folder for the game");
    let folder = folder.path();
    let prop = "props: { lamp: { img: '0', anims: { blink: { frames: ['0', '1'], fps: 30, loop: true } } } }";
    write(folder, "game.json5", "{ id: 'weather', title: 'Weather', size: [800, 450], start: { room: 'a' } }");
    let enter = "onEnter: [{ play: ['lamp', 'blink'] }]";
    write(folder, "rooms/a.json5", format!("{{ name: 'A', decor: '0', {prop}, {enter}, {room} }}"));
    write(folder, "layout/a.json5", "{ props: { lamp: { x: 500, y: 300 } } }");
    for art in 0..2 {
        write(folder, &format!("art/{art}.svg"), disc(art * 120));
    }
    let (mut shell, _data) = open(Packer::new(folder).pack().bundle().expect("the room packs").clone());
    shell.advance(20_000);
    let own = median(151, || frame(&mut shell, |shell| shell.advance(33)));
    assert!(shell.stats().frames > 150, "every frame is drawn");
    (own, shell.stats().quads)
}

pub fn measure(table: &mut Table) {
    let light =
        |at: usize| format!("l{at}: {{ at: [{}, {}], radius: 120, flicker: 0.5 }},", 50 + at * 100, 100 + at % 3 * 120);
    let lights: String = (0..LIGHTS).map(light).collect();
    let particles =
        "rain: { kind: 'rain', count: 1000 }, snow: { kind: 'snow', count: 600 }, dust: { kind: 'dust', count: 200 },
        smoke: { kind: 'smoke', at: [200, 400], count: 50 }, sparks: { kind: 'sparks', at: [600, 250], count: 150 }";
    let (bare, _) = frame_of("");
    let (full, quads) =
        frame_of(&format!("ambientLight: '#446', lights: {{ {lights} }}, particles: {{ {particles} }}"));
    assert!(quads > PARTICLES * 9 / 10, "nearly all the particles are in view: {quads} rectangles");
    let added = full.cpu.saturating_sub(bare.cpu);
    table
        .row("2,000 particles and 8 lights: what they add to our CPU time a frame", "at most 1 ms", time(added))
        .peer(format!("{} with them, {} without", time(full.cpu), time(bare.cpu)))
        .met(added.as_micros() <= 1000);
}

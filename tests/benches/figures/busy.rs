//! What a frame of a busy scene costs.

use tempfile::TempDir;
use wayfare_pack::Packer;

use crate::player::{disc, frame, open, write};
use crate::table::{Table, median, time};

const SPRITES: usize = 1000;

/// Animated sprites of forty kinds, all in view, over a map of 40 by 23 tiles.
pub fn measure(table: &mut Table) {
    let folder = TempDir::new().expect("there is a folder for the game");
    let (folder, mut rng) = (folder.path(), fastrand::Rng::with_seed(9));
    let each = |line: &mut dyn FnMut(usize) -> String| (0..SPRITES).map(line).collect::<String>();
    let props = each(&mut |at| {
        let (art, other) = (at % 40, (at + 1) % 40);
        format!(
            "p{at}: {{ img: 's{art}', anims: {{ a: {{ frames: ['s{art}', 's{other}'], fps: 60, loop: true }} }} }},"
        )
    });
    let (plays, places) = (
        each(&mut |at| format!("{{ play: ['p{at}', 'a'] }},")),
        each(&mut |at| format!("p{at}: {{ x: {}, y: {} }},", rng.u32(20..1260), rng.u32(40..720))),
    );
    let tiles: Vec<_> = (0..40 * 23).map(|_| rng.u8(1..=4).to_string()).collect();
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="40" height="23" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="4" columns="2"><image source="t.png" width="64" height="64"/></tileset>
        <layer name="ground" width="40" height="23"><data encoding="csv">{}</data></layer></map>"#,
        tiles.join(",")
    );
    write(folder, "game.json5", "{ id: 'busy', title: 'Busy', size: [1280, 736], start: { room: 'a' } }");
    write(
        folder,
        "rooms/a.json5",
        format!("{{ name: 'A', tilemap: 'm.tmx', props: {{ {props} }}, onEnter: [{plays}] }}"),
    );
    write(folder, "layout/a.json5", format!("{{ props: {{ {places} }} }}"));
    write(folder, "maps/m.tmx", map);
    for art in 0..40 {
        write(folder, &format!("art/s{art}.svg"), disc(art * 9));
    }
    image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([x as u8, 90 + y as u8, 40]))
        .save(folder.join("maps/t.png"))
        .expect("it is written");

    let (mut shell, _data) = open(Packer::new(folder).pack().bundle().expect("the busy scene packs").clone());
    shell.advance(20_000);
    let own = median(501, || frame(&mut shell, |shell| shell.advance(17)));
    let stats = shell.stats();
    assert!(stats.frames > 100 && stats.quads > SPRITES + 900, "every frame draws every sprite and tile: {stats:?}");
    let what = "1,000 animated sprites over 920 tiles";
    table.row(format!("{what}: draw calls"), "at most 10", stats.draw_calls.to_string()).met(stats.draw_calls <= 10);
    table
        .row(format!("{what}: our CPU time a frame"), "under 1 ms", time(own.cpu))
        .peer(format!("by the clock: {}", time(own.wall)))
        .met(own.cpu.as_millis() < 1);
}

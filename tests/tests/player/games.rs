//! The games that these tests play.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use image::{ImageFormat, Rgba, RgbaImage};
use tempfile::TempDir;
use wayfare_engine::Bundle;
use wayfare_pack::Packer;

pub struct Files(TempDir);

impl Files {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    /// Adds fields to `game.json5`.
    pub fn and(self, fields: &str) -> Self {
        let game = std::fs::read_to_string(self.path().join("game.json5")).unwrap();
        self.with("game.json5", game.replacen('{', &format!("{{ {fields},"), 1))
    }

    pub fn pack(&self) -> Bundle {
        packed(self.path())
    }
}

fn packed(folder: &Path) -> Bundle {
    let packed = Packer::new(folder).pack();
    let report = || packed.diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect::<Vec<_>>().join("\n");
    packed.bundle().cloned().unwrap_or_else(|| panic!("{}", report()))
}

pub fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let opaque = |[r, g, b]: [u8; 3]| Rgba([r, g, b, 255]);
    RgbaImage::from_fn(width, height, |x, y| opaque(color(x, y))).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn sample_folder() -> PathBuf {
    wayfare_tests::in_checkout("examples/sample")
}

pub static SAMPLE: LazyLock<Bundle> = LazyLock::new(|| packed(&sample_folder()));
pub static INN: LazyLock<Bundle> = LazyLock::new(|| inn().pack());

/// A game with a little of everything, and no art.
pub fn inn() -> Files {
    let game = "{
        id: 'inn', title: 'The Inn', credits: ['Written at the inn'],
        start: { room: 'hall', inventory: ['rope'], unlocked: ['hall', 'yard'] },
        hero: 'ada',
        characters: { ada: { name: 'Ada' }, ben: { name: 'Ben' }, host: { name: 'Host', color: '#88ddaa' } },
        players: { ids: ['ada', 'ben'], start: { ben: { room: 'yard' } } },
        items: { rope: { name: 'rope', look: 'Good rope.' }, coin: { name: 'coin' }, fuel: { name: 'fuel', stack: 5 } },
        audio: { sfx: { bell: 'bell.ogg' } },
        objectives: { rich: { title: 'Find some money', done: { has: 'coin' } }, ring: { title: 'Ring', done: 'rung', optional: true } },
        map: { start: 'town', regions: { town: { name: 'Town' } }, places: {
            hall: { name: 'Front hall', room: 'hall', region: 'town', pos: [25, 40] },
            yard: { name: 'Back yard', room: 'yard', region: 'town', pos: [70, 60] } } },
        travel: { destinations: [
            { id: 'home', name: 'Home', scene: 'hall' },
            { id: 'moon', name: 'Moon', scene: 'moon', description: 'Quiet, and rather dusty.', seconds: 8, cost: [{ item: 'fuel', count: 2 }] },
            { id: 'mars', name: 'Mars', scene: 'moon', unlocked: false } ] },
    }";
    let hall = "{
        name: 'Hall',
        hotspots: { table: { name: 'table' }, bell: { name: 'bell' }, tank: { name: 'tank' }, bed: { name: 'bed' }, ship: { name: 'ship', shuttle: true } },
        props: { penny: { name: 'penny', visible: { not: { has: 'coin' } } } },
        actors: { host: { char: 'host' } },
        exits: { door: { name: 'door', to: 'yard' } },
        look: { table: 'A table.', penny: 'It shines.' },
        on: [
            { verb: 'take', a: 'penny', do: [{ gain: 'coin' }] },
            { verb: 'use', a: 'tank', do: [{ gain: 'fuel', count: 2 }, { toast: 'Filled up.' }] },
            { verb: 'use', a: 'rope', b: 'bell', do: [{ set: 'tied' }] },
            { verb: 'use', a: 'bell', do: [{ sfx: 'bell', caption: 'A bell rings' }, { set: 'rung' },
                { cutscene: [{ shake: 900 }, 'Who is there?', 'Nobody, it seems.', { set: 'listened' }] }] },
            { verb: 'use', a: 'bed', do: ['Good night.', { end: true }] },
        ],
        talk: { host: [{ topic: 'Any rooms?', do: [{ say: ['host', 'Only the one.'] }] }, { topic: 'Nice weather.' }, { topic: 'Seen my ship?' }] },
    }";
    let layout = "{
        walk: { area: [[10, 290], [630, 290], [630, 390], [10, 390]] },
        entries: { default: [320, 360] },
        hotspots: { door: { rect: [570, 160, 56, 130] }, table: { rect: [200, 220, 150, 70] }, bell: { rect: [400, 100, 12, 12] },
            tank: { rect: [120, 200, 50, 90] }, bed: { rect: [190, 60, 120, 50] }, ship: { rect: [14, 170, 80, 120] } },
        props: { penny: { x: 215, y: 250, h: 12 } },
        actors: { host: { x: 490, y: 310 } },
    }";
    Files::new()
        .with("game.json5", game)
        .with("audio/bell.ogg", include_bytes!("../../sounds/tone.ogg"))
        .with("rooms/hall.json5", hall)
        .with("layout/hall.json5", layout)
        .with("rooms/yard.json5", "{ name: 'Yard', exits: { back: { name: 'way back', to: 'hall' } } }")
        .with("layout/yard.json5", "{ hotspots: { back: { rect: [10, 160, 56, 130] } } }")
        .with("rooms/moon.json5", "{ name: 'Crater' }")
        .with("layout/moon.json5", "{ entries: { default: [320, 360] } }")
}

/// One room in which nothing but its art shows.
pub fn close_up(game: &str, room: &str, layout: &str) -> Files {
    Files::new()
        .with("game.json5", format!("{{ id: 'art', title: 'Art', start: {{ room: 'a' }}, {game} }}"))
        .with("rooms/a.json5", format!("{{ name: 'A', hero: false, {room} }}"))
        .with("layout/a.json5", format!("{{ {layout} }}"))
}

//! The language server, driven as an editor would.

mod completion;
mod diagnostics;
mod navigation;
mod rename;
mod yarn;

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use wayfare_tests::editor::Editor;

const GAME: &str = "game.json5";
const HALL: &str = "rooms/hall.json5";
const YARD: &str = "rooms/yard.json5";
const WALK: &str = "tests/walk.play";

/// Both rooms have a `door`, and the `key` is both a prop and an item.
const FILES: &[(&str, &str)] = &[
    (
        GAME,
        "{
  id: 'inn', title: 'The Inn',
  start: { room: 'hall', flags: { purse: 3 } },
  characters: { mab: { name: 'Mab' } },
  items: {
    key: { name: 'brass key' },
    coin: { name: 'old coin', stack: 9 },
  },
  routines: { pay: { params: ['what'], do: [{ lose: '@what' }] } },
}
",
    ),
    (
        HALL,
        "{
  name: 'Hall', vars: { knocks: 0 },
  hotspots: { door: { name: 'door' } },
  props: { key: { name: 'key', states: { lying: null, gone: null } } },
  actors: { host: { char: 'mab' } },
  exits: { out: { name: 'out', /* 🎩 */ to: 'yard', entry: 'gate' } },
  on: [
    { verb: 'take', a: 'key', do: [{ gain: 'key' }, { prop: ['key', 'gone'] }, { gain: 'coin', count: 2 }] },
    { verb: 'use', a: 'door', do: [{ inc: 'here.knocks' }, { once: ['My purse has {flag:purse}.', { inc: 'purse' }] }] },
    { verb: 'give', a: 'coin', b: 'host', if: { expr: 'purse > 1 and has(\"coin\")' }, do: { call: 'pay', with: { what: 'coin' } } },
  ],
  talk: { host: [{ id: 'rumour', topic: 'Any news?', once: true, do: [{ say: ['host', 'One coin of {count:coin}.'] }] }] },
}
",
    ),
    (
        YARD,
        "{
  name: 'Yard',
  hotspots: { door: { name: 'shed door' } },
  exits: { back: { name: 'back', to: 'hall' } },
  look: { door: 'I knocked {flag:hall.knocks} times.' },
  on: [{ verb: 'use', a: 'door', if: { seen: 'rumour' }, do: [{ hide: 'hall.door' }, { end: true }] }],
}
",
    ),
    (
        "layout/hall.json5",
        "{
  hotspots: { door: { rect: [10, 10, 60, 90] }, out: { rect: [500, 10, 60, 90] } },
  props: { key: { x: 200, y: 300, h: 40 } },
  actors: { host: { x: 300, y: 300 } },
}
",
    ),
    (
        "layout/yard.json5",
        "{
  entries: { gate: [50, 300], well: [90, 300] },
  hotspots: { door: { rect: [10, 10, 60, 90], approach: 'gate' }, back: { rect: [500, 10, 60, 90] } },
}
",
    ),
    (
        WALK,
        "# The door, the key and the coin.
do take key
do use door
expect { flag: 'purse', eq: 4 }
expect hall.knocks
do talk host
choose 1
choose 1
do give coin host
do use out
expect { room: 'yard' }
do use door
expect event end
",
    ),
];

fn write(folder: &Path, file: &str, text: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join(file), text).unwrap();
}

fn write_inn(folder: &Path) {
    for (file, text) in FILES {
        write(folder, file, text);
    }
}

/// The inn, with `more` files, open in an editor.
fn inn(more: &[(&str, &str)]) -> (TempDir, Editor) {
    let folder = tempfile::Builder::new().prefix("Café [inn] ").tempdir().unwrap();
    write_inn(folder.path());
    for (file, text) in more {
        write(folder.path(), file, text);
    }
    let editor = Editor::start(folder.path());
    (folder, editor)
}

/// One of the inn's files, with a part of it replaced.
fn changed(file: &str, old: &str, new: &str) -> String {
    let (_, text) = FILES.iter().find(|(name, _)| *name == file).unwrap();
    assert!(text.contains(old), "{file} has no {old}");
    text.replacen(old, new, 1)
}

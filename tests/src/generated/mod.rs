//! Games written by a program: small ones that mix every construct, and large ones that are hard to prove.

mod adventure;
mod commands;
mod dialogue;
mod motion;
mod panels;
mod parameters;
mod parties;
mod patches;
mod progress;
mod races;
mod small;
mod snares;
mod staging;
mod styles;
mod sums;
mod trodden;
mod zones;

use std::collections::BTreeMap;
use std::path::Path;

pub use adventure::Adventure;
pub use panels::{panelled, with_panels};
pub use parties::party;
pub use patches::{patchable, patched, probes};
pub use races::{RACE_UNIT, racing};
use serde_json::{Map, Value, json};
pub use small::{ENDLESS_COUNTER, ENDLESS_COUNTER_LIMIT, returning, small, talkative};
pub use snares::snared;
pub use styles::styled;
pub use sums::ANSWERS;
use tempfile::TempDir;
pub use trodden::{HALL_EDGES, HALL_TAPS, trodden};
use wayfare_engine::Bundle;
use wayfare_pack::Packer;
pub use zones::Zones;

/// A game's JSON documents by their paths, without the extension. A text is a file of another kind, by its whole path.
#[derive(Clone, Debug, Default)]
pub struct Documents(pub BTreeMap<String, Value>);

impl Documents {
    /// A game that starts in the first of `rooms`, unless it says otherwise. Everything in a room gets a place.
    pub fn new(mut game: Value, rooms: Value) -> Self {
        let mut documents = Self::default();
        for (id, room) in rooms.as_object().expect("rooms by id") {
            fill(&mut game["start"]["room"], json!(id));
            documents.add_room("rooms", id, room.clone());
        }
        fill(&mut game["id"], json!("generated"));
        fill(&mut game["title"], json!("Generated"));
        documents.0.insert("game".into(), game);
        documents
    }

    /// `folder` is `rooms` or `room-types`.
    pub fn add_room(&mut self, folder: &str, id: &str, mut room: Value) {
        fill(&mut room["name"], json!(id));
        if room.get("type").is_none() {
            self.0.insert(format!("layout/{id}"), layout(&room));
        }
        self.0.insert(format!("{folder}/{id}"), room);
    }

    pub fn write(&self, folder: &Path) {
        let write = |name: &str, bytes: &[u8]| {
            let path = folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        };
        for (name, document) in &self.0 {
            match document {
                Value::String(text) => write(name, text.as_bytes()),
                _ => write(&format!("{name}.json5"), &serde_json::to_vec_pretty(document).unwrap()),
            }
        }
        if self.0.get("game").is_some_and(|game| game["audio"]["sfx"] == staging::audio()["sfx"]) {
            for (name, bytes) in staging::FILES {
                write(name, bytes);
            }
        }
    }

    pub fn folder(&self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.write(folder.path());
        folder
    }

    pub fn pack(&self) -> Bundle {
        let folder = self.folder();
        let packed = Packer::new(folder.path()).pack();
        packed.bundle().unwrap_or_else(|| panic!("{:#?}\n{self}", packed.diagnostics)).clone()
    }
}

impl std::fmt::Display for Documents {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0
            .iter()
            .filter(|(name, _)| !name.starts_with("layout/"))
            .try_for_each(|(name, json)| writeln!(out, "{name}: {json}"))
    }
}

fn fill(field: &mut Value, default: Value) {
    if field.is_null() {
        *field = default;
    }
}

fn push(list: &mut Value, entry: Value) {
    fill(list, json!([]));
    list.as_array_mut().expect("a list").push(entry);
}

/// All within a few steps of the entry, so that no walk closes a travel screen.
fn layout(room: &Value) -> Value {
    let placed = |groups: &[&str], place: &dyn Fn(usize) -> Value| {
        let ids = groups.iter().filter_map(|group| room[group].as_object()).flat_map(Map::keys);
        ids.enumerate().map(|(index, id)| (id.clone(), place(index))).collect::<Map<_, _>>()
    };
    json!({
        "walk": { "area": [[250, 300], [390, 300], [390, 380], [250, 380]] },
        "entries": { "default": [320, 360] },
        "hotspots": placed(&["exits", "hotspots"], &|at| json!({ "rect": [250 + 28 * (at % 5), 270 - 28 * (at / 5 % 9), 25, 25] })),
        "props": placed(&["props"], &|at| json!({ "x": 380 - 25 * (at % 5), "y": 310, "h": 20 })),
        "actors": placed(&["actors"], &|at| json!({ "x": 260 + 40 * (at % 3), "y": 375 })),
    })
}

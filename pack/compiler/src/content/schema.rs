//! The JSON Schemas of content, made from the same declarations that read it.

use serde_json::{Value, json};

use super::{Game, Layout, Mod, Room};
use crate::syntax::{Definitions, Shape};

const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

/// One JSON Schema (draft 7) that any content file satisfies. Its `definitions` has `Game`, `Room`, `Layout`, `Mod` and
/// all that they hold, with each field explained.
pub fn json_schema() -> Value {
    let mut definitions = Definitions::new();
    let files = [Game::schema, Room::schema, Layout::schema, Mod::schema].map(|schema| schema(&mut definitions));
    for file in ["Game", "Room", "Layout", "Mod"] {
        definitions[file]["properties"]["$schema"] = json!({ "description": "For editors.", "type": "string" });
    }
    json!({ "$schema": DRAFT, "title": "Wayfare content", "anyOf": files, "definitions": definitions })
}

/// A kind of content file.
pub struct FileKind {
    /// `game`, `room`, `layout`, `mod`, or a field of the game.
    pub name: &'static str,
    /// The paths of such files, without their extension.
    pub globs: Vec<String>,
    /// Where its schema is in [`json_schema`].
    pointer: String,
}

impl FileKind {
    pub fn all() -> Vec<Self> {
        let kind = |name, globs: &[&str], pointer: &str| Self {
            name,
            globs: globs.iter().map(|&glob| glob.into()).collect(),
            pointer: format!("/definitions/{pointer}"),
        };
        let mut kinds = vec![
            kind("game", &["/game"], "Game"),
            kind("room", &["/rooms/*", "/room-types/*"], "Room"),
            kind("layout", &["/layout/*"], "Layout"),
            kind("mod", &["/mod"], "Mod"),
        ];
        kinds.extend(Game::KEYS.iter().map(|&key| kind(key, &[&format!("/{key}")], &format!("Game/properties/{key}"))));
        kinds
    }

    /// Its schema, which stands alone.
    pub fn schema(&self) -> Value {
        let mut schema = json_schema();
        schema["anyOf"] = json!([{ "$ref": format!("#{}", self.pointer) }]);
        schema
    }

    /// Its schema as a reference into `file`, which holds [`json_schema`].
    pub fn reference(&self, file: &str) -> Value {
        json!({ "$schema": DRAFT, "$ref": format!("{file}#{}", self.pointer) })
    }
}

//! `wayfare new`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::schema::{self, write_json, write_text};
use super::{Exit, note};

macro_rules! template {
    ($($file:literal,)+) => {
        &[$(($file, include_str!(concat!("../../templates/new/", $file)))),+]
    };
}

const TEMPLATE: &[(&str, &str)] = template![
    "README.md",
    "art/cat.svg",
    "art/hero/idle.svg",
    "art/hero/talk.svg",
    "art/hero/walk1.svg",
    "art/hero/walk2.svg",
    "art/items/key.svg",
    "art/items/matches.svg",
    "art/props/fire.svg",
    "art/props/logs.svg",
    "art/props/pot.svg",
    "art/rooms/garden.svg",
    "art/rooms/parlour.svg",
    "game.json5",
    "layout/garden.json5",
    "layout/parlour.json5",
    "rooms/garden.json5",
    "rooms/parlour.json5",
    "tests/walkthrough.play",
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make, whose name becomes the game's title; it must be absent or empty
    dir: PathBuf,
}

pub(super) fn run(Args { dir }: Args) -> Result<(), Exit> {
    let shown = dir.display();
    let cannot = |error| Exit::fault(format_args!("cannot make the folder {shown}: {error}"));
    std::fs::create_dir_all(&dir).map_err(cannot)?;
    // Dot files, such as a fresh repository's, may be there.
    let is_taken = |entry: std::fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    if dir.read_dir().map_err(cannot)?.flatten().any(is_taken) {
        return Err(Exit::fault(format_args!("{shown} is not empty: name a new folder")));
    }
    let whole = dir.canonicalize().map_err(cannot)?;
    let (id, title) = names(&whole.file_name().unwrap_or_default().to_string_lossy());
    let title = title.replace('\\', "\\\\").replace('\'', "\\'");
    for (file, text) in TEMPLATE {
        write_text(&dir.join(file), &text.replace("@ID@", &id).replace("@TITLE@", &title))?;
    }
    set_up_editor(&dir.join(".vscode"))?;
    note(format_args!("Made a game in {shown}. In that folder, `wayfare play .` plays it."));
    Ok(())
}

/// The id and the title of a game in a folder of this name.
fn names(folder: &str) -> (String, String) {
    let words: Vec<_> = folder
        .split(|c: char| c.is_whitespace() || c.is_control() || "-_".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let plain = words.iter().map(|word| word.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), ""));
    let id = plain.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if id.is_empty() {
        return ("my-game".into(), "My Game".into());
    }
    let capital = |word: &&str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    // Braces are dropped from the title, where they would begin a placeholder.
    (id, words.iter().map(capital).collect::<Vec<String>>().join(" ").replace(['{', '}'], ""))
}

/// VS Code reads JSON by itself, and JSON5 through the extension that is recommended here.
fn set_up_editor(folder: &Path) -> Result<(), Exit> {
    let schemas = |extension: &str| -> Value {
        let entry = |kind: wayfare_compiler::content::FileKind| {
            let globs: Vec<_> = kind.globs.iter().map(|glob| format!("{glob}.{extension}")).collect();
            json!({ "fileMatch": globs, "url": format!("./.vscode/schemas/{}", schema::file_name(&kind)) })
        };
        schema::written_kinds().map(entry).collect()
    };
    let settings = json!({ "json5.schemas": schemas("json5"), "json.schemas": schemas("json") });
    let extensions = json!({ "recommendations": ["BlueGlassBlock.better-json5"] });
    for (path, json) in [(folder.join("settings.json"), settings), (folder.join("extensions.json"), extensions)] {
        if path.exists() {
            note(format_args!("Left {} as it is.", path.display()));
        } else {
            write_json(&path, &json)?;
        }
    }
    schema::write_all(&folder.join("schemas"))
}

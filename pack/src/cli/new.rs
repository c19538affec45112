//! `wayfare new`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::schema::{self, write_file, write_json};
use super::{Exit, note};

/// Every file under `templates`, by its path from there.
const TEMPLATES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// Nine verbs and a sentence line, at 320 by 200
    Classic,
    /// Two clicks, portraits, light and rain, at 320 by 180
    Pixel,
    /// A painted picture book, with bubbles and a narrator
    Storybook,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make, whose name becomes the game's title; it must be absent or empty
    dir: PathBuf,
    /// The look to start from; without it, a plain game with the built-in interface
    #[arg(long)]
    style: Option<Style>,
}

pub(super) fn run(Args { dir, style }: Args) -> Result<(), Exit> {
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
    let template = match style {
        None => "new/",
        Some(Style::Classic) => "classic/",
        Some(Style::Pixel) => "pixel/",
        Some(Style::Storybook) => "storybook/",
    };
    for (path, bytes) in TEMPLATES {
        match path.strip_prefix(template) {
            Some(file @ "game.json5") => {
                let text = String::from_utf8_lossy(bytes).replace("@ID@", &id).replace("@TITLE@", &title);
                write_file(&dir.join(file), text)?;
            }
            Some(file) => write_file(&dir.join(file), bytes)?,
            None => {}
        }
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

//! `wayfare schema`

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Exit, note, print};
use crate::json_schema;
use wayfare_compiler::content::FileKind;
use wayfare_compiler::output::write_atomically;

/// The file that the others refer to.
const WHOLE: &str = "wayfare.schema.json";

#[derive(clap::Args)]
pub(super) struct Args {
    /// game, room, layout, mod, or a field of the game that has a file of its own; by default one schema for all
    #[arg(conflicts_with = "output")]
    kind: Option<String>,
    /// Write a schema for each kind of file into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    match (args.kind, args.output) {
        (_, Some(folder)) => {
            write_all(&folder).map(|()| note(format_args!("Wrote the schemas to {}", folder.display())))
        }
        (None, None) => print(format_args!("{:#}", json_schema())),
        (Some(name), None) => match FileKind::all().into_iter().find(|kind| kind.name == name) {
            Some(kind) => print(format_args!("{:#}", kind.schema())),
            None => {
                Err(Exit::usage(format_args!("\"{name}\" is none of game, room, layout, mod and the game's fields")))
            }
        },
    }
}

/// The kinds that get a file of their own: not the game's fields that are single words.
pub(super) fn written_kinds() -> impl Iterator<Item = FileKind> {
    const PLAIN: &[&str] = &[
        "id",
        "title",
        "version",
        "lang",
        "size",
        "pixelArt",
        "hero",
        "hintItem",
        "hintVoice",
        "saveVersion",
        "icon",
        "appId",
    ];
    FileKind::all().into_iter().filter(|kind| !PLAIN.contains(&kind.name))
}

pub(super) fn file_name(kind: &FileKind) -> String {
    format!("{}.schema.json", kind.name)
}

pub(super) fn write_all(folder: &Path) -> Result<(), Exit> {
    write_json(&folder.join(WHOLE), &json_schema())?;
    written_kinds().try_for_each(|kind| write_json(&folder.join(file_name(&kind)), &kind.reference(WHOLE)))
}

pub(super) fn write_json(path: &Path, json: &Value) -> Result<(), Exit> {
    write_file(path, format!("{json:#}\n"))
}

pub(super) fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Exit> {
    write_atomically(path, |file| file.write_all(bytes.as_ref()))
        .map_err(|error| Exit::fault(format_args!("cannot write {}: {error}", path.display())))
}

//! `wayfare inspect`

use indicatif::HumanBytes;

use super::{Exit, GameArgs, open, print};
use crate::inspect::{self, Contents, Weight};
use wayfare_compiler::files::Folder;

/// How many rows of each table are shown without `--all`.
const FEW: usize = 30;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Show every row, and not only the heaviest of each table
    #[arg(long)]
    all: bool,
    /// Print all of it as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let opened = open(&args.game)?;
    let mut contents = inspect::contents(&opened.bundle).map_err(Exit::fault)?;
    if let Some(source) = &opened.source_map {
        let folder = Folder::open(&args.game.game, &args.game.mods).map_err(Exit::fault)?;
        contents.left_out = Some(inspect::left_out(source, &folder, &opened.files));
    }
    match args.json {
        true => print(serde_json::to_string(&contents).map_err(Exit::fault)?),
        false => describe(&contents, if args.all { usize::MAX } else { FEW }),
    }
}

fn size(bytes: u64) -> String {
    if bytes == 0 { "-".into() } else { HumanBytes(bytes).to_string() }
}

fn describe(contents: &Contents, most: usize) -> Result<(), Exit> {
    let weights = |weight: Weight| [weight.bytes, weight.story, weight.ground, weight.art, weight.sound].map(size);
    print(format_args!("{} ({}): {}", contents.title, contents.id, size(contents.bytes)))?;

    let sections = contents.sections.iter().map(|of| vec![of.kind.into(), of.count.to_string(), size(of.bytes)]);
    table(&["Sections", "Count", "Size"], 1, sections, most)?;
    let rooms = contents.rooms.iter().map(|room| {
        let names = [room.id.clone(), room.room_type.clone().unwrap_or_default()];
        [&names[..], &weights(room.weight), &[room.pages.to_string(), size(room.texture_bytes)]].concat()
    });
    table(&["Room", "Type", "Size", "Story", "Ground", "Art", "Sound", "Pages", "Textures"], 2, rooms, most)?;
    let types = contents
        .types
        .iter()
        .map(|of| [&[of.id.clone(), of.kind.into(), of.uses.to_string()][..], &weights(of.weight)].concat());
    table(&["Type", "Kind", "Uses", "Size", "Story", "Ground", "Art", "Sound"], 2, types, most)?;
    let assets = contents.assets.iter().map(|asset| vec![asset.file.clone(), asset.kind.into(), size(asset.bytes)]);
    table(&["Asset", "Kind", "Size"], 2, assets, most)?;
    match contents.left_out.as_deref() {
        None => print("\nInspect the game's folder to see what was left out."),
        Some([]) => print("\nNothing was left out."),
        Some(left) => {
            table(&["Left out", "Kind"], 2, left.iter().map(|left| vec![left.id.clone(), left.kind.into()]), most)
        }
    }
}

/// The first `words` columns are set to the left, and the figures after them to the right.
fn table(
    heads: &[&str],
    words: usize,
    rows: impl ExactSizeIterator<Item = Vec<String>>,
    most: usize,
) -> Result<(), Exit> {
    let count = rows.len();
    if count == 0 {
        return Ok(());
    }
    let lines: Vec<Vec<String>> =
        [heads.iter().map(|&head| head.into()).collect()].into_iter().chain(rows.take(most)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..heads.len()).map(width).collect();
    print("")?;
    for line in &lines {
        let cells = line.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column < words {
            true => format!("{cell:<width$}"),
            false => format!("{cell:>width$}"),
        });
        print(cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    if count > most { print(format_args!("and {} more (--all shows them)", count - most)) } else { Ok(()) }
}

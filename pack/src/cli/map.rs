//! `wayfare map`

use std::path::PathBuf;

use super::{Exit, GameArgs, note, open};
use wayfare_compiler::output::Output;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The page to write; it needs no other file and no network
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let game = open(&args.game)?;
    super::game::spare(&game.files, Output::Map, &args.output)?;
    let page = crate::map::page(game.bundle.story(), game.source_map.as_ref());
    let path = args.output.display();
    Output::Map
        .write(&args.output, |file| file.write_all(page.as_bytes()))
        .map_err(|error| Exit::fault(format_args!("cannot write {path}: {error}")))?;
    note(format_args!("Wrote {path}"));
    Ok(())
}

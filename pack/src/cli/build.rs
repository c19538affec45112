//! `wayfare build`

use std::path::PathBuf;

use super::{Exit, GameArgs, game, note, show};
use wayfare_compiler::output::Output;
use wayfare_compiler::packer::write_bundle;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The bundle to write; it is left as it was if the build fails
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let bundle = match args.game.packer()? {
        None => {
            game::spare(&[], Output::Bundle, &args.output)?;
            game::open_bundle(&args.game.game)?
        }
        Some(mut packer) => {
            let packed = game::pack(&mut packer);
            show(&packed.diagnostics);
            game::spare(&packed.files, Output::Bundle, &args.output)?;
            packed.bundle().cloned().ok_or(Exit::Fault)?
        }
    };
    let path = args.output.display();
    write_bundle(&bundle, &args.output).map_err(|error| Exit::fault(format_args!("cannot write {path}: {error}")))?;
    note(format_args!("Wrote {path} ({})", indicatif::HumanBytes(bundle.source().size())));
    Ok(())
}

//! `wayfare play`

use std::path::PathBuf;

use wayfare_player::Options;

use super::{Exit, GameArgs, open};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Start at this checkpoint, past the title screen and the autosave
    #[arg(long, value_name = "CHECKPOINT")]
    at: Option<String>,
    /// Keep saves and settings here, not in the system's usual place
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let bundle = open(&args.game)?.bundle;
    let mut options = Options::default();
    (options.checkpoint, options.data_dir) = (args.at, args.data_dir);
    wayfare_player::run(bundle, options).map_err(Exit::fault)
}

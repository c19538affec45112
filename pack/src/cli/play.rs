//! `wayfare play`

use std::path::PathBuf;

use wayfare_player::Options;

use super::{Exit, GameArgs, game, note, open, serve, show};
use wayfare_editor::{Author, Terminal};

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
    #[command(flatten)]
    browser: serve::Args,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    if args.browser.web {
        return serve::run(&args.game, args.at.as_deref(), args.browser);
    }
    let mut options = Options::default();
    let bundle = match args.game.packer()? {
        None => open(&args.game)?.bundle,
        Some(mut packer) => {
            let packed = game::pack(&mut packer);
            let bundle = packed.bundle().cloned().ok_or(Exit::Fault).inspect_err(|_| show(&packed.diagnostics))?;
            let (saves, terminal) = (args.data_dir.clone(), Terminal { note: |line| note(line), show });
            options.hook = Some(Box::new(Author::new(packer.0, args.game.game, args.game.mods, saves, terminal)));
            note("Edits show at once. F1 opens the author's overlay.");
            bundle
        }
    };
    (options.checkpoint, options.data_dir) = (args.at, args.data_dir);
    wayfare_player::run(bundle, options).inspect_err(wayfare_player::startup::retry_under_x11).map_err(Exit::fault)
}

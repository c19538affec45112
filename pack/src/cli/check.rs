//! `wayfare check`

use super::{Exit, GameArgs, game, note, print, show};
use crate::Severity;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object a line on standard output
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let diagnostics = match args.game.packer()? {
        Some(mut packer) => game::pack(&mut packer).diagnostics,
        None => game::open_bundle(&args.game.game).map(|_| Vec::new())?,
    };
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    let printed = if args.json {
        diagnostics.iter().try_for_each(|diagnostic| print(diagnostic.to_json()))
    } else {
        show(&diagnostics);
        let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        note(format_args!("{}, {}", count(errors, "error"), count(warnings, "warning")));
        Ok(())
    };
    if errors > 0 || (warnings > 0 && args.deny_warnings) { Err(Exit::Fault) } else { printed }
}

//! `wayfare check`

use std::path::PathBuf;

use super::{Exit, GameArgs, game, note, print, show};
use crate::{Packer, Severity};
use wayfare_compiler::diagnostics::{Report, Span};
use wayfare_compiler::lint;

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
    /// Also warn of everything that a save of this earlier release would lose
    #[arg(long, value_name = "OLD.wfb")]
    since: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let release = args.since.as_deref().map(game::open_bundle).transpose()?;
    let diagnostics = match args.game.packer()? {
        Some(packer) => game::pack(&mut release.into_iter().fold(packer, Packer::since)).diagnostics,
        None => {
            let (bundle, mut report) = (game::open_bundle(&args.game.game)?, Report::default());
            if let Some(release) = release {
                lint::since(release.story(), bundle.story(), Span::default(), &mut report);
            }
            report.diagnostics()
        }
    };
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    if args.json {
        for diagnostic in diagnostics.iter() {
            print(diagnostic.to_json())?;
        }
    } else {
        show(&diagnostics);
        let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        note(format_args!("{}, {}", count(errors, "error"), count(warnings, "warning")));
    }
    if errors > 0 || (warnings > 0 && args.deny_warnings) { Err(Exit::Fault) } else { Ok(()) }
}

//! The `wayfare` command: a file for each subcommand.

mod build;
mod check;
mod export;
mod game;
mod inspect;
mod lsp;
mod map;
mod new;
mod output;
mod play;
mod prove;
mod run;
mod schema;
mod scratch;
mod serve;
mod test;
mod text;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
pub(crate) use game::{GameArgs, open};
pub(crate) use output::{Exit, note, print, progress, show};

/// Checks, packs, plays, tests and proves point-and-click adventures.
#[derive(Parser)]
#[command(name = "wayfare", version, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUSES: &str = "Exit status: 0 fine; 1 the game, bundle or test is at fault; 2 wrong usage; 3 no verdict.";

#[derive(Subcommand)]
enum Command {
    /// Write a small game to start from
    New(new::Args),
    /// Report every mistake in a game
    Check(check::Args),
    /// Pack a game into one bundle file
    Build(build::Args),
    /// Play a game in a window
    Play(play::Args),

    /// Play a playscript headless, and print a line of JSON for each step
    Run(run::Args),
    /// Play every tests/*.play headless
    Test(test::Args),
    /// Prove that the end can be reached from every state that a player can get into
    Prove(prove::Args),
    /// Write a page with the map of the rooms and the graph of the puzzles
    Map(map::Args),

    /// Show what is in the bundle and what it weighs
    Inspect(inspect::Args),
    /// Write and merge translation files, count what is missing, and export recording scripts
    Text(text::Args),
    /// Make a package to ship, for a desktop, Android, iOS or the web
    Export(export::Args),

    /// Serve an editor through the Language Server Protocol, on standard input and output
    Lsp(lsp::Args),
    /// Print the JSON Schemas of content, for editors
    Schema(schema::Args),
    /// Print a script that completes wayfare's commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Build(args) => build::run(args),
        Command::Play(args) => play::run(args),

        Command::Run(args) => run::run(args),
        Command::Test(args) => test::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Map(args) => map::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Text(args) => text::run(args),

        Command::Export(args) => export::run(args),
        Command::Lsp(_) => lsp::run(),
        Command::Schema(args) => schema::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wayfare", &mut script);
            print(String::from_utf8_lossy(&script).trim_end())
        }
    };
    outcome.map_or_else(|exit| ExitCode::from(exit as u8), |()| ExitCode::SUCCESS)
}

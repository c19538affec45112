//! `wayfare play --web`

use std::path::PathBuf;

use wayfare_engine::Game;

use super::{Exit, GameArgs, note, open, print};
use crate::export::web::{self, Runtime, Server, Site};
use crate::export::{App, Builder};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    /// Serve the game to a browser on this computer, in place of opening a window
    #[arg(long, conflicts_with = "data_dir", help_heading = "Web")]
    pub web: bool,
    /// The port to serve on, or 0 for any that is free. A browser keeps saves for each port
    #[arg(long, value_name = "N", default_value_t = 8370, requires = "web", help_heading = "Web")]
    port: u16,
    /// A ready runtime: the runtime-… folder of an export
    #[arg(long, value_name = "DIR", requires = "web", help_heading = "Web")]
    player: Option<PathBuf>,
    /// Build the runtime without optimising: sooner done, but large and slow
    #[arg(long, requires = "web", help_heading = "Web")]
    debug: bool,
}

pub(super) fn run(game: &GameArgs, checkpoint: Option<&str>, args: Args) -> Result<(), Exit> {
    let pack = || {
        let bundle = open(game)?.bundle;
        if let Some(checkpoint) = checkpoint {
            Game::new(bundle.clone(), 0).start_at(checkpoint).map_err(Exit::fault)?;
        }
        App::of(bundle, None).map_err(Exit::fault)
    };
    let app = pack()?;
    let server = Server::bind(args.port).map_err(Exit::fault)?;
    let builder = Builder { debug: args.debug, announce: &|step| note(step) };
    let runtime = Runtime::find(args.player.as_deref(), &builder).map_err(Exit::fault)?;
    let site = |app: &App| -> Result<Site, Exit> { web::site(app, &runtime, checkpoint).map_err(Exit::fault) };
    let first = site(&app)?;
    print(format_args!("http://localhost:{}/", server.port))?;
    note("Open that in a browser, and reload it to see edits. Ctrl+C stops the server.");
    // The errors of an edit are printed here, and the last game that packed is served.
    server.serve(first, || site(&pack().ok()?).ok());
    Ok(())
}

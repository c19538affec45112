//! `wayfare lsp`

use std::io;

use super::Exit;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Has no effect: some editors pass it to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run() -> Result<(), Exit> {
    wayfare_lsp::serve(io::stdin(), io::stdout()).map_err(Exit::fault)
}

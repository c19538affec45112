//! The runtime that ships with a game.
#![windows_subsystem = "windows"]

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use wayfare_player::{Options, PlayerError};

const USAGE: &str = "\
Plays a packed Wayfare game.

Usage: wayfare-player [BUNDLE] [--data-dir DIR]

  BUNDLE          A .wfb file; by default game.wfb beside this program
  --data-dir DIR  Keep saves and settings here, not in the system's usual place
  -h, --help      Print this
  -V, --version   Print the version";

enum Request {
    Play { bundle: Option<PathBuf>, data_dir: Option<PathBuf> },
    Print(&'static str),
}

fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let (mut bundle, mut data_dir) = (None, None);
    while let Some(arg) = args.next() {
        match arg.to_str().unwrap_or_default() {
            "-h" | "--help" => return Ok(Request::Print(USAGE)),
            "-V" | "--version" => return Ok(Request::Print(concat!("wayfare-player ", env!("CARGO_PKG_VERSION")))),
            "--data-dir" => data_dir = Some(args.next().ok_or("--data-dir needs a folder")?.into()),
            word if word.starts_with("--data-dir=") => data_dir = Some(word["--data-dir=".len()..].into()),
            word if word.starts_with('-') || bundle.is_some() => {
                return Err(format!("unexpected argument {}", arg.display()));
            }
            _ => bundle = Some(arg.into()),
        }
    }
    Ok(Request::Play { bundle, data_dir })
}

/// Beside the program, or where a macOS application keeps its files.
fn shipped_bundle() -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let beside = program.with_file_name("game.wfb");
    let resource = program.with_file_name("../Resources/game.wfb");
    if !beside.exists() && resource.exists() { resource } else { beside }
}

fn fail(status: u8, message: String) -> ExitCode {
    // There is nowhere to report that standard error is closed.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(status)
}

fn main() -> ExitCode {
    match parse(std::env::args_os().skip(1)) {
        Err(mistake) => fail(2, format!("{mistake}\n\n{USAGE}")),
        Ok(Request::Print(text)) => writeln!(io::stdout(), "{text}").map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
        Ok(Request::Play { bundle, data_dir }) => {
            let path = bundle.unwrap_or_else(shipped_bundle);
            let mut options = Options::default();
            options.data_dir = data_dir;
            match wayfare_player::open_bundle(&path).and_then(|bundle| wayfare_player::run(bundle, options)) {
                Ok(()) => ExitCode::SUCCESS,
                Err(error @ PlayerError::Bundle(_)) => fail(1, format!("{}: {error}", path.display())),
                Err(error) => fail(1, error.to_string()),
            }
        }
    }
}

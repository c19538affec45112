//! The runtime that ships with a game.
#![windows_subsystem = "windows"]

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wayfare_player::{Options, PlayerError, startup};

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

fn play(path: &Path, data_dir: Option<PathBuf>) -> Result<(), String> {
    let mut options = Options::default();
    options.data_dir = data_dir;
    let played = wayfare_player::open_bundle(path).and_then(|bundle| wayfare_player::run(bundle, options));
    played.inspect_err(startup::retry_under_x11).map_err(|error| match error {
        PlayerError::Bundle(_) => format!("{}: {error}", path.display()),
        _ => error.to_string(),
    })
}

fn main() -> ExitCode {
    let (bundle, data_dir) = match parse(std::env::args_os().skip(1)) {
        Ok(Request::Play { bundle, data_dir }) => (bundle, data_dir),
        Ok(Request::Print(text)) => {
            return writeln!(io::stdout(), "{text}").map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
        }
        Err(mistake) => {
            // There is nowhere to report that standard error is closed.
            let _ = writeln!(io::stderr(), "error: {mistake}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    let folder = data_dir.clone();
    std::panic::set_hook(Box::new(move |panic| startup::report(&panic.to_string(), folder.as_deref())));

    let path = bundle.clone().unwrap_or_else(shipped_bundle);
    let Err(mut message) = play(&path, data_dir.clone()) else { return ExitCode::SUCCESS };
    // Windows unpacks only the program when it is double-clicked inside its archive.
    if bundle.is_none() && !path.exists() {
        message += ". Unpack the whole archive, and start the game from its folder";
    }
    startup::report(&message, data_dir.as_deref());
    ExitCode::FAILURE
}

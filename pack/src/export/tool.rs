//! Other programs: finding them, and running them without a shell.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use super::{ExportError, Result, failed};

/// Looks in `folders`, then on the `PATH`. The error names the tool and says `how` to get it.
pub fn find(name: &str, folders: impl IntoIterator<Item = PathBuf>, how: &str) -> Result<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".bat"] } else { &[""] };
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = folders.into_iter().chain(env::split_paths(&path));
    let mut candidates = folders.flat_map(|folder| endings.iter().map(move |end| folder.join(format!("{name}{end}"))));
    let found = candidates.find(|file| file.is_file()).and_then(|file| std::path::absolute(file).ok());
    found.ok_or_else(|| ExportError(format!("{name} is not installed: {how}")))
}

/// What the program printed. If it fails, the error holds all that it said.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(failed(format_args!("run {name}")))?;
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        Ok(out.trim().into())
    } else {
        Err(ExportError(format!("{name} failed ({}):\n{}", output.status, format!("{out}{err}").trim())))
    }
}

/// For a program that shows its own progress or asks a question. All that it prints goes to standard error.
pub fn attended(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.stdout(std::io::stderr()).status().map_err(failed(format_args!("run {name}")))?;
    status.success().then_some(()).ok_or_else(|| ExportError(format!("{name} failed ({status})")))
}

/// The value of an environment variable that names a path, unless it is empty.
pub fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

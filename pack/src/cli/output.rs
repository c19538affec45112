//! Results go to standard output, and everything else to standard error. `NO_COLOR` is honoured.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{Diagnostic, Severity};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

/// The exit status of a command that stops early. Its message has already been printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// The game, bundle or test is at fault.
    Fault = 1,
    Usage = 2,
    NoVerdict = 3,
}

impl Exit {
    /// Prints `message` as an error.
    pub fn fault(message: impl Display) -> Self {
        note(format_args!("{ERROR}error{ERROR:#}: {message}"));
        Self::Fault
    }

    /// Prints `message` as an error.
    pub fn usage(message: impl Display) -> Self {
        Self::fault(message);
        Self::Usage
    }
}

/// Writes a line of the result to standard output, and flushes it. A closed pipe is no error: the command goes on, so
/// that its files and its exit status are those of the whole run.
pub(crate) fn print(line: impl Display) -> Result<(), Exit> {
    offer(line).map(drop)
}

/// [`print`], which also says whether anyone still reads.
pub(crate) fn offer(line: impl Display) -> Result<bool, Exit> {
    let mut out = io::stdout().lock();
    match writeln!(out, "{line}").and_then(|()| out.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Exit::fault(format_args!("cannot write to standard output: {error}"))),
    }
}

/// Writes a line to standard error. ANSI styles in it are dropped where they are not wanted.
pub(crate) fn note(line: impl Display) {
    // There is nowhere to report that standard error is closed.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Writes diagnostics for people, errors last so that they stay on the screen.
pub(crate) fn show(diagnostics: &[Diagnostic]) {
    for severity in [Severity::Warning, Severity::Error] {
        for diagnostic in diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity) {
            note(format_args!("{}\n", diagnostic.render(true)));
        }
    }
}

/// A spinner with `message` and the time spent, at a terminal only. Given a length, it shows a bar too. It is cleared
/// when dropped.
pub(crate) fn progress(message: impl Into<String>) -> ProgressBar {
    let bar = |state: &indicatif::ProgressState, line: &mut dyn std::fmt::Write| {
        if let Some(length) = state.len().filter(|&length| length > 0) {
            let done = "=".repeat((state.fraction() * 24.0) as usize);
            let _ = write!(line, " [{done:24}] {}/{length}", state.pos());
        }
    };
    let style = ProgressStyle::with_template("{spinner} {msg}{share} {elapsed}").expect("the template is valid");
    let spinner = ProgressBar::no_length().with_style(style.with_key("share", bar)).with_message(message.into());
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner.with_finish(ProgressFinish::AndClear)
}

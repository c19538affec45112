//! Packages to hand to players: a runtime, the bundle, icons, notices and each platform's manifests.

pub mod android;
mod app;
pub mod desktop;
mod icon;
pub mod ios;
mod package;
mod runtime;
mod sources;
mod template;
mod tool;
pub mod web;

use std::fmt::Display;
use std::path::PathBuf;

pub use app::App;
pub use runtime::Builder;

/// The names that the runtimes look for.
const BUNDLE_FILE: &str = "game.wfb";
const NOTICES_FILE: &str = "THIRD-PARTY-NOTICES.txt";
/// Written by `scripts/notices`.
const NOTICES: &str = include_str!("notices.txt");

/// Why there is no package, as the author should read it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ExportError(String);

type Result<T> = std::result::Result<T, ExportError>;

/// A file or folder that was written, and what it is for.
pub struct Written {
    pub path: PathBuf,
    pub purpose: &'static str,
}

/// Puts what was being done in front of an error.
fn failed<E: Display>(doing: impl Display) -> impl FnOnce(E) -> ExportError {
    move |error| ExportError(format!("cannot {doing}: {error}"))
}

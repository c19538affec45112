//! The window, sound and menus that play a Wayfare bundle.
//!
//! ```no_run
//! let bundle = wayfare_player::open_bundle("game.wfb".as_ref())?;
//! wayfare_player::run(bundle, wayfare_player::Options::default())?;
//! # Ok::<(), wayfare_player::PlayerError>(())
//! ```
//!
//! A host program takes part in the running game through a [`Hook`].

#[doc(hidden)]
pub mod audio;
mod bundle_file;
mod error;
mod hook;
mod options;
mod paint;
mod render;
mod screenshot;
mod settings;
mod shell;
#[doc(hidden)]
pub mod storage;
mod ui;
mod window;

pub use bundle_file::open_bundle;
pub use error::PlayerError;
pub use hook::Hook;
pub use options::Options;
pub use render::Graphics;
pub use screenshot::screenshot;
pub use shell::Shell;
pub use window::run;
// For the author's overlay, the phones' shells and the tests.
#[doc(hidden)]
pub use {
    hook::Overlay,
    paint::{Area, ShownText},
    settings::{Setting, Settings},
    shell::{Key, PadButton, Phase, Pointer, ShellEvent, Stats},
    ui::{Command, Control, Insets, Screen, Stage, Tab},
    window::{Remote, Wake, run_on},
    winit,
};

/// A phone's app has no window to resize and is never quit.
const ON_A_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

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
mod bindings;
mod bundle_file;
mod error;
mod paint;
mod platform;
mod render;
mod screenshot;
mod settings;
mod shell;
#[doc(hidden)]
#[cfg(all(any(unix, windows), not(any(target_os = "android", target_os = "ios"))))]
pub mod startup;
#[doc(hidden)]
pub mod storage;
mod ui;
mod window;

pub use bundle_file::open_bundle;
pub use error::PlayerError;
pub use render::Graphics;
pub use screenshot::screenshot;
pub use shell::{Hook, Options, Shell};
pub use window::run;
// For the author's overlay, the phones' shells and the tests.
#[doc(hidden)]
pub use {
    bindings::{Action, Device, Key, PadButton},
    paint::{Area, ShownText},
    settings::{Setting, Settings},
    shell::{Overlay, Phase, Pointer, ShellEvent, Stats},
    ui::{Command, Control, Insets, Screen, Stage, Tab},
    window::{Remote, System, Wake, default_app_id, run_in, run_on},
    winit,
};

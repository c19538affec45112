//! The window, sound and menus that play a Wayfare bundle.
//!
//! ```no_run
//! let bundle = wayfare_player::open_bundle("game.wfb".as_ref())?;
//! wayfare_player::run(bundle, wayfare_player::Options::default())?;
//! # Ok::<(), wayfare_player::PlayerError>(())
//! ```
//!
//! A host program takes part in the running game through a [`Hook`].
// A page leaves unused what only a window needs. The other systems find what is really dead.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod audio;
mod bindings;
#[cfg(target_family = "wasm")]
mod browser;
mod bundle_file;
mod error;
mod paint;
mod platform;
mod render;
mod screenshot;
mod settings;
mod shell;
#[doc(hidden)]
pub mod site;
#[doc(hidden)]
#[cfg(all(any(unix, windows), not(any(target_os = "android", target_os = "ios"))))]
pub mod startup;
#[doc(hidden)]
pub mod storage;
mod ui;
#[cfg(not(target_family = "wasm"))]
mod window;

pub use bundle_file::open_bundle;
pub use error::PlayerError;
pub use render::Graphics;
pub use screenshot::screenshot;
pub use shell::{Hook, Options, Shell};
#[cfg(not(target_family = "wasm"))]
pub use window::run;
// For the author's overlay, the phones' shells and the tests.
#[doc(hidden)]
pub use {
    bindings::{Action, Device, Key, PadButton},
    paint::{Area, ShownText},
    settings::{Setting, Settings},
    shell::{Overlay, Phase, Pointer, ShellEvent, Stats},
    ui::{Command, Control, Insets, Screen, Stage, Tab},
};
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use {
    window::{Remote, System, Wake, default_app_id, run_in, run_on},
    winit,
};

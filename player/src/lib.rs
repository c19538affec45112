//! The window, sound and menus that play a Wayfare bundle.
//!
//! ```no_run
//! let bundle = wayfare_player::open_bundle("game.wfb".as_ref())?;
//! wayfare_player::run(bundle, wayfare_player::Options::default())?;
//! # Ok::<(), wayfare_player::PlayerError>(())
//! ```
//!
//! The window only translates: everything that it does goes through a [`Shell`], which runs as well without one.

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
pub use hook::{Hook, Overlay};
pub use options::Options;
pub use paint::{Area, ShownText};
pub use render::Graphics;
pub use screenshot::screenshot;
pub use settings::{Setting, Settings};
pub use shell::{Key, PadButton, Phase, Pointer, Shell, ShellEvent, Stats};
pub use ui::{Command, Control, Insets, Screen, Stage, Tab};
pub use window::{Remote, Wake, run, run_on};
#[doc(hidden)]
pub use winit;

/// A phone's app has no window to resize and is never quit.
const ON_A_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

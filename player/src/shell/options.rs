//! How a game is started.

use std::path::PathBuf;

use super::Hook;
use crate::audio::Output;
use crate::render::Graphics;

/// How to start a game. The default suits a shipped one.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    /// Where saves and settings go, in place of the system's usual folder.
    pub data_dir: Option<PathBuf>,
    /// Starts here, past the title screen and the autosave.
    pub checkpoint: Option<String>,
    /// For the story's random choices; by default they differ each time.
    pub seed: Option<u64>,
    /// Which driver draws.
    pub graphics: Graphics,
    /// Allows no texture wider or taller than this, as on a weak phone.
    #[doc(hidden)]
    pub texture_limit: Option<u32>,
    /// Languages to try, in order, until the player has chosen one. A window asks the system if there are none.
    pub languages: Vec<String>,
    /// Where sound goes. By default a window uses the speakers, and a [`Shell`](crate::Shell) alone is silent.
    #[doc(hidden)]
    pub sound: Option<Box<dyn Output>>,
    /// A tool that watches and steers the game.
    pub hook: Option<Box<dyn Hook>>,
}

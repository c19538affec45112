//! Why the player could not do what it was asked.

use wayfare_engine::BundleError;

const GET_A_DRIVER: &str = if cfg!(target_os = "linux") {
    "On Debian or Ubuntu, install mesa-vulkan-drivers"
} else {
    "Updating the system or its graphics driver may help"
};

/// Why a game cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// There is nowhere to open a window.
    #[error("there is no display to open a window on ({0}). `wayfare test` plays a game's scripts without one")]
    NoDisplay(String),
    /// Neither Vulkan, Metal, Direct3D nor OpenGL can be used.
    #[error("no graphics driver can be used ({0}). {GET_A_DRIVER}. `wayfare test` plays a game's scripts without one")]
    NoGraphics(String),
    /// The driver worked, and then failed.
    #[error("the graphics driver failed: {0}")]
    Graphics(String),
    /// A picture was asked for that is empty, or larger than the driver allows.
    #[error("a picture of {} by {} pixels cannot be drawn: each side must be from 1 to {limit}", size[0], size[1])]
    Size {
        /// What was asked for.
        size: [u32; 2],
        /// The longest side that the driver allows.
        limit: u32,
    },
    /// The game cannot start at the checkpoint that was asked for.
    #[error("{0}")]
    Checkpoint(String),
    /// The bundle, or a part of it, cannot be read.
    #[error(transparent)]
    Bundle(#[from] BundleError),
}

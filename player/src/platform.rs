//! What differs between the systems that the player runs on: storage, background work and time.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::*;

/// A phone's app has no window to resize and is never quit.
pub(crate) const ON_A_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

/// A page has one thread, which must never wait, and its files are out of the player's reach.
pub(crate) const IN_A_BROWSER: bool = cfg!(target_family = "wasm");

/// Whether the menus offer to quit.
pub(crate) const CAN_QUIT: bool = !ON_A_PHONE && !IN_A_BROWSER;

/// Whether winit gives the safe area as a window's inner size, while the surface covers its outer size.
pub(crate) const INNER_SIZE_IS_SAFE_AREA: bool = cfg!(target_os = "ios");

/// Whether a sleeping app loses the window that its surface draws on.
pub(crate) const SLEEP_TAKES_THE_SURFACE: bool = cfg!(target_os = "android");

/// Whether a frame that is asked for is drawn after the event loop has decided how long to wait.
pub(crate) const DRAWS_AFTER_WAITING: bool = cfg!(target_os = "ios");

/// Whether winit takes the pixels of a cursor as points, so that the system enlarges it on a dense screen.
pub(crate) const CURSORS_ARE_IN_POINTS: bool = cfg!(target_os = "macos");

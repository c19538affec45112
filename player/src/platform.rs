//! What differs between the systems that the player runs on.

/// A phone's app has no window to resize and is never quit.
pub(crate) const ON_A_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

/// Whether winit gives the safe area as a window's inner size, while the surface covers its outer size.
pub(crate) const INNER_SIZE_IS_SAFE_AREA: bool = cfg!(target_os = "ios");

/// Whether a sleeping app loses the window that its surface draws on.
pub(crate) const SLEEP_TAKES_THE_SURFACE: bool = cfg!(target_os = "android");

/// Whether a frame that is asked for is drawn after the event loop has decided how long to wait.
pub(crate) const DRAWS_AFTER_WAITING: bool = cfg!(target_os = "ios");

/// Whether winit takes the pixels of a cursor as points, so that the system enlarges it on a dense screen.
pub(crate) const CURSORS_ARE_IN_POINTS: bool = cfg!(target_os = "macos");

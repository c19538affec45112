//! What differs between the systems that the player runs on.

/// A phone's app has no window to resize and is never quit.
pub(crate) const ON_A_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

/// Whether winit gives the safe area as a window's inner size, while the surface covers its outer size.
pub(crate) const INNER_SIZE_IS_SAFE_AREA: bool = cfg!(target_os = "ios");

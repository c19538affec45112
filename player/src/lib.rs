//! Wayfare.

#[doc(hidden)]
pub mod audio;
#[doc(hidden)]
pub mod storage;

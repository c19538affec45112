//! Checks, packs, tests and proves Wayfare games.
#![allow(dead_code, unused_imports)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostics;
mod packer;
mod source_map;

pub use diagnostics::{Code, Diagnostic, Severity};
pub use packer::{Packed, Packer};

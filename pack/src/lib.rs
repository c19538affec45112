//! Checks, packs, tests and proves Wayfare games.
// The command uses parts of the crate that the library alone does not.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod assets;
#[cfg(feature = "cli")]
mod chart;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostics;
#[cfg(feature = "cli")]
mod export;
mod folder;
mod ground;
#[cfg(feature = "cli")]
mod inspect;
mod lint;
mod locale;
mod lower;
mod packer;
mod playscript;
mod prove;
mod source;
mod source_map;

#[doc(hidden)]
pub use assets::picture;
pub use diagnostics::{Code, Diagnostic, Severity};
pub use packer::{Packed, Packer};
pub use playscript::{Play, Step};
pub use prove::{Finding, Playthrough, Progress, Proof, Prover, Unreached, Verdict, Written};
pub use source::json_schema;

//! Checks, packs, tests and proves Wayfare games.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod inspect;
#[cfg(feature = "cli")]
mod map;

pub use wayfare_compiler::{Code, Diagnostic, Packed, Packer, Play, Severity, Step, json_schema};
pub use wayfare_prover::{Ending, Finding, Playthrough, Progress, Proof, Prover, Unreached, Verdict, Written};

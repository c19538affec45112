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
mod packer;

pub use packer::Packer;
pub use wayfare_compiler::{Code, Diagnostic, Packed, Play, Severity, Step, json_schema};
pub use wayfare_prover::{Ending, Finding, Mend, Playthrough, Progress, Proof, Prover, Unreached, Verdict, Written};

//! Reads, checks and packs Wayfare content, and runs playscripts.
//!
//! Only what `wayfare-pack` re-exports is a stable API. The modules serve the other Wayfare crates, and may change.

pub mod analyzer;
pub mod assets;
mod commands;
pub mod content;
pub mod diagnostics;
pub mod files;
pub mod hints;
pub mod lint;
pub mod locale;
mod lower;
mod navmesh;
pub mod output;
pub mod packer;
pub mod playscript;
pub mod source_map;
mod symbols;
pub mod syntax;
mod tilemap;

pub use content::json_schema;
pub use diagnostics::{Code, Diagnostic, Severity};
pub use packer::{Packed, Packer};
pub use playscript::{Play, Step};

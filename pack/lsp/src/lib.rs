//! The language server of `wayfare lsp`. Its API serves the `wayfare` command, and may change.
//!
//! It has no knowledge of its own about content: fields come from the schemas, and names from the compiler's record of
//! what it declared and looked up.

mod client;
mod completion;
mod diagnostics;
mod game;
mod names;
mod navigation;
mod rename;
mod schema;
mod server;
mod text;
mod unfinished;
mod uri;
mod workspace;

pub use server::serve;

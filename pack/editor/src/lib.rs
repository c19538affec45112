//! What `wayfare play` adds for a folder: reloading, and the author's overlay. None of it is in the shipped player.

mod answers;
mod author;
mod colors;
mod files;
mod layout;
mod panel;
mod placing;
mod recorder;
mod reload;
mod sketch;
mod terminal;
#[cfg(test)]
mod tests;
mod watch;

pub use self::author::Author;
pub use self::terminal::Terminal;

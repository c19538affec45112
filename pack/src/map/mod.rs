//! Charts of a story: the ways between its rooms, and which puzzle waits on which. `wayfare map` draws them on one page.

mod actions;
mod layout;
mod needs;
mod page;
mod puzzles;
#[cfg(test)]
mod tests;
mod words;
mod world;

pub(crate) use page::page;

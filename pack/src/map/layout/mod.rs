//! Where the boxes of a chart go. Nothing here is random: the same game gives the same page.

mod grid;
mod layers;

pub(super) use grid::{Link, on_grid};
pub(super) use layers::in_layers;

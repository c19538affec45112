//! What the web export writes and the player in a browser reads: a bundle cut into pieces, and the page's own words.

mod cutting;
mod pieces;

pub use cutting::{Cut, cut};
pub use pieces::{Piece, PieceId, Pieces};
use serde_json::Value;
use wayfare_engine::Game;

/// The keys of the menu texts that the page shows by itself.
const PAGE_TEXTS: [&str; 10] = [
    "loading",
    "fetchFailed",
    "reloadPage",
    "notStored",
    "otherTab",
    "playHere",
    "graphicsLost",
    "unfitBrowser",
    "stopped",
    "close",
];

/// Those texts by key, in the game's present language. The page fills in `{reason}`.
pub fn words(game: &Game) -> Value {
    PAGE_TEXTS.into_iter().map(|key| (key, game.filled_menu_text(key, &[("reason", "{reason}")]))).collect()
}

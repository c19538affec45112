//! Questions that the player types an answer to.

use serde::{Deserialize, Serialize};

use crate::expr::Flag;
use crate::ids::*;

/// A question whose typed answer goes into a flag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub flag: Flag,
    pub prompt: Option<TextId>,
    pub wants: Wanted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Text {
        /// In characters.
        max_length: u32,
        ignore_case: bool,
        ignore_spaces: bool,
        /// The words that the story compares the flag with, each as a text that can be translated. An answer that
        /// matches one is stored as that word.
        known: Vec<(Name, TextId)>,
    },
    /// A whole number.
    Number { least: i64, most: i64 },
}

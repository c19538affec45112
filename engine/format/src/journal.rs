//! What the story records for the player, beside its objectives: notes and achievements.

use serde::{Deserialize, Serialize};

use crate::ids::{Name, TextId};

/// An entry that the story can add to the notebook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoteDef {
    pub id: Name,
    pub title: Option<TextId>,
    pub text: TextId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AchievementDef {
    pub id: Name,
    pub title: TextId,
    pub description: Option<TextId>,
    /// Its texts are not shown until it is won.
    pub hidden: bool,
}

/// The key of the tally that says whether a note has been added is this, and then the note's id.
pub const NOTE_TALLY: &str = "note::";

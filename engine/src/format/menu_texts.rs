//! The texts of the player's menus. They are here so that the packer can offer them to translators.

/// Each text's key, which `ui` may reword, and its English wording. A translation knows it by the context `ui.<key>`.
pub const MENU_TEXTS: &[(&str, &str)] = &[("continue", "Continue"), ("newGame", "New game")];

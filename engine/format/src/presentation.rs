//! How the game shows itself: nothing here changes the story.

use serde::{Deserialize, Serialize};

use crate::ids::*;
use crate::theme::Interface;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    pub title: TextId,
    pub version: Option<String>,
    /// The view, in room units.
    pub size: [f64; 2],
    pub pixel_art: bool,
    /// What holds in every room.
    pub atmosphere: crate::Atmosphere,
    /// `input.style` is `coin`.
    pub verb_coin: bool,
    pub interface: Interface,
    pub title_screen: Option<TitleScreen>,
    pub credits: Vec<TextId>,
    /// What stands for a sound that has no caption from its command.
    pub captions: Vec<(SoundId, TextId)>,
    pub skin: Skin,
    /// Each of [`MENU_TEXTS`](crate::MENU_TEXTS) by its key, as `ui` has reworded it.
    pub menu_texts: Vec<(String, TextId)>,
    pub icon: Option<ArtId>,
    pub app_id: Option<String>,
}

impl Presentation {
    /// Whether the scene is scaled only by whole numbers, with the interface on its pixels.
    pub fn is_on_grid(&self) -> bool {
        self.pixel_art && self.interface.is_authors_own()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TitleScreen {
    pub image: Option<ArtId>,
    pub logo: Option<ArtId>,
    pub music: Option<SoundId>,
}

/// `skin.colors` and `skin.cursors`. `skin.fonts` is in [`Language`](crate::Language).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    pub panel: Option<[u8; 3]>,
    pub text: Option<[u8; 3]>,
    pub accent: Option<[u8; 3]>,
    pub pointer: Option<Cursor>,
    pub over_target: Option<Cursor>,
    pub over_exit: Option<Cursor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub art: ArtId,
    /// The spot that points, in the art's units.
    pub hot: [f32; 2],
}

//! The author's own panels. They have no state: what they show, and what can be pressed, follows from conditions.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::expr::Cond;
use crate::ids::*;
use crate::theme::ButtonFaces;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panels {
    /// From the bottom to the top: the plain ones, then the modal ones.
    pub stack: Vec<Panel>,
    pub buttons: Vec<PanelButton>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub id: Name,
    pub is_modal: bool,
    pub in_cutscenes: bool,
    /// How far across and down the view it stands, each from 0 to 1, unless its root has an `at`.
    pub anchor: [f32; 2],
    pub margin: [f32; 2],
    pub dim: f32,
    /// The panel is shown while this is.
    pub root: PanelPart,
}

/// Lengths are in room units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PanelPart {
    pub when: Cond,
    /// What a screen reader calls it.
    pub name: Option<TextId>,
    pub button: Option<ButtonId>,
    pub at: Option<[f32; 2]>,
    pub size: [Option<f32>; 2],
    pub grows: bool,
    /// Top, right, bottom and left.
    pub padding: Option<[f32; 4]>,
    pub face: PartFace,
    pub lettering: PartLettering,
    pub align: Option<PartAlign>,
    pub content: PartContent,
}

/// What is drawn behind a part's content, in this order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartFace {
    /// It is the skin's panel, or its button.
    pub is_skin: bool,
    pub background: Option<[u8; 3]>,
    pub frame: Option<ButtonFaces>,
    pub image: Option<ArtId>,
    /// In place of `image`: while hovered, pressed, picked and disabled.
    pub states: [Option<ArtId>; 4],
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartLettering {
    /// Without one, it is what suits the face behind it.
    pub color: Option<[u8; 3]>,
    pub font: Option<FontId>,
    pub size: f32,
    pub is_outlined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartAlign {
    Start,
    Centre,
    End,
    /// Across a box, its parts are stretched; along it, the gaps between them.
    Fill,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartContent {
    Empty,
    Text(TextId),
    Box(PartBox),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartBox {
    pub flow: PartFlow,
    pub gap: f32,
    pub justify: PartAlign,
    pub scrolls: bool,
    pub parts: Vec<PanelPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartFlow {
    Row,
    Column,
    Grid { columns: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PanelButton {
    /// `panel.button`
    pub id: Name,
    pub panel: PanelId,
    /// Its own name, or else its first text.
    pub name: Option<TextId>,
    /// That it is shown and not greyed: every `if` and `enabled` from its panel's down to its own.
    pub when: Cond,
    pub picked: Option<Cond>,
    /// In lower case.
    pub key: Option<char>,
    pub is_back: bool,
    pub block: BlockId,
}

impl Index<PanelId> for Panels {
    type Output = Panel;

    fn index(&self, id: PanelId) -> &Panel {
        &self.stack[id.index()]
    }
}

impl Index<ButtonId> for Panels {
    type Output = PanelButton;

    fn index(&self, id: ButtonId) -> &PanelButton {
        &self.buttons[id.index()]
    }
}

impl Panels {
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> {
        self.buttons.iter().map(|button| button.block)
    }

    /// The conditions that decide what a player can do.
    pub fn conditions(&self) -> impl Iterator<Item = &Cond> {
        let modal = self.stack.iter().filter(|panel| panel.is_modal).map(|panel| &panel.root.when);
        modal.chain(self.buttons.iter().map(|button| &button.when))
    }

    /// The buttons of plain panels that have a key.
    pub fn shortcuts(&self) -> impl Iterator<Item = &PanelButton> {
        self.buttons.iter().filter(|button| button.key.is_some() && !self[button.panel].is_modal)
    }

    pub fn parts(&self) -> impl Iterator<Item = &PanelPart> {
        self.stack.iter().flat_map(|panel| panel.root.with_descendants())
    }
}

impl PanelPart {
    pub fn children(&self) -> &[PanelPart] {
        if let PartContent::Box(content) = &self.content { &content.parts } else { &[] }
    }

    /// In written order.
    pub fn with_descendants(&self) -> Vec<&PanelPart> {
        std::iter::once(self).chain(self.children().iter().flat_map(Self::with_descendants)).collect()
    }
}

impl PartFace {
    /// The pictures that fill the part.
    pub fn images(&self) -> impl Iterator<Item = ArtId> {
        self.image.into_iter().chain(self.states.into_iter().flatten())
    }

    pub fn frame_art(&self) -> impl Iterator<Item = ArtId> {
        self.frame.iter().flat_map(|frame| frame.art())
    }
}

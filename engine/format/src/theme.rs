//! The author's own interface: its style of control, and the art, sounds and places of its parts.

use serde::{Deserialize, Serialize};

use crate::ids::*;
use crate::media::Clip;

/// The default is the built-in look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interface {
    pub style: ControlStyle,
    pub over_scene: bool,
    /// During cutscenes and after the end.
    pub hides_controls: bool,
    /// Of the classic panel, in room units.
    pub panel_height: f32,
    pub verb_columns: u32,
    pub frames: Frames,
    pub ground_color: Option<[u8; 3]>,
    pub sentence_color: Option<[u8; 3]>,
    pub verb_icons: Vec<(VerbId, ArtId)>,
    pub tool_icons: ToolIcons,
    /// With these the player draws the cursor itself, and those of the [`Skin`](crate::Skin) are none.
    pub cursors: Option<DrawnCursors>,
    pub sounds: InterfaceSounds,
    pub places: Places,
}

impl Interface {
    /// Whether it asks for more than the built-in bar or coin beside the scene, in the skin's colours.
    pub fn is_authors_own(&self) -> bool {
        self.style != ControlStyle::Verbs || self.over_scene || self.frames != Frames::default()
    }

    /// Every picture, as often as it is used.
    pub fn art(&self) -> Vec<ArtId> {
        let Frames { panel, bar, sentence, button, title_button, verb, slot, tool } = &self.frames;
        let ToolIcons { bag, menu, reveal, journal, map, previous, next, skip, close } = self.tool_icons;
        let mut art: Vec<_> = [panel, bar, sentence].into_iter().flatten().map(|frame| frame.art).collect();
        art.extend([button, title_button, verb, slot, tool].into_iter().flatten().flat_map(ButtonFaces::art));
        art.extend(self.verb_icons.iter().map(|&(_, icon)| icon));
        art.extend([bag, menu, reveal, journal, map, previous, next, skip, close].into_iter().flatten());
        if let Some(DrawnCursors { pointer, target, exit, busy, verbs, .. }) = &self.cursors {
            let all = [pointer, target, exit, busy].into_iter().flatten().chain(verbs.iter().map(|(_, cursor)| cursor));
            art.extend(all.flat_map(|cursor| &cursor.clip.frames).map(|&(frame, _)| frame));
        }
        art
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ControlStyle {
    /// On a bar or on the coin, as the player likes.
    #[default]
    Verbs,
    TwoClick,
    Classic,
}

/// A picture whose corners keep their size while its edges and middle fill any area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NineSlice {
    pub art: ArtId,
    /// Top, right, bottom and left, in room units.
    pub border: [f32; 4],
    /// The room around the content, in the same order.
    pub padding: [f32; 4],
    /// The edges and the middle repeat, and are not stretched.
    pub tiled: bool,
}

/// A button in one state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub frame: Option<NineSlice>,
    pub text: Option<[u8; 3]>,
}

/// A state that the author left out is a copy of the one that it falls back on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ButtonFaces {
    pub normal: Face,
    pub hover: Face,
    pub pressed: Face,
    pub picked: Face,
    pub disabled: Face,
}

impl ButtonFaces {
    pub fn art(&self) -> impl Iterator<Item = ArtId> + use<> {
        let faces = [self.normal, self.hover, self.pressed, self.picked, self.disabled];
        faces.into_iter().filter_map(|face| Some(face.frame?.art))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frames {
    pub panel: Option<NineSlice>,
    pub bar: Option<NineSlice>,
    pub sentence: Option<NineSlice>,
    pub button: Option<ButtonFaces>,
    pub title_button: Option<ButtonFaces>,
    pub verb: Option<ButtonFaces>,
    pub slot: Option<ButtonFaces>,
    pub tool: Option<ButtonFaces>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolIcons {
    pub bag: Option<ArtId>,
    pub menu: Option<ArtId>,
    pub reveal: Option<ArtId>,
    pub journal: Option<ArtId>,
    pub map: Option<ArtId>,
    pub previous: Option<ArtId>,
    pub next: Option<ArtId>,
    pub skip: Option<ArtId>,
    pub close: Option<ArtId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawnCursors {
    pub pointer: Option<DrawnCursor>,
    pub target: Option<DrawnCursor>,
    pub exit: Option<DrawnCursor>,
    pub busy: Option<DrawnCursor>,
    pub verbs: Vec<(VerbId, DrawnCursor)>,
    /// The held item's icon is the cursor.
    pub item: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawnCursor {
    pub clip: Clip,
    /// The spot that points, in room units.
    pub hot: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InterfaceSounds {
    pub hover: Option<SoundId>,
    pub press: Option<SoundId>,
    pub open: Option<SoundId>,
    pub close: Option<SoundId>,
    pub pick: Option<SoundId>,
    pub gain: Option<SoundId>,
}

/// A pair is the share of the spare room that lies to the left of a part, and above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Places {
    pub bag: Option<BagEdge>,
    pub verbs_at_right: bool,
    pub tools: Option<[f32; 2]>,
    pub sentence: Option<[f32; 2]>,
    pub menus: Option<[f32; 2]>,
    pub title_menu: Option<[f32; 2]>,
    pub title_logo: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BagEdge {
    Top,
    Bottom,
    Left,
    Right,
}

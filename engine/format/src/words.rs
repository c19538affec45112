//! How words are shown: the looks of speech, portraits, signs, cards, documents and credits.

use crate::lip_sync::Mouth;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::expr::Cond;
use crate::geometry::Point;
use crate::ids::*;
use crate::media::Clip;
use crate::theme::NineSlice;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    /// `speech.markup`
    pub reads_markup: bool,
    /// The texts whose brackets are tags, in every language.
    pub marked: BTreeSet<TextId>,
    pub palette: Vec<(String, [u8; 3])>,
    pub look: SpeechLook,
    pub narrator: SpeechLook,
    /// By character, for those who have a look or portraits of their own.
    pub speakers: BTreeMap<Name, SpeakerLook>,
    /// `speech.choices` is `list`.
    pub lists_choices: bool,
    /// Each `read` holds its own copy. These are for commands that are typed at a running game.
    pub documents: Vec<(Name, Interlude)>,
    /// How many lines the game's credits have.
    pub credit_lines: u32,
}

impl Words {
    pub fn looks(&self) -> impl Iterator<Item = &SpeechLook> {
        self.speakers.values().map(|speaker| &speaker.look).chain([&self.look, &self.narrator])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lettering {
    pub font: Option<FontId>,
    /// In room units.
    pub size: Option<f32>,
    pub color: Option<[u8; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpeechStyle {
    #[default]
    Bubble,
    Overhead,
    Portrait,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeechLook {
    pub style: SpeechStyle,
    pub lettering: Lettering,
    pub frame: Option<NineSlice>,
    /// Points from a framed bubble to the speaker.
    pub tail: Option<ArtId>,
    /// None leaves it to the style.
    pub at_top: Option<bool>,
    pub portrait_at_end: bool,
    /// 0 shows the letters at once.
    pub letters_per_second: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeakerLook {
    pub look: SpeechLook,
    /// By mood, or `talk`, or a mood followed by `_talk`.
    pub portraits: Vec<(String, Clip)>,
}

impl SpeakerLook {
    fn clip(&self, name: &str) -> Option<&Clip> {
        self.portraits.iter().find(|known| known.0 == name).map(|known| &known.1)
    }

    pub fn has_mood(&self, mood: &str) -> bool {
        mood == "idle" || self.clip(mood).or_else(|| self.clip(&format!("{mood}_talk"))).is_some()
    }

    /// The portrait at rest, and the one that talks. A mood that is not drawn gives way to `idle`.
    pub fn faces(&self, mood: Option<&str>) -> [Option<&Clip>; 2] {
        match mood.filter(|&mood| mood != "idle" && self.has_mood(mood)) {
            Some(mood) => [self.clip(mood), self.clip(&format!("{mood}_talk"))],
            None => [self.clip("idle"), self.clip("talk").or_else(|| self.clip("idle_talk"))],
        }
    }

    /// The pictures of a mood's mouth shapes.
    pub fn mouths(&self, mood: Option<&str>) -> Vec<(Mouth, &Clip)> {
        let mood = mood.filter(|&mood| self.has_mood(mood)).unwrap_or("idle");
        let shape = |name: &str| {
            let of_mood = name.strip_prefix(mood).and_then(|rest| rest.strip_prefix('_'));
            Mouth::of_picture(of_mood.or((mood == "idle").then_some(name))?)
        };
        self.portraits.iter().filter_map(|(name, clip)| Some((shape(name)?, clip))).collect()
    }

    pub fn art(&self) -> impl Iterator<Item = ArtId> {
        self.portraits.iter().flat_map(|portrait| &portrait.1.frames).map(|frame| frame.0)
    }
}

/// A text in the scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sign {
    pub text: TextId,
    pub layout: SignLayout,
    /// Its depth line among the things that stand; none for one on the backdrop.
    pub z: Option<f64>,
    pub visible: Cond,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SignLayout {
    /// Its middle if it is centred, and else the middle of its left edge.
    pub at: Point,
    pub centred: bool,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub lettering: Lettering,
    pub outline: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum InterludeKind {
    #[default]
    Card,
    Document,
    Credits,
}

impl InterludeKind {
    /// The command that an author writes for it.
    pub fn wording(self) -> &'static str {
        match self {
            Self::Card => "card",
            Self::Document => "read",
            Self::Credits => "credits",
        }
    }
}

/// Words that take the whole screen for a while.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interlude {
    pub kind: InterludeKind,
    pub title: Option<TextId>,
    /// A card's subtitle, a document's pages, or the lines of credits other than the game's.
    pub texts: Vec<TextId>,
    /// What is behind the words, by page. The last serves for the rest.
    pub art: Vec<ArtId>,
    /// None lets the scene show.
    pub background: Option<[u8; 3]>,
    pub lettering: Lettering,
    pub centred: bool,
    /// Top, right, bottom and left, as shares of a document's paper.
    pub margin: [f32; 4],
    pub ms: Millis,
    /// The player's text speed changes `ms`.
    pub is_paced: bool,
}

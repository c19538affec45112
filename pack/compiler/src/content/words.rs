//! The looks of speech, and signs and documents, as written.

use wayfare_engine::Point;

use super::Framed;
use crate::commands::Condition;
use crate::syntax::declaring::*;

/// The height of letters, in room units.
pub(crate) type LetterSize = Number<1, 1000>;

keywords! {
    LineStyle { Bubble "bubble", Overhead "overhead", Portrait "portrait" }
    ChoiceStyle { Panel "panel", List "list" }
    LineEdge { Bottom "bottom", Top "top" }
    PortraitSide { Start "start", End "end" }
    Alignment { Start "start", Centre "centre" }
}

/// Declares [`LineLook`], and [`SpeechSettings`] with the same fields before its own.
macro_rules! looks {
    ({ $($look:tt)+ } { $($rest:tt)+ }) => {
        records! {
            /// How one speaker's lines look. What is left out is as in the game's `speech`.
            LineLook "a look of lines" { $($look)+ }

            /// How lines and choices look.
            SpeechSettings "speech" { $($look)+ $($rest)+ }
        }
    };
}

looks! {
    {
        /// A bubble, which is the default; outlined text over the speaker; or a box with their portrait.
        style: Option<LineStyle>,
        /// A file under `fonts/`.
        font: Option<Word>,
        /// The height of the letters, in room units.
        size: Option<LetterSize>,
        /// The colour of the text in a box or a bubble, and of the narrator's in any style.
        color: Option<Color>,
        /// The picture of the box or the bubble. Default the theme's panel.
        frame: Option<Framed>,
        /// Art that points from a bubble's `frame` to the speaker. Its top lies over the frame's bottom border.
        tail: Option<Word>,
        /// Where the box stands, or a line whose speaker is not in sight.
        edge: Option<LineEdge>,
        /// The portrait's side of the box.
        side: Option<PortraitSide>,
        /// Lines appear letter by letter at this rate. Default 0, which shows them at once.
        letters_per_second "lettersPerSecond": Option<Number<0, 1000>>,
    } {
        /// The look of the narrator's lines.
        narrator: Option<LineLook>,
        /// Numbered options on a panel, which is the default, or plain rows in the place of the verbs.
        choices: Option<ChoiceStyle>,
        /// Reads square brackets in lines and other prose as tags, such as `[b]` and `[pause=500/]`.
        markup: Option<bool>,
        /// By name: a colour, which the tag of that name gives.
        colors: Table<Color>,
    }
}

records! {
    /// A text in the scene.
    Sign "a sign" {
        /// What it says. It may show flags.
        text: Line,
        /// Its middle; with `align: 'start'`, the middle of its left edge.
        at: Point,
        /// Default `centre`.
        align: Option<Alignment>,
        /// A file under `fonts/`.
        font: Option<Word>,
        /// The height of the letters, in room units. Default a twentieth of the view.
        size: Option<LetterSize>,
        /// Default white.
        color: Option<Color>,
        /// Outlines it, so that it can be read over any art.
        outline: Option<bool>,
        /// It wraps at this width.
        width: Option<Positive>,
        /// It shrinks to stay within this height.
        height: Option<Positive>,
        /// Its depth line among the things that stand. Default behind them all.
        z: Option<Coordinate>,
        /// It shows only while this holds.
        visible: Option<Condition>,
    }

    /// Something to read, for `read`.
    Readable "a document" {
        /// Its text, or that of each page. A page that is too long scrolls.
        pages: Several<Line, 1>,
        /// The heading of the first page.
        title: Option<Line>,
        /// The art that it is written on, or that of each page. The last serves for the rest.
        paper: Several<Word>,
        /// `[top, right, bottom, left]` around the text, in percent of the paper. Default 10 each.
        margin: Option<Located<[Number<0, 90>; 4]>>,
        /// Default `start`.
        align: Option<Alignment>,
        /// A file under `fonts/`.
        font: Option<Word>,
        /// The height of the letters, in the paper's units.
        size: Option<LetterSize>,
        /// The ink. Default dark brown.
        color: Option<Color>,
    }
}

//! The author's own panels, as written.

use wayfare_engine::Point;

use super::theme::{Buttoned, Sides, Spot};
use crate::commands::{Commands, Condition};
use crate::syntax::declaring::*;

pub(crate) type PanelLength = Number<0, 16_384>;
/// A plain text is a part that shows it.
pub(crate) type PanelParts = Vec<Either<Line, Box<Panel>>>;

keywords! {
    PanelAlign { Centre "centre", Start "start", End "end", Stretch "stretch" }
    PanelJustify { Start "start", Centre "centre", End "end", Spread "spread" }
}

records! {
    /// A panel of your own, or a part of one. It holds a `text`, a `row`, a `column`, a `grid` or nothing.
    Panel "a panel" {
        /// It is shown while this holds. Default always.
        when "if": Option<Condition>,
        /// What a screen reader calls it. A button's default is its text.
        name: Option<Line>,
        /// Of a whole panel: while it is shown, the player can press only its buttons and open the menu.
        modal: Option<Located<bool>>,
        /// Of a whole panel: its place in the view. Default `'centre'` if it is modal, else `'top-left'`.
        anchor: Option<Located<Spot>>,
        /// Of a whole panel: its distance from the view's edges, or `[down, across]`. Default half its `size`.
        margin: Option<Located<Either<PanelLength, [PanelLength; 2]>>>,
        /// Of a modal panel: how much it darkens all else. Default 0.5.
        dim: Option<Located<Number<0, 1>>>,
        /// Of a whole panel: whether it stays during a cutscene. Default: only if it is modal.
        in_cutscenes "inCutscenes": Option<Located<bool>>,
        /// A text, which wraps and follows the flags that it shows.
        text: Option<Line>,
        /// Parts side by side.
        row: Option<PanelParts>,
        /// Parts one under another.
        column: Option<PanelParts>,
        /// Parts in equal columns, row by row.
        grid: Option<PanelParts>,
        /// How many columns the `grid` has.
        columns: Option<Located<Count<1>>>,
        /// The space between its parts. Default a quarter of its `size`.
        gap: Option<PanelLength>,
        /// Where its parts stand across the box, by default in the centre; or its text, by default at the start.
        align: Option<PanelAlign>,
        /// Where its parts stand along the box. Default `'start'`.
        justify: Option<PanelJustify>,
        /// In a modal panel: parts that are taller than its `height` scroll.
        scroll: Option<Located<bool>>,
        /// Its top left corner, from that of its box or of the view. It then lies over the box's other parts.
        at: Option<Located<Point>>,
        /// Default: that of its `image`, else what it needs.
        width: Option<Number<1, 16_384>>,
        /// Default: that of its `image`, else what it needs.
        height: Option<Number<1, 16_384>>,
        /// It takes the space that is left over in its row or column.
        grow: Option<bool>,
        /// The room around what it holds: one number, `[down, across]` or `[top, right, bottom, left]`.
        padding: Option<Sides>,
        /// Art that fills it, behind what it holds.
        image: Option<Word>,
        /// A nine-slice picture behind it. A button's may have states.
        frame: Option<Buttoned>,
        /// A colour behind it.
        background: Option<Color>,
        /// Of its `image`, `frame` and `background`. A panel or a button with none has the skin's, and with 0 is bare.
        opacity: Option<Number<0, 1>>,
        /// The colour of the texts in it.
        color: Option<Color>,
        /// The font of the texts in it: a file under `fonts/`.
        font: Option<Word>,
        /// The height of their letters. Default a twenty-fourth of the view.
        size: Option<Number<1, 1024>>,
        /// They have an outline, and can be read over any art.
        outline: Option<bool>,
        /// Makes it a button with this id, which no other button of the panel has.
        button: Option<Word>,
        /// What pressing the button does.
        commands "do": Option<Commands>,
        /// The buttons in it are greyed while this is false.
        enabled: Option<Condition>,
        /// The button shows as picked while this holds.
        picked: Option<Condition>,
        /// A letter, digit or sign that presses the button.
        key: Option<Token>,
        /// In a modal panel: Escape, Back, a right-click and a tap outside the panel press the button.
        back: Option<Located<bool>>,
        /// What takes the place of the button's `image`.
        images: Option<PanelImages>,
    }

    /// A button's art in each of its states.
    PanelImages "a button's images" {
        /// Under the pointer or the focus.
        hover: Option<Word>,
        /// While it is held down. Default `hover`.
        pressed: Option<Word>,
        /// While its `picked` holds. Default `pressed`.
        picked: Option<Word>,
        /// While it is greyed. Default its `image`, dimmed.
        disabled: Option<Word>,
    }
}

impl Panel {
    /// Itself, and all its parts that are more than a plain text, in written order.
    pub fn with_descendants(&self) -> Vec<&Self> {
        let parts = [&self.row, &self.column, &self.grid].into_iter().flatten().flatten();
        let parts = parts.filter_map(|part| if let Either::Right(part) = part { Some(&**part) } else { None });
        std::iter::once(self).chain(parts.flat_map(Self::with_descendants)).collect()
    }
}

/// The commands of every button, with the ids of its panel and of itself.
pub(crate) fn button_commands(panels: &Table<Panel>) -> impl Iterator<Item = ([&Word; 2], &Commands)> {
    panels.iter().flat_map(|(id, panel)| {
        let parts = panel.with_descendants().into_iter();
        parts.filter_map(move |part| Some(([id, part.button.as_ref()?], part.commands.as_ref()?)))
    })
}

//! The parts of `skin` that give the interface its own art, sounds and places.

use wayfare_engine::Point;

use crate::syntax::declaring::*;

type Length = Number<0, 16_384>;
/// For all four sides, `[down, across]`, or `[top, right, bottom, left]`.
pub(crate) type Sides = Located<Either<Length, Either<[Length; 2], [Length; 4]>>>;
pub(crate) type Framed = Either<Word, NineSlice>;
pub(crate) type Buttoned = Either<Word, ButtonFaces>;
/// A place on the screen: by name, or `[x, y]` in percent.
pub(crate) type Spot = Either<NamedSpot, [Number<0, 100>; 2]>;

impl Sides {
    /// Top, right, bottom and left.
    pub fn four(&self) -> [f32; 4] {
        let lengths = match self.value {
            Either::Left(all) => [all; 4],
            Either::Right(Either::Left([down, across])) => [down, across, down, across],
            Either::Right(Either::Right(each)) => each,
        };
        lengths.map(|length| length.0 as f32)
    }
}

impl Spot {
    /// The share of the spare room that lies to the left, and above.
    pub fn shares(&self) -> [f32; 2] {
        match self {
            Self::Left(named) => [*named as u8 % 3, *named as u8 / 3].map(|at| f32::from(at) / 2.0),
            Self::Right(percent) => percent.map(|percent| percent.0 as f32 / 100.0),
        }
    }
}

// The named spots are in reading order, which `Spot::shares` counts on.
keywords! {
    NamedSpot {
        TopLeft "top-left", Top "top", TopRight "top-right",
        Left "left", Centre "centre", Right "right",
        BottomLeft "bottom-left", Bottom "bottom", BottomRight "bottom-right"
    }
    BagEdge { Bottom "bottom", Top "top", Left "left", Right "right" }
    VerbSide { Left "left", Right "right" }
}

records! {
    /// Art for the panels and buttons of the interface.
    Frames "frames" {
        /// Menus, lines, choices and messages.
        panel: Option<Framed>,
        /// Behind the verbs and the bag.
        bar: Option<Framed>,
        /// Behind the sentence line.
        sentence: Option<Framed>,
        /// The buttons of menus.
        button: Option<Buttoned>,
        /// The buttons of the title screen. Default `button`.
        title_button "titleButton": Option<Buttoned>,
        /// Each verb. Default `button`, or plain text in the classic panel.
        verb: Option<Buttoned>,
        /// Each place in the bag. Default `button`.
        slot: Option<Buttoned>,
        /// The tools, and the bag's arrows.
        tool: Option<Buttoned>,
    }

    /// A picture whose corners keep their size while its edges and middle fill any area.
    NineSlice "a frame" {
        /// Its art.
        image: Word,
        /// The size of the corners: one number, `[down, across]` or `[top, right, bottom, left]`. Default a third of the
        /// shorter side.
        border: Option<Sides>,
        /// The room around the content, written as `border` is. Default the border.
        padding: Option<Sides>,
        /// The edges and the middle repeat, and are not stretched.
        tile: Option<bool>,
    }

    /// A button's frame and text colour, in each of its states.
    ButtonFaces "a button" {
        /// Its art. Without any, it is only its text or icon.
        image: Option<Word>,
        /// As a frame's.
        border: Option<Sides>,
        /// As a frame's.
        padding: Option<Sides>,
        /// As a frame's.
        tile: Option<bool>,
        /// The colour of its text and of a built-in icon.
        text: Option<Color>,
        /// Under the pointer or the focus.
        hover: Option<Either<Word, ButtonState>>,
        /// While it is held down. Default `hover`.
        pressed: Option<Either<Word, ButtonState>>,
        /// The picked verb, the held item, a menu's likely button. Default `pressed`.
        picked: Option<Either<Word, ButtonState>>,
        /// While it does not answer. Default the button, dimmed.
        disabled: Option<Either<Word, ButtonState>>,
    }

    /// What differs in one state of a button.
    ButtonState "a button's state" {
        /// Art with the button's border.
        image: Option<Word>,
        /// The colour of its text.
        text: Option<Color>,
    }

    /// Art in place of the built-in icons.
    Icons "icons" {
        /// By verb: its icon.
        verbs: Table<Word>,
        /// The icons of the other controls.
        tools: Option<ToolIcons>,
    }

    /// The icons of the tools.
    ToolIcons "the tools' icons" {
        /// Slides the bag in and out.
        bag: Option<Word>,
        /// Opens the pause menu.
        menu: Option<Word>,
        /// Shows the hotspots.
        reveal: Option<Word>,
        /// Opens the journal.
        journal: Option<Word>,
        /// Opens the map.
        map: Option<Word>,
        /// Scrolls the bag back.
        previous: Option<Word>,
        /// Scrolls the bag on.
        next: Option<Word>,
        /// Skips a cutscene.
        skip: Option<Word>,
        /// Closes a menu.
        close: Option<Word>,
    }

    /// The mouse's cursors. Art alone points with its top left corner.
    Cursors "cursors" {
        /// Over nothing.
        pointer: Option<Either<Word, Cursor>>,
        /// Over a target or a control.
        target: Option<Either<Word, Cursor>>,
        /// Over an exit.
        exit: Option<Either<Word, Cursor>>,
        /// While the story runs.
        busy: Option<Either<Word, Cursor>>,
        /// By verb: while it is picked, or a click would make it.
        verbs: Table<Either<Word, Cursor>>,
        /// The held item's icon is the cursor. Default true in the two-click style.
        item: Option<bool>,
    }

    /// A cursor that moves, or points with another spot than its corner.
    Cursor "a cursor" {
        /// Its art, or its frames.
        image: Several<Word, 1>,
        /// Frames a second. Default 8.
        fps: Option<Positive>,
        /// The spot that points. Default the top left corner.
        hot: Option<Point>,
    }

    /// The sounds of the interface, each from `audio.sfx`.
    InterfaceSounds "the skin's sounds" {
        /// The pointer or the focus comes onto a control.
        hover: Option<Word>,
        /// A control is pressed.
        press: Option<Word>,
        /// A menu, the coin or the bag opens.
        open: Option<Word>,
        /// One of them closes.
        close: Option<Word>,
        /// An item is taken in hand.
        pick: Option<Word>,
        /// An item is gained.
        gain: Option<Word>,
    }

    /// Where the parts of the interface stand. `[x, y]` is in percent.
    Places "places" {
        /// The edge with the bag and the verbs.
        bag: Option<Located<BagEdge>>,
        /// The side of the bag that the verbs are on.
        verbs: Option<VerbSide>,
        /// The tools, when they are over the scene. Default `'top-right'`.
        tools: Option<Located<Spot>>,
        /// The sentence line, in the scene.
        sentence: Option<Spot>,
        /// The pause menu and the other dialogs. Default `'centre'`.
        menus: Option<Spot>,
        /// The title screen's menu.
        title_menu "titleMenu": Option<Spot>,
        /// The title screen's logo. Default above the menu.
        title_logo "titleLogo": Option<Spot>,
    }
}

//! What a player can do.

use wayfare_format::{BlockId, Point};

use super::Game;
use crate::refusal::Refusal;
use crate::rules::{Context, Operand};
use crate::sequences::{Fiber, Frame};

/// Something that a player does. Ids are the author's; points are in room units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A whole action: walk to the target, then act.
    Act {
        /// The verb.
        verb: String,
        /// A target or a held item; with `b`, a held item.
        a: String,
        /// What `a` is used with or given to.
        b: Option<String>,
    },
    /// A tap in the room.
    Tap(Point),
    /// A tap on a target.
    TapTarget(String),
    /// The second tap of a double tap in the room.
    DoubleTap(Point),
    /// A double tap on a target.
    DoubleTapTarget(String),
    /// A right-click or a hold in the room. It looks in the two-click style, and makes the default verb in the classic one.
    RightClick(Point),
    /// The same on a target.
    RightClickTarget(String),
    /// The same on an item in the bag.
    RightClickItem(String),
    /// A tap on a verb.
    Verb(String),
    /// A tap on an item in the bag.
    Item(String),
    /// Drops the picked verb and the held item.
    Cancel,
    /// Takes one of the choices on offer, counted from 0.
    Choose(usize),
    /// Answers the [question](Game::question) that waits.
    Type(String),
    /// Skips the whole cutscene if one runs, else the line.
    Skip,
    /// Skips the line only.
    NextLine,
    /// Changes hero.
    Switch(String),
    /// Goes to a place of the map.
    Go(String),
    /// Presses a button of one of the game's panels, named as `panel.button`.
    Press(String),
}

impl Input {
    /// [`Input::Act`], from string slices.
    pub fn act(verb: &str, a: &str, b: Option<&str>) -> Self {
        Self::Act { verb: verb.into(), a: a.into(), b: b.map(Into::into) }
    }
}

impl Game {
    /// Does what the player asks, up to the first thing that takes time.
    pub fn input(&mut self, input: Input) -> Result<(), Refusal> {
        if !matches!(input, Input::Choose(_) | Input::Type(_) | Input::Skip | Input::NextLine | Input::Cancel) {
            self.query().require_rest()?;
            if !matches!(input, Input::Press(_)) {
                self.query().require_no_modal_panel()?;
            }
        }
        match input {
            Input::Act { verb, a, b } => {
                let action = self.query().action_named(&verb, &a, b.as_deref())?;
                self.run().act(action);
            }
            Input::Tap(point) => self.tap(point, false)?,
            Input::DoubleTap(point) => self.tap(point, true)?,
            Input::TapTarget(id) => self.tap_target(&id, false)?,
            Input::DoubleTapTarget(id) => self.tap_target(&id, true)?,
            Input::RightClick(point) => {
                let target = self.view().thing_under(point);
                self.run().right_click(target.map(Operand::Thing))?;
            }
            Input::RightClickTarget(id) => {
                let target = self.query().target_named(&id)?;
                self.run().right_click(Some(Operand::Thing(target)))?;
            }
            Input::RightClickItem(id) => {
                let item = self.query().item_named(&id)?;
                self.run().right_click(Some(Operand::Item(item)))?;
            }
            Input::Verb(id) => self.parts.controls.pick_verb(self.query().verb_named(&id)?),
            Input::Item(id) => {
                let item = self.query().item_named(&id)?;
                self.run().tap_item(item)?;
            }
            Input::Cancel => self.parts.controls.drop_pick(),
            Input::Choose(index) => self.run().choose(index)?,
            Input::Type(answer) => self.run().type_answer(&answer)?,
            Input::Skip if self.in_cutscene() => self.run().skip_cutscene(),
            Input::Skip | Input::NextLine => self.run().skip_line(),
            Input::Switch(id) => self.run().switch(&id)?,
            Input::Go(id) => self.run().go(&id)?,
            Input::Press(id) => self.run().press(&id)?,
        }
        self.run().run_round();
        Ok(())
    }

    fn tap(&mut self, point: Point, double: bool) -> Result<(), Refusal> {
        match self.view().thing_under(point) {
            Some(target) => self.run().tap_target(target, double)?,
            None => self.run().stroll(point),
        }
        Ok(())
    }

    fn tap_target(&mut self, id: &str, double: bool) -> Result<(), Refusal> {
        let target = self.query().target_named(id)?;
        self.run().tap_target(target, double)
    }

    /// Runs a block that was appended to the story from `source`, as a foreground sequence in the current room.
    #[doc(hidden)]
    pub fn exec(&mut self, block: BlockId, source: &str) -> Result<(), Refusal> {
        self.query().require_rest()?;
        let frame = Frame::of(self.story(), block, Context::room(self.room_index()), 0);
        self.run().begin_sequence(Fiber::of(frame));
        self.parts.sequences.set_typed(Some((self.room().to_owned(), source.to_owned())));
        self.run().run_round();
        Ok(())
    }
}

//! How taps become actions.

use wayfare_format::{ControlStyle, ItemId, OnTap, Point, VerbId};

use super::Run;
use crate::controls::Action;
use crate::query::Readable;
use crate::refusal::Refusal;
use crate::rules::{Operand, ThingId};

impl Run<'_> {
    /// A tap on the floor.
    pub fn stroll(&mut self, goal: Point) {
        self.controls.clear();
        self.walk(self.stage.hero_id(), goal, false);
    }

    pub fn tap_target(&mut self, target: ThingId, double: bool) -> Result<(), Refusal> {
        let game = self.query();
        if game.chooses_verb() {
            return self.click(Operand::Thing(target));
        }
        let (pick, at_once, thing) = (self.controls.pick(), double || game.close_up(), game.thing(target));
        let goes = thing.and_then(|thing| thing.definition(self.story)?.exit) == Some(OnTap::Go);
        match (pick.held, pick.verb.or(game.default_verb(target).filter(|_| at_once || goes))) {
            (Some(item), _) if at_once => {
                self.try_act(game.verb_for_held(target, double), Operand::Item(item), Some(Operand::Thing(target)))?;
            }
            (Some(_), _) => self.controls.await_second_tap(target),
            (None, Some(verb)) => self.try_act(Some(verb), Operand::Thing(target), None)?,
            (None, None) => {
                let goal = self.approach(target, self.stage.position());
                self.stroll(goal.unwrap_or(self.stage.position()));
            }
        }
        Ok(())
    }

    pub fn tap_item(&mut self, item: ItemId) -> Result<(), Refusal> {
        if self.query().chooses_verb() {
            return self.click(Operand::Item(item));
        }
        let (verb, tapped) = (self.query().joining_verb(), Operand::Item(item));
        match (self.controls.pick().held, verb.filter(|&verb| self.story[verb].join.is_some())) {
            (Some(held), _) if held == item => self.try_act(verb, tapped, None),
            (Some(held), _) => self.try_act(verb, Operand::Item(held), Some(tapped)),
            (None, None) => self.try_act(verb.or(self.query().plainest_verb()), tapped, None),
            (None, Some(verb)) => {
                self.query().possible(Action { verb, a: tapped, b: None })?;
                self.controls.hold(item);
                Ok(())
            }
        }
    }

    /// A tap in the two-click style.
    fn click(&mut self, on: Operand) -> Result<(), Refusal> {
        let (game, can_join) = (self.query(), self.story.verbs.iter().any(|verb| verb.join.is_some()));
        match (self.controls.pick().held.map(Operand::Item), on) {
            (Some(held), _) if held != on => self.try_act(game.click_verb(held, Some(on)), held, Some(on))?,
            (Some(_), _) => match game.click_verb(on, None) {
                Some(verb) => self.try_act(Some(verb), on, None)?,
                None => self.controls.drop_pick(),
            },
            (None, Operand::Item(item)) if can_join && !game.is_greyed(item) => self.controls.hold(item),
            (None, _) => self.try_act(game.click_verb(on, None).or(game.right_click_verb(on)), on, None)?,
        }
        Ok(())
    }

    /// With an item in hand, or on nothing, it only drops what is picked.
    pub fn right_click(&mut self, on: Option<Operand>) -> Result<(), Refusal> {
        let has_coin = self.story.presentation.interface.style == ControlStyle::Verbs;
        Refusal::unless(
            !has_coin,
            "in this style a right-click only opens the verb coin: pick a verb and tap instead",
        )?;
        match on.filter(|_| self.controls.pick().held.is_none()) {
            Some(on) => self.try_act(self.query().right_click_verb(on), on, None)?,
            None => self.controls.drop_pick(),
        }
        Ok(())
    }

    fn try_act(&mut self, verb: Option<VerbId>, a: Operand, b: Option<Operand>) -> Result<(), Refusal> {
        let verb = verb.ok_or_else(|| Refusal::new("the game has no verb for that"))?;
        let game = self.query();
        self.act(game.in_style(game.possible(Action { verb, a, b })?)?);
        Ok(())
    }

    /// Acts on a tap that no second one followed, and lets go of an item that can no longer be held.
    pub(super) fn update_pick(&mut self) {
        let pick = self.controls.pick();
        let Some(item) = pick.held else { return };
        if let Some((target, 0)) = pick.tapped {
            // The target may have gone meanwhile; then the tap comes to nothing.
            _ = self.try_act(self.query().joining_verb(), Operand::Item(item), Some(Operand::Thing(target)));
            self.controls.drop_pick();
        } else if !self.query().holds_item(item) || self.query().is_greyed(item) {
            self.controls.drop_pick();
        }
    }
}

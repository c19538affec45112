//! How taps become actions, and the sentence that says what the next one will do.

use super::{Action, Operand, Refusal};
use crate::game::Game;
use crate::story::{Context, fill};
use crate::world::ThingId;
use wayfare_format::Point;
use wayfare_format::{ItemId, Millis, OnTap, TextId, VerbId};

const DOUBLE_TAP_WAIT: Millis = 300;

/// The part of an action that the player has named so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pick {
    pub verb: Option<VerbId>,
    pub held: Option<ItemId>,
    /// A tap with the held item, and how long it still waits for a second one.
    pub tapped: Option<(ThingId, Millis)>,
}

impl Game {
    pub(super) fn pick_verb(&mut self, verb: VerbId) {
        self.state.pick = Pick { verb: Some(verb), ..Pick::default() };
    }

    /// The verb that a held item is used by.
    fn joining_verb(&self) -> Option<VerbId> {
        let first = || self.story.verbs.iter().position(|verb| verb.join.is_some()).map(VerbId::new);
        self.state.pick.verb.or_else(|| self.find_verb("use")).or_else(first)
    }

    pub(crate) fn default_verb(&self, id: ThingId) -> Option<VerbId> {
        let thing = self.thing(id)?;
        (self.def_of(&thing).and_then(|def| def.default_verb))
            .or_else(|| self.shuttle_of(id).and(self.find_verb("use")))
            .or_else(|| thing.character.and(self.find_verb("talk")))
            .or_else(|| self.plainest_verb())
    }

    fn plainest_verb(&self) -> Option<VerbId> {
        self.find_verb("look").or((!self.story.verbs.is_empty()).then_some(VerbId(0)))
    }

    pub(super) fn tap(&mut self, target: Option<ThingId>, point: Point, double: bool) -> Result<(), Refusal> {
        let Some(target) = target else {
            self.stroll(point);
            return Ok(());
        };
        let (pick, double) = (self.state.pick, double || self.close_up());
        let thing = self.thing(target);
        let goes = thing.and_then(|thing| self.def_of(&thing)?.exit) == Some(OnTap::Go);
        match (pick.held, pick.verb.or(self.default_verb(target).filter(|_| double || goes))) {
            (Some(item), _) if double => {
                let verb = if thing.is_some_and(|thing| thing.character.is_some()) { "give" } else { "use" };
                self.try_act(
                    self.find_verb(verb).or(self.joining_verb()),
                    Operand::Item(item),
                    Some(Operand::Thing(target)),
                )?;
            }
            (Some(_), _) => {
                self.state.waiting = None;
                self.state.pick.tapped = Some((target, DOUBLE_TAP_WAIT));
            }
            (None, Some(verb)) => self.try_act(Some(verb), Operand::Thing(target), None)?,
            (None, None) => {
                let goal = self.approach(target, self.position());
                self.stroll(goal.unwrap_or(self.position()));
            }
        }
        Ok(())
    }

    fn stroll(&mut self, goal: Point) {
        (self.state.waiting, self.state.pick) = (None, Pick::default());
        self.walk(self.hero_id(), goal, false);
    }

    fn try_act(&mut self, verb: Option<VerbId>, a: Operand, b: Option<Operand>) -> Result<(), Refusal> {
        let verb = verb.ok_or_else(|| Refusal::new("the game has no verb for that"))?;
        self.act(self.possible(Action { verb, a, b })?);
        Ok(())
    }

    pub(super) fn tap_item(&mut self, item: ItemId) -> Result<(), Refusal> {
        let (verb, tapped) = (self.joining_verb(), Operand::Item(item));
        match (self.state.pick.held, verb.filter(|&verb| self.story[verb].join.is_some())) {
            (Some(held), _) if held == item => self.try_act(self.find_verb("use").or(verb), tapped, None),
            (Some(held), _) => self.try_act(verb, Operand::Item(held), Some(tapped)),
            (None, None) => self.try_act(verb.or(self.plainest_verb()), tapped, None),
            (None, Some(verb)) => {
                self.possible(Action { verb, a: tapped, b: None })?;
                self.state.pick.held = Some(item);
                Ok(())
            }
        }
    }

    /// Acts on a tap that no second one followed, and lets go of an item that can no longer be held.
    pub(super) fn update_pick(&mut self) {
        let Some(item) = self.state.pick.held else { return };
        let over = match self.state.pick.tapped {
            Some((target, 0)) => {
                _ = self.try_act(self.joining_verb(), Operand::Item(item), Some(Operand::Thing(target)));
                true
            }
            _ => self.slot(item).is_none_or(|slot| self.is_greyed(slot)),
        };
        if over {
            self.state.pick = Pick::default();
        }
    }

    /// The action line, with `hover`, a target or an item of the bag, under the pointer.
    pub fn sentence(&self, hover: Option<&str>) -> String {
        let (pick, hover) = (self.state.pick, hover.and_then(|id| self.operand_named(id).ok()));
        let thing = hover.and_then(Operand::thing);
        let uses = pick.held.is_none() && pick.verb.is_none_or(|verb| Some(verb) == self.find_verb("use"));
        if let Some(shuttle) = thing.and_then(|id| self.shuttle_of(id)).filter(|_| uses) {
            let label = shuttle.label.unwrap_or(self.story.travel.shuttle_name);
            return self.compose(self.story.travel.shuttle_label, [("name", Some(label))]);
        }
        let action = self.state.waiting.filter(|_| hover.is_none() && pick.verb.is_none() && pick.held.is_none());
        let (verb, a, b) = match (action, pick.held.map(Operand::Item)) {
            (Some(action), _) => (Some(action.verb), Some(action.a), action.b.map(Some)),
            (_, Some(held)) => {
                let tapped = pick.tapped.map(|(target, _)| Operand::Thing(target));
                (self.joining_verb(), Some(held), Some(tapped.or(hover).filter(|&b| b != held)))
            }
            (_, None) => {
                (pick.verb.or(thing.filter(|_| self.close_up()).and_then(|id| self.default_verb(id))), hover, None)
            }
        };
        let (name, sentences) = (|operand: Option<Operand>| self.operand_name(operand?), &self.story.sentences);
        let pattern = match (verb, b) {
            (Some(_), Some(_)) => sentences.double,
            (Some(_), None) => sentences.single,
            (None, _) if thing.is_some() => sentences.walk,
            (None, _) => return name(a).map(|name| self.shown(name, Context::GAME)).unwrap_or_default(),
        };
        let verb = verb.map(|verb| &self.story[verb]);
        let (label, join) = (verb.map(|verb| verb.label), verb.and_then(|verb| verb.join));
        self.compose(pattern, [("verb", label), ("a", name(a)), ("join", join), ("b", name(b.flatten()))])
    }

    fn compose<const N: usize>(&self, pattern: TextId, parts: [(&str, Option<TextId>); N]) -> String {
        let part = |text: Option<TextId>| text.map(|text| self.shown(text, Context::GAME)).unwrap_or_default();
        let known = |blank: &str| parts.iter().find(|(name, _)| *name == blank).map(|&(_, text)| part(text));
        fill(self.text(pattern), |blank| known(blank).or_else(|| self.blank(blank, Context::GAME))).trim().to_owned()
    }
}

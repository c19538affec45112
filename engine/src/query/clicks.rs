//! What a click would do now in the two-click style, and what a right-click would in any.

use wayfare_format::{ControlStyle, VerbId};

use super::Query;
use crate::controls::Action;
use crate::refusal::Refusal;
use crate::rules::{self, Object, Operand};

impl Query<'_> {
    /// Whether the game, and not the player, chooses the verb of the next tap.
    pub fn chooses_verb(&self) -> bool {
        rules::is_two_click(self.story) && self.controls.pick().verb.is_none()
    }

    fn objects(&self, a: Operand, b: Option<Operand>) -> Option<(Object, Option<Object>)> {
        let object = |operand| match operand {
            Operand::Item(item) => Some(Object::Item(item)),
            Operand::Thing(id) => self.thing(id).map(Object::Thing),
        };
        Some((object(a)?, if let Some(b) = b { Some(object(b)?) } else { None }))
    }

    /// See [`rules::click_verb`].
    pub fn click_verb(&self, a: Operand, b: Option<Operand>) -> Option<VerbId> {
        rules::click_verb(self.story, self.here(), self.objects(a, b)?, |when, context| self.test(when, context))
    }

    pub fn right_click_verb(&self, on: Operand) -> Option<VerbId> {
        match (self.story.presentation.interface.style, on) {
            (ControlStyle::Verbs, _) => None,
            (ControlStyle::TwoClick, _) => self.content.find_verb("look"),
            (ControlStyle::Classic, Operand::Thing(id)) => self.default_verb(id),
            (ControlStyle::Classic, Operand::Item(_)) => self.plainest_verb(),
        }
    }

    /// The action, if the game's style lets a player make it now.
    pub fn in_style(&self, action: Action) -> Result<Action, Refusal> {
        let (story, Action { verb, a, b }) = (self.story, action);
        let holds = |when, context| self.test(when, context);
        if self.objects(a, b).is_none_or(|(a, b)| rules::style_allows(story, self.here(), (verb, a, b), holds)) {
            return Ok(action);
        }
        let instead = self.click_verb(a, b).map(|verb| format!(": a click makes \"{}\"", &story[story[verb].id]));
        Err(Refusal::new(format!(
            "neither click makes \"{}\" here{}",
            &story[story[verb].id],
            instead.unwrap_or_default()
        )))
    }

    /// The story may move on while the hero walks. The action then takes the verb that a click would make now.
    pub fn as_clicked_now(&self, action: Action) -> Option<Action> {
        self.in_style(action).ok().or_else(|| Some(Action { verb: self.click_verb(action.a, action.b)?, ..action }))
    }
}

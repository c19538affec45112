//! The sentence line, which says what the next tap will do.

use wayfare_format::ControlStyle;

use super::View;
use crate::rules::{Context, Operand};

impl View<'_> {
    pub fn sentence(&self, hover: Option<Operand>) -> String {
        let pick = self.controls.pick();
        let thing = hover.and_then(Operand::thing);
        let uses = pick.held.is_none() && pick.verb.is_none_or(|verb| Some(verb) == self.content.find_verb("use"));
        if let Some(shuttle) = thing.and_then(|id| self.stage.shuttle_of(id)).filter(|_| uses) {
            let label = shuttle.label.unwrap_or(self.story.travel.shuttle_name);
            return self.compose(self.story.travel.shuttle_label, [("name", Some(label))]);
        }
        let action = self.controls.pending().filter(|_| hover.is_none() && pick.verb.is_none() && pick.held.is_none());
        let (verb, a, b) = match (action, pick.held.map(Operand::Item)) {
            (Some(action), _) => (Some(action.verb), Some(action.a), action.b.map(Some)),
            (_, Some(held)) if self.chooses_verb() && hover == Some(held) => (self.click_verb(held, None), hover, None),
            (_, Some(held)) if self.chooses_verb() && hover.is_some() => {
                (self.click_verb(held, hover), Some(held), Some(hover))
            }
            (_, Some(held)) => {
                let tapped = pick.tapped.map(|(target, _)| Operand::Thing(target));
                (
                    thing.map_or(self.joining_verb(), |id| self.verb_for_held(id, false)),
                    Some(held),
                    Some(tapped.or(hover).filter(|&b| b != held)),
                )
            }
            (_, None) => {
                let acts = self.close_up() || self.chooses_verb();
                (pick.verb.or(thing.filter(|_| acts).and_then(|id| self.default_verb(id))), hover, None)
            }
        };
        let (name, sentences) = (|operand: Option<Operand>| self.operand_name(operand?), &self.story.sentences);
        let is_classic = self.story.presentation.interface.style == ControlStyle::Classic;
        let pattern = match (verb, b) {
            (Some(_), Some(_)) => sentences.double,
            (Some(_), None) => sentences.single,
            (None, _) if thing.is_some() || is_classic && a.is_none() && !self.close_up() => sentences.walk,
            (None, _) => return name(a).map(|name| self.shown(name, Context::GAME)).unwrap_or_default(),
        };
        let verb = verb.map(|verb| &self.story[verb]);
        let (label, join) = (verb.map(|verb| verb.label), verb.and_then(|verb| verb.join));
        self.compose(pattern, [("verb", label), ("a", name(a)), ("join", join), ("b", name(b.flatten()))])
    }
}

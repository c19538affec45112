//! Texts with their blanks filled, and who says them.

use wayfare_format::{Ref, TextId, Value};

use super::Query;
use crate::content::fill;
use crate::rules::Context;
use crate::sequences::{Speaker, Spoken};

impl Query<'_> {
    /// A text as the player reads it.
    pub fn shown(&self, text: TextId, context: Context) -> String {
        fill(self.content.text(text), |blank| self.blank(blank, context))
    }

    pub fn wording(&self, line: &Spoken) -> String {
        let [a, b] = line.names;
        let name = |name: Option<TextId>| Some(name.map(|name| self.shown(name, line.context)).unwrap_or_default());
        fill(self.content.text(line.text), |blank| match blank {
            "item" if a.is_some() => name(a),
            "target" if a.is_some() => name(b),
            "name" if a.is_some() => name(b.or(a)),
            _ => self.blank(blank, line.context),
        })
    }

    /// A pattern of the sentence line, with the given parts in its blanks.
    pub fn compose<const N: usize>(&self, pattern: TextId, parts: [(&str, Option<TextId>); N]) -> String {
        let part = |text: Option<TextId>| text.map(|text| self.shown(text, Context::GAME)).unwrap_or_default();
        let known = |blank: &str| parts.iter().find(|(name, _)| *name == blank).map(|&(_, text)| part(text));
        let filled =
            fill(self.content.text(pattern), |blank| known(blank).or_else(|| self.blank(blank, Context::GAME)));
        filled.trim().to_owned()
    }

    fn blank(&self, blank: &str, context: Context) -> Option<String> {
        match blank.split_once(':')? {
            ("flag", name) => {
                let value = self.content.find_flag(name).and_then(|flag| self.read(flag, context));
                Some(self.story.spell_value(value.unwrap_or(Value::Int(0))))
            }
            ("count", item) => Some(self.facts.count(self.stage.active(), self.content.find_item(item)?).to_string()),
            _ => None,
        }
    }

    /// None for a thing that is no longer there.
    pub fn speaker(&self, who: Ref, context: Context) -> Option<Speaker> {
        let thing = self.resolve(who, context).map(|thing| match who {
            Ref::Named(name) if !self.is_present(thing) => self.shown_actor(name).unwrap_or(thing.id),
            _ => thing.id,
        });
        let character = match (thing, who) {
            (Some(id), _) => self.thing(id).and_then(|thing| thing.character),
            (None, Ref::Named(name)) => self.content.character(name),
            (None, _) => None,
        };
        (thing.is_some() || character.is_some()).then_some(Speaker { thing, character })
    }

    /// A speaker's id, name and colour.
    pub fn describe(&self, speaker: Speaker) -> (String, String, [u8; 3]) {
        let character = speaker.character.map(|character| &self.story[character]);
        let id = character.map(|it| self.story[it.id].to_owned()).or(speaker.thing.map(|id| id.spell(self.story)));
        let name = speaker.thing.and_then(|id| self.stage.name_of(self.story, id)).or(character.map(|it| it.name));
        let name = name.map(|name| self.shown(name, Context::GAME));
        (id.unwrap_or_default(), name.unwrap_or_default(), character.map_or([255; 3], |it| it.color))
    }

    /// The names that a reply speaks of. With no action to answer, the reply is a `hint` that has run out: it is about
    /// the hint item, or else the hero.
    pub fn replying(&self) -> [Option<TextId>; 2] {
        let [a, b] = self.sequences.replying();
        let hint_item = self.story.hint_item.map(|item| self.story[item].name);
        [a.or(hint_item).or_else(|| self.stage.name_of(self.story, self.stage.hero_id())), b]
    }
}

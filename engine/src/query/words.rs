//! Texts with their placeholders filled, and who says them.

use wayfare_format::text::{Filling, PluralRule, RichText, Subject, fill};
use wayfare_format::{Ref, TextId, Value};

use super::Query;
use crate::rules::{Context, Datum};
use crate::sequences::{Speaker, Spoken};

impl Query<'_> {
    /// A text as the player reads it.
    pub fn shown(&self, text: TextId, context: Context) -> String {
        self.rich(text, context).text
    }

    /// The same, with what its markup says.
    pub fn rich(&self, text: TextId, context: Context) -> RichText {
        self.filled(text, context, |_| None)
    }

    pub fn wording(&self, line: &Spoken) -> String {
        self.rich_wording(line).text
    }

    pub fn rich_wording(&self, line: &Spoken) -> RichText {
        let [a, b] = line.names;
        self.filled(line.text, line.context, |word| {
            let name = match word {
                "item" => a,
                "target" => b,
                "name" => b.or(a),
                _ => return None,
            };
            a.map(|_| self.part(name, line.context))
        })
    }

    /// A pattern of the sentence line, with the given parts in its placeholders.
    pub fn compose<const N: usize>(&self, pattern: TextId, parts: [(&str, Option<TextId>); N]) -> String {
        let part = |word: &str| parts.iter().find(|part| part.0 == word).map(|part| self.part(part.1, Context::GAME));
        self.filled(pattern, Context::GAME, part).text.trim().to_owned()
    }

    /// A text with the given words in its placeholders.
    pub fn with_words(&self, text: TextId, words: &[(&str, &str)]) -> String {
        self.filled(text, Context::GAME, |word| given(words, word)).text
    }

    pub fn menu_text(&self, key: &str, words: &[(&str, &str)]) -> String {
        match self.content.find_menu_text(key) {
            Some(text) => self.with_words(text, words),
            None => fill(self.content.menu_text(key), &PluralRule::default(), |it| given(words, &it.to_string())),
        }
    }

    fn part(&self, text: Option<TextId>, context: Context) -> Filling {
        Filling::Text(text.map(|text| self.shown(text, context)).unwrap_or_default())
    }

    /// Fills flags and counts from the story, and other placeholders from `word`.
    fn filled(&self, text: TextId, context: Context, word: impl Fn(&str) -> Option<Filling>) -> RichText {
        self.content.fill(text, |subject| match subject {
            Subject::Flag(name) => Some(self.flag_filling(name, context)),
            Subject::Count(item) => {
                Some(Filling::Number(self.facts.count(self.stage.active(), self.content.find_item(item)?).into()))
            }
            Subject::Expr(source) => self.expression_filling(source, context),
            Subject::Word(name) => word(name),
        })
    }

    fn flag_filling(&self, name: &str, context: Context) -> Filling {
        match self.content.find_flag(name).and_then(|flag| self.read(flag, context)) {
            None => Filling::Number(0),
            Some(Datum::Value(Value::Text(word))) => Filling::Text(self.content.flag_word(name, word).to_owned()),
            Some(datum) => self.filling(&datum),
        }
    }

    /// An expression with a fault shows as a question mark.
    fn expression_filling(&self, source: &str, context: Context) -> Option<Filling> {
        let expr = self.story.shown.iter().find(|expr| self.story[expr.source] == *source)?;
        Some(self.evaluate(expr, context).map_or_else(|_| Filling::Text("?".into()), |datum| self.filling(&datum)))
    }

    fn filling(&self, datum: &Datum) -> Filling {
        match *datum {
            Datum::Value(Value::Int(number)) => Filling::Number(number),
            _ => Filling::Text(datum.spell(self.story)),
        }
    }

    /// None for a thing that is no longer there.
    pub fn speaker(&self, who: Ref, context: Context) -> Option<Speaker> {
        if who == Ref::NARRATOR {
            return Some(Speaker::default());
        }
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
        (id.unwrap_or_else(|| "narrator".into()), name.unwrap_or_default(), character.map_or([255; 3], |it| it.color))
    }

    /// The names that a reply speaks of. With no action to answer, the reply is a `hint` that has run out: it is about
    /// the hint item, or else the hero.
    pub fn replying(&self) -> [Option<TextId>; 2] {
        let [a, b] = self.sequences.replying();
        let hint_item = self.story.hint_item.map(|item| self.story[item].name);
        [a.or(hint_item).or_else(|| self.stage.name_of(self.story, self.stage.hero_id())), b]
    }
}

/// The value of `word` among `words`. A whole number counts as one, so that it can choose a plural form.
fn given(words: &[(&str, &str)], word: &str) -> Option<Filling> {
    let &(_, value) = words.iter().find(|(known, _)| *known == word)?;
    let number = value.parse().ok().filter(|number: &i64| number.to_string() == value);
    Some(number.map_or_else(|| Filling::Text(value.to_owned()), Filling::Number))
}

//! Texts in the player's language, with their blanks filled.

use super::{Context, Pacing, Spoken};
use crate::game::Game;
use crate::play::Refusal;
use wayfare_format::{Locale, MENU_TEXTS, SoundId, Text, TextId, Value};

/// How the story is told; no part of a save.
#[derive(Default)]
pub(crate) struct Words {
    pub language: usize,
    pub locale: Locale,
    pub pacing: Pacing,
}

impl Words {
    pub fn voice(&self, text: TextId) -> Option<SoundId> {
        let voices = &self.locale.voices;
        voices.binary_search_by_key(&text, |voice| voice.0).ok().map(|at| voices[at].1)
    }
}

/// Replaces each `{blank}` that `value` knows, in one pass: what is put in is not looked at again.
pub(crate) fn fill(pattern: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = pattern.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(blank, rest)| Some((value(blank)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_str(), rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

impl Game {
    /// Shows texts, and plays voices, in this language from now on.
    pub fn set_language(&mut self, code: &str) -> Result<(), Refusal> {
        let languages = &self.bundle.media().languages;
        let same = |known: &str| known.replace('_', "-").eq_ignore_ascii_case(&code.replace('_', "-"));
        let Some(language) = languages.iter().position(|language| same(&language.code)) else {
            let known: Vec<_> = languages.iter().map(|language| language.code.as_str()).collect();
            return Err(Refusal::new(format!("the game has no language \"{code}\"; it has {}", known.join(", "))));
        };
        self.words.locale = self.bundle.locale(language).map_err(|error| Refusal::new(error.to_string()))?;
        self.words.language = language;
        Ok(())
    }

    /// The code of the language in use.
    pub fn language(&self) -> &str {
        self.bundle.media().languages.get(self.words.language).map_or("en", |language| &language.code)
    }

    #[doc(hidden)]
    pub fn text(&self, text: TextId) -> &str {
        let translated = self.words.locale.texts.get(text.index()).and_then(Option::as_deref);
        translated.unwrap_or(&self.story[text].source)
    }

    /// One of the menus' texts. A bundle from before it existed gets it in English.
    #[doc(hidden)]
    pub fn menu_text(&self, key: &str) -> &str {
        let packed = self.story.presentation.menu_texts.iter().find(|(known, _)| known == key);
        let english = || MENU_TEXTS.iter().find(|(known, _)| *known == key).map_or("", |(_, text)| text);
        packed.map_or_else(english, |&(_, text)| self.text(text))
    }

    /// A text as the player reads it.
    pub(crate) fn shown(&self, text: TextId, context: Context) -> String {
        fill(self.text(text), |blank| self.blank(blank, context))
    }

    pub(crate) fn wording(&self, line: &Spoken) -> String {
        let [a, b] = line.names;
        let name = |name: Option<TextId>| Some(name.map(|name| self.shown(name, line.context)).unwrap_or_default());
        fill(self.text(line.text), |blank| match blank {
            "item" if a.is_some() => name(a),
            "target" if a.is_some() => name(b),
            "name" if a.is_some() => name(b.or(a)),
            _ => self.blank(blank, line.context),
        })
    }

    pub(crate) fn blank(&self, blank: &str, context: Context) -> Option<String> {
        match blank.split_once(':')? {
            ("flag", name) => Some(self.spell(self.flag_named(name).and_then(|flag| self.read(flag, context)))),
            ("count", item) => Some(self.count(self.find_item(item)?).to_string()),
            _ => None,
        }
    }

    pub(crate) fn spell(&self, value: Option<Value>) -> String {
        match value.unwrap_or(Value::Int(0)) {
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Text(name) => self.story[name].to_owned(),
        }
    }

    /// The text of this wording and context, appended to the story if it is new.
    pub(crate) fn intern_text(&mut self, source: &str, context: &str) -> TextId {
        let text = Text { source: source.to_owned(), context: self.intern(context) };
        TextId::new(self.story.texts.iter().position(|known| *known == text).unwrap_or_else(|| {
            self.story_mut().texts.push(text);
            self.story.texts.len() - 1
        }))
    }
}

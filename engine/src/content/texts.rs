//! Texts and voices in the player's language, and how long lines last.

use wayfare_format::text::{Filling, PluralRule, RichText, Subject, closest_language, fill, with_forms_chosen};
use wayfare_format::{Millis, Name, SoundId, TextId, all_menu_texts};

use super::Content;
use super::categories::form_key;
use crate::refusal::Refusal;
use crate::rules::reading_time;

/// The breath after a recorded line.
const AFTER_VOICE: Millis = 250;

/// How long lines last. The default is the headless rule: 50 ms a character of the source text, and at least 1.5 s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pacing {
    /// At 2, lines last half as long.
    pub speed: f32,
    /// A foreground line stays until [`Input::NextLine`](crate::Input::NextLine).
    pub wait_for_tap: bool,
    /// A line with a recording lasts as long as that does.
    pub voices: bool,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { speed: 1.0, wait_for_tap: false, voices: false }
    }
}

impl Content {
    pub fn set_language(&mut self, code: &str) -> Result<(), Refusal> {
        let languages = &self.media().languages;
        let Some(language) = closest_language(code, languages.iter().map(|language| language.code.as_str())) else {
            let known: Vec<_> = languages.iter().map(|language| language.code.as_str()).collect();
            return Err(Refusal::new(format!("the game has no language \"{code}\"; it has {}", known.join(", "))));
        };
        self.locale = self.bundle.locale(language).map_err(|error| Refusal::new(error.to_string()))?;
        self.language = language;
        Ok(())
    }

    pub fn language(&self) -> &str {
        self.media().languages.get(self.language).map_or("en", |language| &language.code)
    }

    /// A text in the language in use, with its placeholders not yet filled.
    pub fn text(&self, text: TextId) -> &str {
        let translated = self.locale.texts.get(text.index()).and_then(Option::as_deref);
        translated.unwrap_or(&self.story[text].source)
    }

    /// A text in the language in use, in the plural form that fits, with its tags read and its placeholders filled.
    pub fn fill(&self, text: TextId, value: impl Fn(Subject) -> Option<Filling>) -> RichText {
        let plurals = &self.locale.plurals;
        let form = plurals.binary_search_by_key(&text, |plural| plural.0).ok().and_then(|at| {
            let plural = &plurals[at].1;
            plural.rule.choose(&plural.forms, value(Subject::parse(&plural.counted)).and_then(|it| it.number()))
        });
        let wording = form.map_or_else(|| self.text(text), String::as_str);
        if !self.story.has_markup(text) && !wording.contains('{') {
            return wording.to_owned().into();
        }
        let is_translated = self.locale.texts.get(text.index()).is_some_and(Option::is_some);
        let (language, usual) = (if is_translated { self.language } else { 0 }, PluralRule::default());
        let rule = self.media().languages.get(language).map_or(&usual, |language| &language.plural_rule);
        let code = self.media().languages.get(language).map_or("en", |language| &language.code);
        let wording = match self.story.has_markup(text) {
            true => with_forms_chosen(wording, |kind, written| form_key(kind, fill(written, rule, &value), code)),
            false => wording.into(),
        };
        self.story.read_markup(text, &wording, |stretch| fill(stretch, rule, &value))
    }

    /// A flag's text value as it shows: translated if the content gives it to this flag, and otherwise as it is.
    pub fn flag_word(&self, flag: &str, word: Name) -> &str {
        let known = self.locale.flag_words.iter().find(|known| known.word == word && known.flag == flag);
        known.map_or(&self.story[word], |known| self.text(known.text))
    }

    /// None in a bundle from before that text of the menus existed.
    pub fn find_menu_text(&self, key: &str) -> Option<TextId> {
        self.story.presentation.menu_texts.iter().find(|(known, _)| known == key).map(|&(_, text)| text)
    }

    /// One of the menus' texts. A bundle from before it existed gets it in English.
    pub fn menu_text(&self, key: &str) -> &str {
        let english = || all_menu_texts().find(|(known, _)| *known == key).map_or("", |(_, text)| text);
        self.find_menu_text(key).map_or_else(english, |text| self.text(text))
    }

    /// The recording of a text in the language in use.
    pub fn voice(&self, text: TextId) -> Option<SoundId> {
        let voices = &self.locale.voices;
        voices.binary_search_by_key(&text, |voice| voice.0).ok().map(|at| voices[at].1)
    }

    pub fn pacing(&self) -> Pacing {
        self.pacing
    }

    pub fn set_pacing(&mut self, pacing: Pacing) {
        self.pacing = pacing;
    }

    /// How long a line lasts at the pacing in use.
    pub fn line_time(&self, text: TextId, voice: Option<SoundId>) -> Millis {
        let recorded = voice.filter(|_| self.pacing.voices).map(|voice| self.media().sounds[voice.index()].duration);
        match recorded.filter(|&ms| ms > 0) {
            Some(ms) => ms.saturating_add(AFTER_VOICE),
            None => self.paced(reading_time(&self.story, text)),
        }
    }

    /// A time to read, at the speed in use.
    pub fn paced(&self, ms: Millis) -> Millis {
        (f64::from(ms) / f64::from(self.pacing.speed.max(0.01))).ceil() as Millis
    }

    /// Whether a document stays open until the player closes it.
    pub fn holds_documents(&self) -> bool {
        self.holds_documents
    }

    pub fn hold_documents(&mut self, holds: bool) {
        self.holds_documents = holds;
    }
}

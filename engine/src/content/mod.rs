//! The bundle that is being played, its lookups, and the language that it is told in. None of it is in a save.

mod categories;
mod lookup;
mod recent;
mod texts;

use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use lookup::Lookup;
pub(crate) use recent::Recent;
pub use texts::Pacing;
use wayfare_format::{BundleError, Ground, GroundId, Locale, Media, Name, SoundId, Story, Text, TextId};

use crate::bundle::Bundle;

pub(crate) struct Content {
    bundle: Bundle,
    /// The bundle's, until something is appended to it.
    story: Arc<Story>,
    lookup: Arc<Lookup>,
    grounds: Mutex<Recent<GroundId, Arc<Ground>>>,
    language: usize,
    locale: Locale,
    pacing: Pacing,
    holds_documents: bool,
}

impl Content {
    pub fn new(bundle: Bundle) -> Self {
        let story = bundle.story().clone();
        // The source language has recordings too, and may have a PO file. If they are damaged, the story's texts show.
        let locale = bundle.locale(0).unwrap_or_default();
        Self {
            lookup: Arc::new(Lookup::of(&story)),
            story,
            bundle,
            grounds: Mutex::default(),
            language: 0,
            locale,
            pacing: Pacing::default(),
            holds_documents: false,
        }
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn media(&self) -> &Media {
        self.bundle.media()
    }

    pub fn story(&self) -> &Arc<Story> {
        &self.story
    }

    pub fn lookup(&self) -> &Arc<Lookup> {
        &self.lookup
    }

    pub fn sound_id(&self, sound: SoundId) -> String {
        self.media().sounds[sound.index()].id.clone()
    }

    /// A ground that cannot be read is an error each time that it is asked for.
    pub fn ground(&self, id: GroundId) -> Result<Arc<Ground>, BundleError> {
        let mut grounds = self.grounds.lock().unwrap_or_else(PoisonError::into_inner);
        grounds.get_or_try(id, |_| self.bundle.ground(id).map(Arc::new)).cloned()
    }

    /// To append to, and for nothing else.
    pub fn story_mut(&mut self) -> &mut Story {
        Arc::make_mut(&mut self.story)
    }

    /// Goes back to the story as a snapshot of this bundle has it, with what had been appended by then.
    pub fn restore_story(&mut self, story: Arc<Story>) {
        self.story = story;
    }

    /// The name for `word`, appended to the story if it is new.
    pub fn intern(&mut self, word: &str) -> Name {
        self.story.names.find(word).unwrap_or_else(|| self.story_mut().names.intern(word))
    }

    /// The text of this wording and context, appended to the story if it is new.
    pub fn intern_text(&mut self, source: &str, context: &str) -> TextId {
        let text = Text { source: source.to_owned(), context: self.intern(context) };
        TextId::new(self.story.texts.iter().position(|known| *known == text).unwrap_or_else(|| {
            self.story_mut().texts.push(text);
            self.story.texts.len() - 1
        }))
    }
}

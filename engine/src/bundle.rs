//! A packed game, opened.

use std::sync::Arc;

use wayfare_format::{
    BundleError, Entry, Ground, GroundId, Locale, Media, Origins, Reach, SectionKind, Sections, Source, Story,
};

/// A packed game, opened. Its rules and texts are in memory; floors, art and sound are read when they are needed.
/// Clones share everything.
#[derive(Clone)]
pub struct Bundle {
    sections: Arc<Sections>,
    story: Arc<Story>,
    media: Arc<Media>,
}

impl Bundle {
    /// Reads and checks the index and the rules. Other sections are checked as they are read, or by [`Self::verify`].
    pub fn open(source: impl Source) -> Result<Self, BundleError> {
        let sections = Sections::open(Box::new(source))?;
        let (story, story_reach) = Reach::of(|| sections.story());
        let (media, media_reach) = Reach::of(|| sections.media());
        let bundle = Self { story: Arc::new(story?), media: Arc::new(media?), sections: Arc::new(sections) };
        bundle.check(&story_reach)?;
        bundle.check(&media_reach)?;
        Ok(bundle)
    }

    /// A checksum says that the bytes are as they were written; this, that they can be indexed without a panic.
    fn check(&self, reach: &Reach) -> Result<(), BundleError> {
        let (story, media) = (&self.story, &self.media);
        let tables = [
            ("name", reach.Name.max(1), story.names.count()),
            ("text", reach.TextId, story.texts.len()),
            ("block", reach.BlockId, story.blocks.len()),
            ("routine", reach.RoutineId, story.routines.len()),
            ("room", reach.RoomId, story.rooms.len()),
            ("scene", reach.SceneId, story.scenes.len()),
            ("thing", reach.ThingDefId, story.things.len()),
            ("set of rules", reach.LogicId, story.logics.len()),
            ("object type", reach.ObjectTypeId, story.object_types.len()),
            ("item", reach.ItemId, story.items.len()),
            ("verb", reach.VerbId, story.verbs.len()),
            ("character", reach.CharacterId, story.characters.len()),
            ("hero", reach.HeroId.max(1), story.heroes.len()),
            ("place", reach.PlaceId, story.places().len()),
            ("ending", reach.EndingId, story.endings.len()),
            ("panel", reach.PanelId, story.panels.stack.len()),
            ("button", reach.ButtonId, story.panels.buttons.len()),
            ("ground", reach.GroundId, self.sections.entries.len()),
            ("picture", reach.ArtId, media.art.len()),
            ("atlas page", reach.PageId, media.pages.len()),
            ("sound", reach.SoundId, media.sounds.len()),
            ("font", reach.FontId, media.fonts.len()),
        ];
        match tables.iter().find(|(_, needed, held)| needed > held) {
            Some((what, ..)) => Err(BundleError::Damaged(format!("it points to a missing {what}"))),
            None => Ok(()),
        }
    }

    fn checked<T>(&self, decode: impl FnOnce(&Sections) -> Result<T, BundleError>) -> Result<T, BundleError> {
        let (decoded, reach) = Reach::of(|| decode(&self.sections));
        decoded.and_then(|decoded| self.check(&reach).map(|()| decoded))
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<(), BundleError> {
        self.sections.entries.iter().try_for_each(|(entry, offset)| self.sections.verify(entry, *offset))
    }

    /// The game's `id`.
    pub fn id(&self) -> &str {
        &self.story.id
    }

    /// The game's `title`, in the language that it is written in.
    pub fn title(&self) -> &str {
        &self.story[self.story.presentation.title].source
    }
}

/// For the packer and the player.
#[doc(hidden)]
impl Bundle {
    pub fn story(&self) -> &Arc<Story> {
        &self.story
    }

    /// The same game with a story that has been appended to. Its bytes stay as they are.
    pub fn with_story(&self, story: Story) -> Self {
        Self { story: Arc::new(story), ..self.clone() }
    }

    pub fn media(&self) -> &Media {
        &self.media
    }

    /// All of the bundle's bytes.
    pub fn source(&self) -> &dyn Source {
        &*self.sections.source
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.sections.entries.iter().map(|(entry, _)| entry)
    }

    pub fn section(&self, kind: SectionKind, number: u32) -> Result<Vec<u8>, BundleError> {
        self.sections.read(kind, number)
    }

    /// Checks a section without keeping it, and says where it lies in [`Self::source`], to be streamed from there.
    pub fn checked_range(&self, kind: SectionKind, number: u32) -> Result<std::ops::Range<u64>, BundleError> {
        let (entry, offset) = self.sections.find(kind, number)?;
        self.sections.verify(&entry, offset)?;
        Ok(offset..offset + entry.len)
    }

    pub fn ground(&self, ground: GroundId) -> Result<Ground, BundleError> {
        self.checked(|sections| sections.ground(ground.0))
    }

    /// The locale of the language with this index.
    pub fn locale(&self, language: usize) -> Result<Locale, BundleError> {
        self.checked(|sections| sections.locale(language as u32))
    }

    /// Whether it has what computed hints need.
    pub fn has_hints(&self) -> bool {
        self.sections.has(SectionKind::HINTS, 0)
    }

    /// The value of a section that the engine itself does not read.
    pub fn decoded<T: serde::de::DeserializeOwned>(&self, kind: SectionKind) -> Result<T, BundleError> {
        self.checked(|sections| sections.decode(kind, 0))
    }

    pub fn origins(&self) -> Result<Origins, BundleError> {
        self.checked(Sections::origins)
    }
}

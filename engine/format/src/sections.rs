//! Which types each section holds, at each of its revisions.

use serde::de::DeserializeOwned;

use crate::container::{BundleError, SectionKind, Sections, encode};
use crate::ground::Ground;
use crate::media::{Locale, Media, Origins};
use crate::story::Story;
use crate::v1::{self, Upgrade};

/// Shares the story's fields out among sections. A field that is left out is a compile error.
macro_rules! story_sections {
    ($($kind:ident: $($field:ident),+;)+) => {
        impl SectionKind {
            /// The kinds that together hold the story.
            pub const OF_STORY: &[Self] = &[$(Self::$kind),+];
        }

        impl Story {
            /// The bytes of each of its sections.
            pub fn sections(&self) -> Vec<(SectionKind, Vec<u8>)> {
                vec![$((SectionKind::$kind, encode(&($(&self.$field,)+)))),+]
            }

            fn from_sections(sections: &Sections) -> Result<Self, BundleError> {
                $(let ($($field,)+) = sections.decode(SectionKind::$kind, 0)?;)+
                Ok(Self { $($($field,)+)+ })
            }
        }
    };
}

story_sections! {
    STORY: id, flags, start, intro, checkpoints, map, objectives, endings, invariants, travel, save_version, migrations,
        notes, achievements, keep_on_retry, has_back;
    TEXTS: names, texts;
    CODE: blocks, skeletons, routines, shown;
    ROOMS: rooms, scenes, things, logics, logic, object_types;
    CAST: characters, heroes, shared_bag, items, hint_item, verbs, kinds, use_with_fallback, no_hint, sentences, panels;
    PRESENTATION: presentation, words;
}

impl Sections {
    fn revision(&self, kind: SectionKind, number: u32) -> Result<u16, BundleError> {
        Ok(self.find(kind, number)?.0.revision)
    }

    /// A section that holds one value, which was an `Old` in version 1.
    fn whole<Old>(&self, kind: SectionKind, number: u32) -> Result<Old::Live, BundleError>
    where
        Old: DeserializeOwned + Upgrade<Live: DeserializeOwned>,
    {
        match self.revision(kind, number)? {
            0 => self.decode(kind, number).map(Old::upgrade),
            _ => self.decode(kind, number),
        }
    }

    pub fn story(&self) -> Result<Story, BundleError> {
        match self.revision(SectionKind::STORY, 0)? {
            0 => self.decode(SectionKind::STORY, 0).map(v1::Story::upgrade),
            _ => Story::from_sections(self),
        }
    }

    pub fn media(&self) -> Result<Media, BundleError> {
        self.whole::<v1::Media>(SectionKind::MEDIA, 0)
    }

    pub fn ground(&self, number: u32) -> Result<Ground, BundleError> {
        self.whole::<v1::Ground>(SectionKind::GROUND, number)
    }

    pub fn locale(&self, number: u32) -> Result<Locale, BundleError> {
        self.whole::<v1::Locale>(SectionKind::LOCALE, number)
    }

    pub fn origins(&self) -> Result<Origins, BundleError> {
        self.whole::<v1::Origins>(SectionKind::ORIGINS, 0)
    }
}

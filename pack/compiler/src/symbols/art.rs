//! Art and sound, by the names that content gives them.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wayfare_format::*;

use super::Lowering;
use crate::assets::Assets;
use crate::diagnostics::{Code, Role, Span, kind};
use crate::files::{Fault, Folder, SOUND};
use crate::syntax::{Positive, Table, Word};
use crate::tilemap::TileMap;

const DEFAULT_FPS: f64 = 8.0;

/// Each declared sound's file, in written order, and its id once something has named it.
type Sounds<'a> = indexmap::IndexMap<(SoundKind, Box<str>), (&'a Word, Option<SoundId>)>;

pub(crate) struct Files<'a, 'f> {
    pub folder: &'f Folder,
    pub assets: &'a mut Assets<'f>,
    placeholders: bool,
    sounds: Sounds<'a>,
    /// By name; none if it cannot be read.
    pub maps: FxHashMap<Box<str>, Option<Arc<TileMap>>>,
}

impl Files<'_, '_> {
    pub fn declares(&self, kind: SoundKind, id: &Word) -> bool {
        self.sounds.contains_key(&(kind, id.text.clone()))
    }
}

pub(crate) enum Library<'a, 'f> {
    Files(Files<'a, 'f>),
    /// A command typed at a running game can name only what the bundle has.
    Packed(&'a Media),
}

impl<'a, 'f> Library<'a, 'f> {
    /// `tables` are the declared sounds: each file by its id.
    pub fn of(
        tables: impl Iterator<Item = (SoundKind, &'a Table<Word>)>,
        folder: &'f Folder,
        assets: &'a mut Assets<'f>,
        placeholders: bool,
    ) -> Self {
        let sounds = tables
            .flat_map(|(kind, table)| table.iter().map(move |(id, file)| ((kind, id.text.clone()), (file, None))));
        Self::Files(Files { folder, assets, placeholders, sounds: sounds.collect(), maps: FxHashMap::default() })
    }

    pub fn is_packed(&self) -> bool {
        matches!(self, Self::Packed(_))
    }

    /// Panics for a typed command, which never names art.
    pub fn files(&mut self) -> &mut Files<'a, 'f> {
        match self {
            Self::Files(files) => files,
            Self::Packed(_) => unreachable!("no command or condition names a file"),
        }
    }
}

impl Lowering<'_, '_> {
    /// Reports a fault of the file that is named at `span`.
    pub(crate) fn file_fault(&mut self, fault: &Fault, span: Span) {
        self.report.fault(fault, span, self.library.files().placeholders);
    }

    /// Looks up an art id with `ask`. On a fault, reports it and returns the grey stand-in.
    fn picture<T>(
        &mut self,
        id: &Word,
        ask: impl FnOnce(&mut Assets) -> Result<T, Fault>,
        stand_in: fn(ArtId) -> T,
    ) -> T {
        if self.report.probed().is_some() {
            self.record(kind::PICTURE, Role::Uses, id);
        }
        ask(self.library.files().assets).unwrap_or_else(|fault| {
            if !id.is_lost() {
                self.file_fault(&fault, id.span);
            }
            stand_in(self.library.files().assets.stand_in())
        })
    }

    pub(crate) fn still(&mut self, id: &Option<Word>) -> Option<ArtId> {
        id.as_ref().map(|id| self.picture(id, |assets| assets.still(id), |art| art))
    }

    /// A file under `fonts/`.
    pub(crate) fn font(&mut self, name: &Word) -> Option<FontId> {
        let found = (!name.is_lost()).then(|| self.library.files().assets.font(name))?;
        found.map_err(|fault| self.file_fault(&fault, name.span)).ok()
    }

    pub(crate) fn clip(&mut self, id: &Word) -> Clip {
        self.picture(id, |assets| assets.clip(id), Clip::still)
    }

    /// The tags of an Aseprite file.
    pub(crate) fn tagged_clips(&mut self, id: &Word) -> Vec<(String, Clip)> {
        self.picture(id, |assets| assets.poses(id), |art| vec![("idle".into(), Clip::still(art))])
    }

    pub(crate) fn frames(&mut self, ids: &[Word], fps: Option<Positive>, loops: bool) -> Clip {
        Clip::of(self.each_frame(ids, fps), loops)
    }

    /// The frames as the author counts them.
    pub(crate) fn each_frame(&mut self, ids: &[Word], fps: Option<Positive>) -> Vec<(ArtId, Millis)> {
        let ms = (1000.0 / fps.map_or(DEFAULT_FPS, |fps| fps.0)).round().max(1.0) as Millis;
        let mut frames = Vec::new();
        for id in ids {
            match self.clip(id).frames[..] {
                [(still, _)] => frames.push((still, ms)),
                ref own => frames.extend(own),
            }
        }
        if frames.is_empty() {
            frames.push((self.library.files().assets.stand_in(), ms));
        }
        frames
    }

    pub(crate) fn size_of(&mut self, clip: &Clip) -> Option<[f64; 2]> {
        self.library.files().assets.size(clip.frames.first()?.0).map(|size| size.map(f64::from))
    }

    pub(crate) fn sound(&mut self, kind: SoundKind, id: &Word) -> Option<SoundId> {
        let (code, what, table) = match kind {
            SoundKind::Sfx => (Code::UnknownSfx, "sfx", "sfx"),
            SoundKind::Music => (Code::UnknownMusic, "music", "music"),
            SoundKind::Voice => (Code::UnknownVoice, "voice", "voices"),
        };
        self.record(what, Role::Uses, id);
        let known: Vec<String> = match &mut self.library {
            Library::Packed(media) => {
                match media.sounds.iter().position(|sound| sound.kind == kind && sound.id == **id) {
                    Some(index) => return Some(SoundId::new(index)),
                    None => {
                        media.sounds.iter().filter(|sound| sound.kind == kind).map(|sound| sound.id.clone()).collect()
                    }
                }
            }
            Library::Files(files) => match files.sounds.get_mut(&(kind, id.text.clone())) {
                Some((file, known)) => return Some(*known.get_or_insert_with(|| files.assets.sound(kind, id, file).0)),
                // A mod's rooms may name its files without declaring them.
                None if self.site.in_mod && files.folder.find("audio", id, SOUND).is_ok() => {
                    return Some(files.assets.sound(kind, id, id).0);
                }
                None => files.sounds.keys().filter(|key| key.0 == kind).map(|key| key.1.to_string()).collect(),
            },
        };
        let before = self.report.count();
        if self.unknown(code, what, id, known.iter().map(String::as_str)).is_none()
            && let Some(finding) = self.report.since(before)
        {
            finding.hint(format!("declare it in the game's \"audio\": {{ {table}: {{ {id}: 'file.ogg' }} }}"));
        }
        None
    }

    /// Packs the declared sounds that nothing has named, except those that `unused` types name. Reports absent files.
    pub(crate) fn remaining_sounds(&mut self, unused: &[(SoundKind, &Word)]) {
        let scratch: rustc_hash::FxHashSet<_> = unused.iter().map(|&(kind, id)| (kind, &**id)).collect();
        for ((kind, id), (file, known)) in std::mem::take(&mut self.library.files().sounds) {
            if (known.is_some() || !scratch.contains(&(kind, &id)))
                && !file.is_lost()
                && !self.report.passes_over(file.span)
                && let (_, Some(fault)) = self.library.files().assets.sound(kind, &id, file)
            {
                self.file_fault(&fault, file.span);
            }
        }
    }
}

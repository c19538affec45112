//! From a content folder to a bundle.

use std::io;
use std::path::{Path, PathBuf};

use wayfare_engine::Bundle;

use crate::assets::{Assets, Cache};
use crate::content::Content;
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::files::{Folder, Place};
use crate::hints::{self, Guidebooks};
use crate::lint;
use crate::lower::lower;
use crate::output::Output;
use crate::source_map::SourceMap;

/// Packs one game. Packing again with the same `Packer` rebuilds only what has changed.
pub struct Packer {
    dir: PathBuf,
    mods: Vec<PathBuf>,
    placeholders: bool,
    cache: Cache,
    release: Option<Bundle>,
    guidebooks: Option<Guidebooks>,
    /// What the last pack read.
    content: Option<Content>,
}

impl Drop for Packer {
    fn drop(&mut self) {
        // Freeing a large game takes a tenth of a pack.
        if let Some(content) = self.content.take() {
            rayon::spawn(move || drop(content));
        }
    }
}

impl Packer {
    /// A packer of the game in the folder `dir`.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self {
            dir: dir.into(),
            mods: Vec::new(),
            placeholders: false,
            cache: Cache::default(),
            release: None,
            guidebooks: None,
            content: None,
        }
    }

    /// Lays a mod's folder over the game and the mods before it.
    #[must_use]
    pub fn with_mod(mut self, dir: impl Into<PathBuf>) -> Self {
        self.mods.push(dir.into());
        self
    }

    /// Makes absent art and sound a warning, and draws a grey shape in its place.
    #[must_use]
    pub fn placeholders(mut self, allowed: bool) -> Self {
        self.placeholders = allowed;
        self
    }

    /// Keeps what speeds up later packs in `dir`, and not in `WAYFARE_CACHE` or the platform's cache folder.
    #[must_use]
    pub fn cache(mut self, dir: impl Into<PathBuf>) -> Self {
        self.cache = Cache::at(dir);
        self
    }

    /// Also warns of everything that a save of an earlier `release` would lose.
    #[must_use]
    pub fn since(mut self, release: Bundle) -> Self {
        self.release = Some(release);
        self
    }

    /// Packs what computed hints need, for a game that has them.
    #[must_use]
    pub fn guidebooks(mut self, make: Guidebooks) -> Self {
        self.guidebooks = Some(make);
        self
    }

    /// Reads, checks and packs the game.
    pub fn pack(&mut self) -> Packed {
        let (mut report, mut source_map) = (Report::default(), SourceMap::default());
        let folder = Folder::open(&self.dir, &self.mods).map_err(|fault| report.fault(&fault, Span::default(), false));
        let bundle = folder.as_ref().ok().and_then(|folder| self.bundle(folder, &mut report, &mut source_map));
        let (diagnostics, files) =
            (report.diagnostics(), folder.map_or_else(|()| Vec::new(), |folder| folder.files_read()));
        source_map.files = report;
        Packed { diagnostics, files, bundle, source_map }
    }

    fn bundle(&mut self, folder: &Folder, report: &mut Report, source_map: &mut SourceMap) -> Option<Bundle> {
        let content = Content::read(folder, self.content.take(), report)?;
        let game = &content.game.body;
        let mut assets = Assets::new(folder, &self.cache);
        let lowered = assets.looking_ahead(|assets| lower(&content, folder, assets, self.placeholders, report));
        lint::lint(&lowered, report);
        if let Some(release) = self.release.as_ref().filter(|_| !report.has_errors()) {
            let span = game.save_version.map_or(game.id.span, |version| version.span);
            lint::since(release.story(), &lowered.story, span, report);
        }
        // A story with errors goes on too, so that damaged art is reported in the same run.
        let language = game.lang.as_deref().unwrap_or("en");
        let finished = lowered.usage.has_start.then(|| assets.finish(&lowered.story, &lowered.grounds, language));
        for fault in finished.iter().flat_map(|finished| &finished.faults) {
            let first_use = |text| lowered.map.texts.iter().find(|used| used.text == text).map(|used| used.span);
            let span = if let Place::Text(text) = fault.place { first_use(text) } else { None };
            report.fault(fault, span.unwrap_or_default(), self.placeholders);
        }
        lint::pictures(&lowered, finished.as_ref().and_then(|finished| finished.bundle.as_ref()), report);
        let bundle = finished.and_then(|finished| finished.bundle).map(|bundle| match self.guidebooks {
            Some(make) if !report.has_errors() => hints::add(bundle, game, make, report),
            _ => bundle,
        });
        lint::ignore(game.lint.as_ref().map_or(&[], |lint| &lint.ignore), report);
        *source_map = lowered.map;
        self.content = Some(content);
        let spent = (lowered.story, lowered.grounds);
        rayon::spawn(move || drop(spent));
        bundle.filter(|_| !report.has_errors())
    }
}

/// What came of packing a game.
#[non_exhaustive]
pub struct Packed {
    /// Every error and warning, by file and place.
    pub diagnostics: Vec<Diagnostic>,
    /// The files and folders that were read, for a build script's `rerun-if-changed`.
    pub files: Vec<PathBuf>,
    bundle: Option<Bundle>,
    #[doc(hidden)]
    pub source_map: SourceMap,
}

impl Packed {
    /// The bundle, unless there is an error.
    pub fn bundle(&self) -> Option<&Bundle> {
        self.bundle.as_ref()
    }

    /// Writes the bundle. A file at `path` is replaced whole or not at all.
    pub fn write(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_bundle(self.bundle().ok_or_else(|| io::Error::other("the game has errors"))?, path.as_ref())
    }
}

pub fn write_bundle(bundle: &Bundle, path: &Path) -> io::Result<()> {
    Output::Bundle.write(path, |file| crate::assets::copy_bundle(bundle, file))
}

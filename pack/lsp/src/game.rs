//! One game: its open files, and what the compiler makes of them.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lsp_types::{Location, Uri};
use unicode_normalization::UnicodeNormalization;
use wayfare_compiler::Code;
use wayfare_compiler::analyzer::{Analysis, Analyzer, Depth};
use wayfare_compiler::files::{Unsaved, lock};

use crate::text::Text;
use crate::uri;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Json5,
    Yarn,
    Playscript,
    Translation,
}

impl Language {
    pub fn of(file: &str) -> Option<Self> {
        Some(match &*file.rsplit_once('.')?.1.to_ascii_lowercase() {
            "json5" | "json" => Self::Json5,
            "yarn" => Self::Yarn,
            "play" => Self::Playscript,
            "po" => Self::Translation,
            _ => return None,
        })
    }
}

/// One version of a file that is open in the editor.
pub(crate) struct Document {
    pub uri: Uri,
    /// Its path from the game's folder, as the compiler spells it.
    pub name: String,
    pub version: i32,
    pub text: Arc<Text>,
}

/// All that an analysis depends on.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    /// Counts every change.
    revision: u64,
    /// Counts the changes on the disk.
    disk: u64,
    pub open: BTreeMap<String, Arc<Document>>,
}

impl Inputs {
    pub fn unsaved(&self) -> Unsaved {
        self.open.iter().map(|(name, document)| (name.clone(), Some(document.text.source.clone()))).collect()
    }
}

/// An analyzer, with the count of changes on the disk that it knows of.
struct Reader {
    analyzer: Analyzer,
    disk: Option<u64>,
}

impl Reader {
    fn analyze(&mut self, disk: u64, unsaved: &Unsaved, depth: Depth) -> Analysis {
        if self.disk.replace(disk) != Some(disk) {
            self.analyzer.forget_files();
        }
        self.analyzer.analyze(unsaved, depth)
    }
}

pub(crate) struct Game {
    /// As the editor spells it.
    pub root: PathBuf,
    pub canonical_root: PathBuf,
    inputs: Mutex<Inputs>,
    checker: Mutex<(Reader, Option<Arc<Snapshot>>)>,
    /// Completion has an analyzer of its own, so that it never waits for a check.
    prober: Mutex<Reader>,
    /// Held during a completion. No check begins meanwhile, since it would slow that down.
    pub completing: Mutex<()>,
    /// The newest snapshot in which every file parsed; else the first.
    whole: Mutex<Option<Arc<Snapshot>>>,
}

impl Game {
    pub fn new(root: &Path, canonical_root: PathBuf) -> Self {
        let reader = || Reader { analyzer: Analyzer::new(root), disk: None };
        Self {
            root: root.to_owned(),
            canonical_root,
            inputs: Mutex::default(),
            checker: Mutex::new((reader(), None)),
            prober: Mutex::new(reader()),
            completing: Mutex::default(),
            whole: Mutex::default(),
        }
    }

    pub fn inputs(&self) -> Inputs {
        lock(&self.inputs).clone()
    }

    /// Without a document, the file has been closed.
    pub fn edit(&self, name: &str, document: Option<Arc<Document>>) {
        let inputs = &mut *lock(&self.inputs);
        inputs.revision += 1;
        match document {
            Some(document) => inputs.open.insert(name.to_owned(), document),
            None => inputs.open.remove(name),
        };
    }

    pub fn disk_changed(&self) {
        let inputs = &mut *lock(&self.inputs);
        inputs.revision += 1;
        inputs.disk += 1;
    }

    /// The game as it is now.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        let (reader, last) = &mut *lock(&self.checker);
        let inputs = self.inputs();
        if let Some(last) = last.as_ref().filter(|last| last.inputs.revision == inputs.revision) {
            return last.clone();
        }
        let analysis = reader.analyze(inputs.disk, &inputs.unsaved(), Depth::Names);
        let parses = analysis.diagnostics.iter().all(|diagnostic| diagnostic.code != Code::Syntax);
        let snapshot = Arc::new(Snapshot::new(&self.root, inputs, analysis));
        if let Some(last) = last.as_ref().filter(|last| last.inputs.disk == snapshot.inputs.disk) {
            snapshot.take_over_texts(last);
        }
        let mut whole = lock(&self.whole);
        if parses || whole.is_none() {
            *whole = Some(snapshot.clone());
        }
        drop(whole);
        // Freeing the analysis of a large game would hold up the answer.
        let spent = last.replace(snapshot.clone());
        rayon::spawn(move || drop(spent));
        snapshot
    }

    /// A recent snapshot, which is at hand even while a check runs.
    pub fn recent(&self) -> Arc<Snapshot> {
        let whole = lock(&self.whole).clone();
        whole.unwrap_or_else(|| self.snapshot())
    }

    /// What the game would be with these texts.
    pub fn analyze(&self, unsaved: &Unsaved, depth: Depth) -> Analysis {
        let disk = lock(&self.inputs).disk;
        match depth {
            Depth::Probe(_) => lock(&self.prober).analyze(disk, unsaved, depth),
            Depth::Names | Depth::Story | Depth::Played => lock(&self.checker).0.analyze(disk, unsaved, depth),
        }
    }

    /// Reads the files that the next completion will need.
    pub fn prepare_completion(&self) {
        let (mut prober, inputs) = (lock(&self.prober), self.inputs());
        if prober.disk != Some(inputs.disk) && !inputs.open.is_empty() {
            prober.analyze(inputs.disk, &inputs.unsaved(), Depth::Probe(""));
        }
    }
}

/// A game at one moment.
pub(crate) struct Snapshot {
    pub root: PathBuf,
    pub inputs: Inputs,
    pub analysis: Analysis,
    texts: Mutex<HashMap<String, Arc<Text>>>,
}

impl Snapshot {
    pub fn new(root: &Path, inputs: Inputs, analysis: Analysis) -> Self {
        let texts = inputs.open.iter().map(|(name, document)| (name.clone(), document.text.clone())).collect();
        Self { root: root.to_owned(), inputs, analysis, texts: Mutex::new(texts) }
    }

    /// Spares finding the lines again of each file that is as it was on the disk.
    fn take_over_texts(&self, earlier: &Self) {
        let mut texts = lock(&self.texts);
        for (file, text) in lock(&earlier.texts).iter().filter(|(file, _)| !earlier.inputs.open.contains_key(*file)) {
            texts.entry(file.clone()).or_insert_with(|| text.clone());
        }
    }

    /// Empty for a file that is neither open nor was read as text.
    pub fn text(&self, file: &str) -> Arc<Text> {
        let read = || Arc::new(Text::new(self.analysis.files.sources().find(|it| it.0 == file).map_or("", |it| it.1)));
        lock(&self.texts).entry(file.to_owned()).or_insert_with(read).clone()
    }

    pub fn uri(&self, file: &str) -> Uri {
        if let Some(document) = self.inputs.open.get(file) {
            return document.uri.clone();
        }
        // The compiler composes the accents in a name, which the disk may keep apart.
        let decomposed = (!file.is_ascii()).then(|| self.root.join(file.nfd().collect::<String>()));
        let path = self.root.join(file);
        uri::of(&decomposed.filter(|other| !path.exists() && other.exists()).unwrap_or(path))
    }

    pub fn location(&self, file: &str, bytes: &Range<usize>) -> Location {
        Location::new(self.uri(file), self.text(file).range(bytes))
    }
}

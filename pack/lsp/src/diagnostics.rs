//! Keeps the editor's diagnostics current, on two threads.
//!
//! One checks the unsaved text after every edit. The other packs the saved game, for what only the art, sound and
//! translations can tell.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use lsp_types::notification::PublishDiagnostics;
use lsp_types::{DiagnosticSeverity, NumberOrString, Position, PublishDiagnosticsParams, Uri};
use wayfare_compiler::analyzer::{Analyzer, Depth};
use wayfare_compiler::files::{Unsaved, lock};
use wayfare_compiler::{Diagnostic, Packer, Severity};

use crate::client::Client;
use crate::game::{Document, Game, Snapshot};

/// Content nests deeply, and so does the compiler.
const STACK: usize = 16 << 20;
/// An editor asks for completion just after the edit. A check waits this long for that request, which goes first.
const BEFORE_A_CHECK: Duration = Duration::from_millis(2);
/// A pack waits this long for more changes.
const BEFORE_A_PACK: Duration = Duration::from_millis(300);

enum News {
    Changed,
    /// What a pack has found beyond a check.
    Packed(Vec<Diagnostic>),
    /// The game has left the workspace.
    Gone,
}

/// The threads end when this and its clones are dropped.
#[derive(Clone)]
pub(crate) struct Checks {
    news: Sender<(Arc<Game>, News)>,
    packs: Sender<Arc<Game>>,
}

impl Checks {
    pub fn start(client: Client) -> io::Result<Self> {
        let ((news, heard), (packs, wanted)) = (channel(), channel());
        let found = news.clone();
        std::thread::Builder::new().stack_size(STACK).spawn(move || check_all(&heard, &client))?;
        // A pool of its own keeps a long pack from holding up the checks.
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK).build().map_err(io::Error::other)?;
        std::thread::Builder::new().spawn(move || pack_all(&wanted, &found, &pool))?;
        Ok(Self { news, packs })
    }

    pub fn check(&self, game: &Arc<Game>) {
        let _ = self.news.send((game.clone(), News::Changed));
    }

    /// Also packs the game, if one of its files is open.
    pub fn check_and_pack(&self, game: &Arc<Game>) {
        self.check(game);
        if !game.inputs().open.is_empty() {
            let _ = self.packs.send(game.clone());
        }
    }

    pub fn forget(&self, game: &Arc<Game>) {
        let _ = self.news.send((game.clone(), News::Gone));
    }
}

fn pack_all(wanted: &Receiver<Arc<Game>>, found: &Sender<(Arc<Game>, News)>, pool: &rayon::ThreadPool) {
    let mut packers = HashMap::<PathBuf, Packer>::new();
    while let Ok(first) = wanted.recv() {
        std::thread::sleep(BEFORE_A_PACK);
        let games = [first].into_iter().chain(wanted.try_iter()).map(|game| (game.root.clone(), game));
        for (root, game) in games.collect::<BTreeMap<_, _>>() {
            let packer = packers.entry(root).or_insert_with(|| Packer::new(&game.root));
            let pack = || {
                let mut diagnostics = packer.pack().diagnostics;
                let checked = Analyzer::new(&game.root).analyze(&Unsaved::new(), Depth::Names).diagnostics;
                diagnostics.retain(|diagnostic| !checked.contains(diagnostic));
                diagnostics
            };
            if let Ok(diagnostics) = catch_unwind(AssertUnwindSafe(|| pool.install(pack))) {
                let _ = found.send((game, News::Packed(diagnostics)));
            }
        }
    }
}

fn check_all(heard: &Receiver<(Arc<Game>, News)>, client: &Client) {
    let mut shown = HashMap::<PathBuf, Shown>::new();
    while let Ok(first) = heard.recv() {
        std::thread::sleep(BEFORE_A_CHECK);
        drop(lock(&first.0.completing));
        let mut due = BTreeMap::new();
        for (game, news) in [first].into_iter().chain(heard.try_iter()) {
            let own = shown.entry(game.root.clone()).or_default();
            match news {
                News::Changed => _ = due.insert(game.root.clone(), game),
                News::Packed(diagnostics) if own.packed == diagnostics || own.is_gone => {}
                News::Packed(diagnostics) => {
                    own.packed = diagnostics;
                    due.insert(game.root.clone(), game);
                }
                News::Gone => {
                    own.clear(client);
                    due.remove(&game.root);
                }
            }
        }
        for (root, game) in due {
            let own = shown.entry(root).or_default();
            // A fault in one check has been printed, and must not end all later ones.
            let _ = catch_unwind(AssertUnwindSafe(|| {
                own.update(&game, client);
                game.prepare_completion();
            }));
        }
    }
}

/// What the editor has been told of one file.
struct Told {
    uri: Uri,
    document: Weak<Document>,
    diagnostics: Vec<lsp_types::Diagnostic>,
}

/// What the editor shows of one game.
#[derive(Default)]
struct Shown {
    files: HashMap<String, Told>,
    packed: Vec<Diagnostic>,
    is_gone: bool,
}

impl Shown {
    fn clear(&mut self, client: &Client) {
        for (_, told) in self.files.drain() {
            client.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(told.uri, Vec::new(), None));
        }
        (self.packed, self.is_gone) = (Vec::new(), true);
    }

    /// Tells of each file whose diagnostics or text have changed.
    fn update(&mut self, game: &Game, client: &Client) {
        self.is_gone = false;
        let snapshot = game.snapshot();
        let files = self.files.keys().chain(snapshot.inputs.open.keys());
        let mut found: BTreeMap<_, _> = files.map(|file| (file.clone(), Vec::new())).collect();
        for diagnostic in snapshot.analysis.diagnostics.iter().chain(&self.packed) {
            found.entry(diagnostic.file.clone()).or_default().extend(convert(&snapshot, diagnostic));
        }
        let now = game.inputs();
        for (file, diagnostics) in found {
            let open = snapshot.inputs.open.get(&file);
            let document = open.map_or_else(Weak::new, Arc::downgrade);
            let is_outdated = open.map(Arc::as_ptr) != now.open.get(&file).map(Arc::as_ptr);
            let is_known = |told: &Told| told.diagnostics == diagnostics && told.document.ptr_eq(&document);
            if is_outdated || self.files.get(&file).is_some_and(is_known) {
                continue;
            }
            let (uri, version) = (snapshot.uri(&file), open.map(|document| document.version));
            client.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(
                uri.clone(),
                diagnostics.clone(),
                version,
            ));
            if diagnostics.is_empty() && open.is_none() {
                self.files.remove(&file);
            } else {
                self.files.insert(file, Told { uri, document, diagnostics });
            }
        }
    }
}

/// Nothing if it is about saved text that has since been edited.
fn convert(snapshot: &Snapshot, diagnostic: &Diagnostic) -> Option<lsp_types::Diagnostic> {
    let (text, number) = (snapshot.text(&diagnostic.file), diagnostic.line.saturating_sub(1));
    let line = text.line(number as usize);
    let column = text.source[line.clone()].char_indices().nth(diagnostic.column.saturating_sub(1) as usize);
    let start = column.map_or(line.end, |(at, _)| line.start + at);
    if !text.source[start..].starts_with(diagnostic.marked()) {
        return None;
    }
    let range = if text.source.is_empty() {
        lsp_types::Range::new(Position::new(number, 0), Position::new(number, 0))
    } else {
        text.range(&(start..start + diagnostic.marked().len()))
    };
    let hint = diagnostic.hint.as_ref().map_or_else(String::new, |hint| format!(" ({hint})"));
    Some(lsp_types::Diagnostic {
        range,
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(diagnostic.code.name().to_owned())),
        source: Some("wayfare".to_owned()),
        message: format!("{}{hint}", diagnostic.message),
        ..Default::default()
    })
}

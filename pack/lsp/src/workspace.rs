//! The games in the editor's folders, the files that are open, and the watch on the disk.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use unicode_normalization::UnicodeNormalization;
use wayfare_compiler::files::lock;

use crate::client::Client;
use crate::diagnostics::Checks;
use crate::game::{Document, Game, Language};
use crate::text::Text;
use crate::uri;

/// How far below a folder of the workspace games are looked for. Any other is found when a file of it is opened.
const DEEPEST: usize = 4;
const MOST_ENTRIES: usize = 20_000;

/// An open file. One of a mod has no game.
#[derive(Clone)]
pub(crate) struct Open {
    pub document: Arc<Document>,
    pub game: Option<Arc<Game>>,
}

#[derive(Clone)]
struct Games {
    all: Arc<Mutex<Vec<Arc<Game>>>>,
    checks: Checks,
}

pub(crate) struct Workspace {
    games: Games,
    open: HashMap<PathBuf, Open>,
    /// Without one, only the editor tells of changes on the disk.
    watcher: Option<RecommendedWatcher>,
}

fn is_game(folder: &Path) -> bool {
    // A room may be called `game` too.
    let holds_rooms = folder.ends_with("rooms") || folder.ends_with("room-types") || folder.ends_with("layout");
    let has_its_file =
        folder.join("game.json5").is_file() || (folder.join("game.json").is_file() && folder.join("rooms").is_dir());
    has_its_file && !(holds_rooms && folder.parent().is_some_and(is_game))
}

fn is_mod(folder: &Path) -> bool {
    !folder.ends_with("rooms") && ["mod.json5", "mod.json"].iter().any(|name| folder.join(name).is_file())
}

/// Whether a file or folder of this name holds no content.
fn is_passed_over(name: &std::ffi::OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || name == "target" || name == "node_modules"
}

impl Games {
    fn changed(&self, path: &Path) {
        for game in lock(&self.all).iter() {
            let inside = path.strip_prefix(&game.canonical_root).or_else(|_| path.strip_prefix(&game.root));
            if inside.is_ok_and(|inside| !inside.iter().any(is_passed_over)) {
                game.disk_changed();
                self.checks.check_and_pack(game);
            }
        }
    }

    fn hear(&self, event: &Event) {
        if event.need_rescan() {
            let roots: Vec<_> = lock(&self.all).iter().map(|game| game.root.clone()).collect();
            for root in roots {
                self.changed(&root);
            }
        } else if !matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write)) {
            for path in &event.paths {
                self.changed(path);
            }
        }
    }
}

impl Workspace {
    pub fn new(client: Client) -> io::Result<Self> {
        let games = Games { all: Arc::default(), checks: Checks::start(client)? };
        let watched = games.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Ok(event) = event {
                watched.hear(&event);
            }
        });
        Ok(Self { games, open: HashMap::new(), watcher: watcher.ok() })
    }

    pub fn games(&self) -> Vec<Arc<Game>> {
        lock(&self.games.all).clone()
    }

    /// Takes on the game that a folder lies in, and those below it.
    pub fn add_folder(&mut self, folder: &Path) {
        if let Some(root) = folder.ancestors().find(|above| is_game(above)) {
            self.game_at(root);
        }
        let below = walkdir::WalkDir::new(folder).min_depth(1).max_depth(DEEPEST).into_iter();
        let below = below.filter_entry(|entry| entry.file_type().is_dir() && !is_passed_over(entry.file_name()));
        for entry in below.take(MOST_ENTRIES).flatten().filter(|entry| is_game(entry.path())) {
            self.game_at(entry.path());
        }
    }

    /// Lets go of the games in a folder, but for those with an open file.
    pub fn remove_folder(&mut self, folder: &Path) {
        let leaves = |game: &mut Arc<Game>| game.root.starts_with(folder) && game.inputs().open.is_empty();
        let gone: Vec<_> = lock(&self.games.all).extract_if(.., leaves).collect();
        for game in gone {
            self.games.checks.forget(&game);
            if let Some(watcher) = &mut self.watcher {
                let _ = watcher.unwatch(&game.canonical_root);
            }
        }
    }

    fn game_at(&mut self, root: &Path) -> Option<Arc<Game>> {
        let canonical = root.canonicalize().ok()?;
        if let Some(known) = self.games().into_iter().find(|game| game.canonical_root == canonical) {
            return Some(known);
        }
        if let Some(Err(error)) = self.watcher.as_mut().map(|it| it.watch(&canonical, RecursiveMode::Recursive)) {
            eprintln!("cannot watch {}, so only the editor's own saves are seen: {error}", root.display());
        }
        let game = Arc::new(Game::new(root, canonical));
        lock(&self.games.all).push(game.clone());
        self.games.checks.check(&game);
        Some(game)
    }

    /// The file at `uri`: as it is in the editor, or else on the disk.
    pub fn file(&mut self, uri: &Uri) -> Option<Open> {
        let path = uri::to_path(uri.as_str())?;
        if let Some(open) = self.open.get(&path) {
            return Some(open.clone());
        }
        let (name, game) = self.place(&path)?;
        let text = game.as_ref()?.snapshot().text(&name);
        Some(Open { document: Arc::new(Document { uri: uri.clone(), name, version: 0, text }), game })
    }

    /// A file's name in its game or mod, and that game.
    fn place(&mut self, path: &Path) -> Option<(String, Option<Arc<Game>>)> {
        Language::of(path.to_str()?)?;
        let root = path.ancestors().skip(1).find(|above| is_game(above) || is_mod(above))?;
        let parts: Vec<_> = path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
        Some((parts.join("/").nfc().collect(), if is_game(root) { self.game_at(root) } else { None }))
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let Some(path) = uri::to_path(item.uri.as_str()) else { return };
        let Some((name, game)) = self.place(&path) else { return };
        let document = Document { uri: item.uri, name, version: item.version, text: Arc::new(Text::new(&item.text)) };
        let is_first = game.as_ref().is_some_and(|game| game.inputs().open.is_empty());
        self.keep(path, Open { document: Arc::new(document), game: game.clone() });
        if let Some(game) = game.filter(|_| is_first) {
            self.games.checks.check_and_pack(&game);
        }
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(path) = uri::to_path(params.text_document.uri.as_str()) else { return };
        let Some(Open { document, game }) = self.open.remove(&path) else { return };
        let mut text = document.text.clone();
        for change in &params.content_changes {
            text = Arc::new(text.changed(change));
        }
        let (uri, name, version) = (document.uri.clone(), document.name.clone(), params.text_document.version);
        self.keep(path, Open { document: Arc::new(Document { uri, name, version, text }), game });
    }

    fn keep(&mut self, path: PathBuf, open: Open) {
        if let Some(game) = &open.game {
            game.edit(&open.document.name, Some(open.document.clone()));
            self.games.checks.check(game);
        }
        self.open.insert(path, open);
    }

    pub fn close(&mut self, uri: &Uri) {
        let closed = uri::to_path(uri.as_str()).and_then(|path| self.open.remove(&path));
        if let Some(Open { document, game: Some(game) }) = closed {
            game.edit(&document.name, None);
            self.games.checks.check(&game);
        }
    }

    /// Hears from the editor that a file has changed on the disk.
    pub fn saved(&self, uri: &Uri) {
        if let Some(path) = uri::to_path(uri.as_str()) {
            self.games.changed(&path);
        }
    }
}

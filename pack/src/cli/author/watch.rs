//! Packs the game again, off the window's thread, whenever one of its files changes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Config, Event, EventKind, PollWatcher, RecursiveMode, Watcher};

use crate::{Packed, Packer};

/// An editor saves in several steps; packing waits until the folder has been still for this long, or for the longest.
const STILL: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_millis(500);

/// Folders of a game in which nothing that is packed lies.
const UNPACKED: [&str; 2] = ["tests", "target"];

pub(super) struct Watch {
    packs: Receiver<Packed>,
    /// Dropping it ends the packing thread.
    _watcher: Box<dyn Watcher>,
}

impl Watch {
    /// `wake` is called when a pack is ready. Changes under `ignored` are the player's own saves.
    pub fn start(
        mut packer: Packer,
        folders: &[PathBuf],
        ignored: Option<&Path>,
        wake: impl Fn() + Send + 'static,
    ) -> notify::Result<Self> {
        let folders = folders.iter().map(|folder| folder.canonicalize()).collect::<Result<Vec<_>, _>>()?;
        let ignored = ignored.and_then(|folder| folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok());
        let ignored = ignored.filter(|ignored| !folders.iter().any(|folder| folder.starts_with(ignored)));
        let ((changed, changes), (packed, packs), roots) = (channel(), channel(), folders.clone());
        let report = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| matters(&event, &roots, ignored.as_deref())) {
                // The receiver only goes when the window has.
                let _ = changed.send(());
            }
        };
        let watching = |mut watcher: Box<dyn Watcher>| {
            folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive)).map(|()| watcher)
        };
        // Where the system has run out of watches, looking twice a second still works.
        let polling = || PollWatcher::new(report.clone(), Config::default().with_poll_interval(LONGEST));
        let native = notify::recommended_watcher(report.clone()).and_then(|watcher| watching(Box::new(watcher)));
        let watcher = native.or_else(|_| watching(Box::new(polling()?)))?;
        std::thread::spawn(move || {
            // The first pack catches what changed while the window was opening.
            while packed.send(packer.pack()).is_ok() {
                wake();
                let Ok(()) = changes.recv() else { break };
                let first = Instant::now();
                while first.elapsed() < LONGEST && changes.recv_timeout(STILL).is_ok() {}
            }
        });
        Ok(Self { packs, _watcher: watcher })
    }

    /// The newest pack since this was last asked.
    pub fn take(&self) -> Option<Packed> {
        self.packs.try_iter().last()
    }
}

fn matters(event: &Event, folders: &[PathBuf], ignored: Option<&Path>) -> bool {
    let is_content = |path: &PathBuf| {
        let mut inside = folders.iter().filter_map(|folder| path.strip_prefix(folder).ok());
        let is_hidden = |path: &Path| {
            path.iter().map(|part| part.to_string_lossy()).any(|part| part.starts_with('.') || part.ends_with('~'))
        };
        inside.any(|path| !is_hidden(path) && !UNPACKED.iter().any(|folder| path.starts_with(folder)))
            && ignored.is_none_or(|ignored| !path.starts_with(ignored))
    };
    let is_reading = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
    event.need_rescan() || (!is_reading && event.paths.iter().any(is_content))
}

//! Packs the game again, off the window's thread, whenever one of its files changes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Config, Event, EventKind, PollWatcher, RecursiveMode, Watcher};

use wayfare_compiler::{Packed, Packer};

/// An editor saves in several steps, so packing waits until the folder has been still for this long, up to a limit.
const STILL: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_millis(500);

/// Folders of a game in which nothing that is packed lies.
const UNPACKED: [&str; 2] = ["tests", "target"];

pub(super) struct Watch {
    packs: Receiver<Packed>,
    changed: Sender<Change>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    File,
    /// One of the folders itself, whose watch ends if it was removed or replaced.
    Folder,
    Closed,
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.changed.send(Change::Closed);
    }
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
        let tell = changed.clone();
        let report = move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(|event| matters(event, &roots, ignored.as_deref())) {
                let is_root = event.paths.iter().any(|path| roots.contains(path));
                // Sending fails only once the window has closed.
                let _ = tell.send(if is_root { Change::Folder } else { Change::File });
            }
        };
        let watching = move || {
            let all = |mut watcher: Box<dyn Watcher + Send>| {
                folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive)).map(|()| watcher)
            };
            // Where the system has run out of watches, looking twice a second still works.
            let polling = || PollWatcher::new(report.clone(), Config::default().with_poll_interval(LONGEST));
            let native = notify::recommended_watcher(report.clone()).and_then(|watcher| all(Box::new(watcher)));
            native.or_else(
                |error| if folders.iter().all(|it| it.is_dir()) { all(Box::new(polling()?)) } else { Err(error) },
            )
        };
        let mut watcher = Some(watching()?);
        std::thread::spawn(move || {
            // The first pack catches what changed while the window was opening.
            while packed.send(packer.pack()).is_ok() {
                wake();
                match next_change(&changes) {
                    Change::File => {}
                    Change::Folder => watcher = None,
                    Change::Closed => return,
                }
                while watcher.is_none() {
                    watcher = watching().ok();
                    if changes.recv_timeout(LONGEST) == Ok(Change::Closed) {
                        return;
                    }
                }
            }
        });
        Ok(Self { packs, changed })
    }

    /// The newest pack since this was last asked.
    pub fn take(&self) -> Option<Packed> {
        self.packs.try_iter().last()
    }
}

/// Waits for a burst of changes to end, and returns the most serious.
fn next_change(changes: &Receiver<Change>) -> Change {
    let (first, since) = (changes.recv().unwrap_or(Change::Closed), Instant::now());
    let rest = std::iter::from_fn(|| (since.elapsed() < LONGEST).then(|| changes.recv_timeout(STILL).ok())?);
    rest.fold(first, Change::max)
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

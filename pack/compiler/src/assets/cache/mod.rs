//! What earlier packs found out and made, kept in memory and in a folder. Losing any of it costs only time.
//!
//! Atlas pages are filed under a hash of all that they are made from, so games and runs share them safely. Each game
//! also has a memo of its files' hashes, which holds while their [`Stamp`] does.

mod stamp;
mod store;

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use stamp::Stamp;
use tempfile::TempDir;
use wayfare_format as format;

use super::art::Picture;
use super::atlas::{self, Atlas};
use super::sections::Bytes;
use super::sound::{Cues, Recording};
use crate::files::{Fault, FaultKind, File, Folder, lock};

/// Raise this whenever the same files would give other facts or pages.
const RECIPE: u32 = 6;
const DEFAULT_LIMIT_MB: u64 = 4096;

pub(super) type Hash = [u8; 32];

/// What a file is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Purpose {
    Art,
    Sound,
    /// A sound, decoded to its end for its loudness.
    Voice,
    Cues,
    Bytes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Facts {
    Art(Picture),
    Sound(Recording),
    Cues(Cues),
    Bytes,
}

/// One version of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Known {
    pub hash: Hash,
    pub len: u64,
    pub crc: u32,
    pub facts: Facts,
}

#[derive(Serialize, Deserialize)]
struct Note<T> {
    stamp: Option<Stamp>,
    value: Arc<T>,
    /// The pack that last used it.
    #[serde(skip)]
    round: u64,
    /// The pack whose survey last found the stamp unchanged.
    #[serde(skip)]
    surveyed: u64,
}

impl<T> Clone for Note<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), ..*self }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Memo {
    files: FxHashMap<(Purpose, String), Note<Known>>,
    /// With where the pages begin in the atlas's file.
    atlases: FxHashMap<Hash, Note<(Atlas, u64)>>,
}

#[derive(Default)]
struct State {
    memo: Memo,
    name: String,
    round: u64,
    changed: bool,
    grown: bool,
}

pub struct Cache {
    folder: Option<PathBuf>,
    /// Holds the pages when the cache's folder cannot be written.
    spare: OnceLock<Option<Arc<TempDir>>>,
    state: Mutex<State>,
}

/// The cache at `WAYFARE_CACHE`, else in the platform's place for caches.
impl Default for Cache {
    fn default() -> Self {
        let chosen = std::env::var_os("WAYFARE_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        Self::new(chosen.or_else(|| Some(dirs::cache_dir()?.join("wayfare"))))
    }
}

/// The name under which the cache files what is made from `inputs`.
pub(super) fn key(inputs: &impl Serialize) -> Hash {
    static MAKER: OnceLock<Vec<u8>> = OnceLock::new();
    // Cargo features choose the deflate library, so two builds of one version may compress differently.
    let maker = MAKER.get_or_init(|| format::encode(&(env!("CARGO_PKG_VERSION"), RECIPE, atlas::specimen())));
    blake3::Hasher::new().update(maker).update(&format::encode(inputs)).finalize().into()
}

impl Cache {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self::new(Some(folder.into()))
    }

    fn new(folder: Option<PathBuf>) -> Self {
        let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
        Self { folder, spare: OnceLock::new(), state: Mutex::default() }
    }

    /// Starts a pack: every file may have changed since the last.
    pub(super) fn begin(&self, game: &Folder) {
        let state = &mut *lock(&self.state);
        state.round += 1;
        if state.name.is_empty() {
            state.name = store::name(&key(&game.roots().map(Path::to_string_lossy).collect::<Vec<_>>()));
            let kept = self.folder.as_ref().and_then(|folder| store::read(&folder.join(&state.name)));
            state.memo = kept.map(|(memo, _)| memo).unwrap_or_default();
        }
    }

    /// Checks the stamps of the last pack's files before they are asked for, as long as there is `time`.
    pub(super) fn survey(&self, time: impl Fn() -> bool) {
        let stamped = |(name, note): (&(Purpose, String), &Note<Known>)| Some((name.clone(), note.stamp?));
        let files: Vec<_> = lock(&self.state).memo.files.iter().filter_map(stamped).collect();
        for (name, stamp) in files.into_iter().take_while(|_| time()) {
            if Stamp::of(name.1.as_ref()) == Some(stamp) {
                let state = &mut *lock(&self.state);
                state.memo.files.entry(name).and_modify(|note| note.surveyed = state.round);
            }
        }
    }

    /// Ends a pack: forgets what it did not use, and keeps the rest for the next run.
    pub(super) fn end(&self) {
        let state = &mut *lock(&self.state);
        let (changed, grown) = (std::mem::take(&mut state.changed), std::mem::take(&mut state.grown));
        let Some(folder) = self.folder.as_ref().filter(|_| changed) else { return };
        state.memo.files.retain(|_, note| note.round == state.round);
        state.memo.atlases.retain(|_, note| note.round == state.round);
        let is_new = !folder.join(&state.name).exists();
        if store::write(folder, &state.name, &state.memo, &[]).is_ok() && (grown || is_new) {
            let limit = std::env::var("WAYFARE_CACHE_MB").ok().and_then(|limit| limit.parse().ok());
            let in_use: HashSet<_> = state.memo.atlases.keys().map(store::name).chain([state.name.clone()]).collect();
            store::trim(folder, limit.unwrap_or(DEFAULT_LIMIT_MB).saturating_mul(1 << 20), |name| {
                in_use.contains(name)
            });
        }
    }

    /// What `file` holds now. `study` runs only for content that is new.
    pub(super) fn know(
        &self,
        game: &Folder,
        file: &File,
        purpose: Purpose,
        study: impl FnOnce() -> Result<Facts, Fault>,
    ) -> Result<Arc<Known>, Fault> {
        let name = (purpose, file.path.to_string_lossy().into_owned());
        let (before, round) = {
            let state = lock(&self.state);
            (state.memo.files.get(&name).cloned(), state.round)
        };
        if let Some(note) = before.as_ref().filter(|note| note.round == round) {
            return Ok(note.value.clone());
        }
        game.depend_on(file);
        let surveyed = before.as_ref().filter(|note| note.surveyed == round).and_then(|note| note.stamp);
        let stamp = surveyed.or_else(|| Stamp::of(&file.path));
        let unchanged = before.as_ref().is_some_and(|note| stamp.is_some() && note.stamp == stamp);
        let value = match before {
            Some(note) if unchanged => note.value,
            before => {
                let (hash, len, crc) = digest(file, purpose)?;
                match before.filter(|note| note.value.hash == hash) {
                    Some(note) => note.value,
                    None => {
                        let facts = study()?;
                        let held_still = stamp.is_some() && Stamp::of(&file.path) == stamp;
                        if !held_still && digest(file, purpose)?.0 != hash {
                            return Err(changed_meanwhile(file));
                        }
                        Arc::new(Known { hash, len, crc, facts })
                    }
                }
            }
        };
        let mut state = lock(&self.state);
        state.changed |= !unchanged;
        state.memo.files.insert(name, Note { stamp, value: value.clone(), round, surveyed: 0 });
        Ok(value)
    }

    /// The atlas filed under `key` and its pages, end to end, if they are there and whole.
    pub(super) fn atlas(&self, key: &Hash) -> Option<(Atlas, Bytes)> {
        let before = lock(&self.state).memo.atlases.get(key).cloned();
        let spare = self.spare.get().cloned().flatten();
        let places = [self.folder.as_deref().map(|folder| (folder, None)), spare.as_ref().map(|s| (s.path(), Some(s)))];
        places.into_iter().flatten().find_map(|(folder, keeps)| {
            let path = folder.join(store::name(key));
            let stamp = Stamp::of(&path);
            let trusted = before.as_ref().filter(|note| stamp.is_some() && note.stamp == stamp);
            let value = match trusted {
                Some(note) => note.value.clone(),
                None => Arc::new(store::read(&path)?),
            };
            let state = &mut *lock(&self.state);
            state.changed |= trusted.is_none();
            state.memo.atlases.insert(*key, Note { stamp, value: value.clone(), round: state.round, surveyed: 0 });
            Some((value.0.clone(), Bytes::File { path: path.into(), offset: value.1, _keeps: keeps.cloned() }))
        })
    }

    /// Stores a new atlas, and returns where its pages are now, end to end.
    pub(super) fn keep(&self, key: &Hash, atlas: &Atlas, pages: &[Vec<u8>]) -> Bytes {
        let name = store::name(key);
        let write = |folder: &Path, keeps: Option<Arc<TempDir>>| {
            let offset = store::write(folder, &name, atlas, pages).ok()?;
            let state = &mut *lock(&self.state);
            (state.changed, state.grown) = (true, true);
            let value = Arc::new((atlas.clone(), offset));
            state.memo.atlases.insert(*key, Note { stamp: None, value, round: state.round, surveyed: 0 });
            Some(Bytes::File { path: folder.join(&name).into(), offset, _keeps: keeps })
        };
        let in_spare = || {
            let spare = self.spare.get_or_init(|| TempDir::with_prefix("wayfare").ok().map(Arc::new)).as_ref()?;
            write(spare.path(), Some(spare.clone()))
        };
        let filed = self.folder.as_deref().and_then(|folder| write(folder, None)).or_else(in_spare);
        filed.unwrap_or_else(|| Bytes::Memory(pages.concat().into(), 0))
    }
}

/// Reads the file, and fails if it no longer matches `known`, so that nothing is cached under the wrong hash.
pub(super) fn read_known(game: &Folder, file: &File, known: &Known) -> Result<Vec<u8>, Fault> {
    let bytes = game.bytes(file, super::art::FILE_LIMIT)?;
    if crc32fast::hash(&bytes) == known.crc { Ok(bytes) } else { Err(changed_meanwhile(file)) }
}

fn changed_meanwhile(file: &File) -> Fault {
    Fault::unreadable(file, "it changed while it was being packed").hint("pack again")
}

/// A file's hash, length and CRC-32.
fn digest(file: &File, purpose: Purpose) -> Result<(Hash, u64, u32), Fault> {
    let unreadable = |error| Fault::unreadable(file, error);
    let mut opened = std::fs::File::open(&file.path).map_err(unreadable)?;
    let len = opened.metadata().map_err(unreadable)?.len();
    let limit = if matches!(purpose, Purpose::Sound | Purpose::Voice) {
        super::sound::FILE_LIMIT
    } else {
        super::art::FILE_LIMIT
    };
    if len > limit {
        let message = format!("{} is too large: it has {len} bytes, and the limit is {} MiB", file.label, limit >> 20);
        return Err(Fault::new(FaultKind::Limit, message).at(file, 1));
    }
    let (mut hash, mut crc) = (blake3::Hasher::new(), crc32fast::Hasher::new());
    let mut buffer = vec![0; len.min(1 << 18) as usize];
    for done in (0..len).step_by(1 << 18) {
        let part = &mut buffer[..(len - done).min(1 << 18) as usize];
        opened.read_exact(part).map_err(unreadable)?;
        hash.update(part);
        crc.update(part);
    }
    Ok((hash.finalize().into(), len, crc.finalize()))
}

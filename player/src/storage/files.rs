//! The files of a slot, and the order of steps that leaves one of them whole at every instant.
//!
//! | File | |
//! |---|---|
//! | `<stem>.save` | the latest save, exactly as the engine encoded it |
//! | `<stem>.previous.save` | the one before |
//! | `<stem>.damaged` | a latest save that was found damaged, set aside |
//! | `<stem>.label` | the place and the thumbnail |
//!
//! The stem is `slot-<number>` or `autosave`. Where `autosave` holds a save that must be left alone, `autosave-2` is
//! used, and so on. The saves of [earlier releases](super::earlier) have the stem `earlier-<number>`.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Loaded, Slot, Unfit};
use crate::platform::files::{self, Claim, read, replace};

const AUTOSAVE_STEMS: u32 = 16;
pub const LATEST: &str = "save";
const PREVIOUS: &str = "previous.save";

type Check = Box<dyn Fn(&[u8]) -> Result<(), Unfit> + Send + Sync>;

pub struct SaveFolder {
    path: PathBuf,
    check: Check,
    pub release_of: fn(&[u8]) -> String,
}

/// What a slot would load, and from which files.
pub struct Found {
    pub stem: PathBuf,
    pub file: PathBuf,
    pub save: Result<Loaded, Unfit>,
}

impl SaveFolder {
    pub fn new(path: PathBuf, check: Check, release_of: fn(&[u8]) -> String) -> Self {
        Self { path, check, release_of }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The slots that may hold something.
    pub fn slots(&self) -> Vec<Slot> {
        let manual = self.numbers("slot-").into_iter().map(Slot::Manual);
        [Slot::Auto]
            .into_iter()
            .chain(manual)
            .chain(self.earlier_numbers().into_iter().rev().map(Slot::Earlier))
            .collect()
    }

    pub fn earlier_numbers(&self) -> BTreeSet<u32> {
        self.numbers("earlier-")
    }

    fn numbers(&self, prefix: &str) -> BTreeSet<u32> {
        let number = |name: &str| name.strip_prefix(prefix)?.split('.').next()?.parse().ok();
        files::names(&self.path).iter().filter_map(|name| number(name)).collect()
    }

    /// `None` for an empty slot. A save that is left alone is the answer only where the slot has nothing else.
    pub fn find(&self, slot: Slot) -> Option<Found> {
        let mut foreign = None;
        for found in self.stems(slot).into_iter().map_while(|stem| self.find_at(stem)) {
            match &found.save {
                Err(unfit) if unfit.is_left_alone() => foreign = foreign.or(Some(found)),
                _ => return Some(found),
            }
        }
        foreign
    }

    fn find_at(&self, stem: PathBuf) -> Option<Found> {
        let examine = |ending: &str, fell_back: bool| {
            let file = stem.with_extension(ending);
            let save = self.examine(&file, &[])?.map(|bytes| Loaded { bytes, fell_back });
            Some(Found { stem: stem.clone(), file, save })
        };
        match examine(LATEST, false) {
            // The process ended between the two renames of a write, so the previous save is the latest whole one.
            None => examine(PREVIOUS, false),
            Some(latest @ Found { save: Err(Unfit::Damaged(_)), .. }) => {
                let previous = examine(PREVIOUS, true).filter(|found| !matches!(found.save, Err(Unfit::Damaged(_))));
                previous.or(Some(latest))
            }
            latest => latest,
        }
    }

    /// Makes `bytes` the slot's latest save, and returns its stem. `trusted` are saves of this release that load.
    pub fn write(&self, slot: Slot, bytes: &[u8], trusted: &[Vec<u8>]) -> io::Result<PathBuf> {
        if let Slot::Earlier(_) = slot {
            return Err(io::Error::other("the save of an earlier release is left as it is"));
        }
        let mut refusal = String::new();
        for stem in self.stems(slot) {
            let (latest, previous) = (stem.with_extension(LATEST), stem.with_extension(PREVIOUS));
            let (replaced, kept_as) = match (self.examine(&latest, trusted), self.examine(&previous, trusted)) {
                // Saving the same state again must not push the previous save out.
                (Some(Ok(present)), _) if present == bytes => return Ok(stem),
                (Some(Ok(present)), older) => {
                    let is_free = !matches!(older, Some(Err(unfit)) if unfit.is_left_alone());
                    (Some((latest.clone(), present)), is_free.then_some(previous))
                }
                (Some(Err(unfit)), _) | (_, Some(Err(unfit))) if unfit.is_left_alone() => {
                    refusal = unfit.to_string();
                    continue;
                }
                (damaged, older) => {
                    let replaced = older.and_then(Result::ok).map(|older| (previous, older));
                    (replaced, damaged.map(|_| stem.with_extension("damaged")))
                }
            };
            if let Some((file, replaced)) = replaced.filter(|(_, replaced)| !trusted.contains(replaced))
                && (self.release_of)(&replaced) != (self.release_of)(bytes)
            {
                self.keep_earlier(slot, &stem, &file, &replaced)?;
            }
            return replace(&latest, bytes, kept_as.as_deref()).map(|()| stem);
        }
        Err(io::Error::other(format!("the save that is in this slot is left as it is: {refusal}")))
    }

    /// Makes the folder, and keeps a second copy of the game from writing to it until the result is dropped.
    pub fn claim(&self) -> io::Result<Claim> {
        files::claim(&self.path)
    }

    pub fn stems(&self, slot: Slot) -> Vec<PathBuf> {
        let names: Vec<String> = match slot {
            Slot::Manual(number) => vec![format!("slot-{number}")],
            Slot::Earlier(number) => vec![format!("earlier-{number}")],
            Slot::Auto => {
                ["autosave".into()].into_iter().chain((2..=AUTOSAVE_STEMS).map(|n| format!("autosave-{n}"))).collect()
            }
        };
        names.iter().map(|name| self.path.join(name)).collect()
    }

    /// `None` if there is no such file.
    fn examine(&self, file: &Path, trusted: &[Vec<u8>]) -> Option<Result<Vec<u8>, Unfit>> {
        match read(file) {
            Ok(bytes) if trusted.contains(&bytes) => Some(Ok(bytes)),
            Ok(bytes) => Some((self.check)(&bytes).map(|()| bytes)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => None,
            Err(error) => Some(Err(Unfit::Foreign(format!("{} cannot be read: {error}", file.display())))),
        }
    }
}

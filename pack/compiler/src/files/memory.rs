//! The texts that a [`Folder`](super::Folder) keeps for an editor, so that checking again reads no file.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::listing::{self, Entry, Kind, Listing};

/// By a file's name in the game: the text to take in place of the disk's, or nothing to take the file as absent.
pub type Unsaved = BTreeMap<String, Option<Arc<str>>>;

#[derive(Default)]
pub(super) struct Memory {
    pub unsaved: Unsaved,
    /// By label: what has been read from the disk.
    pub read: HashMap<String, Arc<str>>,
}

impl Memory {
    pub fn text(&self, label: &str) -> Option<Arc<str>> {
        self.unsaved.get(label).cloned().flatten().or_else(|| self.read.get(label).cloned())
    }

    /// Adds and removes the files of `directory`, which lies at `path`.
    pub fn amend(&self, directory: &str, path: &Path, listing: &mut Listing) {
        for (whole, text) in &self.unsaved {
            let (parent, name) = whole.rsplit_once('/').unwrap_or(("", whole));
            if parent != directory || listing::is_litter(name) {
                continue;
            }
            if text.is_some() {
                let entry = Entry { name: name.to_owned(), path: path.join(name), kind: Kind::File };
                listing.entry(listing::key(name)).or_insert(entry);
            } else {
                listing.remove(&listing::key(name));
            }
        }
    }
}

//! What one directory holds, without dot files and backups.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Directory,
    /// A link to somewhere outside the root.
    Escape,
}

#[derive(Debug)]
pub(super) struct Entry {
    /// In normal form C.
    pub name: String,
    pub path: PathBuf,
    pub kind: Kind,
}

/// Entries by their name in normal form C, with the extension in lower case.
pub(super) type Listing = BTreeMap<String, Entry>;

pub(super) fn normal(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

pub(super) fn key(name: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, extension)) => format!("{stem}.{}", extension.to_ascii_lowercase()),
        None => name.to_owned(),
    }
}

/// Dot files, and the backups that keep their extension. Other backups are files of no known kind.
pub(super) fn is_litter(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_ascii_lowercase();
    name.starts_with(['.', '~']) || ["~", ".bak", ".backup", ".orig", ".old"].iter().any(|end| stem.ends_with(end))
}

/// `root` is canonical. Pipes, devices and links to nothing are left out.
pub(super) fn read(directory: &Path, root: &Path) -> io::Result<Listing> {
    let mut listing = Listing::new();
    for found in fs::read_dir(directory)? {
        let found = found?;
        let name = normal(&found.file_name().to_string_lossy());
        if is_litter(&name) {
            continue;
        }
        let (path, mut file_type, mut escapes) = (found.path(), found.file_type()?, false);
        if file_type.is_symlink() {
            let Ok(target) = path.canonicalize() else { continue };
            escapes = !target.starts_with(root);
            file_type = target.metadata()?.file_type();
        }
        let kind = match (escapes, file_type.is_dir(), file_type.is_file()) {
            (true, ..) => Kind::Escape,
            (_, true, _) => Kind::Directory,
            (_, _, true) => Kind::File,
            _ => continue,
        };
        // Of two spellings of one name, the same one wins in whatever order the system lists them.
        let key = key(&name);
        if listing.get(&key).is_none_or(|other| other.path < path) {
            listing.insert(key, Entry { name, path, kind });
        }
    }
    Ok(listing)
}

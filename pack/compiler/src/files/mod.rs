//! The files of a game and of the mods laid over it.
//!
//! Names are looked up in directory listings, never handed to the system, so a game means the same on every platform.
//! A `Folder` serves one pack: it lists each directory once.

mod listing;
mod memory;
mod unread;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use listing::{Entry, Kind, Listing};
use memory::Memory;
pub use memory::Unsaved;
use unread::Family;

pub use crate::diagnostics::{Fault, FaultKind, Place};

pub const JSON: &[&str] = &["json5", "json"];
pub const SOUND: &[&str] = &["ogg", "mp3", "wav", "flac"];
/// The most bytes in a JSON5 file.
pub const JSON_LIMIT: u64 = 16 << 20;

/// A file that was found, inside the game or a mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its path from the game's or mod's folder, with `/`, in normal form C.
    pub name: String,
    /// What messages call it: `name`, after the mod's folder if it is a mod's.
    pub label: String,
    pub path: PathBuf,
    /// 0 for the game, then the mods from 1.
    pub layer: usize,
}

impl File {
    /// Its name without folders or extension.
    pub fn stem(&self) -> &str {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        has_extension(&self.name, extensions)
    }
}

impl Fault {
    pub fn at(self, file: &File, line: u32) -> Self {
        Self { place: Place::Line(file.label.clone(), line), ..self }
    }

    pub fn unreadable(file: &File, error: impl std::fmt::Display) -> Self {
        Self::new(FaultKind::Unreadable, format!("cannot read {}: {error}", file.label)).at(file, 1)
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

struct Root {
    given: PathBuf,
    canonical: PathBuf,
}

pub struct Folder {
    roots: Vec<Root>,
    listings: Mutex<HashMap<(usize, String), Arc<Listing>>>,
    read: Mutex<Vec<PathBuf>>,
    memory: Option<Mutex<Memory>>,
}

/// Ignores poisoning: what these locks guard is valid after every step.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Folder {
    pub fn open(game: &Path, mods: &[PathBuf]) -> Result<Self, Fault> {
        let root = |given: &Path| {
            let canonical = given.canonicalize().and_then(|path| path.read_dir().map(|_| path));
            let cannot = |error| format!("cannot open the folder {}: {error}", given.display());
            let canonical = canonical.map_err(|error| Fault::new(FaultKind::Unreadable, cannot(error)))?;
            Ok::<_, Fault>(Root { given: given.to_owned(), canonical })
        };
        let roots = [game].into_iter().chain(mods.iter().map(PathBuf::as_path)).map(root).collect::<Result<_, _>>()?;
        Ok(Self { roots, listings: Mutex::default(), read: Mutex::default(), memory: None })
    }

    /// Has it serve another check, in which it takes the `unsaved` texts and reads no text a second time.
    pub(crate) fn remember(&mut self, unsaved: Unsaved) {
        lock(self.memory.get_or_insert_default()).unsaved = unsaved;
        lock(&self.read).clear();
    }

    /// Whether its listings hold for a check with these texts.
    pub(crate) fn lists_the_same(&self, unsaved: &Unsaved) -> bool {
        fn files(unsaved: &Unsaved) -> impl Iterator<Item = (&String, bool)> {
            unsaved.iter().map(|(name, text)| (name, text.is_some()))
        }
        self.memory.as_ref().is_some_and(|memory| files(&lock(memory).unsaved).eq(files(unsaved)))
    }

    /// The game's folder, then each mod's, with links resolved.
    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        self.roots.iter().map(|root| root.canonical.as_path())
    }

    /// The file that `name` means under `directory`, in the last mod that has it, else in the game.
    ///
    /// `name` may end in one of `extensions` or leave it out; earlier ones win. With no `extensions` it is the whole name.
    pub fn find(&self, directory: &str, name: &str, extensions: &[&str]) -> Result<File, Fault> {
        self.search(0..self.roots.len(), directory, name, extensions)
    }

    /// Like [`Self::find`], in the game (0) or one mod alone.
    pub fn find_in(&self, layer: usize, directory: &str, name: &str, extensions: &[&str]) -> Result<File, Fault> {
        self.search(layer..layer + 1, directory, name, extensions)
    }

    /// The file that `file` names by a relative path, as a map does its tileset.
    pub fn beside(&self, file: &File, relative: &str) -> Result<File, Fault> {
        self.find(file.name.rsplit_once('/').map_or("", |(directory, _)| directory), relative, &[])
    }

    /// The files of these kinds directly in `directory`, sorted by stem. A mod's replaces the game's of the same stem.
    /// An earlier extension wins, as an Ogg does over the WAV that it was made from; but two [`JSON`] files are a fault.
    /// A picture, sound or font that is there only as a kind that is not read is a warning.
    pub fn list(&self, directory: &str, extensions: &[&str]) -> Vec<Result<File, Fault>> {
        let (mut files, mut faults) = (BTreeMap::<String, File>::new(), Vec::new());
        let (family, mut unread) = (Family::of(extensions), Vec::new());
        for layer in 0..self.roots.len() {
            let listing = self.listing(layer, directory).unwrap_or_else(|fault| {
                faults.push(fault);
                None
            });
            if listing.is_none() {
                faults.extend(self.misspelt_directory(layer, directory));
            }
            let entries = listing.iter().flat_map(|listing| listing.values());
            let is_unread = |entry: &&Entry| {
                entry.kind == Kind::File && family.is_some_and(|family| has_extension(&entry.name, family.unread))
            };
            unread.extend(entries.clone().filter(is_unread).flat_map(|entry| self.file(layer, directory, entry)));
            let rank = |entry: &Entry| extensions.iter().position(|extension| has_extension(&entry.name, &[extension]));
            let mut entries: Vec<_> =
                entries.filter(|entry| entry.kind != Kind::Directory && rank(entry).is_some()).collect();
            entries.sort_by_cached_key(|entry| std::cmp::Reverse(rank(entry)));
            for entry in entries {
                match self.file(layer, directory, entry) {
                    Err(fault) => faults.push(fault),
                    Ok(file) => match files.insert(file.stem().to_owned(), file.clone()) {
                        Some(other) if other.layer == layer && extensions == JSON => {
                            let message = format!("{} and {} have the same id", other.label, file.label);
                            faults.push(Fault::new(FaultKind::Damaged, message).hint("remove one").at(&other, 1));
                        }
                        _ => {}
                    },
                }
            }
        }
        for file in unread.iter().filter(|file| !files.contains_key(file.stem())) {
            faults.extend(family.map(|family| family.fault(FaultKind::NotRead, file).at(file, 1)));
        }
        files.into_values().map(Ok).chain(faults.into_iter().map(Err)).collect()
    }

    /// The names of the directories directly in `directory`, sorted.
    pub fn directories(&self, directory: &str) -> BTreeSet<String> {
        let listings: Vec<_> = (0..self.roots.len()).filter_map(|layer| self.listing(layer, directory).ok()?).collect();
        let entries = listings.iter().flat_map(|listing| listing.values());
        entries.filter(|entry| entry.kind == Kind::Directory).map(|entry| entry.name.clone()).collect()
    }

    /// Refuses a file of more than `limit` bytes without reading it.
    pub fn bytes(&self, file: &File, limit: u64) -> Result<Vec<u8>, Fault> {
        self.depend_on(file);
        let unreadable = |error| Fault::unreadable(file, error);
        let opened = std::fs::File::open(&file.path).map_err(unreadable)?;
        let len = opened.metadata().map_err(unreadable)?.len();
        if len > limit {
            let message =
                format!("{} is too large: it has {len} bytes, and the limit is {} MiB", file.label, limit >> 20);
            return Err(Fault::new(FaultKind::Limit, message).at(file, 1));
        }
        let mut bytes = Vec::with_capacity(len as usize);
        opened.take(limit).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }

    /// Its text without any byte order mark. Line ends are left as they are.
    pub fn text(&self, file: &File, limit: u64) -> Result<String, Fault> {
        match self.memory {
            Some(_) => Ok(self.shared_text(file, limit)?.as_ref().to_owned()),
            None => self.decode(file, limit),
        }
    }

    /// The same, with no copy of a text that is remembered.
    pub(crate) fn shared_text(&self, file: &File, limit: u64) -> Result<Arc<str>, Fault> {
        let Some(memory) = &self.memory else { return self.decode(file, limit).map(Arc::from) };
        let known = lock(memory).text(&file.label);
        if let Some(text) = known {
            return Ok(text);
        }
        let text = Arc::<str>::from(self.decode(file, limit)?);
        lock(memory).read.insert(file.label.clone(), text.clone());
        Ok(text)
    }

    fn decode(&self, file: &File, limit: u64) -> Result<String, Fault> {
        let bytes = self.bytes(file, limit)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        // UTF-16 without its mark is often valid UTF-8, full of zeros.
        match text.find(|letter| letter == '\0' || (malformed && letter == char::REPLACEMENT_CHARACTER)) {
            None => Ok(text.into_owned()),
            Some(at) => Err(Fault::new(FaultKind::Encoding, format!("{} is not UTF-8 text", file.label))
                .hint("save it as UTF-8")
                .at(file, text[..at].matches('\n').count() as u32 + 1)),
        }
    }

    /// Counts `file` among those read, for one whose content is known without reading it.
    pub fn depend_on(&self, file: &File) {
        lock(&self.read).push(file.path.clone());
    }

    /// Every file that the pack depends on, sorted.
    pub fn files_read(self) -> Vec<PathBuf> {
        let mut files = std::mem::take(&mut *lock(&self.read));
        rayon::spawn(move || drop(self));
        files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        files.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
        files
    }

    fn search(
        &self,
        layers: std::ops::Range<usize>,
        directory: &str,
        name: &str,
        extensions: &[&str],
    ) -> Result<File, Fault> {
        let whole = resolve(directory, name)?;
        let (parent, last) = whole.rsplit_once('/').unwrap_or(("", &whole));
        let complete = extensions.is_empty() || has_extension(last, extensions);
        for layer in layers.clone().rev() {
            let Some(listing) = self.listing(layer, parent)? else { continue };
            let completed = extensions.iter().map(|extension| format!("{last}.{extension}"));
            let keys = complete.then(|| listing::key(last)).into_iter().chain(completed);
            if let Some(entry) = keys.filter_map(|key| listing.get(&key)).find(|entry| entry.kind != Kind::Directory) {
                return self.file(layer, parent, entry);
            }
        }
        if let Some(family) = Family::of(extensions)
            && let Some(file) =
                layers.clone().rev().find_map(|layer| self.unread(layer, parent, last, complete, family))
        {
            return Err(family.fault(FaultKind::Missing, &file));
        }
        let mut message = match extensions {
            [_, _, ..] if !complete => format!("there is no file {whole}.{{{}}}", extensions.join(",")),
            [only] if !complete => format!("there is no file {whole}.{only}"),
            _ => format!("there is no file {whole}"),
        };
        let near = layers.rev().find_map(|layer| self.nearest(layer, &whole, extensions));
        if let Some(near) = &near {
            let mut stems = [near.as_str(), near.rsplit_once('.').map_or("", |(stem, _)| stem)].into_iter();
            if stems.any(|stem| stem != whole && stem.to_lowercase() == whole.to_lowercase()) {
                message = format!("{message}; {near} differs from it in case");
            }
        }
        Err(Fault { hint: near.map(|near| format!("did you mean {near}?")), ..Fault::new(FaultKind::Missing, message) })
    }

    /// The file that `name` would mean if its kind were read. A `complete` name has an extension that is.
    fn unread(&self, layer: usize, directory: &str, name: &str, complete: bool, family: &Family) -> Option<File> {
        let listing = self.listing(layer, directory).ok()??;
        let stem = name.rsplit_once('.').filter(|_| complete).map_or(name, |(stem, _)| stem);
        let keys = family.unread.iter().map(|extension| format!("{stem}.{extension}"));
        let keys = name.contains('.').then(|| listing::key(name)).into_iter().chain(keys);
        let entry = keys.filter_map(|key| listing.get(&key)).find(|entry| entry.kind == Kind::File)?;
        self.file(layer, directory, entry).ok()
    }

    /// `Rooms` for `rooms` would otherwise be passed over in silence.
    fn misspelt_directory(&self, layer: usize, directory: &str) -> Option<Fault> {
        let (parent, name) = directory.rsplit_once('/').unwrap_or(("", directory));
        let above = self.listing(layer, parent).ok()??;
        let mut directories = above.values().filter(|entry| entry.kind == Kind::Directory && entry.name != name);
        let near = self.file(layer, parent, directories.find(|entry| entry.name.eq_ignore_ascii_case(name))?).ok()?;
        let message = format!("there is no folder {directory}; {} differs from it in case", near.label);
        Some(Fault::new(FaultKind::Missing, message).hint(format!("rename it to {name}")).at(&near, 1))
    }

    /// The existing file whose name is most like `whole`, folder by folder.
    fn nearest(&self, layer: usize, whole: &str, extensions: &[&str]) -> Option<String> {
        let (mut found, mut parts) = (String::new(), whole.split('/').peekable());
        while let Some(part) = parts.next() {
            let (listing, is_last) = (self.listing(layer, &found).ok()??, parts.peek().is_none());
            let wanted = part.to_lowercase();
            let distance = |entry: &Entry| {
                let name = entry.name.to_lowercase();
                let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
                let known = !is_last || extensions.is_empty() || has_extension(&name, extensions);
                let same =
                    name == wanted || stem == wanted || wanted.rsplit_once('.').is_some_and(|(own, _)| own == stem);
                // Spelling is not compared in huge folders, where thousands of absent files would take minutes.
                let compare = known && listing.len() <= 500;
                let slips =
                    compare.then(|| strsim::osa_distance(stem, &wanted).min(strsim::osa_distance(&name, &wanted)));
                let slips = if same { Some(0) } else { slips.filter(|&slips| slips <= (wanted.len() / 4).clamp(1, 2)) };
                slips.map(|slips| (slips, !known, entry.name != part))
            };
            let entries = listing.values().filter(|entry| (entry.kind == Kind::Directory) != is_last);
            let (_, entry) = entries.filter_map(|entry| Some((distance(entry)?, entry))).min_by_key(|(far, _)| *far)?;
            found = join(&found, &entry.name);
        }
        Some(found)
    }

    /// `None` if there is no such directory.
    fn listing(&self, layer: usize, directory: &str) -> Result<Option<Arc<Listing>>, Fault> {
        if let Some(listing) = lock(&self.listings).get(&(layer, directory.to_owned())) {
            return Ok(Some(listing.clone()));
        }
        let root = &self.roots[layer].canonical;
        let mut path = root.clone();
        if !directory.is_empty() {
            let (parent, name) = directory.rsplit_once('/').unwrap_or(("", directory));
            let Some(above) = self.listing(layer, parent)? else { return Ok(None) };
            match above.get(&listing::key(name)).filter(|entry| entry.kind != Kind::File) {
                Some(entry) => path = self.file(layer, parent, entry)?.path,
                None => return Ok(None),
            }
        }
        let mut listing = listing::read(&path, root).map_err(|error| {
            Fault::new(FaultKind::Unreadable, format!("cannot open the folder {}: {error}", path.display()))
        })?;
        if let Some(memory) = &self.memory {
            lock(memory).amend(directory, &path, &mut listing);
        }
        let listing = Arc::new(listing);
        lock(&self.listings).insert((layer, directory.to_owned()), listing.clone());
        Ok(Some(listing))
    }

    fn file(&self, layer: usize, directory: &str, entry: &Entry) -> Result<File, Fault> {
        let name = join(directory, &entry.name);
        let label = if layer == 0 { name.clone() } else { self.roots[layer].given.join(&name).display().to_string() };
        let file = File { name, label, path: entry.path.clone(), layer };
        if entry.kind == Kind::Escape {
            let message = format!("{} is a link that leads outside the game's folder", file.label);
            return Err(Fault::new(FaultKind::Outside, message).hint("copy it into the game").at(&file, 1));
        }
        Ok(file)
    }
}

fn join(directory: &str, name: &str) -> String {
    if directory.is_empty() { name.to_owned() } else { format!("{directory}/{name}") }
}

/// The path from the root that `name` means in `directory`, with no `.` or `..` left in it.
fn resolve(directory: &str, name: &str) -> Result<String, Fault> {
    const DEEPEST: usize = 64;
    let outside = || {
        Fault::new(FaultKind::Outside, format!("the path \"{name}\" leads outside the game's folder"))
            .hint("copy the file into the game, and name it by a relative path")
    };
    let has_drive = matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    if name.starts_with(['/', '\\']) || has_drive || name.contains("://") {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in directory.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            _ => parts.push(part),
        }
    }
    if parts.len() > DEEPEST {
        return Err(Fault::new(FaultKind::Limit, format!("a path may be at most {DEEPEST} folders deep")));
    }
    Ok(listing::normal(&parts.join("/")))
}

//! The files that hold saves and settings, in memory. The page fills them from the browser's database at the start, and
//! writes each batch of changes back in one transaction. It runs one game, so a file is known by its name alone.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone)]
pub struct File {
    pub bytes: Vec<u8>,
    pub modified: SystemTime,
}

thread_local! {
    static FILES: RefCell<BTreeMap<String, File>> = RefCell::default();
    static CHANGED: RefCell<BTreeSet<String>> = RefCell::default();
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn take(file: &Path) -> io::Result<File> {
    let taken = FILES.with_borrow_mut(|files| files.remove(&name_of(file))).ok_or(ErrorKind::NotFound)?;
    CHANGED.with_borrow_mut(|changed| changed.insert(name_of(file)));
    Ok(taken)
}

fn put(file: &Path, content: File) {
    restore(name_of(file), content);
    CHANGED.with_borrow_mut(|changed| changed.insert(name_of(file)));
}

/// Adds a file that the database already has.
pub fn restore(name: String, content: File) {
    FILES.with_borrow_mut(|files| files.insert(name, content));
}

/// The files that have been written since the last call, and with `None` those that have been removed.
pub fn take_changes() -> Vec<(String, Option<File>)> {
    let content = |name: &String| FILES.with_borrow(|files| files.get(name).cloned());
    CHANGED.take().iter().map(|name| (name.clone(), content(name))).collect()
}

/// Holds nothing: the page lets only one tab play a game.
pub struct Claim;

/// Where games keep their folders.
pub fn data_dir() -> Option<PathBuf> {
    Some(PathBuf::new())
}

pub fn claim(_folder: &Path) -> io::Result<Claim> {
    Ok(Claim)
}

pub fn names(_folder: &Path) -> Vec<String> {
    FILES.with_borrow(|files| files.keys().cloned().collect())
}

pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    FILES.with_borrow(|files| Ok(files.get(&name_of(file)).ok_or(ErrorKind::NotFound)?.bytes.clone()))
}

/// The old file becomes `kept_as`.
pub fn replace(file: &Path, bytes: &[u8], kept_as: Option<&Path>) -> io::Result<()> {
    if let Some(kept_as) = kept_as {
        put(kept_as, take(file)?);
    }
    put(file, File { bytes: bytes.to_vec(), modified: super::now() });
    Ok(())
}

pub fn remove(file: &Path) -> io::Result<()> {
    take(file).map(drop)
}

/// The start of 1970, if there is no such file.
pub fn modified(file: &Path) -> SystemTime {
    FILES.with_borrow(|files| files.get(&name_of(file)).map_or(SystemTime::UNIX_EPOCH, |file| file.modified))
}

pub fn set_modified(file: &Path, modified: SystemTime) -> io::Result<()> {
    put(file, File { modified, ..take(file)? });
    Ok(())
}

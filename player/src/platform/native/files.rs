//! The files that hold saves and settings.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const LARGEST_FILE: u64 = 256 << 20;

/// Keeps a second copy of the game from writing to a folder, until it is dropped.
pub struct Claim {
    _lock: File,
}

/// Where games keep their folders.
pub fn data_dir() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("wayfare"))
}

/// Also makes the folder.
pub fn claim(folder: &Path) -> io::Result<Claim> {
    fs::create_dir_all(folder)?;
    let lock = File::options().create(true).append(true).read(true).open(folder.join(".lock"))?;
    // Some file systems have no locks, which is no reason not to save.
    lock.lock().ok();
    Ok(Claim { _lock: lock })
}

pub fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// A whole file, unless it is larger than any that we write.
pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(file)?;
    if file.metadata()?.len() > LARGEST_FILE {
        return Err(ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Puts `bytes` at `file`, whole and synced, or fails before anything has moved. The old file becomes `kept_as`.
///
/// The caller holds the folder's claim, so one name serves for every unfinished file and a killed process leaves no
/// litter that grows.
pub fn replace(file: &Path, bytes: &[u8], kept_as: Option<&Path>) -> io::Result<()> {
    let unfinished = file.with_file_name(".unfinished");
    let written = File::create(&unfinished).and_then(|mut new| new.write_all(bytes).and_then(|()| new.sync_all()));
    let moved = written
        .and_then(|()| kept_as.map_or(Ok(()), |kept_as| fs::rename(file, kept_as)))
        .and_then(|()| fs::rename(&unfinished, file));
    if moved.is_err() {
        fs::remove_file(&unfinished).ok();
    } else if let Some(Ok(folder)) = file.parent().map(File::open) {
        // This makes the renames outlast a power cut, on the systems that can sync a folder.
        folder.sync_all().ok();
    }
    moved
}

pub fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

/// The start of 1970, if it cannot be told.
pub fn modified(file: &Path) -> SystemTime {
    file.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

pub fn set_modified(file: &Path, time: SystemTime) -> io::Result<()> {
    File::options().write(true).open(file)?.set_modified(time)
}

//! The cache's folder: files that check themselves, appear whole, and may vanish at any time.

use std::io::{self, Write};
use std::path::Path;
use std::{fs, time::SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use wayfare_format as format;

const EXTENSION: &str = "wfc";
/// The length of the value and the CRC-32 of all that follows.
const HEAD: usize = 8;
/// The least size that a file counts as, which also bounds the number of files.
const LEAST_WEIGHT: u64 = 128 << 10;

pub(super) fn name(key: &super::Hash) -> String {
    format!("{}.{EXTENSION}", &blake3::Hash::from_bytes(*key).to_hex()[..40])
}

/// Writes `value`, then `parts`. Returns where the parts begin.
pub(super) fn write(folder: &Path, name: &str, value: &impl Serialize, parts: &[Vec<u8>]) -> io::Result<u64> {
    let value = format::encode(value);
    let mut crc = crc32fast::Hasher::new();
    for bytes in [&value].into_iter().chain(parts) {
        crc.update(bytes);
    }
    fs::create_dir_all(folder)?;
    let suffix = format!(".{EXTENSION}");
    let mut file = tempfile::Builder::new().prefix("unfinished").suffix(&suffix).tempfile_in(folder)?;
    file.write_all(&[&(value.len() as u32).to_le_bytes()[..], &crc.finalize().to_le_bytes(), &value].concat())?;
    parts.iter().try_for_each(|bytes| file.write_all(bytes))?;
    file.persist(folder.join(name))?;
    Ok((HEAD + value.len()) as u64)
}

/// The value and where the parts begin, if the file is as it was written.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Option<(T, u64)> {
    let bytes = fs::read(path).ok()?;
    let (len, rest) = bytes.split_first_chunk()?;
    let (crc, rest) = rest.split_first_chunk()?;
    let len = u32::from_le_bytes(*len) as usize;
    let value = rest.get(..len).filter(|_| crc32fast::hash(rest) == u32::from_le_bytes(*crc))?;
    Some((format::decode(value).ok()?, (HEAD + len) as u64))
}

/// Removes the oldest of the cache's own files, except those in use, until the rest weigh at most `limit`.
pub(super) fn trim(folder: &Path, limit: u64, in_use: impl Fn(&str) -> bool) {
    let ours = |entry: &fs::DirEntry| entry.path().extension().is_some_and(|extension| extension == EXTENSION);
    let weigh = |entry: fs::DirEntry| {
        let file = entry.metadata().ok()?;
        Some((file.modified().unwrap_or(SystemTime::UNIX_EPOCH), file.len().max(LEAST_WEIGHT), entry.file_name()))
    };
    let mut files: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter(ours).filter_map(weigh).collect();
    let mut total: u64 = files.iter().map(|(_, weight, _)| weight).sum();
    files.sort();
    for (_, weight, name) in files {
        if total > limit && !in_use(&name.to_string_lossy()) && fs::remove_file(folder.join(name)).is_ok() {
            total -= weight;
        }
    }
}

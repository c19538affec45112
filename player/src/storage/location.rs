//! Which folder a game's saves go in.

use std::path::{Path, PathBuf};

use crate::platform::files;

const LONGEST_NAME: usize = 64;

/// The game's own folder within `data_dir`, or within the platform's place for application data. `None` where there is
/// neither.
pub fn folder(data_dir: Option<&Path>, game_id: &str) -> Option<PathBuf> {
    let root = data_dir.map(Path::to_owned).or_else(files::data_dir)?;
    Some(root.join(safe_name(game_id)))
}

/// One file name that every system accepts. An id that had to be changed gets its checksum added, so that ids which
/// differ only in case or punctuation do not share a folder.
pub fn safe_name(id: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c.to_ascii_lowercase() } else { '_' };
    let name: String = id.chars().take(LONGEST_NAME).map(plain).collect();
    let name = name.trim_start_matches('-');
    if name == id && !name.is_empty() && !is_windows_device(name) {
        name.to_owned()
    } else {
        format!("{name}_{:08x}", crc32fast::hash(id.as_bytes()))
    }
}

fn is_windows_device(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

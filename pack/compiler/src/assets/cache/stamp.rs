//! Tells that a file has not changed, without reading it.

use std::path::Path;

use serde::{Deserialize, Serialize};

/// A file's length, inode and status-change time. Unlike the modification time, no tool can set that one back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp(u64, u64, u64, i64, i64);

impl Stamp {
    /// `None` where a change could go unseen, so that the file must be read: on a file system with coarse times, and
    /// within a clock tick of the last change.
    #[cfg(unix)]
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        use std::time::{Duration, UNIX_EPOCH};

        const TICK: Duration = Duration::from_millis(25);
        let file = path.metadata().ok()?;
        let changed = UNIX_EPOCH + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
        let trusted = file.ctime_nsec() % 10_000_000 != 0 && changed.elapsed().is_ok_and(|age| age > TICK);
        trusted.then(|| Self(file.len(), file.dev(), file.ino(), file.ctime(), file.ctime_nsec()))
    }

    /// Other systems let a program set every time that the standard library can read.
    #[cfg(not(unix))]
    pub fn of(_: &Path) -> Option<Self> {
        None
    }
}

//! Third-party decoders panic on some damaged files. This turns such a panic into a diagnostic.

use std::cell::Cell;
use std::fmt::Display;
use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::files::{Fault, FaultKind, File};

thread_local! {
    static DECODING: Cell<bool> = const { Cell::new(false) };
}

/// The fault of a `file` that is not `what` it should be, such as "a picture".
pub(super) fn damaged(file: &File, what: &str, cause: impl Display) -> Fault {
    const LFS: &[u8] = b"version https://git-lfs";
    let mut start = Vec::new();
    let peeked =
        std::fs::File::open(&file.path).and_then(|opened| opened.take(LFS.len() as u64).read_to_end(&mut start));
    let cause = match peeked {
        Ok(0) => "it is empty".to_owned(),
        Ok(_) if start == LFS => "it is a Git LFS pointer, which `git lfs pull` replaces with the file".to_owned(),
        _ => cause.to_string(),
    };
    Fault::new(FaultKind::Damaged, format!("{} cannot be read as {what}: {}", file.label, cause.trim())).at(file, 1)
}

/// Runs `decode`, and turns its panic into a fault.
pub(super) fn decoding<T>(file: &File, what: &str, decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    quietly(decode).unwrap_or_else(|| Err(damaged(file, what, "it is damaged")))
}

/// None if `decode` panics, which is not printed. Every other panic goes to the hook that was there.
pub(super) fn quietly<T>(decode: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !DECODING.get() {
                previous(info);
            }
        }));
    });
    let was = DECODING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    DECODING.set(was);
    outcome.ok()
}

//! Keeps the last save of each earlier release of the game.
//!
//! An update may drop something from a save, and two autosaves later no copy would have it. The kept save loads whole
//! again once a later update has mended that.

use std::io;
use std::path::Path;

use super::files::{Found, LATEST, SaveFolder};
use super::{Slot, Unfit, label};
use crate::platform::files::{self, modified};

const MOST_KEPT: usize = 8;

impl SaveFolder {
    /// Copies `save`, which is in `file` and is about to be replaced in `slot` by a save of another release. It does not
    /// move, so the slot is whole at every instant. The caller holds the folder's claim.
    pub fn keep_earlier(&self, slot: Slot, stem: &Path, file: &Path, save: &[u8]) -> io::Result<()> {
        let numbers = self.earlier_numbers();
        let mut kept: Vec<_> = numbers.iter().filter_map(|&number| self.find(Slot::Earlier(number))).collect();
        // A manual save is the last of its release only if no later one has been kept.
        let supersedes = |kept: &Found| {
            kept.save.as_ref().is_ok_and(|kept_save| {
                let is_later = slot != Slot::Auto && modified(&kept.file) >= modified(file);
                kept_save.bytes == save || is_later && (self.release_of)(&kept_save.bytes) == (self.release_of)(save)
            })
        };
        if kept.iter().any(supersedes) {
            return Ok(());
        }
        let number = numbers.last().map_or(Some(1), |last| last.checked_add(1));
        let copy = &self.stems(Slot::Earlier(number.ok_or(io::ErrorKind::AlreadyExists)?))[0];
        files::replace(&copy.with_extension(LATEST), save, None)?;
        // The save is safe by now, and loads without its date and its label.
        files::set_modified(&copy.with_extension(LATEST), modified(file)).ok();
        if let Ok(label) = files::read(&stem.with_extension(label::ENDING)) {
            files::replace(&copy.with_extension(label::ENDING), &label, None).ok();
        }

        kept.retain(|kept| !kept.save.as_ref().is_err_and(Unfit::is_left_alone));
        for oldest in kept.iter().rev().skip(MOST_KEPT - 1) {
            files::remove(&oldest.stem.with_extension(label::ENDING)).ok();
            files::remove(&oldest.file).ok();
        }
        Ok(())
    }
}

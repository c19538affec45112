//! Saves, settings and achievements on disk. A save is bytes here: what they mean is the engine's business.

mod achievements;
mod earlier;
mod files;
mod label;
mod location;
mod settings;
#[cfg(test)]
mod tests;
mod writer;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, SystemTime};

use image::RgbaImage;
use serde::Serialize;
use serde::de::DeserializeOwned;

use files::SaveFolder;
pub use location::{folder, safe_name};
use writer::Job;

use crate::platform::{self, Background};

/// The longest that a flush waits. A phone ends an app that takes much longer to go to sleep.
const FLUSH_LIMIT: Duration = Duration::from_secs(4);

/// Where a save is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Auto,
    Manual(u32),
    /// The last save of an earlier release of the game, which is only for loading. A higher number is a later one.
    Earlier(u32),
}

impl Slot {
    /// Where the numbers of earlier saves begin in [`Self::number`].
    const EARLIER: u32 = 1 << 31;

    /// What a menu's command calls it. The autosave has no number.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Auto => None,
            Self::Manual(number) => Some(number),
            Self::Earlier(number) => Some(Self::EARLIER.saturating_add(number)),
        }
    }

    pub fn numbered(number: Option<u32>) -> Self {
        number
            .map_or(Self::Auto, |number| number.checked_sub(Self::EARLIER).map_or(Self::Manual(number), Self::Earlier))
    }
}

/// Why a save does not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    /// Nothing will ever load it, so its slot may be used again.
    #[error("{0}")]
    Damaged(String),
    /// It is of a newer version of the game.
    #[error("{0}")]
    Newer(String),
    /// It is of another game, or cannot be read just now.
    #[error("{0}")]
    Foreign(String),
}

impl Unfit {
    /// Whether something else may load it, so that it is never moved or written over.
    pub fn is_left_alone(&self) -> bool {
        !matches!(self, Self::Damaged(_))
    }
}

/// What the menu shows of a save, beside its date.
#[derive(Default)]
pub struct Label {
    pub place: String,
    /// Called on the writer's thread once the save itself is safe, so it may wait for the GPU. A large picture is shrunk.
    pub thumbnail: Option<Box<dyn FnOnce() -> Option<RgbaImage> + Send>>,
}

/// A save that passed the check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    pub bytes: Vec<u8>,
    /// The slot's latest save is damaged, and this is the one before it. Tell the player.
    pub fell_back: bool,
}

/// A slot that holds something.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    pub slot: Slot,
    /// Empty if the label was lost.
    pub place: String,
    pub saved_at: SystemTime,
    /// `saved_at` in local time, as in `2026-12-25 19:40`.
    pub date: String,
    pub thumbnail: Option<RgbaImage>,
    pub unfit: Option<Unfit>,
}

/// How a write went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// A manual save is on the disk. Autosaves succeed in silence.
    Saved(Slot),
    /// A save, or with no slot the settings or achievements, could not be written; what was there before still is. An autosave that
    /// keeps failing in the same way is reported once.
    Failed { slot: Option<Slot>, cause: String },
}

/// One game's saves and settings. Writing happens in the background, and is flushed on drop.
pub struct Saves {
    folder: Arc<SaveFolder>,
    jobs: Background<Job>,
    reports: mpsc::Receiver<Report>,
}

impl Saves {
    /// Touches no file yet. `check` says whether bytes would load into the game; `wake` is called from another thread
    /// when a report is ready.
    pub fn open(
        folder: PathBuf,
        check: impl Fn(&[u8]) -> Result<(), Unfit> + Send + Sync + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        Self::keeping_releases(folder, check, |_| String::new(), wake)
    }

    /// Like [`Self::open`]. `release_of` says which release of the game made a save, and a save that is replaced by one
    /// of another release is kept in a [`Slot::Earlier`].
    pub fn keeping_releases(
        folder: PathBuf,
        check: impl Fn(&[u8]) -> Result<(), Unfit> + Send + Sync + 'static,
        release_of: fn(&[u8]) -> String,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let folder = Arc::new(SaveFolder::new(folder, Box::new(check), release_of));
        let (report, reports) = mpsc::channel();
        let jobs = writer::start(folder.clone(), move |outcome| {
            if report.send(outcome).is_ok() {
                wake();
            }
        });
        Self { folder, jobs, reports }
    }

    /// Returns at once. `encode` runs on the writer's thread, unless a later save to the same slot overtakes it.
    pub fn save(&self, slot: Slot, label: Label, encode: impl FnOnce() -> Vec<u8> + Send + 'static) {
        self.jobs.post(Job::Save { slot, label, at: platform::now(), encode: Box::new(encode) });
    }

    /// Waits until all that was asked for is on the disk or has failed. False if the disk takes too long.
    pub fn flush(&self) -> bool {
        let (done, wait) = mpsc::channel();
        self.jobs.post(Job::Flush(done));
        platform::wait_for(&wait, FLUSH_LIMIT).is_some()
    }

    pub fn take_reports(&self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }

    /// The slot's latest save that loads, or `None` for an empty slot.
    pub fn load(&self, slot: Slot) -> Result<Option<Loaded>, Unfit> {
        self.flush();
        self.folder.find(slot).map(|found| found.save).transpose()
    }

    /// The autosave, then the manual slots by number, then the saves of earlier releases from the latest on.
    pub fn list(&self) -> Vec<Listed> {
        self.flush();
        self.folder.slots().into_iter().filter_map(|slot| Some(label::read(slot, self.folder.find(slot)?))).collect()
    }

    /// The stored settings. A field that is missing, or is not what `T` expects, has its default.
    pub fn settings<T: Default + Serialize + DeserializeOwned>(&self) -> T {
        self.settings_within(|settings| settings)
    }

    /// The stored settings as `limit` adjusts them, which does not count as a change by the player.
    pub fn settings_within<T: Default + Serialize + DeserializeOwned>(&self, limit: impl FnOnce(T) -> T) -> T {
        self.flush();
        let settings = limit(settings::read(self.folder.path()));
        self.jobs.post(Job::SettingsRead(settings::fields(&settings)));
        settings
    }

    /// The ids of the achievements that have been won.
    pub fn achievements(&self) -> Vec<String> {
        self.flush();
        achievements::read(self.folder.path()).into_iter().collect()
    }

    /// Returns at once. Those that are stored already stay.
    pub fn keep_achievements(&self, ids: Vec<String>) {
        self.jobs.post(Job::Achievements(ids));
    }

    /// Returns at once. Stored fields that `settings` does not have are kept, for the version that wrote them.
    /// So are the values in a newer version's file that the player has not changed here.
    pub fn keep_settings(&self, settings: &impl Serialize) {
        self.jobs.post(Job::Settings(settings::fields(settings)));
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}

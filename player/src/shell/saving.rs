//! Saves and loads the game, and tells the player how that went.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;

use image::RgbaImage;
use wayfare_engine::{Bundle, SaveError};

use super::Shell;
use crate::Settings;
use crate::paint::Icon;
use crate::storage::{self, Label, Listed, Report, Saves, Slot, Unfit};
use crate::ui::{Command, filled};

type Shared<T> = Arc<Mutex<T>>;

fn locked<T>(shared: &Shared<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Saving {
    /// `None` on a system that has no folder for saves.
    saves: Option<Saves>,
    /// The bundle that saves are checked against. A reload replaces it.
    bundle: Shared<Bundle>,
    /// The last thumbnail and its room, for when the GPU must not be used.
    thumbnail: Shared<Option<(String, RgbaImage)>>,
    /// What the player has asked to do with a save file, until the page has done it.
    pub file_request: Option<Command>,
}

impl Saving {
    pub fn open(bundle: &Bundle, data_dir: Option<&Path>, waker: Waker) -> Self {
        let shared = Arc::new(Mutex::new(bundle.clone()));
        let saves = storage::folder(data_dir, bundle.id()).map(|folder| {
            let bundle = shared.clone();
            let check = move |bytes: &[u8]| {
                let bundle = locked(&bundle).clone();
                bundle.check_save(bytes).map_err(unfit)
            };
            Saves::keeping_releases(folder, check, Bundle::release_of_save, move || waker.wake_by_ref())
        });
        Self { saves, bundle: shared, thumbnail: Shared::default(), file_request: None }
    }

    pub fn possible(&self) -> bool {
        self.saves.is_some()
    }

    pub fn change_bundle(&self, bundle: Bundle) {
        *locked(&self.bundle) = bundle;
    }

    pub fn settings(&self) -> Settings {
        self.saves.as_ref().map(|saves| saves.settings_within(Settings::within_limits)).unwrap_or_default()
    }

    pub fn keep_settings(&self, settings: &Settings) {
        if let Some(saves) = &self.saves {
            saves.keep_settings(settings);
        }
    }

    pub fn achievements(&self) -> Vec<String> {
        self.saves.as_ref().map(Saves::achievements).unwrap_or_default()
    }

    pub fn keep_achievements(&self, ids: Vec<String>) {
        if let Some(saves) = &self.saves {
            saves.keep_achievements(ids);
        }
    }

    pub fn list(&self) -> Vec<Listed> {
        self.saves.as_ref().map(Saves::list).unwrap_or_default()
    }

    pub fn flush(&self) {
        if let Some(saves) = &self.saves {
            _ = saves.flush();
        }
    }
}

fn unfit(error: SaveError) -> Unfit {
    match error {
        SaveError::Damaged(_) => Unfit::Damaged(error.to_string()),
        SaveError::Newer => Unfit::Newer(error.to_string()),
        _ => Unfit::Foreign(error.to_string()),
    }
}

impl Shell {
    /// Waits until every save that was begun is on the disk or has failed, and shows how they went.
    #[doc(hidden)]
    pub fn flush(&mut self) {
        self.saving.flush();
        self.refresh();
    }

    /// A game that has ended keeps its last autosave, from which the ending can be played again.
    pub(super) fn autosave(&mut self) {
        self.seen.unsaved = false;
        if self.view.playing && !self.game.ended() {
            self.save_to(Slot::Auto);
        }
    }

    pub(super) fn save(&mut self, slot: u32) {
        self.save_to(Slot::Manual(slot));
    }

    fn save_to(&mut self, slot: Slot) {
        let Some(saves) = &self.saving.saves else { return };
        let renderer = self.drawing.renderer.as_mut().filter(|_| !self.suspended);
        let readback = renderer.and_then(|renderer| {
            let picture = self.painter.thumbnail(&self.game);
            let target = renderer.target(picture.size).ok().filter(|_| renderer.can_draw(&picture))?;
            renderer.draw(&picture, &mut self.painter.sheet, &target);
            Some(renderer.read_back(&target))
        });
        let (room, last) = (self.game.room().to_owned(), self.saving.thumbnail.clone());
        let thumbnail = move || {
            let mut last = locked(&last);
            if let Some(pixels) = readback.and_then(|readback| readback.wait()) {
                *last = Some((room.clone(), pixels));
            }
            last.as_ref().filter(|(shown, _)| *shown == room).map(|(_, pixels)| pixels.clone())
        };
        let snapshot = self.game.snapshot();
        saves.save(slot, Label { place: self.game.room_name(), thumbnail: Some(Box::new(thumbnail)) }, move || {
            snapshot.encode()
        });
    }

    /// Loads the slot of this [number](Slot::number), and says whether it did.
    pub(super) fn load(&mut self, slot: Option<u32>) -> bool {
        let Some(saves) = &self.saving.saves else { return false };
        let outcome = saves.load(Slot::numbered(slot)).and_then(|found| {
            let Some(found) = found else { return Ok(None) };
            self.game.take_events();
            Ok(Some((self.game.load(&found.bytes).map_err(unfit)?, found.fell_back)))
        });
        match outcome {
            Ok(Some((notices, fell_back))) => {
                self.begin_play();
                if fell_back {
                    self.warn("usedPreviousSave", "");
                }
                if !notices.is_empty() {
                    self.warn("saveChanged", &notices.join("; "));
                }
                return true;
            }
            Ok(None) => {}
            Err(unfit) => self.warn("loadFailed", &unfit.to_string()),
        }
        false
    }

    pub(super) fn take_reports(&mut self) {
        for report in self.saving.saves.as_ref().map(Saves::take_reports).unwrap_or_default() {
            match report {
                Report::Saved(_) => self.toast(filled(&self.game, "saved", &[]), Some(Icon::Tick)),
                Report::Failed { cause, .. } => self.warn("saveFailed", &cause),
            }
        }
    }

    pub(super) fn warn(&mut self, key: &str, reason: &str) {
        self.toast(filled(&self.game, key, &[("reason", reason)]), Some(Icon::Warning));
    }
}

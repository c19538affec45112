//! The background work of saving: encoding, writing and syncing.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, mpsc};
use std::time::SystemTime;

use super::files::SaveFolder;
use super::{Label, Report, Slot, achievements, label, settings};
use crate::platform::Background;

pub enum Job {
    Save { slot: Slot, label: Label, at: SystemTime, encode: Box<dyn FnOnce() -> Vec<u8> + Send> },
    Settings(settings::Fields),
    SettingsRead(settings::Fields),
    Achievements(Vec<String>),
    Flush(mpsc::Sender<()>),
}

impl Job {
    fn overtakes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Save { slot, .. }, Self::Save { slot: earlier, .. }) => slot == earlier,
            (Self::Settings(_), Self::Settings(_)) => true,
            _ => false,
        }
    }
}

pub fn start(folder: Arc<SaveFolder>, report: impl Fn(Report) + Send + 'static) -> Background<Job> {
    let mut writer =
        Writer { folder, report, last_saves: Vec::new(), settings: Default::default(), failures: HashMap::new() };
    Background::start(move |job, queue| {
        let mut before_a_flush = queue.iter().take_while(|later| !matches!(later, Job::Flush(_)));
        if !before_a_flush.any(|later| later.overtakes(&job)) {
            writer.run(job);
        }
    })
}

struct Writer<R> {
    folder: Arc<SaveFolder>,
    report: R,
    /// The last two that were written. They are known to load, which spares checking a slot's files at each autosave.
    last_saves: Vec<Vec<u8>>,
    /// As they were last read or written.
    settings: settings::Fields,
    failures: HashMap<Option<Slot>, String>,
}

impl<R: Fn(Report)> Writer<R> {
    fn run(&mut self, job: Job) {
        match job {
            Job::Save { slot, label, at, encode } => {
                let outcome = self.save(slot, label, at, encode());
                self.tell(Some(slot), outcome);
            }
            Job::Settings(fields) => {
                let write = |_claim| settings::write(self.folder.path(), &self.settings, fields.clone());
                let outcome = self.folder.claim().and_then(write).map(|()| self.settings = fields);
                self.tell(None, outcome);
            }
            Job::SettingsRead(fields) => self.settings = fields,
            Job::Achievements(ids) => {
                let outcome = self.folder.claim().and_then(|_claim| achievements::add(self.folder.path(), ids));
                self.tell(None, outcome);
            }
            Job::Flush(done) => {
                done.send(()).ok();
            }
        }
    }

    fn save(&mut self, slot: Slot, label: Label, at: SystemTime, bytes: Vec<u8>) -> io::Result<()> {
        let _claim = self.folder.claim()?;
        let stem = self.folder.write(slot, &bytes, &self.last_saves)?;
        // The save is safe by now, and is listed without its label if that fails.
        label::write(&stem, &bytes, label, at).ok();
        self.last_saves.insert(0, bytes);
        self.last_saves.truncate(2);
        Ok(())
    }

    fn tell(&mut self, slot: Option<Slot>, outcome: io::Result<()>) {
        let asked_for = slot.filter(|&slot| slot != Slot::Auto);
        match outcome {
            Ok(()) => {
                self.failures.remove(&slot);
                asked_for.map(Report::Saved).map(&self.report);
            }
            Err(error) => {
                let cause = format!("{}: {error}", self.folder.path().display());
                let repeated = self.failures.insert(slot, cause.clone()).is_some_and(|before| before == cause);
                if asked_for.is_some() || !repeated {
                    (self.report)(Report::Failed { slot, cause });
                }
            }
        }
    }
}

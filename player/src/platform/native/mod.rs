//! A system with files, threads and a clock.

pub mod files;

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc;
pub use std::time::Instant;
use std::time::{Duration, SystemTime};

pub fn now() -> SystemTime {
    SystemTime::now()
}

/// As in `2026-12-25 19:40`.
pub fn local_date(time: SystemTime) -> String {
    jiff::ZonedDateTime::try_from(time).map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Does jobs in order, on a thread that ends when this is dropped and its jobs are done.
pub struct Background<Job>(mpsc::Sender<Job>);

impl<Job: Send + 'static> Background<Job> {
    /// `run` is given each job, and those that wait behind it.
    pub fn start(mut run: impl FnMut(Job, &VecDeque<Job>) + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        std::thread::spawn(move || {
            let mut queue = VecDeque::new();
            while let Some(job) = queue.pop_front().or_else(|| jobs.recv().ok()) {
                queue.extend(jobs.try_iter());
                run(job, &queue);
            }
        });
        Self(sender)
    }

    pub fn post(&self, job: Job) {
        // If the thread is gone, so is any way to do the job.
        self.0.send(job).ok();
    }
}

/// The answer to background work, if it comes within `limit`.
pub fn wait_for<T>(answer: &mpsc::Receiver<T>, limit: Duration) -> Option<T> {
    answer.recv_timeout(limit).ok()
}

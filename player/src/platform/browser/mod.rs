//! A page in a browser. Its thread cannot wait, so short jobs are done at once, and the page gives long ones to workers.

pub mod files;

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, SystemTime};

use js_sys::{Date, Math};
pub use web_time::Instant;

pub fn now() -> SystemTime {
    from_ms(Date::now())
}

/// From JavaScript's milliseconds since 1970.
pub fn from_ms(ms: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(ms as u64)
}

pub fn to_ms(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as f64
}

/// As in `2026-12-25 19:40`.
pub fn local_date(time: SystemTime) -> String {
    let date = Date::new(&to_ms(time).into());
    let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
    format!("{year}-{month:02}-{day:02} {:02}:{:02}", date.get_hours(), date.get_minutes())
}

pub fn random_seed() -> u64 {
    (Math::random() * (1u64 << 53) as f64) as u64
}

type Run<Job> = dyn FnMut(Job, &VecDeque<Job>) + Send;

/// Does each job as it is posted.
pub struct Background<Job>(Mutex<Box<Run<Job>>>);

impl<Job> Background<Job> {
    /// `run` is given each job, and those that wait behind it.
    pub fn start(run: impl FnMut(Job, &VecDeque<Job>) + Send + 'static) -> Self {
        Self(Mutex::new(Box::new(run)))
    }

    pub fn post(&self, job: Job) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)(job, &VecDeque::new());
    }
}

/// The answer to background work, if it is there already.
pub fn wait_for<T>(answer: &mpsc::Receiver<T>, _limit: Duration) -> Option<T> {
    answer.try_recv().ok()
}

//! A device for tests, which hands over kira's real mix when it is asked to.

use std::sync::{Arc, Mutex, MutexGuard};

use super::{Feed, Mixer, Output};

/// Well within what is decoded ahead.
const STEP_MS: usize = 50;

/// Clones are the same device. By default it is stereo, at 48 kHz.
#[derive(Clone)]
pub struct Capture(Arc<Mutex<Device>>);

struct Device {
    /// The channels and the rate, while it is plugged in.
    format: Option<(u16, u32)>,
    feed: Option<Feed>,
}

impl Default for Capture {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Device { format: Some((2, 48_000)), feed: None })))
    }
}

impl Capture {
    /// Swaps the device for another, which the mixer has yet to open.
    pub fn plug_in(&self, channels: u16, rate: u32) {
        *self.device() = Device { format: Some((channels, rate)), feed: None };
    }

    pub fn unplug(&self) {
        *self.device() = Device { format: None, feed: None };
    }

    pub fn is_open(&self) -> bool {
        self.device().feed.is_some()
    }

    /// The next `ms` of interleaved samples: silence while the device is closed, and none while it is unplugged.
    pub fn take(&self, mixer: &Mixer, ms: usize) -> Vec<f32> {
        let mut samples = Vec::new();
        for done in (0..ms).step_by(STEP_MS) {
            mixer.sync();
            let device = self.device();
            let Some((channels, rate)) = device.format else { break };
            let start = samples.len();
            samples.resize(ms.min(done + STEP_MS) * rate as usize / 1000 * usize::from(channels), 0.0);
            if let Some(feed) = &device.feed {
                feed.render(&mut samples[start..], channels, rate);
            }
        }
        samples
    }

    fn device(&self) -> MutexGuard<'_, Device> {
        self.0.lock().expect("no test panicked while rendering")
    }
}

impl Output for Capture {
    fn open(&mut self, feed: Feed) -> bool {
        let mut device = self.device();
        device.feed = device.format.map(|_| feed);
        device.feed.is_some()
    }

    fn close(&mut self) {
        self.device().feed = None;
    }

    fn is_lost(&mut self) -> bool {
        !self.is_open()
    }
}

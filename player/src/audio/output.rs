//! Where the mix goes: our kira backend, and the devices that can be put behind it.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kira::backend::{Backend, Renderer};

/// The sample rate that kira is given until a device is open.
const FIRST_RATE: u32 = 48_000;

/// A device that can be opened, lost and opened again. It is only called from the mixer's thread.
pub trait Output: Send + 'static {
    /// Starts pulling from `feed`. False if there is no device just now.
    fn open(&mut self, feed: Feed) -> bool;

    /// Stops pulling, and lets the hardware sleep.
    fn close(&mut self);

    /// Whether the open device has stopped working.
    fn is_lost(&mut self) -> bool;

    /// How long it stays open in silence, so that a run of effects does not reopen it for each.
    fn linger(&self) -> Duration {
        Duration::from_secs(2)
    }
}

impl Output for Box<dyn Output> {
    fn open(&mut self, feed: Feed) -> bool {
        (**self).open(feed)
    }

    fn close(&mut self) {
        (**self).close();
    }

    fn is_lost(&mut self) -> bool {
        (**self).is_lost()
    }

    fn linger(&self) -> Duration {
        (**self).linger()
    }
}

/// No device.
pub struct Silent;

impl Output for Silent {
    fn open(&mut self, _: Feed) -> bool {
        false
    }

    fn close(&mut self) {}

    fn is_lost(&mut self) -> bool {
        true
    }
}

/// kira's mix. It outlives any one device, so sounds go on from where they were on the next.
#[derive(Clone, Default)]
pub struct Feed(Arc<Mutex<Option<(Renderer, u32)>>>);

impl Feed {
    /// Fills `samples`, which are interleaved. It never blocks, so a device's callback may call it.
    pub fn render(&self, samples: &mut [f32], channels: u16, rate: u32) {
        samples.fill(0.0);
        if channels > 0
            && rate > 0
            && let Ok(Some((renderer, current_rate))) = self.0.try_lock().as_deref_mut()
        {
            if std::mem::replace(current_rate, rate) != rate {
                renderer.on_change_sample_rate(rate);
            }
            let whole_frames = samples.len() - samples.len() % usize::from(channels);
            renderer.on_start_processing();
            renderer.process(&mut samples[..whole_frames], channels);
        }
    }
}

impl Backend for Feed {
    type Settings = Self;
    type Error = Infallible;

    fn setup(feed: Self, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((feed, FIRST_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        if let Ok(mut slot) = self.0.lock() {
            *slot = Some((renderer, FIRST_RATE));
        }
        Ok(())
    }
}

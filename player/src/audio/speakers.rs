//! The system's default output device, through cpal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};

use super::{Feed, Output};

/// A device that asks for nothing for this long is gone, whether or not it said so.
const STALL: Duration = Duration::from_secs(3);
/// Bluetooth and HDMI swallow the start of a sound that has to wake them, so a pause in the play must not close them.
const LINGER: Duration = Duration::from_secs(30);
/// Android 8 to 10 may call a stream back once more after it has stopped.
const LAST_CALLBACK: Duration = Duration::from_millis(20);
const FRAMES_AT_ONCE: usize = 1024;

/// Whichever device is the default each time that it is opened.
#[derive(Default)]
pub struct Speakers(Option<Open>);

struct Open {
    stream: cpal::Stream,
    signs: Arc<Signs>,
    last_pull: Instant,
}

#[derive(Default)]
struct Signs {
    pulled: AtomicBool,
    failed: AtomicBool,
}

impl Output for Speakers {
    fn open(&mut self, feed: Feed) -> bool {
        // ALSA would print several lines at each try on a machine without sound.
        #[cfg(target_os = "linux")]
        alsa::Output::local_error_handler().ok();
        let signs = Arc::new(Signs::default());
        self.0 = start(feed, signs.clone()).map(|stream| Open { stream, signs, last_pull: Instant::now() });
        self.0.is_some()
    }

    // Not every device can pause, and one that is kept open keeps a phone's audio hardware awake.
    fn close(&mut self) {
        if let Some(open) = self.0.take() {
            // cpal closes a running stream and then frees its callback, which Android may still be calling.
            open.stream.pause().ok();
            std::thread::sleep(LAST_CALLBACK);
        }
    }

    fn linger(&self) -> Duration {
        LINGER
    }

    fn is_lost(&mut self) -> bool {
        self.0.as_mut().is_none_or(|open| {
            if open.signs.pulled.swap(false, Relaxed) {
                open.last_pull = Instant::now();
            }
            open.signs.failed.load(Relaxed) || open.last_pull.elapsed() > STALL
        })
    }
}

fn start(feed: Feed, signs: Arc<Signs>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?;
    let build = match config.sample_format() {
        SampleFormat::F64 => build::<f64>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U8 => build::<u8>,
        _ => build::<f32>,
    };
    let stream = build(&device, config.into(), feed, signs).ok()?;
    stream.play().ok()?;
    Some(stream)
}

fn build<S: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    feed: Feed,
    signs: Arc<Signs>,
) -> Result<cpal::Stream, cpal::Error> {
    let (channels, rate) = (config.channels, config.sample_rate);
    let mut mix = vec![0.0; FRAMES_AT_ONCE * usize::from(channels.max(1))];
    let on_error = {
        let signs = signs.clone();
        move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
                signs.failed.store(true, Relaxed);
            }
        }
    };
    let on_pull = move |samples: &mut [S], _: &cpal::OutputCallbackInfo| {
        signs.pulled.store(true, Relaxed);
        for samples in samples.chunks_mut(mix.len()) {
            feed.render(&mut mix[..samples.len()], channels, rate);
            for (sample, &mixed) in samples.iter_mut().zip(&mix) {
                *sample = S::from_sample(mixed);
            }
        }
    };
    device.build_output_stream(config, on_pull, on_error, None)
}

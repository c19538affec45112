//! A playing sound: a [`Stream`] decodes ahead into a ring, and a [`Playback`] inside kira's renderer empties it.
//!
//! kira's own streaming sound is not used because it gives each sound a thread that wakes every millisecond, even
//! while the app is suspended, and that spins for ever on a file that is shorter than its header says.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use rtrb::{Consumer, Producer, RingBuffer};

use super::decoder::Decoder;

/// Enough to outlast a slow disk or a busy processor.
const SECONDS_AHEAD: f32 = 0.75;
/// What is decoded before a sound starts.
const SECONDS_AT_START: f32 = 0.15;

/// The amplitude to move to, and how fast. The numbers are the bits of an `f32`.
#[derive(Default)]
struct Controls {
    power: AtomicU32,
    power_per_second: AtomicU32,
    stopping: AtomicBool,
    held: AtomicBool,
    finished: AtomicBool,
}

pub struct Stream {
    /// `None` once all is in the ring.
    supply: Option<(Decoder, Producer<Frame>)>,
    decoded: std::vec::IntoIter<Frame>,
    controls: Arc<Controls>,
    amplitude: f32,
}

impl Stream {
    /// The sound starts at `amplitude`.
    pub fn new(decoder: Decoder, amplitude: f32) -> (Self, Playback) {
        let rate = decoder.rate() as f32;
        let (producer, ring) = RingBuffer::new((rate * SECONDS_AHEAD) as usize + 8);
        let controls = Arc::new(Controls::default());
        let power = amplitude * amplitude;
        controls.power.store(power.to_bits(), Relaxed);
        let mut stream = Self { supply: Some((decoder, producer)), decoded: Default::default(), controls, amplitude };
        stream.decode((rate * SECONDS_AT_START) as usize + 4);
        let controls = stream.controls.clone();
        // Three steps bring the first frame to where it is heard.
        let playback =
            Playback { ring, rate: rate.into(), controls, window: [Frame::ZERO; 4], between: 3.0, power, past_end: 0 };
        (stream, playback)
    }

    pub fn fill(&mut self) {
        self.decode(usize::MAX);
    }

    fn decode(&mut self, most: usize) {
        let Some((decoder, ring)) = &mut self.supply else { return };
        let mut room = ring.slots().min(most);
        while room > 0 {
            if self.decoded.len() == 0 {
                match decoder.next_frames() {
                    Some(frames) => self.decoded = frames.into_iter(),
                    None => return self.supply = None,
                }
            }
            let count = room.min(self.decoded.len());
            if let Ok(chunk) = ring.write_chunk_uninit(count) {
                chunk.fill_from_iter(self.decoded.by_ref().take(count));
            }
            room -= count;
        }
    }

    /// Fades power linearly, so that a cross-fade keeps a constant loudness.
    pub fn fade(&mut self, amplitude: f32, seconds: f32) {
        let before = std::mem::replace(&mut self.amplitude, amplitude);
        if before != amplitude {
            let pace = before.max(amplitude).powi(2) / seconds;
            self.controls.power_per_second.store(pace.to_bits(), Relaxed);
            self.controls.power.store((amplitude * amplitude).to_bits(), Relaxed);
        }
    }

    pub fn stop(&mut self, seconds: f32) {
        self.fade(0.0, seconds);
        self.controls.stopping.store(true, Relaxed);
    }

    pub fn is_stopping(&self) -> bool {
        self.controls.stopping.load(Relaxed)
    }

    pub fn hold(&self, held: bool) {
        self.controls.held.store(held, Relaxed);
    }

    pub fn is_held(&self) -> bool {
        self.controls.held.load(Relaxed)
    }

    pub fn is_finished(&self) -> bool {
        self.controls.finished.load(Relaxed)
    }
}

/// Dropping a stream cuts its sound off.
impl Drop for Stream {
    fn drop(&mut self) {
        self.controls.finished.store(true, Relaxed);
    }
}

pub struct Playback {
    ring: Consumer<Frame>,
    rate: f64,
    controls: Arc<Controls>,
    /// Four frames to interpolate in. The output lies `between` the second and the third.
    window: [Frame; 4],
    between: f64,
    power: f32,
    /// Silent frames that have followed the last one into the window.
    past_end: usize,
}

impl Playback {
    /// False if the decoder is behind, in which case the sound waits for it.
    fn step(&mut self) -> bool {
        // Test in this order, or frames pushed between the two tests would be mistaken for the end.
        let next = match self.ring.pop() {
            Ok(frame) => frame,
            Err(_) if self.ring.is_abandoned() && self.ring.is_empty() => {
                self.past_end += 1;
                Frame::ZERO
            }
            Err(_) => return false,
        };
        self.window = [self.window[1], self.window[2], self.window[3], next];
        self.between -= 1.0;
        true
    }
}

impl Sound for Playback {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        if self.finished() || self.controls.held.load(Relaxed) {
            return;
        }
        let goal = f32::from_bits(self.controls.power.load(Relaxed));
        let pace = f32::from_bits(self.controls.power_per_second.load(Relaxed)) * dt as f32;
        for frame in out {
            while self.between >= 1.0 && self.step() {}
            self.power += (goal - self.power).min(pace).max(-pace);
            if self.between < 1.0 {
                let [a, b, c, d] = self.window;
                *frame = kira::interpolate_frame(a, b, c, d, self.between as f32) * self.power.max(0.0).sqrt();
                self.between += self.rate * dt;
            }
        }
        if self.past_end >= self.window.len() || (self.power <= 0.0 && self.controls.stopping.load(Relaxed)) {
            self.controls.finished.store(true, Relaxed);
        }
    }

    fn finished(&self) -> bool {
        self.controls.finished.load(Relaxed)
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

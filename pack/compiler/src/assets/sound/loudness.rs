//! Mouth shapes from a recording's loudness. Every level is judged against the recording's own peak and noise.

use symphonia::core::audio::GenericAudioBufferRef;
use wayfare_format::{LipSync, Millis, Mouth};

/// Loudness is measured in windows of this length.
const WINDOW: Millis = 10;
const WINDOWS_A_SECOND: usize = 1000 / WINDOW as usize;
/// A longer recording gets no lip sync.
const MOST_WINDOWS: usize = 600 * WINDOWS_A_SECOND;
/// About so many samples of each second are looked at, which is plenty for their power.
const SAMPLED_RATE: usize = 11_025;

/// In decibels from full scale: the dither of a 16-bit file lies below this.
const DIGITAL_SILENCE: f32 = -88.0;
/// A sound whose level varies by less than so many decibels has no pauses to measure the noise in.
const STEADY: f32 = 4.0;
/// A steady sound below this level is only noise.
const FAINT: f32 = -50.0;
/// A sound so many decibels below the peak is a breath or an echo.
const SPEECH_RANGE: f32 = 32.0;

// In windows.
const SHORTEST_SOUND: usize = 5;
const SHORTEST_PAUSE: usize = 10;
const SHORTEST_SHAPE: usize = 7;

#[derive(Clone, Copy, Default)]
struct Sums {
    count: f64,
    samples: f64,
    squares: f64,
}

impl Sums {
    /// The power about the mean, so that an offset or a rumble counts for little.
    fn power(self) -> f64 {
        let power = self.squares / self.count - (self.samples / self.count).powi(2);
        if power.is_finite() { power.max(0.0) } else { 0.0 }
    }
}

/// Takes a recording a packet at a time.
#[derive(Default)]
pub(super) struct Meter {
    /// Of each finished window.
    powers: Vec<f32>,
    /// Of the unfinished window, for each channel.
    sums: [Sums; 2],
    /// Its frames so far, times [`WINDOWS_A_SECOND`].
    filled: usize,
    samples: Vec<f32>,
}

impl Meter {
    pub fn is_full(&self) -> bool {
        self.powers.len() > MOST_WINDOWS
    }

    /// Whether nothing so far is louder than dither.
    pub fn is_silent(&self) -> bool {
        self.powers.iter().all(|&power| decibels(power) <= DIGITAL_SILENCE)
    }

    pub fn add(&mut self, audio: &GenericAudioBufferRef, rate: u32) {
        let (rate, channels) = (rate as usize, audio.num_planes());
        if audio.frames() == 0 || channels == 0 {
            return;
        }
        audio.copy_to_vec_interleaved(&mut self.samples);
        let mut rest = &self.samples[..];
        while !rest.is_empty() && !self.is_full() {
            let missing = rate.saturating_sub(self.filled).div_ceil(WINDOWS_A_SECOND);
            let (part, after) = rest.split_at((missing * channels).min(rest.len()));
            for (channel, sums) in self.sums.iter_mut().enumerate().take(channels) {
                for &sample in part.iter().skip(channel).step_by(channels * (rate / SAMPLED_RATE).max(1)) {
                    let sample = f64::from(sample);
                    sums.count += 1.0;
                    sums.samples += sample;
                    sums.squares += sample * sample;
                }
            }
            self.filled += part.len() / channels * WINDOWS_A_SECOND;
            while self.filled >= rate {
                self.filled -= rate;
                self.powers.push(std::mem::take(&mut self.sums).map(Sums::power).iter().sum::<f64>() as f32);
            }
            rest = after;
        }
    }

    pub fn lip_sync(&self) -> LipSync {
        if self.is_full() {
            return LipSync::default();
        }
        let around = |at: usize| &self.powers[at.saturating_sub(1)..(at + 2).min(self.powers.len())];
        shapes(&(0..self.powers.len()).map(|at| decibels(mean(around(at)))).collect::<Vec<_>>())
    }
}

fn decibels(power: f32) -> f32 {
    10.0 * libm::log10f(power.clamp(1e-12, 1e12))
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

fn sorted(values: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f32::total_cmp);
    values
}

/// The level above which there is speech. None if there is no speech.
fn gate(levels: &[f32]) -> Option<f32> {
    // Silence that an editor has added at either end says nothing of the noise in the room.
    let is_heard = |&level: &f32| level > DIGITAL_SILENCE;
    let levels = sorted(levels[levels.iter().position(is_heard)?..=levels.iter().rposition(is_heard)?].iter().copied());
    // The very loudest windows may be a click.
    let peak = levels[levels.len().saturating_sub(8).max(levels.len() / 2)];
    let noise = levels[levels.len() / 10];
    if peak - noise < STEADY {
        return (peak > FAINT).then_some(peak - SPEECH_RANGE);
    }
    let above_noise = noise + ((peak - noise) / 4.0).clamp(2.5, 8.0);
    Some(above_noise.max(peak - SPEECH_RANGE).max(DIGITAL_SILENCE))
}

/// Whether each window is within a phrase. Clicks are left out, and the gaps between syllables are bridged.
fn phrases(levels: &[f32]) -> Vec<bool> {
    let gate = gate(levels).unwrap_or(f32::INFINITY);
    let mut speaks: Vec<_> = levels.iter().map(|&level| level > gate).collect();
    for run in speaks.chunk_by_mut(|a, b| a == b).filter(|run| run.len() < SHORTEST_SOUND) {
        run.fill(false);
    }
    if let (Some(first), Some(last)) = (speaks.iter().position(|&it| it), speaks.iter().rposition(|&it| it)) {
        for run in speaks[first..=last].chunk_by_mut(|a, b| a == b).filter(|run| run.len() < SHORTEST_PAUSE) {
            run.fill(true);
        }
    }
    speaks
}

/// `levels` are those of the windows, in decibels.
fn shapes(levels: &[f32]) -> LipSync {
    // Each step has its level, unless it is a pause, and its number of windows.
    let (mut steps, mut rest) = (Vec::new(), levels);
    for run in phrases(levels).chunk_by(|a, b| a == b) {
        let count = if run[0] { (run.len() / SHORTEST_SHAPE).max(1) } else { 1 };
        for step in 0..count {
            let (part, after) = rest.split_at(run.len() * (step + 1) / count - run.len() * step / count);
            steps.push((run[0].then(|| mean(part)), part.len()));
            rest = after;
        }
    }
    // The mouth's range is fitted to the recording's, so that it moves in a compressed or clipped one too.
    let spoken = sorted(steps.iter().filter_map(|step| step.0));
    let [soft, loud] = [1, 9].map(|tenths| spoken.get(spoken.len() * tenths / 10).copied().unwrap_or_default());
    let range = (loud - soft).clamp(4.0, 20.0);
    let mut lip_sync = LipSync::default();
    for (level, windows) in steps {
        let mouth = match level.map(|level| (loud - level) / range) {
            None => Mouth::X,
            Some(..0.2) => Mouth::D,
            Some(..0.55) => Mouth::C,
            Some(_) => Mouth::B,
        };
        lip_sync.push(mouth, windows as Millis * WINDOW);
    }
    lip_sync
}

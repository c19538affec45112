//! Carries cues from the page to the mixer, which in a browser runs in a worker and shares no memory with it.
//!
//! The page fetches, so a sound's bytes go ahead of the cue that plays it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::{SectionKind, SoundId, decode, encode};

use super::worker::{Cue, MixerWorker};
use super::{Feed, Mixer, Output, Sounding, Voice, Volumes};
use crate::platform::Instant;
use crate::site::Pieces;

/// An effect that has not arrived after this long would no longer belong to what is seen.
const STALE: Duration = Duration::from_millis(1500);

#[derive(Serialize, Deserialize)]
enum Message {
    Effect(SoundId),
    Follow { music: Option<SoundId>, ambience: Vec<(SoundId, f32)>, voices: Vec<Voice>, progress: Vec<(Voice, u64)> },
    Volumes(Volumes),
    Paused(bool),
    Suspended(bool),
    Reopen,
}

/// What the page posts to the worker.
#[derive(Default)]
pub struct Parcel {
    pub sounds: Vec<(SoundId, Vec<u8>)>,
    pub cues: Vec<u8>,
}

fn sounds_of(sounding: &Sounding) -> impl Iterator<Item = SoundId> {
    let voices = sounding.voices.iter().map(|voice| voice.0);
    voices.chain(sounding.music).chain(sounding.ambience.iter().map(|one| one.0))
}

/// The page's end. It holds each cue back until its sound has arrived.
#[derive(Default)]
pub struct Sender {
    effects: Vec<(SoundId, Instant)>,
    wanted: Sounding,
    progress: Vec<(Voice, u64)>,
    sent: Sounding,
}

impl Sender {
    /// The sounds that should be heard now.
    pub fn sounds(&self) -> impl Iterator<Item = SoundId> {
        self.effects.iter().map(|effect| effect.0).chain(sounds_of(&self.wanted))
    }

    /// The recordings of the lines that are being said.
    pub fn voices(&self) -> impl Iterator<Item = SoundId> {
        self.wanted.voices.iter().map(|voice| voice.0)
    }

    /// What there is to post since the last call.
    pub fn parcel(&mut self, mixer: &Mixer, bundle: &Bundle, pieces: &Pieces) -> Option<Parcel> {
        let mut messages = Vec::new();
        for cue in mixer.posted.try_iter() {
            match cue {
                Cue::Effect(sound) => self.effects.push((sound, Instant::now())),
                Cue::Follow(sounding, progress) => (self.wanted, self.progress) = (sounding, progress),
                Cue::Volumes(volumes) => messages.push(Message::Volumes(volumes)),
                Cue::Paused(paused) => messages.push(Message::Paused(paused)),
                Cue::Suspended(suspended) => messages.push(Message::Suspended(suspended)),
                Cue::Reopen => messages.push(Message::Reopen),
                // Only the author's overlay and the tests send these, and neither runs in a page.
                Cue::Bundle(_) | Cue::Sync(_) => {}
            }
        }
        let is_here = |sound: SoundId| pieces.lacks(SectionKind::SOUND, sound.0).is_none();
        let mut needed = Vec::new();

        // The old music plays on until the new has arrived.
        let mut ready = self.wanted.clone();
        ready.music = if ready.music.is_none_or(is_here) { ready.music } else { self.sent.music };
        ready.ambience.retain(|one| is_here(one.0));
        ready.voices.retain(|voice| is_here(voice.0));
        if ready != self.sent {
            needed.extend(sounds_of(&ready).filter(|&sound| sounds_of(&self.sent).all(|sent| sent != sound)));
            self.sent = ready.clone();
            let Sounding { music, ambience, voices } = ready;
            messages.push(Message::Follow { music, ambience, voices, progress: self.progress.clone() });
        }

        self.effects.retain(|(_, since)| since.elapsed() < STALE);
        for (sound, _) in self.effects.extract_if(.., |(sound, _)| is_here(*sound)) {
            needed.push(sound);
            messages.push(Message::Effect(sound));
        }
        let read = |sound: SoundId| Some((sound, bundle.section(SectionKind::SOUND, sound.0).ok()?));
        let sounds = needed.into_iter().filter_map(read).collect();
        (!messages.is_empty()).then(|| Parcel { sounds, cues: encode(&messages) })
    }
}

#[derive(Default)]
struct Device {
    /// Whether the browser lets the page be heard yet.
    is_allowed: bool,
    feed: Option<Feed>,
}

/// The page's speakers, which pull from [`Receiver::render`].
#[derive(Clone, Default)]
struct Speakers(Arc<Mutex<Device>>);

impl Speakers {
    fn device(&self) -> MutexGuard<'_, Device> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Output for Speakers {
    fn open(&mut self, feed: Feed) -> bool {
        let mut device = self.device();
        device.feed = device.is_allowed.then_some(feed);
        device.is_allowed
    }

    fn close(&mut self) {
        self.device().feed = None;
    }

    fn is_lost(&mut self) -> bool {
        false
    }
}

/// The worker's end.
pub struct Receiver {
    mixer: MixerWorker,
    speakers: Speakers,
    pieces: Pieces,
    /// The sounds whose bytes are here.
    held: Vec<SoundId>,
}

impl Receiver {
    pub fn new(pieces: Pieces) -> Result<Self, BundleError> {
        let speakers = Speakers::default();
        let mixer = MixerWorker::new(Bundle::open(pieces.clone())?, Box::new(speakers.clone()));
        Ok(Self { mixer, speakers, pieces, held: Vec::new() })
    }

    pub fn allow(&mut self) {
        self.speakers.device().is_allowed = true;
        self.mixer.take(Cue::Reopen);
    }

    pub fn hold(&mut self, sound: SoundId, bytes: Vec<u8>) {
        self.pieces.set_section(SectionKind::SOUND, sound.0, Some(bytes));
        self.held.push(sound);
    }

    /// Takes the cues of a [`Parcel`], after its sounds.
    pub fn take(&mut self, cues: &[u8]) {
        for message in decode::<Vec<Message>>(cues).expect("the page posts what a Sender gave it") {
            self.mixer.take(match message {
                Message::Effect(sound) => Cue::Effect(sound),
                Message::Follow { music, ambience, voices, progress } => {
                    Cue::Follow(Sounding { music, ambience, voices }, progress)
                }
                Message::Volumes(volumes) => Cue::Volumes(volumes),
                Message::Paused(paused) => Cue::Paused(paused),
                Message::Suspended(suspended) => Cue::Suspended(suspended),
                Message::Reopen => Cue::Reopen,
            });
        }
    }

    /// Decodes ahead, and forgets the sounds that have ended. Gives the time until it should be called again.
    pub fn tend(&mut self) -> Duration {
        self.mixer.tend();
        let (wanted, playing) = self.mixer.in_use();
        let in_use: Vec<_> = sounds_of(wanted).chain(playing).collect();
        for sound in self.held.extract_if(.., |sound| !in_use.contains(sound)) {
            self.pieces.set_section(SectionKind::SOUND, sound.0, None);
        }
        self.mixer.sleep()
    }

    pub fn is_sounding(&self) -> bool {
        self.speakers.device().feed.is_some()
    }

    /// The next `frames` of the mix, left and right in turn.
    pub fn render(&self, frames: usize, rate: u32) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * frames];
        if let Some(feed) = &self.speakers.device().feed {
            feed.render(&mut samples, 2, rate);
        }
        samples
    }
}

//! Music, ambience, effects and voices.
//!
//! The frame only posts messages to a [`Mixer`]. One thread (`worker`) opens the device, decodes ahead and starts and
//! stops sounds; the device's own thread runs kira's renderer. So the story never waits for any of them. In a browser,
//! a worker does the work of both threads: see `relay`.

mod capture;
mod decoder;
mod output;
#[cfg(target_family = "wasm")]
pub(crate) mod relay;
#[cfg(not(target_family = "wasm"))]
mod speakers;
mod stream;
#[cfg(test)]
mod tests;
mod tracks;
mod worker;

use std::sync::mpsc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wayfare_engine::Bundle;
use wayfare_format::SoundId;

pub use capture::Capture;
pub use output::{Feed, Output, Silent};
#[cfg(not(target_family = "wasm"))]
pub use speakers::Speakers;
use worker::Cue;

/// What should be heard now, apart from effects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sounding {
    pub music: Option<SoundId>,
    /// Loops, each with its amplitude.
    pub ambience: Vec<(SoundId, f32)>,
    /// The recordings of the lines being said, each with a number that tells one line from the next.
    pub voices: Vec<(SoundId, u64)>,
}

/// An entry of [`Sounding::voices`].
type Voice = (SoundId, u64);

/// Slider positions, from 0 to 1. Ambience counts as an effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
    pub voices: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0, voices: 1.0 }
    }
}

/// Plays a bundle's sounds. No method but [`Self::sync`] waits or fails.
pub struct Mixer {
    cues: mpsc::Sender<Cue>,
    #[cfg(target_family = "wasm")]
    posted: mpsc::Receiver<Cue>,
    sounding: Sounding,
    volumes: Volumes,
    paused: bool,
}

impl Mixer {
    /// The output is opened when something first sounds, and closed whenever nothing has for a while.
    #[cfg_attr(target_family = "wasm", expect(unused_variables, reason = "the page's worker has both"))]
    pub fn new(bundle: Bundle, output: impl Output) -> Self {
        let (cues, posted) = mpsc::channel();
        #[cfg(not(target_family = "wasm"))]
        worker::start(bundle, Box::new(output), posted);
        Self {
            cues,
            #[cfg(target_family = "wasm")]
            posted,
            sounding: Sounding::default(),
            volumes: Volumes::default(),
            paused: false,
        }
    }

    /// Plays a sound once, to its end whatever else changes. It is dropped if it cannot be heard now.
    pub fn effect(&self, sound: SoundId) {
        self.post(Cue::Effect(sound));
    }

    /// Fades from what was sounding to this. It costs nothing if that is the same.
    pub fn follow(&mut self, sounding: Sounding) {
        self.follow_from(sounding, Vec::new);
    }

    /// The same, where `progress` says how many milliseconds into its recording each line is.
    pub(crate) fn follow_from(&mut self, sounding: Sounding, progress: impl FnOnce() -> Vec<(Voice, u64)>) {
        if sounding != self.sounding {
            self.sounding = sounding.clone();
            self.post(Cue::Follow(sounding, progress()));
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.post(Cue::Volumes(volumes));
        }
    }

    /// Holds the voices and effects that are playing, while the story stands still. Music and ambience go on.
    pub fn set_paused(&mut self, paused: bool) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.post(Cue::Paused(paused));
        }
    }

    /// Gives the device back. Everything stands still until [`Self::resume`].
    pub fn suspend(&self) {
        self.post(Cue::Suspended(true));
    }

    pub fn resume(&self) {
        self.post(Cue::Suspended(false));
    }

    /// For a platform that says that the device is gone or has changed. Most losses are noticed without it.
    pub fn reopen(&self) {
        self.post(Cue::Reopen);
    }

    /// Goes on with new content. Until the next [`Self::follow`], only sounds that it holds unchanged are heard.
    pub fn set_bundle(&mut self, bundle: Bundle) {
        self.post(Cue::Bundle(bundle));
        // An impossible state, so that the next one is sent even if its ids equal those from the old bundle.
        self.sounding = Sounding { music: Some(SoundId(u32::MAX)), ..Sounding::default() };
    }

    /// Waits until all earlier calls have taken effect and every sound is decoded ahead. For tests.
    pub fn sync(&self) {
        let (done, wait) = mpsc::channel();
        self.post(Cue::Sync(done));
        wait.recv_timeout(Duration::from_secs(30)).ok();
    }

    fn post(&self, cue: Cue) {
        // If the worker's thread is gone, the game goes on in silence.
        self.cues.send(cue).ok();
    }
}

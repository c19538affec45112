//! kira's tracks: one for each volume slider, with the music ducking under voices.

use std::time::Duration;

use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::stream::Playback;
use super::{Feed, Volumes};

const DUCKED: Decibels = Decibels(-9.0);
const DUCK: Duration = Duration::from_millis(150);
/// Slow enough that the music does not swell between two lines.
const UNDUCK: Duration = Duration::from_millis(800);
const SLIDE: Duration = Duration::from_millis(20);
const SOUNDS_ON_A_TRACK: usize = 256;

/// What a sound is played as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Music,
    Ambience,
    Effect,
    /// The voice of the line with this number.
    Voice(u64),
}

impl Role {
    pub fn loops(self) -> bool {
        matches!(self, Self::Music | Self::Ambience)
    }

    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    pub fn fade_seconds(self) -> f32 {
        match self {
            Self::Music => 1.5,
            Self::Ambience => 0.5,
            Self::Effect | Self::Voice(_) => 0.03,
        }
    }
}

pub struct Tracks {
    kira: AudioManager<Feed>,
    music: TrackHandle,
    /// Inside `music`.
    ducking: TrackHandle,
    effects: TrackHandle,
    voices: TrackHandle,
    volumes: Volumes,
    ducked: bool,
}

impl Tracks {
    pub fn new() -> Self {
        let settings = AudioManagerSettings { internal_buffer_size: 256, ..Default::default() };
        let Ok(mut kira) = AudioManager::<Feed>::new(settings);
        let track = || TrackBuilder::new().sound_capacity(SOUNDS_ON_A_TRACK);
        let [mut music, effects, voices] = [(); 3].map(|()| kira.add_sub_track(track()).expect("a new mixer has room"));
        let ducking = music.add_sub_track(track()).expect("a new track has room");
        Self { kira, music, ducking, effects, voices, volumes: Volumes::default(), ducked: false }
    }

    pub fn feed(&mut self) -> Feed {
        self.kira.backend_mut().clone()
    }

    /// False if the track is full.
    pub fn play(&mut self, role: Role, playback: Playback) -> bool {
        let track = match role {
            Role::Music => &mut self.ducking,
            Role::Ambience | Role::Effect => &mut self.effects,
            Role::Voice(_) => &mut self.voices,
        };
        track.play(playback).is_ok()
    }

    pub fn is_audible(&self, role: Role) -> bool {
        let slider = match role {
            Role::Music => self.volumes.music,
            Role::Ambience | Role::Effect => self.volumes.effects,
            Role::Voice(_) => self.volumes.voices,
        };
        slider > 0.0 && self.volumes.master > 0.0
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        let tween = Tween { duration: SLIDE, ..Tween::default() };
        self.kira.main_track().set_volume(decibels(volumes.master), tween);
        self.music.set_volume(decibels(volumes.music), tween);
        self.effects.set_volume(decibels(volumes.effects), tween);
        self.voices.set_volume(decibels(volumes.voices), tween);
    }

    pub fn duck(&mut self, ducked: bool) {
        if std::mem::replace(&mut self.ducked, ducked) != ducked {
            let (volume, duration) = if ducked { (DUCKED, DUCK) } else { (Decibels::IDENTITY, UNDUCK) };
            self.ducking.set_volume(volume, Tween { duration, ..Tween::default() });
        }
    }
}

/// The amplitude is the square of the slider's position, which is close to how loud it seems.
fn decibels(slider: f32) -> Decibels {
    if slider > 0.0 { Decibels((40.0 * slider.log10()).clamp(Decibels::SILENCE.0, 0.0)) } else { Decibels::SILENCE }
}

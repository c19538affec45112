//! The mixer's thread. It starts and stops sounds to match what is wanted, and keeps the device open only while
//! something plays. Otherwise it sleeps until the next cue.

use std::collections::HashSet;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use wayfare_engine::Bundle;
use wayfare_format::{SectionKind, SoundId};

use super::decoder::Decoder;
use super::stream::Stream;
use super::tracks::{Role, Tracks};
use super::{Output, Sounding, Voice, Volumes};
use crate::platform::Instant;

/// How often the rings are topped up.
const TICK: Duration = Duration::from_millis(100);
const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(5);
/// The most sounds in one role. Past it, the oldest is stopped.
const MOST_SOUNDS: usize = 24;
/// A line that is fewer milliseconds under way is heard from its start, so that a slow frame costs no syllable.
const LATE: u64 = 250;

pub enum Cue {
    Effect(SoundId),
    Follow(Sounding, Vec<(Voice, u64)>),
    Volumes(Volumes),
    Paused(bool),
    Suspended(bool),
    Reopen,
    Bundle(Bundle),
    Sync(mpsc::Sender<()>),
}

/// The thread ends when the sender is dropped.
pub fn start(bundle: Bundle, output: Box<dyn Output>, cues: mpsc::Receiver<Cue>) {
    std::thread::spawn(move || {
        let mut worker = MixerWorker::new(bundle, output);
        loop {
            match cues.recv_timeout(worker.sleep()) {
                Ok(cue) => worker.take(cue),
                Err(RecvTimeoutError::Timeout) => worker.tend(),
                Err(RecvTimeoutError::Disconnected) => return worker.output.close(),
            }
        }
    });
}

#[derive(Clone, Copy)]
enum Device {
    Closed,
    Open { last_sound: Instant },
    Absent { next_try: Instant },
}

struct Playing {
    role: Role,
    sound: SoundId,
    stream: Stream,
}

pub struct MixerWorker {
    bundle: Bundle,
    output: Box<dyn Output>,
    device: Device,
    retry: Duration,
    tracks: Tracks,
    wanted: Sounding,
    /// How far each of its lines had got when it was posted.
    progress: Vec<(Voice, u64)>,
    playing: Vec<Playing>,
    /// The lines in `wanted` that have already been started or passed over.
    said: Vec<(SoundId, u64)>,
    /// Sounds that are missing or do not decode, and loops without a frame.
    unplayable: HashSet<SoundId>,
    suspended: bool,
}

impl MixerWorker {
    pub fn new(bundle: Bundle, output: Box<dyn Output>) -> Self {
        Self {
            bundle,
            output,
            device: Device::Closed,
            retry: FIRST_RETRY,
            tracks: Tracks::new(),
            wanted: Sounding::default(),
            progress: Vec::new(),
            playing: Vec::new(),
            said: Vec::new(),
            unplayable: HashSet::new(),
            suspended: false,
        }
    }

    pub fn sleep(&self) -> Duration {
        match self.device {
            Device::Open { .. } => TICK,
            Device::Absent { next_try } if self.needs_device() => next_try.saturating_duration_since(Instant::now()),
            _ => Duration::MAX,
        }
    }

    pub fn take(&mut self, cue: Cue) {
        match cue {
            Cue::Effect(sound) => {
                self.notice_loss();
                if self.tracks.is_audible(Role::Effect) && self.open() {
                    self.play(Role::Effect, sound, 1.0);
                }
            }
            Cue::Follow(sounding, progress) => (self.wanted, self.progress) = (sounding, progress),
            Cue::Volumes(volumes) => self.tracks.set_volumes(volumes),
            Cue::Paused(paused) => {
                for one in self.playing.iter().filter(|one| !one.role.loops()) {
                    one.stream.hold(paused);
                }
            }
            Cue::Suspended(suspended) => {
                self.suspended = suspended;
                if suspended {
                    self.close();
                }
            }
            Cue::Reopen => self.close(),
            Cue::Bundle(bundle) => return self.change_bundle(bundle),
            Cue::Sync(done) => {
                self.tend();
                done.send(()).ok();
                return;
            }
        }
        self.tend();
    }

    pub fn tend(&mut self) {
        self.notice_loss();
        self.retire();
        if self.needs_device() && self.open() {
            self.device = Device::Open { last_sound: Instant::now() };
            self.start_wanted();
        }
        match self.device {
            Device::Open { last_sound } if last_sound.elapsed() > self.output.linger() => self.close(),
            Device::Open { .. } => {
                for one in &mut self.playing {
                    one.stream.fill();
                }
            }
            // A line that could not start on time would be out of step with its text.
            _ if !self.suspended => self.said.clone_from(&self.wanted.voices),
            _ => {}
        }
        let speaks =
            |one: &Playing| matches!(one.role, Role::Voice(_)) && !one.stream.is_held() && !one.stream.is_stopping();
        self.tracks.duck(self.playing.iter().any(speaks));
    }

    /// What should be heard, and every sound that still is.
    #[cfg(target_family = "wasm")]
    pub fn in_use(&self) -> (&Sounding, impl Iterator<Item = SoundId>) {
        (&self.wanted, self.playing.iter().map(|one| one.sound))
    }

    /// All that should be heard but effects, with its amplitude.
    fn wanted(&self) -> Vec<(Role, SoundId, f32)> {
        let music = self.wanted.music.iter().map(|&sound| (Role::Music, sound, 1.0));
        let ambience = self.wanted.ambience.iter().map(|&(sound, level)| (Role::Ambience, sound, level.min(4.0)));
        let voices = self.wanted.voices.iter().map(|&(sound, line)| (Role::Voice(line), sound, 1.0));
        let heard = |&(role, sound, level): &(Role, SoundId, f32)| {
            level > 0.0 && self.tracks.is_audible(role) && !self.unplayable.contains(&sound)
        };
        music.chain(ambience.take(MOST_SOUNDS)).chain(voices).filter(heard).collect()
    }

    fn is_said(&self, role: Role, sound: SoundId) -> bool {
        matches!(role, Role::Voice(line) if self.said.contains(&(sound, line)))
    }

    fn needs_device(&self) -> bool {
        !self.suspended
            && (self.playing.iter().any(|one| !one.stream.is_held())
                || self.wanted().iter().any(|&(role, sound, _)| !self.is_said(role, sound)))
    }

    /// Fades out what is no longer wanted, and forgets what has ended.
    fn retire(&mut self) {
        let wanted = self.wanted();
        let is_open = matches!(self.device, Device::Open { .. });
        self.said.retain(|line| self.wanted.voices.contains(line));
        self.playing.retain_mut(|Playing { role, sound, stream }| {
            if *role != Role::Effect && !wanted.iter().any(|want| (want.0, want.1) == (*role, *sound)) {
                stream.stop(role.fade_seconds());
            }
            if role.loops() && stream.is_finished() && !stream.is_stopping() {
                self.unplayable.insert(*sound);
            }
            let cannot_fade = stream.is_stopping() && (stream.is_held() || !is_open);
            !stream.is_finished() && !cannot_fade
        });
    }

    fn start_wanted(&mut self) {
        for (role, sound, amplitude) in self.wanted() {
            let same = |one: &&mut Playing| (one.role, one.sound) == (role, sound) && !one.stream.is_stopping();
            if let Some(playing) = self.playing.iter_mut().find(same) {
                playing.stream.fade(amplitude, role.fade_seconds());
            } else if !self.is_said(role, sound) {
                self.play(role, sound, amplitude);
            }
        }
        self.said.clone_from(&self.wanted.voices);
    }

    fn play(&mut self, role: Role, sound: SoundId, amplitude: f32) {
        let Some(mut decoder) = self.decoder(sound, role.loops()) else { return };
        let is_late = |&&((own, line), ms): &&(Voice, u64)| (Role::Voice(line), own) == (role, sound) && ms >= LATE;
        if let Some(&(_, ms)) = self.progress.iter().find(is_late) {
            decoder.skip(ms);
        }
        let peers: Vec<usize> = (0..self.playing.len()).filter(|&at| self.playing[at].role.is_like(role)).collect();
        if peers.len() >= MOST_SOUNDS {
            let fading = peers.iter().find(|&&at| self.playing[at].stream.is_stopping());
            self.playing.remove(*fading.unwrap_or(&peers[0]));
        }
        // Music that follows silence does not fade in, so that its first note is heard.
        let fades_in = role == Role::Ambience || (role == Role::Music && !peers.is_empty());
        let (mut stream, playback) = Stream::new(decoder, if fades_in { 0.0 } else { amplitude });
        stream.fade(amplitude, role.fade_seconds());
        if self.tracks.play(role, playback) {
            self.playing.push(Playing { role, sound, stream });
        }
    }

    fn decoder(&mut self, sound: SoundId, loops: bool) -> Option<Decoder> {
        if self.unplayable.contains(&sound) {
            return None;
        }
        let decoder = Decoder::open(&self.bundle, sound, loops).unwrap_or_else(|error| {
            let id = self.bundle.media().sounds.get(sound.index()).map_or("?", |sound| &sound.id);
            eprintln!("the sound {id:?} cannot be played: {error}");
            None
        });
        if decoder.is_none() {
            self.unplayable.insert(sound);
        }
        decoder
    }

    /// A sound that is unchanged in the new bundle plays on, under its new id.
    fn change_bundle(&mut self, bundle: Bundle) {
        let old = std::mem::replace(&mut self.bundle, bundle);
        let renumber = |sound: SoundId| {
            let was = old.entries().find(|entry| (entry.kind, entry.number) == (SectionKind::SOUND, sound.0))?;
            let same = self.bundle.entries().find(|now| (now.kind, now.len, now.crc) == (was.kind, was.len, was.crc));
            same.map(|entry| SoundId(entry.number))
        };
        self.wanted.music = self.wanted.music.and_then(renumber);
        self.wanted.ambience.retain_mut(|(sound, _)| renumber(*sound).map(|new| *sound = new).is_some());
        for lines in [&mut self.wanted.voices, &mut self.said] {
            lines.retain_mut(|(sound, _)| renumber(*sound).map(|new| *sound = new).is_some());
        }
        self.playing.retain_mut(|one| renumber(one.sound).map(|new| one.sound = new).is_some());
        self.unplayable.clear();
    }

    /// Opens the device if need be, and says whether it is open. Retries back off while there is none.
    fn open(&mut self) -> bool {
        match self.device {
            Device::Open { .. } => return true,
            Device::Absent { next_try } if Instant::now() < next_try => return false,
            _ if self.suspended => return false,
            _ => {}
        }
        let opened = self.output.open(self.tracks.feed());
        if opened {
            self.device = Device::Open { last_sound: Instant::now() };
            self.retry = FIRST_RETRY;
        } else {
            self.do_without_device();
        }
        opened
    }

    fn close(&mut self) {
        self.output.close();
        self.device = Device::Closed;
    }

    fn notice_loss(&mut self) {
        if matches!(self.device, Device::Open { .. }) && self.output.is_lost() {
            self.close();
            self.do_without_device();
        }
    }

    /// Pauses loops, and drops effects and voices, which would be stale by the time that sound returns.
    fn do_without_device(&mut self) {
        self.device = Device::Absent { next_try: Instant::now() + self.retry };
        self.retry = (self.retry * 2).min(LONGEST_RETRY);
        self.playing.retain(|one| one.role.loops());
    }
}

//! Checks and times a sound file, with the decoders that the player has.
//!
//! Those decoders read one stream, so a file that was joined from several is split into parts here, for both.

mod loudness;
mod mp3;
mod ogg;
mod rhubarb;
mod voice;

use std::io::{Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use wayfare_format::{LipSync, Millis, SoundPart};

use self::loudness::Meter;
pub(super) use self::rhubarb::Cues;
pub(super) use self::voice::{CueFiles, has_mouths};
use super::cache::{Cache, Facts, Known, Purpose};
use super::guard;
use crate::files::{Fault, FaultKind, File, Folder};

pub(super) const FILE_LIMIT: u64 = 2 << 30;
const WHAT: &str = "a sound";
/// Every packet is read, but unless the loudness is wanted only the first few are decoded: that would take as long as all the art.
const DECODED_PACKETS: usize = 4;
/// A recorder that writes a WAV file to a pipe cannot know its length, and states at least this.
const UNKNOWN_WAV_LENGTH: u64 = 0x7FFF_0000;
const CUT_SHORT: &str = "it is cut short or damaged";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Recording {
    pub duration: Millis,
    pub parts: Vec<SoundPart>,
    /// From its loudness, if that was measured.
    lip_sync: LipSync,
    /// Why some of it will not be heard.
    loss: Option<String>,
}

/// Where the streams of a file lie.
#[derive(Default)]
struct Streams {
    ranges: Vec<Range<usize>>,
    /// Whether something is missing from them.
    is_cut: bool,
}

/// What reading one stream to its end has shown.
struct Timed {
    rate: u32,
    frames: u64,
    /// How many frames its header promises.
    stated: Option<u64>,
}

impl Known {
    pub fn recording(&self) -> &Recording {
        match &self.facts {
            Facts::Sound(recording) => recording,
            _ => unreachable!("what is known for the purpose of sound is a sound"),
        }
    }
}

impl Recording {
    pub fn warning(&self, file: &File) -> Option<Fault> {
        let seconds = f64::from(self.duration) / 1000.0;
        let message = format!("only {seconds:.1} s of {} can be played: {}", file.label, self.loss.as_ref()?);
        Some(Fault::new(FaultKind::NotRead, message).hint("export or copy it again").at(file, 1))
    }
}

pub(super) fn know(folder: &Folder, cache: &Cache, file: &File) -> Result<Arc<Known>, Fault> {
    cache.know(folder, file, Purpose::Sound, || {
        guard::decoding(file, WHAT, || examine(folder, file, None)).map(Facts::Sound)
    })
}

/// [`know`], with the lip sync.
fn listen(folder: &Folder, cache: &Cache, file: &File) -> Result<Arc<Known>, Fault> {
    let measure = || {
        let mut meter = Meter::default();
        let recording = examine(folder, file, Some(&mut meter))?;
        Ok(Facts::Sound(Recording { lip_sync: meter.lip_sync(), ..recording }))
    };
    cache.know(folder, file, Purpose::Voice, || guard::decoding(file, WHAT, measure))
}

/// The extension for a sound file that a speech program wrote, or why it is of no use.
pub fn check_speech(bytes: &[u8]) -> Result<&'static str, String> {
    let mut meter = Meter::default();
    let read = || whole(Cursor::new(bytes), bytes, bytes.len() as u64, Some(&mut meter));
    if let Some(loss) = guard::quietly(read).ok_or("it is damaged")??.loss {
        return Err(loss);
    }
    match bytes {
        _ if meter.is_silent() => Err("it is silent".into()),
        [b'R', b'I', b'F', b'F', ..] => Ok("wav"),
        [b'O', b'g', b'g', b'S', ..] => Ok("ogg"),
        [b'f', b'L', b'a', b'C', ..] => Ok("flac"),
        _ => Ok("mp3"),
    }
}

fn examine(folder: &Folder, file: &File, meter: Option<&mut Meter>) -> Result<Recording, Fault> {
    let refuse = |cause: String| {
        guard::damaged(file, WHAT, cause).hint("save it as Ogg Vorbis, MP3, FLAC or PCM WAV, in mono or stereo")
    };
    let open = || std::fs::File::open(&file.path).map_err(|error| Fault::unreadable(file, error));
    let mut start = Vec::new();
    open()?.take(12).read_to_end(&mut start).map_err(|error| Fault::unreadable(file, error))?;
    if let Some(kind) = unread_kind(&start) {
        return Err(refuse(format!("it is {kind} file, whatever its name says")));
    }
    // A WAV file may be too large to hold, and needs no search unless there is more after its end.
    let opened = open()?;
    let len = opened.byte_len().unwrap_or_default();
    if wav_length(&start).is_some_and(|stated| stated >= len) {
        return whole(opened, &start, len, meter).map_err(refuse);
    }
    let bytes = folder.bytes(file, FILE_LIMIT)?;
    let tags = mp3::tags_length(&bytes);
    let streams = match &bytes[tags..] {
        [b'O', b'g', b'g', b'S', ..] => ogg::streams(&bytes, tags),
        [b'R', b'I', b'F', b'F', ..] => split(&bytes, tags, |rest| wav_length(rest).is_some()),
        [b'f', b'L', b'a', b'C', ..] => {
            split(&bytes, tags, |rest| matches!(rest, [b'f', b'L', b'a', b'C', 0 | 0x80, 0, 0, 34, ..]))
        }
        _ => mp3::streams(&bytes),
    };
    if streams.ranges.is_empty() {
        let mut recording = whole(Cursor::new(&bytes[tags..]), &bytes[tags..], (bytes.len() - tags) as u64, meter);
        for part in recording.iter_mut().flat_map(|recording| &mut recording.parts) {
            part.bytes = tags as u64..bytes.len() as u64;
        }
        return recording.map_err(refuse);
    }
    joined(&bytes, streams, meter).map_err(refuse)
}

/// The length that a WAV file which starts so states.
fn wav_length(start: &[u8]) -> Option<u64> {
    let [b'R', b'I', b'F', b'F', a, b, c, d, b'W', b'A', b'V', b'E', ..] = *start else { return None };
    Some(u64::from(u32::from_le_bytes([a, b, c, d])) + 8)
}

/// Splits `bytes`, from `start` on, wherever a file `begins`. No streams unless there are several.
fn split(bytes: &[u8], start: usize, begins: impl Fn(&[u8]) -> bool) -> Streams {
    let edges: Vec<_> = (start..bytes.len()).filter(|&at| begins(&bytes[at..])).chain([bytes.len()]).collect();
    let ranges = edges.windows(2).filter(|_| edges.len() > 2).map(|edges| edges[0]..edges[1]).collect();
    Streams { ranges, is_cut: false }
}

/// Kinds that a phone or a Mac records, and that are often just renamed.
fn unread_kind(start: &[u8]) -> Option<&'static str> {
    match start {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => Some("an M4A"),
        [b'F', b'O', b'R', b'M', ..] => Some("an AIFF"),
        [0xFF, 0xF0 | 0xF1 | 0xF8 | 0xF9, ..] => Some("an AAC"),
        [0x1A, 0x45, 0xDF, 0xA3, ..] => Some("a WebM"),
        [0x30, 0x26, 0xB2, 0x75, ..] => Some("a WMA"),
        _ => None,
    }
}

/// A file of `len` bytes that is one stream, and whose header states its length.
fn whole(source: impl MediaSource, start: &[u8], len: u64, meter: Option<&mut Meter>) -> Result<Recording, String> {
    /// More than the header and tags of a file that really is empty.
    const EMPTY_LENGTH: u64 = 4096;
    let Timed { rate, frames, stated } = time(source, meter)?;
    let is_piped = wav_length(start).is_some_and(|len| len >= UNKNOWN_WAV_LENGTH);
    let loss = match stated {
        Some(0) if frames == 0 && len > EMPTY_LENGTH => {
            Some("its header was never finished, and says that it is empty")
        }
        Some(stated) if frames < stated && !is_piped => Some(CUT_SHORT),
        _ => None,
    };
    let parts = vec![SoundPart { bytes: 0..len, rate }];
    Ok(Recording {
        duration: millis(frames as f64 * 1000.0 / f64::from(rate)),
        parts,
        loss: loss.map(Into::into),
        ..Recording::default()
    })
}

fn joined(
    bytes: &[u8],
    Streams { ranges, is_cut }: Streams,
    mut meter: Option<&mut Meter>,
) -> Result<Recording, String> {
    let (mut parts, mut ms, mut failure) = (Vec::new(), 0.0, None);
    for range in ranges {
        let (part, meter) = (Cursor::new(&bytes[range.clone()]), meter.as_deref_mut());
        let timed = if SoundPart::needs_seeking(part.get_ref()) {
            time(part, meter)
        } else {
            time(ReadOnlySource::new(part), meter)
        };
        match timed {
            Ok(Timed { rate, frames, .. }) => {
                ms += frames as f64 * 1000.0 / f64::from(rate);
                parts.push(SoundPart { bytes: range.start as u64..range.end as u64, rate });
            }
            Err(cause) => failure = failure.or(Some(cause)),
        }
    }
    let loss = match failure {
        Some(cause) if parts.is_empty() => return Err(if is_cut { CUT_SHORT.into() } else { cause }),
        _ if is_cut => Some(CUT_SHORT.into()),
        failure => failure.map(|cause| format!("it is joined from several, and of one of them, {cause}")),
    };
    Ok(Recording { duration: millis(ms), parts, loss, ..Recording::default() })
}

fn millis(ms: f64) -> Millis {
    ms.ceil() as Millis
}

fn time(source: impl MediaSource, mut meter: Option<&mut Meter>) -> Result<Timed, String> {
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    let probed = symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
    let mut reader = probed.map_err(|error| match error {
        Error::Unsupported(_) | Error::IoError(_) => "it is not an Ogg, MP3, FLAC or WAV file, or is cut short".into(),
        error => error.to_string(),
    })?;
    let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?.clone();
    let params = track.codec_params.as_ref().and_then(|params| params.audio()).ok_or("it holds no sound")?;
    let decoder = symphonia::default::get_codecs().make_audio_decoder(params, &Default::default());
    let mut decoder = decoder.map_err(|_| "its codec is one that the player lacks, such as Opus or ADPCM")?;
    let rate =
        params.sample_rate.filter(|rate| SoundPart::RATES.contains(rate)).ok_or("its sample rate is unusable")?;
    let channels = params.channels.as_ref().map_or(1, |channels| channels.count());
    if !(1..=2).contains(&channels) {
        return Err(format!("it has {channels} channels"));
    }
    let (mut frames, mut decoded, mut failure) = (0u64, 0, None);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            // The player stops there too.
            Ok(None) | Err(Error::IoError(_) | Error::ResetRequired) => break,
            Err(error) => return Err(error.to_string()),
        };
        frames += packet.dur.get();
        meter.take_if(|meter| meter.is_full());
        if decoded < DECODED_PACKETS || meter.is_some() {
            match decoder.decode(&packet) {
                Ok(audio) => {
                    decoded += 1;
                    if let Some(meter) = &mut meter {
                        meter.add(&audio, rate);
                    }
                }
                Err(error) => failure = Some(error),
            }
        }
    }
    if let Some(error) = failure.filter(|_| decoded == 0) {
        return Err(error.to_string());
    }
    if frames == 0 && track.num_frames != Some(0) {
        return Err("it is cut short".into());
    }
    Ok(Timed { rate, frames, stated: track.num_frames })
}

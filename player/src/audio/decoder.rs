//! Decodes one sound of the bundle, a packet at a time, straight from the bundle's source.

use std::error::Error;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as SymphoniaError;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use wayfare_engine::Bundle;
use wayfare_format::{SectionKind, SoundId, SoundPart};

/// A loop of up to this many frames is kept in memory, since starting a decoder again costs more than it does.
const SHORT_LOOP: usize = 1 << 16;

pub struct Decoder {
    bundle: Bundle,
    /// Where the sound's streams lie in the bundle. Never empty.
    parts: Vec<Range<u64>>,
    /// The number of the part that `pass` reads.
    part: usize,
    pass: Pass,
    /// The highest of any part.
    rate: u32,
    loops: bool,
    /// All that has been decoded, while that is short.
    so_far: Option<Vec<Frame>>,
    in_memory: bool,
}

impl Decoder {
    /// `None` for a sound whose file was missing when it was packed.
    pub fn open(bundle: &Bundle, sound: SoundId, loops: bool) -> Result<Option<Self>, Box<dyn Error>> {
        let range = bundle.checked_range(SectionKind::SOUND, sound.0)?;
        if range.is_empty() {
            return Ok(None);
        }
        let listed = bundle.media().sounds.get(sound.index()).map_or(&[][..], |sound| &sound.parts);
        let within = |offset: u64| range.start.saturating_add(offset).min(range.end);
        let mut parts: Vec<_> =
            listed.iter().map(|part| within(part.bytes.start)..within(part.bytes.end.max(part.bytes.start))).collect();
        if parts.is_empty() {
            parts.push(range);
        }
        let rate = listed.iter().map(|part| part.rate).filter(|rate| SoundPart::RATES.contains(rate)).max();
        let (pass, rate) = Pass::begin(bundle, parts[0].clone(), rate)?;
        let so_far = loops.then(Vec::new);
        Ok(Some(Self { bundle: bundle.clone(), parts, part: 0, pass, rate, loops, so_far, in_memory: false }))
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// At least one frame, or `None` at the end. A loop's first frame directly follows its last.
    ///
    /// The end is where the packets end and not where the header says, which is often wrong or absent.
    pub fn next_frames(&mut self) -> Option<Vec<Frame>> {
        if !self.in_memory {
            if let Some(frames) = self.read_on() {
                self.so_far.take_if(|so_far| so_far.len() + frames.len() > SHORT_LOOP);
                if let Some(so_far) = &mut self.so_far {
                    so_far.extend(&frames);
                }
                return Some(frames);
            }
            if self.loops && self.so_far.is_none() {
                // Start again instead of seeking: only a new decoder is sure to trim the encoder's padding as before.
                self.begin_part(0)?;
                return self.read_on();
            }
            self.in_memory = true;
        }
        self.so_far.clone().filter(|frames| !frames.is_empty())
    }

    /// Passes over about so many milliseconds of a sound that does not loop: it stops at the end of a packet.
    pub fn skip(&mut self, ms: u64) {
        let mut left = ms.saturating_mul(self.rate.into()) / 1000;
        while left > 0
            && let Some(frames) = self.read_on()
        {
            left = left.saturating_sub(frames.len() as u64);
        }
    }

    /// The next frames of this part, or else of a later one.
    fn read_on(&mut self) -> Option<Vec<Frame>> {
        loop {
            if let Some(frames) = self.pass.next_frames() {
                return Some(frames);
            }
            self.begin_part(self.part + 1)?;
        }
    }

    fn begin_part(&mut self, part: usize) -> Option<()> {
        self.pass = Pass::begin(&self.bundle, self.parts.get(part)?.clone(), Some(self.rate)).ok()?.0;
        self.part = part;
        Some(())
    }
}

/// One reading of a stream, from start to end.
struct Pass {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    samples: Vec<f32>,
    /// For a stream at another rate than its sound.
    resampler: Option<Resampler>,
}

impl Pass {
    /// Also answers the rate of its frames: the one that is `wanted`, or else its own.
    fn begin(bundle: &Bundle, range: Range<u64>, wanted: Option<u32>) -> Result<(Self, u32), Box<dyn Error>> {
        let mut start = [0; 4];
        bundle.source().read_at(range.start, &mut start)?;
        let file =
            Excerpt { bundle: bundle.clone(), range, position: 0, is_seekable: SoundPart::needs_seeking(&start) };
        let source = MediaSourceStream::new(Box::new(file), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Default::default(), source, Default::default(), Default::default())?;
        let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            return Err("its encoding is unknown".into());
        };
        let rate = parameters
            .sample_rate
            .filter(|rate| SoundPart::RATES.contains(rate))
            .ok_or("its sample rate is unusable")?;
        let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;
        let resampler = wanted.filter(|&wanted| wanted != rate).map(|wanted| Resampler::new(rate, wanted));
        Ok((Self { track: track.id, reader, codec, samples: Vec::new(), resampler }, wanted.unwrap_or(rate)))
    }

    /// Passes over a bad packet; any other fault ends the sound.
    fn next_frames(&mut self) -> Option<Vec<Frame>> {
        loop {
            let packet = self.reader.next_packet().ok()??;
            if packet.track_id != self.track {
                continue;
            }
            match self.codec.decode(&packet) {
                Ok(decoded) if decoded.frames() > 0 && decoded.num_planes() > 0 => {
                    decoded.copy_to_vec_interleaved(&mut self.samples);
                    let frames = self.samples.chunks_exact(decoded.num_planes()).map(stereo);
                    return Some(match &mut self.resampler {
                        Some(resampler) => resampler.convert(frames),
                        None => frames.collect(),
                    });
                }
                Ok(_) | Err(SymphoniaError::DecodeError(_)) => {}
                Err(_) => return None,
            }
        }
    }
}

struct Resampler {
    /// Frames in for each frame out.
    step: f64,
    /// The next frame out lies `between` the second and the third.
    window: [Frame; 4],
    between: f64,
}

impl Resampler {
    fn new(from: u32, to: u32) -> Self {
        Self { step: f64::from(from) / f64::from(to), window: [Frame::ZERO; 4], between: 0.0 }
    }

    fn convert(&mut self, frames: impl Iterator<Item = Frame>) -> Vec<Frame> {
        let mut converted = Vec::new();
        for next in frames {
            let [_, a, b, c] = self.window;
            self.window = [a, b, c, next];
            while self.between < 1.0 {
                converted.push(kira::interpolate_frame(a, b, c, next, self.between as f32));
                self.between += self.step;
            }
            self.between -= 1.0;
        }
        converted
    }
}

/// Channels past the first two are shared between left and right.
fn stereo(channels: &[f32]) -> Frame {
    let frame = match channels {
        [left, right, others @ ..] => Frame::new(*left, *right) + Frame::from_mono(others.iter().sum::<f32>() / 2.0),
        mono => Frame::from_mono(mono.iter().sum()),
    };
    // One NaN in a file of floats would silence the whole mix.
    if frame.left.is_finite() && frame.right.is_finite() { frame } else { Frame::ZERO }
}

/// A part of the bundle, read as a file of its own.
struct Excerpt {
    bundle: Bundle,
    range: Range<u64>,
    position: u64,
    is_seekable: bool,
}

impl Excerpt {
    fn size(&self) -> u64 {
        self.range.end - self.range.start
    }
}

impl Read for Excerpt {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.size().saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if count > 0 {
            self.bundle.source().read_at(self.range.start + self.position, &mut buffer[..count])?;
            self.position += count as u64;
        }
        Ok(count)
    }
}

impl Seek for Excerpt {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for Excerpt {
    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.size())
    }
}

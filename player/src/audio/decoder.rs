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
use wayfare_format::{SectionKind, SoundId};

/// A loop of up to this many frames is kept in memory, since starting a decoder again costs more than it does.
const SHORT_LOOP: usize = 1 << 16;
const RATES: Range<u32> = 1..768_001;

pub struct Decoder {
    file: Excerpt,
    pass: Pass,
    rate: u32,
    loops: bool,
    /// All that this pass has decoded, while that is short.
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
        let file = Excerpt { bundle: bundle.clone(), range, position: 0 };
        let (pass, rate) = Pass::begin(file.clone())?;
        Ok(Some(Self { file, pass, rate, loops, so_far: loops.then(Vec::new), in_memory: false }))
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// At least one frame, or `None` at the end. A loop's first frame directly follows its last.
    ///
    /// The end is where the packets end and not where the header says, which is often wrong or absent.
    pub fn next_frames(&mut self) -> Option<Vec<Frame>> {
        if !self.in_memory {
            if let Some(frames) = self.pass.next_frames() {
                self.so_far.take_if(|so_far| so_far.len() + frames.len() > SHORT_LOOP);
                if let Some(so_far) = &mut self.so_far {
                    so_far.extend(&frames);
                }
                return Some(frames);
            }
            if self.loops && self.so_far.is_none() {
                // Start again instead of seeking: only a new decoder is sure to trim the encoder's padding as before.
                self.pass = Pass::begin(self.file.clone()).ok()?.0;
                return self.pass.next_frames();
            }
            self.in_memory = true;
        }
        self.so_far.clone().filter(|frames| !frames.is_empty())
    }
}

/// One reading of the file, from start to end.
struct Pass {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    samples: Vec<f32>,
}

impl Pass {
    fn begin(file: Excerpt) -> Result<(Self, u32), Box<dyn Error>> {
        let source = MediaSourceStream::new(Box::new(file), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Default::default(), source, Default::default(), Default::default())?;
        let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            return Err("its encoding is unknown".into());
        };
        let rate = parameters.sample_rate.filter(|rate| RATES.contains(rate)).ok_or("its sample rate is unusable")?;
        let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;
        Ok((Self { track: track.id, reader, codec, samples: Vec::new() }, rate))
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
                    return Some(self.samples.chunks_exact(decoded.num_planes()).map(stereo).collect());
                }
                Ok(_) | Err(SymphoniaError::DecodeError(_)) => {}
                Err(_) => return None,
            }
        }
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
#[derive(Clone)]
struct Excerpt {
    bundle: Bundle,
    range: Range<u64>,
    position: u64,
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
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.size())
    }
}

//! Checks and times a sound file, with the decoders that the player has.

use std::sync::Arc;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use wayfare_format::Millis;

use super::cache::{Cache, Facts, Known, Purpose};
use super::guard;
use crate::files::{Fault, File, Folder};

pub(super) const FILE_LIMIT: u64 = 2 << 30;
const WHAT: &str = "a sound";
/// Every packet is read, but only the first few are decoded: that would take as long as all the art.
const DECODED_PACKETS: usize = 4;

pub(super) fn know(folder: &Folder, cache: &Cache, file: &File) -> Result<(Arc<Known>, Millis), Fault> {
    let study = || guard::decoding(file, WHAT, || time(file)).map(Facts::Sound);
    let known = cache.know(folder, file, Purpose::Sound, study)?;
    let Facts::Sound(duration) = known.facts else { unreachable!("what is known for the purpose of sound is a sound") };
    Ok((known, duration))
}

fn time(file: &File) -> Result<Millis, Fault> {
    let refuse = |cause: &dyn std::fmt::Display| {
        guard::damaged(file, WHAT, cause).hint("save it as Ogg Vorbis, MP3, FLAC or PCM WAV, in mono or stereo")
    };
    let opened = std::fs::File::open(&file.path).map_err(|error| Fault::unreadable(file, error))?;
    let stream = MediaSourceStream::new(Box::new(opened), Default::default());
    let probed = symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
    let mut reader = probed.map_err(|error| match error {
        Error::Unsupported(_) | Error::IoError(_) => {
            refuse(&"it is not an Ogg, MP3, FLAC or WAV file, or is cut short")
        }
        error => refuse(&error),
    })?;
    let track = reader.default_track(TrackType::Audio).ok_or_else(|| refuse(&"it holds no sound"))?.clone();
    let params = track.codec_params.as_ref().and_then(|params| params.audio());
    let params = params.ok_or_else(|| refuse(&"it holds no sound"))?;
    let decoder = symphonia::default::get_codecs().make_audio_decoder(params, &Default::default());
    let mut decoder = decoder.map_err(|_| refuse(&"its codec is one that the player lacks, such as Opus or ADPCM"))?;
    let rate = params.sample_rate.filter(|&rate| rate > 0).ok_or_else(|| refuse(&"it has no sample rate"))?;
    let channels = params.channels.as_ref().map_or(1, |channels| channels.count());
    if !(1..=2).contains(&channels) {
        return Err(refuse(&format_args!("it has {channels} channels")));
    }
    let (mut frames, mut decoded, mut failure) = (0u64, 0, None);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            // Recorders that write to a pipe leave a length that is too great; the player stops there too.
            Ok(None) | Err(Error::IoError(_) | Error::ResetRequired) => break,
            Err(error) => return Err(refuse(&error)),
        };
        frames += packet.dur.get();
        if decoded < DECODED_PACKETS {
            match decoder.decode(&packet) {
                Ok(_) => decoded += 1,
                Err(error) => failure = Some(error),
            }
        }
    }
    if let Some(error) = failure.filter(|_| decoded == 0) {
        return Err(refuse(&error));
    }
    if frames == 0 && track.num_frames != Some(0) {
        return Err(refuse(&"it is cut short"));
    }
    Ok((frames.saturating_mul(1000).div_ceil(rate.into())).try_into().unwrap_or(Millis::MAX))
}

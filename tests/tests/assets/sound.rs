//! Sound files are checked, timed and packed unchanged. Those in tones/ are half-second tones from SoX, encoded by
//! libvorbis, libFLAC and LAME. uneven.mp3 is half a second of noise and then a tone, 2 s in all, that LAME wrote to
//! a pipe. paged.ogg is a tone of 1 s that FFmpeg wrote with a page every 0.2 s.

use serde_json::{Map, json};
use wayfare_format::{SectionKind, SoundId};
use wayfare_player::audio::{Capture, Mixer};

use crate::files::*;
use crate::project::*;

const TONES: [(&str, &[u8]); 6] = [
    ("mono.ogg", include_bytes!("tones/mono.ogg")),
    ("stereo.ogg", include_bytes!("tones/stereo.ogg")),
    ("mono.flac", include_bytes!("tones/mono.flac")),
    ("stereo.flac", include_bytes!("tones/stereo.flac")),
    ("mono.mp3", include_bytes!("tones/mono.mp3")),
    ("stereo.mp3", include_bytes!("tones/stereo.mp3")),
];

const UNEVEN_MP3: &[u8] = include_bytes!("tones/uneven.mp3");
const PAGED_OGG: &[u8] = include_bytes!("tones/paged.ogg");
/// 1.6 s each, at 48 kHz. This MP3 has a header.
const LONG_OGG: &[u8] = include_bytes!("../../sounds/tone.ogg");
const LONG_MP3: &[u8] = include_bytes!("../../sounds/tone.mp3");
const LONG_FLAC: &[u8] = include_bytes!("../../sounds/tone.flac");

/// A game that plays each file, under the file's name less its dot.
fn playing(files: &[(String, Vec<u8>)]) -> Project {
    let id = |name: &str| name.replace('.', "");
    let project = Project::new(
        json!({ "onEnter": files.iter().map(|(name, _)| json!({ "sfx": id(name) })).collect::<Vec<_>>() }),
    );
    project.game(
        json!({ "audio": { "sfx": files.iter().map(|(name, _)| (id(name), json!(name))).collect::<Map<_, _>>() } }),
    );
    for (name, bytes) in files {
        project.put(&format!("audio/{name}"), bytes);
    }
    project
}

#[test]
fn every_format_is_timed_in_mono_or_stereo_at_any_rate() {
    let waves = [(8_000, 1, 8), (22_050, 1, 16), (44_100, 2, 16), (192_000, 2, 24)];
    let waves = waves.map(|(rate, channels, bits)| (format!("{rate}.WAV"), wav(rate, channels, bits, 500)));
    let files = [&waves[..], &TONES.map(|(name, bytes)| (name.to_owned(), bytes.to_vec()))].concat();
    let bundle = playing(&files).pack();
    for (name, bytes) in &files {
        let at = bundle.media().sounds.iter().position(|sound| sound.id == name.replace('.', "")).unwrap();
        // These MP3 files do not say how much the encoder padded them.
        let (most, duration) = (if name.ends_with("mp3") { 600 } else { 500 }, bundle.media().sounds[at].duration);
        assert!((500..=most).contains(&duration), "{name} lasts {duration} ms");
        assert!(bundle.section(SectionKind::SOUND, at as u32).unwrap() == *bytes);
    }
}

#[test]
fn what_the_player_could_not_play_is_an_error() {
    let cut = TONES[0].1[..1000].to_vec();
    for (file, cause) in [
        (wav(8_000, 6, 16, 10), "6 channels"),
        (b"<html>".repeat(99), "not an Ogg"),
        (Vec::new(), "empty"),
        (cut, "cut short"),
        (b"\0\0\0\x1cftypM4A \0\0\0\0".to_vec(), "an M4A file"),
    ] {
        let error = playing(&[("bell.ogg".into(), file)]).error();
        assert!(error.starts_with("audio/bell.ogg") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_mangled_sound_is_packed_or_refused_by_name() {
    let (rng, wave) = (&mut fastrand::Rng::with_seed(7), wav(8_000, 1, 16, 20));
    let originals = [TONES[0], TONES[2], TONES[4], ("a.wav", &wave)].into_iter().cycle().take(120);
    let files: Vec<_> =
        originals.enumerate().map(|(at, (name, file))| (format!("s{at}{name}"), mangled(rng, file))).collect();
    let errors = playing(&files).errors();
    assert!(errors.len() > 10 && errors.iter().all(|error| error.file.starts_with("audio/")), "{errors:#?}");
}

/// Checks that a file is timed at about `ms` and is heard for as long, and answers its warnings.
#[track_caller]
fn plays_for(ms: u32, file: Vec<u8>) -> Vec<String> {
    let project = playing(&[("it.ogg".into(), file)]);
    let (bundle, speakers) = (project.pack(), Capture::default());
    let timed = bundle.media().sounds[0].duration;
    speakers.plug_in(1, 8_000);
    let mixer = Mixer::new(bundle, speakers.clone());
    mixer.effect(SoundId(0));
    let samples = speakers.take(&mixer, ms as usize + 500);
    let heard =
        samples.chunks(80).filter(|samples| samples.iter().any(|sample| sample.abs() > 0.01)).count() as u32 * 10;
    assert!(timed.abs_diff(ms) < 160 && heard.abs_diff(ms) < 160, "timed at {timed} ms, and heard for {heard} ms");
    project.warnings("not-read").into_iter().map(|warning| warning.message).collect()
}

/// An ID3 tag whose picture looks like frames of sound here and there.
fn cover(len: usize) -> Vec<u8> {
    let size = [21, 14, 7, 0].map(|shift| (len >> shift) as u8 & 0x7F);
    let picture = TONES[4].1.iter().copied().chain([0xFF; 999]).cycle().take(len);
    [&b"ID3\x03\0\0"[..], &size].concat().into_iter().chain(picture).collect()
}

#[test]
fn an_mp3_of_varying_rate_with_no_header_is_heard_whole() {
    assert_eq!(plays_for(2000, UNEVEN_MP3.to_vec()), [""; 0]);
}

#[test]
fn joined_files_are_heard_whole_whatever_their_rates_and_channels() {
    let mut hum = wav(8_000, 1, 16, 500);
    hum[44..].fill(0x20);
    let last_tag = [&b"TAG"[..], &[0xFF; 125]].concat();
    for (ms, files) in [
        (3200, &[LONG_OGG, LONG_OGG][..]),
        (2600, &[TONES[0].1, LONG_OGG, TONES[1].1]),
        (3200, &[LONG_MP3, LONG_MP3]),
        (2100, &[TONES[2].1, LONG_FLAC]),
        (1000, &[&hum, &hum]),
        (3200, &[&cover(9000), LONG_MP3, &last_tag, &cover(9000), LONG_MP3, &last_tag]),
        (4200, &[LONG_MP3, TONES[5].1, UNEVEN_MP3]),
    ] {
        assert_eq!(plays_for(ms, files.concat()), [""; 0]);
    }
}

#[test]
fn a_large_cover_picture_is_passed_over() {
    for file in [LONG_MP3, LONG_FLAC] {
        assert_eq!(plays_for(1600, [&cover(2 << 20), file].concat()), [""; 0]);
    }
}

#[test]
fn a_file_that_is_cut_short_plays_with_a_warning() {
    let (wave, cut) = (wav(8_000, 1, 16, 1000), |file: &[u8]| file[..file.len() - 30].to_vec());
    let unended = &PAGED_OGG[..PAGED_OGG.windows(4).rposition(|bytes| bytes == b"OggS").unwrap()];
    let files =
        [cut(PAGED_OGG), unended.to_vec(), cut(LONG_MP3), cut(UNEVEN_MP3), cut(LONG_FLAC), wave[..9000].to_vec()];
    for (index, file) in files.into_iter().chain([[&cut(PAGED_OGG), LONG_OGG].concat()]).enumerate() {
        let warnings = playing(&[("it.ogg".into(), file)]).warnings("not-read");
        assert!(matches!(&warnings[..], [one] if one.message.contains("cut short")), "{index}: {warnings:?}");
    }
}

#[test]
fn a_wav_file_that_was_written_to_a_pipe_is_not_cut_short() {
    for unknown in [0x7FFF_F000, u32::MAX] {
        let mut wave = wav(8_000, 1, 16, 500);
        wave[4..8].copy_from_slice(&unknown.saturating_add(36).to_le_bytes());
        wave[40..44].copy_from_slice(&unknown.to_le_bytes());
        assert_eq!(playing(&[("it.wav".into(), wave)]).warnings("not-read"), []);
    }
}

//! Sound files are checked, timed and packed unchanged. Those in tones/ are half-second tones from SoX, encoded by
//! libvorbis, libFLAC and LAME.

use serde_json::{Map, json};
use wayfare_format::SectionKind;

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

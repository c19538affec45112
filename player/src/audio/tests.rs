use std::f32::consts::TAU;
use std::time::Instant;

use wayfare_format::{Entry, SectionKind, encode, header};

use super::*;

const RATE: u32 = 48_000;
const LOW: SoundId = SoundId(0);
const HIGH: SoundId = SoundId(1);
const BEEP: SoundId = SoundId(2);

fn wav(rate: u32, channels: u16, samples: impl Iterator<Item = f32>) -> Vec<u8> {
    let data: Vec<u8> = samples.flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes()).collect();
    let (size, channels) = (data.len() as u32, u32::from(channels));
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let format = words(&[16, 1 | channels << 16, rate, rate * channels * 2, (channels * 2) | 16 << 16]);
    [b"RIFF", &words(&[size + 36])[..], b"WAVEfmt ", &format, b"data", &words(&[size]), &data].concat()
}

fn sine(hertz: u32, rate: u32, frame: u32) -> f32 {
    0.25 * (TAU * (u64::from(frame) * u64::from(hertz) % u64::from(rate)) as f32 / rate as f32).sin()
}

fn tone(hertz: u32, ms: u32) -> Vec<u8> {
    wav(RATE, 1, (0..RATE / 1000 * ms).map(|frame| sine(hertz, RATE, frame)))
}

fn bundle(sounds: Vec<Vec<u8>>) -> Bundle {
    let silent = Bundle::open(include_bytes!("../../../tests/frozen/1/game.wfb").to_vec()).unwrap();
    let mut sections: Vec<_> = silent.story().sections().into_iter().map(|(kind, bytes)| (kind, 0, bytes)).collect();
    sections.push((SectionKind::MEDIA, 0, encode(silent.media())));
    sections.extend(sounds.into_iter().zip(0..).map(|(bytes, number)| (SectionKind::SOUND, number, bytes)));
    let entries: Vec<_> = sections.iter().map(|(kind, number, bytes)| Entry::of(*kind, *number, bytes)).collect();
    let mut bytes = header(&entries);
    for (_, _, section) in sections.iter() {
        bytes.extend(section);
    }
    Bundle::open(bytes).unwrap()
}

struct Listener {
    mixer: Mixer,
    device: Capture,
}

impl Listener {
    fn of(sounds: Vec<Vec<u8>>) -> Self {
        let device = Capture::default();
        device.plug_in(1, RATE);
        Self { mixer: Mixer::new(bundle(sounds), device.clone()), device }
    }

    /// Loops at 200 and 500 Hz, and a second at 1000 Hz.
    fn of_tones() -> Self {
        Self::of(vec![tone(200, 100), tone(500, 100), tone(1000, 1000)])
    }

    fn take(&self, ms: usize) -> Vec<f32> {
        self.device.take(&self.mixer, ms)
    }

    /// How loud the three tones are in the next 50 ms, in percent of their files' level.
    fn hears(&self) -> [u32; 3] {
        let samples = self.take(50);
        [200, 500, 1000].map(|hertz| level(&samples, hertz, RATE))
    }

    fn hears_after(&self, ms: usize) -> [u32; 3] {
        self.take(ms);
        self.hears()
    }

    fn music(&mut self, music: SoundId) {
        self.mixer.follow(Sounding { music: Some(music), ..Sounding::default() });
    }

    fn music_and_line(&mut self, line: u64) {
        self.mixer.follow(Sounding { music: Some(LOW), voices: vec![(BEEP, line)], ..Sounding::default() });
    }

    /// Does not sync: the mixer must get there by itself.
    fn wait_until_open_is(&self, open: bool) {
        let began = Instant::now();
        while self.device.is_open() != open {
            assert!(began.elapsed().as_secs() < 30, "the device never changed");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

fn level(samples: &[f32], hertz: u32, rate: u32) -> u32 {
    let turn = |at: usize| TAU * (at as u64 * u64::from(hertz) % u64::from(rate)) as f32 / rate as f32;
    let part =
        |wave: fn(f32) -> f32| samples.iter().enumerate().map(|(at, sample)| sample * wave(turn(at))).sum::<f32>();
    (part(f32::sin).hypot(part(f32::cos)) * 2.0 / samples.len() as f32 / 0.25 * 100.0).round() as u32
}

/// Every frame differs from its neighbours, and survives 16 bits exactly.
fn ramp(frames: usize) -> Vec<f32> {
    (0..frames).map(|frame| (frame % 251 + 1) as f32 / 512.0).collect()
}

fn assert_same(heard: &[f32], expected: impl IntoIterator<Item = f32>) {
    assert_eq!(heard.iter().zip(expected).position(|(heard, expected)| (heard - expected).abs() > 1e-4), None);
}

#[test]
fn an_effect_is_in_the_mix_whole_and_once() {
    let listener = Listener::of(vec![wav(RATE, 1, ramp(50_000).into_iter())]);
    listener.mixer.effect(SoundId(0));
    assert_same(&listener.take(1200), ramp(50_000).into_iter().chain(std::iter::repeat(0.0)));
}

#[test]
fn an_effect_outlives_a_change_of_room() {
    let mut listener = Listener::of_tones();
    listener.mixer.follow(Sounding { ambience: vec![(LOW, 0.5)], ..Sounding::default() });
    assert_eq!(listener.hears_after(600), [50, 0, 0]);
    listener.mixer.effect(BEEP);
    listener.music(HIGH);
    assert_eq!(listener.hears_after(600), [0, 100, 100]);
}

#[test]
fn music_of_any_length_loops_without_a_lost_or_doubled_frame() {
    for frames in [1, 1001, 70_001] {
        let mut listener = Listener::of(vec![wav(RATE, 1, ramp(frames).into_iter())]);
        listener.music(SoundId(0));
        assert_same(&listener.take(if frames > 1001 { 3100 } else { 900 }), ramp(frames).into_iter().cycle());
    }
}

/// Each file is 1.6 s of a 205 Hz sine from sox, encoded by oggenc, lame or flac.
#[test]
fn compressed_music_loops_without_its_encoders_padding() {
    for format in ["ogg", "mp3", "flac"] {
        let file = format!("{}/../tests/sounds/tone.{format}", env!("CARGO_MANIFEST_DIR"));
        let mut listener = Listener::of(vec![std::fs::read(file).unwrap()]);
        listener.music(SoundId(0));
        let errors = listener.take(3400).into_iter().zip(0..).map(|(heard, at)| (heard - sine(205, RATE, at)).abs());
        let worst = errors.fold(0.0, f32::max);
        assert!(worst < 0.03, "{format} is off by {worst}");
    }
}

#[test]
fn a_file_shorter_than_its_header_says_loops_and_a_bad_one_is_only_silent() {
    let mut cut = tone(200, 1000);
    cut.truncate(44 + 2 * 11_520);
    let mut listener = Listener::of(vec![cut, b"not a sound".to_vec(), Vec::new(), tone(200, 0)]);
    for bad in [1, 2, 3, 99] {
        listener.mixer.effect(SoundId(bad));
        listener.music(SoundId(bad));
        assert_eq!(listener.hears(), [0, 0, 0]);
    }
    listener.music(SoundId(0));
    assert_eq!(listener.hears_after(1600), [100, 0, 0]);
}

#[test]
fn music_cross_fades_at_an_even_loudness() {
    let mut listener = Listener::of_tones();
    listener.music(LOW);
    assert_eq!(listener.hears(), [100, 0, 0]);
    listener.music(HIGH);
    let fade: Vec<_> = (0..32).map(|_| listener.hears()).collect();
    assert!(fade.is_sorted_by(|a, b| a[0] >= b[0] && a[1] <= b[1]), "{fade:?}");
    assert!(fade.iter().all(|[low, high, _]| (97..=103).contains(&(low * low + high * high).isqrt())), "{fade:?}");
    assert!(fade[15][0] > 60 && fade[15][1] > 60 && fade[31] == [0, 100, 0], "{fade:?}");
}

#[test]
fn a_voice_ducks_the_music_plays_once_and_stops_with_its_line() {
    let mut listener = Listener::of_tones();
    listener.music_and_line(1);
    assert_eq!(listener.hears_after(300), [35, 0, 100]);
    assert_eq!(listener.hears_after(1700), [100, 0, 0]);
    listener.music_and_line(2);
    assert_eq!(listener.hears_after(300), [35, 0, 100]);
    listener.music(LOW);
    assert_eq!(listener.hears_after(50)[2], 0);
}

#[test]
fn each_slider_changes_only_its_own_sounds() {
    let all = Volumes::default();
    for (volumes, expected) in [
        (Volumes { music: 0.5, ..all }, [9, 100, 100]),
        (Volumes { effects: 0.5, ..all }, [35, 25, 100]),
        (Volumes { voices: 0.0, ..all }, [100, 100, 0]),
        (Volumes { master: 0.5, ..all }, [9, 25, 25]),
        (Volumes { master: 9.0, music: -1.0, effects: f32::NAN, ..all }, [0, 0, 100]),
    ] {
        let mut listener = Listener::of_tones();
        listener.mixer.set_volumes(volumes);
        listener.mixer.follow(Sounding { music: Some(LOW), ambience: vec![(HIGH, 1.0)], voices: vec![(BEEP, 1)] });
        assert_eq!(listener.hears_after(600), expected, "{volumes:?}");
    }
}

#[test]
fn mono_and_stereo_at_any_rate_keep_their_pitch_and_side_on_any_device() {
    for (file_rate, device_rate, channels) in
        [(8000, 48_000, 2), (22_050, 44_100, 2), (96_000, 44_100, 6), (44_100, 96_000, 2)]
    {
        let frames = || 0..file_rate / 2;
        let mono = wav(file_rate, 1, frames().map(|frame| sine(200, file_rate, frame)));
        let stereo =
            wav(file_rate, 2, frames().flat_map(|frame| [500, 700].map(|hertz| sine(hertz, file_rate, frame))));
        let listener = Listener::of(vec![mono, stereo]);
        listener.device.plug_in(channels, device_rate);
        listener.mixer.effect(SoundId(0));
        listener.mixer.effect(SoundId(1));
        let samples = listener.take(200);
        let side = |side: usize| {
            let samples: Vec<f32> = samples.iter().skip(side).step_by(channels.into()).copied().collect();
            [200, 500, 700].map(|hertz| level(&samples, hertz, device_rate))
        };
        assert_eq!([side(0), side(1)], [[100, 100, 0], [100, 0, 100]], "{file_rate} Hz on {device_rate} Hz");
    }
}

#[test]
fn after_losing_the_device_in_mid_line_the_music_returns_by_itself_and_nothing_stale_does() {
    let mut listener = Listener::of_tones();
    listener.music_and_line(1);
    assert_eq!(listener.hears_after(200), [35, 0, 100]);
    listener.device.unplug();
    for line in 2..500 {
        listener.mixer.effect(BEEP);
        listener.mixer.follow(Sounding {
            music: Some(SoundId(line as u32 % 2)),
            voices: vec![(BEEP, line)],
            ..Sounding::default()
        });
    }
    listener.mixer.sync();
    listener.device.plug_in(1, 22_050);
    listener.wait_until_open_is(true);
    assert_eq!(level(&listener.take(200), 1000, 22_050), 0);
    listener.take(800);
    assert_eq!([200, 500].map(|hertz| level(&listener.take(100), hertz, 22_050)), [0, 100]);
}

#[test]
fn a_hundred_suspends_close_the_device_and_lose_no_frame_of_the_music() {
    let mut listener = Listener::of(vec![wav(RATE, 1, ramp(70_001).into_iter()), tone(500, 100)]);
    listener.music(SoundId(0));
    let mut heard = Vec::new();
    for _ in 0..100 {
        heard.extend(listener.take(10));
        listener.mixer.suspend();
        listener.mixer.effect(SoundId(1));
        listener.mixer.sync();
        assert!(!listener.device.is_open());
        listener.mixer.resume();
    }
    assert_same(&heard, ramp(70_001));
}

#[test]
fn a_pause_holds_the_voice_and_not_the_music() {
    let mut listener = Listener::of_tones();
    listener.music_and_line(1);
    listener.take(300);
    listener.mixer.set_paused(true);
    assert_eq!(listener.hears_after(1200), [100, 0, 0]);
    listener.mixer.set_paused(false);
    assert_eq!(listener.hears_after(300), [35, 0, 100]);
}

#[test]
fn the_device_is_open_only_while_something_sounds() {
    let mut listener = Listener::of_tones();
    listener.mixer.set_volumes(Volumes { music: 0.0, ..Volumes::default() });
    listener.music(LOW);
    listener.mixer.sync();
    assert!(!listener.device.is_open());
    listener.mixer.effect(HIGH);
    assert_eq!(listener.hears()[1], 100);
    listener.take(100);
    listener.wait_until_open_is(false);
    listener.mixer.effect(HIGH);
    assert_eq!(listener.hears()[1], 100);
}

#[test]
fn a_flood_of_effects_leaves_the_latest_audible() {
    let listener = Listener::of(vec![wav(RATE, 1, std::iter::repeat_n(0.0, 4800)), tone(500, 100)]);
    for _ in 0..200 {
        listener.mixer.effect(SoundId(0));
    }
    listener.mixer.effect(SoundId(1));
    assert_eq!(listener.hears(), [0, 100, 0]);
}

#[test]
fn a_reload_keeps_unchanged_music_in_its_stride_and_replaces_changed_music() {
    let music = wav(RATE, 1, ramp(70_001).into_iter());
    let mut listener = Listener::of(vec![music.clone()]);
    listener.music(SoundId(0));
    let mut heard = listener.take(100);
    listener.mixer.set_bundle(bundle(vec![tone(200, 100), music]));
    listener.music(SoundId(1));
    heard.extend(listener.take(100));
    assert_same(&heard, ramp(70_001));

    listener.mixer.set_bundle(bundle(vec![tone(200, 100), tone(500, 100)]));
    listener.music(SoundId(1));
    assert_eq!(listener.hears(), [0, 100, 0]);
}

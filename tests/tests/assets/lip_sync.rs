//! Mouths follow a recording's loudness, or the cues beside it.

use serde_json::{Value, json};
use wayfare_engine::{Draw, Frame, Game, Input, Pacing};
use wayfare_format::{ArtId, LipSync, Mouth};

use crate::files::{RED, flat, wav};
use crate::project::*;

const RATE: u32 = 22_050;

/// A tone of each length and amplitude, over steady noise.
pub fn speech(parts: &[(u32, f32)], noise: f32) -> Vec<u8> {
    let mut file = wav(RATE, 1, 16, parts.iter().map(|part| part.0).sum());
    let mut rng = fastrand::Rng::with_seed(1);
    let levels = parts.iter().flat_map(|&(ms, level)| std::iter::repeat_n(level, (RATE * ms / 1000) as usize));
    for (at, (sample, level)) in file[44..].chunks_mut(2).zip(levels).enumerate() {
        let wave = level * (at as f32 * 0.07).sin() + noise * (rng.f32() * 2.0 - 1.0);
        sample.copy_from_slice(&((wave * 32767.0) as i16).to_le_bytes());
    }
    file
}

/// Two seconds: loud from 0.4 to 0.8, and soft from 1.2 to 1.6.
fn two_words(gain: f32, noise: f32) -> Vec<u8> {
    speech(&[(400, 0.0), (400, gain), (400, 0.0), (400, gain / 4.0), (400, 0.0)], noise)
}

/// A hero who says `hello` on entering. Each of the `sprites` is a still named as its pose.
fn speaker(sprites: &[&str]) -> Project {
    let project = Project::new(json!({ "onEnter": [{ "say": ["hero", "Hello, you."], "id": "hello" }] }));
    project.game(game(sprites)).put("audio/voices/en/hello.wav", two_words(0.5, 0.0));
    for pose in sprites {
        project.put(&format!("art/{pose}.png"), flat(RED));
    }
    project
}

fn game(sprites: &[&str]) -> Value {
    let sprites: serde_json::Map<_, _> = sprites.iter().map(|&pose| (pose.into(), pose.into())).collect();
    json!({ "characters": { "hero": { "name": "Ada", "sprites": sprites } } })
}

fn lip_sync(project: &Project) -> LipSync {
    project.pack().media().sounds[0].lip_sync.clone()
}

/// The shapes in the middle of each part of [`two_words`].
fn shapes(project: &Project) -> String {
    let lip_sync = lip_sync(project);
    [200, 600, 1000, 1400, 1800].map(|ms| format!("{:?}", lip_sync.at(ms).mouth)).concat()
}

fn start(project: &Project) -> Game {
    let mut game = Game::new(project.pack(), 1);
    game.set_pacing(Pacing { voices: true, ..Pacing::default() });
    game.restart();
    game
}

/// The hero's picture, by its file's name, and how long until the scene changes.
fn seen(game: &Game) -> (String, Option<u32>) {
    let mut frame = Frame::default();
    game.draw(&mut frame);
    let art: ArtId =
        frame.draws.iter().find_map(|it| if let Draw::Art { art, .. } = it { Some(*art) } else { None }).unwrap();
    let (file, _) = game.bundle().origins().unwrap().art.into_iter().find(|origin| origin.1.contains(&art)).unwrap();
    (file["art/".len()..file.len() - ".png".len()].to_owned(), frame.changes_in)
}

/// What shows in the middle of each part of [`two_words`].
fn pictures(game: &mut Game) -> [String; 5] {
    [200, 400, 400, 400, 400].map(|ms| {
        game.advance(ms);
        seen(game).0
    })
}

#[test]
fn quiet_loud_and_noisy_recordings_open_and_close_alike() {
    let project = speaker(&["idle", "talk"]);
    for (gain, noise) in [(0.5, 0.0), (0.003, 0.0), (2.0, 0.0), (0.5, 0.05), (0.004, 0.0004)] {
        project.put("audio/voices/en/hello.wav", two_words(gain, noise));
        assert_eq!(shapes(&project), "XDXBX", "a gain of {gain}, and noise of {noise}");
        let opens = lip_sync(&project).at(0).changes_in.unwrap();
        assert!(opens.abs_diff(400) <= 20, "it opens at {opens}");
    }
    for noise in [0.0, 0.001] {
        project.put("audio/voices/en/hello.wav", speech(&[(2000, 0.0)], noise));
        assert_eq!(shapes(&project), "XXXXX");
    }
    project.put(
        "audio/voices/en/hello.wav",
        speech(&[(190, 0.0), (10, 0.9), (300, 0.0), (90, 0.1), (20, 0.0), (90, 0.1), (1300, 0.0)], 0.001),
    );
    assert!(
        matches!(shapes(&project).as_bytes(), [b'X', b'B'..=b'D', b'X', b'X', b'X']),
        "a click, and a gap in a word"
    );
}

#[test]
fn every_kind_of_sound_file_is_measured() {
    for name in ["mono.ogg", "stereo.ogg", "mono.mp3", "stereo.mp3", "mono.flac"] {
        let project = speaker(&["idle", "talk"]);
        std::fs::remove_file(project.path("audio/voices/en/hello.wav")).unwrap();
        let tone = std::fs::read(wayfare_tests::in_checkout("tests/tests/assets/tones").join(name)).unwrap();
        project.put(&format!("audio/voices/en/hello.{}", name.split_once('.').unwrap().1), tone);
        let length = u64::from(project.pack().media().sounds[0].duration);
        let lip_sync = lip_sync(&project);
        assert!(lip_sync.at(length / 2).mouth.is_open() && lip_sync.at(length + 1).changes_in.is_none(), "{name}");
    }
}

#[test]
fn a_talk_animation_plays_only_while_there_is_sound() {
    let project = speaker(&["idle", "talk"]);
    assert_eq!(pictures(&mut start(&project)), ["idle", "talk", "idle", "talk", "idle"]);

    let mut sprites = game(&["idle"]);
    sprites["characters"]["hero"]["sprites"]["talk"] = json!(["idle", "talk"]);
    let mut game = start(project.game(sprites));
    game.advance(430);
    assert_eq!(seen(&game).0, "talk", "a word begins with an open mouth");
    game.advance(470);
    assert!(seen(&game).1.is_some_and(|ms| (270..=300).contains(&ms)), "a silence is a still scene: {:?}", seen(&game));
}

#[test]
fn shapes_that_are_not_drawn_give_way_to_the_nearest() {
    let cues = "0.00\tA\n0.40\tF\n0.80\tG\n1.20\tH\n1.60\tX\n2.00\tX\n";
    for (sprites, shown) in [
        ("idle mouth_A mouth_F mouth_G mouth_H mouth_X", "mouth_A mouth_F mouth_G mouth_H mouth_X"),
        ("idle mouth_a mouth_b mouth_c mouth_d mouth_e mouth_f", "mouth_a mouth_f mouth_b mouth_c mouth_a"),
        ("idle mouth_d", "idle mouth_d mouth_d mouth_d idle"),
        ("idle talk mouth_f mouth_x", "mouth_x mouth_f talk talk mouth_x"),
        ("idle talk", "idle talk talk talk idle"),
    ] {
        let project = speaker(&sprites.split(' ').collect::<Vec<_>>());
        assert_eq!(pictures(&mut start(project.put("audio/voices/en/hello.tsv", cues))).join(" "), shown);
    }
}

#[test]
fn a_speaker_does_not_turn_or_change_clothes_with_their_mouth() {
    let all = ["idle", "idle_back", "talk", "mouth_d", "cloak"];
    let project = speaker(&all);
    project.room("hall", json!({ "onEnter": [{ "face": "back" }, { "say": ["hero", "Hello."], "id": "hello" }] }));
    assert_eq!(pictures(&mut start(&project)), ["idle", "mouth_d", "idle", "mouth_d", "idle"]);
    assert_eq!(pictures(&mut start(project.game(game(&["idle", "idle_back", "mouth_d"])))), ["idle_back"; 5]);

    let mut cloaked = game(&all[..4]);
    cloaked["characters"]["hero"]["variants"] = json!([{ "id": "cloak", "sprites": { "idle": "cloak" } }]);
    project.room(
        "hall",
        json!({ "onEnter": [{ "costume": ["hero", "cloak"] }, { "say": ["hero", "Hello."], "id": "hello" }] }),
    );
    assert_eq!(pictures(&mut start(project.game(cloaked))), ["cloak"; 5]);
}

#[test]
fn a_line_with_no_recording_runs_through_the_shapes() {
    let project = speaker(&["idle", "mouth_b", "mouth_d"]);
    project.room("hall", json!({ "onEnter": ["This line has no recording, and it is long enough."] }));
    let shown = pictures(&mut start(&project));
    assert!(["mouth_b", "mouth_d"].iter().all(|shape| shown.iter().any(|it| it == shape)), "{shown:?}");
}

#[test]
fn each_language_has_its_own_lip_sync() {
    let project = speaker(&["idle", "talk"]);
    project.put("locales/fr.po", "msgctxt \"hello\"\nmsgid \"Hello, you.\"\nmsgstr \"Salut.\"");
    project.put("audio/voices/fr/hello.wav", speech(&[(400, 0.5), (1200, 0.0), (400, 0.5)], 0.0));
    let mut game = start(&project);
    game.set_language("fr").unwrap();
    game.restart();
    assert_eq!(pictures(&mut game), ["talk", "idle", "idle", "idle", "talk"]);
}

#[test]
fn the_switch_turns_it_off_and_the_line_lasts_the_same() {
    let project = speaker(&["idle", "talk"]);
    let mut synced = start(&project);
    let mut off = game(&["idle", "talk"]);
    off["audio"] = json!({ "lipSync": false });
    let mut plain = start(project.game(off));
    assert_eq!(pictures(&mut plain), ["talk"; 5]);
    synced.advance(1800);
    assert_eq!([synced.next_wake(), plain.next_wake()], [Some(450); 2]);
}

#[test]
fn a_save_in_mid_line_comes_back_with_the_same_mouth_and_ending_the_line_closes_it() {
    let project = speaker(&["idle", "mouth_b", "mouth_d"]);
    let (mut game, mut loaded) = (start(&project), start(&project));
    for _ in 0..11 {
        game.advance(130);
        loaded.load(&game.save()).unwrap();
        assert_eq!(seen(&loaded), seen(&game));
    }
    assert_eq!(seen(&game).0, "mouth_b");
    game.input(Input::NextLine).unwrap();
    assert_eq!(seen(&game), ("idle".into(), None));
}

#[test]
fn a_script_s_line_goes_on_where_a_sequence_interrupted_it() {
    let project = speaker(&["idle", "talk"]);
    project.room(
        "hall",
        json!({
            "scripts": [{ "id": "mutter", "do": [{ "say": ["hero", "Hello."], "id": "hello" }, { "wait": 60_000 }] }],
            "hotspots": { "wall": { "name": "wall" } },
        }),
    );
    project.put("layout/hall.json5", "{ hotspots: { wall: { rect: [0, 0, 640, 400], approach: [320, 360] } } }");
    let mut game = start(&project);
    game.advance(200);
    game.input(Input::act("look", "wall", None)).unwrap();
    game.advance(10);
    while !game.at_rest() {
        game.advance(10);
    }
    assert!(game.clock() > 1500);
    game.advance(400);
    assert_eq!(seen(&game).0, "talk");
}

#[test]
fn rhubarb_s_exports_are_read_as_people_save_them() {
    let spans = [(0.0, 0.4, "X"), (0.4, 0.8, "C"), (0.8, 1.2, "E"), (1.2, 1.6, "A"), (1.6, 2.0, "H")];
    let each = |row: &dyn Fn(f64, f64, &str) -> String| spans.map(|(start, end, shape)| row(start, end, shape));
    let tsv = each(&|start, _, shape| format!("{start:.2}\t{shape}\n")).concat() + "2.00\tX\n";
    let json = each(&|start, end, shape| format!(r#"{{ "start": {start:.2}, "end": {end:.2}, "value": "{shape}" }}"#));
    let json = format!(
        r#"{{ "metadata": {{ "soundFile": "C:\\a.wav", "duration": 2.00 }}, "mouthCues": [{}] }}"#,
        json.join(",\n")
    );
    let xml = each(&|start, end, shape| format!(r#"<mouthCue start="{start:.2}" end="{end:.2}">{shape}</mouthCue>"#))
        .join("\n");
    let xml =
        format!(r#"<?xml version="1.0" encoding="utf-8"?><rhubarbResult><mouthCues>{xml}</mouthCues></rhubarbResult>"#);
    let powershell = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let files: [(_, Vec<u8>); 10] = [
        ("hello.tsv", tsv.clone().into()),
        ("hello.txt", powershell(&tsv)),
        ("Hello.wav.TSV", tsv.replace('.', ",").into()),
        ("hello.json", json.clone().into()),
        ("hello.txt", json.into()),
        ("hello.xml", powershell(&xml)),
        ("hello.dat", "MohoSwitch1\n1 X\n10 C\n20 E\n29 A\n39 H\n49 X\n".into()),
        ("hello.dat", "MohoSwitch1\r\n1 rest\r\n10 E\r\n20 O\r\n29 MBP\r\n39 L\r\n49 rest\r\n".into()),
        ("hello.dat", "MohoSwitch1\n1 X\n25 C\n49 E\n73 A\n97 H\n121 X\n".into()),
        ("hello.dat", "MohoSwitch1\n1 X\n17 C\n33 E\n49 A\n65 H\n81 X\n".into()),
    ];
    for (name, bytes) in files {
        let project = speaker(&["idle", "talk"]);
        project.put(&format!("audio/voices/en/{name}"), bytes);
        assert_eq!((shapes(&project).as_str(), project.warnings("recording").len()), ("XCEAH", 0), "{name}");
        assert_eq!(lip_sync(&project).at(2000).mouth, Mouth::X);
    }
}

#[test]
fn faulty_cues_are_reported_and_the_mouth_follows_the_loudness() {
    for (name, text, line, cause) in [
        ("hello.tsv", "0.00\tX\n0.50\tQ\n2.00\tX\n", 2, "\"Q\" is not a mouth shape"),
        ("hello.tsv", "0.00\tX\n0.50\tB\n0.20\tC\n", 3, "go back from 0.5 to 0.2"),
        ("hello.txt", "0.00\tX\nDone.\n", 2, "not a time and a mouth shape"),
        ("hello.tsv", "0.00\tX\n0.70\tX\n", 1, "end at 0.70 s, but the recording lasts 2.00 s"),
        ("hello.tsv", "", 1, "no mouth cues"),
        ("hello.json", "{\n\"mouthCues\": [\n{ \"start\": 0", 3, "EOF"),
        ("hello.xml", "<a>\n<mouthCue start='0'>X</mouthCue></a>", 2, "no end"),
        ("hello.dat", "\0\0\0", 1, "not UTF-8"),
    ] {
        let project = speaker(&["idle", "talk"]);
        let file = format!("audio/voices/en/{name}");
        let warnings = project.put(&file, text).warnings("recording");
        assert!(
            matches!(&warnings[..], [it] if (&it.file, it.line) == (&file, line) && it.message.contains(cause)),
            "{warnings:#?}"
        );
        assert_eq!(shapes(&project), "XDXBX");
    }
    let project = speaker(&["idle", "talk"]);
    assert!(project.put("audio/voices/en/hello.txt", "Hello, you.").warnings("recording").is_empty());
}

#[test]
fn edited_cues_are_read_again_and_a_mod_s_recording_does_not_take_the_game_s() {
    let project = speaker(&["idle", "talk"]);
    for shape in ["F", "G"] {
        project.put("audio/voices/en/hello.tsv", format!("0\t{shape}\n2\tX\n"));
        assert_eq!(shapes(&project), shape.repeat(5));
    }
    project.put("../dub/mod.json5", "{ id: 'dub' }").put("../dub/audio/voices/en/hello.wav", two_words(0.4, 0.0));
    let modded = bundle(&mut project.packer().with_mod(project.beside("dub")));
    assert_eq!(modded.media().sounds[0].lip_sync.at(600).mouth, Mouth::D);
}

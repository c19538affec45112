//! A portrait's mouth follows the recording that is heard.

use wayfare_player::audio::Capture;

use crate::games::{Files, png};
use crate::rig::{Rig, near};

const FACES: [(&str, [u8; 3]); 5] = [
    ("shut", [0, 0, 200]),
    ("open", [0, 200, 200]),
    ("angry", [200, 0, 200]),
    ("shout", [200, 100, 0]),
    ("wall", [9, 60, 9]),
];

/// Two seconds, with a tone from 0.4 to 0.8 and from 1.2 to 1.6.
fn recording() -> Vec<u8> {
    let mut file = wayfare_tests::large::sound::wav(&mut fastrand::Rng::with_seed(1), 44 + 2 * 44_100);
    for silence in file[44..].chunks_mut(2 * 8820).step_by(2) {
        silence.fill(0);
    }
    file
}

fn files(mood: &str) -> Files {
    let game = "{ id: 'lips', title: 'Lips', start: { room: 'hall' }, speech: { style: 'portrait' },
        characters: { hero: { name: 'Ada', portraits: { idle: 'shut', talk: 'open', angry: 'angry', angry_mouth_c: 'shout' } } } }";
    let hall =
        format!("{{ name: 'Hall', decor: 'wall', onEnter: [{{ say: 'Well, well.', id: 'well', mood: '{mood}' }}] }}");
    let files = Files::new().with("game.json5", game).with("rooms/hall.json5", hall);
    let files = files.with("audio/voices/en/well.wav", recording());
    FACES
        .iter()
        .fold(files, |files, &(name, color)| files.with(&format!("art/{name}.png"), png(640, 400, |_, _| color)))
}

fn face_after(rig: &mut Rig, ms: u32) -> &'static str {
    rig.advance(ms);
    let picture = rig.picture().unwrap();
    let shows = |color| picture.pixels().filter(|it| near([it[0], it[1], it[2]], color)).count() > 2000;
    FACES.into_iter().find(|face| shows(face.1)).unwrap().0
}

#[test]
fn a_portrait_opens_with_the_sound_and_keeps_its_mood() {
    for (mood, [shut, open]) in [("idle", ["shut", "open"]), ("angry", ["angry", "shout"])] {
        let mut rig = Rig::start(&files(mood).pack());
        assert_eq!([200, 400, 400, 400, 400].map(|ms| face_after(&mut rig, ms)), [shut, open, shut, open, shut]);
    }
}

#[test]
fn after_a_load_in_mid_line_the_recording_goes_on_with_the_mouth() {
    let bundle = files("idle").pack();
    let mut first = Rig::start(&bundle);
    first.advance(1300);
    let saved = first.game().save();

    let speakers = Capture::default();
    speakers.plug_in(1, 48_000);
    let mut rig = Rig::with(&bundle, |options| options.sound = Some(Box::new(speakers.clone())));
    rig.settle();
    rig.change_game(|game| game.load(&saved)).unwrap();
    assert_eq!(face_after(&mut rig, 0), "open");
    let is_heard = |ms| speakers.take(rig.mixer(), ms).iter().any(|sample| sample.abs() > 0.01);
    assert_eq!([200, 200, 400].map(is_heard), [true, true, false]);
}

//! What a player hears of a packed game: from a folder, through the engine and the shell, to kira's mix.

use std::fs;

use tempfile::TempDir;
use wayfare_engine::Input;
use wayfare_pack::Packer;
use wayfare_player::audio::Capture;
use wayfare_player::{Options, Shell, ShellEvent};

/// A hall with a door that hums at 205 Hz for 1.6 s, and a bell that the hero answers with a recording of the same.
struct Visit {
    shell: Shell,
    speakers: Capture,
    _folder: TempDir,
}

impl Visit {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let hum = fs::read(wayfare_tests::in_checkout("tests/sounds/tone.ogg")).unwrap();
        let game = "{ id: 'hum', title: 'Hum', start: { room: 'hall' },
                      audio: { sfx: { door: 'hum.ogg' }, voices: { answer: 'hum.ogg' } } }";
        let hall = "{ name: 'Hall', exits: { door: { name: 'door', to: 'yard', sfx: 'door', oneWay: true } },
                      hotspots: { bell: { name: 'bell' } },
                      on: [{ verb: 'use', a: 'bell', do: [{ say: ['hero', 'Hum.'], voice: 'answer' }, { set: 'rang' }] }] }";
        let layout = "{ hotspots: { door: { rect: [400, 300, 40, 80] }, bell: { rect: [300, 340, 40, 40] } } }";
        for (name, bytes) in [
            ("game.json5", game.as_bytes()),
            ("rooms/hall.json5", hall.as_bytes()),
            ("rooms/yard.json5", b"{ name: 'Yard' }"),
            ("layout/hall.json5", layout.as_bytes()),
            ("audio/hum.ogg", &hum),
        ] {
            let path = folder.path().join("game").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let packed = Packer::new(folder.path().join("game")).pack();
        let bundle = packed.bundle().unwrap_or_else(|| panic!("{:?}", packed.diagnostics)).clone();
        let (mut options, speakers) = (Options::default(), Capture::default());
        speakers.plug_in(1, 48_000);
        options.data_dir = Some(folder.path().join("saves"));
        options.sound = Some(Box::new(speakers.clone()));
        Self { shell: Shell::new(bundle, options).unwrap(), speakers, _folder: folder }
    }

    fn begin_using(&mut self, target: &str) {
        self.shell.change_game(|game| game.input(Input::act("use", target, None))).unwrap();
    }

    /// Plays for that long, and returns the room at each 100 ms in which the hum filled the mix.
    fn listen(&mut self, ms: u32) -> Vec<String> {
        let mut rooms = Vec::new();
        for _ in 0..ms / 100 {
            self.shell.advance(100);
            let samples = self.speakers.take(self.shell.mixer(), 100);
            let part = |wave: fn(f32) -> f32| -> f32 {
                let turn = std::f32::consts::TAU * 205.0 / 48_000.0;
                samples.iter().enumerate().map(|(at, sample)| sample * wave(turn * at as f32)).sum()
            };
            if part(f32::sin).hypot(part(f32::cos)) / 2400.0 > 0.22 {
                rooms.push(self.shell.game().room().to_owned());
            }
        }
        rooms
    }
}

#[test]
fn an_exits_sound_is_heard_whole_in_the_next_room() {
    let mut visit = Visit::start();
    assert!(visit.listen(300).is_empty());
    visit.begin_using("door");
    assert_eq!(visit.listen(4000), ["yard"; 16]);
}

#[test]
fn a_line_is_voiced_and_waits_out_a_suspend() {
    let mut visit = Visit::start();
    visit.begin_using("bell");
    let before = visit.listen(800).len();
    visit.shell.send(ShellEvent::Suspend);
    assert!(before > 0 && visit.listen(500).is_empty() && !visit.speakers.is_open());
    visit.shell.send(ShellEvent::Resume);
    assert_eq!(before + visit.listen(3000).len(), 16);
}

#[test]
fn losing_the_device_in_mid_line_does_not_stop_the_story() {
    let mut visit = Visit::start();
    visit.begin_using("bell");
    assert!(!visit.listen(800).is_empty() && !visit.shell.game().at_rest());
    visit.speakers.unplug();
    assert!(visit.listen(3000).is_empty() && visit.shell.game().at_rest());

    visit.speakers.plug_in(1, 48_000);
    visit.shell.send(ShellEvent::SoundLost);
    visit.begin_using("door");
    assert_eq!(visit.listen(4000).len(), 16);
}

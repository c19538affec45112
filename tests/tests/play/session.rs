//! A game under test. It is played twice: straight through, and by a twin that is saved and loaded after every step.

use serde_json::{Value, json};
use tempfile::TempDir;
use wayfare_engine::{Bundle, Event, Game};
use wayfare_pack::{Packer, Play, Step};
use wayfare_tests::generated::Documents;
use wayfare_tests::in_checkout;

pub struct Session {
    play: Play,
    twin: Play,
    scratch: TempDir,
}

/// A game of these rooms, each with a floor from x 10 to 630 and the hero at 320, 360.
pub fn draft(game: Value, rooms: Value) -> Documents {
    let mut documents = Documents::new(game, rooms);
    for (_, layout) in documents.0.iter_mut().filter(|(name, _)| name.starts_with("layout/")) {
        layout["walk"] = json!({ "area": [[10, 300], [630, 300], [630, 395], [10, 395]] });
    }
    documents
}

/// Packs it with `a.svg`, `b.svg` and `c.svg`, each 20 by 40, and `tone.ogg`.
pub fn pack(documents: &Documents) -> Bundle {
    let folder = documents.folder();
    let [art, audio] = ["art", "audio"].map(|name| folder.path().join(name));
    for path in [&art, &audio].iter() {
        std::fs::create_dir(path).unwrap();
    }
    for (name, fill) in [("a", "red"), ("b", "green"), ("c", "blue")] {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="40"><path d="M0 0h20v40H0z" fill="{fill}"/></svg>"#
        );
        std::fs::write(art.join(format!("{name}.svg")), svg).unwrap();
    }
    std::fs::copy(in_checkout("tests/sounds/tone.ogg"), audio.join("tone.ogg")).unwrap();
    let packed = Packer::new(folder.path()).pack();
    packed.write(folder.path().join("game.wfb")).unwrap_or_else(|_| panic!("{:#?}", packed.diagnostics));
    Bundle::open(std::fs::read(folder.path().join("game.wfb")).unwrap()).unwrap()
}

pub fn start(game: Value, rooms: Value) -> Session {
    Session::new(pack(&draft(game, rooms)), 0)
}

/// A hall whose `lever` runs `commands`, with whatever else `room` has, and a yard.
pub fn lever(game: Value, mut room: Value, commands: Value) -> Session {
    room["hotspots"]["lever"] = json!({ "name": "lever" });
    room["on"] = json!([{ "verb": "use", "a": "lever", "approach": false, "do": commands }]);
    start(game, json!({ "hall": room, "yard": {} }))
}

impl Session {
    pub fn new(bundle: Bundle, seed: u64) -> Self {
        let (play, twin) = (Play::start(bundle.clone(), seed), Play::start(bundle, seed));
        Self { play, twin, scratch: tempfile::tempdir().unwrap() }
    }

    /// Makes a step that may fail.
    #[track_caller]
    pub fn attempt(&mut self, text: &str) -> &Step {
        let file = self.scratch.path().join("twin.save");
        std::fs::write(&file, self.twin.game().save()).unwrap();
        if !text.starts_with("expect") {
            let loaded = self.twin.step(&format!("load {}", file.display()));
            assert_eq!((&loaded.error, &loaded.notices), (&None, &vec![]), "before: {text}");
        }
        self.play.step(text);
        self.twin.step(text);
        assert_eq!(self.twin.report(), self.play.report(), "a save and a load changed: {text}");
        assert_eq!(saved(self.twin.game()), saved(self.play.game()), "a save and a load changed: {text}");
        self.play.last()
    }

    /// Makes each of the steps, which `;` separates, and gives the last.
    #[track_caller]
    pub fn step(&mut self, steps: &str) -> &Step {
        for text in steps.split(';').map(str::trim) {
            assert_eq!(self.attempt(text).error, None, "{text}");
        }
        self.play.last()
    }

    #[track_caller]
    pub fn said(&mut self, steps: &str) -> Vec<String> {
        self.step(steps).said().into_iter().map(str::to_owned).collect()
    }

    /// Why a step is refused; it has changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, text: &str) -> String {
        let before = saved(self.game());
        let error = self.attempt(text).error.clone().unwrap_or_else(|| panic!("{text} was allowed"));
        assert_eq!(saved(self.game()), before);
        error
    }

    /// The events of the last step as `run` prints them, each as its name and any id, without the walks.
    pub fn events(&self) -> Vec<String> {
        let report = self.play.report();
        let events = report["events"].as_array().unwrap().iter().filter(|event| event["event"] != "walk");
        let words = |event: &Value| {
            ["event", "id", "text"].map(|key| event[key].as_str()).into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        events.map(words).collect()
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    pub fn state(&self) -> Value {
        self.play.state()
    }

    pub fn flag(&self, name: &str) -> Value {
        self.state()["flags"][name].clone()
    }

    pub fn place_of(&self, id: &str) -> [f64; 2] {
        let game = self.game();
        game.world().get::<&wayfare_engine::Stance>(game.entity(id).unwrap()).unwrap().position().into()
    }

    pub fn targets(&self) -> Vec<String> {
        self.game().targets().into_iter().map(|target| target.id).collect()
    }
}

pub fn saved(game: &Game) -> String {
    String::from_utf8(game.save()).unwrap()
}

pub fn is_sound(event: &Event) -> bool {
    matches!(event, Event::Say { .. } | Event::Sfx { .. })
}

//! The author's side of a running game, worked through a player without a window.

use std::time::{Duration, Instant};

use tempfile::TempDir;
use wayfare_engine::{FlagValue, Point};
use wayfare_player::{Key, Options, Phase, Pointer, Shell, ShellEvent};

use super::Author;
use wayfare_compiler::Packer;

const GAME: &str = "{ id: 'inn', title: 'Inn', start: { room: 'hall' }, items: { key: { name: 'key' } },
  checkpoints: { late: { room: 'yard', flags: { night: true } } },
  lint: { ignore: ['no-zone', 'no-way-back', 'flag-never-read', 'item-red-herring'] } }";

const HALL: &str = "{
  name: 'Hall',
  hotspots: { bell: { name: 'bell' }, mat: { name: 'mat' } },
  props: { vase: {} },
  exits: { door: { name: 'door', to: 'yard' } },
  on: [
    { id: 'ring', verb: 'look', a: 'bell', do: [{ inc: 'rings' }, { gain: 'key' }] },
  ],
}";

const LAYOUT: &str = "// Measured from the sketch.
{
  walk: { area: [[0, 300], [640, 300], [640, 400], [0, 400]] }, // the boards
  entries: { default: [100, 350] },
  hotspots: {
    bell: { rect: [100, 100, 40, 40] }, /* brass */
    door: { rect: [500, 150, 60, 140] },
  },
  props: { vase: { x: 300, y: 280, h: 80 } },
}
";

struct Desk {
    shell: Shell,
    folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let files = [
            ("game.json5", GAME),
            ("rooms/hall.json5", HALL),
            ("layout/hall.json5", LAYOUT),
            ("rooms/yard.json5", "{ name: 'Yard', type: 'outside', props: { cart: {} } }"),
            ("room-types/outside.json5", "{ hotspots: { sky: { name: 'sky' } } }"),
        ];
        for (file, text) in files.map(|(file, text)| (folder.path().join(file), text)) {
            std::fs::create_dir_all(file.parent().unwrap()).and_then(|()| std::fs::write(file, text)).unwrap();
        }
        let (mut packer, mut options, saves) =
            (Packer::new(folder.path()), Options::default(), folder.path().join("saves"));
        let bundle = packer.pack().bundle().unwrap().clone();
        options.hook = Some(Box::new(Author::new(
            packer,
            folder.path().into(),
            Vec::new(),
            Some(saves.clone()),
            crate::Terminal::default(),
        )));
        options.data_dir = Some(saves);
        let mut shell = Shell::new(bundle, options).unwrap();
        shell.send(ShellEvent::Resized { size: [1280, 800], density: 1.0 });
        Self { shell, folder }
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(file)).unwrap_or_default()
    }

    fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(file), text).unwrap();
    }

    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(10));
            self.shell.advance(0);
        }
    }

    fn shows(&self, words: &str) -> bool {
        self.shell.texts().iter().any(|text| text.text().contains(words))
    }

    fn key(&mut self, key: Key) {
        self.shell.send(ShellEvent::Key(key));
    }

    fn on_screen(&self, [x, y]: [f64; 2]) -> [f32; 2] {
        self.shell.stage().screen_point(Point::new(x, y))
    }

    fn stroke(&mut self, from: [f32; 2], to: [f32; 2]) {
        for (phase, at) in [(Phase::Move, from), (Phase::Down, from), (Phase::Move, to), (Phase::Up, to)] {
            self.shell.send(ShellEvent::Pointer(Pointer::Mouse, phase, at));
        }
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.stroke(self.on_screen(from), self.on_screen(to));
    }

    fn click(&mut self, at: [f64; 2]) {
        self.drag(at, at);
    }

    fn press(&mut self, label: &str) {
        let text = self.shell.texts().iter().rfind(|text| text.text() == label);
        let at = text.unwrap_or_else(|| panic!("no button says {label}")).area().centre();
        self.stroke(at, at);
    }

    fn settle(&mut self) {
        for _ in 0..100 {
            self.shell.advance(100);
        }
    }

    fn act(&mut self, verb: &str, at: [f64; 2]) {
        self.press(verb);
        self.click(at);
        self.settle();
    }

    fn rings(&self) -> Option<FlagValue> {
        self.shell.game().flag("rings")
    }
}

#[test]
fn an_edit_shows_at_once_and_the_game_keeps_its_state() {
    let mut desk = Desk::new();
    desk.act("Look at", [120.0, 120.0]);
    let stood = desk.shell.game().position();
    desk.write(
        "rooms/hall.json5",
        HALL.replace("'Hall'", "'Great Hall'").replace("inc: 'rings'", "inc: 'rings', by: 10"),
    );
    desk.until(|desk| desk.shell.game().room_name() == "Great Hall");
    assert_eq!((desk.shell.game().position(), desk.shell.game().bag().len()), (stood, 1));
    desk.act("Look at", [120.0, 120.0]);
    assert_eq!(desk.rings(), Some(FlagValue::Int(11)));
}

#[test]
fn a_broken_edit_shows_over_the_game_which_goes_on_until_it_is_mended() {
    let mut desk = Desk::new();
    desk.write("rooms/hall.json5", HALL.replace("to: 'yard'", "to: 'yrad'"));
    desk.until(|desk| desk.shows("unknown room: \"yrad\"") && desk.shows("rooms/hall.json5:5:"));
    desk.act("Look at", [120.0, 139.0]);
    assert_eq!(desk.rings(), Some(FlagValue::Int(1)));
    desk.write("rooms/hall.json5", HALL);
    desk.until(|desk| !desk.shows("error"));
}

#[test]
fn new_art_in_a_new_folder_mends_an_edit_and_is_reloaded_when_it_changes() {
    let mut desk = Desk::new();
    desk.write("rooms/hall.json5", HALL.replace("vase: {}", "vase: { img: 'props/vase' }"));
    desk.until(|desk| desk.shows("props/vase"));
    std::fs::create_dir_all(desk.folder.path().join("art/props")).unwrap();
    for width in [20, 60] {
        let shape = format!(r#"<rect width="{width}" height="80"/>"#);
        desk.write(
            "art/props/vase.svg",
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="80">{shape}</svg>"#),
        );
        desk.until(|desk| desk.shell.game().bounds_of("vase").unwrap().w == f64::from(width));
    }
}

#[test]
fn dragging_changes_only_the_numbers_and_undo_gives_back_every_byte() {
    let mut desk = Desk::new();
    desk.key(Key::Function(1));
    desk.drag([300.0, 250.0], [350.0, 240.0]);
    desk.drag([640.0, 300.0], [600.0, 280.0]);
    desk.key(Key::Left);
    desk.drag([200.0, 293.0], [200.0, 270.0]);
    desk.shell.send(ShellEvent::RightClick(desk.on_screen([0.0, 400.0])));
    let floor = "[[0, 300], [200, 270], [599, 280], [640, 400]]";
    let edited = LAYOUT
        .replace("x: 300, y: 280", "x: 350, y: 270")
        .replace("[[0, 300], [640, 300], [640, 400], [0, 400]]", floor);
    assert_eq!(desk.read("layout/hall.json5"), edited);
    desk.until(|desk| desk.shell.game().bounds_of("vase").unwrap().centre().x == 350.0);
    for _ in 0..9 {
        desk.key(Key::Control('z'));
    }
    assert_eq!(desk.read("layout/hall.json5"), LAYOUT);
    for _ in 0..9 {
        desk.key(Key::Control('y'));
    }
    assert_eq!(desk.read("layout/hall.json5"), edited);
}

#[test]
fn a_tall_room_is_edited_where_it_has_scrolled_to() {
    let mut desk = Desk::new();
    let tall = LAYOUT.replace("  walk:", "  height: 900,\n  walk:");
    desk.write("layout/hall.json5", &tall);
    desk.until(|desk| desk.on_screen([0.0, 80.0])[1] < desk.shell.stage().area.y);
    desk.key(Key::Function(1));
    desk.drag([300.0, 250.0], [300.0, 450.0]);
    assert_eq!(desk.read("layout/hall.json5"), tall.replace("y: 280", "y: 480"));
}

#[test]
fn undo_never_writes_over_what_was_typed_since_and_a_file_keeps_its_encoding() {
    let mut desk = Desk::new();
    let wide = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    desk.write("layout/hall.json5", wide(LAYOUT));
    desk.key(Key::Function(1));
    desk.drag([100.0, 350.0], [120.0, 350.0]);
    assert_eq!(
        std::fs::read(desk.folder.path().join("layout/hall.json5")).unwrap(),
        wide(&LAYOUT.replace("100, 350", "120, 350"))
    );
    desk.write("layout/hall.json5", "{ width: 700 }");
    desk.key(Key::Control('z'));
    assert!(desk.shows("changed elsewhere") && desk.read("layout/hall.json5") == "{ width: 700 }");
}

#[test]
fn a_target_with_no_zone_gets_the_one_that_is_drawn() {
    let mut desk = Desk::new();
    desk.key(Key::Function(1));
    desk.press("Draw the zone of mat");
    for corner in [[200.0, 320.0], [260.0, 320.0], [230.0, 360.0], [200.0, 320.0]] {
        desk.click(corner);
    }
    let added = "140] },\n    mat: { poly: [[200, 320], [260, 320], [230, 360]] },";
    assert_eq!(desk.read("layout/hall.json5"), LAYOUT.replace("140] },", added));
    desk.until(|desk| desk.shell.game().target_at(Point::new(230.0, 330.0)).as_deref() == Some("mat"));
}

#[test]
fn a_type_s_things_are_placed_in_the_type_s_layout_and_a_room_s_in_its_own() {
    let mut desk = Desk::new();
    desk.key(Key::Function(3));
    desk.press("yard: Yard");
    desk.key(Key::Function(1));
    desk.press("Draw the zone of sky");
    desk.drag([10.0, 20.0], [110.0, 70.0]);
    desk.press("Place cart");
    desk.click([400.0, 300.0]);
    assert_eq!(desk.read("layout/outside.json5"), "{ hotspots: { sky: { rect: [10, 20, 100, 50] } } }\n");
    assert_eq!(desk.read("layout/yard.json5"), "{ props: { cart: { x: 400, y: 300 } } }\n");
    desk.key(Key::Control('z'));
    assert!(!desk.folder.path().join("layout/yard.json5").exists());
}

#[test]
fn the_story_page_names_the_rule_that_answered_and_the_flags() {
    let mut desk = Desk::new();
    desk.key(Key::Function(2));
    desk.act("Look at", [120.0, 120.0]);
    desk.until(|desk| desk.shows("ring\nrooms/hall.json5:7") && desk.shows("rings = 1") && !desk.shows("No rule"));
    assert!(desk.shows("Flags that changed last"));
    desk.act("Talk to", [120.0, 120.0]);
    assert!(desk.shows("No rule"));
    desk.key(Key::Function(3));
    desk.press("late");
    assert_eq!((desk.shell.game().room(), desk.rings()), ("yard", None));
}

#[test]
fn play_is_recorded_as_a_playscript_that_passes() {
    let mut desk = Desk::new();
    desk.key(Key::Function(4));
    desk.press("From a new game");
    desk.act("Look at", [120.0, 120.0]);
    desk.click([600.0, 380.0]);
    desk.shell.advance(500);
    desk.click([530.0, 200.0]);
    desk.shell.advance(100);
    desk.click([530.0, 200.0]);
    desk.settle();
    desk.press("Stop and save");
    let steps = "do look bell\nexpect { has: \"key\" }\ntap 600.0 380.0 &\nwait 0.500\ndoubletap door\nexpect { room: \"yard\" }\n";
    assert_eq!(desk.read("tests/recorded-1.play"), format!("# Recorded in wayfare play.\n{steps}"));
    assert!(desk.shows("passes on replay"));
    desk.press("From here, with a save");
    desk.click([50.0, 50.0]);
    desk.settle();
    desk.press("Stop and save");
    assert!(
        desk.read("tests/recorded-2.play").contains("recorded-2.save\ntap 50.0 50.0") && desk.shows("passes on replay")
    );
}

#[test]
fn a_typed_answer_is_recorded() {
    let mut desk = Desk::new();
    desk.write("rooms/hall.json5", "{ name: 'Hall', onEnter: [{ ask: 'word', prompt: 'Who?' }, { gain: 'key' }] }");
    desk.until(|desk| desk.shell.game().targets().is_empty());
    desk.key(Key::Function(4));
    desk.press("From a new game");
    desk.shell.send(ShellEvent::Text("\"Jo\" # &".into()));
    desk.key(Key::Enter);
    desk.settle();
    desk.press("Stop and save");
    let mut play = wayfare_compiler::Play::start(desk.shell.game().bundle().clone(), 0);
    play.run(&desk.read("tests/recorded-1.play")).unwrap();
    assert_eq!(play.game().flag("word"), Some(FlagValue::Text("\"Jo\" # &".into())));
}

#[test]
fn a_panel_appears_when_its_file_is_written_and_its_presses_are_recorded() {
    let mut desk = Desk::new();
    let lid = "{ if: '!shut', modal: true, at: [20, 20], width: 80, height: 40, button: 'shut', text: 'Shut it', do: [{ set: 'shut' }] }";
    desk.write("panels.json5", format!("{{ lid: {lid} }}"));
    desk.until(|desk| desk.shows("Shut it"));
    desk.key(Key::Function(4));
    desk.press("From a new game");
    desk.click([60.0, 40.0]);
    desk.settle();
    desk.press("Stop and save");
    assert_eq!(desk.read("tests/recorded-1.play"), "# Recorded in wayfare play.\npress lid.shut\n");
    assert!(desk.shows("passes on replay"));
}

#[test]
fn a_folder_that_is_replaced_by_a_copy_is_still_watched() {
    let (mut desk, aside) = (Desk::new(), TempDir::new().unwrap());
    let has_bell = |name: &'static str| move |desk: &Desk| desk.shell.game().targets().iter().any(|it| it.name == name);
    desk.write("rooms/hall.json5", HALL.replace("name: 'bell'", "name: 'chime'"));
    desk.until(has_bell("chime"));
    std::fs::rename(desk.folder.path(), aside.path().join("old")).unwrap();
    for part in ["rooms", "layout"].iter() {
        std::fs::create_dir_all(desk.folder.path().join(part)).unwrap();
    }
    for (file, text) in
        [("game.json5", GAME), ("layout/hall.json5", LAYOUT), ("rooms/yard.json5", "{ name: 'Yard' }")].iter()
    {
        desk.write(file, text);
    }
    for name in ["gong", "triangle"] {
        desk.write("rooms/hall.json5", HALL.replace("name: 'bell'", &format!("name: '{name}'")));
        desk.until(has_bell(name));
    }
}

#[test]
fn a_prop_cannot_be_dropped_outside_the_room() {
    let mut desk = Desk::new();
    desk.key(Key::Function(1));
    desk.drag([300.0, 280.0], [900.0, 280.0]);
    assert!(desk.read("layout/hall.json5").contains("vase: { x: 640, y: 280"));
}

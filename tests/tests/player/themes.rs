//! Frames, cursors, sounds and places, and the art's grid.

use image::RgbaImage;
use wayfare_engine::Input;
use wayfare_player::audio::Capture;
use wayfare_player::{Command, Key, Phase, Pointer, Screen, Setting, ShellEvent, Tab};

use crate::games::{Files, inn, png};
use crate::rig::{Rig, near, pixel};

const CORNER: [u8; 3] = [250, 0, 0];
const EDGE: [u8; 3] = [0, 200, 0];
const MIDDLE: [u8; 3] = [20, 20, 90];
const LIT: [u8; 3] = [200, 200, 0];
const DOWN: [u8; 3] = [0, 200, 200];
const PICKED: [u8; 3] = [200, 0, 200];
const ROPE: [u8; 3] = [150, 90, 30];

/// Seven pixels a side, with a border of two.
fn frame(middle: [u8; 3]) -> Vec<u8> {
    png(7, 7, |x, y| [middle, EDGE, CORNER][[x, y].iter().filter(|&at| !(2..5).contains(at)).count()])
}

/// The inn, painted in pixels, with a font whose every letter is one checked block.
fn themed(input: &str, skin: &str) -> Files {
    let letter = |id| {
        let width = if id == 32 { 0 } else { 3 };
        format!("char id={id} x=0 y=0 width={width} height=7 xoffset=0 yoffset=2 xadvance=5 page=0 chnl=15\n")
    };
    let letters: String = (32..127).chain([0xd7, 0x2026]).map(letter).collect();
    let files = inn().and(&format!(
        "pixelArt: true, input: {{ {input} }}, titleScreen: {{ image: 'room', logo: 'rope' }}, version: '1',
         skin: {{ fonts: {{ default: 'dots.fnt' }}, {skin} frames: {{
             panel: {{ image: 'panel', border: 2, padding: 4, tile: true }},
             button: {{ image: 'panel', border: 2, hover: 'lit', pressed: 'down', picked: 'picked' }} }} }}"
    ));
    let edit = |files: Files, name: &str, from: &str, to: &str| {
        let text = std::fs::read_to_string(files.path().join(name)).unwrap();
        files.with(name, text.replace(from, to))
    };
    let files = edit(files, "game.json5", "name: 'rope',", "name: 'rope', icon: 'rope',");
    edit(files, "rooms/hall.json5", "name: 'Hall',", "name: 'Hall', decor: 'room',")
        .with("fonts/dots.fnt", format!("common lineHeight=11 base=9 pages=1\npage id=0 file=\"dots.png\"\n{letters}"))
        .with("fonts/dots.png", png(3, 7, |x, y| [255 * ((x + y) % 2) as u8; 3]))
        .with("art/room.png", png(640, 400, |_, _| [60, 60, 60]))
        .with("art/rope.png", png(9, 9, |_, _| ROPE))
        .with("art/panel.png", frame(MIDDLE))
        .with("art/lit.png", frame(LIT))
        .with("art/down.png", frame(DOWN))
        .with("art/picked.png", frame(PICKED))
}

/// Past the title screen, at three times the art's size.
fn playing(files: &Files) -> Rig {
    let mut rig = Rig::start(&files.pack()).sized([1920, 1200]);
    rig.press(Command::NewGame);
    rig.idle()
}

#[test]
fn a_frame_keeps_its_corners_and_a_button_shows_each_of_its_states() {
    let mut rig = playing(&themed("style: 'two-click'", ""));
    rig.key(Key::Escape);
    let (panel, picture) = (rig.sight_of(&Command::Panel).unwrap(), rig.picture().unwrap());
    let inside = |x: f32, y: f32| pixel(&picture, [panel.x + x, panel.y + y]);
    assert_eq!([inside(3.0, 3.0), inside(panel.w - 3.0, panel.h - 3.0)], [CORNER; 2]);
    assert_eq!([inside(9.0, 3.0), inside(3.0, panel.h / 2.0), inside(9.0, 9.0)], [EDGE, EDGE, MIDDLE]);

    let face = |rig: &mut Rig, command: &Command| {
        let cell = rig.sight_of(command).unwrap();
        pixel(&rig.picture().unwrap(), [cell.x + 18.0, cell.centre()[1]])
    };
    let history = Command::Open(Screen::History);
    let at = rig.sight_of(&history).unwrap().centre();
    assert_eq!([face(&mut rig, &Command::Resume), face(&mut rig, &history)], [PICKED, MIDDLE]);
    rig.hover(at);
    assert_eq!(face(&mut rig, &history), LIT);
    rig.send(ShellEvent::Pointer(Pointer::Mouse, Phase::Down, at));
    assert_eq!(face(&mut rig, &history), DOWN);
}

/// The first pixel that differs from the corner of its art pixel, of three by three from the window's corner.
fn off_the_grid(picture: &RgbaImage) -> Option<(u32, u32)> {
    let rgb = |x, y| pixel(picture, [x as f32, y as f32]);
    picture.enumerate_pixels().map(|(x, y, _)| (x, y)).find(|&(x, y)| !near(rgb(x, y), rgb(x - x % 3, y - y % 3)))
}

#[test]
fn in_a_pixel_game_with_a_theme_everything_is_on_the_grid() {
    // Without art the things would be drawn as smooth grey shapes, so the room is shown from where none is in sight.
    let files = themed("style: 'two-click'", "cursors: { pointer: 'panel' },").with(
        "rooms/hall.json5",
        "{ name: 'Hall', decor: 'room', hero: false, hotspots: { bell: { name: 'bell' } },
           on: [{ verb: 'use', a: 'bell', do: ['Dong.', { choice: [{ text: 'Again.', do: [{ end: true }] }] }] }] }",
    );
    let mut rig =
        Rig::start(&files.with("layout/hall.json5", "{ hotspots: { bell: { rect: [99, 99, 30, 30] } } }").pack());
    rig = rig.sized([1920, 1200]);
    let check = |rig: &mut Rig, what: &str| assert_eq!(off_the_grid(&rig.picture().unwrap()), None, "{what}");
    check(&mut rig, "the title");
    rig.press(Command::NewGame);
    rig.press(Command::Bag);
    rig.press(Command::Reveal);
    rig.hover(rig.anchor("bell").map(|at| at + 1.0));
    check(&mut rig, "the bag, a marker, a toast, the sentence and the cursor");
    for screens in [
        vec![Command::Open(Screen::Journal)],
        vec![Command::Open(Screen::Pause), Command::Open(Screen::Save), Command::Save(1), Command::Open(Screen::Pause)],
        vec![Command::Open(Screen::Pause), Command::Open(Screen::Load)],
        vec![
            Command::Open(Screen::Pause),
            Command::Open(Screen::Settings(Tab::General)),
            Command::TurnTo(Screen::Settings(Tab::Text)),
        ],
    ] {
        for command in screens {
            rig.press(command.clone());
            check(&mut rig, &format!("{command:?}"));
            assert!(rig.control(&Command::Change(Setting::VerbStyle)).is_none());
        }
        while rig.screen().is_some() {
            rig.key(Key::Escape);
        }
    }
    rig.change_game(|game| game.input(Input::act("use", "bell", None))).unwrap();
    check(&mut rig, "a line");
    rig.settle();
    check(&mut rig, "a choice");
    rig.press(Command::Choose(0));
    assert_eq!(rig.screen(), Some(Screen::Ending));
    check(&mut rig, "the ending");
}

#[test]
fn a_cursor_moves_in_time_or_is_the_held_item_and_a_still_one_draws_nothing() {
    let cursors = "cursors: { pointer: { image: 'panel', hot: [3, 3] }, verbs: { take: { image: ['lit', 'down'], fps: 2, hot: [3, 3] } } },";
    let mut rig = playing(&themed("style: 'two-click'", cursors));
    let under = |rig: &mut Rig, at: [f32; 2]| pixel(&rig.picture().unwrap(), at);
    let (wall, penny) = (rig.at(450.0, 60.0), rig.anchor("penny"));
    rig.hover(wall);
    assert_eq!(under(&mut rig, wall), MIDDLE);
    assert_eq!((rig.next_wake().filter(|_| !rig.stats().loading), rig.needs_frame()), (None, false));

    rig.hover(penny);
    assert!(rig.words().contains(&"penny") && !rig.shows("Take"), "{:?}", rig.words());
    let first = under(&mut rig, penny);
    rig.load_ahead();
    let wait = rig.next_wake().unwrap();
    rig.advance(wait);
    assert!([[LIT, DOWN], [DOWN, LIT]].contains(&[first, under(&mut rig, penny)]) && wait <= 500);

    rig.press(Command::Bag);
    rig.press(Command::Item("rope".into()));
    rig.hover(wall);
    assert_eq!(under(&mut rig, wall), ROPE);
}

#[test]
fn a_menu_sounds_as_it_opens_although_it_stops_the_story() {
    let (capture, bundle) = (Capture::default(), themed("", "sounds: { open: 'bell' },").pack());
    let mut rig = Rig::with(&bundle, |options| options.sound = Some(Box::new(capture.clone())));
    let is_heard = |rig: &Rig| capture.take(rig.mixer(), 100).iter().any(|sample| sample.abs() > 0.01);
    rig.press(Command::NewGame);
    rig.press(Command::Reveal);
    assert!(!is_heard(&rig));
    rig.press(Command::Open(Screen::Pause));
    assert!(is_heard(&rig));
}

#[test]
fn each_part_stands_where_the_skin_places_it() {
    let places =
        "places: { tools: 'bottom-left', bag: 'top', menus: 'right', titleMenu: [100, 100], sentence: 'bottom' },";
    let mut rig = Rig::start(&themed("style: 'two-click'", places).pack()).sized([1920, 1200]);
    let thirds = |area: wayfare_player::Area| [area.centre()[0] / 640.0, area.centre()[1] / 400.0].map(|at| at as u8);
    assert_eq!(thirds(rig.sight_of(&Command::Quit).unwrap()), [2, 2]);
    rig.press(Command::NewGame);
    rig = rig.idle();
    rig.press(Command::Bag);
    assert_eq!([Command::Bag, Command::Panel].map(|part| thirds(rig.sight_of(&part).unwrap())), [[0, 2], [1, 0]]);
    rig.hover(rig.anchor("bell"));
    assert_eq!(thirds(rig.texts().iter().find(|text| text.text() == "Use bell").unwrap().area()), [1, 2]);
    rig.key(Key::Function(5));
    assert!(rig.sight_of(&Command::Panel).unwrap().right() > 1900.0);
}

#[test]
fn settings_and_saves_stand_on_the_art_of_the_buttons() {
    let mut rig = playing(&themed("style: 'two-click'", ""));
    for (screen, row) in
        [(Screen::Settings(Tab::General), Command::Change(Setting::ReducedMotion)), (Screen::Save, Command::Save(2))]
    {
        rig.key(Key::Escape);
        rig.press(Command::Open(screen));
        let cell = rig.sight_of(&row).unwrap();
        rig.hover(cell.centre());
        assert_eq!(pixel(&rig.picture().unwrap(), [cell.right() - 12.0, cell.centre()[1]]), LIT, "{screen:?}");
        rig.key(Key::Escape);
        rig.key(Key::Escape);
    }
}

/// Whether a text that shows has both light and dark pixels.
fn stands_out(rig: &mut Rig, words: &str) -> bool {
    let area = rig.texts().iter().find(|text| text.text() == words).unwrap_or_else(|| panic!("no {words}")).area();
    let picture = rig.picture().unwrap();
    let greens: Vec<_> = (0..area.w as u32)
        .flat_map(|x| (0..area.h as u32).map(move |y| [area.x + x as f32, area.y + y as f32]))
        .map(|at| pixel(&picture, at)[1])
        .collect();
    greens.iter().any(|&green| green > 180) && greens.iter().any(|&green| green < 70)
}

#[test]
fn paper_menus_on_a_dark_ground_leave_every_text_legible() {
    let colors = "colors: { panel: '#e8e0d0', text: '#202030', accent: '#902030', ground: '#000000' },";
    let files = themed("style: 'two-click'", colors).with(
        "rooms/hall.json5",
        "{ name: 'Hall', decor: 'room', hero: false, hotspots: { bell: { name: 'bell' } },
           on: [{ verb: 'use', a: 'bell', do: [{ ask: 'word' }, { end: true }] }] }",
    );
    let mut rig = playing(&files.with("layout/hall.json5", "{ hotspots: { bell: { rect: [99, 199, 30, 30] } } }"));
    rig.press(Command::Reveal);
    assert!(stands_out(&mut rig, "bell"), "a hotspot's name");
    rig.touch(Pointer::Mouse, rig.anchor("bell"));
    rig.advance(1000);
    rig.send(ShellEvent::Text("rope".into()));
    assert!(stands_out(&mut rig, "rope"), "a typed answer");
    rig.press(Command::Submit);
    rig.advance(10_000);
    let title = rig.game().text(rig.game().story().presentation.title).to_owned();
    assert!(stands_out(&mut rig, &title), "the ending's title");
}

#[test]
fn a_long_title_at_a_side_wraps_and_leaves_the_other_side_clear() {
    let files = themed("", "places: { titleLogo: [0, 10], titleMenu: [0, 90] },");
    let title = "The Extraordinary Disappearance of the Midnight Train";
    let game = std::fs::read_to_string(files.path().join("game.json5")).unwrap();
    let game = game.replace(", logo: 'rope'", "").replacen("title: '", &format!("title: '{title} "), 1);
    let rig = Rig::start(&files.with("game.json5", game).pack()).sized([1920, 1200]);
    let name = rig.texts().iter().find(|text| text.text().starts_with(title)).unwrap().area();
    assert!(name.right() <= 960.0 && name.bottom() <= rig.sight_of(&Command::NewGame).unwrap().y, "{name:?}");
}

#[test]
fn over_the_scene_a_list_of_choices_stands_in_the_box_of_the_lines_clear_of_the_hero() {
    let files = themed("style: 'two-click'", "").with("speech.json5", "{ style: 'portrait', choices: 'list' }");
    let files = files.with(
        "rooms/hall.json5",
        "{ name: 'Hall', decor: 'room', hotspots: { bell: { name: 'bell' } },
           on: [{ verb: 'use', a: 'bell', do: [{ choice: [{ text: 'No.' }, { text: 'Yes.', do: [{ end: true }] }] }] }] }",
    );
    let layout =
        "{ entries: { default: [300, 390] }, hotspots: { bell: { rect: [99, 199, 30, 30], approach: [300, 390] } } }";
    let mut rig = playing(&files.with("layout/hall.json5", layout));
    rig.touch(Pointer::Mouse, rig.anchor("bell"));
    rig.advance(5000);
    let (row, menu) =
        (rig.sight_of(&Command::Choose(1)).unwrap(), rig.sight_of(&Command::Open(Screen::Pause)).unwrap());
    assert!(row.bottom() < 400.0 && row.overlap(menu).is_none(), "{row:?}");
    assert_eq!(pixel(&rig.picture().unwrap(), [row.right() - 20.0, row.centre()[1]]), MIDDLE);
    rig.press(Command::Choose(1));
    assert!(rig.game().ended());
}

#[test]
fn over_a_placed_menu_a_tall_logo_stays_whole() {
    let files =
        themed("style: 'two-click'", "places: { titleMenu: 'left' },").with("art/rope.png", png(40, 305, |_, _| ROPE));
    let mut rig = Rig::start(&files.pack()).sized([1920, 1200]);
    let (first, last) = (rig.sight_of(&Command::NewGame).unwrap(), rig.sight_of(&Command::Quit).unwrap());
    let picture = rig.picture().unwrap();
    let logo = (0..first.y as u32).filter(|&y| pixel(&picture, [first.centre()[0], y as f32]) == ROPE).count();
    assert_eq!(logo, 915);
    assert!(last.h >= 48.0 && last.bottom() <= 1200.0, "{last:?}");
}

//! The title, the pause menu, saves and settings.

use wayfare_player::{Command, Key, Phase, Pointer, Screen, Setting, ShellEvent, Tab};

use crate::games::{Files, INN, inn};
use crate::rig::{FINGER, Rig};

pub fn open_settings(rig: &mut Rig, tab: Tab) {
    rig.press(Command::Open(Screen::Pause));
    rig.press(Command::Open(Screen::Settings(Tab::General)));
    rig.press(Command::TurnTo(Screen::Settings(tab)));
}

pub fn change(rig: &mut Rig, tab: Tab, setting: Setting) {
    open_settings(rig, tab);
    rig.press(Command::Change(setting));
    rig.key(Key::Escape);
    rig.key(Key::Escape);
}

#[test]
fn a_game_without_a_title_screen_resumes_its_autosave_at_once() {
    let mut rig = Rig::start(&INN);
    assert_eq!(rig.screen(), None);
    rig.settle();
    rig.act("take", "penny");
    rig.flush();
    assert!(rig.successor().holds("coin"));
}

#[test]
fn the_title_offers_to_continue_only_once_there_is_a_game_and_asks_before_replacing_it() {
    let mut rig = Rig::start(&inn().and("titleScreen: {}").pack());
    assert_eq!((rig.screen(), rig.control(&Command::Continue)), (Some(Screen::Title), None));
    rig.send(ShellEvent::Focus(false));
    rig.flush();
    assert!(rig.successor().control(&Command::Continue).is_none(), "the title itself is never saved");
    rig.press(Command::NewGame);
    rig.act("take", "penny");
    rig.press(Command::Open(Screen::Pause));
    rig.press(Command::ToTitle);
    rig.press(Command::Open(Screen::ConfirmNewGame));
    rig.key(Key::Enter);
    assert_eq!(rig.screen(), Some(Screen::Title), "Enter alone declines");
    rig.press(Command::Continue);
    assert!(rig.holds("coin"));
}

#[test]
fn the_menu_stops_the_story_and_nothing_leaks_through_it() {
    for toggle in [ShellEvent::Key(Key::Escape), ShellEvent::Back] {
        let mut rig = Rig::start(&INN).idle();
        rig.begin("look", "table");
        rig.send(toggle.clone());
        assert_eq!(rig.screen(), Some(Screen::Pause));
        rig.advance(60_000);
        assert_eq!(rig.next_wake(), None);
        rig.send(toggle.clone());
        assert!(rig.shows("A table."));
        rig.settle();

        let stood = rig.game().position();
        rig.send(ShellEvent::Pointer(FINGER, Phase::Down, rig.at(30.0, 380.0)));
        rig.send(toggle.clone());
        rig.send(ShellEvent::Pointer(FINGER, Phase::Up, rig.at(30.0, 380.0)));
        let resume = rig.control(&Command::Resume).unwrap().area.centre();
        rig.touch(Pointer::Mouse, resume);
        rig.touch(Pointer::Mouse, resume);
        rig.settle();
        assert_eq!((rig.screen(), rig.game().position()), (None, stood));
    }
}

#[test]
fn a_slot_shows_its_thumbnail_place_and_date_and_loads() {
    let mut rig = Rig::start(&INN).sized([800, 600]).idle();
    rig.draw().unwrap();
    rig.key(Key::Function(5));
    let empty = rig.picture().unwrap();
    let slot = rig.control(&Command::Save(1)).unwrap().area;
    rig.press(Command::Save(1));
    rig.flush();
    assert!(rig.shows("Game saved."));
    rig.act("take", "penny");

    rig.key(Key::Function(5));
    let label = &rig.control(&Command::Open(Screen::ConfirmOverwrite(1))).unwrap().label;
    assert!(label.starts_with("Slot 1. Hall. 20"), "{label}");
    let spot = [slot.x + 50.0, slot.centre()[1]];
    assert!(
        crate::rig::pixel(&rig.picture().unwrap(), spot)[0] > crate::rig::pixel(&empty, spot)[0] + 25,
        "the grey room shows"
    );
    rig.key(Key::Escape);
    rig.key(Key::Function(9));
    rig.press(Command::Load(Some(1)));
    assert!(!rig.holds("coin") && rig.screen().is_none());
}

#[test]
fn a_damaged_autosave_falls_back_and_says_so() {
    let mut rig = Rig::start(&INN).idle();
    rig.act("take", "penny");
    rig.flush();
    rig.act("use", "tank");
    rig.flush();
    std::fs::write(crate::lifecycle::autosave(rig.data.path()), "torn").unwrap();
    let next = rig.successor();
    assert!(next.holds("coin") && !next.holds("fuel"));
    assert!(next.shows("the one before it was loaded"));
}

#[test]
fn a_disk_that_cannot_be_written_is_reported_and_play_goes_on() {
    let blocked = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::with(&INN, |options| options.data_dir = Some(blocked.path().join("saves")));
    rig.press(Command::Open(Screen::Pause));
    rig.press(Command::Open(Screen::Save));
    rig.press(Command::Save(1));
    rig.flush();
    assert!(rig.shows("could not be saved"), "{:?}", rig.words());
    rig.act("take", "penny");
    assert!(rig.holds("coin"));
}

#[test]
fn settings_take_effect_and_are_kept() {
    let mut rig = Rig::start(&INN).idle();
    change(&mut rig, Tab::Text, Setting::WaitForTap);
    change(&mut rig, Tab::Text, Setting::Captions);
    change(&mut rig, Tab::General, Setting::ReducedMotion);
    open_settings(&mut rig, Tab::Sound);
    let music = rig.control(&Command::Change(Setting::MusicVolume)).unwrap().area;
    rig.send(ShellEvent::Pointer(FINGER, Phase::Down, [music.x + music.w * 0.7, music.centre()[1]]));
    rig.send(ShellEvent::Pointer(FINGER, Phase::Up, [music.x, music.y]));
    rig.key(Key::Escape);
    rig.key(Key::Escape);
    rig.key(Key::Function(11));
    assert!(rig.settings().fullscreen && rig.settings().volumes.music == 0.0 && rig.settings().volumes.effects == 1.0);

    let steady = rig.at(0.0, 0.0);
    rig.begin("use", "bell");
    assert!(rig.shows("A bell rings"));
    for _ in 0..8 {
        rig.advance(70);
        assert_eq!(rig.at(0.0, 0.0).map(f32::round), steady, "the screen does not shake");
    }
    rig.advance(60_000);
    assert!(rig.shows("Who is there?"));
    rig.flush();
    assert_eq!(rig.successor().settings(), rig.settings());
}

#[test]
fn the_history_keeps_what_was_said_and_opens_at_its_end() {
    let mut rig = Rig::start(&INN).on_a_phone().idle();
    rig.act("look", "penny");
    for _ in 0..7 {
        rig.act("look", "table");
    }
    rig.press(Command::Open(Screen::Pause));
    rig.press(Command::Open(Screen::History));
    assert!(rig.shows("A table.") && !rig.shows("It shines."));
    rig.send(ShellEvent::Pointer(FINGER, Phase::Down, [800.0, 200.0]));
    rig.send(ShellEvent::Pointer(FINGER, Phase::Up, [800.0, 760.0]));
    assert!(rig.shows("It shines."));
}

#[test]
fn the_ending_leads_to_the_credits_and_is_not_what_the_autosave_resumes() {
    let mut rig = Rig::start(&INN).idle();
    rig.act("use", "bed");
    assert_eq!(rig.screen(), Some(Screen::Ending));
    rig.press(Command::Open(Screen::Credits));
    assert!(rig.shows("Written at the inn"));
    rig.key(Key::Escape);
    rig.press(Command::Quit);
    assert!(rig.closed());
    assert!(!rig.successor().game().ended());
}

#[test]
fn a_sounds_own_caption_shows_wherever_it_starts() {
    let game = "{
        id: 'shop', title: 'Shop', start: { room: 'street' },
        audio: {
            sfx: { bell: 'tone.ogg', clock: 'tone.ogg' }, music: { waltz: 'tone.ogg' },
            captions: { bell: 'A shop bell', clock: 'A clock ticks', waltz: 'A slow waltz' },
        },
    }";
    let shop = "{
        name: 'Shop', music: 'waltz', ambience: [{ sfx: 'clock' }], hotspots: { desk: { name: 'desk' } },
        exits: { out: { name: 'way out', to: 'street' } },
        on: [{ verb: 'use', a: 'desk', do: [{ sfx: 'bell', caption: 'An impatient ring' }] }],
    }";
    let files = Files::new()
        .with("game.json5", game)
        .with("audio/tone.ogg", include_bytes!("../../sounds/tone.ogg"))
        .with("rooms/street.json5", "{ name: 'Street', exits: { door: { name: 'door', to: 'shop', sfx: 'bell' } } }")
        .with("layout/street.json5", "{ hotspots: { door: { rect: [300, 220, 60, 130] } } }")
        .with("rooms/shop.json5", shop)
        .with(
            "layout/shop.json5",
            "{ hotspots: { desk: { rect: [300, 280, 60, 70] }, out: { rect: [0, 220, 60, 130] } } }",
        );
    let mut rig = Rig::start(&files.pack()).idle();
    let shown = |rig: &Rig| ["A shop bell", "A clock ticks", "A slow waltz"].map(|caption| rig.shows(caption));
    rig.begin("use", "door");
    assert_eq!((rig.game().room(), shown(&rig)), ("shop", [false; 3]));

    change(&mut rig, Tab::Text, Setting::Captions);
    rig.advance(100);
    assert_eq!(shown(&rig), [false, true, true], "what is playing already is captioned");
    rig.advance(20_000);
    rig.begin("use", "desk");
    assert!(rig.shows("An impatient ring"));
    assert_eq!(shown(&rig), [false; 3], "a loop is captioned once, and a command's caption comes first");

    rig.act("use", "out");
    rig.begin("use", "door");
    assert_eq!(shown(&rig), [true, true, false], "the street has no music of its own, so the waltz never stopped");
}

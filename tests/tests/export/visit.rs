//! Plays the start of the exported sample by real clicks and keys. A player without a window is given the same input,
//! and says where to click and what the screen should show.

use std::path::Path;

use image::RgbImage;
use wayfare_engine::{Bundle, Game};
use wayfare_player::{Command as Press, Key, Options, Phase, Pointer, Shell, ShellEvent};
use wayfare_tests::display::{Display, Running, eventually};

use super::*;

pub const SAMPLE: &str = "the-late-post";
pub const SAMPLE_WINDOW: &str = "^The.Late.Post$";

pub fn xdotool(display: &Display, words: &str) -> Option<String> {
    let (output, _) = run(display.command("xdotool").args(words.split(' ')));
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

/// The whole screen. A copy is left as `target/tmp/<name>.png`, to be looked at.
pub fn screenshot(display: &Display, name: &str) -> RgbImage {
    let dump = run(display.command("xwd").args(["-root", "-silent"])).0.stdout;
    let field = |number: usize| u32::from_be_bytes(dump[4 * number..][..4].try_into().unwrap());
    let (header, width, height, row, colours) = (field(0), field(4), field(5), field(12), field(19));
    let bytes_per_pixel = field(11) / 8;
    let picture = RgbImage::from_fn(width, height, |x, y| {
        let pixel = &dump[(header + 12 * colours + y * row + bytes_per_pixel * x) as usize..];
        [pixel[2], pixel[1], pixel[0]].into()
    });
    picture.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"))).unwrap();
    picture
}

/// Where a game's picture is on a display.
#[derive(Clone, Copy)]
pub struct Place {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Place {
    /// Waits for a window whose name matches, and gives it the keyboard.
    pub fn of_window(display: &Display, name: &str) -> Self {
        let window = eventually("a window opened", || xdotool(display, &format!("search --onlyvisible --name {name}")));
        xdotool(display, &format!("windowfocus --sync {window}")).unwrap();
        let geometry = xdotool(display, &format!("getwindowgeometry --shell {window}")).unwrap();
        let numbers: Vec<u32> = geometry.lines().map(|line| line.split_once('=').unwrap().1.parse().unwrap()).collect();
        Self { corner: [numbers[1], numbers[2]], size: [numbers[3], numbers[4]] }
    }
}

pub struct Visit<'a> {
    /// Begins the names of the screenshots.
    name: &'a str,
    display: &'a Display,
    place: Place,
    bundle: Bundle,
    twin: Shell,
    twins_saves: TempDir,
}

impl<'a> Visit<'a> {
    /// Waits for the game's first picture.
    pub fn begin(name: &'a str, display: &'a Display, place: Place, bundle: &Path) -> Self {
        let (bundle, twins_saves) = (wayfare_player::open_bundle(bundle).unwrap(), TempDir::new().unwrap());
        let twin = twin(&bundle, twins_saves.path(), place);
        let mut visit = Self { name, display, place, bundle, twin, twins_saves };
        visit.see("start");
        visit
    }

    /// Starts a new game, goes through the first exit, saves in a slot and quits.
    pub fn play_and_quit(&mut self, game: &mut Running, saves: &Path) {
        self.press(Press::NewGame);
        self.rest(saves);
        self.see("first-room");

        let first = self.twin.game().room().to_owned();
        let exit = self.twin.game().targets().into_iter().find(|target| target.id == "to_town").unwrap();
        self.click(self.twin.stage().screen_point(exit.anchor));
        self.twin.advance(20_000);
        assert_ne!(self.twin.game().room(), first);
        eventually("the hero went through the exit", || self.saved(&saves.join("autosave.save")));
        self.rest(saves);
        self.see("second-room");

        self.key("F5", Key::Function(5));
        self.see("slots");
        self.press(Press::Save(1));
        eventually("the slot was written", || self.saved(&saves.join("slot-1.save")));
        self.key("Escape", Key::Escape);
        self.see("menu");
        self.press(Press::Quit);
        assert!(eventually("the game ended", || game.0.try_wait().unwrap()).success());
    }

    /// For when the game has been started again.
    pub fn resume(&mut self, place: Place) {
        (self.place, self.twin) = (place, twin(&self.bundle, self.twins_saves.path(), place));
        self.see("title-again");
        self.press(Press::Continue);
        self.twin.advance(2000);
        assert_eq!(self.twin.screen(), None);
        self.see("resumed");
    }

    /// The save in this file, if it is in the twin's room.
    fn saved(&self, file: &Path) -> Option<Game> {
        let mut game = Game::new(self.bundle.clone(), 0);
        game.load(&fs::read(file).ok()?).ok()?;
        (game.room() == self.twin.game().room()).then_some(game)
    }

    /// Skips scenes until the game has saved itself at rest.
    fn rest(&mut self, saves: &Path) {
        self.twin.change_game(Game::settle);
        self.twin.advance(20_000);
        eventually("the game came to rest", || {
            xdotool(self.display, "key BackSpace sleep 0.5");
            self.saved(&saves.join("autosave.save")).filter(Game::at_rest)
        });
    }

    fn key(&mut self, name: &str, key: Key) {
        xdotool(self.display, &format!("key {name}")).unwrap();
        self.twin.send(ShellEvent::Key(key));
        self.twin.advance(500);
    }

    fn press(&mut self, command: Press) {
        let control = self.twin.controls().iter().find(|control| control.command == command);
        self.click(control.unwrap_or_else(|| panic!("there is no {command:?}")).area.centre());
    }

    fn click(&mut self, at: [f32; 2]) {
        let [x, y] = [0, 1].map(|axis| self.place.corner[axis] + at[axis] as u32);
        xdotool(self.display, &format!("mousemove {x} {y} sleep 0.3 click 1 sleep 0.5")).unwrap();
        for phase in [Phase::Move, Phase::Down, Phase::Up] {
            self.twin.send(ShellEvent::Pointer(Pointer::Mouse, phase, at));
        }
        self.twin.advance(500);
    }

    /// Waits until the screen shows what the twin does, but for what moves.
    fn see(&mut self, moment: &str) {
        let (wanted, [left, top]) = (self.twin.picture().unwrap(), self.place.corner);
        eventually(&format!("the screen showed: {moment}"), || {
            std::thread::sleep(std::time::Duration::from_millis(500));
            let screen = screenshot(self.display, &format!("{}-{moment}", self.name));
            let sampled: Vec<_> = wanted.enumerate_pixels().step_by(7).collect();
            let alike = sampled.iter().filter(|(x, y, pixel)| {
                let shown = screen.get_pixel_checked(left + x, top + y);
                shown.is_some_and(|shown| shown.0.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) <= 8))
            });
            (alike.count() * 10 >= sampled.len() * 9).then_some(())
        });
    }
}

fn twin(bundle: &Bundle, saves: &Path, place: Place) -> Shell {
    let mut options = Options::default();
    options.data_dir = Some(saves.into());
    let mut twin = Shell::new(bundle.clone(), options).unwrap();
    twin.send(ShellEvent::Resized { size: place.size, density: 1.0 });
    twin
}

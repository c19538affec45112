//! A player without a window, and the hands that work it.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use tempfile::TempDir;
use wayfare_engine::{Bundle, Point};
use wayfare_player::{Command, Control, Insets, Key, Options, Phase, Pointer, Shell, ShellEvent};

pub const FINGER: Pointer = Pointer::Finger(1);
/// A phone on its side, with a notch: 844 by 390 units.
pub const PHONE: ([u32; 2], f32) = ([1688, 780], 2.0);
pub const NOTCH: Insets = Insets { left: 94.0, top: 0.0, right: 94.0, bottom: 42.0 };

pub struct Rig {
    shell: Shell,
    pub data: Arc<TempDir>,
}

impl Deref for Rig {
    type Target = Shell;

    fn deref(&self) -> &Shell {
        &self.shell
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Shell {
        &mut self.shell
    }
}

impl Rig {
    pub fn start(bundle: &Bundle) -> Self {
        Self::with(bundle, |_| {})
    }

    pub fn with(bundle: &Bundle, adjust: impl FnOnce(&mut Options)) -> Self {
        Self::in_folder(bundle, Arc::new(TempDir::new().unwrap()), adjust)
    }

    pub fn in_folder(bundle: &Bundle, data: Arc<TempDir>, adjust: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        (options.data_dir, options.seed) = (Some(data.path().into()), Some(1));
        adjust(&mut options);
        Self { shell: Shell::new(bundle.clone(), options).unwrap(), data }
    }

    /// Another process that finds only what this one has put on the disk so far.
    pub fn successor(&self) -> Self {
        Self::in_folder(self.game().bundle(), self.data.clone(), |_| {})
    }

    pub fn sized(mut self, size: [u32; 2]) -> Self {
        self.send(ShellEvent::Resized { size, density: 1.0 });
        self
    }

    pub fn on_a_phone(mut self) -> Self {
        self.send(ShellEvent::Resized { size: PHONE.0, density: PHONE.1 });
        self.send(ShellEvent::Insets(NOTCH));
        self
    }

    /// Past the intro and the hint on how to play.
    pub fn idle(mut self) -> Self {
        self.settle();
        self.advance(20_000);
        self
    }

    /// Not left to `DerefMut`, through which an event could not be built from the rig in the same expression.
    pub fn send(&mut self, event: ShellEvent) {
        self.shell.send(event);
    }

    pub fn key(&mut self, key: Key) {
        self.send(ShellEvent::Key(key));
    }

    pub fn touch(&mut self, pointer: Pointer, at: [f32; 2]) {
        self.send(ShellEvent::Pointer(pointer, Phase::Down, at));
        self.advance(40);
        self.send(ShellEvent::Pointer(pointer, Phase::Up, at));
    }

    pub fn control(&self, command: &Command) -> Option<&Control> {
        self.controls().iter().find(|control| control.command == *command)
    }

    /// Taps the middle of a control, and waits long enough that the next tap is a new one.
    pub fn press(&mut self, command: Command) {
        let shown: Vec<_> = self.controls().iter().map(|control| &control.command).collect();
        let area = self.control(&command).and_then(|control| control.visible);
        let at = area.unwrap_or_else(|| panic!("{command:?} is not in sight among {shown:?}")).centre();
        self.touch(FINGER, at);
        self.advance(310);
    }

    pub fn at(&self, x: f64, y: f64) -> [f32; 2] {
        self.stage().screen_point(Point::new(x, y))
    }

    pub fn anchor(&self, target: &str) -> [f32; 2] {
        let found = self.game().targets().into_iter().find(|known| known.id == target);
        self.stage().screen_point(found.unwrap_or_else(|| panic!("no {target} in {}", self.game().room())).anchor)
    }

    /// Picks the verb, taps the target, and lets the hero get there.
    pub fn begin(&mut self, verb: &str, target: &str) {
        self.press(Command::Verb(verb.into()));
        self.touch(FINGER, self.anchor(target));
        for _ in 0..200 {
            let before = self.game().position();
            self.advance(100);
            if !self.game().at_rest() || self.game().position() == before {
                return;
            }
        }
    }

    pub fn act(&mut self, verb: &str, target: &str) {
        self.begin(verb, target);
        self.settle();
    }

    /// Lets time pass until the hero stands still at rest, or the player is asked something.
    pub fn settle(&mut self) {
        for _ in 0..2000 {
            let (before, resting) = (self.game().position(), self.game().at_rest());
            self.advance(450);
            let still = resting && self.game().at_rest() && self.game().position() == before;
            if still || self.screen().is_some() || !self.game().choices().is_empty() || self.game().question().is_some()
            {
                return self.advance(450);
            }
        }
        panic!("the game never comes to rest");
    }

    pub fn words(&self) -> Vec<&str> {
        self.texts().iter().map(|shown| shown.text()).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.words().iter().any(|text| text.contains(part))
    }

    pub fn holds(&self, item: &str) -> bool {
        self.game().bag().iter().any(|held| held.id == item)
    }

    /// Draws, and waits until all that may be needed next is loaded.
    pub fn load_ahead(&mut self) {
        self.draw().unwrap();
        while self.stats().loading {
            std::thread::sleep(std::time::Duration::from_millis(3));
            self.advance(0);
        }
    }
}

pub fn pixel(picture: &RgbaImage, [x, y]: [f32; 2]) -> [u8; 3] {
    let Rgba([r, g, b, _]) = *picture.get_pixel(x as u32, y as u32);
    [r, g, b]
}

pub fn near(a: [u8; 3], b: [u8; 3]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 3)
}

/// Compares with `tests/pictures/<name>.png`. Drivers round differently, so a few pixels may be a little off. A failure
/// writes what was drawn and the difference; `WAYFARE_BLESS=1` takes what was drawn as right.
pub fn assert_looks_like(name: &str, drawn: &RgbaImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("pictures/{name}.png"));
    if std::env::var_os("WAYFARE_BLESS").is_some() {
        return image::DynamicImage::from(drawn.clone()).into_rgb8().save(&path).unwrap();
    }
    let expected = image::open(&path).unwrap().into_rgba8();
    let off = |x, y| {
        let differs = |known: &Rgba<u8>| known.0.iter().zip(drawn[(x, y)].0).any(|(a, b)| a.abs_diff(b) > 12);
        expected.get_pixel_checked(x, y).is_none_or(differs)
    };
    let difference =
        RgbaImage::from_fn(drawn.width(), drawn.height(), |x, y| Rgba([255 * u8::from(off(x, y)), 0, 0, 255]));
    let wrong = difference.pixels().filter(|pixel| pixel[0] > 0).count();
    if wrong > 60 || expected.dimensions() != drawn.dimensions() {
        let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        drawn.save(stem.with_extension("drawn.png")).unwrap();
        difference.save(stem.with_extension("difference.png")).unwrap();
        panic!("{wrong} pixels differ from {}: see {}.difference.png", path.display(), stem.display());
    }
}

//! Pictures and taps: what a point hits, how large things are drawn, scrolling, and targets that nothing can hit.

mod fades;
mod geometry;
mod hidden;
mod loops;
mod masks;
mod reach;
mod scrolling;
mod sizes;
mod tweens;

use image::{Rgba, RgbaImage};
use tempfile::TempDir;
use wayfare_engine::{Draw, Frame, Game, Point, Rect};
use wayfare_pack::{Packed, Packer, Play};

const FLOOR: &str = "walk: { area: [[10, 300], [630, 300], [630, 395], [10, 395]] }";

/// A game that starts in a room called `hall`.
struct Hall(TempDir);

impl Hall {
    /// Each argument is the fields of a file.
    fn new(game: &str, room: &str, layout: &str) -> Self {
        Self(TempDir::new().unwrap())
            .with("game", &format!("id: 'hall', title: 'Hall', start: {{ room: 'hall' }}, {game}"))
            .with("rooms/hall", &format!("name: 'Hall', {room}"))
            .with("layout/hall", layout)
    }

    fn with(self, name: &str, fields: &str) -> Self {
        std::fs::write(self.path(&format!("{name}.json5")), format!("{{ {fields} }}")).unwrap();
        self
    }

    /// Adds a picture that is clear wherever it is not `solid`.
    fn art(self, name: &str, [width, height]: [u32; 2], solid: impl Fn(u32, u32) -> bool) -> Self {
        let pixel = |x, y| Rgba([200, 60, 60, if solid(x, y) { 255 } else { 0 }]);
        RgbaImage::from_fn(width, height, pixel).save(self.path(&format!("art/{name}.png"))).unwrap();
        self
    }

    fn block(self, name: &str, size: [u32; 2]) -> Self {
        self.art(name, size, |_, _| true)
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        let path = self.0.path().join("game").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    #[track_caller]
    fn pack(&self) -> Packed {
        let packed = Packer::new(self.0.path().join("game")).cache(self.0.path().join("cache")).pack();
        assert!(packed.bundle().is_some(), "{:#?}", packed.diagnostics);
        packed
    }

    #[track_caller]
    fn play(&self) -> Play {
        Play::start(self.pack().bundle().unwrap().clone(), 0)
    }

    /// Each warning with this code, hint included.
    #[track_caller]
    fn warnings(&self, code: &str) -> Vec<String> {
        let found = self.pack().diagnostics.into_iter().filter(|it| it.code.name() == code);
        found.map(|it| it.to_string()).collect()
    }
}

fn frame(game: &Game) -> Frame {
    let mut frame = Frame::default();
    game.draw(&mut frame);
    frame
}

/// Where each picture is drawn, from back to front.
fn pictures(play: &Play) -> Vec<Rect> {
    let rect = |draw| if let Draw::Art { rect, .. } = draw { Some(rect) } else { None };
    frame(play.game()).draws.into_iter().filter_map(rect).collect()
}

/// The target at a point, or `floor`.
fn at(play: &Play, x: u32, y: u32) -> String {
    play.game().target_at(Point::new(x.into(), y.into())).unwrap_or("floor".into())
}

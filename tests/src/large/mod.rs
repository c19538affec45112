//! Writes a playable game of commercial size, the same every time.
//!
//! Each room brings an item, 40 lines, 20 images and a megabyte of art and sound. Rooms lie in a row; ten of them share a
//! character and a piece of music.

mod art;
pub mod sound;
mod story;

use std::path::{Path, PathBuf};
use std::{fs, io};

use fastrand::Rng;

/// Raise this when the game changes, so that kept copies are written again.
const EDITION: u32 = 1;
const ROOMS_A_DISTRICT: usize = 10;
const PROPS: usize = 17;
const FRAMES: usize = 10;
const BYTES_A_ROOM: usize = 1_000_000;

/// A size of the generated game.
#[derive(Clone, Copy, Debug)]
pub struct Large {
    rooms: usize,
}

impl Large {
    /// 500 rooms, 500 items, 20,000 lines, 10,000 images and 500 MB.
    pub const FULL: Self = Self::with_rooms(500);
    pub const TENTH: Self = Self::with_rooms(50);

    /// `rooms` is rounded up to a multiple of ten.
    pub const fn with_rooms(rooms: usize) -> Self {
        Self { rooms: rooms.next_multiple_of(ROOMS_A_DISTRICT) }
    }

    pub fn rooms(self) -> usize {
        self.rooms
    }

    /// Playscript steps that visit every room, from `room0` on, and change nothing else.
    pub fn tour(self) -> Vec<String> {
        vec!["do use east".to_owned(); self.rooms - 1]
    }

    /// The game's folder under `parent`, written unless it is there already.
    pub fn kept_in(self, parent: &Path) -> io::Result<PathBuf> {
        let folder = parent.join(format!("large-{}-{EDITION}", self.rooms));
        if !folder.exists() {
            eprintln!("writing {}", folder.display());
            fs::create_dir_all(parent)?;
            let unfinished = tempfile::tempdir_in(parent)?;
            self.write(unfinished.path())?;
            fs::rename(unfinished.keep(), &folder)?;
        }
        Ok(folder)
    }

    /// Writes the game, with `tests/walkthrough.play`, which takes every item and ends it.
    pub fn write(self, folder: &Path) -> io::Result<()> {
        story::write(folder, self.rooms)?;
        let workers = std::thread::available_parallelism().map_or(1, usize::from);
        let districts = self.rooms / ROOMS_A_DISTRICT;
        std::thread::scope(|scope| {
            let work =
                |worker| (worker..districts).step_by(workers).try_for_each(|district| write_media(folder, district));
            let threads: Vec<_> = (0..workers).map(|worker| scope.spawn(move || work(worker))).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("writing does not panic"))
        })
    }

    /// Edits the line that the hero says of `prop0` in `room0`, which then begins `Take <take>.`. It was written as take 0.
    pub fn reword(folder: &Path, take: u32) -> io::Result<()> {
        let file = folder.join("rooms/room0.json5");
        let text = fs::read_to_string(&file)?;
        let parts = text.split_once("\"Take ").and_then(|(before, rest)| Some((before, rest.split_once('.')?.1)));
        let (before, after) = parts.ok_or_else(|| io::Error::other("this is not a generated game"))?;
        fs::write(file, format!("{before}\"Take {take}.{after}"))
    }
}

fn put(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<usize> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    fs::write(path, bytes).map(|()| bytes.len())
}

fn write_media(folder: &Path, district: usize) -> io::Result<()> {
    let rng = &mut Rng::with_seed(district as u64);
    let mut written = 0;
    let mut add = |name: String, bytes: Vec<u8>| put(folder, &name, &bytes).map(|len| written += len);
    for frame in 0..FRAMES {
        add(format!("art/people/{district}/{frame}.png"), art::sprite(rng, 120, 240))?;
    }
    for room in district * ROOMS_A_DISTRICT..(district + 1) * ROOMS_A_DISTRICT {
        // One backdrop in ten is wider than an atlas page.
        add(format!("art/rooms/{room}/decor.jpg"), art::backdrop(rng, story::width(room), story::VIEW[1]))?;
        for prop in 0..PROPS {
            let [width, height] = [rng.u32(64..192), rng.u32(64..192)];
            add(format!("art/rooms/{room}/prop{prop}.png"), art::sprite(rng, width, height))?;
        }
        add(format!("art/items/{room}.png"), art::sprite(rng, 96, 96))?;
        add(format!("audio/sfx/{room}.wav"), sound::wav(rng, 30_000))?;
        add(format!("audio/lines/{room}.wav"), sound::wav(rng, 60_000))?;
    }
    let music = sound::wav(rng, (ROOMS_A_DISTRICT * BYTES_A_ROOM).saturating_sub(written).max(100_000));
    put(folder, &format!("audio/music/{district}.wav"), &music).map(drop)
}

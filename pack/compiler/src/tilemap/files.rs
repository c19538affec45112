//! Hands a map's files to the `tiled` crate: only from inside the game, and only once they are fit for it.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::GroundError;
use super::prepare::prepare;

/// The files of a game, by their paths in it.
pub trait MapFiles {
    fn text(&mut self, file: &str) -> Result<String, GroundError>;

    /// `None` if it cannot be read as a picture.
    fn image_size(&mut self, file: &str) -> Option<[u32; 2]>;
}

struct Reader<'a> {
    files: &'a mut dyn MapFiles,
    reads: HashMap<String, u32>,
    unreadable: &'a mut HashSet<PathBuf>,
}

/// The map, and those of its images that cannot be read.
pub(super) fn load(file: &str, files: &mut dyn MapFiles) -> Result<(tiled::Map, HashSet<PathBuf>), GroundError> {
    let mut unreadable = HashSet::new();
    let reader = Reader { files, reads: HashMap::new(), unreadable: &mut unreadable };
    let map = tiled::Loader::with_reader(reader).load_tmx_map(file).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast().map_or_else(|other| GroundError::new(format!("{file}: {other}")), |ours| *ours)
        }
        other => GroundError::new(format!("{file}: {other}")),
    })?;
    Ok((map, unreadable))
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = GroundError;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, GroundError> {
        let file = inside_game(path)?;
        let reads = self.reads.entry(file.clone()).or_default();
        *reads += 1;
        if *reads > 8 {
            return Err(GroundError::new(format!("{file} refers to itself")));
        }
        let text = self.files.text(&file)?;
        let mut image_size = |source: &str| {
            let image = path.parent()?.join(source);
            let size = inside_game(&image).ok().and_then(|file| self.files.image_size(&file));
            if size.is_none() {
                self.unreadable.insert(image);
            }
            size
        };
        prepare(&text, &mut image_size).map(Cursor::new).map_err(|what| GroundError::new(format!("{file}: {what}")))
    }
}

/// `path` without `.` and `..`, written with `/`.
pub(super) fn inside_game(path: &Path) -> Result<String, GroundError> {
    let written = path.to_string_lossy();
    let outside = || GroundError::new(format!("\"{written}\" is outside the game's folder"));
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

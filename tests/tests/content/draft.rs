//! Small games that are written as one text, in which a line `--- PATH` begins each file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use wayfare_engine::Bundle;
use wayfare_pack::{Packed, Packer};

const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0z"/></svg>"#;
const TONE: &[u8] = include_bytes!("../../sounds/tone.ogg");

#[derive(Clone, Default)]
pub struct Draft {
    /// An SVG or Ogg file that is left empty is written with a picture or a sound. `mod/` is a mod.
    pub files: BTreeMap<String, String>,
    pub placeholders: bool,
}

/// A draft on disk.
pub struct Written {
    folder: TempDir,
    pub packer: Packer,
}

impl Written {
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("game").join(file)
    }
}

impl Draft {
    pub fn new(text: &str) -> Self {
        Self::default().with(text)
    }

    /// Adds or replaces files.
    pub fn with(mut self, text: &str) -> Self {
        let mut name = None;
        for line in text.lines() {
            if let Some(path) = line.trim_start().strip_prefix("--- ") {
                self.files.insert(path.into(), String::new());
                name = Some(path);
            } else if let Some(file) = name.and_then(|name| self.files.get_mut(name)) {
                file.extend([line, "\n"]);
            }
        }
        self
    }

    /// Replaces `old` wherever it is, in the files' names too.
    #[track_caller]
    pub fn edit(&self, old: &str, new: &str) -> Self {
        let files = self.files.iter().map(|(name, text)| (name.replace(old, new), text.replace(old, new))).collect();
        assert_ne!(files, self.files, "there is no {old}");
        Self { files, ..*self }
    }

    pub fn write(&self) -> Written {
        let folder = TempDir::new().unwrap();
        let game = folder.path().join("game");
        fs::create_dir(&game).unwrap();
        for (name, text) in &self.files {
            let bytes = match name.rsplit_once('.').filter(|_| text.trim().is_empty()) {
                Some((_, "svg")) => SQUARE.as_bytes(),
                Some((_, "ogg")) => TONE,
                _ => text.as_bytes(),
            };
            fs::create_dir_all(game.join(name).parent().unwrap()).unwrap();
            fs::write(game.join(name), bytes).unwrap();
        }
        let packer = Packer::new(&game).placeholders(self.placeholders).cache(folder.path().join("cache"));
        let has_mod = self.files.keys().any(|name| name.starts_with("mod/"));
        Written { packer: if has_mod { packer.with_mod(game.join("mod")) } else { packer }, folder }
    }

    pub fn pack(&self) -> Packed {
        self.write().packer.pack()
    }

    /// The bundle's bytes, of a game that has no errors.
    #[track_caller]
    pub fn bytes(&self) -> Vec<u8> {
        let mut written = self.write();
        let packed = written.packer.pack();
        let shown: Vec<_> = packed.diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect();
        assert!(packed.bundle().is_some(), "{}", shown.join("\n"));
        packed.write(written.path("game.wfb")).unwrap();
        fs::read(written.path("game.wfb")).unwrap()
    }

    #[track_caller]
    pub fn bundle(&self) -> Bundle {
        Bundle::open(self.bytes()).unwrap()
    }
}

/// A game that uses every part of the language, and has no fault.
pub fn everything() -> Draft {
    Draft::new(include_str!("everything.txt"))
}

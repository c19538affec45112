//! Writes files atomically, and keeps an output from replacing anything but an earlier one of its kind.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The first line of a playscript that a proof writes.
pub const WALKTHROUGH_MARK: &str = "# Written by wayfare prove.";
/// The `Software` text of a screenshot.
pub const SHOT_MARK: &str = "wayfare shot";
/// How much of a file is read to tell its kind.
const SAMPLE: u64 = 1 << 20;

/// A kind of file that is written to a path of the user's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Bundle,
    Save,
    Shot,
    Map,
    TestReport,
    Walkthrough,
    Template,
}

impl Output {
    const ALL: [Self; 7] =
        [Self::Bundle, Self::Save, Self::Shot, Self::Map, Self::TestReport, Self::Walkthrough, Self::Template];

    /// [`write_atomically`], unless [`Self::check`] refuses.
    pub fn write(self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        self.check(path, &[])?;
        write_atomically(path, fill)
    }

    /// Refuses a `path` where there is a file to lose. `sources` are the files that the game was packed from.
    pub fn check(self, path: &Path, sources: &[PathBuf]) -> io::Result<()> {
        let Ok(path) = path.canonicalize() else { return Ok(()) };
        if !path.is_file() {
            return Ok(());
        }
        let refuse = |what: String| {
            let message = format!("it is {what}, and would be lost; choose another name, or remove it first");
            Err(io::Error::new(io::ErrorKind::AlreadyExists, message))
        };
        if sources.iter().any(|source| source.canonicalize().is_ok_and(|source| source == path)) {
            return refuse("a file of the game".into());
        }
        let mut start = Vec::new();
        File::open(&path)?.take(SAMPLE).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start);
        match Self::ALL.into_iter().find(|kind| kind.wrote(&start)) {
            Some(kind) if kind == self => Ok(()),
            Some(kind) => refuse(kind.name().into()),
            None if start.trim().is_empty() => Ok(()),
            None if is_among_assets(&path) => refuse("a file of the game".into()),
            // A damaged output, or another tool's.
            None if path
                .extension()
                .is_some_and(|own| self.extensions().iter().any(|it| own.eq_ignore_ascii_case(it))) =>
            {
                Ok(())
            }
            None => refuse(format!("not {}", self.name())),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Bundle => "a bundle",
            Self::Save => "a save",
            Self::Shot => "a screenshot",
            Self::Map => "a map page",
            Self::TestReport => "a test report",
            Self::Walkthrough => "a playscript as a proof wrote it",
            Self::Template => "a translation template",
        }
    }

    /// Whether a file that starts so is of this kind.
    fn wrote(self, start: &str) -> bool {
        match self {
            Self::Bundle => start.starts_with("WAYFARE\x1a"),
            Self::Save => start.starts_with("wayfare-save "),
            Self::Shot => start.starts_with("\u{fffd}PNG") && start.contains(SHOT_MARK),
            Self::Map => start.starts_with("<!doctype html>") && start.contains(": map</title>"),
            Self::TestReport => start.starts_with("<?xml") && start.contains("<testsuite"),
            // The first release wrote no mark. An `expect` was added by the author.
            Self::Walkthrough => {
                matches!(start.lines().next(), Some(WALKTHROUGH_MARK | "# A walkthrough."))
                    && !start.lines().any(|line| line.trim_start().starts_with("expect"))
            }
            Self::Template => {
                let is_translated = |line: &str| line.starts_with("msgstr") && !line.ends_with(" \"\"");
                start.contains(r#""Language: \n""#) && !start.lines().any(is_translated)
            }
        }
    }

    /// Those that no source file has, outside the folders of assets.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Bundle => &["wfb"],
            Self::Save => &["save", "sav"],
            Self::Shot => &["png"],
            Self::Map => &["html", "htm"],
            Self::TestReport => &["xml"],
            Self::Walkthrough => &[],
            Self::Template => &["pot"],
        }
    }
}

/// Whether `path` is under the art, sound, fonts or maps of a game or a mod, used or not.
fn is_among_assets(path: &Path) -> bool {
    let is_root = |folder: &Path| {
        ["game.json5", "game.json", "mod.json5", "mod.json"].iter().any(|name| folder.join(name).is_file())
    };
    path.ancestors().skip(1).any(|folder| {
        ["art", "audio", "fonts", "maps"].iter().any(|name| folder.ends_with(name))
            && folder.parent().is_some_and(is_root)
    })
}

/// Has `fill` write a file beside `path`, which then takes its place. Missing folders are made, a link is followed, and
/// a pipe or a device is written to as it is. It replaces whatever is there: for a path that a user typed, use [`Output`].
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return fill(&mut std::fs::File::options().write(true).open(path)?);
    }
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made as any new file is, so that it has the usual permissions and not a temporary file's.
    let mut file =
        tempfile::Builder::new().prefix(".wayfare").make_in(folder, |path| std::fs::File::create_new(path))?;
    fill(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

//! The `GAME` argument: a content folder or a bundle.

use std::path::{Path, PathBuf};

use wayfare_engine::Bundle;

use super::{Exit, progress, show};
use crate::{Packed, Packer, Severity};
use wayfare_compiler::output::Output;
use wayfare_compiler::source_map::SourceMap;

#[derive(clap::Args)]
pub(crate) struct GameArgs {
    /// A content folder, or a packed .wfb bundle
    pub game: PathBuf,
    /// Lay a mod's folder over the game; several apply in the order given
    #[arg(long = "mod", value_name = "DIR", global = true)]
    pub mods: Vec<PathBuf>,
    /// Warn of absent art and sound instead of failing, and draw grey shapes
    #[arg(long, global = true)]
    pub placeholders: bool,
}

pub(crate) struct Opened {
    pub bundle: Bundle,
    /// A bundle file has none.
    pub source_map: Option<SourceMap>,
    /// What packing the folder read.
    pub files: Vec<PathBuf>,
}

impl GameArgs {
    /// The packer of the folder, or none if the game is a bundle.
    pub fn packer(&self) -> Result<Option<Packer>, Exit> {
        if !self.game.exists() {
            return Err(Exit::fault(format_args!("there is no game at {}", self.game.display())));
        }
        if !self.game.is_dir() {
            return match self.mods.is_empty() {
                true => Ok(None),
                false => Err(Exit::usage("--mod needs the game's folder: a bundle is already packed")),
            };
        }
        let packer = Packer::new(&self.game).placeholders(self.placeholders);
        Ok(Some(self.mods.iter().fold(packer, Packer::with_mod)))
    }
}

/// Packs with a spinner, and prints nothing else.
pub(crate) fn pack(packer: &mut Packer) -> Packed {
    let _spinner = progress("Packing");
    packer.pack()
}

/// Packs a folder, printing any errors, or opens a bundle and checks all of it.
pub(crate) fn open(args: &GameArgs) -> Result<Opened, Exit> {
    let Some(mut packer) = args.packer()? else {
        return Ok(Opened { bundle: open_bundle(&args.game)?, source_map: None, files: Vec::new() });
    };
    let mut packed = pack(&mut packer);
    packed.diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    show(&packed.diagnostics);
    let bundle = packed.bundle().cloned().ok_or(Exit::Fault)?;
    Ok(Opened { bundle, source_map: Some(packed.source_map), files: packed.files })
}

/// Refuses an output that would replace a file, such as one of the `files` of the game, before any work is done for it.
pub(crate) fn spare(files: &[PathBuf], kind: Output, path: &Path) -> Result<(), Exit> {
    kind.check(path, files).map_err(|error| Exit::usage(format_args!("cannot write {}: {error}", path.display())))
}

pub(crate) fn open_bundle(path: &Path) -> Result<Bundle, Exit> {
    let checked = wayfare_player::open_bundle(path).and_then(|bundle| Ok(bundle.verify().map(|()| bundle)?));
    checked.map_err(|error| Exit::fault(format_args!("{}: {error}", path.display())))
}

//! The compiler's packer, with the prover at hand for a game's computed hints.

use std::path::PathBuf;

use wayfare_compiler::Packed;
use wayfare_engine::Bundle;

/// Packs one game. Packing again with the same `Packer` rebuilds only what has changed.
pub struct Packer(pub(crate) wayfare_compiler::Packer);

impl Packer {
    /// A packer of the game in the folder `dir`.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self(wayfare_compiler::Packer::new(dir).guidebooks(wayfare_prover::guidebook))
    }

    /// Lays a mod's folder over the game and the mods before it.
    #[must_use]
    pub fn with_mod(self, dir: impl Into<PathBuf>) -> Self {
        Self(self.0.with_mod(dir))
    }

    /// Makes absent art and sound a warning, and draws a grey shape in its place.
    #[must_use]
    pub fn placeholders(self, allowed: bool) -> Self {
        Self(self.0.placeholders(allowed))
    }

    /// Keeps what speeds up later packs in `dir`, and not in `WAYFARE_CACHE` or the platform's cache folder.
    #[must_use]
    pub fn cache(self, dir: impl Into<PathBuf>) -> Self {
        Self(self.0.cache(dir))
    }

    /// Also warns of everything that a save of an earlier `release` would lose.
    #[must_use]
    pub fn since(self, release: Bundle) -> Self {
        Self(self.0.since(release))
    }

    /// Reads, checks and packs the game.
    pub fn pack(&mut self) -> Packed {
        self.0.pack()
    }
}

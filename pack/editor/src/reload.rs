//! Swaps each new pack into the running game, and shows why one failed while play goes on with the last good one.

use std::path::PathBuf;
use std::task::Waker;

use wayfare_engine::Bundle;
use wayfare_player::{Area, Overlay, Shell};

use super::colors;
use super::watch::Watch;
use crate::terminal::Terminal;
use wayfare_compiler::source_map::SourceMap;
use wayfare_compiler::{Diagnostic, Packer, Severity};

/// How many faults the banner shows. The terminal has them all.
const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub(super) struct Reload {
    /// Taken when the watch starts.
    packer: Option<Packer>,
    folders: Vec<PathBuf>,
    saves: Option<PathBuf>,
    terminal: Terminal,
    watch: Option<Watch>,
    /// Of the content that is being played.
    pub source_map: SourceMap,
    /// Of the last pack.
    pub diagnostics: Vec<Diagnostic>,
    /// Why the game is not as the files say: a place or a subject, and what is wrong.
    faults: Vec<(String, String)>,
    is_folded: bool,
    banner: Area,
}

impl Reload {
    pub fn new(packer: Packer, folders: Vec<PathBuf>, saves: Option<PathBuf>, terminal: Terminal) -> Self {
        Self { packer: Some(packer), folders, saves, terminal, ..Self::default() }
    }

    pub fn start(&mut self, waker: Waker) {
        let Some(packer) = self.packer.take() else { return };
        match Watch::start(packer, &self.folders, self.saves.as_deref(), move || waker.wake_by_ref()) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => self.fail("The folder cannot be watched for edits", error.to_string()),
        }
    }

    fn fail(&mut self, subject: &str, cause: String) {
        (self.terminal.note)(&format!("{subject}: {cause}"));
        self.faults.push((subject.into(), cause));
    }

    /// Says whether the files have changed.
    pub fn update(&mut self, shell: &mut Shell) -> bool {
        let Some(packed) = self.watch.as_ref().and_then(Watch::take) else { return false };
        let is_known = |new: &&Diagnostic| {
            self.diagnostics.iter().any(|old| (&old.file, &old.message) == (&new.file, &new.message))
        };
        (self.terminal.show)(&packed.diagnostics.iter().filter(|new| !is_known(new)).cloned().collect::<Vec<_>>());
        let errors = packed.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        let faults: Vec<_> = errors.map(told).collect();
        self.is_folded &= faults == self.faults;
        self.faults = faults;
        if let Some(bundle) = packed.bundle() {
            match (!is_same(bundle, shell.game().bundle())).then(|| shell.reload(bundle.clone())) {
                None => {}
                Some(Ok(notices)) => {
                    (self.terminal.note)("Reloaded");
                    for notice in notices {
                        (self.terminal.note)(&notice);
                        shell.notify(&notice);
                    }
                }
                Some(Err(_)) => self.fail(
                    "The game in progress does not fit the new content",
                    "its id has changed, or its saveVersion has gone down. Close the window and play it again.".into(),
                ),
            }
        }
        if self.faults.is_empty() {
            self.source_map = packed.source_map;
        }
        self.diagnostics = packed.diagnostics;
        true
    }

    /// Folds or unfolds the banner if `at` is on it.
    pub fn fold(&mut self, at: [f32; 2]) -> bool {
        let is_hit = !self.faults.is_empty() && self.banner.contains(at);
        self.is_folded ^= is_hit;
        is_hit
    }

    pub fn draw(&mut self, overlay: &mut Overlay) {
        let (count, unit) = (self.faults.len(), overlay.unit);
        if count == 0 {
            return;
        }
        let errors = if count == 1 { "1 error".into() } else { format!("{count} errors") };
        let mut lines = vec![(
            format!("{errors}. The game goes on with its last good content. Click to fold."),
            colors::FAULT,
            0.0,
        )];
        for (place, fault) in self.faults.iter().take(if self.is_folded { 0 } else { MOST_SHOWN }) {
            lines.extend([
                (place.clone(), colors::ACCENT, 8.0 * unit),
                (fault.chars().take(400).collect(), colors::TEXT, 0.0),
            ]);
        }
        let (size, margin) = (15.0 * unit, 10.0 * unit);
        let width = (overlay.safe.w - 4.0 * margin).clamp(1.0, 760.0 * unit);
        let height: f32 = lines.iter().map(|(text, _, gap)| gap + overlay.measure(text, size, width)[1]).sum();
        self.banner = Area::new(
            overlay.safe.centre()[0] - width / 2.0 - margin,
            overlay.safe.y + margin,
            width + 2.0 * margin,
            height + 2.0 * margin,
        );
        overlay.rectangle(self.banner, 8.0 * unit, [58, 16, 20, 240]);
        let mut top = self.banner.y + margin;
        for (text, color, gap) in lines {
            top += gap + overlay.text(&text, [self.banner.x + margin, top + gap], size, width, color)[1];
        }
    }
}

/// Its place, and its message with any hint.
pub(super) fn told(diagnostic: &Diagnostic) -> (String, String) {
    let Diagnostic { file, line, column, message, hint, .. } = diagnostic;
    (
        format!("{file}:{line}:{column}"),
        hint.as_ref().map_or_else(|| message.clone(), |hint| format!("{message}\n{hint}")),
    )
}

/// Compares only the indexes, which hold every section's checksum.
fn is_same(one: &Bundle, other: &Bundle) -> bool {
    one.entries().eq(other.entries())
}

//! The `--since` and `--from` of `wayfare prove`.

use std::io::Read;
use std::path::Path;

use wayfare_engine::Bundle;

use crate::cli::{Exit, game};
use crate::{Proof, Prover, Verdict};

/// No save comes near it.
const SAVE_LIMIT: u64 = 256 << 20;

/// Where the play begins that is to be proved.
pub(super) enum Origin<'a> {
    NewGame,
    Checkpoint(&'a str),
    Save(&'a Path, Vec<u8>),
    Release(&'a Path, Bundle),
}

impl<'a> Origin<'a> {
    /// A checkpoint comes before a file of the same name.
    pub fn of(bundle: &Bundle, since: Option<&'a Path>, from: Option<&'a Path>) -> Result<Self, Exit> {
        let Some(path) = from else {
            return since.map_or(Ok(Self::NewGame), |path| Ok(Self::Release(path, game::open_bundle(path)?)));
        };
        let story = bundle.story();
        let ids: Vec<_> = story.checkpoints.iter().map(|checkpoint| &story[checkpoint.0]).collect();
        if let Some(id) = path.to_str().filter(|id| ids.contains(id)) {
            return Ok(Self::Checkpoint(id));
        } else if !path.exists() {
            let known =
                if ids.is_empty() { "The game has none".into() } else { format!("The game has {}", ids.join(", ")) };
            return Err(Exit::usage(format_args!("{} is neither a file nor a checkpoint. {known}", path.display())));
        }
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(SAVE_LIMIT).read_to_end(&mut bytes));
        read.map_err(|error| Exit::fault(format_args!("cannot read {}: {error}", path.display())))?;
        bundle.check_save(&bytes).map_err(|error| Exit::fault(format_args!("{}: {error}", path.display())))?;
        Ok(Self::Save(path, bytes))
    }

    pub fn applied_to<'p>(&'p self, prover: Prover<'p>) -> Prover<'p> {
        match self {
            Self::NewGame => prover,
            Self::Checkpoint(id) => prover.after_checkpoint(id),
            Self::Save(_, bytes) => prover.after_save(bytes),
            Self::Release(_, old) => prover.since(old),
        }
    }

    /// Has each walkthrough and trace begin by loading the save.
    pub fn complete_steps(&self, proof: &mut Proof) {
        let Self::Save(path, _) = self else { return };
        let traces = proof.findings.iter_mut().filter_map(|finding| finding.trace.as_mut());
        for playthrough in proof.walkthrough.iter_mut().chain(traces) {
            playthrough.steps.insert(0, format!("load {}", path.display()));
        }
    }

    /// The release that the proof's traces are played on, if it is not the game itself.
    pub fn old_release(&self, proof: &Proof) -> Option<&Bundle> {
        let Self::Release(_, old) = self else { return None };
        (proof.is_of_old_saves && proof.verdict != Verdict::Proved).then_some(old)
    }

    pub fn is_midway(&self) -> bool {
        matches!(self, Self::Checkpoint(_) | Self::Save(..))
    }

    pub fn words(&self) -> String {
        match self {
            Self::NewGame => "the start".into(),
            Self::Checkpoint(id) => format!("the checkpoint {id}"),
            Self::Save(path, _) | Self::Release(path, _) => path.display().to_string(),
        }
    }
}

//! Gives a recorded line its lip sync: from the cue file beside it, or else from its loudness.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wayfare_format::{LipSync, Millis, Mouth, Story};

use super::rhubarb::{self, Cues};
use crate::assets::cache::{Cache, Facts, Known, Purpose};
use crate::files::{Fault, FaultKind, File, Folder};
use crate::locale::ledger;

/// Of two cue files with one name, the earlier kind is read.
const CUE_FILES: &[&str] = &["tsv", "json", "xml", "dat", "txt"];
const CUE_LIMIT: u64 = 4 << 20;

/// Whether anyone has a picture that talks. If not, no recording needs to be decoded.
pub(in crate::assets) fn has_mouths(story: &Story) -> bool {
    let poses = story.characters.iter().flat_map(|who| &who.costumes).flat_map(|costume| &costume.1);
    let portraits = story.words.speakers.values().flat_map(|speaker| &speaker.portraits);
    let mut names = poses.map(|pose| &story[pose.id]).chain(portraits.map(|portrait| portrait.0.as_str()));
    names.any(|name| {
        name.ends_with("talk") || name.rfind("mouth_").and_then(|at| Mouth::of_picture(&name[at..])).is_some()
    })
}

/// The cue files in the folders that hold recordings.
pub(in crate::assets) struct CueFiles(FxHashMap<String, File>);

/// A file's path in lower case, without its extension or a sound's before that, as in `hello.wav.tsv`.
fn key(file: &File) -> String {
    let mut key = file.name.to_lowercase();
    key.truncate(key.rfind('.').unwrap_or(key.len()));
    match key.rsplit_once('.') {
        Some((stem, "wav" | "ogg" | "mp3" | "flac")) => stem.to_owned(),
        _ => key,
    }
}

impl CueFiles {
    pub fn beside<'a>(folder: &Folder, recordings: impl Iterator<Item = &'a File>) -> Self {
        let directories: std::collections::BTreeSet<_> =
            recordings.map(|file| file.name.rsplit_once('/').map_or("", |(directory, _)| directory)).collect();
        let files = directories.into_iter().flat_map(|directory| folder.list(directory, CUE_FILES)).flatten();
        let mut files: Vec<_> = files.filter(|file| !file.name.ends_with(&format!("/{}", ledger::FILE))).collect();
        // The best of each name goes into the map last.
        files.sort_by_key(|file| (file.layer, !file.has_extension(&["txt"])));
        Self(files.into_iter().map(|file| (key(&file), file)).collect())
    }

    /// What is known of a recording, its lip sync, and a warning if its cue file is of no use.
    pub fn know(
        &self,
        folder: &Folder,
        cache: &Cache,
        file: &File,
    ) -> Result<(Arc<Known>, LipSync, Option<Fault>), Fault> {
        let mut warning = None;
        // The game's cues are not those of a mod's recording.
        if let Some(cue_file) = self.0.get(&key(file)).filter(|cue_file| cue_file.layer >= file.layer) {
            let known = super::know(folder, cache, file)?;
            match read(folder, cache, cue_file, known.recording().duration) {
                Ok(Some(lip_sync)) => return Ok((known, lip_sync, None)),
                Ok(None) => {}
                Err(fault) => {
                    let message = format!("the mouth cues in {} are not used: {}", cue_file.label, fault.message);
                    let hint = format!("run Rhubarb on {} again, or delete this file", file.label);
                    warning = Some(Fault { kind: FaultKind::Recording, message, ..fault.hint(hint) });
                }
            }
        }
        // A recording that cannot be decoded to its end is still played, as far as it goes.
        let known = super::listen(folder, cache, file).or_else(|_| super::know(folder, cache, file))?;
        let lip_sync = known.recording().lip_sync.clone();
        Ok((known, lip_sync, warning))
    }
}

/// None for a text file that holds something else, such as the line's words.
fn read(folder: &Folder, cache: &Cache, file: &File, duration: Millis) -> Result<Option<LipSync>, Fault> {
    let flaw = |(line, cause): (u32, String)| Fault::new(FaultKind::Recording, cause).at(file, line);
    let may_be_notes = file.has_extension(&["txt"]);
    let known = cache.know(folder, file, Purpose::Cues, || match folder.text(file, CUE_LIMIT) {
        Ok(text) if !may_be_notes || rhubarb::looks_like_cues(&text) => {
            Cues::parse(&text).map(Facts::Cues).map_err(flaw)
        }
        Err(fault) if !may_be_notes => Err(fault),
        _ => Ok(Facts::Bytes),
    })?;
    let Facts::Cues(cues) = &known.facts else { return Ok(None) };
    cues.fit(duration).map(Some).map_err(|cause| flaw((1, cause)))
}

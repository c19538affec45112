//! Recordings by language: `audio/voices/<language>/<clip name>.ogg`. No line has to name them.

use std::collections::{BTreeMap, HashMap};

use wayfare_format::{Op, Story, TextId};

use crate::files::{Fault, File, Folder, SOUND};

pub const DIRECTORY: &str = "audio/voices";

/// What the recording of a text is called: the line's id, or else a hash of its wording, so that a reworded line shows
/// as not recorded. An id that is not a file name, or that several texts share, gets the hash too.
pub fn clip_names(story: &Story) -> Vec<String> {
    let mut uses = HashMap::<String, u32>::new();
    for text in story.texts.iter().filter(|text| !story[text.context].is_empty()) {
        *uses.entry(story[text.context].to_lowercase()).or_default() += 1;
    }
    let name = |text: &wayfare_format::Text| {
        let id = &story[text.context];
        let allowed = |letter: &char| letter.is_ascii_alphanumeric() || "_-.".contains(*letter);
        let plain: String = id.chars().filter(allowed).skip_while(|letter| "-.".contains(*letter)).take(80).collect();
        if !id.is_empty() && plain == id && uses[&id.to_lowercase()] == 1 {
            return plain;
        }
        let hash = blake3::Hasher::new().update(id.as_bytes()).update(&[0]).update(text.source.as_bytes()).finalize();
        format!("{}-{}", if plain.is_empty() { "line" } else { &plain }, &hash.to_hex()[..10])
    };
    story.texts.iter().map(name).collect()
}

/// The recordings in one language's folder, by name.
pub(super) fn clips(folder: &Folder, language: &str, faults: &mut Vec<Fault>) -> HashMap<String, File> {
    let listed = folder.list(&format!("{DIRECTORY}/{language}"), SOUND).into_iter();
    listed
        .filter_map(|file| file.map_err(|fault| faults.push(fault)).ok())
        .map(|file| (file.stem().to_owned(), file))
        .collect()
}

/// The recording of each text that has one among `clips`: by its clip name, or else by the id of the line's `voice`.
pub(super) fn assign<'a>(
    story: &Story,
    names: &[String],
    voice_id: impl Fn(wayfare_format::SoundId) -> Option<&'a str>,
    clips: &HashMap<String, File>,
) -> BTreeMap<TextId, File> {
    let voiced = story.ops().filter_map(Op::speech).filter_map(|line| Some((line.text, voice_id(line.voice?)?)));
    let by_voice = voiced.filter_map(|(text, id)| Some((text, clips.get(id)?.clone())));
    let by_name = names.iter().enumerate().filter_map(|(at, name)| Some((TextId::new(at), clips.get(name)?.clone())));
    by_voice.chain(by_name).collect()
}

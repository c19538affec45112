//! Recordings by language: `audio/voices/<language>/<clip name>.ogg`. No line has to name them.

use std::collections::{BTreeMap, HashMap, HashSet};

use wayfare_format::{Op, Story, TextId};

use super::ledger::{self, Ledger, Take};
use super::{Translation, scratch};
use crate::files::{Fault, FaultKind, File, Folder, Place, SOUND};

pub const DIRECTORY: &str = "audio/voices";

/// A sound under `audio`: its id, and its file if that is there. A list of them is by `SoundId`.
pub type NamedSound<'a> = (&'a str, Option<&'a File>);

/// What the recording of a text is called: the line's id, or else a hash of its wording, so that a reworded line shows
/// as not recorded. An id that is not a file name, or that several texts share, gets the hash too.
pub fn clip_names(story: &Story) -> Vec<String> {
    let mut uses = HashMap::<String, u32>::new();
    for text in story.texts.iter().filter(|text| !story[text.context].is_empty()) {
        *uses.entry(story[text.context].to_lowercase()).or_default() += 1;
    }
    let name = |(at, text): (usize, &wayfare_format::Text)| {
        let id = &story[text.context];
        let allowed = |letter: &char| letter.is_ascii_alphanumeric() || "_-.".contains(*letter);
        let plain: String = id.chars().filter(allowed).skip_while(|letter| "-.".contains(*letter)).take(80).collect();
        if !id.is_empty() && plain == id && uses[&id.to_lowercase()] == 1 {
            return plain;
        }
        let words = story.plain_source(TextId::new(at));
        let hash = blake3::Hasher::new().update(id.as_bytes()).update(&[0]).update(words.as_bytes()).finalize();
        format!("{}-{}", if plain.is_empty() { "line" } else { &plain }, &hash.to_hex()[..10])
    };
    story.texts.iter().enumerate().map(name).collect()
}

/// Gives each language its recordings, and warns of every one that is stale or that no line plays.
pub(super) fn assign(
    folder: &Folder,
    story: &Story,
    sounds: &[NamedSound],
    translations: &mut [Translation],
    faults: &mut Vec<Fault>,
) {
    let directories = folder.directories(DIRECTORY);
    let named: HashSet<_> = sounds.iter().filter_map(|&(_, file)| Some(&*file?.name)).collect();
    let unplayed = |directory: &str| {
        let files = folder.list(directory, SOUND).into_iter().flatten();
        files.filter(|file| !named.contains(&*file.name))
    };
    if let Some(file) = unplayed(DIRECTORY).next() {
        let hint = format!("move it to {DIRECTORY}/{}", translations[0].code);
        faults.push(warning(&file, "no line plays this recording: it is in no language's folder").hint(hint));
    }
    if directories.is_empty() {
        return;
    }
    for name in directories.iter().filter(|name| translations.iter().all(|it| !it.code.eq_ignore_ascii_case(name))) {
        if let Some(file) = unplayed(&format!("{DIRECTORY}/{name}")).next() {
            let codes = translations.iter().map(|it| &*it.code).collect::<Vec<_>>().join(", ");
            let message = format!("no line plays the recordings in this folder: the game has no language {name}");
            faults.push(warning(&file, message).hint(format!("its languages are {codes}")));
        }
    }

    let names = clip_names(story);
    let speeches = || story.ops().filter_map(Op::speech);
    let voiced: BTreeMap<_, _> = speeches().filter_map(|it| Some((it.text, sounds[it.voice?.index()]))).collect();
    let mut originals = BTreeMap::new();
    for (index, translation) in translations.iter_mut().enumerate() {
        let directory = format!("{DIRECTORY}/{}", translation.code);
        let mut clips = Clips::list(folder, &directory, faults);
        let by_voice = speeches().filter_map(|line| Some((line.text, sounds[line.voice?.index()].0)));
        let by_name = names.iter().enumerate().map(|(at, name)| (TextId::new(at), name.as_str()));
        let own: BTreeMap<_, _> =
            by_voice.chain(by_name).filter_map(|(text, name)| Some((text, clips.take(name, faults)?))).collect();

        let below =
            folder.directories(&directory).into_iter().flat_map(|name| unplayed(&format!("{directory}/{name}")));
        for file in unplayed(&directory).filter(|file| !clips.taken.contains(file.stem())) {
            faults.push(lost(&file));
        }
        for file in below.filter(|file| !scratch::is_take(&file.name)) {
            let fault = warning(&file, "no line plays this recording: it is in a folder of its own");
            faults.push(fault.hint(format!("move it to {directory}")));
        }

        let declared = voiced.iter().filter(|_| index == 0).filter_map(|(&text, &(_, file))| Some((text, file?)));
        let files: BTreeMap<_, _> = declared.chain(own.iter().map(|(&text, file)| (text, file))).collect();
        let mut scratch = scratch::current(folder, story, &names, translation, index > 0);
        scratch.retain(|text, _| !files.contains_key(text));
        let takes = files.into_iter().map(|(text, file)| {
            let translated = translation.texts.get(text.index()).and_then(Option::as_deref);
            Take {
                text,
                name: file.stem(),
                words: story.plain(text, translated.unwrap_or(&story[text].source)),
                file: Some(file),
            }
        });
        let stale = stale(folder, translation, index > 0, takes.collect(), faults);
        translation.stale_voices = stale;

        // A line that is not dubbed is heard in the source language, under its subtitle.
        translation.voices = originals.clone();
        translation.voices.extend(own.into_iter().chain(scratch));
        if index == 0 {
            originals = translation.voices.clone();
        }
    }
}

fn warning(file: &File, message: impl Into<String>) -> Fault {
    Fault::new(FaultKind::Recording, message).at(file, 1)
}

fn lost(file: &File) -> Fault {
    warning(file, "no line plays this recording: its line was reworded or removed, or its name is wrong")
        .hint("`wayfare text GAME script` has each line's file name: rename this file to keep it, or delete it")
}

/// The texts whose recording was made for other words, each with a warning.
fn stale(
    folder: &Folder,
    translation: &Translation,
    is_dub: bool,
    takes: Vec<Take>,
    faults: &mut Vec<Fault>,
) -> Vec<TextId> {
    let ledger = Ledger::read(folder, &translation.code).map_err(|fault| faults.push(fault)).unwrap_or_default();
    let mut stale = Vec::new();
    for take in ledger::unshared(takes) {
        let Some(file) = take.file else { continue };
        let (cause, hint): (String, String) = if is_dub && translation.outdated.contains(&take.text) {
            ("the line was reworded after it was translated".into(), "bring its translation up to date".into())
        } else if let Some(words) = ledger.earlier_words(folder, &take) {
            let path = ledger::path(&translation.code);
            (format!("it was made for {words:?}"), format!("record it again; to keep it, delete its entry in {path}"))
        } else {
            continue;
        };
        let fault = Fault::new(FaultKind::Recording, format!("the recording {} is stale: {cause}", file.label));
        faults.push(Fault { place: Place::Text(take.text), ..fault.hint(hint) });
        stale.push(take.text);
    }
    stale
}

/// The recordings in one language's folder.
struct Clips {
    /// By their stem in lower case.
    files: HashMap<String, Vec<File>>,
    /// The stems of those that a line plays.
    taken: HashSet<String>,
}

impl Clips {
    fn list(folder: &Folder, directory: &str, faults: &mut Vec<Fault>) -> Self {
        let mut files = HashMap::<_, Vec<_>>::new();
        for found in folder.list(directory, SOUND) {
            match found {
                Ok(file) => files.entry(file.stem().to_lowercase()).or_default().push(file),
                Err(fault) => faults.push(fault),
            }
        }
        Self { files, taken: HashSet::new() }
    }

    /// The file of this name or else, with a warning, one whose name differs from it in case.
    fn take(&mut self, name: &str, faults: &mut Vec<Fault>) -> Option<File> {
        let file = self.files.get(&name.to_lowercase())?.iter().min_by_key(|file| file.stem() != name)?;
        if self.taken.insert(file.stem().to_owned()) && file.stem() != name {
            let fault = warning(file, format!("this recording is played for \"{name}\", but its name differs in case"));
            faults.push(fault.hint(format!("rename it from {} to {name}", file.stem())));
        }
        Some(file.clone())
    }
}

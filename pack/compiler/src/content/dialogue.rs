//! The Yarn files under `dialogue/`, and the settings for them.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::commands::{Commands, YarnCommand};
use crate::diagnostics::Report;
use crate::files::{Fault, FaultKind, File, Folder, JSON_LIMIT};
use crate::syntax::declaring::*;
use crate::syntax::yarn::{self, Script};
use crate::syntax::{Document, FormerNames, hash_text, mix};

/// How many folders deep files are looked for. It also ends a loop of links.
const DEEPEST_FOLDER: usize = 12;

keywords! {
    Saliency {
        RandomBestLeastSeen "random_best_least_recently_seen",
        BestLeastSeen "best_least_recently_seen",
        Best "best",
        First "first"
    }
}

records! {
    /// How Yarn dialogue runs.
    DialogueSettings "the dialogue's settings" {
        /// How a line group or a node group picks. Default `'random_best_least_recently_seen'`.
        saliency: Option<Saliency>,
        /// The hero says each option that the player picks.
        speak_options "speakOptions": Option<bool>,
    }

    /// A conversation that is written in Yarn.
    YarnTalk "a Yarn conversation" {
        /// The title of the node that it begins with.
        yarn: Word,
    }
}

#[derive(Default)]
pub(crate) struct Dialogue {
    pub script: Script,
    /// For each of the script's commands.
    pub commands: Vec<YarnCommand>,
}

impl Dialogue {
    /// Those of its commands that are the game's own.
    pub fn ours(&self) -> impl Iterator<Item = &Commands> {
        self.commands.iter().filter_map(|command| if let YarnCommand::Ours(it) = command { Some(it) } else { None })
    }
}

/// In the order of their names, a folder's own files first.
fn files(folder: &Folder) -> Vec<Result<File, Fault>> {
    let (mut found, mut open) = (Vec::new(), vec![("dialogue".to_owned(), 0)]);
    while let Some((directory, depth)) = open.pop() {
        if depth > DEEPEST_FOLDER {
            let message = format!("{directory} lies more than {DEEPEST_FOLDER} folders deep");
            found.push(Err(Fault::new(FaultKind::Limit, message)));
            break;
        }
        found.extend(folder.list(&directory, &["yarn"]));
        open.extend(folder.directories(&directory).iter().rev().map(|name| (format!("{directory}/{name}"), depth + 1)));
    }
    found
}

/// Files whose text is as it was are taken from `earlier`.
pub(super) fn read_dialogue(
    folder: &Folder,
    earlier: Vec<Document<Dialogue>>,
    former: &FormerNames,
    report: &mut Report,
) -> Vec<Document<Dialogue>> {
    let (mut texts, mut earlier) = (Vec::new(), earlier.into_iter());
    for file in files(folder) {
        match file.and_then(|file| Ok((Arc::<str>::from(folder.text(&file, JSON_LIMIT)?), file))) {
            Ok((text, file)) => texts.push((report.file(&file.label, text.clone()), text, file, earlier.next())),
            Err(fault) => report.fault(&fault, Span::default(), false),
        }
    }
    let read = |(start, text, file, earlier): (Span, Arc<str>, File, Option<Document<Dialogue>>)| {
        let is_same = |old: &Document<Dialogue>| {
            old.text.as_ref() == Some(&text) && old.id.span == start && old.layer == file.layer
        };
        if let Some(earlier) = earlier.filter(is_same) {
            return earlier;
        }
        let mut reader = Reader::new(former);
        let mut script = yarn::parse(&text, start, &mut reader.report);
        let commands = script.commands.iter().map(|command| YarnCommand::read(command, &mut reader)).collect();
        Document {
            id: Word::new(file.stem(), start),
            text: Some(text),
            layer: file.layer,
            lost: std::mem::take(&mut script.lost),
            body: Dialogue { script, commands },
            faults: reader.report,
            applications: reader.applications,
            ..Document::default()
        }
    };
    texts.into_par_iter().map(read).collect()
}

/// One of the game's Yarn files, with an id on each line.
pub struct TaggedFile {
    pub file: File,
    pub bytes: Vec<u8>,
    /// How many ids were added.
    pub added: usize,
}

/// The game's own Yarn files that have lines without a `#line:` tag, each with those tags added and nothing else changed.
pub fn with_line_ids(folder: &Folder) -> Result<Vec<TaggedFile>, Fault> {
    let read = |file: Result<File, Fault>| file.and_then(|file| Ok((folder.text(&file, JSON_LIMIT)?, file)));
    let texts = files(folder).into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let tags = texts.iter().flat_map(|(text, _)| text.split("#line:").skip(1));
    let mut taken: FxHashSet<String> = tags.map(|rest| rest.chars().take(8).collect()).collect();
    let mut tagged = Vec::new();
    for (text, file) in texts.into_iter().filter(|(_, file)| file.layer == 0) {
        let untagged = yarn::parse(&text, Span::default(), &mut Report::default()).untagged;
        // A byte order mark is kept.
        let mut bytes = folder.bytes(&file, JSON_LIMIT)?;
        if !bytes.ends_with(text.as_bytes()) {
            return Err(
                Fault::new(FaultKind::Encoding, format!("{} is not UTF-8 text", file.label)).hint("save it as UTF-8")
            );
        }
        bytes.truncate(bytes.len() - text.len());
        let mut done = 0;
        for &at in &untagged {
            let seed = mix(hash_text(&file.name), hash_text(&text[done..at]));
            let ids = (0..).map(|attempt| format!("{:08x}", mix(seed, attempt) >> 32));
            let id = ids.into_iter().find(|id| !taken.contains(id)).expect("there are more ids than lines");
            bytes.extend(format!("{} #line:{id}", &text[done..at]).bytes());
            taken.insert(id);
            done = at;
        }
        bytes.extend(text[done..].bytes());
        tagged.extend((!untagged.is_empty()).then_some(TaggedFile { file, bytes, added: untagged.len() }));
    }
    Ok(tagged)
}

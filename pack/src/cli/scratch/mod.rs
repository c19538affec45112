//! `wayfare text GAME scratch`

mod program;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::Duration;

use wayfare_compiler::files::Folder;
use wayfare_compiler::locale::lines::Line;
use wayfare_compiler::locale::scratch::{self, ScratchTake};
use wayfare_compiler::locale::{self, recording, voices};
use wayfare_compiler::output::write_atomically;
use wayfare_engine::Bundle;

use self::program::{Failure, Program};
use super::{Exit, note, print, progress};

/// After so many lines have failed one after another, the fault is taken to be the program's.
const MOST_FAILURES: usize = 3;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The language to speak; by default the one that the game is written in
    #[arg(long, value_name = "LANG")]
    pub lang: Option<String>,
    /// What {voice} is for one character, or for all others [default: the language's code]
    #[arg(long, value_name = "[WHO=]VOICE")]
    voice: Vec<String>,
    /// Also make again the takes that are up to date
    #[arg(long)]
    again: bool,
    /// How long the program may take over one line
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// The speech program and its arguments. It gets the line on standard input, and as the argument {text}. It writes
    /// the sound to the file {out}, or else to standard output. espeak-ng needs no arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<String>,
}

/// A line that has no real recording.
struct Wanted<'a> {
    key: String,
    words: String,
    speaker: &'a str,
    place: Option<(&'a str, u32)>,
}

/// One language of a game.
pub(super) struct Studio<'a> {
    pub bundle: &'a Bundle,
    pub lines: &'a [Line<'a>],
    pub language: usize,
    pub folder: &'a Folder,
    /// The layer and the folder that takes go to.
    pub home: (usize, &'a Path),
}

impl Args {
    fn voice_of(&self, speaker: &str) -> Option<&str> {
        let own = self.voice.iter().rev().find_map(|given| given.strip_prefix(speaker)?.strip_prefix('='));
        own.or_else(|| self.voice.iter().rev().map(String::as_str).find(|given| !given.contains('=')))
    }
}

impl Studio<'_> {
    pub fn record(&self, args: &Args) -> Result<(), Exit> {
        let program = Program::new(&args.program, Duration::from_secs(args.timeout)).map_err(Exit::usage)?;
        self.check_voices(args, &program)?;
        // The code comes from the game's files, and goes into a path and the program's arguments.
        let code = &self.bundle.media().languages[self.language].code;
        if !locale::is_code(code) {
            return Err(Exit::fault(format_args!("the game's language is {code:?}, but {}", locale::CODES)));
        }
        let (mut takes, faults) = scratch::takes(self.folder, code);
        if let Some(fault) = faults.into_iter().find(|fault| !fault.is_warning()) {
            return Err(Exit::fault(fault));
        }
        let (usual_voice, directory) =
            (code.to_lowercase().replace('_', "-"), self.home.1.join(scratch::directory(code)));
        let (mut due, mut kept) = (Vec::new(), 0);
        for line in self.wanted()? {
            let (old, voice) =
                (takes.remove(&line.key).unwrap_or_default(), args.voice_of(line.speaker).unwrap_or(&usual_voice));
            if (!args.again && old.iter().any(|take| take.has_voice(voice))) || self.any_changed(&old)? {
                kept += 1;
            } else {
                due.push((line, voice, old));
            }
        }

        let (mut made, mut failures) = (0, 0);
        let bar = progress("Speaking");
        bar.set_length(due.len() as u64);
        for (line, voice, old) in &due {
            match program.speak(&line.words, voice) {
                Ok(speech) => {
                    let path = directory.join(scratch::file_name(&line.key, voice, &speech.bytes, speech.extension));
                    write_atomically(&path, |file| file.write_all(&speech.bytes))
                        .map_err(|error| Exit::fault(format_args!("cannot write {}: {error}", path.display())))?;
                    for take in old.iter().filter(|take| take.file.path.file_name() != path.file_name()) {
                        self.remove(take)?;
                    }
                    (made, failures) = (made + 1, 0);
                }
                Err(ref failure @ (Failure::OfLine(ref cause) | Failure::OfProgram(ref cause))) => {
                    let place = line.place.map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
                    let message = format!("{place}no take of {:?} in the voice {voice}: {cause}", line.words);
                    bar.suspend(|| Exit::fault(message));
                    failures += 1;
                    if failures == MOST_FAILURES || matches!(failure, Failure::OfProgram(_)) {
                        break;
                    }
                }
            }
            bar.inc(1);
        }
        drop(bar);

        let mut removed = 0;
        for take in takes.values().flatten() {
            if !self.any_changed(std::slice::from_ref(take))? && self.remove(take)? {
                removed += 1;
            }
        }
        print(format_args!(
            "{code}: {made} scratch takes made, {kept} kept, {removed} removed, in {}",
            directory.display()
        ))?;
        match due.len() - made {
            0 => Ok(()),
            left => Err(Exit::fault(format_args!("{left} of {} takes were not made", due.len()))),
        }
    }

    fn check_voices(&self, args: &Args, program: &Program) -> Result<(), Exit> {
        if !args.voice.is_empty() && !program.takes_voice() {
            return Err(Exit::usage("--voice needs {voice} among the program's arguments"));
        }
        let story = self.bundle.story();
        let speakers = self.lines.iter().flat_map(|line| &line.uses).filter_map(|used| used.speaker);
        let known: BTreeSet<_> = speakers.chain(story.characters.iter().map(|who| &story[who.id])).collect();
        match args.voice.iter().filter_map(|given| given.split_once('=')).find(|(who, _)| !known.contains(who)) {
            None => Ok(()),
            Some((who, _)) => {
                let known = known.into_iter().collect::<Vec<_>>().join(", ");
                Err(Exit::usage(format_args!("the game has no speaker {who}: it has {known}")))
            }
        }
    }

    fn wanted(&self) -> Result<Vec<Wanted<'_>>, Exit> {
        let (story, locale) = (self.bundle.story(), self.bundle.locale(self.language).map_err(Exit::fault)?);
        let (names, real) = (voices::clip_names(story), recording::own_sounds(self.bundle, self.language, &locale));
        let rule = &self.bundle.media().languages[self.language].plural_rule;
        let (mut wanted, mut keys) = (Vec::new(), HashSet::new());
        for line in self.lines.iter().filter(|line| !real.contains_key(&line.id)) {
            let translated = locale.texts.get(line.id.index()).and_then(Option::as_deref);
            if let Some((speaker, place)) = line.uses.iter().find_map(|used| Some((used.speaker?, used.place)))
                && let Some(wording) = translated.or((self.language == 0).then_some(line.source))
                && let Some(words) = scratch::words(story, line.id, wording, rule)
            {
                let key = scratch::key(&names[line.id.index()], &words);
                if keys.insert(key.clone()) {
                    wanted.push(Wanted { key, words, speaker, place });
                }
            }
        }
        Ok(wanted)
    }

    /// Whether someone has recorded over one of the takes. It is then theirs, and they are told where it belongs.
    fn any_changed(&self, takes: &[ScratchTake]) -> Result<bool, Exit> {
        for take in takes {
            if take.is_changed(self.folder).map_err(Exit::fault)? {
                note(format_args!(
                    "warning: {} has changed since it was made, and is left alone: if it is a real recording, give it the name that `script` has",
                    take.file.label
                ));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False for a take of the game under a mod, which stays.
    fn remove(&self, take: &ScratchTake) -> Result<bool, Exit> {
        let is_own = take.file.layer == self.home.0;
        if is_own {
            std::fs::remove_file(&take.file.path)
                .map_err(|error| Exit::fault(format_args!("cannot remove {}: {error}", take.file.label)))?;
        }
        Ok(is_own)
    }
}

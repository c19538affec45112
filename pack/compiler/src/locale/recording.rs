//! Recording scripts: each character's lines as a spreadsheet.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use wayfare_engine::Bundle;
use wayfare_format::text::placeholders;
use wayfare_format::{Locale, Op, SoundId, TextId};

use super::ledger::{self, Ledger, Take};
use super::lines::Line;
use super::{scratch, voices};
use crate::files::{Fault, Folder};

const COLUMNS: [&str; 8] = ["file", "character", "line", "source", "after", "where", "recorded", "note"];

/// The real recording of each text that has one in the language of this index itself.
pub fn own_sounds(bundle: &Bundle, language: usize, locale: &Locale) -> HashMap<TextId, SoundId> {
    let (sounds, own) =
        (&bundle.media().sounds, format!("{}/{}/", voices::DIRECTORY, bundle.media().languages[language].code));
    let lines = bundle.story().ops().filter(|_| language == 0).filter_map(Op::speech);
    let voiced = lines.filter_map(|line| Some((line.text, line.voice?)));
    let found = locale.voices.iter().copied().filter(|(_, sound)| sounds[sound.index()].id.starts_with(&own));
    let found = found.filter(|(_, sound)| !scratch::is_take(&sounds[sound.index()].id));
    voiced.filter(|(_, sound)| sounds[sound.index()].duration > 0).chain(found).collect()
}

/// The texts that have a recording of their present words in the language of this index itself.
pub fn recorded(bundle: &Bundle, language: usize, locale: &Locale) -> HashSet<TextId> {
    own_sounds(bundle, language, locale)
        .into_keys()
        .filter(|text| locale.stale_voices.binary_search(text).is_err())
        .collect()
}

/// The texts that have a scratch take in the language of this index itself.
pub fn scratched(bundle: &Bundle, language: usize, locale: &Locale) -> HashSet<TextId> {
    let own = scratch::directory(&bundle.media().languages[language].code);
    let is_own = |id: &str| id.starts_with(&own) && scratch::is_take(id);
    let takes = locale.voices.iter().filter(|(_, sound)| is_own(&bundle.media().sounds[sound.index()].id));
    takes.map(|&(text, _)| text).collect()
}

/// The language's ledger as it should be now, if that differs from the one in the folder. With `scripted`, the lines
/// are being handed out for recording.
pub fn ledger(
    folder: &Folder,
    bundle: &Bundle,
    lines: &[Line],
    language: usize,
    scripted: bool,
) -> Result<Option<Ledger>, Box<dyn std::error::Error>> {
    let (locale, origins, names) = (bundle.locale(language)?, bundle.origins()?, voices::clip_names(bundle.story()));
    let find = |(text, sound): (TextId, SoundId)| {
        Some(folder.find("", origins.sounds[sound.index()].as_ref()?, &[]).map(|file| (text, file)))
    };
    let files = own_sounds(bundle, language, &locale).into_iter().filter_map(find);
    let files = files.collect::<Result<HashMap<_, _>, Fault>>()?;
    let spoken = lines.iter().filter(|line| line.is_spoken());
    let takes = spoken.filter_map(|line| {
        let (file, clip_name) = (files.get(&line.id), &*names[line.id.index()]);
        let translated = locale.texts.get(line.id.index()).and_then(Option::as_deref);
        let name = file.map_or(clip_name, |file| file.stem());
        // A name that is made from the words needs no entry, and a dub has no words until its line is translated.
        let is_hashed = name.eq_ignore_ascii_case(clip_name) && clip_name != line.context;
        let words = translated.or((language == 0 && !is_hashed).then_some(line.source))?;
        Some(Take { text: line.id, name, words: bundle.story().plain(line.id, words), file })
    });
    let old = Ledger::read(folder, &bundle.media().languages[language].code)?;
    let mut new = old.clone();
    for take in ledger::unshared(takes.collect()) {
        new.note(folder, &take, scripted)?;
    }
    Ok((new != old).then_some(new))
}

/// A CSV file for each character who speaks, and how many lines it has.
pub fn scripts<'a>(
    bundle: &Bundle,
    lines: &[Line<'a>],
    language: usize,
    locale: &Locale,
) -> BTreeMap<&'a str, (Vec<u8>, usize)> {
    let story = bundle.story();
    let (names, recorded) = (voices::clip_names(story), recorded(bundle, language, locale));
    let scratched = scratched(bundle, language, locale);
    let translated = |text: TextId| locale.texts.get(text.index()).and_then(Option::as_deref);
    let shown = |text: TextId| story.plain(text, translated(text).unwrap_or(&story[text].source));
    let mut cues = HashMap::new();
    for pair in story.blocks.iter().flat_map(|block| block.ops.windows(2)) {
        if let (Some(cue), Some(line)) = (pair[0].speech(), pair[1].speech()) {
            cues.entry(line.text).or_insert(cue.text);
        }
    }
    let mut rows = BTreeMap::<_, Vec<[String; 8]>>::new();
    for line in lines {
        let speakers: BTreeSet<_> = line.uses.iter().filter_map(|used| used.speaker).collect();
        let notes = [
            (speakers.len() > 1, "several characters say this, and share one recording unless each line has an id"),
            (placeholders(line.source).next().is_some(), "the words in braces change in play"),
            (language > 0 && translated(line.id).is_none(), "not translated yet"),
            (locale.stale_voices.binary_search(&line.id).is_ok(), "the recording was made for other words"),
            (scratched.contains(&line.id), "has a scratch take"),
        ];
        let note = notes.iter().filter_map(|&(holds, note)| holds.then_some(note)).collect::<Vec<_>>().join("; ");
        for &speaker in &speakers {
            let place = line.uses.iter().find(|used| used.speaker == Some(speaker)).and_then(|used| used.place);
            rows.entry(speaker).or_default().push([
                format!(
                    "{}/{}/{}.ogg",
                    voices::DIRECTORY,
                    bundle.media().languages[language].code,
                    names[line.id.index()]
                ),
                speaker.into(),
                shown(line.id).into(),
                story.plain_source(line.id).into(),
                cues.get(&line.id).map(|&cue| shown(cue).into()).unwrap_or_default(),
                place.map(|(file, line)| format!("{file}:{line}")).unwrap_or_default(),
                if recorded.contains(&line.id) { "yes" } else { "no" }.into(),
                note.clone(),
            ]);
        }
    }
    rows.into_iter().map(|(speaker, rows)| (speaker, (spreadsheet(&rows), rows.len()))).collect()
}

/// With the byte order mark that Excel needs to see UTF-8. Every cell is quoted, so none splits at a `;`.
fn spreadsheet(rows: &[[String; 8]]) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::Always).terminator(csv::Terminator::CRLF);
    let mut writer = builder.from_writer(Vec::from("\u{feff}"));
    for row in [COLUMNS.map(String::from)].iter().chain(rows) {
        writer.write_record(row.iter().map(|cell| inert(cell).into_owned())).expect("rows are of one length");
    }
    writer.into_inner().expect("memory takes any write")
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula.
fn inert(cell: &str) -> Cow<'_, str> {
    let runs = cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if runs { format!("'{cell}").into() } else { cell.into() }
}

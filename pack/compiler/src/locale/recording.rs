//! Recording scripts: each character's lines as a spreadsheet.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use wayfare_engine::Bundle;
use wayfare_format::{Locale, Op, TextId};

use super::lines::Line;
use super::{find_placeholders, voices};

const COLUMNS: [&str; 8] = ["file", "character", "line", "source", "after", "where", "recorded", "note"];

/// The texts that have a recording in the language of this index itself.
pub fn recorded(bundle: &Bundle, language: usize, locale: &Locale) -> HashSet<TextId> {
    let own = format!("{}/{}/", voices::DIRECTORY, bundle.media().languages[language].code);
    let is_own = |sound: usize| bundle.media().sounds.get(sound).is_some_and(|sound| sound.id.starts_with(&own));
    let lines = bundle.story().ops().filter(|_| language == 0).filter_map(Op::speech);
    let voiced = lines
        .filter(|line| line.voice.is_some_and(|voice| bundle.media().sounds[voice.index()].duration > 0))
        .map(|line| line.text);
    locale.voices.iter().filter(|(_, sound)| is_own(sound.index())).map(|(text, _)| *text).chain(voiced).collect()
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
    let translated = |text: TextId| locale.texts.get(text.index()).and_then(Option::as_deref);
    let shown = |text: TextId| translated(text).unwrap_or(&story[text].source);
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
            (find_placeholders(line.source).next().is_some(), "the words in braces change in play"),
            (language > 0 && translated(line.id).is_none(), "not translated yet"),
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
                line.source.into(),
                cues.get(&line.id).map_or("", |&cue| shown(cue)).into(),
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

//! Writes a game's texts as PO entries, and carries translations over when the texts change.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use wayfare_format::text::{Piece, Segment, pieces, placeholders, segments};

use super::lines::Line;
use super::po::Entry;
use super::{NAME_FIELD, comparable, names, plural};

/// A text used all over a game is described by its first few uses.
const MOST_USES: usize = 5;
/// How alike two wordings must be, from 0 to 1, for one to count as an edit of the other.
const ALIKE: f32 = 0.55;
/// Bounds the search for edits when thousands of texts have changed at once.
const MOST_COMPARISONS: usize = 2_000_000;

/// `plural_forms` is the language's rule; a template's is [`plural::UNSET`].
pub fn header(title: &str, language: Option<&str>, plural_forms: &str) -> Entry {
    let mut fields = format!("Project-Id-Version: {}\n", title.replace(['\n', '\r'], " "));
    fields += "PO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n";
    fields += &format!("Language: {}\n", language.unwrap_or_default());
    fields += "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n";
    fields += &format!("{}: {plural_forms}\n", plural::FIELD);
    fields.extend(language.map(|code| format!("{NAME_FIELD}: {}\n", names::of(code))));
    Entry { translation: fields, ..Entry::default() }
}

/// An entry for each line, with no translation.
pub fn template(lines: &[Line]) -> Vec<Entry> {
    let first = |described: IndexSet<String>| described.into_iter().take(MOST_USES).collect::<Vec<_>>();
    let entry = |line: &Line| {
        let mut notes = first(line.uses.iter().map(|used| used.describe()).collect());
        notes.extend(advice(line));
        let places = line.uses.iter().filter_map(|used| used.place);
        let references = first(places.map(|(file, line)| format!("{file}:{line}")).collect());
        let plural = line.counted.map(|_| line.source.to_owned());
        let other_forms = vec![String::new(); plural.iter().len()];
        let (context, source) = (line.context.into(), line.source.into());
        Entry { notes, references, context, source, plural, other_forms, ..Entry::default() }
    };
    lines.iter().map(entry).collect()
}

/// What a translator must know about a line's placeholders.
fn advice(line: &Line) -> Vec<String> {
    let (choices, values): (Vec<_>, Vec<_>) = placeholders(line.source).partition(|it| it.has_forms());
    let mut advice = Vec::new();
    if !values.is_empty() {
        let values = values.iter().map(|it| it.written).collect::<Vec<_>>().join(" ");
        advice.push(format!("the game fills in {values}: move them as you need, but do not translate them"));
    }
    for choice in choices {
        advice.push(format!(
            "{} shows the plural form that fits {{{}}}: replace it with the word, or list your language's forms in it",
            choice.written, choice.subject
        ));
    }
    advice.extend(line.counted.map(|counted| format!("the plural form follows {{{counted}}}")));
    advice
}

pub fn key(entry: &Entry) -> (Cow<'_, str>, Cow<'_, str>) {
    (comparable(&entry.context), comparable(&entry.source))
}

/// A plural entry that was written by hand may have the game's wording as its `msgid_plural`.
pub(super) fn plural_key(entry: &Entry) -> Option<(Cow<'_, str>, Cow<'_, str>)> {
    Some((comparable(&entry.context), comparable(entry.plural.as_ref()?)))
}

/// The `template` with all that `old` had: its header, translations and comments. The translation of a text that was
/// edited comes along as fuzzy, and that of one which is gone stays at the end as obsolete.
pub fn merge(mut template: Vec<Entry>, old: Vec<Entry>, fresh_header: Entry) -> Vec<Entry> {
    let (headers, old): (Vec<_>, Vec<_>) = old.into_iter().partition(Entry::is_header);
    let old = without_repeats(old);
    let header = headers.into_iter().next().map_or(fresh_header.clone(), |old| with_rule(in_utf8(old), &fresh_header));
    let rule = [&header, &fresh_header].into_iter().find_map(|it| plural::parse(it.field(plural::FIELD)?).ok());
    let by_plural = old.iter().enumerate().filter_map(|(at, entry)| Some((plural_key(entry)?, at)));
    let by_key: FxHashMap<_, _> = by_plural.chain(old.iter().enumerate().map(|(at, entry)| (key(entry), at))).collect();
    let same: Vec<Option<usize>> = template.iter().map(|entry| by_key.get(&key(entry)).copied()).collect();
    let edited = edits(&template, &old, &same);
    let mut carried = vec![false; old.len()];
    for ((entry, same), edited) in template.iter_mut().zip(same).zip(edited) {
        let found = same.or(edited);
        carry_forms(entry, found.map(|at| &old[at]), rule.as_ref().map_or(2, |rule| rule.forms.into()));
        let Some(at) = found else { continue };
        let Entry { comments, flags, fuzzy, previous, source, .. } = old[at].clone();
        (entry.comments, entry.flags) = (comments, flags);
        entry.fuzzy = fuzzy || same.is_none();
        let made_from = previous.filter(|_| fuzzy).unwrap_or(source);
        entry.previous = (entry.fuzzy && made_from != entry.source).then_some(made_from);
        carried[at] = true;
    }
    let left = old.iter().zip(carried).filter(|(entry, carried)| !carried && has_work(entry));
    let obsolete =
        left.map(|(entry, _)| Entry { obsolete: true, notes: Vec::new(), references: Vec::new(), ..entry.clone() });
    [header].into_iter().chain(template).chain(obsolete).collect()
}

/// Gives `entry` the translation of `old`. A plural entry gets at least `count` forms, and none is ever dropped.
fn carry_forms(entry: &mut Entry, old: Option<&Entry>, count: usize) {
    let mut missing = String::new();
    entry.other_forms.clear();
    if let Some(old) = old.filter(|old| old.is_translated()) {
        (entry.translation, entry.other_forms) = (old.translation.clone(), old.other_forms.clone());
        match &old.plural {
            Some(plural) if old.source == entry.source => entry.plural = Some(plural.clone()),
            Some(_) => entry.plural = Some(entry.source.clone()),
            // A translation without forms served for every number.
            None => missing.clone_from(&old.translation),
        }
    }
    if entry.plural.is_some() {
        entry.other_forms.resize(entry.other_forms.len().max(count - 1), missing);
    }
}

/// A header that has no plural rule gets that of `fresh`.
fn with_rule(header: Entry, fresh: &Entry) -> Entry {
    let (None, Some(rule)) = (plural::header_of(&header), fresh.field(plural::FIELD)) else { return header };
    with_field(header, plural::FIELD, rule)
}

fn with_field(header: Entry, name: &str, value: &str) -> Entry {
    let is_other = |field: &&str| field.split(':').next().is_none_or(|key| !key.trim().eq_ignore_ascii_case(name));
    let others: String = header.translation.lines().filter(is_other).flat_map(|field| [field, "\n"]).collect();
    Entry { translation: format!("{others}{name}: {value}\n"), ..header }
}

fn has_work(entry: &Entry) -> bool {
    entry.is_translated() || !entry.comments.is_empty()
}

/// The file is written as UTF-8, whatever it was read as.
fn in_utf8(header: Entry) -> Entry {
    let is_utf8 = header.field("Content-Type").is_some_and(|kind| kind.to_uppercase().ends_with("UTF-8"));
    if is_utf8 { header } else { with_field(header, "Content-Type", "text/plain; charset=UTF-8") }
}

/// Gettext's tools refuse a text that comes twice. The translation that the game uses stays, and any other becomes a
/// comment on it.
fn without_repeats(entries: Vec<Entry>) -> Vec<Entry> {
    let rank = |entry: &Entry| (!entry.is_translated(), entry.obsolete, entry.fuzzy);
    let (mut kept, mut places) = (Vec::<Entry>::new(), FxHashMap::default());
    for mut entry in entries {
        let (context, source) = key(&entry);
        let at = *places.entry((context.into_owned(), source.into_owned())).or_insert(kept.len());
        let Some(first) = kept.get_mut(at) else {
            kept.push(entry);
            continue;
        };
        if rank(&entry) < rank(first) {
            std::mem::swap(first, &mut entry);
        }
        first.comments.append(&mut entry.comments);
        if entry.is_translated() && entry.forms().ne(first.forms()) {
            first.comments.push(format!("also translated as: {}", entry.forms().collect::<Vec<_>>().join(" | ")));
        }
    }
    kept
}

/// For each text that `old` lacks, the translated entry that it is an edit of, if any.
fn edits(template: &[Entry], old: &[Entry], same: &[Option<usize>]) -> Vec<Option<usize>> {
    let mut is_gone: Vec<bool> = old.iter().map(Entry::is_translated).collect();
    for &at in same.iter().flatten() {
        is_gone[at] = false;
    }
    let gone: Vec<_> = (0..old.len()).filter(|&at| is_gone[at]).map(|at| (at, letter_pairs(&old[at].source))).collect();
    let with_id = gone.iter().filter(|(at, _)| !old[*at].context.is_empty());
    let by_id: FxHashMap<_, _> = with_id.map(|(at, _)| (&old[*at].context, *at)).collect();
    let translated = old.iter().enumerate().filter(|(_, entry)| entry.is_translated());
    let by_wording: FxHashMap<_, _> = translated.rev().map(|(at, entry)| (&entry.source, at)).collect();
    let reach = (MOST_COMPARISONS / 2 / same.iter().filter(|same| same.is_none()).count().max(1)).max(4);

    let mut expected = 0;
    let edit = |(index, entry): (usize, &Entry)| {
        let here = same[index].unwrap_or(expected);
        expected = here + 1;
        if same[index].is_some() {
            return None;
        }
        let most_alike = || {
            let (pairs, middle) = (letter_pairs(&entry.source), gone.partition_point(|(at, _)| *at < here));
            let near = &gone[middle.saturating_sub(reach)..(middle + reach).min(gone.len())];
            let alike =
                near.iter().map(|(at, other)| (likeness(&pairs, other), *at)).filter(|(score, _)| *score >= ALIKE);
            alike.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.abs_diff(here).cmp(&a.1.abs_diff(here)))).map(|(_, at)| at)
        };
        // However it was reworded, a text that took another's place between the same neighbours is its edit.
        let in_its_place = || {
            let before = index.checked_sub(1).map_or(here == 0, |before| same[before].is_some());
            let after = same
                .get(index + 1)
                .map_or(old.get(here + 1).is_none_or(|next| next.obsolete), |&next| next == Some(here + 1));
            (before && after && is_gone.get(here) == Some(&true) && !old[here].obsolete).then_some(here)
        };
        let known = by_id.get(&entry.context).or(by_wording.get(&entry.source)).copied();
        known.or_else(most_alike).or_else(in_its_place)
    };
    template.iter().enumerate().map(edit).collect()
}

/// Each two neighbouring letters, sorted.
fn letter_pairs(text: &str) -> Vec<[char; 2]> {
    let letters: Vec<char> = format!(" {} ", text.to_lowercase()).chars().take(400).collect();
    let mut pairs: Vec<_> = letters.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    pairs.sort_unstable();
    pairs
}

/// The share of their pairs that two texts have in common.
fn likeness(a: &[[char; 2]], b: &[[char; 2]]) -> f32 {
    let (mut in_a, mut in_b, mut common) = (0, 0, 0);
    while let (Some(left), Some(right)) = (a.get(in_a), b.get(in_b)) {
        common += usize::from(left == right);
        in_a += usize::from(left <= right);
        in_b += usize::from(right <= left);
    }
    2.0 * common as f32 / (a.len() + b.len()) as f32
}

/// `text` in a language that shows what translation would break: bracketed, a third longer, and with no plain letter
/// outside its placeholders and tags.
pub fn pseudo(text: &str, has_markup: bool) -> String {
    let padding: String = " ····".chars().cycle().take(text.chars().count() / 3).collect();
    if !has_markup {
        return format!("[{}{padding}]", accented(text));
    }
    let changed = |piece| if let Piece::Words(words) = piece { accented(words) } else { piece.written().to_owned() };
    format!("\\[{}{padding}\\]", pieces(text).map(changed).collect::<String>())
}

fn accented(text: &str) -> String {
    const SMALL: &str = "åƀçðéƒĝĥîĵķļɱñöþɋŕšţûʋŵẋýž";
    const CAPITAL: &str = "ÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ";
    let accent = |letter: char| match letter {
        'a'..='z' => SMALL.chars().nth(letter as usize - 'a' as usize),
        'A'..='Z' => CAPITAL.chars().nth(letter as usize - 'A' as usize),
        _ => Some(letter),
    };
    let mut changed = String::new();
    for segment in segments(text) {
        match segment {
            Segment::Plain(plain) => changed.extend(plain.chars().filter_map(accent)),
            Segment::Placeholder(choice) if choice.has_forms() => {
                let forms: String = choice.forms().join("|").chars().filter_map(accent).collect();
                changed += &format!("{{{}|{forms}}}", choice.subject);
            }
            Segment::Placeholder(_) | Segment::Brace { .. } => changed += segment.written(),
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `id|text` has an id. Each text's translation is the text in capitals.
    fn entries(texts: &[&str], translated: bool) -> Vec<Entry> {
        let entry = |text: &&str| {
            let (context, source) = text.split_once('|').unwrap_or(("", text));
            let translation = if translated { source.to_uppercase() } else { String::new() };
            Entry { context: context.into(), source: source.into(), translation, ..Entry::default() }
        };
        texts.iter().map(entry).collect()
    }

    /// The translations after a merge; `?` marks a fuzzy one, and `~` an obsolete one.
    fn merged(before: &[&str], after: &[&str]) -> Vec<String> {
        let merged = merge(entries(after, false), entries(before, true), Entry::default());
        let mark = |entry: &Entry| if entry.obsolete { "~" } else { ["", "?"][usize::from(entry.fuzzy)] };
        merged[1..].iter().map(|entry| format!("{}{}", mark(entry), entry.translation)).collect()
    }

    #[test]
    fn an_edited_text_keeps_its_translation_as_fuzzy_wherever_it_moves() {
        let before = ["The door is locked.", "Hello.", "id|Go away.", "Farewell."];
        let after = ["id|Please leave.", "new|Hello.", "Something else.", "The old door is locked!"];
        assert_eq!(merged(&before, &after), ["?GO AWAY.", "?HELLO.", "", "?THE DOOR IS LOCKED.", "~FAREWELL."]);
    }

    #[test]
    fn a_text_rewritten_between_the_same_neighbours_is_an_edit() {
        assert_eq!(merged(&["a", "No.", "b"], &["a", "Certainly not!", "b"]), ["A", "?NO.", "B"]);
        assert_eq!(merged(&["a", "b"], &["a", "Certainly not!", "b"]), ["A", "", "B"]);
    }

    #[test]
    fn merging_again_changes_nothing_and_a_text_that_returns_gets_its_translation_back() {
        let (before, after) = (["One fish.", "Two.", "Gone."], ["One big fish.", "Two."]);
        let once = merge(
            entries(&after, false),
            entries(&before, true),
            header("Game", Some("fr"), plural::usual_header("fr")),
        );
        assert_eq!(once[1].previous.as_deref(), Some("One fish."));
        assert_eq!(merge(entries(&after, false), once.clone(), Entry::default()), once);
        assert_eq!(merge(entries(&before, false), once, Entry::default())[3], entries(&before, true)[2]);
    }

    #[test]
    fn the_pseudo_language_changes_every_letter_and_no_placeholder() {
        assert_eq!(pseudo("[b]Go[/b]", true), "\\[[b]Ĝö[/b] ··\\]");
        assert_eq!(pseudo("Use {a} now", false), "[Ûšé {a} ñöŵ ··]");
        assert!(pseudo("{'{'}{count:egg|egg|eggs}", false).starts_with("[{'{'}{count:egg|éĝĝ|éĝĝš}"));
    }
}

//! Writes a game's texts as PO entries, and carries translations over when the texts change.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::lines::Line;
use super::po::Entry;
use super::{NAME_FIELD, comparable, find_placeholders, names};

/// A text used all over a game is described by its first few uses.
const MOST_USES: usize = 5;
/// How alike two wordings must be, from 0 to 1, for one to count as an edit of the other.
const ALIKE: f32 = 0.55;
/// Bounds the search for edits when thousands of texts have changed at once.
const MOST_COMPARISONS: usize = 2_000_000;

pub fn header(title: &str, language: Option<&str>) -> Entry {
    let mut fields = format!("Project-Id-Version: {}\n", title.replace(['\n', '\r'], " "));
    fields += "PO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n";
    fields += &format!("Language: {}\n", language.unwrap_or_default());
    fields += "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n";
    fields.extend(language.map(|code| format!("{NAME_FIELD}: {}\n", names::of(code))));
    Entry { translation: fields, ..Entry::default() }
}

/// An entry for each line, with no translation.
pub fn template(lines: &[Line]) -> Vec<Entry> {
    let first = |described: IndexSet<String>| described.into_iter().take(MOST_USES).collect::<Vec<_>>();
    let entry = |line: &Line| {
        let mut notes = first(line.uses.iter().map(|used| used.describe()).collect());
        let placeholders: Vec<_> = find_placeholders(line.source).map(|(_, placeholder)| placeholder).collect();
        if !placeholders.is_empty() {
            notes.push(format!(
                "the game fills in {}: move them as you need, but do not translate them",
                placeholders.join(" ")
            ));
        }
        let places = line.uses.iter().filter_map(|used| used.place);
        let references = first(places.map(|(file, line)| format!("{file}:{line}")).collect());
        Entry { notes, references, context: line.context.into(), source: line.source.into(), ..Entry::default() }
    };
    lines.iter().map(entry).collect()
}

pub fn key(entry: &Entry) -> (Cow<'_, str>, Cow<'_, str>) {
    (comparable(&entry.context), comparable(&entry.source))
}

/// The `template` with all that `old` had: its header, translations and comments. The translation of a text that was
/// edited comes along as fuzzy, and that of one which is gone stays at the end as obsolete.
pub fn merge(mut template: Vec<Entry>, old: Vec<Entry>, fresh_header: Entry) -> Vec<Entry> {
    let (headers, old): (Vec<_>, Vec<_>) = old.into_iter().partition(Entry::is_header);
    let old = without_repeats(old);
    let by_key: FxHashMap<_, _> = old.iter().enumerate().map(|(at, entry)| (key(entry), at)).collect();
    let same: Vec<Option<usize>> = template.iter().map(|entry| by_key.get(&key(entry)).copied()).collect();
    let edited = edits(&template, &old, &same);
    let mut carried = vec![false; old.len()];
    for ((entry, same), edited) in template.iter_mut().zip(same).zip(edited) {
        let Some(at) = same.or(edited) else { continue };
        let Entry { comments, flags, fuzzy, previous, source, translation, .. } = old[at].clone();
        (entry.comments, entry.flags, entry.translation) = (comments, flags, translation);
        entry.fuzzy = fuzzy || same.is_none();
        let made_from = previous.filter(|_| fuzzy).unwrap_or(source);
        entry.previous = (entry.fuzzy && made_from != entry.source).then_some(made_from);
        carried[at] = true;
    }
    let left = old.iter().zip(carried).filter(|(entry, carried)| !carried && has_work(entry));
    let obsolete =
        left.map(|(entry, _)| Entry { obsolete: true, notes: Vec::new(), references: Vec::new(), ..entry.clone() });
    let header = headers.into_iter().next().map_or(fresh_header, in_utf8);
    [header].into_iter().chain(template).chain(obsolete).collect()
}

fn has_work(entry: &Entry) -> bool {
    !entry.translation.is_empty() || !entry.comments.is_empty()
}

/// The file is written as UTF-8, whatever it was read as.
fn in_utf8(header: Entry) -> Entry {
    let others = header.translation.lines().filter(|field| !field.to_lowercase().starts_with("content-type:"));
    let is_utf8 = header.field("Content-Type").is_some_and(|kind| kind.to_uppercase().ends_with("UTF-8"));
    let fields = others.chain(["Content-Type: text/plain; charset=UTF-8", ""]).collect::<Vec<_>>().join("\n");
    if is_utf8 { header } else { Entry { translation: fields, ..header } }
}

/// Gettext's tools refuse a text that comes twice. The translation that the game uses stays, and any other becomes a
/// comment on it.
fn without_repeats(entries: Vec<Entry>) -> Vec<Entry> {
    let rank = |entry: &Entry| (entry.translation.is_empty(), entry.obsolete, entry.fuzzy);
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
        first.comments.extend(entry.comments);
        if !entry.translation.is_empty() && entry.translation != first.translation {
            first.comments.push(format!("also translated as: {}", entry.translation));
        }
    }
    kept
}

/// For each text that `old` lacks, the translated entry that it is an edit of, if any.
fn edits(template: &[Entry], old: &[Entry], same: &[Option<usize>]) -> Vec<Option<usize>> {
    let mut is_gone: Vec<bool> = old.iter().map(|entry| !entry.translation.is_empty()).collect();
    same.iter().flatten().for_each(|&at| is_gone[at] = false);
    let gone: Vec<_> = (0..old.len()).filter(|&at| is_gone[at]).map(|at| (at, letter_pairs(&old[at].source))).collect();
    let with_id = gone.iter().filter(|(at, _)| !old[*at].context.is_empty());
    let by_id: FxHashMap<_, _> = with_id.map(|(at, _)| (&old[*at].context, *at)).collect();
    let translated = old.iter().enumerate().filter(|(_, entry)| !entry.translation.is_empty());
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
/// outside its placeholders.
pub fn pseudo(text: &str) -> String {
    const SMALL: &str = "åƀçðéƒĝĥîĵķļɱñöþɋŕšţûʋŵẋýž";
    const CAPITAL: &str = "ÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ";
    let accent = |letter: char| match letter {
        'a'..='z' => SMALL.chars().nth(letter as usize - 'a' as usize),
        'A'..='Z' => CAPITAL.chars().nth(letter as usize - 'A' as usize),
        _ => Some(letter),
    };
    let (mut changed, mut done) = (String::from("["), 0);
    for (start, placeholder) in find_placeholders(text).chain([(text.len(), "")]) {
        changed.extend(text[done..start].chars().filter_map(accent));
        changed += placeholder;
        done = start + placeholder.len();
    }
    changed.extend(" ····".chars().cycle().take(text.chars().count() / 3));
    changed + "]"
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
        let once = merge(entries(&after, false), entries(&before, true), header("Game", Some("fr")));
        assert_eq!(once[1].previous.as_deref(), Some("One fish."));
        assert_eq!(merge(entries(&after, false), once.clone(), Entry::default()), once);
        assert_eq!(merge(entries(&before, false), once, Entry::default())[3], entries(&before, true)[2]);
    }

    #[test]
    fn the_pseudo_language_changes_every_letter_and_no_placeholder() {
        assert_eq!(pseudo("Use {a} now"), "[Ûšé {a} ñöŵ ··]");
    }
}

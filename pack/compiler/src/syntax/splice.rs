//! Changes to a JSON5 text that leave every other byte of it alone: comments, order, quotes and line ends.

use std::ops::Range;

use super::json5::Node;

/// Replaces these bytes with this text.
pub type Splice = (Range<usize>, String);

/// The splices may come in any order, but may not overlap.
pub fn apply(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(bytes, _)| bytes.start);
    let mut text = text.to_owned();
    for (bytes, with) in splices.into_iter().rev() {
        text.replace_range(bytes, &with);
    }
    text
}

pub fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The spaces before `at`, if nothing else is before it on its line.
pub fn indent(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then(|| &text[before.len()..at])
}

/// The comma that follows `at`, past any spaces and comments.
fn comma_after(text: &str, at: usize) -> Option<usize> {
    let mut rest = text[at..].trim_start();
    while let Some(closer) =
        [("//", "\n"), ("/*", "*/")].iter().find(|(opener, _)| rest.starts_with(opener)).map(|pair| pair.1)
    {
        rest = rest[2..].split_once(closer)?.1.trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}

/// `key`, in quotes if the file's keys are or it needs them.
pub fn key(is_strict: bool, key: &str) -> String {
    let is_bare = !key.starts_with(|first: char| first.is_ascii_digit())
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_bare && !is_strict { key.into() } else { serde_json::Value::from(key).to_string() }
}

/// `text` in quotes: single ones, unless the file is strict JSON or it needs escapes.
pub fn text(is_strict: bool, text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    if is_strict || quoted.contains(['\'', '\\']) { quoted } else { format!("'{text}'") }
}

/// Puts `entry` after the entry at `last`: on a line of its own if that one is.
pub fn insert_after(text: &str, last: Range<usize>, entry: &str) -> Vec<Splice> {
    let comma = comma_after(text, last.end);
    let after = comma.map_or(last.end, |comma| comma + 1);
    let rest = text[after..].lines().next().unwrap_or_default();
    match indent(text, last.start).filter(|_| rest.trim().is_empty() || rest.trim_start().starts_with("//")) {
        None => vec![(last.end..last.end, format!(", {entry}"))],
        Some(indent) => {
            let (end, [old, new]) = (after + rest.len(), if comma.is_some() { ["", ","] } else { [",", ""] });
            vec![(last.end..last.end, old.into()), (end..end, format!("{}{indent}{entry}{new}", line_end(text)))]
        }
    }
}

/// Adds `entry` at the end of an object or a list, whose entries lie at `entries`.
pub fn append(
    text: &str,
    container: &Node,
    mut entries: impl DoubleEndedIterator<Item = Range<usize>>,
    entry: &str,
) -> Vec<Splice> {
    let inside = container.span.bytes().start + 1;
    match entries.next_back() {
        Some(last) => insert_after(text, last, entry),
        None if text[inside..].starts_with(['}', ']']) => vec![(inside..inside, format!(" {entry} "))],
        None => vec![(inside..inside, format!(" {entry}"))],
    }
}

/// Takes out one of `entries` with its comma, and its line if nothing else is on it.
pub fn remove(text: &str, entries: &[Range<usize>], index: usize) -> Vec<Splice> {
    let Range { mut start, mut end } = entries[index];
    let mut splices = Vec::new();
    let spaces_after = |at: usize| text.len() - text[at..].trim_start_matches([' ', '\t']).len();
    match comma_after(text, end) {
        Some(comma) if comma == spaces_after(end) => end = spaces_after(comma + 1),
        Some(comma) => splices.push((comma..comma + 1, String::new())),
        None => {
            let comma = index.checked_sub(1).and_then(|before| comma_after(text, entries[before].end));
            splices.extend(comma.map(|comma| (comma..comma + 1, String::new())));
        }
    }
    let closes_line = text[end..].strip_prefix(line_end(text));
    match indent(text, start) {
        Some(indent) if closes_line.is_some() => (start, end) = (start - indent.len(), end + line_end(text).len()),
        None if closes_line.is_some() || end == entries[index].end => start = text[..start].trim_end_matches(' ').len(),
        _ => {}
    }
    splices.push((start..end, String::new()));
    splices
}

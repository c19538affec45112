//! Where a mention's name is written, and which mentions mean the same.

use std::collections::HashSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use wayfare_compiler::analyzer::Analysis;
use wayfare_compiler::diagnostics::{Mention, Role, Span, kind};
use wayfare_compiler::syntax::json5::{self, Json, Member, Node};

use crate::game::Language;
use crate::text::{is_in_id, occurrences};

/// Bytes of a file, by its name. A name that is its file's is at the empty start.
pub(crate) type Place<'a> = (&'a str, Range<usize>);

/// Where the id is spelt out. There may be no such place, as when a parameter gives a part of it.
pub(crate) fn spellings<'a>(analysis: &'a Analysis, mention: &Mention) -> Vec<Place<'a>> {
    let ((file, text), bytes) = (analysis.files.source(mention.span), mention.span.bytes());
    let Some(source) = text.get(bytes.clone()).filter(|source| !source.is_empty()) else {
        return Vec::from_iter((bytes == (0..0)).then_some((file, bytes)));
    };
    let (bare, is_qualifier) = (bare(text, bytes.clone()), mention.role == Role::Qualifies);
    if !is_qualifier && text[bare.clone()].nfc().eq(mention.id.chars()) {
        return vec![(file, bare)];
    }
    // In a line of text, only a placeholder names anything.
    let openers: &[&str] = match &*mention.kind {
        _ if !source.contains('{') => &[""],
        kind::ITEM => &["{count:"],
        _ => &["{flag:", "$"],
    };
    let is_it = |at: &Range<usize>| {
        let (before, after) = (&source[..at.start], &source[at.end..]);
        let may_follow_a_room = !is_qualifier && &*mention.kind != kind::FLAG;
        let opener = before.trim_end_matches(|letter| may_follow_a_room && (is_in_id(letter) || letter == '.'));
        after.starts_with('.') == is_qualifier
            && !opener.ends_with('.')
            && openers.iter().any(|known| opener.ends_with(known))
    };
    occurrences(source, &mention.id)
        .filter(is_it)
        .map(|at| (file, bytes.start + at.start..bytes.start + at.end))
        .collect()
}

/// These bytes without the quotes and signs around a name.
fn bare(text: &str, bytes: Range<usize>) -> Range<usize> {
    let is_around = |letter: char| "'\"\\!$ ".contains(letter);
    let rest = text[bytes.clone()].trim_start_matches(is_around);
    bytes.end - rest.len()..bytes.end - rest.len() + rest.trim_end_matches(is_around).len()
}

/// Where to show a mention: at its id, or else at the word that stands for it, such as a speaker's name.
pub(crate) fn places<'a>(analysis: &'a Analysis, mention: &Mention) -> Vec<Place<'a>> {
    let mut places = spellings(analysis, mention);
    let ((file, text), bytes) = (analysis.files.source(mention.span), mention.span.bytes());
    let is_a_word = text.get(bytes.clone()).is_some_and(|source| !source.contains(['{', '$']));
    if places.is_empty() && is_a_word && mention.role != Role::Qualifies && &*mention.kind != kind::FLAG {
        places.push((file, bare(text, bytes)));
    }
    places
}

/// The mentions at `offset`, and the bytes of their word. The cursor may be on the quotes around it.
pub(crate) fn at<'a>(analysis: &'a Analysis, file: &str, offset: usize) -> Option<(Vec<&'a Mention>, Range<usize>)> {
    let is_near = |mention: &&Mention| {
        let bytes = mention.span.bytes();
        bytes.start <= offset && offset <= bytes.end && analysis.files.source(mention.span).0 == file
    };
    let is_a_name = |mention: &&Mention| ![kind::IGNORED, kind::COMPUTED_TITLE].contains(&&*mention.kind);
    let mut found = Vec::new();
    for mention in analysis.mentions.iter().filter(is_near).filter(is_a_name) {
        for (_, bytes) in places(analysis, mention) {
            let distance = bytes.start.saturating_sub(offset).max(offset.saturating_sub(bytes.end));
            found.extend((distance <= 1).then_some((distance, bytes, mention)));
        }
    }
    let (_, word, _) = found.iter().min_by_key(|(distance, bytes, _)| (*distance, bytes.len()))?.clone();
    Some((found.into_iter().filter(|(_, bytes, _)| *bytes == word).map(|(.., mention)| mention).collect(), word))
}

/// What a mention names: its kind, and the room or room type that has it unless it is the whole game's.
pub(crate) type Symbol<'a> = (&'a str, Option<&'a str>);

/// Every mention of one id, with what it names.
pub(crate) fn namesakes<'a>(analysis: &'a Analysis, id: &str) -> Vec<(Symbol<'a>, &'a Mention)> {
    let all: Vec<_> = analysis.mentions.iter().filter(|mention| &*mention.id == id).collect();
    let written = |mention: &'a Mention| (&*mention.kind, mention.home.as_deref());
    let known: HashSet<_> = all.iter().map(|mention| written(mention)).collect();
    let declared: HashSet<_> = all.iter().filter(|it| it.role == Role::Declares).map(|it| written(it)).collect();
    let symbol = |mention: &'a Mention| {
        let (kind, home) = written(mention);
        // What a location has from its type is the type's. A loose object is the whole game's, wherever it is named.
        let room_type = home.and_then(|home| analysis.rooms.get(home)?.as_deref());
        let room_type = room_type.filter(|&of| known.contains(&(kind, Some(of))));
        (kind, room_type.or(home).filter(|_| !declared.contains(&(kind, None))))
    };
    all.into_iter().map(|mention| (symbol(mention), mention)).collect()
}

/// The mentions that may mean what `mention` does. One that is of no room may mean any room's.
pub(crate) fn kin<'a>(analysis: &'a Analysis, mention: &Mention) -> Vec<&'a Mention> {
    let all = namesakes(analysis, &mention.id);
    let Some(&((kind, home), _)) = all.iter().find(|(_, other)| std::ptr::eq(*other, mention)) else {
        return Vec::new();
    };
    let agrees = |other: &Symbol| other.0 == kind && (home.is_none() || other.1.is_none() || other.1 == home);
    all.into_iter().filter(|(symbol, _)| agrees(symbol)).map(|(_, mention)| mention).collect()
}

/// The innermost member that `offset` is in, with its object.
pub(crate) fn member_at(node: &Node, offset: usize) -> Option<(&Node, &Member)> {
    match &node.value {
        Json::List(entries) => member_at(entries.iter().find(|entry| entry.span.bytes().contains(&offset))?, offset),
        _ => {
            let holds =
                |member: &&Member| (member.key_span.bytes().start..member.node.span.bytes().end).contains(&offset);
            let member = node.members().iter().find(holds)?;
            member_at(&member.node, offset).or(Some((node, member)))
        }
    }
}

/// All that a declaration at these bytes declares: a file, a member or an object with an `id`. In Yarn, the rest
/// of the node. With it comes its `name` or `title`.
pub(crate) fn declaration(file: &str, text: &str, name: &Range<usize>) -> (Range<usize>, Option<String>) {
    let root =
        (Language::of(file) == Some(Language::Json5)).then(|| json5::parse(text, Span::default()).ok()).flatten();
    let Some(root) = root else {
        let start = text[..name.start].rfind('\n').map_or(0, |end| end + 1);
        return (start..text[start..].find("\n===").map_or(text.len(), |end| start + end), None);
    };
    let (bytes, node) = match member_at(&root, name.start).filter(|_| !name.is_empty()) {
        Some((_, Member { key_span, node, .. })) if key_span.bytes().contains(&name.start) => {
            (key_span.bytes().start..node.span.bytes().end, node)
        }
        Some((object, _)) => (object.span.bytes(), object),
        None => (root.span.bytes(), &root),
    };
    let title = ["name", "title"].iter().find_map(|key| node.get(key));
    (bytes, title.and_then(|title| title.get("text").unwrap_or(title).text()).map(str::to_owned))
}

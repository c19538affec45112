//! Hover, definitions, references and symbols.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use lsp_types::{Hover, HoverContents, Location, MarkupContent, MarkupKind, SymbolInformation, SymbolKind};
use wayfare_compiler::analyzer::Analysis;
use wayfare_compiler::diagnostics::{Mention, Role, kind};

use crate::completion::{json5_of_step, open_command};
use crate::game::{Game, Language, Snapshot};
use crate::names::{self, Place};
use crate::schema::Shapes;
use crate::unfinished::{Cursor, follow};
use crate::workspace::Open;

const MOST_LINES_SHOWN: usize = 12;
const LONGEST_LINE_SHOWN: usize = 200;
const MOST_SYMBOLS_FOUND: usize = 2000;

/// Each place once, in order.
fn places<'a>(analysis: &'a Analysis, mentions: impl IntoIterator<Item = &'a Mention>) -> Vec<Place<'a>> {
    let places = mentions.into_iter().flat_map(|mention| names::places(analysis, mention));
    let sorted: BTreeSet<_> = places.map(|(file, bytes)| (file, bytes.start, bytes.end)).collect();
    sorted.into_iter().map(|(file, start, end)| (file, start..end)).collect()
}

/// Where what `mention` names is declared; for a flag or an event, where it is set or emitted.
fn origins<'a>(analysis: &'a Analysis, mention: &Mention) -> Vec<Place<'a>> {
    let kin = names::kin(analysis, mention);
    let with = |role| places(analysis, kin.iter().copied().filter(|other| other.role == role));
    [Role::Declares, Role::Sets].into_iter().map(with).find(|places| !places.is_empty()).unwrap_or_default()
}

/// The locations that `find` gives for each name at the cursor.
fn locations(
    file: &Open,
    offset: usize,
    find: impl for<'a> Fn(&'a Analysis, &Mention) -> Vec<Place<'a>>,
) -> Option<Vec<Location>> {
    let snapshot = file.game.as_ref()?.snapshot();
    let (mut mentions, _) = names::at(&snapshot.analysis, &file.document.name, offset)?;
    let (mut asked, mut seen) = (HashSet::new(), HashSet::new());
    mentions.retain(|&mention| asked.insert((&mention.kind, &mention.id, &mention.home)));
    let found = mentions.into_iter().flat_map(|mention| find(&snapshot.analysis, mention));
    Some(
        found.filter(|place| seen.insert(place.clone())).map(|(file, bytes)| snapshot.location(file, &bytes)).collect(),
    )
}

pub(crate) fn definition(file: &Open, offset: usize) -> Option<Vec<Location>> {
    locations(file, offset, origins)
}

pub(crate) fn references(file: &Open, offset: usize, with_declarations: bool) -> Option<Vec<Location>> {
    locations(file, offset, |analysis, mention| {
        let kin = names::kin(analysis, mention);
        let declared = places(analysis, kin.iter().copied().filter(|it| it.role == Role::Declares));
        places(analysis, kin).into_iter().filter(|place| with_declarations || !declared.contains(place)).collect()
    })
}

pub(crate) fn hover(file: &Open, offset: usize) -> Option<Hover> {
    let text = &file.document.text;
    let (value, word) =
        about_name(file, offset).or_else(|| Some((about_field(file, offset)?, text.word_at(offset))))?;
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(text.range(&word)) })
}

fn about_name(file: &Open, offset: usize) -> Option<(String, std::ops::Range<usize>)> {
    let snapshot = file.game.as_ref()?.snapshot();
    let (mut mentions, word) = names::at(&snapshot.analysis, &file.document.name, offset)?;
    let mut seen = HashSet::new();
    mentions.retain(|&mention| seen.insert((&mention.kind, &mention.id)));
    let parts: Vec<_> = mentions.into_iter().map(|mention| describe(&snapshot, mention)).collect();
    Some((parts.join("\n\n---\n\n"), word))
}

/// Keeps an author's words from being taken for Markdown.
fn escaped(text: &str) -> String {
    let escape = |letter: char| "\\`*_[]<>&~|".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.replace(['\n', '\r'], " ").chars().flat_map(escape).collect()
}

/// Its kind, id and name, where it is declared, and the beginning of that declaration.
fn describe(snapshot: &Snapshot, mention: &Mention) -> String {
    let head = format!("{} `{}`", mention.kind, mention.id.replace('`', "'"));
    let origins = origins(&snapshot.analysis, mention);
    let Some((file, name)) = origins.first() else { return head };
    let text = snapshot.text(file);
    let (bytes, title) = names::declaration(file, &text.source, name);
    let title = title.map_or_else(String::new, |title| format!(": **{}**", escaped(&title)));
    let more = if origins.len() > 1 { format!(", and {} more", origins.len() - 1) } else { String::new() };
    let place = format!("{}:{}{more}", escaped(file), text.position(name.start).line + 1);

    let first_line = &text.source[text.line_at(bytes.start)];
    let indent = &first_line[..first_line.len() - first_line.trim_start().len()];
    let lines = text.source[bytes].lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
    let mut lines: Vec<_> = lines.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE_SHOWN)]).collect();
    if lines.len() > MOST_LINES_SHOWN {
        lines.splice(MOST_LINES_SHOWN.., ["…"]);
    }
    let excerpt = lines.join("\n");
    let fence = "`".repeat(3 + excerpt.matches('`').count());
    let language = if Language::of(file) == Some(Language::Json5) { "json5" } else { "" };
    format!("{head}{title}\n\n{place}\n\n{fence}{language}\n{excerpt}\n{fence}")
}

/// What the schema says of the field whose key is at the cursor.
fn about_field(file: &Open, offset: usize) -> Option<String> {
    let (name, text) = (&file.document.name, &file.document.text);
    let word = text.word_at(offset);
    let (part, shapes) = match Language::of(name)? {
        Language::Json5 => (0..text.source.len(), Shapes::of_file(name)?),
        Language::Playscript => json5_of_step(&text.source, text.line_at(offset), word.start)?,
        Language::Yarn => {
            open_command(&text.source[text.line_at(offset).start..word.start]).filter(|before| before.is_empty())?;
            let head = &text.source[word];
            let members = [(head.to_owned(), true.into())].into_iter().collect();
            return Some(format!("`{head}`\n\n{}", Shapes::named("Commands").about(&members, head)?));
        }
        Language::Translation => return None,
    };
    let cursor = Cursor::at(&text.source[part.clone()], word.start - part.start..word.end - part.start);
    let Cursor { mut root, path, .. } = cursor.filter(|cursor| cursor.in_key)?;
    let (shapes, key) = (shapes.follow(&root, &path), &text.source[word]);
    let members = follow(&mut root, &path)?.as_object_mut()?;
    members.insert(key.to_owned(), true.into());
    Some(format!("`{key}`\n\n{}", shapes.about(members, key)?))
}

fn symbol_kind(kind: &str) -> SymbolKind {
    match kind {
        kind::ROOM => SymbolKind::MODULE,
        kind::ROOM_TYPE | kind::OBJECT_TYPE => SymbolKind::CLASS,
        kind::THING | kind::ITEM | kind::CHARACTER => SymbolKind::OBJECT,
        kind::FLAG | kind::VARIABLE | kind::SMART_VARIABLE => SymbolKind::VARIABLE,
        kind::ROUTINE | kind::SCRIPT | kind::NODE => SymbolKind::FUNCTION,
        kind::EVENT => SymbolKind::EVENT,
        _ => SymbolKind::CONSTANT,
    }
}

/// What the mentions that are `wanted` declare or place, and the first of them to set each flag.
fn symbols(snapshot: &Snapshot, wanted: impl Fn(&Mention) -> bool) -> impl Iterator<Item = SymbolInformation> {
    let (analysis, mut set, mut seen) = (&snapshot.analysis, HashSet::new(), HashSet::new());
    let mut found = Vec::new();
    for mention in &analysis.mentions {
        let counts = match mention.role {
            Role::Declares | Role::Places => wanted(mention),
            Role::Sets => wanted(mention) && set.insert((&mention.kind, &mention.id)),
            Role::Uses | Role::Qualifies => false,
        };
        let place = counts.then(|| names::spellings(analysis, mention).into_iter().next()).flatten();
        found.extend(place.filter(|place| seen.insert(place.clone())).map(|place| (place, mention)));
    }
    found.sort_by_key(|((file, bytes), _)| (*file, bytes.start));
    #[expect(deprecated, reason = "the field has to be given")]
    found.into_iter().map(move |((file, bytes), mention)| SymbolInformation {
        name: mention.id.to_string(),
        kind: symbol_kind(&mention.kind),
        location: snapshot.location(file, &bytes),
        container_name: Some(match &mention.home {
            Some(home) => format!("{} of {home}", mention.kind),
            None => mention.kind.to_string(),
        }),
        tags: None,
        deprecated: None,
    })
}

pub(crate) fn outline(file: &Open) -> Option<Vec<SymbolInformation>> {
    let snapshot = file.game.as_ref()?.snapshot();
    Some(symbols(&snapshot, |mention| snapshot.analysis.files.source(mention.span).0 == file.document.name).collect())
}

/// The symbols that have the letters of `query` in their order, those that have it whole first.
pub(crate) fn search(games: &[Arc<Game>], query: &str) -> Vec<SymbolInformation> {
    let (query, snapshots) = (query.to_lowercase(), Vec::from_iter(games.iter().map(|game| game.snapshot())));
    let rank = |id: &str| {
        let id = id.to_lowercase();
        let mut letters = id.chars();
        let is_spread = query.chars().all(|wanted| letters.any(|letter| letter == wanted));
        [id == query, id.contains(&query), is_spread].iter().position(|&fits| fits)
    };
    let mut found = Vec::new();
    for wanted in 0..3 {
        for snapshot in &snapshots {
            let fits = |mention: &Mention| mention.role != Role::Places && rank(&mention.id) == Some(wanted);
            found.extend(symbols(snapshot, fits).take(MOST_SYMBOLS_FOUND - found.len()));
        }
    }
    found
}

//! What could be typed at the cursor.
//!
//! Fields and keywords come from the schema. For ids, the file is mended, a probe takes the place of the word, and the
//! compiler says which names it would have accepted there.

mod yarn;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use lsp_types::{CompletionItem, CompletionItemKind, Documentation, TextEdit};
use serde_json::Value;
use wayfare_compiler::analyzer::Depth;
use wayfare_compiler::diagnostics::{Mention, PROBE, Span, kind};
use wayfare_compiler::files::lock;
use wayfare_compiler::syntax::{json5, splice};

pub(crate) use self::yarn::open_command;
use crate::game::Language;
use crate::names::spellings;
use crate::schema::Shapes;
use crate::text::is_in_id;
use crate::unfinished::{Cursor, Step, follow};
use crate::workspace::Open;

/// The kinds of name that the compiler accepts more of than it has been given.
const OPEN_KINDS: [&str; 4] = [kind::FLAG, kind::EVENT, kind::ROUTINE, kind::OBJECT_TYPE];

/// How a completion is written where the cursor is.
#[derive(Clone, Copy)]
enum Spelling {
    Plain,
    Key { is_strict: bool },
    Text { is_strict: bool },
}

struct Completion<'a> {
    file: &'a Open,
    word: Range<usize>,
    spelling: Spelling,
    items: Vec<CompletionItem>,
}

pub(crate) fn complete(file: &Open, offset: usize) -> Vec<CompletionItem> {
    let _first = file.game.as_ref().map(|game| lock(&game.completing));
    let (name, text) = (&file.document.name, &file.document.text);
    let mut completion = Completion { file, word: text.word_at(offset), spelling: Spelling::Plain, items: Vec::new() };
    let probed = match Language::of(name) {
        Some(Language::Json5) => {
            Shapes::of_file(name).and_then(|shapes| completion.json5(0..text.source.len(), shapes))
        }
        Some(Language::Playscript) => completion.playscript(),
        Some(Language::Yarn) => {
            completion.yarn();
            None
        }
        Some(Language::Translation) | None => None,
    };
    if let Some(probed) = probed {
        completion.names(&probed);
    }
    completion.items
}

/// The JSON5 in the step of a playscript at `line`, with its shapes, if `offset` is in it.
pub(crate) fn json5_of_step(text: &str, line: Range<usize>, offset: usize) -> Option<(Range<usize>, Shapes)> {
    let (head, rest) = text[line.start..offset].trim_start().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let definition = match head {
        "exec" => "Commands",
        "expect" => "Condition",
        _ => return None,
    };
    rest.starts_with(['{', '[', '\'', '"']).then(|| (offset - rest.len()..line.end, Shapes::named(definition)))
}

impl<'a> Completion<'a> {
    fn source(&self) -> &'a str {
        &self.file.document.text.source
    }

    fn add(&mut self, label: &str, kind: CompletionItemKind) -> &mut CompletionItem {
        let spelt = match self.spelling {
            Spelling::Plain => label.to_owned(),
            Spelling::Key { is_strict } => splice::key(is_strict, label),
            Spelling::Text { is_strict } => splice::text(is_strict, label),
        };
        self.items.push_mut(CompletionItem {
            label: label.to_owned(),
            kind: Some(kind),
            text_edit: Some(TextEdit::new(self.file.document.text.range(&self.word), spelt).into()),
            ..Default::default()
        })
    }

    /// Adds the fields and keywords for the JSON5 in `part`. Gives that part, mended and with the probe, if an id may fit.
    fn json5(&mut self, part: Range<usize>, shapes: Shapes) -> Option<String> {
        let word = self.word.start - part.start..self.word.end - part.start;
        let Cursor { mut root, path, in_key, in_quotes } = Cursor::at(&self.source()[part], word)?;
        let is_strict = self.file.document.name.to_ascii_lowercase().ends_with(".json");
        self.spelling = match (in_quotes, in_key) {
            (true, _) => Spelling::Plain,
            (false, true) => Spelling::Key { is_strict },
            (false, false) => Spelling::Text { is_strict },
        };
        let (around, last) = path.split_at(path.len().saturating_sub(1));
        let around_shapes = shapes.follow(&root, around);
        let container = follow(&mut root, around)?;
        // A pair is looked up only if it has its two entries.
        if let (true, [Step::Index(0 | 1)], Value::Array(pair)) = (around_shapes.is_pair(), last, &mut *container) {
            pair.resize(2, "".into());
        }
        let shapes = around_shapes.follow(container, last);
        if in_key {
            let fields = shapes.fields(follow(container, last)?.as_object()?);
            for field in &fields {
                self.add(field.key, CompletionItemKind::FIELD).documentation =
                    Some(Documentation::String(field.about.to_owned()));
            }
            return fields.is_empty().then(|| root.to_string());
        }
        for constant in shapes.constants() {
            match constant {
                Value::String(keyword) => _ = self.add(&keyword, CompletionItemKind::KEYWORD),
                _ if in_quotes => {}
                other => {
                    let spelling = std::mem::replace(&mut self.spelling, Spelling::Plain);
                    self.add(&other.to_string(), CompletionItemKind::KEYWORD);
                    self.spelling = spelling;
                }
            }
        }
        Some(root.to_string())
    }

    /// Gives the script up to the cursor's line, with the probe in that.
    fn playscript(&mut self) -> Option<String> {
        let (text, word) = (self.source(), self.word.clone());
        let line = self.file.document.text.line_at(word.start);
        match json5_of_step(text, line.clone(), word.start) {
            Some((part, shapes)) => Some(text[..part.start].to_owned() + &self.json5(part, shapes)?),
            None => Some([&text[..word.start], PROBE, &text[word.end..line.end]].concat()),
        }
    }

    /// Adds the names that could stand where `probed`, as the file's text, has the probe. Says whether there are any.
    fn names(&mut self, probed: &str) -> bool {
        let (Some(game), name) = (&self.file.game, &self.file.document.name) else { return false };
        let mut unsaved = game.inputs().unsaved();
        // What is saved of another file says more than a text that does not parse.
        unsaved.retain(|other, text| {
            other == name
                || Language::of(other) != Some(Language::Json5)
                || text.as_ref().is_some_and(|text| json5::parse(text, Span::default()).is_ok())
        });
        unsaved.insert(name.clone(), Some(probed.into()));
        let analysis = game.analyze(&unsaved, Depth::Probe(name));

        let before = &self.source()[..self.word.start];
        let qualifier = &before[before.trim_end_matches(|letter| is_in_id(letter) || "./".contains(letter)).len()..];
        let is_expected = |kind: &str| analysis.mentions.iter().any(|it| &*it.kind == kind && it.id.contains(PROBE));
        let mut open_kinds: Vec<_> = OPEN_KINDS.into_iter().filter(|kind| is_expected(kind)).collect();
        if open_kinds.contains(&kind::FLAG) && qualifier.is_empty() && before.ends_with('$') {
            open_kinds.push(kind::SMART_VARIABLE);
        }
        let recent = (!open_kinds.is_empty()).then(|| game.recent());
        let mut known = BTreeSet::new();
        let earlier = recent.as_ref().map(|recent| (&recent.analysis, false));
        for (of, is_current) in [(&analysis, true)].into_iter().chain(earlier) {
            // In this file, the last check has taken the half-typed word for a flag too.
            let counts =
                |it: &&Mention| open_kinds.contains(&&*it.kind) && (is_current || of.files.source(it.span).0 != name);
            for mention in of.mentions.iter().filter(counts) {
                let name = (&*mention.id, &*mention.kind);
                // A flag that is spelt nowhere is the compiler's own.
                if !known.contains(&name) && !spellings(of, mention).is_empty() {
                    known.insert(name);
                }
            }
        }

        let mut names = BTreeMap::new();
        for (name, what) in analysis.expected.iter().map(|(name, what)| (&**name, &**what)).chain(known) {
            // These hold their own dots and slashes. Any other name follows the room that has been typed.
            let is_whole = what == kind::PICTURE || OPEN_KINDS.contains(&what);
            let rest = if is_whole { name.strip_prefix(qualifier) } else { Some(name) };
            names.extend(
                rest.filter(|rest| !rest.is_empty() && !rest.contains(PROBE) && !rest.contains('(')).zip(Some(what)),
            );
        }
        names.remove(yarn::NODE);
        let has_any = !names.is_empty();
        for (name, what) in names {
            self.add(name, CompletionItemKind::VALUE).detail = Some(what.to_owned());
        }
        rayon::spawn(move || drop(analysis));
        has_any
    }
}

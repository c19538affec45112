//! The changes of a rename, file by file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lsp_types::*;
use serde_json::Value;
use wayfare_compiler::analyzer::Analysis;
use wayfare_compiler::diagnostics::{Mention, Role, Span, kind};
use wayfare_compiler::files::Unsaved;
use wayfare_compiler::syntax::json5;
use wayfare_compiler::syntax::splice::{self, Splice};
use wayfare_format::Story;

use super::group::Group;
use crate::game::{Language, Snapshot};
use crate::names::{self, Place};
use crate::text::{Text, occurrences};

/// Which edits the editor can make.
#[derive(Clone, Copy, Default)]
pub(crate) struct Abilities {
    knows_versions: bool,
    /// One that says nothing of its edits is given the chance.
    cannot_move_files: bool,
}

impl Abilities {
    /// From the editor's `workspaceEdit` capabilities.
    pub fn of(edit: &Value) -> Self {
        let moves = edit["resourceOperations"].as_array().is_some_and(|all| all.iter().any(|it| it == "rename"));
        Self { knows_versions: edit["documentChanges"] == true, cannot_move_files: edit.is_object() && !moves }
    }
}

#[derive(Default)]
pub(super) struct Edits {
    /// By a file's old name.
    texts: BTreeMap<String, (Arc<Text>, Vec<Splice>)>,
    /// The old and the new names of files.
    moves: BTreeMap<String, String>,
}

impl Edits {
    /// Writes `new` wherever the group's id is spelt out.
    pub fn of(snapshot: &Snapshot, group: &Group, new: &str) -> Result<Self, String> {
        let (mut edits, mut places) = (Self::default(), BTreeMap::<_, BTreeSet<_>>::new());
        for (file, bytes) in group.mentions.iter().flat_map(|mention| to_change(&snapshot.analysis, mention)) {
            if !bytes.is_empty() {
                places.entry(file).or_default().insert((bytes.start, bytes.end));
            } else if let Some(((folder, _), (_, extension))) = file.rsplit_once('/').zip(file.rsplit_once('.')) {
                let moved = format!("{folder}/{new}.{extension}");
                if moved.to_lowercase() != file.to_lowercase() && snapshot.root.join(&moved).exists() {
                    return Err(format!("there already is a file {moved}"));
                }
                edits.moves.insert(file.to_owned(), moved);
            }
        }
        for (file, places) in places {
            let text = snapshot.text(file);
            let is_json5 = Language::of(file) == Some(Language::Json5);
            let root = is_json5.then(|| json5::parse(&text.source, Span::default()).ok()).flatten();
            let splice = |(start, end): (usize, usize)| {
                let member = root.as_ref().and_then(|root| names::member_at(root, start));
                let is_bare_key = member.is_some_and(|(_, member)| member.key_span.bytes() == (start..end));
                (start..end, if is_bare_key { key(false, new) } else { new.to_owned() })
            };
            edits.add(file, text.clone(), places.into_iter().map(splice));
        }
        Ok(edits)
    }

    pub fn add(&mut self, file: &str, text: Arc<Text>, splices: impl IntoIterator<Item = Splice>) {
        let (_, all) = self.texts.entry(file.to_owned()).or_insert((text, Vec::new()));
        all.extend(splices.into_iter().filter(|(bytes, with)| !(bytes.is_empty() && with.is_empty())));
        all.sort_by_key(|(bytes, _)| bytes.start);
    }

    /// The game's open and edited files, as they would be.
    pub fn applied(&self, snapshot: &Snapshot) -> Unsaved {
        let mut unsaved = snapshot.inputs.unsaved();
        for (file, (text, splices)) in &self.texts {
            unsaved.insert(file.clone(), Some(splice::apply(&text.source, splices.clone()).into()));
        }
        for (old, new) in &self.moves {
            let text = unsaved.insert(old.clone(), None).flatten().unwrap_or_else(|| snapshot.text(old).source.clone());
            unsaved.insert(new.clone(), Some(text));
        }
        unsaved
    }

    /// The unused types and routines that still have the word `id`. They are not compiled, so its meaning is unknown.
    pub fn leftovers(&self, snapshot: &Snapshot, id: &str) -> Vec<String> {
        let (analysis, mut found) = (&snapshot.analysis, Vec::new());
        for unused in &analysis.left_out {
            let mut all = analysis.mentions.iter();
            let declared = all.find(|it| it.role == Role::Declares && &*it.kind == unused.kind && *it.id == *unused.id);
            let Some((file, name)) = declared.and_then(|it| names::spellings(analysis, it).pop()) else { continue };
            let text = snapshot.text(file);
            let (bytes, _) = names::declaration(file, &text.source, &name);
            let splices = self.texts.get(file).map_or(&[][..], |(_, splices)| splices);
            let mut words = occurrences(&text.source[bytes.clone()], id).map(|at| bytes.start + at.start);
            if words.any(|start| splices.iter().all(|(edited, _)| edited.start != start)) {
                found.push(format!("the {} \"{}\"", unused.kind, unused.id));
            }
        }
        found
    }

    pub fn for_editor(&self, snapshot: &Snapshot, abilities: Abilities) -> Result<WorkspaceEdit, String> {
        if let Some(file) = self.moves.keys().next().filter(|_| abilities.cannot_move_files) {
            return Err(format!("{file} would have to be renamed too, and this editor cannot rename files"));
        }
        let texts = self.texts.iter().filter(|(_, (_, splices))| !splices.is_empty()).map(|(file, (text, splices))| {
            (file, Vec::from_iter(splices.iter().map(|(bytes, with)| TextEdit::new(text.range(bytes), with.clone()))))
        });
        if self.moves.is_empty() && !abilities.knows_versions {
            return Ok(WorkspaceEdit::new(texts.map(|(file, edits)| (snapshot.uri(file), edits)).collect()));
        }
        let texts = texts.map(|(file, edits)| {
            let version = snapshot.inputs.open.get(file).map(|document| document.version);
            let text_document = OptionalVersionedTextDocumentIdentifier { uri: snapshot.uri(file), version };
            DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document,
                edits: edits.into_iter().map(OneOf::Left).collect(),
            })
        });
        let moves = self.moves.iter().map(|(old, new)| {
            let (old_uri, new_uri) = (snapshot.uri(old), snapshot.uri(new));
            DocumentChangeOperation::Op(ResourceOp::Rename(RenameFile {
                old_uri,
                new_uri,
                options: None,
                annotation_id: None,
            }))
        });
        let document_changes = Some(DocumentChanges::Operations(texts.chain(moves).collect()));
        Ok(WorkspaceEdit { document_changes, ..WorkspaceEdit::default() })
    }
}

/// Where the id is spelt out. Yarn also knows a speaker by the id in another case, unless that is the character's name.
fn to_change<'a>(analysis: &'a Analysis, mention: &Mention) -> Vec<Place<'a>> {
    let written = analysis.files.text(mention.span).trim().to_lowercase();
    let is_the_name = |story: &Story| {
        story.characters.iter().any(|it| story[it.id] == *mention.id && story[it.name].source.to_lowercase() == written)
    };
    let is_a_speaker = &*mention.kind == kind::CHARACTER && written == mention.id.to_lowercase();
    if is_a_speaker && !analysis.story.as_ref().is_some_and(is_the_name) {
        names::places(analysis, mention)
    } else {
        names::spellings(analysis, mention)
    }
}

/// A key, in the file's kind of quotes if it needs any.
pub(super) fn key(is_strict: bool, key: &str) -> String {
    if splice::key(is_strict, key) == key { key.to_owned() } else { splice::text(is_strict, key) }
}

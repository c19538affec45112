//! Renames something in every file of a game, with the migration that keeps players' saves.
//!
//! The renamed game is compiled before the edit is offered, and compared with the game as it is.

mod edits;
mod group;
mod migration;
mod proof;
mod translations;

use lsp_types::{PrepareRenameResponse, WorkspaceEdit};
use unicode_normalization::UnicodeNormalization;
use wayfare_compiler::analyzer::Depth;
use wayfare_compiler::diagnostics::kind;
use wayfare_compiler::{Code, Severity};

pub(crate) use self::edits::Abilities;
use self::edits::Edits;
use self::group::Group;
use crate::client::Client;
use crate::game::{Language, Snapshot};
use crate::text::is_in_id;
use crate::workspace::Open;

const NO_GAME: &str = "this file is no part of a game";

/// Without a name at the cursor there is nothing to rename. The error is why that name cannot be.
pub(crate) fn prepare(file: &Open, offset: usize) -> Result<Option<PrepareRenameResponse>, String> {
    let snapshot = file.game.as_ref().ok_or(NO_GAME)?.snapshot();
    check_errors(&snapshot)?;
    let Some(group) = Group::at(&snapshot.analysis, &file.document.name, offset) else { return Ok(None) };
    group.check(&snapshot.analysis)?;
    let range = file.document.text.range(&group.word);
    Ok(Some(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder: group.id.to_owned() }))
}

/// The error is why it cannot be done safely.
pub(crate) fn rename(
    file: &Open,
    offset: usize,
    new: &str,
    abilities: Abilities,
    client: &Client,
) -> Result<WorkspaceEdit, String> {
    let (game, name) = (file.game.as_ref().ok_or(NO_GAME)?, &file.document.name);
    let new: String = new.trim().nfc().collect();
    // An edit must fit the files as they are, even if the watch has missed a change.
    game.disk_changed();
    let read = |depth| {
        let inputs = game.inputs();
        let analysis = game.analyze(&inputs.unsaved(), depth);
        (Snapshot::new(&game.root, inputs, analysis), depth)
    };
    let (mut before, mut depth) = read(Depth::Story);
    check_errors(&before)?;
    if Group::at(&before.analysis, name, offset).is_some_and(|group| group.depends_on_play(&before.analysis)) {
        (before, depth) = read(Depth::Played);
    }
    let group = Group::at(&before.analysis, name, offset).ok_or("there is no name here to rename")?;
    group.check(&before.analysis)?;
    if new == group.id {
        return Ok(WorkspaceEdit::default());
    }
    let may_have_dots = group.kinds().all(|kind| kind == kind::FLAG || kind == kind::EVENT);
    if !new.split(|letter| letter == '.' && may_have_dots).all(|part| !part.is_empty() && part.chars().all(is_in_id)) {
        return Err(format!("\"{new}\" cannot be an id: an id is letters, digits, _ and -"));
    }
    group.check_free(&before.analysis, &new)?;

    let mut edits = Edits::of(&before, &group, &new)?;
    migration::add(&before, &group, &new, &mut edits)?;
    let after = game.analyze(&edits.applied(&before), depth);
    proof::compare(&before.analysis, &after, &group, &new)?;
    translations::follow(&before, &after, group.id, &new, &mut edits)?;
    let edit = edits.for_editor(&before, abilities)?;
    let unchecked = edits.leftovers(&before, group.id);
    if !unchecked.is_empty() {
        client.warn(format!("\"{}\" was left as it is in what nothing uses: {}", group.id, unchecked.join(", ")));
    }
    Ok(edit)
}

/// The compiler passes over what is at fault, and so would miss the names in it.
fn check_errors(snapshot: &Snapshot) -> Result<(), String> {
    let hides_names = |diagnostic: &&wayfare_compiler::Diagnostic| match Language::of(&diagnostic.file) {
        Some(Language::Playscript) => matches!(diagnostic.code, Code::Syntax | Code::UnreadableFile),
        _ => diagnostic.severity == Severity::Error && diagnostic.code != Code::MissingAsset,
    };
    match snapshot.analysis.diagnostics.iter().find(hides_names) {
        Some(error) => Err(format!("mend this first, since it may hide a use of the name: {error}")),
        None => Ok(()),
    }
}

//! A translation is found by its source text, so it has to follow a placeholder that is renamed.

use std::collections::BTreeSet;
use std::sync::Arc;

use wayfare_compiler::analyzer::Analysis;
use wayfare_compiler::files::{Folder, JSON_LIMIT};
use wayfare_compiler::syntax::splice;
use wayfare_format::text::placeholders;

use super::edits::Edits;
use crate::game::Snapshot;
use crate::text::{Text, occurrences};

/// What the game's placeholders show, such as `flag:purse`.
fn subjects(analysis: &Analysis) -> BTreeSet<String> {
    let texts = analysis.story.iter().flat_map(|story| &story.texts);
    texts.flat_map(|text| placeholders(&text.source)).map(|it| it.subject.to_string()).collect()
}

pub(super) fn follow(
    before: &Snapshot,
    after: &Analysis,
    old: &str,
    new: &str,
    edits: &mut Edits,
) -> Result<(), String> {
    let (were, are) = (subjects(&before.analysis), subjects(after));
    let renamed = |subject: &String| {
        // The word before the colon is no name.
        let places = occurrences(subject, old).filter(|at| at.start > 0).map(|at| (at, new.to_owned()));
        let changed = splice::apply(subject, places.collect());
        are.contains(&changed).then(|| [subject, &changed].map(|it| format!("{{{}", it.replace('"', "\\\""))))
    };
    let pairs: Vec<_> = were.difference(&are).filter_map(renamed).collect();
    if pairs.is_empty() {
        return Ok(());
    }
    let folder = Folder::open(&before.root, &[]).map_err(|fault| fault.message)?;
    for file in folder.list("locales", &["po"]).into_iter().flatten() {
        let text = match before.inputs.open.get(&file.name) {
            Some(document) => document.text.clone(),
            None => Arc::new(Text::new(&folder.text(&file, JSON_LIMIT).map_err(|fault| fault.message)?)),
        };
        for [old, new] in &pairs {
            let found = text.source.match_indices(old.as_str()).map(|(at, _)| at..at + old.len());
            let whole = found.filter(|at| text.source[at.end..].starts_with(['}', '|']));
            edits.add(&file.name, text.clone(), whole.map(|at| (at, new.clone())));
        }
    }
    Ok(())
}

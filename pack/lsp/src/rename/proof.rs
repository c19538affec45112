//! Checks that a renamed game is the same game.

use std::collections::{BTreeMap, HashMap, HashSet};

use wayfare_compiler::analyzer::Analysis;
use wayfare_compiler::diagnostics::{Mention, Report, Span, VISITS, kind};
use wayfare_compiler::lint;

use super::group::Group;
use crate::names;

/// The error is the first difference: in what is wrong with the game, what its words name, or what its saves hold.
pub(super) fn compare(before: &Analysis, after: &Analysis, group: &Group, new: &str) -> Result<(), String> {
    let id = group.id;
    let unspelt = || {
        let is_spliced =
            |it: &&&Mention| names::spellings(before, it).is_empty() && before.files.text(it.span).contains('@');
        let mention = group.mentions.iter().find(is_spliced)?;
        let (file, line) = before.files.locate(mention.span);
        Some(format!("{file}:{line} puts \"{id}\" together from a parameter, so it cannot be renamed there"))
    };
    let mut surplus = HashMap::<_, isize>::new();
    for (analysis, sign) in [(after, 1), (before, -1)] {
        for diagnostic in &analysis.diagnostics {
            *surplus.entry(diagnostic.code).or_default() += sign;
        }
    }
    let known: HashSet<_> = before.diagnostics.iter().map(|diagnostic| &diagnostic.message).collect();
    let added = after.diagnostics.iter().filter(|diagnostic| surplus[&diagnostic.code] > 0);
    if let Some(added) =
        added.min_by_key(|it| (known.contains(&it.message), !it.message.contains(&format!("\"{new}\""))))
    {
        return Err(unspelt().unwrap_or_else(|| format!("the new name would lead to {added}")));
    }

    let renamed: HashSet<_> = group.mentions.iter().map(|&mention| std::ptr::from_ref(mention)).collect();
    let visits = format!("{VISITS}{new}");
    let mut balance = BTreeMap::<_, isize>::new();
    for mention in &before.mentions {
        let id = match &*mention.id {
            _ if renamed.contains(&std::ptr::from_ref(mention)) => new,
            _ if group.counts_visits(mention) && names::spellings(before, mention).is_empty() => &visits,
            id => id,
        };
        *balance.entry((&*mention.kind, id)).or_default() += 1;
    }
    for Mention { kind, id, .. } in &after.mentions {
        *balance.entry((&**kind, &**id)).or_default() -= 1;
    }
    if let Some(((kind, other), _)) = balance.into_iter().filter(|&(_, left)| left != 0).min_by_key(|&(_, left)| left) {
        let clash =
            || format!("\"{new}\" would not mean the same everywhere: it changes what names the {kind} \"{other}\"");
        return Err(unspelt().unwrap_or_else(clash));
    }

    let (old_story, new_story) = before.story.as_ref().zip(after.story.as_ref()).ok_or("the game cannot be read")?;
    if group.kinds().any(|it| it == kind::FLAG) && old_story.travel.is_scoped(id) != old_story.travel.is_scoped(new) {
        return Err(format!("of \"{id}\" and \"{new}\", only one is kept for each world: see travel.scoped"));
    }
    let mut losses = Report::default();
    lint::since(old_story, new_story, Span::default(), &mut losses);
    match losses.diagnostics().first() {
        Some(loss) => Err(format!("players' saves cannot be carried over: {}", loss.message)),
        None => Ok(()),
    }
}

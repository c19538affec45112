//! Warnings about a game as a whole: what cannot be reached, got, heard or used.

mod backdrops;
mod clicks;
mod fades;
mod motion;
mod names;
mod placeholders;
mod routes;
mod since;
mod targets;
mod walking;

use wayfare_engine::Bundle;
use wayfare_format::*;

pub use self::fades::lasting_fades;
pub use self::routes::Routes;
pub use self::since::since;
pub use self::targets::{Cause, Cover, Hidden, Hider, Moved, Placings, Shift, Standing};
pub use self::targets::{fixed_point, hidden_targets, motion_of, shifted_by};
use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;
use crate::syntax::Word;

pub(crate) fn lint(lowered: &Lowered, report: &mut Report) {
    // A file that could not be read may hold whatever these lints would call missing.
    if lowered.usage.suppressed.broken || !lowered.usage.has_start {
        return;
    }
    routes::check(lowered, report);
    walking::check(lowered, report);
    names::check(lowered, report);
    clicks::check(lowered, report);
    motion::check(lowered, report);
    placeholders::check(lowered, report);
}

/// The warnings that need the packed art. A game with errors gets none, since its rooms may be incomplete.
pub(crate) fn pictures(lowered: &Lowered, bundle: Option<&Bundle>, report: &mut Report) {
    if let Some(bundle) = bundle.filter(|_| !report.has_errors()) {
        backdrops::check(lowered, bundle, report);
        targets::check(lowered, bundle, report);
        fades::check(lowered, report);
    }
}

/// Drops the warnings that `lint.ignore` names.
pub(crate) fn ignore(entries: &[Word], report: &mut Report) {
    for entry in entries {
        let (name, subject) =
            entry.split_once(':').map_or((&**entry, None), |(name, subject)| (name, Some(subject.trim())));
        match Code::ALL.iter().find(|code| code.name() == name.trim()) {
            Some(&code) => report.ignore(code, subject),
            None => {
                report
                    .warning(Code::UnknownCode, entry.span, format!("there is no warning \"{name}\" to ignore"))
                    .suggest(name, Code::ALL.iter().map(|code| code.name()));
            }
        }
    }
}

/// The instructions of `blocks`, and of the routines that they call.
fn ops_of(story: &Story, blocks: impl Iterator<Item = BlockId>) -> impl Iterator<Item = &Op> {
    let (mut reached, mut next) = (blocks.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>(), 0);
    while let Some(&block) = reached.get_index(next) {
        let called = story[block].ops.iter().filter_map(Op::routine);
        reached.extend(called.map(|routine| story.routines[routine.index()].1));
        next += 1;
    }
    reached.into_iter().flat_map(|block| &story[block].ops)
}

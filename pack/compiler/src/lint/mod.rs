//! Warnings about a game as a whole: what cannot be reached, got, heard or used.

mod names;
mod routes;
mod since;
mod targets;
mod walking;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_engine::Point;
use wayfare_format::*;

pub use self::routes::Routes;
pub use self::since::since;
pub use self::targets::{Cause, Cover, Hidden, hidden_targets};
use crate::diagnostics::{Code, Report, Span};
use crate::lower::Lowered;
use crate::syntax::{SuppressedErrors, Word};

/// An exit that leads somewhere.
pub(crate) struct Way {
    pub from: RoomId,
    pub to: RoomId,
    pub exit: Name,
    pub one_way: bool,
    pub span: Span,
}

/// What lowering has seen that the story does not keep.
#[derive(Default)]
pub(crate) struct Usage {
    pub has_start: bool,
    /// Each with its first place.
    pub flags_read: FxHashMap<Name, Span>,
    pub flags_set: FxHashMap<Name, Span>,
    pub emitted: FxHashSet<Name>,
    /// Those that `rules.kinds` has lines for.
    pub kinds: Vec<(Name, Span)>,
    /// The props that a command gives a state, each with the room type or room where that is written.
    pub states_set: Vec<(Ref, Option<Name>, Span)>,
    pub awaited: Vec<(Name, Span)>,
    /// Those that a rule, a condition or a cost names, and the hint item.
    pub items_used: FxHashSet<ItemId>,
    /// Each pose that is asked for, with whom of.
    pub poses: Vec<(Vec<CharacterId>, Name, Span)>,
    pub ways: Vec<Way>,
    pub things: FxHashMap<(RoomId, Name), Span>,
    pub entries: FxHashMap<RoomId, Vec<Point>>,
    /// Those that could not be built, or whose source could not all be read.
    pub faulty_grounds: Vec<GroundId>,
    pub suppressed: SuppressedErrors,
}

pub(crate) fn lint(lowered: &Lowered, report: &mut Report) {
    // What is in a file that could not be read might answer any of these.
    if lowered.usage.suppressed.broken || !lowered.usage.has_start {
        return;
    }
    routes::check(lowered, report);
    walking::check(lowered, report);
    names::check(lowered, report);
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
        let called = story[block]
            .ops
            .iter()
            .filter_map(|op| if let Op::Flow(Flow::Call(routine)) = op { Some(routine) } else { None });
        reached.extend(called.map(|routine| story.routines[routine.index()].1));
        next += 1;
    }
    reached.into_iter().flat_map(|block| &story[block].ops)
}

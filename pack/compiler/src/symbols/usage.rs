//! What lowering notes for the lints.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_engine::Point;
use wayfare_format::*;

use crate::diagnostics::Span;
use crate::syntax::SuppressedErrors;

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
    /// Each flag, with the first place that names it.
    pub flags_read: FxHashMap<Name, Span>,
    pub flags_set: FxHashMap<Name, Span>,
    pub emitted: FxHashSet<Name>,
    /// The kinds that `rules.kinds` has lines for.
    pub kinds: Vec<(Name, Span)>,
    /// The props that a command gives a state, each with the room type or room where that is written.
    pub states_set: Vec<(Ref, Option<Name>, Span)>,
    pub awaited: Vec<(Name, Span)>,
    /// The items that a rule, a condition or a cost names, and the hint item.
    pub items_used: FxHashSet<ItemId>,
    /// Each pose that is asked for, with the characters that it may be asked of.
    pub poses: Vec<(Vec<CharacterId>, Name, Span)>,
    /// The ids that a `read` names.
    pub documents: FxHashSet<Box<str>>,
    /// What is tweened, attached or carries something.
    pub moved: Vec<(Ref, Span)>,
    /// The animation and the frame event of each `until`.
    pub frames_awaited: Vec<(Name, Name, Span)>,
    pub ways: Vec<Way>,
    pub things: FxHashMap<(RoomId, Name), Span>,
    /// Each room that has a `decor`, and where that is written.
    pub backdrops: Vec<(RoomId, Span)>,
    pub entries: FxHashMap<RoomId, Vec<Point>>,
    /// The grounds that could not be built, or whose source could not all be read.
    pub faulty_grounds: Vec<GroundId>,
    pub suppressed: SuppressedErrors,
}

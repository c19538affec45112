//! Commands that may stand only in some places, checked through the routines that hold them.

use rustc_hash::FxHashMap;
use wayfare_format::RoutineId;

use super::Lowering;
use super::blocks::Draft;
use crate::diagnostics::Span;

/// What runs a list of commands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Caller {
    #[default]
    Foreground,
    Script,
    Routine(RoutineId),
}

struct Call {
    from: Caller,
    in_parallel: bool,
    span: Span,
}

#[derive(Default)]
pub(crate) struct Calls {
    /// By the routine that is called.
    calls: FxHashMap<RoutineId, Vec<Call>>,
    /// The `waitUntil` and `waitEvent` commands of routines.
    waits: Vec<(RoutineId, &'static str, Span)>,
    /// Each routine's first command that `parallel` cannot hold.
    exclusive: Vec<(RoutineId, &'static str)>,
}

impl Calls {
    /// Every call that leads to `routine`, through however many others.
    fn leading_to(&self, routine: RoutineId) -> Vec<&Call> {
        let (mut found, mut reached, mut next) = (Vec::new(), indexmap::IndexSet::from([routine]), 0);
        while let Some(&routine) = reached.get_index(next) {
            next += 1;
            for call in self.calls.get(&routine).into_iter().flatten() {
                found.push(call);
                if let Caller::Routine(caller) = call.from {
                    reached.insert(caller);
                }
            }
        }
        found
    }
}

impl Lowering<'_, '_> {
    pub(crate) fn note_call(&mut self, draft: &Draft, routine: RoutineId, span: Span) {
        let call = Call { from: draft.caller, in_parallel: draft.in_parallel, span };
        self.calls.calls.entry(routine).or_default().push(call);
    }

    pub(crate) fn only_in_scripts(&mut self, caller: Caller, command: &'static str, span: Span) {
        match caller {
            Caller::Script => {}
            Caller::Routine(routine) => self.calls.waits.push((routine, command, span)),
            Caller::Foreground => {
                self.invalid(span, format!("\"{command}\" can be used only in a script"))
                    .hint("anywhere else the player could do nothing while it waits; use a listener or a script");
            }
        }
    }

    pub(crate) fn not_in_parallel(&mut self, draft: &Draft, command: &'static str, span: Span) {
        if draft.in_parallel {
            self.invalid(span, format!("\"parallel\" cannot hold \"{command}\"")).hint("put it after the parallel");
        } else if let Caller::Routine(routine) = draft.caller
            && self.calls.exclusive.last().is_none_or(|&(last, _)| last != routine)
        {
            self.calls.exclusive.push((routine, command));
        }
    }

    pub(crate) fn check_calls(&mut self) {
        let calls = std::mem::take(&mut self.calls);
        for &(routine, command, span) in &calls.waits {
            let leading = calls.leading_to(routine);
            let has = |caller| leading.iter().any(|call| call.from == caller);
            if has(Caller::Foreground) || !(has(Caller::Script) || self.suppressed.broken) {
                self.invalid(span, format!("\"{command}\" can be used only in a script"))
                    .hint("a routine may hold it if scripts alone call the routine");
            }
        }
        for &(routine, command) in &calls.exclusive {
            for call in calls.leading_to(routine).into_iter().filter(|call| call.in_parallel) {
                self.invalid(call.span, format!("\"parallel\" cannot hold \"{command}\", to which this call leads"));
            }
        }
    }
}

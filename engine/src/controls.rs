//! What the player has picked so far, and the action that the hero is walking to.

use wayfare_format::{ItemId, Millis, VerbId};

use crate::rules::{Operand, ThingId};

const DOUBLE_TAP_WAIT: Millis = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Action {
    pub verb: VerbId,
    pub a: Operand,
    pub b: Option<Operand>,
}

impl Action {
    /// What it is done to.
    pub fn target(self) -> Operand {
        self.b.unwrap_or(self.a)
    }
}

/// The part of an action that the player has named so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pick {
    pub verb: Option<VerbId>,
    pub held: Option<ItemId>,
    /// A tap with the held item, and how long it still waits for a second one.
    pub tapped: Option<(ThingId, Millis)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    pick: Pick,
    pending: Option<Action>,
}

impl Controls {
    pub fn new(pick: Pick, pending: Option<Action>) -> Self {
        Self { pick, pending }
    }

    pub fn pick(&self) -> Pick {
        self.pick
    }

    /// The action that the hero is walking to.
    pub fn pending(&self) -> Option<Action> {
        self.pending
    }

    pub fn pick_verb(&mut self, verb: VerbId) {
        self.pick = Pick { verb: Some(verb), ..Pick::default() };
    }

    pub fn hold(&mut self, item: ItemId) {
        self.pick.held = Some(item);
    }

    /// Notes a tap with the held item, which acts only once no second tap has followed it.
    pub fn await_second_tap(&mut self, target: ThingId) {
        self.pending = None;
        self.pick.tapped = Some((target, DOUBLE_TAP_WAIT));
    }

    pub fn drop_pick(&mut self) {
        self.pick = Pick::default();
    }

    /// Makes `action` the pending one, in place of any other and of the pick.
    pub fn send(&mut self, action: Action) {
        *self = Self::new(Pick::default(), Some(action));
    }

    pub fn take_pending(&mut self) -> Option<Action> {
        self.pending.take()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// How long a tap still waits for a second one.
    pub fn next_wake(&self) -> Option<Millis> {
        self.pick.tapped.map(|(_, left)| left)
    }

    pub fn elapse(&mut self, ms: Millis) {
        if let Some((_, left)) = &mut self.pick.tapped {
            *left = left.saturating_sub(ms);
        }
    }
}

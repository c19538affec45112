//! A running sequence, without what only shows on screen.

use wayfare_engine::probe::{self, Context, Cursor, Role, ScriptKey, ThingId};
use wayfare_format::{BlockId, Millis, Name, Pc, RoomId, Story, Zones};

use super::floors::{Gates, Goal};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fiber {
    /// The last is running.
    pub(crate) frames: Vec<Frame>,
    pub(crate) wait: Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    Code(Cursor),
    Step(PendingStep, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PendingStep {
    Begin,
    /// The same, for the checkpoint of this index.
    BeginAt(usize),
    /// With the trip that it ends.
    Leave(RoomId, Option<Name>),
    Enter(RoomId, Option<Name>),
    /// Looks for the place, from this one on, where the script stands and waits for the event.
    Wake(ScriptKey, Name, usize),
    /// Goes on with a walk among triggers.
    Walk(Walk),
    /// Lies under a `Leave`, and says where the hero is to appear.
    Land(Goal),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wait {
    #[default]
    Nothing,
    /// The time left is kept only among the branches of a foreground sequence, and only where it is known.
    Timer(Option<Millis>),
    Branches(Vec<Fiber>),
    /// With whether the condition is known to be false.
    Until(bool),
    Event(Name),
}

/// What is left of a walk that a command began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walk {
    pub who: ThingId,
    pub room: RoomId,
    pub goal: Goal,
    /// The zones that it has been in under these gates. It enters none of them again.
    pub been: (Gates, Zones),
}

impl Frame {
    pub fn of(story: &Story, role: Role, block: BlockId, context: Context, depth: u32) -> Self {
        Self::Code(Cursor { block, pc: 0, end: story[block].ops.len() as Pc, role, context, depth })
    }

    pub fn depth(&self) -> u32 {
        match self {
            Self::Code(Cursor { depth, .. }) | Self::Step(_, depth) => *depth,
        }
    }
}

impl From<&probe::Fiber> for Fiber {
    fn from(real: &probe::Fiber) -> Self {
        let frame = |frame: &probe::Frame| match *frame {
            probe::Frame::Code(cursor) => Frame::Code(cursor),
            // No script of the graph waits with a walk to go on with, so such a fiber is rightly found nowhere.
            probe::Frame::Step { step: probe::Step::Begin | probe::Step::Walk { .. }, depth } => {
                Frame::Step(PendingStep::Begin, depth)
            }
            probe::Frame::Step { step: probe::Step::Leave { room, trip, .. }, depth } => {
                Frame::Step(PendingStep::Leave(room, trip), depth)
            }
            probe::Frame::Step { step: probe::Step::Enter { room, trip, .. }, depth } => {
                Frame::Step(PendingStep::Enter(room, trip), depth)
            }
        };
        let wait = match &real.wait {
            probe::Wait::Nothing | probe::Wait::Choice => Wait::Nothing,
            probe::Wait::Timer(_) | probe::Wait::Line(_) | probe::Wait::Walk(_) => Wait::Timer(None),
            probe::Wait::Branches(branches) => Wait::Branches(branches.iter().map(Self::from).collect()),
            probe::Wait::Until => Wait::Until(false),
            probe::Wait::Event(event) => Wait::Event(*event),
        };
        Self { frames: real.frames.iter().map(frame).collect(), wait }
    }
}

impl Fiber {
    pub(crate) fn of(frame: Frame) -> Self {
        Self { frames: vec![frame], wait: Wait::Nothing }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.frames.is_empty() && self.wait == Wait::Nothing
    }

    pub(crate) fn cursor(&self) -> Option<Cursor> {
        if let Some(Frame::Code(cursor)) = self.frames.last() { Some(*cursor) } else { None }
    }

    pub(crate) fn jump(&mut self, pc: Pc) {
        if let Some(Frame::Code(cursor)) = self.frames.last_mut() {
            cursor.pc = pc;
        }
    }

    pub(crate) fn begin_choice(&mut self, story: &Story, option: Cursor) {
        self.jump(option.end);
        self.frames.retain(|frame| !matches!(frame, Frame::Code(cursor) if cursor.is_spent(story)));
        self.frames.push(Frame::Code(option));
        for (below, frame) in (0..).zip(&mut self.frames) {
            let (Frame::Code(Cursor { depth, .. }) | Frame::Step(_, depth)) = frame;
            *depth = below.min(*depth);
        }
    }

    /// Itself, then each branch under it, in order. A fiber is known by its place in this list.
    pub(crate) fn all(&self) -> Vec<&Self> {
        let branches = if let Wait::Branches(branches) = &self.wait { &branches[..] } else { &[] };
        std::iter::once(self).chain(branches.iter().flat_map(Self::all)).collect()
    }

    pub(crate) fn find(&self, test: impl Fn(&Self) -> bool) -> Option<usize> {
        match self.wait {
            Wait::Branches(_) => self.all().into_iter().position(test),
            _ => test(self).then_some(0),
        }
    }

    pub(crate) fn nth(&mut self, mut number: usize) -> &mut Self {
        if number == 0 {
            return self;
        }
        let Wait::Branches(branches) = &mut self.wait else { unreachable!("the number is one of `all`") };
        number -= 1;
        for branch in branches {
            match branch.all().len() {
                count if number >= count => number -= count,
                _ => return branch.nth(number),
            }
        }
        unreachable!("the number is one of `all`")
    }

    pub(crate) fn each(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        if let Wait::Branches(branches) = &mut self.wait {
            for branch in branches.iter_mut() {
                branch.each(visit);
            }
        }
    }

    pub(crate) fn replace_waits(&mut self, replace: impl Fn(&Wait) -> Option<Wait>) {
        self.each(&mut |fiber| {
            if let Some(wait) = replace(&fiber.wait) {
                fiber.wait = wait;
            }
        });
    }

    pub(crate) fn timers(&self) -> Vec<(usize, Option<Millis>)> {
        let left = |(number, fiber): (usize, &Self)| {
            if let Wait::Timer(left) = fiber.wait { Some((number, left)) } else { None }
        };
        self.all().into_iter().enumerate().filter_map(left).collect()
    }

    pub(crate) fn is_talking(&self) -> bool {
        self.frames
            .iter()
            .any(|frame| matches!(frame, Frame::Code(Cursor { role: Role::Talk | Role::ClosingTalk, .. })))
    }

    pub(crate) fn close_talk(&mut self) {
        for frame in &mut self.frames {
            if let Frame::Code(cursor @ Cursor { role: Role::Talk, .. }) = frame {
                cursor.role = Role::ClosingTalk;
            }
        }
    }
}

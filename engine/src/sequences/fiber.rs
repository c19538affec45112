//! A running sequence, as plain data that can be saved at any instant.

use wayfare_format::{
    BlockId, CharacterId, Flow, Landing, Millis, Name, Op, Pc, Point, RoomId, SoundId, Story, TextId,
};

use crate::rules::{Context, ScriptKey, ThingId};

#[derive(Clone, Debug, Default)]
pub struct Fiber {
    /// The last is running; the others run after it.
    pub frames: Vec<Frame>,
    pub wait: Wait,
    /// The script that it is a pass of.
    pub script: Option<ScriptKey>,
}

/// `depth` counts the `call`s, `emit`s and `goto`s that a frame is inside.
#[derive(Clone, Debug)]
pub enum Frame {
    Code(Cursor),
    Step { step: Step, depth: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    pub block: BlockId,
    pub pc: Pc,
    pub end: Pc,
    pub role: Role,
    pub context: Context,
    pub depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Plain,
    Cutscene,
    Talk,
    /// A conversation that will not offer its menu again.
    ClosingTalk,
    /// An `onEnter` or `onExit`.
    Threshold,
    /// A `choice`, and the option that was taken.
    Choice,
    /// The Yarn node that a dialogue began with or jumped to, and one that it made a detour to.
    Node,
    Detour,
}

/// Work of the engine's own that waits its turn among the author's blocks.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Enters the first room.
    Begin,
    /// Goes on with a walk that a trigger broke into at `from`.
    Walk {
        who: ThingId,
        goal: Point,
        from: Point,
    },
    /// Runs `onExit`, then `Enter`. With a `trip`, it is the end of the trip to that destination.
    Leave {
        room: RoomId,
        at: Option<Landing>,
        trip: Option<Name>,
    },
    Enter {
        room: RoomId,
        at: Option<Landing>,
        trip: Option<Name>,
    },
}

#[derive(Clone, Debug, Default)]
pub enum Wait {
    #[default]
    Nothing,
    Timer(Millis),
    Line(Spoken),
    /// Until this thing stands still.
    Walk(ThingId),
    /// The instruction before the cursor has the offers.
    Choice,
    Branches(Vec<Fiber>),
    /// The instruction before the cursor has the condition.
    Until,
    Event(Name),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Speaker {
    /// None for a voice. The narrator has no character either.
    pub thing: Option<ThingId>,
    pub character: Option<CharacterId>,
}

/// A line that is being said.
#[derive(Clone, Debug)]
pub struct Spoken {
    pub speaker: Speaker,
    pub text: TextId,
    pub context: Context,
    /// For a reply, the names of the action's `a` and `b`.
    pub names: [Option<TextId>; 2],
    pub voice: Option<SoundId>,
    pub started: u64,
    pub left: Millis,
    /// It stays after its time, until a tap.
    pub held: bool,
    /// The page that is open, if it is a document.
    pub page: Option<u32>,
}

impl Cursor {
    /// Whether nothing is left of it but to return.
    pub fn is_spent(&self, story: &Story) -> bool {
        let mut pc = self.pc;
        while pc < self.end {
            match story[self.block].ops.get(pc as usize) {
                Some(&Op::Flow(Flow::Jump(to))) if to > pc => pc = to,
                _ => return false,
            }
        }
        true
    }
}

impl Frame {
    pub fn of(story: &Story, block: BlockId, context: Context, depth: u32) -> Self {
        Self::in_role(Role::Plain, story, block, context, depth)
    }

    pub fn in_role(role: Role, story: &Story, block: BlockId, context: Context, depth: u32) -> Self {
        Self::Code(Cursor { block, pc: 0, end: story[block].ops.len() as Pc, role, context, depth })
    }

    pub fn depth(&self) -> u32 {
        match self {
            Self::Code(Cursor { depth, .. }) | Self::Step { depth, .. } => *depth,
        }
    }
}

impl Fiber {
    pub fn of(frame: Frame) -> Self {
        Self { frames: vec![frame], ..Self::default() }
    }

    pub fn is_done(&self) -> bool {
        self.frames.is_empty() && matches!(self.wait, Wait::Nothing)
    }

    pub fn cursor(&self) -> Option<&Cursor> {
        match self.frames.last() {
            Some(Frame::Code(cursor)) => Some(cursor),
            _ => None,
        }
    }

    pub fn jump(&mut self, pc: Pc) {
        if let Some(Frame::Code(cursor)) = self.frames.last_mut() {
            cursor.pc = pc;
        }
    }

    /// Begins a `choice`. Spent frames are dropped, so that a menu which leads back to itself never nests too deep.
    pub fn begin_choice(&mut self, story: &Story, options: Cursor) {
        self.jump(options.end);
        self.frames.retain(|frame| !matches!(frame, Frame::Code(cursor) if cursor.is_spent(story)));
        self.frames.push(Frame::Code(options));
        for (below, frame) in (0..).zip(&mut self.frames) {
            let (Frame::Code(Cursor { depth, .. }) | Frame::Step { depth, .. }) = frame;
            *depth = below.min(*depth);
        }
    }

    pub fn has(&self, role: Role) -> bool {
        self.frames.iter().any(|frame| matches!(frame, Frame::Code(cursor) if cursor.role == role))
    }

    /// Whether `test` holds of this fiber or of any branch under it. It is asked of each, in order, until it does.
    pub fn any<'a>(&'a self, test: &mut impl FnMut(&'a Fiber) -> bool) -> bool {
        test(self) || matches!(&self.wait, Wait::Branches(branches) if branches.iter().any(|branch| branch.any(test)))
    }

    pub fn each<'a>(&'a self, mut visit: impl FnMut(&'a Fiber)) {
        self.any(&mut |fiber| {
            visit(fiber);
            false
        });
    }

    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Fiber)) {
        visit(self);
        if let Wait::Branches(branches) = &mut self.wait {
            for branch in branches {
                branch.each_mut(visit);
            }
        }
    }

    /// The fiber, this or a branch, that waits for the player to choose.
    pub fn choosing(&self) -> Option<&Fiber> {
        let mut found = None;
        self.each(|fiber| found = found.or(matches!(fiber.wait, Wait::Choice).then_some(fiber)));
        found
    }

    pub fn in_cutscene(&self) -> bool {
        self.any(&mut |fiber| fiber.has(Role::Cutscene))
    }

    pub fn close_talk(&mut self) {
        for frame in &mut self.frames {
            if let Frame::Code(cursor @ Cursor { role: Role::Talk, .. }) = frame {
                cursor.role = Role::ClosingTalk;
            }
        }
    }

    /// How long until one of its timers or lines runs out.
    pub fn next_wake(&self) -> Option<Millis> {
        let mut least = None;
        self.each(|fiber| {
            let left = match &fiber.wait {
                Wait::Timer(left) => Some(*left),
                Wait::Line(line) => Some(line.left).filter(|&left| left > 0 || !line.held),
                _ => None,
            };
            least = [least, left].into_iter().flatten().min();
        });
        least
    }

    pub fn elapse(&mut self, ms: Millis) {
        self.each_mut(&mut |fiber| match &mut fiber.wait {
            Wait::Timer(left) | Wait::Line(Spoken { left, .. }) => *left = left.saturating_sub(ms),
            _ => {}
        });
    }

    /// Ends each wait for this event, and says whether there was one.
    pub fn hear(&mut self, event: Name) -> bool {
        let mut heard = false;
        self.each_mut(&mut |fiber| {
            if matches!(fiber.wait, Wait::Event(awaited) if awaited == event) {
                fiber.wait = Wait::Nothing;
                heard = true;
            }
        });
        heard
    }

    /// The instruction that it runs next.
    pub fn next_op<'s>(&self, story: &'s Story) -> Option<&'s Op> {
        let cursor = self.cursor().filter(|cursor| cursor.pc < cursor.end)?;
        story[cursor.block].ops.get(cursor.pc as usize)
    }

    /// The instruction that it waits at, and that instruction's context.
    pub fn awaited<'s>(&self, story: &'s Story) -> Option<(&'s Op, Context)> {
        let cursor = self.cursor()?;
        Some((story[cursor.block].ops.get((cursor.pc as usize).checked_sub(1)?)?, cursor.context))
    }
}

//! Blocks of instructions: how one is put together, and the key by which a save knows it.

use wayfare_format::*;

use super::Lowering;
use super::calls::Caller;
use crate::diagnostics::Span;
use crate::syntax::{Line, Renamed, hash_text, mix};

/// A block that is being built.
#[derive(Default)]
pub(crate) struct Draft {
    pub ops: Vec<Op>,
    /// Where each topic and option is written, by the position of its branch.
    pub offers: Vec<(Pc, Span)>,
    pub caller: Caller,
    pub in_parallel: bool,
    /// The expressions for the numbers of the command that is being lowered.
    pub numbers: Vec<(Quantity, Expr)>,
    /// The room that the last `goto` led to.
    pub entered: Option<RoomId>,
}

/// A place for a jump, to be filled once its destination is known.
#[must_use]
pub(crate) struct Gap(usize);

impl Draft {
    pub fn of(ops: Vec<Op>) -> Self {
        Self { ops, ..Self::default() }
    }

    /// The position of the next instruction.
    pub fn next(&self) -> Pc {
        self.ops.len() as Pc
    }

    pub fn gap(&mut self) -> Gap {
        self.ops.push(Op::Flow(Flow::Jump(0)));
        Gap(self.ops.len() - 1)
    }

    pub fn fill(&mut self, gap: Gap, op: Op) {
        self.ops[gap.0] = op;
    }

    /// Has each of `gaps` jump to the next instruction.
    pub fn join(&mut self, gaps: Vec<Gap>) {
        for gap in gaps {
            self.fill(gap, Op::Flow(Flow::Jump(self.next())));
        }
    }

    /// One branch for each of `cases`, behind the instruction that `pick` makes of their positions.
    pub fn branches<T>(&mut self, cases: &[T], mut each: impl FnMut(&mut Self, &T), pick: impl FnOnce(Vec<Pc>) -> Op) {
        if cases.is_empty() {
            return;
        }
        let (head, mut starts, mut ends) = (self.gap(), Vec::new(), Vec::new());
        for case in cases {
            starts.push(self.next());
            each(self, case);
            ends.push(self.gap());
        }
        self.join(ends);
        self.fill(head, pick(starts));
    }
}

/// What a block is part of.
pub(crate) struct Origin<'a> {
    /// The owner, as in a tally's key: it names no room and no position.
    pub owner: &'a str,
    /// What to call the block in an error.
    pub label: &'a str,
    pub span: Span,
}

/// How the lines of a list are given.
#[derive(Clone, Copy)]
pub(crate) struct Voice {
    pub who: Ref,
    pub speaker: Option<Name>,
    /// They fill in the action's `{item}`, `{target}` and `{name}`.
    pub replies: bool,
}

impl Lowering<'_, '_> {
    /// `source` is the hash of what the draft was made from.
    pub(crate) fn block(&mut self, origin: Origin, source: u64, draft: Draft) -> BlockId {
        let (id, label) = (BlockId::new(self.story.blocks.len()), self.name(origin.label));
        let mut key = mix(mix(hash_text(origin.owner), source), draft.next().into());
        while let Some(&other) = self.block_keys.get(&key) {
            if self.story[other].ops != draft.ops {
                key = mix(key, 1);
            } else if self.map.blocks[other.index()] == origin.span && self.story[other].label == label {
                return other;
            } else {
                break;
            }
        }
        self.block_keys.entry(key).or_insert(id);
        self.map.blocks.push(origin.span);
        self.map.offers.extend(draft.offers.into_iter().map(|(at, span)| ((id, at), span)));
        self.story.blocks.push(Block { key, label, ops: draft.ops });
        id
    }

    /// A block that a save can find again when it is reworded. `skeleton` is the hash of its source without the words.
    pub(crate) fn worded_block(&mut self, origin: Origin, source: u64, skeleton: u64, draft: Draft) -> BlockId {
        let skeleton = self.at_home(mix(mix(hash_text(origin.owner), skeleton), draft.next().into()));
        let block = self.block(origin, source, draft);
        if !self.library.is_packed() {
            self.story.skeletons.set(block, skeleton);
        }
        block
    }

    /// Makes a skeleton particular to the room, room type or object type that is being lowered.
    fn at_home(&self, skeleton: u64) -> Skeleton {
        let home = &self.story[self.site.owner.unwrap_or_default()];
        mix(hash_text(&self.former.first(Renamed::Room, home)), skeleton)
    }

    pub(crate) fn hero_voice(&self, replies: bool) -> Voice {
        Voice { who: Ref::Hero, speaker: Some(self.symbols.first_hero), replies }
    }

    /// A block that gives the next of `lines` each time. `kind`, `owner` and `id` make its tally's key.
    pub(crate) fn lines(&mut self, [kind, owner, id]: [&str; 3], voice: Voice, lines: &[Line]) -> BlockId {
        let say = |line: &Line| match (self.spoken(line, voice.speaker), voice.replies) {
            (text, true) => Op::Stage(StageOp::Reply { who: voice.who, text }),
            (text, false) => Op::Stage(StageOp::Say { who: voice.who, text, voice: None, mood: None }),
        };
        let ops: Vec<_> = lines.iter().map(say).collect();
        let mut draft = Draft::default();
        if ops.len() > 1 {
            let tally = Tally { key: self.name(&format!("{kind}:{owner}:{id}")), scope: self.site.scope };
            draft.branches(
                &ops,
                |draft, op| draft.ops.push(op.clone()),
                |branches| Op::Flow(Flow::Next { tally, branches, wraps: true }),
            );
        } else {
            draft.ops = ops;
        }
        let source = lines.iter().fold(hash_text(kind), |hash, line| mix(hash, hash_text(&line.text)));
        let span = lines.first().map_or_else(Span::default, |line| line.span);
        self.worded_block(Origin { owner, label: kind, span }, source, mix(hash_text(kind), hash_text(id)), draft)
    }

    /// The tally of what is written at `span`, if it has one. One without an id has to be asked for at its own site.
    pub(crate) fn tally(&mut self, span: Span) -> Option<Tally> {
        let (key, skeleton) = self.tallies.get_mut(&span)?;
        let key = self.story.names.intern(key);
        if let Some(skeleton) = skeleton.take().filter(|_| !self.library.is_packed()) {
            let (home, skeleton) = (self.site.owner.unwrap_or_default(), self.at_home(skeleton));
            self.story.skeletons.tallies.entry(home).or_default().push((key, skeleton));
        }
        Some(Tally { key, scope: self.site.scope })
    }

    /// Marks that a topic or option with this id has been picked anywhere.
    pub(crate) fn seen_tally(&mut self, id: &str) -> Tally {
        Tally { key: self.name(&format!("seen::{id}")), scope: Scope::Game }
    }
}

//! The instructions that steer a sequence: they jump, wait, or put other blocks next.

use serde::{Deserialize, Serialize};

use super::ask::Ask;
use super::nodes::{NodeMove, Pick};
use super::terms::Write;
use crate::expr::{Cond, Tally};
use crate::geometry::Point;
use crate::ids::*;
use crate::refs::{Landing, Ref};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub text: TextId,
    pub when: Cond,
    pub to: Pc,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flow {
    /// The first branch starts at the next instruction, and each other where the one before ends. The sequence goes on
    /// at the last end. Branches start in order, and each runs until it has to wait.
    Parallel {
        ends: Vec<Pc>,
    },
    Goto {
        room: RoomId,
        at: Option<Landing>,
    },
    MoveActor {
        character: CharacterId,
        room: RoomId,
        at: Option<Point>,
    },
    Switch(HeroId),
    Jump(Pc),
    /// Jumps if the condition is false.
    Unless(Cond, Pc),
    /// Jumps to the branch that the tally counts to, and counts on: it then stays on the last, or with `wraps` starts
    /// again. Each branch ends in its own `Jump`.
    Next {
        tally: Tally,
        branches: Vec<Pc>,
        wraps: bool,
    },
    Random {
        branches: Vec<Pc>,
    },
    /// The routine runs with the caller's location and `self`.
    Call(RoutineId),
    Emit(Name),
    WaitUntil(Cond),
    WaitEvent(Name),
    /// The instructions up to `end` can be skipped as one. Nothing jumps out of them.
    Cutscene {
        end: Pc,
    },
    /// Waits for one of the offers that hold; with none, jumps to `otherwise`.
    Choose {
        offers: Vec<Offer>,
        otherwise: Pc,
    },
    /// A menu of a conversation, Bye or Back included. After `EndTalk` or a change of room it returns from the block
    /// instead. A topic's branch says the topic, runs its commands and jumps back to a menu.
    Topics {
        offers: Vec<Offer>,
    },
    /// Runs the conversation of an actor or object, if it has one.
    Talk(Ref),
    EndTalk,
    Hint,
    /// Waits for a typed answer, as `Choose` does for an option.
    Ask(Ask),
    /// With no ending, it is `{ end: true }`.
    End(Option<EndingId>),
    /// Destinations go by id, since a host program may add some.
    TravelTo(Name),
    /// Takes the active hero to the room that they came from, if there is one.
    Back,
    /// Keeps the game as it is, with the rest of this sequence still to run.
    Savepoint,
    /// Goes on from the last savepoint, or else from the start, in place of the rest of this sequence.
    Retry,
    /// Runs a Yarn node, and those that it leads to, with the caller's location and `self`.
    Dialogue(RoutineId),
    /// Only in a node. `exit` is where that goes on when it is left.
    Node {
        how: NodeMove,
        exit: Pc,
    },
    Pick(Pick),
}

/// A position that an instruction can lead to, and what it takes to go that way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Successor<'a> {
    pub to: Pc,
    pub guard: Guard<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard<'a> {
    /// No condition decides it.
    Open,
    If(&'a Cond),
    Unless(&'a Cond),
    /// The player takes this offer.
    Offer(&'a Offer),
}

impl Flow {
    /// Where it leads within its block, if it stands at `pc`. The branches of a `Parallel` are taken to run one after
    /// another.
    pub fn successors(&self, pc: Pc) -> Vec<Successor<'_>> {
        let way = |to, guard| Successor { to, guard };
        let offered = self.offers().iter().map(|offer| way(offer.to, Guard::Offer(offer)));
        match self {
            Self::Jump(to) => vec![way(*to, Guard::Open)],
            Self::Unless(cond, to) => vec![way(pc + 1, Guard::If(cond)), way(*to, Guard::Unless(cond))],
            Self::WaitUntil(cond) => vec![way(pc + 1, Guard::If(cond))],
            Self::Next { branches, .. } | Self::Random { branches } => {
                branches.iter().map(|&to| way(to, Guard::Open)).collect()
            }
            Self::Choose { otherwise, .. } => offered.chain([way(*otherwise, Guard::Open)]).collect(),
            Self::Topics { .. } => offered.collect(),
            Self::Back | Self::Savepoint => vec![way(pc + 1, Guard::Open)],
            Self::Retry => Vec::new(),
            Self::Node { how: NodeMove::Detour(_), exit } => vec![way(pc + 1, Guard::Open), way(*exit, Guard::Open)],
            Self::Node { exit, .. } => vec![way(*exit, Guard::Open)],
            Self::Pick(Pick { candidates, otherwise }) => {
                let may_lack = candidates.iter().all(|candidate| candidate.when != Cond::Always);
                let ways = candidates.iter().map(|candidate| way(candidate.to, Guard::If(&candidate.when)));
                ways.chain(may_lack.then_some(way(*otherwise, Guard::Open))).collect()
            }
            Self::Parallel { .. }
            | Self::Dialogue(_)
            | Self::Call(..)
            | Self::Emit(..)
            | Self::WaitEvent(..)
            | Self::Cutscene { .. }
            | Self::Talk(..)
            | Self::Ask(_)
            | Self::EndTalk
            | Self::Hint
            | Self::End(_)
            | Self::Goto { .. }
            | Self::MoveActor { .. }
            | Self::Switch(..)
            | Self::TravelTo(..) => vec![way(pc + 1, Guard::Open)],
        }
    }

    /// What it has the player choose among.
    pub fn offers(&self) -> &[Offer] {
        match self {
            Self::Choose { offers, .. } | Self::Topics { offers } => offers,
            Self::Back | Self::Savepoint | Self::Retry | Self::Dialogue(_) | Self::Node { .. } | Self::Pick(_) => &[],
            Self::Parallel { .. }
            | Self::Jump(..)
            | Self::Unless(..)
            | Self::Next { .. }
            | Self::Random { .. }
            | Self::Call(..)
            | Self::Emit(..)
            | Self::WaitUntil(..)
            | Self::WaitEvent(..)
            | Self::Cutscene { .. }
            | Self::Talk(..)
            | Self::Ask(_)
            | Self::EndTalk
            | Self::Hint
            | Self::End(_)
            | Self::Goto { .. }
            | Self::MoveActor { .. }
            | Self::Switch(..)
            | Self::TravelTo(..) => &[],
        }
    }

    pub fn writes(&self) -> Option<Write> {
        match *self {
            Self::Next { tally, .. } => Some(Write::Tally(tally)),
            Self::Emit(event) => Some(Write::Event(event)),
            Self::Ask(ref ask) => Some(Write::Counter(ask.flag)),
            Self::Goto { room, .. } => Some(Write::Room(room)),
            Self::MoveActor { character, room, .. } => Some(Write::Whereabouts(character, room)),
            Self::Switch(_) => Some(Write::ActiveHero),
            Self::TravelTo(destination) => Some(Write::Trip(destination)),
            Self::End(ending) => Some(Write::End(ending)),
            Self::Back => Some(Write::EarlierRoom),
            Self::Savepoint => Some(Write::Savepoint),
            Self::Retry => Some(Write::Everything),
            // A pick's counts only choose among its own candidates.
            Self::Dialogue(_) | Self::Node { .. } | Self::Pick(_) => None,
            Self::Parallel { .. }
            | Self::Jump(..)
            | Self::Unless(..)
            | Self::Random { .. }
            | Self::Call(..)
            | Self::WaitUntil(..)
            | Self::WaitEvent(..)
            | Self::Cutscene { .. }
            | Self::Choose { .. }
            | Self::Topics { .. }
            | Self::Talk(..)
            | Self::EndTalk
            | Self::Hint => None,
        }
    }

    /// Whether a script that comes to it may take the foreground, there or in the blocks that it runs.
    pub fn may_take_foreground(&self) -> bool {
        match self {
            Self::Cutscene { .. }
            | Self::Choose { .. }
            | Self::Talk(_)
            | Self::Ask(_)
            | Self::Goto { .. }
            | Self::Call(_)
            | Self::Back
            | Self::Savepoint
            | Self::Retry
            | Self::Dialogue(_)
            | Self::Emit(_) => true,
            // These stand only in a node, which has the foreground already.
            Self::Node { .. } | Self::Pick(_) => false,
            Self::Parallel { .. }
            | Self::Jump(..)
            | Self::Unless(..)
            | Self::Next { .. }
            | Self::Random { .. }
            | Self::WaitUntil(..)
            | Self::WaitEvent(..)
            | Self::Topics { .. }
            | Self::EndTalk
            | Self::Hint
            | Self::End(_)
            | Self::MoveActor { .. }
            | Self::Switch(..)
            | Self::TravelTo(..) => false,
        }
    }

    /// The command that an author writes for it.
    pub fn wording(&self) -> &'static str {
        match self {
            Self::Parallel { .. } => "parallel",
            Self::Jump(_) | Self::Unless(..) => "if",
            Self::Next { wraps: true, .. } => "cycle",
            Self::Next { wraps: false, .. } => "nth",
            Self::Random { .. } => "random",
            Self::Call(_) => "call",
            Self::Emit(_) => "emit",
            Self::WaitUntil(_) => "waitUntil",
            Self::WaitEvent(_) => "waitEvent",
            Self::Cutscene { .. } => "cutscene",
            Self::Choose { .. } => "choice",
            Self::Topics { .. } | Self::Talk(_) => "talk",
            Self::EndTalk => "endTalk",
            Self::Hint => "hint",
            Self::Ask(_) => "ask",
            Self::End(_) => "end",
            Self::Goto { .. } => "goto",
            Self::MoveActor { .. } => "moveActor",
            Self::Switch(_) => "switchPlayer",
            Self::TravelTo(_) => "travel_to",
            Self::Back => "back",
            Self::Savepoint => "savepoint",
            Self::Retry => "retry",
            Self::Dialogue(_) | Self::Node { .. } | Self::Pick(_) => "yarn",
        }
    }
}

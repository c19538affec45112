//! The instructions that steer Yarn dialogue. A node is a routine whose last two instructions count its visit.

use serde::{Deserialize, Serialize};

use crate::expr::{Cond, Tally};
use crate::ids::{Pc, RoutineId};

/// What the name of a node's routine begins with.
pub const NODE_ROUTINE: &str = "node ";
/// How many instructions end a node. They run however it is left.
pub const NODE_EXIT: Pc = 2;
/// When the least seen of a group's candidates has been seen this often, the group's counts start again. So they stay
/// small enough to be proved exactly.
pub const MOST_VIEWS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NodeMove {
    /// Leaves every node of the dialogue, and goes on in this one.
    Jump(RoutineId),
    /// Runs this node, and comes back unless that jumps or stops.
    Detour(RoutineId),
    /// Leaves the present node.
    Return,
    /// Leaves every node of the dialogue.
    Stop,
    /// Stops with a fault: the name that was worked out for a jump is no node's.
    Astray,
}

/// Picks one of the candidates that hold: the least seen, and of those the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub candidates: Vec<Candidate>,
    /// Where it leads if none holds.
    pub otherwise: Pc,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub when: Cond,
    /// How often it has been picked. Without one it counts as never seen.
    pub views: Option<Tally>,
    /// Chance decides among neighbours of one rank.
    pub rank: u32,
    pub to: Pc,
}

//! The instructions that commands are lowered to.
//!
//! Each is described once, beside its type, in matches with no catch-all arm. Lints, the map and the prover ask those
//! methods, so a new instruction does not compile until it has answered them.

mod ask;
mod computed;
mod effect;
mod flow;
mod motion;
mod nodes;
mod scenic;
mod stage;
mod terms;

pub use ask::{Ask, Wanted};
pub use computed::{Computed, Quantity};
pub use effect::Effect;
pub use flow::{Flow, Guard, Offer, Successor};
pub use motion::{Ease, Motion, Tempo, Tween};
pub use nodes::{Candidate, MOST_VIEWS, NODE_EXIT, NODE_ROUTINE, NodeMove, Pick};
pub use scenic::{Scenic, ScenicChange};
use serde::{Deserialize, Serialize};
pub use stage::{CameraMove, MusicChange, StageOp};
pub use terms::{Speech, Timing, Use, Write};

use crate::expr::{Cond, Expr};
use crate::ids::{Name, Pc, RoutineId};

/// One authored list of commands, flattened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// How a save knows the block: a hash of its owner (without any room id) and of the source that it was made from.
    /// Blocks with the same key have the same instructions at the same positions.
    pub key: u64,
    /// What to call it in an error, such as `listener "ping"`.
    pub label: Name,
    pub ops: Vec<Op>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    Flow(Flow),
    Effect(Effect),
    Stage(StageOp),
    Computed(Box<Computed>),
}

impl From<Flow> for Op {
    fn from(flow: Flow) -> Self {
        Self::Flow(flow)
    }
}

impl From<Effect> for Op {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

impl From<StageOp> for Op {
    fn from(stage: StageOp) -> Self {
        Self::Stage(stage)
    }
}

impl Op {
    /// The time that it takes itself, apart from the blocks that it runs and whatever it waits for.
    pub fn timing(&self) -> Timing {
        match self {
            Self::Stage(stage) => stage.timing(),
            Self::Computed(computed) if computed.op.timing() == Timing::Instant => Timing::Instant,
            Self::Computed(computed) if computed.gives(Quantity::Time).is_some() => Timing::Computed,
            Self::Computed(computed) => computed.op.timing(),
            Self::Flow(_) | Self::Effect(_) => Timing::Instant,
        }
    }

    /// Where it leads within its block, if it stands at `pc`.
    pub fn successors(&self, pc: Pc) -> Vec<Successor<'_>> {
        match self {
            Self::Flow(flow) => flow.successors(pc),
            Self::Effect(_) | Self::Stage(_) | Self::Computed(_) => vec![Successor { to: pc + 1, guard: Guard::Open }],
        }
    }

    /// The conditions that it tests.
    pub fn reads(&self) -> impl Iterator<Item = &Cond> {
        let ways = self.flow().map(|flow| flow.successors(0)).unwrap_or_default();
        ways.into_iter().filter_map(|way| match way.guard {
            Guard::If(cond) => Some(cond),
            Guard::Offer(offer) => Some(&offer.when),
            Guard::Open | Guard::Unless(_) => None,
        })
    }

    /// The expressions whose values it takes. Those that it tests are in [`Self::reads`].
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Effect(Effect::Assign(_, expr)) => vec![expr],
            Self::Computed(computed) => computed.numbers.iter().map(|number| &number.1).collect(),
            Self::Stage(StageOp::CustomWords(words)) => words.iter().collect(),
            Self::Flow(_) | Self::Effect(_) | Self::Stage(_) => Vec::new(),
        }
    }

    pub fn writes(&self) -> Option<Write> {
        match self {
            Self::Flow(flow) => flow.writes(),
            Self::Effect(effect) => Some(effect.writes()),
            Self::Stage(stage) => stage.writes(),
            Self::Computed(computed) => computed.op.writes(),
        }
    }

    pub fn uses(&self) -> Vec<Use> {
        match self {
            Self::Flow(Flow::Ask(ask)) => ask.prompt.map(Use::Text).into_iter().collect(),
            Self::Flow(flow) => flow.offers().iter().map(|offer| Use::Text(offer.text)).collect(),
            Self::Effect(effect) => effect.uses(),
            Self::Stage(stage) => stage.uses(),
            Self::Computed(computed) => computed.op.uses(),
        }
    }

    /// The command that an author writes for it.
    pub fn wording(&self) -> &'static str {
        match self {
            Self::Flow(flow) => flow.wording(),
            Self::Effect(effect) => effect.wording(),
            Self::Stage(stage) => stage.wording(),
            Self::Computed(computed) => computed.op.wording(),
        }
    }

    pub fn flow(&self) -> Option<&Flow> {
        if let Self::Flow(flow) = self { Some(flow) } else { None }
    }

    /// The routine or the Yarn node that it runs.
    pub fn routine(&self) -> Option<RoutineId> {
        match *self.flow()? {
            Flow::Call(routine)
            | Flow::Dialogue(routine)
            | Flow::Node { how: NodeMove::Jump(routine) | NodeMove::Detour(routine), .. } => Some(routine),
            _ => None,
        }
    }

    /// What it has the player choose among.
    pub fn offers(&self) -> &[Offer] {
        self.flow().map_or(&[], Flow::offers)
    }

    pub fn speech(&self) -> Option<Speech> {
        if let Self::Stage(stage) = self { stage.speech() } else { None }
    }

    /// The count that it keeps.
    pub fn tally(&self) -> Option<crate::expr::Tally> {
        if let Some(Write::Tally(tally)) = self.writes() { Some(tally) } else { None }
    }

    /// Whether what it starts differs between the foreground and the background. A script that is leaving the
    /// foreground, or was stopped, runs on up to the first such instruction.
    pub fn is_yield_point(&self) -> bool {
        matches!(self.timing(), Timing::Line { .. } | Timing::Walk { .. })
            || matches!(self, Self::Flow(Flow::Parallel { .. }))
    }
}

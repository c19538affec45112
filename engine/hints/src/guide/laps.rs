//! Notices when hints go round. A plan cannot, but the model may be wrong about where a walk ends, so that one plan
//! after another breaks in the same place.

use serde::{Deserialize, Serialize};

use super::steps::Step;
use crate::model::{ActionId, Kind};

/// How often hints may come back to one stroll, or to one step from one state, before they do without its action.
const MOST_RETURNS: usize = 4;
/// How many steps are remembered.
const MOST_STEPS: usize = 48;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Laps {
    /// The steps over the floor that have been hinted since any other action.
    strolls: Vec<ActionId>,
    /// A hash of each recent step, with the state that it was hinted in.
    steps: Vec<u32>,
}

impl Laps {
    /// Notes a step towards an action, and says whether it has come up too often. The same hint again does not count.
    pub fn note(&mut self, action: ActionId, kind: Kind, state: &[u32], step: &Step) -> bool {
        let spelling = step.spelling();
        let words = state.iter().copied().chain(spelling.bytes().map(u32::from));
        let hash = words.fold(1_u32, |hash, word| (hash ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15));
        match kind {
            Kind::Wait(_) => return false,
            Kind::Stroll if has_come_round(&mut self.strolls, action) => return true,
            Kind::Stroll => {}
            Kind::Deed | Kind::Switch(_) | Kind::Give => self.strolls.clear(),
        }
        has_come_round(&mut self.steps, hash)
    }
}

fn has_come_round<T: PartialEq>(recent: &mut Vec<T>, new: T) -> bool {
    let returns = recent.iter().filter(|&it| *it == new).count();
    if recent.last() != Some(&new) {
        recent.drain(..recent.len().saturating_sub(MOST_STEPS));
        recent.push(new);
    }
    returns >= MOST_RETURNS
}

//! The one condition for pooling a party's items that only the reachable states can show.

use std::collections::BTreeMap;

use crate::budget::Spent;
use crate::diagram::{Relation, Set};
use crate::machine::{Step, StepId};
use crate::symbolic::{Reachable, Symbolic, Trust};

impl Symbolic<'_, '_> {
    /// A variable of each pool that can be given more than one bag holds. Two bags would have kept it.
    pub fn overflowing(&mut self, reach: &Reachable) -> Spent<Vec<usize>> {
        let machine = self.machine;
        let mut gains: BTreeMap<_, _> =
            self.levels.party.pools().map(|it| (self.levels.of[it[0]], Vec::new())).collect();
        if gains.is_empty() {
            return Ok(Vec::new());
        }
        for (index, step) in machine.steps.iter().enumerate() {
            if let Step::Write(variable, table, _) = step
                && table[0] > 0
                && self.is_live(StepId::new(index))
                && let Some(goals) = gains.get_mut(&self.levels.of[*variable])
            {
                let size = table.len() as u32;
                let too_full = (size - table[0]..size).map(|value| (value, value, Relation::SAME)).collect();
                goals.push((StepId::new(index), self.diagrams.relation(self.levels.of[*variable], too_full)?));
            }
        }
        let (frontiers, mut found) = (self.diagrams.frontiers(reach.states, Set::ALL)?, Vec::new());
        for (level, goals) in gains {
            let outcomes = self.work_back(&goals, Trust::Possible, None)?;
            if self.comes_to(&outcomes, &frontiers, reach)? {
                found.push(self.levels.members[level][0]);
            }
        }
        Ok(found)
    }
}

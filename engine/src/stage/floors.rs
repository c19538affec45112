//! The floors in use, each opened for one setting of its gates.

use std::convert::Infallible;
use std::sync::Arc;

use wayfare_format::{Ground, GroundId, OpenFloor, Zones};

use super::Stage;
use crate::content::Recent;

#[derive(Default)]
pub(super) struct Floors {
    open: Recent<(GroundId, Vec<bool>), OpenFloor>,
    /// The gates, and the zones that change speed, that the walks under way were planned for.
    planned_for: (Vec<bool>, Zones),
}

impl Stage {
    /// `read` is asked for the ground only if this floor is not open already.
    pub fn open_floor(&mut self, id: GroundId, gates: Vec<bool>, read: impl FnOnce() -> Arc<Ground>) -> &mut OpenFloor {
        let open = |(_, gates): &(GroundId, Vec<bool>)| Ok::<_, Infallible>(OpenFloor::new(&read().floor, gates));
        let Ok(floor) = self.floors.open.get_or_try((id, gates), open);
        floor
    }

    /// Notes the conditions that walks are planned for from now on, and says whether they have changed.
    pub fn plan_for(&mut self, conditions: (Vec<bool>, Zones)) -> bool {
        std::mem::replace(&mut self.floors.planned_for, conditions) != self.floors.planned_for
    }
}

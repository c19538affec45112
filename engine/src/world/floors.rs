//! The floors in use: read from the bundle when first needed, and opened for the gates as they are.

use std::sync::{Arc, Mutex, PoisonError};

use crate::event::Event;
use crate::game::Game;
use crate::story::{Context, Fact};
use wayfare_format::OpenFloor;
use wayfare_format::{Ground, GroundId};

/// How many grounds, and how many open floors, are kept.
const KEPT: usize = 16;

/// Each list has the latest used last.
#[derive(Default)]
pub(crate) struct Floors {
    grounds: Mutex<Vec<(GroundId, Arc<Ground>)>>,
    open: Vec<(GroundId, Vec<bool>, OpenFloor)>,
    /// The gates that the walks under way were planned for.
    pub planned_for: Vec<bool>,
}

fn bring_forward<T>(list: &mut Vec<T>, wanted: impl Fn(&T) -> bool) -> bool {
    let found = list.iter().rposition(wanted);
    match found {
        Some(at) => list[at..].rotate_left(1),
        None if list.len() == KEPT => _ = list.remove(0),
        None => {}
    }
    found.is_some()
}

impl Game {
    /// A ground that cannot be read is an error each time that it is asked for.
    pub(crate) fn read_ground(&self, id: GroundId) -> Result<Arc<Ground>, crate::BundleError> {
        let mut grounds = self.floors.grounds.lock().unwrap_or_else(PoisonError::into_inner);
        if !bring_forward(&mut grounds, |(known, _)| *known == id) {
            grounds.push((id, Arc::new(self.bundle.ground(id)?)));
        }
        Ok(grounds[grounds.len() - 1].1.clone())
    }

    /// The current room's floor and tiles.
    #[doc(hidden)]
    pub fn ground(&self) -> Arc<Ground> {
        self.read_ground(self.story.scene(self.here()).ground).unwrap_or_default()
    }

    /// Whether each of the current room's gates is on.
    #[doc(hidden)]
    pub fn gates(&self) -> Vec<bool> {
        let room = self.here();
        let gates = self.story.scene(room).gates.iter();
        gates
            .map(|gate| match &gate.when {
                Some(cond) => self.test(cond, Context::room(room)),
                None => self.state.facts.is(Fact::Pasted(room, gate.id)),
            })
            .collect()
    }

    pub(crate) fn open_floor(&mut self) -> &mut OpenFloor {
        let (id, gates) = (self.story.scene(self.here()).ground, self.gates());
        if !bring_forward(&mut self.floors.open, |(known, open, _)| *known == id && *open == gates) {
            let ground = self.read_ground(id).unwrap_or_else(|error| {
                self.tell(Event::Fault { message: error.to_string() });
                Arc::default()
            });
            let floor = OpenFloor::new(&ground.floor, &gates);
            self.floors.open.push((id, gates, floor));
        }
        let last = self.floors.open.len() - 1;
        &mut self.floors.open[last].2
    }
}

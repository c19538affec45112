//! When each character with habits last turned, and since when they have been idle.

use wayfare_format::{Facing, Story};

use crate::facts::Map;
use crate::rules::ThingId;
use crate::stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Poise {
    /// As it was when last looked at.
    pub facing: Facing,
    /// From which way they turned to that, and when.
    pub turned: Option<(Facing, u64)>,
    pub idle_since: Option<u64>,
}

impl Stage {
    pub fn poise(&self, id: ThingId) -> Option<Poise> {
        self.motions.poises.get(&id).copied()
    }

    /// Notes what the story has done in this instant to the characters in the room.
    pub fn note_poises(&mut self, story: &Story, is_busy: impl Fn(ThingId) -> bool) {
        let (now, mut poises) = (self.clock, Map::default());
        for (entity, thing) in self.in_room() {
            if thing.character.is_none_or(|who| story[who].habits.is_empty()) {
                continue;
            }
            let stance = self.stance(entity);
            let mut poise =
                self.poise(thing.id).unwrap_or(Poise { facing: stance.facing, turned: None, idle_since: None });
            if poise.facing != stance.facing {
                poise = Poise { facing: stance.facing, turned: Some((poise.facing, now)), idle_since: None };
            }
            let is_idle = !is_busy(thing.id) && !self.is_walking(thing.id) && stance.pose.is_none();
            let acted = stance.acting.and_then(|acting| acting.until).unwrap_or_default();
            poise.idle_since = is_idle.then(|| poise.idle_since.unwrap_or(now).max(acted));
            poises.insert_mut(thing.id, poise);
        }
        self.motions.poises = poises;
    }

    /// Time has passed. The corners of a walk are turned at once, since nothing wakes up at them.
    pub fn follow_facings(&mut self) {
        if self.motions.poises.is_empty() {
            return;
        }
        for (&id, poise) in self.motions.poises.clone().iter() {
            if let Some(facing) =
                self.entity(id).map(|entity| self.stance(entity).facing).filter(|&it| it != poise.facing)
            {
                self.motions.poises.insert_mut(id, Poise { facing, ..*poise });
            }
        }
    }
}

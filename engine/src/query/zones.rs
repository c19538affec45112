//! What the triggers of the current room do to whoever stands in them.

use wayfare_format::{Point, SoundId, Trigger, Zones};

use super::Query;
use crate::rules::Context;

impl<'a> Query<'a> {
    /// The triggers that change the speed of a walk now.
    pub fn pacing_zones(&self) -> Zones {
        Zones::such_that(self.story.triggers(self.here()), |trigger| trigger.speed != 1.0 && self.is_on(trigger))
    }

    /// All that the walks under way were planned by: the gates, and the zones that change speed.
    pub fn walking_conditions(&self) -> (Vec<bool>, Zones) {
        (self.gates(), self.pacing_zones())
    }

    fn is_on(&self, trigger: &Trigger) -> bool {
        self.test(&trigger.when, Context::room(self.here()))
    }

    /// What `field` has in the last trigger around `point` that gives it and is on.
    fn underfoot<T>(&self, point: Point, field: impl Fn(&'a Trigger) -> Option<T>) -> Option<T> {
        let triggers = self.story.triggers(self.here());
        Zones::at(triggers, point).pick(triggers).rev().find_map(|it| field(it).filter(|_| self.is_on(it)))
    }

    /// The colour that multiplies the picture of a character who stands at `point`.
    pub fn tint_at(&self, point: Point) -> Option<[u8; 3]> {
        self.underfoot(point, |trigger| trigger.tint)
    }

    pub fn footsteps_at(&self, point: Point) -> &'a [SoundId] {
        let of_zone = self.underfoot(point, |trigger| trigger.footsteps.as_deref());
        of_zone.unwrap_or(&self.story.scene(self.here()).footsteps)
    }
}

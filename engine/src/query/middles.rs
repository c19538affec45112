//! Where a command aims when it names a thing as a whole.

use wayfare_format::figure::Subject;
use wayfare_format::{Point, scale_at};

use super::Query;
use crate::rules::{Sort, ThingId};
use crate::stage::Reading;

impl Query<'_> {
    /// The middle of its standing picture; none for a hotspot or an exit.
    pub fn middle_of(&self, id: ThingId) -> Option<Point> {
        let (thing, stance) = (self.thing(id)?, self.stage.stance_of(self.story, id)?);
        let subject = Subject {
            def: thing.definition(self.story),
            character: thing.character,
            is_loose: thing.sort == Sort::Loose,
            at: stance.at,
            scale: scale_at(self.story.scene(stance.room).scale, stance.at.y),
            frame: None,
            mirrored: false,
        };
        let transform = self.stage.transform(self.story, id, Reading::Now)?;
        Some(subject.transformed(self.story, self.content.media(), transform)?.bounds().centre())
    }
}

//! How a standing thing looks at this instant: its frame, its size and its transform.

use hecs::Entity;
use wayfare_format::figure::{Figure, Subject};

use super::View;
use crate::rules::{Sort, Thing};

impl View<'_> {
    /// With how long until its frame changes; none for a hotspot or an exit. `talks` is whether it is saying a line.
    pub(super) fn figure(&self, entity: Entity, thing: &Thing, talks: bool) -> Option<(Figure, Option<u64>)> {
        if !thing.has_figure(self.story) {
            return None;
        }
        let stance = self.stage.stance(entity);
        let (drawn, (showing, ends)) =
            (self.stage.drawn(self.story, *thing, &stance), self.animation(entity, thing, talks));
        let frame = showing.map(|showing| showing.clip.at(showing.age));
        let subject = Subject {
            def: thing.definition(self.story),
            character: thing.character,
            is_loose: thing.sort == Sort::Loose,
            at: drawn.transform.position(),
            scale: drawn.perspective,
            frame: frame.map(|frame| frame.0),
            mirrored: showing.map_or(stance.mirrored, |showing| showing.mirrored) != drawn.is_flipped,
        };
        let figure = subject.transformed(self.story, self.content.media(), drawn.transform)?;
        let changes_in = [frame.and_then(|frame| frame.1), ends].into_iter().flatten().min();
        Some((Figure { depth: drawn.depth, ..figure }, changes_in))
    }
}

//! How a standing thing looks at this instant: its pose, its frame and its size.

use hecs::Entity;
use wayfare_format::figure::{Figure, Subject};
use wayfare_format::{Character, Clip, Look, scale_at};

use super::View;
use crate::rules::{Sort, Thing, ThingId};
use crate::stage::Stance;

/// A clip, how long it has played, and whether it is drawn mirrored.
type Showing<'a> = (&'a Clip, u64, bool);

impl View<'_> {
    pub(super) fn is_stepping(&self, entity: Entity) -> bool {
        let walk = self.stage.walking(entity).zip(self.stage.component::<Thing>(entity));
        walk.is_some_and(|(walking, who)| walking.is_moving(&self.freedom(), who.id))
    }

    fn character_showing<'a>(
        &self,
        entity: Entity,
        who: &'a Character,
        stance: &Stance,
        talks: bool,
    ) -> Option<Showing<'a>> {
        let (now, named) = (self.stage.clock(), |pose| self.story.names.find(pose));
        let acting = stance.acting.filter(|acting| acting.until.is_none_or(|until| now < until));
        let wanted = [
            acting.map(|acting| (acting.name, now.saturating_sub(acting.since))),
            named("walk").filter(|_| self.is_stepping(entity)).map(|pose| (pose, now)),
            stance.pose.map(|pose| (pose, now)),
            talks.then(|| named("talk")).flatten().map(|pose| (pose, now)),
            named("idle").map(|pose| (pose, now)),
        ];
        let found = wanted.into_iter().flatten().find_map(|(pose, age)| Some((self.costume_pose(who, pose)?, age)));
        let (pose, age) = found.or_else(|| Some((who.costumes.last()?.1.first()?, now)))?;
        let (clip, mirrored) = pose.seen(stance.facing, stance.mirrored);
        Some((clip, age, mirrored))
    }

    fn prop_showing(&self, thing: &Thing, stance: &Stance) -> Option<Showing<'_>> {
        let (now, def) = (self.stage.clock(), thing.definition(self.story)?);
        let Look::Prop(look) = &def.look else { return None };
        let acting = stance.acting.filter(|acting| acting.until.is_none_or(|until| now < until));
        let played = acting.and_then(|it| Some((def.anim(it.name)?, now.saturating_sub(it.since))));
        let state = self.state_of(*thing);
        let still = look.states.iter().find(|known| Some(known.0) == state).and_then(|known| known.1.as_ref());
        played.or(still.map(|clip| (clip, now))).map(|(clip, age)| (clip, age, stance.mirrored))
    }

    /// Those who are saying a line.
    pub(super) fn speakers(&self) -> Vec<ThingId> {
        self.spoken().iter().filter_map(|line| line.speaker.thing).collect()
    }

    /// With how long until it changes; none for a hotspot or an exit. `talks` is whether it is saying a line.
    pub(super) fn figure(&self, entity: Entity, thing: &Thing, talks: bool) -> Option<(Figure, Option<u64>)> {
        let stance = self.stage.stance(entity);
        let showing = match thing.character {
            Some(who) => self.character_showing(entity, &self.story[who], &stance, talks),
            None => self.prop_showing(thing, &stance),
        };
        let frame = showing.map(|(clip, age, _)| clip.at(age));
        let subject = Subject {
            def: thing.definition(self.story),
            character: thing.character,
            is_loose: thing.sort == Sort::Loose,
            at: stance.at,
            scale: scale_at(self.story.scene(stance.room).scale, stance.at.y),
            frame: frame.map(|frame| frame.0),
            mirrored: showing.map_or(stance.mirrored, |showing| showing.2),
        };
        let ends = stance.acting.and_then(|it| it.until?.checked_sub(self.stage.clock())).filter(|&left| left > 0);
        let changes_in = [frame.and_then(|frame| frame.1), ends].into_iter().flatten().min();
        Some((subject.figure(self.story, self.content.media())?, changes_in))
    }
}

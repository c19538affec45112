//! How a standing thing looks at this instant: its pose, its frame and its size.

use crate::rules::{Sort, Thing};
use crate::stage::{Stance, scale_at};
use hecs::Entity;

use super::ShapeKind;
use super::View;
use wayfare_format::Rect;
use wayfare_format::{ArtId, Character, Clip, Facing, Look, Placement};

/// The height of a prop with neither art nor `h`.
const PLAIN_HEIGHT: f64 = 40.0;
const SHUTTLE_SIZE: (f64, f64) = (110.0, 70.0);

pub(super) enum Picture {
    Art(ArtId),
    Shape(ShapeKind),
    /// A state that has no art, of a prop whose others have.
    Nothing,
}

pub(super) struct Figure {
    pub rect: Rect,
    pub picture: Picture,
    pub mirrored: bool,
    pub depth: f64,
    pub changes_in: Option<u64>,
}

/// A clip, how long it has played, and whether it is drawn mirrored.
type Showing<'a> = (&'a Clip, u64, bool);

impl View<'_> {
    pub(super) fn is_stepping(&self, entity: Entity) -> bool {
        self.stage.walking(entity).is_some_and(|walking| self.sequences.at_rest() || !walking.by_script)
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
        let turned = match stance.facing {
            Facing::Front => pose.front.as_ref(),
            Facing::Back => pose.back.as_ref(),
            Facing::Left | Facing::Right => None,
        };
        let own = turned.or(pose.left.as_ref().filter(|_| stance.mirrored));
        Some(own.map_or((&pose.right, age, stance.mirrored), |clip| (clip, age, false)))
    }

    /// None for a hotspot or an exit. `talks` is whether it is saying a line.
    pub(super) fn figure(&self, entity: Entity, thing: &Thing, talks: bool) -> Option<Figure> {
        let (stance, now, def) = (self.stage.stance(entity), self.stage.clock(), thing.definition(self.story));
        let is_loose = thing.sort == Sort::Loose;
        let (given, z) = match def.map(|def| &def.placement) {
            Some(&Placement::Standing { height, z, .. }) => (height, z),
            Some(_) if !is_loose => return None,
            _ => (None, None),
        };
        let scale = scale_at(self.story.scene(stance.room).scale, stance.at.y);
        let mut height = given.map(|height| if is_loose { height * scale } else { height });
        let mut sized_by = None;
        let (showing, mut picture, mut aspect) = match (thing.character, def.map(|def| &def.look)) {
            (Some(character), _) => {
                let character = &self.story[character];
                height = height.or(Some(character.height * scale));
                (self.character_showing(entity, character, &stance, talks), Picture::Shape(ShapeKind::Character), 0.4)
            }
            (None, Some(Look::Prop(look))) => {
                let state = self.state_of(*thing);
                let acting = stance.acting.filter(|acting| acting.until.is_none_or(|until| now < until));
                let played = acting.and_then(|it| Some((def?.anim(it.name)?, now.saturating_sub(it.since))));
                let still = look.states.iter().find(|known| Some(known.0) == state).and_then(|known| known.1.as_ref());
                sized_by = look.states.iter().find_map(|state| state.1.as_ref()).map(|clip| clip.at(0).0);
                let showing = played.or(still.map(|clip| (clip, now))).map(|(clip, age)| (clip, age, stance.mirrored));
                (showing, sized_by.map_or(Picture::Shape(ShapeKind::Prop), |_| Picture::Nothing), 1.0)
            }
            (None, Some(_)) => (None, Picture::Shape(ShapeKind::Prop), 1.0),
            (None, None) => {
                height = Some(SHUTTLE_SIZE.1 * scale);
                (None, Picture::Shape(ShapeKind::Shuttle), SHUTTLE_SIZE.0 / SHUTTLE_SIZE.1)
            }
        };
        let frame = showing.map(|(clip, age, _)| clip.at(age));
        let art = frame.map(|frame| frame.0).or(sized_by).map(|id| (id, &self.content.media().art[id.index()]));
        if let Some((id, art)) = art.filter(|(_, art)| !art.missing) {
            aspect = f64::from(art.size[0] / art.size[1]);
            height = height.or(Some(f64::from(art.size[1]) * scale));
            picture = if frame.is_some() { Picture::Art(id) } else { picture };
        } else if frame.is_some() && thing.character.is_none() {
            picture = Picture::Shape(ShapeKind::Prop);
        }
        let height = height.unwrap_or(PLAIN_HEIGHT * scale);
        let ends = stance.acting.and_then(|acting| acting.until?.checked_sub(now)).filter(|&left| left > 0);
        Some(Figure {
            rect: Rect::new(stance.at.x - height * aspect / 2.0, stance.at.y - height, height * aspect, height),
            picture,
            mirrored: showing.map_or(stance.mirrored, |showing| showing.2),
            depth: z.unwrap_or(stance.at.y),
            changes_in: [frame.and_then(|frame| frame.1), ends].into_iter().flatten().min(),
        })
    }
}

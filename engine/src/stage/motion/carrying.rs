//! Things that are attached to others, and how a thing is drawn once its carriers are counted in.

use wayfare_format::figure::follows_depth_scale;
use wayfare_format::{Placement, Point, Property, Story, Transform, Turn, scale_at};

use super::Reading;
use crate::rules::{Sort, Thing, ThingId};
use crate::stage::{Parked, Stage, Stance};

/// How many carriers a thing may have, each carried by the next.
const MOST_CARRIERS: usize = 32;
/// How far before or behind its carrier a thing is drawn.
const DEPTH_GAP: f64 = 0.01;

/// All but the offset is as it was at the `attach`, since a thing takes on only the changes that come after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attachment {
    pub carrier: ThingId,
    /// For a carrier that is upright, faces right and has the size 1.
    pub offset: Point,
    pub is_behind: bool,
    /// The carrier's.
    pub size: [f64; 2],
    pub angle: f64,
    pub mirrored: bool,
    /// The room's scale at the thing's own feet.
    pub perspective: f64,
}

/// How a thing is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Drawn {
    pub transform: Transform,
    /// The room's scale that it is drawn by.
    pub perspective: f64,
    pub depth: f64,
    /// Its carrier has turned it over.
    pub is_flipped: bool,
    /// What offsets from it are multiplied by, and whether they are mirrored.
    size: [f64; 2],
    mirrored: bool,
}

impl Stage {
    /// Of a thing that stands as `stance` says.
    pub fn drawn(&self, story: &Story, thing: Thing, stance: &Stance) -> Drawn {
        self.carried(story, thing, stance, Reading::Shown, MOST_CARRIERS)
    }

    fn drawn_by_id(&self, story: &Story, id: ThingId, reading: Reading, carriers: usize) -> Option<Drawn> {
        let thing = self.thing(story, id).filter(|thing| thing.has_figure(story))?;
        Some(self.carried(story, thing, &self.stance_of(story, id)?, reading, carriers))
    }

    fn carried(&self, story: &Story, thing: Thing, stance: &Stance, reading: Reading, carriers: usize) -> Drawn {
        let (id, def) = (thing.id, thing.definition(story));
        let mut transform = self.tweened(id, Transform::of_thing(def, stance.at), reading);
        let y = transform[Property::Y];
        let laid_depth = def.and_then(|def| if let Placement::Standing { z, .. } = def.placement { z } else { None });
        let (mut perspective, mut depth) = (scale_at(story.scene(stance.room).scale, y), laid_depth.unwrap_or(y));
        let mut is_flipped = false;

        let attachment = self.motions.attachments.get(&id);
        if let Some(attachment) = attachment.filter(|it| carriers > 0 && self.are_together(story, id, it.carrier))
            && let Some(carrier) = self.drawn_by_id(story, attachment.carrier, reading, carriers - 1)
        {
            attachment.apply(&carrier, &mut transform);
            perspective = attachment.perspective;
            depth = carrier.depth + if attachment.is_behind { -DEPTH_GAP } else { DEPTH_GAP };
            is_flipped = thing.character.is_none() && carrier.mirrored != attachment.mirrored;
        }
        let shrinks = follows_depth_scale(def, thing.sort == Sort::Loose);
        let size =
            [Property::ScaleX, Property::ScaleY].map(|it| transform[it] * if shrinks { perspective } else { 1.0 });
        let (depth, mirrored) = (self.given_depth(id).unwrap_or(depth), stance.mirrored != is_flipped);
        Drawn { transform, perspective, depth, is_flipped, size, mirrored }
    }

    fn are_together(&self, story: &Story, one: ThingId, other: ThingId) -> bool {
        let [one, other] = [one, other].map(|id| {
            let is_parked = self.entity(id).is_some_and(|entity| self.has::<Parked>(entity));
            self.stance_of(story, id).map(|stance| (stance.room, is_parked))
        });
        one == other
    }

    /// A thing, its carrier, and so on.
    fn chain(&self, id: ThingId) -> impl Iterator<Item = ThingId> {
        std::iter::successors(Some(id), |link| Some(self.motions.attachments.get(link)?.carrier))
            .take(MOST_CARRIERS + 1)
    }

    /// Whether a tween or a carrier is changing its picture now.
    pub fn is_in_motion(&self, id: ThingId) -> bool {
        self.chain(id).any(|link| self.is_seen_changing(link) || link != id && self.is_walking(link))
    }

    /// Whether attaching would have a thing carry itself, or hang it from too long a chain.
    pub fn would_tangle(&self, id: ThingId, carrier: ThingId) -> bool {
        self.chain(carrier).enumerate().any(|(count, link)| link == id || count == MOST_CARRIERS)
    }

    /// Where the active hero is drawn as standing, which under reduced motion is where their tweens end.
    pub fn shown_position(&self, story: &Story) -> Point {
        let shown = self.is_calm.then(|| self.drawn_by_id(story, self.hero_id(), Reading::Shown, MOST_CARRIERS));
        shown.flatten().map_or_else(|| self.position(), |drawn| drawn.transform.position())
    }

    pub fn attach(&mut self, story: &Story, id: ThingId, to: ThingId, offset: Option<Point>, is_behind: bool) {
        let Some(carrier) = self.drawn_by_id(story, to, Reading::Now, MOST_CARRIERS) else { return };
        self.release(story, id, Reading::Now);
        let Some(own) = self.drawn_by_id(story, id, Reading::Now, 0) else { return };
        self.stop_walk(id);
        let size = carrier.size.map(|side| if side > 0.0 { side } else { 1.0 });
        let turn = carrier.transform.turn();
        let upright = turn.reversed().point(own.transform.position());
        let across = (upright.x - turn.pivot.x) / size[0] * if carrier.mirrored { -1.0 } else { 1.0 };
        let attachment = Attachment {
            carrier: to,
            offset: offset.unwrap_or(Point::new(across, (upright.y - turn.pivot.y) / size[1])),
            is_behind,
            size,
            angle: turn.angle,
            mirrored: offset.is_none() && carrier.mirrored,
            perspective: own.perspective,
        };
        self.change(id, |_| {});
        self.motions.attachments.insert_mut(id, attachment);
        self.apply_motions(story);
    }

    /// Leaves a thing where its carrier has it.
    pub fn detach(&mut self, story: &Story, id: ThingId) {
        if self.motions.attachments.contains_key(&id) {
            self.keep_with_carrier(story, id);
            self.motions.attachments.remove_mut(&id);
        }
    }

    pub(super) fn keep_with_carrier(&mut self, story: &Story, id: ThingId) {
        if let Some(drawn) = self.drawn_by_id(story, id, Reading::Now, MOST_CARRIERS) {
            self.change_stance(story, id, |stance| stance.at = drawn.transform.position());
        }
    }
}

impl Attachment {
    fn apply(&self, carrier: &Drawn, own: &mut Transform) {
        let (turn @ Turn { pivot, .. }, [across, down]) = (carrier.transform.turn(), carrier.size);
        let side = if carrier.mirrored { -1.0 } else { 1.0 };
        let at = turn.point(Point::new(pivot.x + self.offset.x * across * side, pivot.y + self.offset.y * down));
        (own[Property::X], own[Property::Y]) = (at.x, at.y);
        own[Property::ScaleX] *= across / self.size[0];
        own[Property::ScaleY] *= down / self.size[1];
        own[Property::Angle] *= if carrier.mirrored == self.mirrored { 1.0 } else { -1.0 };
        own[Property::Angle] += turn.angle - self.angle;
        own[Property::Opacity] *= carrier.transform[Property::Opacity];
    }
}

//! How large a standing thing is drawn. Play and `check` both ask here.

use crate::geometry::{Point, Rect};
use crate::ids::*;
use crate::media::{Clip, Media};
use crate::refs::Facing;
use crate::room::{Look, Placement, PropLook, ThingDef};
use crate::story::{Character, Pose, Story};
use crate::transform::Transform;

/// The height of a prop with neither art nor `h`.
const PLAIN_HEIGHT: f64 = 40.0;
const SHUTTLE_SIZE: [f64; 2] = [110.0, 70.0];
/// The width of a character with no art, over its height.
const CHARACTER_ASPECT: f64 = 0.4;

/// A thing at one instant. With neither `def` nor `character` it is a placed shuttle.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub def: Option<&'a ThingDef>,
    pub character: Option<CharacterId>,
    pub is_loose: bool,
    /// Its feet.
    pub at: Point,
    /// The room's scale there.
    pub scale: f64,
    pub frame: Option<ArtId>,
    pub mirrored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picture {
    Art(ArtId),
    GreyProp,
    GreyCharacter,
    GreyShuttle,
    /// A state that has no art, of a prop whose others have.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// The whole picture, clear margins included, before it is turned.
    pub rect: Rect,
    pub transform: Transform,
    pub picture: Picture,
    pub mirrored: bool,
    pub depth: f64,
}

impl Figure {
    /// The part of the room that it takes, once it is turned.
    pub fn bounds(&self) -> Rect {
        self.transform.turn().bounds(self.rect)
    }
}

/// Whether a thing's size depends on how far back it stands.
pub fn follows_depth_scale(def: Option<&ThingDef>, is_loose: bool) -> bool {
    let is_fixed = |def: &ThingDef| matches!(def.placement, Placement::Standing { height: Some(_), .. });
    is_loose || def.is_none_or(|def| def.character().is_some() || !is_fixed(def))
}

impl Subject<'_> {
    /// With the layout's transform. None for a hotspot or an exit.
    pub fn figure(self, story: &Story, media: &Media) -> Option<Figure> {
        self.transformed(story, media, Transform::of_thing(self.def, self.at))
    }

    pub fn transformed(self, story: &Story, media: &Media, transform: Transform) -> Option<Figure> {
        let Self { def, at, scale, frame, mirrored, .. } = self;
        let (given, z) = match def.map(|def| &def.placement) {
            Some(&Placement::Standing { height, z, .. }) => (height, z),
            Some(_) if !self.is_loose => return None,
            _ => (None, None),
        };
        // `height` is that of the picture `standing`. Every other frame is drawn at the same scale.
        let (height, standing, grey, aspect) = match (self.character.map(|id| &story[id]), def) {
            (Some(who), _) => {
                let height = given.unwrap_or(who.height) * scale;
                (Some(height), who.standing_art(&story.names), Picture::GreyCharacter, CHARACTER_ASPECT)
            }
            (None, Some(def)) => {
                let standing = if let Look::Prop(look) = &def.look { look.standing_art() } else { None };
                (
                    given.map(|height| if self.is_loose { height * scale } else { height }),
                    standing,
                    Picture::GreyProp,
                    1.0,
                )
            }
            (None, None) => {
                (Some(SHUTTLE_SIZE[1] * scale), None, Picture::GreyShuttle, SHUTTLE_SIZE[0] / SHUTTLE_SIZE[1])
            }
        };
        let size_of = |art: Option<ArtId>| {
            art.map(|art| &media.art[art.index()]).filter(|art| !art.missing).map(|art| art.size.map(f64::from))
        };
        let own = size_of(frame.or(standing));
        let [w, h] = match (own, height) {
            (Some(own), Some(height)) => own.map(|side| height * (side / size_of(standing).unwrap_or(own)[1])),
            (Some(own), None) => own.map(|side| side * scale),
            (None, _) => [aspect, 1.0].map(|side| side * height.unwrap_or(PLAIN_HEIGHT * scale)),
        };
        let picture = match frame {
            Some(art) if own.is_some() => Picture::Art(art),
            None if standing.is_some() => Picture::Nothing,
            _ => grey,
        };
        Some(Figure { rect: transform.rect([w, h], mirrored), transform, picture, mirrored, depth: z.unwrap_or(at.y) })
    }
}

fn any_sounds<'a>(clips: impl Iterator<Item = &'a Clip>) -> bool {
    clips.flat_map(|clip| &clip.events).any(|event| event.kind.is_heard())
}

impl Character {
    pub fn has_frame_sounds(&self) -> bool {
        any_sounds(self.costumes.iter().flat_map(|(_, poses)| poses).flat_map(Pose::clips))
    }

    /// The picture that `height` measures: the first of `idle`, or else of the first pose, in the plain sprites.
    pub fn standing_art(&self, names: &Names) -> Option<ArtId> {
        let poses = &self.costumes.last()?.1;
        Some(poses.iter().find(|pose| &names[pose.id] == "idle").or(poses.first())?.right.at(0).0)
    }
}

impl PropLook {
    pub fn has_frame_sounds(&self) -> bool {
        any_sounds(self.anims.iter().map(|(_, clip)| clip).chain(self.states.iter().flat_map(|(_, clip)| clip)))
    }

    /// The picture that `h` measures: that of the initial state, or else of the first state that has one.
    pub fn standing_art(&self) -> Option<ArtId> {
        let initial = self.states.iter().filter(|(state, _)| *state == self.initial);
        Some(initial.chain(&self.states).find_map(|(_, clip)| clip.as_ref())?.at(0).0)
    }
}

impl Pose {
    /// One for each direction that is drawn.
    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        [&self.right].into_iter().chain(&self.left).chain(&self.front).chain(&self.back)
    }

    /// The clip that shows, and whether it is drawn mirrored. `leftwards` is whether the character last faced left.
    pub fn seen(&self, facing: Facing, leftwards: bool) -> (&Clip, bool) {
        let turned = match facing {
            Facing::Front => self.front.as_ref(),
            Facing::Back => self.back.as_ref(),
            Facing::Left | Facing::Right => None,
        };
        turned.or(self.left.as_ref().filter(|_| leftwards)).map_or((&self.right, leftwards), |clip| (clip, false))
    }
}

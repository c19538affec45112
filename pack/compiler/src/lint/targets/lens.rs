//! The two ways in which a sequence can hold the view, and what each then shows.

use wayfare_format::figure::Subject;
use wayfare_format::*;

use super::views::{Views, aim_at, point_of};

#[derive(Clone, Copy)]
pub(super) enum Lens<'a> {
    Pan,
    /// With whether the camera can be held, by room.
    Zoom(&'a Views<'a>, &'a Media, &'a [bool]),
}

impl Lens<'_> {
    /// Whether an instruction holds the view or hands it back; none if it does neither.
    pub fn holds(self, op: &Op) -> Option<bool> {
        match (self, op.scenic()) {
            (Self::Pan, _) => camera_move(op).map(|change| change != CameraMove::Follow),
            (Self::Zoom(..), Some(ScenicChange::Zoom { factor, .. })) => Some(factor > 1.0),
            (Self::Zoom(..), _) => None,
        }
    }

    /// All that may be in view after `op`. `hero` is about where the hero stands meanwhile, if that is known.
    pub fn views(self, story: &Story, room: RoomId, op: &Op, hero: Option<Point>) -> Vec<Rect> {
        let (Self::Zoom(views, media, is_panned), Some(ScenicChange::Zoom { factor, on })) = (self, op.scenic()) else {
            return camera_move(op).map(|change| held_view(story, room, change, hero)).into_iter().collect();
        };
        let (scene, size, share) = (story.scene(room), story.presentation.size, 1.0 / factor);
        let waist = |feet| story.waist(story.heroes[0].character, room, feet);
        let on_hero = |feet| scene.view_following(size, feet).part(share, waist(feet));
        let centre = match on {
            None if story[room].close_up => Some(scene.rect().centre()),
            None if is_panned[room.index()] => None,
            None => return views.through(room, Vec::new(), true, on_hero)(None),
            Some(Spot::Thing(Ref::Hero)) => return hero.map(on_hero).into_iter().collect(),
            Some(spot) => middle_of(story, media, room, spot).or_else(|| point_of(story, room, spot)),
        };
        // Where it is not known what a zoom shows, nothing can be counted on.
        centre.map(|centre| scene.view(size, centre).part(share, centre)).into_iter().collect()
    }
}

fn camera_move(op: &Op) -> Option<CameraMove> {
    match op {
        &Op::Stage(StageOp::Camera(change)) => Some(change),
        Op::Computed(computed) => camera_move(&computed.op),
        Op::Flow(_) | Op::Effect(_) | Op::Stage(_) => None,
    }
}

/// All that may be in view after a move; the whole room if its goal is not known.
fn held_view(story: &Story, room: RoomId, change: CameraMove, hero: Option<Point>) -> Rect {
    let (scene, size) = (story.scene(room), story.presentation.size);
    let goal = match change {
        CameraMove::Pan(x, _) => return Rect { y: 0.0, h: scene.height, ..scene.view(size, Point::new(x, 0.0)) },
        CameraMove::To(Spot::Thing(Ref::Hero), _) => hero.map(|feet| scene.aim(feet)),
        CameraMove::To(spot, _) => aim_at(story, room, spot),
        CameraMove::Follow => None,
    };
    goal.map_or(scene.rect(), |goal| scene.view(size, goal))
}

/// The middle of a prop or an actor as it is laid out.
fn middle_of(story: &Story, media: &Media, room: RoomId, spot: Spot) -> Option<Point> {
    let Spot::Thing(named) = spot else { return None };
    let is_named = |def: &&ThingDef| [Some(def.id), def.character().map(|who| story[who].id)].contains(&named.name());
    let def = story.things_of(room).find(is_named).filter(|_| named.name().is_some())?;
    let at = def.placement.position()?;
    let (character, scale) = (def.character(), scale_at(story.scene(room).scale, at.y));
    let subject = Subject { def: Some(def), character, is_loose: false, at, scale, frame: None, mirrored: false };
    Some(subject.figure(story, media)?.rect.centre())
}

//! Targets that no pointer can hit. It reads only the bundle, so that the prover can ask too.
//!
//! Whatever the story can move is given the benefit of the doubt, as are heroes and spawned objects.

mod camera;
mod covers;
mod pieces;
mod views;

use rayon::prelude::*;
use wayfare_engine::Bundle;
use wayfare_format::*;

use self::camera::Holds;
pub use self::covers::Cover;
use self::covers::Covers;
use self::pieces::{Changes, Piece};
use self::views::Views;
use crate::source_map::SourceMap;

/// A target that cannot be tapped, always or at times.
#[derive(Clone, Debug)]
pub struct Hidden {
    pub room: RoomId,
    pub thing: Name,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    NoSize,
    OutsideRoom,
    NeverInView,
    /// Out of view once this block has moved the camera, which nothing hands back.
    CameraHeld(BlockId),
    /// Under these, for as long as it is there.
    Under(Vec<Name>),
    /// Hidden while all of these hold, which the story can change.
    While(Vec<Cover>),
}

/// Every hidden target of a game, by room. One may come several times, with different covers.
pub fn hidden_targets(bundle: &Bundle) -> Vec<Hidden> {
    let story = &**bundle.story();
    let (changes, views, holds) = (Changes::of(story), Views::of(bundle), Holds::of(story));
    let in_room = |room: RoomId| {
        let pieces: Vec<_> = story.things_of(room).filter_map(|def| Piece::of(bundle, &changes, room, def)).collect();
        let seen = views.of_room(room, holds.views(room));
        let mut found = Vec::new();
        let held = holds.lasting(room, &pieces);
        for piece in &pieces {
            let is_within = |views: &[Rect]| piece.can_be_hit(views, &[]);
            let lost = held.iter().find(|(_, views)| !is_within(views));
            let causes = if !is_within(&seen) {
                vec![out_of_sight(piece, story.scene(room))]
            } else if let Some(&(block, _)) = lost {
                vec![Cause::CameraHeld(block)]
            } else {
                Covers::of(piece, &pieces, &seen).causes()
            };
            found.extend(causes.into_iter().map(|cause| Hidden { room, thing: piece.def.id, cause }));
        }
        found
    };
    (0..story.rooms.len()).into_par_iter().flat_map_iter(|room| in_room(RoomId::new(room))).collect()
}

fn out_of_sight(piece: &Piece, scene: &Scene) -> Cause {
    if piece.can_be_hit(&[scene.rect()], &[]) {
        Cause::NeverInView
    } else if piece.can_be_hit(&[piece.bounds], &[]) {
        Cause::OutsideRoom
    } else {
        Cause::NoSize
    }
}

impl Hidden {
    /// Why it cannot be tapped, as a clause.
    pub fn reason(&self, story: &Story, source_map: Option<&SourceMap>) -> String {
        let list = |names: &mut dyn Iterator<Item = Name>| {
            names.map(|name| format!("\"{}\"", &story[name])).collect::<Vec<_>>().join(" and ")
        };
        let scene = story.scene(self.room);
        match &self.cause {
            Cause::NoSize => "it has no size".into(),
            Cause::OutsideRoom => format!("it lies outside the room, which is {} by {}", scene.width, scene.height),
            Cause::NeverInView => "the view never scrolls as far as it".into(),
            &Cause::CameraHeld(block) => {
                let place = source_map.and_then(|map| map.block(block));
                let place = place.map_or(String::new(), |(file, line)| format!(" ({file}:{line})"));
                format!("{}{place} moves the camera away, and nothing hands it back", &story[story[block].label])
            }
            Cause::Under(covers) => format!("it lies under {}", list(&mut covers.iter().copied())),
            Cause::While(covers) => format!("it can lie under {}", list(&mut covers.iter().map(|cover| cover.thing))),
        }
    }
}

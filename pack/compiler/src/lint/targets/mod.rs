//! Targets that no pointer can hit. It reads only the bundle, so that the prover can ask too.
//!
//! Whatever walks or is placed is given the benefit of the doubt, as are heroes and spawned objects. Tweens are followed,
//! but only for proofs.

mod camera;
mod covers;
mod lens;
mod moved;
mod pieces;
mod placings;
mod views;

use rayon::prelude::*;
use wayfare_engine::Bundle;
use wayfare_format::*;

use self::camera::Holds;
pub use self::covers::Cover;
use self::covers::Covers;
use self::lens::Lens;
pub use self::moved::{Hider, Moved, Standing};
use self::moved::{Movers, Sights};
use self::pieces::{Changes, Piece};
pub use self::placings::{Placings, Shift, fixed_point, motion_of, shifted_by};
use self::views::Views;
use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;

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
    /// Out of view once this block has zoomed in, which nothing undoes.
    Zoomed(BlockId),
    /// Under these, for as long as it is there.
    Under(Vec<Name>),
    /// Hidden while all of these hold, which the story can change.
    While(Vec<Cover>),
    /// Hidden while tweens have left things so.
    Moved(Moved),
    /// Out of view from the floor that is left while the room's gate of this index is on, or off.
    Gated {
        gate: usize,
        is_on: bool,
    },
}

/// Every hidden target of a game, by room. One may come several times, with different covers.
pub fn hidden_targets(bundle: &Bundle) -> Vec<Hidden> {
    find(bundle, true)
}

/// Trying each gate, each tween and each passing cover takes much work, and never leads to a warning.
fn find(bundle: &Bundle, is_for_proof: bool) -> Vec<Hidden> {
    let story = &**bundle.story();
    let (changes, views, holds) = (Changes::of(story), Views::of(bundle), Holds::of(story, Lens::Pan));
    let movers = is_for_proof.then(|| Movers::of(bundle)).flatten().map(|it| (it, Views::of(bundle).without_tweens()));
    let is_panned: Vec<_> =
        (0..story.rooms.len()).map(|room| holds.views(RoomId::new(room)).next().is_some()).collect();
    let zooms = Holds::of(story, Lens::Zoom(&views, bundle.media(), &is_panned));
    let in_room = |room: RoomId| {
        let pieces: Vec<_> = story.things_of(room).filter_map(|def| Piece::of(bundle, &changes, room, def)).collect();
        let seen_with = views.of_room(room, holds.views(room).collect());
        let (seen, held, mut found) = (seen_with(None), holds.lasting(room, &pieces), Vec::new());
        let zoomed = zooms.lasting(room, &pieces);
        let gates = (0..story.scene(room).gates.len()).filter(|_| is_for_proof);
        let settings = gates.flat_map(|gate| [(gate, true), (gate, false)]);
        let gated: Vec<_> = settings.map(|it| (it, seen_with(Some(it)))).filter(|it| it.1 != seen).collect();
        for piece in pieces.iter().filter(|piece| piece.waits_for.is_none()) {
            let is_within = |views: &[Rect]| piece.can_be_hit(views, &[]);
            let lost = held.iter().find(|(_, views)| !is_within(views));
            let causes = if !is_within(&seen) {
                vec![out_of_sight(piece, story.scene(room))]
            } else if let Some(&(block, _)) = lost {
                vec![Cause::CameraHeld(block)]
            } else if let Some(&(block, _)) = zoomed.iter().find(|(_, views)| !is_within(views)) {
                vec![Cause::Zoomed(block)]
            } else if !is_for_proof {
                Covers::of(piece, &pieces, &seen).lasting().into_iter().collect()
            } else {
                let shut_out = gated.iter().filter(|(_, views)| !is_within(views));
                let shut_out = shut_out.map(|&((gate, is_on), _)| Cause::Gated { gate, is_on });
                Covers::of(piece, &pieces, &seen).causes().into_iter().chain(shut_out).collect()
            };
            found.extend(causes.into_iter().map(|cause| Hidden { room, thing: piece.def.id, cause }));
        }
        if let Some((movers, unmoved)) = &movers {
            let on_foot = unmoved.of_room(room, holds.views(room).collect())(None);
            let by_gates = gated.iter().map(|&((gate, is_on), ref views)| (Hider::Gate(gate, is_on), &views[..]));
            let narrowed =
                held.iter().chain(&zoomed).map(|(_, views)| (Hider::Itself, &views[..])).chain(by_gates).collect();
            let moved = movers.in_room(room, &changes, &pieces, &Sights { seen: &seen, on_foot: &on_foot, narrowed });
            found.extend(moved.into_iter().map(|it| Hidden {
                room,
                thing: it.target.id.name,
                cause: Cause::Moved(it),
            }));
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
    pub fn reason<'a>(&self, story: &Story, locate: impl Fn(BlockId) -> Option<(&'a str, u32)>) -> String {
        let list = |names: &mut dyn Iterator<Item = Name>| {
            names.map(|name| format!("\"{}\"", &story[name])).collect::<Vec<_>>().join(" and ")
        };
        let label = |block: BlockId| {
            let place = locate(block).map_or(String::new(), |(file, line)| format!(" ({file}:{line})"));
            format!("{}{place}", &story[story[block].label])
        };
        let scene = story.scene(self.room);
        match &self.cause {
            Cause::NoSize => "it has no size".into(),
            Cause::OutsideRoom => format!("it lies outside the room, which is {} by {}", scene.width, scene.height),
            Cause::NeverInView => "the view never scrolls as far as it".into(),
            &Cause::CameraHeld(block) => {
                format!("{} moves the camera away, and nothing is sure to hand it back", label(block))
            }
            &Cause::Zoomed(block) => format!("{} zooms in on something else, and nothing zooms out", label(block)),
            &Cause::Gated { gate, .. } => {
                format!("\"{}\" can keep the hero too far away to see it", &story[scene.gates[gate].id])
            }
            Cause::Moved(moved) => moved.reason(story),
            Cause::Under(covers) => format!("it lies under {}", list(&mut covers.iter().copied())),
            Cause::While(covers) => format!("it can lie under {}", list(&mut covers.iter().map(|cover| cover.thing))),
        }
    }
}

pub(super) fn check(Lowered { story, usage, map, .. }: &Lowered, bundle: &Bundle, report: &mut Report) {
    for hidden in find(bundle, false) {
        let hint = match hidden.cause {
            Cause::NoSize => "give it a width and a height in the layout",
            Cause::OutsideRoom => "move it into the room, or give the layout a larger \"width\" or \"height\"",
            Cause::NeverInView => "the view follows the hero: take the floor nearer to it, or move it",
            Cause::CameraHeld(_) => "add { camera: 'follow' } after the move",
            Cause::Zoomed(_) => "add { zoom: 1 } after the zoom",
            Cause::Under(_) => {
                "a tap goes to the foremost prop or actor, else to the smallest zone: move or resize one"
            }
            Cause::While(_) | Cause::Gated { .. } | Cause::Moved(_) => continue,
        };
        let thing = &story[hidden.thing];
        let reason = hidden.reason(story, |block| Some(report.locate(*map.blocks.get(block.index())?)));
        let message = format!("\"{thing}\" cannot be tapped: {reason}");
        report
            .warning(Code::Untappable, usage.things[&(hidden.room, hidden.thing)], message)
            .hint(hint)
            .about(&story[story[hidden.room].id])
            .about(thing);
    }
}
